// What the browser keeps: seats' tokens and unanswered acts for good, and one tab's typing until it closes.
// The host's key is never among them. Released pages stored these keys and fields, so none is renamed.

/**
 * @typedef {{ seat: number, name: string, token: string, gm: boolean, unanswered?: Sent[] }} StoredSeat
 * @typedef {object} Form
 * @property {string} title
 * @property {Wire.Act} act
 * @property {string[]} [typed] The fields that the user wrote, where the hub filled the rest.
 * @property {string[]} [needed] The fields that its offer left open. With none, it would be another move.
 * @property {string} [target] Of the offer that opened it.
 */

/**
 * @typedef {{ line?: string, target?: string, form?: Form }} Draft
 * @typedef {Draft & { reason?: string }} Returned
 * @typedef {{ id: Wire.ActId, play: Wire.Play, draft?: Draft, label?: string, wasConcealed?: boolean }} Sent
 * @typedef {object} TabStorage
 * @property {string} [table] The id of the table that the rest belongs to.
 * @property {number} [seat] The seat that the unanswered acts and the drafts belong to.
 * @property {string} [copy] Which copy of the table's file this tab last sat at.
 * @property {boolean} [hasChangedCopy] The user has yet to take note of it.
 * @property {string} [code]
 * @property {Wire.Hello} [pass] What gets this tab back in.
 * @property {string} [claim] Opens a new seat whose welcome was lost.
 * @property {boolean} [hasLeft]
 * @property {boolean} [curtain]
 * @property {string} [viewing] The seat whose view the GM has borrowed.
 * @property {string} [newest] The id of the newest log entry that this tab was sent.
 * @property {string} [tab]
 * @property {string} [pc]
 * @property {Sent[]} [unanswered]
 * @property {string} [line]
 * @property {string} [target] Of the offer that was put in the line.
 * @property {Form} [form]
 * @property {Draft} [behindCurtain] What was being typed when the screen was concealed.
 * @property {Returned[]} [returned] Words that were not played, and have yet to be given back.
 */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area @param {string} key */
function read(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Area} area @param {string} key @param {unknown} value */
function write(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
  } catch {
    // With storage blocked or full the page still plays, until it is reloaded.
  }
}

/** @type {Readonly<TabStorage>} */
export let storage = read("sessionStorage", "garou") ?? {};

/** @param {TabStorage} contents */
export function replaceStorage(contents) {
  storage = contents;
  write("sessionStorage", "garou", storage);
}

/** @param {TabStorage} changes */
export function store(changes) {
  replaceStorage({ ...storage, ...changes });
}

/** The curtain is drawn or a player's view is borrowed, so others may be looking. */
export function isConcealed() {
  return Boolean(storage.curtain || storage.viewing);
}

/** This table's, the last used first. @returns {StoredSeat[]} */
export function storedSeats() {
  const seats = read("localStorage", `garou:${storage.table}`);
  return Array.isArray(seats) ? seats : [];
}

/** @param {StoredSeat} kept */
export function storeSeat(kept) {
  const old = storedSeats().find(({ seat }) => seat === kept.seat);
  const others = storedSeats().filter(({ seat }) => seat !== kept.seat);
  write("localStorage", `garou:${storage.table}`, [{ ...old, ...kept }, ...others]);
}

/** This seat's, from every tab, so that closing one loses none. */
export function storedActs() {
  return storedSeats().find(({ seat }) => seat === storage.seat)?.unanswered ?? [];
}

/** @param {Sent[]} unanswered */
export function storeActs(unanswered) {
  const kept = storedSeats().map((one) =>
    one.seat === storage.seat ? { ...one, unanswered } : one,
  );
  write("localStorage", `garou:${storage.table}`, kept);
}

/** Which copy of the table's file this browser last sat at. @returns {string | null} */
export function storedCopy() {
  return read("localStorage", `garou:${storage.table}:copy`);
}

/** @param {string | undefined} copy */
export function storeCopy(copy) {
  store({ copy });
  write("localStorage", `garou:${storage.table}:copy`, copy);
}

/** Seats are renamed, and the screen changes hands. @param {Wire.Seat[]} seats */
export function updateStoredSeats(seats) {
  const kept = storedSeats().map((one) => {
    const seat = seats.find(({ id = 0 }) => id === one.seat);
    return seat ? { ...one, name: seat.name, gm: seat.gm ?? false } : one;
  });
  if (kept.length > 0) write("localStorage", `garou:${storage.table}`, kept);
}

/** @param {string | undefined} token */
export function forgetSeat(token) {
  const others = storedSeats().filter((kept) => kept.token !== token);
  write("localStorage", `garou:${storage.table}`, others);
}
