// The course's table of contents, with the pupil's progress and with what is new to them.

import { button, html } from "../../../widgets/shared/dom.js";
import { fromJson } from "./bytes.js";
import { isHidden } from "./drive.js";
import { notes } from "./pupils.js";
import { catalogue, listed, say } from "./site.js";
import { CHECKS } from "./work.js";

export function makeContents({ app, pupil, drive, work }) {
  const key = `seen ${pupil.place}`;
  const page = html("main", { class: "pk-site-contents", hidden: true, tabindex: -1 });
  /** The word beside each file that is new or has changed, until the pupil opens it. */
  const news = new Map();
  let hasNews = false; // Some of that has not been shown yet.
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
      if (isNew || isChanged) news.set(path, isNew ? "new" : "changed");
      hasNews ||= isNew || isChanged;
    }
  }

  async function open(path) {
    news.delete(path);
    page.hidden = true;
    await app.commands.execute("docmanager:open", { path });
  }

  function row({ title, paths, exercises = [] }, checks) {
    const passed = exercises.filter((name) => checks[name]?.passed).length;
    const begun = passed || paths.some((path) => work.begun().includes(path));
    const tag = paths.map((path) => news.get(path)).find(Boolean);
    const label = (path) => say(paths.length > 1 ? `open_${path.split("/")[0]}` : "open");
    const progress = begun && exercises.length > 0 && html(
      "small",
      {},
      html("progress", { value: passed, max: exercises.length, "aria-hidden": "true" }),
      say("passed", { passed, total: exercises.length }),
    );
    return html(
      "li",
      { "aria-label": title },
      html(
        "div",
        {},
        html("strong", {}, title),
        tag && html("mark", {}, say(tag)),
        tag === "changed" && html("small", {}, say("changed_text")),
        progress,
      ),
      paths.map((path) => button(label(path), () => open(path))),
    );
  }

  function showFiles() {
    page.hidden = true;
    if (!app.shell.isSideTabBarVisible("left")) app.shell.toggleSideTabBarVisibility("left");
    app.shell.activateById("filebrowser");
  }

  async function show() {
    const checks = fromJson((await drive.read(CHECKS)).bytes) ?? {};
    const mine = work.begun().filter((path) => !(path in catalogue.files) && !isHidden(path));
    const isNews = ({ paths }) => paths.some((path) => news.has(path));
    const sections = {
      news: [...catalogue.lessons, ...catalogue.own].filter(isNews),
      from_teacher: catalogue.own.filter((each) => !isNews(each)),
      lessons: catalogue.lessons.filter((each) => !isNews(each)),
      own_files: mine.sort().map((path) => ({ title: path, paths: [path] })),
    };
    page.replaceChildren(
      html("h1", {}, say("hello", pupil)),
      ...Object.entries(sections).filter(([, rows]) => rows.length).flatMap(([heading, rows]) => [
        html("h2", {}, say(heading)),
        html("ul", {}, rows.map((each) => row(each, checks))),
      ]),
      html("p", {}, button(say("all_files"), showFiles)),
    );
    page.hidden = false;
    page.focus();
    hasNews = false;
    await noteSeen(catalogue.files);
  }

  return { page, show, open, isFirstVisit, findNews, hasNews: () => hasNews };
}
