//! A die that tumbles in and lands, beside words that give its result from the first frame.

use crate::screen::paint::*;
use garou_protocol::{Entry, Role, Span};
use ratatui::style::Style;
use std::time::Duration;

/// How long each turn of a tumbling die is shown.
pub const TURN: Duration = Duration::from_millis(70);
pub const TURNS: u32 = 5;
pub const ROWS: usize = 3;

/// The words for how well a roll went, if it has any.
pub fn band(roll: &Entry) -> Option<&Span> {
    let is_band = |role| matches!(role, Role::Terrible | Role::Bad | Role::Acceptable | Role::Good);
    roll.text.iter().rfind(|span| is_band(span.role))
}

pub fn band_style(roll: &Entry) -> Style {
    piece(band(roll).map_or(Role::Die, |band| band.role), "").style
}

/// Rows of one width. With no `turn` it has landed.
pub fn rows(number: i64, style: Style, turn: Option<u32>) -> [Piece; ROWS] {
    let face = format!(" {number} ");
    let edge = "─".repeat(face.len());
    let drawn = match turn {
        None => [format!("╭{edge}╮"), format!("│{face}│"), format!("╰{edge}╯")],
        Some(turn) if turn % 2 == 0 => [" ╱ ╲ ", "( · )", " ╲ ╱ "].map(String::from),
        Some(_) => ["╭───╮", "│· ·│", "╰───╯"].map(String::from),
    };
    let columns = face.len() + 2;
    let style = if turn.is_some() { dim("").style } else { style };
    drawn.map(|row| normal(format!("{row:columns$}")).style(style))
}
