// Plays a Roguewright game through WebAssembly, and tells what happens. The same calls work in a browser.
//
//     node play.mjs roguewright_ffi.wasm game.json [RECORDING]
//
// With no recording, it always does the first thing that it can.

import { readFileSync } from "node:fs";
import { Host } from "../../../engine/ffi/js/roguewright.js";

const MOST_INPUTS = 200;

/** @param {import("../../../engine/ffi/js/roguewright.js").Text} spans */
const words = (spans) => spans.map((span) => span.text).join("");

/** @param {Host} host */
function playFirstInputs(host) {
  host.call("start", { seed: "1" });
  for (let played = 0; played < MOST_INPUTS; played++) {
    const [first] = host.call("inputs");
    if (!first) break;
    console.log(`> ${first.label}`);
    for (const event of host.call("apply", { input: first.input }).events) {
      console.log(`  ${event.kind === "cue" ? "(a cue) " : ""}${words(event.text)}`);
    }
  }
  for (const { name, health, max_health } of host.call("view").fighters) {
    console.log(`${name} has ${health} of ${max_health} health.`);
  }
}

/** @param {Host} host @param {string} recording */
function replay(host, recording) {
  const { setup, steps } = JSON.parse(recording).content;
  host.call("start", setup);
  for (const { input, times = 1 } of steps) {
    for (let tick = 0; tick < times; tick++) host.call("apply", { input });
  }
}

const [wasm, game, recording] = process.argv.slice(2);
if (!game) {
  console.error("Usage: node play.mjs roguewright_ffi.wasm game.json [RECORDING]");
  process.exit(2);
}
const host = await Host.create(readFileSync(wasm));
host.call("open", { game: readFileSync(game, "utf8") });
if (recording) replay(host, readFileSync(recording, "utf8"));
else playFirstInputs(host);
console.log(host.call("hash"));
