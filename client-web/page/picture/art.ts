// The drawings and the fonts. They come after the seat is playing, and nothing waits for them.

import { signal } from "@preact/signals";

export interface Drawing {
  ink: string;
  /** What is cut out of it. */
  cut?: string;
}

/** Every drawing is in a square of this side. */
export const BOX = 512;
const RETRY_MS = 5000;
const FONTS: { family: string; file: string; face?: FontFaceDescriptors }[] = [
  { family: "IM Fell English", file: "fell" },
  { family: "Alegreya", file: "alegreya" },
  { family: "Alegreya", file: "alegreya-bold", face: { weight: "700" } },
  { family: "Alegreya", file: "alegreya-italic", face: { style: "italic" } },
];

export const drawings = signal(new Map<string, Drawing>());
/** Text must be measured again once they have. */
export const haveFontsCome = signal(false);
const loading = signal<Promise<void> | undefined>(undefined);

/** Tries until the hub answers. */
async function fetched(file: string): Promise<ArrayBuffer> {
  for (;;) {
    try {
      const answer = await fetch(`/${file}`, { priority: "low" });
      if (answer.ok) return await answer.arrayBuffer();
    } catch {
      // The link has dropped, which the page says for itself.
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function load() {
  const rows = new TextDecoder().decode(await fetched("drawings.txt")).split("\n");
  const columns = rows.map((row) => row.split("\t"));
  drawings.value = new Map(columns.map(([name, ink, cut]) => [name, { ink, cut }]));

  // One at a time leaves a slow link room for play, and all at once moves the text only once.
  const faces = [];
  for (const { family, file, face } of FONTS) {
    faces.push(new FontFace(family, await fetched(`${file}.woff2`), face));
  }
  // A browser may be set to refuse fonts, and then its own will do.
  await Promise.allSettled(faces.map((face) => face.load()));
  for (const face of faces) document.fonts.add(face);
  haveFontsCome.value = true;
}

/** Call it as often as you like. */
export function loadArt() {
  return (loading.value = loading.peek() ?? load());
}
