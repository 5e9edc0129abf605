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
