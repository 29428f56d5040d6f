// Acts on their way to the hub. Each keeps its id until it is answered, so it can be sent again
// after a lost link or a reload, and still acts once.

import { send } from "./link.js";
import { isConcealed, storage, store } from "./storage.js";
import { actingPc, changed, table, targetOf } from "./table.js";

// Fresh for each load, because a duplicated tab inherits the storage.
const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
let count = 0;

/** News between two taps changes the target, and not what was meant. @param {Wire.Play} move */
function wording(move) {
  return JSON.stringify({ ...move, target: undefined });
}

/**
 * @param {Wire.Play} move
 * @param {import("./storage.js").Draft} [draft] What to give back if the act is not done.
 */
export function play(move, draft) {
  const request = { pc: actingPc(), ask_first: true, ...move, target: targetOf(move) };
  // A button that seems to do nothing gets tapped again.
  const isRepeat = storage.unanswered?.some((one) => wording(one.play) === wording(request));
  if (isRepeat && !draft) return;
  sendAnew({ play: request, draft, wasConcealed: isConcealed() });
}

/** Under a new id. @param {Omit<import("./storage.js").Sent, "id">} act */
export function sendAnew(act) {
  const sent = { ...act, id: { client, count: ++count } };
  store({ unanswered: [...(storage.unanswered ?? []), sent] });
  if (table.isLive) send({ type: "play", id: sent.id, ...sent.play });
  changed();
}

export function sendUnanswered() {
  for (const sent of storage.unanswered ?? []) send({ type: "play", id: sent.id, ...sent.play });
}

/** Strikes an act off, and returns it if it was still waiting. @param {Wire.ActId} id */
export function answered(id) {
  const unanswered = storage.unanswered ?? [];
  const sent = unanswered.find((one) => one.id.client === id.client && one.id.count === id.count);
  store({ unanswered: unanswered.filter((one) => one !== sent) });
  changed();
  return sent;
}
