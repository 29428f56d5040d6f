//! A CSV file: its delimiter, its header, and whatever stands above that.

use super::grid::{Row, Setting, name_column};
use super::kinds::{Sort, sort_called};
use super::labels::{is_among, words_of};
use super::lists::dice_in_title;
use super::marks::says_secret;
use super::paths::NotePath;
use super::report::Trouble;
use super::tables;
use super::text::Text;
use super::town::Gathered;
use garou_rules::chance::is_a_range;
use garou_rules::pack::start::Audience;

/// The header is among this many rows.
const OPENING_ROWS: usize = 20;
/// With no Name column, a row that has one of these is still a header.
const HEADINGS: &str = "kind type category place location job role occupation description notes age \
    race roll range result weight chance";

struct Record {
    line: usize,
    cells: csv::StringRecord,
    /// A quote in it was never closed, so it has swallowed the rows below.
    is_runaway: bool,
}

fn records(source: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(source.as_bytes());
    let next = move || {
        let mut cells = csv::StringRecord::new();
        if !reader.read_record(&mut cells).ok()? {
            return None;
        }
        let start = cells.position()?.clone();
        let raw = source.get(start.byte() as usize..reader.position().byte() as usize)?;
        let skipped = raw.len() - raw.trim_start_matches('\n').len();
        let is_runaway = raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1;
        Some(Record { line: start.line() as usize + skipped, cells, is_runaway })
    };
    // A spreadsheet's word on its delimiter, and the fence around a table that was pasted from a chat.
    let is_framing = |first: &str| first.starts_with("sep=") || first.starts_with("```");
    std::iter::from_fn(next).filter(move |record| !record.cells.get(0).is_some_and(is_framing))
}

/// Notion writes a relation as `The Inn (Places%20…/The%20Inn.md)`.
fn without_addresses(cell: &str) -> String {
    let mut pieces = cell.split(" (");
    let mut words = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_an_address = |inside: &str| {
            !inside.contains(' ')
                && (inside.ends_with(".md")
                    || inside.ends_with(".csv")
                    || inside.contains("notion.so"))
        };
        match piece.split_once(')') {
            Some((inside, after)) if is_an_address(inside) => words += after,
            _ => words += &format!(" ({piece}"),
        }
    }
    words
}

fn row_of(record: &Record) -> Row {
    let cells = record.cells.iter().map(|cell| Text::of_plain(&without_addresses(cell)));
    Row { line: record.line, cells: cells.collect() }
}

fn width(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_a_header(row: &Row) -> bool {
    let is_a_heading = |cell: &Text| {
        let title = cell.title();
        is_among(&words_of(title).concat(), HEADINGS) || dice_in_title(title).is_some()
    };
    let is_called_name = |cell: &Text| cell.title().eq_ignore_ascii_case("name");
    let starts_a_list = row
        .cells
        .first()
        .is_some_and(|cell| is_a_range(cell.title()) && cell.title().starts_with(['0', '1']));
    let has_headings = name_column(&row.cells).is_some() || row.cells.iter().any(is_a_heading);
    row.cells.iter().any(is_called_name) || (width(row) > 1 && (has_headings || starts_a_list))
}

/// Only a title, which is narrower, may stand above the header.
fn header_among(rows: &[Row]) -> Option<usize> {
    let is_called_name = |cell: &Text| cell.title().eq_ignore_ascii_case("name");
    let named = rows.iter().position(|row| row.cells.iter().any(is_called_name));
    let header = named.or_else(|| rows.iter().position(is_a_header))?;
    let is_a_title = |row: &Row| width(row) < width(&rows[header]).max(2);
    (named.is_some() || rows[..header].iter().all(is_a_title)).then_some(header)
}

/// Whichever gives the widest header, with that header's place.
fn delimiter_and_header(source: &str) -> Option<(u8, usize)> {
    let found = [b'|', b'\t', b';', b','].into_iter().filter_map(|delimiter| {
        let opening = Vec::from_iter(
            records(source, delimiter).take(OPENING_ROWS).map(|record| row_of(&record)),
        );
        let header = header_among(&opening)?;
        Some((width(&opening[header]), delimiter, header))
    });
    found.max_by_key(|(width, ..)| *width).map(|(_, delimiter, header)| (delimiter, header))
}

/// Where cells have shifted, a secret may lie under any heading.
fn checked_row(town: &mut Gathered, record: &Record, header: &Row) -> Row {
    let mut row = row_of(record);
    let has_extra = row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty());
    if record.is_runaway || has_extra {
        town.line = row.line;
        town.trouble(Trouble::BrokenRow);
        row.cells = row.cells.into_iter().map(Text::hidden).collect();
    }
    row
}

pub fn read(town: &mut Gathered, source: &str) {
    let file = town.file.clone();
    let path = NotePath::of(&file);
    town.line = 1;
    let Some((delimiter, header)) = delimiter_and_header(source) else {
        if !source.trim().is_empty() {
            town.report.add(Trouble::NoHeader, file.clone());
        }
        for line in source.lines() {
            town.keep_loose(path.stem, &Text::of_plain(line));
        }
        return;
    };

    let mut records = records(source, delimiter);
    let above = records.by_ref().take(header).flat_map(|record| row_of(&record).cells);
    let above = Vec::from_iter(above.filter(|cell| !cell.is_empty()));
    let mut rows = Vec::from_iter(records.next().map(|record| row_of(&record)));
    for record in records {
        let row = checked_row(town, &record, &rows[0]);
        rows.push(row);
    }

    for cell in above.iter().skip(1) {
        town.keep_loose(path.stem, cell);
    }
    let is_secret =
        path.is_secret() || above.iter().any(|cell| says_secret(cell.title()) || cell.is_marked());
    let mut titles = above.iter().map(Text::title).chain([path.stem]);
    let sort = titles.find_map(sort_called).or(path.sort());
    let has_no_names = name_column(&rows[0].cells).is_none();
    let setting = Setting {
        title: above.first().map_or(path.stem, Text::title),
        sort: sort.filter(|sort| *sort != Sort::List || has_no_names),
        card: None,
        audience: if is_secret { Audience::Secret } else { Audience::Unmarked },
        dice: None,
    };
    town.line = rows[0].line;
    tables::read(town, rows, &setting);
}
