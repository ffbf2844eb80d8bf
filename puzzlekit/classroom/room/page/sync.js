// Keeps a pupil's files and the room's the same. The room is one more place: see site/page/work.js.

import { fingerprint } from "../../site/page/bytes.js";
import { dialog } from "../../site/page/dialog.js";
import { isHidden } from "../../site/page/drive.js";
import { catalogue } from "../../site/page/site.js";
import { includes } from "../../site/page/work.js";

const PAUSE = 1500; // milliseconds between two sendings of a file. A check is sent at once.
const AGAIN = 2000; // milliseconds until what has failed is tried again

/** `request(method, path, headers, body)` is `fetch` for one of this pupil's files in the room. */
export function keepInRoom({ app, drive, documents, work }, request, mostBytes) {
  /** The version that the room has of each file. @type {Map<string, Record<string, number>>} */
  let inRoom = new Map();
  /** When each file was last saved here, as the room has it. New outputs make no new version. */
  const stamps = new Map();
  /** Files that may differ from the room's, and the exchange that is under way for each. */
  const waiting = new Set(), busy = new Map(), lastSent = new Map();
  const deleted = new Set(), refusals = new Map();

  function touch(path) {
    waiting.add(path);
    if (!busy.has(path)) busy.set(path, catchUp(path).finally(() => busy.delete(path)));
    return busy.get(path);
  }

  async function catchUp(path) {
    while (waiting.has(path)) {
      const pause = isHidden(path) ? 0 : (lastSent.get(path) ?? -PAUSE) + PAUSE - performance.now();
      if (pause > 0) await new Promise((resolve) => setTimeout(resolve, pause));
      waiting.delete(path);
      try {
        await exchange(path);
        refusals.delete(path);
      } catch (error) {
        if (error.status) refusals.set(path, error.message);
        if (![413, 422].includes(error.status)) waiting.add(path); // The fault is not the file's.
        return;
      }
    }
  }

  async function exchange(path) {
    let [mine] = await work.files([path]);
    if (deleted.delete(path) && !mine && inRoom.has(path)) {
      await send("DELETE", path, inRoom.get(path)).catch((error) => {
        deleted.add(path);
        throw error;
      });
    }
    if (!includes(mine?.changes ?? {}, inRoom.get(path) ?? {})) {
      await takeIn(path);
      [mine] = await work.files([path]);
    }
    if (!mine) return;
    const hasNewOutputs = (stamps.get(path) ?? mine.modified) !== mine.modified;
    if (hasNewOutputs || !includes(inRoom.get(path) ?? {}, mine.changes)) {
      if (mine.bytes.length > mostBytes) {
        throw refusal(413, `A file may have up to ${mostBytes / 1e6} MB.`);
      }
      lastSent.set(path, performance.now());
      await send("PUT", path, mine.changes, mine.bytes);
    }
    stamps.set(path, mine.modified);
  }

  async function send(method, path, changes, body = null) {
    const reply = await request(method, path, { "X-Changes": JSON.stringify(changes) }, body);
    if (reply.status === 409) { // The room has other work, which must be merged first.
      inRoom.set(path, await reply.json());
      waiting.add(path);
    } else if (!reply.ok) throw refusal(reply.status, await reply.text());
    else if (body) inRoom.set(path, changes);
    else inRoom.delete(path);
  }

  async function takeIn(path) {
    const reply = await request("GET", path);
    if (reply.status === 404) return void inRoom.delete(path);
    if (!reply.ok) throw refusal(reply.status, await reply.text());
    const bytes = new Uint8Array(await reply.arrayBuffer());
    const changes = JSON.parse(reply.headers.get("X-Changes"));
    await documents.saveAll();
    const [{ copy }] = await work.merge([{
      path,
      bytes,
      changes,
      fingerprint: fingerprint(path, bytes),
    }]);
    inRoom.set(path, changes);
    stamps.delete(path);
    await documents.saveAll(); // An open notebook now shows what has arrived.
    const text = `${path} was changed in two places. The earlier work is now ${copy}.`;
    if (copy) dialog("Both versions are kept", text);
  }

  drive.onChange(touch);
  // A handed-out file that is deleted comes back. To begin it again, there is Reset notebook.
  app.serviceManager.contents.fileChanged.connect((_, { type, oldValue }) => {
    if (!["delete", "rename"].includes(type)) return;
    for (const path of [...inRoom.keys(), ...refusals.keys()]) {
      const isGone = `${path}/`.startsWith(`${oldValue.path}/`);
      if (isGone && !(path in catalogue.files)) deleted.add(path);
      if (isGone || refusals.has(path)) touch(path);
    }
  });
  const unsent = () => work.begun().filter((path) => !inRoom.has(path) && !refusals.has(path));
  setInterval(() => [...waiting, ...unsent()].forEach(touch), AGAIN);

  return {
    /** Resolves when every file has been compared with what the room has, and has caught up. */
    async compareWith({ files, deleted: gone }) {
      const here = await work.changes();
      for (const [path, changes] of Object.entries(gone)) {
        if (!here.has(path) || !includes(changes, here.get(path))) continue;
        here.delete(path); // It was deleted on another computer, with all the work that it has here.
        inRoom.delete(path);
        await drive.remove(path);
      }
      inRoom = new Map(Object.entries(files));
      const differs = (path) => JSON.stringify(here.get(path)) !== JSON.stringify(inRoom.get(path));
      await Promise.all(
        [...new Set([...here.keys(), ...inRoom.keys()])].filter(differs).map(touch),
      );
    },
    isSaved: () =>
      !(waiting.size || busy.size || refusals.size || unsent().length || documents.hasUnsaved()),
    /** A file that the room has refused, and why. */
    refused: () => [...refusals][0],
  };
}

const refusal = (status, text) => Object.assign(new Error(text), { status });
