// All that the teacher can see and do about one pupil.

import { button, html } from "../../../widgets/shared/dom.js";
import { dialog } from "../../site/page/dialog.js";
import { told } from "./grid.js";

const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function numbered(code) {
  return html("pre", {}, code.trimEnd().split("\n").map((line) => html("span", {}, `${line}\n`)));
}

const fold = (title, open, ...content) =>
  html("details", { open }, html("summary", {}, title), ...content);

/** `ask` sends a message to the room. `exercise` is the one to show first. */
export async function showPupil(ask, { id: pupil, name }, exercise = "") {
  const { code, failures, versions, feedback } = await ask({ type: "pupil", pupil });
  const first = exercise || failures[0]?.name;
  const close = (value) => (event) => event.target.closest("dialog").close(value);

  const label = ({ path, saved, is_present }) =>
    `${path}, ${when(saved)}${is_present ? " (now)" : ""}`;
  const chooser = html(
    "select",
    { "aria-label": "Version" },
    versions.map((each) => html("option", { value: each.id }, label(each))),
  );
  const preview = html("pre"), goBack = button("Go back to this version", close("restore"));
  async function showVersion() {
    goBack.hidden = versions[chooser.selectedIndex].is_present;
    preview.textContent = await ask({ type: "version", version: Number(chooser.value) }).catch((
      { message },
    ) => message);
  }
  chooser.onchange = showVersion;
  if (versions.length) showVersion();

  const answer = await dialog(name, [
    ...failures.map((each) =>
      fold(`✘ ${each.name}`, each.name === first, told(each), numbered(each.cell))
    ),
    !failures.length && "No exercise is failing.",
    versions.length &&
    fold("Their files, and earlier versions", false, html("nav", {}, chooser, goBack), preview),
    ...feedback.map(({ title, draft }) =>
      fold(`Feedback on ${title}`, false, html("iframe", { sandbox: "", srcdoc: draft, title }))
    ),
    fold(
      "Sign-in code, and removal",
      false,
      html("p", { class: "pk-code" }, code),
      html(
        "p",
        {},
        button("Renew the code", close("renew")),
        " ",
        button("Remove this pupil", close("remove")),
      ),
    ),
  ]);

  if (answer === "restore") {
    await ask({ type: "restore", pupil, version: Number(chooser.value) });
    await dialog(
      name,
      "They now have that version. What they had before is one of the earlier versions.",
    );
  } else if (answer === "renew") {
    await ask({ type: "renew", pupil });
    const renewed = html("p", { class: "pk-code" }, (await ask({ type: "pupil", pupil })).code);
    await dialog(name, [renewed, "This is their new code. The old one no longer works."]);
  } else if (answer === "remove") {
    const text =
      "This deletes their work, its versions, their feedback and their rows of the marks, and " +
      "cannot be undone. The class's reports go too, until you mark again. Take them off the class list as well.";
    if (await dialog(`Remove ${name}?`, text, "Remove for good")) {
      await ask({ type: "remove", pupil });
    }
  }
}
