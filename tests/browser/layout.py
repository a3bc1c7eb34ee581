"""Finds what a reader could not read: words that are cut, overlap other words or are off the screen."""

from contextlib import contextmanager

SCREENS = ((1280, 800), (390, 844), (844, 390), (320, 568))
ZOOMED = (320, 256)  # a window 1280 px wide, at 400%

FAULTS = """root => {
  const faults = [], lines = [];
  const walker = document.createTreeWalker(document.querySelector(root), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, text = node.data.trim(), parent = node.parentElement;
    if (!text || parent.closest("svg, select, textarea, .minis, .me")) continue;
    if (!parent.checkVisibility({visibilityProperty: true, opacityProperty: true})) continue;
    const around = [];
    for (let box = parent; box !== document.body; box = box.parentElement) {
      around.push([box, getComputedStyle(box)]);
    }
    if (around.some(([, style]) => style.clipPath !== "none")) continue;
    const layer = around.find(([, style]) => style.position === "sticky")?.[0];
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const rect of range.getClientRects()) {
      // A line's box is taller than its letters.
      const slack = rect.height / 4;
      const line = {left: rect.left, right: rect.right, top: rect.top + slack, bottom: rect.bottom - slack};
      let across = true, down = true, scroller;
      for (const [box, style] of around) {
        const edge = box.getBoundingClientRect();
        const wide = line.left < edge.left - 1 || line.right > edge.right + 1;
        const tall = line.top < edge.top - 1 || line.bottom > edge.bottom + 1;
        const clips = ["hidden", "clip"].includes(style.overflowX) || box.matches(".button, .zone, .player");
        if (clips && ((across && wide) || (down && tall))) faults.push(`cut: ${text}`);
        if (style.overflowY === "auto") [down, scroller] = [false, scroller ?? box];
        // Only a table of figures or a block of code may scroll sideways.
        if (style.overflowX === "auto" && parent.closest("table, pre")) across = false;
      }
      const width = document.documentElement.clientWidth;
      if (across && (line.left < -1 || line.right > width + 1)) faults.push(`off screen: ${text}`);
      lines.push({...line, text, node, layer: layer ?? scroller});
    }
  }
  lines.forEach((one, index) => lines.slice(0, index).forEach(other => {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    if (across > 1 && down > 1 && one.node !== other.node && one.layer === other.layer) {
      faults.push(`overlap: ${one.text} / ${other.text}`);
    }
  }));
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
}"""
SETTLE = """async percent => {
  document.documentElement.style.fontSize = `${percent}%`;
  for (const frame of [1, 2]) await new Promise(requestAnimationFrame);
  for (const each of document.getAnimations()) {
    if (each instanceof CSSAnimation && each.effect.getComputedTiming().endTime < Infinity) each.finish();
  }
}"""


def resize(page, screen, text=100):
    """`text` is the size of the page's text, in per cent."""
    page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page.evaluate(SETTLE, text)


def unreadable(page, root="body"):
    return page.evaluate(FAULTS, root)


def survey(page, views, root="body"):
    """The faults in each view that has any. A view is a screen and a size of text."""
    found = {}
    for view in views:
        resize(page, *view)
        if faults := unreadable(page, root):
            found[view] = faults
    return found


@contextmanager
def speaking(page, address, language):
    """Leaves a shared page with the language and the size that it had."""
    size = page.viewport_size
    page.context.add_cookies([{"name": "django_language", "value": language, "url": address}])
    try:
        yield
    finally:
        page.context.clear_cookies(name="django_language")
        page.set_viewport_size(size)
