import assert from "node:assert/strict";
import test from "node:test";
import { evening } from "./evening.js";
import { Terminal, scan } from "./terminal.js";

for (const command of ["host", "serve"]) {
  test(`the QR code that ${command} draws at 80x24 opens the table, light or dark`, async (t) => {
    const { hub } = await evening(t);
    await hub.kill();
    const line = `"$GAROU" ${command} table.garou --listen ${hub.address} --no-mdns`;
    const read = await Terminal.run(hub, line, (terminal) => terminal.scan());
    assert.equal(read, `http://${hub.address}/#code=${hub.code}`);
  });
}

test("the QR code that invite draws at 80x24 opens the table, light or dark", async (t) => {
  const { hub } = await evening(t);
  const line = `"$GAROU" join ${hub.address} --name Anne --code ${hub.code}`;
  await Terminal.run(hub, line, async (terminal) => {
    await terminal.sees("Anne takes a seat");
    terminal.press("invite\r");
    assert.equal(await terminal.scan(), hub.invitation());
  });
});

test("the page's own QR code opens the table, in the dark too", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.page.emulateMedia({ colorScheme: "dark" });
  await anne.openMenu();
  await anne.tap("Invite a friend");
  await anne.sees("Scan to join", "#sheet");
  assert.equal(scan(hub, await anne.page.screenshot()), hub.invitation());
});
