//! Facing a problem: a roll, or the lock repeated.

use crate::language::mentions::cards_named_in;
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, fold_start, values,
};
use crate::verbs::loop_garou::dawn::offer_the_reset_if_all_die;
use crate::verbs::loop_garou::facing_what::{
    awaited_by, facer, known_or_new, name_and_die, on_the_known_problem, other_dice,
};
use crate::verbs::loop_garou::problems::TASK;
use crate::verbs::loop_garou::walking::warn_of_strays;
use crate::view::ahead;
use crate::words::{
    AttemptWords, BeatWords, CardSpan, CardWords, DeathWords, OccurrenceWords, ProblemWords,
    Refusal, RepetitionWords, Ruling, aside, earned, entered_mark, lacking, name, privacy_mark,
    refusal, refuse, span, words,
};
use garou_protocol::{Line, Offer, Role, plain};
use garou_rules::loop_garou::facing::{Face, Facing, FacingObjection, Met, Repetition};
use garou_rules::model::{
    Attempt, Band, Beat, CardId, Condition, Death, Kind, Named, Occurrence, Preparation, Problem,
    ProblemId, Spot, Tick,
};
use garou_rules::names;
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, HardNightQueries, NightQueries, ProblemQueries};
use garou_rules::table::Reader;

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
    .mended_by(on_the_known_problem);

fn may_not_roll(
    reader: Reader,
    why: FacingObjection,
    called: &str,
    die: Preparation,
    mut dice: Vec<Offer>,
) -> Refusal {
    match why {
        FacingObjection::NoDie => {
            let rank = |offer: &Offer| ["d6", "d8", "d4"].iter().position(|die| offer.label.contains(die));
            dice.sort_by_key(rank);
            refusal!("What is that worth? Nothing was rolled. Choose a die: d6 prepared, d8 well-prepared, or d4.").offering(dice).settled()
        }
        FacingObjection::RollIsOpen(pc) => {
            let whose = reader.card_name(pc);
            refusal!("{whose}'s roll on {called} is still open. Spend a trait on it, or keep it.").settled()
        }
        FacingObjection::NpcsNeverRoll => {
            refusal!("An NPC only repeats a lock, and this would roll {called}. Have a PC face it, with them in with=.")
        }
        FacingObjection::RolledInThePrologue => {
            refusal!("{called} was rolled before nightfall, which happens once and can never change. \"face {called}\" repeats it.")
        }
        FacingObjection::RolledTonight => {
            refusal!("A problem is rolled once in an iteration, and {called} has been. Spend a trait while the roll is open, or bring the {die} after the loop.")
        }
        FacingObjection::NeedsAtLeast(least) => {
            refusal!("{called} cannot be tried with less than a {least}. Prepare, then \"face {called} {least}\".").offering(dice)
        }
        FacingObjection::AllowsAtMost(most) => {
            refusal!("Nothing over a {most} is within reach for {called}. Use a smaller die.").offering(dice)
        }
    }
}

fn face(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let (typed, declared) = name_and_die(input)?;
    let reader = input.audience_view();
    let pc = facer(input);
    let awaited = pc.as_ref().map(|pc| awaited_by(input, pc.id)).unwrap_or_default();
    let mut new = Problem { name: typed.into(), ..Problem::default() };
    let known = match awaited.first().map(|one| &one.problem) {
        _ if !typed.is_empty() => known_or_new(input, reply, typed, &awaited)?,
        Some(Ok(id)) => known_or_new(input, reply, reader.problem_name(*id), &awaited)?,
        Some(Err(against_a_danger)) => {
            new = against_a_danger.clone();
            None
        }
        None => {
            pc?;
            refuse!(
                "No problem waits for a roll. Name one before the die, as in \"face The millrace d6\"."
            )
        }
    };
    let facing = match known {
        Some(id) => Facing::Known(id),
        None if typed.is_empty() => Facing::New(new.name.clone()),
        None => Facing::New(input.new_name(typed)?),
    };
    let pc = pc?;
    let clock = reader.clock_of(pc.id, input.hours());
    let its_turn = awaited.iter().find(|one| one.problem.as_ref().ok() == known.as_ref());
    let time = input.time_from("time", clock)?.or(its_turn.and_then(|one| one.time));
    let helpers = input.ids_in("with")?;
    let tick = Tick::on_the_clock(input.hours(), time.unwrap_or(clock));
    let command = Face {
        die: declared,
        time,
        needs: needs(input, pc.id, &helpers, tick)?,
        preparation: input.text().to_owned(),
        helpers,
        task: input.task()?.or(Some(new.task.clone()).filter(|task| !task.is_empty())),
        against: input.id_in("against")?.or(new.against),
        at: input.id_in("at")?.or(new.at),
        rolled: input.entered_die("rolled")?,
        ..Face::new(facing, pc.id)
    };
    let posed = known.and_then(|id| reader.get::<Problem>(id, ()).cloned());
    let mut problem = posed.unwrap_or(new);
    problem.against = command.against.or(problem.against);
    problem.at = command.at.or(problem.at);
    problem.task = command.task.clone().unwrap_or(problem.task);
    let reminders = reminders(reader, pc, tick, &problem);
    let lock = known.and_then(|id| reader.lock(id));
    reply.memory.1.extend(reminders.iter().cloned());
    let at_hand = reader.is_hard_night().then(|| reader.die_at_hand(pc.id, known));
    let die = declared.or(at_hand).or(lock.map(|lock| lock.attempt.die)).unwrap_or_default();
    let earned = at_hand.map(|_| words![aside(earned(reader, pc.id, known))]);
    reply.memory.1.extend(earned.clone());
    if let Some(task) = input
        .pack
        .tasks
        .get(&problem.task)
        .filter(|_| at_hand.is_none() && lock.is_none_or(|lock| die > lock.highest))
    {
        reply
            .memory
            .1
            .push(words![aside(format!("d6: {}. d8: {}.", task.prepared, task.well_prepared))]);
    }
    let spot = |card| reader.course().outermost(card, tick);
    let here = problem.at.map(Spot::At).or(spot(pc.id));
    let strays =
        Vec::from_iter(
            command.helpers.iter().copied().filter(|helper| {
                spot(*helper).zip(here).is_some_and(|(theirs, here)| theirs != here)
            }),
        );
    warn_of_strays(reader, reply, &strays);
    reply.memory.1.extend(known.into_iter().flat_map(|id| at_stake(input.actor_view, id)));
    let new = if known.is_none() { "a new problem, " } else { "" };
    reply.intent = Some(format!("Rolls a {die}, {}, for {new}{}.", die.name(), problem.name));
    reply.dice = die.to_string();
    let faced = rules.run_or(command, |why| {
        reply.alternatives.retain(|offer| !offer.ready);
        may_not_roll(reader, why, &problem.name, die, other_dice(input, known, typed))
    })?;
    let faces = words![input.unless_own(pc), "faces ", name(&problem.name)];
    match faced.how {
        Met::Rolled(attempt) => {
            let story = Some(attempt.story(reader)).filter(|story| !story.is_empty());
            reply.tell(words![
                faces,
                story.map(|story| aside(format!(" ({story})"))),
                "  ",
                thrown(&attempt)
            ]);
            earned.into_iter().for_each(|line| reply.detail(line));
            suggest_outcome(input, reply, &problem, attempt.band);
        }
        Met::Repeated(again) => {
            reply.tell(words![faces, ": ", again.result()]);
            tell_of_the_lock(reply, again, lock.map(|lock| lock.attempt.story(reader)), die);
        }
    }
    if !faced.missing.is_empty() {
        let doubt = in_doubt(reader, &faced.missing, tick);
        reply.intent = Some(format!("The lock is {}", plain(&doubt)));
        reply.detail(words![
            "The lock is ",
            doubt,
            aside(" It saves nobody until the GM rules on its outcome.")
        ]);
    }
    if let Some(event) = faced.stops.and_then(|id| reader.course().event(id)) {
        reply.detail(words![
            aside(format!("A win stops, at {}: ", event.time)),
            event.titled(reader)
        ]);
    }
    reminders.into_iter().for_each(|line| reply.detail(line));
    tell_of_aftermath(input, rules, reply, &faced.aftermath);
    Ok(())
}

/// Under the act's entry: whom a roll or its lock has killed, hurt or moved.
pub fn tell_of_aftermath(input: &Input, rules: &Rules, reply: &mut Reply, beats: &[Beat]) {
    let reader = input.audience_view();
    for beat in beats {
        reply.detail(beat.worded(reader, reader.iteration()));
    }
    if !beats.is_empty() {
        offer_the_reset_if_all_die(input, rules, reply);
    }
}

/// What `needs=` gives, and any thing in the party's hands that the preparation names.
fn needs(input: &Input, facer: CardId, helpers: &[CardId], tick: Tick) -> Ruling<Vec<CardId>> {
    let reader = input.audience_view();
    let folded = fold_start(input.text());
    let mut needs = input.ids_in("needs")?;
    let is_held = |thing: &CardId| {
        reader.course().stay(*thing, tick).is_some_and(|stay| {
            helpers.iter().chain([&facer]).any(|one| stay.spot == Spot::At(*one))
        })
    };
    if !folded.is_empty() && reader.course().stays.keys().any(is_held) {
        let named = cards_named_in(reader, &Vec::from_iter(names::words(&folded)), &[Kind::Thing]);
        needs.extend(named.into_iter().map(|(_, thing)| thing.id).filter(is_held));
    }
    Ok(needs)
}

/// The events that turn on a problem, as far as the seat knows.
fn at_stake(reader: Reader, problem: ProblemId) -> Vec<Line> {
    let is_its = |one: &Condition| matches!(one, Condition::Won(won) if reader.same_problem(*won) == problem);
    let line = |event: &Occurrence| {
        let effect = if event.causes.unless.iter().any(is_its) {
            "A win stops"
        } else {
            Some("A win sets off").filter(|_| event.causes.only_if.iter().any(is_its))?
        };
        Some(words![
            privacy_mark(ahead::own_line(event).layer),
            aside(format!("{effect}, at {}: ", event.time)),
            event.titled(reader)
        ])
    };
    reader.course().events.iter().filter_map(line).take(3).collect()
}

pub fn in_doubt(reader: Reader, missing: &[CardId], tick: Tick) -> Line {
    words![
        span(Role::Warning, "in doubt"),
        ": ",
        lacking(reader, reader.course(), missing, tick),
        "."
    ]
}

fn tell_of_the_lock(reply: &mut Reply, lock: Repetition, story: Option<String>, die: Preparation) {
    reply.intent = Some(format!("Repeats the lock: {}. No dice.", lock.band.name()));
    story
        .into_iter()
        .filter(|story| !story.is_empty())
        .for_each(|story| reply.detail(words![aside(story)]));
    if die < lock.die {
        let warning = format!(
            "This is less prepared than the {} that set the lock. The GM lets it stand, or rules another outcome for tonight.",
            lock.die
        );
        reply.detail(words![span(Role::Warning, &warning)]);
        reply.memory.1.push(words![span(Role::Warning, warning)]);
    }
}

/// The result of an attempt that has just been rolled.
pub fn thrown(attempt: &Attempt) -> Line {
    words![attempt.result(), entered_mark(attempt.throws.last().is_some_and(|throw| throw.entered))]
}

/// A werewolf's first death, and the irony of meeting one's own end again.
fn reminders(reader: Reader, pc: CardRef, tick: Tick, problem: &Problem) -> Vec<Line> {
    let called = fold(&problem.name);
    let is_named =
        |card: CardId| reader.card(card).is_some_and(|card| called.contains(&fold(card.name())));
    let is_faced = |card: &CardId| problem.against == Some(*card) || is_named(*card);
    let mut dead: Vec<CardId> = reader.table.all::<Death>().map(|(card, ..)| card).collect();
    dead.dedup();
    dead.retain(|card| {
        reader.card(*card).is_some_and(|card| card.kind() == Kind::Wolf) && is_faced(card)
    });
    let first_death = |wolf: CardId| {
        let (iteration, death) = reader.first_death(wolf)?;
        Some(words![reader.card_span(wolf), "'s first death: ", death.worded(reader, iteration)])
    };
    let mut lines: Vec<Line> = dead.into_iter().filter_map(first_death).collect();

    let place = problem.at.or(reader.place_at(pc.id, tick));
    let is_alike = |death: &Death| death.by.as_ref().is_some_and(is_faced);
    let is_here = |death: &Death| death.at.is_some_and(|at| Some(at) == place || is_named(at));
    let mut deaths = reader.table.under::<Death>(pc.id);
    if let Some((iteration, death)) = deaths.find(|(_, death)| is_alike(death) || is_here(death)) {
        lines.push(words![
            span(Role::Warning, "Irony: "),
            pc.span(),
            if is_alike(death) { " died like this before: " } else { " died here before: " },
            death.worded(reader, iteration)
        ]);
    }
    lines
}

/// Gives the task's wording for a band.
pub fn suggest_outcome(input: &Input, reply: &mut Reply, problem: &Problem, band: Band) {
    reply.awaits_a_bad_outcome = band < Band::Acceptable;
    if let Some(task) = input.pack.tasks.get(&problem.task) {
        if input.actor_view.is_hard_night() {
            let warning = task
                .kills
                .contains(&band)
                .then(|| span(Role::Warning, " That is death, unless a trait changes it."));
            return reply.detail(words![aside("As it stands: "), task.outcome(band), ".", warning]);
        }
        reply.detail(words![aside("Suggested: "), task.outcome(band)]);
    }
}
