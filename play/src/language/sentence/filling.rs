//! One way to fill a field.

use garou_rules::model::Card;

#[derive(Clone, Default)]
pub struct Filling {
    /// The token after its last.
    pub end: usize,
    pub field: &'static str,
    /// Free words leave it empty, and are copied from the line only if their reading is kept.
    pub value: String,
    pub cost: u32,
    pub is_sure: bool,
    /// Its words are taken as they stand, and are not a name or a number.
    pub is_free: bool,
    pub extras: Extras,
}

/// What else the words of a slot give.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// The verb's other fields, with their values.
    pub fields: Vec<(&'static str, String)>,
    /// The card that they name, where it has yet to be made.
    pub newcomer: Option<Card>,
    /// They say more than the fields hold, so they are narrated too.
    pub is_told: bool,
}
