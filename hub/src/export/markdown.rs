//! Markdown: one file for GitHub, or a vault of linked notes for Obsidian.

use super::file_names::{Stems, stem};
use super::story::{self, Entries, StoryPart, Told};
use super::{Sheets, corner, spreads};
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
    for part in story::parts(entries, export.iterations.is_some()) {
        note.story_part(part);
        // What comes next depends on how the last line ended.
        let written = note.out.floor_char_boundary(note.out.len().saturating_sub(2));
        out.write_all(note.out.drain(..written).as_str().as_bytes())?;
    }

    for panel in &export.panels {
        note.panel(panel);
    }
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
    note.heading(1, &export.title);

    // A heading waits until there is something to put under it.
    let mut waiting_night = None;
    let mut waiting_scene = None;
    for part in story::parts(entries, export.iterations.is_some()) {
        match part {
            StoryPart::Chapter(night) => {
                waiting_night = night;
                waiting_scene = None;
            }
            StoryPart::Passage { scene, .. } => waiting_scene = scene,
            StoryPart::Entry(told) => {
                for paragraph in told.story {
                    if let Some(night) = waiting_night.take() {
                        note.heading(2, &format!("Night {night}"));
                    }
                    if let Some(scene) = waiting_scene.take() {
                        note.heading(3, &scene);
                    }
                    note.paragraph(&paragraph);
                }
            }
        }
        out.write_all(std::mem::take(&mut note.out).as_bytes())?;
    }
    out.write_all(note.out.as_bytes())
}

/// Each card's file name. Obsidian links by name alone, so they differ from the sheets' too.
fn card_stems(cards: &[Card]) -> Vec<String> {
    let mut names = Stems::default();
    for taken in SHEETS {
        names.claim(taken);
    }

    // Public cards choose first, and the oldest of each sort.
    let mut order: Vec<(usize, &Card)> = cards.iter().enumerate().collect();
    order.sort_by_key(|(_, card)| (card.is_private(), card.id.len(), &card.id));
    let mut stems = vec![String::new(); cards.len()];
    for (index, card) in order {
        stems[index] = names.claim(&card.name);
    }
    stems
}

pub fn vault(export: &Sheets, entries: &[Told]) -> Vec<(PathBuf, String)> {
    let stems = card_stems(&export.cards);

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
            for part in story::parts(&mut entries, export.iterations.is_some()) {
                note.story_part(part);
            }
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

/// Whether the last line has nothing yet but digits, spaces and hyphens.
fn is_bare(out: &str) -> bool {
    // No list's number or rule's start is longer, and looking further would be quadratic.
    let mut backwards = out.chars().rev().take(32);
    let last_other = backwards.find(|last| !last.is_ascii_digit() && !matches!(last, ' ' | '-'));
    last_other.is_none_or(|last| last == '\n')
}

impl Note<'_> {
    fn mark(&mut self, markup: &str) {
        self.out.push_str(markup);
    }

    /// Escapes whatever GitHub or Obsidian could take for markup, and little else.
    fn text(&mut self, text: &str) {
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
    fn link(&mut self, index: usize, text: &str) {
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

    fn link_item(&mut self, target: &str) {
        self.mark(&format!("- [[{target}]]\n"));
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
        self.link_item("Story");
        for panel in &export.panels {
            self.link_item(&panel.title);
        }

        self.depth = 1;
        for group in export.groups() {
            self.heading(1, &group[0].group);
            for stem in stems.by_ref().take(group.len()) {
                self.link_item(stem);
            }
        }
        self.notes();
        self.credit();
    }

    fn notes(&mut self) {
        let notes = &self.export.notes;
        if !notes.is_empty() {
            self.heading(1, "Your notes");
            for text in notes {
                self.item(0, |note| note.text(text));
            }
        }
    }

    fn story_part(&mut self, part: StoryPart) {
        let level = 2 + usize::from(self.export.iterations.is_some());
        match part {
            StoryPart::Chapter(Some(number)) => self.heading(2, &format!("Iteration {number}")),
            StoryPart::Passage { scene: Some(scene), .. } => self.heading(level, &scene),
            StoryPart::Passage { is_interlude: true, .. } => self.heading(level, "Between scenes"),
            StoryPart::Chapter(None) | StoryPart::Passage { .. } => {}
            StoryPart::Entry(told) => {
                let Told { entry, depths, .. } = *told;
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
        if let Some(grid) = &panel.grid {
            self.timeline(grid);
        }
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
            let columns = grid.columns[spread.columns.clone()].join(" | ");
            self.mark(&format!("| {} | {columns} |\n", corner(grid)));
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
        self.paragraph(&format!(
            "{}{}",
            if card.is_private() { "(secret) " } else { "" },
            card.about
        ));
        for rows in card.rows.chunk_by(|row, next| row.section == next.section) {
            if !rows[0].section.is_empty() {
                self.blank_line();
                self.bold(&rows[0].section);
                self.mark("\n\n");
            }
            for row in rows {
                self.item(0, |note| note.line(&row.text));
            }
        }
    }
}
