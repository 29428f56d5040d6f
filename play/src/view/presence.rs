//! Who and what is at each place, and where there is danger.

use crate::view::picture;
use garou_protocol::Presence;
use garou_rules::model::{CardId, EventOutcome, Ground, Layer, Named, Problem, Spot};
use garou_rules::queries::{
    CardQueries, CardRef, DangerQueries, HardNightQueries, NightQueries, ProblemQueries,
};
use garou_rules::table::Reader;
use std::collections::BTreeMap;

/// Where a card is, as far as one layer knows.
pub struct Sighting<'a> {
    pub card: CardRef<'a>,
    pub spot: Spot,
    pub layer: Layer,
}

/// Where the table has each card, and then where the GM knows better.
pub fn sightings(reader: Reader<'_>) -> Vec<Sighting<'_>> {
    let public = reader.audience_of(Layer::Table);
    let sighting = |card, spot: Option<Spot>, layer| {
        Some(Sighting { card: reader.card(card)?, spot: spot?, layer })
    };

    let mut sightings = Vec::new();
    for &card in public.course().stays.keys() {
        let spot = public.spot_of(card);
        // A body lies in one place, whatever the table thinks.
        if !reader.is_dead(card) || spot == reader.spot_of(card) {
            sightings.extend(sighting(card, spot, Layer::Table));
        }
    }
    if reader.screen().is_none() {
        return sightings;
    }
    for &card in reader.course().stays.keys() {
        let spot = reader.spot_of(card);
        if spot != public.spot_of(card) {
            sightings.extend(sighting(card, spot, Layer::Screen));
        }
    }
    sightings
}

/// By the table's clock. A PC who has played ahead to their death is alive to everybody else.
pub fn has_died_by_now(reader: Reader, card: CardId) -> bool {
    let is_ahead = |hours| reader.clock_of(card, hours) != reader.time(hours);
    if reader.hours().is_some_and(is_ahead) && reader.pcs().any(|(pc, _)| pc.id == card) {
        return reader.course().death(card, reader.now()).is_some();
    }
    reader.is_dead(card)
}

/// A card that the table knows to be where it is drawn.
pub fn of(reader: Reader, card: CardRef) -> Presence {
    let dead = has_died_by_now(reader, card.id);
    let is_dead_in_secret = dead && !has_died_by_now(reader.audience_of(Layer::Table), card.id);
    Presence {
        card: card.id.to_string(),
        name: card.name().to_owned(),
        kind: card.kind().name().into(),
        picture: picture::of(card),
        colour: picture::colour(reader, card),
        dead,
        secret: is_dead_in_secret || card.layer != Layer::Table,
        ..Presence::default()
    }
}

/// Those at the places that are wanted, PCs first. Somebody who is still on the way is at none.
pub fn by_place(
    reader: Reader,
    is_wanted: impl Fn(CardId) -> bool,
) -> BTreeMap<CardId, Vec<Presence>> {
    let mut seen = sightings(reader);
    seen.retain(|sighting| sighting.spot.reached().is_some_and(&is_wanted));
    seen.sort_by_key(|sighting| sighting.card.kind());

    let mut present: BTreeMap<CardId, Vec<Presence>> = BTreeMap::new();
    for Sighting { card, spot, layer } in seen {
        let mut presence = of(reader, card);
        presence.secret |= layer != Layer::Table;
        present.entry(spot.card()).or_default().push(presence);
    }
    for (person, home) in unseen_at_home(reader) {
        if is_wanted(home) {
            present.entry(home).or_default().push(Presence { unseen: true, ..of(reader, person) });
        }
    }
    present
}

pub fn at(reader: Reader, place: CardId) -> Vec<Presence> {
    by_place(reader, |other| other == place).remove(&place).unwrap_or_default()
}

/// On a hard night, those whom nobody has seen are looked for at home.
pub fn unseen_at_home(reader: Reader<'_>) -> Vec<(CardRef<'_>, CardId)> {
    let mut unseen = Vec::new();
    if !reader.is_hard_night() {
        return unseen;
    }
    for (person, home) in reader.the::<Ground>().homes {
        if reader.spot_of(person).is_none() {
            unseen.extend(reader.card(person).map(|person| (person, home)));
        }
    }
    unseen
}

/// An attack or an accident that is upon a place this minute.
pub struct Trouble {
    pub place: CardId,
    /// Its doer, if the reader knows of one.
    pub foe: Option<CardId>,
    pub victims: Vec<CardId>,
}

/// What a PC has met and not yet faced, or is still rolling against.
fn trouble_of(reader: Reader, pc: CardId) -> Option<Trouble> {
    if let Some(peril) = reader.peril_of(pc) {
        return Some(Trouble { place: peril.at, foe: peril.monster, victims: Vec::new() });
    }
    let place = reader.place_of(pc)?;
    if let Some(threat) = reader.threats_to(pc).first() {
        return Some(Trouble { place, foe: threat.event.causes.by, victims: Vec::new() });
    }

    let (_, last) = reader.last_faced().into_iter().find(|(facer, _)| *facer == pc)?;
    let foe = reader.get::<Problem>(last.problem, ())?.against?;
    last.open.then_some(Trouble { place, foe: Some(foe), victims: Vec::new() })
}

/// Where the PCs are in danger, and then wherever else somebody is about to be harmed.
pub fn troubles(reader: Reader) -> Vec<Trouble> {
    let Some(hours) = reader.hours() else { return Vec::new() };
    let living = reader.pcs().map(|(pc, _)| pc.id).filter(|pc| !reader.is_dead(*pc));
    let mut troubles = Vec::from_iter(living.filter_map(|pc| trouble_of(reader, pc)));

    let now = reader.time(hours);
    for event in &reader.course().events {
        let is_due = event.time == now && event.tick >= reader.now() && !event.is_told;
        if is_due
            && event.outcome == EventOutcome::Happens
            && event.has_victims()
            && let Some(place) = event.at
        {
            let victims = [&event.killed[..], &event.hurt].concat();
            troubles.push(Trouble { place, foe: event.causes.by, victims });
        }
    }
    troubles
}
