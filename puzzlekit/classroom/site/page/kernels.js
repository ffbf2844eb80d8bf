// What the page does for its kernels. The page's half of kernel/files.js is here too.

import { isNotebook, sameBytes } from "./bytes.js";
import { listen, newId, tell } from "./channel.js";
import { showFailure } from "./dialog.js";
import { folderOf } from "./drive.js";
import { catalogue, handedOut } from "./site.js";

/** Two faults of JupyterLite 0.8, the version that pyproject.toml pins. */
export function mendKernels({ sessions, kernels }) {
  // It takes two sessions with one file name for the same, so opening a lesson's exercises would
  // end the Python of both. A new session's path is unique, and Jupyter names it properly later.
  const start = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => start({ ...options, name: options.path }, ...rest);

  // It never says which widgets are alive. A running widget asks that to learn of a restart, and a
  // saved one would show "Loading widget..." for ever. So the question goes to kernel/set_up.py.
  function requestCommInfo(question) {
    return new Promise((resolve) => {
      const comm = this.createComm("comm_info");
      comm.onClose = ({ content }) => resolve({ content: { status: "ok", comms: content.data } });
      comm.open(question);
    });
  }
  const connect = kernels.connectTo.bind(kernels);
  kernels.connectTo = (options) => Object.assign(connect(options), { requestCommInfo });
}

/** Notebooks are large, so Python gets only those with saved answers, which `bring_in` reads. */
const isMirrored = (path) => !isNotebook(path) || /^(exercises|solutions)\//.test(path);

/** Hand each kernel the files before it runs a cell, and keep those that it writes. */
export function serveKernels({ app, drive, documents }) {
  const page = newId();

  /** The folders, and each file as {stamp, bytes}. Bytes that the kernel has are left out. */
  async function filesFor(stamps) {
    const folders = [...Object.keys(catalogue.files).map(folderOf)], files = new Map();
    await drive.inTurn(async () => {
      for (const path of (await drive.paths()).filter(isMirrored)) {
        const { isFolder, bytes, modified: stamp } = await drive.read(path);
        if (isFolder) folders.push(path);
        else files.set(path, stamps.get(path) === stamp ? { stamp } : { stamp, bytes });
      }
    });
    for (const [path, stamp] of Object.entries(catalogue.files)) {
      if (isNotebook(path) || files.has(path)) continue;
      const bytes = stamps.get(path) === stamp ? undefined : await handedOut(path);
      files.set(path, { stamp, bytes });
    }
    return { folders, files };
  }

  async function answer({ question, session, page: asked, stamps }) {
    const owner = [...app.shell.widgets("main")].map((each) => each.sessionContext)
      .find((each) => each?.session?.kernel?.clientId === session);
    if (!owner && asked !== page) return; // The kernel is another tab's.
    await documents.saveAll(); // The cell may import a module that is open, or crash the tab.
    const { folders, files } = await filesFor(stamps).catch(() => ({ folders: [], files: null }));
    const folder = folderOf(owner?.path ?? "");
    tell({ answers: question, page, folder, files, folders: [...folders, folder] });
  }

  /** If the file is not what the kernel last saw, other work is in it. */
  async function keep({ wrote, removed, bytes, over }) {
    const path = wrote ?? removed, here = (await drive.read(path)).bytes;
    const unseen = here && !sameBytes(here, over) && !sameBytes(here, bytes);
    if (unseen && wrote) await drive.writeNumbered(`backups/${path}`, here);
    if (wrote) await drive.write(path, bytes);
    else if (here && !unseen) await drive.remove(path);
  }

  listen((message) => {
    const name = message.wrote ?? message.removed;
    const warn = (reason) =>
      showFailure(
        `Python wrote ${name}, but it could not be kept: ${reason}. Download your work now.`,
      );
    if (message.question) answer(message);
    else if (name && message.page === page) drive.inTurn(() => keep(message)).catch(warn);
  });
}
