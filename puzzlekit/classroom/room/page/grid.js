// The teacher's grid: a row for each pupil, and a column for each exercise.

import { button, div, html, refill, withCode } from "../../../widgets/shared/dom.js";

/** How long ago something began, in words. */
export function age(since, now) {
  const minutes = Math.max(0, Math.floor((now - since) / 60));
  if (minutes < 120) return minutes ? `${minutes}\u00a0min` : "now";
  return minutes < 2880 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} days`;
}

/** What a failed check told a pupil. */
export function told({ message, rows }) {
  const pairs = rows.flatMap(([label, text]) => [html("dt", {}, label), html("dd", {}, text)]);
  return div("pk-told", html("p", {}, withCode(message)), html("dl", {}, pairs));
}

const small = (text) => text && html("small", {}, text);

function cellOf(check, now) {
  if (!check) return { kind: "", text: "", hints: "" };
  const hints = check.hints ? `${check.hints} ${check.hints > 1 ? "hints" : "hint"}` : "";
  if (check.passed === false) return { kind: "failing", text: `✘ ${age(check.since, now)}`, hints };
  return { kind: check.passed ? "passed" : "", text: check.passed ? "✔" : "", hints };
}

function noteOn({ here, stuck }, now) {
  if (!here) return "not here";
  return stuck && now - stuck.since >= 60 ? `${age(stuck.since, now)} on ${stuck.name}` : "";
}

/** `open(pupil, exercise)` shows a pupil's work. */
export function makeGrid(open) {
  const head = html("tr"), body = html("tbody"), rows = new Map();
  const element = div("pk-grid", html("table", {}, html("thead", {}, head), body));

  function draw(pupil, exercises, now) {
    if (!rows.has(pupil.id)) rows.set(pupil.id, html("tr"));
    const row = rows.get(pupil.id), note = noteOn(pupil, now);
    const hand = pupil.hand && `Hand up ${age(pupil.hand, now)}`;
    const cells = pupil.cells.map((check) => cellOf(check, now));
    row.className = pupil.here ? "" : "pk-away";
    refill(row, [pupil.name, note, hand, cells, exercises], () => [
      html(
        "th",
        { scope: "row" },
        button(
          [pupil.name, hand && html("small", { class: "pk-hand" }, hand), small(note)],
          () => open(pupil),
          { class: "" },
        ),
      ),
      ...cells.map(({ kind, text, hints }, at) => {
        const show = () => open(pupil, exercises[at]);
        return html(
          "td",
          { class: kind },
          (text || hints) && button([text, small(hints)], show, { class: "" }),
        );
      }),
    ]);
    return row;
  }

  function show({ exercises, rows: pupils, now }) {
    const passed = exercises.map((_, at) => pupils.filter(({ cells }) => cells[at]?.passed).length);
    refill(head, [exercises, passed], () => [
      html("th", { scope: "col" }, "Pupil"),
      ...exercises.map((name, at) =>
        html(
          "th",
          { scope: "col" },
          html("code", {}, name.replaceAll("_", "_\u200b")),
          html("small", {}, `${passed[at]} passed`),
        )
      ),
    ]);
    const wanted = pupils.map((pupil) => draw(pupil, exercises, now));
    const isSame = wanted.length === body.rows.length &&
      wanted.every((row, at) => row === body.rows[at]);
    if (!isSame && !body.matches(":active")) body.replaceChildren(...wanted); // not under a finger
  }

  return { element, show };
}
