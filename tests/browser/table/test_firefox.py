"""One whole game in a second engine, with real clicks and keys."""

from tests.browser.layout import FAULTS, SETTLE

TAB = "\ue004"
KEEP_FLIPPING = "setInterval(() => document.querySelector('.zone-flip[aria-disabled=false]')?.click(), 40)"


def test_firefox_plays_a_game_from_the_home_page_to_its_replay(site, firefox):
    firefox.resize(1280, 800)
    firefox.goto(site.urls[0])
    firefox.click("form[action='/tables/new/'] button")
    firefox.click("#lobby-rules summary")
    firefox.click("#lobby [name=limit]")
    firefox.evaluate("document.activeElement.select()")
    firefox.press(f"8{TAB}")
    firefox.click("#lobby-add-bot button")
    firefox.wait_for("#lobby-seats li:nth-child(2)")
    firefox.click("#lobby-start:enabled")

    firefox.wait_for("[data-me][data-turn]")
    laid = firefox.evaluate("document.querySelector('[data-table]').dataset.laid")
    firefox.press("f")
    firefox.wait_for(f"[data-table]:not([data-laid='{laid}'])")
    firefox.press(" ")
    firefox.evaluate(KEEP_FLIPPING)
    firefox.wait_for(".results-replay")
    assert firefox.evaluate("document.querySelectorAll('.results tbody tr').length") == 2
    assert not firefox.evaluate("document.querySelector('[data-me] .player-state').textContent")

    firefox.resize(390, 844)
    firefox.evaluate(f"({SETTLE})(100)")
    assert firefox.evaluate(f"({FAULTS})('.results')") == []
    firefox.click(".results-replay")
    firefox.click(".replay-toggle:enabled")
    firefox.wait_for(".replay:not([data-laid='0'])")
    assert not firefox.faults
