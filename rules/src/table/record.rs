//! Every kind of record, and the keys that they are filed under.

use crate::model::{
    Again, Agreement, Answer, Attempt, AwaitedRoll, Bearing, Beat, Became, Briefing, Card, CardId,
    CardLine, Causes, Clock, Clue, Count, Deal, Death, Fix, Ground, Guess, Harm, HouseRules,
    Identity, Inquiry, Iteration, LastFaced, Layer, Lead, Link, List, NextScene, Night, NightEnd,
    Pc, Pencilled, Possibility, Problem, ProblemId, Road, Route, RouteAction, RunningScene, Scene,
    Screen, Seat, SeatId, Spent, Surge, TableStage, Thread, Title, Town, Turns, UnknownNumber,
    Unpublished, UnpublishedTie, Unsealed, Vignette, Watch, Weave, Whereabouts,
};
use crate::names::{Sketch, bare_words, fold, fold_words_into};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Where a record lies in its layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "(Shelf, u64, u64)", from = "(Shelf, u64, u64)")]
pub struct Key {
    pub shelf: Shelf,
    pub major: u64,
    pub minor: u64,
}

impl From<Key> for (Shelf, u64, u64) {
    fn from(key: Key) -> Self {
        (key.shelf, key.major, key.minor)
    }
}

impl From<(Shelf, u64, u64)> for Key {
    fn from((shelf, major, minor): (Shelf, u64, u64)) -> Self {
        Self { shelf, major, minor }
    }
}

impl Key {
    /// The counter of draws from a layer's dice.
    pub const DICE: Self = Self { shelf: Shelf::Counter, major: 0, minor: 0 };
    /// The counter of a layer's log entries.
    pub const LOG: Self = Self { shelf: Shelf::Counter, major: 1, minor: 0 };

    pub fn of<T: Filed>(major: T::Major, minor: T::Minor) -> Self {
        Self { shelf: T::SHELF, major: major.pack(), minor: minor.pack() }
    }

    /// The cards that this key is filed under.
    pub fn cards(self) -> impl Iterator<Item = CardId> {
        let [major, minor] = self.shelf.keyed_by_cards();
        [major.then_some(self.major), minor.then_some(self.minor)].into_iter().flatten().map(CardId)
    }

    /// The same key, filed under another card.
    pub fn repointed(self, from: CardId, to: CardId) -> Self {
        let [major, minor] = self.shelf.keyed_by_cards();
        let moved = |is_card: bool, part: u64| if is_card && part == from.0 { to.0 } else { part };
        Self { major: moved(major, self.major), minor: moved(minor, self.minor), ..self }
    }
}

/// Half of a key.
pub trait Part: Copy {
    const IS_CARD: bool = false;
    fn pack(self) -> u64;
    fn unpack(packed: u64) -> Self;
}

impl Part for () {
    fn pack(self) -> u64 {
        0
    }
    fn unpack(_: u64) {}
}

impl Part for u32 {
    fn pack(self) -> u64 {
        self.into()
    }
    fn unpack(packed: u64) -> Self {
        packed as u32
    }
}

macro_rules! parts {
    ($($id:ident: $is_card:literal),*) => {$(
        impl Part for $id {
            const IS_CARD: bool = $is_card;
            fn pack(self) -> u64 {
                self.0 as _
            }
            fn unpack(packed: u64) -> Self {
                Self(packed as _)
            }
        }
    )*};
}
parts!(CardId: true, SeatId: false, Iteration: false, ProblemId: false);

/// A kind of record.
pub trait Filed: Clone + 'static {
    const SHELF: Shelf;
    type Major: Part;
    type Minor: Part;
    fn wrap(self) -> Record;
    fn peek(record: &Record) -> Option<&Self>;
}

/// Something that points at cards.
pub trait Mentions {
    fn each_card(&self, visit: &mut dyn FnMut(CardId));
    fn repoint(&mut self, from: CardId, to: CardId);
}

impl Mentions for CardId {
    fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
        visit(*self);
    }
    fn repoint(&mut self, from: CardId, to: CardId) {
        if *self == from {
            *self = to;
        }
    }
}

macro_rules! mentions_within {
    ($($holder:ident),*) => {$(
        impl Mentions for $holder<CardId> {
            fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
                for card in self.iter() { visit(*card); }
            }
            fn repoint(&mut self, from: CardId, to: CardId) {
                for card in self.iter_mut() { card.repoint(from, to); }
            }
        }
    )*};
}
mentions_within!(Option, Vec);

impl Mentions for Arc<Causes> {
    fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
        for card in self.cards() {
            visit(card);
        }
    }

    fn repoint(&mut self, from: CardId, to: CardId) {
        for card in Arc::make_mut(self).cards_mut() {
            card.repoint(from, to);
        }
    }
}

impl Mentions for Again {
    fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
        if let Self::Event(id) = self {
            visit(id.card);
        }
    }

    fn repoint(&mut self, from: CardId, to: CardId) {
        if let Self::Event(id) = self {
            id.card.repoint(from, to);
        }
    }
}

impl Shelf {
    /// Whether its records bear on how a night runs.
    pub fn shapes_the_night(self) -> bool {
        matches!(
            self,
            Self::Card
                | Self::Identity
                | Self::Night
                | Self::Possibility
                | Self::Whereabouts
                | Self::Death
                | Self::Problem
                | Self::Attempt
                | Self::Beat
                | Self::Town
                | Self::NightEnd
        )
    }
}

/// Each row: its number, the type, its key, and the fields that point at cards. The number and the
/// type's name are both in the table file, so neither can change without a migration.
macro_rules! shelves {
    ($($number:literal $kind:ident($major:ty, $minor:ty) [$($($field:ident).+),*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(into = "u8", try_from = "u8")]
        pub enum Shelf {
            /// Holds no records.
            Counter = 0,
            $($kind = $number,)*
        }

        impl TryFrom<u8> for Shelf {
            type Error = UnknownNumber;
            fn try_from(number: u8) -> Result<Self, UnknownNumber> {
                match number {
                    0 => Ok(Self::Counter),
                    $($number => Ok(Self::$kind),)*
                    _ => Err(UnknownNumber::Shelf(number)),
                }
            }
        }

        impl Shelf {
            /// Whether its records have fields that point at cards.
            pub(super) fn mentions_cards(self) -> bool {
                match self {
                    Self::Counter => false,
                    $(Self::$kind => !stringify!($($($field)+)*).is_empty(),)*
                }
            }

            pub(super) fn keyed_by_cards(self) -> [bool; 2] {
                match self {
                    Self::Counter => [false; 2],
                    $(Self::$kind => [<$major>::IS_CARD, <$minor>::IS_CARD],)*
                }
            }
        }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Record {
            $($kind(Arc<$kind>),)*
        }

        impl Mentions for Record {
            fn each_card(&self, visit: &mut dyn FnMut(CardId)) {
                match self {
                    $(Self::$kind(_record) => { $(_record.$($field).+.each_card(visit);)* })*
                }
            }
            fn repoint(&mut self, from: CardId, to: CardId) {
                match self {
                    $(Self::$kind(_record) => { $(Arc::make_mut(_record).$($field).+.repoint(from, to);)* })*
                }
            }
        }

        $(impl Filed for $kind {
            const SHELF: Shelf = Shelf::$kind;
            type Major = $major;
            type Minor = $minor;
            fn wrap(self) -> Record {
                Record::$kind(Arc::new(self))
            }
            fn peek(record: &Record) -> Option<&Self> {
                match record {
                    Record::$kind(record) => Some(record),
                    _ => None,
                }
            }
        })*
    };
}

shelves! {
    1 Seat(SeatId, ()) [],
    2 Screen((), ()) [],
    3 HouseRules((), ()) [],
    4 Title((), ()) [],

    10 Card(CardId, ()) [],
    11 CardLine(CardId, u32) [],
    12 Link(CardId, CardId) [],
    13 Pc(CardId, ()) [],
    14 Identity(CardId, ()) [person],
    15 Count(CardId, u32) [],
    16 List(CardId, ()) [],
    17 Unpublished(CardId, ()) [],
    18 UnpublishedTie(CardId, CardId) [],

    30 Night((), ()) [],
    31 Clock(Iteration, ()) [],
    32 Possibility(CardId, u32) [at, causes],
    33 Whereabouts(Iteration, CardId) [at],
    34 Harm(Iteration, CardId) [],
    35 Death(CardId, Iteration) [by, at, along_with],
    36 Bearing(CardId, ()) [of],
    37 Problem(ProblemId, ()) [against, at],
    38 Attempt(ProblemId, Iteration) [pc, helpers, needs],
    39 LastFaced(CardId, ()) [],
    40 Spent(Iteration, CardId) [],
    41 Beat(Iteration, u32) [who, at, by, again],
    42 Fix((), u32) [pc],
    43 Town((), ()) [],
    44 Road(CardId, CardId) [],
    45 NightEnd(Iteration, ()) [tally.lost],
    46 Route(CardId, ()) [],
    47 Ground((), ()) [],
    48 Watch(Iteration, ()) [],
    49 Clue((), u32) [on],
    50 Pencilled(CardId, CardId) [],
    51 AwaitedRoll(Iteration, CardId) [],

    60 Surge((), ()) [],
    61 TableStage((), ()) [],
    62 Answer(u32, ()) [scene],
    63 Thread(CardId, ()) [from, into, scenes, people],
    64 Scene(CardId, ()) [setting.thread, setting.at, setting.with, setting.without, pc],
    65 RunningScene((), ()) [scene],
    66 NextScene((), ()) [setting.thread, setting.at, setting.with, setting.without],
    67 Turns((), ()) [],
    68 Agreement((), u32) [],
    69 Vignette((), ()) [],
    70 Weave(CardId, ()) [],
    71 Deal(CardId, ()) [candidates],
    72 Guess(CardId, Iteration) [cleared, found],
    73 Lead(Iteration, ()) [suspect],
    74 Unsealed(CardId, ()) [public],
    75 Became(CardId, ()) [],
    76 Inquiry(Iteration, CardId) [],
    77 Briefing((), ()) [],
}

impl From<Shelf> for u8 {
    fn from(shelf: Shelf) -> Self {
        shelf as u8
    }
}

impl Record {
    /// Only the kinds that a table has thousands of are worth sketching.
    pub(super) fn sketch(&self) -> Sketch {
        let text = match self {
            Self::Card(card) => &card.name,
            Self::CardLine(line) => &line.text,
            _ => return Sketch::ANYTHING,
        };
        let mut folded = String::new();
        fold_words_into(text, &mut folded);
        Sketch::of(&folded)
    }

    /// Whatever somebody typed into it.
    pub fn texts(&self) -> Vec<&str> {
        let texts: Vec<&String> = match self {
            Self::Seat(seat) => vec![&seat.name],
            Self::Card(card) => card.former.iter().chain([&card.name]).collect(),
            Self::CardLine(line) => line.former.iter().chain([&line.text]).collect(),
            Self::Link(link) => vec![&link.how],
            Self::Pc(pc) => pc.traits.iter().chain([&pc.event]).collect(),
            Self::Harm(harm) => harm.hurts.iter().collect(),
            Self::Death(death) => vec![&death.how],
            Self::Problem(problem) => vec![&problem.name, &problem.text],
            Self::Attempt(attempt) => texts_of_attempt(attempt),
            Self::Beat(beat) => beat.what.text().into_iter().collect(),
            Self::Route(route) => texts_of_route(route),
            Self::Possibility(event) => event.causes.names.iter().collect(),
            Self::Fix(fix) => vec![&fix.text],
            Self::Count(count) => vec![&count.name],
            Self::Clue(clue) => vec![&clue.text],
            Self::Answer(answer) => answer.because.iter().chain([&answer.question]).collect(),
            Self::Thread(thread) => vec![&thread.how],
            Self::Scene(scene) => vec![&scene.setting.when],
            Self::NextScene(next) => next.notes.iter().chain([&next.setting.when]).collect(),
            Self::Agreement(agreement) => vec![&agreement.text],
            Self::Vignette(vignette) => vec![&vignette.theme],
            Self::Weave(weave) => weave.objections.iter().map(|(_, why)| why).collect(),
            _ => Vec::new(),
        };
        texts.into_iter().map(String::as_str).collect()
    }

    /// The name that it is looked up by, as [`fold`] gives it.
    pub fn folded_name(&self) -> Option<String> {
        match self {
            Self::Card(card) => Some(fold(&card.name)),
            Self::Problem(problem) => Some(fold(&problem.name)),
            Self::Seat(seat) if seat.is_seated() => Some(fold(&seat.name)),
            Self::Answer(answer) => Some(bare_words(&answer.question)),
            _ => None,
        }
    }
}

fn texts_of_attempt(attempt: &Attempt) -> Vec<&String> {
    let facings = attempt.repeats.iter().chain([attempt]);
    let wordings = facings.flat_map(|facing| [&facing.preparation, &facing.outcome]);
    let casualties = attempt.aftermath.iter().filter_map(|casualty| casualty.what.text());
    wordings.chain(casualties).collect()
}

fn texts_of_route(route: &Route) -> Vec<&String> {
    let texts = route.steps.iter().filter_map(|step| match &step.action {
        RouteAction::Suffer { casualty, .. } => casualty.what.text(),
        _ => None,
    });
    texts.collect()
}

/// One record's step from `before` to `after`. Storage, broadcast and undo all work on these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub layer: Layer,
    pub key: Key,
    pub before: Option<Record>,
    pub after: Option<Record>,
}

impl Change {
    /// The record before and after, when it is a `T`.
    pub fn of<T: Filed>(&self) -> Option<(Option<&T>, Option<&T>)> {
        (self.key.shelf == T::SHELF).then(|| {
            (self.before.as_ref().and_then(T::peek), self.after.as_ref().and_then(T::peek))
        })
    }
}
