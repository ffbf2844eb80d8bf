// The page's half of kernel/files.js: hand each kernel the files, and keep those that it writes.

import { sameBytes } from "./bytes.js";
import { listen, newId, tell } from "./channel.js";
import { dialog, say } from "./dialog.js";
import { bytesOf, folderOf, isNotebook } from "./drive.js";

/**
 * Before Jupyter shows a saved widget's picture, it asks the kernel which widgets are alive.
 * JupyterLite never answers, which would leave "Loading widget..." there for ever.
 * So the question goes to kernel/messages.py instead.
 */
export function answerCommInfo(kernels) {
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

export function serveKernels(app, drive) {
  const page = newId();
  let mirrored = null; // Reading every file takes a moment, so it is done only after a change.
  let queue = Promise.resolve();

  app.serviceManager.contents.fileChanged.connect((_, { oldValue, newValue }) => {
    if (!isNotebook((newValue ?? oldValue).path ?? "")) mirrored = null;
  });
  addEventListener("focus", () => (mirrored = null)); // Another tab may have changed something.

  async function readAll() {
    const entries = await drive.list(), files = new Map();
    const folders = entries.filter((each) => each.type === "directory").map((each) => each.path);
    for (const entry of entries) {
      if (entry.type === "directory" || isNotebook(entry.path)) continue;
      const bytes = bytesOf(entry) ?? await drive.handedOut(entry.path).catch(() => undefined);
      if (bytes) files.set(entry.path, bytes);
    }
    return { folders: ["", ...folders], files };
  }

  async function answer({ question, session, page: asked }) {
    const owner = [...app.shell.widgets("main")].map((each) => each.sessionContext)
      .find((each) => each?.session?.kernel?.clientId === session);
    if (!owner && asked !== page) return; // The kernel is another tab's.
    let found = { folders: [""], files: null };
    try {
      // The cell may crash the tab. But a save that waits on a dialog must not hold the cell up.
      await Promise.race([drive.saveAll(), new Promise((go) => setTimeout(go, 3000))]);
      found = await (mirrored ??= readAll());
    } catch (error) {
      mirrored = null;
      console.warn(error);
    }
    const folder = folderOf(owner?.path ?? "");
    tell({ answers: question, page, folder, ...found, folders: [...found.folders, folder] });
  }

  /** If the file is not what the kernel last saw, somebody else's work is in it. */
  async function keep({ wrote, removed, bytes, over }) {
    const path = wrote ?? removed, here = await drive.read(path);
    const unseen = here && !sameBytes(here, over) && !sameBytes(here, bytes);
    if (unseen && wrote) await drive.writeNumbered(`backups/${path}`, here);
    if (wrote) await drive.write(path, bytes);
    else if (here && !unseen) await drive.remove(path);
  }

  listen((message) => {
    const name = message.wrote ?? message.removed;
    const warn = (reason) => void dialog(say("failed"), [say("not_kept", { name, reason })]);
    if (message.question) queue = queue.then(() => answer(message));
    else if (name && message.page === page) queue = queue.then(() => keep(message)).catch(warn);
  });
  /** Resolves when all that the kernels have written is kept. */
  return () => queue;
}
