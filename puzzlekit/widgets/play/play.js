// `pk.play`: the table of tiles, with a button for hints.

import { button, setText } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { uniqueId } from "../tiles/hand.js";
import { TileTable } from "../tiles/table.js";

function render({ model, el }) {
  const { root, watch, send, stop } = mount(model, el, { name: "play", label: "Tiling puzzle" });
  const askForHint = () =>
    table.act(() => {
      table.remark = "Searching…";
      table.send({ type: "hint", id: uniqueId() });
    });
  const hint = button("Hint", askForHint, { class: "pk-button pk-primary pk-last" });
  const table = new TileTable(model, { root, send }, { keys: [["H", "hint"]], buttons: [hint] });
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
