// Which of a pupil's files are work, and how work from another place is merged with them.
//
// A place is wherever files can change, such as one pupil's storage in one browser. Each file has
// a version vector, `changes`: for each place, the time of the last change made there that the
// file includes. So of two versions, one includes the other, or else both were changed apart.

import { fingerprint, fromJson, toBytes } from "./bytes.js";
import { isHidden } from "./drive.js";
import { notes } from "./pupils.js";
import { handedOut, listed } from "./site.js";

/**
 * @typedef {Record<string, number>} Changes It is empty for a file that is as it was handed out.
 * @typedef {{fingerprint: string, changes: Changes, copied?: string}} Version
 *   `copied` is the fingerprint that the file had when it was last known to be elsewhere too.
 * @typedef {{path: string, bytes: Uint8Array, fingerprint: string, changes: Changes,
 *   modified?: string}} WorkFile
 */

export const CHECKS = "exercises/.puzzlekit-checks.json"; // where `check` records its verdicts

export const includes = (one, other) =>
  Object.keys(other).every((place) => one[place] >= other[place]);
const isRecord = (path) => /^exercises\/\.puzzlekit-\w+\.json$/.test(path);
const latest = (changes) => Math.max(0, ...Object.values(changes));
const isWork = (version) => latest(version?.changes ?? {}) > 0;

function joined(one, other) {
  const later = Object.entries(other).filter(([place, time]) => !(one[place] >= time));
  return { ...one, ...Object.fromEntries(later) };
}

export function openWork(drive, { place }) {
  const key = `versions ${place}`;
  /** @type {Map<string, Version>} */
  let versions = new Map();

  /** Run `job` in turn, with `versions` up to date for the files `changed`, or for all. */
  function withVersions(job, changed = null) {
    return drive.inTurn(async () => {
      const paths = await drive.paths(), noted = await notes.get(key) ?? new Map();
      versions = new Map([...noted].filter(([path]) => paths.includes(path)));
      for (const path of paths) {
        if (!changed || changed.includes(path) || !versions.has(path)) await noteChange(path);
      }
      const result = await job();
      // If the storage is full, the work must still be able to leave. The next turn notes it again.
      await notes.set({ [key]: versions }).catch(console.warn);
      return result;
    });
  }

  async function noteChange(path) {
    const { bytes, modified } = await drive.read(path);
    if (!bytes) return;
    const before = versions.get(path) ?? await asHandedOut(path), now = fingerprint(path, bytes);
    if (now === before.fingerprint) return void versions.set(path, before);
    const time = Math.max(Date.parse(modified), latest(before.changes) + 1); // Clocks can be wrong.
    const changes = { ...before.changes, [place]: time };
    versions.set(path, { ...before, fingerprint: now, changes });
  }

  /** @returns {Promise<Version>} */
  async function asHandedOut(path) {
    const bytes = await handedOut(path);
    return { fingerprint: bytes && fingerprint(path, bytes), changes: {} };
  }

  const begun = () => [...versions.keys()].filter((path) => isWork(versions.get(path)));

  /** @returns {Promise<WorkFile[]>} Each file that the pupil has made or changed, or `only` some. */
  const files = (only = null) =>
    withVersions(() => {
      const paths = begun().filter((path) => !only || only.includes(path));
      return Promise.all(
        paths.map(async (path) => ({ path, ...versions.get(path), ...await drive.read(path) })),
      );
    }, only);

  /** The version of each file that is work, by its path. */
  const changes = () =>
    withVersions(() => new Map(begun().map((path) => [path, versions.get(path).changes])), []);

  /** Note that these files, as they were when `files` gave them, are now elsewhere too. */
  const noteCopied = (copies) =>
    withVersions(() => {
      for (const { path, fingerprint } of copies) {
        if (versions.has(path)) versions.get(path).copied = fingerprint;
      }
    }, []);

  /** Whether some work is in this browser alone. */
  const isAtRisk = () =>
    [...versions].some(([path, version]) =>
      isWork(version) && !isHidden(path) && version.copied !== version.fingerprint
    );

  /**
   * Take in files from another place. For each, gives {path, outcome, copy}. The outcome is
   * "same", "taken", "older" (it is left out) or "both" (the less recent is kept as `copy`).
   * @param {WorkFile[]} arrivals
   */
  const merge = (arrivals) =>
    withVersions(async () => {
      const outcomes = [];
      for (const file of arrivals) outcomes.push({ path: file.path, ...await mergeOne(file) });
      return outcomes;
    }, []);

  /** @param {WorkFile} theirs */
  async function mergeOne(theirs) {
    const { path } = theirs;
    await noteChange(path);
    const mine = { changes: {}, ...versions.get(path), bytes: (await drive.read(path)).bytes };
    const changes = joined(mine.changes, theirs.changes);
    async function keep(bytes) {
      if (bytes !== mine.bytes) await drive.write(path, bytes);
      const copied = theirs.fingerprint;
      versions.set(path, { fingerprint: fingerprint(path, bytes), changes, copied });
      return { outcome: bytes === mine.bytes ? "same" : "taken" };
    }

    if (mine.fingerprint === theirs.fingerprint) return keep(mine.bytes);
    if (includes(mine.changes, theirs.changes)) return { outcome: "older" };
    if (includes(theirs.changes, mine.changes)) return keep(theirs.bytes);
    // Both were changed apart. That is no conflict if one of them was changed back.
    const untouched = (await asHandedOut(path)).fingerprint;
    if (mine.fingerprint === untouched) return keep(theirs.bytes);
    if (theirs.fingerprint === untouched) return { ...await keep(mine.bytes), outcome: "older" };
    const [older, newer] = [mine, theirs].sort((a, b) => latest(a.changes) - latest(b.changes));
    if (isRecord(path)) {
      // Of two checks the later counts, and of two guesses the first.
      const [loses, wins] = path === CHECKS ? [older, newer] : [newer, older];
      return keep(toBytes(JSON.stringify({ ...fromJson(loses.bytes), ...fromJson(wins.bytes) })));
    }
    const copy = await drive.writeNumbered(path, older.bytes);
    await keep(newer.bytes);
    return { outcome: "both", copy };
  }

  /** Put other content in a file. Resolves to the backup of its work, if it had any to lose. */
  const replace = (path, bytes) =>
    withVersions(async () => {
      const mine = versions.get(path);
      const loses = isWork(mine) && mine.fingerprint !== fingerprint(path, bytes);
      const old = loses && (await drive.read(path)).bytes;
      const backup = old && await drive.writeNumbered(`backups/${path}`, old);
      await drive.write(path, bytes);
      return backup;
    }, [path]);

  /**
   * Take in what the site has now. A file that was only read or run would hide the site's newer
   * one, and JupyterLite does not see files that were added since the page was opened.
   */
  async function renew() {
    await withVersions(() => {});
    for (const path of listed()) {
      const isOnlyOnSite = !versions.has(path) && await drive.exists(path);
      const bytes = !isOnlyOnSite && !isWork(versions.get(path)) && await handedOut(path);
      if (!bytes || fingerprint(path, bytes) === versions.get(path)?.fingerprint) continue;
      await withVersions(async () => {
        if (isWork(versions.get(path))) return; // The pupil has just begun it.
        await drive.write(path, bytes);
        versions.set(path, await asHandedOut(path));
      }, [path]);
    }
  }

  drive.onChange((path) => withVersions(() => {}, [path]));
  return { begun, files, changes, noteCopied, isAtRisk, merge, replace, renew };
}
