// What a widget must do to feel at home in JupyterLab.

const RESTARTED = "Python was restarted. Choose Run > Run All Cells to make this work again.";

/** Our controls turn off JupyterLab's shortcuts. Saving and running are passed on to the cell. */
function passShortcuts(root) {
  root.addEventListener("keydown", (event) => {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
    const saves = (ctrlKey || metaKey) && !altKey && key.toLowerCase() === "s";
    const runs = key === "Enter" && (shiftKey || ctrlKey || metaKey) && !event.isComposing;
    const cell = root.closest(".jp-Cell");
    if (!cell || !(saves || runs)) return;
    event.preventDefault();
    event.stopPropagation();
    if (runs) cell.focus({ preventScroll: true });
    const same = { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey };
    cell.dispatchEvent(new KeyboardEvent("keydown", { ...same, bubbles: true, cancelable: true }));
  }, { capture: true }); // a text field of ipywidgets keeps its keys from bubbling
}

/** A double click opens a Markdown cell's source, where a hint has its solution beside it. */
function keepHintsFolded(event) {
  if (event.target.closest?.(".jp-MarkdownCell .jp-RenderedMarkdown:has(details)")) {
    event.stopPropagation();
  }
}

/** Calls `onGone` once the kernel behind `model` restarts or ends, and until `signal` aborts. */
function watchKernel(model, signal, onGone) {
  const kernel = model.widget_manager?.kernel;
  function onStatus(_kernel, status) {
    if (!["restarting", "autorestarting", "dead"].includes(status)) return;
    kernel.statusChanged.disconnect(onStatus);
    onGone();
  }
  kernel?.statusChanged?.connect(onStatus);
  signal.addEventListener("abort", () => kernel?.statusChanged?.disconnect(onStatus));
}

/**
 * anywidget 0.11 drops every message for a model that took over two seconds to load, as it does
 * on a busy laptop. By the time we are drawn it has loaded, so its wait can be left out.
 */
function keepListening(model) {
  // A change event is the one way from anywidget's wrapper to the ipywidgets model inside it.
  model.on("change:_drawn", (inner) => {
    const handle = inner && Object.getPrototypeOf(Object.getPrototypeOf(inner))._handle_comm_msg;
    if (handle) inner.comm?.on_msg((message) => handle.call(inner, message));
  });
  model.set("_drawn", true);
}

/** All of the above. Returns the function that undoes it. */
function settleIntoJupyter(model, root, onGone) {
  const leaving = new AbortController();
  const { signal } = leaving;
  keepListening(model);
  passShortcuts(root);
  document.addEventListener("dblclick", keepHintsFolded, { capture: true, signal });
  watchKernel(model, signal, onGone);
  return () => leaving.abort();
}
