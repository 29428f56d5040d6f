//! Entries that are words alone: those of table formats 1 and 2, and those that a retraction has
//! cut into. They have no values, so this is the one place that reads a line of the log. It goes by
//! the entry's verb, the cards that it names, and the wording of those formats, which cannot change.

use super::Chronicler;
use super::events::Stage;
use super::fates::Killing;
use super::going::Played;
use super::grammar::tidied;
use super::naming::Naming;
use super::rolls::how_it_goes;
use super::talk::Speaker;
use crate::entry::LogEntry;
use crate::words::{AttemptStory, EventText, EventTitle, Mention, ProblemMention, name, words};
use garou_protocol::{Line, Role, Span, plain};
use garou_rules::model::{Band, CardId, Kind, Layer, ProblemId, Time};
use garou_rules::queries::CardQueries;

/// The verbs whose lines are told as they stand, after the name of whoever acted.
const DEEDS: [&str; 14] = [
    "accuse",
    "avert",
    "avoid",
    "concede",
    "flee",
    "investigate",
    "mark",
    "origin",
    "prepare",
    "research",
    "resolve",
    "reveal",
    "suspect",
    "trait",
];

/// An old line, in the pieces that can be told.
struct OldLine {
    /// Without its asides.
    spans: Line,
    text: String,
    asides: Vec<String>,
    cards: Vec<Mention>,
    /// The PC that an aside says it was done for.
    stand_in: Option<String>,
}

impl OldLine {
    fn of(line: &Line) -> Self {
        let spans = Line::from_iter(line.iter().filter(|span| span.role != Role::Aside).cloned());
        let mention = |span: &Span| {
            Some(Mention { id: CardId::parse(span.card.as_ref()?)?, name: span.text.clone() })
        };
        let stand_in =
            line.first().and_then(|first| first.text.strip_prefix("(as ")?.split(')').next());
        Self {
            text: plain(&spans),
            asides: line
                .iter()
                .filter(|span| span.role == Role::Aside)
                .map(|span| span.text.clone())
                .collect(),
            cards: spans.iter().filter_map(mention).collect(),
            stand_in: stand_in.map(str::to_owned),
            spans,
        }
    }

    fn after(&self, words: &str) -> &str {
        self.text.split_once(words).map_or("", |(_, rest)| rest.trim())
    }

    /// The first time of day in its words or its asides.
    fn time(&self) -> Option<Time> {
        let pieces = self
            .asides
            .iter()
            .chain([&self.text])
            .flat_map(|text| text.split([' ', '(', ')', ',']));
        pieces.filter_map(|piece| piece.to_owned().try_into().ok()).next()
    }

    fn band(&self) -> Option<Band> {
        self.spans.iter().rev().find_map(|span| match span.role {
            Role::Terrible => Some(Band::Terrible),
            Role::Bad => Some(Band::Bad),
            Role::Acceptable => Some(Band::Acceptable),
            Role::Good => Some(Band::Good),
            _ => None,
        })
    }

    /// The log parts its phrases with two spaces.
    fn as_a_sentence(&self) -> Line {
        let spaced = |span: &Span| {
            let text = span.text.replace("  ", ": ");
            let role = if span.card.is_some() { Role::Name } else { Role::Plain };
            Span { text, role, card: span.card.clone() }
        };
        self.spans.iter().map(spaced).collect()
    }
}

impl Chronicler<'_> {
    pub(super) fn worded(&mut self, entry: &LogEntry, line: &Line) {
        let old = OldLine::of(line);
        let speaker = match &old.stand_in {
            Some(pc) => Some(Speaker { name: words![name(pc)], card: None }),
            None => self.speaker(entry),
        };
        match (&*entry.kind, &old.cards[..]) {
            ("write", _) => {
                let first = old.text.strip_prefix("narrates: ").unwrap_or(&old.text).to_owned();
                let others = entry.remarks.iter().map(|(_, paragraph)| plain(paragraph));
                self.narration(entry, &Vec::from_iter(std::iter::once(first).chain(others)));
            }
            ("say", _) => self.speech(speaker, old.after("says: ")),
            ("aside", []) if !old.text.contains("The answer is sealed") => {
                self.pack_paragraph(&old.text)
            }
            ("because", _) => self.reason(old.after(": because ")),
            ("ask", _) => self.old_answer(&old),
            ("outcome", _) if !old.after(": ").is_empty() => {
                self.news().sentence(words![tidied(old.after(": "))])
            }
            ("death", _) => self.old_death(&old),
            ("hurt", [victim, ..]) => self.hurt(victim, old.after(" is hurt: ")),
            ("bitten", [victim, ..]) => self.bitten(victim, None),
            ("unmask", [monster, person]) => self.unmask(monster, person),
            ("suspect", [monster, person]) if old.text.ends_with("yes") => {
                self.unmask(monster, person)
            }
            (
                "fact" | "secret" | "edit" | "npc" | "place" | "thing" | "family" | "wolf",
                [card, ..],
            ) => self.fact(card, old.after(": ")),
            ("accuse", cards) if old.text.contains(": right") => {
                cards.chunks_exact(2).for_each(|pair| self.unmask(&pair[0], &pair[1]))
            }
            ("thread", [thread, ..]) => self.card_made(thread, Kind::Thread, None),
            ("time", _) => self.tonight.clock = old.time().unwrap_or(self.tonight.clock),
            ("event", [pc, ..]) => self.night_opens(pc, old.after(" with: ")),
            ("possibility", [card, ..]) => self.old_event(card, &old),
            ("move", [card, to]) if old.asides.is_empty() => {
                self.walk(card.id, to, &[], Played::ByHand)
            }
            ("give", [thing, to]) if old.asides.is_empty() => self.passes(thing, to),
            ("go" | "face" | "trait", _) if self.old_pc(entry, &old).is_some() => {
                self.old_deed(entry, &old)
            }
            ("go" | "face", _) => self.old_line(entry, speaker, &old),
            ("due", _) => self.old_report(&old),
            ("note" | "whisper", _) => {
                self.news().sentence(words![&entry.who, " ", old.as_a_sentence()])
            }
            (kind, _) if DEEDS.contains(&kind) => self.old_line(entry, speaker, &old),
            _ => {}
        }
    }

    fn old_line(&mut self, entry: &LogEntry, speaker: Option<Speaker>, old: &OldLine) {
        let doer = speaker.map_or_else(|| words![&entry.who], |speaker| speaker.name);
        self.news().sentence(words![doer, " ", old.as_a_sentence()]);
    }

    fn old_pc(&self, entry: &LogEntry, old: &OldLine) -> Option<CardId> {
        let Some(called) = &old.stand_in else { return self.reader.only_pc_of(&entry.who) };
        self.reader.pcs().map(|(pc, _)| pc).find(|pc| pc.name() == called).map(|pc| pc.id)
    }

    fn old_deed(&mut self, entry: &LogEntry, old: &OldLine) {
        let Some(pc) = self.old_pc(entry, old) else { return };
        if entry.kind == "go"
            && let [to, with @ ..] = &old.cards[..]
        {
            return self.walk(pc, to, with, Played::ByHand);
        }
        let named = old.spans.iter().find(|span| span.role == Role::Name);
        let Some(named) = named else { return };
        let Some(band) = old.band() else { return };

        if entry.kind == "trait" {
            let why = old
                .text
                .split("  ")
                .next()
                .and_then(|action| action.split_once(": "))
                .map(|(_, why)| words![": ", why]);
            self.say(
                &["{0} draws on “{1}”{2}"],
                &[self.reader.the_card(pc), words![&named.text], words![why]],
            );
        } else {
            let is_rolled = old.text.contains("  ");
            let brought =
                old.asides.iter().find_map(|aside| aside.strip_prefix(" (")?.strip_suffix(')'));
            let preparation =
                brought.filter(|brought| is_rolled && *brought != "entered").unwrap_or_default();
            let story = AttemptStory {
                preparation: preparation.replace(';', ","),
                ..AttemptStory::default()
            };
            let problem = ProblemMention { id: ProblemId::default(), name: named.text.clone() };
            self.attempt(pc, &problem, self.means(&story), self.tonight.clock);
        }
        let die = old.spans.iter().find(|span| span.role == Role::Die);
        let figures = die.and_then(|die| self.figures(die.text.clone()));
        let verdict = self.composer.next_of(how_it_goes(band));
        self.composer.sentence(words![verdict, figures]);
    }

    /// One that is set for later is told when the clock reaches it.
    fn old_event(&mut self, card: &Mention, old: &OldLine) {
        let time = old.time().unwrap_or(self.tonight.clock);
        if !self.is_yet_to_come(time) {
            let event = EventText {
                words: old.after(": ").split("; ").next().unwrap_or_default().into(),
                by: None,
                at: None,
                reads_on: false,
            };
            self.event_begins(time, &EventTitle { card: card.clone(), event }, Stage::Happens);
        }
    }

    fn old_answer(&mut self, old: &OldLine) {
        let question = old.after("asks: ").split("  ").next().unwrap_or_default();
        let verdict = old.spans.iter().rfind(|span| span.role == Role::Die);
        self.answer(question, words![verdict.map(|verdict| &verdict.text)]);
    }

    fn old_death(&mut self, old: &OldLine) {
        let how = old.after(" dies: ").trim_end_matches('.');
        match old.cards.first() {
            Some(victim) => {
                let death =
                    self.fates_of(self.tonight.number).and_then(|night| night.dead.get(&victim.id));
                let time = death.map(|death| death.time);
                self.killed(&Killing { victim: victim.id, how, by: None, at: None, time });
            }
            None => self.news().sentence(words![old.after("records that ")]),
        }
    }

    /// What the clock reached, or the PCs met. Reminders of last night's rolls and deaths are left out.
    fn old_report(&mut self, old: &OldLine) {
        let reminders = [" died", ", locked ", ", not rolled yet", " will die"];
        let is_a_reminder =
            reminders.iter().any(|words| old.text.contains(words)) && !old.text.contains(" live");
        let (heading, told) = old.text.split_once("  ").unwrap_or(("", &old.text));
        if is_a_reminder || !self.is_news(("report", told)) {
            return;
        }
        let time = heading.rsplit(' ').next().and_then(|time| time.to_owned().try_into().ok());
        let when = time.and_then(|time| self.stamp(time));
        let text = match old.cards.first() {
            Some(card) if told.starts_with(&format!("{}: ", card.name)) => {
                self.reader.about(card, &told[card.name.len() + 2..])
            }
            _ => words![told],
        };
        self.news().sentence(words![when, text]);

        let dead = old.cards.iter().filter(|card| told.contains(&format!("{} dies", card.name)));
        if self.layer == Layer::Table {
            self.tonight.dead.extend(dead.map(|card| card.id));
        }
    }
}
