// Makes a saved notebook show each widget's picture, wherever it is opened.
//
// A saved output names its widget, and Jupyter looks for that name first in the kernel and then in
// the notebook's metadata. So the metadata gets, under the same name, a standard HTML widget that
// holds the picture. Showing it needs nothing of puzzlekit.

import { html } from "./dom.js";

export const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const MARK = "pk-saved-picture";
const OUR_REPR = /\[state [0-9a-f]{8}\]>/;
// For notebooks saved by puzzlekit 1.0, whose pictures have no banner.
const NO_BANNER = { text: "This is only a picture. Run this cell to play.", share: 0 };

/**
 * A cell's outputs, as they are saved.
 * @returns {any[]}
 */
export function outputsOf(cell) {
  return cell.outputs?.toJSON() ?? [];
}

/** The id of the widget that an output shows, if any. */
export function widgetIn(output) {
  return output.data?.[VIEW]?.model_id;
}

/** Bring a notebook's metadata into line with its outputs. Other widgets' state is left alone. */
export function keepPictures(notebook) {
  const before = notebook.getMetadata("widgets")?.[STATE]?.state ?? {};
  const state = Object.fromEntries(
    Object.entries(before).filter(([, model]) => !model.state?._dom_classes?.includes(MARK)),
  );
  for (const output of [...notebook.cells].flatMap(outputsOf)) {
    const id = widgetIn(output);
    if (id && OUR_REPR.test(output.data["text/plain"])) state[id] = pictureWidget(output);
  }
  const versions = { version_major: 2, version_minor: 0 };
  // Setting what is there already changes nothing.
  if (Object.keys(state).length) {
    notebook.setMetadata("widgets", { [STATE]: { ...versions, state } });
  } else if (Object.keys(before).length) notebook.deleteMetadata("widgets");
}

/** The banner that is drawn in the picture is cut off, and written as text instead. */
function pictureWidget({ data, metadata }) {
  const { text, share } = metadata.banner ?? NO_BANNER;
  const picture = data["image/png"] && html("img", {
    src: `data:image/png;base64,${data["image/png"]}`,
    alt: metadata["image/png"]?.alt,
    style: `display: block; max-width: 100%; margin-top: ${-100 * share}%`,
  });
  const look = "padding: 4px 12px; background: #22303a; color: white; font-weight: bold";
  const whole = html(
    "div",
    { style: "width: fit-content" },
    html("div", { style: look }, text),
    html("div", { style: "overflow: hidden" }, picture),
  );
  return {
    model_name: "HTMLModel",
    model_module: "@jupyter-widgets/controls",
    model_module_version: "2.0.0",
    state: { _dom_classes: [MARK], value: whole.outerHTML },
  };
}
