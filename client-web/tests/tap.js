// Stands between a page and its hub, with a Noise link to each, so that tests can read and change
// what passes. That takes control of the socket: a mere listener can do neither.

import { gunzipSync } from "node:zlib";
import { x25519 } from "@noble/curves/ed25519.js";
import { initiate, KEY_BYTES, SymmetricState } from "../page/seat/noise.js";
import { Pieces } from "../page/seat/pieces.js";

const PROLOGUE = Buffer.from("garou.v1.json.noise");

export function textOf(message) {
  return String(message[0] === 0x1f ? gunzipSync(message) : message);
}

function respond(first) {
  const { secretKey, publicKey } = x25519.keygen();
  const state = new SymmetricState(PROLOGUE);
  const theirs = first.subarray(0, KEY_BYTES);
  for (const data of [theirs, first.subarray(KEY_BYTES), publicKey]) state.mixHash(data);
  const cipher = state.mixKey(x25519.getSharedSecret(secretKey, theirs));
  const reply = Buffer.concat([publicKey, cipher.encrypt(new Uint8Array(), state.hash)]);
  const [receiving, sending] = state.split();
  return { reply, pieces: new Pieces({ sending, receiving }) };
}

/** One of Playwright's two ends of a routed socket. */
class End {
  constructor(route, shakeHands, hear) {
    this.route = route;
    route.onMessage((frame) => {
      if (!this.pieces) return shakeHands(frame);
      const message = this.pieces.open(frame);
      if (message) hear(Buffer.from(message));
    });
  }

  send(message) {
    for (const piece of this.pieces.seal(Buffer.from(message))) this.route.send(Buffer.from(piece));
  }
}

/** The page is answered only once the hub has answered, as it would be with nothing between. */
export function tap(route, { fromPage, fromHub }) {
  const handshake = initiate(PROLOGUE);
  let response;
  const askTheHub = (first) => {
    response = respond(first);
    hub.route.send(Buffer.from(handshake.first));
  };
  const answerThePage = (reply) => {
    hub.pieces = new Pieces(handshake.finish(reply));
    page.pieces = response.pieces;
    page.route.send(response.reply);
  };
  const page = new End(route, askTheHub, fromPage);
  const hub = new End(route.connectToServer(), answerThePage, fromHub);
  return { page, hub };
}
