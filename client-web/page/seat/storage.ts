// What the browser keeps: seats' tokens and unanswered acts for good, and one tab's typing until it closes.
// The host's key is never among them. Released pages stored these keys and fields, so none is renamed.

import { computed, type ReadonlySignal, signal } from "@preact/signals";

export interface StoredSeat {
  seat: number;
  name: string;
  token: string;
  gm: boolean;
  unanswered?: Sent[];
}

export interface Form {
  title: string;
  act: Wire.Act;
  /** The fields that the user wrote, where the hub filled the rest. */
  typed?: string[];
  /** The fields that its offer left open. With none, it would be another move. */
  needed?: string[];
  /** Of the offer that opened it. */
  target?: string;
}

export interface Draft {
  line?: string;
  target?: string;
  form?: Form;
}

export interface Returned extends Draft {
  reason?: string;
}

export interface Sent {
  id: Wire.ActId;
  play: Wire.Play;
  /** What to give back if the act is not done. */
  draft?: Draft;
  /** What to call it until it is answered. */
  label?: string;
  wasConcealed?: boolean;
}

export interface TabStorage {
  /** The id of the table that the rest belongs to. */
  table?: string;
  /** The seat that the unanswered acts and the drafts belong to. */
  seat?: number;
  /** Which copy of the table's file this tab last sat at. */
  copy?: string;
  /** The user has yet to take note of it. */
  hasChangedCopy?: boolean;
  code?: string;
  /** What gets this tab back in. */
  pass?: Wire.Hello;
  /** Opens a new seat whose welcome was lost. */
  claim?: string;
  hasLeft?: boolean;
  curtain?: boolean;
  /** The seat whose view the GM has borrowed. */
  viewing?: string;
  /** The id of the newest log entry that this tab was sent. */
  newest?: string;
  tab?: string;
  pc?: string;
  unanswered?: Sent[];
  line?: string;
  /** Of the offer that was put in the line. */
  target?: string;
  form?: Form;
  /** What was being typed when the screen was concealed. */
  behindCurtain?: Draft;
  /** Words that were not played, and have yet to be given back. */
  returned?: Returned[];
  /** The checksum of the piece of guidance that the user has closed. */
  closedGuide?: number;
}

type Area = "localStorage" | "sessionStorage";

function read(area: Area, key: string) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function write(area: Area, key: string, value: unknown) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // With storage blocked or full the page still plays, until it is reloaded.
  }
}

export class Storage {
  private readonly contents = signal<TabStorage>(read("sessionStorage", "garou") ?? {});
  private readonly fields = new Map<keyof TabStorage, ReadonlySignal>();

  /** A view that reads a field is drawn again when that field changes, and not for the others. */
  get<Key extends keyof TabStorage>(key: Key): TabStorage[Key] {
    const field = this.fields.get(key) ?? computed(() => this.contents.value[key]);
    this.fields.set(key, field);
    return field.value;
  }

  /** All of it, for code that draws nothing. */
  get all(): Readonly<TabStorage> {
    return this.contents.peek();
  }

  set(changes: TabStorage) {
    this.replace({ ...this.all, ...changes });
  }

  replace(contents: TabStorage) {
    write("sessionStorage", "garou", contents);
    this.contents.value = contents;
  }

  /** The curtain is drawn or a player's view is borrowed, so others may be looking. */
  get isConcealed() {
    return Boolean(this.get("curtain") || this.get("viewing"));
  }

  /** Where this table's seats are kept, for every tab. */
  get seatsKey() {
    return `garou:${this.all.table}`;
  }

  /** This table's, the last used first. */
  get seats(): StoredSeat[] {
    const seats = read("localStorage", this.seatsKey);
    return Array.isArray(seats) ? seats : [];
  }

  private set seats(seats: StoredSeat[]) {
    write("localStorage", this.seatsKey, seats);
  }

  keepSeat(kept: StoredSeat) {
    const old = this.seats.find(({ seat }) => seat === kept.seat);
    this.seats = [{ ...old, ...kept }, ...this.seats.filter(({ seat }) => seat !== kept.seat)];
  }

  /** Seats are renamed, and the screen changes hands. */
  updateSeats(seats: Wire.Seat[]) {
    const kept = this.seats.map((one) => {
      const seat = seats.find(({ id = 0 }) => id === one.seat);
      return seat ? { ...one, name: seat.name, gm: seat.gm ?? false } : one;
    });
    if (kept.length > 0) this.seats = kept;
  }

  forgetSeat(token: string | undefined) {
    this.seats = this.seats.filter((kept) => kept.token !== token);
  }

  /** This seat's, from every tab, so that closing one loses none. */
  get acts() {
    return this.seats.find(({ seat }) => seat === this.all.seat)?.unanswered ?? [];
  }

  set acts(unanswered: Sent[]) {
    this.seats = this.seats.map((one) =>
      one.seat === this.all.seat ? { ...one, unanswered } : one,
    );
  }

  /** Which copy of the table's file this tab, or else this browser, last sat at. */
  get copy(): string | undefined {
    return this.all.copy ?? read("localStorage", `${this.seatsKey}:copy`) ?? undefined;
  }

  set copy(copy: string | undefined) {
    this.set({ copy });
    write("localStorage", `${this.seatsKey}:copy`, copy);
  }
}
