// The forms of a web export, gamepads and packs in a browser, and what the web studio exports and imports.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { exportGame, newProfile, root, site, visit } from "./harness.js";
import { gameWith, picture, visitStudio } from "./studio.js";

const BLANK = join(root, "samples/templates/blank.rogue.json");
const inputsOf = (recording) => JSON.parse(recording).content.steps.map((step) => step.input);

/** Opens a page from the disk with no network, and ends a turn in it. */
async function playFromDisk(t, file, name) {
  const profile = await newProfile(t, { viewport: { width: 1280, height: 720 }, offline: true });
  const { press, page, stored, picture } = await visit(t, pathToFileURL(file), profile);
  await press("Enter");
  await page.waitForTimeout(2500);
  await press("e");
  await picture(name);
  assert.deepEqual(inputsOf(await stored("recording.json")), ["end_turn"]);
}

test("one HTML file plays from the disk", async (t) => {
  exportGame(BLANK, "one.html", "html");
  await playFromDisk(t, join(site, "one.html"), "one-file");
});

test("a web game can be installed, and plays once its server is gone", async (t) => {
  exportGame(join(root, "samples/crawler.rogue.json"), "offline");
  const { page, profile, load, press, stored, picture } = await visit(t, "offline");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const browser = await profile.newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  rmSync(join(site, "offline"), { recursive: true });
  await profile.setOffline(true);
  await load();
  await press("Enter");
  await picture("offline");
  assert.ok(await stored("save.json"));
});

test("a gamepad plays", async (t) => {
  // Every card takes a target, so that two presses play exactly one.
  const game = JSON.parse(readFileSync(BLANK));
  game.heroes.hero.deck = { strike: 10 };
  writeFileSync(join(site, "pad.rogue.json"), JSON.stringify(game));
  exportGame(join(site, "pad.rogue.json"), "pad");
  const profile = await newProfile(t);
  // A headless browser can have no device, so this stands in for the Gamepad API.
  await profile.addInitScript(() => {
    window.pad = { id: "Pad (Vendor: 054c Product: 09cc)", timestamp: 1, axes: [0, 0, 0, 0], buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
  });
  const { page, frames, stored, picture } = await visit(t, "pad", profile);
  for (const [button, wait] of [[0, 3000], [15, 800], [0, 800], [0, 1500], [2, 500]]) {
    await page.evaluate((button) => (window.pad.buttons[button] = { pressed: true }), button);
    // A browser only tells what is down now, so a press has to last for a frame.
    await frames(2);
    await page.evaluate(() => (window.pad.buttons = []));
    await page.waitForTimeout(wait).then(() => frames());
    if (button === 15) await picture("gamepad");
  }
  assert.deepEqual(inputsOf(await stored("recording.json")).map((input) => input.split(" ")[0]), ["play", "end_turn"]);
});

test("a pack that is dropped on the page is still on after a reload", async (t) => {
  const base = JSON.parse(readFileSync(BLANK));
  const pack = { ...structuredClone(base), pack: { name: "Giants", base } };
  pack.enemies.rat.health = 333;
  writeFileSync(join(site, "giants.rogue.json"), JSON.stringify(pack));
  exportGame(join(site, "giants.rogue.json"), "giants.pack.json", "pack");
  exportGame(BLANK, "modded");
  const { page, frames, load, press, stored, picture } = await visit(t, "modded");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "giants.pack.json"));
    return transfer;
  }, readFileSync(join(site, "giants.pack.json"), "utf8"));
  await page.dispatchEvent("#canvas", "drop", { dataTransfer });
  await frames(20);
  await picture("pack-added");
  await load();
  await press("Enter");
  assert.deepEqual(JSON.parse(await stored("recording.json")).game.packs, ["Giants"]);
});

test("the web studio exports a game that plays, as one file and as a zip for a server", async (t) => {
  const { open, exportGame } = await visitStudio(t);
  await open(gameWith("Bog", picture("wall")));
  const single = await exportGame("One file");
  writeFileSync(join(site, single.name), single.bytes);
  await playFromDisk(t, join(site, "bog.html"), "from-the-web-studio");
  const files = unzipSync((await exportGame("Web game")).bytes);
  assert.ok(["index.html", "player_bg.wasm", "art/card.png", "game.json"].every((name) => files[name]?.length));
});

test("the web studio imports a folder of XML files, and a level with its tile sheet", async (t) => {
  const { page, frames, open, run, answer, save } = await visitStudio(t);
  await open(gameWith("Bog", picture("wall")));
  mkdirSync(join(site, "xml/deep"), { recursive: true });
  writeFileSync(join(site, "xml/deep/bat.xml"), "<Enemy><EnemyName>Bat</EnemyName><Attributes><HitPoints>9</HitPoints></Attributes></Enemy>");
  // The map's tile set names its picture by a path from the repository.
  for (const file of ["engine/files/tests/files/levels/vault.tmx", "engine/files/tests/files/levels/crypt.tsx", "samples/art/tiles/stone.png"]) {
    cpSync(join(root, file), join(site, "level", file));
  }
  for (const [command, folder] of [["Import enemies from XML", "xml"], ["Import rooms", "level"]]) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), run(command)]);
    await chooser.setFiles(join(site, folder));
    await frames(30);
    await answer(1);
  }
  const { game } = await save();
  assert.equal(game.enemies.bat.health, 9);
  assert.ok(Object.keys(game.rooms).length && Object.keys(game.tile_sheets).length);
});
