//! What a verb declares about itself.

use crate::language::{Field, Run, Takes};
use garou_rules::act::Who;
use garou_rules::model::{Kind, Rule, SeatId};
use garou_rules::pack::Pack;
use garou_rules::queries::{HardNightQueries, SeatQueries};
use garou_rules::table::Reader;
use garou_wording::words::Manner;

/// What a table needs for a verb to make sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    /// A pack with a night that loops.
    Night,
    Rule(Rule),
}

/// A verb. Its texts may say `{monster}` and `{wolf}` for the pack's words.
pub struct Verb {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// Words that a sentence may start with instead. Unlike an alias, one is no part of a short line.
    pub synonyms: &'static [&'static str],
    /// Other ways to say it. `sentence/phrasing.rs` explains how they are written.
    pub says: &'static [&'static str],
    /// Ways that could as well be something else, and so are only offered.
    pub may_mean: &'static [&'static str],
    /// More words that the list of verbs is searched by.
    pub sought_as: &'static str,
    pub about: &'static str,
    /// The same for somebody who points, where `about` quotes a line or a key.
    pub brief: Option<&'static str>,
    pub example: &'static str,
    pub fields: &'static [Field],
    pub who: Who,
    pub needs: Needs,
    pub may_be_secret: bool,
    /// It goes behind the screen unasked, at a table that has one.
    pub is_always_secret: bool,
    /// It lets a secret out on purpose, so a name means the hidden card first.
    pub discloses: bool,
    /// It changes no record and logs nothing.
    pub reads: bool,
    /// Its answer can be long, so it is not drawn up at every keystroke for a hint.
    pub lists: bool,
    /// It is the way back from another seat's sight, so the GM needs no screen for it.
    pub changes_sight: bool,
    /// Its short line takes almost any words, so one that works may still have a likelier reading.
    pub takes_any_words: bool,
    /// Its subject may be several cards with semicolons between, and it is done for each in one act.
    pub is_for_each: bool,
    /// It says how things are, so with a person and a monster in it, it may say who the monster is.
    pub asserts: bool,
    /// It can be one of several things that a line says, and can bring new cards with it.
    pub is_a_clause: bool,
    /// Its text is the very words that were said or asked, which no narration need repeat.
    pub quotes: bool,
    /// The kind of card that it makes.
    pub makes: Option<Kind>,
    /// Its time is in the future.
    pub foretells: bool,
    /// It wins something by saying so, so a hard night does not offer it.
    pub is_saying_so: bool,
    pub run: Run,
}

impl Verb {
    pub const fn new(name: &'static str, run: Run) -> Self {
        Self {
            name,
            aliases: &[],
            synonyms: &[],
            says: &[],
            may_mean: &[],
            sought_as: "",
            about: "",
            brief: None,
            example: name,
            fields: &[],
            who: Who::Anybody,
            needs: Needs::Nothing,
            may_be_secret: false,
            is_always_secret: false,
            discloses: false,
            reads: false,
            lists: false,
            changes_sight: false,
            takes_any_words: false,
            is_for_each: false,
            asserts: false,
            is_a_clause: false,
            quotes: false,
            makes: None,
            foretells: false,
            is_saying_so: false,
            run,
        }
    }

    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn brief(self, brief: &'static str) -> Self {
        Self { brief: Some(brief), ..self }
    }

    pub fn about_for(&self, manner: Manner) -> &'static str {
        match (self.brief, manner) {
            (Some(brief), Manner::Pointing) => brief,
            _ => self.about,
        }
    }

    pub const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn synonyms(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    pub const fn says(self, says: &'static [&'static str]) -> Self {
        Self { says, ..self }
    }

    pub const fn may_mean(self, may_mean: &'static [&'static str]) -> Self {
        Self { may_mean, ..self }
    }

    pub const fn sought_as(self, sought_as: &'static str) -> Self {
        Self { sought_as, ..self }
    }

    pub const fn takes_any_words(self) -> Self {
        Self { takes_any_words: true, ..self }
    }

    pub const fn for_each(self) -> Self {
        Self { is_for_each: true, ..self }
    }

    pub const fn asserts(self) -> Self {
        Self { asserts: true, ..self }
    }

    pub const fn or_as_a_clause(self) -> Self {
        Self { is_a_clause: true, ..self }
    }

    pub const fn quotes(self) -> Self {
        Self { quotes: true, ..self }
    }

    pub const fn makes(self, kind: Kind) -> Self {
        Self { makes: Some(kind), is_a_clause: true, ..self }
    }

    pub const fn by_saying_so(self) -> Self {
        Self { is_saying_so: true, ..self }
    }

    pub const fn foretells(self) -> Self {
        Self { foretells: true, ..self }
    }

    pub const fn fields(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    pub const fn only(self, who: Who) -> Self {
        Self { who, ..self }
    }

    pub const fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }

    pub const fn at_night(self) -> Self {
        self.needs(Needs::Night)
    }

    pub const fn or_secretly(self) -> Self {
        Self { may_be_secret: true, ..self }
    }

    pub const fn behind_any_screen(self) -> Self {
        Self { is_always_secret: true, ..self }
    }

    pub const fn discloses(self) -> Self {
        Self { discloses: true, ..self }
    }

    pub const fn reads(self) -> Self {
        Self { reads: true, ..self }
    }

    pub const fn lists(self) -> Self {
        Self { reads: true, lists: true, ..self }
    }

    pub const fn changes_sight(self) -> Self {
        Self { reads: true, changes_sight: true, ..self }
    }

    /// Its name is also the grammar's word for "behind the screen".
    pub fn is_secret_itself(&self) -> bool {
        self.name == "secret"
    }

    /// It is what words that nothing else accounts for are offered as.
    pub fn is_narration(&self) -> bool {
        self.name == "write"
    }

    /// It makes the monster's cards, and a pack gives it another name.
    pub fn is_named_by_packs(&self) -> bool {
        self.name == "wolf"
    }

    /// Any act may be made for another PC, though only some verbs list the key.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        let listed = self.fields.iter().find(|field| field.name == name);
        if listed.is_none() && name == Field::AS.name && !self.reads {
            return Some(&Field::AS);
        }
        listed
    }

    /// What its field of this name takes, if it has one.
    pub fn takes(&self, field: &str) -> Option<Takes> {
        self.field(field).map(|field| field.takes)
    }

    /// What a table with this pack calls it.
    pub fn name_in<'a>(&self, pack: &'a Pack) -> &'a str {
        if self.is_named_by_packs() { &pack.words.wolf } else { self.name }
    }

    pub fn is_open_to(&self, pack: &Pack, reader: Reader, seat: SeatId) -> bool {
        self.is_in(pack)
            && !matches!(self.needs, Needs::Rule(rule) if !reader.rule(rule))
            && self.who.check(reader, seat).is_ok()
            && seat != SeatId::NOBODY
            && !(self.is_saying_so && reader.is_hard_night())
    }

    pub fn is_in(&self, pack: &Pack) -> bool {
        self.needs != Needs::Night || pack.night.is_some()
    }
}
