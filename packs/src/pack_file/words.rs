//! A pack's own words for its monster and its cards.

use super::tree::{Node, Read};
use crate::limits;
use garou_play::language::Verb;
use garou_play::verbs::CATALOGUE;
use garou_rules::model::Kind;
use garou_rules::names::fold;
use garou_rules::pack::Words;

/// The keys of each kind's word, for one card and for several.
const KIND_WORDS: [(Kind, &str, &str); 8] = [
    (Kind::Pc, "pc", "pcs"),
    (Kind::Npc, "npc", "npcs"),
    (Kind::Family, "family", "families"),
    (Kind::Place, "place", "places"),
    (Kind::Thing, "thing", "things"),
    (Kind::Thread, "thread", "threads"),
    (Kind::Scene, "scene", "scenes"),
    (Kind::Lore, "lore-card", "lore-cards"),
];

/// Whether it has letters or digits, and no punctuation but hyphens and apostrophes.
pub fn is_plain(word: &str) -> bool {
    let is_punctuation = |next: char| next.is_ascii_punctuation() && !"-'".contains(next);
    !word.contains(is_punctuation) && !fold(word).is_empty()
}

fn word(node: &Node) -> Read<String> {
    let word = node.text(limits::PACK_WORD_CHARS)?;
    if !is_plain(&word) {
        return Err(node.flaw(
            "this goes into sentences and typed lines. Write a word or two, with no punctuation.",
        ));
    }
    Ok(word)
}

/// A key that goes with another. What an extended pack said of its own word does not hold for a new one.
fn going_with<'a>(section: &'a Node, singular_key: &str, key: &str) -> Option<&'a Node> {
    let depth = section.get(singular_key).map_or(usize::MAX, |singular| singular.source.depth);
    section.get(key).filter(|node| node.source.depth <= depth)
}

struct Noun {
    singular: Option<String>,
    plural: Option<String>,
}

fn noun(section: &Node, singular_key: &str, plural_key: &str) -> Read<Noun> {
    let singular = section.get(singular_key).map(word).transpose()?;
    let given = going_with(section, singular_key, plural_key).map(word).transpose()?;
    Ok(Noun { plural: given.or(singular.as_deref().map(plural)), singular })
}

pub fn read(section: &Node) -> Read<Words> {
    let mut keys = vec!["monster", "monsters", "verb"];
    keys.extend(KIND_WORDS.iter().flat_map(|(_, singular, plural)| [*singular, *plural]));
    section.section(&keys)?;

    let mut words = Words::default();
    for (kind, singular_key, plural_key) in KIND_WORDS {
        let Noun { singular, plural } = noun(section, singular_key, plural_key)?;
        words.one.extend(singular.map(|word| (kind, word)));
        words.several.extend(plural.map(|word| (kind, word)));
    }

    let monster = noun(section, "monster", "monsters")?;
    words.monsters = monster.plural.unwrap_or(words.monsters);
    if let Some(monster) = monster.singular {
        let last = monster.rsplit([' ', '-']).next().unwrap_or_default().to_lowercase();
        let is_free = could_be_a_verb(&last) && verb_called(&last).is_none();
        words.wolf = if is_free { last } else { "monster".into() };
        words.monster = monster;
    }

    if let Some(node) = going_with(section, "monster", "verb") {
        words.wolf = word(node)?.to_lowercase();
        if !could_be_a_verb(&words.wolf) {
            return Err(node
                .flaw("a verb is one word, of letters only. Choose another, such as \"beast\"."));
        }
    }
    Ok(words)
}

pub fn plural(word: &str) -> String {
    // A short word in capitals is taken for initials, as in "PCs".
    if word.len() > 3 && word.chars().all(|letter| letter.is_ascii_uppercase()) {
        return plural(&word.to_lowercase()).to_uppercase();
    }
    let is_after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'o', 'u']);
    match word.strip_suffix('y').filter(is_after_consonant) {
        Some(stem) => format!("{stem}ies"),
        None if word.ends_with("wolf") => format!("{}ves", word.trim_end_matches('f')),
        None if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        None => format!("{word}s"),
    }
}

fn could_be_a_verb(word: &str) -> bool {
    let folded = fold(word);
    !folded.is_empty() && folded.chars().all(char::is_alphabetic)
}

/// The verb, other than the monster's, that has this name or alias.
fn verb_called(word: &str) -> Option<&'static Verb> {
    let folded = fold(word);
    let mut others = CATALOGUE.verbs().filter(|verb| !verb.is_named_by_packs());
    others.find(|verb| verb.name == folded || verb.aliases.contains(&folded.as_str()))
}

/// A pack's own verb wins over one of Garou's, which its author may not have meant.
pub fn hidden_verb(words: &Words) -> Option<String> {
    let hidden = verb_called(&words.wolf)?;
    Some(format!(
        "\"{}\" makes a monster's card at this table, and no longer stands for the verb \"{}\". To keep both, set another \"verb\" under [words].",
        words.wolf, hidden.name
    ))
}
