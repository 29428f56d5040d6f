//! QR codes in text.

use super::{Look, Piece, Size, Words, is_light_terminal, normal};
use ratatui::style::{Color, Style};

/// Black on white from the fixed part of the palette, which no theme changes.
const INK: u8 = 16;
const PAPER: u8 = 231;
/// The light modules around the code, at the least and at the most.
const MARGINS: std::ops::RangeInclusive<usize> = 2..=4;

/// The columns and rows that a code takes with this margin. ASCII has no half blocks, so there a
/// module is two whole cells.
fn room_needed(modules: &[String], look: Look, margin: usize) -> Size {
    let side = modules.len() + 2 * margin;
    if look.ascii {
        Size { columns: side * 2, rows: side }
    } else {
        Size { columns: side, rows: side.div_ceil(2) }
    }
}

pub fn least_room(modules: &[String], look: Look) -> Size {
    room_needed(modules, look, *MARGINS.start())
}

/// The code with the widest margin that fits, if any does.
///
/// With colour it brings its own ink and paper. Without, it is made of the terminal's, which are
/// taken to be light on dark unless the terminal says otherwise or the user has `swapped` them.
pub fn rows(modules: &[String], look: Look, swapped: bool, room: Size) -> Option<Vec<Words>> {
    if modules.is_empty() {
        return None;
    }
    let margin = MARGINS.rev().find(|margin| {
        let needed = room_needed(modules, look, *margin);
        needed.columns <= room.columns && needed.rows <= room.rows
    })?;

    let ink_is_dark = look.colour || is_light_terminal() != swapped;
    let inked = inked_modules(modules, margin, ink_is_dark);
    if look.ascii {
        let row = |row: &Vec<bool>| row.iter().map(|&is_inked| cell("  ", is_inked)).collect();
        return Some(inked.iter().map(row).collect());
    }
    Some(inked.chunks(2).map(|pair| half_blocks(pair, ink_is_dark)).collect())
}

/// By row and then by column, the margin included.
fn inked_modules(modules: &[String], margin: usize, ink_is_dark: bool) -> Vec<Vec<bool>> {
    let module = |x: usize, y: usize| {
        let row = modules.get(y.checked_sub(margin)?)?;
        row.as_bytes().get(x.checked_sub(margin)?)
    };
    let is_inked = |x, y| (module(x, y) == Some(&b'1')) == ink_is_dark;
    let side = modules.len() + 2 * margin;
    (0..side).map(|y| (0..side).map(|x| is_inked(x, y)).collect()).collect()
}

/// The background is the upper module, since some terminals leave gaps between rows of glyphs.
fn half_blocks(pair: &[Vec<bool>], ink_is_dark: bool) -> Words {
    let half_block = |(x, &upper): (usize, &bool)| {
        let lower = pair.get(1).map_or(!ink_is_dark, |row| row[x]);
        cell(if upper == lower { " " } else { "▄" }, upper)
    };
    pair[0].iter().enumerate().map(half_block).collect()
}

fn cell(text: &str, is_inked: bool) -> Piece {
    let style = Style::new().fg(Color::Indexed(INK)).bg(Color::Indexed(PAPER));
    normal(text).style(if is_inked { style.reversed() } else { style })
}

/// The code as lines to print, with their own colour codes.
pub fn printable(modules: &[String], look: Look) -> Vec<String> {
    let printed = |piece: &Piece| {
        if piece.style.add_modifier.is_empty() {
            piece.content.to_string()
        } else {
            format!("\x1b[7m{}\x1b[27m", piece.content)
        }
    };
    let line = |row: Words| {
        let text: String = row.iter().map(printed).collect();
        if look.colour { format!("\x1b[38;5;{INK};48;5;{PAPER}m{text}\x1b[0m") } else { text }
    };
    let room = Size { columns: 80, rows: 40 };
    rows(modules, look, false, room).into_iter().flatten().map(line).collect()
}
