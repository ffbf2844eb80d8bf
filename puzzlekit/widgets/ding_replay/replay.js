// A replay of DING! in a frame of its own.

import { listenForKeys, makeDialog } from "../felt/dialog.js";
import { mount } from "../shared/mount.js";
import { makeViewer } from "./viewer.js";

function render({ model, el }) {
  const frame = mount(model, el, { name: "ding pk-replay" });
  const dialog = makeDialog(frame);
  const viewer = makeViewer(frame, dialog);
  frame.root.prepend(viewer.element);
  listenForKeys(frame.root, dialog, () => viewer.actions);
  frame.watch("scene", viewer.draw);
  return () => {
    viewer.stop();
    frame.stop();
  };
}

export default { render };
