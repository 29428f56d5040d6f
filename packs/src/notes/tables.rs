//! Rows and columns, from a spreadsheet or from Markdown: a random table, cards, or lines on one card.

use super::grid::{Grid, MOST_COLUMNS, Row, Setting};
use super::kinds::{Sort, sort_called};
use super::labels::{is_among, words_of};
use super::lists;
use super::marks::{self, is_only_a_mark, says_public, says_secret};
use super::report::Trouble;
use super::text::Text;
use super::town::{Gathered, Tie};
use garou_rules::chance::is_a_range;
use garou_rules::model::Kind;
use garou_rules::pack::start::{Audience, Index};

const KINDS: &str = "kind type category";
const PLACES: &str = "place location where at lieu";
/// These headings say nothing that their cells do not.
const PLAIN: &str = "notes note description fact facts details";
/// What a column of a table of cards holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Name,
    Kind,
    Place,
    /// Yes or no, where an empty cell is a no.
    Ticks,
    Secrets,
    PublicFacts,
    Facts,
}

fn holds(grid: &Grid, column: usize, named: usize) -> Holds {
    let heading = grid.heading(column);
    let is_a_tick = |cell: &Text| cell.is_empty() || marks::yes_or_no(cell.title()).is_some();
    let is_called = |names| grid.column_called(names) == Some(column);
    if column == named {
        Holds::Name
    } else if marks::meaning_of_yes(heading).is_some() && grid.column(column).all(is_a_tick) {
        Holds::Ticks
    } else if grid.is_secret(column) || heading.is_empty() {
        Holds::Secrets
    } else if says_public(heading) {
        Holds::PublicFacts
    } else if is_called(KINDS) {
        Holds::Kind
    } else if is_called(PLACES) {
        Holds::Place
    } else {
        Holds::Facts
    }
}

/// What a cell says of whom its row is for.
fn flag_in(grid: &Grid, column: usize, holds: Holds, cell: &Text) -> Option<Audience> {
    let heading = grid.heading(column);
    let is_used = || grid.column(column).take(1_000).any(|cell| !cell.is_empty());
    match holds {
        Holds::Name => None,
        Holds::Ticks if cell.is_empty() && is_used() => marks::flag(heading, "no"),
        Holds::Secrets => marks::yes_or_no(cell.title()).and(marks::flag(heading, cell.title())),
        _ if marks::is_a_verdict(cell.title()) => Some(Audience::Secret),
        Holds::Kind if says_secret(cell.title()) => Some(Audience::Secret),
        _ if is_among(&heading.to_lowercase(), "tag tags") && says_secret(cell.title()) => {
            Some(Audience::Secret)
        }
        _ => marks::flag(heading, cell.title())
            .or(cell.flag.filter(|flag| *flag == Audience::Secret)),
    }
}

/// A spreadsheet's sum, or its header over again.
fn is_no_card(grid: &Grid, row: &Row, named: usize) -> bool {
    let name = row.cells.get(named).map_or("", Text::title);
    let is_a_sum =
        words_of(name).last().is_some_and(|word| is_among(word, "total totals subtotal sum"));
    let mut others = row.cells.iter().enumerate().filter(|(column, _)| *column != named);
    let has_only_figures = others.all(|(_, cell)| !cell.title().contains(char::is_alphabetic));
    (is_a_sum && has_only_figures) || (!name.is_empty() && name == grid.heading(named))
}

/// A table in which each row is a card.
struct Cards<'a> {
    grid: &'a Grid,
    setting: &'a Setting<'a>,
    /// The column of names.
    named: usize,
    columns: Vec<Holds>,
}

impl Cards<'_> {
    fn holds(&self, column: usize) -> Holds {
        self.columns.get(column).copied().unwrap_or(Holds::Secrets)
    }

    fn sort_of(&self, town: &mut Gathered, row: &Row) -> Sort {
        let column = self.columns.iter().position(|holds| *holds == Holds::Kind);
        let typed = column.and_then(|column| row.cells.get(column)).map_or("", Text::title);
        let usual = sort_called(self.grid.heading(self.named)).or(self.setting.sort);
        match sort_called(typed).or(usual) {
            Some(sort) => Sort::Card(sort.kind()),
            None if typed.is_empty() => Sort::Card(Kind::Npc),
            None => {
                town.trouble(Trouble::UnknownKind);
                Sort::Card(Kind::Lore)
            }
        }
    }

    fn add(&self, town: &mut Gathered, row: &Row) {
        let blank = Text::default();
        let cell = |column: usize| row.cells.get(column).unwrap_or(&blank);
        let columns = 0..row.cells.len().max(self.columns.len());
        let flags = columns
            .clone()
            .map(|column| flag_in(self.grid, column, self.holds(column), cell(column)));
        let flags = Vec::from_iter(flags);
        let name = cell(self.named);
        let is_sealed = flags.contains(&Some(Audience::Secret));
        let is_secret = is_sealed
            || self.setting.audience == Audience::Secret
            || name.is_wholly_secret()
            || self.grid.is_secret(self.named);
        let widest = flags.iter().flatten().copied().fold(self.setting.audience, Audience::min);
        let audience = if is_secret { Audience::Secret } else { widest };

        let sort = self.sort_of(town, row);
        let card = match (&name.lead, &name.lead_target) {
            (Some(_), Some(target)) => town.linked_card(target, sort, audience),
            _ => town.card(name.title(), sort, audience),
        };
        let Some(card) = card else {
            return town.keep_loose(self.setting.title, &self.grid.in_words(row));
        };
        if is_sealed {
            town.seal(card);
        }
        for column in
            columns.filter(|column| flags[*column].is_none() || self.holds(*column) == Holds::Kind)
        {
            self.write(town, card, column, cell(column), audience);
        }
    }

    fn write(
        &self,
        town: &mut Gathered,
        card: Index,
        column: usize,
        text: &Text,
        audience: Audience,
    ) {
        let heading = self.grid.heading(column);
        let is_plain = is_only_a_mark(heading) || is_among(&heading.to_lowercase(), PLAIN);
        let about = if is_plain { "" } else { heading };
        match self.holds(column) {
            _ if text.is_empty() => {}
            Holds::Name if text.open.is_empty() => {}
            Holds::Name => town.write(card, "", &Text::of(&text.secret), Audience::Secret),
            Holds::Kind if sort_called(text.title()).is_some() && !text.is_marked() => {}
            Holds::Place if !text.is_marked() => town.tie(card, Tie::At, &text.open, audience),
            Holds::Secrets => town.write(card, about, text, Audience::Secret),
            Holds::PublicFacts if audience != Audience::Secret => {
                town.write(card, "", text, Audience::Public)
            }
            _ => town.write(card, about, text, audience),
        }
    }
}

/// `Age | 52`, in which the header is often one more such row.
fn pairs(town: &mut Gathered, grid: &Grid, card: Index, audience: Audience) {
    const GENERIC: &str =
        " field key attribute property stat value detail details info description";
    let is_generic = |cell: &Text| is_among(&words_of(cell.title()).concat(), GENERIC);
    let is_a_row = !grid.header.iter().any(is_generic) && !grid.is_secret(1);
    let first = is_a_row.then_some(&grid.header);
    for cells in first.into_iter().chain(grid.rows.iter().map(|row| &row.cells)) {
        let [key, value] = &cells[..] else { continue };
        let about = key.title().trim_end_matches(':');
        let is_a_secret_row = key.is_marked() || says_secret(about) || grid.is_secret(0);
        match marks::flag(about, value.title()) {
            Some(Audience::Secret) => town.seal(card),
            Some(_) => {}
            None if is_a_secret_row => town.write(card, &key.whole(), value, Audience::Secret),
            None if grid.is_secret(1) => {
                town.write(card, grid.heading(0), key, audience);
                town.write(card, about, value, Audience::Secret);
            }
            None => town.write(card, about, value, audience),
        }
    }
}

/// Writes a table that stands under a card on that card, a line for each row.
fn lines(town: &mut Gathered, grid: &Grid, card: Index, audience: Audience) {
    if grid.header.len() == 2 {
        return pairs(town, grid, card, audience);
    }
    for row in &grid.rows {
        let mut cells = row.cells.iter().enumerate();
        let is_secret = cells.any(|(column, cell)| {
            let is_a_label = column == 0 && (says_secret(cell.title()) || cell.ends_secret);
            is_a_label || flag_in(grid, column, Holds::Facts, cell) == Some(Audience::Secret)
        });
        town.write(
            card,
            "",
            &grid.in_words(row),
            if is_secret { Audience::Secret } else { audience },
        );
    }
}

/// The first row is the header.
pub fn read(town: &mut Gathered, mut rows: Vec<Row>, setting: &Setting) {
    if rows.is_empty() {
        return;
    }
    let mut header = rows[0].cells.clone();
    header.truncate(MOST_COLUMNS);
    // A random table that was written with no header has its first row there.
    let is_a_row = header.first().is_some_and(|cell| is_a_range(cell.title()))
        && !header.iter().all(|cell| is_a_range(cell.title()));
    if is_a_row {
        header.fill(Text::default());
    } else {
        rows.remove(0);
    }
    rows.retain(|row| !row.cells.iter().all(Text::is_empty));
    let grid = Grid::new(header, rows);
    if !grid.rows.is_empty() && lists::read(town, &grid, setting) {
        return;
    }

    let is_of_cards =
        matches!(setting.sort, Some(Sort::Card(_))) || grid.column_called(KINDS).is_some();
    let is_no_name = |column: &usize| {
        is_among(&words_of(grid.heading(*column)).concat(), " kind type category id no")
    };
    let first = (0..grid.header.len()).find(|column| !is_no_name(column));
    let named = grid.name_column().or(if is_of_cards { first } else { None });
    match (setting.card, named) {
        (Some(card), _) => lines(town, &grid, card, setting.audience),
        (None, None) => grid.keep_loose(town, setting.title),
        (None, Some(named)) => {
            let columns =
                (0..grid.header.len()).map(|column| holds(&grid, column, named)).collect();
            let cards = Cards { grid: &grid, setting, named, columns };
            for row in grid.rows.iter().filter(|row| !is_no_card(&grid, row, named)) {
                town.line = row.line;
                cards.add(town, row);
            }
        }
    }
}
