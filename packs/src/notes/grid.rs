//! A table as its header and rows, and what it stands under.

use super::kinds::{Sort, sort_called};
use super::labels::{is_among, words_of};
use super::marks::says_secret;
use super::text::Text;
use super::town::Gathered;
use garou_rules::pack::start::{Audience, Index};

const NAMES: &str = "name names fullname title who nom nombre nome";
/// A wider table is cut, so that no row costs more than this.
pub const MOST_COLUMNS: usize = 200;

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<Text>,
}

/// What a table stands under.
pub struct Setting<'a> {
    pub title: &'a str,
    pub sort: Option<Sort>,
    pub card: Option<Index>,
    pub audience: Audience,
    /// What the line above it says to roll.
    pub dice: Option<String>,
}

pub struct Grid {
    pub header: Vec<Text>,
    pub rows: Vec<Row>,
    secret_columns: Vec<bool>,
}

pub fn name_column(header: &[Text]) -> Option<usize> {
    let words = |cell: &Text| words_of(cell.title());
    let is_a_name = |cell: &Text| {
        let words = words(cell);
        words.len() == 2 && words[1] == "name" && !says_secret(cell.title())
    };
    let by_rank = NAMES
        .split(' ')
        .find_map(|name| header.iter().position(|cell| words(cell).concat() == name));
    let by_kind =
        || header.first().is_some_and(|cell| sort_called(cell.title()).is_some()).then_some(0);
    let is_only_a_title = by_rank.is_some_and(|at| words(&header[at]) == ["title"]);
    let by_ending = || header.iter().position(is_a_name).or_else(by_kind);
    if is_only_a_title { by_ending().or(by_rank) } else { by_rank.or_else(by_ending) }
}

impl Grid {
    pub fn new(header: Vec<Text>, rows: Vec<Row>) -> Self {
        // A table of rumours says which are so.
        let tells_truth =
            |cell: &Text| is_among(&words_of(cell.title()).concat(), "true truefalse");
        let is_secret =
            |cell: &Text| cell.is_marked() || says_secret(cell.title()) || tells_truth(cell);
        Self { secret_columns: header.iter().map(is_secret).collect(), header, rows }
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.get(column).map_or("", Text::title)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &Text> {
        self.rows.iter().filter_map(move |row| row.cells.get(column))
    }

    /// Nothing says who may read a cell beyond the header's end.
    pub fn is_secret(&self, column: usize) -> bool {
        self.secret_columns.get(column).copied().unwrap_or(true)
    }

    pub fn name_column(&self) -> Option<usize> {
        name_column(&self.header)
    }

    pub fn column_called(&self, names: &str) -> Option<usize> {
        self.header.iter().position(|cell| is_among(&words_of(cell.title()).concat(), names))
    }

    pub fn transposed(&self) -> Self {
        let across = |column: usize| {
            let cells = self.rows.iter().take(MOST_COLUMNS).map(|row| row.cells.get(column));
            let cells = std::iter::once(self.header.get(column)).chain(cells);
            Vec::from_iter(cells.map(|cell| cell.cloned().unwrap_or_default()))
        };
        let line = self.rows.first().map_or(1, |row| row.line);
        let rows = (1..self.header.len()).map(|column| Row { line, cells: across(column) });
        Self::new(across(0), rows.collect())
    }

    /// A row as one text, with each cell after its heading.
    pub fn in_words(&self, row: &Row) -> Text {
        let mut whole = Text::default();
        for (column, cell) in row.cells.iter().enumerate() {
            let cell = if self.is_secret(column) { cell.clone().hidden() } else { cell.clone() };
            for (words, is_secret) in [(&cell.open, false), (&cell.secret, true)] {
                if !words.is_empty() {
                    whole.push(
                        format!("{} {words}; ", self.heading(column)).trim_start(),
                        is_secret,
                    );
                }
            }
            whole.links.extend(cell.links);
        }
        whole.open.truncate(whole.open.trim_end_matches([';', ' ']).len());
        whole.secret.truncate(whole.secret.trim_end_matches([';', ' ']).len());
        whole
    }

    pub fn keep_loose(&self, town: &mut Gathered, title: &str) {
        for row in &self.rows {
            town.keep_loose(title, &self.in_words(row));
        }
    }
}
