// Exported games in a browser.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exportGame, newProfile, root, site, visit } from "./harness.js";

// Places on the page.
const [TUTORIAL, FIRST_STOP, ENEMY] = [[778, 582], [308, 418], [901, 355]];

const inputsOf = (recording) => JSON.parse(recording).content.steps.map((step) => step.input);

test("a title with markup in it is plain text", async (t) => {
  const [game, title] = [JSON.parse(readFileSync(join(root, "samples/templates/blank.rogue.json"))), `"A" </script><script>b()`];
  writeFileSync(join(site, "odd.rogue.json"), JSON.stringify({ ...game, title }));
  exportGame(join(site, "odd.rogue.json"), "odd");
  const { page } = await visit(t, "odd");
  assert.deepEqual([await page.title(), await page.locator("script").count()], [title, 1]);
});

test("a page whose player cannot be fetched says so in the visitor's language", async (t) => {
  exportGame(join(root, "samples/templates/deckbuilder.rogue.json"), "spoken");
  const profile = await newProfile(t, { locale: "de-AT", serviceWorkers: "block" });
  const { page } = await visit(t, "spoken", profile);
  await profile.route("**/*.wasm", (request) => request.abort());
  await page.reload();
  await page.getByText("Das Spiel kann nicht starten.").waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "de");
});

/** A tab with the deckbuilder's title screen. */
async function visitDeckbuilder(t, profile) {
  exportGame(join(root, "samples/deckbuilder.rogue.json"), "deckbuilder");
  const tab = await visit(t, "deckbuilder", profile);
  // A player takes two like presses in quick succession for one.
  const rest = () => tab.page.waitForTimeout(600);
  return {
    ...tab,
    inputs: async () => inputsOf(await tab.stored("recording.json")).map((input) => input.split(" ")[0]),
    progress: () => tab.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("roguewright-games/")).sort()),
    endTurn: () => rest().then(() => tab.press("e")),

    async beginFight() {
      await tab.press("Enter");
      await tab.click(...TUTORIAL);
      await tab.click(...FIRST_STOP);
    },
  };
}

test("the deckbuilder plays a card, and goes on after a reload", async (t) => {
  const { load, click, press, picture, inputs, beginFight, endTurn } = await visitDeckbuilder(t);
  await picture("title");
  await beginFight();
  await press("2");
  await click(...ENEMY);
  assert.deepEqual(await inputs(), ["travel", "play"]);
  await picture("card-played");
  await load();
  await press("Enter");
  await picture("resumed");
  await endTurn();
  assert.deepEqual(await inputs(), ["travel", "play", "end_turn"]);
});

test("a second tab never writes over newer progress", async (t) => {
  const first = await visitDeckbuilder(t);
  await first.beginFight();
  const idle = await visitDeckbuilder(t, first.profile);
  const second = await visitDeckbuilder(t, first.profile);
  await first.endTurn();
  let progress = await first.progress();
  // It has stayed on the title screen.
  await idle.page.goto("about:blank");
  assert.deepEqual(await first.progress(), progress);

  // Continue goes on from the newest save.
  await second.press("Enter");
  await second.endTurn();
  assert.deepEqual(await second.inputs(), ["travel", "end_turn", "end_turn"]);

  // The first tab still shows an older turn, so its key makes no move.
  progress = await second.progress();
  await first.endTurn();
  await first.picture("overtaken");
  await first.page.goto("about:blank");
  assert.deepEqual(await second.progress(), progress);
});

test("while storage fails the page asks before it is left, and then the run is saved", async (t) => {
  const { page, picture, stored, inputs, beginFight, endTurn, asksBeforeLeaving } = await visitDeckbuilder(t);
  await beginFight();
  assert.equal(await asksBeforeLeaving(), false);
  const save = await stored("save.json");
  await page.evaluate(() => {
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("The storage is full.", "QuotaExceededError");
    };
  });
  await endTurn();
  await picture("not-saved");
  assert.deepEqual([await asksBeforeLeaving(), await stored("save.json")], [true, save]);

  await page.evaluate(() => {
    Storage.prototype.setItem = window.setItem;
  });
  await page.waitForFunction((old) => Object.keys(localStorage).some((key) => key.endsWith("save.json") && localStorage[key] !== old), save);
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.deepEqual(await inputs(), ["travel", "end_turn"]);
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
