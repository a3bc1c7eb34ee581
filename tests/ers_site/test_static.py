import os

from ers_site import static

OLD, NEW = "0" * 12, "f" * 12


def test_an_upgrade_drops_the_last_release_and_nothing_else(tmp_path):
    releases = tmp_path / "static"
    for name in (OLD, "holiday-photos"):
        (releases / name).mkdir(parents=True)

    static.collect(releases / NEW, drop_others=False)
    assert (releases / OLD).exists()

    static.collect(releases / NEW, drop_others=True)
    assert {path.name for path in releases.iterdir()} == {NEW, "holiday-photos"}


def test_a_collection_that_was_cut_short_is_done_again(tmp_path):
    half_written = tmp_path / "static" / f"{NEW}.draft" / "admin/css/base.css"
    half_written.parent.mkdir(parents=True)
    half_written.touch()

    static.collect(tmp_path / "static" / NEW, drop_others=True)
    assert (tmp_path / "static" / NEW / "admin/css/base.css").read_text()


def test_the_fingerprint_follows_contents_and_names_but_not_dates(tmp_path):
    module = tmp_path / "deep" / "cards.js"
    module.parent.mkdir()
    module.write_text("one")
    first = static.fingerprint([tmp_path])

    os.utime(module, (0, 0))
    assert static.fingerprint([tmp_path]) == first

    module.write_text("two")
    edited = static.fingerprint([tmp_path])
    module.rename(module.with_name("deck.js"))
    assert len({first, edited, static.fingerprint([tmp_path])}) == 3
