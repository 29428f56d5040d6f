//! Markdown: one file for GitHub, or a vault of linked notes for Obsidian.

use super::file_names::Stems;
use super::story::{self, Entries, StoryPart};
use super::{Sheets, spreads};
use crate::export::story::Told;
use garou_protocol::{Card, Grid, Panel, Role, Span};
use std::io::{self, Write};
use std::path::PathBuf;

pub const SHEETS: [&str; 7] = ["Index", "Story", "Timeline", "Map", "Locks", "Threads", "Fates"];

/// A note being written. Users' text only ever enters it through [`Note::text`].
struct Note<'a> {
    export: &'a Sheets,
    /// In a vault, each card's file name.
    stems: Option<&'a [String]>,
    /// The depth of this note's title, less one.
    depth: usize,
    out: String,
}

pub fn file(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut note = Note { export, stems: None, depth: 0, out: String::new() };
    note.front();
    note.depth = 1;
    note.heading(1, "The story");
    for step in story::steps(entries, export.iterations.is_some()) {
        note.step(step);
        // What comes next depends on how the last line ended.
        let written = note.out.floor_char_boundary(note.out.len().saturating_sub(2));
        out.write_all(note.out.drain(..written).as_str().as_bytes())?;
    }
    export.panels.iter().for_each(|panel| note.panel(panel));
    note.notes();
    for group in export.groups() {
        note.depth = 1;
        note.heading(1, &group[0].group);
        note.depth = 2;
        for card in group {
            note.blank_line();
            note.mark(&format!("<a id=\"card-{}\"></a>\n", card.id));
            note.card(card);
        }
    }
    note.credit();
    out.write_all(note.out.as_bytes())
}

pub fn prose(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut note = Note { export, stems: None, depth: 0, out: String::new() };
    let mut headings = Vec::new();
    note.heading(1, &export.title);
    for step in story::steps(entries, export.iterations.is_some()) {
        match step {
            // A heading waits until there is something to put under it.
            StoryPart::Chapter(number) => {
                headings = Vec::from_iter(number.map(|number| (2, format!("Night {number}"))))
            }
            StoryPart::Passage { scene, .. } => {
                headings.retain(|(level, _)| *level == 2);
                headings.extend(scene.map(|scene| (3, scene)));
            }
            StoryPart::Entry(told) => {
                for paragraph in told.story {
                    headings.drain(..).for_each(|(level, text)| note.heading(level, &text));
                    note.paragraph(&paragraph);
                }
            }
        }
        out.write_all(std::mem::take(&mut note.out).as_bytes())?;
    }
    out.write_all(note.out.as_bytes())
}

pub fn vault(export: &Sheets, entries: &[Told]) -> Vec<(PathBuf, String)> {
    // Obsidian links by name alone, so names differ across folders too. Public cards choose first.
    let mut names = Stems::default();
    for taken in SHEETS {
        names.claim(taken);
    }
    let mut stems = vec![String::new(); export.cards.len()];
    let mut order = Vec::new();
    order.extend(export.cards.iter().enumerate());
    order.sort_by_key(|(_, card)| (card.secret, card.id.len(), &card.id));
    order.into_iter().for_each(|(index, card)| stems[index] = names.claim(&card.name));

    let written = |path: PathBuf, write: &dyn Fn(&mut Note)| {
        let mut note = Note { export, stems: Some(&stems), depth: 0, out: String::new() };
        write(&mut note);
        (path, note.out)
    };
    let mut notes = vec![
        written("Index.md".into(), &|note| note.index(&stems)),
        written("Story.md".into(), &|note| {
            note.heading(1, "The story");
            let mut entries = entries.iter().cloned();
            story::steps(&mut entries, export.iterations.is_some())
                .for_each(|step| note.step(step));
        }),
    ];
    for panel in &export.panels {
        notes.push(written(format!("{}.md", panel.title).into(), &|note| note.panel(panel)));
    }
    for (card, stem) in export.cards.iter().zip(&stems) {
        let path = ["Cards", &format!("{stem}.md")].iter().collect();
        notes.push(written(path, &|note| {
            note.mark(&format!("---\ntags: [{}]\n---\n", card.kind));
            note.card(card);
        }));
    }
    notes
}

impl Note<'_> {
    fn mark(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// Escapes whatever GitHub or Obsidian could take for markup, and little else.
    fn text(&mut self, text: &str) {
        let is_bare = |out: &str| {
            // No list's number or rule's start is longer, and looking further would be quadratic.
            let mut start = out.chars().rev().take(32);
            start.find(|c| !c.is_ascii_digit() && !matches!(c, ' ' | '-')).is_none_or(|c| c == '\n')
        };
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

    fn bold(&mut self, text: &str) {
        self.text(&text[..text.len() - text.trim_start().len()]);
        self.mark("**");
        self.text(text.trim());
        self.mark("**");
        self.text(&text[text.trim_end().len()..]);
    }

    fn line(&mut self, line: &[Span]) {
        for span in line {
            match (self.export.card_named(span), self.stems, span.role) {
                (Some(index), Some(stems), _) if span.text != self.export.cards[index].name => self
                    .mark(&format!("[[{}|{}]]", stems[index], super::file_names::stem(&span.text))),
                (Some(index), Some(stems), _) => self.mark(&format!("[[{}]]", stems[index])),
                (Some(index), None, _) => {
                    self.mark("[");
                    self.text(&span.text);
                    self.mark(&format!("](#card-{})", self.export.cards[index].id));
                }
                (
                    ..,
                    Role::Terrible | Role::Bad | Role::Acceptable | Role::Good | Role::Heading,
                ) => self.bold(&span.text),
                _ => self.text(&span.text),
            }
        }
    }

    fn blank_line(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.mark("\n");
        }
    }

    fn heading(&mut self, level: usize, text: &str) {
        self.blank_line();
        self.mark(&format!("{} ", "#".repeat(self.depth + level)));
        self.text(text);
        self.mark("\n\n");
    }

    fn paragraph(&mut self, text: &str) {
        self.blank_line();
        self.text(text);
        self.mark("\n\n");
    }

    fn item(&mut self, depth: usize, write: impl FnOnce(&mut Self)) {
        self.mark(&format!("{}- ", "  ".repeat(depth)));
        write(self);
        self.mark("\n");
    }

    /// Lines under an item. Those with a depth stand under the last that has none.
    fn details(&mut self, depth: usize, details: &[Vec<Span>], depths: &[u8]) {
        let mut has_heading = false;
        for (index, detail) in details.iter().enumerate() {
            let is_indented = depths.get(index).is_some_and(|depth| *depth > 0);
            self.item(depth + usize::from(is_indented && has_heading), |note| note.line(detail));
            has_heading |= !is_indented;
        }
    }

    fn front(&mut self) {
        let export = self.export;
        self.heading(1, &export.title);
        self.paragraph(&format!("At the table: {}. {}", export.seats.join(", "), export.whose()));
    }

    fn credit(&mut self) {
        self.blank_line();
        self.mark("---\n\n");
        self.text(&self.export.credit());
        self.mark("\n");
    }

    fn index(&mut self, stems: &[String]) {
        let export = self.export;
        let mut stems = stems.iter();
        self.front();
        let titles = export.panels.iter().map(|panel| panel.title.as_str());
        std::iter::once("Story")
            .chain(titles)
            .for_each(|title| self.mark(&format!("- [[{title}]]\n")));
        self.depth = 1;
        for group in export.groups() {
            self.heading(1, &group[0].group);
            stems.by_ref().take(group.len()).for_each(|stem| self.mark(&format!("- [[{stem}]]\n")));
        }
        self.notes();
        self.credit();
    }

    fn notes(&mut self) {
        let notes = &self.export.notes;
        if !notes.is_empty() {
            self.heading(1, "Your notes");
            notes.iter().for_each(|text| self.item(0, |note| note.text(text)));
        }
    }

    fn step(&mut self, step: StoryPart) {
        let level = 2 + usize::from(self.export.iterations.is_some());
        match step {
            StoryPart::Chapter(Some(number)) => self.heading(2, &format!("Iteration {number}")),
            StoryPart::Passage { scene: Some(scene), .. } => self.heading(level, &scene),
            StoryPart::Passage { is_interlude: true, .. } => self.heading(level, "Between scenes"),
            StoryPart::Chapter(None) | StoryPart::Passage { .. } => {}
            StoryPart::Entry(Told { entry, depths, .. }) => {
                self.item(0, |note| {
                    if !entry.privacy.is_empty() {
                        note.text(&format!("({}) ", entry.privacy));
                    }
                    if !entry.who.is_empty() {
                        note.bold(&format!("{} ", entry.who));
                    }
                    note.line(&entry.text);
                });
                self.details(1, &entry.details, &depths);
            }
        }
    }

    fn panel(&mut self, panel: &Panel) {
        self.heading(1, &panel.title);
        panel.grid.iter().for_each(|grid| self.timeline(grid));
        for section in &panel.sections {
            if !section.heading.is_empty() && section.heading != panel.title {
                self.heading(2, &section.heading);
            }
            for row in &section.rows {
                self.item(row.depth.into(), |note| note.line(&row.text));
                self.details(usize::from(row.depth) + 1, &row.details, &[]);
            }
        }
    }

    fn timeline(&mut self, grid: &Grid) {
        for spread in spreads(grid) {
            self.blank_line();
            self.mark(&format!(
                "| {} | {} |\n",
                super::corner(grid),
                grid.columns[spread.columns.clone()].join(" | ")
            ));
            self.mark(&format!("|---|{}\n", "---|".repeat(spread.columns.len())));
            for row in spread.rows {
                self.mark("| ");
                self.text(&row.label);
                self.mark(" |");
                for cell in &row.cells[spread.columns.clone()] {
                    for (index, line) in cell.iter().enumerate() {
                        self.mark(if index == 0 { " " } else { "<br>" });
                        self.line(line);
                    }
                    self.mark(" |");
                }
                self.mark("\n");
            }
        }
    }

    fn card(&mut self, card: &Card) {
        self.heading(1, &card.name);
        self.paragraph(&format!("{}{}", if card.secret { "(secret) " } else { "" }, card.about));
        for rows in card.rows.chunk_by(|one, other| one.section == other.section) {
            if !rows[0].section.is_empty() {
                self.blank_line();
                self.bold(&rows[0].section);
                self.mark("\n\n");
            }
            rows.iter().for_each(|row| self.item(0, |note| note.line(&row.text)));
        }
    }
}
