//! A route as it is told: "grab the lantern at the mill, then go to the farm and defend it".

use super::line::{HEAD, Line, Phrases};
use super::nouns::{Fit, Mention};
use crate::language::spoken;
use crate::language::step_words::StepKind;
use garou_rules::model::Kind;
use garou_rules::queries::CardRef;

/// These lead from one step to the next, and say nothing of their own.
const LINKS: [&str; 37] = [
    "and",
    "then",
    "to",
    "first",
    "next",
    "after",
    "afterwards",
    "that",
    "there",
    "up",
    "it",
    "on",
    "over",
    "back",
    "at",
    "from",
    "in",
    "for",
    "i",
    "will",
    "pick",
    "collect",
    "visit",
    "stop",
    "by",
    "until",
    "till",
    "attempt",
    "tackle",
    "of",
    "off",
    "out",
    "down",
    "way",
    "my",
    "via",
    "finish",
];

/// A route that has been read.
pub struct Told {
    /// The token after its last.
    pub end: usize,
    /// As `route` takes them.
    pub steps: String,
}

#[derive(PartialEq)]
struct ToldStep {
    kind: StepKind,
    /// What follows its first word.
    rest: String,
    /// A thing is being given, and it has not yet been said to whom.
    lacks_its_taker: bool,
}

struct Itinerary<'a, 'b> {
    line: &'b Line<'a>,
    steps: Vec<ToldStep>,
    /// What the last verb said that the next step is.
    announced: Option<StepKind>,
}

/// Reads steps from this token on, for as long as the words make sense.
pub fn read(line: &Line, mut at: usize) -> Option<Told> {
    let mut itinerary = Itinerary { line, steps: Vec::new(), announced: None };
    let mut end = at;
    while at < line.tokens.len().min(HEAD) {
        let cards = line.cards(at, &[]).into_iter();
        let card = cards.filter(|card| card.fit <= Fit::Part).max_by_key(|card| card.end);

        if let Some(next) = itinerary.take_die_time_or_problem(at, card) {
            end = next;
        } else if let Some(card) = card {
            if !itinerary.take_card(at, card.what) {
                break;
            }
            end = card.end;
        } else {
            if !itinerary.take_verb_or_link(at) {
                break;
            }
            if end == at && ["it", "there"].contains(&line.word(at)) {
                end += 1;
            }
            at += 1;
            continue;
        }

        at = end;
        if !itinerary.steps.last().is_some_and(|last| last.lacks_its_taker) {
            itinerary.announced = None;
        }
    }

    itinerary.steps.dedup();
    let steps = Vec::from_iter(itinerary.steps.iter().map(|step| step.kind.typed_with(&step.rest)));
    (!steps.is_empty()).then(|| Told { end, steps: steps.join("; ") })
}

impl ToldStep {
    fn new(kind: StepKind, rest: impl ToString) -> Self {
        Self { kind, rest: rest.to_string(), lacks_its_taker: false }
    }

    fn append(&mut self, words: &str) {
        self.rest.push(' ');
        self.rest.push_str(words);
    }
}

impl Itinerary<'_, '_> {
    fn last_step_if(&mut self, kind: StepKind) -> Option<&mut ToldStep> {
        self.steps.last_mut().filter(|last| last.kind == kind)
    }

    /// Returns where it ends. `card` is what else these words could name.
    fn take_die_time_or_problem(
        &mut self,
        at: usize,
        card: Option<Mention<CardRef>>,
    ) -> Option<usize> {
        let line = self.line;
        let word = line.word(at);
        if word.len() < 4
            && spoken::dice(&[word]).is_some()
            && let Some(facing) = self.last_step_if(StepKind::Face)
        {
            facing.append(word);
            return Some(at + 1);
        }

        if self.announced == Some(StepKind::Wait)
            && let Some(hours) = &line.viewpoint.pack.night
        {
            for end in (at + 1..=line.tokens.len().min(at + 6)).rev() {
                if let Some(time) = spoken::time(hours, &line.words(at, end)) {
                    self.steps.push(ToldStep::new(StepKind::Wait, time));
                    return Some(end);
                }
            }
        }

        let problems = line.phrases_at(at, Phrases::Problems).into_iter();
        let problem = problems.max_by_key(|problem| (problem.end, problem.fit == Fit::Whole))?;
        if self.announced != Some(StepKind::Face)
            && card.is_some_and(|card| card.end >= problem.end)
        {
            return None;
        }
        self.steps.push(ToldStep::new(StepKind::Face, problem.what));
        Some(problem.end)
    }

    /// Returns whether a route has a use for this card here.
    fn take_card(&mut self, at: usize, card: CardRef) -> bool {
        let name = card.name();
        let is_giving = self.announced == Some(StepKind::Give);
        if is_giving
            && let Some(last) = self.steps.last_mut()
            && last.lacks_its_taker
        {
            last.append(name);
            last.lacks_its_taker = false;
            return true;
        }

        let has_an_article = at > 0 && self.line.word(at - 1) == "the";
        let preposition = self.line.word(at.saturating_sub(1 + usize::from(has_an_article)));
        match card.kind() {
            Kind::Thing if is_giving => {
                let giving = ToldStep::new(StepKind::Give, format!("{name} to"));
                self.steps.push(ToldStep { lacks_its_taker: true, ..giving });
            }
            Kind::Thing => self.steps.push(ToldStep::new(StepKind::Take, name)),
            Kind::Place => {
                // "Take it from the mill" goes there first.
                let comes_first = ["at", "from", "in"].contains(&preposition)
                    && self.announced != Some(StepKind::Go);
                let index = self.steps.len().saturating_sub(usize::from(comes_first));
                self.steps.insert(index, ToldStep::new(StepKind::Go, name));
            }
            Kind::Npc | Kind::Family if preposition == "with" => {
                let Some(going) = self.last_step_if(StepKind::Go) else { return false };
                going.append("with");
                going.append(name);
            }
            _ => return false,
        }
        true
    }

    /// Returns whether the word is one that announces a step, or only leads to one.
    fn take_verb_or_link(&mut self, at: usize) -> bool {
        let line = self.line;
        if let Some(kind) =
            StepKind::ALL.into_iter().find(|kind| line.is_a_form_of(at, kind.words()))
        {
            self.announced = Some(kind);
            return true;
        }
        line.is_noise(at) || line.word(at) == "with" || line.is_a_form_of(at, &LINKS)
    }
}
