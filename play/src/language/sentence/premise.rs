//! A condition as it is told: "the bell is not rung", "Luc is dead", "they win Defend the farm".

use super::filling::Filling;
use super::line::{Line, Phrases};
use super::nouns::Fit;
use garou_rules::model::Kind;

/// What each word costs, where the table knows the condition and where it does not.
const KNOWN_WORD: u32 = 3;
const UNKNOWN_WORD: u32 = 8;

/// The tokens that tell it.
struct Premise<'a, 'b> {
    line: &'b Line<'a>,
    from: usize,
    to: usize,
}

/// The name of an event or a problem, and how many of its words are told.
struct Likeliest<'b> {
    name: &'b str,
    shared_words: usize,
}

/// What a stretch of the line says must hold. If it says what must not, it fills `unless`.
pub fn condition(line: &Line, from: usize, to: usize) -> Filling {
    let premise = Premise { line, from, to };
    let known = premise.about_somebody().or_else(|| premise.about_an_event_or_a_problem());
    let word_cost = if known.is_some() { KNOWN_WORD } else { UNKNOWN_WORD };
    let follows_unless = from > 0 && line.word(from - 1) == "unless";
    let is_denied = premise.says(&["not", "no", "nobody", "never"]) != follows_unless;
    Filling {
        end: to,
        field: if is_denied { "unless" } else { "if" },
        value: known.unwrap_or_else(|| premise.without_not()),
        cost: (to - from) as u32 * word_cost,
        is_sure: true,
        is_free: true,
        ..Filling::default()
    }
}

impl<'a, 'b> Premise<'a, 'b> {
    fn says(&self, bases: &[&str]) -> bool {
        (self.from..self.to).any(|at| self.line.is_a_form_of(at, bases))
    }

    fn first_card(&self, kinds: &[Kind]) -> Option<&'a str> {
        let mut cards = (self.from..self.to).flat_map(|at| self.line.cards(at, kinds));
        let card = cards.find(|card| card.fit != Fit::Typo && card.end <= self.to)?;
        Some(card.what.name())
    }

    fn about_somebody(&self) -> Option<String> {
        let who = self.first_card(Kind::MORTALS)?;
        if self.says(&["dead", "die", "kill"]) {
            return Some(format!("{who} dead"));
        }
        if self.says(&["alive", "live", "survive"]) {
            return Some(format!("{who} alive"));
        }
        if let Some(thing) = self.first_card(&[Kind::Thing]) {
            return Some(format!("{who} has {thing}"));
        }
        let place = self.first_card(&[Kind::Place])?;
        self.says(&["at", "in", "reach"]).then(|| format!("{who} at {place}"))
    }

    fn about_an_event_or_a_problem(&self) -> Option<String> {
        let problem = self.likeliest(Phrases::Problems);
        let words_to_beat = problem.as_ref().map_or(0, |problem| problem.shared_words);
        if let Some(event) = self.likeliest(Phrases::Events)
            && event.shared_words > words_to_beat
        {
            return Some(event.name.to_owned());
        }
        let name = problem?.name;
        let result = if self.says(&["lose", "fail"]) { "lost" } else { "won" };
        Some(format!("{name} {result}"))
    }

    /// The name that has the greatest share of its words told, if that is half or more.
    fn likeliest(&self, which: Phrases) -> Option<Likeliest<'b>> {
        let stems = &self.line.stems[self.from..self.to];
        let phrases = self.line.phrases(which).iter();
        let (phrase, shared_words) = phrases
            .map(|phrase| (phrase, phrase.shared_words(stems)))
            .filter(|(phrase, shared)| *shared > 0 && 2 * shared >= phrase.word_count())
            .max_by_key(|(phrase, shared)| shared * 100 / phrase.word_count())?;
        Some(Likeliest { name: &phrase.value, shared_words })
    }

    fn without_not(&self) -> String {
        let mut words = self.line.words(self.from, self.to);
        words.retain(|word| *word != "not");
        words.join(" ")
    }
}
