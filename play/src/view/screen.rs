//! What a GM keeps in sight while running a night.

use crate::view::{ahead, map, offers, panel, spotlight};
use garou_protocol::{Line, Offer, Panel, Row, Section};
use garou_rules::model::{
    Briefing, CardId, CardLine, Hours, Identity, Kind, Layer, Possibility, Time,
};
use garou_rules::queries::{CardQueries, NightQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    Call, CardSpan, CardWords, OccurrenceWords, aside, excerpt, joined, line_number, privacy_mark,
    words,
};

const MOST_ROWS: usize = 12;
const MOST_SECRETS: usize = 24;
const KNOWN_TO_NOBODY: &str = "  only you know";

pub fn panel(reader: Reader, hours: &Hours) -> Panel {
    let section =
        |name: &str, heading, rows| Section { name: name.into(), ..panel::section(heading, rows) };
    let waiting = spotlight::lines(reader, hours).into_iter().map(panel::row);
    let sections = vec![
        section("clock", "The clock", vec![clock(reader, hours)]),
        section("briefing", "Briefing", briefing(reader).map(panel::row).collect()),
        section("ahead", "Ahead", ahead::rows(reader, hours, MOST_ROWS)),
        section("unrevealed", "Not yet revealed", ahead::unrevealed_rows(reader, MOST_ROWS)),
        section("where", "Where everybody is", whereabouts(reader)),
        section("spotlight", "Who has waited longest", waiting.collect()),
        section("secrets", "Who knows which secret", secrets(reader)),
    ];
    panel::of("screen", "Screen", sections)
}

/// The paragraphs that the pack has for the GM alone.
pub fn briefing(reader: Reader) -> impl Iterator<Item = Line> {
    let briefing = reader.screen().and_then(|screen| screen.get::<Briefing>((), ()));
    briefing.into_iter().flat_map(|briefing| &briefing.paragraphs).map(|text| words![text])
}

fn ways_to_move_the_clock(next_event: Option<Time>) -> Vec<Offer> {
    let time = |to: &str| Call::to("time").subject(to);
    let next = next_event.map_or("dawn".into(), |time| time.to_string());
    vec![
        time(&next).complete(format!("on to {next}")),
        time("+15").complete("15 minutes on"),
        time("").partial("set the clock"),
    ]
}

fn clock(reader: Reader, hours: &Hours) -> Row {
    let next = ahead::next_event(reader, hours);
    let offers = if reader.night_is_over(hours) {
        offers::reset_offers(&reader.the())
    } else {
        ways_to_move_the_clock(next.map(|next| next.time))
    };
    let next = next.map(|next| {
        let when = aside(format!("Next, at {}: ", next.time));
        words![when, privacy_mark(next.id.layer), next.titled(reader)]
    });
    let now = words![reader.time(hours).to_string()];
    Row { details: Vec::from_iter(next), offers, ..panel::row(now) }
}

fn whereabouts(reader: Reader) -> Vec<Row> {
    let mut rows = Vec::new();
    for (id, here) in map::occupants(reader) {
        if let Some(place) = reader.card(id).filter(|card| card.kind() == Kind::Place) {
            let text = words![place.span(), ": ", joined(here.into_iter(), ", ")];
            rows.push(Row { card: Some(id.to_string()), ..panel::row(text) });
        }
    }
    rows
}

fn identity_row(reader: Reader, layer: Layer, wolf: CardId, identity: &Identity) -> Row {
    let is_hidden = layer != Layer::Table;
    let known = aside(if is_hidden { KNOWN_TO_NOBODY } else { "  everybody knows" });
    let text = words![reader.card_span(wolf), " is ", reader.card_span(identity.person), known];
    let mut row = Row { card: Some(wolf.to_string()), ..panel::row(text) };
    if is_hidden {
        row.offers.push(Call::to("unmask").subject(reader.card_name(wolf)).complete("unmask"));
    }
    row
}

fn secret_row(reader: Reader, card: CardId, number: u32, line: &CardLine) -> Row {
    let known = if line.known_to.is_empty() {
        KNOWN_TO_NOBODY.into()
    } else {
        format!("  known to {}", reader.seat_names(line.known_to.iter().copied()))
    };
    let reveal = Call::to("reveal")
        .subject(reader.card_name(card))
        .key("line", line_number(Layer::Screen, number));
    Row {
        text: words![reader.card_span(card), ": ", excerpt(&line.text), aside(known)],
        card: Some(card.to_string()),
        offers: vec![
            reveal.clone().key("to", "").partial("show it to one player"),
            reveal.complete("reveal it"),
        ],
        ..Row::default()
    }
}

/// The identities, and the secret lines: first those that somebody has been shown.
fn secrets(reader: Reader) -> Vec<Row> {
    let Some(screen) = reader.screen() else { return Vec::new() };
    let mut rows = Vec::new();
    for (layer, wolf, (), identity) in reader.all::<Identity>() {
        rows.push(identity_row(reader, layer, wolf, identity));
    }

    let mut facts = Vec::from_iter(screen.all::<CardLine>());
    let is_lore = |card: CardId| reader.card(card).is_some_and(|card| card.kind() == Kind::Lore);
    facts.retain(|(card, number, _)| {
        !is_lore(*card) && screen.get::<Possibility>(*card, *number).is_none()
    });
    facts.sort_by_key(|(.., line)| line.known_to.is_empty());
    for (card, number, line) in facts.into_iter().take(MOST_SECRETS) {
        rows.push(secret_row(reader, card, number, line));
    }
    rows
}
