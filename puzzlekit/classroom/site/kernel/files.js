// Python's files are a mirror of the page's. JupyterLite's own link between the two needs https,
// which a classroom's laptop does not have.

import { sameBytes } from "../page/bytes.js";
import { ask, tell } from "../page/channel.js";

const HOME = "/home/pyodide/course";

/** Returns the two functions that set_up.py calls before and after it runs any code. */
export function mirrorFiles(FS) {
  /** What the page and Python last agreed on, by path. @type {Map<string, Uint8Array>} */
  const agreed = new Map();
  /** When each file was last looked at. @type {Map<string, string>} */
  const stamps = new Map();
  /** The page's own stamp for each file that it has sent. @type {Map<string, string>} */
  const received = new Map();
  let page = null;

  function* paths(folder = "") {
    for (const name of FS.readdir(`${HOME}/${folder}`)) {
      if (name === "." || name === ".." || name === "__pycache__") continue;
      const { mode } = FS.lstat(`${HOME}/${folder}${name}`);
      if (FS.isDir(mode)) yield* paths(`${folder}${name}/`);
      else if (FS.isFile(mode) && !name.endsWith(".part")) yield folder + name;
    }
  }

  function sendChanges() {
    if (!page) return;
    FS.mkdirTree(HOME);
    const present = new Set(paths());
    for (const path of present) {
      const { mtime, size, ino } = FS.stat(`${HOME}/${path}`);
      const stamp = `${mtime.getTime()} ${size} ${ino}`;
      if (stamps.get(path) === stamp) continue;
      // A file of this very millisecond may be written again within it.
      if (Date.now() > mtime.getTime()) stamps.set(path, stamp);
      const bytes = FS.readFile(`${HOME}/${path}`);
      if (sameBytes(bytes, agreed.get(path))) continue;
      tell({ page, wrote: path, bytes, over: agreed.get(path) });
      agreed.set(path, bytes);
    }
    for (const [path, over] of agreed) {
      if (present.has(path)) continue;
      tell({ page, removed: path, over });
      agreed.delete(path);
      received.delete(path);
    }
  }

  async function fetchChanges(session) {
    sendChanges();
    const first = !page;
    const answer = await ask({ session, page, stamps: received });
    page = answer.page;
    for (const folder of answer.folders) FS.mkdirTree(`${HOME}/${folder}`);
    if (first) FS.chdir(`${HOME}/${answer.folder}`);
    if (!answer.files) return; // The page could not read them, so they stay as they are.
    for (const path of [...agreed.keys()].filter((each) => !answer.files.has(each))) {
      FS.unlink(`${HOME}/${path}`);
      agreed.delete(path);
      received.delete(path);
    }
    for (const [path, { stamp, bytes }] of answer.files) {
      if (!bytes) continue; // It has not changed.
      received.set(path, stamp);
      if (!sameBytes(bytes, agreed.get(path))) FS.writeFile(`${HOME}/${path}`, bytes);
      agreed.set(path, bytes);
    }
  }
  return { fetchChanges, sendChanges };
}
