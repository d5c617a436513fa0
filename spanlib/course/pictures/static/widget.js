// The explorer as an anywidget. The book mounts it without this part.

const ASK_AGAIN = 6000; // milliseconds; Jupyter does not promise to deliver a message
const MOST_TRIES = 10;
const NO_ANSWER = "Python does not answer. If no cell is running, choose Run > Run All Cells.";

export default {
  render({ model, el }) {
    const name = Math.random().toString(36); // one model may be shown in several places
    let count = 0;
    let waiting = null; // {ticket, resolve, timer}

    // A request carries its state, so it is safe to apply twice.
    function ask(state, change) {
      return new Promise((resolve, reject) => {
        const request = (waiting = { ticket: `${name} ${++count}`, resolve });
        function send(tries) {
          if (!tries) return reject(new Error(NO_ANSWER));
          request.timer = setTimeout(() => send(tries - 1), ASK_AGAIN);
          model.send({ state, change, ticket: request.ticket });
        }
        send(MOST_TRIES);
      });
    }
    const explorer = mount(el, model.get("view"), ask);

    function receive() {
      const view = model.get("view");
      if (waiting && view.ticket === waiting.ticket) {
        clearTimeout(waiting.timer);
        waiting.resolve(view);
        waiting = null;
      } else if (!view.ticket?.startsWith(`${name} `)) {
        explorer.show(view);
      }
    }
    model.on("change:view", receive);

    function stop() {
      clearTimeout(waiting?.timer);
      explorer.stop();
      model.off("change:view", receive);
    }
    /** The picture stays, and so does the reader's text, for them to copy. */
    function freeze() {
      stop();
      if (model.get("view").menu) return; // it works without Python
      for (const node of el.querySelectorAll(".spanlib-handle")) node.remove();
      for (const node of el.querySelectorAll("button, select, input")) node.disabled = true;
      for (const node of el.querySelectorAll("textarea")) node.readOnly = true;
      el.querySelector(".spanlib-title").after(element("div", { class: "spanlib-gone", role: "alert" }, RESTARTED));
    }
    const leave = settleIntoJupyter(model, el, freeze);
    return () => (stop(), leave());
  },
};
