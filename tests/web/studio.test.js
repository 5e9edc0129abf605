// The studio in a browser: its keys, its uploads and its downloads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { gameWith, picture as pictureOf, PICTURE, visitStudio } from "./studio.js";

// Places on the page.
const [BLANK, DECKBUILDER_TEMPLATE] = [[390, 560], [640, 560]];
const [DAMAGE, TRY_THIS_CARD, ENEMY_IN_STUDIO] = [[541, 221], [1136, 435], [722, 400]];

test("the studio edits a card and plays it", async (t) => {
  const { click, type, press, picture, download } = await visitStudio(t);
  await click(...BLANK);
  await click(...DAMAGE);
  await type("13");
  await press("Enter");
  await click(...TRY_THIS_CARD);
  await press("2");
  await click(...ENEMY_IN_STUDIO);
  await picture("studio");
  const { actors } = JSON.parse((await download("Save the run")).bytes).content.world;
  assert.equal(actors[1].pools[0].now, 30 - 13);
});

test("the studio draws while bots play", async (t) => {
  const { page, click, press, picture, download } = await visitStudio(t);
  await click(...DECKBUILDER_TEMPLATE);
  await press("Control+Shift+b");
  const gaps = await page.evaluate(async () => {
    const times = [];
    while (times.length < 200) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => Math.round(time - times[index])).sort((a, b) => a - b);
  });
  t.diagnostic(`Between frames: ${gaps[gaps.length >> 1]} ms at the median, and ${gaps.at(-1)} ms at most`);
  await picture("study");
  assert.match(String((await download("Export the report as HTML")).bytes), /Wanderer/);
});

// A key that is pressed in a headless browser reloads nothing, so what counts is whether its default was prevented.
test("the studio's shortcuts do not reach the browser", async (t) => {
  const { click, press, reaching } = await visitStudio(t);
  await click(...BLANK);
  // They all go to the palette's text box, so that none of them opens anything.
  await press("Control+k");
  const withControl = ["k", "d", "e", "u", "r", "i", "p", "b", "g", "o", "s", "z", "y", "a", "/", "=", "-", "0"];
  const withShift = ["O", "S", "Z", "D", "F", "B", "M"];
  const ofStudio = [
    ...["F1", "F2", "F5", "F6", "F7", "Shift+F7", "F8", "F9", "Alt+ArrowLeft", "Alt+ArrowRight", "Meta+r"],
    ...withControl.map((key) => `Control+${key}`),
    ...withShift.map((key) => `Control+Shift+${key}`),
  ];
  const ofBrowser = ["Control+c", "Control+x", "Control+v", "F11", "F12", "e"];
  assert.deepEqual(await reaching([...ofStudio, ...ofBrowser]), ofBrowser);
  // And with no text box.
  await press("Escape");
  assert.deepEqual(await reaching(["Control+r", "Control+d", "Control+u", "Control+Enter", "F5", "Control+e"]), []);
});

test("commands whose usual keys a browser keeps have others", async (t) => {
  const { page, open, press, type, picture, save } = await visitStudio(t);
  await open(gameWith("Bog", pictureOf("hero")));
  await press("Control+Enter");
  await type("Fang");
  await press("Enter", "Control+g");
  await picture("table");
  assert.equal((await save()).game.cards.fang.name, "Fang");
  await press("Control+Shift+O");
  assert.equal(await page.title(), "Roguewright");
});

test("the page asks before it is left with work that may be in no file", async (t) => {
  const { open, addCard, press, save, asksBeforeLeaving } = await visitStudio(t);
  await open(gameWith("Bog", pictureOf("hero")));
  assert.equal(await asksBeforeLeaving(), false);
  await press("Control+Shift+D", "Escape");
  assert.equal(await asksBeforeLeaving(), true);
  await press("Control+z");
  assert.equal(await asksBeforeLeaving(), false);
  await addCard("Fang");
  await save();
  assert.equal(await asksBeforeLeaving(), true);
});

test("games in one visit share no art", async (t) => {
  const { open, save, exportGame, download } = await visitStudio(t);
  const artIn = ({ bytes }) => Buffer.from(unzipSync(bytes)[PICTURE]);
  for (const [title, art] of [["Bog", pictureOf("hero")], ["Fen", pictureOf("boss")], ["Bog", pictureOf("friend")]]) {
    await open(gameWith(title, art));
    for (const file of [await download("Save as"), await exportGame(), await save()]) {
      assert.ok(artIn(file).equals(art), `${file.name} has another picture than ${title}`);
    }
  }
});
