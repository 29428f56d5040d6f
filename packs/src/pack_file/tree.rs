//! A pack file as a tree of values, each of which knows its line, so that any refusal can name it.

use crate::error::Failure;
use crate::{Error, limits};
use garou_play::language::parse;
use garou_protocol::is_unsafe;
use garou_rules::names::{Query, fold};
use garou_wording::words::{Ruling, excerpt, listed};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::rc::Rc;
use toml::de::{DeTable, DeValue};

pub type Read<T> = Result<T, Error>;

/// The keys that stand above the first heading.
pub const HEAD: &[&str] =
    &["format", "extends", "name", "about", "credit", "licence", "traits", "opening", "briefing"];

/// One file of a pack.
pub struct Source {
    /// What the user calls it.
    pub label: String,
    pub text: String,
    /// 0 for the pack that was asked for, 1 for the one that it extends, and so on.
    pub depth: usize,
    /// Known once the file has been parsed. One that does not say is of the first.
    pub format: std::cell::Cell<u32>,
}

#[derive(Clone)]
pub enum Value {
    Text(String),
    Flag(bool),
    List(Vec<Node>),
    /// By [`key`].
    Table(BTreeMap<String, Node>),
}

#[derive(Clone)]
pub struct Node {
    pub source: Rc<Source>,
    /// Where it starts in the source, in bytes.
    pub start: usize,
    /// The key that it, or its list, stands under.
    pub key: Rc<str>,
    pub value: Value,
}

/// Keys ignore case, and take `_`, a space or a comma for a hyphen.
fn key(written: &str) -> String {
    let lowered = parse::clean(written).to_lowercase();
    let words = lowered.split(['-', '_', ' ', ',']).filter(|word| !word.is_empty());
    let key = words.collect::<Vec<_>>().join("-");
    if key == "license" { "licence".into() } else { key }
}

impl Source {
    fn line_number(&self, start: usize) -> usize {
        self.text.as_bytes()[..start.min(self.text.len())].split(|byte| *byte == b'\n').count()
    }

    fn line(&self, start: usize) -> &str {
        self.text.lines().nth(self.line_number(start) - 1).unwrap_or_default()
    }

    fn flaw(&self, start: usize, problem: impl Display) -> Error {
        let quote = excerpt(parse::clean(self.line(start)).trim());
        Failure::Flaw {
            file: self.label.clone(),
            line: self.line_number(start),
            problem: problem.to_string(),
            quote,
        }
        .error()
    }

    pub fn parse(self) -> Read<Node> {
        let source = Rc::new(self);
        let table = DeTable::parse(&source.text).map_err(|error| source.misspelling(&error))?;
        Node::new(&source, 0, "the pack".into(), &DeValue::Table(table.into_inner()))
    }

    /// Says what is wrong with a line that is not TOML, in the words of somebody who knows none.
    fn misspelling(&self, error: &toml::de::Error) -> Error {
        let start = error.span().map_or(0, |span| span.start).min(self.text.trim_end().len());
        let line = self.line(start);
        let cause = error.message();
        let value = line.split_once('=').map(|(_, value)| value.trim().to_lowercase());
        let odd = line.chars().find(|c| *c != '\t' && is_unsafe(*c));
        let problem = if has_curly_delimiter(line) {
            CURLY.into()
        } else if let Some(odd) = odd {
            format!("this line has an invisible character, U+{:04X}. Type it afresh.", odd as u32)
        } else if line.starts_with("```") {
            "this is Markdown's fence around the pack, and no part of it. Remove the line.".into()
        } else if cause.contains("duplicate") {
            "this is set twice. Remove one, or join them. A card's heading takes double brackets, as in [[npc]].".into()
        } else if cause.contains("escape") || cause.contains("unicode") {
            "a backslash has a meaning of its own between quotes. Write / in a path, or \\\\ for a backslash.".into()
        } else if matches!(value.as_deref(), Some("true" | "false" | "yes" | "no" | "on" | "off")) {
            "write true or false, in small letters.".into()
        } else if line.matches('"').count() % 2 == 1 {
            "a quote is not closed. End the text with \" on the same line.".into()
        } else if cause.contains("array") {
            format!(
                "{cause}. A list goes [\"one\", \"two\"]: check its commas and its closing ], here and on the line above."
            )
        } else {
            format!(
                "{cause}. A line goes key = \"text\", with straight quotes, and a remark starts with #."
            )
        };
        self.flaw(start, problem)
    }
}

const CURLY: &str = "these are curly quotes, as a word processor makes them. Put straight ones (\") around the text.";

/// Curly quotes inside a closed pair of straight ones are just text.
fn has_curly_delimiter(line: &str) -> bool {
    let parts: Vec<&str> = line.split('"').collect();
    let is_outside = |index: usize| index.is_multiple_of(2);
    let is_unclosed = parts.len().is_multiple_of(2);
    parts.iter().enumerate().any(|(index, part)| {
        if is_outside(index) {
            part.contains(['“', '”', '„', '‘', '’', '«', '»'])
        } else {
            is_unclosed && index + 1 == parts.len() && part.contains(['“', '”'])
        }
    })
}

/// ` Did you mean …?`, when one of `known` is a slip away.
pub fn suggestion<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let query = Query::new(&excerpt(typed));
    let near = known.map(|name| (fold(name), name)).filter_map(|(folded, name)| {
        let distance = strsim::osa_distance(&query.folded, &folded);
        (distance <= 1 + query.folded.len() / 5 || query.nearly(&folded))
            .then_some((distance, name))
    });
    near.min().map(|(_, name)| format!(" Did you mean \"{name}\"?"))
}

impl Node {
    fn new(source: &Rc<Source>, start: usize, under: Rc<str>, value: &DeValue) -> Read<Self> {
        let value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(number) => Value::Text(number.to_string()),
            DeValue::Float(number) => Value::Text(number.to_string()),
            // An unquoted 20:00 is a time to TOML too.
            DeValue::Datetime(moment) => Value::Text(match (moment.date, moment.time) {
                (None, Some(time)) => format!("{:02}:{:02}", time.hour, time.minute),
                _ => moment.to_string(),
            }),
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::Array(items) => {
                let nodes = items.iter().map(|item| {
                    Self::new(source, item.span().start, under.clone(), item.get_ref())
                });
                Value::List(nodes.collect::<Read<_>>()?)
            }
            DeValue::Table(entries) => {
                let mut table: BTreeMap<String, Node> = BTreeMap::new();
                for (written, value) in entries {
                    let key = key(written.get_ref());
                    let node = Self::new(
                        source,
                        written.span().start,
                        excerpt(&key).into(),
                        value.get_ref(),
                    )?;
                    node.file_under(key, &mut table)?;
                }
                Value::Table(table)
            }
        };
        Ok(Self { source: source.clone(), start, key: under, value })
    }

    /// Puts it in a table, joined to any twin that is there under the same key.
    fn file_under(self, key: String, table: &mut BTreeMap<String, Node>) -> Read<()> {
        let node = match table.remove(&key) {
            Some(twin) => self.joined(twin)?,
            None => self,
        };
        table.insert(key, node);
        Ok(())
    }

    /// `[[NPC]]` and `[[npc]]` are one list, and `[Tasks.a]` and `[tasks.b]` one section.
    fn joined(mut self, twin: Self) -> Read<Self> {
        let later = self.start.max(twin.start);
        let are_cards = |items: &[Node]| items.iter().all(Node::is_table);
        match (&mut self.value, twin.value) {
            (Value::List(items), Value::List(more)) if are_cards(items) && are_cards(&more) => {
                items.extend(more);
                items.sort_by_key(|item| item.start);
            }
            (Value::Table(table), Value::Table(more)) => {
                for (key, node) in more {
                    node.file_under(key, table)?;
                }
            }
            _ => {
                let problem =
                    format!("\"{}\" is set twice, in two spellings. Remove one.", self.key);
                return Err(self.source.flaw(later, problem));
            }
        }
        Ok(self)
    }

    pub fn flaw(&self, problem: impl Display) -> Error {
        self.source.flaw(self.start, problem)
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// `false` takes away what another pack, or the game, has there.
    pub fn is_removed(&self) -> bool {
        matches!(self.value, Value::Flag(false))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Table(table) = &self.value else { return None };
        table.get(key).filter(|node| !node.is_removed())
    }

    pub fn require(&self, key: &str, example: &str) -> Read<&Self> {
        let missing = || format!("\"{key}\" is missing here. Add a line like {key} = {example}.");
        self.get(key).ok_or_else(|| self.flaw(missing()))
    }

    /// A section whose keys are the author's own.
    pub fn entries(&self) -> Read<impl Iterator<Item = (&str, &Self)>> {
        match &self.value {
            Value::Table(table) => Ok(table.iter().map(|(key, node)| (key.as_str(), node))),
            _ => Err(self
                .flaw(format!("\"{0}\" is a section. Give it a heading in single brackets, with its keys on the lines below.", self.key))),
        }
    }

    /// A section that has no keys but these.
    pub fn section(&self, known: &[&str]) -> Read<&Self> {
        let unknown = self.entries()?.filter(|(key, _)| !known.contains(key));
        let Some((key, node)) = unknown.min_by_key(|(_, node)| node.start) else { return Ok(self) };
        let remedy = match suggestion(key, known.iter().copied()) {
            _ if HEAD.contains(&key) => {
                " Move it to the top of the file, above the first heading.".into()
            }
            Some(suggestion) => suggestion,
            None => format!(" Use {}.", listed(known, "or")),
        };
        Err(node.flaw(format!("\"{}\" is not a key of {}.{remedy}", node.key, self.key)))
    }

    /// One clean line of at most `most` characters.
    pub fn text(&self, most: usize) -> Read<String> {
        let Value::Text(text) = &self.value else {
            return Err(
                self.flaw(format!("\"{0}\" takes one text, as in {0} = \"words\".", self.key))
            );
        };
        if let Some(code) = text.chars().find(|c| is_unsafe(*c) && !c.is_whitespace()) {
            return Err(self.flaw(format!(
                "this text has a control code, U+{:04X}. Remove it; if it comes from a backslash, write / instead.",
                code as u32
            )));
        }
        // ["one”, “two"] is good TOML, but its author meant two texts.
        if text.split('“').next().is_some_and(|head| head.trim_end().ends_with("”,")) {
            return Err(self.flaw(CURLY));
        }
        let text = parse::clean(text).split_whitespace().collect::<Vec<_>>().join(" ");
        match text.chars().count() {
            0 => Err(self.flaw("this text is empty. Write something, or remove it.")),
            length if length > most => Err(self.flaw(format!(
                "this may have at most {most} characters, and it has {length}. Shorten it."
            ))),
            _ => Ok(text),
        }
    }

    /// A text that is no longer than a name.
    pub fn name(&self) -> Read<String> {
        self.text(limits::NAME_CHARS)
    }

    /// What the language makes of this value, with any refusal as a flaw at its line.
    pub fn or_flaw<T>(&self, ruling: Ruling<T>) -> Read<T> {
        ruling.map_err(|refusal| self.flaw(refusal.text()))
    }

    /// Whether the flag under a key is there and true.
    pub fn is_on(&self, key: &str) -> Read<bool> {
        self.get(key).map_or(Ok(false), Self::flag)
    }

    pub fn flag(&self) -> Read<bool> {
        match &self.value {
            Value::Flag(flag) => Ok(*flag),
            _ => match self.text(limits::NAME_CHARS).map(|text| text.to_lowercase()).as_deref() {
                Ok("true" | "yes" | "on") => Ok(true),
                Ok("false" | "no" | "off") => Ok(false),
                _ => Err(self.flaw(format!("\"{}\" takes true or false.", self.key))),
            },
        }
    }

    /// The items of the list under a key. One value stands for a list of one.
    pub fn items(&self, key: &str) -> Read<&[Self]> {
        match self.get(key) {
            None => Ok(&[]),
            Some(list @ Self { value: Value::List(items), .. }) => match items.len() {
                0..=limits::PACK_LIST_ITEMS => Ok(items),
                _ => Err(list.flaw(format!(
                    "a pack's list may have at most {} items. Shorten it.",
                    limits::PACK_LIST_ITEMS
                ))),
            },
            Some(only) => Ok(std::slice::from_ref(only)),
        }
    }
}
