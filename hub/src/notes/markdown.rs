//! What the headings, notes and bullets of Markdown stand for.

use super::blocks::{self, Block};
use super::marks::{Text, says_secret};
use super::tables;
use super::town::{Sort, Tie, Town, sort_called, sort_of_a_group};
use garou_rules::names::fold;
use garou_rules::pack::start::Index;
use serde_json::Value;

/// Bullets nest below every heading, and a bold line below every real one.
const BOLD_LINE: usize = 7;
const BULLET: usize = 10;
/// These sections say nothing that their lines do not.
const PLAIN_SECTIONS: [&str; 9] = [
    "facts",
    "notes",
    "description",
    "details",
    "about",
    "possibilities",
    "events",
    "links",
    "overview",
];

/// What the lines under a heading, a bullet or a file belong to.
#[derive(Clone, Default)]
struct Frame {
    level: usize,
    sort: Option<Sort>,
    card: Option<Index>,
    title: String,
    is_secret: bool,
}

/// `Name: text`, `Name - text` or `Name (text)`.
fn name_and_rest(words: &str) -> (&str, &str) {
    let cut = [": ", " - ", " – ", " — ", " ("]
        .iter()
        .filter_map(|joint| words.find(joint))
        .min()
        .unwrap_or(words.len());
    let rest = words[cut..].trim_start_matches([':', ' ', '-', '–', '—']);
    (
        words[..cut].trim_end_matches(':'),
        rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(rest),
    )
}

/// Makes a card of the first words, and writes the rest on it.
fn card(town: &mut Town, text: &Text, sort: Sort, frame: &Frame) -> Option<Index> {
    let ((words, is_secret), mut rest) = (text.title(), text.clone());
    let lead = text
        .lead
        .as_deref()
        .map(|lead| lead.trim_matches([' ', '\u{ad}']))
        .filter(|lead| !lead.is_empty() && words.starts_with(lead));
    let (name, after) = match lead {
        Some(lead) => (
            lead.trim_end_matches([':', '.']),
            words[lead.len()..].trim_start_matches([':', ' ', '-', '–', '—', ',']),
        ),
        None => name_and_rest(words),
    };
    let card = town.card(name, sort, is_secret || frame.is_secret)?;
    *(if is_secret { &mut rest.secret } else { &mut rest.open }) =
        if says_secret(after) && after.len() < 12 { String::new() } else { after.into() };
    town.write(card, "", &if frame.is_secret { rest.hidden() } else { rest });
    Some(card)
}

/// Bold words or a link, or a bullet that starts with a few words and is no sentence.
fn starts_with_a_name(text: &Text, depth: usize) -> bool {
    let (name, _) = name_and_rest(text.title().0);
    let is_only_a_secret = text.ends_secret && text.open.is_empty();
    text.lead.is_some()
        || (depth > 0 && !is_only_a_secret && name.split(' ').count() <= 8 && !name.ends_with('.'))
}

fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, value)| format!("{key}: {}", leaves(value).join(", "))).collect()
        }
        other => vec![other.to_string()],
    }
}

/// A note is a card if its front matter or its folder gives a kind.
fn note(town: &mut Town, yaml: &str) -> Frame {
    let path = town.file.rsplit_once('.').map_or(&*town.file, |(path, _)| path).to_owned();
    let (folders, stem) = path.rsplit_once('/').unwrap_or(("", &path));
    let mut frame = Frame { is_secret: says_secret(&path), title: stem.into(), ..Frame::default() };
    let fields = match serde_saphyr::from_str::<Value>(yaml) {
        _ if yaml.trim().is_empty() => Vec::new(),
        Ok(Value::Object(map)) => {
            Vec::from_iter(map.iter().map(|(key, value)| (key.to_lowercase(), leaves(value))))
        }
        _ => {
            town.flaw("its front matter is not YAML, so a mark in it could be missed. Write each line as key: value, with quotes around a value that has a colon.");
            Vec::new()
        }
    };
    let is_a_label =
        |key: &str| ["kind", "type", "category", "tags", "tag", "visibility"].contains(&key);
    let labels = || {
        fields
            .iter()
            .filter(|(key, _)| is_a_label(key))
            .flat_map(|(_, values)| values)
            .flat_map(|value| value.split([',', '/']))
    };
    let is_a_flag = |(key, values): &&(String, Vec<String>)| {
        (says_secret(key) || ["hidden", "private"].contains(&&**key))
            && values
                .iter()
                .all(|value| ["true", "false", "yes", "no"].contains(&&*value.to_lowercase()))
    };
    frame.is_secret |= labels()
        .any(|label| says_secret(label) || ["hidden", "private"].contains(&label))
        || fields.iter().filter(is_a_flag).any(|(_, values)| {
            values.iter().any(|value| ["true", "yes"].contains(&&*value.to_lowercase()))
        });
    town.has_marks |= frame.is_secret;
    let given =
        labels().find_map(sort_called).or_else(|| folders.rsplit('/').find_map(sort_called));
    frame.sort = sort_of_a_group(stem, given);
    if let Some(sort) = given.filter(|_| frame.sort.is_none()) {
        frame.card = card(town, &Text::of_plain(stem), sort, &frame);
        frame.card.into_iter().for_each(|card| town.alias(card, stem));
        frame.title.clear();
    }
    for field @ (key, values) in fields.iter().filter(|(key, _)| {
        !is_a_label(key) && !["cssclass", "cssclasses", "title", "name"].contains(&&**key)
    }) {
        let text = Text::of_plain(&values.join(", "));
        town.has_marks |= text.is_marked() || says_secret(key);
        let text = if frame.is_secret || says_secret(key) { text.hidden() } else { text };
        match (frame.card, &**key) {
            _ if is_a_flag(&field) => {}
            (Some(card), "aliases" | "alias") => {
                values.iter().for_each(|name| town.alias(card, name))
            }
            (Some(card), "place" | "location" | "at") if !text.is_marked() => {
                town.tie(card, Tie::At, &text.open, false)
            }
            (Some(card), _) => town.write(card, if says_secret(key) { "" } else { key }, &text),
            (None, _) => town.keep_loose(key, &text),
        }
    }
    frame
}

fn heading(town: &mut Town, level: usize, text: &Text, outer: &Frame, is_first: bool) -> Frame {
    let (title, is_veiled) = text.title();
    let is_secret = outer.is_secret || is_veiled || says_secret(title) || text.ends_secret;
    town.has_marks |= says_secret(title);
    let mut frame =
        Frame { level, title: title.trim_end_matches(':').into(), is_secret, ..outer.clone() };
    let is_the_cards_own =
        outer.card.is_some_and(|card| fold(&town.cards[card].name) == fold(title));
    let is_only_a_mark = title.is_empty()
        || (says_secret(title)
            && title.split_whitespace().all(|word| {
                says_secret(word)
                    || ["notes", "only", "info", "the", "for"].contains(&&*word.to_lowercase())
            }));
    match (outer.card, sort_of_a_group(title, outer.sort), outer.sort) {
        (Some(_), ..)
            if is_the_cards_own
                || is_only_a_mark
                || (is_first && level == 1)
                || PLAIN_SECTIONS.contains(&&*fold(&frame.title)) =>
        {
            frame.title.clear()
        }
        (Some(_), ..) => {}
        (None, Some(sort), _) => frame.sort = Some(sort),
        (None, None, _) if is_only_a_mark => frame.title.clear(),
        (None, None, _) if tables::without_its_die(title) != title => frame.sort = None,
        (None, None, Some(sort)) => {
            (frame.card, frame.title) = (card(town, text, sort, &frame), String::new());
            return frame;
        }
        (None, None, None) => {}
    }
    // Such as a remark in a heading.
    let aside = Text { open: String::new(), ..text.clone() };
    match frame.card {
        _ if is_veiled => {}
        Some(card) => town.write(card, "", &aside),
        None => town.keep_loose(title, &aside),
    }
    frame
}

pub fn read(town: &mut Town, source: &str) {
    let blocks = blocks::of(source);
    town.line = 1;
    let yaml = blocks.iter().find_map(|(_, block)| {
        if let Block::FrontMatter(yaml) = block { Some(&**yaml) } else { None }
    });
    let (mut frames, mut is_first) = (vec![note(town, yaml.unwrap_or_default())], true);
    for (line, block) in blocks {
        town.line = line;
        let is_bold = |text: &Text| {
            text.lead.as_deref().is_some_and(|lead| lead.trim() == text.title().0)
                && text.links.is_empty()
        };
        let level = match &block {
            Block::FrontMatter(_) => continue,
            Block::Heading(level, _) => *level,
            Block::Line(0, text) if is_bold(text) => BOLD_LINE,
            Block::Line(depth, _) => BULLET + depth,
            Block::Table(_) => BULLET,
        };
        // Bold words after a card that began the same way are its section, if they are a mark.
        let is_a_section = matches!(&block, Block::Line(0, text) if level == BOLD_LINE && says_secret(text.title().0))
            && frames.last().is_some_and(|frame| frame.card.is_some());
        frames.retain(|frame| frame.level < level || (is_a_section && frame.level == BOLD_LINE));
        let outer = frames.last().cloned().unwrap_or_default();
        let hide = |text: Text| if outer.is_secret { text.hidden() } else { text };
        match block {
            Block::Heading(_, text) | Block::Line(_, text) if level <= BOLD_LINE => {
                town.has_marks |= text.is_marked();
                frames.push(heading(town, level, &text, &outer, is_first));
            }
            Block::Line(depth, text) => {
                town.has_marks |= text.is_marked();
                let is_a_name = starts_with_a_name(&text, depth);
                let list = tables::without_its_die(&outer.title);
                match (outer.card, outer.sort) {
                    _ if text.is_empty() => {}
                    (Some(card), _) if town.cards[card].list.is_none() || depth > 0 => {
                        town.write(card, &outer.title, &hide(text))
                    }
                    (None, _) if depth > 0 && list != outer.title => {
                        town.card(list, Sort::List, outer.is_secret)
                            .into_iter()
                            .for_each(|card| town.write(card, "", &hide(text.clone())));
                    }
                    (None, Some(sort)) if is_a_name => {
                        let (card, is_secret) = (
                            card(town, &text, sort, &outer),
                            outer.is_secret || text.open.is_empty(),
                        );
                        frames.push(Frame {
                            level,
                            card,
                            title: String::new(),
                            is_secret,
                            ..outer
                        });
                    }
                    _ => town.keep_loose(&outer.title, &text),
                }
            }
            Block::Table(rows) => {
                town.has_marks |= rows.iter().flatten().any(Text::is_marked);
                let title = outer
                    .card
                    .filter(|_| outer.title.is_empty())
                    .map_or(outer.title.clone(), |card| town.cards[card].name.clone());
                let rows = Vec::from_iter(
                    rows.into_iter()
                        .enumerate()
                        .map(|(index, row)| (line + index + usize::from(index > 0), row)),
                );
                tables::read(
                    town,
                    &rows,
                    tables::Setting {
                        title: &title,
                        sort: outer.sort,
                        card: outer.card,
                        is_secret: outer.is_secret,
                    },
                );
            }
            Block::FrontMatter(_) | Block::Heading(..) => {}
        }
        is_first = false;
    }
}
