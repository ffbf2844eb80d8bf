// Download my work, and Bring work back: a zip as one more place that holds a pupil's work.

import { html } from "../../../widgets/shared/dom.js";
import { fingerprint, fromJson, isNotebook, toBytes } from "./bytes.js";
import { dialog } from "./dialog.js";
import { isHidden } from "./drive.js";
import { sameName, update } from "./pupils.js";
import { say } from "./site.js";
// @ts-types="./vendor/fflate.d.ts"
import { unzipSync, zipSync } from "./vendor/fflate-0.8.4.js";

const LABEL = "puzzlekit-work.json"; // It says whose work this is, and each file's version.
const MOST_MEGABYTES = 200; // unpacked
/** Folders, paths that lead outside, and what a computer adds when it packs a folder. */
const NOT_WORK = /\/$|(^|\/)(\.\.?\/|\/|__MACOSX\/|\.ipynb_checkpoints\/|\.DS_Store$|Thumbs\.db$)/;

export async function download({ pupil, work, documents }) {
  await documents.saveAll();
  const files = await work.files();
  const contents = Object.fromEntries([
    ...files.map(({ path, bytes }) => [path, bytes]),
    ...documents.hasFailed() ? documents.unsaved() : [],
  ]);
  if (Object.keys(contents).every(isHidden)) return dialog(say("download"), [say("nothing_yet")]);
  const label = {
    format: 1,
    pupil: pupil.name,
    id: pupil.id,
    saved: new Date().toISOString(),
    files: Object.fromEntries(
      files.map(({ path, fingerprint, changes }) => [path, { fingerprint, changes }]),
    ),
  };
  const zip = zipSync({ ...contents, [LABEL]: toBytes(JSON.stringify(label, null, 1)) });
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  const name = `${pupil.name}.zip`;
  html("a", { href, download: name }).click();
  // At an http address Chrome holds the file back until it is told to keep it. No page can see that.
  const question = [say("check_download", { name })];
  if (!isSecureContext && !await dialog(say("download"), question, say("have_it"))) return;
  await work.noteCopied(files);
}

/** @returns {[string, Uint8Array][]} */
function unpacked(zip, name) {
  let size = 0, found;
  const filter = ({ originalSize }) => (size += originalSize) <= MOST_MEGABYTES * 1e6;
  try {
    found = unzipSync(zip, { filter });
  } catch {
    throw new Error(say("not_a_zip", { name }));
  }
  if (size > MOST_MEGABYTES * 1e6) throw new Error(say("too_big", { name, most: MOST_MEGABYTES }));
  return Object.entries(found)
    .map((
      [path, bytes],
    ) => /** @type {[string, Uint8Array]} */ ([path.replaceAll("\\", "/"), bytes]))
    .filter(([path]) => !NOT_WORK.test(path));
}

/** The folders that were put around the work when it was packed again, such as "Ada King/". */
function wrapping(paths) {
  const label = paths.find((path) => path.split("/").at(-1) === LABEL);
  if (label) return label.slice(0, -LABEL.length);
  const starts = paths.map((path) =>
    path.match(/^(.*?\/)??(backups\/)?(notebooks|exercises)\/[^/]+$/)
  );
  return starts.find(Boolean)?.[1] ?? "";
}

/** A zip's label, which the first release of the site did not write, and its files. */
export async function readZip(file) {
  const { name, lastModified } = file;
  let entries = unpacked(new Uint8Array(await file.arrayBuffer()), name);
  if (entries.length === 1 && entries[0][0].endsWith(".zip")) {
    entries = unpacked(entries[0][1], name);
  }
  const labels = entries.filter(([path]) => path.split("/").at(-1) === LABEL);
  if (labels.length > 1) throw new Error(say("several_pupils", { name }));
  const label = labels.length ? fromJson(labels[0][1]) : undefined;
  const around = wrapping(entries.map(([path]) => path));
  const files = entries.filter((entry) => entry !== labels[0]).map(([inZip, bytes]) => {
    const path = inZip.startsWith(around) ? inZip.slice(around.length) : inZip;
    const found = fingerprint(path, bytes), noted = label?.files?.[path];
    // A file that the label does not describe was changed at a place of which nothing is known.
    const changes = noted?.fingerprint === found ? noted.changes : { [found]: lastModified || 1 };
    return { path, bytes, fingerprint: found, changes };
  });
  if (files.every(({ path }) => isHidden(path))) throw new Error(say("empty_zip", { name }));
  return { label: label?.pupil && label.id ? label : undefined, files };
}

/** `switchTo(name, file)` is called if the work is somebody else's, and they are the one here. */
export async function bringBack(file, { pupil, work, documents }, switchTo) {
  const { label, files } = await readZip(file), title = say("bring_back");
  if (!label) {
    const question = say("whose_unknown", { name: file.name, pupil: pupil.name });
    if (!await dialog(title, [question], say("mine"))) return;
  } else if (label.id !== pupil.id && !sameName(label.pupil, pupil.name)) {
    const blanks = { owner: label.pupil, pupil: pupil.name };
    const agreed = await dialog(title, [say("whose_other", blanks)], say("work_as", blanks));
    return agreed && switchTo(label.pupil, file);
  } else await update(pupil, { id: label.id });

  const damaged = files.filter(({ path, bytes }) => isNotebook(path) && !fromJson(bytes)?.cells);
  await documents.saveAll();
  const merged = await work.merge(files.filter((each) => !damaged.includes(each)));
  await documents.saveAll(); // An open notebook now shows what has arrived.
  const outcomes = merged.filter(({ path }) => !isHidden(path));
  const report = [
    ...outcomes.map(({ path, outcome, copy }) => say(`brought_${outcome}`, { name: path, copy })),
    ...damaged.map(({ path }) => say("brought_damaged", { name: path })),
  ];
  const older = outcomes.filter(({ outcome }) => outcome === "older").map(({ path }) => path);
  const goBack = html("button", { value: "back" }, say("go_back"));
  if (older.length) report.push(say("go_back_text"), html("p", {}, goBack));
  if (await dialog(title, report) !== "back") return;
  for (const { path, bytes } of files) if (older.includes(path)) await work.replace(path, bytes);
  await documents.saveAll();
}
