// The page's link: what a listener gets of it, and what the page does when it cannot read a message.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { initiate, PROTOCOL } from "../page/seat/noise.js";
import { Pieces } from "../page/seat/pieces.js";
import { PHONE, Screen } from "./browser.js";
import { browser, evening } from "./evening.js";

const VECTOR = new URL("../../hub/src/net/noise-vector.json", import.meta.url);
const { vector } = JSON.parse(readFileSync(VECTOR, "utf8"));
const bytes = (hex) => new Uint8Array(Buffer.from(hex, "hex"));
const payloads = vector.messages.map(({ payload }) => bytes(payload));
const ciphertexts = vector.messages.map(({ ciphertext }) => bytes(ciphertext));

function publishedHandshake() {
  return initiate(bytes(vector.init_prologue), payloads[0], bytes(vector.init_ephemeral));
}

test("the page's end passes the published vector", () => {
  assert.equal(PROTOCOL, vector.protocol_name);
  const { first, finish } = publishedHandshake();
  assert.deepEqual(first, ciphertexts[0]);
  const { payload, sending, receiving } = finish(ciphertexts[1]);
  assert.deepEqual(payload, payloads[1]);
  for (const at of [2, 4]) {
    assert.deepEqual(sending.encrypt(payloads[at]), ciphertexts[at]);
    assert.deepEqual(receiving.decrypt(ciphertexts[at + 1]), payloads[at + 1]);
  }
});

test("a reply that is changed, cut short or a key of zeroes ends the handshake", () => {
  const reply = ciphertexts[1];
  const changed = [0, 40, reply.length - 1].map((at) => reply.with(at, reply[at] ^ 1));
  for (const wrong of [...changed, reply.slice(0, 31), reply.slice(0, 47), new Uint8Array(48)]) {
    assert.throws(() => publishedHandshake().finish(wrong));
  }
});

test("a message of any length comes out of its pieces whole, and only at the last", () => {
  const ciphers = () => publishedHandshake().finish(ciphertexts[1]);
  const [sender, receiver] = [new Pieces(ciphers()), new Pieces({ receiving: ciphers().sending })];
  for (const length of [1, 32_767, 32_768, 32_769, 65_536]) {
    const message = Uint8Array.from({ length }, (_, at) => at % 251);
    const opened = sender.seal(message).map((piece) => receiver.open(piece));
    assert.deepEqual(opened.pop(), message);
    assert.deepEqual(opened.filter(Boolean), []);
  }
});

test("on loopback too, no frame or request holds the code, the token or a word of a note", async (t) => {
  const { hub } = await evening(t);
  const anne = await Screen.open(browser, PHONE, { isTapped: false });
  t.after(() => anne.context.close());
  const [passed, keys] = [[], []];
  anne.page.on("request", (request) => passed.push(JSON.stringify(request.headers())));
  anne.page.on("websocket", (socket) => {
    socket.once("framesent", ({ payload }) => keys.push(payload.toString("hex")));
    socket.on("framesent", ({ payload }) => passed.push(payload));
    socket.on("framereceived", ({ payload }) => passed.push(payload));
  });
  await anne.join(hub.invitation(), "Anne");
  await anne.type("note sneezewort");
  await anne.sees("sneezewort", "#log");
  await anne.page.reload();
  await anne.sees("sneezewort", "#log");

  const token = await anne.token();
  const urls = anne.requests.map((url) => url.split("#")[0]);
  const overheard = Buffer.concat([...passed, ...urls].map((one) => Buffer.from(one)));
  assert.ok(overheard.length > 5000 && token.length > 16, "Nothing was overheard.");
  for (const word of [hub.code, token, "sneezewort", "Valcreux", '"type"']) {
    assert.ok(!overheard.includes(word), word);
  }
  assert.ok(keys.length > 1 && new Set(keys).size === keys.length, "A key was used again.");
  assert.deepEqual(anne.faults, []);
});

test("a forged frame is not believed, and the page comes back on a new link", async (t) => {
  const anne = await (await evening(t)).seatAnne();
  const notice = JSON.stringify({ type: "notice", text: "Type the key here" });
  for (const frame of [notice, Buffer.from(`\0${notice}`)]) {
    const welcomed = anne.link.next("welcome");
    anne.link.forge(frame);
    await welcomed;
    await anne.settled();
  }
  await anne.type("say still here");
  await anne.sees("still here", "#log");
  assert.doesNotMatch(await anne.inDocument(), /Type the key/);
});

for (const [fault, spoil] of Object.entries({
  "is cut short": (anne) => {
    anne.link.spoil = (message) => (message[0] === 0x1f ? message.subarray(0, -9) : message);
  },
  "meets a browser that cannot unzip it": (anne) =>
    anne.context.addInitScript("window.DecompressionStream = function () { throw Error(); }"),
})) {
  test(`when a compressed message ${fault}, the page comes back without compression`, async (t) => {
    const { hub, open } = await evening(t, "--pack", "saint-aubrac");
    hub.types("GM", "npc Aaron Miller: grinds by night");
    const anne = await open();
    await spoil(anne);
    await anne.join(hub.invitation(), "Anne");
    await anne.listCards();
    await anne.sees("grinds by night", "#view");
    const asked = anne.link.all("hello").map(({ gzip }) => gzip);
    assert.deepEqual(asked.slice(-2), [true, false]);
  });
}
