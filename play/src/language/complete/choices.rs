//! The values that each kind of field could take.

use super::Completer;
use crate::language::parse::ParsedLine;
use crate::language::step_words::{self, StepKind};
use crate::language::{Field, Takes, fold_start, parse, values};
use crate::limits::{self, COMPLETIONS};
use garou_rules::chance::lists::list_names;
use garou_rules::model::{
    CardLine, Deal, Direction, Fix, Guess, Kind, Layer, Named, Problem, Rule, Seat, SeatId,
};
use garou_rules::names::{Found, Likeness, Query, fold};
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, SeatQueries};
use garou_wording::words::{PackWords, ProblemWords, RuleWords, excerpt, line_number};

/// A value and a few words about it.
pub struct Choice {
    pub value: String,
    pub about: String,
}

impl Choice {
    fn new(value: impl Into<String>, about: impl Into<String>) -> Self {
        Self { value: value.into(), about: about.into() }
    }
}

/// Values with nothing to say about them.
fn bare(values: impl IntoIterator<Item = impl ToString>) -> Vec<Choice> {
    values.into_iter().map(|value| Choice::new(value.to_string(), "")).collect()
}

fn prefixed(prefix: &str, mut choices: Vec<Choice>) -> Vec<Choice> {
    for choice in &mut choices {
        choice.value.insert_str(0, prefix);
    }
    choices
}

/// Each choice, with each of these words after it.
fn suffixed(choices: Vec<Choice>, words: &[&str]) -> Vec<Choice> {
    let mut longer = Vec::new();
    for Choice { value, about } in &choices {
        longer.extend(words.iter().map(|word| Choice::new(format!("{value} {word}"), about)));
    }
    longer
}

impl Completer<'_> {
    /// The values that `typed` could be the start of.
    pub(super) fn choices(&self, act: &ParsedLine, takes: Takes, typed: &str) -> Vec<Choice> {
        if takes.is_open_ended() {
            return Vec::new();
        }
        // The start of a long text says as much as the whole of it would.
        let typed = &typed[..typed.floor_char_boundary(8 * limits::NAME_CHARS)];
        let query = Query::new(typed);
        let mut choices = match takes {
            Takes::Text | Takes::Name | Takes::Number | Takes::Rolled => Vec::new(),
            Takes::Card(kinds) => match self.suspects(act, kinds) {
                Some(suspects) => suspects,
                None => return self.cards(&query, kinds),
            },
            Takes::Conditions => return self.conditions(typed),
            Takes::Steps => return self.steps(typed),
            Takes::Problem => return self.problems(&query),
            Takes::ProblemOrThread => {
                let mut problems = self.problems(&query);
                problems.extend(self.cards(&query, &[Kind::Thread]));
                return problems;
            }
            Takes::Bearing => match values::bearing(typed) {
                Some((direction, place)) => {
                    let places = self.cards(&Query::new(place), &[Kind::Place]);
                    return prefixed(&format!("{} of ", direction.name()), places);
                }
                None => bare(Direction::ALL.iter().map(|way| format!("{} of ", way.name()))),
            },
            Takes::Seat => self.seats(act),
            Takes::Trait => self.traits(false),
            Takes::UnspentTrait => self.traits(true),
            Takes::Fix => self.open_fixes(),
            Takes::Line => self.lines(act),
            Takes::Time => bare(["nightfall", "midnight", "dawn"]),
            Takes::TimeOrStep => bare(["+15", "+30", "+60", "nightfall", "midnight", "dawn"]),
            Takes::Dice => bare(["d4", "d6", "d8", "2d6", "d20", "d100"]),
            Takes::Choice(choices) => bare(choices),
            Takes::Task => {
                self.pack.tasks.iter().map(|(key, task)| Choice::new(key, &task.name)).collect()
            }
            Takes::PromptList => bare(list_names(self.reader, self.pack)),
            Takes::Rule => self.rule_switches(),
            Takes::Verb => {
                let verbs = self.verbs(typed, "", |_| true);
                verbs.into_iter().map(|verb| Choice::new(verb.label, verb.about)).collect()
            }
        };
        choices.retain(|choice| query.starts(&fold_start(&choice.value)));
        choices
    }

    pub(super) fn cards(&self, query: &Query, kinds: &[Kind]) -> Vec<Choice> {
        let fitting = self.reader.cards_like(query, Likeness::Starts, kinds).take(COMPLETIONS);
        let describe = |(_, card): (&str, CardRef)| {
            let secret = if card.layer == Layer::Table { "" } else { ", secret" };
            Choice::new(card.name(), format!("{}{secret}", self.pack.kind_word(card.kind())))
        };
        fitting.map(describe).collect()
    }

    fn seats(&self, act: &ParsedLine) -> Vec<Choice> {
        let reader = self.reader;
        let is_open = |seat: SeatId| match act.verb.name {
            "admit" => seat != self.seat,
            "whisper" | "kick" | "gm" | "view" | "refuse" | "reveal" if seat == self.seat => false,
            _ => reader.seats().any(|in_play| in_play == seat),
        };
        let seats = reader.table.names::<Seat>().map(|(_, seat)| seat);
        bare(seats.filter(|seat| is_open(*seat)).map(|seat| reader.seat_name(seat)))
    }

    /// The seat's own come first.
    fn traits(&self, is_to_spend: bool) -> Vec<Choice> {
        let reader = self.reader;
        let mut pcs: Vec<_> = reader.pcs().collect();
        pcs.sort_by_key(|(_, pc)| pc.player != Some(self.seat));
        if is_to_spend && !reader.acts_as_gm(self.seat) {
            pcs.retain(|(_, pc)| pc.player == Some(self.seat));
        }

        let mut choices = Vec::new();
        for (card, pc) in pcs {
            let usable =
                pc.traits.iter().filter(|name| !is_to_spend || !reader.is_spent(card.id, name));
            choices.extend(usable.map(|name| Choice::new(name, card.name())));
        }
        choices
    }

    fn open_fixes(&self) -> Vec<Choice> {
        let fixes = self.reader.table.under::<Fix>(()).map(|(_, fix)| fix);
        bare(fixes.filter(|fix| fix.ticked.is_none()).map(|fix| &fix.text))
    }

    /// Each rule, with the setting that it does not have.
    fn rule_switches(&self) -> Vec<Choice> {
        let switch = |rule: &Rule| {
            let setting = if self.reader.rule(*rule) { "off" } else { "on" };
            Choice::new(format!("{} {setting}", rule.name()), self.pack.reword(rule.about()))
        };
        Rule::ALL.iter().map(switch).collect()
    }

    /// For a monster whose identity was dealt: those that it could still be.
    fn suspects(&self, act: &ParsedLine, kinds: &[Kind]) -> Option<Vec<Choice>> {
        if act.verb.name != "suspect" || kinds.contains(&Kind::Wolf) {
            return None;
        }
        let reader = self.reader;
        let typed = act.fields.get(Field::SUBJECT)?;
        let Found::One(wolf) = reader.find_card(typed, &[Kind::Wolf], false) else { return None };
        let deal = reader.table.get::<Deal>(wolf.id, ())?;

        let guesses = || reader.table.under::<Guess>(wolf.id).map(|(_, guess)| guess);
        let is_cleared = |person| guesses().any(|guess| guess.cleared.contains(person));
        let open = deal.candidates.iter().filter(|person| !is_cleared(*person));
        let cards = open.filter_map(|person| reader.card(*person));
        Some(cards.map(|card| Choice::new(card.name(), "a suspect")).collect())
    }

    fn conditions(&self, typed: &str) -> Vec<Choice> {
        for (joint, kind) in [(" at ", Kind::Place), (" has ", Kind::Thing)] {
            if let Some((card, rest)) = typed.split_once(joint)
                && let found = self.cards(&Query::new(rest), &[kind])
                && !found.is_empty()
                && parse::could_be_a_card(self.reader, card)
            {
                return prefixed(&format!("{}{joint}", card.trim()), found);
            }
        }

        // The last word may be the start of "won" or "dead".
        let stem = Query::new(typed.trim().rsplit_once(' ').map_or(typed, |(stem, _)| stem));
        let events = self.reader.events().filter_map(|(_, event)| {
            Some(Choice::new(event.causes.called()?, format!("an event at {}", event.time)))
        });
        let mut choices = suffixed(self.problems(&stem), &["won", "lost"]);
        choices.extend(events);
        choices.extend(suffixed(self.cards(&stem, Kind::MORTALS), &["dead", "alive"]));

        let query = Query::new(typed);
        choices.retain(|choice| query.starts(&fold(&choice.value)));
        choices
    }

    fn steps(&self, typed: &str) -> Vec<Choice> {
        if let Some((kind, rest)) = step_words::split(typed) {
            return self.steps_of_kind(kind, rest);
        }
        let begun = StepKind::ALL.into_iter().filter(|kind| kind.word().starts_with(typed.trim()));
        let a_few = |kind| self.steps_of_kind(kind, "").into_iter().take(COMPLETIONS / 4);
        begun.flat_map(a_few).collect()
    }

    /// `rest` is what follows the step's first word.
    fn steps_of_kind(&self, kind: StepKind, rest: &str) -> Vec<Choice> {
        let cards = |typed, kinds| self.cards(&Query::new(typed), kinds);
        let rests = match kind {
            StepKind::Go => cards(rest, &[Kind::Place]),
            StepKind::Take => cards(rest, &[Kind::Thing]),
            StepKind::Give => match rest.split_once(" to") {
                Some((thing, to)) => prefixed(&format!("{thing} to "), cards(to, Kind::HOLDERS)),
                None => cards(rest, &[Kind::Thing]),
            },
            StepKind::Face => self.problems(&Query::new(rest)),
            StepKind::Wait => bare(["midnight"]),
        };
        prefixed(&kind.typed_with(""), rests)
    }

    fn problems(&self, query: &Query) -> Vec<Choice> {
        let reader = self.reader;
        let names = reader.table.names_like::<Problem>(query, Likeness::Starts);
        let problems = names
            .filter_map(|(_, id)| Some((id, reader.get::<Problem>(id, ())?)))
            .filter(|(id, problem)| reader.is_listed(*id, problem))
            .take(COMPLETIONS);
        problems.map(|(id, problem)| Choice::new(&problem.name, reader.lock_in_brief(id))).collect()
    }

    /// The numbers of the lines on the act's card.
    fn lines(&self, act: &ParsedLine) -> Vec<Choice> {
        let subject = act.fields.get(Field::SUBJECT).map_or("", String::as_str);
        let is_revealing = act.verb.discloses;
        let Found::One(card) = self.reader.find_card(subject, &[], act.secret || is_revealing)
        else {
            return Vec::new();
        };

        let mut choices = Vec::new();
        for (layer, number, line) in self.reader.under::<CardLine>(card.id) {
            if !is_revealing || layer == Layer::Screen {
                choices.push(Choice::new(line_number(layer, number), excerpt(&line.text)));
            }
        }
        if is_revealing {
            choices.push(Choice::new("all", "every secret line"));
        }
        choices
    }
}
