// Lesson 14's independent check: the reader's own browser parses their HTML and makes real Ranges.

/** A document with no window: it runs no script and loads nothing. Never move its nodes out. */
function parseInert(html) {
  // A page load drops a byte order mark, and reads a noscript as it does a noframes.
  const asLoaded = html.replace(/^\ufeff/, "").replace(/(<\/?)noscript/gi, "$1noframes");
  return new DOMParser().parseFromString(asLoaded, "text/html");
}

function rangeFacts(json) {
  const { html, text, start, end } = JSON.parse(json);
  const page = parseInert(html);
  const facts = [];
  const found = textOf(page, "text-nodes");
  if (found !== text) {
    facts.push(["Your browser's text", `${quoted(found)}, which is not the text drawn above`]);
  }
  try {
    const ranges = toRanges(page, start, end, "text-nodes").filter((range) => !range.collapsed);
    const nodes = textNodes(page);
    const pieces = ranges.map(
      (range) => `[${nodes.indexOf(range.startContainer)}, ${range.startOffset}, ${range.endOffset}]`,
    );
    facts.push(["Your browser's pieces", `[${pieces.join(", ")}]`]);
    facts.push(["They cover", quoted(ranges.join(""))]);
  } catch (error) {
    facts.push(["Your browser's pieces", `${error.name}: ${error.message}`]);
  }
  return facts;
}

browserChecks.ranges = rangeFacts;
