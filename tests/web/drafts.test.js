// The studio's recovery drafts in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newProfile, origin, site } from "./harness.js";
import { gameText, gameWith, picture, PICTURE, visitStudio } from "./studio.js";

// The buttons of "Recover your work?", "Save your changes?" and "Has the download arrived?".
const [RECOVER, NOT_NOW, DISCARD] = [1, 2, 3];
const DO_NOT_SAVE = 2;
const GO_ON = 1;
const MEGABYTE = 1 << 20;

const cardsOf = (game) => Object.keys(game.cards).sort();

async function renameStrike({ run, press, type }) {
  await run("Strike");
  await press("F2", "Control+a");
  await type("slash");
  await press("Enter");
}

test("a draft keeps its art, its file and its saved ids through every recovery", async (t) => {
  const [studio, art] = [await visitStudio(t), picture("hero", 7 * MEGABYTE)];
  await studio.open(gameWith("Bog", art));
  for (const card of ["Fang", "Claw", "Horn"]) {
    await studio.addCard(card);
    await studio.load();
    await studio.picture("draft");
    await studio.answer(RECOVER);
  }
  await renameStrike(studio);
  const saved = await studio.save();
  assert.deepEqual([saved.name, cardsOf(saved.game)], ["bog.zip", ["claw", "defend", "fang", "horn", "slash"]]);
  assert.deepEqual(saved.game.cards.slash.was, ["strike"]);
  assert.ok(saved.art.equals(art));
  assert.equal((await studio.drafts()).length, 1);
});

test("a download leaves the draft until that file has been opened", async (t) => {
  const studio = await visitStudio(t);
  await studio.open(gameWith("Bog", picture("hero")));
  await studio.addCard("Fang");
  const saved = await studio.save();
  await studio.picture("downloaded");
  await studio.stayWhenAsked();
  // Later edits are given up, and another game is opened.
  await studio.addCard("Claw");
  await studio.open(gameWith("Fen", picture("boss")));
  await studio.answer(DO_NOT_SAVE);
  assert.deepEqual((await studio.drafts()).map(cardsOf), [["defend", "fang", "strike"]]);

  await studio.load();
  await studio.picture("download-on-offer");
  await studio.answer(RECOVER);
  assert.deepEqual((await studio.save()).game, saved.game);
  await studio.open(saved);
  assert.deepEqual([await studio.drafts(), await studio.asksBeforeLeaving()], [[], false]);
});

for (const [name, prepare] of [
  ["with Web Locks", () => {}],
  ["over plain HTTP, which has no Web Locks", () => delete Navigator.prototype.locks],
]) {
  test(`a second tab can neither take nor discard the first one's draft, ${name}`, async (t) => {
    const profile = await newProfile(t);
    await profile.addInitScript(prepare);
    const first = await visitStudio(t, profile);
    await first.open(gameWith("Bog", picture("hero")));
    await first.addCard("Fang");

    const second = await visitStudio(t, profile);
    // A dialog would keep this from working.
    await second.open(gameWith("Fen", picture("boss")));
    await second.addCard("Claw");
    assert.equal((await second.drafts()).length, 2);
    await second.load();
    await second.answer(DISCARD);
    assert.deepEqual((await second.drafts()).map((game) => game.title), ["Bog"]);

    await first.page.close();
    await second.load();
    await second.answer(RECOVER);
    assert.deepEqual(cardsOf((await second.save()).game), ["defend", "fang", "strike"]);
  });
}

test("a draft that release 1 left in local storage is recovered, and moves out of it", async (t) => {
  const [profile, art] = [await newProfile(t), picture("hero", 3.5 * MEGABYTE)];
  const page = await profile.newPage();
  writeFileSync(join(site, "empty.html"), "");
  await page.goto(`${origin}/empty.html`);
  const parts = { "draft.rogue.json": gameText("Bög"), [PICTURE]: art.toString("latin1") };
  await page.evaluate((parts) => {
    for (const [part, text] of Object.entries(parts)) localStorage.setItem(`roguewright-drafts/1767225600000/${part}`, text);
  }, parts);

  const studio = await visitStudio(t, profile);
  await studio.answer(NOT_NOW);
  for (let recoveries = 0; recoveries < 2; recoveries++) {
    await studio.load();
    await studio.answer(RECOVER);
    assert.deepEqual([await studio.stored("draft.rogue.json"), await studio.stored(PICTURE)], [undefined, undefined]);
  }
  // Nothing says that this game was ever saved, or that it was not.
  await renameStrike(studio);
  const saved = await studio.save();
  assert.deepEqual([saved.game.title, saved.game.cards.slash.was], ["Bög", ["strike"]]);
  assert.ok(saved.art.equals(art));
});

test("when storage is full, the last draft stays whole and a downloaded game is not left unasked", async (t) => {
  const studio = await visitStudio(t);
  const devtools = await studio.profile.newCDPSession(studio.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: MEGABYTE });
  await studio.open(gameWith("Bog", picture("hero")));
  await studio.save();
  await studio.open(gameWith("Fen", picture("boss", 3 * MEGABYTE)));
  await studio.addCard("Fang");
  await studio.picture("storage-full");
  await studio.save();
  await studio.press("Control+Shift+O");
  await studio.picture("download-in-doubt");
  assert.equal(await studio.page.title(), "Fen – Roguewright");
  await studio.answer(GO_ON);
  assert.equal(await studio.page.title(), "Roguewright");
  assert.deepEqual((await studio.drafts()).map((game) => game.title), ["Bog"]);
});
