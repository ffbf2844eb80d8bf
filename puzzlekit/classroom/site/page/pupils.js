// Who is working. Each pupil who uses this browser has a storage of their own in it.

import { button, html } from "../../../widgets/shared/dom.js";
import { newId } from "./channel.js";
import { dialog, problem } from "./dialog.js";
import { SITE } from "./site.js";
import { openStore } from "./storage.js";

/**
 * @typedef {object} Pupil
 * @property {string} name
 * @property {string} id The same on every computer to which their work has been brought.
 * @property {string} place Names their storage in this browser, and the changes made in it.
 * @property {boolean} first The first pupil has JupyterLite's usual storage, with whatever it held.
 */

const NAME = `puzzlekit ${SITE.pathname}`;
const AWAY = 15 * 60_000; // After this many milliseconds untouched, somebody else may be here.

/** The pupils, and all that the page notes about each. */
export const notes = openStore(NAME);

/** @returns {Promise<Pupil[]>} */
const known = async () => await notes.get("pupils") ?? [];
const tidied = (name) => name.normalize().replace(/\s+/g, " ").trim();
export const sameName = (one, other) => tidied(one).toLowerCase() === tidied(other).toLowerCase();
const find = async (name) => (await known()).find((each) => sameName(each.name, name));

export async function update(pupil, changes = {}) {
  const others = (await known()).filter((each) => each.place !== pupil.place);
  await notes.set({ pupils: [...others, Object.assign(pupil, changes)] });
  return pupil;
}

/** The pupil of this name, who is added if they are new here. */
export async function pupilCalled(name) {
  const first = !(await known()).length;
  return await find(name) ?? update({ name: tidied(name), id: newId(), place: newId(), first });
}

/** Note whose place this tab is working in now. Other tabs have their own pupils. */
export function present(place) {
  sessionStorage.setItem(NAME, JSON.stringify({ place, time: Date.now() }));
}

/** The place of the pupil who was at this tab a short while ago, if any. */
export function presentPlace() {
  const { place, time } = JSON.parse(sessionStorage.getItem(NAME) ?? "{}");
  return Date.now() - time < AWAY ? place : null;
}

export const presentPupil = async () => (await known()).find((p) => p.place === presentPlace());

/** JupyterLite's settings that give a pupil their own files, open tabs and preferences. */
export function storageOf({ first, place }) {
  const name = `${NAME} ${place}`;
  if (first) return {};
  return { contentsStorageName: name, workspacesStorageName: name, settingsStorageName: name };
}

export function nameField(value = "") {
  const attributes = { value, maxlength: 80, autocomplete: "off", "aria-label": "Your name" };
  return html("input", attributes);
}

const isName = (text) => /[\p{L}\p{N}]/u.test(text);
const NO_NAME = "Type your name first.";

/**
 * Ask until somebody answers. `current` is the pupil who is working, if they asked to switch.
 * @returns {Promise<Pupil>}
 */
export async function askWho(current = null, mistake = "") {
  const pupils = (await known()).sort((one, other) => one.name.localeCompare(other.name));
  const choice = (label, value) => {
    const made = button(label, () => made.closest("dialog").close(value));
    return made;
  };
  const field = nameField();
  const content = [
    pupils.length && html("nav", {}, pupils.map((each) => choice(each.name, each.place))),
    !pupils.length && await holdsEarlierWork() &&
    "Any work that this browser holds from before will belong to the first name.",
    pupils.length
      ? "Not in the list? Type your first and last name:"
      : "Type your first and last name. Your work is kept and handed in under that name.",
    field,
    problem(mistake),
    current && html("p", {}, choice(`Correct the name “${current.name}”`, "rename")),
  ];
  const answer = await dialog("Who is working?", content, "Start", current ? "Cancel" : "");
  if (answer === "rename") return rename(current);
  if (answer === "yes") {
    return isName(field.value) ? pupilCalled(field.value) : askWho(current, NO_NAME);
  }
  return pupils.find((each) => each.place === answer) ?? current ?? askWho();
}

async function holdsEarlierWork() {
  const databases = await indexedDB.databases?.() ?? [];
  return databases.some(({ name }) => name === `JupyterLite Storage - ${SITE.pathname}`);
}

async function rename(pupil, mistake = "") {
  const field = nameField(pupil.name);
  const text = "The work stays with the corrected name. If you are somebody else, cancel.";
  if (!await dialog("Correct your name", [text, field, problem(mistake)], "Correct it")) {
    return pupil;
  }
  if (!isName(field.value)) return rename(pupil, NO_NAME);
  const holder = await find(field.value);
  const isFree = !holder || holder.place === pupil.place;
  if (isFree) return update(pupil, { name: tidied(field.value) });
  return rename(pupil, "Another pupil on this computer has that name.");
}
