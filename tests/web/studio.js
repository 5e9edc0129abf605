// Working the studio's page, and small games to work it with.

import { randomBytes } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { root, site, target, visit } from "./harness.js";

cpSync(join(target, "web-studio"), join(site, "studio"), { recursive: true });

export const PICTURE = "art/card.png";

/** One of the crawler's pictures, followed by so many bytes of noise. */
export function picture(name, noise = 0) {
  return Buffer.concat([readFileSync(join(root, `samples/art/crawler/${name}.png`)), randomBytes(noise)]);
}

/** The Blank template, with a picture on its Strike. */
export function gameText(title) {
  const game = JSON.parse(readFileSync(join(root, "samples/templates/blank.rogue.json")));
  game.cards.strike.look = { image: PICTURE };
  return JSON.stringify({ ...game, title });
}

/** The same with its picture, as a zip to upload. */
export function gameWith(title, art) {
  const stem = title.toLowerCase();
  const files = { [PICTURE]: art, [`${stem}.rogue.json`]: Buffer.from(gameText(title)) };
  return { name: `${stem}.zip`, bytes: Buffer.from(zipSync(files)) };
}

/** It runs in the page. */
function readDrafts() {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  return result(indexedDB.open("roguewright-drafts")).then(async (database) => {
    const table = database.transaction("parts").objectStore("parts");
    const [keys, values] = await Promise.all([result(table.getAllKeys()), result(table.getAll())]);
    database.close();
    const games = values.filter((_, index) => keys[index].endsWith("/draft.rogue.json"));
    return games.map((bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  });
}

export async function visitStudio(t, profile) {
  const tab = await visit(t, "studio", profile);
  const { page, press, type, frames } = tab;
  const run = async (command) => {
    await press("Control+k");
    await type(command);
    await press("Enter");
  };
  const downloadOf = async (action) => {
    const [file] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  };
  const upload = async (action, { name, bytes }) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: bytes });
    await frames(20);
  };
  /** Presses a button of the dialog. They are counted from the right, starting at 1. */
  const answer = (place) => press(...Array(place).fill("Tab"), "Enter");
  return {
    ...tab,
    run,
    upload,
    downloadOf,
    answer,
    download: (command) => downloadOf(() => run(command)),
    open: (file) => upload(() => press("Control+o"), file),
    /** Picks a form in the dialog, and goes on from there to the button that exports. */
    async exportGame(form = "game.json") {
      const forms = ["One file", "Desktop game", "Web game", "game.json"];
      await press("Control+e");
      await answer(forms.indexOf(form) + 1);
      return downloadOf(() => answer(forms.length - forms.indexOf(form)));
    },
    /** The games of the drafts that the browser has. */
    drafts: () => page.evaluate(readDrafts),

    async addCard(name) {
      await press("Control+Enter");
      await type(name);
      await press("Enter");
    },

    /** Saves a game that has art, and returns the zip with what is in it. */
    async save() {
      const file = await downloadOf(() => press("Control+s"));
      const files = unzipSync(file.bytes);
      const game = Object.keys(files).find((name) => name.endsWith(".rogue.json"));
      return { ...file, game: JSON.parse(Buffer.from(files[game])), art: Buffer.from(files[PICTURE]) };
    },
  };
}
