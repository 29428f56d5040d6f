//! A number that is kept on a card, as it is told: "I take 3 damage", "o2 down to 6", "12 arrows".

use super::cost;
use super::filling::{Extras, Filling};
use super::lexicon::{is_a_function_word, is_among};
use super::line::Line;
use super::nouns::Fit;
use super::tokens::stem;
use crate::language::{Field, spoken};
use garou_rules::model::{Card, CardId, Count, Kind};
use garou_rules::names::{fold, words};
use garou_rules::queries::{CardQueries, CardRef};
use garou_wording::words::capitalised;

const HEALTH: &str = "hp health damage dmg points point hits harm";
/// These are counted in many games, so they need no counter yet.
const COUNTED: &str = "gold silver copper coins gp sp credits francs cash xp experience stress strain sanity luck mana \
    stamina momentum supply supplies spirit rations torches arrows bolts ammo rounds bullets shells cartridges \
    medkits potions fuel oxygen hull shields armour armor ac str dex con int wis cha strength dexterity level heat";
const LOSING: [&str; 21] = [
    "lose", "take", "spend", "burn", "use", "eat", "cost", "cross", "loose", "fire", "shoot",
    "drink", "light", "gone", "down", "minus", "suffer", "drop", "subtract", "deal", "lost",
];
const GAINING: [&str; 13] = [
    "gain", "get", "find", "earn", "heal", "recover", "regain", "add", "up", "plus", "loot", "buy",
    "receive",
];
/// Who gains by these depends on which way they go.
const PASSING: [&str; 4] = ["pay", "give", "hand", "tip"];
const HAVING: [&str; 8] = ["have", "carry", "start", "be", "set", "track", "with", "got"];
const LONGEST: usize = 14;
const MOST_COUNTERS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Up,
    Down,
    To,
}

struct Tally<'a, 'b> {
    line: &'b Line<'a>,
    /// The token that has the number.
    at: usize,
    counters: Vec<(CardId, &'a Count)>,
}

/// `3`, `+3`, `10/10` or a number in words.
fn figure(line: &Line, at: usize) -> Option<String> {
    let word = line.word(at).trim_start_matches('+');
    let raw = line.tokens.get(at).map_or("", |_| line.raw(at, at + 1));
    if let Some((now, most)) = raw.split_once('/') {
        return Some(format!("{}/{}", spoken::number(&[now])?, spoken::number(&[most])?));
    }
    Some(spoken::number(&[word])?.to_string())
}

impl<'a> Tally<'a, '_> {
    fn says(&self, bases: &[&str]) -> bool {
        (0..self.line.tokens.len()).any(|at| self.line.is_a_form_of(at, bases))
    }

    fn known(&self, word: &str) -> Option<&'a str> {
        let is_health = is_among(HEALTH, word);
        let wanted = stem(if word == "o2" { "oxygen" } else { word });
        let is_called =
            |own: &str| if is_health { is_among(HEALTH, own) } else { stem(own) == wanted };
        let mut names = self.counters.iter().map(|(_, count)| count.name.as_str());
        names.find(|name| words(&fold(name)).any(is_called))
    }

    /// The tokens on either side of the number at which its noun could be.
    fn neighbours(&self) -> [Option<usize>; 2] {
        let line = self.line;
        let is_between = |at: &usize| {
            is_among(
                "more of my other hit class too extra is are at to down up by now s back goes drops starts : ,",
                line.word(*at),
            )
        };
        let after = (self.at + 1..line.tokens.len()).find(|at| !is_between(at));
        [after, (0..self.at).rev().find(|at| !is_between(at))]
    }

    fn noun(&self) -> Option<String> {
        let line = self.line;
        let words = Vec::from_iter(self.neighbours().into_iter().flatten().map(|at| line.word(at)));
        let usual = |word: &&str| match *word {
            word if is_among(HEALTH, word) => Some("hp".to_owned()),
            word => is_among(COUNTED, word).then(|| word.to_owned()),
        };
        let known = words.iter().find_map(|word| self.known(word)).map(String::from);
        let is_listed = line.part.as_ref().is_some_and(|part| part.follows == "count")
            || is_among("skills stats track", line.whole().word(0));
        let is_bare = line.tokens.len() < 3 || (line.span().start == 0 && line.tokens.len() < 5);
        let any = words.iter().find(|word| is_listed && is_bare && !is_a_function_word(word));
        let is_a_wound = self.says(&["take", "heal"]) && self.at + 1 == line.tokens.len();
        let health = || if is_a_wound { self.known("hp").map(String::from) } else { None };
        known
            .or_else(|| words.iter().find_map(usual))
            .or(any.map(|word| word.to_string()))
            .or_else(health)
    }

    fn change(&self) -> Option<Change> {
        let line = self.line;
        let token = &line.tokens[self.at];
        let before = if self.at > 0 { line.word(self.at - 1) } else { "" };
        let is_to_me = (1..line.tokens.len()).any(|at| line.word(at) == "me");
        Some(if line.text[..token.start].ends_with(['-', '−']) {
            Change::Down
        } else if token.word.starts_with('+') {
            Change::Up
        } else if is_among("to at", before) {
            Change::To
        } else if self.says(&PASSING) {
            let verb = (0..self.at).find(|at| line.is_a_form_of(*at, &PASSING)).unwrap_or_default();
            let is_by_another = verb > 0 && !line.cards(verb - 1, Kind::ENEMIES).is_empty();
            if is_to_me || is_by_another { Change::Up } else { Change::Down }
        } else if self.says(&LOSING) {
            Change::Down
        } else if self.says(&GAINING) && !self.says(&["have"]) {
            Change::Up
        } else if self.says(&HAVING) || line.tokens.len() < 6 {
            Change::To
        } else {
            return None;
        })
    }

    /// Whoever the clause is about, or else whoever has such a counter.
    fn owner(&self, noun: &str, change: Change) -> Option<CardRef<'a>> {
        let line = self.line;
        let me = line.whole().me;
        let is_mine = (0..line.tokens.len()).any(|at| is_among("i me my", line.word(at)));
        let holders = self.counters.iter().filter(|(_, count)| count.name == noun);
        let holders = Vec::from_iter(holders.filter_map(|(id, _)| line.reader.card(*id)));
        let mut mentions = (0..self.at).flat_map(|at| line.cards(at, &[]));
        let named =
            mentions.find(|card| card.fit <= Fit::Pronoun && card.what.kind() != Kind::Thing);
        let implied = line.part.as_ref().and_then(|part| part.subject);
        let spoken_of = named.map(|card| card.what).or(implied);
        let spoken_of = spoken_of
            .filter(|card| change == Change::To || holders.is_empty() || holders.contains(card));
        if !is_mine && !self.says(&PASSING) && spoken_of.is_some() {
            return spoken_of;
        }
        match holders[..] {
            [only] => Some(only),
            _ => me,
        }
    }

    /// "The wight takes 7" brings the wight in.
    fn stranger(&self) -> Option<Card> {
        let line = self.line;
        let verb = (2..4).find(|at| line.is_a_form_of(*at, &["take", "have", "lose"]))?;
        let is_unknown =
            line.word(0) == "the" && (0..verb).all(|at| line.cards(at, &[]).is_empty());
        let name = format!("The {}", capitalised(line.raw(1, verb)));
        is_unknown.then(|| Card::new(&name, Kind::Npc, line.viewpoint.seat))
    }
}

fn counters<'a>(line: &Line<'a>) -> Vec<(CardId, &'a Count)> {
    line.reader
        .all::<Count>()
        .map(|(_, card, _, count)| (card, count))
        .take(MOST_COUNTERS)
        .collect()
}

/// The card that has a counter which the line names. It takes no token.
pub fn holder(line: &Line, at: usize) -> Option<Filling> {
    let tally = Tally { line, at: line.tokens.len(), counters: counters(line) };
    let noun = (0..line.tokens.len()).find_map(|at| tally.known(line.word(at)))?;
    let value = tally.owner(noun, Change::Down)?.name().to_owned();
    Some(Filling { end: at, field: Field::SUBJECT, value, is_sure: true, ..Filling::default() })
}

/// The whole clause, as a counter's name and figure, with its card.
pub fn read(line: &Line) -> Option<Filling> {
    let count = line.tokens.len();
    if count > LONGEST || line.is_a_question() || (0..count).any(|at| line.is_a_hedge(at)) {
        return None;
    }
    let mut figures = (0..count).filter(|at| figure(line, *at).is_some());
    let number = figures.next();
    if figures.next().is_some() {
        return None;
    }
    let at = number.or_else(|| (1..count).find(|at| is_among("a an", line.word(*at))))?;
    let tally = Tally { line, at, counters: counters(line) };
    let noun = tally.noun()?;
    let change = tally.change()?;
    if number.is_none() && (change == Change::To || tally.known(line.word(at + 1)).is_none()) {
        return None;
    }

    let newcomer = tally.stranger();
    let owner = match &newcomer {
        Some(card) => card.name.clone(),
        None => tally.owner(&noun, change)?.name().to_owned(),
    };
    let sign = match change {
        Change::Up => "+",
        Change::Down => "-",
        Change::To => "",
    };
    let says_more = |at: &usize| {
        !line.is_noise(*at) && !is_a_function_word(line.word(*at)) && !line.is_a_name(*at)
    };
    let is_told = (0..count).filter(says_more).count() > 4 || number.is_none();
    // A bare figure starts a counter. To overwrite one, the words must say so.
    let is_owned = |id: &CardId| line.reader.card(*id).is_some_and(|card| card.name() == owner);
    let overwrites = tally.counters.iter().any(|(id, count)| count.name == noun && is_owned(id));
    let says_so = line.part.is_none()
        || tally.says(&["to", "at", "have"]) && !is_told && line.word(at + 2) != "to";
    let is_a_plain_figure = !is_told && (!overwrites || says_so);
    let has_a_joint = (0..count).any(|at| is_among(", and .", line.word(at)));
    Some(Filling {
        end: count,
        field: Field::TEXT,
        value: format!("{noun} {sign}{}", figure(line, at).unwrap_or("1".into())),
        cost: count as u32 * if has_a_joint { cost::TOLD } else { cost::NAME - 1 },
        is_sure: newcomer.is_none() && (change != Change::To || is_a_plain_figure),
        is_free: false,
        extras: Extras { fields: vec![(Field::SUBJECT, owner)], newcomer, is_told },
    })
}
