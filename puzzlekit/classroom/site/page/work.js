// Take a pupil's work away, bring it back, and reset a notebook. Nothing is ever written over.

import { html } from "../../../widgets/shared/dom.js";
import { dialog, say } from "./dialog.js";
import { bytesOf, sameWork } from "./drive.js";
import { unzipped, zipped } from "./zip.js";

/** Every file that the pupil has made or changed. This works with the site out of reach too. */
async function pupilsFiles(drive) {
  const files = [];
  for (const entry of await drive.list()) {
    const bytes = entry.type !== "directory" && bytesOf(entry);
    const theirs = bytes && await drive.handedOut(entry.path).catch(() => undefined);
    if (bytes && !sameWork(entry.path, bytes, theirs)) files.push([entry.path, bytes]);
  }
  return files;
}

export async function download(drive) {
  const name = html("input", {
    required: true,
    autofocus: true,
    "aria-label": say("download_text"),
  });
  if (!await dialog(say("download"), [say("download_text"), name], say("download_now"))) return;
  await drive.saveAll();
  const files = await pupilsFiles(drive);
  if (!files.length) return dialog(say("download"), [say("nothing_yet")]);
  const href = URL.createObjectURL(zipped(files));
  html("a", { href, download: `${name.value.trim()}.zip` }).click();
}

export async function bringBack(drive, file) {
  const files = await unzipped(file).catch(() => undefined);
  if (!files) return dialog(say("failed"), [say("not_a_zip", { name: file.name })]);
  await drive.saveAll();
  const report = [];
  for (const [name, bytes] of files) {
    const parts = name.split("/");
    if (parts.some((part) => ["", ".", "..", "__MACOSX"].includes(part))) continue;
    const line = await bringOne(drive, name, bytes);
    if (!parts.some((part) => part.startsWith("."))) report.push(line);
  }
  await dialog(say("bring_back"), report);
}

async function bringOne(drive, name, bytes) {
  const here = await drive.read(name);
  if (here && sameWork(name, here, bytes)) return say("brought_same", { name });
  if (here && !sameWork(name, here, await drive.handedOut(name))) {
    return say("brought_beside", { name, copy: await drive.writeNumbered(name, bytes) });
  }
  await drive.write(name, bytes);
  return say("brought", { name });
}

export async function reset(drive, name) {
  const fresh = name && await drive.handedOut(name);
  if (!fresh) return dialog(say("reset"), [say("reset_what")]);
  if (!await dialog(say("reset"), [say("reset_text", { name })], say("reset_now"))) return;
  await drive.saveAll();
  const mine = await drive.read(name);
  const backup = !sameWork(name, mine, fresh) && await drive.writeNumbered(`backups/${name}`, mine);
  await drive.write(name, fresh);
  await dialog(say("reset"), [
    backup ? say("reset_done", { backup }) : say("reset_same", { name }),
  ]);
}
