// A JupyterLab extension. It marks the tabs (see tabs.js), and gives notebooks that puzzlekit 1.0
// saved the metadata that shared/saved.js writes. pyproject.toml installs the files side by side.

(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  async function onOpen(context) {
    /** @type {[typeof import("../shared/saved.js"), void]} */
    const [saved] = await Promise.all([import(new URL("saved.js", here).href), context.ready]);
    const { dirty } = context.model;
    saved.keepPictures(context.model);
    context.model.dirty = dirty; // The learner has changed nothing.
  }

  const plugin = {
    id: "puzzlekit:saved-pictures",
    autoStart: true,
    activate(app) {
      const createNew = (_panel, context) => void onOpen(context);
      app.docRegistry.addWidgetExtension("Notebook", { createNew });
      import(new URL("tabs.js", here).href).then((tabs) => tabs.markTabs(app));
    },
  };

  // What a bundler would make of this: JupyterLab asks each container for its module.
  const container = {
    init() {},
    get: () => Promise.resolve(() => ({ __esModule: true, default: plugin })),
  };
  const containers = globalThis["_JUPYTERLAB"] ??= {};
  containers.puzzlekit = container;
})();
