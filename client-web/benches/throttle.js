// A poor Wi-Fi between one client and a server: so many bytes a second each way, and a delay.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const BYTES_A_MS = 40;
const DELAY_MS = 100;
const PACKET_BYTES = 1400;
/** Longer than any exchange pauses for. */
const QUIET_MS = 700;

export class Throttle {
  /** Sent to the client. */
  bytes = 0;
  connections = 0;
  isSlow = true;
  #sockets = new Set();
  #freeAt = { up: 0, down: 0 };
  #lastHeard = 0;

  static async to(address) {
    const [throttle, [host, port]] = [new Throttle(), address.split(":")];
    throttle.server = createServer({ noDelay: true }, (near) => {
      const far = connect({ host, port, noDelay: true });
      throttle.connections++;
      // A real connection takes a round trip to open.
      throttle.#carry(near, far, "up", performance.now() + 2 * DELAY_MS);
      throttle.#carry(far, near, "down", 0);
    });
    await once(throttle.server.listen(0, host).unref(), "listening");
    throttle.address = `${host}:${throttle.server.address().port}`;
    return throttle;
  }

  #carry(from, to, way, opensAt) {
    let delivered = Promise.resolve();
    const at = (time, deliver) => {
      delivered = delivered.then(async () => {
        if (time > performance.now()) await sleep(time - performance.now());
        this.#lastHeard = performance.now();
        deliver();
      });
    };
    this.#sockets.add(from);
    from.on("error", () => {}).on("close", () => at(0, () => to.end()));
    from.on("data", (chunk) => {
      if (way === "down") this.bytes += chunk.length;
      for (let start = 0; start < chunk.length; start += PACKET_BYTES) {
        const packet = chunk.subarray(start, start + PACKET_BYTES);
        const leaves = Math.max(performance.now(), this.#freeAt[way], opensAt);
        if (this.isSlow) this.#freeAt[way] = leaves + packet.length / BYTES_A_MS;
        at(this.isSlow ? this.#freeAt[way] + DELAY_MS : 0, () => to.write(packet));
      }
    });
  }

  cut() {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  /** The bytes that the client is sent, from the start of the work until the link is quiet. */
  async bytesFor(work) {
    const before = this.bytes;
    await work();
    do await sleep(QUIET_MS / 2);
    while (
      performance.now() <
      Math.max(this.#lastHeard, this.#freeAt.down) + (this.isSlow ? QUIET_MS : QUIET_MS / 2)
    );
    return this.bytes - before;
  }
}
