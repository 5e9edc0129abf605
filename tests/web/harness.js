// A local web server and headless Chromium, for the tests beside this file. `docs/contributing.md` says how to run them.
// A page is one canvas, so it is worked by its keys and judged by what it stores and downloads.
// Screenshots go to `target/screenshots`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");
/** The folder that is served. */
export const site = mkdtempSync(join(tmpdir(), "roguewright-"));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".png": "image/png" };

const server = createServer(({ url }, response) => {
  const file = join(site, new URL(url, "http://localhost").pathname);
  const send = (bytes) => response.setHeader("Content-Type", TYPES[extname(file)] ?? "application/octet-stream").end(bytes);
  readFile(file).then(send, () => response.writeHead(404).end());
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const origin = `http://127.0.0.1:${server.address().port}`;

/** One browser for each pixel ratio. A ratio that is only emulated does not reach the size that a canvas is told of. */
const browsers = new Map();
function browserAt(ratio) {
  const options = {
    executablePath: process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((it) => join(it, "chromium")).find(existsSync),
    args: [
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--enable-unsafe-swiftshader",
      `--force-device-scale-factor=${ratio}`,
    ],
  };
  if (!browsers.has(ratio)) browsers.set(ratio, chromium.launch(options));
  return browsers.get(ratio);
}

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  server.close();
  rmSync(site, { recursive: true });
});

export function exportGame(game, out, form = "web") {
  const program = process.env.ROGUEWRIGHT ?? join(target, "release/roguewright");
  execFileSync(program, ["export", game, "--as", form, "--out", join(site, out)], { stdio: "pipe" });
}

/** A browser profile with empty storage, which its tabs share. The test fails if any of them throws. */
export async function newProfile(t, device = { viewport: { width: 1280, height: 720 } }) {
  const browser = await browserAt(device.deviceScaleFactor ?? 1);
  const [profile, faults] = [await browser.newContext(device), []];
  profile.on("weberror", (fault) => faults.push(fault.error().message));
  t.after(() => profile.close().then(() => assert.deepEqual(faults, [])));
  return profile;
}

/** Opens the page of a served folder, or a URL, in a new tab. */
export async function visit(t, folder, profile) {
  profile ??= await newProfile(t);
  const page = await profile.newPage();
  const frames = async (count = 8) => {
    while (count--) await page.evaluate(() => new Promise(requestAnimationFrame));
  };
  let staysWhenAsked = false;
  page.on("dialog", (question) => (staysWhenAsked ? question.dismiss() : question.accept()));
  // Playwright takes a moment to begin catching these, so it is told to before any is opened.
  page.on("filechooser", () => {});
  const load = async () => {
    await page.goto(folder.href ?? `${origin}/${folder}/index.html`);
    await page.waitForFunction(() => document.getElementById("status").textContent === "");
    await frames();
  };
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(() => frames());
  };
  await load();
  return {
    profile,
    page,
    load,
    frames,
    press,
    click: (x, y) => page.mouse.move(x, y).then(() => frames(3)).then(() => page.mouse.click(x, y)).then(() => frames()),
    type: (text) => page.keyboard.type(text, { delay: 60 }).then(() => frames()),
    picture: (name) => page.screenshot({ path: join(target, "screenshots", `${name}.png`) }),
    stored: (ending) => page.evaluate((ending) => Object.entries(localStorage).find(([key]) => key.endsWith(ending))?.[1], ending),

    /** Presses these keys, and returns those that the browser is left to act on. */
    async reaching(keys) {
      await page.evaluate(() => addEventListener("keydown", (event) => (window.lastKey = event), true));
      const reached = [];
      for (const key of keys) {
        await page.keyboard.press(key);
        await frames(2);
        if (!(await page.evaluate(() => window.lastKey.defaultPrevented))) reached.push(key);
      }
      return reached;
    },

    asksBeforeLeaving: () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))),

    /** Tries to close the tab, and answers the browser's question by staying. */
    async stayWhenAsked() {
      staysWhenAsked = true;
      const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
      staysWhenAsked = false;
      assert.equal(question.type(), "beforeunload");
    },
  };
}
