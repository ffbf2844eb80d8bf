// What Python has not answered yet. Strokes are stored in the browser, so a restart loses none.

const NOT_SAVED = {
  busy: "Not saved yet: Python does not answer.",
  offline: "Not saved yet: Python does not answer.",
  restarted: "Not saved: Python has stopped.",
  stopped: "Not saved: Python has stopped.",
};
const STORED = "This browser has your last strokes. If Python has to be restarted, " +
  "run this cell again and press Bring it back.";
const AT_RISK = "Your last strokes have not reached Python, and a restart would lose them.";

/** Sends the designer's messages, and calls `onChange` as each one goes and is answered. */
export function makeOutbox(model, frame, onChange) {
  const prefix = `puzzlekit-strokes ${model.get("_backup").folder} `;
  const ownKey = prefix + Math.random();
  let [waiting, stored] = [[], true];
  const ofType = (type) => waiting.filter((message) => message.type === type);

  /** `_backup` is the design that the strokes are painted on. */
  function store() {
    const strokes = ofType("paint");
    try {
      if (!strokes.length) localStorage.removeItem(ownKey);
      else localStorage.setItem(ownKey, JSON.stringify({ ...model.get("_backup"), strokes }));
      return true;
    } catch {
      return false; // The browser allows no storage, or has no room.
    }
  }

  function update(messages) {
    waiting = messages;
    stored = store();
    onChange();
  }

  async function send(type, more = {}) {
    const message = { type, ...more };
    update([...waiting, message]);
    await frame.send(message);
    update(waiting.filter((each) => each !== message));
  }

  /** What to say of the messages that wait, in this state of the link to Python. */
  function news(link) {
    const saving = ofType("save").length > 0 && (NOT_SAVED[link] ?? "Saving…");
    const strokes = link in NOT_SAVED && ofType("paint").length > 0 && (stored ? STORED : AT_RISK);
    return [saving, strokes].filter(Boolean).join(" ");
  }

  /** Hand Python what earlier designers in this folder have left. */
  async function recover() {
    for (const [key, left] of store() ? Object.entries(localStorage) : []) {
      if (!key.startsWith(prefix)) continue;
      await frame.send({ type: "recover", ...JSON.parse(left) });
      localStorage.removeItem(key);
    }
  }
  return { send, news, recover, isEmpty: () => !waiting.length };
}
