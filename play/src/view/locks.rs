//! The problems in their chains, and the plan.

use crate::view::{ahead, panel};
use garou_protocol::{Line, Offer, Panel, Role, Row, Section};
use garou_rules::model::{Condition, Fix, Problem, ProblemId, Tick};
use garou_rules::queries::{NightQueries, ProblemQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::{
    BandWords, Call, FixWords, OccurrenceWords, ProblemNotes, ProblemWords, after_colon, aside,
    lacking, name, privacy_mark, span, words,
};
use std::collections::BTreeMap;

/// How far a chain is indented, at most.
const DEEPEST: u8 = 6;

pub fn panel(reader: Reader) -> Panel {
    let sections = vec![panel::section("", chains(reader)), plan(reader)];
    let offers = vec![
        Call::to("face").subject("").partial("face a problem"),
        Call::to("plan").text("").partial("add to the plan"),
    ];
    Panel { offers, ..panel::of("locks", "Locks", sections) }
}

/// A row for each problem, indented under the one that leads to it.
pub fn chains(reader: Reader) -> Vec<Row> {
    let mut leads_to: BTreeMap<Option<ProblemId>, Vec<(ProblemId, &Problem)>> = BTreeMap::new();
    for (id, (), problem) in reader.table.all::<Problem>() {
        if problem.same_as.is_none() && reader.is_listed(id, problem) {
            let earlier = problem.after.map(|earlier| reader.same_problem(earlier));
            let earlier = earlier.filter(|earlier| *earlier != id);
            leads_to.entry(earlier).or_default().push((id, problem));
        }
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
    rows
}

fn row(reader: Reader, id: ProblemId, problem: &Problem) -> Row {
    let state = state(reader, id, problem);
    Row {
        text: words![name(&problem.name), after_colon(&problem.text), "  ", state],
        details: details(reader, id, problem),
        offers: offers(reader, id, problem),
        ..Row::default()
    }
}

/// Its lock, and the die that would open it.
fn state(reader: Reader, id: ProblemId, problem: &Problem) -> Line {
    let Some(lock) = reader.lock(id) else {
        let state =
            if problem.is_prepared { "nobody has come upon it yet" } else { "not rolled yet" };
        return words![aside(state)];
    };
    let next = match reader.open_dice(id).first() {
        Some(die) => format!("a {die} rolls again"),
        None => "final".into(),
    };
    words![
        "locked ",
        lock.attempt.band.span(),
        aside(format!(" on a {}; {next}", lock.attempt.die))
    ]
}

/// Its notes, the events that a win stops, its rolls, and any doubt about it tonight.
fn details(reader: Reader, id: ProblemId, problem: &Problem) -> Vec<Line> {
    let course = reader.course();
    let mut details = Vec::new();
    if let Some(notes) = problem.notes(reader) {
        details.push(words![aside(notes)]);
    }

    let is_its_win = |condition: &Condition| matches!(condition, Condition::Won(won) if reader.same_problem(*won) == id);
    for event in course.events.iter().filter(|event| event.causes.unless.iter().any(is_its_win)) {
        details.push(words![
            privacy_mark(ahead::own_line(event).layer),
            aside(format!("a win stops, at {}: ", event.time)),
            event.titled(reader)
        ]);
    }

    details.extend(reader.lock_history(id));
    if let Some(met) = course.meetings(id, Tick::END).next_back()
        && !met.missing.is_empty()
    {
        let lack = lacking(reader, course, &met.missing, met.tick);
        details.push(words![span(Role::Warning, "in doubt tonight"), ": ", lack]);
    }
    details
}

fn offers(reader: Reader, id: ProblemId, problem: &Problem) -> Vec<Offer> {
    let on_it = |verb: &str| Call::to(verb).subject(&problem.name);
    let ways = reader.ways_to_face(id).into_iter();
    let mut offers =
        Vec::from_iter(ways.map(|way| Call::to("face").subject(way.subject).complete(way.label)));
    offers.push(on_it("odds").complete("odds"));
    if reader.attempt_in(id, reader.iteration()).is_none() && !reader.is_avoided(id) {
        offers.push(on_it("avoid").complete("stay away tonight"));
    }
    // Where there is a GM, causes are theirs to write.
    if reader.gm().is_none() || reader.screen().is_some() {
        offers.push(on_it("stops").text("").partial("say what a win stops"));
    }
    offers
}

pub fn plan(reader: Reader) -> Section {
    let row = |(_, fix): (u32, &Fix)| Row {
        offers: vec![Call::to("tick").text(&fix.text).complete("tick it off")],
        ..panel::row(fix.worded(reader))
    };
    panel::section("Plan", reader.open_fixes().map(row).collect())
}
