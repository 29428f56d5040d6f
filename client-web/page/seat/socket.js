// One WebSocket to the hub. Nothing is sent or believed on it but through Noise.

import { initiate } from "./noise.js";
import { Pieces } from "./pieces.js";

const SUBPROTOCOL = "garou.v1.json.noise";
/** No JSON starts with it. */
const GZIP_FIRST_BYTE = 0x1f;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Once a message has failed to unzip, this page asks for none that are compressed. */
export let canUnzip = "DecompressionStream" in window;

/** @param {Uint8Array} bytes */
async function unzipped(bytes) {
  const zipped = new Blob([/** @type {BlobPart} */ (bytes)]).stream();
  const text = await new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).text();
  return JSON.parse(text);
}

/**
 * @typedef {object} Hooks
 * @property {() => void} stirred Something has come, if only part of a message.
 * @property {(update: Wire.Update) => void} heard
 * @property {() => void} lost It has closed, or a message could not be read. Nothing more is heard.
 */

export class Socket {
  /** @param {Hooks} hooks */
  constructor(hooks) {
    this.hooks = hooks;
    this.isClosed = false;
    /** From the end of the handshake. @type {Pieces | undefined} */
    this.pieces = undefined;
    /** What is being unzipped, and all that came after it. @type {Promise<void> | undefined} */
    this.queue = undefined;

    this.wire = new WebSocket(`ws://${location.host}/`, SUBPROTOCOL);
    this.handshake = initiate(encoder.encode(SUBPROTOCOL));
    this.wire.binaryType = "arraybuffer";
    this.wire.onopen = () => this.wire.send(this.handshake.first);
    this.wire.onmessage = ({ data }) => this.receive(new Uint8Array(data));
    this.wire.onclose = () => this.inTurn(() => this.fail());
  }

  /** @param {Wire.Request} request */
  send(request) {
    if (!this.pieces || this.wire.readyState !== WebSocket.OPEN) return;
    const message = encoder.encode(JSON.stringify(request));
    for (const piece of this.pieces.seal(message)) this.wire.send(piece);
  }

  close() {
    this.isClosed = true;
    this.wire.onopen = this.wire.onmessage = this.wire.onclose = null;
    this.wire.close();
  }

  /** To skip a message and go on would leave a page that looks live, and lacks part of the table. */
  fail() {
    if (this.isClosed) return;
    this.close();
    this.hooks.lost();
  }

  /** @param {Uint8Array} frame */
  receive(frame) {
    let update;
    try {
      const message = this.decrypted(frame);
      this.hooks.stirred();
      if (!message) return;
      if (message[0] === GZIP_FIRST_BYTE) return this.inTurn(() => this.unzip(message));
      update = JSON.parse(decoder.decode(message));
    } catch {
      return this.fail();
    }
    if (this.queue) this.inTurn(() => this.hooks.heard(update));
    else this.hooks.heard(update);
  }

  /** @param {Uint8Array} frame */
  decrypted(frame) {
    if (this.pieces) return this.pieces.open(frame);
    this.pieces = new Pieces(this.handshake.finish(frame));
    return undefined;
  }

  /** @param {Uint8Array} message */
  async unzip(message) {
    const update = await unzipped(message).catch(() => {
      canUnzip = false;
      this.fail();
    });
    if (!this.isClosed) this.hooks.heard(update);
  }

  /** @param {() => Promise<void> | void} step */
  inTurn(step) {
    const last = Promise.resolve(this.queue)
      .then(() => (this.isClosed ? undefined : step()))
      .catch(reportError)
      .then(() => {
        if (this.queue === last) this.queue = undefined;
      });
    this.queue = last;
  }
}
