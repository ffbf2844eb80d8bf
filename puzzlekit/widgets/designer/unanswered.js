// Strokes that Python has not answered are stored in the browser, so that a restart loses none.

const PREFIX = "puzzlekit-strokes";

/** `model` has the design that the strokes are painted on, and says which folder it is in. */
export function strokeStore(model) {
  const prefix = `${PREFIX} ${model.get("_backup").folder} `;
  const ownKey = prefix + Math.random();

  /** Gives false if the browser allows no storage, or has no room. */
  function store(strokes) {
    try {
      if (!strokes.length) localStorage.removeItem(ownKey);
      else localStorage.setItem(ownKey, JSON.stringify({ ...model.get("_backup"), strokes }));
      return true;
    } catch {
      return false;
    }
  }

  /** Hand Python what earlier designers in this folder have left. */
  async function recover(send) {
    for (const [key, stored] of store([]) ? Object.entries(localStorage) : []) {
      if (!key.startsWith(prefix)) continue;
      await send({ type: "recover", ...JSON.parse(stored) });
      localStorage.removeItem(key);
    }
  }
  return { store, recover };
}
