// One WebSocket to the hub. Nothing is sent or believed on it but through Noise.

import { initiate } from "./noise.js";
import { Pieces } from "./pieces.js";

const SUBPROTOCOL = "garou.v1.json.noise";
/** No JSON starts with it. */
const GZIP_FIRST_BYTE = 0x1f;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

async function unzipped(bytes: Uint8Array): Promise<Wire.Update> {
  const zipped = new Blob([bytes as BlobPart]).stream();
  const text = await new Response(zipped.pipeThrough(new DecompressionStream("gzip"))).text();
  return JSON.parse(text);
}

interface Hooks {
  /** Something has come, if only part of a message. */
  stirred(): void;
  heard(update: Wire.Update): void;
  /** A message could not be unzipped. `lost` follows. */
  choked(): void;
  /** It has closed, or a message could not be read. Nothing more is heard. */
  lost(): void;
}

export class Socket {
  private readonly wire = new WebSocket(`ws://${location.host}/`, SUBPROTOCOL);
  private readonly handshake = initiate(encoder.encode(SUBPROTOCOL));
  private isClosed = false;
  /** From the end of the handshake. */
  private pieces?: Pieces;
  /** What is being unzipped, and all that came after it. */
  private queue?: Promise<void>;

  constructor(private readonly hooks: Hooks) {
    this.wire.binaryType = "arraybuffer";
    this.wire.onopen = () => this.wire.send(this.handshake.first);
    this.wire.onmessage = ({ data }) => this.receive(new Uint8Array(data));
    this.wire.onclose = () => this.inTurn(() => this.fail());
  }

  send(request: Wire.Request) {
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
  private fail() {
    if (this.isClosed) return;
    this.close();
    this.hooks.lost();
  }

  private receive(frame: Uint8Array) {
    let update: Wire.Update;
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

  private decrypted(frame: Uint8Array) {
    if (this.pieces) return this.pieces.open(frame);
    this.pieces = new Pieces(this.handshake.finish(frame));
    return undefined;
  }

  private async unzip(message: Uint8Array) {
    const update = await unzipped(message).catch(() => {
      this.hooks.choked();
      this.fail();
    });
    if (update && !this.isClosed) this.hooks.heard(update);
  }

  private inTurn(step: () => Promise<void> | void) {
    const last: Promise<void> = Promise.resolve(this.queue)
      .then(() => (this.isClosed ? undefined : step()))
      .catch(reportError)
      .then(() => {
        if (this.queue === last) this.queue = undefined;
      });
    this.queue = last;
  }
}
