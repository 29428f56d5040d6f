//! The drawings of places, monsters and things, and the words that suggest each.

use garou_rules::model::Kind;
use std::sync::LazyLock;

const HOUSES: [&str; 5] =
    ["place-house", "place-hall", "place-cottage", "place-loft", "place-cabin"];
const WOLVES: [&str; 5] =
    ["beast-werewolf", "beast-wolf", "beast-howler", "beast-paw", "beast-fangs"];
/// What a word may be joined to and still be itself, as in `schoolhouse`.
const ENDINGS: [&str; 8] = ["", "s", "es", "house", "yard", "works", "shop", "room"];
/// A shorter word is not sought at the end of another, as `mill` is in `gristmill`.
const SHORTEST_STEM: usize = 4;

struct Drawing {
    name: &'static str,
    words: Vec<&'static str>,
}

static DRAWINGS: LazyLock<Vec<Drawing>> = LazyLock::new(|| {
    let rows = include_str!("catalogue.txt").lines().filter(|row| !row.starts_with('#'));
    let drawing = |row: &'static str| {
        let mut columns = row.split_whitespace();
        Some(Drawing { name: columns.next()?, words: columns.skip(1).collect() })
    };
    rows.filter_map(drawing).collect()
});

/// How well a name suggests a drawing. The greater is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_clear: bool,
    /// Where in the name it ends: the Mill Pond is a pond.
    position: usize,
    length: usize,
}

fn is_like(word: &str, stem: &str) -> bool {
    word.strip_prefix(stem).is_some_and(|rest| ENDINGS.contains(&rest))
        || (stem.len() >= SHORTEST_STEM && word.ends_with(stem))
}

fn fit(name: &[String], listed: &str) -> Option<Fit> {
    let phrase = listed.trim_start_matches('~');
    let ends_at = |position: &usize| match phrase.split_once('-') {
        Some((first, last)) => {
            *position > 0 && name[position - 1] == first && name[*position] == last
        }
        None => is_like(&name[*position], phrase),
    };
    let position = (0..name.len()).rfind(ends_at)?;
    Some(Fit { is_clear: phrase == listed, position, length: phrase.len() })
}

/// The start of the names of the drawings that suit a kind.
fn family(kind: Kind) -> &'static str {
    match kind {
        Kind::Place | Kind::Scene => "place-",
        Kind::Wolf => "beast-",
        _ => "thing-",
    }
}

fn of_family(start: &'static str) -> impl Iterator<Item = &'static Drawing> {
    DRAWINGS.iter().filter(move |drawing| drawing.name.starts_with(start))
}

fn best(family: &'static str, name: &[String]) -> Option<&'static str> {
    let fits = of_family(family).filter_map(|drawing| {
        let best = drawing.words.iter().filter_map(|listed| fit(name, listed)).max()?;
        Some((best, drawing.name))
    });
    fits.max().map(|(_, name)| name)
}

/// Any drawing can be chosen for any card.
pub fn chosen(kind: Kind, words: &[String]) -> Option<&'static str> {
    if words.is_empty() {
        return None;
    }
    best(family(kind), words).or_else(|| best("", words))
}

/// `number` picks among those that would do equally well.
pub fn guessed(kind: Kind, name: &[String], number: usize) -> &'static str {
    let otherwise = match kind {
        Kind::Place => HOUSES[number % HOUSES.len()],
        Kind::Wolf => WOLVES[number % WOLVES.len()],
        Kind::Thing => "thing-bag",
        Kind::Scene => "sign-scene",
        Kind::Thread => return "sign-thread",
        Kind::Lore => return "sign-lore",
        Kind::Family | Kind::Pc | Kind::Npc => return "sign-family",
    };
    let is_plain = |found: &&str| ["place-house", "beast-wolf", "beast-werewolf"].contains(found);
    // Three houses, or three wolves, should not look alike.
    best(family(kind), name).filter(|found| !is_plain(found)).unwrap_or(otherwise)
}

/// For a game whose monsters are not werewolves.
pub fn monster(name: &[String], number: usize) -> &'static str {
    const MONSTERS: [&str; 4] = ["beast-stranger", "beast-ghost", "beast-corpse", "beast-reaper"];
    best(family(Kind::Wolf), name).unwrap_or(MONSTERS[number % MONSTERS.len()])
}

fn first_word(drawing: &'static Drawing) -> &'static str {
    drawing.words.first().map_or("", |word| word.trim_start_matches('~'))
}

/// The word that chooses a drawing.
pub fn word_for(name: &str) -> &'static str {
    DRAWINGS.iter().find(|drawing| drawing.name == name).map_or("", first_word)
}

pub fn words_for(kind: Kind) -> Vec<&'static str> {
    of_family(family(kind)).map(first_word).collect()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    DRAWINGS.iter().map(|drawing| drawing.name)
}
