// `ubongo.play`: a game of Ubongo in a notebook.

import { mount } from "../shared/mount.js";
import { makeTicker } from "../shared/ticker.js";
import { makeMatch } from "./match.js";

const TICK = 250; // Milliseconds.

function render({ model, el }) {
  const frame = mount(model, el, { name: "match" });
  const draw = makeMatch(frame);
  const ticker = makeTicker(frame.root, TICK, () => frame.send({ type: "tick" }));
  frame.watch("state", (state) => {
    draw(model.get("scene"), state);
    ticker.want(state.game.running);
  });
  return () => [ticker, frame].forEach((part) => part.stop());
}

export default { render };
