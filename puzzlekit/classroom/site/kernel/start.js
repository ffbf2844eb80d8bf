// JupyterLite takes this file for Pyodide. It loads the real one, with the kit and its packages.

import { tell } from "../page/channel.js";
import { openBytecode } from "./bytecode.js";
import { mirrorFiles } from "./files.js";

const PYTHON = new URL("../../../../python/", import.meta.url).href;
const SCRIPTS = ["bytecode", "set_up", "messages"];

async function fetched(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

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

async function load(options) {
  const { atStart, onDemand } = await (await fetched(`${PYTHON}packages.json`)).json();
  const script = async (name) => (await fetched(new URL(`${name}.py`, import.meta.url))).text();
  const [pyodide, bytecode, scripts, ...archives] = await Promise.all([
    import(`${PYTHON}pyodide.mjs`).then((real) =>
      real.loadPyodide({ ...options, indexURL: PYTHON, packageBaseUrl: PYTHON, packages: [] })
    ),
    openBytecode(),
    Promise.all(SCRIPTS.map(script)),
    ...atStart.map(async (file) => (await fetched(PYTHON + file)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const beforeCell = mirrorFiles(pyodide.FS);
  const canAsk = isSecureContext;
  pyodide.registerJsModule("_site", { onDemand, fetchNow, beforeCell, canAsk, ...bytecode });
  for (const [index, name] of SCRIPTS.entries()) {
    const globals = pyodide.toPy({ __name__: "__main__" });
    pyodide.runPython(scripts[index], { globals, filename: `<frozen ${name}>` });
  }
  return pyodide;
}

export async function loadPyodide(options) {
  try {
    return await load(options);
  } catch (error) {
    tell({ failed: true });
    throw error;
  }
}
