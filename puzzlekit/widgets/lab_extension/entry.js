// A JupyterLab extension that runs tabs.js. pyproject.toml installs the two files side by side.
//
// It needs no build step, because it registers itself as JupyterLab's bundler would. That is not a
// public interface, so pyproject.toml bounds JupyterLab's version.

(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const plugin = {
    id: "puzzlekit:tabs",
    autoStart: true,
    activate(app) {
      import(new URL("tabs.js", here).href).then((tabs) => tabs.markTabs(app));
    },
  };
  const containers = globalThis["_JUPYTERLAB"] ??= {};
  containers.puzzlekit = {
    init() {},
    get: () => Promise.resolve(() => ({ __esModule: true, default: plugin })),
  };
})();
