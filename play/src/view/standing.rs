//! How things stand with a card tonight: alive or dead, hurt, and where.

use garou_rules::model::{
    CardId, EventId, Happened, Harm, Iteration, Kind, Layer, Source, Spot, Time,
};
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, excerpt};
use std::collections::{BTreeMap, BTreeSet};

/// How a card stands, as far as that is worked out from the night's course.
#[derive(Default, PartialEq)]
pub struct Standing {
    is_dead: bool,
    /// A death that has been recorded for later than the card's clock.
    dies_at: Option<Time>,
    /// What events have done to it, in words.
    hurt_by: Vec<String>,
    /// Typed hurts and bites that are still to come, or impossible.
    unfelt: Vec<Happened>,
    spot: Option<Spot>,
    /// Only while no place is known for it.
    first_stay: Option<FirstStay>,
    /// A PC's clock, when it is ahead of the table's.
    clock: Option<Time>,
}

/// Where a card will first be.
#[derive(PartialEq)]
struct FirstStay {
    at: CardId,
    from: Time,
}

fn is_a_bite(reader: Reader, id: EventId) -> bool {
    reader.event(id).and_then(|event| event.said.as_ref()).is_some_and(|said| said.is_a_bite)
}

pub fn is_bitten_by_an_event(reader: Reader, card: CardId) -> bool {
    reader.course().hurts.get(&card).into_iter().flatten().any(|(_, id)| is_a_bite(reader, *id))
}

/// One that was typed reads as it did then.
fn hurt_in_words(reader: Reader, card: CardId, id: EventId) -> Option<String> {
    let event = reader.event(id)?;
    Some(match reader.line(id.card, id.line()) {
        _ if is_a_bite(reader, id) => "bitten".into(),
        Some(line) if event.said.is_some() && id.card == card => {
            format!("hurt ({})", excerpt(&line.text))
        }
        _ => format!("hurt (at {})", event.time),
    })
}

fn standing(reader: Reader, card: CardId) -> Standing {
    let course = reader.course();
    let is_in_play = course.deaths.contains_key(&card)
        || course.stays.contains_key(&card)
        || course.hurts.contains_key(&card)
        || course.harms.contains_key(&card)
        || course.reached.contains_key(&card);
    let hours = match reader.hours() {
        Some(hours) if is_in_play => hours,
        _ => return Standing { is_dead: reader.is_dead(card), ..Standing::default() },
    };

    let tick = reader.tick_of(card);
    let hurts = course.hurts.get(&card).into_iter().flatten().filter(|(when, _)| *when < tick);
    let harms = || course.harms.get(&card).into_iter().flatten();
    // Of two bites, one that is impossible does not undo the other.
    let is_felt = |harm: &Happened| harms().any(|(when, what)| what == harm && *when < tick);
    let unfelt = harms().map(|(_, what)| what).filter(|what| !is_felt(what)).cloned();
    let death = course.deaths.get(&card);
    let later_death = death.filter(|demise| demise.tick >= tick && demise.source == Source::Act);
    let spot = course.stay(card, tick).map(|stay| stay.spot);
    let clock = reader.clock_of(card, hours);

    Standing {
        is_dead: course.death(card, tick).is_some(),
        dies_at: later_death.map(|demise| demise.time),
        hurt_by: hurts.filter_map(|(_, event)| hurt_in_words(reader, card, *event)).collect(),
        unfelt: unfelt.collect(),
        spot,
        first_stay: if spot.is_none() { first_stay(reader, card) } else { None },
        clock: (clock != reader.time(hours)).then_some(clock),
    }
}

fn first_stay(reader: Reader, card: CardId) -> Option<FirstStay> {
    let stay = reader.course().stays.get(&card)?.first()?;
    Some(FirstStay { at: stay.spot.reached()?, from: stay.time })
}

/// The standing of every card that the night has touched, to tell afterwards which cards an act has changed.
pub struct Standings(BTreeMap<CardId, Standing>);

impl Standings {
    pub fn of(reader: Reader) -> Self {
        let course = reader.course();
        let cards = course
            .deaths
            .keys()
            .chain(course.stays.keys())
            .chain(course.hurts.keys())
            .chain(course.harms.keys())
            .chain(course.reached.keys());
        let standings = cards.map(|card| (*card, standing(reader, *card)));
        Self(standings.filter(|(_, standing)| *standing != Standing::default()).collect())
    }

    pub fn differences(&self, other: &Self) -> BTreeSet<CardId> {
        self.0
            .keys()
            .chain(other.0.keys())
            .copied()
            .filter(|card| self.0.get(card) != other.0.get(card))
            .collect()
    }
}

/// The hurts and the bite that were typed, but for those that are not felt yet.
fn harm_in_words(harm: &Harm, unfelt: &[Happened]) -> Vec<String> {
    let mut parts = Vec::new();
    if harm.earlier_hurts > 0 {
        parts.push(format!("hurt ({} earlier)", harm.earlier_hurts));
    }
    for how in &harm.hurts {
        if !unfelt.contains(&Happened::Hurt(how.clone())) {
            parts.push(format!("hurt ({})", excerpt(how)));
        }
    }
    if harm.bitten && !unfelt.contains(&Happened::Bitten) {
        parts.push("bitten".into());
    }
    parts
}

/// "at the Mill", or "held by Luc".
fn location_in_words(reader: Reader, at: CardId) -> Option<String> {
    let at = reader.card(at)?;
    let how = if at.kind() == Kind::Place { "at" } else { "held by" };
    Some(format!("{how} {}", at.name()))
}

/// How a card stands for a reader, with the typed hurts of one layer.
fn parts(reader: Reader, card: CardId, layer: Layer) -> Vec<String> {
    let Standing { is_dead, dies_at, hurt_by, unfelt, spot, first_stay, clock } =
        standing(reader, card);
    let mut parts = Vec::new();
    if is_dead {
        parts.push("dead".into());
    }
    parts.extend(dies_at.map(|time| format!("dies at {time}")));

    for when in [Iteration::PROLOGUE, reader.iteration()] {
        if let Some(harm) = reader.layer(layer).and_then(|records| records.get::<Harm>(when, card))
        {
            parts.extend(harm_in_words(harm, &unfelt));
        }
    }
    parts.extend(hurt_by);

    if let Some(FirstStay { at, from }) = first_stay {
        parts.extend(location_in_words(reader, at).map(|there| format!("{there} from {from}")));
    }
    match spot {
        Some(Spot::At(at)) => parts.extend(location_in_words(reader, at)),
        Some(Spot::OnTheWayTo(to)) => parts.push(format!("on the way to {}", reader.card_name(to))),
        None => {}
    }
    parts.extend(clock.map(|time| format!("ahead at {time}")));
    parts
}

/// What the table knows, and then whatever the GM knows better.
pub fn in_words(reader: Reader, card: CardRef) -> Vec<String> {
    let mut known = parts(reader.audience_of(Layer::Table), card.id, Layer::Table);
    if reader.screen().is_some() {
        let mut secret = parts(reader, card.id, Layer::Screen);
        secret.retain(|part| !known.contains(part));
        known.extend(secret.into_iter().map(|part| format!("secret: {part}")));
    }
    known
}
