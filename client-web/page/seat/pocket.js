// What the browser keeps: seats' tokens for good, and one tab's unfinished business until it closes.
// The host's key is never among them.

/**
 * @typedef {{ seat: number, name: string, token: string, gm: boolean }} KeptSeat
 * @typedef {object} Form
 * @property {string} title
 * @property {Wire.Act} act
 * @property {string[]} [typed] The fields that the user wrote, where the hub filled the rest.
 */

/**
 * @typedef {{ line?: string, form?: Form }} Draft
 * @typedef {Draft & { reason?: string }} Returned
 * @typedef {{ id: Wire.ActId, play: Wire.Play, draft?: Draft, wasConcealed?: boolean }} Sent
 * @typedef {object} Pocket
 * @property {string} [table] The id of the table that the rest belongs to.
 * @property {number} [seat] The seat that the unanswered acts and the drafts belong to.
 * @property {string} [code]
 * @property {Wire.Hello} [pass] What gets this tab back in.
 * @property {boolean} [hasLeft]
 * @property {boolean} [curtain]
 * @property {string} [viewing] The seat whose view the GM has borrowed.
 * @property {string} [newest] The id of the newest log entry that this tab was sent.
 * @property {string} [tab]
 * @property {string} [pc]
 * @property {Sent[]} [unanswered]
 * @property {string} [line]
 * @property {Form} [form]
 * @property {Draft} [behindCurtain] What was being typed when the screen was concealed.
 * @property {Returned[]} [returned] Words that were not played, and have yet to be given back.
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

/** The curtain is drawn or a player's view is borrowed, so others may be looking. */
export function isConcealed() {
  return Boolean(pocket.curtain || pocket.viewing);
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

/** Seats are renamed, and the screen changes hands. @param {Wire.Seat[]} seats */
export function updateKeptSeats(seats) {
  const kept = keptSeats().map((one) => {
    const seat = seats.find(({ id = 0 }) => id === one.seat);
    return seat ? { ...one, name: seat.name, gm: seat.gm ?? false } : one;
  });
  if (kept.length > 0) write("localStorage", `garou:${pocket.table}`, kept);
}

/** @param {string | undefined} token */
export function forgetSeat(token) {
  const others = keptSeats().filter((kept) => kept.token !== token);
  write("localStorage", `garou:${pocket.table}`, others);
}
