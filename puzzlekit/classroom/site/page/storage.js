// A store of values and a lock, both made of IndexedDB. All tabs and kernels share them.

function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Returns a function that begins a transaction on the database's one object store. */
function database(name) {
  let opened = null;
  async function open() {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(name);
    const connection = await answerTo(request);
    connection.onclose = () => (opened = null); // The browser's storage was wiped.
    return connection;
  }
  return async (mode) => (await (opened ??= open())).transaction(name, mode).objectStore(name);
}

export function openStore(name) {
  const begin = database(name);
  return {
    get: async (key) => answerTo((await begin("readonly")).get(key)),

    async all() {
      const store = await begin("readonly");
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answerTo));
      return new Map(keys.map((key, index) => [key, values[index]]));
    },

    /** Set several keys at once. Resolves when they are stored. */
    async set(entries) {
      const store = await begin("readwrite");
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
      await new Promise((resolve, reject) => {
        store.transaction.oncomplete = resolve;
        store.transaction.onabort = () => reject(store.transaction.error);
      });
    },
  };
}

/**
 * Returns a function that runs jobs one at a time, across all tabs. `navigator.locks` would need
 * https. But a database has only one writer at a time, for as long as that one keeps asking.
 */
export function openLock(name) {
  const begin = database(name);
  let queue = Promise.resolve();

  async function alone(job) {
    const store = await begin("readwrite");
    await answerTo(store.count());
    let done = false;
    const hold = () => done || (store.count().onsuccess = hold);
    hold();
    return job().finally(() => (done = true));
  }

  return (job) => {
    const result = queue.then(() => alone(job));
    queue = result.catch(() => {}); // The caller hears of a failure, and the next job still runs.
    return result;
  };
}
