//! Speech and narration, in people's own words.

use super::Chronicler;
use super::composer::Voice;
use super::grammar::{FIRST_PERSON, filled, finished, has_any, tidied};
use super::naming::Naming;
use crate::entry::LogEntry;
use crate::happening::talk::TalkHappening;
use crate::words::{capitalised, name, words};
use garou_protocol::{Line, plain};
use garou_rules::model::CardId;
use garou_rules::queries::SeatQueries;

/// Whoever says or writes something.
pub(super) struct Speaker {
    pub name: Line,
    pub card: Option<CardId>,
}

/// As it was written, with the capital and the full stop that a typist leaves out.
fn as_prose(text: &str) -> String {
    let stop = if text.trim_end().ends_with(char::is_alphanumeric) { "." } else { "" };
    format!("{}{stop}", capitalised(&tidied(text)))
}

impl Chronicler<'_> {
    pub(super) fn talk(&mut self, entry: &LogEntry, talk: &TalkHappening) {
        match talk {
            TalkHappening::Said { pc: Some(pc), words } => {
                self.speech(Some(Speaker { name: self.reader.named(pc), card: Some(pc.id) }), words)
            }
            TalkHappening::Said { words, .. } => self.speech(self.speaker(entry), words),
            TalkHappening::Narrated { paragraphs } => self.narration(entry, paragraphs),
            _ => {}
        }
    }

    /// The PC that a seat speaks for, or else the seat. A GM is the story's own voice.
    pub(super) fn speaker(&self, entry: &LogEntry) -> Option<Speaker> {
        let reader = self.reader;
        if let Some(pc) = &entry.stand_in {
            return Some(Speaker { name: words![name(pc)], card: None });
        }
        if let Some(pc) = reader.only_pc_of(&entry.who) {
            return Some(Speaker { name: reader.the_card(pc), card: Some(pc) });
        }
        let is_the_gm = reader.gm().is_some_and(|gm| reader.seat_name(gm) == entry.who);
        (!is_the_gm).then(|| Speaker { name: words![name(&entry.who)], card: None })
    }

    /// The GM's first words set the stage, and so stand before the first night.
    fn own_words(&mut self, voice: Voice, text: Line, faces: Vec<CardId>) {
        if self.tonight.is_open || voice == Voice::Speech {
            self.page();
        }
        if std::mem::take(&mut self.is_between_scenes) {
            self.composer.block(Voice::Break, Line::new(), Vec::new());
        }
        self.last_words = plain(&text);
        self.composer.block(voice, text, faces);
    }

    pub(super) fn speech(&mut self, speaker: Option<Speaker>, words: &str) {
        let Some(Speaker { name, card }) = speaker else {
            return self.own_words(Voice::Narration, words![as_prose(words)], Vec::new());
        };
        let bare =
            words.trim().strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
        let said = as_prose(bare.unwrap_or(words));
        // It says who speaks already: "Soon," says Anne. "Wait."
        if said.contains(",\" ") || said.contains(",” ") {
            return self.own_words(Voice::Speech, words!["\"", said, "\""], Vec::new());
        }
        let before_a_name = match said.strip_suffix('.') {
            Some(open) if !open.ends_with('.') => format!("{open},"),
            _ => said.clone(),
        };
        let way = if said.ends_with('?') {
            self.composer.next_of(&["“{1}” asks {0}", "{0} asks, “{2}”"])
        } else {
            self.composer.next_of(&["“{1}” says {0}", "{0} says, “{2}”"])
        };
        let text = finished(filled(way, &[name, words![before_a_name], words![said]], false));
        self.own_words(Voice::Speech, text, Vec::from_iter(card));
    }

    /// Where several play, a passage that says "I" is headed by whose it is.
    pub(super) fn narration(&mut self, entry: &LogEntry, paragraphs: &[String]) {
        let is_shared = self.reader.seats().nth(1).is_some();
        let says_i = paragraphs.iter().any(|paragraph| has_any(paragraph, FIRST_PERSON));
        let mut author = if is_shared && says_i { self.speaker(entry) } else { None };
        for paragraph in paragraphs {
            let (lead, faces) = match author.take() {
                Some(Speaker { name, card }) => (words![name, ": "], Vec::from_iter(card)),
                None => Default::default(),
            };
            self.own_words(Voice::Narration, words![lead, as_prose(paragraph)], faces);
        }
    }
}
