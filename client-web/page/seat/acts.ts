// Acts on their way to the hub. Each keeps its id until it is answered, so it can be sent again
// after a lost link, a reload or a closed tab, and still acts once.

import type { Link } from "./link";
import type { Draft, Sent, Storage } from "./storage";
import type { Table } from "./table";

export function randomName() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** News between two taps changes the target, and not what was meant. */
function wording({ line, act, pc }: Wire.Play) {
  return JSON.stringify([line, act, pc]);
}

function isSame(one: Wire.ActId, other: Wire.ActId) {
  return one.client === other.client && one.count === other.count;
}

export class Acts {
  /** Fresh for each load, because a duplicated tab inherits the storage. */
  private readonly client = randomName();
  private count = 0;

  constructor(
    private readonly link: Link,
    private readonly storage: Storage,
    private readonly table: Table,
  ) {}

  get unanswered() {
    return this.storage.get("unanswered") ?? [];
  }

  isOnItsWay({ line }: Wire.Offer) {
    return Boolean(line) && this.unanswered.some((sent) => sent.play.line === line);
  }

  play(move: Wire.Play, { draft, label }: { draft?: Draft; label?: string } = {}) {
    const usual = { pc: this.table.actingPc?.name, ask_first: true, pointed: !draft?.line };
    const play = { ...usual, ...move, target: this.table.targetOf(move) };
    // A move that seems to do nothing gets made again.
    if (this.unanswered.some((one) => wording(one.play) === wording(play))) return;
    this.sendAnew({ play, draft, label });
  }

  /** Under a new id, even if the like of it is on its way. */
  sendAnew(act: Omit<Sent, "id">) {
    const id = { client: this.client, count: ++this.count };
    const sent = { wasConcealed: this.storage.isConcealed, ...act, id };
    this.storage.set({ unanswered: [...this.unanswered, sent] });
    this.storage.acts = [...this.storage.acts, sent];
    if (this.table.isLive.peek()) this.send(sent);
  }

  /** Those that a closed tab left come first. */
  sendUnanswered() {
    const own = this.unanswered;
    const left = this.storage.acts.filter(({ id }) => !own.some((one) => isSame(one.id, id)));
    this.storage.set({ unanswered: [...left, ...own] });
    for (const sent of this.unanswered) this.send(sent);
  }

  /** Strikes an act off, and returns it if it was still waiting. */
  answered(id: Wire.ActId) {
    const sent = this.unanswered.find((one) => isSame(one.id, id));
    this.storage.set({ unanswered: this.unanswered.filter((one) => one !== sent) });
    this.storage.acts = this.storage.acts.filter((one) => !isSame(one.id, id));
    return sent;
  }

  private send({ id, play }: Sent) {
    this.link.send({ type: "play", id, ...play });
  }
}
