import os

from ers_site.fingerprint import fingerprint


def test_the_fingerprint_follows_contents_and_names_but_not_dates(tmp_path):
    module = tmp_path / "deep" / "cards.js"
    module.parent.mkdir()
    module.write_text("one")
    first = fingerprint([tmp_path])

    os.utime(module, (0, 0))
    assert fingerprint([tmp_path]) == first

    module.write_text("two")
    edited = fingerprint([tmp_path])
    module.rename(module.with_name("deck.js"))
    assert len({first, edited, fingerprint([tmp_path])}) == 3
