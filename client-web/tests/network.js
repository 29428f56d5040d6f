// For what runs under `unshare --net`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export const ip = (words) => execFileSync("ip", words.split(" "), { encoding: "utf8" });

/** Returns an address that browsers and terminals treat as they would any on a Wi-Fi. */
export function ownNetwork() {
  assert.equal(ip("-o link show up"), "", "Run this by its npm script, for a network of its own.");
  ip("link set lo up");
  ip("link add eth0 up type veth peer name to-eth0");
  ip("link set to-eth0 up");
  ip("addr add 192.168.56.1/24 dev eth0");
  return "192.168.56.1";
}
