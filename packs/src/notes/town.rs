//! The cards that notes add up to, whatever files they came from, each line with whom it is for.

use super::kinds::Sort;
use super::marks::gives_away;
use super::paths::NotePath;
use super::report::{Report, Trouble};
use super::text::Text;
use crate::limits;
use garou_play::language::values;
use garou_rules::model::{Direction, Kind, List, Named, Time};
use garou_rules::names::{check_name, fold};
use garou_rules::pack::start::{Audience, Index, StartingCard};
use std::collections::HashMap;

/// The secret card that keeps what fits nowhere.
pub const LOOSE: &str = "Loose notes";
/// Leaves room for a name and a time before it.
const LINE_CHARS: usize = limits::TEXT_CHARS - limits::NAME_CHARS - 10;

/// What a card says of another, which may not have been read yet.
pub enum Tie {
    Link(String),
    At,
    /// The line with this index happens there.
    HappensAt(usize),
    Lies(Direction),
    Road(u32),
    Is,
}

pub struct Tied {
    pub card: Index,
    pub tie: Tie,
    pub other: String,
    pub audience: Audience,
}

pub struct NoteLine {
    pub text: String,
    pub time: Option<Time>,
    pub at: Option<Index>,
    pub audience: Audience,
    /// It stood in a block that is marked as all that players may read.
    pub is_facing: bool,
}

pub struct NoteCard {
    /// With no lines or links yet.
    pub card: StartingCard,
    pub lines: Vec<NoteLine>,
    /// The widest of the places where it is written of.
    pub audience: Audience,
    /// A mark on the card itself hides it, whatever other notes say.
    pub is_sealed: bool,
    /// So far only a link has named it.
    is_only_linked: bool,
    /// The file and line where it was first met.
    pub origin: String,
}

#[derive(Default)]
pub struct Gathered {
    pub cards: Vec<NoteCard>,
    pub file: String,
    pub line: usize,
    pub is_facing: bool,
    pub report: Report,
    pub ties: Vec<Tied>,
    by_name: HashMap<String, Index>,
    aliases: HashMap<String, Index>,
    /// How many lists have wanted each name.
    namesakes: HashMap<String, usize>,
    lines: usize,
}

/// `22:30 locks the cellar`.
fn event(text: &str) -> Option<(Time, &str)> {
    let (first, rest) = values::after(text, &["at"]).split_once(' ')?;
    let first = first.trim_end_matches([':', ',', '.']).to_lowercase();
    let is_a_time = first.starts_with(|next: char| next.is_ascii_digit())
        && (first.contains(':') || first.ends_with("am") || first.ends_with("pm"));
    let rest = rest.trim_start_matches([' ', '-', '–', '—', ':', '·']);
    if is_a_time && !rest.is_empty() { Some((values::clock_time(&first)?, rest)) } else { None }
}

/// A label with no value, a template's placeholder, or a button that rolls.
fn is_clutter(words: &str) -> bool {
    let value = words.split_once(':').map_or(words, |(_, value)| value).trim();
    let is_a_button = words.starts_with('{') && words.find('}') == Some(words.len() - 1);
    let is_an_empty_label = value.is_empty() && words.split(' ').count() <= 3;
    let is_a_placeholder =
        ["tbd", "todo", "n/a", "-", "?"].iter().any(|blank| value.eq_ignore_ascii_case(blank));
    !words.contains(char::is_alphanumeric) || is_a_button || is_an_empty_label || is_a_placeholder
}

/// As it can be typed: a colon would end it, a semicolon part it, and `=` start a key.
fn typable(name: &str) -> Option<String> {
    let name = match values::check_typable(name) {
        Ok(()) => name.to_owned(),
        Err(_) => name.replace(':', " -"),
    };
    let name = name.replace(';', ",").replace('=', " ");
    let name = Vec::from_iter(name.split_whitespace()).join(" ");
    let is_a_name = check_name(&name).is_ok() && name.contains(char::is_alphanumeric);
    is_a_name.then_some(name)
}

fn suffixed(name: &str, suffix: &str) -> String {
    let room = limits::NAME_CHARS - suffix.len() - 1;
    format!("{} {suffix}", String::from_iter(name.chars().take(room)))
}

impl Gathered {
    fn place(&self) -> String {
        format!("{} line {}", self.file, self.line)
    }

    /// Reports a trouble at the line that is being read.
    pub fn trouble(&mut self, trouble: Trouble) {
        self.report.add(trouble, self.place());
    }

    pub fn called(&self, name: &str) -> Option<Index> {
        let folded = fold(name);
        self.by_name.get(&folded).or(self.aliases.get(&folded)).copied()
    }

    pub fn name(&self, card: Index) -> &str {
        &self.cards[card].card.name
    }

    pub fn is_a_list(&self, card: Index) -> bool {
        self.cards[card].card.list.is_some()
    }

    fn add(&mut self, name: String, sort: Sort, audience: Audience) -> Option<Index> {
        if self.cards.len() >= limits::NOTES_CARDS {
            self.report.add(Trouble::OverTheLimit, name);
            return None;
        }
        self.by_name.insert(fold(&name), self.cards.len());
        let mut card = StartingCard::blank(sort.kind(), name, true);
        card.list = (sort == Sort::List).then(List::default);
        let origin = self.place();
        let lines = Vec::new();
        self.cards.push(NoteCard {
            card,
            lines,
            audience,
            is_sealed: false,
            is_only_linked: false,
            origin,
        });
        Some(self.cards.len() - 1)
    }

    /// Makes a card, or finds the one of that name and kind.
    pub fn card(&mut self, name: &str, sort: Sort, audience: Audience) -> Option<Index> {
        let Some(name) = typable(name) else {
            self.trouble(Trouble::NoName);
            return None;
        };
        let Some(index) = self.by_name.get(&fold(&name)).copied() else {
            return self.add(name, sort, audience);
        };

        let known = &mut self.cards[index];
        if std::mem::take(&mut known.is_only_linked) && sort != Sort::List {
            known.card.kind = sort.kind();
            known.audience = audience;
        }
        if known.card.kind == sort.kind() && known.card.list.is_none() && sort != Sort::List {
            known.audience = known.audience.min(audience);
            return Some(index);
        }
        // Two tables never share a card, since that would change the odds of both.
        let mut other = suffixed(&name, &format!("({})", sort.kind().name()));
        if sort == Sort::List {
            let count = self.namesakes.entry(fold(&name)).or_insert(1);
            *count += 1;
            let is_a_list = self.cards[index].card.list.is_some();
            let suffix = if is_a_list || *count > 2 { count.to_string() } else { "table".into() };
            other = suffixed(&name, &suffix);
        }
        if fold(&other) == fold(&name) {
            self.trouble(Trouble::NoName);
            return None;
        }
        self.report.add(Trouble::Renamed, other.clone());
        self.card(&other, sort, audience)
    }

    /// The card that a link in a list of links stands for. The link leaves it as its own note has it.
    pub fn linked_card(&mut self, name: &str, sort: Sort, audience: Audience) -> Option<Index> {
        typable(name).and_then(|name| self.called(&name)).or_else(|| {
            let card = self.card(name, sort, audience)?;
            self.cards[card].is_only_linked = true;
            Some(card)
        })
    }

    pub fn seal(&mut self, card: Index) {
        self.cards[card].is_sealed = true;
    }

    /// Another name that links may use, such as a note's file name.
    pub fn alias(&mut self, card: Index, name: &str) {
        self.aliases.entry(fold(name)).or_insert(card);
    }

    pub fn tie(&mut self, card: Index, tie: Tie, other: &str, audience: Audience) {
        self.ties.push(Tied { card, tie, other: other.into(), audience });
    }

    /// A long text becomes several lines, but for a list's item, which must stay one.
    pub fn line(&mut self, card: Index, text: &str, time: Option<Time>, audience: Audience) {
        let mut rest = text;
        while !rest.is_empty() {
            if self.lines >= limits::NOTES_LINES {
                // What is left of a list would have other odds.
                self.cards[card].card.list = None;
                return self.report.add(Trouble::OverTheLimit, self.file.clone());
            }
            let end = rest.char_indices().nth(LINE_CHARS).map(|(end, _)| end);
            let space = end.and_then(|end| rest[..end].rfind(' ').filter(|space| *space > end / 2));
            let (piece, after) = rest.split_at(space.or(end).unwrap_or(rest.len()));
            let is_facing = self.is_facing;
            let line = NoteLine { text: piece.into(), time, at: None, audience, is_facing };
            self.cards[card].lines.push(line);
            self.lines += 1;
            rest = if self.is_a_list(card) { "" } else { after.trim_start() };
        }
    }

    /// Writes on a card, with what the words are about before them.
    pub fn write(&mut self, card: Index, about: &str, text: &Text, mut audience: Audience) {
        if audience == Audience::Unmarked && gives_away(&text.open) {
            audience = Audience::Secret;
            self.trouble(Trouble::GivesAway);
        }
        let about = &about[..about.floor_char_boundary(2 * limits::NAME_CHARS)];
        for (words, audience) in [(&text.open, audience), (&text.secret, Audience::Secret)] {
            match event(words) {
                _ if is_clutter(words) => {}
                Some((time, words)) => self.line(card, words, Some(time), audience),
                None if about.is_empty() => self.line(card, words, None, audience),
                None => self.line(card, &format!("{about}: {words}"), None, audience),
            }
        }
        for link in &text.links {
            let audience = if link.is_secret { Audience::Secret } else { audience };
            self.tie(card, Tie::Link(String::new()), &link.target, audience);
        }
    }

    pub fn keep_loose(&mut self, about: &str, text: &Text) {
        let words = text.whole();
        if is_clutter(&words) {
            return;
        }
        let Some(card) = self.card(LOOSE, Sort::Card(Kind::Lore), Audience::Secret) else { return };
        self.seal(card);
        let about = &about[..about.floor_char_boundary(2 * limits::NAME_CHARS)];
        // Among the notes of a folder, a section's title does not say which it is from.
        let path = NotePath::of(&self.file);
        let note = if path.folders.is_empty() || path.stem == about { "" } else { path.stem };
        let labels = [note, about].into_iter().filter(|label| !label.is_empty());
        let line = Vec::from_iter(labels.chain([&*words])).join(": ");
        self.line(card, &line, None, Audience::Secret);
    }
}
