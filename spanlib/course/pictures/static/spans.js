// From Python's offsets to a browser's, and back. No dependencies. MIT licence.
//
// A span is half-open and counts code points, as in Python. JavaScript and the DOM count UTF-16
// units. A page's text is that of spanlib.normalize(html, step). The step is "html" unless you
// pass "text-nodes" as the last argument.

const LEFT_OUT = new Set(["script", "style"]);

/** A code point offset into `text`, as an index for `text.slice`. */
export function toUtf16(text, offset) {
  checkOffset(offset, lengthOf(text), "code point");
  let index = 0;
  for (let count = 0; count < offset; count++) index += text.codePointAt(index) > 0xffff ? 2 : 1;
  return index;
}

/** A UTF-16 index into `text`, as the offset that Python would use. */
export function toCodePoints(text, index) {
  checkOffset(index, text.length, "UTF-16");
  if (text.codePointAt(index - 1) > 0xffff) {
    throw new RangeError(`The UTF-16 offset ${index} falls inside a character. Check its unit.`);
  }
  return lengthOf(text.slice(0, index));
}

/** The text nodes under a document or an element, in order. */
export function textNodes(root) {
  const filter = (node) =>
    LEFT_OUT.has(node.localName) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT;
  const shown = NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT;
  const walker = (root.ownerDocument ?? root).createTreeWalker(root, shown, filter);
  const nodes = [];
  while (walker.nextNode()) {
    if (walker.currentNode.nodeType === Node.TEXT_NODE) nodes.push(walker.currentNode);
  }
  return nodes;
}

/** The text that spans count in. Compare it with Python's before you trust an offset. */
export function textOf(root, step = "html") {
  return piecesOf(root, step)
    .map((piece) => piece.text)
    .join("");
}

/**
 * One Range for each text node that a span touches. An empty span gives one collapsed Range.
 * As strings they join to the span's text, with the line breaks that are in no node.
 */
export function toRanges(root, start, end, step = "html") {
  const pieces = piecesOf(root, step);
  const length = pieces.reduce((sum, piece) => sum + lengthOf(piece.text), 0);
  checkOffset(start, length, "code point");
  checkOffset(end, length, "code point");
  if (start > end) throw new RangeError(`The span [${start}, ${end}] ends before it starts.`);
  const parts = [];
  let before = 0;
  for (const piece of pieces) {
    const size = lengthOf(piece.text);
    const from = Math.max(start - before, 0);
    const to = Math.min(end - before, size);
    before += size;
    if (start === end && from === to) return [rangeOver(partOf(piece, from, to))];
    if (from >= to) continue;
    const part = partOf(piece, from, to);
    const last = parts.at(-1);
    if (last?.node === part.node) Object.assign(last, { to: part.to, text: last.text + part.text });
    else parts.push(part);
  }
  return parts.length ? parts.map(rangeOver) : [rangeOver({ node: root, from: 0, to: 0, text: "" })];
}

/** One Range over a whole span. It also holds any script, style or hidden text inside. */
export function toRange(root, start, end, step = "html") {
  const ranges = toRanges(root, start, end, step);
  const [first, last, text] = [ranges[0], ranges.at(-1), ranges.join("")];
  first.setEnd(last.endContainer, last.endOffset);
  first.toString = () => text;
  return first;
}

/** The `[start, end]` of a Range under `root`, such as `getSelection().getRangeAt(0)`. */
export function fromRange(root, range, step = "html") {
  if (!root.contains(range.commonAncestorContainer)) {
    throw new RangeError("The range reaches outside the root. Pass a root that holds all of it.");
  }
  const pieces = piecesOf(root, step);
  const start = offsetsAt(pieces, range.startContainer, range.startOffset).afterSeparator;
  const end = offsetsAt(pieces, range.endContainer, range.endOffset).beforeSeparator;
  return [Math.min(start, end), end];
}

/** A place in the DOM has two offsets where a separator stands there. */
function offsetsAt(pieces, container, index) {
  const point = rangeOver({ node: container, from: index, to: index });
  let [beforeSeparator, afterSeparator] = [0, 0];
  for (const { node, from, to, text, isSeparator } of pieces) {
    if (point.comparePoint(node, to) > 0) {
      if (node !== container || index <= from || isSeparator) break;
      const offset = afterSeparator + toCodePoints(text, index - from);
      return { beforeSeparator: offset, afterSeparator: offset };
    }
    afterSeparator += lengthOf(text);
    if (!isSeparator || (from < to && text === " ")) beforeSeparator = afterSeparator;
  }
  return { beforeSeparator, afterSeparator };
}

function partOf(piece, start, end) {
  const [from, to] = [toUtf16(piece.text, start), toUtf16(piece.text, end)];
  const text = piece.text.slice(from, to);
  // A separator need not be as long as the white space that it stands for.
  const place = (index) => (index ? piece.to : piece.from);
  if (piece.isSeparator) return { node: piece.node, from: place(from), to: place(to), text };
  return { node: piece.node, from: piece.from + from, to: piece.from + to, text };
}

function rangeOver({ node, from, to, text }) {
  const range = (node.ownerDocument ?? node).createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  range.toString = () => text;
  return range;
}

/** The text in pieces. Each stands for the UTF-16 units `from` to `to` of one text node. */
function piecesOf(root, step) {
  if (step === "html" || step === "markdown") return layOut(root);
  if (step !== "text-nodes") {
    throw new RangeError(`Unknown step ${JSON.stringify(step)}. Use "html" or "text-nodes".`);
  }
  return textNodes(root).map((node) => ({ node, from: 0, to: node.length, text: node.data }));
}

// The text that a reader would copy. These are the rules of spanlib's layout.py.

const ELEMENTS = {
  none: `annotation annotation-xml audio canvas datalist desc head iframe metadata noembed noframes
    noscript rp script style template title video`,
  paragraph: "h1 h2 h3 h4 h5 h6 p",
  block: `address article aside blockquote caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li listing main menu nav ol optgroup
    option plaintext pre search section summary table text textarea tr ul xmp`,
  cell: "td th",
  box: "button embed img input meter mi mn mo mtext object progress rt select svg",
  struck: "del s strike",
  br: "br",
  sub: "sub",
  sup: "sup",
};
const ROLES = new Map(
  Object.entries(ELEMENTS).flatMap(([role, names]) => names.split(/\s+/).map((n) => [n, role])),
);
const PREFORMATTED = new Set(["listing", "plaintext", "pre", "textarea", "xmp"]);
const DISPLAY = /(?:^|;)\s*display\s*:\s*(none|block|flex|grid)/gi;
const KEEPS_SPACE = /white-space\s*:\s*(?:pre|break-spaces)/i;
const WORDS = /[^ \t\n\f\r]+(?: [^ \t\n\f\r]+)*/g;
const DIGITS = /^\p{Nd}{2}/u;
const EXPONENT =
  /^[^ \t\n\xa0](?!(?:st|nd|rd|th|er|re|ère|ème|me|lle)\n?$)(?:[-+−–(]|\.?[\p{L}\p{N}])/iu;
const INLINE_EDGES = new Map([
  ["sup", ["^", EXPONENT]],
  ["/sup", [" ", /^[\p{L}\p{N}]{2}/u]],
  ["sub", ["_", DIGITS]],
  ...["/sub", "struck", "/struck"].map((edge) => [edge, [" ", DIGITS]]),
]);

function layOut(root) {
  const pieces = [];
  let edges = []; // since the last piece
  let space = null; // the first white space since the last piece
  for (const [node, preformatted] of walk(root)) {
    if (typeof node === "string") {
      edges.push(node);
      continue;
    }
    let done = 0;
    for (const { 0: text, index } of node.data.matchAll(preformatted ? /.+/gs : WORDS)) {
      if (done < index) space ??= { node, from: done, to: index };
      const last = pieces.at(-1);
      const between = last && separator([...last.text.slice(-2)].at(-1), edges, text, space);
      if (between) {
        const place = between === " " && space ? space : { ...last, from: last.to };
        pieces.push({ ...place, text: between, isSeparator: true });
      }
      done = index + text.length;
      pieces.push({ node, from: index, to: done, text });
      [edges, space] = [[], null];
    }
    if (done < node.length) space ??= { node, from: done, to: node.length };
  }
  return pieces;
}

/** Each text node, and each edge as "role" or "/role", with whether white space is kept. */
function* walk(root) {
  const waiting = [...root.childNodes].reverse().map((node) => [node, false]);
  while (waiting.length) {
    const [node, inherited] = waiting.pop();
    if (typeof node === "string" || node.nodeType === Node.TEXT_NODE) {
      yield [node, inherited];
    } else if (node.nodeType === Node.ELEMENT_NODE) {
      const role = roleOf(node, root);
      if (role === "none") continue;
      const kept = inherited || PREFORMATTED.has(node.localName) || KEEPS_SPACE.test(styleOf(node));
      for (const item of [role, ...node.childNodes, `/${role}`].reverse()) waiting.push([item, kept]);
    }
  }
}

function roleOf(element, root) {
  const [name, parent] = [element.localName, element.parentNode];
  const role = ROLES.get(name) ?? "inline";
  if (role === "none" || name === "html" || name === "body") return role;
  const isHidden = (element.getAttribute("hidden") ?? "until-found") !== "until-found";
  if (isHidden || displayOf(element) === "none") return "none";
  if (name === "dialog" && !element.hasAttribute("open")) return "none";
  const isItem = parent !== root && ["flex", "grid"].includes(displayOf(parent));
  return (displayOf(element) || isItem) && ["inline", "box"].includes(role) ? "block" : role;
}

function styleOf(element) {
  return element.getAttribute("style") ?? "";
}

function displayOf(element) {
  return [...styleOf(element).matchAll(DISPLAY)].at(-1)?.[1].toLowerCase() ?? "";
}

/** What stands between the character `before` some edges and the text `after` them. */
function separator(before, edges, after, spaced) {
  let [breaks, tabs, inline] = [0, 0, ""];
  for (const edge of edges) {
    const [mark, pattern] = INLINE_EDGES.get(edge) ?? [];
    if (edge === "paragraph" || edge === "/paragraph") [breaks, tabs] = [2, 0];
    else if (edge === "block" || edge === "/block") [breaks, tabs] = [Math.max(breaks, 1), 0];
    else if (edge === "br") [breaks, tabs] = [Math.min(breaks + 1, 2), 0];
    else if (edge === "/cell") tabs += 1;
    else if (edge === "box" || edge === "/box") spaced = true;
    else if (pattern?.test(before + after)) inline = mark;
  }
  if (breaks && before === "\n") return "\n".repeat(breaks - 1) + "\t".repeat(tabs);
  if (breaks || tabs) return "\n".repeat(breaks) + "\t".repeat(tabs);
  return spaced ? " " : inline;
}

function lengthOf(text) {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

function checkOffset(offset, length, unit) {
  if (!Number.isInteger(offset) || offset < 0 || offset > length) {
    throw new RangeError(
      `The ${unit} offset ${JSON.stringify(offset)} is not a whole number from 0 to ${length}. ` +
        "Check which text it was measured on, and in which unit.",
    );
  }
}
