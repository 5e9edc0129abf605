// The web player and the web studio in headless Chromium. `docs/contributing.md` says how to run it.
// A page is one canvas, so it is worked by its keys and judged by what it stores. Screenshots go to `target/screenshots`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const site = mkdtempSync(join(tmpdir(), "roguewright-"));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

// Places on a page of 1280 × 720.
const [TUTORIAL, FIRST_STOP, ENEMY] = [[1035, 678], [315, 418], [1065, 250]];
const [BLANK, DECKBUILDER_TEMPLATE] = [[390, 560], [640, 560]];
const [DAMAGE, TRY_THIS_CARD, ENEMY_IN_STUDIO] = [[541, 221], [1136, 391], [790, 250]];

const server = createServer(({ url }, response) => {
  const file = join(site, new URL(url, "http://localhost").pathname);
  const send = (bytes) => response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream").end(bytes);
  readFile(file).then(send, () => response.writeHead(404).end());
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync),
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--enable-unsafe-swiftshader"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(site, { recursive: true });
});

function exportGame(game, folder) {
  const program = process.env.ROGUEWRIGHT ?? join(root, "target/release/roguewright");
  execFileSync(program, ["export", game, "--as", "web", "--out", join(site, folder)], { stdio: "pipe" });
}

async function visit(t, folder) {
  const [page, faults] = [await browser.newPage({ viewport: { width: 1280, height: 720 } }), []];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  const frames = async (count = 8) => {
    while (count--) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  const load = async () => {
    await page.goto(`http://127.0.0.1:${server.address().port}/${folder}/index.html`);
    await page.waitForFunction(() => document.getElementById("status").textContent === "");
    await frames();
  };
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(() => frames());
  };
  await load();
  return {
    page,
    load,
    frames,
    press,
    click: (x, y) => page.mouse.move(x, y).then(() => frames(3)).then(() => page.mouse.click(x, y)).then(() => frames()),
    type: (text) => page.keyboard.type(text, { delay: 60 }).then(() => frames()),
    picture: (name) => page.screenshot({ path: join(root, "target/screenshots", `${name}.png`) }),
    stored: (ending) => page.evaluate((ending) => Object.entries(localStorage).find(([key]) => key.endsWith(ending))?.[1], ending),
  };
}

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

async function visitStudio(t) {
  cpSync(join(root, "target/web-studio"), join(site, "studio"), { recursive: true });
  const studio = await visit(t, "studio");
  const download = async (command) => {
    await studio.press("Control+k");
    await studio.type(command);
    const [file] = await Promise.all([studio.page.waitForEvent("download"), studio.press("Enter")]);
    return readFile(await file.path(), "utf8");
  };
  return { ...studio, download };
}

test("the studio edits a card, plays it, and keeps a draft", async (t) => {
  const { page, load, click, type, press, picture, download } = await visitStudio(t);
  await click(...BLANK);
  await click(...DAMAGE);
  await type("13");
  await press("Enter");
  await click(...TRY_THIS_CARD);
  await press("2");
  await click(...ENEMY_IN_STUDIO);
  await picture("studio");
  const { actors } = JSON.parse(await download("Save the run")).content.world;
  assert.equal(actors[1].pools[0].now, 30 - 13);
  await page.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"amount": 13')));
  await load();
  await picture("draft");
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
  assert.match(await download("Export the report as HTML"), /Wanderer/);
});
