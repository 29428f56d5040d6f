//! What a GM keeps in sight while running a night.

use crate::view::{ahead, due, map, panel};
use crate::words::{
    CardSpan, CardWords, OccurrenceWords, aside, begun, excerpt, joined, line_number, privacy_mark,
    ready, words,
};
use garou_protocol::{Panel, Row, Section};
use garou_rules::model::{CardLine, Hours, Identity, Kind, Layer, Possibility};
use garou_rules::queries::{CardQueries, NightQueries};
use garou_rules::table::Reader;

const MOST_ROWS: usize = 12;

pub fn panel(reader: Reader, hours: &Hours) -> Panel {
    let waiting = due::waiting(reader, hours, reader.time(hours))
        .into_iter()
        .map(|(.., text)| panel::row(text));
    let sections = [
        ("clock", "The clock", vec![clock(reader, hours)]),
        ("ahead", "Ahead", ahead::rows(reader, hours, MOST_ROWS)),
        ("unrevealed", "Not yet revealed", ahead::unrevealed_rows(reader, MOST_ROWS)),
        ("where", "Where everybody is", whereabouts(reader)),
        ("spotlight", "Who has waited longest", waiting.collect()),
        ("secrets", "Who knows which secret", secrets(reader)),
    ];
    let named = |(name, heading, rows): (&str, &str, _)| Section {
        name: name.into(),
        ..panel::section(heading, rows)
    };
    panel::of("screen", "Screen", sections.map(named).into())
}

fn clock(reader: Reader, hours: &Hours) -> Row {
    let now = reader.time(hours);
    let next = ahead::next_event(reader, hours);
    let mut offers = Vec::new();
    if reader.night_is_over(hours) {
        offers.extend(super::offers::reset_offers(&reader.the()));
    } else {
        offers.push(next.map_or(ready("on to dawn", "time dawn"), |next| {
            ready(format!("on to {}", next.time), format!("time {}", next.time))
        }));
        offers.extend([ready("15 minutes on", "time +15"), begun("set the clock", "time ")]);
    }
    let next = next.map(|next| {
        words![
            aside(format!("Next, at {}: ", next.time)),
            privacy_mark(next.id.layer),
            next.titled(reader)
        ]
    });
    Row { text: words![now.to_string()], details: Vec::from_iter(next), offers, ..Row::default() }
}

fn whereabouts(reader: Reader) -> Vec<Row> {
    let places =
        map::occupants(reader).into_iter().filter_map(|(id, here)| Some((reader.card(id)?, here)));
    let row = |(place, here): (garou_rules::queries::CardRef, Vec<_>)| Row {
        card: Some(place.id.to_string()),
        ..panel::row(words![place.span(), ": ", joined(here.into_iter(), ", ")])
    };
    places.filter(|(place, _)| place.kind() == Kind::Place).map(row).collect()
}

/// The identities, and the secret lines: first those that somebody has been shown.
fn secrets(reader: Reader) -> Vec<Row> {
    let Some(screen) = reader.screen() else { return Vec::new() };
    let identities = reader.all::<Identity>().map(|(layer, wolf, (), identity)| {
        let called = reader.card_name(wolf);
        let is_hidden = layer != Layer::Table;
        Row {
            text: words![
                reader.card_span(wolf),
                " is ",
                reader.card_span(identity.person),
                aside(if is_hidden { "  only you know" } else { "  everybody knows" })
            ],
            card: Some(wolf.to_string()),
            offers: Vec::from_iter(is_hidden.then(|| ready("unmask", format!("unmask {called}")))),
            ..Row::default()
        }
    });
    let mut lines = Vec::from_iter(
        screen
            .all::<CardLine>()
            .filter(|(card, number, _)| screen.get::<Possibility>(*card, *number).is_none()),
    );
    lines.sort_by_key(|(.., line)| line.known_to.is_empty());
    let lines = lines.into_iter().take(2 * MOST_ROWS).map(|(card, number, line)| {
        let known = match line.known_to.is_empty() {
            true => "  only you know".into(),
            false => format!("  known to {}", reader.seat_names(line.known_to.iter().copied())),
        };
        let reveal = format!(
            "reveal {} line={}",
            reader.card_name(card),
            line_number(Layer::Screen, number)
        );
        Row {
            text: words![reader.card_span(card), ": ", excerpt(&line.text), aside(known)],
            card: Some(card.to_string()),
            offers: vec![
                begun("show it to one player", format!("{reveal} to=")),
                ready("reveal it", reveal),
            ],
            ..Row::default()
        }
    });
    identities.chain(lines).collect()
}
