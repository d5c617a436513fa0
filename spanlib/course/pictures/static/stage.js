// An explorer's picture and its handles. Of a long text, Python draws only the part in sight.

const HANDLE_ROOM = 24; // pixels
const [LEAST_ZOOM, MOST_ZOOM] = [0.75, 1.4];
const TALLEST = window.frameElement ? 200 : 290; // pixels that a main explorer's picture may grow to; a slide is a frame

/**
 * Scale these rulers, all by one factor, so that the widest leaves `spare` pixels. They shrink only
 * if that makes them fit, and never below `least`.
 */
function zoomToFit(scrollers, { spare = 2, tallest = Infinity, least = 1 }) {
  const room = (scroller) => {
    const { width, height } = scroller.firstChild.style;
    const needed = parseInt(scroller.style.marginLeft) + parseInt(width);
    const across = (scroller.closest(".spanlib-picture").clientWidth - spare) / needed;
    return Math.min(across || Infinity, tallest / parseInt(height)); // a picture may have no ruler
  };
  const fit = Math.min(MOST_ZOOM, ...scrollers.map(room));
  const zoom = fit < least ? 1 : fit;
  for (const { parentNode } of scrollers) {
    // Not the zoom property, under which WebKit reports other places than the pointer's.
    Object.assign(parentNode.style, { scale: zoom, transformOrigin: "0 0", width: `${100 / zoom}%` });
    parentNode.firstChild.style.fontSize = `${Math.min(12, 14 / zoom)}px`; // the labels stay small
  }
}

/** Scaling moves nothing else, so a margin makes up the difference. */
function makeRoom({ parentNode: ruler }) {
  ruler.style.marginBottom = `${((ruler.style.scale || 1) - 1) * ruler.offsetHeight}px`;
}

/** On a phone the scroll bar is invisible, so a picture says that it scrolls. */
function sayIfWide(node, scroller) {
  node.classList.toggle("spanlib-wide", scroller.scrollWidth > scroller.clientWidth + HANDLE_ROOM);
}

/** Pictures with no handles: a figure, or the steps of one worked example. */
export function fitStills(scrollers) {
  zoomToFit(scrollers, { least: LEAST_ZOOM });
  for (const scroller of scrollers) {
    sayIfWide(scroller.parentNode, scroller);
    makeRoom(scroller);
  }
}

/** Scroll so that the pixels from `start` to `end` show, or at least their beginning. */
export function reveal(scroller, [start, end]) {
  const { scrollLeft, clientWidth } = scroller;
  const [left, right] = [start - HANDLE_ROOM, end + HANDLE_ROOM];
  const fits = right - left <= clientWidth;
  if (left >= scrollLeft && (fits ? right : start + HANDLE_ROOM) <= scrollLeft + clientWidth) return;
  scroller.scrollLeft = fits ? (left + right - clientWidth) / 2 : left - HANDLE_ROOM;
}

function makeStage(edits, isCompact) {
  const node = element("div", { class: "spanlib-stage" });
  const whole = element("div", { class: "spanlib-whole" }); // as wide as the whole picture
  const handles = new Map();
  const part = (root, name) => root.querySelector(`.spanlib-${name}`);
  let scroller, drawn, toReveal, texts, zoomedFor, height;

  const middle = () => (scroller ? scroller.scrollLeft + scroller.clientWidth / 2 : 0);

  function fillGaps() {
    const { scrollLeft, clientWidth } = scroller;
    const gapBefore = drawn.left > 0 && scrollLeft < drawn.left + HANDLE_ROOM;
    const gapAfter = drawn.right < drawn.width - 1 && scrollLeft + clientWidth > drawn.right - HANDLE_ROOM;
    if (!(gapBefore || gapAfter) || drawn.askedAt === middle()) return;
    drawn.askedAt = middle();
    edits.look(middle());
  }

  /** A picture has no width until it is on the page, and then it opens on its span. */
  function onResize() {
    if (!scroller.clientWidth) return;
    const isOpening = zoomedFor !== `${node.clientWidth} ${texts}`;
    zoomedFor = `${node.clientWidth} ${texts}`;
    // Not at a drag, or the picture would move under the pointer. A drag may widen it a little.
    if (isOpening) zoomToFit([scroller], { spare: 2 * HANDLE_ROOM, tallest: isCompact ? Infinity : TALLEST });
    makeRoom(scroller);
    // The fields stay where they are while a longer text makes the picture smaller.
    if (isOpening && !isCompact) node.style.minHeight = edits.isTyping() ? `${height}px` : "";
    height = node.offsetHeight;
    sayIfWide(node, scroller);
    if (toReveal) reveal(scroller, toReveal);
    if (toReveal && isOpening && isCompact) revealHandles();
    toReveal = null;
  }

  /** On a phone, the span may lie far from what there is to drag. */
  function revealHandles() {
    const places = [...handles.values()].map((handle) => handle.x());
    const inSight = (x) => x - HANDLE_ROOM >= scroller.scrollLeft && x + HANDLE_ROOM <= scroller.scrollLeft + scroller.clientWidth;
    if (places.length && !places.some(inSight)) reveal(scroller, [Math.min(...places), Math.max(...places)]);
  }

  function draw(view) {
    const fresh = fromPython("div", view.picture);
    if (scroller) {
      // The scroller and its handles stay, so that focus, scrolling and a drag go on.
      scroller.style.cssText = part(fresh, "scroller").style.cssText;
      part(fresh, "labels").style.cssText = part(node, "labels").style.cssText;
      for (const name of ["above", "labels", "drawing", "below"]) part(node, name).replaceWith(part(fresh, name));
    } else {
      part(fresh, "cropped")?.remove();
      node.append(fresh);
      scroller = part(node, "scroller");
      delete scroller.dataset.span;
      scroller.dataset.lmSuppressShortcuts = "true";
      scroller.append(whole);
      scroller.addEventListener("scroll", fillGaps);
      new ResizeObserver(() => requestAnimationFrame(onResize)).observe(scroller);
    }
    const { style } = part(node, "drawing");
    style.marginLeft = `${view.left}px`;
    whole.style.width = `${view.width}px`;
    drawn = { left: view.left, right: view.left + parseInt(style.width), width: view.width };
  }

  function placeHandles(view) {
    const unused = new Set(handles.keys());
    for (const spec of view.handles) {
      let name = spec.key;
      while (handles.has(name) && !unused.has(name)) name += "+"; // two bars may share a field
      if (!handles.has(name)) {
        const { label } = view.controls.find((control) => control.key === spec.key);
        handles.set(name, makeHandle(label, edits.change));
        scroller.append(handles.get(name).node);
      }
      unused.delete(name);
      handles.get(name).update(spec, edits.awaits(spec.key));
    }
    for (const name of unused) {
      handles.get(name).node.remove();
      handles.delete(name);
    }
  }

  function update(view) {
    node.classList.toggle("spanlib-stale", !view.picture);
    if (!view.picture) return;
    texts = JSON.stringify(Object.entries(view.state).filter(([key, value]) => key !== "call" && typeof value === "string"));
    draw(view);
    placeHandles(view);
    const moving = [...handles.values()].some((handle) => handle.isHeld()) || edits.isBusy();
    toReveal = moving ? null : view.reveal;
    onResize();
    if (view.reveal && !edits.isBusy() && scroller.clientWidth) fillGaps();
  }
  return { node, update, middle };
}
