/** A second worker, which plays a simulation's battles. */
import { connect } from "./calls.js";
import { startPython, toJs } from "./python.js";

let started;

connect(self, {
  /** @param {import("./versions.js").Manifest} manifest @param {Uint8Array} job @param {number} game */
  async play(manifest, job, game) {
    started ??= startPython(manifest).then((python) => python.pyimport("moderati.site.phone.simulations").play_battle);
    return toJs((await started)(job, game));
  },
});
