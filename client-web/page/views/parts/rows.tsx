// The rows of the hub's panels, and what stands in for a panel that has yet to come.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { useSeat } from "../../seat/hooks";
import { classes, plain } from "../../text/text";
import { Lines, Words } from "../../text/words";
import { Choices } from "./choices";
import "./rows.css";

/** A row with more offers than this shows two, and the rest in a sheet. */
const OFFERS_IN_SIGHT = 3;
/** A table may have thousands of cards or locks, so they are dealt out this many at a time. */
const DEALT_AT_ONCE = 20;

/** So that a blank is never taken for an empty panel. */
export function Awaited() {
  const isLive = useSeat().table.isLive.value;
  return (
    <p class="empty awaited">
      {isLive ? "Asking the table." : "This will show when the table is back."}
    </p>
  );
}

export function sectionOf(panel: Wire.Panel | undefined, name: string) {
  return panel?.sections?.find((section) => section.name === name);
}

export function isSecret(line: Wire.Span[] = []) {
  return line.some(({ role }) => role === "secret");
}

/** The first of some items, and a button for more if there are any. */
export function useDealt<Item>(items: Item[], first = DEALT_AT_ONCE) {
  const [count, setCount] = useState(first);
  const more = items.length > count && (
    <button type="button" class="quiet more" onClick={() => setCount(count * 3)}>
      {items.length - count} more
    </button>
  );
  return { dealt: items.slice(0, count), more };
}

export function Search(props: { label: string; value: string; set: (value: string) => void }) {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      autocomplete="off"
      autoCorrect="off"
      value={props.value}
      onInput={(event) => props.set(event.currentTarget.value)}
    />
  );
}

/** With its likeliest offers in sight. */
export function RowWithOffers({ row }: { row: Wire.Row }) {
  const { offers: taking, sheets } = useRoom();
  const { text, details, depth = 0, card, offers = [] } = row;
  const isCut = offers.length > OFFERS_IN_SIGHT;
  const isRemark = !details && offers.length === 0;
  const openAll = () =>
    sheets.open({
      kind: "offers",
      title: plain(text),
      lines: details,
      offers: taking.aimed(offers),
    });
  return (
    <div class={classes("item", isRemark ? "remark" : "raised")} style={{ "--depth": depth }}>
      <p class="line lead">
        {card ? (
          <button
            type="button"
            class="pick"
            onClick={() => sheets.open({ kind: "card", id: card })}
          >
            <Words line={text} />
          </button>
        ) : (
          <Words line={text} />
        )}
      </p>
      {details && (
        <div class="details">
          <Lines lines={details} />
        </div>
      )}
      <Choices offers={isCut ? offers.slice(0, OFFERS_IN_SIGHT - 1) : offers}>
        {isCut && (
          <button type="button" class="quiet" onClick={openAll}>
            More
          </button>
        )}
      </Choices>
    </div>
  );
}

/** It keeps its offers out of sight until it is picked up. */
export function RowToPickUp({ row, title }: { row: Wire.Row; title: string }) {
  const room = useRoom();
  const { text = [], details = [], offers } = row;
  const look = classes("event", isSecret(text) && "private");
  const face = [text, ...details].map((line) => (
    <span class="line">
      <Words line={line} />{" "}
    </span>
  ));
  if (!offers || room.seat.table.isWatcher.value) return <p class={look}>{face}</p>;
  return (
    <button
      type="button"
      class={look}
      onClick={() => room.offers.pickUp(title, [text, ...details], offers)}
    >
      {face}
    </button>
  );
}

export function Titled(props: { name?: string; heading?: string; children: ComponentChildren }) {
  return (
    <div class={classes("titled", props.name && `of-${props.name}`)}>
      {props.heading && <h3 class="label">{props.heading}</h3>}
      {props.children}
    </div>
  );
}

export function PanelSection({ section }: { section: Wire.Section }) {
  const { dealt, more } = useDealt(section.rows ?? []);
  return (
    <Titled name={section.name} heading={section.heading}>
      {dealt.map((row) => (
        <RowWithOffers row={row} />
      ))}
      {more}
    </Titled>
  );
}

export function PanelSections({ sections = [] }: { sections?: Wire.Section[] }) {
  return sections.map((section) => (
    <PanelSection key={section.name ?? section.heading} section={section} />
  ));
}
