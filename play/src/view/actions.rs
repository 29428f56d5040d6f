//! What can be done with a line, with a seat, and with a card that is being moved.

use crate::language::Viewpoint;
use crate::view::panel;
use garou_protocol::{Offer, Panel, Row};
use garou_rules::model::{CardId, CardLine, Kind, Layer, Possibility, Seat, SeatId};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{Call, CardSpan, excerpt, line_number, words};

/// `wanted` is a card's id, a slash and the line's number.
pub fn on_line(reader: Reader, Viewpoint { seat, .. }: Viewpoint, wanted: &str) -> Option<Panel> {
    let (card, number) = wanted.split_once('/')?;
    let id = CardId::parse(card)?;
    let (layer, index, line) = reader
        .under::<CardLine>(id)
        .find(|(layer, index, _)| line_number(*layer, *index) == number)?;
    let with = |offers| Panel { offers, ..panel::of("line", &excerpt(&line.text), Vec::new()) };
    if id == CardId::default() {
        let rewriting = Call::to("note").text(&line.text).key("line", number);
        return Some(with(vec![rewriting.partial("correct it")]));
    }

    let card = reader.card(id)?;
    let on_it = |verb: &str| Call::to(verb).subject(card.name()).key("line", number);
    let is_editable = matches!(layer, Layer::Table | Layer::Screen | Layer::Hand(_));

    let mut offers = Vec::new();
    if is_editable {
        offers.push(on_it("edit").text(&line.text).partial("correct it"));
    }
    if layer == Layer::Screen {
        offers.push(on_it("reveal").complete("reveal it"));
        offers.push(on_it("reveal").key("to", "").partial("show it to one player"));
    }
    if reader.layer(layer)?.get::<Possibility>(card.id, index).is_some() {
        let stops = Call::to("stops").subject("").text(card.name()).key("line", number);
        offers.push(on_it("avert").complete("call it off, for good"));
        offers.push(on_it("restore").complete("bring it back"));
        offers.push(stops.partial("a won roll stops it"));
    }
    if is_editable && (line.by == seat || reader.acts_as_gm(seat)) {
        offers.push(on_it("strike").complete("strike it"));
    }
    Some(with(offers))
}

/// `id` is a seat's number.
pub fn on_seat(reader: Reader, viewpoint: Viewpoint, id: &str) -> Option<Panel> {
    let seat = SeatId(id.parse().ok()?);
    let called = &reader.table.get::<Seat>(seat, ())?.name;
    let offers = if seat == viewpoint.seat {
        on_own_seat(reader, seat, called)
    } else {
        on_another_seat(reader, viewpoint, seat, called)
    };
    Some(Panel { offers, ..panel::of("seat", called, Vec::new()) })
}

fn on_own_seat(reader: Reader, seat: SeatId, called: &str) -> Vec<Offer> {
    let mut offers = vec![
        Call::to("name").subject(called).partial("change my name"),
        Call::to("note").text("").partial("write myself a note"),
    ];
    if reader.gm() != Some(seat) {
        offers.push(Call::to("pc").subject("").partial("make another character"));
    }
    offers
}

fn on_another_seat(reader: Reader, viewpoint: Viewpoint, seat: SeatId, called: &str) -> Vec<Offer> {
    let own_seat = viewpoint.seat;
    let on_them = |verb: &str| Call::to(verb).subject(called);
    let mut offers = vec![
        on_them("whisper").text("").partial("whisper"),
        on_them("view").complete("view as them"),
    ];

    for (pc, _) in reader.pcs() {
        let player = reader.player_of(pc.id);
        if player != Some(seat) && (reader.acts_as_gm(own_seat) || player == Some(own_seat)) {
            let hand = Call::to("hand").subject(pc.name()).text(called);
            offers.push(hand.complete(format!("hand them {}", pc.name())));
        }
    }

    if reader.gm() == Some(own_seat) {
        offers.push(on_them("undo").complete("take back their last act"));
    }
    offers.push(on_them("gm").complete("make them the GM"));
    if !viewpoint.present.contains(&seat) {
        offers.push(on_them("admit").complete("let them in from a new device"));
    }
    offers.push(on_them("kick").complete("remove them from the table"));
    offers
}

/// A row for each place, with the ways to put a card there. `id` is that card's.
pub fn moving(reader: Reader, Viewpoint { seat, .. }: Viewpoint, id: &str) -> Option<Panel> {
    let card = reader.card(CardId::parse(id)?).filter(|card| card.is_among(Kind::MOVERS))?;
    let is_its_to_move = card.kind() != Kind::Pc
        || reader.player_of(card.id) == Some(seat)
        || reader.acts_as_gm(seat);

    let mut rows = Vec::new();
    if seat != SeatId::NOBODY && is_its_to_move {
        let places =
            reader.cards().filter(|place| place.kind() == Kind::Place && place.id != card.id);
        rows.extend(places.map(|place| Row {
            card: Some(place.id.to_string()),
            offers: ways_to_put(reader, card, place),
            ..panel::row(words![place.span()])
        }));
        rows.retain(|row| !row.offers.is_empty());
    }
    Some(panel::of("moving", card.name(), vec![panel::section("", rows)]))
}

fn ways_to_put(reader: Reader, card: CardRef, place: CardRef) -> Vec<Offer> {
    let is_pc = card.kind() == Kind::Pc;
    let put = Call::to("move").subject(card.name()).text(place.name());

    let mut offers = Vec::new();
    if card.layer == Layer::Table && place.layer == Layer::Table {
        if is_pc {
            let walk = Call::to("go").subject(place.name()).key("as", card.name());
            offers.push(walk.complete("walk there"));
        }
        offers.push(put.complete("put there now"));
    }
    if !is_pc && reader.screen().is_some() {
        offers.push(put.secretly(true).complete("put there in secret"));
    }
    offers
}
