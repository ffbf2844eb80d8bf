// Download my work, and Bring work back: a zip as one more place that holds a pupil's work.

import { html } from "../../../widgets/shared/dom.js";
import { fingerprint, fromJson, isNotebook, toBytes } from "./bytes.js";
import { dialog } from "./dialog.js";
import { isHidden } from "./drive.js";
import { sameName, update } from "./pupils.js";
// @ts-types="./vendor/fflate.d.ts"
import { unzipSync, zipSync } from "./vendor/fflate-0.8.4.js";

const LABEL = "puzzlekit-work.json"; // It says whose work this is, and each file's version.
const MOST_MEGABYTES = 200; // unpacked
/** Folders, paths that lead outside, and what a computer adds when it packs a folder. */
const NOT_WORK = /\/$|(^|\/)(\.\.?\/|\/|__MACOSX\/|\.ipynb_checkpoints\/|\.DS_Store$|Thumbs\.db$)/;
const IN_THE_COURSE = /^(.*?\/)??(backups\/)?(notebooks|exercises)\/[^/]+$/;
const OUTCOMES = {
  taken: "is back",
  same: "is here already",
  older: "is newer here, so it stays as it is",
  both: "was changed in both places. It now holds the later work, and the earlier is in ",
};

export async function download({ pupil, work, documents }) {
  await documents.saveAll();
  const files = await work.files();
  const contents = Object.fromEntries([
    ...files.map(({ path, bytes }) => [path, bytes]),
    ...documents.hasFailed() ? documents.unsaved() : [],
  ]);
  const title = "Download my work", isEmpty = Object.keys(contents).every(isHidden);
  if (isEmpty) return dialog(title, "You have not changed or made any file yet.");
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
  const question = `Look for ${name} in your browser's downloads. ` +
    "If it says “Insecure download blocked” there, choose Keep.";
  if (!isSecureContext && !await dialog(title, question, "I have the file")) return;
  await work.noteCopied(files);
}

const refusal = (text) => new Error(`${text}. Choose the file that you downloaded here.`);

/** The files in a zip, as {path, bytes}. */
function unpacked(zip, name, inner = false) {
  let size = 0, found;
  const filter = ({ originalSize }) => (size += originalSize) <= MOST_MEGABYTES * 1e6;
  try {
    found = unzipSync(zip, { filter });
  } catch {
    throw refusal(`${name} is not a whole zip file`);
  }
  if (size > MOST_MEGABYTES * 1e6) throw refusal(`${name} holds more than ${MOST_MEGABYTES} MB`);
  const files = Object.entries(found)
    .map(([path, bytes]) => ({ path: path.replaceAll("\\", "/"), bytes }))
    .filter(({ path }) => !NOT_WORK.test(path));
  const isZipInAZip = files.length === 1 && files[0].path.endsWith(".zip") && !inner;
  return isZipInAZip ? unpacked(files[0].bytes, name, true) : files;
}

/** A zip's label, which the first release of the site did not write, and its files. */
async function readZip(file) {
  const { name, lastModified } = file;
  const entries = unpacked(new Uint8Array(await file.arrayBuffer()), name);
  const labels = entries.filter(({ path }) => path.split("/").at(-1) === LABEL);
  if (labels.length > 1) throw refusal(`${name} holds several downloads`);
  const label = fromJson(labels[0]?.bytes);
  // The folders that were put around the work when it was packed again, such as "Ada King/".
  const around = labels[0]?.path.slice(0, -LABEL.length) ??
    entries.map(({ path }) => path.match(IN_THE_COURSE)).find(Boolean)?.[1] ?? "";
  const files = entries.filter((each) => each !== labels[0]).map(({ path: inZip, bytes }) => {
    const path = inZip.startsWith(around) ? inZip.slice(around.length) : inZip;
    const found = fingerprint(path, bytes), noted = label?.files?.[path];
    // A file that the label does not describe was changed at a place of which nothing is known.
    const changes = noted?.fingerprint === found ? noted.changes : { [found]: lastModified || 1 };
    return { path, bytes, fingerprint: found, changes };
  });
  if (files.every(({ path }) => isHidden(path))) throw refusal(`${name} has no work in it`);
  return { label: label?.pupil && label.id ? label : undefined, files };
}

/** `switchTo(name, file)` is called if the work is somebody else's, and they are the one here. */
export async function bringBack(file, { pupil, work, documents, room }, switchTo) {
  const { label, files } = await readZip(file), title = "Bring work back";
  const isAnothers = label && label.id !== pupil.id && !sameName(label.pupil, pupil.name);
  if (!label || isAnothers && room) { // In a room, only a code changes who is working.
    const says = label ? `says that it is the work of ${label.pupil}` : "does not say whose it is";
    const text = `${file.name} ${says}. It will join the work of ${pupil.name}.`;
    if (!await dialog(title, text, "It is mine")) return;
  } else if (isAnothers) {
    const whose = `This is the work of ${label.pupil}, but ${pupil.name} is working here.`;
    const text = [
      whose,
      "If both names are yours, cancel, press your name at the top, and correct it.",
    ];
    return await dialog(title, text, `Work as ${label.pupil}`) && switchTo(label.pupil, file);
  } else if (!room) await update(pupil, { id: label.id });

  const damaged = files.filter(({ path, bytes }) => isNotebook(path) && !fromJson(bytes)?.cells);
  await documents.saveAll();
  const merged = await work.merge(files.filter((each) => !damaged.includes(each)));
  await documents.saveAll(); // An open notebook now shows what has arrived.
  const outcomes = merged.filter(({ path }) => !isHidden(path));
  const report = [
    ...outcomes.map(({ path, outcome, copy = "" }) => `${path} ${OUTCOMES[outcome]}${copy}.`),
    ...damaged.map(({ path }) => `${path} is damaged, and was left out.`),
  ];
  const older = outcomes.filter(({ outcome }) => outcome === "older").map(({ path }) => path);
  const goBack = html("p", {}, html("button", { value: "back" }, "Go back to the older work"));
  if (older.length) report.push(goBack, "The newer work then goes into the folder backups.");
  if (await dialog(title, report) !== "back") return;
  for (const { path, bytes } of files) if (older.includes(path)) await work.replace(path, bytes);
  await documents.saveAll();
}
