// A page to print and cut up, with each pupil's code.

import { button, div, html } from "../../../widgets/shared/dom.js";
import { given } from "../../web/link.js";

const slip = ([name, code]) =>
  div(
    "pk-slip",
    html("strong", {}, name),
    div("pk-code", code),
    html(
      "small",
      {},
      `${given.room}: open the address on the projector, and type this code. Keep it to yourself.`,
    ),
  );

const advice = given.slips.length
  ? "Keep this page off the projector."
  : "There are no pupils yet.";
document.body.append(div(
  "pk-widget pk-room",
  html("header", { class: "pk-row" }, button("Print", () => print()), advice),
  div("pk-slips", given.slips.map(slip)),
));
