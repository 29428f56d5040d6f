// Sending files of notes from this device. The hub reads them, and asks before it adds anything.

import type { Seat } from "../seat/seat";
import { OUT_OF_REACH } from "./notices";

const NOTES = /\.(md|markdown|csv|tsv|json|txt)$/i;
/** With its path and in base64, a piece fits one message. */
const PIECE_BYTES = 44 * 1024;
const MOST_FILES = 10_000;
const MOST_BYTES = 16 * 1024 * 1024;

export function pathOf(file: File) {
  return file.webkitRelativePath || file.name;
}

/** Hidden folders are left out, and pictures go only as far as there is room. */
export function worthSending(chosen: File[]) {
  const files = chosen.filter((file) => !pathOf(file).includes("/."));
  files.sort((one, other) => (pathOf(one) < pathOf(other) ? -1 : 1));
  const notes = files.filter(({ name }) => NOTES.test(name));
  const others = files.filter(({ name }) => !NOTES.test(name));
  return [...notes, ...others.slice(0, Math.max(0, MOST_FILES - notes.length))];
}

/** Anything but notes, such as a picture, goes by name alone. */
async function sendPieces({ link }: Seat, files: File[]) {
  let first = true;
  for (const file of files) {
    const bytes = new Uint8Array(NOTES.test(file.name) ? await file.arrayBuffer() : []);
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) {
      const content = btoa(String.fromCharCode(...bytes.subarray(at, at + PIECE_BYTES)));
      link.send({ type: "upload", first, path: pathOf(file), content });
      first = false;
    }
  }
}

/** Returns why they could not be sent, if they could not. */
export async function upload(seat: Seat, files: File[]) {
  const bytes = files.reduce((sum, { name, size }) => sum + (NOTES.test(name) ? size : 0), 0);
  if (files.length === 0) return "Choose some files or a folder first.";
  if (files.length > MOST_FILES || bytes > MOST_BYTES) {
    return "Notes may be at most 10,000 files and 16 MiB in all. Import them in parts.";
  }
  if (!seat.table.isLive.value) return OUT_OF_REACH;
  try {
    await sendPieces(seat, files);
    return undefined;
  } catch {
    return "A file has changed or gone since it was chosen. Choose it again.";
  }
}
