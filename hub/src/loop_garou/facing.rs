//! Facing a problem: a roll, or the lock repeated.

use super::clock::Moment;
use super::locks::Lock;
use super::problems::TASK;
use super::{
    Attempt, Band, Death, Happened, Iteration, LastFaced, Preparation, Problem, ProblemId, odds,
};
use crate::cards::{CardRef, Kind};
use crate::dice::entered_mark;
use crate::table::names::{self, Found, Query, fold};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refusal, refuse};
use crate::words::{aside, begun, listed, name, span, words};
use garou_protocol::{Line, Role};

pub const FACE: Verb = Verb::new("face", face)
    .aliases(&["f"])
    .about("Rolls a problem, or repeats its lock: d4 unprepared, d6 prepared, d8 well-prepared")
    .example("face The millrace d6: with a rope")
    .fields(&[
        Field::subject("PROBLEM [d4|d6|d8]", "Problem", Takes::Problem),
        Field::text("PREPARATION", "What you bring").optional(),
        Field::key("die", "DIE", "Die", Takes::Choice(Preparation::DICE)),
        Field::key("with", "HELPERS", "Helpers", Takes::PERSON).list(),
        Field::key("against", "CARD", "Against", Takes::CARD),
        TASK,
        Field::AT,
        Field::TIME,
        Field::AS,
        Field::ROLLED,
    ])
    .at_night();

/// Takes the die off the end of the subject, or from `die=`.
fn name_and_die<'a>(turn: &Turn<'a>) -> Ruling<(&'a str, Option<Preparation>)> {
    let is_die = |word: &str| {
        word.len() > 1
            && word.starts_with(['d', 'D'])
            && word[1..].bytes().all(|byte| byte.is_ascii_digit())
    };
    let subject = turn.subject();
    let is_whole_name = turn.mine.table.named::<Problem>(&fold(subject)).next().is_some();
    let (called, die) = match subject.rsplit_once(' ').unwrap_or(("", subject)) {
        (called, word) if is_die(word) && !is_whole_name => (called, Some(word)),
        _ => (subject, None),
    };
    let folded = fold(&format!("{called} {}", turn.text()));
    let stray = names::words(&folded)
        .find(|word| Preparation::DICE.contains(&word.trim_start_matches('1')));
    let stray = stray.or(called
        .rsplit(' ')
        .next()
        .filter(|word| Preparation::ALL.iter().any(|level| level.name() == *word)));
    if let Some(stray) = stray.filter(|_| {
        die.or(turn.field("die")).is_none()
            && !(is_whole_name && fold(called).contains(stray.unwrap_or_default()))
    }) {
        refuse!(
            "\"{stray}\" is not where the die goes, so nothing was rolled. The line is \"face PROBLEM d6: WHAT YOU BRING\", with d4, d6 or d8."
        );
    }
    if called.is_empty() {
        refuse!("Name the problem before the die, as in \"face The millrace d6\".");
    }
    if die.zip(turn.field("die")).is_some_and(|(one, other)| !one.eq_ignore_ascii_case(other)) {
        refuse!("The line names two different dice. Give one.");
    }
    Ok((called, die.or(turn.field("die")).map(Preparation::called).transpose()?))
}

fn known_or_new(turn: &mut Turn, called: &str) -> Ruling<(ProblemId, Problem)> {
    let see = turn.see();
    // "The wolf again" is more likely the wolf than a new problem.
    let folded = fold(called);
    let bare = ["the ", "a ", "an "]
        .iter()
        .find_map(|article| folded.strip_prefix(article))
        .unwrap_or(&folded);
    let mut unpadded = [bare, &folded]
        .into_iter()
        .flat_map(|name| see.table.named::<Problem>(name.trim_end_matches(" again")));
    let found = match (see.find_problem(called), unpadded.next()) {
        (Found::Nothing(_), Some(padded)) => Found::Nothing(vec![padded]),
        (found, _) => found,
    };
    match found {
        Found::Nothing(near) if near.is_empty() => {
            let query = Query::new(called);
            let similar = see
                .table
                .names::<Problem>()
                .filter(|(other, _)| turn.occasion.rehearsal && query.resembles(other));
            let lines = similar
                .take(3)
                .map(|(_, id)| words![name(see.problem_name(id)), "  ", see.lock_in_brief(id)]);
            turn.draft.memory =
                ("A new problem, unless it is one of these".into(), lines.collect());
            turn.new_problem(called)
        }
        Found::Nothing(near) => {
            let names: Vec<&str> = near.iter().take(3).map(|id| see.problem_name(*id)).collect();
            let meant = names.iter().map(|known| {
                begun(
                    *known,
                    turn.line_with(Field::SUBJECT, &turn.subject().replacen(called, known, 1)),
                )
            });
            Err(refusal!("No problem is called \"{called}\". Did you mean {}? If it is new, \"problem {called}\" makes it.", listed(&names, "or"))
                .offering(meant.chain([begun("it is a new problem", format!("problem {called}"))])))
        }
        _ => {
            let id = turn.problem_called(called)?;
            let history = see.lock_history(id).into_iter().chain(odds::in_brief(see, id));
            turn.draft.memory = (see.problem_name(id).into(), history.collect());
            turn.draft.alternatives = see.ways_to_face(id);
            Ok((id, see.get::<Problem>(id, ()).cloned().unwrap_or_default()))
        }
    }
}

fn face(turn: &mut Turn) -> Ruling {
    let (called, declared) = name_and_die(turn)?;
    let (id, mut problem) = known_or_new(turn, called)?;
    let (pc, moment, see) = (turn.acting_pc()?, turn.moment()?, turn.see());
    let mut helpers = turn.cards_in("with")?;
    helpers.retain(|helper| *helper != pc);
    for present in std::iter::once(&pc).chain(&helpers) {
        turn.require_alive(*present, "neither face problems nor help")?;
    }
    problem.task = turn.task()?.unwrap_or(problem.task);
    problem.against = turn.card_in("against")?.map(|card| card.id).or(problem.against);
    problem.at = turn.card_in("at")?.map(|place| place.id).or(problem.at);
    let reminders = reminders(see, pc, &problem);
    turn.draft.memory.1.extend(reminders.iter().cloned());

    let lock = see.lock(id);
    let die = declared.or(lock.map(|lock| lock.attempt.die)).unwrap_or_default();
    let attempt = Attempt {
        pc: pc.id,
        time: moment.time,
        die,
        preparation: turn.text().to_owned(),
        helpers: helpers.iter().map(|helper| helper.id).collect(),
        ..Attempt::default()
    };
    let faces = words![turn.unless_own(pc), "faces ", name(&problem.name)];
    match lock {
        Some(lock) if die <= lock.highest => {
            turn.draft.intent =
                Some(format!("Repeats the lock: {}. No dice.", lock.attempt.band.name()));
            let result = turn.repeat_lock(id, lock, attempt, moment);
            turn.tell(words![faces, ": ", result]);
            let story = lock.attempt.story(see);
            if !story.is_empty() {
                turn.draft.detail(words![aside(story)]);
            }
            if die < lock.attempt.die {
                let warning = format!(
                    "This is less prepared than the {} that set the lock. The GM lets it stand, or rules another outcome for tonight.",
                    lock.attempt.die
                );
                turn.draft.detail(words![span(Role::Warning, &warning)]);
                turn.draft.memory.1.push(words![span(Role::Warning, warning)]);
            }
        }
        _ => {
            check_may_roll(see, id, &problem, die)?;
            roll(turn, (id, &problem), attempt, moment, faces)?;
        }
    }
    reminders.into_iter().for_each(|line| turn.draft.detail(line));
    turn.put(id, (), problem);
    Ok(())
}

fn check_may_roll(see: Reader, id: ProblemId, problem: &Problem, die: Preparation) -> Ruling {
    let called = &problem.name;
    let attempts = see.attempts(id);
    let rolled_in = |when| {
        attempts.iter().any(|(iteration, attempt)| *iteration == when && attempt.was_rolled())
    };
    if rolled_in(Iteration::PROLOGUE) {
        refuse!(
            "{called} was rolled before nightfall, which happens once and can never change. \"face {called}\" repeats it."
        );
    }
    if rolled_in(see.iteration()) {
        refuse!(
            "A problem is rolled once in an iteration, and {called} has been. Spend a trait while the roll is open, or bring the {die} after the loop."
        );
    }
    let dice = see.ways_to_face(id);
    match (problem.least, problem.most) {
        (Some(least), _) if die < least => {
            Err(refusal!("{called} cannot be tried with less than a {least}. Prepare, then \"face {called} {least}\".").offering(dice))
        }
        (_, Some(most)) if die > most => Err(refusal!("Nothing over a {most} is within reach for {called}. Use a smaller die.").offering(dice)),
        _ => Ok(()),
    }
}

fn roll(
    turn: &mut Turn,
    (id, problem): (ProblemId, &Problem),
    attempt: Attempt,
    moment: Moment,
    faces: Line,
) -> Ruling {
    let (see, die) = (turn.see(), attempt.die);
    if let Some(task) = turn.pack.tasks.get(&problem.task) {
        turn.draft
            .memory
            .1
            .push(words![aside(format!("d6: {}. d8: {}.", task.prepared, task.well_prepared))]);
    }
    let new = if see.get::<Problem>(id, ()).is_none() { "a new problem, " } else { "" };
    let throw = turn.throw(die.sides(), || {
        format!("Rolls a {die}, {}, for {new}{}.", die.name(), problem.name)
    })?;
    let order = turn.beat(moment, attempt.pc, problem.at, Happened::Faced(id));
    let repeats = see.table.get::<Attempt>(id, moment.iteration).cloned().into_iter().collect();
    let attempt =
        Attempt { throws: vec![throw], band: Band::of(throw.value), order, repeats, ..attempt };
    let story = Some(attempt.story(see)).filter(|story| !story.is_empty());
    turn.tell(words![
        faces,
        story.map(|story| aside(format!(" ({story})"))),
        "  ",
        attempt.result(),
        entered_mark(throw.entered)
    ]);
    turn.suggest_outcome(problem, attempt.band);
    let night = see.iteration();
    turn.put(
        attempt.pc,
        (),
        LastFaced {
            problem: id,
            filed: moment.iteration,
            night,
            order,
            open: true,
            less_prepared: false,
        },
    );
    turn.put(id, moment.iteration, attempt);
    Ok(())
}

/// A werewolf's first death, and the irony of meeting one's own end again.
fn reminders(see: Reader, pc: CardRef, problem: &Problem) -> Vec<Line> {
    let called = fold(&problem.name);
    let is_named =
        |card: CardId| see.card(card).is_some_and(|card| called.contains(&fold(card.name())));
    let is_faced = |card: &CardId| problem.against == Some(*card) || is_named(*card);
    let mut dead: Vec<CardId> = see.table.all::<Death>().map(|(card, ..)| card).collect();
    dead.dedup();
    dead.retain(|card| {
        see.card(*card).is_some_and(|card| card.kind() == Kind::Wolf) && is_faced(card)
    });
    let first_death = |wolf: CardId| {
        let (iteration, death) = see.first_death(wolf)?;
        Some(words![see.card_span(wolf), "'s first death: ", death.worded(see, iteration)])
    };
    let mut lines: Vec<Line> = dead.into_iter().filter_map(first_death).collect();

    let place = problem.at.or(see.place_of(pc.id));
    let is_alike = |death: &Death| death.by.as_ref().is_some_and(is_faced);
    let is_here = |death: &Death| death.at.is_some_and(|at| Some(at) == place || is_named(at));
    let mut deaths = see.table.under::<Death>(pc.id);
    if let Some((iteration, death)) = deaths.find(|(_, death)| is_alike(death) || is_here(death)) {
        lines.push(words![
            span(Role::Warning, "Irony: "),
            pc.span(),
            if is_alike(death) { " died like this before: " } else { " died here before: " },
            death.worded(see, iteration)
        ]);
    }
    lines
}

impl Turn<'_> {
    /// `barred` reads on from "The dead".
    pub(super) fn require_alive(&mut self, card: CardRef, barred: &str) -> Ruling {
        self.rely_on::<Death>(Layer::Table, card.id, self.mine.iteration());
        if self.mine.is_dead(card.id) {
            refuse!(
                "{} is dead, and the dead {barred}. Everybody wakes when the night starts over.",
                card.name()
            );
        }
        Ok(())
    }

    /// Offers the task's wording for a band.
    pub(super) fn suggest_outcome(&mut self, problem: &Problem, band: Band) {
        if let Some(task) = self.pack.tasks.get(&problem.task) {
            self.draft.detail(words![aside("Suggested: "), task.outcome(band)]);
            self.draft
                .offers
                .push(begun("use the suggestion", format!("outcome {}", task.outcome(band))));
        }
    }

    /// Records that a PC met a lock, and words the result.
    pub(super) fn repeat_lock(
        &mut self,
        id: ProblemId,
        lock: Lock,
        attempt: Attempt,
        moment: Moment,
    ) -> Line {
        let see = self.see();
        let order = self.beat(moment, attempt.pc, None, Happened::Faced(id));
        let tonight = see
            .problem_family(id)
            .find_map(|member| Some((member, see.table.get::<Attempt>(member, moment.iteration)?)));
        let problem = tonight.map_or(id, |(member, _)| member);
        // Asking again about one's own roll leaves it open.
        let last = see.get::<LastFaced>(attempt.pc, ());
        let open = last.is_some_and(|last| {
            last.open && (last.problem, last.filed) == (problem, moment.iteration)
        });
        let (night, less_prepared) = (see.iteration(), attempt.die < lock.attempt.die);
        self.put(
            attempt.pc,
            (),
            LastFaced { problem, filed: moment.iteration, night, order, open, less_prepared },
        );
        self.rely_on::<Attempt>(Layer::Table, problem, moment.iteration);
        if tonight.is_none() {
            self.put(id, moment.iteration, Attempt { band: lock.attempt.band, order, ..attempt });
        }
        let ruled = tonight.filter(|(_, tonight)| tonight.overruled && !tonight.was_rolled());
        let ruled =
            ruled.map(|(_, tonight)| words![", but ruled ", tonight.band.span(), " for tonight"]);
        words![
            "locked, ",
            lock.attempt.band.span(),
            aside(format!(" ({} in {})", lock.attempt.die, lock.iteration)),
            ruled
        ]
    }
}
