// A page's link with the server. Its other half is `Socket` in handlers.py.

import { div, html } from "../../widgets/shared/dom.js";

/** What the server gave this page, through `Handler.page`. */
export const given = JSON.parse(document.body.dataset.given ?? "{}");

const BEAT = 2000; // milliseconds between pings, and between attempts to connect
const MOST_MISSED = 3; // A browser can take minutes to notice by itself that the Wi-Fi has gone.

/**
 * Connect, and connect again whenever the link is lost. Each message goes to `on[type]`.
 * `on.open` and `on.close` are called as the link comes and goes.
 * @param {string} path
 * @param {Record<string, (message?: any) => unknown>} on
 */
export function connect(path, on) {
  const waiting = new Map();
  let socket = null, questions = 0, missed = 0;
  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function open() {
    missed = 0;
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onopen = () => on.open?.();
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      missed = 0;
      if (message.type !== "reply") return void on[message.type]?.(message);
      waiting.get(message.question)?.(message);
      waiting.delete(message.question);
    };
  }

  function drop() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    for (const answer of waiting.values()) {
      answer({ refusal: "There is no connection.", lost: true });
    }
    waiting.clear();
    on.close?.();
  }

  /** Resolves to what `do_<type>` returns. A refusal is an Error, whose `lost` blames the link. */
  function ask(message) {
    return new Promise((resolve, reject) => {
      function answer({ result = null, refusal = "", lost = false }) {
        if (refusal) reject(Object.assign(new Error(refusal), { lost }));
        else resolve(result);
      }
      if (!isOpen()) return answer({ refusal: "There is no connection.", lost: true });
      waiting.set(++questions, answer);
      socket.send(JSON.stringify({ ...message, question: questions }));
    });
  }

  setInterval(() => {
    if (!socket) open();
    else if (++missed > MOST_MISSED) drop();
    else if (isOpen()) socket.send('{"type": "ping"}');
  }, BEAT);
  open();
  return { ask, isOpen };
}

/**
 * A QR code with its address. Where a computer has several, a button beside it shows the next.
 * @param {{address: string, picture: string}[]} addresses From `Server.invitation`.
 * @param {string} another The button's label.
 */
export function invitation(addresses, another = "Try another address") {
  const code = html("img", { alt: "QR" }), text = html("strong");
  let shown = -1;
  function next() {
    const { address, picture } = addresses[++shown % addresses.length];
    code.src = picture;
    text.textContent = address.replace(/^http:\/\/|\/$/g, "");
  }
  next();
  const button = html("button", { type: "button", class: "pk-button", onclick: next }, another);
  return div("pk-invitation", code, text, addresses.length > 1 && button);
}
