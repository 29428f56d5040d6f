//! The numbers before an item, as printed tables write them: `1-4`, `4,5`, `6 or less`, `10+`, `-2`.

const DASHES: [char; 4] = ['-', '–', '—', '−'];
const LARGEST: i64 = 1_000_000;

/// The totals from `low` to `high`. An open end is as far as a number goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    pub fn of(number: i64) -> Self {
        Self { low: number, high: number }
    }

    fn up_to(high: i64) -> Self {
        Self { low: i64::MIN, high }
    }

    fn from(low: i64) -> Self {
        Self { low, high: i64::MAX }
    }

    pub fn is_open(self) -> bool {
        self.low == i64::MIN || self.high == i64::MAX
    }
}

pub(super) struct Numbered<'a> {
    pub spans: Vec<Span>,
    pub words: &'a str,
    /// It is plainly a row's number, as the 2 of "2 goblins" is not.
    pub is_plain: bool,
    /// It is written `6-`, which means "or less" unless the other items are written so too.
    pub ends_in_a_dash: bool,
}

/// The number that a text starts with, and the rest. `00` is 100, as on percentile dice.
fn number(text: &str) -> Option<(i64, &str)> {
    let unsigned = text.strip_prefix(DASHES);
    let digits_on = unsigned.or(text.strip_prefix('+')).unwrap_or(text);
    let end = digits_on.find(|next: char| !next.is_ascii_digit()).unwrap_or(digits_on.len());
    let (digits, rest) = digits_on.split_at(end);
    let size = match digits {
        "00" => 100,
        "000" => 1_000,
        _ => digits.parse().ok().filter(|size| *size <= LARGEST)?,
    };
    Some((if unsigned.is_some() { -size } else { size }, rest))
}

/// What follows whichever of `openings` the text starts with, in any case and as a whole word.
fn after_any<'a>(text: &'a str, openings: &[&str]) -> Option<&'a str> {
    openings.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        let is_whole =
            !opening.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic);
        (start.eq_ignore_ascii_case(opening) && is_whole).then_some(rest)
    })
}

/// `≤6` or `>9`.
fn compared(text: &str) -> Option<(Span, &str)> {
    let bound = |signs: &[&str]| number(after_any(text, signs)?.trim_start());
    let at_most = || bound(&["<=", "≤"]).map(|(high, rest)| (Span::up_to(high), rest));
    let at_least = || bound(&[">=", "≥"]).map(|(low, rest)| (Span::from(low), rest));
    let under = || bound(&["<"]).map(|(over, rest)| (Span::up_to(over - 1), rest));
    let over = || bound(&[">"]).map(|(under, rest)| (Span::from(under + 1), rest));
    at_most().or_else(at_least).or_else(under).or_else(over)
}

/// The number or range that a text starts with, and the rest.
fn span(text: &str) -> Option<(Span, &str)> {
    if let Some(found) = compared(text) {
        return Some(found);
    }
    let (low, rest) = number(text)?;
    let spaced = rest.trim_start();
    let less =
        ["or less", "or lower", "or under", "or below", "or fewer", "and under", "and below"];
    let more = ["or more", "or higher", "or over", "or above", "and up", "and over", "and above"];
    if let Some(rest) = after_any(spaced, &less) {
        return Some((Span::up_to(low), rest));
    }
    if let Some(rest) = rest.strip_prefix('+').or_else(|| after_any(spaced, &more)) {
        return Some((Span::from(low), rest));
    }

    let joined = spaced.strip_prefix(DASHES).or_else(|| after_any(spaced, &["to", ".."]));
    let upper = joined.and_then(|upper| number(upper.trim_start()));
    // The 2 of "3 - 2d6 wolves" is no end of a range.
    let Some((high, rest)) = upper.filter(|(_, rest)| !rest.starts_with(char::is_alphabetic))
    else {
        return Some((Span::of(low), rest));
    };
    let span = match (low, high) {
        // A d10 shows 0 for ten, and some percentile tables start from 00.
        (1..=9, 0) => Span { low, high: 10 },
        (100, 1..100) if text.starts_with("00") => Span { low: 0, high },
        _ => Span { low, high },
    };
    Some((span, rest))
}

/// Reads the numbers before an item, if it has any.
pub(super) fn numbered(item: &str) -> Option<Numbered<'_>> {
    let (first, mut rest) = span(item)?;
    let mut spans = vec![first];
    while let Some(more) = rest.strip_prefix([',', '/']).or_else(|| after_any(rest, &[" or", " &"]))
        && let Some((next, after)) = span(more.trim_start())
        // Nor is the 000 of "1,000 gold" another number.
        && !more.starts_with("00")
        && !after.starts_with(char::is_alphabetic)
    {
        spans.push(next);
        rest = after;
    }

    let is_one_number = spans.len() == 1 && first.low == first.high;
    let after_dash = rest.strip_prefix(DASHES).filter(|after| after.starts_with([' ', ':']));
    let after_mark = rest.strip_prefix([':', '.', ')']);
    let after_mark =
        after_mark.filter(|after| !after.starts_with(|next: char| next.is_ascii_digit()));
    let words =
        after_dash.or(after_mark).or(rest.strip_prefix(' '))?.trim_start_matches([' ', ':']);
    let after_joint = words.strip_prefix(DASHES).filter(|after| after.starts_with(' '));
    Some(Numbered {
        spans,
        words: after_joint.unwrap_or(words).trim_start(),
        is_plain: !is_one_number || after_dash.or(after_mark).or(after_joint).is_some(),
        ends_in_a_dash: is_one_number && after_dash.is_some(),
    })
}

/// Whether a table's cell holds a row's numbers and nothing else.
pub fn is_a_range(cell: &str) -> bool {
    numbered(&format!("{cell}: ")).is_some_and(|row| row.words.is_empty())
}
