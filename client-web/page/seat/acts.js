// Acts on their way to the hub. Each keeps its id until it is answered, so it can be sent again
// after a lost link or a reload, and still acts once.

import { send } from "./link.js";
import { isConcealed, keep, pocket } from "./pocket.js";
import { actingPc, changed, table } from "./table.js";

// Fresh for each load, because a duplicated tab inherits the pocket.
const client = crypto.getRandomValues(new Uint32Array(4)).join("-");
let count = 0;

/**
 * @param {Wire.Play} move
 * @param {import("./pocket.js").Draft} [draft] What to give back if the act is not done.
 */
export function play(move, draft) {
  const request = { pc: actingPc(), ask_first: true, ...move };
  // A button that seems to do nothing gets tapped again.
  const isRepeat = pocket.unanswered?.some(
    (one) => JSON.stringify(one.play) === JSON.stringify(request),
  );
  if (isRepeat && !draft) return;
  sendAnew({ play: request, draft, wasConcealed: isConcealed() });
}

/** Under a new id. @param {Omit<import("./pocket.js").Sent, "id">} act */
export function sendAnew(act) {
  const sent = { ...act, id: { client, count: ++count } };
  keep({ unanswered: [...(pocket.unanswered ?? []), sent] });
  if (table.isLive) send({ type: "play", id: sent.id, ...sent.play });
  changed();
}

export function sendUnanswered() {
  for (const sent of pocket.unanswered ?? []) send({ type: "play", id: sent.id, ...sent.play });
}

/** Strikes an act off, and returns it if it was still waiting. @param {Wire.ActId} id */
export function answered(id) {
  const unanswered = pocket.unanswered ?? [];
  const sent = unanswered.find((one) => one.id.client === id.client && one.id.count === id.count);
  keep({ unanswered: unanswered.filter((one) => one !== sent) });
  changed();
  return sent;
}
