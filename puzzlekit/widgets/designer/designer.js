// The designer: a page to paint on, one to open a design from, one to play it, and the file bar.

import { button, div, html, keyHelp, refill, setText } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { Mat } from "../tiles/mat.js";
import { makeOutbox } from "./outbox.js";
import { makePainting } from "./painting.js";
import { thumbnailOf } from "./sheet.js";

const KEYS = [
  ["Tab", "to a sheet"],
  ["←↑↓→", "move"],
  ["Space", "paint or rub out"],
  ["Shift+→", "paint along"],
  ["Ctrl+Z", "undo"],
];
const WHAT_TO_DO = "Drag to paint a board, then add tiles. Start on a painted cell to rub out.";
const UNSAFE = "No folder can be written, so this design is not kept. " +
  "Copy it from “The puzzle as text”.";
const PRIMARY = { class: "pk-button pk-primary" };

function render({ model, el }) {
  const frame = mount(model, el, { name: "designer" });
  const { root, watch } = frame;
  const outbox = makeOutbox(model, frame, drawFileBar);
  const { send } = outbox;
  let [link, typing] = ["live", false];

  const notice = html("span", { class: "pk-notice", role: "status" });
  const name = html("input", {
    type: "text",
    class: "pk-button",
    "aria-label": "File name",
    oninput: () => (typing = true),
    onchange: () => typing && sendName("rename"),
    onkeydown: (event) => event.key === "Enter" && sendName("save"),
  });
  const actions = [
    button("Save", () => sendName("save"), PRIMARY),
    button("Open", () => send("browse")),
    button("Play", () => send("play")),
  ];
  function sendName(type) {
    typing = false;
    send(type, { name: name.value });
  }

  /** Python's notice and file name are out of date while a message waits for its answer. */
  function drawFileBar() {
    setText(notice, outbox.isEmpty() ? model.get("notice") : outbox.news(link));
    if (outbox.isEmpty() && !typing) name.value = model.get("_files").name;
  }

  const mat = new Mat({ ...frame, send: (message) => send("trial", { message }) });
  const paint = makePainting(model, frame, send);
  const pages = { paint, open: div("pk-gallery"), play: mat.element };
  const [lead, text, keys] = [div("pk-strip pk-lead"), html("pre"), keyHelp(KEYS)];
  const notes = html("div", { class: "pk-notes", role: "status" });
  const bar = div("pk-row pk-file-bar", name, actions, notice);
  const details = html("details", {}, html("summary", {}, "The puzzle as text"), text);
  root.append(lead, ...Object.values(pages), notes, bar, div("pk-foot", details, keys));
  root.addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== name;
    if (!undoing || paint.hidden) return;
    event.preventDefault();
    send("undo");
  });

  function opener({ path, preview }, words, size, attributes) {
    const content = [preview && thumbnailOf(preview, size), ...words];
    return button(content, () => send("open", { path }), attributes);
  }

  function galleryPart(heading, entries, ifNone) {
    const card = (each) =>
      opener(each, [html("b", {}, each.title), html("small", {}, each.note)], [130, 56]);
    return [html("b", {}, heading), div("pk-row", entries.length ? entries.map(card) : ifNone)];
  }

  function leadFor({ page, earlier }) {
    if (page !== "paint") return [button("Back to painting", () => send("back"), PRIMARY)];
    if (!earlier) return [html("span", {}, WHAT_TO_DO)];
    const words = html("span", {}, `Your last design is kept. ${WHAT_TO_DO}`);
    return [opener(earlier, ["Bring it back"], [40, 24], PRIMARY), words];
  }

  watch("_files", (now) => {
    const turned = pages[now.page].hidden && root.contains(document.activeElement);
    if (turned) root.focus({ preventScroll: true }); // The button that had it may be hidden next.
    for (const [page, element] of Object.entries(pages)) element.hidden = page !== now.page;
    keys.hidden = paint.hidden;
    refill(lead, [now.page, now.earlier], () => leadFor(now));
    const sentences = now.safe ? now.notes : [UNSAFE, ...now.notes];
    refill(notes, sentences, () => sentences.map((each) => html("div", {}, each)));
    drawFileBar();
  });
  watch("_gallery", ({ files = [], kept = [] }) => {
    pages.open.replaceChildren(
      ...galleryPart("Saved files", files, "There is no puzzle file in this folder yet."),
      ...galleryPart("Everything that you have painted here", kept, "Nothing yet."),
    );
  });
  watch("_trial_state", (state) => state.spots && mat.show(model.get("_trial_scene"), state));
  watch("work", (work) => setText(text, work.text));
  watch("notice", drawFileBar);
  frame.onLink((state) => {
    link = state;
    drawFileBar();
  });
  outbox.recover();

  // Ask for one slice of the search at a time, so that a stroke never queues behind a long one.
  watch("verdict", ({ state, slices }) => {
    if (state === "searching") setTimeout(frame.send, 10, { type: "search", slices });
  });
  return frame.stop;
}

export default { render };
