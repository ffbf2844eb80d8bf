// A lesson, its exercises and their solutions have one file name, so their tabs say which is which.
// The word is added by a style, because JupyterLab renames a file whose tab is given a new label.

const FOLDERS = ["exercises", "solutions"];
const rule = (folder) => `
  .lm-TabBar-tab[data-pk-folder="${folder}"] .lm-TabBar-tabLabel::before {
    content: "${folder}: ";
    font-weight: 600;
    text-transform: capitalize;
  }`;

function follow(panel) {
  function mark() {
    const folder = panel.context.localPath.split("/").at(-2);
    const { "pk-folder": _, ...others } = panel.title.dataset;
    panel.title.dataset = FOLDERS.includes(folder) ? { ...others, "pk-folder": folder } : others;
  }
  panel.context.pathChanged.connect(mark);
  mark();
}

/** Mark the tabs of the notebooks that are open, and of those that will be. */
export function markTabs(app) {
  document.head.appendChild(document.createElement("style")).append(...FOLDERS.map(rule));
  app.docRegistry.addWidgetExtension("Notebook", { createNew: follow });
  for (const panel of app.shell.widgets("main")) {
    if (panel.context?.path.endsWith(".ipynb")) follow(panel);
  }
}
