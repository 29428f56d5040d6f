//! The words by which notes say whom something is for.
//!
//! Marks of secrecy are read widely, since hiding too much costs little. Marks of publicity are
//! read narrowly: "The Public House" is none.

use super::kinds::sort_called;
use super::labels::{LABEL_BYTES, is_among, words_of};
use garou_rules::names::fold;
use garou_rules::pack::start::Audience;

/// These are marks wherever they stand, even in a card's name.
const SURE: &str = "secret secrets secrete secretes gm gms dm dms \
    spoiler spoilers mj gamemaster dungeonmaster spielleiter geheim geheimnis geheimnisse secreto \
    secretos segreto segreti segredo segredos confidential unrevealed";
/// These are marks in a label, but "Hidden Valley" and "Private Dupont" are names.
const LIKELY: &str = "hidden hide private privately prive privee privado privat cache cachee oculto \
    gmonly dmonly gmnotes dmnotes classified keeper keepers referee storyteller sl truth twist twists";
/// These are marks with a word such as "notes" or "only".
const ROLES: &str = "judge narrator warden master director admin author st mc ref";
const QUALIFIERS: &str =
    "note notes notizen only eyes info information infos knowledge section stuff";
const FILLER: &str = "the for s of and top du de le la nur fur is";
const PHRASES: [&str; 28] = [
    "game master",
    "dungeon master",
    "maitre du jeu",
    "meneur de jeu",
    "behind the screen",
    "behind the scenes",
    "not for players",
    "not for the players",
    "no players",
    "not public",
    "non public",
    "not known",
    "unknown to",
    "players don t",
    "players do not",
    "do not read",
    "do not share",
    "do not reveal",
    "don t tell",
    "true identity",
    "real identity",
    "true nature",
    "true form",
    "true motiv",
    "real motiv",
    "true name",
    "real name",
    "really going on",
];
const SIGNS: [char; 4] = ['🔒', '🔐', '🤫', '🙈'];
const PUBLIC_LABELS: [&str; 11] = [
    "public",
    "public info",
    "public information",
    "public knowledge",
    "public notes",
    "public description",
    "public facts",
    "for players",
    "for the players",
    "player facing",
    "what the players know",
];

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

fn phrase_in(words: &[String]) -> Option<&'static str> {
    let joined = format!(" {} ", words.join(" "));
    PHRASES
        .into_iter()
        .find(|phrase| joined.match_indices(phrase).any(|(at, _)| joined[..at].ends_with(' ')))
}

/// Whether a section, a column, a folder, a key or a class is for the GM.
pub fn says_secret(label: &str) -> bool {
    let words = words_of(label);
    has_any(&words, SURE)
        || has_any(&words, LIKELY)
        || (has_any(&words, ROLES) && has_any(&words, QUALIFIERS))
        || phrase_in(&words).is_some()
        || label.contains(SIGNS)
}

/// The same of what may be a card's name.
pub fn name_says_secret(name: &str) -> bool {
    let words = words_of(name);
    has_any(&words, SURE) || phrase_in(&words).is_some() || name.contains(SIGNS)
}

/// The same of a whole file, or of the folder that was named, which may bear a campaign's title.
pub fn title_says_secret(title: &str) -> bool {
    let words = words_of(title);
    let is_telling = |word: &&String| word.parse::<u32>().is_err() && sort_called(word).is_none();
    let telling = Vec::from_iter(words.iter().filter(is_telling).map(String::as_str)).join(" ");
    let in_brackets = title.split_once(['(', '[']).map_or("", |(_, rest)| rest);
    has_any(&words, SURE)
        || has_a_sign(title)
        || is_only_a_mark(&telling)
        || says_secret(in_brackets)
}

/// Whether it says nothing but that something is secret, as "GM notes" does.
pub fn is_only_a_mark(label: &str) -> bool {
    let words = words_of(label);
    let phrase = phrase_in(&words).unwrap_or_default();
    let is_part = |word: &String| {
        [SURE, LIKELY, ROLES, QUALIFIERS, FILLER, phrase].iter().any(|list| is_among(word, list))
    };
    words.iter().all(is_part) && says_secret(label)
}

/// Whether a value hides the whole of its note or row, as "GM only" does. "Keeper" may be a job.
pub fn is_a_verdict(value: &str) -> bool {
    let words = words_of(value);
    is_only_a_mark(value)
        && (has_any(&words, SURE) || has_any(&words, "hidden private only") || words.is_empty())
}

pub fn says_public(label: &str) -> bool {
    PUBLIC_LABELS.contains(&&*words_of(label).join(" ")) && !label.contains(SIGNS)
}

pub fn has_a_sign(text: &str) -> bool {
    text.contains(SIGNS)
}

pub fn yes_or_no(value: &str) -> Option<bool> {
    match &*fold(value.trim().trim_end_matches(['.', '\u{fe0f}'])) {
        "yes" | "y" | "true" | "x" | "1" | "on" | "oui" | "vrai" | "ja" | "wahr" | "si"
        | "checked" | "✓" | "✔" | "✅" | "☑" => Some(true),
        "no" | "n" | "false" | "0" | "off" | "non" | "faux" | "nein" | "falsch" | "unchecked"
        | "not yet" | "never" | "✗" | "❌" | "☐" => Some(false),
        _ => None,
    }
}

/// What a yes under this key means, if the key asks who may see something.
pub fn meaning_of_yes(key: &str) -> Option<Audience> {
    const OPENNESS: &str = "public publish published share shared visible known know knows revealed \
        reveal discovered show shown";
    const ABOUT: &str = "dg is to by the with player players party pcs facing";
    let words = words_of(key);
    let is_about_openness =
        words.iter().all(|word| is_among(word, OPENNESS) || is_among(word, ABOUT))
            && (has_any(&words, OPENNESS) || has_any(&words, "players facing"));
    match &*words.join(" ") {
        "public" | "is public" | "publish" | "dg publish" => Some(Audience::Public),
        "draft" | "unlisted" => Some(Audience::Secret),
        _ if says_secret(key) => Some(Audience::Secret),
        _ => is_about_openness.then_some(Audience::Unmarked),
    }
}

/// Whom a note or a row is for, if this field of it says so: `publish: false`, `Visibility: GM`.
pub fn flag(key: &str, value: &str) -> Option<Audience> {
    if value.len() > LABEL_BYTES {
        return None;
    }
    if let (Some(meaning), Some(is_so)) = (meaning_of_yes(key), yes_or_no(value)) {
        return Some(match (meaning, is_so) {
            (_, true) => meaning,
            (Audience::Secret, false) => Audience::Unmarked,
            (_, false) => Audience::Secret,
        });
    }

    let key = words_of(key);
    let said = words_of(value).join(" ");
    let names_an_audience = has_any(&key, "visibility visibilite sichtbarkeit audience privacy")
        || ["visible to", "shared with"].contains(&&*key.join(" "));
    let may_name_one = has_any(
        &key,
        "access permission permissions status state known knows share publish public",
    );
    let is_for_all =
        is_among(&said, "all everyone everybody player players party pcs visible members");
    let is_for_nobody = says_secret(value) || is_among(&said, "none nobody restricted admin self");
    let is_a_distance = value.starts_with(|first: char| first.is_ascii_digit()) && value.len() > 1;
    if names_an_audience && said == "public" {
        return Some(Audience::Public);
    }
    if names_an_audience && (is_for_all || said == "1") {
        return Some(Audience::Unmarked);
    }
    let names_somebody_else = names_an_audience && !said.is_empty() && !is_a_distance;
    let shuts_everybody_out = may_name_one && is_for_nobody && value.len() < 30;
    (names_somebody_else || shuts_everybody_out).then_some(Audience::Secret)
}

/// Whether an unmarked line gives somebody away by its own words: "She is the werewolf."
pub fn gives_away(line: &str) -> bool {
    const GUILTY: &str = "werewolf werewolves garou werwolf lycanthrope vampire killer murderer \
        culprit traitor impostor imposter";
    let lowered = line.to_lowercase();
    let words = lowered.split(|letter: char| !letter.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    words.iter().enumerate().any(|(at, word)| {
        let next = &words[at + 1..words.len().min(at + 5)];
        let is_said_to_be = || match next {
            ["really", "a" | "an" | "the", ..] => true,
            [
                "a" | "an" | "the" | "one" | "le" | "la" | "un" | "une" | "der" | "ein",
                rest @ ..,
            ] => rest.iter().any(|word| is_among(word, GUILTY)),
            _ => false,
        };
        match *word {
            "secretly" | "unbeknownst" => true,
            "actually" => matches!(next, ["a" | "an" | "the", ..]),
            "is" | "s" | "are" | "est" | "ist" => is_said_to_be(),
            _ => false,
        }
    })
}
