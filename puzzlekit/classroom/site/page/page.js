// A bar below JupyterLite: what is loading, a way to stop a cell, and the pupil's work.

import { markTabs } from "../../../widgets/lab_extension/tabs.js";
import { button, html, setText } from "../../../widgets/shared/dom.js";
import { listen } from "./channel.js";
import { dialog, say } from "./dialog.js";
import { openDrive } from "./drive.js";
import { answerCommInfo, serveKernels } from "./kernels.js";
import { bringBack, download, reset } from "./work.js";

const START_PAGE = "notebooks/00-start.ipynb";
const INTERRUPTS = [
  "notebook:interrupt-kernel",
  "kernelmenu:interrupt",
  "console:interrupt-kernel",
];
const LONG = 8; // seconds

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

while (!globalThis["jupyterapp"]) await pause(20);
const app = globalThis["jupyterapp"];
answerCommInfo(app.serviceManager.kernels);
await app.started;

const drive = openDrive(app);
const allKept = serveKernels(app, drive);
const kernel = () => app.shell.currentWidget?.sessionContext?.session?.kernel;

let acting = false;

/** One thing at a time, and nothing fails without a word. */
function action(work) {
  return async () => {
    if (acting) return;
    acting = true;
    await allKept().then(work).catch((error) => dialog(say("failed"), [String(error)]));
    acting = false;
  };
}

const stop = action(async () => {
  const stuck = kernel();
  if (stuck?.status !== "busy") return;
  if (!await dialog(say("stop_title"), [say("stop_text")], say("restart"))) return;
  await drive.saveAll();
  await app.shell.currentWidget.sessionContext.restartKernel();
});
app.commands.commandExecuted.connect((_, { id }) => INTERRUPTS.includes(id) && stop());

const chooser = html("input", { type: "file", accept: ".zip", hidden: true });
chooser.onchange = action(async () => {
  const [file] = chooser.files;
  if (file) await bringBack(drive, file).finally(() => (chooser.value = ""));
});
const status = html("span", { role: "status" });
const stopButton = button(say("stop"), stop, { hidden: true, class: "pk-yes" });
const bar = html(
  "div",
  { class: "pk-site-bar" },
  status,
  stopButton,
  button(say("download"), action(() => download(drive))),
  button(say("bring_back"), () => chooser.click()),
  button(say("reset"), action(() => reset(drive, app.shell.currentWidget?.context?.path))),
  chooser,
);

let loading = null, failed = false, watched = null, busySince = 0;
listen((message) => {
  if ("loading" in message) loading = message.loading;
  failed ||= Boolean(message.failed);
  showStatus();
});

function showStatus() {
  const current = kernel(), busy = current?.status === "busy";
  if (!busy || loading || current !== watched) busySince = Date.now();
  watched = current;
  const seconds = Math.floor((Date.now() - busySince) / 1000);
  stopButton.hidden = seconds < LONG;
  if (failed) setText(status, say("load_failed"));
  else if (loading) setText(status, say("loading", { name: loading }));
  else if (current && !["idle", "busy"].includes(current.status)) {
    setText(status, say("loading_python"));
  } else setText(status, seconds < LONG ? say("kept") : say("running", { seconds }));
}

await app.restored;
markTabs(app);
document.body.append(bar);
setInterval(showStatus, 500);
const hasDocument = [...app.shell.widgets("main")].some((each) => each.context);
if (!hasDocument && !new URLSearchParams(location.search).has("path")) {
  await app.commands.execute("docmanager:open", { path: START_PAGE });
}
