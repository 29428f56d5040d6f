//! Who lived on each night, and how tonight is likely to go.

use crate::model::{
    Attempt, Beat, CardId, Clock, Condition, Course, Death, Demise, Happened, Identity, Iteration,
    Kind, NightEnd, Possibility, Source, Tick,
};
use crate::queries::{Assumptions, CardQueries, CardRef, NightQueries, ProblemQueries, work_out};
use crate::table::Reader;
use easy_ext::ext;
use std::collections::{BTreeMap, BTreeSet};

/// One night's outcome for the townsfolk.
#[derive(Debug)]
pub struct NightFates {
    pub iteration: Iteration,
    /// With the PCs and the monsters. The prologue's dead are among them.
    pub dead: BTreeMap<CardId, Death>,
    /// How many of the townsfolk live.
    pub living: usize,
    /// No known event was still to kill anybody when it ended, or by the clock tonight.
    pub is_whole: bool,
}

/// A death as it would be recorded.
pub(crate) fn as_a_record(
    see: Reader,
    course: &Course,
    iteration: Iteration,
    card: CardId,
) -> Option<Death> {
    let demise = course.deaths.get(&card)?;
    match demise.source {
        Source::Start => see.get::<Death>(card, Iteration::PROLOGUE).cloned(),
        Source::Act => see
            .under::<Death>(card)
            .find(|(_, when, death)| (*when, death.time) == (iteration, demise.time))
            .map(|(.., death)| death.clone()),
        Source::OtherHalf(other) => {
            Some(Death { along_with: Some(other), ..as_a_record(see, course, iteration, other)? })
        }
        Source::Event(id) => {
            let (event, how) = (course.event(id)?, see.line(id.card, id.line())?.text.clone());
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
        let (tonight, course) = (self.iteration(), self.course());
        let townsfolk = BTreeSet::from_iter(self.townsfolk().iter().map(|card| card.id));
        let mut dead = vec![BTreeMap::new(); tonight.0 as usize];
        for (_, card, when, death) in self.all::<Death>().filter(|(_, _, when, _)| *when < tonight)
        {
            let nights =
                if when == Iteration::PROLOGUE { 0..tonight.0 - 1 } else { when.0 - 1..when.0 };
            nights.for_each(|night| {
                _ = dead[night as usize].entry(card).or_insert_with(|| death.clone())
            });
        }
        let tonight_s = dead_by(course, tick)
            .filter_map(|card| Some((card, as_a_record(self, course, tonight, card)?)));
        if let Some(last) = dead.last_mut() {
            last.extend(tonight_s);
        }
        let lethal = self.events().filter(|(_, event)| !event.causes.kills.is_empty());
        let lethal = Vec::from_iter(
            lethal
                .filter_map(|(id, event)| Some((self.line(id.card, id.line())?.written, event)))
                .filter(|(learnt, event)| *learnt > event.since),
        );
        let night = |(dead, iteration): (BTreeMap<CardId, Death>, u32)| {
            let iteration = Iteration(iteration);
            let is_whole = match iteration == tonight {
                true => tick == Tick::END,
                false => {
                    self.under::<NightEnd>(iteration).all(|(.., end)| !end.is_cut_short)
                        && !ended_too_soon(self, iteration, &lethal)
                }
            };
            NightFates {
                iteration,
                living: townsfolk.len()
                    - dead.keys().filter(|card| townsfolk.contains(card)).count(),
                dead,
                is_whole,
            }
        };
        dead.into_iter().zip(1..).map(night).collect()
    }

    fn fates(self) -> Vec<NightFates> {
        self.fates_at(self.now())
    }

    /// Tonight, had nobody done anything.
    fn idle_night(self) -> Course {
        assuming(self, &Assumptions { is_idle: true, ..Assumptions::default() })
    }

    /// Tonight, if the locks that have not been met yet are met as they last were, and the worst
    /// comes of whatever has secret causes.
    fn forecast(self) -> Course {
        let assumed = Assumptions {
            beats: habits(self),
            worst_of_the_unseen: self.screen().is_none(),
            is_idle: false,
        };
        assuming(self, &assumed)
    }
}

/// Whether a night was started over before a killing that was only learnt of later.
fn ended_too_soon(see: Reader, night: Iteration, lethal: &[(Iteration, &Possibility)]) -> bool {
    let Some(hours) = see.hours() else { return false };
    let ended = see.get::<Clock>(night, ()).map_or(hours.nightfall, |clock| clock.time);
    lethal.iter().any(|(learnt, event)| {
        *learnt > night
            && event.looms_in(night)
            && hours.minute_index(event.time) > hours.minute_index(ended)
    })
}

/// Tonight, on both sides of the screen if the reader has both.
pub(crate) fn assuming(see: Reader, assumed: &Assumptions) -> Course {
    let public = work_out(see, see.iteration(), None, assumed);
    match see.screen() {
        Some(_) => work_out(see, see.iteration(), Some(&public), assumed),
        None => public,
    }
}

/// Of the nights that ran their course, the one on which most lived. A later one wins a tie.
pub fn best_night(nights: &[NightFates]) -> Option<&NightFates> {
    nights.iter().filter(|night| night.is_whole).max_by_key(|night| night.living)
}

/// For each lock that matters and is still to be met: its last facing, and the fetching that went before it.
fn habits(see: Reader<'_>) -> Vec<(Beat, Option<&Attempt>)> {
    let (Some(hours), tonight, course) = (see.hours(), see.iteration(), see.course()) else {
        return Vec::new();
    };
    let named = course
        .events
        .iter()
        .flat_map(|event| event.causes.conditions().filter_map(Condition::problem));
    let last_night = tonight.previous().into_iter().flat_map(|last| see.table.under::<Beat>(last));
    let faced = last_night.filter_map(|(_, beat)| {
        if let Happened::Faced(problem) = beat.what { Some(problem) } else { None }
    });
    let mut beats = Vec::new();
    for problem in BTreeSet::from_iter(named.chain(faced).map(|problem| see.same_problem(problem)))
    {
        let is_open = !course.meetings.contains_key(&problem) && !see.is_avoided(problem);
        let Some(lock) = see.lock(problem).filter(|_| is_open) else { continue };
        let Some((night, last)) = see.attempts(problem).pop() else { continue };
        let time = hours.latest(last.time, see.clock_of(last.pc, hours));
        for (_, beat) in see.table.under::<Beat>(night) {
            let is_untouched =
                course.stay(beat.who, Tick::END).is_none_or(|stay| stay.source == Source::Start);
            let is_fetching = beat.what == Happened::Moved
                && lock.attempt.needs.contains(&beat.who)
                && hours.latest(beat.time, last.time) == last.time;
            beats.extend((is_fetching && is_untouched).then(|| (beat.clone(), None)));
        }
        beats.push((
            Beat { time, who: last.pc, at: None, what: Happened::Faced(problem), giver: None },
            Some(lock.attempt),
        ));
    }
    beats
}
