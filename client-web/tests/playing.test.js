import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { HOST, LAPTOP } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

test("a phone joins by the invitation, makes a PC, faces a problem in three taps and spends a trait in one", async (t) => {
  const { hub, open } = await evening(t);
  const url = hub.invitation();
  assert.equal(url, `http://${hub.address}/#code=${hub.code}`);
  hub.types("GM", "problem Wolf at the mill");
  const anne = await open();
  await anne.join(url, "Anne");
  assert.equal(await anne.page.evaluate("isSecureContext"), false);
  assert.doesNotMatch(anne.page.url(), /#/);

  await anne.tap("Make your PC");
  await anne.enter("Name", "Anne Duval");
  await anne.enter("Traits", "midwife, daughter Lise, keeps bees");
  await anne.tap("Make your PC", "#sheet");

  await anne.tap("Face a problem");
  await anne.tap(/Wolf at the mill/, "#sheet");
  await anne.tap("Roll d6, prepared");
  await anne.sees(/faces Wolf at the mill\s+d6: \d/, "#log");
  await anne.tap(/^keeps bees/);
  await anne.sees(/spends keeps bees\s+d6: \d/, "#log");
  await anne.sees("spent", "#view");

  assert.match(hub.types("GM", "log", "outcome it flees the smoke"), /Anne spends keeps bees/);
  await anne.sees("it flees the smoke", "#log");
  assert.match(await anne.page.locator("[aria-live=polite]").textContent(), /it flees the smoke/);
  const host = hub.address.replace("127.0.0.1", HOST);
  assert.deepEqual([...new Set(anne.requests.map((asked) => new URL(asked).host))], [host]);
});

test("an offered die keeps what was written in the form", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate");
  const anne = await seatAnne();
  await anne.tap("Face a problem");
  await anne.tap(/The gate/, "#sheet");
  await anne.enter("What you bring", "a crowbar");
  await anne.tap("Roll d8, well-prepared");
  await anne.sees(/The gate \(a crowbar\)\s+d8/, "#log");
});

test("a roll made from another tab shows there, with the traits that could change it", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate");
  const anne = await seatAnne();
  await anne.turnTo("Locks");
  await anne.tap("Roll d4, unprepared");
  await anne.sees(/d4: \d/, "#notice");
  await anne.tap("Reroll the d4: midwife", "#waiting");
  await anne.sees("spent midwife", "#view");
});

test("notes, whispers and the oracle are forms from the catalogue", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  for (const [verb, fields, logged] of [
    ["Note", { Note: "trust nobody" }, "trust nobody"],
    ["Whisper", { To: "GM", Whisper: "I pocket the key" }, "I pocket the key"],
    ["Ask", { Question: "Is the gate locked?" }, "Loom says"],
  ]) {
    await anne.tap("All moves");
    await anne.tap(verb, "#sheet");
    for (const [name, text] of Object.entries(fields)) {
      await anne.page.getByRole("textbox", { name, exact: true }).fill(text);
    }
    await anne.tap(verb === "Ask" ? "Roll the d100" : verb, "#sheet");
    await anne.sees(logged, "#log");
  }
  assert.deepEqual(
    ["trust nobody", "pocket the key"].map((text) => timesLogged(hub, text)),
    [0, 1],
  );
});

test("a refusal says why and gives back the line or the form", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.type("fact nobody: is here");
  await anne.sees("No card is called", "#notice");
  assert.equal(await anne.field("Type a move").inputValue(), "fact nobody: is here");

  await anne.enter("Type a move", "");
  await anne.tap("Add a fact");
  await anne.enter("Card", "nobody");
  await anne.enter("Fact", "a long thought");
  await anne.tap("Add a fact", "#sheet");
  await anne.sees("No card is called", "#sheet .as-warning");
  assert.equal(await anne.field("Fact").inputValue(), "a long thought");
});

test("news moves neither the focus nor the typing, and the keyboard completes a line", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  const { keyboard } = anne.page;
  await keyboard.type("fact hu");
  hub.types("GM", "npc Father Hugo", "loop");
  await anne.sees("iteration 2", "#recap");
  await anne.sees("Father Hugo", "#completions");
  await keyboard.press("Tab");
  await keyboard.type("rings the bell\n");
  await anne.sees("Father Hugo: rings the bell", "#log");
  await keyboard.press("Escape");
  await anne.loses("iteration 2", "#recap");

  await anne.button("Father Hugo").focus();
  hub.types("GM", "npc Abbot Aubin");
  await anne.sees("Abbot Aubin", "#view");
  await keyboard.press("Enter");
  await anne.sees("Father Hugo", "#sheet");

  hub.types("GM", "say somebody knocks");
  await anne.page.locator("#sheet [aria-live]", { hasText: "somebody knocks" }).waitFor({
    state: "attached",
  });
});

test("Tab completes a line even when it is pressed before the hub has answered", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "npc Father Hugo");
  const anne = await seatAnne(LAPTOP);
  hub.process.kill("SIGSTOP");
  await anne.enter("Type a move", "fact hu");
  await anne.page.keyboard.press("Tab");
  hub.process.kill("SIGCONT");
  await anne.settled();
  await anne.page.keyboard.type("rings the bell\n");
  await anne.sees("Father Hugo: rings the bell", "#log");
});

test("cards follow their lines as they are written, struck and undone", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.turnTo("Cards");
  hub.types("GM", "npc Émile: owes money", "fact emile: limps");
  await anne.enter("Find a card", "emile");
  await anne.sees("limps", "#view");
  await anne.loses("Anne Duval", "#view");
  hub.types("GM", "strike emile line=1");
  await anne.loses("owes money", "#view");
  hub.types("GM", "undo");
  await anne.sees("owes money", "#view");
  hub.types("GM", "strike emile");
  await anne.sees("No card has those words", "#view");
});

test("the log goes back to its start", async (t) => {
  const { hub, open } = await evening(t);
  hub.types("GM", ...Array.from({ length: 120 }, (_, count) => `ooc line ${count}.`));
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  assert.equal(await anne.showing("line 0.", "#log").count(), 0);
  await anne.tap("Earlier");
  await anne.sees("line 0.", "#log");
});

test("the log follows the news, but not while somebody is reading back", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  const story = anne.page.locator("#story");
  const isAtEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  hub.types("GM", ...Array.from({ length: 60 }, (_, count) => `ooc line ${count}.`));
  await anne.sees("line 59.", "#log");
  await anne.page.waitForFunction(isAtEnd, await story.elementHandle());
  await story.evaluate(
    (log) =>
      new Promise((resolve) => {
        log.scrollTop = 0;
        requestAnimationFrame(resolve);
      }),
  );
  hub.types("GM", "ooc one more");
  await anne.sees("New below", "#story");
  assert.equal(await story.evaluate((log) => log.scrollTop), 0);
  await anne.tap("New below");
  await anne.page.waitForFunction(isAtEnd, await story.elementHandle());
});

test("a table with no night has no clock and no locks", async (t) => {
  const { hub, open } = await evening(t, "--pack", "crge", "--no-gm");
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  await anne.sees("surge", "#masthead");
  assert.deepEqual(await anne.page.locator("#tabs button").allInnerTexts(), [
    "Table",
    "Cards",
    "Threads",
  ]);
  await anne.tap(/^Ask the/, "#offers");
  await anne.enter("Question", "Is there a sail?");
  await anne.tap("Roll the d100");
  await anne.sees("Loom says", "#log");
});

test("a phone folds a long row of offers, and on its side keeps the log in sight", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "thread Who rings the bell");
  const anne = await seatAnne();
  await anne.turnTo("Threads");
  assert.equal(await anne.button("Resolve", "#view").count(), 0);
  await anne.tap("More", "#view");
  await anne.button("Resolve", "#view").waitFor();

  await anne.page.setViewportSize({ width: 640, height: 360 });
  await anne.turnTo("Table");
  await anne.page.locator("#line").blur();
  assert.ok((await anne.page.locator("#story").boundingBox()).height > 120);
});

test("an export is downloaded", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne();
  const [download] = await Promise.all([
    anne.page.waitForEvent("download"),
    anne.type("export md"),
  ]);
  assert.match(download.suggestedFilename(), /\.md$/);
  assert.match(readFileSync(await download.path(), "utf8"), /Anne Duval/);
});

test("a paste never sends, from the clipboard or from a phone's keyboard", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  const { keyboard } = anne.page;
  const played = anne.link.all("play").length;
  for (const text of ["\n", " one\nsay two\n"]) {
    await anne.page.evaluate((copied) => {
      document.oncopy = (event) => {
        event.clipboardData.setData("text/plain", copied);
        event.preventDefault();
      };
      document.execCommand("copy");
    }, text);
    for (const paste of [() => keyboard.press("Control+V"), () => keyboard.insertText(text)]) {
      await anne.enter("Type a move", "say");
      await paste();
      await anne.settled();
      assert.equal(anne.link.all("play").length, played);
      assert.equal(await anne.page.inputValue("#line"), text === "\n" ? "say" : "say one say two");
    }
  }
});
