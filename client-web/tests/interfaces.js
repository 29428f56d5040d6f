// The invitation on a laptop with several networks. This makes interfaces and listens on all of
// them, so `npm run test:interfaces` gives it a network namespace of its own.

import assert from "node:assert/strict";
import test from "node:test";
import { evening } from "./evening.js";
import { ip } from "./network.js";
import { Terminal, scan } from "./terminal.js";

assert.equal(ip("-o link show up"), "", "Run this as: npm run test:interfaces");
ip("link set lo up");
/** In the order that the system lists them, which is the least likely first. */
const INTERFACES = { docker0: "172.17.0.1/16", eth0: "192.168.56.1/24", wlan0: "10.77.0.5/24" };
for (const [name, address] of Object.entries(INTERFACES)) {
  ip(`link add ${name} up type veth peer name to-${name}`);
  ip(`link set to-${name} up`);
  ip(`addr add ${address} dev ${name}`);
}
ip("addr add fd77:1234:5678:9abc:def0:1234:5678:9abc/64 dev wlan0 nodad");
ip("route add default via 10.77.0.1");
// The carrier comes a moment after the link is set up.
for (const name in INTERFACES) while (!ip(`link show ${name}`).includes("state UP"));

const LIKELIEST_FIRST = [
  "10.77.0.5",
  "192.168.56.1",
  "[fd77:1234:5678:9abc:def0:1234:5678:9abc]",
  "172.17.0.1",
];

/** The hub is stopped, and `listen` is the flag that starts it again on every interface. */
async function manyWays(t) {
  const { hub, open } = await evening(t);
  await hub.kill();
  const { port } = new URL(`http://${hub.address}`);
  const urls = LIKELIEST_FIRST.map((host) => `http://${host}:${port}/#code=${hub.code}`);
  const start = async () => {
    hub.address = `[::]:${port}`;
    await hub.start();
    hub.address = `127.0.0.1:${port}`;
  };
  return { hub, open, urls, start, listen: `--listen [::]:${port} --no-mdns` };
}

async function goRound(terminal, key, urls) {
  for (const url of [...urls, urls[0]]) {
    assert.equal(await terminal.scan(), url);
    await terminal.sees(`(${urls.indexOf(url) + 1} of ${urls.length})`);
    await terminal.sees(url.split("=")[1]);
    terminal.press(key);
  }
}

for (const [command, key] of Object.entries({ host: "\t", serve: "\r" })) {
  test(`${command} shows the likeliest address first, and a key turns to each other`, async (t) => {
    const { hub, urls, listen } = await manyWays(t);
    const line = `"$GAROU" ${command} table.garou ${listen}`;
    await Terminal.run(hub, line, (terminal) => goRound(terminal, key, urls));
  });
}

test("serve plays on as a background job, and turns once it is in the foreground", async (t) => {
  const { hub, urls, listen } = await manyWays(t);
  const job = `"$GAROU" serve table.garou ${listen} & read -r; jobs; fg`;
  await Terminal.run(hub, `bash -mc '${job}'`, async (terminal) => {
    assert.equal(await terminal.scan(), urls[0]);
    assert.match(hub.types("Anne", "say still here"), /still here/);
    terminal.press("\r");
    await terminal.sees("Running");
    terminal.press("\r");
    assert.equal(await terminal.scan(), urls[1]);
  });
});

test("invite does the same in a terminal", async (t) => {
  const { hub, urls, start } = await manyWays(t);
  await start();
  await Terminal.run(
    hub,
    `"$GAROU" join ${hub.address} --name Anne --code ${hub.code}`,
    async (terminal) => {
      await terminal.sees("Anne takes a seat");
      terminal.press("invite\r");
      await goRound(terminal, "\t", urls);
    },
  );
});

test("the page starts with the address that brought it, and a tap turns to each other", async (t) => {
  const { hub, open, urls, start } = await manyWays(t);
  await start();
  const anne = await open();
  await anne.join(urls[1], "Anne");
  await anne.type("invite");
  for (const url of [urls[1], urls[0], urls[2], urls[3], urls[1]]) {
    await anne.sees(url, "#sheet");
    assert.equal(scan(hub, await anne.page.screenshot()), url);
    await anne.tap(/Next address/, "#sheet");
  }
});
