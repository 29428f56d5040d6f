//! What a note's name, folders and front matter say of it as a whole.

use super::blocks::{Block, Content};
use super::kinds::{Sort, sort_called, sort_of_a_group};
use super::labels::{is_among, words_of};
use super::lists::dice_in_title;
use super::marks::{self, is_only_a_mark, says_public, says_secret};
use super::paths::NotePath;
use super::report::Trouble;
use super::text::Text;
use super::town::{Gathered, Tie};
use garou_rules::model::Kind;
use garou_rules::pack::start::{Audience, Index};
use serde_json::Value;

/// These keys sort a note.
const LABELS: &str =
    "kind type category categories tags tag template notetype noteicon cssclass cssclasses";
/// A key with one of these words is an editor's own, and says nothing of the town.
const BOOKKEEPING: &str = "created modified updated date cover banner image img icon portrait token \
    thumbnail id uid uuid slug permalink layout obsidian dg sticker color title name aliases alias";
/// How far into a note a line such as `Type: NPC` still tells what the note is.
const OPENING_BLOCKS: usize = 8;

struct Field {
    key: String,
    values: Vec<String>,
}

/// The front matter's text, and the rest of the note.
pub fn split_front_matter(source: &str) -> (&str, &str) {
    let parted = || {
        let rest = source.trim_start().strip_prefix("---")?.trim_start_matches(' ');
        let end = rest.strip_prefix('\n').and(rest.find("\n---").or(rest.find("\n...")))?;
        let yaml = &rest[..end];
        let body = rest[end + 1..].trim_start_matches(['-', '.']);
        // Two rules may as well stand around a heading, or some prose.
        let is_a_heading =
            |line: &str| line.starts_with("##") || (line.starts_with("# ") && says_secret(line));
        let first = yaml.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let is_yaml = first.is_some_and(|line| line.contains(':') && !line.starts_with('*'));
        (is_yaml && !yaml.lines().any(is_a_heading)).then_some((yaml, body))
    };
    parted().unwrap_or(("", source))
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

fn fields_in(yaml: &str) -> Option<Vec<Field>> {
    if yaml.is_empty() {
        return Some(Vec::new());
    }
    let Ok(Value::Object(map)) = serde_saphyr::from_str(yaml) else { return None };
    Some(map.iter().map(|(key, value)| Field { key: key.clone(), values: leaves(value) }).collect())
}

impl Field {
    fn is_a_label(&self) -> bool {
        is_among(&words_of(&self.key).concat(), LABELS)
    }

    fn flag(&self) -> Option<Audience> {
        let has_a_mark = if self.is_a_label() {
            self.values.iter().any(|label| says_secret(label))
        } else {
            matches!(&self.values[..], [only] if marks::is_a_verdict(only))
        };
        let own = marks::flag(&self.key, &self.values.join(" "));
        let mut nested = self.values.iter().filter_map(|value| value.split_once(": "));
        let is_secret = has_a_mark
            || nested.any(|(key, value)| marks::flag(key, value) == Some(Audience::Secret));
        if is_secret { Some(Audience::Secret) } else { own }
    }
}

/// What its lines belong to.
pub struct Note {
    pub title: String,
    pub audience: Audience,
    pub sort: Option<Sort>,
    pub card: Option<Index>,
    /// It is one list, which is made when its first item is met.
    pub is_a_list: bool,
}

/// The labels that its first lines give it, as `#npc` and `Type: NPC` do. A section ends them.
fn opening_labels(blocks: &[Block]) -> Vec<&str> {
    let mut labels = Vec::new();
    for block in blocks.iter().take(OPENING_BLOCKS) {
        match &block.content {
            Content::Heading(2.., _) => break,
            Content::Line(0, text) => {
                labels.extend(text.tags.iter().map(String::as_str));
                let field = text.open.split_once(": ");
                let kind = field.filter(|(key, _)| is_among(&key.to_lowercase(), "kind type"));
                labels.extend(kind.map(|(_, value)| value));
            }
            _ => {}
        }
    }
    labels
}

/// An exporter's `odette_12` gives way to a title that it was made from.
fn name_of<'a>(stem: &'a str, fields: &'a [Field], blocks: &'a [Block]) -> &'a str {
    let named = fields.iter().filter(|field| is_among(&field.key.to_lowercase(), "name title"));
    let named = named.filter_map(|field| field.values.first()).map(String::as_str);
    let heading = blocks.iter().take(2).find_map(|block| match &block.content {
        Content::Heading(1, text) => Some(&*text.open),
        _ => None,
    });
    let own = words_of(stem).concat();
    let is_a_slug = !stem.contains(' ') && !stem.starts_with(char::is_uppercase);
    let is_its_source = |title: &&str| {
        let title = words_of(title).concat();
        !title.is_empty() && (own == title || (is_a_slug && own.contains(&title)))
    };
    named.chain(heading).find(is_its_source).unwrap_or(stem)
}

fn has_groups(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| {
        matches!(&block.content, Content::Heading(_, text) if sort_called(text.title()).is_some())
    })
}

/// Front matter is never shown on a published page, so a public note does not make it public.
fn write_fields(town: &mut Gathered, note: &Note, fields: &[Field]) {
    let audience = note.audience.max(Audience::Unmarked);
    for field in fields {
        let key = words_of(&field.key);
        if let Some(card) = note.card
            && is_among(&key.concat(), "aliases alias")
        {
            for name in &field.values {
                town.alias(card, name);
            }
        }
        let is_secret = says_secret(&field.key);
        let is_bookkeeping = key.iter().any(|word| is_among(word, BOOKKEEPING)) && !is_secret;
        if field.is_a_label() || is_bookkeeping || field.flag().is_some() {
            continue;
        }
        let text = Text::of_plain(&field.values.join(", "));
        let is_a_place = is_among(&key.concat(), "place location at") && !text.is_marked();
        let about = if is_only_a_mark(&field.key) { "" } else { &field.key };
        match note.card {
            _ if text.is_empty() => {}
            Some(card) if is_a_place => town.tie(card, Tie::At, &text.open, audience),
            Some(card) if is_secret => town.write(card, about, &text, Audience::Secret),
            Some(card) if says_public(&field.key) && audience != Audience::Secret => {
                town.write(card, "", &text, Audience::Public)
            }
            Some(card) => town.write(card, about, &text, audience),
            None => town.keep_loose(&field.key, &text),
        }
    }
}

/// A note is a card if its front matter, its tags or a folder gives it a kind.
pub fn read(town: &mut Gathered, yaml: &str, blocks: &[Block]) -> Note {
    let file = town.file.clone();
    let path = NotePath::of(&file);
    let fields = fields_in(yaml);
    let is_unread = fields.is_none();
    let fields = fields.unwrap_or_default();

    let labels = fields.iter().filter(|field| field.is_a_label()).flat_map(|field| &field.values);
    let opening = opening_labels(blocks);
    let labels = labels.map(String::as_str).chain(opening.iter().copied());
    let mut labels = labels.flat_map(|label| label.split([',', '/']));
    let given = labels.find_map(sort_called).or(path.sort());

    let flags = Vec::from_iter(fields.iter().filter_map(Field::flag));
    let is_sealed = is_unread
        || flags.contains(&Audience::Secret)
        || opening.iter().any(|label| says_secret(label));
    let audience = if is_sealed || path.is_secret() {
        Audience::Secret
    } else {
        flags.into_iter().min().unwrap_or_default()
    };

    // `People/Odette/index.md` is Odette's own note.
    let folder = path.folders.first().filter(|folder| sort_called(folder).is_none());
    let stem = match folder {
        Some(folder) if path.is_an_index() && path.sort().is_some() => folder,
        _ => path.stem,
    };
    let is_an_index = path.is_an_index() && stem == path.stem;
    let title = name_of(stem, &fields, blocks);
    let group = sort_of_a_group(title, given);
    let is_a_page = audience == Audience::Public && !has_groups(blocks);
    let sort = match given {
        _ if group.is_some() || is_an_index => None,
        None if dice_in_title(title).is_some() => Some(Sort::List),
        None => is_a_page.then_some(Sort::Card(Kind::Lore)),
        given => given,
    };

    let is_a_list = sort == Some(Sort::List);
    let name = Text::of_plain(title);
    let audience = if name.is_wholly_secret() { Audience::Secret } else { audience };
    let card = sort
        .filter(|sort| *sort != Sort::List)
        .and_then(|sort| town.card(name.title(), sort, audience));
    if let Some(card) = card {
        town.alias(card, path.stem);
        if is_sealed {
            town.seal(card);
        }
    }
    let note = Note { title: title.into(), audience, sort: group, card, is_a_list };
    if is_unread {
        town.report.add(Trouble::FrontMatter, file.clone());
        let text = Text::of(&garou_play::language::parse::clean(yaml));
        match card {
            Some(card) => town.write(card, "", &text, Audience::Secret),
            None => town.keep_loose(title, &text),
        }
    }
    write_fields(town, &note, &fields);
    note
}
