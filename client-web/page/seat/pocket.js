// What the browser keeps: seats' tokens for good, and one tab's unfinished business until it closes.
// The host's key is never among them.

/**
 * @typedef {{ seat: number, name: string, token: string, gm: boolean }} KeptSeat
 * @typedef {{ title: string, act: Wire.Act }} Form
 * @typedef {{ line?: string, form?: Form }} Draft
 * @typedef {{ id: Wire.ActId, play: Wire.Play, draft?: Draft }} Sent
 * @typedef {object} Pocket
 * @property {string} [table] The id of the table that the rest belongs to.
 * @property {number} [seat] The seat that the unanswered acts and the drafts belong to.
 * @property {string} [code]
 * @property {Wire.Hello} [pass] What gets this tab back in.
 * @property {boolean} [hasLeft]
 * @property {boolean} [curtain]
 * @property {string} [tab]
 * @property {string} [pc]
 * @property {Sent[]} [unanswered]
 * @property {string} [line]
 * @property {Form} [form]
 * @property {Draft} [behindCurtain]
 */

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @param {Shelf} shelf @param {string} key */
function read(shelf, key) {
  try {
    return JSON.parse(window[shelf].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Shelf} shelf @param {string} key @param {unknown} value */
function write(shelf, key, value) {
  try {
    window[shelf].setItem(key, JSON.stringify(value));
  } catch {
    // With storage blocked or full the page still plays, until it is reloaded.
  }
}

/** @type {Readonly<Pocket>} */
export let pocket = read("sessionStorage", "garou") ?? {};

/** @param {Pocket} contents */
export function refill(contents) {
  pocket = contents;
  write("sessionStorage", "garou", pocket);
}

/** @param {Pocket} changes */
export function keep(changes) {
  refill({ ...pocket, ...changes });
}

/** This table's, the last used first. @returns {KeptSeat[]} */
export function keptSeats() {
  const seats = read("localStorage", `garou:${pocket.table}`);
  return Array.isArray(seats) ? seats : [];
}

/** @param {KeptSeat} kept */
export function keepSeat(kept) {
  const others = keptSeats().filter(({ seat }) => seat !== kept.seat);
  write("localStorage", `garou:${pocket.table}`, [kept, ...others]);
}

/** @param {string | undefined} token */
export function forgetSeat(token) {
  const others = keptSeats().filter((kept) => kept.token !== token);
  write("localStorage", `garou:${pocket.table}`, others);
}
