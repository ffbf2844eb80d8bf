// Gives a box of plain ipywidgets a frame. This widget is the box's first child, shown last.

import { frame } from "./frame.js";

function render({ model, el }) {
  let stop = () => {};
  // `el` is put into its box only after it has been rendered.
  const arrival = new ResizeObserver(() => {
    const box = el.parentElement;
    if (!box) return;
    arrival.disconnect();
    const framed = frame(model, box, box);
    el.append(framed.footer);
    // The controls send their own messages. One more after them shows whether Python answers.
    const follow = () => setTimeout(() => framed.link.send({}));
    // A slider is no input element, and raises no "change".
    for (const type of ["click", "change", "keyup"]) box.addEventListener(type, follow, true);
    stop = framed.stop;
  });
  el.classList.add("pk-box-frame");
  arrival.observe(el);
  return () => {
    arrival.disconnect();
    stop();
  };
}

export default { render };
