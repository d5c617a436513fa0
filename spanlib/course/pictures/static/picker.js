// The upload box's button. It sends the chosen files to Python or, past the limit, only their names.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  const choose = Object.assign(document.createElement("button"), {
    className: "spanlib-picker jupyter-button jupyter-widgets mod-primary",
    textContent: "Choose files",
  });
  input.hidden = true;
  choose.onclick = () => input.click();
  input.onchange = async () => {
    const files = [...input.files];
    input.value = ""; // or choosing the same file again would be no change
    if (!files.length) return;
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const sent = size > model.get("limit") ? [] : files;
    const contents = await Promise.all(sent.map((file) => file.arrayBuffer()));
    model.send({ names: files.map((file) => file.name), size }, undefined, contents);
  };
  el.append(choose, input);

  // The box's text fields turn off JupyterLab's shortcuts too. It is there by the first focus.
  function adoptBox() {
    const box = el.closest(".spanlib-upload-box");
    if (!box) return;
    passShortcuts(box);
    document.removeEventListener("focusin", adoptBox);
  }
  document.addEventListener("focusin", adoptBox);

  /** A report left in view would pass for that of the next file, which nothing would read. */
  function close() {
    const box = el.closest(".spanlib-upload-box");
    for (const part of box.children) part.style.display = "none";
    box.append(element("p", { role: "alert" }, element("strong", {}, RESTARTED)));
  }
  return settleIntoJupyter(model, el, close);
}

export default { render };
