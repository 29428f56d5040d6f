import assert from "node:assert/strict";

import test from "node:test";
import { HOST, LAPTOP, LINE } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

test("a phone joins by the invitation, makes a PC, faces a problem and spends a trait", async (t) => {
  const { hub, open } = await evening(t);
  const url = hub.invitation();
  assert.equal(url, `http://${hub.address}/#code=${hub.code}`);
  hub.types("GM", "problem Wolf at the mill");
  const anne = await open();
  await anne.join(url, "Anne");
  assert.equal(await anne.page.evaluate("isSecureContext"), false);
  assert.doesNotMatch(anne.page.url(), /#/);

  await anne.move("Make your character");
  await anne.enter("Name", "Anne Duval");
  await anne.enter("Traits", "midwife, daughter Lise, keeps bees");
  await anne.tap("Make your character", "#sheet");

  await anne.move("Try something risky");
  await anne.tap(/Wolf at the mill/, "#sheet");
  await anne.choose(/^Roll .*\(d6\)/, "body");
  await anne.sees(/faces Wolf at the mill\s+d6: \d/, "#log");
  await anne.choose("Reroll the d6: keeps bees", "#dock");
  await anne.sees(/spends keeps bees\s+d6: \d/, "#log");
  await anne.openMenu();
  await anne.sees("keeps bees spent", ".party");
  await anne.tap("Close");

  assert.match(hub.types("GM", "log", "outcome it flees the smoke"), /Anne spends keeps bees/);
  await anne.sees("it flees the smoke", "#log");
  assert.match(await anne.page.locator(".announcements").textContent(), /it flees the smoke/);
  const host = hub.address.replace("127.0.0.1", HOST);
  assert.deepEqual([...new Set(anne.requests.map((asked) => new URL(asked).host))], [host]);
});

test("an offered die keeps what was written in the form", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate", "time 21:00");
  const anne = await seatAnne();
  await anne.move("Try something risky");
  await anne.tap(/The gate/, "#sheet");
  await anne.enter("What you bring", "a crowbar");
  await anne.choose(/^Roll .*\(d8\)/, "body");
  await anne.sees(/The gate \(a crowbar\)\s+d8/, "#log");
});

test("a roll made from another tab turns to Now, with the traits that could change it", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate", "time 21:00");
  const anne = await seatAnne();
  await anne.listLocks();
  await anne.choose(/^Roll .*\(d4\)/, "body");
  await anne.sees(/d4: \d/, "#log");
  await anne.choose("Reroll the d4: midwife", "#dock");
  await anne.sees("spends midwife", "#log");
});

test("notes, whispers and the oracle are forms from the catalogue", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  for (const [move, fields, press, logged] of [
    ["Make a note", { Note: "trust nobody" }, "Note", "trust nobody"],
    ["Whisper", { To: "GM", Whisper: "I pocket the key" }, "Whisper", "I pocket the key"],
    [
      "Ask a yes-or-no question",
      { Question: "Is the gate locked?" },
      "Roll the d100",
      "gate locked",
    ],
  ]) {
    await anne.tap("Something else", "#entry");
    await anne.choose(move);
    await anne.fillIn(fields, press);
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
  assert.equal(await anne.line(), "fact nobody: is here");

  await anne.enter(LINE, "");
  await anne.move("Add a fact");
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
  await anne.sees(/night 2/i, ".chapter");
  await anne.sees("Father Hugo", "#completions");
  await keyboard.press("Tab");
  await keyboard.type("rings the bell\n");
  await anne.sees("Father Hugo: rings the bell", "#log");

  await anne.listCards();
  await anne.button(/^Father Hugo/, "#view").focus();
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
  await anne.enter(LINE, "fact hu");
  await anne.page.keyboard.press("Tab");
  hub.process.kill("SIGCONT");
  await anne.settled();
  await anne.page.keyboard.type("rings the bell\n");
  await anne.sees("Father Hugo: rings the bell", "#log");
});

test("cards follow their lines as they are written, struck and undone", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.listCards();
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
  const said = Array.from({ length: 120 }, (_, count) => `line ${count}.`);
  hub.types("GM", ...said.map((line) => `say ${line}`));
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  assert.equal(await anne.showing("line 0.", "#log").count(), 0);
  while (await anne.button("Earlier").count()) {
    await anne.button("Earlier").press("Enter");
    await anne.settled();
  }
  const all = (await anne.page.locator("#log").textContent()).match(/line \d+\./g);
  assert.deepEqual(all, said);
});

test("the log follows the news, but not while somebody is reading back", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  const story = anne.page.locator("#story");
  const isAtEnd = (log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  hub.types("GM", ...Array.from({ length: 60 }, (_, count) => `say line ${count}.`));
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
  await anne.sees("one more", "#log");
  assert.equal(await story.evaluate((log) => log.scrollTop), 0);
  await anne.tap("Back to the newest");
  await anne.page.waitForFunction(isAtEnd, await story.elementHandle());
});

test("a table with no night has no clock, and its figures come as they are used", async (t) => {
  const { hub, open } = await evening(t, "--pack", "crge", "--no-gm");
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  assert.equal(await anne.page.locator("#clock").count(), 0);
  assert.doesNotMatch(await anne.page.innerText("#tabs"), /Night|Clues/);
  await anne.move("Ask the oracle");
  await anne.fillIn({ Question: "Is there a sail?" }, "Roll the d100");
  await anne.sees("Is there a sail?", "#log");
  await anne.tap(/surge/, "#masthead");
  await anne.sees("plain yes or no", "#sheet");
});

test("a phone folds a long row of offers, and on its side keeps the story in sight", async (t) => {
  const { hub, seatAnne } = await evening(t, "--no-gm");
  hub.types("GM", "thread Who rings the bell");
  const anne = await seatAnne();
  await anne.turnTo("Threads");
  assert.equal(await anne.button("Resolve", "#view").count(), 0);
  await anne.tap("More", "#view");
  await anne.button("Resolve", "#sheet").waitFor();
  await anne.tap("Close");

  await anne.page.setViewportSize({ width: 640, height: 360 });
  await anne.turnTo("Now");
  assert.ok((await anne.page.locator("#story").boundingBox()).height > 120);
});

test("Back keeps what was typed in a form, and a form asks only for what is missing", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "npc Hugo");
  const anne = await seatAnne();
  for (const written of ["", "limps badly"]) {
    await anne.openCard("Hugo");
    await anne.onCard("Add a fact");
    assert.equal(await anne.page.getByRole("textbox", { name: "Fact" }).inputValue(), written);
    assert.equal(await anne.field("Card").isVisible(), false);
    await anne.page.getByRole("textbox", { name: "Fact" }).fill("limps badly");
    await anne.page.evaluate("history.back()");
    await anne.page.locator("#sheet").waitFor({ state: "detached" });
  }
});

test("the guide can be closed, and stays so until it has something new to say", async (t) => {
  const { hub, seatGm } = await evening(t, "--pack", "saint-aubrac");
  const gm = await seatGm();
  await gm.tap("Close the guide");
  await gm.page.reload();
  await gm.sees("Briefing", ".screen");
  assert.equal(await gm.page.locator(".guide").count(), 0);
  hub.types("Anne", "pc Anne: one, two, three");
  await gm.sees("Anne", ".guide");
});

test("a second Enter says yes to a typed line's question, but not at the end of other typing", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "secret npc The Pedlar");
  const gm = await seatGm();
  await gm.type("reveal pedlar");
  await gm.sees("Are you sure?", "#sheet");
  await gm.page.keyboard.type("say on and on\n");
  await gm.tap("Not now");
  assert.doesNotMatch(hub.types("Bruno", "cards"), /Pedlar/);
  await gm.field(LINE).press("Enter");
  await gm.sees("Are you sure?", "#sheet");
  await gm.page.keyboard.press("Enter");
  await gm.sees(/reveals.*The Pedlar/, "#log");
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
      await anne.enter(LINE, "say");
      await paste();
      await anne.settled();
      assert.equal(anne.link.all("play").length, played);
      assert.equal(await anne.page.inputValue("#line"), text === "\n" ? "say" : "say one say two");
    }
  }
});
