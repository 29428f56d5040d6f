//! An act: a verb and the values of its fields, from a line or from a form.

use super::refusals::{no_such_field, unknown_verb};
use super::text::{NAME_BYTES, checked, checked_name, list, tidy, with_paragraphs};
use crate::language::{Field, Takes, Verb, Viewpoint};
use crate::limits;
use garou_protocol::{Line, Offer, Role, plain};
use garou_rules::model::Layer;
use garou_rules::names::{Found, fold};
use garou_rules::pack::Pack;
use garou_rules::queries::CardQueries;
use garou_rules::table::Reader;
use garou_wording::words::{Call, Ruling, never_secret, refusal, span, words};
use std::collections::BTreeMap;

/// A line or a form, split into its verb's fields.
#[derive(Clone)]
pub struct ParsedLine {
    pub verb: &'static Verb,
    pub secret: bool,
    /// Only a key that still waits for its value is empty, and the act is then incomplete.
    pub fields: BTreeMap<&'static str, String>,
    /// The steps that follow this one, in the same act.
    pub then: Vec<Self>,
}

impl PartialEq for ParsedLine {
    fn eq(&self, other: &Self) -> bool {
        self.verb.name == other.verb.name && self.fields == other.fields && self.then == other.then
    }
}

impl ParsedLine {
    /// One act of these steps, if there are any.
    pub fn of_steps(steps: Vec<Self>) -> Option<Self> {
        let mut steps = steps.into_iter();
        let first = steps.next()?;
        Some(Self { then: steps.collect(), ..first })
    }

    /// Each by itself, starting with this one.
    pub fn steps(&self) -> Vec<Self> {
        let first = Self { then: Vec::new(), fields: self.fields.clone(), ..*self };
        [first].into_iter().chain(self.then.iter().cloned()).collect()
    }

    pub fn verbs(&self) -> impl Iterator<Item = &'static Verb> {
        [self.verb].into_iter().chain(self.then.iter().map(|step| step.verb))
    }

    /// How many of its steps do more than tell what happens.
    pub fn moves(&self) -> usize {
        let only_tells = |step: &Self| {
            step.verb.is_narration() || (step.verb.name == "outcome" && step.fields.len() < 2)
        };
        [self].into_iter().chain(&self.then).filter(|step| !only_tells(step)).count()
    }

    pub fn is_only_narration(&self) -> bool {
        self.verb.is_narration() && self.then.is_empty()
    }
    pub fn new<'a>(
        verb: &'static Verb,
        secret: bool,
        values: impl Iterator<Item = (&'static Field, &'a str)>,
    ) -> Ruling<Self> {
        let mut fields = BTreeMap::new();
        for (field, value) in values {
            let value = tidy(value);
            check_size(verb, field, &value)?;
            if !value.is_empty() {
                fields.insert(field.name, value);
            }
        }
        Ok(Self { verb, secret, fields, then: Vec::new() })
    }

    /// Checks an act that a form made.
    pub fn from_form(form: &garou_protocol::Act, viewpoint: Viewpoint) -> Ruling<Self> {
        let Viewpoint { pack, catalogue, .. } = viewpoint;
        let word = checked_name(&form.verb)?;
        let verb =
            catalogue.verb(&word, pack).ok_or_else(|| unknown_verb(&word, &word, viewpoint))?;
        let mut values = Vec::new();
        for (name, value) in &form.fields {
            let field = verb.field(name).ok_or_else(|| no_such_field(verb, name))?;
            let value = if verb.is_narration() { &with_paragraphs(value) } else { value };
            values.push((field, checked(value)?));
        }
        if form.secret && !verb.may_be_secret && !verb.is_secret_itself() {
            return Err(never_secret(verb.name));
        }
        let secret = form.secret && verb.may_be_secret;
        let texts = values.iter().map(|(field, value)| (*field, value.as_str()));
        let mut act = Self::new(verb, secret, texts)?;
        // A form with nobody picked does not mean everybody, nor one with no line the whole card.
        for (field, _) in &values {
            if field.takes == Takes::Line || (verb.discloses && field.takes == Takes::Seat) {
                act.fields.entry(field.name).or_default();
            }
        }
        Ok(act)
    }

    pub fn to_form(&self, pack: &Pack) -> garou_protocol::Act {
        garou_protocol::Act {
            verb: self.verb.name_in(pack).to_owned(),
            fields: self
                .fields
                .iter()
                .map(|(name, value)| (name.to_string(), value.clone()))
                .collect(),
            secret: self.secret,
        }
    }

    /// The line that would be typed for it.
    pub fn to_line(&self, pack: &Pack) -> String {
        plain(&self.marked(pack))
    }

    /// The same with its verbs and names marked. Several steps stand each in square brackets.
    pub fn marked(&self, pack: &Pack) -> Line {
        if self.then.is_empty() {
            return self.to_call(pack).marked();
        }
        let steps = self.steps().into_iter().enumerate();
        let bracketed = |(index, step): (usize, Self)| {
            words![(index > 0).then_some(" "), "[", step.to_call(pack).marked(), "]"]
        };
        steps.flat_map(bracketed).collect()
    }

    /// An offer that sends it as it is.
    pub fn to_offer(&self, pack: &Pack, label: impl Into<String>) -> Offer {
        Offer { line: self.to_line(pack), ..self.to_call(pack).complete(label) }
    }

    /// Its first step.
    pub fn to_call(&self, pack: &Pack) -> Call {
        let mut call = Call::to(self.verb.name_in(pack)).secretly(self.secret);
        let text = self.fields.get(Field::TEXT);
        let needs_a_subject = self.verb.field(Field::SUBJECT).is_some_and(|field| field.required);
        if let Some(subject) = self.fields.get(Field::SUBJECT) {
            call = call.subject(subject);
        } else if needs_a_subject && text.is_some() {
            call = call.subject("");
        }
        if let Some(text) = text {
            let is_prose =
                self.verb.field(Field::TEXT).is_some_and(|field| field.takes == Takes::Text);
            call = call.text_in_role(span(if is_prose { Role::Plain } else { Role::Name }, text));
        }
        for (name, value) in &self.fields {
            let Some(field) = self.verb.field(name).filter(|field| field.is_key()) else {
                continue;
            };
            let role = if field.takes == Takes::Text { Role::Plain } else { Role::Name };
            call = call.key_in_role(field.name, span(role, value));
        }
        call
    }

    /// The act for each card of its subject, when that is a list. One hidden card hides them all.
    pub fn for_each(&self, reader: Reader) -> Option<Vec<Self>> {
        let subject = self.fields.get(Field::SUBJECT)?;
        if !self.verb.is_for_each || !subject.contains(';') {
            return None;
        }
        let names = list(subject);
        if names.len() < 2 || could_be_a_card(reader, subject) {
            return None;
        }

        let is_hidden = |typed: &&str| {
            let found = reader.find_card(typed, &[], false);
            matches!(found, Found::One(card) if card.layer == Layer::Screen)
        };
        let secret = self.secret || names.iter().any(is_hidden);
        let act_on = |typed: &str| {
            let mut fields = self.fields.clone();
            fields.insert(Field::SUBJECT, typed.to_owned());
            Self { verb: self.verb, fields, secret, then: Vec::new() }
        };
        Some(names.into_iter().map(act_on).collect())
    }

    /// A required field that is not there, or else a key that waits for its value.
    pub fn missing_field(&self) -> Option<&'static Field> {
        let is_given = |name: &&str| self.fields.contains_key(name);
        let is_needed = |field: &&Field| {
            field.required && !is_given(&field.name) && !field.waived_by.iter().any(is_given)
        };
        self.verb.fields.iter().find(is_needed).or_else(|| {
            let (left_empty, _) = self.fields.iter().find(|(_, value)| value.is_empty())?;
            self.verb.field(left_empty)
        })
    }
}

/// Refuses a text, a list or a name that is over its limit.
fn check_size(verb: &Verb, field: &Field, value: &str) -> Ruling {
    let length = value.chars().count();
    if length > limits::TEXT_CHARS {
        let cause = refusal!("A text may have at most 4,000 characters, and that has {length}.");
        return Err(cause.remedy("Split it in two."));
    }

    let is_a_list = field.list || (verb.is_for_each && value.contains(';'));
    let items = if is_a_list { list(value) } else { vec![value] };
    if items.len() > limits::LIST_ITEMS {
        let cause = refusal!("A list may have at most {} items.", limits::LIST_ITEMS);
        return Err(cause.remedy("Shorten it.").conclusive());
    }

    // A problem may be followed by its die.
    let longest = limits::NAME_CHARS + " well-prepared".len();
    if !field.takes.may_be_long() && items.iter().any(|item| item.chars().count() > longest) {
        let cause = refusal!("A name may have at most {} characters.", limits::NAME_CHARS);
        return Err(cause.remedy("Put the rest after a colon."));
    }
    Ok(())
}

pub fn could_be_a_card(reader: Reader, typed: &str) -> bool {
    typed.len() <= NAME_BYTES
        && !fold(typed).is_empty()
        && !matches!(reader.find_card(typed, &[], false), Found::Nothing(_))
}

/// `suspect hugo` names only the person, so its form has him there and asks for the werewolf.
pub fn with_the_card_in_its_field(mut act: ParsedLine, reader: Reader) -> ParsedLine {
    if let Some(Takes::Card(subject_kinds)) = act.verb.takes(Field::SUBJECT)
        && let Some(Takes::Card(text_kinds)) = act.verb.takes(Field::TEXT)
        && let Some(typed) = act.fields.get(Field::SUBJECT).cloned()
        && !act.fields.contains_key(Field::TEXT)
    {
        let fits =
            |kinds| !matches!(reader.find_card(&typed, kinds, act.secret), Found::Nothing(_));
        if fits(text_kinds) && !fits(subject_kinds) {
            act.fields.remove(Field::SUBJECT);
            act.fields.insert(Field::TEXT, typed);
        }
    }
    act
}
