//! The full log and the cards in Markdown: one file for GitHub, or a vault of linked notes for Obsidian.

use super::file_names::Stems;
use super::note::Note;
use super::story::{self, Entries, StoryPart, Told, Worded};
use super::{Sheets, chronicle, corner, spreads};
use garou_protocol::{Card, Grid, Panel, Span};
use std::io::{self, Write};
use std::path::PathBuf;

pub const SHEETS: [&str; 7] = ["Index", "Story", "Timeline", "Map", "Locks", "Threads", "Fates"];

pub fn file(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut note = Note::new(export, None);
    note.front();
    note.depth = 1;
    note.heading(1, "The story");
    for part in story::parts(entries, export.iterations.is_some()) {
        note.story_part(part);
        note.flush(out)?;
    }

    for panel in export.panels() {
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

pub fn vault(export: &Sheets, entries: &[Told], has_the_log: bool) -> Vec<(PathBuf, String)> {
    let stems = card_stems(&export.cards);

    let written = |path: PathBuf, write: &dyn Fn(&mut Note)| {
        let mut note = Note::new(export, Some(&stems));
        write(&mut note);
        (path, note.out)
    };
    let mut notes = vec![
        written("Index.md".into(), &|note| note.index(&stems)),
        written("Story.md".into(), &|note| {
            note.heading(1, "The story");
            let mut entries = entries.iter().cloned();
            if has_the_log {
                story::parts(&mut entries, export.iterations.is_some())
                    .for_each(|part| note.story_part(part));
            } else {
                chronicle::markdown::in_a_vault(note, &mut entries);
            }
        }),
    ];
    for panel in export.panels() {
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

    fn index(&mut self, stems: &[String]) {
        let export = self.export;
        let mut stems = stems.iter();
        self.front();
        self.link_item("Story");
        for panel in export.panels() {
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
            StoryPart::Chapter(Some(number)) => self.heading(2, &format!("Night {number}")),
            StoryPart::Passage { scene: Some(scene), .. } => self.heading(level, &scene),
            StoryPart::Passage { is_interlude: true, .. } => self.heading(level, "Between scenes"),
            StoryPart::Chapter(None) | StoryPart::Passage { .. } => {}
            StoryPart::Entry(told) => {
                let Worded { entry, depths, .. } = *told;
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
