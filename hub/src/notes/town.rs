//! The cards that notes add up to, whatever files they came from.

use super::Notes;
use super::marks::Text;
use crate::language::values;
use crate::limits;
use crate::words::{bad_ranges, excerpt};
use garou_rules::chance::ranges::Ranges;
use garou_rules::model::{Causes, Direction, Kind, List, Named, Time};
use garou_rules::names::{check_name, fold};
use garou_rules::pack::start::{Index, Start, StartingCard, StartingLine, StartingLink};
use std::collections::{HashMap, HashSet};

/// The hidden card that keeps what fits nowhere.
const LOOSE: &str = "Loose notes";
const MOST_FLAWS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Card(Kind),
    List,
}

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

#[derive(Default)]
pub struct Town {
    pub cards: Vec<StartingCard>,
    pub file: String,
    pub line: usize,
    pub has_marks: bool,
    pub flaws: Vec<String>,
    pub remarks: Vec<String>,
    by_name: HashMap<String, Index>,
    /// Where each card was first met.
    origins: Vec<String>,
    aliases: HashMap<String, Index>,
    /// Each with the other card's name, and whether it is secret.
    ties: Vec<(Index, Tie, String, bool)>,
}

/// The sort of card that a heading, a folder or a column's value stands for.
pub fn sort_called(name: &str) -> Option<Sort> {
    const SORTS: [(Sort, &str); 9] = [
        (
            Sort::Card(Kind::Npc),
            "npc npcs people person persons character characters cast townsfolk villagers suspects suspect",
        ),
        (Sort::Card(Kind::Pc), "pc pcs"),
        (Sort::Card(Kind::Family), "family families faction factions household households"),
        (Sort::Card(Kind::Place), "place places location locations sites building buildings"),
        (
            Sort::Card(Kind::Wolf),
            "monster monsters werewolf werewolves wolf wolves creature creatures bestiary",
        ),
        (Sort::Card(Kind::Thing), "thing things item items object objects props"),
        (Sort::Card(Kind::Thread), "thread threads quest quests plots hooks mysteries"),
        (Sort::Card(Kind::Lore), "lore"),
        (Sort::List, "list lists table tables"),
    ];
    const FILLER: &str = "my our the main key other minor major important notable random secret secrets hidden gm only s and of note town non player";
    let lowered = name.to_lowercase();
    let mut words = lowered
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty() && !FILLER.split(' ').any(|filler| filler == *word));
    let sort_of = |word| {
        SORTS
            .iter()
            .find(|(_, names)| names.split(' ').any(|name| name == word))
            .map(|(sort, _)| *sort)
    };
    let first = sort_of(words.next()?)?;
    let is_a_pc = lowered.contains("player char") && !lowered.contains("non");
    words.all(|word| sort_of(word).is_some()).then_some(if is_a_pc {
        Sort::Card(Kind::Pc)
    } else {
        first
    })
}

/// Where a kind is given already, "Minor NPCs" still gives another, but "The Wolf" is a card.
pub fn sort_of_a_group(name: &str, given: Option<Sort>) -> Option<Sort> {
    const COLLECTIVES: [&str; 5] = ["people", "cast", "townsfolk", "lore", "bestiary"];
    let is_plural =
        |word: &str| word.len() > 2 && word.ends_with('s') || COLLECTIVES.contains(&word);
    sort_called(name)
        .filter(|_| given.is_none() || garou_rules::names::words(&fold(name)).any(is_plural))
}

/// `22:30 locks the cellar`.
fn event(text: &str) -> Option<(Time, &str)> {
    let (first, rest) =
        text.strip_prefix("At ").or(text.strip_prefix("at ")).unwrap_or(text).split_once(' ')?;
    let first = first.trim_end_matches([':', ',', '.']).to_lowercase();
    let is_a_time = first.starts_with(|next: char| next.is_ascii_digit())
        && (first.contains(':') || first.ends_with("am") || first.ends_with("pm"));
    let rest = rest.trim_start_matches([' ', '-', '–', '—', ':', '·']);
    Some((values::clock_time(&first).filter(|_| is_a_time && !rest.is_empty())?, rest))
}

impl Town {
    pub fn flaw(&mut self, cause: impl std::fmt::Display) {
        self.flaws.push(format!("{}, line {}: {cause}", self.file, self.line));
    }

    /// Makes a card, or finds the one of that name. It stays hidden only if it is hidden wherever it is met.
    pub fn card(&mut self, name: &str, sort: Sort, hidden: bool) -> Option<Index> {
        let (name, kind) =
            (name.trim(), if let Sort::Card(kind) = sort { kind } else { Kind::Lore });
        if check_name(name).is_err() || values::check_typable(name).is_err() {
            self.flaw(format!("\"{}\" cannot be a card's name. Make it at most {} characters, with a letter in it and no colon.", excerpt(name), limits::NAME_CHARS));
            return None;
        }
        if let Some(index) = self.by_name.get(&fold(name)).copied() {
            if self.cards[index].kind != kind {
                self.flaw(format!(
                    "{name} is a {} here, and a {} at {}. Rename one.",
                    kind.name(),
                    self.cards[index].kind.name(),
                    self.origins[index]
                ));
            }
            if self.cards[index].hidden && !hidden {
                self.cards[index].hidden = false;
            }
            return Some(index);
        }
        if self.cards.len() == limits::NOTES_CARDS {
            self.flaws.truncate(MOST_FLAWS);
            self.flaw("notes may make at most 10,000 cards. Import them in parts.");
            return None;
        }
        self.by_name.insert(fold(name), self.cards.len());
        self.origins.push(format!("{}, line {}", self.file, self.line));
        self.cards.push(StartingCard {
            list: (sort == Sort::List).then(List::default),
            ..StartingCard::blank(kind, name.into(), hidden)
        });
        Some(self.cards.len() - 1)
    }

    /// Another name that links may use, such as a note's file name.
    pub fn alias(&mut self, card: Index, name: &str) {
        self.aliases.insert(fold(name), card);
    }

    pub fn tie(&mut self, card: Index, tie: Tie, other: &str, is_secret: bool) {
        self.ties.push((card, tie, other.into(), is_secret));
    }

    pub fn line(&mut self, card: Index, text: &str, time: Option<Time>, secret: bool) {
        let letters = Vec::from_iter(text.chars());
        for piece in letters.chunks(limits::TEXT_CHARS - limits::NAME_CHARS - 10) {
            let happens = time.map(|time| (time, None));
            self.cards[card].lines.push(StartingLine {
                text: String::from_iter(piece),
                secret,
                happens,
                causes: Causes::default(),
            });
        }
    }

    /// Writes on a card, with what the words are about before them.
    pub fn write(&mut self, card: Index, about: &str, text: &Text) {
        for (words, secret) in [(&text.open, false), (&text.secret, true)] {
            match event(words).filter(|_| self.cards[card].list.is_none()) {
                Some((time, words)) => self.line(card, words, Some(time), secret),
                None if about.is_empty() || words.is_empty() => {
                    self.line(card, words, None, secret)
                }
                None => self.line(card, &format!("{about}: {words}"), None, secret),
            }
        }
        text.links.iter().for_each(|(other, is_secret)| {
            self.tie(card, Tie::Link(String::new()), other, *is_secret)
        });
    }

    pub fn keep_loose(&mut self, about: &str, text: &Text) {
        if let Some(card) =
            (!text.is_empty()).then(|| self.card(LOOSE, Sort::Card(Kind::Lore), true)).flatten()
        {
            self.write(card, about, &Text { links: Vec::new(), ..text.clone().hidden() });
        }
    }

    fn tie_up(&mut self) -> Vec<(Index, Index, u32)> {
        let (mut roads, mut linked) = (Vec::new(), HashSet::new());
        // Two cards have one link, and a public one wins.
        self.ties.sort_by_key(|(.., is_secret)| *is_secret);
        for (card, tie, name, secret) in std::mem::take(&mut self.ties) {
            let folded = fold(&name);
            let other = self
                .aliases
                .get(&folded)
                .or(self.by_name.get(&folded))
                .copied()
                .filter(|other| *other != card);
            let is_a_place = other.is_some_and(|other| self.cards[other].kind == Kind::Place);
            let (kind, can_hold) = (
                self.cards[card].kind,
                other.is_some_and(|other| Kind::HOLDERS.contains(&self.cards[other].kind)),
            );
            match (tie, other) {
                (Tie::Link(how), Some(to)) if linked.insert((card.min(to), card.max(to))) => {
                    self.cards[card].links.push(StartingLink { how, to, secret })
                }
                (Tie::At, Some(_))
                    if !secret
                        && Kind::MOVERS.contains(&kind)
                        && (is_a_place || (kind == Kind::Thing && can_hold)) =>
                {
                    self.cards[card].at = other
                }
                (Tie::At, _) => self.line(card, &format!("At {name}"), None, secret),
                (Tie::HappensAt(line), _) if is_a_place => {
                    self.cards[card].lines[line].happens.iter_mut().for_each(|(_, at)| *at = other)
                }
                (Tie::Lies(direction), Some(of)) if is_a_place => {
                    self.cards[card].lies = Some((direction, of))
                }
                (Tie::Road(minutes), Some(to)) if is_a_place && card < to => {
                    roads.push((card, to, minutes))
                }
                (Tie::Is, Some(person)) if kind == Kind::Wolf => {
                    self.cards[card].one_of = vec![person]
                }
                _ => {}
            }
        }
        roads
    }

    pub fn finish(mut self) -> Result<Notes, String> {
        let roads = self.tie_up();
        for (card, origin) in self.cards.iter_mut().zip(&self.origins) {
            let mut seen = HashSet::new();
            // A list may well have the same item twice.
            card.lines.retain(|line| {
                card.list.is_some() || seen.insert((line.text.clone(), line.happens, line.secret))
            });
            card.hidden |= card.list.is_some() && card.lines.iter().any(|line| line.secret);
            if let Some(Err(flaw)) =
                card.list.as_ref().map(|_| Ranges::of(card.lines.iter().map(|line| &*line.text)))
            {
                self.flaws.push(format!("{origin}: in {}, {}", card.name, bad_ranges(flaw)));
            }
        }
        if self.cards.iter().map(|card| card.lines.len()).sum::<usize>() > limits::NOTES_LINES {
            self.flaws.push("Notes may make at most 100,000 lines. Import them in parts.".into());
        }
        if self.cards.is_empty() && self.flaws.is_empty() {
            self.flaws.push(
                "There are no notes in that. Name a Markdown or CSV file, or a folder of them."
                    .into(),
            );
        }
        if !self.flaws.is_empty() {
            let more = self
                .flaws
                .len()
                .checked_sub(MOST_FLAWS + 1)
                .map(|more| format!("There are {} more.", more + 1));
            return Err(Vec::from_iter(
                self.flaws
                    .into_iter()
                    .take(MOST_FLAWS)
                    .chain(more)
                    .chain(["Nothing was imported.".into()]),
            )
            .join("\n"));
        }
        if let Some(loose) = self.by_name.get(&fold(LOOSE)) {
            self.remarks.push(format!(
                "What fits on no card is kept on the hidden card {LOOSE}, as {} line{}.",
                self.cards[*loose].lines.len(),
                if self.cards[*loose].lines.len() == 1 { "" } else { "s" }
            ));
        }
        Ok(Notes {
            start: Start { cards: self.cards, roads, ..Start::default() },
            are_for_solo_play: false,
            remarks: self.remarks,
        })
    }
}
