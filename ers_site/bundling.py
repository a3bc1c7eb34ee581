"""Joins scripts and style sheets as they are collected, so that a page needs few requests and no build step.

Both functions map a static file's name to its text. The sources also work in a browser as they are.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

BUNDLE = "modules.js"
# The bundle holds whatever these import, which is all that a visitor needs on the way to a game.
ENTRY_POINTS = ("games/site/home.js", "games/table/live/page.js", "social/person.js")

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_UNSUPPORTED = re.compile(
    r"^(?:import|export)\b.*"  # in any other form
    r"|^const \{[^}]*\bas\b.*"  # a renamed import
    r'|\bimport\((?!").*'  # a path that is worked out
    r"|^[^`\n]*`(?:[^`\n]*`[^`\n]*`)*[^`\n]*$",  # a template literal of several lines
    re.MULTILINE,
)
_WHOLE_LINE_COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_CSS_URL = re.compile(r'url\("(\.[^"]+)"\)')


class CannotBundle(Exception):
    pass


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _relative(importer: str, name: str) -> str:
    path = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{importer}"))
    return path if path.startswith(".") else f"./{path}"


def bundle_scripts(sources: Mapping[str, str], entry_points: Iterable[str] = ENTRY_POINTS) -> dict[str, str]:
    """The bundle, and each script that changes because of it.

    A bundled module becomes a function that runs on its first import. Its own file only forwards its exports,
    so a page has one copy of its state however it is reached. It may not use top-level `await`.
    """
    members = _imported_by(entry_points, sources)
    definitions = "".join(_definition(name, sources[name]) for name in members)
    scripts = {
        BUNDLE: f"const $definitions = {{\n{definitions}}};\nconst $loaded = {{}};\n"
        "export const $module = (name) => ($loaded[name] ??= $definitions[name]());\n"
    }
    for name, source in sources.items():
        _check_imports(name, sources, members)
        if name in members:
            text = f'export const {_exports(source)} = $module("{name}");\n'
        else:
            text = _linked(name, source, members)
        if text != source:
            scripts[name] = f'import {{ $module }} from "{_relative(name, BUNDLE)}";\n{text}'
    return scripts


def _imported_by(entry_points: Iterable[str], sources: Mapping[str, str]) -> list[str]:
    """Raises CycleError if two modules import each other."""
    imports: dict[str, list[str]] = {}
    waiting = list(entry_points)
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = [_resolve(name, path) for _, path in _IMPORT.findall(sources[name])]
            waiting += imports[name]
    imported = {name for names in imports.values() for name in names}
    return [name for name in TopologicalSorter(imports).static_order() if name in imported]


def _check_imports(name: str, sources: Mapping[str, str], members: list[str]) -> None:
    """A browser refuses a name that is not exported, but from the bundle it would only be undefined."""
    for names, path in _IMPORT.findall(sources[name]):
        if (other := _resolve(name, path)) in members:
            exported = {each for _, each in _EXPORT.findall(sources[other])}
            if missing := set(re.findall(r"\w+", names)) - exported:
                raise CannotBundle(f"{other} has no plain export of {missing.pop()}, which {name} imports.")


def _exports(source: str) -> str:
    return "{ " + ", ".join(name for _, name in _EXPORT.findall(source)) + " }"


def _linked(name: str, source: str, members: Iterable[str] | None = None) -> str:
    """With its imports taken from the bundle: those of `members`, or else all."""

    def link(found: re.Match[str]) -> str:
        other = _resolve(name, found[2])
        return f'const {found[1]} = $module("{other}");' if members is None or other in members else found[0]

    return _IMPORT.sub(link, source)


def _definition(name: str, source: str) -> str:
    body = _EXPORT.sub(r"\1", _linked(name, _WHOLE_LINE_COMMENT.sub("", source)))
    if found := _UNSUPPORTED.search(body):
        raise CannotBundle(f"{name} has a line that cannot be bundled: {found[0]}")
    body = _DYNAMIC_IMPORT.sub(lambda found: f'import("./{_resolve(name, found[1])}")', body)
    body = body.replace("import.meta.url", f'new URL("{name}", import.meta.url).href')
    return f'"{name}"() {{\n{body}return {_exports(source)};\n}},\n'


def bundle_styles(sources: Mapping[str, str]) -> dict[str, str]:
    """Each style sheet that has an `@import`, with the imported sheets in its place."""

    def inlined(name: str, into: str) -> str:
        def move(found: re.Match[str]) -> str:
            return f'url("{_relative(into, _resolve(name, found[1]))}")'

        text = _CSS_URL.sub(move, _WHOLE_LINE_COMMENT.sub("", sources[name]))
        return _CSS_IMPORT.sub(lambda found: inlined(_resolve(name, found[1]), into), text)

    return {name: inlined(name, name) for name, source in sources.items() if _CSS_IMPORT.search(source)}
