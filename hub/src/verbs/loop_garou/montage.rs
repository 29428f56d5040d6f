//! `same all`: every route is played up to whatever is new, and told in a few lines.

use crate::language::{Input, Reply, Rules};
use crate::verbs::loop_garou::clock::{ask_before_a_leap, tell_what_fell_due};
use crate::verbs::loop_garou::facing::in_doubt;
use crate::verbs::loop_garou::hard_night::pass_time;
use crate::verbs::loop_garou::routes::impossible;
use crate::view::board;
use crate::words::{
    BandWords, CardWords, CasualtyWords, DeedWords, ProblemWords, Ruling, aside, joined, name,
    ready, refusal, span, words,
};
use garou_protocol::{Line, Offer, Role, plain};
use garou_rules::loop_garou::hard_night::PassTime;
use garou_rules::loop_garou::routes::{PlayRoutes, Run, RunObjection};
use garou_rules::model::{Beat, CardId, Casualty, Deed, Happened, Hours, Layer, Tick, Time};
use garou_rules::planning::{Outlook, Rehearsal, Schedule, Scheduled};
use garou_rules::queries::HardNightQueries;

use garou_rules::table::Reader;

/// Of the walks and errands before a lock, only the last few are told.
const ERRANDS_TOLD: usize = 3;

/// What a PC does up to a lock, or after their last.
struct Passage {
    pc: CardId,
    ends: Time,
    errands: Vec<Line>,
    lock: Vec<Line>,
}

fn told(see: Reader, pc: CardId, step: &Scheduled, beat: &Beat) -> Line {
    match (&beat.what, &step.step.deed, &step.outlook) {
        (Happened::Faced(problem), _, Outlook::Locked(band) | Outlook::InDoubt(band, _)) => {
            words!["faces ", name(see.problem_name(*problem)), ": locked, ", band.span()]
        }
        (_, Deed::Go { to, .. }, _) => words!["reaches ", see.card_span(*to)],
        (_, Deed::Take { thing, .. }, _) => words!["takes ", see.card_span(*thing)],
        (_, Deed::Give { thing, to }, _) => {
            words!["gives ", see.card_span(*thing), " to ", see.card_span(*to)]
        }
        (what, ..) => Casualty { who: beat.who, what: what.clone(), by: None }.in_brief(see, pc),
    }
}

fn montage(see: Reader, hours: &Hours, run: &Run) -> Vec<Line> {
    let mut passages: Vec<Passage> = Vec::new();
    for (pc, step) in
        run.schedule.in_order().take(run.played).filter(|(_, step)| !step.beats.is_empty())
    {
        let open = passages.iter().rposition(|one| one.pc == pc && one.lock.is_empty());
        let mut passage = open
            .map_or(Passage { pc, ends: step.ends, errands: Vec::new(), lock: Vec::new() }, |at| {
                passages.remove(at)
            });
        let is_an_errand = !matches!(step.step.deed, Deed::Face { .. } | Deed::Suffer { .. });
        let lines = if is_an_errand { &mut passage.errands } else { &mut passage.lock };
        let is_under_way = hours.minutes(run.time, step.ends) > 0;
        match step.step.deed {
            Deed::Go { to, .. } if is_under_way => lines.push(words![
                "sets out for ",
                see.card_span(to),
                aside(format!(" (arrives {})", step.ends))
            ]),
            _ => lines.extend(step.beats.iter().map(|(beat, _)| told(see, pc, step, beat))),
        }
        passages
            .push(Passage { ends: if is_under_way { step.starts } else { step.ends }, ..passage });
    }
    passages.sort_by_key(|one| hours.minute_index(one.ends));
    let line = |Passage { pc, ends, mut errands, lock }| {
        let skipped = errands.len().saturating_sub(ERRANDS_TOLD);
        errands.splice(..skipped, (skipped > 0).then(|| words![aside("goes about the town")]));
        words![
            aside(format!("{ends}  ")),
            see.card_span(pc),
            " ",
            joined([errands, lock].concat().into_iter(), " and ")
        ]
    };
    passages.into_iter().map(line).collect()
}

/// Why it stops, and what the table can do about that. `see` has the steps before it.
fn stop(see: Reader, hours: &Hours, run: &Run) -> Option<(Line, Option<Offer>)> {
    let (lane, index) = run.stop.map(|(lane, index)| (&run.schedule.lanes[lane], index))?;
    let (pc, step, called) = (lane.pc, &lane.steps[index], see.card_name(lane.pc));
    let what = words![see.card_span(pc), ", ", step.step.deed.worded(see, pc), ": "];
    Some(match (&step.outlook, &step.step.deed) {
        (Outlook::NewRoll(die), Deed::Face { problem, .. }) => {
            let roll = ready(
                format!("roll {die} for {called}"),
                format!("face {} {die} as={called}", see.problem_name(*problem)),
            );
            (words![what, span(Role::Warning, "a new roll")], Some(roll))
        }
        (Outlook::InDoubt(_, missing), _) => {
            (words![what, in_doubt(see, missing, Tick::on_the_clock(hours, step.starts))], None)
        }
        _ => (
            words![what, impossible(see, pc, step)],
            Some(ready("drop that step", format!("route {called} drop={}", index + 1))),
        ),
    })
}

/// Secrets never stop the routes, so the GM hears beforehand of any that a PC would walk into.
fn warn_of_secrets(input: &Input, reply: &mut Reply, until: Time) {
    let (see, hours) = (input.actor_view, input.hours());
    let meetings =
        see.screen().map(|_| board::secret_meetings(see, hours, &Rehearsal::of(see, hours)));
    let passed = Vec::from_iter(
        meetings.into_iter().flatten().filter(|(time, _)| hours.minutes(*time, until) > 0).take(3),
    );
    reply.alternatives = passed.iter().map(|(time, _)| board::stop_at(*time)).collect();
    reply.alternatives.dedup();
    if let Some((time, first)) = passed.first() {
        reply.confirm = Some(format!("{}. Play on past {time}?", plain(first)));
    }
    reply.memory =
        ("It would not stop for these".into(), passed.into_iter().map(|(_, line)| line).collect());
}

pub fn same_all(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (see, hours, until) = (input.audience_view(), input.hours(), input.time_in("until")?);
    if see.is_hard_night() {
        return pass_time(
            input,
            rules,
            reply,
            PassTime { until: until.unwrap_or(hours.dawn), by_the_routes: true },
        );
    }
    // A preview stops at the seal, so what it shows is worked out first.
    let ends = Run::of(Schedule::of(see, hours, false), hours, until).time;
    let ending = if ends == hours.dawn { "to dawn".into() } else { format!("and stops at {ends}") };
    reply.intent = Some(format!("Plays every route with no dice, {ending}."));
    warn_of_secrets(input, reply, ends);
    let (run, befallen) = rules.run_or(PlayRoutes { until }, |why| match why {
        RunObjection::NightIsOver => {
            refusal!("This night is over. \"loop\" starts the next, and the routes are for that.")
                .offering([ready("start the night again", "loop")])
        }
        RunObjection::AlreadyThen(now) => {
            refusal!("It is {now} already. Name a later time, or leave until= out.")
        }
        RunObjection::BeforeNightfall => {
            refusal!("Routes start at nightfall. \"time nightfall\" gets there.")
        }
    })?;
    ask_before_a_leap(input, reply, hours, run.time);
    reply.tell(words!["plays every route ", ending]);
    montage(see, hours, &run).into_iter().for_each(|line| reply.detail(line));
    if let Some((why, offer)) =
        stop(rules.afterwards().view().audience_of(Layer::Table), hours, &run)
    {
        reply.detail(words![aside(format!("{}  ", run.time)), why]);
        reply.offers.extend(offer);
    }
    tell_what_fell_due(input, rules, reply, befallen);
    Ok(())
}
