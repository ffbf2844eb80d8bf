// Keeps compiled modules in the browser, by path, for bytecode.py. Without them all still works.

const NAME = "puzzlekit-bytecode";

function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function read() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const database = await answerTo(opening);
  const store = database.transaction(NAME).objectStore(NAME);
  const [paths, codes] = await Promise.all([store.getAllKeys(), store.getAll()].map(answerTo));
  return { database, known: new Map(paths.map((path, index) => [path, codes[index]])) };
}

/** Python cannot wait in the middle of an `import`, so everything is read beforehand. */
export async function openBytecode() {
  const { database, known } = await read().catch(() => ({ database: null, known: new Map() }));
  const fresh = [];

  function write() {
    const codes = fresh.splice(0);
    try {
      const store = database.transaction(NAME, "readwrite").objectStore(NAME);
      for (const [path, code] of codes) store.put(code, path);
    } catch {
      // The browser's storage was wiped meanwhile. The next kernel compiles them again.
    }
  }

  function recall(path) {
    const code = known.get(path);
    known.delete(path); // A module is imported once.
    return code;
  }

  function remember(path, code) {
    if (database && fresh.push([path, code.toJs()]) === 1) setTimeout(write);
  }
  return { recall, remember };
}
