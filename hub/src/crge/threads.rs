//! Threads: the questions and desires that the players want to follow.

use super::{Scene, Stage, TableStage};
use crate::cards::making::make;
use crate::cards::{CardRef, Kind};
use crate::loop_garou::problems::fold_problems;
use crate::table::names::{Found, fold};
use crate::table::{CardId, Layer, Reader};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{after_colon, aside, listed, name, words};
use serde::{Deserialize, Serialize};

/// About five is a good number; this many draws a gentle note.
const CROWDED: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    #[default]
    Active,
    Split,
    Folded,
    Resolved,
    Frayed,
}

impl Fate {
    pub fn name(self) -> &'static str {
        ["active", "split", "folded", "resolved", "frayed"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thread {
    pub stage: Stage,
    pub fate: Fate,
    /// How it was resolved.
    pub how: String,
    /// The thread that it was split from, and those folded into it.
    pub from: Vec<CardId>,
    /// What it was split or folded into.
    pub into: Vec<CardId>,
    pub scenes: Vec<CardId>,
    /// The NPCs of its scenes.
    pub people: Vec<CardId>,
}

impl<'a> Reader<'a> {
    pub fn threads(self) -> impl Iterator<Item = (CardRef<'a>, &'a Thread)> {
        let threads = self
            .all::<Thread>()
            .filter_map(move |(layer, id, (), thread)| Some((layer, self.card(id)?, thread)));
        threads
            .filter(|(layer, card, _)| *layer == card.layer)
            .map(|(_, card, thread)| (card, thread))
    }

    pub fn active_threads(self) -> impl Iterator<Item = (CardRef<'a>, &'a Thread)> {
        self.threads().filter(|(_, thread)| thread.fate == Fate::Active)
    }
}

pub fn add_new(list: &mut Vec<CardId>, cards: impl IntoIterator<Item = CardId>) {
    for card in cards {
        if !list.contains(&card) {
            list.push(card);
        }
    }
}

const THREAD_SUBJECT: Field = Field::subject("THREAD", "Thread", Takes::THREAD);
pub const THREAD_KEY: Field = Field::key("thread", "THREAD", "Thread", Takes::THREAD);

pub const THREAD: Verb = Verb::new("thread", thread)
    .about("Starts a thread: a question or a desire to follow")
    .example("thread Who opened the crypt: the lock was not forced")
    .fields(&[Field::NAME, Field::text("FACT", "A fact").optional()])
    .or_secretly();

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

pub const RESOLVE: Verb = Verb::new("resolve", |turn| end(turn, Fate::Resolved, "resolves "))
    .about("Ends a thread")
    .example("resolve sexton: found in the bell tower")
    .fields(&[THREAD_SUBJECT, Field::text("HOW", "How").optional()]);

pub const FRAY: Verb =
    Verb::new("fray", |turn| end(turn, Fate::Frayed, "drops the frayed thread "))
        .about("Drops a thread that nobody is following")
        .example("fray buried")
        .fields(&[THREAD_SUBJECT]);

pub const STAGE: Verb = Verb::new("stage", stage)
    .about("Sets the stage that the Loom is read in, or a thread's")
    .example("stage conflict")
    .fields(&[
        Field::subject("knowledge|conflict|endings", "Stage", Takes::Choice(Stage::NAMES)),
        THREAD_KEY,
    ]);

impl<'a> Turn<'a> {
    /// Refuses a thread that has ended.
    pub fn active_thread(&mut self, card: CardRef<'a>) -> Ruling<Thread> {
        let thread = self.mine.get::<Thread>(card.id, ()).cloned().unwrap_or_default();
        self.rely_on::<Thread>(card.layer, card.id, ());
        if thread.fate == Fate::Active {
            return Ok(thread);
        }
        let heirs = listed(thread.into.iter().map(|heir| self.mine.card_name(*heir)), "or");
        let way_out = if heirs.is_empty() {
            "\"thread NAME\" starts a new one".into()
        } else {
            format!("Follow {heirs}")
        };
        refuse!("{} is {}, so it is no longer in play. {way_out}.", card.name(), thread.fate.name())
    }

    fn note_a_crowd(&mut self, added: usize) {
        let active = self.see().active_threads().count() + added;
        if active >= CROWDED {
            self.draft.detail(words![aside(format!("That makes {active} active threads, and about five is plenty. Some could be folded, resolved or left to fray."))]);
        }
    }
}

fn thread(turn: &mut Turn) -> Ruling {
    let id = make(turn, Kind::Thread)?;
    turn.put(id, (), Thread::default());
    turn.note_a_crowd(1);
    Ok(())
}

fn split(turn: &mut Turn) -> Ruling {
    let (card, names) = (turn.subject_card()?, turn.list(Field::TEXT));
    let mut parent = turn.active_thread(card)?;
    let distinct: std::collections::BTreeSet<String> =
        names.iter().map(|called| fold(called)).collect();
    if names.len() < 2 || distinct.len() < names.len() {
        refuse!(
            "A split makes two different threads or more, with commas between them. \"rename\" changes one."
        );
    }
    for called in &names {
        let child = turn.new_card(called, Kind::Thread)?;
        turn.put(
            child,
            (),
            Thread {
                stage: parent.stage,
                from: vec![card.id],
                people: parent.people.clone(),
                ..Thread::default()
            },
        );
        parent.into.push(child);
    }
    turn.put(card.id, (), Thread { fate: Fate::Split, ..parent });
    turn.tell(words!["splits ", card.span(), " into ", name(listed(&names, "and"))]);
    turn.note_a_crowd(names.len() - 1);
    Ok(())
}

/// Whichever kind both names fit; problems, if they are named in full.
fn fold_either(turn: &mut Turn) -> Ruling {
    let (see, names) = (turn.mine, [turn.subject(), turn.text()]);
    let problems =
        names.iter().filter(|typed| !matches!(see.find_problem(typed), Found::Nothing(_))).count();
    let threads = names
        .iter()
        .filter(|typed| !matches!(see.find_card(typed, &[Kind::Thread], false), Found::Nothing(_)))
        .count();
    let in_full = names
        .iter()
        .all(|typed| see.table.named::<crate::loop_garou::Problem>(&fold(typed)).next().is_some());
    let threads_in_full = names
        .iter()
        .all(|typed| see.table.named::<crate::cards::Card>(&fold(typed)).next().is_some());
    match (problems, threads) {
        (2, 2) if !in_full && !threads_in_full => {
            refuse!("Those could be two threads or two problems. Type both names in full.")
        }
        _ if in_full || problems > threads => return fold_problems(turn),
        _ => {}
    }
    let (one, into) = (
        turn.card_called(names[0], &[Kind::Thread])?,
        turn.card_called(names[1], &[Kind::Thread])?,
    );
    if one == into {
        refuse!("Both of those are {}. Name two different threads.", one.name());
    }
    let (folded, mut heir) = (turn.active_thread(one)?, turn.active_thread(into)?);
    heir.from.push(one.id);
    add_new(&mut heir.people, folded.people.iter().copied());
    turn.put(into.id, (), heir);
    turn.put(one.id, (), Thread { fate: Fate::Folded, into: vec![into.id], ..folded });
    turn.tell(words!["folds ", one.span(), " into ", into.span()]);
    Ok(())
}

fn end(turn: &mut Turn, fate: Fate, deed: &str) -> Ruling {
    let card = turn.subject_card()?;
    let thread = turn.active_thread(card)?;
    if turn.see().sidebar_of(turn.seat).is_some() {
        refuse!("A sidebar ends no thread. Finish yours with \"done\" first.");
    }
    turn.put(card.id, (), Thread { fate, how: turn.text().to_owned(), ..thread });
    turn.tell(words![deed, card.span(), after_colon(turn.text())]);
    Ok(())
}

fn stage(turn: &mut Turn) -> Ruling {
    let (stage, card) =
        (turn.stage_in(Field::SUBJECT)?.unwrap_or_default(), turn.card_in("thread")?);
    let running = turn.see().running_scene();
    if let Some(card) = card {
        let thread = turn.active_thread(card)?;
        turn.put(card.id, (), Thread { stage, ..thread });
    }
    // The scene's stage follows from its main thread's.
    if card
        .is_none_or(|card| running.is_some_and(|(_, scene)| scene.setting.thread == Some(card.id)))
    {
        turn.draft.put(Layer::Table, (), (), TableStage { stage });
        running.into_iter().for_each(|(scene, _)| {
            turn.amend::<Scene>(scene.id, (), |scene| scene.setting.stage = Some(stage))
        });
    }
    let whose = card.map_or(words!["the stage"], |card| words![card.span()]);
    turn.tell(words![
        "sets ",
        whose,
        " to ",
        name(stage.name()),
        aside(format!(": {}", stage.advice()))
    ]);
    Ok(())
}
