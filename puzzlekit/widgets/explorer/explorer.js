// The explorer's page: the board, what the search does in words, and the tree so far.

import { sizeOf } from "../scene/render.js";
import { button, div, filled, html, keyHelp, setText } from "../shared/dom.js";
import { mount } from "../shared/mount.js";
import { written } from "../shared/numbers.js";
import { Player } from "./player.js";
import { Search } from "./search.js";
import { Stage } from "./stage.js";
import { TreeView } from "./view.js";

const WIDE = 1.8; // A board this much wider than high goes above the tree, and not beside it.
const KEYS = [
  ["← →", "step"],
  ["Space", "play"],
  ["D S", "dead end, solution"],
  ["↑ ↓ , .", "walk the tree"],
];

function render({ model, el }) {
  const frame = mount(model, el, { name: "explorer" });
  const player = new Player(model, frame, draw);
  const [view, stage] = [new TreeView(player), new Stage()];
  /** @type {Search} */
  let search;

  const [title, totals, warning] = [html("b"), div("pk-totals"), div("pk-cut-off")];
  const faults = div("pk-row pk-faults");
  const heading = div("pk-row pk-heading", title, totals, warning, faults);
  const controls = player.controls([], [
    player.tool("Dead end »", "d", (backwards) => seek("dead end", backwards)),
    player.tool("Solution »", "s", (backwards) => seek("solution", backwards)),
    ...view.tools,
  ]);
  const further = player.tool("", "g", goOn);
  player.counter.after(further);
  const layout = div("pk-layout", heading, stage.element, player.story, view.element, controls);
  frame.root.append(layout, keyHelp(KEYS));

  // Whatever is about the same thing as what is pointed at lights up: see the style sheet.
  const light = (about) => (layout.dataset.lit = about ?? "");
  filled(layout, {
    onpointerover: ({ target }) => light(target.closest("[data-about]")?.dataset.about),
    onpointerleave: ({ pointerType }) => pointerType === "touch" || light(null),
  }, []);

  function load(data) {
    search = new Search(data);
    view.load(search.tree, search);
    view.askForRoom(layout);
    const [wide, high] = sizeOf(data.puzzle.board.box);
    layout.classList.toggle("pk-wide", wide > WIDE * high);
    title.textContent = data.title;
    warning.textContent = data.cutOff ? data.ending.join(" ") : "";
    further.textContent = data.further ?? "";
    const wayTo = ({ node, kind }) =>
      button(`Fault at node ${node}: ${kind}`, () => view.pick(node));
    faults.replaceChildren(...data.faults.map(wayTo));
    player.load(data.steps.length - 1);
  }

  /** @param {import("./player.js").Manner} manner */
  function draw(step, manner) {
    const [{ data }, isLast] = [search, step === player.last];
    view.goTo(search.nodeAt(step), step, manner);
    stage.show(search.sceneAt(step), manner.animate);
    const count = (kind) => written(search.countBy(step, kind));
    const [nodes, dead, solved] = ["node", "dead end", "solution"].map(count);
    setText(totals, `Nodes: ${nodes} · Dead ends: ${dead} · Solutions: ${solved}`);
    further.hidden = !data.further || !(isLast || data.cutOff);

    const [choice, action, outcome] = search.sentencesAt(step);
    const node = data.steps[step];
    const look = node < 0 ? {} : search.look(node);
    player.story.replaceChildren(
      ...sentence(choice, "choice", "choice"),
      ...sentence(action, "action", "move"),
      ...sentence(outcome, look.solved ? "good" : look.why ? "bad" : "plain", "outcome"),
      ...data.faults.flatMap((fault) => sentence(fault.node === node && fault.sentence, "finding")),
      ...sentence(manner.remark || (isLast && !data.cutOff && data.ending.join(" ")), "remark"),
    );
  }

  function seek(kind, backwards) {
    const node = search.nearest(kind, player.step, backwards);
    if (node !== undefined) return player.jump(search.tree.born[node]);
    const remark = `There is no ${backwards ? "earlier" : "later"} ${kind} in this tree.`;
    player.jump(player.step, { remark, browsing: true });
  }

  async function goOn() {
    if (!search.data.further) return;
    frame.root.focus({ preventScroll: true }); // The button may be about to go.
    further.textContent = "Searching…";
    await frame.send({ type: "go_on", nodes: search.tree.count });
    further.textContent = search.data.further ?? "";
  }

  frame.watch("data", load);
  frame.watch("step", (step) => player.hear(step));
  return () => [player, frame].forEach((part) => part.stop());
}

/** A sentence and the space after it, if there is any text. */
function sentence(text, look, about = null) {
  return text ? [html("span", { class: `pk-${look}`, "data-about": about }, text), " "] : [];
}

export default { render };
