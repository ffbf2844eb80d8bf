// The explorer's keys. Each does what a button or the pointer can do too.

import { html } from "../shared/dom.js";

export function keysHelp() {
  const help = [
    ["← →", "step"],
    ["Space", "play"],
    ["D S", "dead end, solution"],
    ["↑ ↓ , .", "walk the tree"],
    ["F A", "fold"],
    ["+ − 0", "zoom"],
    ["Shift", "with arrows: pan; with D, S: previous"],
  ];
  const entry = ([keys, words]) =>
    html(
      "span",
      {},
      keys.split(" ").map((key) => html("kbd", {}, key)),
      ` ${words}`,
    );
  return html("div", { class: "pk-row pk-note pk-keys" }, help.map(entry));
}

export function press(explorer, event) {
  const { tree, view } = explorer;
  const [key, shift] = [
    event.key.length === 1 ? event.key.toLowerCase() : event.key,
    event.shiftKey,
  ];
  const ownKey = event.target.matches("select") || (key === " " && event.target.matches("button"));
  if (ownKey || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = {
    ArrowLeft: () => (shift ? view.pan(-150, 0) : explorer.jump(explorer.step - 1)),
    ArrowRight: () => (shift ? view.pan(150, 0) : explorer.jump(explorer.step + 1)),
    ArrowUp: () => (shift ? view.pan(0, -100) : explorer.pick(tree.parent[view.node])),
    ArrowDown: () => (shift ? view.pan(0, 100) : explorer.pick(tree.children[view.node][0])),
    ",": () => explorer.pick(tree.sibling(view.node, -1)),
    ".": () => explorer.pick(tree.sibling(view.node, 1)),
    Home: () => explorer.jump(0),
    End: () => explorer.jump(explorer.last),
    " ": () => explorer.play(!explorer.playing),
    d: () => explorer.seek("dead end", shift ? -1 : 1),
    s: () => explorer.seek("solution", shift ? -1 : 1),
    f: () => explorer.fold(),
    a: () => explorer.foldAll(),
    g: () => explorer.goOn(),
    "+": () => view.zoomBy(1.6),
    "=": () => view.zoomBy(1.6),
    "-": () => view.zoomBy(1 / 1.6),
    0: () => view.fit(),
  }[key];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
