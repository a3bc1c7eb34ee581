"""Brings the catalogues in locale/ up to date with the source: `make messages`. It needs no gettext."""

import gettext
import io
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
SOURCES = ("accounts", "ers_site", "games", "solo", "social", "tournaments", "templates")
DOMAINS = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    "gettext_lazy": None,
    "ngettext_lazy": DEFAULT_KEYWORDS["ngettext"],
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
    "npgettext_lazy": DEFAULT_KEYWORDS["npgettext"],
}
# Libraries' files whose words our pages show. Whatever a library has not translated, we do.
BORROWED = {
    "allauth": ("account/*.py", "mfa/*.py", "mfa/*/forms.py", "templates/account/**/*", "templates/mfa/**/*"),
    "django": (
        "contrib/auth/password_validation.py",
        "core/validators.py",
        "forms/fields.py",
        "utils/timesince.py",
    ),
}
# Headers that Babel fills with dates and made-up addresses.
FILLER = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.MULTILINE
)
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[.\d]*[sdfr%]|\{\w*\}|</?\w+")


def strings_in(path):
    """Yields (context, id) for each marked string. The id of a plural is a pair."""
    text = path.read_text(encoding="utf-8")
    if path.suffix in (".html", ".txt"):
        # What templatize leaves is Python but for its indentation.
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"jsx": False, "parse_template_string": True}
    for _line, string, _notes, context in extract(method, io.BytesIO(text.encode()), KEYWORDS, (), options):
        yield context, string


def _borrowed(language, suffixes):
    folders = {name: Path(find_spec(name).origin).parent for name in BORROWED}
    known = set()
    for folder in folders.values():
        for compiled in folder.glob(f"**/locale/{language}/LC_MESSAGES/django.mo"):
            known |= {key[0] if isinstance(key, tuple) else key for key in lookups(compiled.read_bytes())}
    for name, patterns in BORROWED.items():
        for path in sorted(path for pattern in patterns for path in folders[name].glob(pattern)):
            for context, string in strings_in(path) if path.suffix in suffixes else ():
                singular = string[0] if isinstance(string, tuple) else string
                if (f"{context}\x04{singular}" if context else singular) not in known:
                    yield name, context, string


def wanted(language, domain):
    """An empty catalogue of everything that this language has to translate."""
    catalogue = Catalog(language)
    for path in sorted(path for source in SOURCES for path in (ROOT / source).rglob("*")):
        if path.suffix in DOMAINS[domain] and "migrations" not in path.parts:
            for context, string in strings_in(path):
                catalogue.add(string, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
    for library, context, string in _borrowed(language, DOMAINS[domain]):
        catalogue.add(string, locations=[(library, None)], context=context)
    return catalogue


def catalogues():
    """Yields (language, domain, path of the .po file), for every language that has a folder."""
    for folder in sorted(ROOT.glob("locale/*/")):
        for domain in DOMAINS:
            yield folder.name, domain, folder / "LC_MESSAGES" / f"{domain}.po"


def read(path):
    return read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def compiled(catalogue):
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def lookups(mo):
    """What gettext finds in a compiled catalogue, apart from its header."""
    return {key: text for key, text in gettext.GNUTranslations(io.BytesIO(mo))._catalog.items() if key}


def faults(catalogue, source):
    """Yields a line for each string that is missing, stale, untranslated, fuzzy or wrongly filled in."""
    held, needed = ({(entry.context, entry.id) for entry in each if entry.id} for each in (catalogue, source))
    yield from (f"missing: {string!r}" for _, string in sorted(needed - held, key=str))
    yield from (f"stale: {string!r}" for _, string in sorted(held - needed, key=str))
    for entry in filter(lambda entry: entry.id, catalogue):
        original, forms = (entry.id[1], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        if not all(forms):
            yield f"untranslated: {entry.id!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {entry.id!r}"
        elif any(set(PLACEHOLDER.findall(form)) != set(PLACEHOLDER.findall(original)) for form in forms):
            yield f"placeholders differ: {entry.id!r}"


def update(language, domain, path):
    """Rewrite a catalogue with its compiled copy, and return its faults."""
    source = wanted(language, domain)
    catalogue = read(path) if path.exists() else Catalog(language, header_comment="", fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    text = io.BytesIO()
    write_po(text, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(FILLER.sub(b"", text.getvalue()))
    mo = path.with_suffix(".mo")
    # Its header is dated, so an unchanged one is left alone.
    if not mo.exists() or lookups(mo.read_bytes()) != lookups(compiled(catalogue)):
        mo.write_bytes(compiled(catalogue))
    return [f"{path.relative_to(ROOT)}: {fault}" for fault in faults(catalogue, source)]


if __name__ == "__main__":
    sys.exit("\n".join(fault for each in catalogues() for fault in update(*each)) or None)
