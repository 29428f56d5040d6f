//! Taking the story home: one sight's view of the table, as a chronicle, a full log or JSON.
//!
//! An [`Export`] is gathered from the cards, panels and log pages that a seat with that sight gets.
//! The formats see nothing else, so none of them has a secret to keep.

mod chronicle;
mod drawing;
mod file_names;
mod html;
mod json;
mod markdown;
mod note;
mod page;

pub mod story;

use crate::Error;
use crate::export::story::Told;
use crate::store::{Peeked, Store, Stored};
use garou_packs::pack_file::StoredPack;
use garou_play::view::{card, tabs};
use garou_protocol::{Card, ExportFile, Grid, GridRow, Panel, Span};
use garou_rules::model::{Became, CardId, CardLine, Title};
use garou_rules::names::fold;
use garou_rules::pack::Pack;
use garou_rules::queries::{CardQueries, NightQueries, SeatQueries};
use garou_rules::table::{Reader, Sight, Table};
use garou_wording::format::Format;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// One view of a table, ready to be written out.
pub struct Export {
    contents: FileContents,
    pack: Pack,
    sight: Sight,
    remark: Option<String>,
}

/// All of an export but its story, which grows with the log and is written as it is read.
pub struct Sheets<'a> {
    reader: Reader<'a>,
    title: String,
    /// The seat whose own view it is.
    seat: Option<String>,
    has_secrets: bool,
    seats: Vec<String>,
    pack: &'a Pack,
    /// How many there have been, in a game with a night.
    iterations: Option<u32>,
    /// The chronicle needs none of them.
    panels: OnceCell<Vec<Panel>>,
    /// By kind, then by name.
    cards: Vec<Card>,
    /// From a card's id, or one that it had while it was hidden, to its place in `cards`.
    by_id: HashMap<String, usize>,
    /// The seat's notes that are on no card.
    notes: Vec<String>,
}

/// What an export takes from a table's file.
struct FileContents {
    title: String,
    stored_pack: String,
    table: Table,
    story: Vec<Told>,
}

impl FileContents {
    fn read(store: &Store, sight: Sight) -> Stored<Self> {
        let title = store.about("title")?;
        let table = store.load()?;
        let story = story::entries(store, &table, sight).collect::<Stored<_>>()?;
        Ok(Self { title, stored_pack: store.about("pack")?, table, story })
    }
}

impl Export {
    /// The notes of a vault that are not of a card.
    #[doc(hidden)]
    pub const SHEETS: [&str; 7] = markdown::SHEETS;

    /// Reads what is on the table, or the GM's side too. The table's hub may be running.
    pub fn read(file: &Path, secrets: bool) -> Result<Self, Error> {
        let sight = if secrets { Sight::SCREEN } else { Sight::PUBLIC };
        let Peeked { contents, remark } =
            Store::peek_at_copy(file, |store| FileContents::read(store, sight))?;
        let pack = Pack::from_stored(&contents.stored_pack)?;
        Ok(Self { contents, pack, sight, remark })
    }

    fn sheets(&self) -> Sheets<'_> {
        Sheets::draw(&self.contents.table, &self.pack, &self.contents.title, self.sight)
    }

    /// Why the file may lack some of what was played, if it is a backup or another copy.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }

    /// The whole of it, as one file.
    pub fn written_as(&self, format: Format) -> String {
        let mut bytes = Vec::new();
        let mut story = self.contents.story.iter().cloned();
        self.sheets().write(format, &mut story, &mut bytes).expect("a Vec takes any write");
        String::from_utf8(bytes).expect("every format is text")
    }

    /// Linked Markdown notes, one for each card, by their paths within a folder. Its story is the
    /// chronicle, or else the full log.
    pub fn vault(&self, has_the_log: bool) -> Vec<(PathBuf, String)> {
        markdown::vault(&self.sheets(), &self.contents.story, has_the_log)
    }
}

impl<'a> Sheets<'a> {
    pub fn draw(table: &'a Table, pack: &'a Pack, title: &str, sight: Sight) -> Self {
        let reader = table.reader(sight);
        let mut cards: Vec<Card> =
            reader.cards().map(|card| card::whole(reader, pack, card)).collect();
        cards.sort_by_cached_key(|card| (card.rank, fold(&card.name)));
        let mut by_id: HashMap<String, usize> =
            cards.iter().enumerate().map(|(index, card)| (card.id.clone(), index)).collect();
        for (_, hidden, (), became) in reader.all::<Became>() {
            if let Some(index) = by_id.get(&became.public.to_string()).copied() {
                by_id.entry(hidden.to_string()).or_insert(index);
            }
        }
        let notes = reader.under::<CardLine>(CardId::default());
        Self {
            reader,
            title: reader.get::<Title>((), ()).map_or(title, |named| &named.name).to_owned(),
            seat: sight.hand.map(|seat| reader.seat_name(seat).to_owned()),
            has_secrets: sight.screen,
            seats: reader.seats().map(|seat| reader.seat_name(seat).to_owned()).collect(),
            pack,
            iterations: pack.night.as_ref().map(|_| reader.iteration().0),
            panels: OnceCell::new(),
            cards,
            by_id,
            notes: notes.map(|(.., line)| line.text.clone()).collect(),
        }
    }

    pub fn write(
        &self,
        format: Format,
        story: story::Entries,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Html => chronicle::html::page(self, story, out),
            Format::Markdown => chronicle::markdown::file(self, story, out),
            Format::Prose => chronicle::markdown::prose(self, story, out),
            Format::HtmlLog => html::page(self, story, out),
            Format::MarkdownLog => markdown::file(self, story, out),
            Format::Json => json::document(self, story, out),
        }
    }

    /// Those of the fates, the timeline, the map, the locks and the threads that have anything in them.
    fn panels(&self) -> &[Panel] {
        self.panels.get_or_init(|| tabs::for_an_export(self.reader, self.pack))
    }

    /// With the name and type that it is saved under.
    pub fn empty_file(&self, format: Format) -> ExportFile {
        let stem = file_names::stem(&self.title);
        let warning = if self.has_secrets { "Secrets of " } else { "" };
        ExportFile {
            name: format!("{warning}{stem}.{}", format.extension()),
            media_type: format.media_type().into(),
            content: String::new(),
        }
    }

    /// Whose view this is, in a sentence.
    fn whose(&self) -> String {
        match (&self.seat, self.has_secrets) {
            (None, false) => "What everybody at the table saw.".into(),
            (None, true) => "The GM's side, with its secrets. Not for players.".into(),
            (Some(seat), false) => format!("What {seat} saw, with their own notes and whispers."),
            (Some(seat), true) => {
                format!("What {seat} saw, with notes, whispers and secrets. Not for players.")
            }
        }
    }

    fn credit(&self) -> String {
        let Pack { name, credit, licence, .. } = self.pack;
        let licence = if licence.is_empty() { "" } else { &format!(" Its licence: {licence}.") };
        format!("Played with Garou and the pack {name}.{licence} {credit}").trim_end().to_owned()
    }

    /// The place in `cards` of the card that a span names.
    fn card_named(&self, span: &Span) -> Option<usize> {
        self.by_id.get(span.card.as_ref()?).copied()
    }

    fn card(&self, id: CardId) -> Option<&Card> {
        Some(&self.cards[*self.by_id.get(&id.to_string())?])
    }

    fn groups(&self) -> impl Iterator<Item = &[Card]> {
        self.cards.chunk_by(|card, next| card.rank == next.rank)
    }
}

/// Some of the timeline's columns, and the rows in which they have something.
struct Spread<'a> {
    columns: std::ops::Range<usize>,
    rows: Vec<&'a GridRow>,
}

/// The timeline, cut into as few even spreads as fit the width of a page.
fn spreads(grid: &Grid) -> impl Iterator<Item = Spread<'_>> {
    const MOST_COLUMNS: usize = 4;
    let count = grid.columns.len();
    let spread_count = count.div_ceil(MOST_COLUMNS).max(1);
    let width = count.div_ceil(spread_count).max(1);
    (0..count).step_by(width).map(move |first| {
        let columns = first..count.min(first + width);
        let has_lines =
            |row: &&GridRow| row.cells[columns.clone()].iter().any(|cell| !cell.is_empty());
        Spread { rows: grid.rows.iter().filter(has_lines).collect(), columns }
    })
}

/// The heading of a grid's first column.
fn corner(grid: &Grid) -> &str {
    if grid.corner.is_empty() { "Time" } else { &grid.corner }
}
