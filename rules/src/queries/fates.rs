//! Who lived on each night.

use crate::model::{
    CardId, Clock, Course, Death, Demise, EventId, Identity, Iteration, Kind, Layer, Night,
    NightEnd, Source, Tally, Tick, Time,
};
use crate::queries::{CardQueries, CardRef, NightQueries};
use crate::table::Reader;
use easy_ext::ext;
use std::collections::BTreeMap;

/// How far a night's tally can be relied on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    /// The night is still being played, so it is only what is known so far.
    SoFar,
    /// It was closed at this time, before dawn.
    CutShort(Time),
    /// Dawn named nobody.
    Untold,
    /// It was played before dawn named the dead, so it lacks any secret deaths.
    Unchecked,
    Whole,
}

impl Score {
    pub fn counts(self) -> bool {
        matches!(self, Self::Whole | Self::Unchecked)
    }
}

/// One night's outcome.
#[derive(Debug)]
pub struct NightFates {
    pub iteration: Iteration,
    /// With the PCs and the monsters. The prologue's dead are among them.
    pub dead: BTreeMap<CardId, Death>,
    pub tally: Tally,
    /// The dead who count beside the townsfolk: PCs, and the humans of unmasked werewolves.
    pub others: Vec<CardId>,
    pub score: Score,
}

impl NightFates {
    pub fn toll(&self) -> usize {
        self.tally.lost.len() + self.others.len()
    }
}

/// A death as it would be recorded.
pub(crate) fn as_a_record(
    reader: Reader,
    course: &Course,
    iteration: Iteration,
    card: CardId,
) -> Option<Death> {
    let demise = course.deaths.get(&card)?;
    match demise.source {
        Source::Start => reader.get::<Death>(card, Iteration::PROLOGUE).cloned(),
        Source::Act => reader
            .under::<Death>(card)
            .find(|(_, when, death)| (*when, death.time) == (iteration, demise.time))
            .map(|(.., death)| death.clone()),
        Source::OtherHalf(other) => Some(Death {
            along_with: Some(other),
            ..as_a_record(reader, course, iteration, other)?
        }),
        Source::Unknown => Some(Death::found_at(demise.time)),
        Source::Event(id) => {
            let event = course.event(id)?;
            let said = reader.event(id).and_then(|event| event.said.as_ref());
            let how = if said.is_some_and(|said| said.is_an_attack) && event.causes.by.is_some() {
                "killed".into()
            } else {
                as_a_cause_of_death(reader, id, card)?
            };
            Some(Death {
                how,
                by: event.causes.by,
                at: event.at,
                time: demise.time,
                along_with: None,
            })
        }
    }
}

/// An event's words read on from its card's name, which a victim's own card does not have.
fn as_a_cause_of_death(reader: Reader, event: EventId, victim: CardId) -> Option<String> {
    let words = &reader.line(event.card, event.line())?.text;
    let owner = reader.card(event.card)?;
    let is_somebody_else = owner.id != victim && owner.is_among(Kind::MORTALS);
    Some(if is_somebody_else { format!("{} {words}", owner.name()) } else { words.clone() })
}

/// The deaths that count at a tick. A typed one is on record, whatever the clock says.
pub(crate) fn dead_by(course: &Course, tick: Tick) -> impl Iterator<Item = CardId> {
    let is_typed = |demise: &Demise| match demise.source {
        Source::OtherHalf(other) => {
            course.deaths.get(&other).is_some_and(|other| other.source == Source::Act)
        }
        source => source == Source::Act,
    };
    course
        .deaths
        .iter()
        .filter(move |(_, demise)| demise.tick < tick || is_typed(demise))
        .map(|(card, _)| *card)
}

#[ext(FateQueries)]
pub impl<'a> Reader<'a> {
    /// Those whom the PCs are to save: people and families, less the humans of known werewolves.
    fn townsfolk(self) -> Vec<CardRef<'a>> {
        let unmasked =
            Vec::from_iter(self.table.all::<Identity>().map(|(.., identity)| identity.person));
        self.cards()
            .filter(|card| {
                card.is_among(&[Kind::Npc, Kind::Family]) && !unmasked.contains(&card.id)
            })
            .collect()
    }

    /// Every night so far, with tonight as it stands at `tick`.
    fn fates_at(self, tick: Tick) -> Vec<NightFates> {
        let nights = deaths_by_night(self, tick).into_iter().zip(1..);
        nights.map(|(dead, number)| night_fates(self, Iteration(number), dead)).collect()
    }

    fn fates(self) -> Vec<NightFates> {
        self.fates_at(self.now())
    }

    fn score_of(self, night: Iteration) -> Score {
        let is_tonight = night == self.iteration();
        let is_running = is_tonight && !self.the::<Night>().sun_has_risen;
        let Some(hours) = self.hours() else { return Score::SoFar };
        if is_running {
            return Score::SoFar;
        }
        let ended = self.get::<Clock>(night, ()).map_or(hours.nightfall, |clock| clock.time);
        if ended != hours.dawn && !is_tonight {
            return Score::CutShort(ended);
        }
        match self.table.get::<NightEnd>(night, ()) {
            Some(end) if end.is_untold => Score::Untold,
            Some(end) if !end.is_unchecked => Score::Whole,
            _ => Score::Unchecked,
        }
    }
}

/// The dead of each night from the first, with tonight's as they stand at `tick`.
fn deaths_by_night(reader: Reader, tick: Tick) -> Vec<BTreeMap<CardId, Death>> {
    let tonight = reader.iteration();
    let mut nights = vec![BTreeMap::new(); tonight.0 as usize];
    for (_, card, when, death) in reader.all::<Death>().filter(|(_, _, when, _)| *when < tonight) {
        let lasts = if when == Iteration::PROLOGUE { 0..tonight.0 - 1 } else { when.0 - 1..when.0 };
        for night in lasts {
            nights[night as usize].entry(card).or_insert_with(|| death.clone());
        }
    }
    let course = reader.course();
    if let Some(last) = nights.last_mut() {
        let recorded = |card| Some((card, as_a_record(reader, course, tonight, card)?));
        last.extend(dead_by(course, tick).filter_map(recorded));
    }
    nights
}

/// The townsfolk as they are now, and which of them are dead.
pub(crate) fn tally(reader: Reader, is_dead: impl Fn(CardId) -> bool) -> Tally {
    let townsfolk = reader.townsfolk();
    let on_the_table = townsfolk.iter().filter(|card| card.layer == Layer::Table);
    Tally {
        of: townsfolk.len(),
        lost: townsfolk.iter().map(|card| card.id).filter(|card| is_dead(*card)).collect(),
        newest: on_the_table.map(|card| card.id).max(),
    }
}

fn night_fates(
    reader: Reader,
    iteration: Iteration,
    mut dead: BTreeMap<CardId, Death>,
) -> NightFates {
    let score = reader.score_of(iteration);
    let mut ends = Vec::from_iter(reader.under::<NightEnd>(iteration).map(|(.., end)| end));
    if let Some(hours) = reader.hours() {
        for card in ends.iter().flat_map(|end| &end.named) {
            dead.entry(*card).or_insert_with(|| Death::found_at(hours.dawn));
        }
    }

    // The screen's tally is the truer one, and is kept only once the next night has begun.
    let lacks_the_screen_s = reader.screen().is_some() && iteration == reader.iteration();
    if score == Score::SoFar || lacks_the_screen_s {
        ends.clear();
    }
    let kept = ends.last().map(|end| end.tally.clone());
    let tally = kept.unwrap_or_else(|| tally(reader, |card| dead.contains_key(&card)));

    for (wolf, (), identity) in reader.table.all::<Identity>() {
        if let Some(death) = dead.get(&wolf).cloned() {
            dead.entry(identity.person).or_insert(Death { along_with: Some(wolf), ..death });
        }
    }
    let others =
        others_among(reader, |card| dead.contains_key(&card) && !tally.lost.contains(&card));
    NightFates { iteration, dead, tally, others, score }
}

/// Those of the dead who count beside the townsfolk: PCs, and the humans of unmasked werewolves.
pub fn others_among(reader: Reader, is_dead: impl Fn(CardId) -> bool) -> Vec<CardId> {
    let pcs = reader.pcs().map(|(pc, _)| pc.id);
    let humans = reader.table.all::<Identity>().map(|(.., identity)| identity.person);
    let mut others = Vec::from_iter(pcs.chain(humans).filter(|card| is_dead(*card)));
    others.sort();
    others.dedup();
    others
}

/// Of the nights that have a score, the one with the fewest dead. A later one wins a tie.
pub fn best_night(nights: &[NightFates]) -> Option<&NightFates> {
    nights.iter().rev().filter(|night| night.score.counts()).min_by_key(|night| night.toll())
}
