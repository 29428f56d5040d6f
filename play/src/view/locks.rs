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

pub fn panel(reader: Reader) -> Panel {
    const DEEPEST: u8 = 6;
    let mut leads_to: BTreeMap<Option<ProblemId>, Vec<(ProblemId, &Problem)>> = BTreeMap::new();
    for (id, (), problem) in reader
        .table
        .all::<Problem>()
        .filter(|(.., problem)| problem.same_as.is_none())
        .filter(|(id, (), problem)| reader.is_listed(*id, problem))
    {
        let after = problem
            .after
            .map(|earlier| reader.same_problem(earlier))
            .filter(|earlier| *earlier != id);
        leads_to.entry(after).or_default().push((id, problem));
    }
    let mut rows = Vec::new();
    // A fold can close a chain into a ring, so whatever is left over starts a chain too.
    while let Some((_, starts)) = leads_to.pop_first() {
        let mut stack: Vec<_> = starts.into_iter().rev().map(|start| (start, 0)).collect();
        while let Some(((id, problem), depth)) = stack.pop() {
            rows.push(Row { depth, ..row(reader, id, problem) });
            let next = leads_to.remove(&Some(id)).unwrap_or_default();
            stack.extend(next.into_iter().rev().map(|later| (later, DEEPEST.min(depth + 1))));
        }
    }
    let sections = vec![panel::section("", rows), plan(reader)];
    let offers = vec![begun("face a problem", "face "), begun("add to the plan", "plan ")];
    Panel { offers, ..panel::of("locks", "Locks", sections) }
}

fn row(reader: Reader, id: ProblemId, problem: &Problem) -> Row {
    let state = match (reader.lock(id), reader.open_dice(id).first()) {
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
        problem.notes(reader).map(|notes| words![aside(notes)]).into_iter().collect();
    let depending = reader.course().events.iter().filter(|one| {
        one.causes
            .unless
            .iter()
            .any(|one| matches!(one, Condition::Won(won) if reader.same_problem(*won) == id))
    });
    details.extend(depending.map(|one| {
        words![
            privacy_mark(ahead::own_line(one).layer),
            aside(format!("a win stops, at {}: ", one.time)),
            one.titled(reader)
        ]
    }));
    details.extend(reader.lock_history(id));
    let doubted =
        reader.course().meetings(id, Tick::END).next_back().filter(|met| !met.missing.is_empty());
    details.extend(doubted.map(|met| {
        words![
            span(Role::Warning, "in doubt tonight"),
            ": ",
            lacking(reader, reader.course(), &met.missing, met.tick)
        ]
    }));
    let ways = reader.ways_to_face(id).into_iter();
    let mut offers =
        Vec::from_iter(ways.map(|way| ready(way.label, format!("face {}", way.subject))));
    offers.push(ready("odds", format!("odds {}", problem.name)));
    let can_be_avoided =
        reader.attempt_in(id, reader.iteration()).is_none() && !reader.is_avoided(id);
    offers.extend(
        can_be_avoided.then(|| ready("stay away tonight", format!("avoid {}", problem.name))),
    );
    let is_the_gm_s_job = reader.gm().is_some() && reader.screen().is_none();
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

pub fn plan(reader: Reader) -> Section {
    let row = |(_, fix): (u32, &Fix)| Row {
        text: fix.worded(reader),
        offers: vec![ready("tick it off", format!("tick {}", fix.text))],
        ..Row::default()
    };
    panel::section("Plan", reader.open_fixes().map(row).collect())
}
