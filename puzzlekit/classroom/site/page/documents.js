// Saves each open document as it changes, and keeps it in step with other tabs.

import { fingerprint, toBytes } from "./bytes.js";
import { dialog } from "./dialog.js";
import { handedOut } from "./site.js";

const PAUSE = 300; // milliseconds from a change to its saving

export function keepDocuments(app, drive) {
  const watched = new WeakSet();
  const open = () => [...new Set([...app.shell.widgets("main")].map((each) => each.context))];
  const ready = () => open().filter((context) => watched.has(context));
  const contentOf = (context) => toBytes(context.model.toString());
  let timer = null, failed = false;

  /** Never throws. Jupyter itself says why a document could not be saved. */
  async function saveAll() {
    const results = await Promise.allSettled(ready().map((context) => context.save()));
    failed = results.some(({ status }) => status === "rejected");
  }

  function saveSoon() {
    timer ??= setTimeout(() => {
      timer = null;
      saveAll();
    }, PAUSE);
  }

  /**
   * Every way of saving ends in `context.save`, which is wrapped here. Jupyter's own would ask
   * the pupil which of two versions to throw away.
   */
  function watch(context) {
    if (watched.has(context)) return;
    watched.add(context);
    const save = context.save.bind(context);
    const shown = () => fingerprint(context.path, contentOf(context));
    let agreed = shown(); // the work that was last loaded or saved here

    async function saveOrCatchUp() {
      if (context.isDisposed) return;
      const { path } = context, { bytes, modified } = await drive.read(path);
      const isNewer = bytes && modified !== context.contentsModel.last_modified;
      if (isNewer && ![agreed, shown()].includes(fingerprint(path, bytes))) {
        if (shown() === agreed) return context.revert();
        const copy = await drive.writeNumbered(path, bytes);
        const text = `${path} was changed in another tab too. That version is now ${copy}.`;
        dialog("Both versions are kept", text);
      }
      if (!context.model.dirty) return;
      const saving = shown();
      context.lastModifiedCheckMargin = Infinity;
      await save();
      agreed = saving;
    }

    context.save = () => drive.inTurn(saveOrCatchUp);
    context.fileChanged.connect(() => (agreed = shown()));
    context.model.contentChanged.connect(saveSoon);
    handedOut(context.path); // work.js will compare with it, and by then the site may be gone.
    saveSoon();
  }

  app.shell.layoutModified.connect(() => {
    for (const context of open()) context?.ready.then(() => watch(context));
  });
  drive.onChange(() => document.hidden || saveSoon());
  document.addEventListener("visibilitychange", saveAll);

  return {
    saveAll,
    hasFailed: () => failed,
    hasUnsaved: () => ready().some((each) => each.model.dirty),
    /** What is on the screen but not in the storage, as [path, bytes]. */
    unsaved: () => ready().filter((each) => each.model.dirty).map((c) => [c.path, contentOf(c)]),
  };
}
