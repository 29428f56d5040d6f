// `node phone.js URL KEY`: the real page on a phone and a GM's laptop, doing all that a listener would
// like to hear. scripts/lan runs it on a host of a private network, and reads the token that it prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LAPTOP, launch, LINE, PHONE, Screen } from "./browser.js";

const [url, key] = process.argv.slice(2);
const { host, hostname } = new URL(url);
const browser = await launch(hostname);
const open = (device) => Screen.open(browser, device, { isTapped: false });

const anne = await open(PHONE);
await anne.join(url, "Anne");
await anne.type("note sneezewort");
await anne.sees("sneezewort", "#log");
await anne.enter(LINE, "note an unsent toadflax");
await anne.settled();
await anne.page.reload();
await anne.sees("sneezewort", "#log");

const gm = await open(LAPTOP);
await gm.joinWithKey({ address: host, key });
await gm.type("whisper Anne: feverfew");
await anne.sees("feverfew", "#waiting");

await gm.findMove("obsidian", "Import");
const note = { name: "Hellebore.md", mimeType: "text/plain", buffer: Buffer.from("GM: henbane") };
await gm.field("Files").setInputFiles(note);
await gm.tap("List what it would add", "#sheet");
await gm.sees("henbane", "body");

await anne.openMenu();
await anne.tap("Save the story", "#sheet");
await anne.field("My own notes and whispers").check();
const downloaded = anne.page.waitForEvent("download");
await anne.tap("Save", "#sheet");
assert.match(readFileSync(await (await downloaded).path(), "utf8"), /sneezewort/);

assert.deepEqual([...anne.faults, ...gm.faults], []);
console.log(`token: ${await anne.token()}`);
await browser.close();
