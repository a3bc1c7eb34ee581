"""`ers judge FILE` plays scripted games out."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.rules.judge import judge
from games.rules.script import ScriptError, read_scripts
from games.rules.text import NotTextError, decode_text

# Exit statuses; the second is what a shell reports for SIGPIPE.
FAULTY = 2
READER_GONE = 141


class Command(BaseCommand):
    help = "Play out scripted games, one JSON object a line, and print a report on each."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the scripts, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.stdout is None:
            raise CommandError("cannot write: standard output is closed", returncode=FAULTY)
        try:
            text = decode_text(_read(options["file"]))
            if not text.strip():
                self.stderr.write("The input is empty: there are no scripts to judge.")
            for script in read_scripts(text):
                self._print(json.dumps(msgspec.to_builtins(judge(script))))
        except (NotTextError, ScriptError) as error:
            raise CommandError(str(error), returncode=FAULTY) from None

    def _print(self, report: str) -> None:
        try:
            self.stdout.write(report)
            self.stdout.flush()
        except OSError as error:
            # Python flushes once more on exit, and would complain about what is still buffered.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(READER_GONE)
            raise CommandError(f"cannot write: {error.strerror}", returncode=FAULTY) from None


def _read(file: str) -> bytes:
    if file == "-" and sys.stdin is None:
        raise CommandError("cannot read standard input: it is closed", returncode=FAULTY)
    try:
        return sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}", returncode=FAULTY) from None
