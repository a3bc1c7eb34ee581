from ers_site.addresses import http_url, likeliest


def test_the_wifi_address_beats_those_of_containers_and_tunnels():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("virbr0", "192.168.122.1"),
        ("en0", "10.0.0.7"),
    ]
    assert likeliest(adapters) == "10.0.0.7"


def test_a_home_network_beats_another_private_one():
    assert likeliest([("eth0", "10.8.0.2"), ("wlan0", "192.168.1.20")]) == "192.168.1.20"


def test_a_machine_with_no_network_has_no_address():
    assert likeliest([("lo", "127.0.0.1"), ("eth0", "169.254.3.4")]) == ""


def test_an_ipv6_host_is_bracketed_in_a_url():
    assert http_url("::1", 8000) == "http://[::1]:8000"
