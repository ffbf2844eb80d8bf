// The designer: a page to paint on, one to open a design from, one to play it, and the file bar.

import { button, html, refill, setText } from "../shared/dom.js";
import { keyHelp } from "../shared/keys.js";
import { mount } from "../shared/mount.js";
import { speaker } from "../shared/words.js";
import { Mat } from "../tiles/mat.js";
import { makePainting } from "./painting.js";
import { thumbnailOf } from "./sheet.js";
import { strokeStore } from "./unanswered.js";

const KEYS = [
  ["Tab", "key_sheet"],
  ["←↑↓→", "key_move"],
  ["Space", "key_paint"],
  ["Shift+→", "key_along"],
  ["Ctrl+Z", "key_undo"],
];
/** What to say of a save while Python does not answer, by the state of the link to it. */
const SAVING = {
  busy: "not_saved_yet",
  offline: "not_saved_yet",
  restarted: "not_saved",
  stopped: "not_saved",
};
const PRIMARY = { class: "pk-button pk-primary" };

function render({ model, el }) {
  const frame = mount(model, el, { name: "designer" });
  const { root, watch, say } = frame;
  const files = () => model.get("_files");

  // A notice is about Python's latest answer, so none is shown while another is awaited.
  let [awaited, link, strokeNews] = [null, "live", null];
  const notice = html("span", { class: "pk-notice", role: "status" });
  function drawNotice() {
    const words = [
      awaited?.type === "save" && (SAVING[link] ?? "saving"),
      SAVING[link] && strokeNews,
    ];
    const waiting = words.filter(Boolean).map((word) => say(word)).join(" ");
    setText(notice, awaited ? waiting : model.get("notice"));
  }
  const strokes = strokeStore(model);
  function storeStrokes(unanswered) {
    const word = strokes.store(unanswered) ? "strokes_stored" : "strokes_at_risk";
    strokeNews = unanswered.length > 0 && word;
  }
  async function send(type, more = {}) {
    const message = awaited = { type, ...more };
    drawNotice();
    await frame.send(message);
    if (awaited === message) awaited = null;
    drawNotice();
    drawName();
  }

  // The field shows the name that Python will use, except while it is being typed in.
  let typing = false;
  const name = html("input", {
    type: "text",
    class: "pk-button",
    "aria-label": say("file_name"),
    oninput: () => (typing = true),
    onchange: () => typing && sendName("rename"),
    onkeydown: (event) => event.key === "Enter" && sendName("save"),
  });
  function sendName(type) {
    typing = false;
    send(type, { name: name.value });
  }
  function drawName() {
    if (!typing && !awaited) name.value = files().name;
  }

  const mat = new Mat({ root, say: speaker({}), send: (message) => send("trial", { message }) });
  const pages = {
    paint: makePainting(model, frame, send, storeStrokes),
    open: html("div", { class: "pk-gallery" }),
    play: mat.element,
  };
  const lead = html("div", { class: "pk-strip pk-lead" });
  const notes = html("div", { class: "pk-notes", role: "status" });
  const text = html("pre");
  const keys = keyHelp(KEYS.map(([key, word]) => [key, say(word)]));
  const bar = html(
    "div",
    { class: "pk-row pk-file-bar" },
    name,
    button(say("save"), () => sendName("save"), PRIMARY),
    button(say("open"), () => send("browse")),
    button(say("play"), () => send("play")),
    notice,
  );
  const details = html("details", {}, html("summary", {}, say("as_text")), text);
  root.append(
    lead,
    ...Object.values(pages),
    notes,
    bar,
    html("div", { class: "pk-foot" }, details, keys),
  );
  root.addEventListener("keydown", (event) => {
    const undoing = (event.ctrlKey || event.metaKey) && event.key === "z" && event.target !== name;
    if (!undoing || files().page !== "paint") return;
    event.preventDefault();
    send("undo");
  });

  function opener({ entry, preview }, words, size, attributes) {
    const content = [preview && thumbnailOf(preview, size), ...words];
    return button(content, () => send("open", { entry }), attributes);
  }

  function galleryPart(entries, heading, ifNone) {
    const card = (each) =>
      opener(each, [html("b", {}, each.title), html("small", {}, each.note)], [130, 56]);
    const cards = entries.length ? entries.map(card) : say(ifNone);
    return [html("b", {}, say(heading)), html("div", { class: "pk-row" }, cards)];
  }

  function leadFor({ page, earlier }) {
    if (page !== "paint") return [button(say("back_to_painting"), () => send("back"), PRIMARY)];
    if (!earlier) return [html("span", {}, say("what_to_do"))];
    const sentences = `${say("earlier")} ${say("what_to_do")}`;
    return [opener(earlier, [say("bring_back")], [40, 24], PRIMARY), html("span", {}, sentences)];
  }

  watch("_files", (now) => {
    const { page, gallery } = now;
    const turned = root.dataset.page !== page && root.contains(document.activeElement);
    if (turned) root.focus({ preventScroll: true }); // The button that had it may be hidden next.
    root.dataset.page = page;
    for (const [each, element] of Object.entries(pages)) element.hidden = each !== page;
    keys.hidden = page !== "paint";
    refill(lead, [page, now.earlier], () => leadFor(now));
    refill(pages.open, gallery, () =>
      gallery
        ? [
          ...galleryPart(gallery.files, "files", "no_files"),
          ...galleryPart(gallery.kept, "kept", "nothing_kept"),
        ]
        : []);
    const sentences = now.safe ? now.notes : [say("unsafe"), ...now.notes];
    refill(notes, sentences, () => sentences.map((each) => html("div", {}, each)));
    drawName();
  });
  watch("_trial_state", (state) => state.spots && mat.show(model.get("_trial_scene"), state));
  watch("notice", drawNotice);
  frame.onLink((state) => {
    link = state;
    drawNotice();
  });
  strokes.recover(frame.send);
  watch("work", (work) => setText(text, work.text));

  // Ask for one slice of the search at a time, so that a stroke never queues behind a long one.
  let timer;
  watch("verdict", ({ state, ticket }) => {
    clearTimeout(timer);
    if (state === "searching") timer = setTimeout(frame.send, 10, { type: "search", ticket });
  });

  return () => {
    clearTimeout(timer);
    mat.stop();
    frame.stop();
  };
}

export default { render };
