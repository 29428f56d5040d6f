// The page's end of Noise_NN_25519_ChaChaPoly_SHA256. A page on plain http has no Web Crypto, so the
// primitives are noble's. The names are those of section 5 of the Noise specification.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { x25519 } from "@noble/curves/ed25519.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** It has 32 bytes, so it is the first hash as it stands. */
export const PROTOCOL = "Noise_NN_25519_ChaChaPoly_SHA256";
export const KEY_BYTES = 32;
const NOTHING = new Uint8Array();

/** One direction of a link. */
export class CipherState {
  /** @param {Uint8Array} key */
  constructor(key) {
    this.key = key;
    this.count = 0n;
  }

  /** @param {Uint8Array} associated */
  next(associated) {
    const nonce = new Uint8Array(12);
    new DataView(nonce.buffer).setBigUint64(4, this.count++, true);
    return chacha20poly1305(this.key, nonce, associated);
  }

  /** @param {Uint8Array} plain @param {Uint8Array} [associated] */
  encrypt(plain, associated = NOTHING) {
    return this.next(associated).encrypt(plain);
  }

  /**
   * Throws if the message was changed, or is not the next. The link is then of no more use.
   * @param {Uint8Array} sealed
   * @param {Uint8Array} [associated]
   */
  decrypt(sealed, associated = NOTHING) {
    return this.next(associated).decrypt(sealed);
  }
}

/** What both ends of a handshake work out alike. */
export class SymmetricState {
  /** @param {Uint8Array} prologue */
  constructor(prologue) {
    /** @type {Uint8Array} */
    this.chainingKey = utf8ToBytes(PROTOCOL);
    /** @type {Uint8Array} */
    this.hash = this.chainingKey;
    this.mixHash(prologue);
  }

  /** @param {Uint8Array} data */
  mixHash(data) {
    this.hash = sha256(concatBytes(this.hash, data));
  }

  /** @param {Uint8Array} material */
  twoKeys(material) {
    const both = hkdf(sha256, material, this.chainingKey, NOTHING, 2 * KEY_BYTES);
    return [both.slice(0, KEY_BYTES), both.slice(KEY_BYTES)];
  }

  /** @param {Uint8Array} shared */
  mixKey(shared) {
    const [chainingKey, key] = this.twoKeys(shared);
    this.chainingKey = chainingKey;
    return new CipherState(key);
  }

  /** The initiator sends with the first. */
  split() {
    return this.twoKeys(NOTHING).map((key) => new CipherState(key));
  }
}

/**
 * Starts a handshake. Only a test vector has a payload, or chooses the secret.
 * @param {Uint8Array} prologue
 * @param {Uint8Array} [payload]
 * @param {Uint8Array} [secret]
 */
export function initiate(prologue, payload = NOTHING, secret = randomBytes(KEY_BYTES)) {
  const state = new SymmetricState(prologue);
  // `getPublicKey` gives the same, but first builds tables that only pay off over many keys.
  const own = x25519.scalarMult(secret, x25519.GuBytes);
  state.mixHash(own);
  state.mixHash(payload);

  /** Throws if the reply is not to this handshake. @param {Uint8Array} reply */
  function finish(reply) {
    const theirs = reply.subarray(0, KEY_BYTES);
    state.mixHash(theirs);
    const cipher = state.mixKey(x25519.getSharedSecret(secret, theirs));
    const payload = cipher.decrypt(reply.subarray(KEY_BYTES), state.hash);
    const [sending, receiving] = state.split();
    return { payload, sending, receiving };
  }

  return { first: concatBytes(own, payload), finish };
}
