//! The chronicle: the log retold as a story, to send to the players.
//!
//! It is written from happenings, one at a time, and from the cards of the same sight, so it has no
//! secret to keep. It is in the present tense, as what people type at a table is. It uses names and
//! never pronouns, which it cannot know.

mod composer;
mod endings;
mod events;
mod fates;
mod going;
mod grammar;
mod learning;
mod memory;
mod naming;
mod oracle;
mod rolls;
mod talk;
mod worded;

use crate::entry::{LogEntry, Mark};
use crate::happening::Happening;
use crate::happening::night::{NightEnding, NightHappening};
use crate::words::{LayerWords, Mention, capitalised, words};
use composer::Composer;
pub use composer::{Block, Voice};
use garou_protocol::{Line, Role, Span};
use garou_rules::model::{Hours, Layer, Time};
use garou_rules::queries::{FateQueries, NightFates, NightQueries};
use garou_rules::table::Reader;
use memory::{Memory, Tonight};
use naming::Naming;
use std::hash::Hash;

/// Whether a chronicle says what the dice showed.
#[derive(Clone, Copy, PartialEq)]
pub enum Dice {
    Shown,
    LeftOut,
}

pub struct Chronicler<'a> {
    reader: Reader<'a>,
    dice: Dice,
    /// A game with no night has none.
    hours: Option<Hours>,
    /// How each night ended, as the table knows it.
    fates: Vec<NightFates>,
    composer: Composer,
    memory: Memory,
    tonight: Tonight,
    /// The layer of the entry in hand.
    layer: Layer,
    /// A scene has ended, and nothing has been told since.
    is_between_scenes: bool,
    has_sun_risen: bool,
    /// Somebody's own words, while they are the last that were told.
    last_words: String,
}

impl<'a> Chronicler<'a> {
    /// `reader` is the table as it stands now, in the sight whose log will be told.
    pub fn new(reader: Reader<'a>, dice: Dice) -> Self {
        let hours = reader.hours().map(Hours::to_owned);
        let public = reader.audience_of(Layer::Table);
        Self {
            reader,
            dice,
            fates: if hours.is_some() { public.fates() } else { Vec::new() },
            tonight: Tonight::new(1, hours.as_ref()),
            hours,
            composer: Composer::default(),
            memory: Memory::default(),
            layer: Layer::Table,
            is_between_scenes: false,
            has_sun_risen: false,
            last_words: String::new(),
        }
    }

    /// Takes the next entry that still stands, and returns the blocks that it has completed.
    pub fn tell(&mut self, layer: Layer, entry: &LogEntry) -> Vec<Block> {
        self.turn_to(layer);
        match &entry.mark {
            Some(Mark::SceneOpens(title)) => self.open_scene(words![capitalised(title)]),
            Some(Mark::SceneEnds) => self.is_between_scenes = true,
            _ => {}
        }
        self.tell_happening(entry);
        match entry.mark {
            Some(Mark::NightRestarts) => self.start_over(&entry.what),
            Some(Mark::Sunrise) => self.sunrise(),
            _ => {}
        }
        self.composer.take_done()
    }

    /// The last blocks.
    pub fn finish(mut self) -> Vec<Block> {
        self.turn_to(Layer::Table);
        self.break_off();
        self.composer.end_paragraph();
        self.composer.take_done()
    }

    fn turn_to(&mut self, layer: Layer) {
        self.layer = layer;
        self.composer.set_privacy(layer.privacy());
    }

    fn tell_happening(&mut self, entry: &LogEntry) {
        match &entry.what {
            Happening::Agreements(agreement) => self.agreement(agreement),
            Happening::Cards(card) => self.card(entry, card),
            Happening::Chance(chance) => self.chance(chance),
            Happening::Events(event) => self.event_written(event),
            Happening::Fates(fate) => self.fate(fate),
            Happening::Hub(hub) => self.opening(hub),
            Happening::Loom(loom) => self.loom(loom),
            Happening::Mystery(mystery) => self.mystery(mystery),
            Happening::Night(night) => self.clock(night),
            Happening::Plans(plan) => self.routes(plan),
            Happening::Reports(report) => self.report(report),
            Happening::Rolls(roll) => self.roll(roll),
            Happening::Scenes(scene) => self.scene(scene),
            Happening::Secrets(secret) => self.secret(entry, secret),
            Happening::Talk(talk) => self.talk(entry, talk),
            Happening::Tapestry(tapestry) => self.tapestry(tapestry),
            Happening::Threads(thread) => self.thread(thread),
            Happening::Town(town) => self.town(town),
            Happening::Words(words) => self.worded(entry, &words.text.0),
            Happening::Seats(_) => {}
        }
    }

    fn clock(&mut self, night: &NightHappening) {
        match night {
            NightHappening::OpeningSet { pc, event } => self.night_opens(pc, event),
            NightHappening::ClockSet { to, came_to_light, .. } => {
                self.tonight.clock = *to;
                self.came_to_light(came_to_light.iter().map(|found| &found.card));
            }
            NightHappening::ClockRan { to, .. } => self.tonight.clock = *to,
            NightHappening::Ended { cause: NightEnding::Dawn, .. } => self.close_night(),
            _ => {}
        }
    }

    /// The small, unmistakable thing that a PC notices at every nightfall.
    fn night_opens(&mut self, pc: &Mention, event: &str) {
        let ways = ["For {0}, the night begins like this: {1}", "For {0}: {1}", "And for {0}: {1}"];
        self.say(&ways, &[self.reader.named(pc), words![grammar::uncapitalised(event)]]);
    }

    /// Opens tonight's chapter, unless it is open.
    fn open_night(&mut self) {
        if self.hours.is_none() || std::mem::replace(&mut self.tonight.is_open, true) {
            return;
        }
        let Tonight { number, is_final, .. } = self.tonight;
        let title = if is_final { "the last night".into() } else { grammar::night_called(number) };
        self.composer.block(Voice::Chapter(Some(number)), words![capitalised(&title)], Vec::new());
    }

    /// The composer, in tonight's chapter, once it has said that the night began as the last one did.
    fn page(&mut self) -> &mut Composer {
        self.open_night();
        if std::mem::take(&mut self.tonight.has_repeated) && !self.tonight.has_differed {
            let ways = [
                "The night begins as the last one did",
                "For a while, nothing is different",
                "At first it all goes as before",
                "The early hours hold no surprises",
            ];
            let lead = self.composer.vary(&ways, &[], false);
            self.composer.sentence(lead);
            self.tonight.has_differed = true;
        }
        &mut self.composer
    }

    /// The composer, ready for something that did not happen last night.
    fn news(&mut self) -> &mut Composer {
        self.page();
        self.last_words.clear();
        self.tonight.has_differed = true;
        &mut self.composer
    }

    /// Tells news, in the next of some ways.
    fn say(&mut self, ways: &[&'static str], parts: &[Line]) {
        let text = self.composer.vary(ways, parts, false);
        self.news().sentence(text);
    }

    /// Notes that something has happened tonight, and says whether last night lacked it.
    fn is_news(&mut self, what: impl Hash) -> bool {
        let is_new = self.note(what);
        self.tonight.has_repeated |= !is_new;
        is_new
    }

    /// Notes something that is told whether or not it is news, and says whether it is.
    fn note(&mut self, what: impl Hash) -> bool {
        self.hours.is_none() || self.memory.note_tonight((self.layer, what))
    }

    /// Whether something that needs telling only once has yet to be told.
    fn is_untold(&mut self, what: impl Hash) -> bool {
        self.memory.note_for_good((self.layer, what))
    }

    /// "At 21:30, ", unless that is the time that was last given.
    fn stamp(&mut self, time: Time) -> Option<String> {
        let hours = self.hours.as_ref()?;
        if std::mem::replace(&mut self.tonight.last_stamp, time) == time {
            return None;
        }
        Some(match time {
            _ if time == hours.dawn => "Before dawn, ".into(),
            _ if time == hours.nightfall => "At nightfall, ".into(),
            Time::MIDNIGHT => "At midnight, ".into(),
            _ => format!("At {time}, "),
        })
    }

    /// What the dice showed, in brackets.
    fn figures(&self, text: String) -> Option<Span> {
        (self.dice == Dice::Shown).then(|| crate::words::span(Role::Die, format!(" ({text})")))
    }
}
