//! What can be done with a line, with a seat, and with a card that is being moved.

use crate::language::Viewpoint;
use crate::view::panel;
use crate::words::{CardSpan, begun, excerpt, line_number, ready, words};
use garou_protocol::{Offer, Panel, Row};
use garou_rules::model::{CardId, CardLine, Kind, Layer, Possibility, Seat, SeatId};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::Reader;

/// `wanted` is a card's id, a slash and the line's number.
pub fn on_line(reader: Reader, Viewpoint { seat, .. }: Viewpoint, wanted: &str) -> Option<Panel> {
    let (card, number) = wanted.split_once('/')?;
    let card = reader.card(CardId::parse(card)?)?;
    let (layer, index, line) = reader
        .under::<CardLine>(card.id)
        .find(|(layer, index, _)| line_number(*layer, *index) == number)?;
    let called = card.name();
    let mut offers = Vec::new();
    let is_its = matches!(layer, Layer::Table | Layer::Screen | Layer::Hand(_));
    offers.extend(
        is_its.then(|| begun("correct it", format!("edit {called}: {} line={number}", line.text))),
    );
    if layer == Layer::Screen {
        offers.push(ready("reveal it", format!("reveal {called} line={number}")));
        offers.push(begun("show it to one player", format!("reveal {called} line={number} to=")));
    }
    if reader.layer(layer)?.get::<Possibility>(card.id, index).is_some() {
        offers.push(ready("avert it for good", format!("avert {called} line={number}")));
        offers.push(ready("bring it back", format!("restore {called} line={number}")));
        offers.push(begun("a won roll stops it", format!("stops : {called} line={number}")));
    }
    if is_its && (line.by == seat || reader.acts_as_gm(seat)) {
        offers.push(ready("strike it", format!("strike {called} line={number}")));
    }
    Some(Panel { offers, ..panel::of("line", &excerpt(&line.text), Vec::new()) })
}

pub fn on_seat(
    reader: Reader,
    Viewpoint { seat: own, present, .. }: Viewpoint,
    id: &str,
) -> Option<Panel> {
    let seat = SeatId(id.parse().ok()?);
    let called = &reader.table.get::<Seat>(seat, ())?.name;
    let mut offers = Vec::new();
    if seat == own {
        offers.extend([
            begun("change my name", format!("name {called}")),
            begun("write myself a note", "note "),
        ]);
        offers.extend((reader.gm() != Some(own)).then(|| begun("make another PC", "pc ")));
    } else {
        offers.push(begun("whisper", format!("whisper {called}: ")));
        offers.push(ready("view as them", format!("view {called}")));
        let passes = |pc: &CardRef| {
            reader.player_of(pc.id) != Some(seat)
                && (reader.acts_as_gm(own) || reader.player_of(pc.id) == Some(own))
        };
        let pcs = reader.pcs().map(|(pc, _)| pc).filter(passes);
        offers.extend(pcs.map(|pc| {
            ready(format!("hand them {}", pc.name()), format!("hand {}: {called}", pc.name()))
        }));
        offers.push(ready("take back their last act", format!("undo {called}")));
        offers.push(ready("make them the GM", format!("gm {called}")));
        offers.extend(
            (!present.contains(&seat))
                .then(|| ready("let them in from a new device", format!("admit {called}"))),
        );
        offers.push(ready("remove them from the table", format!("kick {called}")));
    }
    offers.retain(|offer| !offer.line.starts_with("undo") || reader.gm() == Some(own));
    Some(Panel { offers, ..panel::of("seat", called, Vec::new()) })
}

/// A row for each place, with the ways to put a card there.
pub fn moving(reader: Reader, Viewpoint { seat, .. }: Viewpoint, id: &str) -> Option<Panel> {
    let card = reader.card(CardId::parse(id)?).filter(|card| card.is_among(Kind::MOVERS))?;
    let called = card.name();
    let player = reader.player_of(card.id);
    let is_pc = card.kind() == Kind::Pc;
    let row = |place: CardRef| {
        let there = place.name();
        let mut offers = Vec::<Offer>::new();
        if card.layer == Layer::Table && place.layer == Layer::Table {
            offers.extend(is_pc.then(|| ready("walk there", format!("go {there} as={called}"))));
            offers.push(ready("put there now", format!("move {called}: {there}")));
        }
        if !is_pc && reader.screen().is_some() {
            offers.push(ready("put there in secret", format!("secret move {called}: {there}")));
        }
        Row {
            text: words![place.span()],
            card: Some(place.id.to_string()),
            offers,
            ..Row::default()
        }
    };
    let may = seat != SeatId::NOBODY && (!is_pc || player == Some(seat) || reader.acts_as_gm(seat));
    let places =
        reader.cards().filter(|place| may && place.kind() == Kind::Place && place.id != card.id);
    let rows = places.map(row).filter(|row| !row.offers.is_empty()).collect();
    Some(panel::of("moving", called, vec![panel::section("", rows)]))
}
