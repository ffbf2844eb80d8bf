// The pupil's files, which JupyterLite keeps in the browser's storage.

import { fingerprint, fromBase64, isNotebook, toBase64, toBytes, toText } from "./bytes.js";
import { listen, tell } from "./channel.js";
import { openLock } from "./storage.js";

export const folderOf = (path) => path.split("/").slice(0, -1).join("/");
export const isHidden = (path) => /(^|\/)\./.test(path);

export function openDrive(app, { place }) {
  const { contents } = app.serviceManager;
  // A protected member of JupyterLite 0.8's drive. `contents.get` would also fetch the site's
  // copy of each file, and fail when the site is out of reach.
  const { storage } = contents.defaultDrive;

  /** Whoever reads a file and then writes it does both in one turn, so that no tab comes between. */
  const inTurn = openLock(`puzzlekit lock ${place}`);

  /** The path of every file and folder that is stored. The site's own are not, until saved. */
  const paths = async () => (await storage).keys();

  /** A stored file as {bytes, modified}, a folder as {isFolder}, and anything else as {}. */
  async function read(path) {
    const model = await (await storage).getItem(path);
    if (model?.type === "directory") return { isFolder: true };
    return model ? { bytes: bytesOf(model), modified: model.last_modified } : {};
  }

  const exists = (path) => contents.get(path, { content: false }).then(() => true, () => false);

  async function makeFolder(path) {
    if (!path || await exists(path)) return;
    await makeFolder(folderOf(path));
    const made = await contents.newUntitled({ path: folderOf(path), type: "directory" });
    await contents.rename(made.path, path);
  }

  async function write(path, bytes) {
    await makeFolder(folderOf(path));
    await contents.save(path, { path, name: path.split("/").at(-1), ...modelOf(path, bytes) });
  }

  /** For "a.txt", write the first of "a-1.txt", "a-2.txt", ... that is free, and return its path. */
  async function writeNumbered(path, bytes) {
    for (let number = 1;; number++) {
      const numbered = path.replace(/(\.[^./]*)?$/, `-${number}$&`);
      if (!await exists(numbered)) await write(numbered, bytes);
      const there = (await read(numbered)).bytes;
      if (there && fingerprint(path, there) === fingerprint(path, bytes)) return numbered;
    }
  }

  /** Call `hear` with the path of each file that changes, in any of this pupil's tabs. */
  function onChange(hear) {
    contents.fileChanged.connect((_, change) => hear((change.newValue ?? change.oldValue).path));
    listen((message) => message.place === place && hear(message.changed));
  }
  contents.fileChanged.connect((_, change) => {
    tell({ place, changed: (change.newValue ?? change.oldValue).path });
  });

  const remove = (path) => contents.delete(path);
  return { inTurn, paths, read, exists, write, writeNumbered, remove, onChange };
}

function bytesOf({ format, content }) {
  if (format === "base64") return fromBase64(content);
  return toBytes(format === "json" ? JSON.stringify(content, null, 1) : content);
}

function modelOf(path, bytes) {
  try {
    const text = toText(bytes);
    if (isNotebook(path)) return { type: "notebook", format: "json", content: JSON.parse(text) };
    return { type: "file", format: "text", content: text };
  } catch {
    return { type: "file", format: "base64", content: toBase64(bytes) };
  }
}
