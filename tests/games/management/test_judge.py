"""`ers judge` from the command line."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

ROOT = Path(__file__).parents[3]
JUDGE = [sys.executable, str(ROOT / "manage.py"), "judge"]
SCRIPT = '{"hands": ["jc 10c 3c", "2d 5d"], "moves": ["flip", "slap 0", "flip"]}\n'
REPORT = {
    "hands": ["3C", "5D"],
    "pile": "JC 2D",
    "burned": "TC",
    "turn": None,
    "due": 0,
    "laid": 2,
    "piles": 0,
    "places": None,
}


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    monkeypatch.setenv("ERS_DATA_DIR", str(tmp_path / "state"))
    return tmp_path / "scripts.jsonl"


def reports(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_file_from_windows_gets_a_report_for_each_script(scripts, capsys):
    scripts.write_text(f"{SCRIPT}\n{SCRIPT}", encoding="utf-16", newline="\r\n")
    call_command("judge", scripts)
    assert reports(capsys.readouterr().out) == [REPORT, REPORT]


def test_the_examples_in_the_manual_are_true(scripts, capsys):
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    given, printed = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    scripts.write_text(given, encoding="utf-8")
    call_command("judge", scripts)
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_a_path_that_cannot_be_read_is_named(tmp_path, name):
    with pytest.raises(CommandError, match=re.escape(f"cannot read {tmp_path / name}")) as raised:
        call_command("judge", tmp_path / name)
    assert raised.value.returncode == 2


def test_an_empty_file_gets_a_note_instead_of_reports(scripts, capsys):
    scripts.write_text("\n")
    call_command("judge", scripts)
    printed = capsys.readouterr()
    assert not printed.out
    assert "no scripts" in printed.err


def test_a_picture_is_refused(scripts):
    scripts.write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    with pytest.raises(CommandError, match="line 1: this is not UTF-8") as raised:
        call_command("judge", scripts)
    assert raised.value.returncode == 2


def test_standard_input_is_judged_up_to_the_first_fault_with_no_database(scripts):
    typed = SCRIPT + SCRIPT.replace("5d", "5x") + SCRIPT
    run = subprocess.run([*JUDGE, "-"], input=typed, capture_output=True, text=True, check=False)
    assert (run.returncode, reports(run.stdout)) == (2, [REPORT])
    [complaint] = run.stderr.splitlines()
    assert 'line 2: unknown card "5x"' in complaint
    assert not list(scripts.parent.rglob("*.sqlite*"))


def test_a_reader_that_has_gone_ends_the_command_quietly(scripts):
    scripts.write_text(SCRIPT)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        run = subprocess.run([*JUDGE, scripts], stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (run.returncode, run.stderr) == (141, b"")
