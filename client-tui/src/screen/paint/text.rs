//! Styled text, measured and wrapped by the columns that it fills.
//!
//! The colours are the terminal's own, and those that read on both light and dark.

use crate::words::safe;
use garou_protocol::{Role, Span};
use ratatui::style::Style;
use std::sync::LazyLock;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub type Piece = ratatui::text::Span<'static>;
pub type Words = Vec<Piece>;

/// Whether the terminal says that its background is white, as some do in `COLORFGBG=0;15`.
pub fn is_light_terminal() -> bool {
    static IS_LIGHT: LazyLock<bool> = LazyLock::new(|| {
        let colours = std::env::var("COLORFGBG").unwrap_or_default();
        matches!(colours.rsplit(';').next(), Some("7" | "15"))
    });
    *IS_LIGHT
}

pub fn piece(role: Role, text: impl AsRef<str>) -> Piece {
    let style = Style::new();
    let style = match role {
        Role::Name | Role::Die | Role::Heading => style.bold(),
        Role::Terrible | Role::Warning => style.red().bold(),
        Role::Bad => style.red(),
        Role::Acceptable => style.green(),
        Role::Good => style.green().bold(),
        Role::Secret => style.magenta(),
        Role::Aside => style.dim(),
        // Cyan is faint on white, and blue on black.
        Role::Command if is_light_terminal() => style.blue(),
        Role::Command => style.cyan(),
        _ => style,
    };
    Piece::styled(safe(text.as_ref()).into_owned(), style)
}

pub fn normal(text: impl AsRef<str>) -> Piece {
    piece(Role::Plain, text)
}

pub fn bold(text: impl AsRef<str>) -> Piece {
    piece(Role::Heading, text)
}

pub fn dim(text: impl AsRef<str>) -> Piece {
    piece(Role::Aside, text)
}

pub fn command(text: impl AsRef<str>) -> Piece {
    piece(Role::Command, text)
}

pub fn secret(text: impl AsRef<str>) -> Piece {
    piece(Role::Secret, text)
}

pub fn warning(text: impl AsRef<str>) -> Piece {
    piece(Role::Warning, text)
}

/// For what is new since the user last looked.
pub fn fresh(text: impl AsRef<str>) -> Piece {
    piece(Role::Good, text)
}

pub fn reversed(text: impl AsRef<str>) -> Piece {
    normal(text).patch_style(Style::new().reversed())
}

pub fn styled(line: &[Span]) -> Words {
    line.iter().map(|span| piece(span.role, &span.text)).collect()
}

pub fn spaces(count: usize) -> String {
    " ".repeat(count)
}

/// Puts the selection's mark, or room for it, before a row.
pub fn marked(mut words: Words, selected: bool) -> Words {
    if selected {
        words.iter_mut().for_each(|piece| piece.style = Style::new().reversed());
    }
    words.insert(0, bold(if selected { "> " } else { "  " }));
    words
}

pub fn width(words: &[Piece]) -> usize {
    words.iter().map(|piece| columns(&piece.content)).sum()
}

/// By grapheme, as the canvas draws it. A whole string can measure less, through ligatures.
fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.graphemes(true).map(str::width).sum() }
}

/// The text, cut with an ellipsis if it is wider than `room`.
pub fn fitted(text: &str, room: usize) -> String {
    if columns(text) <= room {
        return text.into();
    }
    let mut used = 0;
    let kept = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used < room
    });
    kept.chain(["…"]).collect()
}

/// Breaks at spaces, or within a word that is wider than a row. Later rows start at `indent`.
pub fn wrap(words: &[Piece], room: usize, indent: usize) -> Vec<Words> {
    if width(words) <= room {
        return vec![words.to_vec()];
    }
    let indent = indent.min(room / 2);
    let graphemes: Vec<(&str, Style)> = (words.iter())
        .flat_map(|piece| piece.content.graphemes(true).map(|grapheme| (grapheme, piece.style)))
        .collect();
    let mut rows = Vec::new();
    let mut rest = &graphemes[..];
    while !rest.is_empty() {
        let margin = if rows.is_empty() { 0 } else { indent };
        let mut used = margin;
        let fitting = rest.iter().take_while(|(grapheme, _)| {
            used += grapheme.width();
            used <= room
        });
        let mut end = fitting.count().max(1);
        if end < rest.len() {
            // A percent sign stays with its number.
            let may_break = |&at: &usize| {
                rest[at].0 == " " && rest.get(at + 1).is_none_or(|next| next.0 != "%")
            };
            let space = (0..=end).rfind(may_break);
            end = space.filter(|&space| space + margin > indent).unwrap_or(end);
        }
        let runs = rest[..end].chunk_by(|left, right| left.1 == right.1);
        let join = |run: &[(&str, Style)]| {
            Piece::styled(run.iter().map(|(grapheme, _)| *grapheme).collect::<String>(), run[0].1)
        };
        rows.push(std::iter::once(normal(spaces(margin))).chain(runs.map(join)).collect());
        end += rest[end..].iter().take_while(|(grapheme, _)| *grapheme == " ").count();
        rest = &rest[end..];
    }
    rows
}

/// Wraps words that start at `indent`, with later rows two columns deeper.
pub fn indented(mut words: Words, room: usize, indent: usize) -> Vec<Words> {
    words.insert(0, normal(spaces(indent.min(room / 2))));
    wrap(&words, room, indent + 2)
}

/// Wraps a line so that later rows hang under it, however far it is indented itself.
pub fn hanging(words: &[Piece], room: usize) -> Vec<Words> {
    let characters = words.iter().flat_map(|piece| piece.content.chars());
    wrap(words, room, characters.take_while(|&character| character == ' ').count() + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, room: usize, indent: usize, expected: &[&str]) {
        let rows = wrap(&[normal(text)], room, indent);
        let row = |row: &Words| row.iter().map(|piece| &*piece.content).collect::<String>();
        assert_eq!(rows.iter().map(row).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn rows_break_at_spaces_and_hang() {
        check("the glass falls from it", 9, 2, &["the glass", "  falls", "  from it"]);
    }

    #[test]
    fn a_percentage_is_not_split() {
        check("good 37.5 %", 10, 0, &["good", "37.5 %"]);
    }

    #[test]
    fn wide_characters_take_two_columns_and_marks_none() {
        check("人狼人狼人", 5, 0, &["人狼", "人狼", "人"]);
        check("e\u{301}te\u{301}s", 3, 0, &["e\u{301}te\u{301}", "s"]);
    }
}
