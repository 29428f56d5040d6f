// What is wrong with a view as it stands, for somebody who only points or only watches.

/** Visible text that gives a key or quotes a command. The input line's own hints may. */
export function syntaxIn({ page }) {
  return page.evaluate(async () => {
    const { table } = window.garou.seat;
    const verbs = ["garou", ...table.catalogue.value.map(({ name }) => name)].join("|");
    const syntax = new RegExp(`[a-z]=|["“\`](${verbs})[ "”\`]|\\b[Tt]ype:|\\b[A-Z]+\\|[A-Z]`);
    const texts = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { parentElement: holder, data } = walker.currentNode;
      // The invitation's address has its code after an equals sign.
      const isExempt = holder.closest("#preview, .unseen") || data.startsWith("http://");
      if (!isExempt && holder.checkVisibility({ visibilityProperty: true })) texts.push(data);
    }
    for (const input of document.querySelectorAll("#sheet input")) {
      texts.push(input.placeholder, input.value);
    }
    return texts.filter((text) => syntax.test(text));
  });
}

/**
 * Text and controls that lie outside the window, or outside a box that clips them. A
 * box that scrolls holds all that its scrolling reaches.
 */
export function cutOff({ page }) {
  return page.evaluate(() => {
    const SLACK = 2;
    const AXES = [
      ["top", "bottom", "overflowY", "scrollTop", "scrollHeight"],
      ["left", "right", "overflowX", "scrollLeft", "scrollWidth"],
    ];
    const isCut = (holder, rect, [from, to, overflow, offset, extent]) => {
      let span = [rect[from], rect[to]];
      for (let box = holder; box; box = box.matches("dialog") ? null : box.parentElement) {
        const style = getComputedStyle(box);
        if (style[overflow] === "visible" || style.display === "inline") continue;
        const frame = box.getBoundingClientRect();
        // An ellipsis says that there is more, and a tap shows it.
        const isElided = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
        const scrolls = style[overflow] === "auto";
        const start = frame[from] - (scrolls ? box[offset] : 0);
        const end = scrolls ? start + box[extent] : frame[to];
        if (!isElided && (span[0] < start - SLACK || span[1] > end + SLACK)) return true;
        if (scrolls && frame[to] - frame[from] < 16) return true;
        if (scrolls || isElided) span = [frame[from], frame[to]];
      }
      return span[0] < -SLACK || span[1] > (from === "top" ? innerHeight : innerWidth) + SLACK;
    };
    const root =
      document.querySelector("dialog[open]") ?? document.querySelector("#room:not([hidden])");
    const found = [];
    if (!root) {
      const { scrollWidth, clientWidth } = document.documentElement;
      return scrollWidth > clientWidth ? ["the door"] : [];
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      const { parentElement: holder, data } = walker.currentNode;
      const isShown = holder.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      // The map is dragged, and its own tests see to its names.
      if (!data.trim() || !isShown || holder.closest(".unseen, .land")) continue;
      range.selectNode(walker.currentNode);
      const rect = range.getBoundingClientRect();
      if (AXES.some((axis) => isCut(holder, rect, axis))) found.push(data);
    }
    return found;
  });
}

/** Offers that the hub has sent which would roll a die that their label does not name. */
export async function unnamedDice({ page, link }) {
  const offers = new Map();
  // The page looks into those of a hint or a refusal before it sends them.
  const updates = link.received.splice(0).filter(({ type }) => !["hint", "refused"].includes(type));
  JSON.stringify(updates, (_, value) => {
    if (value?.ready && value.label) offers.set(value.line, value);
    return value;
  });
  return page.evaluate(
    async (offers) => {
      const hintFor = (typing) => window.garou.seat.hints.ask(typing);
      const hints = await Promise.all(offers.map(({ line, target }) => hintFor({ line, target })));
      const labels = offers.map(({ label }) => label);
      return labels.filter((label, at) => hints[at]?.dice && !label.includes(hints[at].dice));
    },
    [...offers.values()],
  );
}

/** All three, each finding under the view's name. */
export async function faultsOf(view, screen) {
  const [syntax, cut, dice] = [
    await syntaxIn(screen),
    await cutOff(screen),
    await unnamedDice(screen),
  ];
  return [
    ...syntax.map((text) => `${view} shows syntax: ${text}`),
    ...cut.map((text) => `${view} cannot be scrolled to: ${text}`),
    ...dice.map((text) => `${view} rolls without naming the die: ${text}`),
  ];
}

/** The words of those parts that are not whole in sight as the page stands: scrolled off, clipped or elided. */
export function notInSight({ page }, selector) {
  return page.locator(selector).evaluateAll((parts) => {
    const SLACK = 1.5;
    const isWithin = (inner, outer) =>
      inner.top >= outer.top - SLACK &&
      inner.bottom <= outer.bottom + SLACK &&
      inner.left >= outer.left - SLACK &&
      inner.right <= outer.right + SLACK;
    const isWhole = (part) => {
      const box = part.getBoundingClientRect();
      const overflows = part.clientWidth > 0 && part.scrollWidth > part.clientWidth + SLACK;
      if (!part.checkVisibility() || overflows) return false;
      for (let frame = part.parentElement; frame; frame = frame.parentElement) {
        const clips = getComputedStyle(frame).overflow !== "visible";
        if (clips && !isWithin(box, frame.getBoundingClientRect())) return false;
      }
      return isWithin(box, new DOMRect(0, 0, innerWidth, innerHeight));
    };
    return parts
      .filter((part) => part.textContent && !isWhole(part))
      .map((part) => part.textContent);
  });
}
