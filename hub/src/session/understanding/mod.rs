//! What a typed line means: its short form if its verb can read it, and otherwise a sentence.

mod choosing;
mod offering;
mod prose;

use crate::session::ConnectionId;
use crate::session::deciding::Meant;
use crate::session::viewer::Viewer;
use crate::store::pages;
use garou_play::language::implied;
use garou_play::language::parse::{Caret, ParsedLine};
use garou_play::language::sentence::{self, Context, Opening, Reading, Readings};
use garou_play::verbs::Played;
use garou_protocol::Offer;
use garou_rules::act::Target;
use garou_rules::dice::Dice;
use garou_rules::model::{Kind, Layer};
use garou_rules::names::Found;
use garou_rules::queries::{CardQueries, CardRef};
use garou_wording::words::{Phrase, Refusal, Ruling};

/// How many of the log's newest entries say whom "he" means, and what has just been asked of somebody.
const RECENT_ENTRIES: usize = 10;

/// How a line gave its act.
#[derive(Clone, Copy, PartialEq)]
pub enum Wording {
    Short,
    VerbFirst,
    /// A screen shows what it stands for before Enter. A pipe cannot, so it is only offered that.
    Verbless,
}

pub struct Understood {
    pub act: ParsedLine,
    pub wording: Wording,
    /// For a short line: a reading that is likelier than what its own verb makes of it.
    pub rival: Option<Offer>,
    /// For prose, and any other reading that is not sure.
    pub guess: Option<Guess>,
}

pub struct Guess {
    /// What a screen asks before going ahead, if anything.
    pub question: Option<Phrase>,
    /// It offers this reading and the others.
    pub for_a_pipe: Refusal,
}

impl Understood {
    pub fn worded(act: ParsedLine, wording: Wording) -> Self {
        Self { act, wording, rival: None, guess: None }
    }
}

/// A line, with whom and what it is for.
#[derive(Clone, Copy)]
pub struct Typed<'a> {
    pub viewer: Viewer<'a>,
    pub id: ConnectionId,
    pub line: &'a str,
    pub pc: Option<&'a str>,
    pub target: &'a Target,
}

/// What helps to complete a line, whatever it means.
#[derive(Default)]
pub struct Leads {
    pub short: Option<(ParsedLine, Option<Caret>)>,
    pub openings: Vec<Opening>,
}

impl<'a> Typed<'a> {
    pub fn meant<'b>(self, act: &'b ParsedLine) -> Meant<'b>
    where
        'a: 'b,
    {
        Meant { act, pc: self.pc, target: self.target, is_only_tried: false }
    }

    /// Whether the act's fields make sense to its verb. The rules may still refuse it.
    fn verb_can_read(self, act: &ParsedLine) -> Ruling {
        self.viewer.understands(self.id, self.meant(act))
    }

    /// The act, decided with no dice. A listing has no preview.
    fn preview(self, act: &ParsedLine) -> Option<Played> {
        (!act.verb.lists).then(|| self.viewer.decide(self.id, self.meant(act), None))
    }

    /// A listing is only read, since drawing it may take long.
    fn is_accepted(self, act: &ParsedLine) -> bool {
        let meant = Meant { is_only_tried: true, ..self.meant(act) };
        if act.verb.lists {
            self.viewer.understands(self.id, meant).is_ok()
        } else {
            self.would_work(&self.viewer.decide(self.id, meant, None))
        }
    }

    fn would_work(self, played: &Played) -> bool {
        played.ruling.is_ok() && self.viewer.preview_taking_back(self.id, played).is_ok()
    }

    /// Whether it may be about a secret, and somebody else would hear of it.
    fn would_tell(self, reading: &Reading) -> bool {
        if !reading.is_delicate || reading.act.verb.reads {
            return false;
        }
        let Some(played) = self.preview(&reading.act) else { return false };
        let is_private = |layer: &Layer| matches!(layer, Layer::Screen | Layer::Hand(_));
        let stays_private =
            is_private(&played.layer) && played.entries.iter().all(|(layer, _)| is_private(layer));
        played.ruling.is_ok() && !stays_private
    }

    /// Whom "I" stands for: the client's chosen PC, or else the seat's only one.
    fn me(self) -> Option<CardRef<'a>> {
        let reader = self.viewer.reader(self.id);
        if let Some(chosen) = self.pc {
            let Found::One(pc) = reader.find_card(chosen, &[Kind::Pc], false) else { return None };
            return Some(pc);
        }
        let mut pcs = reader.pcs_of(self.viewer.connections.seat_of(self.id));
        let first = pcs.next();
        if pcs.next().is_none() { first } else { None }
    }

    /// The line as a sentence, likeliest first.
    fn readings(self, leads: &mut Leads) -> Vec<Reading> {
        let viewpoint = self.viewer.viewpoint(self.id);
        let reader = self.viewer.reader(self.id);
        let recent = || {
            let Viewer { store, table, .. } = self.viewer;
            let page = pages::page(store, table, self.viewer.sight(self.id), None, RECENT_ENTRIES);
            page.unwrap_or_default().entries.into_iter().rev().collect()
        };
        let context = Context { me: self.me(), recent: &recent };
        let Readings { all, openings } = sentence::read(self.line, viewpoint, reader, context);
        leads.openings = openings;
        all
    }

    /// Readings that are likelier than what the line's own verb makes of it.
    fn rivals(self, act: &ParsedLine, leads: &mut Leads) -> Vec<Reading> {
        let is_more_than_a_name = |typed: &String| {
            typed.contains(',') || typed.split(' ').any(|word| word.starts_with(char::is_lowercase))
        };
        let is_open_to_doubt = act.verb.takes_any_words
            && act.then.is_empty()
            && act.fields.len() == 1
            && act.fields.values().all(is_more_than_a_name)
            && !self.line.trim_start().starts_with('/');
        if !is_open_to_doubt {
            return Vec::new();
        }

        // "Next morning I ride out." is written as a sentence, whatever its first word.
        let line = self.line.trim();
        let is_a_sentence = line.starts_with(char::is_uppercase)
            && line.ends_with('.')
            && line.split(' ').count() > 3;
        let is_likely = |reading: &Reading| {
            if act.verb.is_narration() {
                return reading.is_sure() && !reading.is_tentative;
            }
            let tells_a_time = line
                .split(' ')
                .nth(1)
                .is_some_and(|word| ["morning", "day", "time", "week"].contains(&word));
            let is_everyday =
                ["next", "find"].contains(&act.verb.name) && line.split(' ').count() > 3;
            reading.is_sure()
                || (is_everyday && reading.is_tentative && reading.act.moves() > 0)
                || (is_everyday && reading.act.is_only_narration() && tells_a_time)
                || reading.starts_with_a_name
                || (is_a_sentence && reading.unread.is_none())
        };
        let says_otherwise = |reading: &Reading| {
            !reading.act.then.is_empty()
                || reading.act.verb.name != act.verb.name
                || reading.act.fields.len() > act.fields.len()
        };
        self.readings(leads)
            .into_iter()
            .filter(is_likely)
            .take_while(says_otherwise)
            .take(2)
            .collect()
    }

    pub fn understand(self, leads: &mut Leads) -> Ruling<Understood> {
        self.understand_by(leads, |act| self.verb_can_read(act))
    }

    /// Most lines are short ones that work, and deciding one shows that its verb can read it. That
    /// decision comes back too, if the line is taken as typed.
    pub fn understand_and_decide(self, dice: &dyn Dice) -> Ruling<(Understood, Option<Played>)> {
        let mut played = None;
        let understood = self.understand_by(&mut Leads::default(), |act| {
            if act.verb.lists || implied::may_apply_to(act.verb) {
                return self.verb_can_read(act);
            }
            let decided = played.insert(self.viewer.decide(self.id, self.meant(act), Some(dice)));
            if decided.ruling.is_err() {
                return self.verb_can_read(act);
            }
            debug_assert!(self.verb_can_read(act).is_ok(), "the hint read this line otherwise");
            Ok(())
        })?;
        let is_as_typed = understood.wording == Wording::Short;
        Ok((understood, if is_as_typed { played } else { None }))
    }
}
