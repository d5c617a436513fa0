// Starts a deck. slides.py has written the slides.
const [WIDTH, HEIGHT] = [1280, 720];
// In pixels of a slide. Letters smaller than this cannot be read from the back of a room.
const SMALLEST_TEXT = 28;
const LARGEST_ZOOM = 2.6;
// A framed page is enlarged by this much at first, and by less if it asks for more room.
const [LARGEST_SCALE, SMALLEST_SCALE] = [2.2, 1.5];

/** Make a slide's words smaller, and its picture as large as the rest allows, until it just fits. */
function fit(slide) {
  slide.style.display = "block";
  const body = slide.querySelector(".body");
  const overflows = () => body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth;
  const picture = body.querySelector(".picture");
  let size = parseFloat(getComputedStyle(body).fontSize);
  if (picture) {
    picture.style.display = "block";
    if (body.querySelector(".choices")) body.style.fontSize = `${(size = SMALLEST_TEXT)}px`;
    let zoom = LARGEST_ZOOM;
    // Each zoom has its own width, at which panels wrap as they do on a page.
    do Object.assign(picture.style, { zoom, maxWidth: `${body.clientWidth / zoom}px` });
    while ((overflows() || scrollsSideways(picture)) && (zoom -= 0.05) > 0.5);
    picture.style.display = "";
  }
  while (overflows() && size > SMALLEST_TEXT) body.style.fontSize = `${--size}px`;
  body.style.setProperty("--scale", LARGEST_SCALE);
  slide.style.display = "";
}
const scrollsSideways = (root) => [...root.querySelectorAll(".spanlib-scroller")].some((part) => part.scrollWidth > part.clientWidth + 1);
document.querySelectorAll(".slides > section").forEach(fit);

Reveal.initialize({
  width: WIDTH,
  height: HEIGHT,
  margin: 0,
  center: false,
  hash: true,
  slideNumber: "c/t",
  transition: "none",
  scrollActivationWidth: null,
  viewDistance: 99, // so that the explorer keeps its state while other slides are shown
  plugins: [RevealNotes],
});

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
  if (!frame) return;
  if (data === "smaller") {
    const { style } = frame.parentElement;
    style.setProperty("--scale", Math.max(style.getPropertyValue("--scale") - 0.05, SMALLEST_SCALE));
  } else if (data === "next" || data === "prev") {
    focus();
    Reveal[data]();
  }
});
