// Acts on their way to the hub. Each keeps its id until it is answered, so it can be sent again
// after a lost link, a reload or a closed tab, and still acts once.

import { send } from "./link.js";
import { isConcealed, storage, store, storeActs, storedActs } from "./storage.js";
import { actingPc, changed, table, targetOf } from "./table.js";

// Fresh for each load, because a duplicated tab inherits the storage.
const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
let count = 0;

/** News between two taps changes the target, and not what was meant. @param {Wire.Play} move */
function wording({ line, act, pc }) {
  return JSON.stringify([line, act, pc]);
}

/** @param {Wire.Offer} offer */
export function isOnItsWay({ line }) {
  return Boolean(line && storage.unanswered?.some((sent) => sent.play.line === line));
}

/**
 * @param {Wire.Play} move
 * @param {import("./storage.js").Draft} [draft] What to give back if the act is not done.
 * @param {string} [label] What to call it until it is answered.
 */
export function play(move, draft, label) {
  const usual = { pc: actingPc(), ask_first: true, pointed: !draft?.line };
  const request = { ...usual, ...move, target: targetOf(move) };
  // A move that seems to do nothing gets made again.
  if (storage.unanswered?.some((one) => wording(one.play) === wording(request))) return;
  sendAnew({ play: request, draft, label, wasConcealed: isConcealed() });
}

/** Under a new id. @param {Omit<import("./storage.js").Sent, "id">} act */
export function sendAnew(act) {
  const sent = { ...act, id: { client, count: ++count } };
  store({ unanswered: [...(storage.unanswered ?? []), sent] });
  storeActs([...storedActs(), sent]);
  if (table.isLive) send({ type: "play", id: sent.id, ...sent.play });
  changed();
}

/** @param {Wire.ActId} one @param {Wire.ActId} other */
function isSame(one, other) {
  return one.client === other.client && one.count === other.count;
}

/** Those that a closed tab left come first. */
export function sendUnanswered() {
  const own = storage.unanswered ?? [];
  const left = storedActs().filter(({ id }) => !own.some((one) => isSame(one.id, id)));
  store({ unanswered: [...left, ...own] });
  for (const sent of storage.unanswered ?? []) send({ type: "play", id: sent.id, ...sent.play });
}

/** Strikes an act off, and returns it if it was still waiting. @param {Wire.ActId} id */
export function answered(id) {
  const unanswered = storage.unanswered ?? [];
  const sent = unanswered.find((one) => isSame(one.id, id));
  store({ unanswered: unanswered.filter((one) => one !== sent) });
  storeActs(storedActs().filter((one) => !isSame(one.id, id)));
  changed();
  return sent;
}
