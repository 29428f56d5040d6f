//! A piece of Markdown, in which whatever users wrote stays text.

use super::Sheets;
use super::file_names::stem;
use garou_protocol::{Role, Span};
use std::io::{self, Write};

/// A note being written. Users' text only ever enters it through [`Note::text`].
pub struct Note<'a> {
    pub export: &'a Sheets<'a>,
    /// In a vault, each card's file name.
    pub stems: Option<&'a [String]>,
    /// The depth of this note's title, less one.
    pub depth: usize,
    pub out: String,
}

/// Whether the last line has nothing yet but digits, spaces and hyphens.
fn is_bare(out: &str) -> bool {
    // No list's number or rule's start is longer, and looking further would be quadratic.
    let mut backwards = out.chars().rev().take(32);
    let last_other = backwards.find(|last| !last.is_ascii_digit() && !matches!(last, ' ' | '-'));
    last_other.is_none_or(|last| last == '\n')
}

impl<'a> Note<'a> {
    pub fn new(export: &'a Sheets, stems: Option<&'a [String]>) -> Self {
        Self { export, stems, depth: 0, out: String::new() }
    }

    /// Writes out all but the last line's end, on which what comes next depends.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let written = self.out.floor_char_boundary(self.out.len().saturating_sub(2));
        out.write_all(self.out.drain(..written).as_str().as_bytes())
    }

    pub fn mark(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// Escapes whatever GitHub or Obsidian could take for markup, and little else.
    pub fn text(&mut self, text: &str) {
        for (at, character) in text.char_indices() {
            let rest = &text[at + character.len_utf8()..];
            let needs_escape = match character {
                '<' | '>' => {
                    self.mark(if character == '<' { "&lt;" } else { "&gt;" });
                    continue;
                }
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '^' | '{' => true,
                '&' => !rest.starts_with(' '),
                // Before a link it would make an image.
                '!' => rest.is_empty(),
                '=' | '%' => rest.starts_with(character) || self.out.ends_with(character),
                ':' => rest.starts_with("//"),
                '.' if self.out.ends_with("www") => true,
                // The hub parts its phrases with two spaces, which Markdown would close up.
                ' ' if rest.starts_with(' ') && !is_bare(&self.out) => {
                    self.mark(if self.out.ends_with(' ') { "" } else { " ·" });
                    continue;
                }
                // At the start of a line these make lists and rules.
                '-' | '+' | '.' | ')' => is_bare(&self.out),
                _ => false,
            };
            if needs_escape {
                self.out.push('\\');
            }
            if character != ' ' || !self.out.ends_with([' ', '\n']) {
                self.out.push(character);
            }
        }
    }

    pub fn bold(&mut self, text: &str) {
        self.between("**", text);
    }

    pub fn italic(&mut self, text: &str) {
        self.between("*", text);
    }

    fn between(&mut self, marks: &str, text: &str) {
        self.text(&text[..text.len() - text.trim_start().len()]);
        self.mark(marks);
        self.text(text.trim());
        self.mark(marks);
        self.text(&text[text.trim_end().len()..]);
    }

    pub fn line(&mut self, line: &[Span]) {
        for span in line {
            let is_bold = matches!(
                span.role,
                Role::Terrible | Role::Bad | Role::Acceptable | Role::Good | Role::Heading
            );
            match self.export.card_named(span) {
                Some(index) => self.link(index, &span.text),
                None if is_bold => self.bold(&span.text),
                None => self.text(&span.text),
            }
        }
    }

    /// A link to the card at `index`, which reads as `text`.
    pub fn link(&mut self, index: usize, text: &str) {
        let card = &self.export.cards[index];
        match self.stems {
            Some(stems) if text == card.name => self.mark(&format!("[[{}]]", stems[index])),
            Some(stems) => self.mark(&format!("[[{}|{}]]", stems[index], stem(text))),
            None => {
                self.mark("[");
                self.text(text);
                self.mark(&format!("](#card-{})", card.id));
            }
        }
    }

    pub fn link_item(&mut self, target: &str) {
        self.mark(&format!("- [[{target}]]\n"));
    }

    pub fn blank_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.mark("\n");
        }
    }

    pub fn heading(&mut self, level: usize, text: &str) {
        self.blank_line();
        self.mark(&format!("{} ", "#".repeat(self.depth + level)));
        self.text(text);
        self.mark("\n\n");
    }

    pub fn paragraph(&mut self, text: &str) {
        self.blank_line();
        self.text(text);
        self.mark("\n\n");
    }

    pub fn item(&mut self, depth: usize, write: impl FnOnce(&mut Self)) {
        self.mark(&format!("{}- ", "  ".repeat(depth)));
        write(self);
        self.mark("\n");
    }

    pub fn credit(&mut self) {
        self.blank_line();
        self.mark("---\n\n");
        self.text(&self.export.credit());
        self.mark("\n");
    }
}
