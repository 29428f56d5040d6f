//! The clues that can be reached leave one answer, whatever the draw, and none gives it away alone.

use super::{TownOnTrial, Unfairness};
use crate::limits;
use crate::model::{Card, CardId, Claim, Clue, Ground, Identity, Layer, Problem, ProblemId, Time};
use crate::names::fold;
use crate::pack::start::{Index, Start, StartingClue, index_of, stand_in};
use crate::queries::{HardNightQueries, RoadQueries, Suspects, answers};
use crate::secrets::disclose::witnessing::Witnessing;
use std::collections::BTreeSet;

/// Adds the mystery's flaws, and returns how many answers there are before any clue.
pub(super) fn check(town: &TownOnTrial, flaws: &mut Vec<Unfairness>) -> usize {
    let start = town.start;
    let monsters = Vec::from_iter(
        (0..start.cards.len()).filter(|index| !start.cards[*index].one_of.is_empty()),
    );
    let suspects = Vec::from_iter(
        monsters.iter().map(|monster| suspects_of(*monster, &start.cards[*monster].one_of)),
    );
    let dealt = town.laid.layer(Layer::Sealed).map_or(0, |seal| seal.all::<Identity>().count());
    if suspects.is_empty() || dealt < suspects.len() {
        flaws.push(Unfairness::NoMystery);
        return 0;
    }

    let possible = possible_draws(start, &monsters);
    if possible.len() > limits::PROOF_DRAWS {
        flaws.push(Unfairness::Undecided);
        return 0;
    }

    let reachable = Vec::from_iter(start.clues.iter().filter(|clue| town.can_be_reached(clue)));
    let mut giveaways = BTreeSet::new();
    let mut is_solved = true;
    for people in possible {
        let draws = Vec::from_iter(monsters.iter().copied().zip(people.into_iter().map(index_of)));
        is_solved &= leave_one_answer(start, &reachable, &suspects, &draws);
        for (number, clue) in start.clues.iter().enumerate() {
            if gives_away(start, clue, &draws) {
                giveaways.insert(number);
            }
        }
    }

    if !is_solved {
        flaws.push(Unfairness::Unsolvable { unreachable: start.clues.len() - reachable.len() });
    }
    if !giveaways.is_empty() {
        flaws.push(Unfairness::Giveaways(giveaways.len()));
    }
    answers(&suspects, &[], limits::PROOF_DRAWS).len()
}

fn suspects_of(monster: Index, people: &[Index]) -> Suspects {
    (stand_in(monster), people.iter().copied().map(stand_in).collect())
}

/// Each way that the pack can draw a person for every monster, up to one more than the limit.
fn possible_draws(start: &Start, monsters: &[Index]) -> Vec<Vec<CardId>> {
    let open = monsters.iter().map(|monster| {
        let card = &start.cards[*monster];
        match card.is {
            Some(fixed) => suspects_of(*monster, &[fixed]),
            None => suspects_of(*monster, &card.one_of),
        }
    });
    answers(&Vec::from_iter(open), &[], limits::PROOF_DRAWS + 1)
}

/// Whether these clues, as they read after one draw, say who every monster is.
fn leave_one_answer(
    start: &Start,
    clues: &[&StartingClue],
    suspects: &[Suspects],
    draws: &[(Index, Index)],
) -> bool {
    let found: Vec<Clue> = clues.iter().map(|clue| clue.drawn(draws, stand_in)).collect();
    let claims = Vec::from_iter(found.iter().filter_map(|clue| clue.claim.as_ref()));
    // A hidden monster cannot be accused until something has named it.
    let is_named = |wanted: Index| {
        claims.iter().any(
            |claim| matches!(claim, Claim::Shows { monster, .. } if *monster == stand_in(wanted)),
        )
    };
    let can_be_accused =
        draws.iter().all(|(monster, _)| !start.cards[*monster].hidden || is_named(*monster));
    can_be_accused && answers(suspects, &claims, 2).len() == 1
}

/// A reading whose sign leaves one suspect, or whose words name the monster's person, is a confession.
fn gives_away(start: &Start, clue: &StartingClue, draws: &[(Index, Index)]) -> bool {
    let reading = clue.drawn(draws, stand_in);
    let Some(Claim::Shows { monster, is_so, .. }) = reading.claim else { return false };
    let Some((_, with_the_sign)) = &clue.sign else { return false };
    let monster = index_of(monster);

    let suspects = start.cards[monster].one_of.iter();
    let left = suspects.filter(|person| with_the_sign.contains(person) == is_so).count();
    let is_named = |person: Index| fold(&reading.text).contains(&fold(&start.cards[person].name));
    left < 2 || draws.iter().any(|(drawn, person)| *drawn == monster && is_named(*person))
}

impl TownOnTrial<'_> {
    /// Whether a PC who sets out at nightfall can get at a clue, on a night when nobody interferes.
    fn can_be_reached(&self, clue: &StartingClue) -> bool {
        let in_time = match clue.met_at {
            Some(problem) => self.can_meet(problem),
            None => self.can_search_for(clue),
        };
        in_time == Some(true)
    }

    /// When a PC who sets out at nightfall gets to a place.
    fn arrival_at(&self, place: CardId) -> Option<Time> {
        let reader = self.laid.public();
        let minutes = reader.minutes_between(reader.the::<Ground>().start?, place)?;
        Some(self.hours.later(self.hours.nightfall, minutes))
    }

    /// Whether the search ends before the clue's card leaves or dies, and before dawn.
    fn can_search_for(&self, clue: &StartingClue) -> Option<bool> {
        let reader = self.laid.public();
        let hours = self.hours;
        let card = reader.table.named::<Card>(&fold(&self.start.cards[clue.on].name)).next()?;
        let arrives = match reader.sought_at(card, hours.nightfall) {
            Some(place) => self.arrival_at(place)?,
            None => hours.nightfall,
        };
        let searched = hours.later(arrives, limits::SEARCH_MINUTES);
        let ends = hours.latest(searched, clue.from.unwrap_or(arrives));

        let leaves = self.idle.stays.get(&card).into_iter().flatten().skip(1).map(|stay| stay.time);
        let dies = self.idle.deaths.get(&card).map(|death| death.time);
        let mut too_late = leaves.chain(dies).chain([hours.dawn]);
        Some(too_late.all(|time| hours.minutes(ends, time) > 0))
    }

    /// Whether a PC can be there for the attack that one of the pack's problems stops.
    fn can_meet(&self, in_the_pack: ProblemId) -> Option<bool> {
        let problem = &self.start.problems[in_the_pack.0 as usize - 1];
        let is_this_problem = |id: ProblemId| {
            self.truth.view().get::<Problem>(id, ()).is_some_and(|laid| laid.name == problem.name)
        };
        let attack =
            self.idle.events.iter().find(|event| {
                event.has_victims() && event.causes.remedies().any(is_this_problem)
            })?;
        let scene = Witnessing::scene_of(self.truth, attack)?;

        let scene_card = self.laid.public().get::<Card>(scene, ());
        let is_faced_there = problem.at.is_none_or(|at| {
            scene_card.is_some_and(|place| place.name == self.start.cards[index_of(at)].name)
        });
        Some(is_faced_there && self.hours.minutes(attack.time, self.arrival_at(scene)?) == 0)
    }
}
