"""The pictures that links unfurl with."""

import io
import re

import fontpkg
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from accounts.limits import Limit
from accounts.models import User
from games.views import previews
from tests.games.replays.archive import archive

__all__ = ["archive"]


@pytest.fixture(autouse=True)
def _nothing_drawn(archive, settings, tmp_path):
    settings.DATA_DIR = tmp_path


def picture_of(client, path):
    address = re.search(r'property="og:image" content="http://testserver(.*?)"', client.get(path).text)[1]
    response = client.get(address)
    assert response["Content-Type"] == "image/png"
    assert Image.open(io.BytesIO(response.content)).size == (1200, 630)
    return response.content


def test_the_site_and_each_match_have_their_own_picture(client):
    assert len({picture_of(client, path) for path in ("/", "/matches/first/", "/matches/last/")}) == 3
    assert client.get("/matches/nothing/preview.png").status_code == 404


def test_a_name_is_drawn_as_text_and_as_it_is_today(client, archive):
    before = picture_of(client, "/matches/last/")
    User.objects.filter(pk=archive.mari.pk).update(username="</text><image/>&\x01")
    assert picture_of(client, "/matches/last/") != before


def test_only_drawing_is_limited(client, monkeypatch):
    monkeypatch.setattr(previews, "DRAWINGS", Limit("previews", 1, by_clock=False))
    paths = ("/preview.png", "/preview.png", "/tables/preview.png")
    assert [client.get(path).status_code for path in paths] == [200, 200, 429]


def test_the_display_typeface_has_estonian_letters():
    letters = TTFont(fontpkg.path("Lilita One")).getBestCmap()
    assert [letter for letter in "õäöüšžÕÄÖÜŠŽ" if ord(letter) not in letters] == []
