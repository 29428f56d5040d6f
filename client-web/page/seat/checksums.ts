// How the page tells the hub what it holds, and applies the hub's patches. docs/protocol.md has the rules.

const STEPS = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});
const utf8 = new TextEncoder();

/** CRC-32. A page on plain http is given no hash function. */
export function checksum(text: string) {
  let sum = -1;
  for (const byte of utf8.encode(text)) sum = STEPS[(sum ^ byte) & 255] ^ (sum >>> 8);
  return ~sum >>> 0;
}

export function bucketOf(id: string, buckets: number) {
  return checksum(id) % buckets;
}

export function bucketSums(cards: Iterable<Wire.Card>, buckets: number) {
  const sums = new Uint32Array(buckets);
  for (const { id, kind, group, rank, name, privacy, about, picture, colour, rows } of cards) {
    // As the hub writes it: in this order, and with nothing empty.
    const head = { id, kind, group, rank, name, privacy, about: about || undefined };
    const json = JSON.stringify({
      ...head,
      picture,
      colour,
      rows: rows?.length ? rows : undefined,
    });
    sums[bucketOf(id, buckets)] ^= checksum(json);
  }
  return [...sums];
}

export function patched(old: string, patch: Wire.Splice[] = []) {
  const pieces = old.match(/[^}]*}|[^}]+/g) ?? [];
  let at = 0;
  const step = ({ keep = 0, skip = 0, add = "" }: Wire.Splice) => {
    const kept = pieces.slice(at, at + keep).join("");
    at += keep + skip;
    return kept + add;
  };
  return patch.map(step).join("");
}
