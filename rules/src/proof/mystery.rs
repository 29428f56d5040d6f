//! The clues that can be reached leave one answer, whatever the draw, and none gives it away alone.

use super::Unfairness;
use crate::limits;
use crate::model::{
    Card, CardId, Claim, Clue, Course, Ground, Hours, Identity, Layer, Problem, ProblemId,
};
use crate::names::fold;
use crate::pack::start::{Index, Start, StartingCard, StartingClue, index_of, stand_in};
use crate::queries::{HardNightQueries, RoadQueries, Suspects, answers};
use crate::secrets::disclose::truth::Truth;
use crate::secrets::disclose::witnessing::Witnessing;
use crate::table::Table;
use std::collections::BTreeSet;

/// Whether a PC who sets out at nightfall can get at a clue, on a night when nobody interferes.
fn can_be_reached(
    clue: &StartingClue,
    start: &Start,
    laid: &Table,
    (truth, idle): (&Truth, &Course),
    hours: &Hours,
) -> bool {
    let reader = laid.public();
    let arrival =
        |place: CardId| {
            Some(hours.later(
                hours.nightfall,
                reader.minutes_between(reader.the::<Ground>().start?, place)?,
            ))
        };
    let searched = || {
        let card = reader.table.named::<Card>(&fold(&start.cards[clue.on].name)).next()?;
        let arrives =
            reader.sought_at(card, hours.nightfall).map_or(Some(hours.nightfall), arrival)?;
        let ends = hours
            .latest(hours.later(arrives, limits::SEARCH_MINUTES), clue.from.unwrap_or(arrives));
        let has_left = idle.stays.get(&card).into_iter().flatten().skip(1).map(|stay| stay.time);
        let gone =
            has_left.chain(idle.deaths.get(&card).map(|death| death.time)).chain([hours.dawn]);
        Some({ gone }.all(|time| hours.minutes(ends, time) > 0))
    };
    let met = |id: ProblemId| {
        let name = &start.problems[id.0 as usize - 1].name;
        let is_it = |one: ProblemId| {
            truth.view().get::<Problem>(one, ()).is_some_and(|problem| problem.name == *name)
        };
        let event = idle
            .events
            .iter()
            .find(|event| event.has_victims() && event.causes.remedies().any(is_it))?;
        let scene = Witnessing::scene_of(truth, event)?;
        let at = start.problems[id.0 as usize - 1].at;
        let is_there = at.is_none_or(|at| {
            reader
                .get::<Card>(scene, ())
                .is_some_and(|place| place.name == start.cards[index_of(at)].name)
        });
        Some(is_there && hours.minutes(event.time, arrival(scene)?) == 0)
    };
    clue.met_at.map_or_else(searched, met) == Some(true)
}

/// A reading whose sign leaves one suspect, or whose words name the monster's person, is a confession.
fn gives_away(start: &Start, clue: &StartingClue, drawn: &Clue, draws: &[(Index, Index)]) -> bool {
    let Some(Claim::Shows { monster, is_so, .. }) = &drawn.claim else {
        return false;
    };
    let Some((_, people)) = &clue.sign else {
        return false;
    };
    let left =
        start.cards[index_of(*monster)].one_of.iter().filter(|one| people.contains(one) == *is_so);
    let named = draws
        .iter()
        .filter(|(_, person)| fold(&drawn.text).contains(&fold(&start.cards[*person].name)));
    left.count() < 2 || { named }.any(|(its, _)| *its == index_of(*monster))
}

/// Returns how many answers there are before any clue.
pub(super) fn check(
    start: &Start,
    laid: &Table,
    night: (&Truth, &Course),
    hours: &Hours,
    flaws: &mut Vec<Unfairness>,
) -> usize {
    let drawn = || start.cards.iter().enumerate().filter(|(_, card)| !card.one_of.is_empty());
    let among = |people: &[Index]| Vec::from_iter(people.iter().copied().map(stand_in));
    let suspects: Vec<Suspects> =
        drawn().map(|(index, card)| (stand_in(index), among(&card.one_of))).collect();
    let dealt = laid.layer(Layer::Sealed).map_or(0, |seal| seal.all::<Identity>().count());
    if suspects.is_empty() || dealt < suspects.len() {
        flaws.push(Unfairness::NoMystery);
        return 0;
    }
    let open = Vec::from_iter(drawn().map(|(index, card)| {
        (stand_in(index), among(card.is.as_ref().map_or(&card.one_of[..], std::slice::from_ref)))
    }));
    let possible = answers(&open, &[], limits::PROOF_DRAWS + 1);
    if possible.len() > limits::PROOF_DRAWS {
        flaws.push(Unfairness::Undecided);
        return 0;
    }
    let reachable = Vec::from_iter(
        start.clues.iter().filter(|clue| can_be_reached(clue, start, laid, night, hours)),
    );
    let mut giveaways = BTreeSet::new();
    let mut is_solved = true;
    for answer in possible {
        let draws =
            Vec::from_iter(drawn().map(|(index, _)| index).zip(answer.into_iter().map(index_of)));
        let found = Vec::from_iter(reachable.iter().map(|clue| clue.drawn(&draws, stand_in)));
        let claims = Vec::from_iter(found.iter().filter_map(|clue| clue.claim.as_ref()));
        // A hidden monster cannot be accused until something has named it.
        let is_named = |(index, card): (Index, &StartingCard)| {
            !card.hidden || claims.iter().any(|claim| matches!(claim, Claim::Shows { monster, .. } if *monster == stand_in(index)))
        };
        is_solved &= drawn().all(is_named) && answers(&suspects, &claims, 2).len() == 1;
        giveaways.extend((0..start.clues.len()).filter(|number| {
            let clue = &start.clues[*number];
            gives_away(start, clue, &clue.drawn(&draws, stand_in), &draws)
        }));
    }
    flaws
        .extend((!is_solved).then_some(Unfairness::Unsolvable {
            unreachable: start.clues.len() - reachable.len(),
        }));
    flaws.extend((!giveaways.is_empty()).then_some(Unfairness::Giveaways(giveaways.len())));
    answers(&suspects, &[], limits::PROOF_DRAWS).len()
}
