// The site's page. It finds out who is working, and then starts JupyterLite on their files.

import { markTabs } from "../../../widgets/lab_extension/tabs.js";
import { makeBar } from "./bar.js";
import { makeContents } from "./contents.js";
import { showFailure } from "./dialog.js";
import { keepDocuments } from "./documents.js";
import { openDrive } from "./drive.js";
import { mendKernels, serveKernels } from "./kernels.js";
import { present, storageOf } from "./pupils.js";
import { refreshCatalogue, SITE } from "./site.js";
import { openWork } from "./work.js";

const START_PAGE = "notebooks/00-start.ipynb";

/** Resolves as soon as the application is made, since it must be mended before it opens a file. */
async function startJupyter(settings) {
  const made = new Promise((resolve) => {
    function set(app) {
      Object.defineProperty(globalThis, "jupyterapp", { value: app });
      resolve(app);
    }
    Object.defineProperty(globalThis, "jupyterapp", { set, configurable: true });
  });
  // This script of JupyterLite 0.8 puts its settings in the page, and asks for the application's.
  await import(new URL("config-utils.js", SITE).href);
  const element = document.getElementById("jupyter-config-data");
  element.textContent = JSON.stringify({ ...JSON.parse(element.textContent), ...settings });
  return made;
}

/** The notebook that the link names. Left to JupyterLite, it would open the file list as well. */
function takeLinkedPaths() {
  const address = new URL(location.href), paths = address.searchParams.getAll("path");
  address.searchParams.delete("path");
  history.replaceState(null, "", address);
  return paths;
}

function hideSidebars(shell) {
  shell.collapseLeft();
  shell.collapseRight();
  for (const side of ["left", "right"]) {
    if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
  }
}

async function run(host) {
  const stillHere = await host.presentPupil(), pupil = stillHere ?? await host.askWho();
  present(pupil.place);
  await refreshCatalogue();
  navigator.storage?.persist(); // Only an https address may ask the browser to keep its storage.
  const linked = takeLinkedPaths();
  const app = await startJupyter(storageOf(pupil));
  mendKernels(app.serviceManager);

  const drive = openDrive(app, pupil);
  const documents = keepDocuments(app, drive), work = openWork(drive, pupil);
  const parts = { app, host, pupil, drive, documents, work, room: null };
  serveKernels(parts);
  const contents = makeContents(parts);
  // JupyterLab asks for its launcher by this name, also while it starts.
  const execute = () => document.querySelector(".pk-site-bar") && contents.show();
  app.commands.addCommand("launcher:create", { label: "Contents", execute });
  parts.room = await host.join?.(parts);
  const { bar, finishSwitch } = makeBar(parts, contents);
  const isFirstVisit = await contents.isFirstVisit();
  await work.renew().catch(console.warn); // A full storage must not keep the pupil from their work.
  await contents.refresh();

  await app.restored;
  markTabs(app);
  hideSidebars(app.shell);
  document.body.prepend(contents.page);
  for (const path of isFirstVisit && !linked.length ? [START_PAGE] : linked) {
    await contents.open(path);
  }
  const isEmpty = () => app.shell.isEmpty("main");
  const hasReturned = !stillHere && !isFirstVisit;
  if (!linked.length && (isEmpty() || hasReturned || contents.hasNews())) await contents.show();
  app.shell.layoutModified.connect(() => isEmpty() && app.shell.leftCollapsed && contents.show());
  document.body.prepend(bar);
  await finishSwitch();
}

/**
 * The `host` says who is working, with the two functions that pupils.js has for a plain site.
 * A room also has `join`, which gives its share of the bar.
 */
export const start = (host) =>
  run(host).catch(({ message }) =>
    showFailure(`The course could not start: ${message}. Reload the page, or try another browser.`)
  );
