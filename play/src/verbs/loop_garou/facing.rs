//! Facing a problem: a roll, or the lock repeated.

use crate::language::mentions::cards_named_in;
use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb, fold_start, values};
use crate::verbs::loop_garou::actor::{actor, occasion_at};
use crate::verbs::loop_garou::aftermath::{accounts_of, task_outcome, tell_with_aftermath};
use crate::verbs::loop_garou::echoes::echoes;
use crate::verbs::loop_garou::facing_what::{FaceLine, MeantProblem, offers_to_face};
use crate::verbs::loop_garou::problems::TASK;
use crate::verbs::loop_garou::walking::warn_of_strays;
use crate::view::ahead;
use garou_protocol::{Line, plain};
use garou_rules::loop_garou::facing::{Face, Faced, Facing, FacingObjection, Met};
use garou_rules::model::{
    Band, CardId, Condition, Kind, Named, Occurrence, Preparation, Problem, ProblemId, Spot, Tick,
};
use garou_rules::names;
use garou_rules::queries::{CardRef, HardNightQueries, Lock, NightQueries, ProblemQueries};
use garou_rules::table::Reader;
use garou_wording::happening::rolls::{Echo, Encounter, RepeatedLock, Resolution, RollHappening};
use garou_wording::words::{
    AttemptResult, AttemptStory, Call, CardWords, EarnedDie, Lack, Occasion, OccurrenceWords,
    Phrase, ProblemMention, ProblemWords, Refusal, Ruling, TimedEvent, aside, in_doubt,
    privacy_mark, refusal, words,
};

pub const FACE: Verb = Verb::new("face", face)
    .aliases(&["f"])
    .about("Rolls a problem, or repeats its lock: d4 unprepared, d6 prepared, d8 well-prepared")
    .example("face The millrace d6: with a rope")
    .fields(&[
        Field::subject("PROBLEM [d4|d6|d8]", "Problem", Takes::Problem),
        Field::text("PREPARATION", "What you bring").optional(),
        Field::key("die", "DIE", "Die", Takes::Choice(values::DICE)).said("[with|on|use|roll|at] {die} / [i] [come] (well|fully|very prepared {die=d8} / prepared {die=d6}) / (unprepared / [with] no|without [any] prep|preparation|prepare) {die=d4}"),
        Field::key("with", "HELPERS", "Helpers", Takes::PERSON).list().said("with {with} ['s help] / helped by {with} / with help from|of {with}"),
        Field::key("needs", "CARDS", "Relies on", Takes::Card(Kind::MOVERS)).list(),
        Field::key("against", "CARD", "Against", Takes::CARD).said("against {against:person}"),
        TASK,
        Field::AT,
        Field::TIME,
        Field { takes: Takes::PERSON, ..Field::AS },
        Field::ROLLED,
    ])
    .at_night()
    .says(&[
        "{subject:waiting}",
        "{subject:deed}",
        "$who come prepared {die=d6} with {text} [so] [let 's|us] {subject:full}",
        "(my turn / {who}) :|, {subject:full}",
        "$who (face|try|attempt|tackle|confront|handle|fight / take on / roll [for|on] / go at / deal with) [to] [$problem] {subject} ~ [[and] [i] ~ [by] (with|use|bring / arm with) {text}]",
        "$who {subject:full} ~ [[and] [i] ~ [by] (with|use|bring / arm with) {text}]",
        "$who roll|use {die} to|for|on|against {subject}",
        "$who [come] prepared {die=d6} (with|bring) {text} [and] [i] try|roll|face [d6] [to|for] {subject}",
    ])
    .may_mean(&[
        "{subject:full} , prepared {die=d6} , {text}",
        "$who (face|try / take on) {subject} i get|have {die} [for this|it]",
        "$who face|try|attempt {subject} ~ {text}",
    ])
    .or_as_a_clause();

/// A preview lists this many of the events that turn on a problem.
const STAKES_SHOWN: usize = 3;

/// What is known of a facing before the rules decide it.
struct Approach<'a> {
    pc: CardRef<'a>,
    tick: Tick,
    /// A new problem has no id yet.
    known: Option<ProblemId>,
    /// With whatever the line changes in it.
    problem: Problem,
    lock: Option<Lock<'a>>,
    die: Preparation,
    /// On a hard night.
    earned: Option<EarnedDie>,
    echoes: Vec<Echo>,
}

fn face(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let line = FaceLine::read(input, reply)?;
    let (command, tick) = command_for(input, &line)?;
    let approach = Approach::of(input.audience_view(), &line, &command, tick);
    preview(input, reply, &approach, &command.helpers);

    let faced = rules.run_or(command, |why| {
        reply.alternatives.retain(|offer| !offer.ready);
        may_not_roll(input, why, &approach, line.typed_name)
    })?;
    let encounter = encounter(input, approach, &faced);
    preview_the_result(reply, &encounter);
    let happening = RollHappening::Faced(encounter.into());
    tell_with_aftermath(input, rules, reply, happening, &faced.aftermath);
    Ok(())
}

/// The command, and the tick at which it happens.
fn command_for(input: &Input, line: &FaceLine) -> Ruling<(Face, Tick)> {
    let pc = line.pc.id;
    let clock = input.audience_view().clock_of(pc, input.hours());
    let time = input.time_from("time", clock)?.or(line.awaited_at);
    let tick = Tick::on_the_clock(input.hours(), time.unwrap_or(clock));
    let helpers = input.ids_in("with")?;
    let (facing, new) = match &line.problem {
        MeantProblem::Known(id) => (Facing::Known(*id), None),
        MeantProblem::New(problem) => (Facing::New(problem.name.clone()), Some(problem)),
    };
    let its_own_task = new.map(|new| new.task.clone()).filter(|task| !task.is_empty());

    let command = Face {
        die: line.die,
        time,
        needs: needs(input, pc, &helpers, tick)?,
        preparation: input.text().to_owned(),
        helpers,
        task: input.task()?.or(its_own_task),
        against: input.id_in("against")?.or(new.and_then(|new| new.against)),
        at: input.id_in("at")?.or(new.and_then(|new| new.at)),
        rolled: input.entered_die("rolled")?,
        ..Face::new(facing, pc)
    };
    Ok((command, tick))
}

/// What `needs=` gives, and any thing in the party's hands that the preparation names.
fn needs(input: &Input, facer: CardId, helpers: &[CardId], tick: Tick) -> Ruling<Vec<CardId>> {
    let reader = input.audience_view();
    let folded = fold_start(input.text());
    let mut needs = input.ids_in("needs")?;
    let is_held = |thing: &CardId| {
        let holder = reader.course().stay(*thing, tick).and_then(|stay| stay.spot.reached());
        holder.is_some_and(|holder| holder == facer || helpers.contains(&holder))
    };
    if !folded.is_empty() && reader.course().stays.keys().any(is_held) {
        let words = Vec::from_iter(names::words(&folded));
        let named = cards_named_in(reader, &words, &[Kind::Thing]);
        needs.extend(named.into_iter().map(|(_, thing)| thing.id).filter(is_held));
    }
    Ok(needs)
}

impl<'a> Approach<'a> {
    fn of(reader: Reader<'a>, line: &FaceLine<'a>, command: &Face, tick: Tick) -> Self {
        let pc = line.pc;
        let known = line.problem.id();
        let mut problem = match &line.problem {
            MeantProblem::New(problem) => Problem::clone(problem),
            MeantProblem::Known(id) => reader
                .get::<Problem>(*id, ())
                .cloned()
                .unwrap_or_else(|| Problem { name: line.typed_name.into(), ..Problem::default() }),
        };
        problem.against = command.against.or(problem.against);
        problem.at = command.at.or(problem.at);
        problem.task = command.task.clone().unwrap_or(problem.task);

        let lock = known.and_then(|id| reader.lock(id));
        let is_hard_night = reader.is_hard_night();
        let at_hand = is_hard_night.then(|| reader.die_at_hand(pc.id, known));
        let die = line.die.or(at_hand).or(lock.map(|lock| lock.attempt.die)).unwrap_or_default();
        let earned = is_hard_night.then(|| EarnedDie::of(reader, pc.id, known));
        let mut echoes = echoes(reader, pc, tick, &problem);
        // There is no irony in a danger that is known to be overcome.
        if lock.is_some_and(|lock| die <= lock.highest && lock.attempt.band >= Band::Acceptable) {
            echoes.retain(|echo| matches!(echo, Echo::MonstersFirstDeath { .. }));
        }
        Self { pc, tick, known, problem, lock, die, earned, echoes }
    }

    /// The helpers who are known to be somewhere else.
    fn strays(&self, reader: Reader, helpers: &[CardId]) -> Vec<CardId> {
        let spot_of = |card| reader.course().outermost(card, self.tick);
        let Some(here) = self.problem.at.map(Spot::At).or(spot_of(self.pc.id)) else {
            return Vec::new();
        };
        let is_elsewhere = |helper: &CardId| spot_of(*helper).is_some_and(|spot| spot != here);
        helpers.iter().copied().filter(is_elsewhere).collect()
    }
}

/// What the seat is shown while the line is being typed.
fn preview(input: &Input, reply: &mut Reply, approach: &Approach, helpers: &[CardId]) {
    let reader = input.audience_view();
    let Approach { problem, die, .. } = approach;
    let (_, reminders) = &mut reply.memory;
    reminders.extend(approach.echoes.iter().map(Echo::text));

    let is_a_new_roll = approach.lock.is_none_or(|lock| *die > lock.highest);
    if let Some(earned) = &approach.earned {
        reminders.push(words![aside(earned.text())]);
    } else if is_a_new_roll && let Some(task) = input.pack.tasks.get(&problem.task) {
        let worth = format!("d6: {}. d8: {}.", task.prepared, task.well_prepared);
        reminders.push(words![aside(worth)]);
    }
    if let Some(id) = approach.known {
        reminders.extend(at_stake(input.actor_view, id));
    }

    warn_of_strays(reader, reply, &approach.strays(reader, helpers));
    let new = if approach.known.is_none() { "a new problem, " } else { "" };
    reply.intent = Some(format!("Rolls a {die}, {}, for {new}{}.", die.name(), problem.name));
    reply.dice = die.to_string();
}

/// The events that turn on a problem, as far as the seat knows.
fn at_stake(reader: Reader, problem: ProblemId) -> Vec<Line> {
    let is_a_win = |condition: &Condition| match condition {
        Condition::Won(won) => reader.same_problem(*won) == problem,
        _ => false,
    };
    let stake = |event: &Occurrence| {
        let effect = if event.causes.unless.iter().any(is_a_win) {
            "A win stops"
        } else if event.causes.only_if.iter().any(is_a_win) {
            "A win sets off"
        } else {
            return None;
        };
        let mark = privacy_mark(ahead::own_line(event).layer);
        Some(words![mark, aside(format!("{effect}, at {}: ", event.time)), event.titled(reader)])
    };
    reader.course().events.iter().filter_map(stake).take(STAKES_SHOWN).collect()
}

fn may_not_roll(input: &Input, why: FacingObjection, approach: &Approach, typed: &str) -> Refusal {
    let reader = input.audience_view();
    let called = &approach.problem.name;
    let mut ways = reader.ways_to_meet(approach.known, typed);
    match why {
        FacingObjection::NoDie => {
            // Whoever brings something is likely to be prepared.
            let likeliest =
                [Preparation::Prepared, Preparation::WellPrepared, Preparation::Unprepared];
            ways.sort_by_key(|way| likeliest.iter().position(|die| way.die == Some(*die)));
            refusal!("What is that worth? Nothing was rolled.")
                .remedy("Choose a die: d6 prepared, d8 well-prepared, or d4.")
                .offering(offers_to_face(input, ways))
                .conclusive()
        }
        FacingObjection::RollIsOpen(pc) => {
            refusal!("{}'s roll on {called} is still open.", reader.card_name(pc))
                .remedy("Spend a trait on it, or keep it.")
                .conclusive()
        }
        FacingObjection::NpcsNeverRoll => {
            let remedy =
                Phrase::either("Have a PC face it, with them in with=.", "Have a PC face it.");
            refusal!("An NPC only repeats a lock, and this would roll {called}.").remedy(remedy)
        }
        FacingObjection::RolledInThePrologue => {
            let repeat = Call::to("face").subject(called).line();
            refusal!(
                "{called} was rolled before nightfall, which happens once and can never change."
            )
            .typed_remedy(format!("\"{repeat}\" repeats it."))
        }
        FacingObjection::RolledTonight => {
            let die = approach.die;
            refusal!("A problem is rolled once in an iteration, and {called} has been.").remedy(
                format!("Spend a trait while the roll is open, or bring the {die} after the loop."),
            )
        }
        FacingObjection::LockHasStruck => {
            let die = approach.die;
            refusal!("{called} has been met tonight, and what came of it stands.").remedy(format!(
                "Undo that to roll the {die} instead, or bring it after the loop. If things have changed, pose a new problem."
            ))
        }
        FacingObjection::NeedsAtLeast(least) => {
            let retry = Call::to("face").subject(format!("{called} {least}")).line();
            refusal!("{called} cannot be tried with less than a {least}.")
                .typed_remedy(format!("Prepare, then \"{retry}\"."))
                .offering(offers_to_face(input, ways))
        }
        FacingObjection::AllowsAtMost(most) => {
            refusal!("Nothing over a {most} is within reach for {called}.")
                .remedy("Use a smaller die.")
                .offering(offers_to_face(input, ways))
        }
    }
}

fn encounter(input: &Input, approach: Approach, faced: &Faced) -> Encounter {
    let reader = input.audience_view();
    let Approach { pc, tick, problem, lock, die, earned, echoes, .. } = approach;
    let resolution = match &faced.how {
        Met::Rolled(attempt) => Resolution::Rolled {
            story: AttemptStory::of(reader, attempt),
            result: AttemptResult::of(attempt),
            earned,
            task_outcome: task_outcome(input, &problem, attempt.band),
        },
        Met::Repeated(repetition) => Resolution::Repeated(RepeatedLock {
            band: repetition.band,
            die: repetition.die,
            set_in: repetition.iteration,
            story: lock.map(|lock| AttemptStory::of(reader, lock.attempt)).unwrap_or_default(),
            brought: die,
            ruled: repetition.ruled,
        }),
    };
    let occasion = occasion_at(input, pc.id, faced.time);
    let stopped_event = faced.stops.and_then(|id| reader.course().event(id));
    Encounter {
        pc: actor(input, pc),
        against: problem.against,
        occasion: Occasion { place: problem.at.or(occasion.place), ..occasion },
        problem: ProblemMention { id: faced.id, name: problem.name },
        resolution,
        lacks: Lack::of_each(reader, reader.course(), &faced.missing, tick),
        stops: stopped_event.map(|event| TimedEvent::of(reader, event)),
        echoes,
        aftermath: accounts_of(input, &faced.aftermath),
    }
}

/// Corrects the preview, now that the rules have said whether it is a roll.
fn preview_the_result(reply: &mut Reply, encounter: &Encounter) {
    match &encounter.resolution {
        Resolution::Rolled { result, .. } => {
            reply.awaits_a_bad_outcome = result.band < Band::Acceptable;
        }
        Resolution::Repeated(lock) => {
            reply.intent = Some(format!("Repeats the lock: {}. No dice.", lock.band.name()));
            let (_, reminders) = &mut reply.memory;
            reminders.extend(lock.less_prepared_warning());
        }
    }
    if !encounter.lacks.is_empty() {
        reply.intent = Some(format!("The lock is {}", plain(&in_doubt(&encounter.lacks))));
    }
}
