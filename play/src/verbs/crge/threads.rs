//! Threads: the questions and desires that the players want to follow.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::cards::making::make;
use crate::verbs::fields::THREAD_KEY;
use crate::verbs::loop_garou::problems::fold_problems;
use crate::verbs::show_its_panel;
use crate::words::{
    CardSpan, Ruling, StageWords, after_colon, aside, card_link, name, refusal, refuse, words,
};
use garou_rules::cards::writing::SameTwice;
use garou_rules::crge::threads::{EndThread, FoldThreads, SetStage, SplitThread, TooFewThreads};
use garou_rules::model::{Card, Kind, Named, Problem, Stage};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, ProblemQueries, ThreadQueries};

/// About five is a good number; this many draws a gentle note.
const CROWDED: usize = 8;

const THREAD_SUBJECT: Field = Field::subject("THREAD", "Thread", Takes::THREAD);

pub const THREAD: Verb = Verb::new("thread", thread)
    .about("Starts a thread: a question or a desire to follow")
    .example("thread Who opened the crypt: the lock was not forced")
    .fields(&[Field::NAME, Field::text("FACT", "A fact").optional()])
    .or_secretly()
    .says(&[
        "($new / here be) [open] $thread [for us|group|table|party] {subject}",
        "($new / we get) $thread [for us] to solve|answer {subject}",
        "[here be] something [that] we [need|have] to (solve|answer / figure|work|find out) {subject}",
        "($new / open|start|raise) $thread [$called] {subject}",
        "add|put {subject} to|as|on [our] $thread [list]",
        "$thread : {subject}",
    ])
    .takes_any_words();

pub const SPLIT: Verb = Verb::new("split", split)
    .about("Replaces a thread with new ones")
    .example("split crypt: Where is the sexton, What was buried there")
    .fields(&[THREAD_SUBJECT, Field::object("NAME, NAME", "New threads", Takes::Name).list()]);

pub const FOLD: Verb = Verb::new("fold", fold_either)
    .about("Folds one thread into another, or rules that one problem is the same as another")
    .example("fold buried: sexton")
    .fields(&[
        Field::subject("THREAD|PROBLEM", "This one", Takes::ProblemOrThread),
        Field::object("THREAD|PROBLEM", "Into", Takes::ProblemOrThread),
    ]);

pub const RESOLVE: Verb =
    Verb::new("resolve", |input, rules, reply| end(input, rules, reply, true))
        .about("Ends a thread")
        .example("resolve sexton: found in the bell tower")
        .fields(&[THREAD_SUBJECT, Field::text("HOW", "How").optional()])
        .says(&[
            "we ['ve] crack|solve|answer|settle {subject} [so] [close it / cross|tick it off]",
            "cross|tick off {subject}",
            "(close|solve|resolve|finish|end|answer|settle) [$thread] [of] {subject} [$thread]",
            "[$thread] [of] {subject} [$thread] (solve|resolve|answer|close|finish|settle|over)",
            "mark {subject} [as] solve|resolve|done|answer|close",
        ])
        .may_mean(&["we know {subject}"]);

pub const FRAY: Verb = Verb::new("fray", |input, rules, reply| end(input, rules, reply, false))
    .about("Drops a thread that nobody is following")
    .example("fray buried")
    .fields(&[THREAD_SUBJECT])
    .says(&["(drop|abandon / forget about) $thread {subject}"]);

pub const STAGE: Verb = Verb::new("stage", stage)
    .about("Sets the stage that the Loom is read in, or a thread's")
    .example("stage conflict")
    .fields(&[
        Field::subject("knowledge|conflict|endings", "Stage", Takes::Choice(Stage::NAMES)),
        THREAD_KEY,
    ])
    .says(&["(move|go|switch|change) [stage] to {subject} [stage]"]);

pub const THREADS: Verb = Verb::new("threads", show_its_panel)
    .about("Shows the scene, the threads, the agreements and the latest answers")
    .lists()
    .says(&["$showme [open] threads!|questions!|mysteries!"]);

fn note_a_crowd(input: &Input, reply: &mut Reply, added: usize) {
    let active = input.audience_view().active_threads().count() + added;
    if active >= CROWDED {
        reply.detail(words![aside(format!(
            "That makes {active} active threads, and about five is plenty. Some could be folded, resolved or left to fray."
        ))]);
    }
}

fn thread(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    make(input, rules, reply, Kind::Thread)?;
    note_a_crowd(input, reply, 1);
    Ok(())
}

fn split(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let card = input.subject_card()?;
    let typed = input.list(Field::TEXT);
    let names = typed.iter().map(|called| input.new_name(called)).collect::<Ruling<_>>()?;
    let heirs = rules.run_or(SplitThread { thread: card.id, names }, |TooFewThreads| {
        refusal!("A split makes two different threads or more, with commas between them. \"rename\" changes one.")
    })?;
    let mut text = words!["splits ", card.span(), " into "];
    for (index, (heir, called)) in heirs.into_iter().zip(&typed).enumerate() {
        let joint = if index + 1 == typed.len() { " and " } else { ", " };
        text = words![text, (index > 0).then_some(joint), card_link(heir, *called)];
    }
    reply.tell(text);
    note_a_crowd(input, reply, typed.len() - 1);
    Ok(())
}

/// Whichever kind both names fit; problems, if they are named in full.
fn fold_either(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let reader = input.actor_view;
    let names = [input.subject(), input.text()];
    let problems = names
        .iter()
        .filter(|typed| !matches!(reader.find_problem(typed), Found::Nothing(_)))
        .count();
    let threads = names
        .iter()
        .filter(|typed| {
            !matches!(reader.find_card(typed, &[Kind::Thread], false), Found::Nothing(_))
        })
        .count();
    let in_full =
        names.iter().all(|typed| reader.table.named::<Problem>(&fold(typed)).next().is_some());
    let threads_in_full =
        names.iter().all(|typed| reader.table.named::<Card>(&fold(typed)).next().is_some());
    match (problems, threads) {
        (2, 2) if !in_full && !threads_in_full => {
            refuse!("Those could be two threads or two problems. Type both names in full.")
        }
        _ if in_full || problems > threads => return fold_problems(input, rules, reply),
        _ => {}
    }
    let one = input.card_called(names[0], &[Kind::Thread])?;
    let into = input.card_called(names[1], &[Kind::Thread])?;
    rules.run_or(FoldThreads { one: one.id, into: into.id }, |SameTwice| {
        refusal!("Both of those are {}. Name two different threads.", one.name())
    })?;
    reply.tell(words!["folds ", one.span(), " into ", into.span()]);
    Ok(())
}

fn end(input: &Input, rules: &mut Rules, reply: &mut Reply, is_resolved: bool) -> Ruling {
    let card = input.subject_card()?;
    let action = if is_resolved { "resolves " } else { "drops the frayed thread " };
    reply.tell(words![action, card.span(), after_colon(input.text())]);
    rules.run(EndThread { thread: card.id, is_resolved, how: input.text().into() })
}

fn stage(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let stage = input.stage_in(Field::SUBJECT)?.unwrap_or_default();
    let card = input.card_in("thread")?;
    let whose = card.map_or(words!["the stage"], |card| words![card.span()]);
    reply.tell(words![
        "sets ",
        whose,
        " to ",
        name(stage.name()),
        aside(format!(": {}", stage.advice()))
    ]);
    rules.run(SetStage { stage, thread: card.map(|card| card.id) })
}
