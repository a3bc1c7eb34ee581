from graphlib import CycleError

import pytest

from ers_site.bundling import BUNDLE, CannotBundle, bundle_scripts, bundle_styles

PAGE = 'import { count } from "./parts/count.js";\nawait count();\n'
COUNT = """/** Counts.
 * Twice. */
import { STEP } from "../step.js";
// A remark.
export function count() {
  return [STEP, "// no remark", import("./later.js"), import.meta.url];
}
"""
SOURCES = {
    "app/page.js": PAGE,
    "app/parts/count.js": COUNT,
    "app/parts/later.js": 'import { STEP } from "../step.js";\nimport { other } from "./other.js";\n',
    "app/parts/other.js": "export const other = 1;\n",
    "app/step.js": "export const STEP = 2;\n",
}


def test_the_bundle_has_what_an_entry_point_imports_with_paths_that_hold_from_its_own_place():
    bundle = bundle_scripts(SOURCES, ["app/page.js"])[BUNDLE]
    own_url = 'new URL("app/parts/count.js", import.meta.url).href'
    assert bundle[bundle.index('"app/parts/count.js"()') :].splitlines()[1:6] == [
        'const { STEP } = $module("app/step.js");',
        "function count() {",
        f'  return [STEP, "// no remark", import("./app/parts/later.js"), {own_url}];',
        "}",
        "return { count };",
    ]
    assert "await count" not in bundle
    assert "other" not in bundle


def test_every_way_to_a_bundled_module_leads_to_the_bundle():
    scripts = bundle_scripts(SOURCES, ["app/page.js"])
    assert scripts["app/step.js"].splitlines() == [
        'import { $module } from "../modules.js";',
        'export const { STEP } = $module("app/step.js");',
    ]
    assert scripts["app/parts/later.js"].splitlines() == [
        'import { $module } from "../../modules.js";',
        'const { STEP } = $module("app/step.js");',
        'import { other } from "./other.js";',
    ]
    assert "app/parts/other.js" not in scripts


@pytest.mark.parametrize(
    "line",
    [
        "export let STEP = 2;",
        "export default 2;",
        "export const FIRST = 1, STEP = 2;",
        "export const STEP = import(`./${2}.js`);",
        "export const STEP = `\n// no comment\n`;",
        'import * as all from "./parts/other.js";',
        'import { other as STEP } from "./parts/other.js";',
    ],
)
def test_a_module_that_would_not_work_in_the_bundle_is_refused_by_name(line):
    with pytest.raises(CannotBundle, match=r"app/step\.js"):
        bundle_scripts(SOURCES | {"app/step.js": line + "\n"}, ["app/page.js"])


def test_modules_that_import_each_other_are_refused():
    with pytest.raises(CycleError):
        bundle_scripts(SOURCES | {"app/step.js": PAGE}, ["app/page.js"])


def test_imported_styles_are_inlined_in_order_and_still_find_their_pictures():
    sources = {
        "app/page.css": '/* All. */\n@import "parts/both.css";\np {}\n',
        "app/parts/both.css": '@import "deep/one.css";\nb {}',
        "app/parts/deep/one.css": 'a { background: url("../../../art/a.svg"); }',
    }
    assert bundle_styles(sources) == {
        "app/page.css": 'a { background: url("../art/a.svg"); }\nb {}\np {}\n',
        "app/parts/both.css": 'a { background: url("../../art/a.svg"); }\nb {}',
    }
