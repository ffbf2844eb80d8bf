// Puts a widget back into its cell after a reload, and keeps its picture in the saved notebook.
// This is done for each widget in the kernel, whether or not a cell shows it.

import { keepPictures, outputsOf, VIEW, widgetIn } from "./saved.js";

/**
 * @param {any} model
 * @param {Record<string, any>} earlier The homes that it had before this page was loaded.
 * @returns {(() => void) | undefined} What to call when the widget is closed.
 */
export function keepHomes(model, earlier) {
  const manager = model.widget_manager;
  const context = manager?.context; // Only a notebook in JupyterLab or Jupyter Notebook has one.
  if (!context?.model?.getMetadata) return;
  const notebook = context.model;

  function onSave(_, stage) {
    if (stage !== "started") return;
    keepPictures(notebook);
    for (const [id, { output }] of Object.entries(model.get("_homes"))) {
      if (cellShowing(notebook, output)) continue;
      try {
        model.send({ left_cell: id }); // The learner has cleared or deleted it.
      } catch {
        // The kernel is gone, and with it all that it knew of this widget.
      }
    }
  }
  context.saveState.connect(onSave);
  // A notebook that several people edit is saved by the server, which tells nobody.
  const keepSoon = () => setTimeout(() => notebook.isDisposed || keepPictures(notebook), 1000);
  model.on("change:_homes", keepSoon);
  keepSoon();

  for (const [id, home] of Object.entries(earlier)) comeHome(notebook, id, home, manager);
  return () => context.saveState.disconnect(onSave);
}

function cellShowing(notebook, output) {
  const shows = (cell) => outputsOf(cell).some((each) => widgetIn(each) === widgetIn(output));
  return [...notebook.cells].find(shows);
}

/** The cell with this id and code. If it was not saved so, a new one: no code is overwritten. */
function cellFor(notebook, id, code) {
  const cells = [...notebook.cells];
  const place = cells.findIndex((cell) => cell.id === id);
  const fits = (cell) => cell.type === "code" && cell.sharedModel.getSource() === code;
  // The next cell may have been made just now, for another widget of the same run.
  const found = place >= 0 && cells.slice(place, place + 2).find(fits);
  if (found) return found;
  const [index, name] = place < 0 ? [cells.length, { id }] : [place + 1, {}];
  notebook.sharedModel.insertCell(index, { ...name, cell_type: "code", source: code });
  return notebook.cells.get(index);
}

function comeHome(notebook, id, { code, output }, manager) {
  const saved = cellShowing(notebook, output);
  if (saved?.trusted) return;
  const cell = saved ?? cellFor(notebook, id, code);
  const sameRun = (each) => each.metadata?.request === output.metadata.request;
  const outputs = saved ? outputsOf(cell) : [...outputsOf(cell).filter(sameRun), output];
  cell.outputs.clear();
  cell.trusted = true; // Jupyter shows no widget in a cell that it does not trust.
  for (const each of outputs) cell.outputs.add(harmless(each, manager));
}

/** An output without what could run a script, so that trusting its cell trusts no stranger. */
function harmless(output, manager) {
  if (!output.data) return output;
  const kinds = ["text/plain", "image/png", manager.has_model(widgetIn(output)) && VIEW];
  const data = Object.entries(output.data).filter(([kind]) => kinds.includes(kind));
  return { ...output, data: Object.fromEntries(data) };
}
