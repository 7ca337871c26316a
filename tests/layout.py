"""Faults of layout that only a browser can see."""

# Every line of text that is shown, in HTML or SVG. A line's box is taller than its letters.
_LINES = """
const lines = [];
const isOnlyHeard = one => one && (one.offsetWidth === 1 || isOnlyHeard(one.parentElement));
const walker = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  const node = walker.currentNode, parent = node.parentElement, range = document.createRange();
  if (!node.data.trim() || !parent.checkVisibility() || isOnlyHeard(parent)) continue;
  range.selectNodeContents(node);
  const scrolls = parent.closest('[style*="overflow-x"], pre');
  for (const { left, right, top, bottom, height } of range.getClientRects()) {
    const trim = height / 6, text = node.data.trim().slice(0, 40);
    lines.push({ left, right, top: top + trim, bottom: bottom - trim, text, node, scrolls });
  }
}
lines.sort((one, other) => one.top - other.top);
"""
_FAULTS = """
const faults = [], width = document.documentElement.clientWidth;
if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
lines.forEach((one, at) => {
  if (!one.scrolls && (one.left < 0 || one.right > width)) faults.push(`${one.text} is cut off`);
  for (let next = at + 1; lines[next]?.top < one.bottom; next++) {
    const other = lines[next], isLabel = one.node.parentElement.closest("svg, th");
    const isApart = isLabel && one.node.parentElement.closest("text, th, span")
      !== other.node.parentElement.closest("text, th, span");
    const gap = Math.max(one.left, other.left) - Math.min(one.right, other.right);
    if (gap < (isApart ? 3 : -1)) faults.push(`${one.text} runs into ${other.text}`);
  }
});
return faults;
"""


def layout_faults(page, within="body"):
    """Text that runs into other text or off the screen. Labels must have a gap between them."""
    return page.evaluate(f"within => {{{_LINES}{_FAULTS}}}", within)
