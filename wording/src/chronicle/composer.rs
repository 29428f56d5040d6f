//! Sentences into paragraphs.

use super::grammar::{filled, finished, third_person};
use crate::words::{LinePart, joined, words};
use garou_protocol::Line;
use garou_rules::model::CardId;
use std::collections::HashMap;

/// A heading or a paragraph. In its text, an aside is a quotation, and a die is what the dice showed.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub voice: Voice,
    pub text: Line,
    /// Empty for what the table saw. Otherwise the word to show beside it.
    pub privacy: &'static str,
    /// The cards whose pictures belong with it.
    pub faces: Vec<CardId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    /// With the number of its night, if it is one.
    Chapter(Option<u32>),
    Scene,
    /// A scene has ended, and no other has begun. It has no text.
    Break,
    /// The chronicle's own telling.
    Told,
    /// Somebody's own prose.
    Narration,
    Speech,
    /// Questions to the oracle, and its answers.
    Oracle,
    Unmasking,
    /// What a night cost.
    Toll,
}

/// One thing that somebody does. It has no subject yet, so that it can share a sentence.
#[derive(PartialEq)]
pub struct Deed {
    /// As it follows "they".
    pub verb: &'static str,
    pub rest: Line,
}

/// A sentence that may still gain a deed or a doer.
struct Doings {
    when: Option<String>,
    doers: Vec<Line>,
    deeds: Vec<Deed>,
}

impl Doings {
    /// `going` is this sentence's word for "go".
    fn sentence(self, going: &'static str) -> Line {
        let is_plural = self.doers.len() > 1;
        let count = self.deeds.len();
        let mut line = words![self.when, joined(self.doers.into_iter(), " and ")];
        let mut last_verb = "";
        for (index, Deed { verb, rest }) in self.deeds.into_iter().enumerate() {
            let verb = if verb == "go" { going } else { verb };
            let inflected = if is_plural { verb.to_owned() } else { third_person(verb) };
            let lead = match index {
                0 => format!(" {inflected}"),
                _ if verb == last_verb => ", then".into(),
                1 if count == 2 => format!(" and {inflected}"),
                _ if index + 1 == count => format!(", and {inflected}"),
                _ => format!(", {inflected}"),
            };
            line = words![line, lead, (!rest.is_empty()).then_some(" "), rest];
            last_verb = verb;
        }
        line
    }
}

/// A paragraph of this many bytes ends at the next turn of events.
const LONG_ENOUGH: usize = 180;
/// And one of this many ends with its sentence.
const TOO_LONG: usize = 620;
const DEEDS_IN_A_SENTENCE: usize = 3;

#[derive(Default)]
pub struct Composer {
    done: Vec<Block>,
    open: Option<Block>,
    doings: Option<Doings>,
    /// It is written before anything else is, unless it is withdrawn first.
    pub held: Option<Line>,
    privacy: &'static str,
    /// How often each set of phrasings has been used, by its first.
    uses: HashMap<&'static str, usize>,
}

impl Composer {
    /// The next of some ways to say one thing, filled in.
    pub fn vary(&mut self, ways: &[&'static str], parts: &[Line], is_plural: bool) -> Line {
        filled(self.next_of(ways), parts, is_plural)
    }

    pub fn next_of(&mut self, ways: &[&'static str]) -> &'static str {
        let uses = self.uses.entry(ways[0]).or_default();
        *uses += 1;
        ways[(*uses - 1) % ways.len()]
    }

    pub fn set_privacy(&mut self, privacy: &'static str) {
        if privacy != self.privacy {
            self.end_paragraph();
            self.privacy = privacy;
        }
    }

    pub fn sentence(&mut self, text: Line) {
        self.sentence_in(Voice::Told, text);
    }

    /// It goes on the open paragraph, if that is in the same voice.
    pub fn sentence_in(&mut self, voice: Voice, text: Line) {
        self.settle();
        self.append(voice, text);
    }

    fn append(&mut self, voice: Voice, text: Line) {
        let text = finished(text);
        let has_room = voice == Voice::Toll || self.length() < TOO_LONG;
        match &mut self.open {
            Some(open) if open.voice == voice && has_room => words![" ", text].onto(&mut open.text),
            _ => {
                self.done.extend(self.open.take());
                self.open = Some(Block { voice, text, privacy: self.privacy, faces: Vec::new() });
            }
        }
    }

    /// `when` opens the sentence, if this deed begins one.
    pub fn deed(&mut self, when: Option<String>, doer: Line, deed: Deed) {
        if let Some(Doings { doers, deeds, .. }) = &mut self.doings {
            let is_the_same_doer = matches!(&doers[..], [only] if *only == doer);
            let is_one_errand = deeds.iter().all(|earlier| earlier.verb == deed.verb);
            let room = if is_one_errand { 2 * DEEDS_IN_A_SENTENCE } else { DEEDS_IN_A_SENTENCE };
            if is_the_same_doer && deeds.len() < room {
                return deeds.push(deed);
            }
            if matches!(&deeds[..], [only] if *only == deed) && !doers.contains(&doer) {
                return doers.push(doer);
            }
        }
        self.turn();
        self.doings = Some(Doings { when, doers: vec![doer], deeds: vec![deed] });
    }

    /// Ends the sentence in hand.
    pub fn settle(&mut self) {
        if let Some(doings) = self.doings.take() {
            let going = self.next_of(&["go", "go", "head"]);
            self.append(Voice::Told, doings.sentence(going));
        }
        if let Some(held) = self.held.take() {
            self.append(Voice::Told, held);
        }
    }

    /// Something new is about to be told, so a paragraph that is long enough ends here.
    pub fn turn(&mut self) {
        self.settle();
        if self.length() >= LONG_ENOUGH {
            self.end_paragraph();
        }
    }

    fn length(&self) -> usize {
        self.open.iter().flat_map(|open| &open.text).map(|span| span.text.len()).sum()
    }

    pub fn end_paragraph(&mut self) {
        self.settle();
        self.done.extend(self.open.take());
    }

    /// A heading or a paragraph that stands alone, exactly as it is given.
    pub fn block(&mut self, voice: Voice, text: Line, faces: Vec<CardId>) {
        self.end_paragraph();
        self.done.push(Block { voice, text, privacy: self.privacy, faces });
    }

    /// The open paragraph, if it is in this voice.
    pub fn open_in(&mut self, voice: Voice) -> Option<&mut Block> {
        self.settle();
        self.open.as_mut().filter(|open| open.voice == voice)
    }

    pub fn take_done(&mut self) -> Vec<Block> {
        std::mem::take(&mut self.done)
    }
}
