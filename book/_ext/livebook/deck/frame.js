// The arrow keys move the explorer's handles. A presenter's clicker must still turn the slides.
addEventListener("keydown", (event) => {
  const turn = { PageDown: "next", PageUp: "prev" }[event.key];
  if (!turn) return;
  event.preventDefault();
  event.stopPropagation();
  parent.postMessage(turn, "*");
}, true);

// The deck enlarges this page. It is asked for less whenever a new state would not fit.
function askForRoom() {
  const tooTall = document.body.offsetHeight > innerHeight;
  const tooWide = [...document.querySelectorAll(".spanlib-scroller")].some((part) => part.scrollWidth > part.clientWidth + 1);
  if (innerHeight && (tooTall || tooWide)) parent.postMessage("smaller", "*");
}
new ResizeObserver(askForRoom).observe(document.body);
new MutationObserver(askForRoom).observe(document.body, { childList: true, subtree: true });
addEventListener("resize", askForRoom);
