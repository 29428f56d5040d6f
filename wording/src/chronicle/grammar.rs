//! The little English that it takes to set users' fragments in sentences.
//!
//! A fragment is joined to a name only where its first word is known. Any other stands after a colon.

use crate::words::{LinePart, capitalised, words};
use garou_protocol::{Line, Role, Span};

const AUXILIARIES: &str = "is isn't was has hasn't had does doesn't did can cannot can't could will \
    won't would must may might";

pub const FIRST_PERSON: &str = "I I'm I’m I'll I've im my me myself we our";

/// Those that are never participles.
const PAST_TENSES: &str = "came fell gave knew put ran saw sold swore took went wrote";

/// After a word that ends in -s, these show it to be a verb.
const AFTER_A_VERB: &str = "the a an his her its their him them out up down off away to into about";

const VERBS: &str = "accuse admit ambush appear argue arrive ask attack bar bargain barricade beat beg \
    begin believe bite bleed block blow bolt break bring build burn burst bury buy call calm carry catch \
    chase choke claim clear climb close collapse come confess confront convince cook cool corner cover \
    crawl cross cry cut defend die dig disappear distract distrust dodge douse drag draw drink drive drop \
    drown eat employ enter escape face fall fear feed fend fetch fight find fire flee follow force free \
    freeze get give go grab guard hang hate have head hear help hide hit hold hunt hurry jump keep kill \
    knock know lay lead leap learn leave let lie light like limp listen live lock look lose love lure \
    make marry meet mend move nail need offer open outrun owe own pay persuade pick play pray protect pull \
    push put question reach read refuse remember rescue return ride ring rouse run save saw say scale \
    scare scream search see seem sell send serve set sew shoot shout shut sing sit sleep slip smell sneak \
    speak spend spot stab stand start stay steal step stop suffocate survive suspect swear swim take talk \
    tap teach tear tell tend think throw track trap trick trust try turn vanish visit wait wake walk wall \
    want warn watch wear weep win work wrestle write";

/// Those that do not end in -ed.
const PARTICIPLES: &str = "beaten bitten blown broken burnt caught crushed cut eaten frozen hit hung hurt \
    run shot slain struck taken thrown torn";

/// Words that are capitals only because they open a sentence.
const OPENERS: &str = "the a an he she it they we you his her its their there something somebody \
    someone with using by in on at from";

/// A place whose name has one of these is "the" place.
const COMMON_PLACES: &str = "abbey bakery barn bridge camp castle cave caves cellar cemetery chapel church \
    churchyard cottage crossroads crypt den farm farmhouse field fields ford forest forge gate graveyard \
    hall harbour hill hold house hut inn lake manor market mill mine orchard presbytery quarry river road \
    ruins school shop smithy square stable stables station tannery tavern tower village vineyard well wood woods";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric() && !"'’-".contains(next))
        .filter(|word| !word.is_empty())
}

fn first_word(text: &str) -> &str {
    words_of(text).next().filter(|word| text.starts_with(word)).unwrap_or_default()
}

pub fn has_any(text: &str, list: &str) -> bool {
    words_of(text).any(|word| is_among(list, word))
}

pub fn starts_with_any(text: &str, list: &str) -> bool {
    is_among(list, first_word(text))
}

/// As it follows one person's name.
pub fn third_person(verb: &str) -> String {
    match verb {
        "are" => "is".into(),
        "have" => "has".into(),
        _ if ["o", "ch", "sh", "ss"].iter().any(|end| verb.ends_with(end)) => format!("{verb}es"),
        _ if verb.ends_with("ry") => format!("{}ies", verb.trim_end_matches('y')),
        _ => format!("{verb}s"),
    }
}

fn is_a_finite_verb(word: &str) -> bool {
    let is_inflected = |ending: &str, stem_ending: &str| {
        word.strip_suffix(ending)
            .is_some_and(|stem| is_among(VERBS, &format!("{stem}{stem_ending}")))
    };
    is_among(AUXILIARIES, word)
        || is_inflected("s", "")
        || is_inflected("es", "")
        || is_inflected("ies", "y")
}

/// It reads on from a name: "rings the bell".
pub fn is_a_predicate(text: &str) -> bool {
    let mut words = words_of(text);
    let mut first = words.next().unwrap_or_default();
    if is_among("never always often still secretly only also", first) {
        first = words.next().unwrap_or_default();
    }
    let second = words.next().unwrap_or_default();
    let looks_like_one = first.ends_with('s')
        && !first.ends_with("ss")
        && !first.contains(['\'', '’'])
        && first.starts_with(char::is_lowercase)
        && !is_among("as this his its", first)
        && is_among(AFTER_A_VERB, second);
    let is_a_plural_noun = is_among("are were have", second);
    let is_past = is_among(PAST_TENSES, first)
        || (is_a_verb_s_past(first) && is_among("the a an his her their", second));
    (is_a_finite_verb(first) || is_past || looks_like_one) && !is_a_plural_noun
}

/// It reads on from "tries to": "Defend the farm", but not "Ambush on the road".
pub fn is_a_command(text: &str) -> bool {
    let second = words_of(text).nth(1).unwrap_or_default();
    let is_a_noun = is_among("on at in of by with", second)
        && starts_with_any(
            text,
            "ambush attack chase fall fight fire hunt light lock trap wall watch",
        );
    let is_a_phrase = first_word(text).ends_with("ing")
        || starts_with_any(
            text,
            "above across after against along at before behind below beneath beyond by down from in inside into near off on outside over past round through to under up with",
        );
    (starts_with_any(text, VERBS) && !is_a_noun)
        || (second == "the" && !is_a_phrase && !first_word(text).ends_with('s'))
}

/// It reads on from "is": "the priest", or "Armand's eldest son".
pub fn is_a_description(text: &str) -> bool {
    let first = first_word(text);
    let is_owned = first.ends_with("'s") || first.ends_with("’s");
    let opens_well =
        is_among("the a an", first) || (is_owned && !is_among("he's she's it's there's", first));
    let clause = text.split([',', ';', ':']).next().unwrap_or_default();
    let mut head =
        words_of(clause).take_while(|word| !is_among("who whom whose which that where", word));
    opens_well
        && !head.any(|word| is_a_finite_verb(word) || is_among("are were his her their its", word))
}

fn is_a_verb_s_past(word: &str) -> bool {
    is_among(PARTICIPLES, word)
        || (word.ends_with("ed") && !is_among("red bed ned ted fred shed", word))
}

/// It reads on from "is": "torn apart", but not "broken wrist" or "Alfred at the mill".
pub fn is_a_participle(text: &str) -> bool {
    let first = first_word(text);
    let goes_on = |next: &str| {
        next.ends_with("ly")
            || is_among(
                "alive and apart at away behind beside by dead down for from in into off on open out over through to under up while with",
                next,
            )
    };
    let is_a_verb = is_among(PARTICIPLES, first)
        || (is_a_verb_s_past(first) && first.starts_with(char::is_lowercase));
    let clause = text.split([',', ';', ':']).next().unwrap_or_default();
    is_a_verb && words_of(clause).nth(1).is_none_or(goes_on)
}

pub fn tells_of_a_death(text: &str) -> bool {
    has_any(text, "dies die dead death killed kills drowns drowned hanged slain")
}

/// With its question mark, if it plainly is one.
pub fn as_a_question(text: &str) -> String {
    let lacks_its_mark = text.ends_with(char::is_alphanumeric)
        && starts_with_any(text, "who what where when why how which whose will is does can");
    format!("{text}{}", if lacks_its_mark { "?" } else { "" })
}

pub fn is_a_common_place(name: &str) -> bool {
    has_any(name, COMMON_PLACES) && !has_any(name, "de du la le l' of")
}

/// A name that is somebody's, or has its article, takes no other.
pub fn is_definite(name: &str) -> bool {
    name.contains(['\'', '’'])
        || starts_with_any(name, "the a an some my his her their our saint st")
}

/// For the middle of a sentence. A word that may be a name keeps its capital.
pub fn uncapitalised(text: &str) -> String {
    let first = first_word(text);
    if is_among(OPENERS, first) || is_a_finite_verb(first) || is_among(PARTICIPLES, first) {
        lowered(text)
    } else {
        text.to_owned()
    }
}

pub fn lowered(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_lowercase);
    first.chain(characters).collect()
}

/// On one line, with single spaces.
pub fn tidied(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// For a text that more words will follow.
pub fn without_a_stop(text: &str) -> &str {
    let text = text.trim();
    if text.ends_with("..") { text } else { text.trim_end_matches('.') }
}

/// With a capital and a full stop.
pub fn finished(mut line: Line) -> Line {
    if let Some(first) = line.first_mut() {
        first.text = capitalised(&first.text);
    }
    let is_closed =
        |last: &Span| last.text.trim_end_matches(['"', '”', '»']).ends_with(['.', '!', '?', '…']);
    match line.last_mut() {
        Some(last) if is_closed(last) => {}
        Some(last) if last.role == Role::Aside => last.text.push('.'),
        _ => ".".onto(&mut line),
    }
    line
}

/// Puts the parts in for `{0}` and `{1}`, and takes one side of each `[singular|plural]`.
pub fn filled(template: &str, parts: &[Line], is_plural: bool) -> Line {
    let mut line = Line::new();
    let mut rest = template;
    while let Some(open) = rest.find(['{', '['])
        && let Some(close) = rest.find(['}', ']'])
    {
        let inside = &rest[open + 1..close];
        let filling = match inside.split_once('|') {
            Some((singular, plural)) => words![if is_plural { plural } else { singular }],
            None => inside
                .parse()
                .ok()
                .and_then(|index: usize| parts.get(index))
                .cloned()
                .unwrap_or_default(),
        };
        line = words![line, &rest[..open], filling];
        rest = &rest[close + 1..];
    }
    words![line, rest]
}

pub fn number(count: usize) -> String {
    let names = "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen twenty";
    names.split(' ').nth(count).map_or_else(|| count.to_string(), str::to_owned)
}

/// "the third night", or "night 40".
pub fn night_called(night: u32) -> String {
    let names = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
    match night.checked_sub(1).and_then(|index| names.split(' ').nth(index as usize)) {
        Some(ordinal) => format!("the {ordinal} night"),
        None => format!("night {night}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(test: fn(&str) -> bool, passing: &[&str], failing: &[&str]) {
        assert_eq!(Vec::from_iter(passing.iter().filter(|text| !test(text))), [&""; 0]);
        assert_eq!(Vec::from_iter(failing.iter().filter(|text| test(text))), [&""; 0]);
    }

    #[test]
    fn a_fragment_is_joined_to_a_name_only_where_it_reads_on() {
        check(
            is_a_predicate,
            &["rings the bell", "Has not slept", "never comes", "hurries out", "seals the doors"],
            &["scars on both hands", "locks are broken", "the priest", "", "Agnes knows"],
        );
        check(
            is_a_participle,
            &["torn apart", "shot", "drowned, by Scar"],
            &["broken wrist", "Alfred at the mill"],
        );
        check(
            is_a_description,
            &["the priest, who is mad", "Armand's eldest son", "a girl who sings"],
            &["a scar on his cheek", "the door is locked", "he's mad", "tall"],
        );
        check(
            is_a_command,
            &["Defend the farm", "Hide Norbert", "Prise the trap off"],
            &["Ambush on the road", "The hatch", "Over the wall"],
        );
    }
}
