//! What a verb is, how a line becomes an act, and the turn in which a verb decides it.
//!
//! A verb reads through its [`Turn`] and writes a [`Draft`]. It touches no socket, file, clock or
//! global random source, and changes nothing itself, so a refusal or a rehearsal leaves no trace.

pub mod complete;
mod draft;
mod field;
pub mod help;
mod lookup;
pub mod parse;
mod turn;

pub use draft::{Draft, Errand};
pub use field::{Field, Takes};
pub use lookup::{MOST_LISTED, choose, unmatched};
pub use turn::{Occasion, Turn};

use crate::pack::Pack;
use crate::seats::Rule;
use garou_protocol::Offer;

/// Why a turn stopped short.
#[derive(Debug, Default)]
pub struct Refusal {
    /// The cause and the way out.
    pub text: String,
    pub offers: Vec<Offer>,
    /// A rehearsal reached the dice or the seal, which it may not look at.
    pub at_the_dice: bool,
}

impl Refusal {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.offers.extend(offers);
        self
    }
}

pub type Ruling<T = ()> = Result<T, Refusal>;

/// A [`Refusal`], worded like `format!`.
macro_rules! refusal {
    ($($wording:tt)*) => { $crate::verb::Refusal::new(format!($($wording)*)) };
}

/// Returns a [`Refusal`], worded like `format!`.
macro_rules! refuse {
    ($($wording:tt)*) => { return Err($crate::verb::refusal!($($wording)*)) };
}
pub(crate) use {refusal, refuse};

/// Who may use a verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Anybody,
    /// The GM, or anybody at a table with none.
    Gm,
    /// The GM, at a table that has one.
    Screen,
    Host,
}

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
    pub about: &'static str,
    pub example: &'static str,
    pub fields: &'static [Field],
    pub who: Who,
    pub needs: Needs,
    pub may_be_secret: bool,
    /// It lets a secret out on purpose, so a name means the hidden card first.
    pub is_way_out: bool,
    /// It changes no record and logs nothing.
    pub reads: bool,
    /// Its answer can be long, so it is not drawn up at every keystroke for a hint.
    pub lists: bool,
    /// It is the way back from another seat's sight, so the GM needs no screen for it.
    pub changes_sight: bool,
    pub run: fn(&mut Turn) -> Ruling,
}

impl Verb {
    pub const fn new(name: &'static str, run: fn(&mut Turn) -> Ruling) -> Self {
        Self {
            name,
            aliases: &[],
            about: "",
            example: name,
            fields: &[],
            who: Who::Anybody,
            needs: Needs::Nothing,
            may_be_secret: false,
            is_way_out: false,
            reads: false,
            lists: false,
            changes_sight: false,
            run,
        }
    }

    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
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

    pub const fn way_out(self) -> Self {
        Self { is_way_out: true, ..self }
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

    /// It makes the monster's cards, and a pack gives it another name.
    pub fn is_named_by_packs(&self) -> bool {
        self.name == "wolf"
    }

    /// Any act may be made for another PC, though only some verbs list the key.
    pub fn field(&self, name: &str) -> Option<&'static Field> {
        let listed = self.fields.iter().find(|field| field.name == name);
        listed.or((name == Field::AS.name && !self.reads).then_some(&Field::AS))
    }

    /// What a table with this pack calls it.
    pub fn name_in<'a>(&self, pack: &'a Pack) -> &'a str {
        if self.is_named_by_packs() { &pack.words.wolf } else { self.name }
    }

    pub fn is_in(&self, pack: &Pack) -> bool {
        self.needs != Needs::Night || pack.night.is_some()
    }
}
