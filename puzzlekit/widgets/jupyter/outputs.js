// Keeps a widget's output when its notebook is saved, and when the page is reloaded.
//
// Jupyter alone shows "model not found" for a saved widget whose kernel is gone. After a reload it
// shows no widget that was not saved, and none in a partly run notebook, so a game would be lost.
// The cure needs the notebook's model, which is reached through `model.widget_manager.context`.
// anywidget does not promise that, so pyproject.toml bounds the versions.

import { html } from "../shared/dom.js";

const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const MARK = "pk-saved-picture";

const outputsOf = (cell) => cell.outputs?.toJSON() ?? [];
const widgetIn = (output) => output.data?.[VIEW]?.model_id;

/**
 * Called for each widget in the kernel, whether or not a cell shows it.
 * @param {any} model
 * @param {Record<string, any>} earlier Its outputs from before this page was loaded, by cell id.
 * @returns {(() => void) | undefined} What to call when the widget is closed.
 */
export function keepOutputs(model, earlier) {
  const manager = model.widget_manager;
  const context = manager?.context; // Only a notebook in JupyterLab or Jupyter Notebook has one.
  if (!context?.model?.getMetadata) return;
  const notebook = context.model;

  function onSave(_, stage) {
    if (stage !== "started") return;
    storePictures(notebook);
    for (const [id, output] of Object.entries(model.get("_outputs"))) {
      if (cellShowing(notebook, output)) continue;
      try {
        model.send({ cleared_cell: id }); // The learner has cleared or deleted it.
      } catch {
        // The kernel is gone, so there is nobody to tell.
      }
    }
  }
  context.saveState.connect(onSave);
  // A notebook that several people edit is saved by the server, with no signal to the page.
  const storeSoon = () => setTimeout(() => notebook.isDisposed || storePictures(notebook), 1000);
  model.on("change:_outputs", storeSoon);
  storeSoon();

  for (const [id, output] of Object.entries(earlier)) restore(notebook, id, output, manager);
  return () => context.saveState.disconnect(onSave);
}

function cellShowing(notebook, output) {
  const shows = (cell) => outputsOf(cell).some((each) => widgetIn(each) === widgetIn(output));
  return [...notebook.cells].find(shows);
}

/** Show a widget in its cell again, if the notebook has that cell. */
function restore(notebook, id, output, manager) {
  const saved = cellShowing(notebook, output);
  const cell = saved ?? [...notebook.cells].find((each) => each.id === id && each.type === "code");
  if (!cell || saved?.trusted) return;
  const sameRun = (each) => each.metadata?.request === output.metadata.request;
  const outputs = saved ? outputsOf(cell) : [...outputsOf(cell).filter(sameRun), output];
  cell.outputs.clear();
  cell.trusted = true; // Jupyter shows no widget in a cell that it does not trust.
  for (const each of outputs) cell.outputs.add(withoutScripts(each, manager));
}

/** An output's text, picture and live widget. These are safe to trust, whoever saved the file. */
function withoutScripts(output, manager) {
  if (!output.data) return output;
  const kinds = ["text/plain", "image/png", manager.has_model(widgetIn(output)) && VIEW];
  const data = Object.entries(output.data).filter(([kind]) => kinds.includes(kind));
  return { ...output, data: Object.fromEntries(data) };
}

/**
 * Jupyter looks for a saved widget's id first in the kernel and then in the notebook's metadata.
 * So the metadata gets, under each of our ids, a standard HTML widget that holds the picture.
 * Showing that needs nothing of puzzlekit. Other widgets' state is left alone.
 */
function storePictures(notebook) {
  const before = notebook.getMetadata("widgets")?.[STATE]?.state ?? {};
  const state = Object.fromEntries(
    Object.entries(before).filter(([, model]) => !model.state?._dom_classes?.includes(MARK)),
  );
  for (const output of [...notebook.cells].flatMap(outputsOf)) {
    const id = widgetIn(output);
    if (id && output.metadata?.banner) state[id] = pictureWidget(output);
  }
  const versions = { version_major: 2, version_minor: 0 };
  // Setting what is there already changes nothing.
  if (Object.keys(state).length) {
    notebook.setMetadata("widgets", { [STATE]: { ...versions, state } });
  } else if (Object.keys(before).length) notebook.deleteMetadata("widgets");
}

/** The banner that is drawn in the picture is cut off, and written as text instead. */
function pictureWidget({ data, metadata }) {
  const { text, share } = metadata.banner;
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
