//! What a reading pays for each word that it does not account for. The cheapest is the likeliest.

use super::nouns::Fit;

/// A word of a new name, and more if it has no capital.
pub const NAME: u32 = 5;
pub const SMALL_NAME: u32 = 4;
/// A word after a comma or a full stop, which the act does without.
pub const REMARK: u32 = 11;
pub const TEXT: u32 = 10;
/// A word that is narrated beside a move, and one of a text whose gist has been caught.
pub const TOLD: u32 = 9;
pub const GIST: u32 = 8;
/// A card that has to be made, and each word that names it.
pub const NEWCOMER: u32 = 4;
pub const NEWCOMER_WORD: u32 = 2;
pub const CLAUSE: u32 = 1;
/// A word about somebody who has just been brought in.
pub const DESCRIPTION: u32 = 6;
/// A clause that does without the subject that it was left.
pub const SUBJECTLESS: u32 = 3;
/// It puts a reading behind narration.
pub const UNLIKELY: u32 = 35;
/// A word of a question that is plainly for the oracle.
pub const QUESTION: u32 = 2;
/// A word that a phrasing's `*` stands for.
pub const ANYTHING: u32 = 7;
/// A word that is taken for a name, though the table has none like it.
pub const UNKNOWN: u32 = 12;
/// A word that is passed over.
pub const SKIPPED: u32 = 14;
/// "Luc dies at eleven" is more likely foretold than recorded.
pub const DATED: u32 = 15;

/// "Is Luc dead" asks, and records nothing.
pub const ASKED: u32 = 40;

pub fn of(fit: Fit) -> u32 {
    match fit {
        Fit::Whole => 0,
        Fit::Part | Fit::Pronoun => 1,
        Fit::Likely => 2,
        Fit::Typo => 15,
    }
}
