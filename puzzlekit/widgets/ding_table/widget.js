// The table or a replay, in a notebook.

import { mount } from "../shared/mount.js";
import { listenForKeys, makeDialog } from "./dialog.js";
import { makeReplay } from "./replay.js";
import { makeTable } from "./table.js";

function table(frame, choices) {
  const view = makeTable(frame, choices);
  frame.watch("scene", view.draw);
  frame.watch("replay", view.drawReplay);
  return view;
}

function replay(frame) {
  const dialog = makeDialog(frame);
  const view = makeReplay(frame, dialog);
  frame.root.classList.add("pk-replay");
  frame.root.prepend(view.element);
  listenForKeys(frame.root, dialog, () => view.actions);
  frame.watch("scene", view.draw);
  return view;
}

function render({ model, el }) {
  const frame = mount(model, el, { name: "ding" });
  const view = model.get("choices") ? table(frame, model.get("choices")) : replay(frame);
  return () => [view, frame].forEach((part) => part.stop());
}

export default { render };
