//! Ways to go on with a half-typed line, from what the seat may read.

use crate::language::parse::{Act, Caret};
use crate::language::sentence::Opening;
use crate::language::steps::StepKind;
use crate::language::{Catalogue, Field, Takes, Verb, fold_start, parse, steps, values};
use crate::limits;
use crate::limits::COMPLETIONS;
use crate::words::{PackWords, ProblemWords, RuleWords, excerpt, line_number};
use garou_protocol::Completion;
use garou_rules::chance::lists::list_names;
use garou_rules::model::{
    CardLine, Direction, Fix, Kind, Layer, Named, Problem, Rule, Seat, SeatId,
};
use garou_rules::model::{Deal, Guess};
use garou_rules::names::{Found, Likeness, Query, fold};
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, CardRef, NightQueries, ProblemQueries, SeatQueries};
use garou_rules::table::Reader;

/// A value and a few words about it.
type Choice = (String, String);

pub struct Completer<'a> {
    pub pack: &'a Pack,
    pub catalogue: Catalogue,
    pub reader: Reader<'a>,
    pub seat: SeatId,
}

impl Completer<'_> {
    /// Completions that each replace the whole line.
    pub fn line(&self, line: &str, parsed: Option<&(Act, Option<Caret>)>) -> Vec<Completion> {
        let (word, end) = parse::first_word(line, 0);
        if end == line.len() && word != "?" {
            let verbs = self.verbs(word, "", |_| true);
            let names = if verbs.is_empty() && word.len() > 1 {
                self.cards(&Query::new(&excerpt(word)), Kind::MOVERS)
            } else {
                Vec::new()
            };
            return verbs
                .into_iter()
                .chain(names.into_iter().map(|(label, about)| Completion {
                    text: format!("{label} "),
                    label,
                    about,
                }))
                .collect();
        }
        let Some((act, caret)) = parsed else { return Vec::new() };
        let mut found = Vec::new();
        if let Some((field, start)) = *caret {
            let before = line[..start].trim_end();
            let space = if before.ends_with('=') { "" } else { " " };
            let more = act.verb.field(Field::TEXT).is_some_and(|text| text.required);
            let after = if field.name == Field::SUBJECT && more { ": " } else { "" };
            found = self.field(act, field, &line[start..]);
            found
                .iter_mut()
                .for_each(|one| one.text = format!("{before}{space}{}{after}", one.text));
        }
        let (inner, inner_end) = parse::first_word(line, end);
        if word.eq_ignore_ascii_case("secret") && inner_end == line.len() {
            found.extend(self.verbs(inner, "secret ", |verb| verb.may_be_secret));
        }
        found.extend(self.keys(line, act));
        found
    }

    /// For a sentence: the names that could be what its last words begin.
    pub fn sentence(&self, line: &str, openings: &[Opening]) -> Vec<Completion> {
        let mut found = Vec::<Completion>::new();
        let mut tried = Vec::new();
        for (verb, field, start) in openings
            .iter()
            .copied()
            .filter(|(verb, ..)| verb.is_open_to(self.pack, self.reader, self.seat))
        {
            let is_a_name = matches!(
                field.takes,
                Takes::Card(_) | Takes::Problem | Takes::Seat | Takes::UnspentTrait
            );
            if !is_a_name || tried.contains(&(field.takes, start)) || tried.len() > 8 {
                continue;
            }
            tried.push((field.takes, start));
            let act = Act { verb, secret: false, fields: Default::default() };
            for (label, about) in self.choices(&act, field.takes, &line[start..]) {
                let before = &line[..start];
                let has_its_article =
                    label.get(..4).is_some_and(|article| article.eq_ignore_ascii_case("the "))
                        && before.to_ascii_lowercase().ends_with(" the ");
                let text =
                    format!("{}{label}", &before[..start - if has_its_article { 4 } else { 0 }]);
                if found.iter().all(|known| known.label != label)
                    && !text.eq_ignore_ascii_case(line)
                {
                    found.push(Completion { label, about, text });
                }
            }
        }
        found.truncate(COMPLETIONS);
        found
    }

    fn verbs(&self, typed: &str, before: &str, fits: fn(&Verb) -> bool) -> Vec<Completion> {
        let typed = fold(&excerpt(typed));
        let open = |verb: &&Verb| fits(verb) && verb.is_open_to(self.pack, self.reader, self.seat);
        let is_exactly = |verb: &Verb| {
            verb.name_in(self.pack) == typed || verb.aliases.contains(&typed.as_str())
        };
        let mut verbs: Vec<&Verb> = self.catalogue.verbs().filter(open).collect();
        let is_sought =
            |verb: &Verb| verb.sought_as.split(' ').any(|word| word == typed && !word.is_empty());
        verbs.retain(|verb| {
            verb.name_in(self.pack).starts_with(&typed) || is_exactly(verb) || is_sought(verb)
        });
        verbs
            .sort_by_key(|verb| (!is_exactly(verb), !self.catalogue.everyday.contains(&verb.name)));
        let complete = |verb: &Verb| {
            let name = verb.name_in(self.pack);
            let space = if verb.fields.is_empty() { "" } else { " " };
            let about = self.pack.reword(verb.about);
            Completion { label: name.into(), about, text: format!("{before}{name}{space}") }
        };
        verbs.into_iter().map(complete).collect()
    }

    /// The verb's unused keys, once what it needs is there and the last word could start one.
    fn keys(&self, line: &str, act: &Act) -> Vec<Completion> {
        let (before, word) = line.rsplit_once(' ').unwrap_or((line, ""));
        let unused = act
            .verb
            .fields
            .iter()
            .filter(|field| field.is_key() && !act.fields.contains_key(field.name));
        let in_prose = act
            .verb
            .field(Field::TEXT)
            .is_some_and(|text| text.takes == Takes::Text && act.fields.contains_key(Field::TEXT));
        // A menu at every word of a sentence would only distract.
        let wanted = !word.is_empty() && (!in_prose || word.len() > 2) && before.contains(' ');
        let fitting = unused.filter(|field| wanted && field.name.starts_with(word));
        let complete = |field: &Field| Completion {
            label: format!("{}=", field.name),
            about: self.pack.reword(field.label),
            text: format!("{before} {}=", field.name),
        };
        fitting.map(complete).collect()
    }

    /// Completions that each replace the whole field.
    pub fn field(&self, act: &Act, field: &Field, typed: &str) -> Vec<Completion> {
        let last =
            typed.rfind(parse::separator(typed)).filter(|_| field.list).map_or(0, |at| at + 1);
        let earlier = typed[..last].trim();
        let typed = &typed[last..];
        let space = if earlier.is_empty() { "" } else { " " };
        let complete = |(label, about): Choice| Completion {
            text: format!("{earlier}{space}{label}"),
            label,
            about,
        };
        let listed = parse::list(earlier);
        let is_new = |(value, _): &Choice| !listed.contains(&value.as_str());
        self.choices(act, field.takes, typed)
            .into_iter()
            .filter(is_new)
            .take(COMPLETIONS)
            .map(complete)
            .collect()
    }

    fn choices(&self, act: &Act, takes: Takes, typed: &str) -> Vec<Choice> {
        if matches!(takes, Takes::Text | Takes::Name | Takes::Number | Takes::Rolled) {
            return Vec::new();
        }
        // The start of a long text says as much as the whole of it would.
        let typed = &typed[..typed.floor_char_boundary(8 * limits::NAME_CHARS)];
        let reader = self.reader;
        let pack = self.pack;
        let query = Query::new(typed);
        let bare =
            |words: &[&str]| words.iter().map(|word| (word.to_string(), String::new())).collect();
        let mut all: Vec<Choice> = match takes {
            Takes::Text | Takes::Name | Takes::Number | Takes::Rolled => Vec::new(),
            Takes::Card(kinds) => match self.suspects(act, kinds) {
                Some(suspects) => suspects,
                None => return self.cards(&query, kinds),
            },
            Takes::Conditions => return self.conditions(typed),
            Takes::Steps => return self.steps(typed),
            Takes::Problem => return self.problems(&query),
            Takes::ProblemOrThread => {
                return [self.problems(&query), self.cards(&query, &[Kind::Thread])].concat();
            }
            Takes::Bearing => match values::bearing(typed) {
                Some((direction, place)) => {
                    let places = self.cards(&Query::new(place), &[Kind::Place]).into_iter();
                    return places
                        .map(|(name, about)| (format!("{} of {name}", direction.name()), about))
                        .collect();
                }
                None => Direction::ALL
                    .iter()
                    .map(|way| (format!("{} of ", way.name()), String::new()))
                    .collect(),
            },
            Takes::Seat => {
                let is_open = |seat: &SeatId| match act.verb.name {
                    "admit" => *seat != self.seat,
                    "whisper" | "kick" | "gm" | "view" | "refuse" | "reveal"
                        if *seat == self.seat =>
                    {
                        false
                    }
                    _ => reader.seats().any(|one| one == *seat),
                };
                let seats = reader.table.names::<Seat>().filter(|(_, seat)| is_open(seat));
                seats.map(|(_, seat)| (reader.seat_name(seat).to_owned(), String::new())).collect()
            }
            Takes::Trait | Takes::UnspentTrait => {
                let mut pcs: Vec<_> = reader.pcs().collect();
                pcs.sort_by_key(|(_, pc)| pc.player != Some(self.seat));
                let spending = takes == Takes::UnspentTrait;
                pcs.retain(|(_, pc)| {
                    !spending || pc.player == Some(self.seat) || reader.acts_as_gm(self.seat)
                });
                let traits = pcs
                    .into_iter()
                    .flat_map(|(card, pc)| pc.traits.iter().map(move |name| (card, name)));
                let usable =
                    traits.filter(|(card, name)| !spending || !reader.is_spent(card.id, name));
                usable.map(|(card, name)| (name.clone(), card.name().to_owned())).collect()
            }
            Takes::Fix => {
                let open = reader.table.under::<Fix>(()).filter(|(_, fix)| fix.ticked.is_none());
                open.map(|(_, fix)| (fix.text.clone(), String::new())).collect()
            }
            Takes::Line => self.lines(act),
            Takes::Time => bare(&["nightfall", "midnight", "dawn"]),
            Takes::TimeOrStep => bare(&["+15", "+30", "+60", "nightfall", "midnight", "dawn"]),
            Takes::Dice => bare(&["d4", "d6", "d8", "2d6", "d20", "d100"]),
            Takes::Choice(choices) => bare(choices),
            Takes::Task => {
                pack.tasks.iter().map(|(key, task)| (key.clone(), task.name.clone())).collect()
            }
            Takes::PromptList => list_names(reader, pack)
                .into_iter()
                .map(|list| (list.to_owned(), String::new()))
                .collect(),
            Takes::Rule => {
                let switch = |rule: &Rule| {
                    let other = if reader.rule(*rule) { "off" } else { "on" };
                    (format!("{} {other}", rule.name()), pack.reword(rule.about()))
                };
                Rule::ALL.iter().map(switch).collect()
            }
            Takes::Verb => self
                .verbs(typed, "", |_| true)
                .into_iter()
                .map(|verb| (verb.label, verb.about))
                .collect(),
        };
        all.retain(|(value, _)| query.starts(&fold_start(value)));
        all
    }

    fn cards(&self, query: &Query, kinds: &[Kind]) -> Vec<Choice> {
        let fitting = self.reader.cards_like(query, Likeness::Starts, kinds).take(COMPLETIONS);
        let describe = |(_, card): (&str, CardRef)| {
            let secret = if card.layer == Layer::Table { "" } else { ", secret" };
            (card.name().to_owned(), format!("{}{secret}", self.pack.kind_word(card.kind())))
        };
        fitting.map(describe).collect()
    }

    /// For a monster whose identity was dealt: those that it could still be.
    fn suspects(&self, act: &Act, kinds: &[Kind]) -> Option<Vec<Choice>> {
        let wolf = act
            .fields
            .get(Field::SUBJECT)
            .filter(|_| act.verb.name == "suspect" && !kinds.contains(&Kind::Wolf))?;
        let Found::One(wolf) = self.reader.find_card(wolf, &[Kind::Wolf], false) else {
            return None;
        };
        let is_cleared = |person| {
            self.reader
                .table
                .under::<Guess>(wolf.id)
                .any(|(_, guess)| guess.cleared.contains(person))
        };
        let open = self
            .reader
            .table
            .get::<Deal>(wolf.id, ())?
            .candidates
            .iter()
            .filter(|person| !is_cleared(*person));
        Some(
            open.filter_map(|person| {
                Some((self.reader.card(*person)?.name().to_owned(), "a suspect".into()))
            })
            .collect(),
        )
    }

    fn conditions(&self, typed: &str) -> Vec<Choice> {
        for (joint, kind) in [(" at ", Kind::Place), (" has ", Kind::Thing)] {
            if let Some((card, rest)) = typed.split_once(joint)
                && let found = self.cards(&Query::new(rest), &[kind])
                && !found.is_empty()
                && parse::could_be_a_card(self.reader, card)
            {
                return found
                    .into_iter()
                    .map(|(name, about)| (format!("{}{joint}{name}", card.trim()), about))
                    .collect();
            }
        }
        let query = Query::new(typed);
        // The last word may be the start of "won" or "dead".
        let stem = Query::new(typed.trim().rsplit_once(' ').map_or(typed, |(stem, _)| stem));
        let ending = |choices: Vec<Choice>, ends: &[&str]| {
            Vec::from_iter(choices.iter().flat_map(|(name, about)| {
                ends.iter().map(move |end| (format!("{name} {end}"), about.clone()))
            }))
        };
        let events = self.reader.events().filter_map(|(_, event)| {
            Some((event.causes.called()?.to_owned(), format!("an event at {}", event.time)))
        });
        let mut all = ending(self.problems(&stem), &["won", "lost"]);
        all.extend(events);
        all.extend(ending(self.cards(&stem, Kind::MORTALS), &["dead", "alive"]));
        all.retain(|(value, _)| query.starts(&fold(value)));
        all
    }

    fn steps(&self, typed: &str) -> Vec<Choice> {
        let after = |start: &str, choices: Vec<Choice>| {
            Vec::from_iter(
                choices.into_iter().map(|(name, about)| (format!("{start} {name}"), about)),
            )
        };
        let of_kind = |kind, rest: &str| match (kind, rest.split_once(" to")) {
            (StepKind::Go, _) => after("go", self.cards(&Query::new(rest), &[Kind::Place])),
            (StepKind::Take, _) => after("take", self.cards(&Query::new(rest), &[Kind::Thing])),
            (StepKind::Give, Some((thing, to))) => {
                after(&format!("give {thing} to"), self.cards(&Query::new(to), Kind::HOLDERS))
            }
            (StepKind::Give, None) => after("give", self.cards(&Query::new(rest), &[Kind::Thing])),
            (StepKind::Face, _) => after("face", self.problems(&Query::new(rest))),
            (StepKind::Wait, _) => vec![("wait midnight".into(), String::new())],
        };
        match steps::split(typed) {
            Some((kind, rest)) => of_kind(kind, rest),
            None => {
                let begun = steps::STEP_WORDS
                    .iter()
                    .filter(|(_, words)| words[0].starts_with(typed.trim()));
                begun
                    .flat_map(|(kind, _)| of_kind(*kind, "").into_iter().take(COMPLETIONS / 4))
                    .collect()
            }
        }
    }

    fn problems(&self, query: &Query) -> Vec<Choice> {
        let names = self.reader.table.names_like::<Problem>(query, Likeness::Starts);
        let problems = names
            .filter_map(|(_, id)| Some((id, self.reader.get::<Problem>(id, ())?)))
            .filter(|(id, problem)| self.reader.is_listed(*id, problem))
            .take(COMPLETIONS);
        problems
            .map(|(id, problem)| (problem.name.clone(), self.reader.lock_in_brief(id)))
            .collect()
    }

    fn lines(&self, act: &Act) -> Vec<Choice> {
        let subject = act.fields.get(Field::SUBJECT).map_or("", String::as_str);
        let revealing = act.verb.discloses;
        let Found::One(card) = self.reader.find_card(subject, &[], act.secret || revealing) else {
            return Vec::new();
        };
        let lines = self
            .reader
            .under::<CardLine>(card.id)
            .filter(|(layer, ..)| !revealing || *layer == Layer::Screen);
        let mut choices: Vec<Choice> = lines
            .map(|(layer, number, line)| (line_number(layer, number), excerpt(&line.text)))
            .collect();
        choices.extend(revealing.then(|| ("all".into(), "every secret line".into())));
        choices
    }
}
