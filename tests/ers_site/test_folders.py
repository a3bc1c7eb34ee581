from concurrent.futures import ThreadPoolExecutor

from ers_site import folders
from tests.harness.sites import ROOT


def test_every_command_in_a_clone_uses_the_folder_in_it(monkeypatch):
    monkeypatch.delenv("ERS_DATA_DIR")
    assert folders.data_folder() == ROOT / ".data"


def test_starts_that_race_agree_on_one_key(tmp_path):
    def start(_):
        folders.prepare_data_folder(tmp_path / "new", with_key=True)
        return folders.saved_key(tmp_path / "new")

    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(start, range(8)))
    assert len(key) >= 50


def test_only_the_owner_can_read_the_key(tmp_path):
    folders.prepare_data_folder(tmp_path, with_key=True)
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_an_empty_key_file_is_replaced(tmp_path):
    (tmp_path / "secret_key").touch()
    folders.prepare_data_folder(tmp_path, with_key=True)
    assert folders.saved_key(tmp_path)


def test_no_key_is_saved_when_the_environment_has_one(tmp_path):
    folders.prepare_data_folder(tmp_path, with_key=False)
    assert not (tmp_path / "secret_key").exists()
