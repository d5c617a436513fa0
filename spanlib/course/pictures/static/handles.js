// The sliders that sit on a picture. Python says where each may stop; this moves it there.

const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5 };

function makeHandle(label, change) {
  const node = element("div", { role: "slider", tabindex: 0, "aria-label": label });
  let spec;
  let grip = null;

  function place(value, x) {
    spec = { ...spec, value, x };
    node.style.left = `${x}px`;
    node.setAttribute("aria-valuenow", value);
  }

  function moveTo([value, x]) {
    if (value === spec.value) return;
    place(value, x);
    node.scrollIntoView({ block: "nearest", inline: "nearest" });
    change({ [spec.key]: value });
  }

  const nearest = (distance) => spec.stops.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  function pointerX({ clientX }) {
    const { left, width } = node.parentNode.getBoundingClientRect();
    const zoom = width / node.parentNode.offsetWidth;
    return (clientX - left) / zoom + node.parentNode.scrollLeft;
  }

  function stopAfter(steps) {
    const here = nearest(([value]) => Math.abs(value - spec.value));
    // From beyond the last stop, one step back lands on that stop.
    const onTheWay = Math.sign(here[0] - spec.value) === steps;
    const index = spec.stops.indexOf(here) + (onTheWay ? 0 : steps);
    return spec.stops[Math.min(Math.max(index, 0), spec.stops.length - 1)];
  }

  node.addEventListener("keydown", (event) => {
    const steps = KEY_STEPS[event.key];
    const stop = steps ? stopAfter(steps) : { Home: spec.ends[0], End: spec.ends[1] }[event.key];
    if (!stop) return;
    event.preventDefault();
    event.stopPropagation();
    moveTo(stop);
  });
  node.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    node.focus({ preventScroll: true });
    node.setPointerCapture(event.pointerId);
    grip = pointerX(event) - spec.x;
  });
  node.addEventListener("pointermove", (event) => {
    if (grip !== null) moveTo(nearest(([, x]) => Math.abs(x - (pointerX(event) - grip))));
  });
  node.addEventListener("lostpointercapture", () => (grip = null));

  function update(next, movedSince) {
    const { value, x } = movedSince && spec ? spec : next;
    spec = next;
    node.className = `spanlib-handle spanlib-handle-${next.side}`;
    node.style.top = `${next.y}px`;
    node.setAttribute("aria-valuemin", Math.min(next.ends[0][0], value));
    node.setAttribute("aria-valuemax", Math.max(next.ends[1][0], value));
    place(value, x);
  }
  return { node, update, isHeld: () => grip !== null, x: () => spec.x };
}
