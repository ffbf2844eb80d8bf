// The bell that rings at a call. The browser makes the sound, and remembers if it was muted.

import { button } from "../shared/dom.js";

const MUTED = "puzzlekit-bell-muted";
const PITCH = 1320; // hertz
const PARTIALS = [[1, 0.16, 1.3], [2.76, 0.06, 0.6], [5.4, 0.025, 0.25]]; // × pitch, gain, seconds

let muted = false; // for a browser that allows no storage

function isMuted() {
  try {
    return localStorage.getItem(MUTED) === "true";
  } catch {
    return muted;
  }
}

function setMuted(on) {
  muted = on;
  try {
    localStorage.setItem(MUTED, String(on));
  } catch { /* Then it lasts until the page is closed. */ }
}

export function makeBell({ root, say }) {
  let audio = null;
  const element = button(say("Bell"), () => {
    setMuted(!isMuted());
    wake();
    ring();
  });

  /** A browser lets sound begin only during a click or a key press. */
  function wake() {
    element.setAttribute("aria-pressed", String(!isMuted())); // Another table may have changed it.
    if (isMuted() || element.hidden || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {});
  }

  function ring() {
    if (!audio || isMuted()) return;
    for (const [multiple, gain, seconds] of PARTIALS) {
      const tone = new OscillatorNode(audio, { frequency: PITCH * multiple });
      const loudness = new GainNode(audio);
      loudness.gain.setValueAtTime(gain, audio.currentTime);
      loudness.gain.exponentialRampToValueAtTime(0.0001, audio.currentTime + seconds);
      tone.connect(loudness).connect(audio.destination);
      tone.start();
      tone.stop(audio.currentTime + seconds);
    }
  }

  element.setAttribute("aria-pressed", String(!isMuted()));
  for (const type of ["click", "keydown"]) root.addEventListener(type, wake, { capture: true });
  return { element, ring, stop: () => audio?.close() };
}
