// Stands where a panel will be, so that a blank is never taken for an empty one.

import { table } from "../seat/table.js";
import { keyed, make } from "./elements.js";

export function awaited() {
  const word = table.isLive ? "Asking the table." : "This will show when the table is back.";
  return keyed("awaited", make("p", "empty awaited", word));
}
