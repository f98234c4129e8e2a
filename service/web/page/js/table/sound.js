// Short tones, made on the spot, for those who have turned sound on.

import { preference } from "../lib/preferences.js";

// The pitches of each tune's notes, in hertz.
const TUNES = {
  card: [294],
  stock: [440, 587],
  pile: [392, 494, 587],
  turn: [659, 880],
  win: [523, 659, 784, 1047],
  end: [392, 330, 262],
};
const NOTE_SECONDS = 0.09;
let context;

export function playSound(name) {
  if (!preference("sound")) return;
  context ??= new AudioContext();
  // A browser stays silent until the page has been touched. Notes would pile up meanwhile.
  if (navigator.userActivation?.hasBeenActive === false) return;
  context.resume();
  TUNES[name].forEach((pitch, order) =>
    playNote(pitch, context.currentTime + order * NOTE_SECONDS),
  );
}

function playNote(frequency, start) {
  const end = start + 2.5 * NOTE_SECONDS;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, end);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(end);
}
