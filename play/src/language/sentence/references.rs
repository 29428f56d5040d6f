//! Other ways to speak of a card than by its name: "the inn", "my brother", "home", "he".

use super::lexicon::{self, Gender, is_among};
use super::line::{HEAD, Line};
use super::nouns::{Fit, Mention};
use crate::language::mentions::cards_named_in;
use garou_protocol::{Entry, plain};
use garou_rules::model::{CardId, CardLine, Kind, Layer, Link};
use garou_rules::names::{Sketch, fold, words};
use garou_rules::queries::{CardQueries, CardRef, SeatQueries};
use garou_rules::table::Reader;

/// These leave a noun the same one.
const HARMLESS: &str =
    "old little big small dark village town trusty own great poor young local same";
/// Only so many of the newest entries have their prose searched for names.
const PROSE_SEARCHED: usize = 3;
const MOST_ALIKE: usize = 4;

/// Lets each card answer to the noun that its facts call it by.
pub fn add_nouns(line: &mut Line) {
    for at in 1..line.tokens.len().min(HEAD) {
        let Some(kind) = lexicon::kind_of(line.word(at)) else { continue };
        let is_definite = (at.saturating_sub(2)..at).any(|before| line.word(before) == "the");
        if is_definite && line.cards(at, &[kind]).iter().all(|card| card.fit == Fit::Typo) {
            for what in called(line.reader, line.word(at), kind) {
                line.add(at, Mention { end: at + 1, fit: Fit::Part, what });
            }
        }
    }
    for at in (0..line.tokens.len().min(HEAD)).rev() {
        if is_among(HARMLESS, line.word(at)) && line.cards(at, &[]).is_empty() {
            extend_back(line, at, at + 1, &[]);
        }
    }
}

/// Lets the names at `next` start at `at` too.
fn extend_back(line: &mut Line, at: usize, next: usize, kinds: &[Kind]) {
    for card in line.cards(next, kinds) {
        line.add(at, Mention { fit: card.fit.max(Fit::Part), ..card });
    }
}

/// The words with which a fact says what its card is: those before any comma or preposition.
fn opening(fact: &str) -> Vec<String> {
    let folded = fold(fact.split([',', '.', ';']).next().unwrap_or_default());
    let is_an_opener = |word: &&str| is_among("he she it s is was a an the our", word);
    let rest = words(&folded).skip_while(is_an_opener);
    rest.take_while(|word| !lexicon::is_a_function_word(word)).take(4).map(String::from).collect()
}

/// A secret line says nothing of a public card, or a public act would give it away.
fn called<'a>(reader: Reader<'a>, noun: &str, kind: Kind) -> Vec<CardRef<'a>> {
    let says_so = |text: &str| opening(text).iter().any(|word| word == noun);
    let by_a_fact = |(layer, id, _, line): (Layer, CardId, u32, &CardLine)| {
        let card = reader.card(id).filter(|card| card.layer == layer && card.kind() == kind)?;
        says_so(&line.text).then_some(card)
    };
    let facts = reader.that_may_hold::<CardLine>(Sketch::of(noun));
    let mut cards = Vec::from_iter(facts.filter_map(by_a_fact).take(MOST_ALIKE));
    if cards.is_empty() && kind == Kind::Npc {
        let pcs = reader.pcs().filter(|(_, pc)| pc.traits.iter().any(|name| fold(name) == noun));
        cards.extend(pcs.map(|(card, _)| card));
    }
    cards
}

/// Adds pronouns, and whatever is known by whose it is. Each depends on the names before it.
pub fn add_pronouns(line: &mut Line) {
    for at in 0..line.tokens.len().min(HEAD) {
        let word = &line.word(at).to_owned()[..];
        let is_possessive = is_among("his her", word) && !line.is_noise(at + 1) && {
            at + 1 < line.tokens.len() && !lexicon::is_a_function_word(line.word(at + 1))
        };
        let is_gm = line.reader.gm() == Some(line.viewpoint.seat);
        let found = match word {
            "he" | "she" | "him" | "his" | "her" => person(line, at),
            "it" | "its" => {
                [last(line, at, Kind::Wolf, true), last(line, at, Kind::Thing, false)].concat()
            }
            "there" => last(line, at, Kind::Place, false),
            "you" | "your" if is_gm && !(at > 0 && is_among("are do", line.word(at - 1))) => {
                addressed(line, at)
            }
            _ if is_the_known_monster(line, at) => last(line, at, Kind::Wolf, true),
            _ => Vec::new(),
        };

        let fit =
            if found.len() > 1 && !word.starts_with("it") { Fit::Likely } else { Fit::Pronoun };
        if is_possessive || is_among("my our", word) {
            let owner = if is_possessive { found.first().copied() } else { line.me };
            add_owned(line, at, at + 1, owner);
        } else if is_among("home", word) && line.cards(at, &[Kind::Place]).is_empty() {
            let owner = named_before(line, at, Kind::PEOPLE).first().copied();
            let is_mine = (0..at).any(|before| is_among("i we", line.word(before)));
            add_owned(line, at, at, if is_mine { line.me } else { owner.or(line.me) });
        }
        for what in found {
            line.add(at, Mention { end: at + 1, fit, what });
        }
        for owner in line.cards(at, Kind::MORTALS) {
            if line.word(owner.end) == "s" {
                add_owned(line, at, owner.end + 1, Some(owner.what));
            }
        }
    }
}

fn is_the_known_monster(line: &Line, at: usize) -> bool {
    at > 0
        && is_among("the that", line.word(at - 1))
        && line.is_the_monster(at)
        && !line.word(at).ends_with('s')
        && line.cards(at, &[]).is_empty()
}

/// "My brother", "Gaspard's farm": from the token `at`, where the noun is at `noun` or just after.
fn add_owned<'a>(line: &mut Line<'a>, at: usize, noun: usize, owner: Option<CardRef<'a>>) {
    let noun = noun + usize::from(is_among(HARMLESS, line.word(noun)));
    let word = line.word(noun).to_owned();
    let tied = owner.map(|owner| tied_to(line.reader, owner, &word)).unwrap_or_default();
    if tied.is_empty() && noun > at {
        extend_back(line, at, noun, &[Kind::Place, Kind::Thing]);
    }
    for what in tied {
        line.add(at, Mention { end: noun + 1, fit: Fit::Part, what });
    }
}

fn is_the_same_tie(one: &str, other: &str) -> bool {
    let alike = ["father dad papa", "mother mum mom mama maman", "home house place lives live"];
    one == other || alike.iter().any(|list| is_among(list, one) && is_among(list, other))
}

/// The cards that are the `owner`'s brother, or home, by a public link or by one of their traits.
fn tied_to<'a>(reader: Reader<'a>, owner: CardRef<'a>, noun: &str) -> Vec<CardRef<'a>> {
    let is_a_home = is_the_same_tie("home", noun);
    if !is_a_home && lexicon::kind_of(noun) != Some(Kind::Npc) {
        return Vec::new();
    }
    let says_so = |text: &str| words(&fold(text)).any(|word| is_the_same_tie(word, noun));
    let links = reader.table.under::<Link>(owner.id);
    let ties = links.filter(|(_, link)| link.outward == is_a_home && says_so(&link.how));
    let mut cards = Vec::from_iter(ties.filter_map(|(other, _)| reader.card(other)));

    let public = reader.audience_of(Layer::Table);
    if is_a_home {
        let name = fold(&format!("{}'s home", owner.name()));
        cards.extend(
            public.table.named::<garou_rules::model::Card>(&name).filter_map(|id| public.card(id)),
        );
        cards.retain(|card| card.kind() == Kind::Place);
    } else if cards.is_empty() {
        let pc = public.pcs().find(|(pc, _)| *pc == owner);
        for name in pc.into_iter().flat_map(|(_, pc)| &pc.traits) {
            let folded = fold(name);
            let said = Vec::from_iter(words(&folded));
            if says_so(name) && !said.contains(&"of") {
                cards.extend(
                    cards_named_in(public, &said, &[Kind::Npc]).into_iter().map(|(_, card)| card),
                );
            }
        }
    }
    cards.truncate(MOST_ALIKE);
    cards
}

fn gender(reader: Reader, card: CardRef) -> Gender {
    let name = fold(card.name());
    let by_a_fact = |(_, fact): (u32, &CardLine)| {
        let folded = fold(&fact.text);
        let pronoun =
            words(&folded).find(|word| is_among("he she", word)).and_then(lexicon::gender_of);
        opening(&fact.text).iter().find_map(|word| lexicon::gender_of(word)).or(pronoun)
    };
    let by_a_link = |(_, link): (CardId, &Link)| {
        if link.outward { words(&fold(&link.how)).find_map(lexicon::gender_of) } else { None }
    };
    let first_name = words(&name).find(|word| lexicon::kind_of(word).is_none() && *word != "old");
    let by_its_title = words(&name).find_map(lexicon::gender_of);
    by_its_title
        .or_else(|| reader.table.under::<Link>(card.id).find_map(by_a_link))
        .or_else(|| reader.table.under::<CardLine>(card.id).take(4).find_map(by_a_fact))
        .unwrap_or_else(|| lexicon::gender_of_a_name(first_name.unwrap_or_default()))
}

/// The cards of these kinds that the line names before a token, nearest first.
fn named_before<'a>(line: &Line<'a>, at: usize, kinds: &[Kind]) -> Vec<CardRef<'a>> {
    let mentions = (0..at).rev().flat_map(|before| line.cards(before, kinds));
    let mut cards = Vec::new();
    for mention in mentions.filter(|mention| mention.end <= at && mention.fit <= Fit::Pronoun) {
        if !cards.contains(&mention.what) {
            cards.push(mention.what);
        }
    }
    cards
}

/// The cards that an entry names. `age` is how many entries are newer.
fn named_in<'a>(reader: Reader<'a>, entry: &Entry, age: usize, kinds: &[Kind]) -> Vec<CardRef<'a>> {
    let linked =
        entry.text.iter().filter_map(|span| reader.card(CardId::parse(span.card.as_ref()?)?));
    let mut cards = Vec::from_iter(linked.filter(|card| card.is_among(kinds)));
    if cards.is_empty() && age < PROSE_SEARCHED {
        let folded = fold(&plain(&entry.text));
        let said = Vec::from_iter(words(&folded).take(8 * HEAD));
        cards.extend(cards_named_in(reader, &said, kinds).into_iter().map(|(_, card)| card));
    }
    cards.dedup();
    cards
}

/// Those that `fit`, in the newest entry of the log that names any.
fn named_lately<'a>(
    line: &Line<'a>,
    kinds: &[Kind],
    fits: impl Fn(&CardRef<'a>) -> bool,
) -> Vec<CardRef<'a>> {
    let in_entry = |(age, entry)| {
        let named = named_in(line.reader, entry, age, kinds).into_iter();
        let cards = Vec::from_iter(named.filter(&fits).take(MOST_ALIKE));
        (!cards.is_empty()).then_some(cards)
    };
    line.recent().iter().enumerate().find_map(in_entry).unwrap_or_default()
}

/// Whom "he" or "she" could be. In "Hugo bites him" it is not Hugo.
fn person<'a>(line: &Line<'a>, at: usize) -> Vec<CardRef<'a>> {
    let word = line.word(at);
    let is_an_object =
        word == "him" || (word == "her" && line.is_noise(at + 1)) || at + 1 == line.tokens.len();
    let just_before = (at.saturating_sub(4)..at)
        .rev()
        .take_while(|before| !line.is_a_mark(*before) && !is_among("and but", line.word(*before)));
    let doers = Vec::from_iter(just_before.flat_map(|before| line.cards(before, Kind::PEOPLE)));
    let fits = |card: &CardRef| {
        Some(*card) != line.me
            && !(is_an_object && doers.iter().any(|doer| doer.what == *card))
            && Some(gender(line.reader, *card)) == lexicon::gender_of(word)
    };
    let named = named_before(line, at, Kind::PEOPLE);
    let cards = Vec::from_iter(named.iter().copied().filter(fits));
    // A card that the line makes has no facts yet to tell by, and nor has a name with no card.
    let newcomer =
        named.iter().find(|card| line.reader.card(card.id).is_none() && Some(**card) != line.me);
    let is_a_stranger = |before: usize| {
        line.raw(before, before + 1).starts_with(char::is_uppercase)
            && !line.is_a_mark(before - 1)
            && line.word(before) != "i"
            && (before.saturating_sub(2)..=before).all(|near| !line.is_a_name(near))
    };
    match newcomer {
        _ if !cards.is_empty() => cards,
        Some(newcomer) => vec![*newcomer],
        None if (1..at).any(is_a_stranger) => Vec::new(),
        None => named_lately(line, Kind::PEOPLE, fits),
    }
}

/// The last card of a kind to be named. One that `lingers` may be from long ago, or be the only one.
fn last<'a>(line: &Line<'a>, at: usize, kind: Kind, lingers: bool) -> Vec<CardRef<'a>> {
    let mut cards = named_before(line, at, &[kind]);
    if cards.is_empty() && lingers && line.viewpoint.pack.night.is_some() {
        cards = named_lately(line, &[kind], |card| card.layer == Layer::Table);
        if cards.is_empty() {
            let public = line.reader.audience_of(Layer::Table).cards();
            cards.extend(public.filter(|card| card.kind() == kind).take(2));
            cards.truncate(if cards.len() == 1 { 1 } else { 0 });
        }
    } else if cards.is_empty() {
        let newest = line.recent().first();
        cards.extend(
            newest
                .into_iter()
                .flat_map(|entry| named_in(line.reader, entry, PROSE_SEARCHED, &[kind])),
        );
    }
    cards.truncate(1);
    cards
}

/// The PC whom the GM is speaking to: the last that the line names, or else the last to be heard from.
pub fn addressed<'a>(line: &Line<'a>, at: usize) -> Vec<CardRef<'a>> {
    let reader = line.reader;
    let is_to_several =
        (at.saturating_sub(2)..at + 4).any(|near| is_among("all both two three", line.word(near)));
    if is_to_several {
        return Vec::new();
    }
    let pc_of = |name: &str| reader.pcs_of(reader.seat_named(name)?).next();
    let by_its_seat = (0..at).rev().find_map(|before| pc_of(line.word(before)));
    let lately = || {
        line.recent().iter().find_map(|entry| {
            let named = named_in(reader, entry, PROSE_SEARCHED, &[Kind::Pc]);
            named.first().copied().or_else(|| pc_of(&entry.who))
        })
    };
    let named = named_before(line, at, &[Kind::Pc]).first().copied();
    Vec::from_iter(named.or(by_its_seat).or_else(lately))
}
