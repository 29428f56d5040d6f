// Imported cards that wait behind the screen, as a list to tick. The hub asks before any comes out.

import { play } from "../seat/acts.js";
import { wantPanel } from "../seat/panels.js";
import { store } from "../seat/storage.js";
import { awaited } from "./awaited.js";
import { offerChoices } from "./choices.js";
import { button, fill, keyed, make, tick, withAttributes } from "./elements.js";
import { clearNotice } from "./notice.js";
import { closeSheet, openSheet } from "./sheet.js";
import { folded, lines, plain, underHeadings } from "./words.js";

const TITLE = "Publish cards";
/** A vault may have thousands, so they are dealt out this many at a time. */
const ROWS_AT_ONCE = 60;
/** As many as the hub takes by name in one act. */
const MOST_TICKED = 100;

/** @typedef {{ name: string, heading?: string, details: Wire.Span[][] }} Waiting */

/** @param {Wire.Panel | undefined} panel @returns {Waiting[]} */
function cardsIn(panel) {
  return (panel?.sections ?? []).flatMap(({ heading, rows = [] }) =>
    rows
      .filter(({ card }) => card)
      .map(({ text, details = [] }) => ({ name: text?.[0].text ?? "", heading, details })),
  );
}

/** @param {string[]} names @returns {Wire.Act} */
function publishing(names) {
  return { verb: "publish", fields: { subject: names.join("; ") } };
}

class PublishingList {
  /** @param {string} subject @param {Wire.Refused} [refusal] */
  constructor(subject, refusal) {
    this.ticked = new Set(subject.split("; ").filter(Boolean));
    /** Those that still wait. Another may have been published meanwhile. @type {string[]} */
    this.chosen = [];
    this.refusal = refusal;
    this.dealt = ROWS_AT_ONCE;
    this.search = withAttributes(make("input", ""), {
      type: "search",
      "aria-label": "Find a card to publish",
      placeholder: "Find a card",
      autocomplete: "off",
    });
    this.list = make("div", "publishing");
    this.outcome = withAttributes(make("div", "outcome"), { role: "status" });
    this.sender = button("primary", "", () => this.send());
  }

  /** It comes back with its ticks after a refusal, a "Not now" or a reload. */
  get form() {
    return { title: TITLE, act: publishing([...this.ticked]) };
  }

  open() {
    const about =
      "Everybody will see the lines that are shown here. Nothing marked secret is among them.";
    const verdict = make("div", "verdict", make("div", ""), this.sender);
    const foot = make("div", "form-foot", this.outcome, verdict);
    const form = make(
      "form",
      "",
      make("p", "as-aside", about),
      make("div", "", this.search),
      this.list,
      foot,
    );
    form.onsubmit = (event) => event.preventDefault();
    this.search.oninput = () => this.paint();
    this.list.onchange = ({ target }) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (target);
      if (checked) this.ticked.add(value);
      else this.ticked.delete(value);
      this.refusal = undefined;
      this.paint();
    };
    openSheet(TITLE, form, {
      repaint: () => this.paint(),
      closed: () => store({ form: undefined }),
    });
  }

  paint() {
    const panel = wantPanel("unpublished");
    const cards = cardsIn(panel);
    this.chosen = cards.map(({ name }) => name).filter((name) => this.ticked.has(name));
    store({ form: this.form });

    fill(this.list, panel ? this.listed(panel, cards) : awaited());
    const count = this.chosen.length;
    const tooMany = count > MOST_TICKED && `At most ${MOST_TICKED} cards go at once. Untick some.`;
    const flaw = tooMany || this.refusal?.text;
    fill(this.outcome, flaw && make("p", "as-warning", flaw));
    fill(
      this.sender,
      count > 0 ? `Publish ${count} ${count > 1 ? "cards" : "card"}` : "Tick a card",
    );
    this.sender.disabled = count === 0 || count > MOST_TICKED;
  }

  /** @param {Wire.Panel} panel @param {Waiting[]} cards */
  listed({ sections = [], offers }, cards) {
    if (cards.length === 0) {
      return make("p", "empty", plain(sections[0]?.rows?.[0]?.text));
    }
    const sought = folded(this.search.value.trim());
    const found = cards.filter(({ name }) => folded(name).includes(sought));
    const groups = underHeadings(found.slice(0, this.dealt), ({ heading }) => heading);
    const dealMore = () => {
      this.dealt += ROWS_AT_ONCE;
      this.paint();
    };
    const undealt = found.length - this.dealt;
    return [
      !sought && offerChoices(offers, ({ line, label }) => this.submit({ line }, label)),
      groups.map(({ heading, items }) => [
        keyed(`under ${heading}`, make("h3", "label", heading)),
        items.map((card) => this.row(card)),
      ]),
      undealt > 0 && button("quiet", `${undealt} more cards`, dealMore),
      found.length === 0 && make("p", "empty", "No card that waits has that name."),
    ];
  }

  /** @param {Waiting} card */
  row({ name, details }) {
    const box = tick(name, { value: name, checked: this.ticked.has(name) });
    return keyed(`card ${name}`, make("div", "unpublished plain", box, lines(details)));
  }

  send() {
    this.submit({ act: publishing(this.chosen) }, this.sender.textContent ?? "");
  }

  /** @param {Wire.Play} move @param {string} [label] */
  submit(move, label) {
    closeSheet();
    clearNotice();
    play(move, { form: this.form }, label);
  }
}

/** @param {string} [subject] The names that are ticked. @param {Wire.Refused} [refusal] */
export function openPublishing(subject = "", refusal) {
  new PublishingList(subject, refusal).open();
}
