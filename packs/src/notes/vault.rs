//! Garou's own vault, as `export` writes it. Its words were escaped, so only its own headings are marks.

use super::kinds::Sort;
use super::marks::says_secret;
use super::report::Trouble;
use super::text::Text;
use super::town::{Gathered, Tie};
use garou_play::language::{parse, values};
use garou_rules::model::{Kind, List, Named, Time};
use garou_rules::pack::start::{Audience, Index};
use garou_text::NotesFile;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;

/// Any other section of a card is for one reader, or was added by hand.
const PUBLIC_SECTIONS: [&str; 6] =
    ["", "Counters", "Facts", "Possibilities", "Links", "Later deaths"];

/// Whether a note was made from the cards and the log.
pub fn tells_of_play(path: &str) -> bool {
    let records =
        ["Index", "Story", "Timeline", "Map", "Locks", "Threads", "Fates", "The best night"];
    records.contains(&path.trim_end_matches(".md"))
}

pub fn is_its_index(file: &NotesFile) -> bool {
    file.path.ends_with("Index.md")
        && garou_text::decode(&file.bytes).text.contains("Played with Garou and the pack")
}

/// Each link stands between these.
const LINK: [char; 2] = ['\u{1}', '\u{2}'];

/// What the export adds after a row's own words.
const ASIDES: [&str; 8] = [
    " · from ",
    " · was: ",
    " · known to ",
    " · unpublished",
    " · since ",
    " · only in ",
    " · averted in ",
    " · before nightfall",
];
/// What an event's causes start with.
const CAUSES: [&str; 8] = [
    "; called ",
    "; by \u{1}",
    "; brings \u{1}",
    "; kills \u{1}",
    "; hurts \u{1}",
    "; if ",
    "; unless ",
    "; revealed as ",
];

/// A heading, a paragraph or an item.
struct Piece {
    words: String,
    is_an_item: bool,
}

fn pieces(source: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut words = String::new();
    let mut is_in_a_link = false;
    for event in Parser::new_ext(source, Options::ENABLE_WIKILINKS) {
        match event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                words += &format!("{}{dest_url}{}", LINK[0], LINK[1]);
                is_in_a_link = true;
            }
            Event::End(TagEnd::Link) => is_in_a_link = false,
            Event::Text(text) | Event::Code(text) if !is_in_a_link => words += &parse::clean(&text),
            Event::SoftBreak => words.push(' '),
            Event::End(end @ (TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item))
                if !words.is_empty() =>
            {
                let words = std::mem::take(&mut words);
                pieces.push(Piece { words, is_an_item: end == TagEnd::Item });
            }
            _ => {}
        }
    }
    pieces
}

/// The words before a row's first link, and that link.
fn up_to_a_link(row: &str) -> Option<(&str, &str)> {
    let (before, rest) = row.split_once(LINK[0])?;
    let (link, _) = rest.split_once(LINK[1])?;
    Some((before.trim(), link))
}

/// The text before the first of these that it has.
fn before_any<'a>(text: &'a str, openings: &[&str]) -> &'a str {
    let end = openings.iter().filter_map(|opening| text.find(opening)).min();
    &text[..end.unwrap_or(text.len())]
}

fn read_row(town: &mut Gathered, card: Index, section: &str, whole: &str) {
    let is_secret = !PUBLIC_SECTIONS.contains(&section) || town.cards[card].is_sealed;
    let audience = if is_secret { Audience::Secret } else { Audience::Public };
    let row = before_any(whole, &ASIDES);
    let counter = row.strip_suffix(" · counter").or((section == "Counters").then_some(row));

    if let Some((time, event)) = row.split_once(" · ")
        && let Some(time) = values::clock_time(time)
    {
        read_event(town, card, time, event, audience);
    } else if let Some(count) = counter.and_then(values::counter) {
        town.cards[card].card.counters.push((count, is_secret));
    } else if let Some((how, other)) = up_to_a_link(row)
        && !row.contains("death: ")
        && !row.starts_with("died: ")
    {
        if let Some(tie) = tie_called(how, section) {
            town.tie(card, tie, other, audience);
        }
    } else if let Some(traits) = row.strip_prefix("traits: ")
        && section.is_empty()
    {
        town.cards[card].card.traits = traits.split("; ").map(str::to_owned).collect();
    } else if !["", "Later deaths"].contains(&section)
        && !row.starts_with("first death: ")
        && !row.starts_with("died: ")
    {
        town.line(card, &row.replace(LINK, ""), None, audience);
    }
}

/// Keeps an event's words and place, and reports any causes, which are lost.
fn read_event(town: &mut Gathered, card: Index, time: Time, event: &str, audience: Audience) {
    let mut words = before_any(event, &CAUSES);
    let has_causes = words.len() < event.len();
    if let Some((before, place)) = up_to_a_link(words)
        && let Some(unplaced) = before.strip_suffix(" at")
    {
        town.tie(card, Tie::HappensAt(town.cards[card].lines.len()), place, audience);
        words = unplaced;
    }
    town.line(card, &words.replace(LINK, ""), Some(time), audience);
    if has_causes {
        let case = format!("the event at {time} on {}", town.name(card));
        town.report.add(Trouble::EventCauses, case);
    }
}

/// What the words before a link say of the two cards.
fn tie_called(how: &str, section: &str) -> Option<Tie> {
    if let Some(minutes) = how.strip_suffix(" minutes from")
        && let Ok(minutes) = minutes.parse()
    {
        return Some(Tie::Road(minutes));
    }
    if let Some(bearing) = how.strip_prefix("lies ")
        && let Some((direction, _)) = values::bearing(&format!("{bearing} it"))
    {
        return Some(Tie::Lies(direction));
    }
    match how {
        // The other card's note has it the right way round.
        "" => None,
        "is" | "clipped to" if section != "Links" => Some(Tie::Is),
        "tied to" => Some(Tie::Link(String::new())),
        _ => Some(Tie::Link(how.into())),
    }
}

/// Returns false for a note that somebody else has put among the cards.
pub fn read_card(town: &mut Gathered, source: &str) -> bool {
    let source = source.replace("\r\n", "\n");
    let opening = source.strip_prefix("---\ntags: [").and_then(|rest| rest.split_once("]\n---\n"));
    let Some((tag, body)) = opening else { return false };
    let Some(kind) = Kind::ALL.iter().copied().find(|kind| kind.name() == tag) else {
        return false;
    };
    let mut pieces = pieces(body).into_iter();
    let Some(Piece { words: name, .. }) = pieces.next() else { return false };
    let Some(Piece { words: about, .. }) = pieces.next() else { return false };

    town.line = 4;
    // Whatever is not on the table has a word in brackets before its kind.
    let audience = if about.starts_with('(') { Audience::Secret } else { Audience::Public };
    let Some(card) = town.card(&name, Sort::Card(kind), audience) else { return true };
    if audience == Audience::Secret {
        town.seal(card);
    }
    let file = town.file.clone();
    town.alias(card, file.rsplit('/').next().unwrap_or_default().trim_end_matches(".md"));
    for part in about.split(", ").skip(1) {
        if ["a list", "a deck"].contains(&part) {
            town.cards[card].card.list =
                Some(List { is_deck: part == "a deck", ..List::default() });
        }
        if let Some(place) = part.strip_prefix("at ").or(part.strip_prefix("held by ")) {
            town.tie(card, Tie::At, place, audience);
        }
    }

    // Somebody may have written in the note since, with marks of their own.
    let is_as_exported = !["%%", "||", "\n>", "\n##"].iter().any(|sign| body.contains(sign));
    let headings = HashSet::<&str>::from_iter(
        body.lines().filter_map(|line| line.strip_prefix("**")?.strip_suffix("**")),
    );
    let mut section = String::new();
    for Piece { words, is_an_item } in pieces {
        if is_an_item {
            let is_trusted = is_as_exported && !Text::of_plain(&words).ends_secret;
            read_row(town, card, if is_trusted { &section } else { "Secret" }, &words);
        } else if headings.contains(&*words) {
            section = if says_secret(&words) { "Secret".into() } else { words };
        } else {
            town.line(card, &words.replace(LINK, ""), None, Audience::Secret);
        }
    }
    true
}
