// How a site's pages and kernels talk. Its name is this file's address, so two sites never mix.

const channel = new BroadcastChannel(import.meta.url);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function tell(message) {
  channel.postMessage(message);
}

export function listen(hear) {
  channel.addEventListener("message", ({ data }) => hear(data));
}

/** Send a question, and wait for the message that answers it. */
export function ask(message) {
  const question = newId();
  return new Promise((resolve) => {
    channel.addEventListener("message", function hear({ data }) {
      if (data.answers !== question) return;
      channel.removeEventListener("message", hear);
      resolve(data);
    });
    tell({ ...message, question });
  });
}
