//! The Clues tab: the suspects against the monsters, with the accusation beside them.

use super::list::{self, Stop};
use crate::screen::{action::Action, key::Key, paint::*};
use garou_protocol::{Grid, Mark, Offer, Panel, Role, Row, Section};
use ratatui::layout::Rect;

const WIDEST_NAME: usize = 20;
const NARROWEST_COLUMN: usize = 7;
const WIDEST_COLUMN: usize = 14;
/// The least that the accusation is given, beside the grid.
const ACCUSING_COLUMNS: usize = 22;
/// What the grid leaves to the list under it.
const LEAST_LIST_ROWS: usize = 3;

/// One past the last column is the accusation.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

fn is_the_accusation(section: &Section) -> bool {
    section.name == "accusing"
}

fn accusation(panel: &Panel) -> Option<&Row> {
    panel.sections.iter().find(|section| is_the_accusation(section))?.rows.first()
}

/// What is listed under the grid.
pub fn stops(panel: &Panel) -> Vec<Stop<'_>> {
    list::rows(panel.sections.iter().filter(|section| !is_the_accusation(section)))
}

impl Square {
    /// What Enter does here.
    pub fn offer(self, panel: &Panel) -> Option<&Offer> {
        let grid = panel.grid.as_ref()?;
        if self.column >= grid.columns.len() {
            return accusation(panel)?.offers.first();
        }
        grid.rows.get(self.row)?.marks.get(self.column)?.offers.first()
    }

    /// Nothing, once it goes down out of the grid.
    pub fn moved(self, grid: &Grid, key: &Key) -> Option<Self> {
        let Self { row, column } = self;
        let moved = match (key, key.rows()) {
            (Key::Left, _) => Self { row, column: column.saturating_sub(1) },
            (Key::Right, _) => Self { row, column: grid.columns.len().min(column + 1) },
            (_, Some(_)) if column >= grid.columns.len() => self,
            (_, Some(by)) => Self { row: row.saturating_add_signed(by), column },
            _ => self,
        };
        (moved.row < grid.rows.len()).then_some(moved)
    }
}

fn mark_words(mark: &Mark, is_selected: bool) -> Words {
    let sign = match &*mark.opinion {
        "yes" => warning("YES"),
        "no" => normal("no"),
        "maybe" => piece(Role::Acceptable, "maybe"),
        _ => dim("·"),
    };
    if is_selected { vec![reversed(format!("[ {} ]", sign.content))] } else { vec![sign] }
}

fn centred(canvas: &mut Canvas, mut row: Rect, words: &[Piece]) {
    let spare = usize::from(row.width).saturating_sub(width(words));
    take_left(&mut row, spare / 2);
    canvas.put(row, words);
}

/// Takes its rows from the top of the area.
pub fn draw_grid(canvas: &mut Canvas, area: &mut Rect, panel: &Panel, selected: Option<Square>) {
    let Some(grid) = &panel.grid else { return };
    let longest = grid.rows.iter().map(|row| text_width(&row.label)).max().unwrap_or(0);
    let margin = longest.min(WIDEST_NAME) + 3;
    let room = usize::from(area.width).saturating_sub(margin + ACCUSING_COLUMNS);
    let columns = (room / grid.columns.len().max(1)).clamp(NARROWEST_COLUMN, WIDEST_COLUMN);
    let heading = |name: &String| cut_to(wrap(&[warning(name)], columns - 1, 0), 2);
    let headings: Vec<Vec<Words>> = grid.columns.iter().map(heading).collect();
    let heading_rows = headings.iter().map(Vec::len).max().unwrap_or(1);

    let most_rows = usize::from(area.height).saturating_sub(LEAST_LIST_ROWS);
    let mut beside = take_top(area, most_rows.min(heading_rows + grid.rows.len()));
    let mut place = take_left(&mut beside, margin + columns * grid.columns.len());
    canvas.upright_rule(take_left(&mut beside, 1));
    let is_accusing = selected.is_some_and(|square| square.column >= grid.columns.len());
    draw_accusation(canvas, inset(beside, 1), panel, is_accusing);
    canvas.rule(take_top(area, 1));

    let mut top = take_top(&mut place, heading_rows);
    canvas.put(take_left(&mut top, margin), &[normal("  "), heading_piece("Who is who?")]);
    for rows in &headings {
        for (row, words) in take_left(&mut top, columns).rows().zip(rows) {
            centred(canvas, row, words);
        }
    }

    let first = selected.map_or(0, |square| (square.row + 1).saturating_sub(place.height.into()));
    for ((index, suspect), mut row) in grid.rows.iter().enumerate().skip(first).zip(place.rows()) {
        let is_on_it = !is_accusing && selected.is_some_and(|square| square.row == index);
        let name = take_left(&mut row, margin);
        let label = fitted(&suspect.label, WIDEST_NAME);
        canvas.put(
            name,
            &[if is_on_it { bold(format!("> {label}")) } else { normal(format!("  {label}")) }],
        );
        if let Some(card) = &suspect.card {
            canvas.on_click(name, Action::Card(card.clone()));
        }
        for (column, mark) in suspect.marks.iter().enumerate() {
            let cell = take_left(&mut row, columns);
            centred(
                canvas,
                cell,
                &mark_words(mark, selected == Some(Square { row: index, column })),
            );
            if let Some(offer) = mark.offers.first() {
                canvas.on_click(cell, Action::Offer(offer.clone()));
            }
        }
    }
}

fn draw_accusation(canvas: &mut Canvas, mut area: Rect, panel: &Panel, is_selected: bool) {
    let Some(row) = accusation(panel) else { return };
    match row.offers.first() {
        Some(offer) => {
            let button = if is_selected { reversed("> Accuse <") } else { command("[ Accuse ]") };
            let place = take_top(&mut area, 1);
            canvas.put(place, &[button]);
            canvas.on_click(place, Action::Offer(offer.clone()));
        }
        None => canvas.paragraph(&mut area, &marked(vec![dim("Accuse")], is_selected)),
    }
    for line in std::iter::once(&row.text).chain(&row.details) {
        canvas.paragraph(&mut area, &styled(line));
    }
}
