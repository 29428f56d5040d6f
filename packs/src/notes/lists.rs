//! Random tables, with the dice and the odds that their notes state.

use super::grid::{Grid, Row, Setting};
use super::kinds::{Sort, sort_called};
use super::labels::{is_among, words_of};
use super::marks::says_secret;
use super::report::Trouble;
use super::text::Text;
use super::town::Gathered;
use crate::limits;
use garou_play::language::dice::labels::is_a_die;
use garou_play::language::dice::one_sum;
use garou_rules::chance::is_a_range;
use garou_rules::chance::ranges::{Odds, STATES_DICE};
use garou_rules::pack::start::{Audience, Index};
use garou_wording::words::excerpt;
use std::ops::Range;

const AROUND_DICE: [char; 10] = ['(', ')', '[', ']', '{', '}', ':', ',', '.', ' '];

/// Where the first dice in a few words are, with all their terms.
fn dice_in(words: &str) -> Option<Range<usize>> {
    let words = &words[..words.floor_char_boundary(limits::DICE_BYTES)];
    let openings = words.match_indices(AROUND_DICE).map(|(at, _)| at + 1);
    let mut starts = std::iter::once(0).chain(openings);
    let from = starts.find(|at| {
        let rest = &words[*at..];
        let is_fate = rest.get(..2).is_some_and(|two| two == "dF") || rest.starts_with("W6");
        rest.starts_with(char::is_alphanumeric)
            && (is_fate || is_a_die(rest.split(AROUND_DICE).next().unwrap_or_default()))
    })?;
    let ends = words.match_indices(AROUND_DICE).map(|(at, _)| at).chain([words.len()]);
    let signs = words.match_indices('+').map(|(at, _)| at);
    let ends = ends.chain(signs).filter(|to| *to > from && one_sum(&words[from..*to]).is_some());
    Some(from..ends.max()?)
}

/// `Weather (d6)` and `2d6 weather` are the list Weather, and its dice.
pub fn dice_in_title(title: &str) -> Option<(String, String)> {
    let dice = dice_in(title)?;
    let before = title[..dice.start].trim_end_matches(AROUND_DICE);
    let before = ["Roll", "roll", "dice"]
        .iter()
        .find_map(|word| before.strip_suffix(word))
        .unwrap_or(before);
    let name = format!(
        "{} {}",
        before.trim_end_matches(AROUND_DICE),
        title[dice.end..].trim_start_matches(AROUND_DICE)
    );
    Some((name.trim_matches([' ', '-', '–', '—']).to_owned(), title[dice].to_owned()))
}

/// The dice of a line such as "Roll 2d6 at dusk:".
pub fn dice_called_for(line: &str) -> Option<String> {
    let dice = dice_in(line)?;
    let before = words_of(&line[..dice.start]);
    let is_called_for =
        before.iter().rev().take(2).any(|word| is_among(word, "roll dice lancez lancer"));
    let is_alone = line.trim_matches(AROUND_DICE).len() == dice.len();
    (is_called_for || is_alone).then(|| line[dice].to_owned())
}

/// Makes a list, whose first line names its dice.
pub fn begin(
    town: &mut Gathered,
    name: &str,
    dice: Option<String>,
    audience: Audience,
) -> Option<Index> {
    let list = town.card(name, Sort::List, audience)?;
    if let Some(dice) = dice {
        town.line(list, &format!("{STATES_DICE}{dice}"), None, audience);
    }
    Some(list)
}

/// The dice of "1d4 wolves" are a count, and are rolled with the item.
fn with_its_count_rolled(words: String) -> String {
    match words.split_once(' ') {
        Some((count, rest)) if is_a_die(count) && rest.starts_with(char::is_alphabetic) => {
            if one_sum(count).is_some() {
                format!("{{{count}}} {rest}")
            } else {
                words
            }
        }
        _ => words,
    }
}

/// `numbers` are its row's, if it has any.
pub fn add_item(town: &mut Gathered, list: Index, numbers: &str, text: &Text, audience: Audience) {
    let words =
        if text.is_empty() { "nothing".into() } else { with_its_count_rolled(text.whole()) };
    let item = if numbers.is_empty() { words } else { format!("{numbers}: {words}") };
    town.line(list, &item, None, if text.is_marked() { Audience::Secret } else { audience });
}

/// What is written under an item is part of it, and no item of its own.
pub fn extend_item(town: &mut Gathered, list: Index, text: &Text) {
    let Some(last) = town.cards[list].lines.last_mut() else { return };
    let more = text.whole();
    let weight = last.text.rfind(" ^").unwrap_or(last.text.len());
    if last.text.len() + more.len() < limits::TEXT_CHARS / 2 {
        last.text.insert_str(weight, &format!(", {more}"));
    }
    if text.is_marked() {
        last.audience = Audience::Secret;
    }
}

/// Columns that make one list, or one half of it.
struct Strip {
    numbers: usize,
    results: Range<usize>,
}

fn is_blank(cell: &Text) -> bool {
    !cell.title().contains(char::is_alphanumeric)
}

fn heads_numbers(heading: &str) -> bool {
    let words = words_of(heading);
    let is_a_roll = |word: &String| is_among(word, "roll rolls die dice range jet wurf tirada");
    dice_in(heading).is_some() || (words.len() <= 2 && words.iter().any(is_a_roll))
}

/// How many cells of a column are not blank, and how many of those are a row's numbers.
fn count_ranges(grid: &Grid, column: usize) -> (usize, usize) {
    let filled = || grid.column(column).filter(|cell| !is_blank(cell));
    (filled().count(), filled().filter(|cell| is_a_range(cell.title())).count())
}

/// Whether the first column numbers a random table, though its heading names no dice.
/// A stat block or a table of levels has numbers there too.
fn is_numbered(grid: &Grid, setting: &Setting) -> bool {
    let (filled, ranges) = count_ranges(grid, 0);
    if filled < 2 || ranges < filled {
        return false;
    }
    let is_stated = setting.dice.is_some() || dice_in(setting.title).is_some();
    let items = Vec::from_iter(grid.column(0).map(|cell| format!("{}: x", cell.title())));
    let has_odds = Odds::of(items.iter().map(String::as_str), one_sum).is_ok();
    let heading = words_of(grid.heading(0)).concat();
    let is_unnamed = is_among(&heading, " no nr n number result");
    let is_of_something_else =
        is_among(&heading, "level lvl year age day session id cr dc room floor");
    let may_be_one = grid.name_column().is_none() && (is_unnamed || setting.card.is_none());
    is_stated
        || setting.sort == Some(Sort::List)
        || (has_odds && may_be_one && !is_of_something_else)
}

fn strips(grid: &Grid, setting: &Setting) -> Vec<Strip> {
    let is_first_numbered = is_numbered(grid, setting);
    let holds_numbers = |column: &usize| {
        let heading = grid.heading(*column);
        let is_like_the_first = is_first_numbered && heading == grid.heading(0);
        let (filled, ranges) = count_ranges(grid, *column);
        (heads_numbers(heading) || is_like_the_first) && 2 * ranges > filled
    };
    let width = grid.header.len();
    let numbered = Vec::from_iter((0..width).filter(holds_numbers));
    let strip = |numbers: &usize| {
        let from = (numbers + 1..width).find(|column| !numbered.contains(column));
        let results = match from {
            Some(from) => from..numbered.iter().copied().find(|next| *next > from).unwrap_or(width),
            None => 0..numbered[0],
        };
        Strip { numbers: *numbers, results }
    };
    numbered.iter().map(strip).filter(|strip| !strip.results.is_empty()).collect()
}

/// The cells of a row as one item.
fn joined(grid: &Grid, row: &Row, columns: impl Iterator<Item = usize>) -> Text {
    let cells = columns.filter_map(|column| Some((column, row.cells.get(column)?)));
    let cells = Vec::from_iter(cells.filter(|(_, cell)| !cell.is_empty()));
    let text = Text::of(&Vec::from_iter(cells.iter().map(|(_, cell)| cell.whole())).join(", "));
    let is_secret = |(column, cell): &(usize, &Text)| cell.is_marked() || grid.is_secret(*column);
    if cells.iter().any(is_secret) { text.hidden() } else { text }
}

fn add_strip(town: &mut Gathered, list: Index, grid: &Grid, strip: &Strip, audience: Audience) {
    let is_own_column = strip.results.start == strip.numbers + 1
        && !heads_numbers(grid.heading(strip.numbers.wrapping_sub(1)));
    for row in &grid.rows {
        let numbers = row.cells.get(strip.numbers).cloned().unwrap_or_default();
        let item = joined(grid, row, strip.results.clone());
        let audience = if numbers.is_marked() { Audience::Secret } else { audience };
        if numbers.is_empty() && is_own_column && !item.is_empty() {
            extend_item(town, list, &item);
        } else if !is_blank(&numbers) {
            add_item(town, list, numbers.title(), &item, audience);
        }
    }
}

/// Its title, unless that only says that it is a table.
fn name_for(setting: &Setting, heading: &str) -> String {
    let title = dice_in_title(setting.title).map_or(setting.title.to_owned(), |(name, _)| name);
    let is_telling = !title.is_empty() && sort_called(&title).is_none();
    if is_telling || heading.is_empty() { title } else { heading.to_owned() }
}

fn stated_dice(heading: &str, setting: &Setting) -> Option<String> {
    let in_heading = dice_in(heading).map(|dice| heading[dice].to_owned());
    let in_title = || dice_in_title(setting.title).map(|(_, dice)| dice);
    in_heading.or(setting.dice.clone()).or_else(in_title)
}

fn numbered_lists(town: &mut Gathered, grid: &Grid, strips: &[Strip], setting: &Setting) {
    let first_cell = |strip: &Strip| grid.column(strip.numbers).next().map(Text::title);
    // The halves of one table have the same dice, and go on from one another.
    let is_a_half = |strip: &Strip, next: &Strip| {
        grid.heading(strip.numbers) == grid.heading(next.numbers)
            && strip.results != next.results
            && first_cell(strip) != first_cell(next)
    };
    let lists = Vec::from_iter(strips.chunk_by(is_a_half));
    for halves in &lists {
        let numbers = grid.heading(halves[0].numbers);
        let results = grid.heading(halves[0].results.start);
        let mut name = name_for(setting, results);
        if lists.len() > 1 {
            let beside_dice =
                dice_in_title(numbers).map(|(name, _)| name).filter(|name| !name.is_empty());
            name =
                format!("{} {}", name_for(setting, ""), beside_dice.as_deref().unwrap_or(results));
        }
        let is_secret = says_secret(numbers) || says_secret(&name);
        let audience = if is_secret { Audience::Secret } else { setting.audience };
        let Some(list) = begin(town, &name, stated_dice(numbers, setting), audience) else {
            return grid.keep_loose(town, setting.title);
        };
        for strip in *halves {
            add_strip(town, list, grid, strip, audience);
        }

        let mut cells = halves.iter().flat_map(|strip| grid.column(strip.numbers));
        if let Some(unread) = cells.find(|cell| !is_blank(cell) && !is_a_range(cell.title())) {
            let name = town.name(list);
            let cell = excerpt(unread.title());
            let case = format!(
                "{name} ({} line {}: \"{cell}\" is no number or range)",
                town.file, town.line
            );
            town.report.add(Trouble::BadList, case);
            town.cards[list].card.list = None;
            town.seal(list);
        }
    }
}

/// A column of weights or percentages, and each row's.
fn weights(grid: &Grid) -> Option<(usize, Vec<f64>)> {
    (0..grid.header.len()).find_map(|column| {
        let heading = grid.heading(column);
        let names_odds =
            is_among(&words_of(heading).concat(), "weight weights chance probability odds poids");
        let number =
            |cell: &Text| cell.title().trim_end_matches([' ', '%']).replace(',', ".").parse().ok();
        if !names_odds && heading != "%" {
            return None;
        }
        let weights: Vec<f64> = grid.column(column).map(number).collect::<Option<_>>()?;
        (weights.len() == grid.rows.len()).then_some((column, weights))
    })
}

/// Rows with no numbers: weighted, or as likely as one another.
fn unnumbered_list(town: &mut Gathered, grid: &Grid, setting: &Setting) {
    let (weighing, weights) = weights(grid).unzip();
    let results = || (0..grid.header.len()).filter(|column| Some(*column) != weighing);
    let heading = grid.heading(results().next().unwrap_or(0));
    let dice = if weights.is_some() { None } else { stated_dice(heading, setting) };
    let Some(list) = begin(town, &name_for(setting, heading), dice, setting.audience) else {
        return grid.keep_loose(town, setting.title);
    };
    for (at, row) in grid.rows.iter().enumerate() {
        let mut item = joined(grid, row, results());
        if let Some(weights) = &weights {
            item.push(&format!(" ^{}", weights[at]), item.is_marked());
        }
        add_item(town, list, "", &item, setting.audience);
    }

    let is_in_percent = weighing.is_some_and(|column| {
        grid.heading(column).contains('%')
            || grid.column(column).any(|cell| cell.title().ends_with('%'))
    });
    let left = 100.0 - weights.iter().flatten().sum::<f64>();
    if is_in_percent && left > 1.5 {
        add_item(town, list, "", &Text::of(&format!("nothing ^{left:.2}")), setting.audience);
    }
}

/// Returns whether it was a random table.
pub fn read(town: &mut Gathered, grid: &Grid, setting: &Setting) -> bool {
    // Numbers both across and down make a grid, whose odds one roll cannot give.
    let across = grid.header.iter().skip(1).filter(|cell| is_a_range(cell.title())).count();
    if across > 1 && across + 1 == grid.header.len() {
        let (filled, ranges) = count_ranges(grid, 0);
        if ranges == filled || !heads_numbers(grid.heading(0)) {
            return false;
        }
        return read(town, &grid.transposed(), setting);
    }

    let strips = strips(grid, setting);
    let is_for_things = matches!(setting.sort, Some(Sort::Card(_))) || setting.card.is_some();
    // The weight of a thing is no chance.
    let has_chances = weights(grid).is_some_and(|(column, _)| {
        !is_for_things
            && (grid.header.len() == 2 || !grid.heading(column).eq_ignore_ascii_case("weight"))
    });
    if !strips.is_empty() {
        numbered_lists(town, grid, &strips, setting);
    } else if has_chances || (setting.sort == Some(Sort::List) && setting.card.is_none()) {
        unnumbered_list(town, grid, setting);
    } else {
        return false;
    }
    true
}
