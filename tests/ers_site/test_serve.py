import gzip
import json
import os
import re
import signal
import time
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import Error as BrowserError

from ers_site.addresses import lan_address
from tests.harness import clients
from tests.harness.process import free_port
from tests.harness.sites import embedded_site
from tests.harness.web import fetch


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def url(site):
    return site.urls[0]


def cookies_of(reply):
    return SimpleCookie("; ".join(line.split(";")[0] for line in reply.headers.get_all("Set-Cookie", [])))


def sign_up(url, name, **headers):
    token = cookies_of(fetch(f"{url}/accounts/signup/", **headers))["csrftoken"].value
    form = {
        "csrfmiddlewaretoken": token,
        "username": name,
        "password1": "jack-of-9s",
        "password2": "jack-of-9s",
    }
    return fetch(f"{url}/accounts/signup/", form, Cookie=f"csrftoken={token}", **headers)


def test_it_prints_its_address(site, url):
    assert site.processes["web1"].log().splitlines()[0] == f"Slap is running at {url}/ (Ctrl-C stops it)"


def test_it_is_healthy(url):
    while (reply := fetch(f"{url}/readyz")).status == 503:  # until beat's first second is up
        assert json.loads(reply.body)["failing"] == ["worker"]
        time.sleep(0.1)
    assert (reply.status, json.loads(reply.body)) == (200, {"ok": True, "failing": []})


def test_debug_pages_are_off(url):
    reply = fetch(f"{url}/no/such/page/")
    assert reply.status == 404
    assert "URLconf" not in reply.text


def test_pages_may_load_only_from_the_site(url):
    policy = fetch(f"{url}/accounts/login/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_static_file_is_compressed_and_cached_for_as_long_as_its_release(url):
    (release,) = set(re.findall(r"/static/\w{12}/", fetch(f"{url}/accounts/login/").text))
    packed = fetch(f"{url}{release}admin/css/base.css", Accept_Encoding="gzip")
    assert "immutable" in packed.headers["Cache-Control"]

    plain = fetch(f"{url}/static/admin/css/base.css")
    assert "max-age=0" in plain.headers["Cache-Control"]
    assert gzip.decompress(packed.body) == plain.body


def test_the_browser_catalog_is_sent_again_only_when_it_differs(url):
    first = fetch(f"{url}/jsi18n/")
    assert "django.gettext" in first.text
    assert fetch(f"{url}/jsi18n/", If_None_Match=first.headers["ETag"]).status == 304
    named = re.search(r'src="(/jsi18n/[^"]+)"', fetch(f"{url}/").text)[1]
    assert "immutable" in fetch(url + named).headers["Cache-Control"]
    assert fetch(url + named, Accept_Language="et").headers["Cache-Control"] == "no-cache"


def test_a_local_server_answers_to_no_other_name(url):
    assert fetch(f"{url}/healthz", Host="other.test").status == 400


def test_a_browser_runs_our_scripts_but_no_inline_one(url, browser):
    page = browser.new_page()
    page.goto(f"{url}/accounts/login/")
    assert page.evaluate("typeof gettext") == "function"
    with pytest.raises(BrowserError, match="Content Security Policy"):
        page.add_script_tag(content="window.ran = true")


def test_a_second_server_is_told_that_the_folder_is_open(site):
    done = site.ers("serve", check=False, PORT=free_port())
    (line,) = done.stderr.splitlines()
    assert line.startswith("Another server has the data folder")
    assert done.returncode == 1


def test_a_second_server_is_told_that_the_port_is_in_use(site, url, tmp_path):
    port = urlsplit(url).port
    done = site.ers("serve", check=False, PORT=port, ERS_DATA_DIR=tmp_path)
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"Port {port} is in use")
    assert done.returncode == 1


def test_a_player_stays_signed_in_over_a_crash_and_ctrl_c_stops_quietly(tmp_path):
    with embedded_site(tmp_path, first_start=True, cold=True) as site:
        url = site.urls[0]
        session = cookies_of(sign_up(url, "ada"))["sessionid"].value
        site.processes["web1"].kill()

        server = site.serve("web1", urlsplit(url).port)
        server.wait_for("is running")
        assert fetch(f"{url}/accounts/password/change/", Cookie=f"sessionid={session}").status == 200

        server.signal(signal.SIGINT)
        assert server.wait() == 0
        assert len(server.log().splitlines()) == 2  # its address, and the link for the first admin


def test_phones_on_the_network_can_sign_up_over_plain_http(tmp_path):
    with embedded_site(tmp_path, HOST="0.0.0.0") as site:
        port = urlsplit(site.urls[0]).port
        reply = sign_up(
            site.urls[0], "ada", Host=f"laptop.local:{port}", Origin=f"http://laptop.local:{port}"
        )
        assert reply.status == 302
        assert not any("Secure" in line for line in reply.headers.get_all("Set-Cookie"))
        assert (f"reach it at http://{lan_address()}:{port}/" in site.log()) is bool(lan_address())


def test_behind_an_https_proxy_cookies_are_secure(tmp_path):
    settings = {"ERS_PUBLIC_URL": "https://slap.test/", "ERS_TRUSTED_PROXIES": 1}
    proxy = {"Host": "slap.test", "X_Forwarded_Proto": "https", "X_Forwarded_For": "192.0.2.7"}
    with embedded_site(tmp_path, **settings) as site:
        reply = sign_up(site.urls[0], "ada", Origin="https://slap.test", **proxy)
        assert reply.status == 302
        assert any(re.match("sessionid=.*Secure", line) for line in reply.headers.get_all("Set-Cookie"))
        assert "Strict-Transport-Security" in reply.headers


def test_a_pinned_server_leaves_its_core_only_for_work_that_needs_no_gil(tmp_path):
    everywhere = os.sched_getaffinity(0)
    own = {max(everywhere)}
    with embedded_site(tmp_path, ERS_CORE=max(everywhere)) as site:
        server = psutil.Process(site.processes["web1"].pid)

        def cores_of_threads_that_start(path, **options):
            before = {thread.id for thread in server.threads()}
            assert clients.fetch(site.urls[0], path, **options).status == 200
            return [os.sched_getaffinity(each.id) for each in server.threads() if each.id not in before]

        assert os.sched_getaffinity(server.pid) == own
        assert own in cores_of_threads_that_start("/preview.png")
        assert [os.sched_getaffinity(child.pid) for child in server.children()] == [everywhere]
        assert everywhere in cores_of_threads_that_start("/accounts/login/", form={"login": "Nobody"})
