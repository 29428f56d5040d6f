//! QR codes in text.

use super::{Look, Words, is_light_terminal, normal};
use ratatui::style::{Color, Style};

/// Black on white from the fixed part of the palette, which no theme changes.
const INK: u8 = 16;
const PAPER: u8 = 231;
/// The light modules around the code, at the least and at the most.
const MARGINS: std::ops::RangeInclusive<usize> = 2..=4;

/// The columns and rows that a code takes with this margin. ASCII has no half blocks, so there a
/// module is two whole cells.
fn room(modules: &[String], look: Look, margin: usize) -> (usize, usize) {
    let side = modules.len() + 2 * margin;
    if look.ascii { (side * 2, side) } else { (side, side.div_ceil(2)) }
}

pub fn least_room(modules: &[String], look: Look) -> (usize, usize) {
    room(modules, look, *MARGINS.start())
}

/// The code with the widest margin that fits, if any does.
///
/// With colour it brings its own ink and paper. Without, it is made of the terminal's, which are
/// taken to be light on dark unless the terminal says otherwise or the user has `swapped` them.
pub fn rows(
    modules: &[String],
    look: Look,
    swapped: bool,
    (columns, rows): (usize, usize),
) -> Option<Vec<Words>> {
    let fits = |margin: &usize| {
        let (wide, tall) = room(modules, look, *margin);
        !modules.is_empty() && wide <= columns && tall <= rows
    };
    let margin = MARGINS.rev().find(fits)?;
    let is_dark = |x: usize, y: usize| {
        let row = modules.get(y.checked_sub(margin)?)?;
        Some(*row.as_bytes().get(x.checked_sub(margin)?)? == b'1')
    };
    let ink_is_dark = look.colour || is_light_terminal() != swapped;
    let side = 0..modules.len() + 2 * margin;
    let row = |y| side.clone().map(|x| is_dark(x, y).unwrap_or(false) == ink_is_dark).collect();
    let inked: Vec<Vec<bool>> = side.clone().map(row).collect();
    let style = Style::new().fg(Color::Indexed(INK)).bg(Color::Indexed(PAPER));
    let paint =
        |text, is_inked| normal(text).style(if is_inked { style.reversed() } else { style });
    // The background is the upper module, since some terminals leave gaps between rows of glyphs.
    let two_rows = |pair: &[Vec<bool>]| {
        let cell = |(x, &upper): (usize, &bool)| {
            let lower = pair.get(1).map_or(!ink_is_dark, |row| row[x]);
            paint(if upper == lower { " " } else { "▄" }, upper)
        };
        pair[0].iter().enumerate().map(cell).collect()
    };
    Some(match look.ascii {
        true => inked
            .iter()
            .map(|row| row.iter().map(|&is_inked| paint("  ", is_inked)).collect())
            .collect(),
        false => inked.chunks(2).map(two_rows).collect(),
    })
}

/// The code as lines to print, with their own colour codes.
pub fn printable(modules: &[String], look: Look) -> Vec<String> {
    let line = |row: Words| {
        let text = row.iter().map(|piece| match piece.style.add_modifier.is_empty() {
            true => piece.content.to_string(),
            false => format!("\x1b[7m{}\x1b[27m", piece.content),
        });
        match (text.collect(), look.colour) {
            (text, true) => format!("\x1b[38;5;{INK};48;5;{PAPER}m{text}\x1b[0m"),
            (text, false) => text,
        }
    };
    rows(modules, look, false, (80, 40)).into_iter().flatten().map(line).collect()
}
