//! What can fill a field, from one token of a line on.

use super::filling::Filling;
use super::lexicon::{self, is_among};
use super::line::{Line, Phrases, TAIL};
use super::nouns::{Fit, Mention};
use super::phrasing::Narrow;
use super::{arrivals, cost, deed, figures, gists, itinerary, premise, tally};
use crate::language::{Field, Takes, Verb, spoken, values};
use garou_rules::model::{Kind, Named};
use garou_rules::queries::NightQueries;

/// The most tokens in a new name, and in a time or dice.
const NAME: usize = 14;
const FIGURE: usize = 9;

/// A field, and the token at which it starts.
struct Slot<'a, 'b> {
    line: &'b Line<'a>,
    field: &'static Field,
    at: usize,
}

/// Each way to fill a field from this token on.
pub fn fillings(
    line: &Line,
    verb: &'static Verb,
    field: &'static Field,
    narrow: Narrow,
    at: usize,
) -> Vec<Filling> {
    let slot = Slot { line, field, at };
    match narrow {
        Narrow::Waiting if at == 0 => Vec::from_iter(deed::against_what_waits(line)),
        Narrow::Deed if at == 0 => Vec::from_iter(deed::against_what_it_names(line)),
        Narrow::Tally if at == 0 => Vec::from_iter(tally::read(line)),
        Narrow::Waiting | Narrow::Deed | Narrow::Tally => Vec::new(),
        Narrow::Counted => Vec::from_iter(tally::holder(line, at)),
        Narrow::Line
        | Narrow::All
        | Narrow::Question
        | Narrow::Query
        | Narrow::Open
        | Narrow::Rolled
        | Narrow::Throw
        | Narrow::Labelled => Vec::from_iter(gists::read(line, field, narrow, at)),
        Narrow::New if matches!(field.takes, Takes::Card(_)) => {
            let known = slot.named(cards(line, at, Kind::MORTALS));
            [known, arrivals::people(line, field, at)].concat()
        }
        Narrow::New
        | Narrow::Proper
        | Narrow::Mark
        | Narrow::Titled
        | Narrow::Noun
        | Narrow::Role
        | Narrow::Described => arrivals::introduced(line, verb, field, narrow, at),
        Narrow::Traits => Vec::from_iter(slot.traits()),
        Narrow::Tail if gists::is_a_tail(line, at) => {
            slot.texts(false).into_iter().map(|text| slot.told(text)).collect()
        }
        Narrow::Stative if gists::is_stative(line, at) => slot.texts(false),
        Narrow::Tail | Narrow::Stative => Vec::new(),
        Narrow::Elsewhere => {
            let unknown = line.me.and_then(|_| arrivals::whereabouts(line, verb, field, at));
            slot.elsewhere().into_iter().chain(unknown).collect()
        }
        _ => by_what_it_takes(&slot, verb, narrow),
    }
}

fn by_what_it_takes(slot: &Slot, verb: &Verb, narrow: Narrow) -> Vec<Filling> {
    let Slot { line, field, at } = *slot;
    let is_a_list = field.list || (verb.is_for_each && field.name == Field::SUBJECT);
    match (field.takes, narrow) {
        (Takes::Card(_), Narrow::Full) if !line.is_a_name(at) => Vec::new(),
        (_, Narrow::Step) => slot.figures(figures::step),
        (_, Narrow::Minutes) => slot.figures(figures::minutes),
        (_, Narrow::Predicate) => slot.predicates(),
        (_, Narrow::Few) => {
            slot.predicates().into_iter().filter(|text| slot.is_few(text)).collect()
        }
        (Takes::Card(_), Narrow::Named) if first_person(line, at).is_some() => Vec::new(),
        (Takes::Card(kinds), _) => {
            let kinds = narrowed(kinds, narrow);
            let mut fillings = slot.listed(is_a_list, |at| cards(line, at, kinds));
            if verb.is_a_clause {
                fillings.extend(arrivals::unannounced(line, verb, field, kinds, at));
            }
            fillings
        }
        (Takes::Seat, _) => slot.listed(is_a_list, |at| phrases(line, at, Phrases::Seats)),
        (Takes::Problem, Narrow::Full) => slot.named_in_full(Phrases::Problems),
        (Takes::Problem, _) => slot.named(phrases(line, at, Phrases::Problems)),
        (Takes::ProblemOrThread, _) => {
            let problems = phrases(line, at, Phrases::Problems);
            slot.named(problems.into_iter().chain(cards(line, at, &[Kind::Thread])))
        }
        (Takes::UnspentTrait, Narrow::Full) => slot.named_in_full(Phrases::Traits),
        (Takes::Trait | Takes::UnspentTrait, _) => slot.named(phrases(line, at, Phrases::Traits)),
        (Takes::Fix, _) => slot.named(phrases(line, at, Phrases::Fixes)),
        (Takes::Rule, _) => slot.named_in_full(Phrases::Rules),
        (Takes::Time | Takes::TimeOrStep, _) => {
            slot.figures(|words| figures::time(line.viewpoint.pack.night.as_ref()?, words))
        }
        (Takes::Number | Takes::Rolled, _) => slot.figures(figures::number),
        (Takes::Line, _) => slot.figures(figures::line_number),
        (Takes::Dice, _) if slot.is_for_a_problem() => Vec::new(),
        (Takes::Dice, _) => slot.figures(spoken::dice),
        (Takes::Choice(choices), _) => slot.figures(|words| figures::choice(choices, words)),
        (Takes::Task | Takes::PromptList | Takes::Verb, _) => {
            slot.figures(|words| figures::keyword(line.viewpoint, field.takes, words))
        }
        (Takes::Bearing, _) => slot.bearings(),
        (Takes::Steps, _) => Vec::from_iter(
            itinerary::read(line, at).map(|told| slot.filled(told.end, told.steps, 2)),
        ),
        (Takes::Conditions, _) => {
            slot.ends(NAME).map(|end| premise::condition(line, at, end)).collect()
        }
        (Takes::Name, _) if verb.makes.is_some() && !is_a_list => slot.names_of_cards(),
        (Takes::Name, _) if !is_a_list => slot.new_names(),
        (Takes::Name | Takes::Text, _) => slot.texts(is_a_list),
    }
}

fn narrowed(kinds: &'static [Kind], narrow: Narrow) -> &'static [Kind] {
    match narrow {
        Narrow::Pc => &[Kind::Pc],
        Narrow::Npc => Kind::ENEMIES,
        Narrow::Person => Kind::MORTALS,

        Narrow::Place => &[Kind::Place],
        Narrow::Thing => &[Kind::Thing],
        _ => kinds,
    }
}

fn phrases(line: &Line, at: usize, which: Phrases) -> Vec<Mention<String>> {
    let owned = |Mention { end, fit, what }| Mention { end, fit, what: str::to_owned(what) };
    line.phrases_at(at, which).into_iter().map(owned).collect()
}

/// Where the pronoun for the seat's own PC ends, if one starts here.
pub fn first_person(line: &Line, at: usize) -> Option<usize> {
    match (line.word(at), line.word(at + 1)) {
        ("my", "character" | "pc") => Some(at + 2),
        ("i" | "me" | "myself", _) => Some(at + 1),
        _ => None,
    }
}

/// The names of the cards that start here, among which "I" is the seat's PC.
pub fn cards(line: &Line, at: usize, kinds: &[Kind]) -> Vec<Mention<String>> {
    let mut cards = line.cards(at, kinds);
    // Only a field for a monster, a thing or a place can tell that "it is cold" is about none.
    if kinds.is_empty() && is_among("it its there", line.word(at)) {
        cards.retain(|card| card.fit <= Fit::Part);
    }
    if let Some(end) = first_person(line, at)
        && let Some(me) = line.me
        && me.is_among(kinds)
    {
        cards.push(Mention { end, fit: Fit::Whole, what: me });
    }

    let carried = line.part.as_ref().and_then(|part| part.subject);
    if let Some(subject) = carried.filter(|subject| at == 0 && subject.is_among(kinds)) {
        cards.push(Mention { end: 0, fit: Fit::Pronoun, what: subject });
    }

    // "Anne's character" is Anne.
    for index in 0..cards.len() {
        let card = cards[index];
        if line.word(card.end) == "s" && ["character", "pc"].contains(&line.word(card.end + 1)) {
            cards.push(Mention { end: card.end + 2, ..card });
        }
    }

    let names = cards.iter().map(|card| Mention {
        end: card.end,
        fit: card.fit,
        what: card.what.name().to_owned(),
    });
    names.collect()
}

impl Slot<'_, '_> {
    fn filled(&self, end: usize, value: String, cost: u32) -> Filling {
        Filling { end, field: self.field.name, value, cost, is_sure: true, ..Filling::default() }
    }

    /// A text that belongs to a move costs less than the same words as narration.
    fn told(&self, text: Filling) -> Filling {
        Filling { cost: text.cost / cost::TEXT * cost::GIST, ..text }
    }

    /// Where a night loops, one of its dice is for a problem, unless the line does no more than roll it.
    fn is_for_a_problem(&self) -> bool {
        let line = self.line;
        let die = (self.at..self.at + 2).find(|at| values::DICE.contains(&line.word(*at)));
        let is_bare = |die| {
            line.part.is_none()
                && !is_among("to against with ,", line.word(die + 1))
                && (line.me.is_none()
                    || (0..die).any(|at| {
                        line.is_a_form_of(at, &["roll", "throw", "give", "chuck", "toss", "gimme"])
                    }))
        };
        line.viewpoint.pack.night.is_some() && die.is_some_and(|die| !is_bare(die))
    }

    /// Words with no capital are a new card's name only where the line says so: not in "another wolf howls".
    fn is_no_name(&self) -> bool {
        let line = self.line;
        let is_small = self.at < line.tokens.len()
            && line.raw(self.at, self.at + 1).starts_with(char::is_lowercase);
        let says_so = |at: usize| {
            line.is_a_mark(at)
                || line.is_a_form_of(
                    at,
                    &["call", "name", "add", "create", "make", "new", "introduce", "play", "need"],
                )
        };
        let starts_with_its_verb =
            line.viewpoint.catalogue.verb(line.word(0), line.viewpoint.pack).is_some();
        let is_announced = self.at == 0 || starts_with_its_verb || (0..self.at).any(says_so);
        is_small && (!is_announced || is_among("with who that", line.word(self.at)))
    }

    /// A card's name is no sentence, unless it is quoted.
    fn names_of_cards(&self) -> Vec<Filling> {
        let line = self.line;
        let is_a_name = |name: &Filling| {
            let is_of_a_sentence = |at| {
                is_among("is are was has to i s", line.word(at)) && !line.tokens[at].is_an_ending
            };
            self.is_quoted(name.end) || !(self.at..name.end).any(is_of_a_sentence)
        };
        if self.is_no_name() {
            Vec::new()
        } else {
            self.new_names().into_iter().filter(is_a_name).collect()
        }
    }

    fn elsewhere(&self) -> Vec<Filling> {
        let line = self.line;
        if let Some(home) = arrivals::home(line, self.field, self.at) {
            return vec![home];
        }
        let here = line.me.and_then(|me| line.reader.place_of(me.id));
        let places = line.cards(self.at, &[Kind::Place]).into_iter();
        let others =
            places.filter(|place| Some(place.what.id) != here && place.fit != Fit::Pronoun);
        self.named(others.map(|place| Mention {
            end: place.end,
            fit: place.fit,
            what: place.what.name().to_owned(),
        }))
    }

    /// The rest of the line, if it lists as many traits as a PC has.
    fn traits(&self) -> Option<Filling> {
        let line = self.line;
        let count = line.tokens.len();
        let wanted = line.viewpoint.pack.traits;
        let start = (self.at..count)
            .find(|at| is_among("trait traits", line.word(*at)))
            .map_or(self.at, |at| at + 1);
        let is_only_led_in = (self.at..start.saturating_sub(1))
            .all(|at| line.is_a_mark(at) || lexicon::is_a_function_word(line.word(at)));
        // With no name and no "traits" before it, a line about "I" tells what happens.
        let is_a_story =
            start == 0 && (0..count).any(|at| line.word(at) == "i" || line.word(at) == "?");
        if wanted == 0 || count > self.at + 3 * NAME || !is_only_led_in || is_a_story {
            return None;
        }
        let rest = Slot { at: start, ..*self };
        let joints: [&[&str]; 3] = [&[",", "."], &[",", ".", "and"], &[",", ".", "and", "who"]];
        let mut lists = joints.into_iter().map(|joints| rest.split_at(count, joints));
        let traits = lists.find(|traits| traits.len() == wanted)?;
        Some(Filling {
            is_free: true,
            ..self.filled(count, traits.join("; "), (count - self.at) as u32 * cost::NAME)
        })
    }

    /// Where a stretch of at most so many tokens could end. It has no mark at either end.
    fn ends(&self, most: usize) -> impl Iterator<Item = usize> {
        let line = self.line;
        let at = self.at;
        (at + 1..=line.tokens.len().min(at + most))
            .filter(move |end| !line.is_a_mark(at) && !line.is_a_mark(end - 1))
    }

    /// Whatever `read` makes of the next few words, up to any mark but a comma.
    fn figures(&self, read: impl Fn(&[&str]) -> Option<String>) -> Vec<Filling> {
        let line = self.line;
        let is_unbroken = |end: &usize| {
            *end < self.at + 3 || !line.is_a_mark(end - 2) || line.word(end - 2) == ","
        };
        let figure = |end| Some(self.filled(end, read(&line.words(self.at, end))?, 0));
        self.ends(FIGURE).take_while(is_unbroken).filter_map(figure).collect()
    }

    fn named_in_full(&self, which: Phrases) -> Vec<Filling> {
        let mentions = phrases(self.line, self.at, which).into_iter();
        self.named(mentions.filter(|mention| mention.fit == Fit::Whole))
    }

    fn named(&self, mentions: impl IntoIterator<Item = Mention<String>>) -> Vec<Filling> {
        let filling = |Mention { end, fit, what }| Filling {
            is_sure: fit.is_sure(),
            ..self.filled(end, what, cost::of(fit))
        };
        mentions.into_iter().map(filling).collect()
    }

    /// "Luc, Lise and the miller".
    fn listed(
        &self,
        is_a_list: bool,
        names_at: impl Fn(usize) -> Vec<Mention<String>>,
    ) -> Vec<Filling> {
        let line = self.line;
        let mut lists = names_at(self.at);
        let mut index = 0;
        while is_a_list && index < lists.len() && lists.len() < 32 {
            let list = lists[index].clone();
            index += 1;
            let joints =
                (list.end..).take_while(|at| [",", "and"].contains(&line.word(*at))).count();
            if joints == 0 {
                continue;
            }
            let next = list.end + joints;
            for name in names_at(next + usize::from(line.word(next) == "the")) {
                let what = format!("{}; {}", list.what, name.what);
                lists.push(Mention { end: name.end, fit: name.fit.max(list.fit), what });
            }
        }
        self.named(lists)
    }

    /// "North of the mill", "northwards from it".
    fn bearings(&self) -> Vec<Filling> {
        let line = self.line;
        let to_a_place = |end: usize| {
            let said = line.words(self.at, end).join(" ");
            let (direction, _) =
                values::bearing(&format!("{} of", said.trim_end_matches("wards")))?;
            let start = (end..).find(|at| !["of", "from", "the"].contains(&line.word(*at)))?;
            let places = cards(line, start, &[Kind::Place]).into_iter();
            Some(self.named(places.map(|place| Mention {
                what: format!("{} of {}", direction.name(), place.what),
                ..place
            })))
        };
        self.ends(2).filter_map(to_a_place).flatten().collect()
    }

    /// Texts that run straight on from the name before them, and quote nothing.
    fn predicates(&self) -> Vec<Filling> {
        let Self { line, at, .. } = *self;
        let runs_on = at > 0
            && !line.is_a_mark(at - 1)
            && !["and", "or"].contains(&line.word(at))
            && !line.tokens.get(at).is_some_and(|token| token.is_an_ending)
            && !line.tokens.iter().skip(at).take(NAME).any(|token| token.is_a_quote());
        if runs_on { self.texts(false) } else { Vec::new() }
    }

    /// At most four words, with no mark and no name among them.
    fn is_few(&self, text: &Filling) -> bool {
        let is_plain = |at| !self.line.is_a_mark(at) && !self.line.is_a_name(at);
        text.is_sure && text.end <= self.at + 4 && (self.at..text.end).all(is_plain)
    }

    fn is_quoted(&self, end: usize) -> bool {
        let closing = (end..).find(|at| !["!", "?", ".", ","].contains(&self.line.word(*at)));
        self.at > 0
            && self.line.tokens[self.at - 1].is_a_quote()
            && closing.is_some_and(|at| self.line.word(at) == "\"")
    }

    /// The words up to `end`, with any "!" or "?" after them.
    fn free(&self, end: usize, word_cost: u32) -> Filling {
        let line = self.line;
        let is_quoted = self.is_quoted(end);
        let last_tokens = || line.tokens[self.at..end].iter().rev().take(2 * TAIL);
        let count_of = |mark| last_tokens().filter(|token| token.word == mark).count();
        let is_kept = |at: &usize| match line.word(*at) {
            "!" | "?" => true,
            "." => is_quoted && self.field.takes == Takes::Text,
            ")" => count_of("(") > count_of(")"),
            "\"" => count_of("\"") % 2 == 1,
            _ => false,
        };
        let words = (end - self.at) as u32;
        let end = end + (end..).take(4).take_while(is_kept).count();
        let is_set_apart = self.at > 0 && line.is_a_mark(self.at - 1);
        let is_hedged = !is_set_apart
            && (self.at..end)
                .take(2 * TAIL)
                .any(|at| line.is_a_hedge(at) && !line.word(at).starts_with("wh"));
        let cost = words * if is_quoted { 1 } else { word_cost };
        Filling { is_sure: !is_hedged, is_free: true, ..self.filled(end, String::new(), cost) }
    }

    fn new_names(&self) -> Vec<Filling> {
        let line = self.line;
        let is_small = ["a", "an"].contains(&line.word(self.at))
            || (["for", "at", "to", "it", "that", "in", "of", "and"].contains(&line.word(self.at))
                && !line.raw(self.at, self.at + 1).starts_with(char::is_uppercase));
        if is_small {
            return Vec::new();
        }

        let is_unbroken =
            |end: &usize| self.is_quoted(*end) || (self.at..*end).all(|at| !line.is_a_mark(at));
        let is_uncapitalised = |at: &usize| !line.raw(*at, at + 1).starts_with(char::is_uppercase);
        let name = |end| {
            let mut name = self.free(end, cost::NAME);
            // A word that starts with a capital is likelier to be part of a name.
            if !self.is_quoted(end) {
                name.cost +=
                    (self.at..end).filter(is_uncapitalised).count() as u32 * cost::SMALL_NAME;
            }
            name
        };
        self.ends(NAME).filter(is_unbroken).map(name).collect()
    }

    /// Free words that end soon, or else near the end of the line.
    fn texts(&self, is_a_list: bool) -> Vec<Filling> {
        let line = self.line;
        let count = line.tokens.len();
        let tail_start = count.saturating_sub(TAIL).max(self.at + NAME);
        let late_ends = (tail_start + 1..=count)
            .filter(|end| !line.is_a_mark(self.at) && !line.is_a_mark(end - 1));
        let text = |end| Filling {
            value: if is_a_list { self.items(end) } else { String::new() },
            ..self.free(end, cost::TEXT)
        };
        let ends = self.ends(NAME).chain(late_ends);
        ends.filter(|end| !is_a_list || end - self.at < 3 * NAME).map(text).collect()
    }

    /// "a teacher who owns a bicycle and is afraid of dogs" has three.
    fn items(&self, end: usize) -> String {
        let commas = (self.at..end).filter(|at| self.line.word(*at) == ",").count();
        let joints: &[&str] = if commas < 2 { &[",", ".", "and", "who"] } else { &[",", "."] };
        self.split_at(end, joints).join("; ")
    }

    /// What lies between these joints, each less the small words that lead to it.
    fn split_at(&self, end: usize, joints: &[&str]) -> Vec<String> {
        let line = self.line;
        let places = Vec::from_iter(self.at..end);
        let item = |run: &[usize]| {
            let leads_in = |at: &&usize| {
                line.is_a_mark(**at)
                    || is_among(
                        "and who she he i a an the is are am s m ve got lets say",
                        line.word(**at),
                    )
            };
            let first = run.iter().find(|at| !leads_in(at))?;
            Some(line.raw(*first, run.last()? + 1).to_owned())
        };
        places.split(|at| joints.contains(&line.word(*at))).filter_map(item).collect()
    }
}
