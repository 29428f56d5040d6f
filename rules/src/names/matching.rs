//! From a typed name to the real ones that it may stand for.

use super::sketch::Letters;
use super::words;
use crate::names::{Sketch, fold};

/// How many near misses are worth listing.
pub const MOST_LISTED: usize = 8;

/// What a typed name stands for.
#[derive(Debug, PartialEq)]
pub enum Found<T> {
    One(T),
    Many(Vec<T>),
    /// Nothing, but these are a typo away.
    Nothing(Vec<T>),
}

/// A typed name, folded once and matched against many.
pub struct Query {
    pub folded: String,
    words: Vec<String>,
    outline: Outline,
    word_outlines: Vec<WordOutline>,
}

/// What a name must have to be like one typed word.
struct WordOutline {
    letters: Letters,
    /// How many of its letters a slip may lose.
    slips: usize,
    /// For a word that is long enough to mean something.
    insides: Option<Sketch>,
}

impl WordOutline {
    fn of(word: &str) -> Self {
        Self {
            letters: Letters::of(word),
            slips: slips_allowed(word),
            insides: is_telling(word).then(|| Sketch::of_insides(word)),
        }
    }
}

/// What an index keeps beside a folded name.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    sketch: Sketch,
    letters: Letters,
}

impl Outline {
    pub fn of(folded: &str) -> Self {
        Self { sketch: Sketch::of(folded), letters: Letters::of(folded) }
    }
}

/// How a typed name may stand to a real one.
#[derive(Clone, Copy, Debug)]
pub enum Likeness {
    Starts,
    Nearly,
    /// Either of those, or a shared word.
    Similar,
}

impl Query {
    pub fn new(typed: &str) -> Self {
        let folded = fold(typed);
        let words: Vec<String> = words(&folded).map(str::to_owned).collect();
        let outline =
            Outline { sketch: Sketch::of(&folded), letters: Letters::of(&words.concat()) };
        let word_outlines = words.iter().map(|word| WordOutline::of(word)).collect();
        Self { folded, words, outline, word_outlines }
    }

    /// Most names are ruled out by their outline, unread.
    #[inline]
    pub fn is(&self, likeness: Likeness, name: &str, outline: Outline) -> bool {
        let Outline { sketch, letters } = outline;
        let words = || self.word_outlines.iter();
        let may_start = || sketch.may_hold(self.outline.sketch);
        let may_share =
            || words().any(|word| word.insides.is_some_and(|insides| sketch.may_hold(insides)));
        let may_be_near = || {
            letters.lacks(self.outline.letters) <= MOST_SLIPS
                || words().all(|word| letters.lacks(word.letters) <= word.slips)
        };
        match likeness {
            Likeness::Starts => may_start() && self.starts(name),
            Likeness::Nearly => may_be_near() && self.nearly(name),
            Likeness::Similar => {
                ((may_start() || may_share()) && self.resembles(name))
                    || (may_be_near() && self.nearly(name))
            }
        }
    }

    /// Whether its words start words of the name, in order.
    pub fn starts(&self, name: &str) -> bool {
        let Some(first) = self.words.first() else { return name.starts_with(&self.folded) };
        name.contains(first.as_str()) && self.in_order(name, |typed, word| word.starts_with(typed))
    }

    /// Whether it would match but for a slip of the fingers.
    pub fn nearly(&self, name: &str) -> bool {
        let squeezed = |text: &str| text.replace(' ', "");
        self.in_order(name, |typed, word| word.starts_with(typed) || is_slip(typed, word))
            || (self.folded.len().abs_diff(name.len()) <= 2
                && is_slip(&squeezed(&self.folded), &squeezed(name)))
    }

    /// Whether the name shares a word that means something.
    pub fn resembles(&self, name: &str) -> bool {
        let mut telling = self.words.iter().filter(|word| is_telling(word));
        telling.any(|typed| name.contains(typed.as_str())) || self.starts(name)
    }

    /// Whether each typed word fits a later word of the name than the one before it.
    fn in_order(&self, name: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
        let has_enough = |last: usize| last == 0 || words(name).nth(last).is_some();
        let mut rest = words(name);
        self.words.len().checked_sub(1).is_some_and(has_enough)
            && self.words.iter().all(|typed| rest.any(|word| fits(typed, word)))
    }

    /// Picks among folded names. A full name wins.
    pub fn pick<N: AsRef<str>, T, I>(&self, candidates: impl Fn() -> I) -> Found<T>
    where
        I: Iterator<Item = (N, T)>,
    {
        let those = |fits: &dyn Fn(&str) -> bool| -> Vec<T> {
            candidates().filter(|(name, _)| fits(name.as_ref())).map(|(_, item)| item).collect()
        };
        let mut found = those(&|name| name == self.folded);
        if found.is_empty() && !self.folded.is_empty() {
            found = those(&|name| self.starts(name));
        }
        match found.len() {
            0 => Found::Nothing(those(&|name| self.nearly(name))),
            1 => Found::One(found.remove(0)),
            _ => Found::Many(found),
        }
    }
}

fn is_telling(word: &str) -> bool {
    word.chars().count() > 3
}

const MOST_SLIPS: usize = 2;

fn slips_allowed(typed: &str) -> usize {
    match typed.chars().count() {
        0..=2 => 0,
        3..=7 => 1,
        _ => MOST_SLIPS,
    }
}

/// Short words and numbers are too alike to call a difference a slip.
fn is_slip(typed: &str, word: &str) -> bool {
    let length = typed.chars().count();
    let allowed = slips_allowed(typed);
    // Most words share too few letters to be worth measuring. That is quadratic, and nobody
    // mistypes what is longer than a name.
    if allowed == 0
        || length > crate::limits::NAME_CHARS
        || Letters::of(word).lacks(Letters::of(typed)) > allowed
    {
        return false;
    }
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
    let close = |other: &str| {
        other.chars().count().abs_diff(length) <= allowed
            && strsim::osa_distance(typed, other) <= allowed
    };
    let start = word.char_indices().nth(length).map_or(word, |(end, _)| &word[..end]);
    let slip = (close(word) && length.max(word.len()) > 3)
        || (length > 4 && start != word && close(start));
    slip && digits(typed) == digits(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(typed: &str) -> Found<&'static str> {
        let names =
            ["Father Hugo", "Émile Roche", "Roche", "Scarred-Snout", "Jeanne d’Arc", "Door 12"];
        Query::new(typed).pick(|| names.iter().map(|name| (fold(name), *name)))
    }

    #[test]
    fn case_accents_apostrophes_and_spacing_do_not_matter() {
        assert_eq!(pick("  EMILE   roche "), Found::One("Émile Roche"));
        assert_eq!(pick("e\u{301}mile"), Found::One("Émile Roche"));
        assert_eq!(pick("jeanne d´arc"), Found::One("Jeanne d’Arc"));
        assert_eq!(pick("snout"), Found::One("Scarred-Snout"));
    }

    #[test]
    fn starts_of_words_match_in_order_and_a_full_name_wins() {
        assert_eq!(pick("fa hu"), Found::One("Father Hugo"));
        assert_eq!(pick("hu fa"), Found::Nothing(vec![]));
        assert_eq!(pick("roche"), Found::One("Roche"));
        assert_eq!(pick("roch"), Found::Many(vec!["Émile Roche", "Roche"]));
    }

    #[test]
    fn an_outline_rules_out_no_name_that_matches() {
        use rand::{RngExt, SeedableRng};
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let alphabet: Vec<char> = "aabbcdeéж漢1 '.".chars().collect();
        let mut matches = [0; 3];
        for _ in 0..5_000 {
            let mut letter = || alphabet[rng.random_range(0..alphabet.len())];
            let mut typed: Vec<char> = (0..12).map(|_| letter()).collect();
            let name = fold(&String::from_iter(&typed));
            let slips = [letter(), 'z', 'y'];
            for slip in &slips[..rng.random_range(0..4)] {
                typed[rng.random_range(0..12)] = *slip;
            }
            let typed = String::from_iter(&typed[rng.random_range(0..2)..rng.random_range(2..=12)]);
            let query = Query::new(&typed);
            let starts = query.starts(&name);
            let nearly = query.nearly(&name);
            let expected = [starts, nearly, nearly || query.resembles(&name)];
            let found = [Likeness::Starts, Likeness::Nearly, Likeness::Similar]
                .map(|likeness| query.is(likeness, &name, Outline::of(&name)));
            assert_eq!(found, expected, "{typed:?} in {name:?}");
            let is_inside = query.folded.split(' ').all(|word| name.contains(word));
            assert!(!is_inside || Sketch::of(&name).may_hold(Sketch::of_insides(&query.folded)));
            for (count, is_found) in matches.iter_mut().zip(found) {
                *count += usize::from(is_found);
            }
        }
        assert!(matches.iter().all(|count| (500..4_500).contains(count)), "{matches:?}");
    }

    #[test]
    fn a_typo_is_suggested_and_another_number_is_no_typo() {
        for typo in ["hugi", "hguo", "hgo", "fatherhugo", "fahter hugo"] {
            assert_eq!(pick(typo), Found::Nothing(vec!["Father Hugo"]), "{typo}");
        }
        assert_eq!(pick("door 13"), Found::Nothing(vec![]));
    }
}
