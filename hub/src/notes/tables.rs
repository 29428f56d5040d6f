//! Rows and columns, from a spreadsheet, a Markdown table or Foundry: cards, or a random table.

use super::marks::{Text, says_secret};
use super::town::{Sort, Tie, Town, sort_called};
use crate::language::dice::Notation;
use crate::words::excerpt;
use garou_rules::model::{Kind, List};
use garou_rules::pack::start::Index;
use serde_json::Value;

/// A row with the number of its line.
pub type Row = (usize, Vec<Text>);

/// What a table stands under.
pub struct Setting<'a> {
    pub title: &'a str,
    pub sort: Option<Sort>,
    pub card: Option<Index>,
    pub is_secret: bool,
}

fn is_a_die(text: &str) -> bool {
    Notation::parse(text).is_ok()
        || ["roll", "die", "dice", "range"].contains(&&*text.to_lowercase())
}

/// `Weather (d6)` is the list Weather.
pub fn without_its_die(title: &str) -> &str {
    let after = title
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .filter(|(_, die)| is_a_die(die))
        .map(|(name, _)| name);
    let before = || {
        title.split_once(' ').filter(|(die, _)| Notation::parse(die).is_ok()).map(|(_, name)| name)
    };
    after.or_else(before).map_or(title, str::trim)
}

fn column(header: &[Text], names: &[&str]) -> Option<usize> {
    header.iter().position(|cell| names.contains(&&*cell.title().0.to_lowercase()))
}

fn name_column(header: &[Text]) -> Option<usize> {
    column(header, &["name", "names", "full name", "title"])
        .or_else(|| header.iter().position(|cell| cell.title().0.to_lowercase().ends_with(" name")))
        .or_else(|| header.first().and_then(|cell| sort_called(cell.title().0)).map(|_| 0))
}

/// The cell, hidden if its column or its table is.
fn cell(town: &mut Town, header: &[Text], row: &[Text], at: usize, is_secret: bool) -> Text {
    let (text, heading) = (row.get(at).cloned().unwrap_or_default(), header.get(at));
    // Nothing says who may read a column with no heading.
    let is_marked =
        heading.is_some_and(|heading| says_secret(heading.title().0) || heading.is_marked());
    town.has_marks |= is_marked || text.is_marked();
    if is_secret || is_marked || heading.is_none_or(Text::is_empty) { text.hidden() } else { text }
}

fn list(town: &mut Town, header: &[Text], rows: &[Row], setting: &Setting) {
    let name = Some(without_its_die(setting.title))
        .filter(|title| !title.is_empty() && sort_called(title).is_none());
    let name = name.or(header.get(1).map(|cell| cell.title().0)).unwrap_or(setting.title);
    let is_anothers = setting
        .card
        .is_some_and(|card| town.cards[card].list.is_none() && town.cards[card].name == name);
    let Some(card) = town.card(
        &if is_anothers { format!("{name} table") } else { name.into() },
        Sort::List,
        setting.is_secret,
    ) else {
        return;
    };
    for (_, row) in rows {
        let cells = Vec::from_iter(
            (1..row.len())
                .map(|at| cell(town, header, row, at, setting.is_secret))
                .filter(|cell| !cell.is_empty()),
        );
        let words =
            Vec::from_iter(cells.iter().map(|cell| cell.clone().hidden().secret)).join(", ");
        town.line(
            card,
            &format!("{}: {words}", row[0].title().0),
            None,
            row[0].is_marked() || cells.iter().any(Text::is_marked),
        );
    }
}

fn cards(town: &mut Town, header: &[Text], rows: &[Row], named: usize, setting: &Setting) {
    let (kind, place) = (
        column(header, &["kind", "type", "category"]),
        column(header, &["place", "location", "where", "at"]),
    );
    let usual = sort_called(header[named].title().0).or(setting.sort);
    for (line, row) in rows {
        town.line = *line;
        let cells = Vec::from_iter(
            (0..row.len().max(header.len()))
                .map(|at| cell(town, header, row, at, setting.is_secret)),
        );
        let given = kind.and_then(|at| sort_called(cells[at].title().0));
        let ((name, is_veiled), typed) =
            (cells[named].title(), kind.map_or("", |at| cells[at].title().0));
        let is_a_flag = |at: &usize| {
            header.get(*at).is_some_and(|cell| {
                says_secret(cell.title().0) || cell.open.eq_ignore_ascii_case("hidden")
            }) && ["yes", "y", "true", "x", "1", "no", "n", "false", "0"]
                .contains(&&*cells[*at].title().0.to_lowercase())
        };
        let is_flagged = (0..cells.len())
            .filter(is_a_flag)
            .any(|at| !["no", "n", "false", "0"].contains(&&*cells[at].title().0.to_lowercase()));
        if name.is_empty() {
            town.flaw("this row has no name. Give it one, or empty the row.");
            continue;
        }
        if given.or(usual).is_none() && !typed.is_empty() {
            town.flaw(format!(
                "\"{}\" is no kind of card. Write NPC, place, monster, thing, family or thread.",
                excerpt(typed)
            ));
        }
        let is_secret = is_veiled || is_flagged;
        town.has_marks |= is_flagged;
        let Some(card) =
            town.card(name, given.or(usual).unwrap_or(Sort::Card(Kind::Npc)), is_secret)
        else {
            continue;
        };
        for (at, text) in
            cells.iter().enumerate().filter(|(at, text)| !text.is_empty() && !is_a_flag(at))
        {
            let (text, heading) = (
                if is_secret { text.clone().hidden() } else { text.clone() },
                header.get(at).map_or("", |cell| cell.title().0),
            );
            let is_plain = says_secret(heading)
                || ["notes", "note", "description", "fact", "facts", "details"]
                    .contains(&&*heading.to_lowercase());
            match Some(at) {
                _ if at == named && is_veiled => {}
                _ if at == named => town.write(
                    card,
                    "",
                    &Text { secret: cells[at].secret.clone(), ..Text::default() },
                ),
                here if here == kind && given.is_some() => {}
                here if here == place && !text.is_marked() => {
                    town.tie(card, Tie::At, &text.open, false)
                }
                _ => town.write(card, if is_plain { "" } else { heading }, &text),
            }
        }
    }
}

/// The first row is the header.
pub fn read(town: &mut Town, rows: &[Row], setting: Setting) {
    let rows =
        Vec::from_iter(rows.iter().filter(|(_, row)| !row.iter().all(Text::is_empty)).cloned());
    let Some(((_, header), rows)) = rows.split_first() else { return };
    let is_numbered = !rows.is_empty()
        && rows.iter().all(|(_, row)| {
            !row[0].is_empty()
                && row[0].title().0.chars().all(|one| one.is_ascii_digit() || "-–— ".contains(one))
        });
    let named = name_column(header).or(setting.sort.map(|_| 0)).filter(|_| setting.card.is_none());
    match named {
        _ if is_numbered
            && header.len() > 1
            && (is_a_die(header[0].title().0) || name_column(header).is_none()) =>
        {
            list(town, header, rows, &setting)
        }
        Some(named)
            if setting.sort.is_some()
                || column(header, &["kind", "type", "category"]).is_some()
                || name_column(header).is_some() =>
        {
            cards(town, header, rows, named, &setting)
        }
        _ => {
            for (_, row) in rows {
                let mut whole = Text::default();
                for at in 0..row.len() {
                    let (text, heading) = (
                        cell(town, header, row, at, setting.is_secret),
                        header.get(at).map_or("", |cell| cell.title().0),
                    );
                    for (words, is_secret) in [(&text.open, false), (&text.secret, true)]
                        .into_iter()
                        .filter(|(words, _)| !words.is_empty())
                    {
                        whole.push(&format!("{heading} {words}; "), is_secret);
                    }
                    whole.links.extend(text.links);
                }
                [&mut whole.open, &mut whole.secret]
                    .into_iter()
                    .for_each(|words| *words = words.trim_matches([';', ' ']).into());
                match setting.card {
                    Some(card) => town.write(card, "", &whole),
                    None => town.keep_loose(setting.title, &whole),
                }
            }
        }
    }
}

pub fn read_csv(town: &mut Town, source: &str) {
    let rows_by = |delimiter: u8| -> Vec<Row> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(source.as_bytes());
        let row = |record: csv::StringRecord| {
            (
                record.position().map_or(1, |at| at.line() as usize),
                record.iter().map(Text::of_plain).collect(),
            )
        };
        // A spreadsheet's word on its delimiter, and the fence around a table that was pasted from a chat.
        let is_framing = |first: &str| first.starts_with("sep=") || first.starts_with("```");
        reader
            .records()
            .flatten()
            .filter(|record| !record.get(0).is_some_and(is_framing))
            .map(row)
            .collect()
    };
    let is_a_header = |(_, row): &Row| {
        column(row, &["name"]).is_some()
            || (row.iter().filter(|cell| !cell.is_empty()).count() > 1
                && (name_column(row).is_some() || is_a_die(row[0].title().0)))
    };
    // The delimiter is whichever gives a header, and of those the widest.
    let found = [b'\t', b';', b',']
        .map(rows_by)
        .into_iter()
        .filter_map(|rows| Some((rows.iter().take(20).position(is_a_header)?, rows)));
    town.line = 1;
    let Some((header, rows)) = found.max_by_key(|(header, rows)| rows[*header].1.len()) else {
        return town.flaw("no row is a header. Start with one that has a column called Name, or for a random table a die such as d6.");
    };
    if source.matches('"').count() % 2 == 1
        && let Some((line, _)) = rows
            .last()
            .filter(|(line, _)| source.lines().skip(*line).any(|rest| !rest.trim().is_empty()))
    {
        town.line = *line;
        return town.flaw(
            "a quote is opened and never closed, which runs the rows below into one. Close it.",
        );
    }
    let (path, above) = (
        town.file.clone(),
        Vec::from_iter(
            rows[..header].iter().flat_map(|(_, row)| row).filter(|cell| !cell.is_empty()),
        ),
    );
    let (stem, title) = (
        path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or("", |(stem, _)| stem),
        above.first().map(|cell| cell.title().0),
    );
    above.iter().skip(1).for_each(|cell| town.keep_loose(stem, cell));
    let is_secret = says_secret(&path)
        || above.iter().any(|cell| says_secret(cell.title().0) || cell.is_marked());
    town.has_marks |= is_secret;
    let sort = above
        .iter()
        .map(|cell| cell.title().0)
        .chain([stem])
        .chain(path.rsplit('/').skip(1))
        .find_map(sort_called);
    read(
        town,
        &rows[header..],
        Setting { title: title.unwrap_or(stem), sort, card: None, is_secret },
    );
}

/// Returns whether it was a RollTable.
pub fn read_foundry(town: &mut Town, source: &str) -> bool {
    let table = match serde_json::from_str::<Value>(source) {
        Ok(table) => table,
        Err(cause) => {
            town.line = cause.line();
            town.flaw("this is not JSON. Export the table from Foundry again.");
            return true;
        }
    };
    let Some((name, results)) = table["name"].as_str().zip(table["results"].as_array()) else {
        return false;
    };
    let is_secret = says_secret(name) || says_secret(&town.file);
    (town.line, town.has_marks) = (1, town.has_marks || is_secret);
    let Some(card) = town.card(Text::of_plain(name).title().0, Sort::List, is_secret) else {
        return true;
    };
    town.cards[card].list =
        Some(List { is_deck: table["replacement"] == false, ..List::default() });
    for result in results {
        let words = ["text", "description", "name"]
            .iter()
            .filter_map(|key| result[key].as_str())
            .find(|text| !text.is_empty())
            .unwrap_or("nothing");
        let bare = String::from_iter(
            words.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, words)| words)),
        );
        let text = Text::of_plain(
            &bare
                .replace("[[/r ", "{")
                .replace("[[/roll ", "{")
                .replace("[[", "{")
                .replace("]]", "}"),
        );
        let is_secret = text.is_marked() || words.contains("class=\"secret");
        let range = result["range"][0]
            .as_i64()
            .zip(result["range"][1].as_i64())
            .map(|(low, high)| format!("{low}-{high}: "));
        town.has_marks |= is_secret;
        town.line(card, &(range.unwrap_or_default() + &text.hidden().secret), None, is_secret);
    }
    true
}
