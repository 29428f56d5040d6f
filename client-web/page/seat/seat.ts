// All that talks to the hub, and what it has said, as signals. Nothing in this folder draws.

import { Acts } from "./acts";
import { Hints } from "./hints";
import { Lean } from "./lean";
import { Link } from "./link";
import { Log } from "./log";
import { Panels } from "./panels";
import { Parts } from "./parts";
import { watchForRetractions } from "./retraction";
import { Storage } from "./storage";
import { Table } from "./table";
import { Waiting } from "./waiting";

/** Its parts listen to the hub in the order that they are made: the table's copy comes first. */
export class Seat {
  readonly link = new Link();
  readonly storage = new Storage();
  readonly table = new Table(this.link, this.storage);
  readonly lean = new Lean(this.link, this.table);
  readonly log = new Log(this.link);
  readonly hints = new Hints(this.link, this.table);
  readonly panels = new Panels(this.link, this.table, this.lean);
  readonly acts = new Acts(this.link, this.storage, this.table);
  readonly parts = new Parts(this.link, this.acts);
  readonly waiting = new Waiting(this.link, this.table);

  constructor() {
    watchForRetractions(this.link, this.storage);
  }

  /** Holds nothing more of the table. */
  drop() {
    this.table.drop();
    this.hints.drop();
    this.panels.forget();
    this.lean.forget();
    this.log.clear();
  }
}
