// The course's table of contents, with the pupil's progress and with what is new to them.

import { button, html } from "../../../widgets/shared/dom.js";
import { fromJson } from "./bytes.js";
import { isHidden } from "./drive.js";
import { notes } from "./pupils.js";
import { catalogue, listed } from "./site.js";
import { CHECKS } from "./work.js";

const KINDS = {
  notebooks: "Lesson",
  exercises: "Exercises",
  solutions: "Solutions",
  guides: "Guide",
};
const CHANGED = "You have an earlier version. Reset notebook gives you the new one.";

export function makeContents({ app, pupil, drive, work }) {
  const key = `seen ${pupil.place}`;
  const page = html("main", { class: "pk-site-contents", hidden: true, tabindex: -1 });
  /** The word beside each file that is new or has changed, until the pupil opens it. */
  const news = new Map();
  let hasNews = false; // Some of that has not been shown yet.
  let isWanted = false; // Showing takes a moment, in which the pupil may open a notebook.
  const footer = html("footer", {}, button("Show the list of files", showFiles));
  const noteSeen = (files) => notes.set({ [key]: files }).catch(console.warn);

  /** On a first visit no lesson counts as new, since the start page shows the way to them. */
  async function isFirstVisit() {
    if (await notes.get(key) || (await drive.paths()).length) return false;
    const lessons = listed(catalogue.lessons).map((path) => [path, catalogue.files[path]]);
    await noteSeen(Object.fromEntries(lessons));
    return true;
  }

  /** Compare the site with what it held when the pupil last looked at the contents. */
  async function findNews() {
    const seen = await notes.get(key) ?? {}, begun = work.begun();
    for (const path of listed()) {
      const isNew = !seen[path] && !begun.includes(path);
      const isChanged = seen[path] && seen[path] !== catalogue.files[path] && begun.includes(path);
      if (isNew || isChanged) news.set(path, isNew ? "New" : "Changed");
      hasNews ||= isNew || isChanged;
    }
  }

  function hide() {
    isWanted = false;
    page.hidden = true;
  }

  async function open(path) {
    news.delete(path);
    hide();
    await app.commands.execute("docmanager:open", { path });
    hide(); // An empty JupyterLab may have asked for the contents meanwhile.
  }

  function row({ title, paths, exercises = [] }, checks) {
    const passed = exercises.filter((name) => checks[name]?.passed).length;
    const begun = passed || paths.some((path) => work.begun().includes(path));
    const tag = paths.map((path) => news.get(path)).find(Boolean);
    const label = (path) => (paths.length > 1 ? KINDS[path.split("/")[0]] : "Open");
    const progress = begun && exercises.length > 0 && html(
      "small",
      {},
      html("progress", { value: passed, max: exercises.length, "aria-hidden": "true" }),
      `${passed} of ${exercises.length} passed`,
    );
    const about = [
      html("strong", {}, title),
      tag && html("mark", {}, tag),
      tag === "Changed" && html("small", {}, CHANGED),
      progress,
    ];
    const buttons = paths.map((path) => button(label(path), () => open(path)));
    return html("li", { "aria-label": title }, html("div", {}, about), buttons);
  }

  function showFiles() {
    hide();
    if (!app.shell.isSideTabBarVisible("left")) app.shell.toggleSideTabBarVisibility("left");
    app.shell.activateById("filebrowser");
  }

  async function show() {
    isWanted = true;
    const checks = fromJson((await drive.read(CHECKS)).bytes) ?? {};
    await findNews(); // Something may just have been handed out, and is about to count as seen.
    if (!isWanted) return;
    const mine = work.begun().filter((path) => !(path in catalogue.files) && !isHidden(path));
    const isNews = ({ paths }) => paths.some((path) => news.has(path));
    const sections = {
      "New for you": [...catalogue.lessons, ...catalogue.own].filter(isNews),
      "From your teacher": catalogue.own.filter((each) => !isNews(each)),
      "The course": catalogue.lessons.filter((each) => !isNews(each)),
      "Your own files": mine.sort().map((path) => ({ title: path, paths: [path] })),
    };
    page.replaceChildren(
      html("h1", {}, `Hello, ${pupil.name}`),
      ...Object.entries(sections).filter(([, rows]) => rows.length).flatMap(([heading, rows]) => [
        html("h2", {}, heading),
        html("ul", {}, rows.map((each) => row(each, checks))),
      ]),
      footer,
    );
    page.hidden = false;
    page.focus();
    hasNews = false;
    await noteSeen(catalogue.files);
  }

  const refresh = () => (isWanted ? show() : findNews());
  return { page, footer, show, hide, refresh, open, isFirstVisit, hasNews: () => hasNews };
}
