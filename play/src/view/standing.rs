//! How things stand with a card tonight: alive or dead, hurt, and where.

use crate::words::{CardWords, excerpt};
use garou_rules::model::{
    CardId, EventId, Happened, Harm, Iteration, Kind, Layer, Source, Spot, Time,
};
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;
use std::collections::{BTreeMap, BTreeSet};

/// The part of that which is worked out from the night's course.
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
    /// With no place known yet, where it will first be, and when.
    first_stay: Option<(CardId, Time)>,
    /// A PC's clock, when it is ahead of the table's.
    clock: Option<Time>,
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
    let Some(hours) = reader.hours().filter(|_| is_in_play) else {
        return Standing { is_dead: reader.is_dead(card), ..Standing::default() };
    };
    let tick = reader.tick_of(card);
    let hurts = course.hurts.get(&card).into_iter().flatten().filter(|(when, _)| *when < tick);
    let later = course
        .deaths
        .get(&card)
        .filter(|demise| demise.tick >= tick && demise.source == Source::Act);
    let first_stay =
        course.stays.get(&card).and_then(|stays| stays.first()).and_then(|stay| match stay.spot {
            Spot::At(place) if course.stay(card, tick).is_none() => Some((place, stay.time)),
            _ => None,
        });
    Standing {
        first_stay,
        is_dead: course.death(card, tick).is_some(),
        dies_at: later.map(|demise| demise.time),
        unfelt: course
            .harms
            .get(&card)
            .into_iter()
            .flatten()
            .filter(|(when, _)| *when >= tick)
            .map(|(_, what)| what.clone())
            .collect(),
        hurt_by: hurts.filter_map(|(_, event)| hurt_in_words(reader, card, *event)).collect(),
        spot: course.stay(card, tick).map(|stay| stay.spot),
        clock: Some(reader.clock_of(card, hours)).filter(|clock| *clock != reader.time(hours)),
    }
}

/// Those of every card that the night has touched, to tell afterwards which cards an act has changed.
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
        Self(
            cards
                .map(|card| (*card, standing(reader, *card)))
                .filter(|(_, one)| *one != Standing::default())
                .collect(),
        )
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

fn parts(reader: Reader, card: CardId, layer: Layer) -> Vec<String> {
    let Standing { is_dead, dies_at, hurt_by, unfelt, spot, first_stay, clock } =
        standing(reader, card);
    let mut parts = Vec::from_iter(is_dead.then(|| "dead".to_owned()));
    parts.extend(dies_at.map(|time| format!("dies at {time}")));
    let harms = [Iteration::PROLOGUE, reader.iteration()]
        .into_iter()
        .filter_map(|when| reader.layer(layer)?.get::<Harm>(when, card));
    for harm in harms {
        parts.extend(
            (harm.earlier_hurts > 0).then(|| format!("hurt ({} earlier)", harm.earlier_hurts)),
        );
        let felt =
            harm.hurts.iter().filter(|how| !unfelt.contains(&Happened::Hurt((*how).clone())));
        parts.extend(felt.map(|how| format!("hurt ({})", excerpt(how))));
        parts.extend(
            (harm.bitten && !unfelt.contains(&Happened::Bitten)).then(|| "bitten".to_owned()),
        );
    }
    parts.extend(hurt_by);
    let with = |at| {
        reader.card(at).map(|at| {
            format!("{} {}", if at.kind() == Kind::Place { "at" } else { "held by" }, at.name())
        })
    };
    parts.extend(first_stay.and_then(|(at, time)| Some(format!("{} from {time}", with(at)?))));
    parts.extend(spot.and_then(|spot| match spot {
        Spot::At(at) => with(at),
        Spot::OnTheWayTo(place) => Some(format!("on the way to {}", reader.card_name(place))),
    }));
    parts.extend(clock.map(|time| format!("ahead at {time}")));
    parts
}

/// What the table knows, and then whatever the GM knows better.
pub fn in_words(reader: Reader, card: CardRef) -> Vec<String> {
    let mut public = parts(reader.audience_of(Layer::Table), card.id, Layer::Table);
    let secret = reader.screen().map(|_| parts(reader, card.id, Layer::Screen)).unwrap_or_default();
    let secret = Vec::from_iter(
        secret
            .into_iter()
            .filter(|part| !public.contains(part))
            .map(|part| format!("secret: {part}")),
    );
    public.extend(secret);
    public
}
