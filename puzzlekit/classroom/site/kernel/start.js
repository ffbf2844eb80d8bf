// JupyterLite takes this file for Pyodide. It loads the real one, with the kit and its packages.

import { tell } from "../page/channel.js";
import { openStore } from "../page/storage.js";
import { mirrorFiles } from "./files.js";

const PYTHON = new URL("../../../../python/", import.meta.url).href;
// `importing` comes first, because it speeds up the imports of `set_up`.
const SET_UP = `
from site_kernel import importing
importing.install()
from site_kernel import set_up
set_up.install()
`;

async function fetched(address, options = {}) {
  const reply = await fetch(address, options);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

/** A file that changes as lessons are handed out. Without the network, the last one will do. */
const newest = (file) =>
  fetched(PYTHON + file, { cache: "no-cache" })
    .catch(() => fetched(PYTHON + file, { cache: "force-cache" }));

/** Python cannot wait for a promise in the middle of an `import`. A worker may block instead. */
function fetchNow(module, file) {
  tell({ loading: module });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", PYTHON + file, false);
    request.responseType = "arraybuffer";
    request.send();
    return request.status === 200 ? request.response : undefined;
  } catch {
    return undefined;
  } finally {
    tell({ loading: null });
  }
}

/**
 * A guest's browser has too small a cache for matplotlib. So each package is stored, in case a
 * later kernel starts while the network is away.
 */
async function openPackages() {
  const store = openStore("puzzlekit-packages");
  const kept = await store.all().catch(() => new Map());

  return function packageNow(module, file) {
    const content = fetchNow(module, file);
    if (!kept.has(file) && content) store.set({ [file]: new Blob([content]) }).catch(console.warn);
    if (content || !kept.has(file)) return content;
    return new globalThis["FileReaderSync"]().readAsArrayBuffer(kept.get(file));
  };
}

/** Compiled modules by path, for importing.py. It cannot wait, so all are read beforehand. */
async function openBytecode() {
  const store = openStore("puzzlekit-bytecode");
  const known = await store.all().catch(() => new Map());
  const fresh = [];
  // If they cannot be stored, the next kernel compiles them again.
  const write = () => store.set(Object.fromEntries(fresh.splice(0))).catch(console.warn);

  function recall(path) {
    const code = known.get(path);
    known.delete(path); // A module is imported once.
    return code;
  }

  function remember(path, code) {
    if (fresh.push([path, code.toJs()]) === 1) setTimeout(write);
  }
  return { recall, remember };
}

async function load(options) {
  const { atStart, onDemand } = await (await newest("packages.json")).json();
  const [pyodide, packageNow, bytecode, ...archives] = await Promise.all([
    import(`${PYTHON}pyodide.mjs`).then((real) =>
      real.loadPyodide({ ...options, indexURL: PYTHON, packageBaseUrl: PYTHON, packages: [] })
    ),
    openPackages(),
    openBytecode(),
    ...atStart.map(async (file) => (await fetched(PYTHON + file)).arrayBuffer()),
    newest("kit.zip").then((reply) => reply.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const offered = { onDemand, packageNow, canAsk: isSecureContext, ...bytecode };
  pyodide.registerJsModule("_site", { ...offered, ...mirrorFiles(pyodide.FS) });
  pyodide.runPython(SET_UP, { globals: pyodide.toPy({}) });
  return pyodide;
}

export const loadPyodide = (options) =>
  load(options).catch((error) => {
    tell({ failed: true });
    throw error;
  });
