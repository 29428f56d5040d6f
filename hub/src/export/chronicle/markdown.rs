//! The chronicle in Markdown.

use super::{CAST, Member, blocks, cast, caution, players};
use crate::export::Sheets;
use crate::export::note::Note;
use crate::export::story::Entries;
use garou_protocol::{Role, Span, plain};
use garou_wording::chronicle::{Block, Dice, Voice};
use std::io::{self, Write};

pub fn file(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut note = titled(export);
    tell(&mut note, entries, Dice::Shown, &mut |note| note.flush(out))?;

    let cast = cast(export);
    if !cast.is_empty() {
        note.heading(2, CAST);
    }
    for group in cast {
        note.heading(3, group.title);
        group.members.iter().for_each(|one| member(&mut note, one));
    }
    note.credit();
    if !export.seats.is_empty() {
        note.paragraph(&players(export));
    }
    out.write_all(note.out.as_bytes())
}

pub fn prose(export: &Sheets, entries: Entries, out: &mut dyn Write) -> io::Result<()> {
    let mut note = titled(export);
    tell(&mut note, entries, Dice::LeftOut, &mut |note| note.flush(out))?;
    out.write_all(note.out.as_bytes())
}

pub fn in_a_vault(note: &mut Note, entries: Entries) {
    tell(note, entries, Dice::Shown, &mut |_| Ok(())).expect("nothing is written out");
}

fn titled<'a>(export: &'a Sheets) -> Note<'a> {
    let mut note = Note::new(export, None);
    note.heading(1, &export.title);
    if let Some(caution) = caution(export) {
        note.bold(&caution);
        note.mark("\n\n");
    }
    note
}

fn tell(
    note: &mut Note,
    entries: Entries,
    dice: Dice,
    flush: &mut dyn FnMut(&mut Note) -> io::Result<()>,
) -> io::Result<()> {
    let mut scene_level = 2;
    for block in blocks(note.export, entries, dice) {
        match block.voice {
            Voice::Chapter(_) => {
                note.heading(2, &plain(&block.text));
                scene_level = 3;
            }
            Voice::Scene => note.heading(scene_level, &plain(&block.text)),
            Voice::Break => note.mark("* * *\n\n"),
            _ => paragraph(note, &block),
        }
        flush(note)?;
    }
    Ok(())
}

fn paragraph(note: &mut Note, block: &Block) {
    if block.voice == Voice::Oracle {
        note.mark("> ");
    }
    if !block.privacy.is_empty() {
        note.text(&format!("({}) ", block.privacy));
    }
    let is_a_link =
        |note: &Note, span: &Span| note.stems.is_some() && note.export.card_named(span).is_some();
    for span in &block.text {
        match span.role {
            _ if is_a_link(note, span) => note.line(std::slice::from_ref(span)),
            Role::Aside => note.italic(&span.text),
            Role::Name if block.voice == Voice::Unmasking => note.bold(&span.text),
            _ => note.text(&span.text),
        }
    }
    note.mark("\n\n");
}

fn member(note: &mut Note, Member { card, description, asides }: &Member) {
    note.item(0, |note| {
        if card.is_private() {
            note.text(&format!("({}) ", card.privacy));
        }
        note.bold(&card.name);
        if !description.is_empty() {
            note.text(&format!(" — {description}"));
        }
    });
    for aside in asides {
        note.item(1, |note| note.text(&format!("({}) {}", aside.privacy, aside.text)));
    }
}
