//! Who and what comes into the story, and what the table finds out.

use super::Chronicler;
use super::composer::Voice;
use super::grammar::{
    as_a_question, finished, has_any, is_a_description, is_a_predicate, lowered, tidied,
    uncapitalised,
};
use super::naming::{Naming, quoted};
use crate::entry::LogEntry;
use crate::happening::cards::CardHappening;
use crate::happening::hub::HubHappening;
use crate::happening::mystery::{Charge, MysteryHappening};
use crate::happening::secrets::{Discovery, SecretHappening};
use crate::words::{Mention, joined, words};
use garou_protocol::Line;
use garou_rules::model::{CardId, CardLine, Kind, Layer};

impl Chronicler<'_> {
    /// What sets the stage stands before the first night, until that has begun.
    fn introduce(&mut self, text: Line) {
        if self.tonight.is_open || self.hours.is_none() {
            self.news().sentence(text);
        } else {
            self.composer.sentence(text);
        }
    }

    pub(super) fn opening(&mut self, hub: &HubHappening) {
        match hub {
            HubHappening::PackTold { paragraph } => self.pack_paragraph(paragraph),
            HubHappening::IdentityChosen { monster, person } => self.introduce(words![
                self.reader.named(monster),
                " is ",
                self.reader.named(person)
            ]),
            HubHappening::FileOverwritten | HubHappening::WentBack => {
                self.say(&["Some of what was played may be missing here"], &[])
            }
            _ => {}
        }
    }

    /// After its first paragraph, a pack that says "you" is telling the players what to do.
    pub(super) fn pack_paragraph(&mut self, paragraph: &str) {
        if self.is_untold("opening") || !has_any(paragraph, "you your") {
            self.composer.block(Voice::Narration, words![tidied(paragraph)], Vec::new());
        }
    }

    pub(super) fn card(&mut self, entry: &LogEntry, happening: &CardHappening) {
        match happening {
            CardHappening::CardMade { card, kind, fact, .. } => {
                self.card_made(card, *kind, fact.as_deref())
            }
            CardHappening::FactWritten { card, text, .. }
            | CardHappening::LineCorrected { card, text, .. } => self.fact(card, text),
            CardHappening::Linked { card, other, how: Some(how) } => self.link(card, other, how),
            CardHappening::NoteWritten { card, text } => {
                let about = card.as_ref().map(|card| words![", of ", self.reader.named(card)]);
                self.introduce(words![&entry.who, " notes", about, ": ", tidied(text)]);
            }
            _ => {}
        }
    }

    pub(super) fn card_made(&mut self, card: &Mention, kind: Kind, fact: Option<&str>) {
        let Some(made) = self.reader.card_now(card.id) else { return };
        if kind == Kind::Thread {
            let ways = [
                "A question hangs over it all: {0}",
                "There is something else to settle: {0}",
                "One more loose end: {0}",
            ];
            let text =
                self.composer.vary(&ways, &[words![quoted(&as_a_question(made.name()))]], false);
            self.introduce(text);
        }
        match fact {
            Some(fact)
                if kind == Kind::Place && is_a_description(fact) && self.still_says(card, fact) =>
            {
                self.introduce(words![
                    self.reader.named(card),
                    " is ",
                    uncapitalised(&tidied(fact))
                ])
            }
            Some(fact) => self.fact(card, fact),
            None => {}
        }
    }

    /// A line that has since been struck or corrected is no part of the story.
    fn still_says(&self, card: &Mention, text: &str) -> bool {
        let Some(card) = self.reader.card_now(card.id) else { return false };
        self.reader.under::<CardLine>(card.id).any(|(.., line)| line.text == text)
    }

    pub(super) fn fact(&mut self, card: &Mention, text: &str) {
        if !self.still_says(card, text) {
            return;
        }
        if self.reader.has_kind(card.id, &[Kind::Thread, Kind::Scene, Kind::Lore]) {
            self.introduce(words![tidied(text)]);
        } else {
            self.introduce(self.reader.about(card, text));
        }
    }

    fn link(&mut self, card: &Mention, other: &Mention, how: &str) {
        let joint = match how {
            _ if is_a_predicate(how) => " ",
            _ if how.ends_with(" of")
                && !is_a_description(how)
                && !has_any(how, "afraid fond jealous part one") =>
            {
                " is the "
            }
            _ => " is ",
        };
        self.introduce(words![self.reader.named(card), joint, how, " ", self.reader.named(other)]);
    }

    pub(super) fn came_to_light<'m>(&mut self, cards: impl IntoIterator<Item = &'m Mention>) {
        for card in cards {
            let ways: &[&str] = if self.reader.has_kind(card.id, &[Kind::Wolf]) {
                &[
                    "There is a beast abroad that nobody knew of: {0}",
                    "Another beast shows itself: {0}",
                ]
            } else {
                &["{0} comes to light", "That is the first that anybody hears of {0}"]
            };
            self.say(ways, &[self.reader.named(card)]);
        }
    }

    pub(super) fn clue(&mut self, pc: Option<CardId>, card: &Mention, clue: &str) {
        if !self.is_untold(("clue", clue)) {
            return;
        }
        let source = self.reader.named(card);
        let Some(pc) = pc else {
            return self.say(
                &["There is something to learn from {0}. {1}"],
                &[source, words![quoted(clue)]],
            );
        };
        let is_of_a_person = self.reader.has_kind(card.id, Kind::PEOPLE);
        if is_of_a_person && is_a_predicate(clue) {
            let verb = self.composer.next_of(&["learn", "discover"]);
            self.does(pc, verb, words!["that ", source, " ", lowered(&tidied(clue))]);
            return self.composer.settle();
        }
        let ways: &[&str] = if is_of_a_person {
            &["ask about", "look into", "enquire after"]
        } else {
            &["search", "look over", "examine"]
        };
        let source =
            if self.tonight.last_place == Some(card.id) { words!["the place"] } else { source };
        let way = self.composer.next_of(ways);
        let (verb, particle) = way.split_once(' ').unwrap_or((way, ""));
        self.does(pc, verb, words![particle, (!particle.is_empty()).then_some(" "), source]);
        self.composer.sentence(words![quoted(clue)]);
    }

    pub(super) fn secret(&mut self, entry: &LogEntry, secret: &SecretHappening) {
        let reader = self.reader;
        match secret {
            SecretHappening::Whispered { to_seat, words } => {
                let text = words![&entry.who, " whispers to ", to_seat, ", “", tidied(words), "”"];
                self.page().block(Voice::Speech, text, Vec::new());
            }
            SecretHappening::IdentitySettled { monster, person } => {
                self.introduce(words![reader.named(monster), " is ", reader.named(person)])
            }
            SecretHappening::Unmasked { monster, person }
            | SecretHappening::Suspected { monster, person, is_right: true } => {
                self.unmask(monster, person)
            }
            SecretHappening::Suspected { monster, person, .. } => {
                let ways = ["Suspicion falls on {1}, but {1} is not {0}", "Could {0} be {1}? No"];
                self.say(&ways, &[reader.named(monster), reader.named(person)]);
            }
            SecretHappening::Revealed { card, kind_word, lines, .. } => {
                if kind_word.is_some() {
                    self.came_to_light([card]);
                }
                for line in lines {
                    if !self.is_told_as_an_event(card, line) {
                        self.say(
                            &["It comes out: {0}", "And this is learnt: {0}", "{0}"],
                            &[reader.about(card, line)],
                        );
                    }
                }
            }
            SecretHappening::Investigated { card, found: Discovery::Clue { text, cards, .. } } => {
                self.clue(reader.only_pc_of(&entry.who), card, text);
                self.came_to_light(cards.iter().map(|found| &found.card));
            }
            SecretHappening::DiedToo { victim, with } => {
                self.say(&["{0} dies with {1}"], &[reader.named(victim), reader.named(with)])
            }
            _ => {}
        }
    }

    pub(super) fn unmask(&mut self, monster: &Mention, person: &Mention) {
        if !self.is_untold(("unmasked", monster.id)) {
            return;
        }
        if self.layer == Layer::Table {
            self.memory.unmasked.insert(monster.id, person.id);
        }
        let ways: &[&str] = if self.tonight.dead.contains(&monster.id) {
            &["In death, {0} is {1}", "Where {0} fell, {1} lies dead"]
        } else {
            &[
                "The mask is off: {0} is {1}",
                "{0} has a human face too, and it belongs to {1}",
                "{0} is {1}",
            ]
        };
        let text = self.composer.vary(
            ways,
            &[self.reader.named(monster), self.reader.named(person)],
            false,
        );
        self.news().block(Voice::Unmasking, finished(text), vec![monster.id, person.id]);
    }

    pub(super) fn mystery(&mut self, mystery: &MysteryHappening) {
        match mystery {
            MysteryHappening::HistorySettled { history } => self.introduce(words![tidied(history)]),
            MysteryHappening::Researched { finding } => {
                let ways = [
                    "One thing is learnt, and will not be forgotten: {0}",
                    "Something else is now certain: {0}",
                ];
                self.say(&ways, &[words![uncapitalised(&tidied(finding))]]);
            }
            MysteryHappening::Accused { charges, is_right: true } => {
                for Charge { monster, person } in charges {
                    self.unmask(monster, person);
                }
            }
            MysteryHappening::Accused { charges, .. } => {
                let named = |charge: &Charge| {
                    words![
                        self.reader.named(&charge.person),
                        " as ",
                        self.reader.named(&charge.monster)
                    ]
                };
                let charges = joined(charges.iter().map(named), " and ");
                let ways = [
                    "An accusation is made, naming {0}. It is wrong",
                    "The next guess names {0}, and is wrong too",
                ];
                self.news().end_paragraph();
                self.say(&ways, &[charges]);
            }
            _ => {}
        }
    }
}
