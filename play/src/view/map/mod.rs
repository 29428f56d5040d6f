//! The town's map, and who is where on it.

mod drawing;
mod land;
mod roads;
mod scenery;
mod squares;

use crate::view::presence::{self, Sighting, Trouble};
use crate::view::{offers, panel};
use drawing::{Drawing, roads_from};
use garou_protocol::{Line, Offer, Panel, Presence, Row, Unmasking, Walker};
use garou_rules::model::{CardId, Identity, Kind, Layer, SeatId, Spot, Stay};
use garou_rules::queries::{
    CardQueries, CardRef, HardNightQueries, NightQueries, RoadQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{BearingWords, Call, CardSpan, CardWords, aside, privacy_mark, words};
use squares::bearing_of;
use std::collections::BTreeMap;

/// Who and what is at each place, and what each card holds.
pub fn occupants(reader: Reader) -> BTreeMap<CardId, Vec<Line>> {
    let public = reader.audience_of(Layer::Table);
    let mut sightings = presence::sightings(reader);
    sightings.sort_by_key(|sighting| sighting.card.kind());

    let mut occupants: BTreeMap<CardId, Vec<Line>> = BTreeMap::new();
    for Sighting { card, spot, layer } in sightings {
        let state = if public.is_dead(card.id) {
            " (dead)"
        } else if reader.is_dead(card.id) {
            " (secret: dead)"
        } else if spot.reached().is_none() {
            " (on the way)"
        } else {
            ""
        };
        let line = words![privacy_mark(layer), card.span(), aside(state)];
        occupants.entry(spot.card()).or_default().push(line);
    }
    occupants
}

fn place_offers(reader: Reader, seat: SeatId, place: CardRef) -> Vec<Offer> {
    let is_hard_night = reader.is_hard_night();
    let on_it = |verb: &str| Call::to(verb).subject(place.name());
    let mut offers = Vec::new();
    let is_elsewhere = |pc: CardRef| reader.place_of(pc.id) != Some(place.id);
    let has_somebody_to_send = reader.gm() == Some(seat) || reader.pcs_of(seat).any(is_elsewhere);
    // Walking to a hidden place would show its name.
    if place.layer == Layer::Table && has_somebody_to_send {
        offers.push(offers::walk(reader, seat, place));
    }
    if is_hard_night {
        offers.push(on_it("investigate").key("go", "yes").complete("go and search it"));
    } else {
        offers.push(on_it("road").text("").partial("add a road"));
        offers.push(on_it("map").text("").partial("say where it lies"));
    }
    offers
}

fn row(reader: Reader, place: CardRef, here: &[Line]) -> Row {
    let bearing = bearing_of(reader, place.id).map(|bearing| words![", ", bearing.worded(reader)]);
    let roads = roads_from(reader, place.id).map(|(other, minutes)| {
        words![aside(format!("{minutes} minutes from {}", reader.card_name(other)))]
    });
    Row {
        text: words![privacy_mark(place.layer), place.span(), bearing],
        details: roads.chain(here.iter().cloned()).collect(),
        card: Some(place.id.to_string()),
        ..Row::default()
    }
}

/// Whoever is between two places. On a way whose length nobody knows, they are halfway.
fn walkers(reader: Reader) -> Vec<Walker> {
    let Some(hours) = reader.hours() else { return Vec::new() };
    let ways = reader.ways();
    let walker = |(&id, stays): (&CardId, &Vec<Stay>)| {
        let Spot::OnTheWayTo(to) = reader.spot_of(id)? else { return None };
        let card = reader.card(id).filter(|card| card.kind() != Kind::Thing)?;
        let stop = stays.iter().rposition(|stay| stay.spot == Spot::OnTheWayTo(to))?;
        let left = stays[stop].time;
        let from = stays[..stop].last()?.spot.card();
        let way = ways.quickest(from, to).unwrap_or_else(|| vec![(from, 0), (to, 0)]);

        let now = match reader.course().deaths.get(&id) {
            Some(death) if reader.is_dead(id) => death.time,
            _ => reader.clock_of(id, hours),
        };
        let walked = hours.minutes(left, hours.latest(left, now));
        let whole = way.last().map_or(0, |(_, minutes)| *minutes);
        Some(Walker {
            who: presence::of(reader, card),
            way: way.iter().map(|(place, _)| place.to_string()).collect(),
            percent: (100 * walked).checked_div(whole).map_or(50, |percent| percent.min(100)) as u8,
        })
    };
    reader.course().stays.iter().filter_map(walker).collect()
}

/// A monster is drawn where it attacks, though nobody has moved it there.
fn add_the_foe(reader: Reader, trouble: &Trouble, present: &mut Vec<Presence>) {
    let Some(foe) = trouble.foe.and_then(|foe| reader.card(foe)) else { return };
    let foe = presence::of(reader, foe);
    if present.iter().all(|other| other.card != foe.card) {
        present.push(foe);
    }
}

/// Who the monsters are, as far as the whole table knows.
fn unmasked(reader: Reader) -> Vec<Unmasking> {
    let unmasking = |(monster, (), identity): (CardId, (), &Identity)| Unmasking {
        monster: monster.to_string(),
        person: identity.person.to_string(),
    };
    let is_there = |card| reader.audience_of(Layer::Table).card(card).is_some();
    let known = reader.table.all::<Identity>();
    known
        .filter(|(monster, (), identity)| is_there(*monster) && is_there(identity.person))
        .map(unmasking)
        .collect()
}

pub fn panel(reader: Reader, seat: SeatId) -> Panel {
    let is_hard_night = reader.is_hard_night();
    let drawing = Drawing::of(reader);
    let mut occupants = occupants(reader);
    for (person, home) in presence::unseen_at_home(reader) {
        occupants.entry(home).or_default().push(words![person.span(), aside("?")]);
    }
    let mut present = presence::by_place(reader, |_| true);
    let troubles = presence::troubles(reader);

    let mut map = drawing.map();
    let mut rows = Vec::new();
    for (&place, shown) in drawing.places.iter().zip(&mut map) {
        let here = occupants.remove(&place.id).unwrap_or_default();
        rows.push(Row { offers: place_offers(reader, seat, place), ..row(reader, place, &here) });
        shown.here = here;
        shown.present = present.remove(&place.id).unwrap_or_default();
        for trouble in troubles.iter().filter(|trouble| trouble.place == place.id) {
            shown.danger = true;
            add_the_foe(reader, trouble, &mut shown.present);
        }
    }

    let mut offers = Vec::new();
    if !is_hard_night {
        if !map.is_empty() {
            offers.push(Call::to("move").subject("").partial("move somebody"));
        }
        offers.push(Call::to("place").subject("").partial("add a place"));
    }
    Panel {
        land: (!map.is_empty()).then(|| drawing.land(&map)),
        walkers: walkers(reader),
        unmasked: unmasked(reader),
        map,
        offers,
        ..panel::of("map", "Map", vec![panel::section("", rows)])
    }
}
