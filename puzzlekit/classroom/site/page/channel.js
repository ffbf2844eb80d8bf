// How a site's pages and kernels talk. Its name is this file's address, so two sites never mix.

const channel = new BroadcastChannel(import.meta.url);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function tell(message) {
  channel.postMessage(message);
}

export function listen(hear) {
  channel.addEventListener("message", ({ data }) => hear(data));
}

/** Send a question until a message answers it. The page may not have been listening yet. */
export function ask(message) {
  const question = newId();
  const send = () => tell({ ...message, question });
  const again = setInterval(send, 10_000);
  return new Promise((resolve) => {
    channel.addEventListener("message", function hear({ data }) {
      if (data.answers !== question) return;
      channel.removeEventListener("message", hear);
      clearInterval(again);
      resolve(data);
    });
    send();
  });
}
