/** The show's sounds, synthesised from noise and tones. There are none until the player switches them on. */
import { isSkipping, showSpeed } from "./clock.js";

const SETTING = "show sound";

/** Each voice is [wave, first pitch, last pitch, seconds, loudness]. For noise, the pitch is its filter's. */
const SOUNDS = {
  step: [["sine", 75, 32, 0.22, 0.7], ["noise", 500, 90, 0.12, 0.25]],
  dice: [["noise", 5200, 2600, 0.035, 0.25]],
  gatling: [["noise", 2200, 300, 0.08, 0.5], ["square", 130, 60, 0.05, 0.12]],
  bolter: [["noise", 3600, 700, 0.05, 0.35]],
  cannon: [["noise", 1500, 70, 0.5, 0.8], ["sine", 110, 35, 0.4, 0.7]],
  laser: [["sawtooth", 1900, 220, 0.22, 0.16]],
  beam: [["sawtooth", 320, 420, 0.55, 0.12], ["square", 326, 412, 0.55, 0.06]],
  lightning: [["noise", 8000, 2000, 0.25, 0.4], ["square", 90, 70, 0.25, 0.1]],
  melta: [["noise", 700, 4200, 0.45, 0.45]],
  flame: [["noise", 900, 350, 0.3, 0.14]],
  plasma: [["sine", 190, 820, 0.3, 0.3], ["noise", 3000, 300, 0.45, 0.3]],
  volcano: [["sawtooth", 45, 260, 1.1, 0.3], ["noise", 200, 1800, 1.1, 0.5]],
  missile: [["noise", 700, 2600, 0.45, 0.16]],
  graviton: [["sine", 220, 28, 0.7, 0.7]],
  warp: [["triangle", 90, 900, 0.8, 0.3], ["sine", 940, 70, 0.8, 0.2]],
  clang: [["square", 210, 150, 0.2, 0.16], ["triangle", 587, 560, 0.35, 0.2], ["noise", 4000, 500, 0.12, 0.4]],
  shield: [["sine", 880, 1320, 0.3, 0.14], ["sine", 886, 660, 0.35, 0.12]],
  collapse: [["sawtooth", 900, 50, 0.7, 0.2], ["noise", 6000, 300, 0.4, 0.3]],
  blast: [["noise", 1100, 50, 0.7, 0.7], ["sine", 80, 28, 0.6, 0.7]],
  ruin: [["noise", 1800, 35, 2.2, 1], ["sine", 65, 20, 1.8, 0.9]],
  horn: [["sawtooth", 73, 69, 1.2, 0.2], ["sawtooth", 110, 103, 1.2, 0.14]],
};

let on = localStorage.getItem(SETTING) === "on";
/** @type {{context: AudioContext, out: AudioNode, noise: AudioBuffer} | undefined} */
let audio;

export const soundIsOn = () => on;

/** A browser lets sound begin only from a tap or a key. */
function wake() {
  if (!on) return;
  if (!audio) {
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
    audio = { context, noise, out: context.createDynamicsCompressor() };
    audio.out.connect(context.destination);
  }
  audio.context.resume();
}

/** @param {boolean} wanted */
export function setSound(wanted) {
  on = wanted;
  localStorage.setItem(SETTING, wanted ? "on" : "off");
  wake();
  sound("horn", 0, true);
}

/** @param {string} name @param {number} delay in the show's milliseconds */
export function sound(name, delay = 0, always = false) {
  if (!on || !audio || (isSkipping() && !always)) return;
  const { context, noise, out } = audio;
  const start = context.currentTime + delay / 1000 / (showSpeed() || 1);
  for (const [wave, first, last, seconds, loudness] of SOUNDS[name] ?? SOUNDS.clang) {
    const noisy = wave === "noise";
    const source = noisy
      ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
      : new OscillatorNode(context, { type: wave });
    const [filter, level] = [new BiquadFilterNode(context, { frequency: 2400 }), new GainNode(context)];
    (noisy ? filter : source).frequency.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + seconds);
    level.gain.setValueAtTime(loudness / 2, start).exponentialRampToValueAtTime(0.002, start + seconds);
    source.connect(filter).connect(level).connect(out);
    source.start(start);
    source.stop(start + seconds);
  }
}

for (const name of ["click", "keydown"]) addEventListener(name, wake);
