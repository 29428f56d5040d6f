//! Facing a problem: a roll, or the lock repeated.

use crate::language::mentions::cards_named_in;
use crate::language::parse::{Act, WORD_BYTES};
use crate::language::{
    CardLookups, Field, Input, Reply, Rules, SeatLookups, Takes, Verb, fold_start, values,
};
use crate::language::{Viewpoint, sentence};
use crate::verbs::loop_garou::dawn::offer_the_reset_if_all_die;
use crate::verbs::loop_garou::problems::TASK;
use crate::verbs::loop_garou::walking::warn_of_strays;
use crate::view::{ahead, odds};
use crate::words::{
    AttemptWords, BeatWords, CardSpan, CardWords, DeathWords, OccurrenceWords, ProblemWords,
    Refusal, RepetitionWords, Ruling, aside, begun, earned, entered_mark, lacking, listed, name,
    privacy_mark, ready, refusal, refuse, span, words,
};
use garou_protocol::{Line, Offer, Role, plain};
use garou_rules::loop_garou::facing::{Face, Facing, FacingObjection, Met, Repetition};
use garou_rules::model::{
    Attempt, Band, Beat, CardId, Condition, Death, Kind, Named, Occurrence, Preparation, Problem,
    ProblemId, Spot, Tick, Time,
};
use garou_rules::names;
use garou_rules::names::{Found, Query, fold};
use garou_rules::posing::problem_against;
use garou_rules::queries::{
    CardQueries, CardRef, DangerQueries, HardNightQueries, NightQueries, ProblemQueries,
    SeatQueries,
};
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
        "$who (face|try|attempt|tackle|confront|handle / take on / roll [for|on] / go at / deal with) [to] [$problem] {subject} ~ [[and] [i] ~ [by] (with|use|bring / arm with) {text}]",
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

/// "face stable prepared with the shotgun" would name a new problem, and so roll past the lock.
fn on_the_known_problem(act: &Act, viewpoint: Viewpoint, see: Reader) -> Option<Act> {
    let typed = act.fields.get(Field::SUBJECT).filter(|typed| !values::is_a_die(typed))?;
    let called = typed
        .rsplit_once(' ')
        .filter(|(_, last)| values::is_a_die(last))
        .map_or(&**typed, |(called, _)| called);
    if !matches!(see.find_problem(called), Found::Nothing(_)) {
        return None;
    }
    let mut readings =
        sentence::read(&format!("face {typed}"), viewpoint, see, None).all.into_iter();
    let mut found = readings
        .next()
        .filter(|one| one.is_sure && !one.is_delicate && one.act.verb.name == act.verb.name)?;
    // "Wolf at the mill", "Wolf pack" and "Wolf with two heads" are new, though "Wolf in the stable" is known.
    let (folded, known) = (fold(typed), fold(found.act.fields.get(Field::SUBJECT)?));
    let said = Vec::from_iter(names::words(&folded));
    let telling =
        Vec::from_iter(names::words(&known).filter(|word| !["the", "a", "an"].contains(word)));
    let is_in_full =
        telling.iter().all(|word| said.contains(word) || ["in", "at", "of"].contains(word));
    let (has, says) = (
        |key| found.act.fields.contains_key(key),
        |words: &[&str]| words.iter().any(|word| said.contains(word)),
    );
    let is_a_preparation = says(&["prepared", "unprepared"])
        || !cards_named_in(see, &said, &[Kind::Thing, Kind::Npc, Kind::Pc]).is_empty();
    let is_only_reworded = match has(Field::TEXT) || has("with") {
        _ if has("at") || has("against") => is_in_full && telling.len() > 1,
        true => says(&["with", "using", "bringing"]) && (is_in_full || is_a_preparation),
        false => is_in_full || says(&["prepared", "unprepared", "again"]),
    };
    let is_alone = readings.next().is_none_or(|next| next.cost > found.cost);
    found
        .act
        .fields
        .extend(act.fields.clone().into_iter().filter(|(name, _)| *name != Field::SUBJECT));
    (is_only_reworded && is_alone).then_some(found.act)
}

/// Takes the die off the end of the subject, or from `die=`.
fn name_and_die<'a>(input: &Input<'a>) -> Ruling<(&'a str, Option<Preparation>)> {
    let subject = input.subject();
    let is_whole_name = input.actor_view.table.named::<Problem>(&fold(subject)).next().is_some();
    let (called, die) = match subject.rsplit_once(' ').unwrap_or(("", subject)) {
        (called, word) if values::is_a_die(word) && !is_whole_name => (called, Some(word)),
        _ => (subject, None),
    };
    // Only a word with a digit can be a die, and folding a long text is dear.
    let numbered = names::words(called).chain(names::words(input.text()));
    let numbered =
        numbered.filter(|word| word.len() <= WORD_BYTES && word.contains(char::is_numeric));
    let folded = fold(&Vec::from_iter(numbered).join(" "));
    let stray =
        names::words(&folded).find(|word| values::DICE.contains(&word.trim_start_matches('1')));
    let stray = stray.or(called
        .rsplit(' ')
        .next()
        .filter(|word| Preparation::ALL.iter().any(|level| level.name() == *word)));
    if let Some(stray) = stray.filter(|_| {
        die.or(input.field("die")).is_none()
            && !(is_whole_name && fold(called).contains(stray.unwrap_or_default()))
    }) {
        refuse!(
            "\"{stray}\" is not where the die goes, so nothing was rolled. The line is \"face PROBLEM d6: WHAT YOU BRING\", with d4, d6 or d8."
        );
    }

    if die.zip(input.field("die")).is_some_and(|(one, other)| !one.eq_ignore_ascii_case(other)) {
        refuse!("The line names two different dice. Give one.");
    }
    Ok((called, die.or(input.field("die")).map(values::preparation).transpose()?))
}

/// A roll that is on a PC's screen: for a problem, or for a danger that has none yet.
struct Awaited {
    problem: Result<ProblemId, Problem>,
    time: Option<Time>,
}

fn awaited_by(input: &Input, pc: CardId) -> Vec<Awaited> {
    let see = input.audience_view();
    if see.is_hard_night() {
        let problems = see.peril_of(pc).into_iter().flat_map(|peril| &peril.problems);
        return problems.map(|id| Awaited { problem: Ok(*id), time: None }).collect();
    }
    let planned = see
        .awaited_roll(pc)
        .map(|roll| Awaited { problem: Ok(roll.problem), time: Some(roll.time) });
    let threats = see.threats_to(pc).into_iter().map(|threat| {
        let new = || problem_against(see, input.pack, &threat.event.causes, threat.place);
        Awaited { problem: threat.problem.ok_or_else(new), time: Some(threat.event.time) }
    });
    planned.into_iter().chain(threats).collect()
}

fn known_or_new(
    input: &Input,
    reply: &mut Reply,
    called: &str,
    awaited: &[Awaited],
) -> Ruling<Option<ProblemId>> {
    let see = input.audience_view();
    // "The wolf again" is more likely the wolf than a new problem.
    let folded = fold(called);
    let bare = ["the ", "a ", "an "]
        .iter()
        .find_map(|article| folded.strip_prefix(article))
        .unwrap_or(&folded);
    let mut unpadded = [bare, &folded]
        .into_iter()
        .flat_map(|name| see.table.named::<Problem>(name.trim_end_matches(" again")));
    let is_awaited =
        |id: &ProblemId| awaited.iter().any(|one| one.problem.as_ref().ok() == Some(id));
    let is_listed = |id: &ProblemId| {
        see.get::<Problem>(*id, ()).is_some_and(|one| input.actor_view.is_listed(*id, one))
    };
    let found = match (input.actor_view.find_problem(called), unpadded.find(is_listed)) {
        (Found::Many(all), _) => {
            all.iter().copied().find(is_awaited).map_or(Found::Many(all), Found::One)
        }
        (Found::Nothing(_), Some(padded)) => Found::Nothing(vec![padded]),
        (found, _) => found,
    };
    match found {
        Found::Nothing(near) if near.is_empty() => {
            let query = Query::new(called);
            let similar = see
                .table
                .names::<Problem>()
                .filter(|(other, id)| input.is_preview && query.resembles(other) && is_listed(id));
            let lines = similar
                .take(3)
                .map(|(_, id)| words![name(see.problem_name(id)), "  ", see.lock_in_brief(id)]);
            reply.memory = ("A new problem, unless it is one of these".into(), lines.collect());
            Ok(None)
        }
        Found::Nothing(near) => {
            let names: Vec<&str> = near.iter().take(3).map(|id| see.problem_name(*id)).collect();
            let meant = names.iter().map(|known| {
                begun(
                    *known,
                    input.line_with(Field::SUBJECT, &input.subject().replacen(called, known, 1)),
                )
            });
            Err(refusal!(
                "No problem is called \"{called}\". Did you mean {}? If it is new, \"problem {called}\" makes it.",
                listed(&names, "or")
            )
            .offering(meant.chain([begun("it is a new problem", format!("problem {called}"))])))
        }
        found => {
            let id = if let Found::One(id) = found { id } else { input.problem_called(called)? };
            let history = see.lock_history(id).into_iter().chain(odds::in_brief(see, id));
            reply.memory = (see.problem_name(id).into(), history.collect());
            reply.alternatives =
                if see.is_hard_night() { Vec::new() } else { other_dice(input, Some(id), called) };
            if fold(see.problem_name(id)) != folded {
                reply.alternatives.push(begun("it is a new problem", format!("problem {called}")));
            }
            Ok(Some(id))
        }
    }
}

/// The same act with each die that could be rolled, so that who faces it and what they bring are kept.
fn other_dice(input: &Input, problem: Option<ProblemId>, called: &str) -> Vec<Offer> {
    let mut act = Act { fields: input.act.fields.clone(), ..*input.act };
    act.fields.retain(|name, _| !["die", "rolled"].contains(name));
    let offer = |(label, subject): (String, String)| {
        act.fields.insert(Field::SUBJECT, subject);
        ready(label, act.to_line(input.pack))
    };
    input.audience_view().ways_to_meet(problem, called).into_iter().map(offer).collect()
}

fn may_not_roll(
    see: Reader,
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
            let whose = see.card_name(pc);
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
    let ((typed, declared), see) = (name_and_die(input)?, input.audience_view());
    let pc = facer(input);
    let awaited = pc.as_ref().map(|pc| awaited_by(input, pc.id)).unwrap_or_default();
    let mut new = Problem { name: typed.into(), ..Problem::default() };
    let known = match awaited.first().map(|one| &one.problem) {
        _ if !typed.is_empty() => known_or_new(input, reply, typed, &awaited)?,
        Some(Ok(id)) => known_or_new(input, reply, see.problem_name(*id), &awaited)?,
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
    let clock = see.clock_of(pc.id, input.hours());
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
    let posed = known.and_then(|id| see.get::<Problem>(id, ()).cloned());
    let mut problem = posed.unwrap_or(new);
    (problem.against, problem.at) =
        (command.against.or(problem.against), command.at.or(problem.at));
    problem.task = command.task.clone().unwrap_or(problem.task);
    let (reminders, lock) = (reminders(see, pc, tick, &problem), known.and_then(|id| see.lock(id)));
    reply.memory.1.extend(reminders.iter().cloned());
    let at_hand = see.is_hard_night().then(|| see.die_at_hand(pc.id, known));
    let die = declared.or(at_hand).or(lock.map(|lock| lock.attempt.die)).unwrap_or_default();
    let earned = at_hand.map(|_| words![aside(earned(see, pc.id, known))]);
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
    let spot = |card| see.course().outermost(card, tick);
    let here = problem.at.map(Spot::At).or(spot(pc.id));
    let strays =
        Vec::from_iter(
            command.helpers.iter().copied().filter(|helper| {
                spot(*helper).zip(here).is_some_and(|(theirs, here)| theirs != here)
            }),
        );
    warn_of_strays(see, reply, &strays);
    reply.memory.1.extend(known.into_iter().flat_map(|id| at_stake(input.actor_view, id)));
    let new = if known.is_none() { "a new problem, " } else { "" };
    reply.intent = Some(format!("Rolls a {die}, {}, for {new}{}.", die.name(), problem.name));
    reply.dice = die.to_string();
    let faced = rules.run_or(command, |why| {
        reply.alternatives.retain(|offer| !offer.ready);
        may_not_roll(see, why, &problem.name, die, other_dice(input, known, typed))
    })?;
    let faces = words![input.unless_own(pc), "faces ", name(&problem.name)];
    match faced.how {
        Met::Rolled(attempt) => {
            let story = Some(attempt.story(see)).filter(|story| !story.is_empty());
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
            tell_of_the_lock(reply, again, lock.map(|lock| lock.attempt.story(see)), die);
        }
    }
    if !faced.missing.is_empty() {
        let doubt = in_doubt(see, &faced.missing, tick);
        reply.intent = Some(format!("The lock is {}", plain(&doubt)));
        reply.detail(words![
            "The lock is ",
            doubt,
            aside(" It saves nobody until the GM rules on its outcome.")
        ]);
    }
    if let Some(event) = faced.stops.and_then(|id| see.course().event(id)) {
        reply.detail(words![aside(format!("A win stops, at {}: ", event.time)), event.titled(see)]);
    }
    reminders.into_iter().for_each(|line| reply.detail(line));
    tell_of_aftermath(input, rules, reply, &faced.aftermath);
    Ok(())
}

/// Under the act's entry: whom a roll or its lock has killed, hurt or moved.
pub fn tell_of_aftermath(input: &Input, rules: &Rules, reply: &mut Reply, beats: &[Beat]) {
    let see = input.audience_view();
    for beat in beats {
        reply.detail(beat.worded(see, see.iteration()));
    }
    if !beats.is_empty() {
        offer_the_reset_if_all_die(input, rules, reply);
    }
}

/// The GM may have an NPC stand in.
fn facer<'a>(input: &Input<'a>) -> Ruling<CardRef<'a>> {
    input.acting_pc().or_else(|no_pc| {
        let is_no_pc = |typed: &&str| {
            matches!(input.actor_view.find_card(typed, &[Kind::Pc], false), Found::Nothing(_))
        };
        input
            .field("as")
            .filter(is_no_pc)
            .and_then(|typed| input.card_called(typed, &[Kind::Npc]).ok())
            .or_else(|| the_only_one_awaited(input))
            .ok_or(no_pc)
    })
}

/// A line that names no PC is for the one whose roll is waiting.
fn the_only_one_awaited<'a>(input: &Input<'a>) -> Option<CardRef<'a>> {
    let see = input.audience_view();
    let is_awaited =
        |pc: &CardRef| see.may_act_for(input.seat, pc.id) && !awaited_by(input, pc.id).is_empty();
    let pcs = Vec::from_iter(see.pcs().map(|(pc, _)| pc).filter(is_awaited));
    let is_bare = input.field("as").is_none() && values::is_a_die(input.subject());
    if let ([only], true) = (&pcs[..], is_bare) { Some(*only) } else { None }
}

/// What `needs=` gives, and any thing in the party's hands that the preparation names.
fn needs(input: &Input, facer: CardId, helpers: &[CardId], tick: Tick) -> Ruling<Vec<CardId>> {
    let (see, folded, mut needs) =
        (input.audience_view(), fold_start(input.text()), input.ids_in("needs")?);
    let is_held = |thing: &CardId| {
        see.course().stay(*thing, tick).is_some_and(|stay| {
            helpers.iter().chain([&facer]).any(|one| stay.spot == Spot::At(*one))
        })
    };
    if !folded.is_empty() && see.course().stays.keys().any(is_held) {
        let named = cards_named_in(see, &Vec::from_iter(names::words(&folded)), &[Kind::Thing]);
        needs.extend(named.into_iter().map(|(_, thing)| thing.id).filter(is_held));
    }
    Ok(needs)
}

/// The events that turn on a problem, as far as the seat knows.
fn at_stake(see: Reader, problem: ProblemId) -> Vec<Line> {
    let is_its =
        |one: &Condition| matches!(one, Condition::Won(won) if see.same_problem(*won) == problem);
    let line = |event: &Occurrence| {
        let effect = if event.causes.unless.iter().any(is_its) {
            "A win stops"
        } else {
            Some("A win sets off").filter(|_| event.causes.only_if.iter().any(is_its))?
        };
        Some(words![
            privacy_mark(ahead::own_line(event).layer),
            aside(format!("{effect}, at {}: ", event.time)),
            event.titled(see)
        ])
    };
    see.course().events.iter().filter_map(line).take(3).collect()
}

pub fn in_doubt(see: Reader, missing: &[CardId], tick: Tick) -> Line {
    words![span(Role::Warning, "in doubt"), ": ", lacking(see, see.course(), missing, tick), "."]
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
fn reminders(see: Reader, pc: CardRef, tick: Tick, problem: &Problem) -> Vec<Line> {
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

    let place = problem.at.or(see.place_at(pc.id, tick));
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

/// Gives the task's wording for a band.
pub fn suggest_outcome(input: &Input, reply: &mut Reply, problem: &Problem, band: Band) {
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
