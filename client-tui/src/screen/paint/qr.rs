//! QR codes in text.

use super::{Look, large_type::half_blocks};

/// Black on white from the fixed part of the palette, which no theme changes.
pub const INK: u8 = 16;
pub const PAPER: u8 = 231;

/// The code as rows of text with the widest margin that fits, if any does.
///
/// With colour, blocks are the dark modules, to be drawn in `INK` on `PAPER`. Without, they are
/// the light ones, as most terminals are dark; phones read the negative too.
pub fn rows(modules: &[String], look: Look, columns: usize, rows: usize) -> Option<Vec<String>> {
    let size = modules.len();
    let margin = (2..=4).rev().find(|margin| size + 2 * margin <= columns.min(rows * 2))?;
    if size == 0 || look.ascii {
        return None;
    }
    let is_dark = |x: usize, y: usize| {
        let row = modules.get(y.checked_sub(margin)?)?;
        Some(*row.as_bytes().get(x.checked_sub(margin)?)? == b'1')
    };
    let side = 0..size + 2 * margin;
    let row = |y| side.clone().map(|x| is_dark(x, y).unwrap_or(false) == look.colour).collect();
    Some(half_blocks(&side.clone().map(row).collect::<Vec<_>>()))
}

/// The code as lines to print, with their own colour codes, or none if the terminal is unfit.
pub fn printable(modules: &[String], look: Look) -> Vec<String> {
    let coloured = |row| match look.colour {
        true => format!("\x1b[38;5;{INK};48;5;{PAPER}m{row}\x1b[0m"),
        false => row,
    };
    rows(modules, look, 80, 40).into_iter().flatten().map(coloured).collect()
}
