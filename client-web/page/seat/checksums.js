// How the page tells the hub what it holds, and applies the hub's patches. docs/protocol.md has the rules.

const STEPS = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});
const utf8 = new TextEncoder();

/** CRC-32. A page on plain http is given no hash function. @param {string} text */
export function checksum(text) {
  return (
    ~utf8.encode(text).reduce((sum, byte) => STEPS[(sum ^ byte) & 255] ^ (sum >>> 8), -1) >>> 0
  );
}

/** @param {string} id @param {number} buckets */
export function bucketOf(id, buckets) {
  return checksum(id) % buckets;
}

/** @param {Iterable<Wire.Card>} cards @param {number} buckets */
export function bucketSums(cards, buckets) {
  const sums = new Uint32Array(buckets);
  for (const { id, kind, group, rank, name, privacy, about, rows } of cards) {
    // As the hub writes it: in this order, and with nothing empty.
    const rest = { about: about || undefined, rows: rows?.length ? rows : undefined };
    const json = JSON.stringify({ id, kind, group, rank, name, privacy, ...rest });
    sums[bucketOf(id, buckets)] ^= checksum(json);
  }
  return [...sums];
}

/** @param {string} old @param {Wire.Splice[]} [patch] */
export function patched(old, patch = []) {
  const pieces = old.match(/[^}]*}|[^}]+/g) ?? [];
  let at = 0;
  const step = (/** @type {Wire.Splice} */ { keep = 0, skip = 0, add = "" }) => {
    const kept = pieces.slice(at, at + keep).join("");
    at += keep + skip;
    return kept + add;
  };
  return patch.map(step).join("");
}
