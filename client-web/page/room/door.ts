// Getting a seat, and getting it back: by a token, the table's code, or the host's key or pass.

import { batch, signal } from "@preact/signals";
import { randomName } from "../seat/acts";
import type { StoredSeat } from "../seat/storage";
import type { Desk } from "./desk";

const PROTOCOL = 1;
const SLOW_RETRY_MS = 5000;
const UNKNOWN_SEAT =
  "The table no longer knows this device. It was signed out, or the table went back to an earlier copy.";
const NO_ANSWER = "The table does not answer. Is this device on the host's Wi-Fi? Trying again.";

interface Outside {
  /** `asking` has the form. At `knocking`, the host has been asked for a seat that is taken. */
  stage: "finding" | "asking" | "knocking";
  word?: string;
}

/** Whoever opens a GM's screen again may have company. */
export function resuming({ token, gm }: StoredSeat): Wire.Hello {
  return { token, curtain: gm };
}

export class Door {
  /** Nothing, once seated. */
  readonly outside = signal<Outside | undefined>({ stage: "finding" });
  readonly seatNames = signal<string[]>([]);
  readonly isOpenTable = signal(false);
  /** The table by its `.local` name, for a browser that allows no socket to a bare address. */
  readonly otherAddress = signal<string | undefined>(undefined);

  private readonly seat = this.desk.seat;
  private readonly storage = this.desk.seat.storage;
  /** What the user has just asked for. It may hold the key, so it is never stored. */
  private attempt?: Wire.Hello;
  private isArriving = false;
  /** From the address bar, until it has been used. */
  private invitedWith?: string;

  constructor(private readonly desk: Desk) {
    const { link } = this.seat;
    link.on("table", (greeting) => this.greeted(greeting));
    link.on("waiting", ({ text }) => this.show({ stage: "knocking", word: text }));
    link.on("turned_away", (refusal) => this.turnedAway(refusal));
    link.on("welcome", (welcome) => this.welcomed(welcome));
    link.on("news", ({ seats }) => seats && this.storage.updateSeats(seats));
    link.on("lost", () => this.lost());
    addEventListener("hashchange", () => this.readInvitation());
    // The seat may be open in another tab, which would store its token again.
    addEventListener("storage", ({ key }) => {
      const { seat, pass } = this.storage.all;
      const isKept = this.storage.seats.some((kept) => kept.seat === seat);
      if (key === this.storage.seatsKey && pass?.token && !isKept) this.leaveAndForget();
    });
  }

  /** Takes the code or the pass out of the address, where it would stay in the browser's history. */
  readInvitation() {
    const given = new URLSearchParams(location.hash.slice(1));
    const pass = given.get("pass");
    if (location.hash) history.replaceState(null, "", location.pathname);
    this.invitedWith = given.get("code") ?? undefined;
    if (this.invitedWith) this.storage.set({ code: this.invitedWith });
    if (pass) this.askForSeat({ pass });
    else if (!this.seat.table.isLive.value) this.seat.link.connect();
  }

  askForSeat(hello: Wire.Hello, code = "") {
    this.attempt = hello;
    this.storage.set({ hasLeft: false, code: code.trim() || this.storage.all.code });
    this.seat.link.connect();
  }

  /** Gives up whatever was asked for. */
  askAgain(word?: string) {
    this.seat.link.disconnect();
    this.attempt = undefined;
    this.show({ stage: "asking", word });
  }

  leave() {
    this.storage.set({ hasLeft: true, pass: undefined, newest: undefined });
    this.askAgain("You have left the table.");
  }

  leaveAndForget() {
    this.forget("You have left the table, and this browser has forgotten the seat.");
  }

  /** Leaves nothing of the seat in this browser, for whoever has it next. */
  private forget(word: string) {
    this.storage.forgetSeat(this.storage.all.pass?.token);
    this.seatNames.value = [];
    this.storage.replace({ table: this.storage.all.table, hasLeft: true });
    this.askAgain(word);
  }

  private show(outside: Outside) {
    batch(() => {
      this.desk.clearAll();
      this.outside.value = outside;
    });
  }

  private greeted(greeting: Wire.Greeting) {
    const { storage } = this;
    if (greeting.id !== storage.all.table) this.changeTable(greeting.id);
    this.invitedWith = undefined;
    this.isOpenTable.value = greeting.open ?? false;
    this.isArriving = true;
    document.title = `${this.seat.table.title.value} · Garou`;
    if (greeting.protocol !== PROTOCOL) {
      this.seat.link.disconnect();
      const word = "The hub is now another version of Garou. Reload this page.";
      return this.show({ stage: "finding", word });
    }

    const last = storage.all.hasLeft ? undefined : storage.seats[0];
    if (!this.attempt && !storage.all.pass && last) this.attempt = resuming(last);
    if (!storage.all.claim) storage.set({ claim: randomName() });
    const { code, curtain, newest, claim, pass } = storage.all;
    // With nothing to show, an empty name still learns whether the code is right, and who sits here.
    this.seat.link.send({
      type: "hello",
      ...{ code, newest, claim, curtain: curtain && !this.attempt?.watch, shows_tabs: true },
      ...this.seat.lean.hello(),
      ...(this.attempt ?? pass),
    });
  }

  /** Nothing meant for one table may reach another that took its address. */
  private changeTable(id: string | undefined) {
    const { table, code } = this.storage.all;
    if (table && !this.attempt?.pass) this.attempt = undefined;
    this.storage.replace({ table: id, code: table ? this.invitedWith : code });
    this.desk.line.set("");
  }

  private turnedAway({ why, text = "", names }: Wire.TurnedAway) {
    if (why === "slow") {
      this.seat.link.connect(SLOW_RETRY_MS);
      return this.show({ stage: "finding", word: text });
    }
    const { attempt, storage } = this;
    const { token } = attempt ?? storage.all.pass ?? {};
    if (token && why) storage.forgetSeat(token);
    if (why === "kicked") return this.forget(text);

    const wasAsked = attempt ? !token : why === "code" && storage.all.code;
    const isRoutine = (why === "name" || why === "code") && !wasAsked;
    const routineWord = token && !attempt ? UNKNOWN_SEAT : undefined;
    storage.set({ pass: undefined, code: why === "code" ? undefined : storage.all.code });
    if (names) this.seatNames.value = names;
    this.askAgain(isRoutine ? routineWord : text);
  }

  private welcomed({ seat, token, status, seats = [] }: Wire.Welcome) {
    const { desk, storage } = this;
    if (seat !== storage.all.seat) {
      const { table, code, newest } = storage.all;
      storage.replace({ table, code, newest, seat });
      desk.clearTyping();
      desk.clearNews();
    }
    storage.set({ pass: seat === undefined ? { watch: true } : { token } });
    if (seat !== undefined && token) {
      storage.keepSeat({ seat, token, name: status?.name ?? "", gm: status?.gm ?? false });
    }
    storage.updateSeats(seats);
    desk.alerts.compareCopies();
    if (!this.isArriving) return;

    this.isArriving = false;
    this.attempt = undefined;
    this.outside.value = undefined;
    this.seat.acts.sendUnanswered();
    if (storage.all.form && !desk.sheets.isOpen.value) desk.forms.open(storage.all.form);
  }

  private lost() {
    const outside = this.outside.value;
    if (!outside || outside.word === NO_ANSWER) return void this.findOtherAddress();
    this.outside.value = { ...outside, word: NO_ANSWER };
  }

  /** Safari may refuse a socket to a bare address, and still allow one to the table's name. */
  private async findOtherAddress() {
    if (!this.seat.link.isBarred || location.hostname.endsWith(".local")) return;
    const answer = await fetch("/local-name").catch(() => undefined);
    if (!answer?.ok) return;
    const { code } = this.storage.all;
    const invitation = code ? `#${new URLSearchParams({ code })}` : "";
    this.otherAddress.value = `http://${await answer.text()}:${location.port || 80}/${invitation}`;
  }
}
