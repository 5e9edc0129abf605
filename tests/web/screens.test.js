// A whole run on the smallest and the largest screens, by a finger alone and by the keys alone.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportGame, newProfile, root, site, visit } from "./harness.js";

/** The Blank template with one stop: a fight that the first card wins, a reward, a shop and an event. */
function exportTour() {
  const game = JSON.parse(readFileSync(join(root, "samples/templates/blank.rogue.json")));
  const program = [
    { kind: "fight" },
    { kind: "offer_reward", reward: "loot" },
    { kind: "open_shop", shop: "stall" },
    { kind: "start_event", event: "shrine" },
  ];
  Object.assign(game, {
    id: "tour",
    acts: { road: { maps: ["road"], ordinary: ["first_fight"] } },
    map_rules: { road: { generator: "drawn", stops: [{ place: "stop", floor: 1, column: 1 }] } },
    places: { stop: { program } },
    rewards: { loot: { program: [{ kind: "offer_resource", resource: "gold", amount: 30 }] } },
    shops: { stall: { currency: "gold", stock: [{ kind: "offer_card", card: "defend", price: 20 }] } },
    events: { shrine: { story: "A shrine stands by the road.", options: [{ label: "Pray" }] } },
  });
  game.resources.gold = { lasting: true };
  game.heroes.hero.deck = { strike: 5 };
  game.heroes.twin = { ...game.heroes.hero, name: "Twin" };
  game.enemies.rat.health = 1;
  writeFileSync(join(site, "tour.rogue.json"), JSON.stringify(game));
  exportGame(join(site, "tour.rogue.json"), "tour");
}
exportTour();

// Where to tap, in thousandths of the screen, on an upright phone, on one held sideways, and on a wide screen.
const TAPS = [
  ["title", [500, 415], [822, 200], [500, 427]],
  ["lobby", [682, 947], [855, 910], [888, 936]],
  ["map", [500, 546], [500, 548], [500, 562]],
  ["battle", [796, 880], [706, 889], [733, 860]],
  ["aiming", [500, 332], [681, 440], [703, 473]],
  ["won", [500, 590], [500, 668], [500, 587]],
  ["reward", [500, 563], [500, 593], [500, 529]],
  ["shop", [500, 563], [500, 593], [500, 529]],
  ["shop-done", [768, 949], [894, 902], [897, 933]],
  ["event", [492, 520], [609, 500], [650, 354]],
];

const DEVICES = [
  { form: 0, width: 360, height: 640, ratio: 1 },
  { form: 0, width: 360, height: 640, ratio: 2 },
  { form: 1, width: 740, height: 320, ratio: 1 },
  { form: 1, width: 740, height: 320, ratio: 2 },
  { form: 2, width: 3840, height: 2160, ratio: 1 },
  { form: 2, width: 1920, height: 1080, ratio: 2 },
];

/** A tab on such a device. With no graphics card a frame of 4K takes seconds, so nothing moves that need not. */
async function visitOn(t, { width, height, ratio }, hasTouch) {
  const profile = await newProfile(t, { viewport: { width, height }, deviceScaleFactor: ratio, hasTouch });
  const settings = JSON.stringify({ pace: { speed: 1000, reduced_motion: true } });
  // The blank page that a tab starts with has no storage.
  const store = (text) => location.host && (localStorage["roguewright-games/game_tour/player.json"] ??= text);
  await profile.addInitScript(store, settings);
  const tab = await visit(t, "tour", profile);
  return {
    ...tab,
    // A player takes two like presses in quick succession for one.
    rest: () => tab.frames(4).then(() => tab.page.waitForTimeout(1200)).then(() => tab.frames(2)),

    async assertWon() {
      const steps = JSON.parse(await tab.stored("recording.json")).content.steps.map((step) => step.input.split(" ")[0]);
      assert.deepEqual(steps, ["travel", "play", "continue", "take", "take", "continue", "choose"]);
      assert.match(JSON.parse(await tab.stored("player.json")).runs[0].summary, / won/);
      assert.deepEqual(await tab.page.evaluate(() => [canvas.width, canvas.height]), [width * ratio, height * ratio]);
    },
  };
}

for (const device of DEVICES) {
  const name = `${device.width}x${device.height}@${device.ratio}`;

  test(`a finger alone wins a run at ${name}`, async (t) => {
    const { page, rest, picture, assertWon } = await visitOn(t, device, true);
    for (const [screen, ...places] of TAPS) {
      await picture(`touch-${name}-${screen}`);
      const [x, y] = places[device.form];
      await page.touchscreen.tap((x * device.width) / 1000, (y * device.height) / 1000);
      await rest();
    }
    await picture(`touch-${name}-ending`);
    await assertWon();
  });

  test(`the keys alone win a run at ${name}`, async (t) => {
    const { page, rest, picture, assertWon } = await visitOn(t, device, false);
    // Each screen gives the focus to what it is for, and then to the way on.
    for (const [screen] of TAPS) {
      await picture(`keys-${name}-${screen}`);
      await page.keyboard.press("Enter");
      await rest();
    }
    await assertWon();
  });
}
