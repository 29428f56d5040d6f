//! Words that name somebody or something that has no card yet.

use super::lexicon::{self, is_among};
use super::line::Line;
use super::nouns::Fit;
use garou_rules::model::Kind;
use garou_wording::words::capitalised;

const DETERMINERS: &str = "a an the some one another this that his her their its your";
/// These may stand between the capitalised words of a name.
const PARTICLES: &str = "de du des la le les l d of the von van sur en saint st";
/// The most words in a name, or before a noun.
const LONGEST: usize = 4;

/// A name for a new card, and the token after its last word.
pub struct Newcomer {
    pub name: String,
    pub end: usize,
    /// No card is called anything like it.
    pub is_sure: bool,
}

/// "an old water mill", "Gaspard's farm".
pub struct Noun {
    pub kind: Kind,
    /// Its first word but for any article or owner, and the token after its last.
    pub start: usize,
    pub end: usize,
    pub has_a_determiner: bool,
    owner: Option<String>,
}

fn is_capitalised(line: &Line, at: usize) -> bool {
    at < line.tokens.len() && line.raw(at, at + 1).starts_with(char::is_uppercase)
}

/// Whether only a hyphen or an apostrophe parts this token from the one before.
fn is_joined(line: &Line, at: usize) -> bool {
    let between =
        || &line.text[line.tokens[at - 1].end.min(line.tokens[at].start)..line.tokens[at].start];
    at > 0 && at < line.tokens.len() && !line.is_a_mark(at) && ["-", "'", "’"].contains(&between())
}

fn is_plain(line: &Line, at: usize) -> bool {
    line.word(at).starts_with(char::is_alphabetic)
        && !line.is_a_mark(at)
        && !lexicon::is_a_function_word(line.word(at))
}

/// With a capital to each word, unless it was typed with some.
fn as_a_name(typed: &str) -> String {
    if typed.starts_with(char::is_uppercase) {
        return typed.to_owned();
    }
    let word = |word: &str| {
        if is_among(PARTICLES, word.trim_end()) && word != "st " {
            word.to_owned()
        } else {
            capitalised(word)
        }
    };
    capitalised(&String::from_iter(typed.split_inclusive([' ', '-']).map(word)))
}

fn kind_at(line: &Line, at: usize) -> Option<Kind> {
    let word = line.word(at);
    if line.is_the_monster(at) {
        return (!word.ends_with('s')).then_some(Kind::Wolf);
    }
    lexicon::kind_of(word).or(lexicon::sounds_like_a_trade(word).then_some(Kind::Npc))
}

/// The noun that starts here, if its last word is one that says what kind of card it would have.
pub fn noun(line: &Line, at: usize) -> Option<Noun> {
    let owning = line.cards(at, Kind::MORTALS).into_iter().find(|card| line.word(card.end) == "s");
    let is_mine = ["my", "our"].contains(&line.word(at));
    let owner = owning.map(|card| card.what).or(if is_mine { line.me } else { None });
    let start = match owning {
        Some(card) => card.end + 1,
        None => at + usize::from(is_mine || is_among(DETERMINERS, line.word(at))),
    };

    let mut head = None;
    let goes_on = |at: &usize| is_plain(line, *at) || (head_is_owned(line, *at) && *at > start);
    for word in (start..start + LONGEST + 1).take_while(goes_on) {
        // In "a customs guy Lt Morel", the name is no part of the noun.
        if head.is_some()
            && is_capitalised(line, word)
            && !is_capitalised(line, word - 1)
            && !head_is_owned(line, word - 1)
        {
            break;
        }
        match kind_at(line, word) {
            Some(kind) => head = Some((kind, word + 1)),
            None if head.is_some() && !head_is_owned(line, word) && !is_joined(line, word) => break,
            None => {}
        }
    }
    let (kind, end) = head?;
    let owner = owner.map(|owner| owner.name().to_owned());
    Some(Noun { kind, start, end, has_a_determiner: start > at, owner })
}

/// The "s" of "the miller's daughter".
fn head_is_owned(line: &Line, at: usize) -> bool {
    line.word(at) == "s" && line.tokens[at].is_an_ending
}

impl Noun {
    /// Whether a card of its kind answers to it already.
    pub fn is_known(&self, line: &Line) -> bool {
        let names_it = |at| {
            let cards = line.cards(at, &[]).into_iter();
            let mut same = cards.filter(|card| card.end == self.end && card.fit != Fit::Typo);
            same.any(|card| card.what.kind() == self.kind || card.what.kind() == Kind::Pc)
        };
        names_it(self.start) || (self.start > 0 && names_it(self.start - 1))
    }

    /// "A new villager" says no more than what kind of card it is.
    pub fn says_only_its_kind(&self, line: &Line) -> bool {
        let is_bare = (self.start..self.end - 1).all(|at| line.is_noise(at));
        let head = self.end - 1;
        is_among("place thing item object person npc", line.word(head))
            || (is_bare
                && (line.is_the_monster(head) || is_among("villager family", line.word(head))))
    }

    pub fn newcomer(&self, line: &Line) -> Option<Newcomer> {
        if self.is_known(line) || (self.says_only_its_kind(line) && self.kind != Kind::Wolf) {
            return None;
        }
        let bare = as_a_name(line.raw(self.start, self.end));
        let name = match (&self.owner, self.kind) {
            (_, Kind::Thing) => bare,
            (Some(owner), _) => format!("{owner}'s {}", line.raw(self.start, self.end)),
            (None, _) if self.has_a_determiner || self.end == self.start + 1 => {
                format!("The {bare}")
            }
            (None, _) => bare,
        };
        let is_like_a_card =
            |at| line.cards(at, &[self.kind]).iter().any(|card| card.end == self.end);
        let is_sure = self.owner.is_some() || !(self.start..self.end).any(is_like_a_card);
        Some(Newcomer { name, end: self.end, is_sure })
    }
}

/// "Father Hugo", "the Lion d'Or": words with capitals.
pub fn proper(line: &Line, at: usize) -> Option<Newcomer> {
    let start = at + usize::from(line.word(at) == "the");
    let is_only_a_word = lexicon::is_never_a_name(line.word(start))
        && !(is_joined(line, start + 1) && is_capitalised(line, start + 1));
    if !is_capitalised(line, start) || is_only_a_word {
        return None;
    }
    let is_titled = lexicon::kind_of(line.word(start)).is_some() || line.word(start) == "old";
    if start == 0 && line.is_in_the_grammar(0) && !is_titled && !is_joined(line, 1) {
        return None;
    }
    let is_a_word_of_it = |at| {
        let is_somebody_else =
            !is_titled && line.cards(at, Kind::PEOPLE).iter().any(|card| card.fit == Fit::Whole);
        is_capitalised(line, at) && (is_plain(line, at) || is_joined(line, at)) && !is_somebody_else
    };
    let mut end = start + 1;
    while end < start + 2 * LONGEST {
        let particles =
            (end..).take_while(|at| is_among(PARTICLES, line.word(*at))).take(2).count();
        let has_a_stop = line.word(end) == "." && is_among("st dr mr mrs lt m", line.word(end - 1));
        let next = end + particles + usize::from(has_a_stop);
        if is_a_word_of_it(next) && (particles == 0 || !line.is_a_name(next)) {
            end = next + 1;
        } else if is_joined(line, end) && line.word(end) != "s" && is_plain(line, end) {
            end += 1;
        } else {
            break;
        }
    }
    if is_titled && end == start + 1 && start == 0 { None } else { named(line, at, start, end) }
}

/// A name that says its own kind: "Brother Anselm", "the Drowned Chapel".
pub fn titled(line: &Line, at: usize, kind: Kind) -> Option<Newcomer> {
    let start = at + usize::from(line.word(at) == "the");
    let start = start
        + usize::from(
            start > at && !is_capitalised(line, start) && is_capitalised(line, start + 1),
        );
    let is_mid_name =
        start == at && at > 0 && is_capitalised(line, at - 1) && is_plain(line, at - 1);
    let name =
        proper(line, start).filter(|name| name.is_sure && name.end > start + 1 && !is_mid_name)?;
    let says_so =
        |at: usize| lexicon::kind_of(line.word(at)) == Some(kind) && is_capitalised(line, at);
    let is_of_that_kind = if kind == Kind::Npc {
        says_so(start) && start == at
    } else {
        says_so(start) || says_so(name.end - 1)
    };
    let called = if start > at { format!("The {}", name.name) } else { name.name };
    is_of_that_kind.then_some(Newcomer { name: called, ..name })
}

/// Each name that starts here, where the sentence says that one does. It may have no capitals.
pub fn in_any_case(line: &Line, at: usize) -> Vec<Newcomer> {
    if is_capitalised(line, at + usize::from(line.word(at) == "the")) && at > 0 {
        return Vec::from_iter(proper(line, at));
    }
    if let Some(proper) = proper(line, at).filter(|name| name.end > at + 1) {
        return vec![proper];
    }
    let is_titled = lexicon::kind_of(line.word(at)) == Some(Kind::Npc);
    if lexicon::is_never_a_name(line.word(at))
        || (at == 0 && line.is_in_the_grammar(0) && !is_titled)
    {
        return Vec::new();
    }
    // With a capital further on, a word that has none is no name: "I'm playing Wren".
    let is_a_word =
        |next: &usize| is_plain(line, *next) && (*next == at || !is_capitalised(line, *next));
    if !is_capitalised(line, at) && is_capitalised(line, at + 1) && is_plain(line, at + 1) {
        return Vec::new();
    }
    let words = (at..at + LONGEST - 1).take_while(is_a_word);
    let is_more_than_a_title = |last: &usize| *last > at || !is_titled;
    let stops_between_words =
        |last: &usize| !is_joined(line, last + 1) || line.word(last + 1) == "s";
    let lasts = words.filter(is_more_than_a_title).filter(stops_between_words);
    lasts.filter_map(|last| named(line, at, at, last + 1)).collect()
}

/// Unless a card has that name. `start` is past any "the".
fn named(line: &Line, at: usize, start: usize, end: usize) -> Option<Newcomer> {
    let cards = [line.cards(at, &[]), line.cards(start, &[])].concat();
    if cards.iter().any(|card| card.end >= end && card.fit != Fit::Typo) {
        return None;
    }
    let name = as_a_name(line.raw(start, end));
    let name = if start > at { format!("The {name}") } else { name };
    let is_a_title = lexicon::kind_of(line.word(start)).is_some();
    Some(Newcomer { name, end, is_sure: cards.is_empty() || (is_a_title && end > start + 1) })
}

/// Monsters are named so: "Torn-Ear".
pub fn is_hyphenated(name: &Newcomer) -> bool {
    name.name.contains('-')
}

/// A name for a monster that the line brings in: one like "One-Eye", or the mark in "with a scarred snout".
pub fn mark(line: &Line, at: usize) -> Option<Newcomer> {
    let is_a_new_monster =
        |at| kind_at(line, at) == Some(Kind::Wolf) && line.cards(at, &[]).is_empty();
    if !(0..line.tokens.len()).any(is_a_new_monster) {
        return None;
    }
    if let Some(name) = proper(line, at).filter(is_hyphenated) {
        return Some(name);
    }
    let is_a_mark = is_plain(line, at) && lexicon::is_a_mark_of_a_monster(line.word(at + 1));
    let name = as_a_name(&format!("{}-{}", line.word(at), line.word(at + 1)));
    (is_a_mark && !line.is_a_name(at)).then_some(Newcomer { name, end: at + 2, is_sure: true })
}
