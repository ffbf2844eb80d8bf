// `pk.play`: the table of tiles, with a button for hints.

function render({ model, el }) {
  const { root, watch, stop } = mount(model, el, { name: "play", label: "Tiling puzzle" });
  const askForHint = () =>
    table.act(() => {
      table.remark = "Searching…";
      table.send({ type: "hint", id: uniqueId() });
    });
  const hint = button("Hint", askForHint, { class: "pk-button pk-primary pk-last" });
  const table = new TileTable(model, root, { keys: [["H", "hint"]], buttons: [hint] });
  root.append(table.element);
  root.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "h" && !event.ctrlKey && !event.metaKey) askForHint();
  });
  watch("state", (state) => {
    table.remark = null;
    table.refresh();
    setText(hint, state.hint);
  });
  return stop;
}

export default { render };
