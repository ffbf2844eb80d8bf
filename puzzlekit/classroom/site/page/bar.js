// The bar above the notebook: the way to the contents, what Python is doing, and the pupil's work.

import { button, html, setText } from "../../../widgets/shared/dom.js";
import { listen } from "./channel.js";
import { dialog, showFailure } from "./dialog.js";
import { bringBack, download } from "./downloads.js";
import { notes, present, presentPlace, pupilCalled } from "./pupils.js";
import { handedOut, refreshCatalogue } from "./site.js";

const LONG = 8; // A cell that has run for this many seconds gets a button to stop it.
const STOPPING = "In a browser, the only way to stop a cell is to restart Python. Your code is " +
  "saved, and only the variables are forgotten. Mend the loop, then run the cells from the top.";

export function makeBar(parts, contents) {
  const { app, host, pupil, work, documents, room } = parts;
  const kernel = () => app.shell.currentWidget?.sessionContext?.session?.kernel;
  const arriving = `arriving ${pupil.place}`;
  const waiting = new Set();
  let queue = Promise.resolve();

  /** One thing at a time. A double tap counts once, and nothing fails without a word. */
  const action = (job) => () => {
    if (waiting.has(job)) return queue;
    waiting.add(job);
    return queue = queue.then(job)
      .catch((error) => showFailure(error.message))
      .then(() => void waiting.delete(job));
  };

  const stop = action(async () => {
    if (kernel()?.status !== "busy") return;
    if (!await dialog("Stop the cell?", STOPPING, "Stop and restart")) return;
    await documents.saveAll();
    await app.shell.currentWidget.sessionContext.restartKernel();
  });

  const reset = action(async () => {
    const { context } = app.shell.currentWidget, name = context.path, title = "Reset notebook";
    const fresh = await handedOut(name);
    if (!fresh) return dialog(title, `${name} was not handed out, or the site is out of reach.`);
    const text = `${name} will be as it was handed out. Your version goes into the folder backups.`;
    if (!await dialog(title, text, "Reset")) return;
    await context.save();
    const backup = await work.replace(name, fresh);
    await context.revert();
    if (backup) await dialog(title, `Your version is now ${backup}.`);
  });

  /** JupyterLite chooses its storage as it starts, so another pupil gets a fresh page. */
  async function workAs(chosen) {
    await documents.saveAll();
    present(chosen.place);
    if (chosen.place !== pupil.place) location.reload();
  }

  async function switchWithZip(name, file) {
    const owner = await pupilCalled(name);
    const bytes = await file.arrayBuffer(); // Safari cannot always store a file itself.
    const zip = { bytes, name: file.name, lastModified: file.lastModified };
    await notes.set({ [`arriving ${owner.place}`]: zip });
    await workAs(owner);
  }

  async function takeIn(file) {
    await bringBack(file, parts, switchWithZip);
    await contents.refresh();
  }

  /** Bring back the zip for whose sake the page switched to this pupil. */
  const finishSwitch = action(async () => {
    const zip = await notes.get(arriving);
    if (!zip) return;
    await notes.set({ [arriving]: null });
    await takeIn(new File([zip.bytes], zip.name, zip));
  });

  async function lookForNews() {
    if (!await refreshCatalogue()) return;
    await work.renew();
    await contents.refresh();
  }

  /** A shared tablet's tab stays open from one pupil to the next, and from week to week. */
  const askIfAway = action(async () => {
    if (presentPlace()) return;
    await workAs(await host.askWho());
    lookForNews().then(() => contents.hasNews() && contents.show());
  });

  async function toggleContents() {
    const hasDocument = !app.shell.isEmpty("main");
    if (!contents.page.hidden && hasDocument) return contents.hide();
    await contents.show();
    await lookForNews();
  }

  const chooser = html("input", { type: "file", accept: ".zip", hidden: true });
  chooser.onchange = action(async () => {
    const [file] = chooser.files;
    if (file) await takeIn(file).finally(() => (chooser.value = ""));
  });
  const contentsButton = button("Contents", toggleContents, { class: "pk-contents" });
  const status = html("span", { role: "status" });
  const stopButton = button("Stop it", stop, { hidden: true, class: "pk-urgent" });
  const downloadButton = button("Download my work", action(() => download(parts)));
  const switchPupil = action(async () => workAs(await host.askWho(pupil)));
  const pupilButton = button(pupil.name, switchPupil, { class: "pk-pupil", title: "Switch pupil" });
  const backButton = button("Bring work back", () => chooser.click());
  const zipButtons = [downloadButton, backButton];
  const buttons = [stopButton, ...room?.buttons ?? zipButtons, pupilButton];
  if (room) contents.footer.append(...zipButtons);
  const bar = html("header", { class: "pk-site-bar" }, contentsButton, status, buttons, chooser);

  let loading = null, failed = false, watched = null, busySince = 0;

  function sentence(seconds) {
    if (documents.hasFailed()) return "Your work could not be saved here. Download it now.";
    if (room?.warning()) return room.warning();
    if (failed) return "Python could not be loaded. Check the connection, then reload the page.";
    if (loading) return `Loading ${loading}, the first time that it is needed.`;
    if (seconds >= LONG) return `A cell has run for ${seconds} seconds.`;
    const isStarting = watched && !["idle", "busy"].includes(watched.status);
    if (isStarting) return "Loading Python. You can read on meanwhile.";
    if (room) return room.isSaved() ? "Saved in the room." : "Saving to the room…";
    if (work.isAtRisk()) return "Saved in this browser, but not downloaded yet.";
    if (work.begun().length) return "Saved in this browser, and downloaded too.";
    return "Your work is saved in this browser as you type.";
  }

  function showStatus() {
    if (kernel()?.status !== "busy" || loading || kernel() !== watched) busySince = Date.now();
    watched = kernel();
    const seconds = Math.floor((Date.now() - busySince) / 1000);
    setText(status, sentence(seconds));
    setText(pupilButton, pupil.name);
    stopButton.hidden = seconds < LONG;
    downloadButton.classList.toggle("pk-urgent", !room && work.isAtRisk());
    status.classList.toggle("pk-urgent", Boolean(room?.warning()));
    contentsButton.classList.toggle("pk-urgent", contents.hasNews());
    contentsButton.ariaExpanded = String(!contents.page.hidden);
  }

  listen((message) => {
    if ("loading" in message) loading = message.loading;
    failed ||= Boolean(message.failed);
  });
  app.commands.addCommand("puzzlekit:reset", { label: "Reset notebook", execute: reset });
  app.commands.commandExecuted.connect((_, { id }) => id.includes(":interrupt") && stop());
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => presentPlace() ? present(presentPlace()) : askIfAway(), true);
  }
  document.addEventListener("visibilitychange", () => document.hidden || askIfAway());
  setInterval(showStatus, 250);
  setInterval(askIfAway, 10_000);
  setInterval(lookForNews, 60_000);
  room?.onHandOut(lookForNews);
  showStatus();
  return { bar, finishSwitch };
}
