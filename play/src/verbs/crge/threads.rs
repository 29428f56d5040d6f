//! Threads: the questions and desires that the players want to follow.

use crate::language::{CardLookups, Field, Input, Reply, Rules, Takes, Verb};
use crate::verbs::cards::making::make;
use crate::verbs::fields::THREAD_KEY;
use crate::verbs::loop_garou::problems::fold_problems;
use crate::verbs::show_its_panel;
use garou_rules::cards::writing::SameTwice;
use garou_rules::crge::threads::{EndThread, FoldThreads, SetStage, SplitThread, TooFewThreads};
use garou_rules::model::{Card, Kind, Named, Problem, Stage};
use garou_rules::names::{Found, fold};
use garou_rules::queries::{CardQueries, ProblemQueries, ThreadQueries};
use garou_rules::table::Reader;
use garou_wording::happening::oracle::ThreadHappening;
use garou_wording::words::{Mention, Ruling, aside, refusal, words};

/// About five is a good number; this many draws a gentle note.
const CROWDED: usize = 8;

const THREAD_SUBJECT: Field = Field::subject("THREAD", "Thread", Takes::THREAD);

pub const THREAD: Verb = Verb::new("thread", thread)
    .about("Starts a thread: a question or a desire to follow")
    .example("thread Who opened the crypt: the lock was not forced")
    .fields(&[Field::NAME, Field::text("FACT", "A fact").optional()])
    .or_secretly()
    .says(&[
        "[big|main|real] question|mystery is!|: {subject}",
        "new|another (lead / thing to chase|follow) [is!] {subject}",
        "@listing {subject}",
        "[main|first|second|side] threads|thread|quest|goal :|be {subject}",
        "($new / here be) [open] $thread [for us|group|table|party] {subject}",
        "($new / we get) $thread [for us] to solve|answer {subject}",
        "[here be] something [that] we [need|have] to (solve|answer / figure|work|find out) {subject}",
        "($new / open|start|raise) $thread [$called] {subject}",
        "add|put {subject} to|as|on [our] $thread [list]",
        "$thread : {subject}",
    ])
    .takes_any_words()
    .or_as_a_clause();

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
        .may_mean(&[
            "@oracle ? (solve|resolve|close!|closed!) ? {subject} {text:all}",
            "@oracle ? (done|resolve|close|settle|solve|finish) ? thread ? {subject} {text:all}",
            "we know {subject}",
        ])
        .or_as_a_clause();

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
    .says(&["(move|go|switch|change) [stage] to {subject} [stage]"])
    .or_as_a_clause()
    .may_mean(&[
        "@scene ? ((conflict {subject=conflict} / ending {subject=endings}) scene / to (conflict {subject=conflict} / ending {subject=endings})) ...",
    ]);

pub const THREADS: Verb = Verb::new("threads", show_its_panel)
    .about("Shows the scene, the threads, the agreements and the latest answers")
    .lists()
    .says(&["@asking ? threads! ...", "$showme [open] threads!|questions!|mysteries!"]);

fn note_a_crowd(input: &Input, reply: &mut Reply, added: usize) {
    let active = input.audience_view().active_threads().count() + added;
    if active >= CROWDED {
        let note = format!(
            "That makes {active} active threads, and about five is plenty. Some could be folded, resolved or left to fray."
        );
        reply.remark(vec![words![aside(note)]]);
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
        refusal!("A split makes two different threads or more, with commas between them.")
            .typed_remedy("\"rename\" changes one.")
    })?;

    let into = heirs.into_iter().zip(&typed).map(|(id, name)| Mention { id, name: (*name).into() });
    reply.tell(ThreadHappening::Split { thread: card.into(), into: into.collect() });
    note_a_crowd(input, reply, typed.len() - 1);
    Ok(())
}

fn fold_either(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    if are_problems(input.actor_view, [input.subject(), input.text()])? {
        fold_problems(input, rules, reply)
    } else {
        fold_threads(input, rules, reply)
    }
}

/// Two names mean whichever kind fits more of them, or problems if those are named in full.
fn are_problems(reader: Reader, names: [&str; 2]) -> Ruling<bool> {
    let fits_a_problem = |typed: &&str| !matches!(reader.find_problem(typed), Found::Nothing(_));
    let fits_a_thread = |typed: &&str| {
        !matches!(reader.find_card(typed, &[Kind::Thread], false), Found::Nothing(_))
    };
    let problems = names.into_iter().filter(fits_a_problem).count();
    let threads = names.into_iter().filter(fits_a_thread).count();

    let folded = names.map(fold);
    let are_whole_problems =
        folded.iter().all(|name| reader.table.named::<Problem>(name).next().is_some());
    let are_whole_cards =
        folded.iter().all(|name| reader.table.named::<Card>(name).next().is_some());

    if problems == 2 && threads == 2 && !are_whole_problems && !are_whole_cards {
        let refusal = refusal!("Those could be two threads or two problems.");
        return Err(refusal.remedy("Type both names in full."));
    }
    Ok(are_whole_problems || problems > threads)
}

fn fold_threads(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let thread = input.card_called(input.subject(), &[Kind::Thread])?;
    let into = input.card_called(input.text(), &[Kind::Thread])?;
    rules.run_or(FoldThreads { one: thread.id, into: into.id }, |SameTwice| {
        refusal!("Both of those are {}.", thread.name()).remedy("Name two different threads.")
    })?;
    reply.tell(ThreadHappening::Folded { thread: thread.into(), into: into.into() });
    Ok(())
}

fn end(input: &Input, rules: &mut Rules, reply: &mut Reply, is_resolved: bool) -> Ruling {
    let card = input.subject_card()?;
    if is_resolved {
        let how = input.field(Field::TEXT).map(String::from);
        reply.tell(ThreadHappening::Resolved { thread: card.into(), how });
    } else {
        reply.tell(ThreadHappening::Frayed { thread: card.into() });
    }
    rules.run(EndThread { thread: card.id, is_resolved, how: input.text().into() })
}

fn stage(input: &Input, rules: &mut Rules, reply: &mut Reply) -> Ruling {
    let stage = input.stage_in(Field::SUBJECT)?.unwrap_or_default();
    let card = input.card_in("thread")?;
    reply.tell(ThreadHappening::StageSet { thread: card.map(Mention::from), stage });
    rules.run(SetStage { stage, thread: card.map(|card| card.id) })
}
