//! Styled text, measured and wrapped by the columns that it fills.
//!
//! The colours are those that read on both light and dark, and most are the terminal's own.

use crate::words::safe;
use garou_protocol::{PcStatus, Role, Span, Status};
use ratatui::style::{Color, Modifier, Style};
use std::sync::LazyLock;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub type Piece = ratatui::text::Span<'static>;
pub type Words = Vec<Piece>;

/// Amber, teal, pink, green, blue, violet, rust and sand, from the fixed part of the palette.
const PC_COLOURS: [u8; 8] = [172, 37, 169, 70, 69, 135, 166, 137];
/// What draws the eye: the first move, and what has just happened.
const LAMP_ON_DARK: u8 = 221;
const LAMP_ON_EITHER: u8 = 136;

/// The colour of the background, if the terminal says, as some do in `COLORFGBG=0;15`.
static BACKGROUND: LazyLock<Option<u8>> =
    LazyLock::new(|| std::env::var("COLORFGBG").ok()?.rsplit(';').next()?.parse().ok());

pub fn is_light_terminal() -> bool {
    matches!(*BACKGROUND, Some(7 | 15))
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

pub fn lamplit(text: impl AsRef<str>) -> Piece {
    let lamp = if *BACKGROUND == Some(0) { LAMP_ON_DARK } else { LAMP_ON_EITHER };
    bold(text).patch_style(Style::new().fg(Color::Indexed(lamp)))
}

pub fn heading_piece(text: impl AsRef<str>) -> Piece {
    command(text).patch_style(Style::new().bold())
}

pub fn pc_name(text: impl AsRef<str>, colour: Option<u8>) -> Piece {
    let ink =
        colour.map(|colour| Color::Indexed(PC_COLOURS[usize::from(colour) % PC_COLOURS.len()]));
    bold(text).patch_style(Style { fg: ink, ..Style::new() })
}

/// Styles text, with each PC's name in its colour.
#[derive(Clone, Copy, Default)]
pub struct Inks<'a> {
    pub pcs: &'a [PcStatus],
}

impl<'a> Inks<'a> {
    pub fn of(status: &'a Status) -> Self {
        Self { pcs: &status.pcs }
    }

    pub fn name(self, card: &str, text: &str) -> Piece {
        pc_name(text, self.pcs.iter().find(|pc| pc.card == card).and_then(|pc| pc.colour))
    }

    pub fn styled(self, line: &[Span]) -> Words {
        let styled = |span: &Span| match &span.card {
            Some(card) if span.role == Role::Name => self.name(card, &span.text),
            _ => piece(span.role, &span.text),
        };
        line.iter().map(styled).collect()
    }
}

/// Puts the words in the background.
pub fn fade(words: &mut [Piece]) {
    for piece in words {
        piece.style = piece.style.remove_modifier(Modifier::BOLD).dim();
    }
}

/// The first rows, with an ellipsis if there were more.
pub fn cut_to(mut rows: Vec<Words>, most: usize) -> Vec<Words> {
    if rows.len() > most {
        rows.truncate(most);
        if let Some(last) = rows.last_mut() {
            last.push(dim(" …"));
        }
    }
    rows
}

pub fn spaces(count: usize) -> String {
    " ".repeat(count)
}

/// Shows the words as selected, in place of their own styles.
pub fn reverse(words: &mut [Piece]) {
    for piece in words {
        piece.style = Style::new().reversed();
    }
}

/// Puts the selection's mark, or room for it, before a row.
pub fn marked(mut words: Words, selected: bool) -> Words {
    if selected {
        reverse(&mut words);
    }
    words.insert(0, bold(if selected { "> " } else { "  " }));
    words
}

pub fn width(words: &[Piece]) -> usize {
    words.iter().map(|piece| columns(&piece.content)).sum()
}

/// The columns that a text fills once it has been made safe.
pub fn text_width(text: &str) -> usize {
    columns(&safe(text))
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

struct Grapheme<'a> {
    text: &'a str,
    style: Style,
}

fn graphemes(piece: &Piece) -> impl Iterator<Item = Grapheme<'_>> {
    piece.content.graphemes(true).map(|text| Grapheme { text, style: piece.style })
}

/// Breaks at spaces, or within a word that is wider than a row. Later rows start at `indent`.
pub fn wrap(words: &[Piece], room: usize, indent: usize) -> Vec<Words> {
    if width(words) <= room {
        return vec![words.to_vec()];
    }
    let indent = indent.min(room / 2);
    let whole: Vec<Grapheme> = words.iter().flat_map(graphemes).collect();

    let mut rows = Vec::new();
    let mut rest = &whole[..];
    while !rest.is_empty() {
        let margin = if rows.is_empty() { 0 } else { indent };
        let mut end = count_that_fit(rest, margin, room);
        if end < rest.len()
            && let Some(space) = last_break(rest, end)
            && space + margin > indent
        {
            end = space;
        }
        rows.push(joined(margin, &rest[..end]));

        let gap = rest[end..].iter().take_while(|grapheme| grapheme.text == " ").count();
        rest = &rest[end + gap..];
    }
    rows
}

/// At least one, so that wrapping always ends.
fn count_that_fit(graphemes: &[Grapheme], margin: usize, room: usize) -> usize {
    let mut used = margin;
    let fitting = graphemes.iter().take_while(|grapheme| {
        used += grapheme.text.width();
        used <= room
    });
    fitting.count().max(1)
}

/// The last space up to `end`. A percent sign stays with its number.
fn last_break(graphemes: &[Grapheme], end: usize) -> Option<usize> {
    (0..=end).rfind(|&at| {
        graphemes[at].text == " " && graphemes.get(at + 1).is_none_or(|next| next.text != "%")
    })
}

/// A row with one piece for each run of a style.
fn joined(margin: usize, graphemes: &[Grapheme]) -> Words {
    let mut row = vec![normal(spaces(margin))];
    for run in graphemes.chunk_by(|left, right| left.style == right.style) {
        let text: String = run.iter().map(|grapheme| grapheme.text).collect();
        row.push(Piece::styled(text, run[0].style));
    }
    row
}

/// Wraps words that start at `indent`, with later rows two columns deeper.
pub fn indented(mut words: Words, room: usize, indent: usize) -> Vec<Words> {
    words.insert(0, normal(spaces(indent.min(room / 2))));
    wrap(&words, room, indent + 2)
}

/// Wraps a line so that later rows hang under it, however far it is indented itself.
pub fn hanging(words: &[Piece], room: usize) -> Vec<Words> {
    let characters = words.iter().flat_map(|piece| piece.content.chars());
    let own_indent = characters.take_while(|&character| character == ' ').count();
    wrap(words, room, own_indent + 2)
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
