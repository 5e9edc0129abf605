// Exported games in a browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportGame, root, site, visit } from "./harness.js";

// Places on the page.
const [TUTORIAL, FIRST_STOP, ENEMY] = [[1035, 678], [315, 418], [1065, 250]];

const inputsOf = (recording) => JSON.parse(recording).content.steps.map((step) => step.input);

test("a title with markup in it is plain text", async (t) => {
  const [game, title] = [JSON.parse(readFileSync(join(root, "samples/templates/blank.rogue.json"))), `"A" </script><script>b()`];
  writeFileSync(join(site, "odd.rogue.json"), JSON.stringify({ ...game, title }));
  exportGame(join(site, "odd.rogue.json"), "odd");
  const { page } = await visit(t, "odd");
  assert.deepEqual([await page.title(), await page.locator("script").count()], [title, 1]);
});

test("the deckbuilder plays a card, and goes on after a reload", async (t) => {
  exportGame(join(root, "samples/deckbuilder.rogue.json"), "deckbuilder");
  const { load, click, press, picture, stored } = await visit(t, "deckbuilder");
  const inputs = async () => inputsOf(await stored("recording.json")).map((input) => input.split(" ")[0]);
  await picture("title");
  await press("Enter");
  await click(...TUTORIAL);
  await click(...FIRST_STOP);
  await press("2");
  await click(...ENEMY);
  assert.deepEqual(await inputs(), ["travel", "play"]);
  await picture("card-played");
  await load();
  await press("Enter");
  await picture("resumed");
  await press("e");
  assert.deepEqual(await inputs(), ["travel", "play", "end_turn"]);
});

test("the crawler moves by key", async (t) => {
  exportGame(join(root, "samples/crawler.rogue.json"), "crawler");
  const { page, frames, press, picture, stored } = await visit(t, "crawler");
  const place = async () => JSON.parse(await stored("save.json")).content.world.arena.bodies[0].at;
  await press("Enter");
  const before = await place();
  await page.keyboard.down("ArrowUp");
  await frames(20);
  await page.keyboard.up("ArrowUp");
  await picture("crawler");
  await press("Escape");
  const after = await place();
  assert.ok(after.y < before.y && after.x === before.x, JSON.stringify({ before, after }));
});

test("a game's keys do not reach the browser, and the browser's own do", async (t) => {
  exportGame(join(root, "samples/crawler.rogue.json"), "crawler");
  const { press, reaching } = await visit(t, "crawler");
  await press("Enter");
  const ofGame = ["ArrowUp", "Shift+ArrowLeft", "Space", "Tab", "Backspace", "q", "Shift+Q", "1", ",", "Enter", "Escape"];
  const ofBrowser = ["F5", "F11", "Control+r"];
  assert.deepEqual(await reaching([...ofGame, ...ofBrowser]), ofBrowser);
});
