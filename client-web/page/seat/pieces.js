// Messages of any length over Noise, whose own hold under 64 KiB. Each piece starts with a mark.

import { concatBytes } from "@noble/hashes/utils.js";

const PIECE_BYTES = 32 * 1024;
const LAST_PIECE = 0;
const MORE_FOLLOWS = 1;

/** @typedef {import("./noise.js").CipherState} CipherState */

export class Pieces {
  /** @param {{ sending: CipherState, receiving: CipherState }} ciphers */
  constructor({ sending, receiving }) {
    this.sending = sending;
    this.receiving = receiving;
    /** @type {Uint8Array[]} */
    this.arrived = [];
  }

  /** All that it returns must be sent, in order. @param {Uint8Array} message */
  seal(message) {
    const pieces = [];
    for (let at = 0; at < message.length; at += PIECE_BYTES) {
      const end = at + PIECE_BYTES;
      const mark = Uint8Array.of(end < message.length ? MORE_FOLLOWS : LAST_PIECE);
      pieces.push(this.sending.encrypt(concatBytes(mark, message.subarray(at, end))));
    }
    return pieces;
  }

  /** Returns a message once its last piece has come. @param {Uint8Array} sealed */
  open(sealed) {
    const piece = this.receiving.decrypt(sealed);
    this.arrived.push(piece.subarray(1));
    return piece[0] === LAST_PIECE ? concatBytes(...this.arrived.splice(0)) : undefined;
  }
}
