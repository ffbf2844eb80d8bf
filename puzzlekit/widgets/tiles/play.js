// `pk.play`: the mat, and nothing else.

import { mount } from "../shared/mount.js";
import { Mat } from "./mat.js";

function render({ model, el }) {
  const frame = mount(model, el, { name: "play" });
  const mat = new Mat(frame);
  frame.root.append(mat.element);
  frame.watch("state", (state) => mat.show(model.get("scene"), state));
  return frame.stop;
}

export default { render };
