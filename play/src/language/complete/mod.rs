//! Ways to go on with a half-typed line, from what the seat may read.

mod choices;

use crate::language::parse::{Caret, ParsedLine};
use crate::language::sentence::Opening;
use crate::language::{Catalogue, Field, Takes, Verb, parse};
use crate::limits::COMPLETIONS;
use choices::Choice;
use garou_protocol::Completion;
use garou_rules::model::{Kind, SeatId};
use garou_rules::names::{Query, fold};
use garou_rules::pack::Pack;
use garou_rules::table::Reader;
use garou_wording::words::{PackWords, excerpt};

/// How many of a sentence's openings are completed.
const MOST_OPENINGS: usize = 9;

pub struct Completer<'a> {
    pub pack: &'a Pack,
    pub catalogue: Catalogue,
    pub reader: Reader<'a>,
    pub seat: SeatId,
}

impl Completer<'_> {
    /// Completions that each replace the whole line.
    pub fn line(
        &self,
        line: &str,
        parsed: Option<&(ParsedLine, Option<Caret>)>,
    ) -> Vec<Completion> {
        let (word, end) = parse::first_word(line, 0);
        if end == line.len() && word != "?" {
            return self.first_word(word);
        }
        let Some((act, caret)) = parsed else { return Vec::new() };

        let mut found = match caret {
            Some(caret) => self.last_field(line, act, *caret),
            None => Vec::new(),
        };
        let (second_word, second_end) = parse::first_word(line, end);
        if word.eq_ignore_ascii_case("secret") && second_end == line.len() {
            found.extend(self.verbs(second_word, "secret ", |verb| verb.may_be_secret));
        }
        found.extend(self.keys(line, act));
        found
    }

    /// Verbs, or failing those, whoever a sentence could start with.
    fn first_word(&self, typed: &str) -> Vec<Completion> {
        let verbs = self.verbs(typed, "", |_| true);
        if !verbs.is_empty() || typed.len() < 2 {
            return verbs;
        }
        let cards = self.cards(&Query::new(&excerpt(typed)), Kind::MOVERS);
        let complete =
            |Choice { value, about }| Completion { text: format!("{value} "), label: value, about };
        cards.into_iter().map(complete).collect()
    }

    /// The whole line, with each value for the field that it ends in.
    fn last_field(
        &self,
        line: &str,
        act: &ParsedLine,
        Caret { field, start }: Caret,
    ) -> Vec<Completion> {
        let before = line[..start].trim_end();
        let space = if before.ends_with('=') { "" } else { " " };
        let needs_a_text = act.verb.field(Field::TEXT).is_some_and(|text| text.required);
        let after = if field.name == Field::SUBJECT && needs_a_text { ": " } else { "" };
        let mut found = self.field(act, field, &line[start..]);
        for completion in &mut found {
            completion.text = format!("{before}{space}{}{after}", completion.text);
        }
        found
    }

    /// For a sentence: the names that could be what its last words begin.
    pub fn sentence(&self, line: &str, openings: &[Opening]) -> Vec<Completion> {
        let mut found = Vec::<Completion>::new();
        let mut tried = Vec::new();
        for &Opening { verb, field, start } in openings {
            let is_worth_trying = field.takes.is_a_known_name()
                && !tried.contains(&(field.takes, start))
                && tried.len() < MOST_OPENINGS
                && verb.is_open_to(self.pack, self.reader, self.seat);
            if !is_worth_trying {
                continue;
            }
            tried.push((field.takes, start));

            let act =
                ParsedLine { verb, secret: false, fields: Default::default(), then: Vec::new() };
            for Choice { value, about } in self.choices(&act, field.takes, &line[start..]) {
                let text = with_one_article(&line[..start], &value);
                let is_new = found.iter().all(|known| known.label != value);
                if is_new && !text.eq_ignore_ascii_case(line) {
                    found.push(Completion { label: value, about, text });
                }
            }
        }
        found.truncate(COMPLETIONS);
        found
    }

    /// The seat's verbs that `typed` could be the start of, the likeliest first.
    fn verbs(&self, typed: &str, before: &str, fits: fn(&Verb) -> bool) -> Vec<Completion> {
        let typed = fold(&excerpt(typed));
        let is_open =
            |verb: &&Verb| fits(verb) && verb.is_open_to(self.pack, self.reader, self.seat);
        let is_exactly = |verb: &Verb| {
            verb.name_in(self.pack) == typed || verb.aliases.contains(&typed.as_str())
        };
        let is_sought =
            |verb: &Verb| verb.sought_as.split(' ').any(|word| word == typed && !word.is_empty());

        let mut verbs: Vec<&Verb> = self.catalogue.verbs().filter(is_open).collect();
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
    fn keys(&self, line: &str, act: &ParsedLine) -> Vec<Completion> {
        let (before, word) = line.rsplit_once(' ').unwrap_or((line, ""));
        let is_in_prose = act.verb.takes(Field::TEXT) == Some(Takes::Text)
            && act.fields.contains_key(Field::TEXT);
        // A menu at every word of a sentence would only distract.
        if word.is_empty() || (is_in_prose && word.len() <= 2) || !before.contains(' ') {
            return Vec::new();
        }

        let is_unused = |field: &&Field| field.is_key() && !act.fields.contains_key(field.name);
        let unused = act.verb.fields.iter().filter(is_unused);
        let complete = |field: &Field| {
            let label = field.typed_with("");
            let text = format!("{before} {label}");
            Completion { label, about: self.pack.reword(field.label), text }
        };
        unused.filter(|field| field.name.starts_with(word)).map(complete).collect()
    }

    /// Completions that each replace the whole field.
    pub fn field(&self, act: &ParsedLine, field: &Field, typed: &str) -> Vec<Completion> {
        let last_item_start = match typed.rfind(parse::separator(typed)) {
            Some(separator) if field.list => separator + 1,
            _ => 0,
        };
        let (earlier, last_item) = typed.split_at(last_item_start);
        let earlier = earlier.trim();
        let space = if earlier.is_empty() { "" } else { " " };

        let listed = parse::list(earlier);
        let is_new = |choice: &Choice| !listed.contains(&choice.value.as_str());
        let complete = |Choice { value, about }| Completion {
            text: format!("{earlier}{space}{value}"),
            label: value,
            about,
        };
        let choices = self.choices(act, field.takes, last_item);
        choices.into_iter().filter(is_new).take(COMPLETIONS).map(complete).collect()
    }
}

/// "go to the " and "The mill" make "go to The mill".
fn with_one_article(before: &str, name: &str) -> String {
    let article = "the ";
    let name_has_it =
        name.get(..article.len()).is_some_and(|start| start.eq_ignore_ascii_case(article));
    let is_doubled = name_has_it && before.to_ascii_lowercase().ends_with(" the ");
    let before = if is_doubled { &before[..before.len() - article.len()] } else { before };
    format!("{before}{name}")
}
