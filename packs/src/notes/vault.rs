//! Garou's own vault, as `export` writes it. Its words were escaped, so only its own headings are marks.

use super::kinds::Sort;
use super::marks::says_secret;
use super::report::Trouble;
use super::text::Text;
use super::town::{Gathered, Tie};
use garou_play::language::{parse, values};
use garou_rules::model::{Kind, List, Named};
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

/// A heading, paragraph or item, in which each link stands between these.
const LINK: [char; 2] = ['\u{1}', '\u{2}'];

fn pieces(source: &str) -> Vec<(bool, String)> {
    let mut all = Vec::new();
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
                all.push((end == TagEnd::Item, std::mem::take(&mut words)))
            }
            _ => {}
        }
    }
    all
}

/// The words before a row's first link, that link, and what follows.
fn around_a_link(row: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = row.split_once(LINK[0])?;
    rest.split_once(LINK[1]).map(|(link, after)| (before.trim(), link, after))
}

fn row(town: &mut Gathered, card: Index, section: &str, whole: &str) {
    let is_secret = !PUBLIC_SECTIONS.contains(&section) || town.cards[card].is_sealed;
    let audience = if is_secret { Audience::Secret } else { Audience::Public };
    let plain = |text: &str| text.replace(LINK, "");
    let cut = [
        " · from ",
        " · was: ",
        " · known to ",
        " · unpublished",
        " · since ",
        " · only in ",
        " · averted in ",
        " · before nightfall",
    ]
    .iter()
    .filter_map(|aside| whole.find(aside))
    .min();
    let row = &whole[..cut.unwrap_or(whole.len())];
    let event =
        row.split_once(" · ").and_then(|(time, rest)| Some((values::clock_time(time)?, rest)));
    let counted = row
        .strip_suffix(" · counter")
        .or((section == "Counters").then_some(row))
        .and_then(values::counter);
    if let Some((time, rest)) = event {
        let causes = [
            "; called ",
            "; by \u{1}",
            "; brings \u{1}",
            "; kills \u{1}",
            "; hurts \u{1}",
            "; if ",
            "; unless ",
            "; revealed as ",
        ]
        .iter()
        .filter_map(|part| rest.find(part))
        .min();
        let (words, causes) = rest.split_at(causes.unwrap_or(rest.len()));
        let placed = around_a_link(words)
            .and_then(|(before, place, _)| Some((before.strip_suffix(" at")?, place)));
        placed.into_iter().for_each(|(_, place)| {
            town.tie(card, Tie::HappensAt(town.cards[card].lines.len()), place, audience)
        });
        town.line(card, &plain(placed.map_or(words, |(words, _)| words)), Some(time), audience);
        if !causes.is_empty() {
            town.report
                .add(Trouble::EventCauses, format!("the event at {time} on {}", town.name(card)));
        }
    } else if let Some(count) = counted {
        town.cards[card].card.counters.push((count, is_secret));
    } else if let Some((before, other, _)) = around_a_link(row)
        && !row.contains("death: ")
        && !row.starts_with("died: ")
    {
        let minutes = before.strip_suffix(" minutes from").and_then(|minutes| minutes.parse().ok());
        let bearing = before
            .strip_prefix("lies ")
            .and_then(|rest| Some(values::bearing(&format!("{rest} it"))?.0));
        let tie = match (before, minutes, bearing) {
            // The other card's note has it the right way round.
            ("", ..) => return,
            ("is" | "clipped to", ..) if section != "Links" => Tie::Is,
            (_, Some(minutes), _) => Tie::Road(minutes),
            (.., Some(direction)) => Tie::Lies(direction),
            (how, ..) => Tie::Link(if how == "tied to" { "" } else { how }.into()),
        };
        town.tie(card, tie, other, audience);
    } else if let Some(traits) = row.strip_prefix("traits: ")
        && section.is_empty()
    {
        town.cards[card].card.traits = traits.split("; ").map(str::to_owned).collect();
    } else if !["", "Later deaths"].contains(&section)
        && !row.starts_with("first death: ")
        && !row.starts_with("died: ")
    {
        town.line(card, &plain(row), None, audience);
    }
}

/// Returns false for a note that somebody else has put among the cards.
pub fn read_card(town: &mut Gathered, source: &str) -> bool {
    let source = source.replace("\r\n", "\n");
    let opening = source.strip_prefix("---\ntags: [").and_then(|rest| rest.split_once("]\n---\n"));
    let Some((kind, body)) = opening.and_then(|(kind, body)| {
        Some((Kind::ALL.iter().copied().find(|one| one.name() == kind)?, body))
    }) else {
        return false;
    };
    let mut pieces = pieces(body).into_iter();
    let Some((_, name)) = pieces.next() else { return false };
    let Some((_, about)) = pieces.next() else { return false };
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
    for (is_an_item, words) in pieces {
        let is_marked = |text: &str| Text::of_plain(text).ends_secret;
        match is_an_item {
            true => row(
                town,
                card,
                if is_as_exported && !is_marked(&words) { &section } else { "Secret" },
                &words,
            ),
            false if headings.contains(&*words) => {
                section = if says_secret(&words) { "Secret".into() } else { words }
            }
            false => town.line(card, &words.replace(LINK, ""), None, Audience::Secret),
        }
    }
    true
}
