// Tells of the news to those who cannot see the story: a screen reader, or a phone on another tab.

import { isRetraction } from "../seat/retraction";
import { plain } from "../text/text";
import type { Desk } from "./desk";

const MATTER_TITLES: Record<string, string> = {
  roll: "Roll",
  loan: "You could help",
  clue: "A clue is earned",
  twist: "Twist",
  due: "Event",
  review: "Scene over",
  whisper: "Whisper",
  deadline: "Deadline",
  objection: "Objection",
  peril: "Danger",
  ahead: "Ahead of the others",
  turn: "Your turn",
};

export function matterTitle({ kind = "" }: Wire.Pending) {
  return MATTER_TITLES[kind] ?? "Waiting";
}

function inWords({ privacy, who, text, details }: Wire.Entry) {
  return [privacy, who, plain(text), details?.map(plain).join(". ")].filter(Boolean).join(" ");
}

function sceneInWords({ title, here = [], danger, memory }: Wire.Scene) {
  const names = here.map(({ name, dead }) => (dead ? `${name}, dead` : name));
  const company = names.length > 0 && `Here: ${names.join("; ")}`;
  return [title, danger && "Danger", company, plain(memory)].filter(Boolean).join(". ");
}

export class Reports {
  private scene = "";
  private matters: (string | undefined)[] = [];

  constructor(private readonly desk: Desk) {
    const { link } = desk.seat;
    link.on("welcome", (welcome) => this.welcomed(welcome));
    link.on("news", ({ entries = [] }) => {
      this.tellOfScene();
      this.tellOf(entries);
      this.tellOfMatters();
    });
  }

  private welcomed({ log = [], notices = [], lasting_notice, retracted }: Wire.Welcome) {
    this.tellOfScene();
    // Its news went with everything else that was on show.
    if (retracted !== undefined) this.tellOf(log.filter(isRetraction).slice(-1));
    for (const text of notices.filter((_, at) => at !== lasting_notice)) {
      this.desk.seat.log.addAnswer([[{ text }]], { quiet: true });
      this.desk.announcer.say(text);
    }
    this.tellOfMatters();
    this.desk.line.refresh();
  }

  private tellOf(entries: Wire.Entry[]) {
    const { announcer, notices, seat, tabs } = this.desk;
    for (const entry of entries) announcer.say(inWords(entry));
    // Somebody else's whisper waits among the matters.
    const isWaiting = ({ kind, who }: Wire.Entry) =>
      kind === "whisper" && who !== seat.table.status.value.name;
    const passing = entries.filter((entry) => !entry.quiet && !isWaiting(entry));
    if (passing.length > 0 && !tabs.isStoryInSight.value) notices.news.value = passing.slice(-1);
  }

  private tellOfScene() {
    const { isWatcher, status } = this.desk.seat.table;
    // A television tells of its own.
    const scene = isWatcher.value && this.desk.tabs.isWide.value ? undefined : status.value.scene;
    const words = scene ? sceneInWords(scene) : "";
    if (words && words !== this.scene) this.desk.announcer.say(words);
    this.scene = words;
  }

  private tellOfMatters() {
    const all = this.desk.seat.waiting.matters.value;
    const fresh = all.filter(({ id }) => !this.matters.includes(id)).map(matterTitle);
    if (fresh.length > 0) this.desk.announcer.say(`Waiting for you: ${fresh.join(", ")}.`);
    this.matters = all.map(({ id }) => id);
  }
}
