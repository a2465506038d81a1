// A train's whistle, made of three pipes that swoop up to a chord: a short toot, then a longer one.

import { button, relabel } from "./controls.js";
import { recall, remember } from "./storage.js";

const PIPES_IN_HERTZ = [523, 659, 784];
const TOOTS_IN_SECONDS = [
  { start: 0, length: 0.15 },
  { start: 0.21, length: 0.42 },
];
const LOUDNESS = 0.06;

/** @type {AudioContext | undefined} */
let audio;

const muted = () => recall("muted") === "yes";

export function toot() {
  if (muted() || typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  for (const { start, length } of TOOTS_IN_SECONDS) {
    for (const pitch of PIPES_IN_HERTZ) blow(audio, pitch, audio.currentTime + start, length);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} pitch
 * @param {number} start
 * @param {number} length
 */
function blow(context, pitch, start, length) {
  const end = start + length;
  const pipe = new OscillatorNode(context, { type: "triangle" });
  pipe.frequency.setValueAtTime(pitch * 0.93, start).linearRampToValueAtTime(pitch, start + 0.06);
  const steam = new GainNode(context, { gain: 0 });
  steam.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.03);
  steam.gain.setValueAtTime(LOUDNESS, end - 0.07).linearRampToValueAtTime(0, end);
  pipe.connect(steam).connect(context.destination);
  pipe.start(start);
  pipe.stop(end);
}

export function muteButton() {
  const show = () =>
    relabel(element, muted() ? "Turn the sound on" : "Turn the sound off", muted() ? "muted" : "sound");
  const toggle = () => {
    remember("muted", muted() ? "no" : "yes");
    show();
  };
  const element = button("Sound", toggle, { look: "quiet bare" });
  show();
  return element;
}
