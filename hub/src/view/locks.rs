//! The problems in their chains, and the plan.

use crate::view::{ahead, panel};
use crate::words::{
    BandWords, FixWords, OccurrenceWords, ProblemNotes, ProblemWords, after_colon, aside, begun,
    lacking, name, privacy_mark, ready, span, words,
};
use garou_protocol::{Line, Panel, Role, Row, Section};
use garou_rules::model::{Condition, Fix, Problem, ProblemId, Tick};
use garou_rules::queries::{NightQueries, ProblemQueries, SeatQueries};
use garou_rules::table::Reader;
use std::collections::BTreeMap;

pub fn panel(see: Reader) -> Panel {
    const DEEPEST: u8 = 6;
    let mut leads_to: BTreeMap<Option<ProblemId>, Vec<(ProblemId, &Problem)>> = BTreeMap::new();
    for (id, (), problem) in see
        .table
        .all::<Problem>()
        .filter(|(.., problem)| problem.same_as.is_none())
        .filter(|(id, (), problem)| see.is_listed(*id, problem))
    {
        let after =
            problem.after.map(|earlier| see.same_problem(earlier)).filter(|earlier| *earlier != id);
        leads_to.entry(after).or_default().push((id, problem));
    }
    let mut rows = Vec::new();
    // A fold can close a chain into a ring, so whatever is left over starts a chain too.
    while let Some((_, starts)) = leads_to.pop_first() {
        let mut stack: Vec<_> = starts.into_iter().rev().map(|start| (start, 0)).collect();
        while let Some(((id, problem), depth)) = stack.pop() {
            rows.push(Row { depth, ..row(see, id, problem) });
            let next = leads_to.remove(&Some(id)).unwrap_or_default();
            stack.extend(next.into_iter().rev().map(|later| (later, DEEPEST.min(depth + 1))));
        }
    }
    let sections = vec![panel::section("", rows), plan(see)];
    let offers = vec![begun("face a problem", "face "), begun("add to the plan", "plan ")];
    Panel { offers, ..panel::of("locks", "Locks", sections) }
}

fn row(see: Reader, id: ProblemId, problem: &Problem) -> Row {
    let state = match (see.lock(id), see.open_dice(id).first()) {
        (None, _) if problem.is_prepared => words![aside("prepared, and not posed yet")],
        (None, _) => words![aside("not rolled yet")],
        (Some(lock), open) => {
            let next = open.map_or("final".to_owned(), |die| format!("a {die} rolls again"));
            words![
                "locked ",
                lock.attempt.band.span(),
                aside(format!(" on a {}; {next}", lock.attempt.die))
            ]
        }
    };
    let mut details: Vec<Line> =
        problem.notes(see).map(|notes| words![aside(notes)]).into_iter().collect();
    let depending = see.course().events.iter().filter(|one| {
        one.causes
            .unless
            .iter()
            .any(|one| matches!(one, Condition::Won(won) if see.same_problem(*won) == id))
    });
    details.extend(depending.map(|one| {
        words![
            privacy_mark(ahead::own_line(one).layer),
            aside(format!("a win stops, at {}: ", one.time)),
            one.titled(see)
        ]
    }));
    details.extend(see.lock_history(id));
    let doubted =
        see.course().meetings(id, Tick::END).next_back().filter(|met| !met.missing.is_empty());
    details.extend(doubted.map(|met| {
        words![
            span(Role::Warning, "in doubt tonight"),
            ": ",
            lacking(see, see.course(), &met.missing, met.tick)
        ]
    }));
    let ways = see.ways_to_face(id).into_iter();
    let mut offers =
        Vec::from_iter(ways.map(|(label, subject)| ready(label, format!("face {subject}"))));
    offers.push(ready("odds", format!("odds {}", problem.name)));
    let can_be_avoided = see.attempt_in(id, see.iteration()).is_none() && !see.is_avoided(id);
    offers.extend(
        can_be_avoided.then(|| ready("stay away tonight", format!("avoid {}", problem.name))),
    );
    let is_the_gm_s_job = see.gm().is_some() && see.screen().is_none();
    offers.extend(
        (!is_the_gm_s_job)
            .then(|| begun("say what a win stops", format!("stops {}: ", problem.name))),
    );
    Row {
        text: words![name(&problem.name), after_colon(&problem.text), "  ", state],
        details,
        offers,
        ..Row::default()
    }
}

pub fn plan(see: Reader) -> Section {
    let row = |(_, fix): (u32, &Fix)| Row {
        text: fix.worded(see),
        offers: vec![ready("tick it off", format!("tick {}", fix.text))],
        ..Row::default()
    };
    panel::section("Plan", see.open_fixes().map(row).collect())
}
