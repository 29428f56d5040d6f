//! The odds that a list's lines state: ranges as in printed tables (`1-93 dry`), weights (`a crow ^9`), or even.
//!
//! A line such as `dice: 2d6` names what the ranges are rolled on. Lines that state no odds for certain are a flaw.

use super::numbering::{Numbered, Span, numbered};
use crate::dice::{Distribution, Expression, Faces, Pool, Sum};
use crate::limits;

/// What starts the line that names a list's dice.
pub const STATES_DICE: &str = "dice: ";

/// Reads dice that have one total.
pub type ReadDice = fn(&str) -> Option<Expression>;

/// An item is given by its place, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeFlaw {
    /// No item has this number.
    Gap(i64),
    /// Two have.
    Overlap(i64),
    Backwards(i64),
    Unnumbered(usize),
    BadWeight(usize),
    DiceUnknown,
    BadDice,
    OutOfReach,
    TooTangledForADeck,
}

pub struct Item<'a> {
    /// Its index among the lines.
    pub line: usize,
    pub words: &'a str,
}

pub struct Ranges {
    pub dice: Expression,
    written: String,
    /// In order.
    spans: Vec<ItemSpan>,
}

/// Totals that lead to one item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ItemSpan {
    span: Span,
    /// The item's index.
    item: usize,
}

pub enum Chances {
    Weights(Vec<u32>),
    Ranges(Ranges),
}

pub struct Odds<'a> {
    pub items: Vec<Item<'a>>,
    pub chances: Chances,
}

/// The dice that a list names.
struct Stated<'a> {
    written: &'a str,
    dice: Expression,
}

impl Stated<'_> {
    /// The sides, if it is one plain die.
    fn sides(&self) -> Option<u32> {
        match self.dice.0[..] {
            [Sum::Pool(Pool { count: 1, faces: Faces::Numbered(sides), is_d66: false, .. })] => {
                Some(sides)
            }
            _ => None,
        }
    }
}

fn ways_of(dice: &Expression) -> Option<Distribution> {
    dice.0.first()?.ways()
}

impl Ranges {
    pub fn item_for(&self, total: i64) -> Option<usize> {
        let first_to_reach = self.spans.partition_point(|row| row.span.high < total);
        let row = self.spans.get(first_to_reach)?;
        (row.span.low <= total).then_some(row.item)
    }

    fn first_gap(&self) -> Option<i64> {
        ways_of(&self.dice)?.into_keys().find(|total| self.item_for(*total).is_none())
    }
}

/// In order. Where only one item is written `6-`, that is six or less.
fn spans_of(rows: &[Numbered]) -> Result<Vec<ItemSpan>, RangeFlaw> {
    let mut spans = Vec::new();
    for (item, row) in rows.iter().enumerate() {
        spans.extend(row.spans.iter().map(|span| ItemSpan { span: *span, item }));
    }
    spans.sort();

    let dashed = rows.iter().filter(|row| row.ends_in_a_dash).count();
    if let Some(lowest) = spans.first_mut()
        && dashed == 1
        && rows[lowest.item].ends_in_a_dash
        && lowest.span.low != 1
    {
        lowest.span.low = i64::MIN;
    }

    if let Some(row) = spans.iter().find(|row| row.span.high < row.span.low) {
        return Err(RangeFlaw::Backwards(row.span.low));
    }
    if let Some(pair) = spans.windows(2).find(|pair| pair[1].span.low <= pair[0].span.high) {
        let second = pair[1].span;
        let shared = if second.low == i64::MIN { second.high } else { second.low };
        return Err(RangeFlaw::Overlap(shared));
    }
    Ok(spans)
}

/// Rows from 11 to 88, with no 19 or 20, are rolled on a die for each digit.
fn a_die_for_each_digit(spans: &[ItemSpan], highest: i64) -> Option<String> {
    let digits = highest.to_string();
    let is_on_the_dice = |number: i64| {
        let own = number.to_string();
        own.len() == digits.len()
            && own.bytes().zip(digits.bytes()).all(|(digit, top)| (b'1'..=top).contains(&digit))
    };
    let starts_with_ones = spans.first()?.span.low.to_string() == "1".repeat(digits.len());
    let fits =
        spans.iter().all(|row| is_on_the_dice(row.span.low) && is_on_the_dice(row.span.high));
    if !starts_with_ones || !fits || digits.contains('1') {
        return None;
    }
    match digits.as_bytes() {
        b"66" => Some("d66".into()),
        [tens, units] => Some(format!("d{}*10+d{}", *tens as char, *units as char)),
        [hundreds, tens, units] => {
            Some(format!("d{}*100+d{}*10+d{}", *hundreds as char, *tens as char, *units as char))
        }
        _ => None,
    }
}

/// The usual dice for ranges that name none.
fn implied_dice(spans: &[ItemSpan]) -> Result<String, RangeFlaw> {
    let first = spans.first().ok_or(RangeFlaw::DiceUnknown)?.span;
    let last = spans.last().ok_or(RangeFlaw::DiceUnknown)?.span;
    if first.is_open() || last.is_open() || first.low < 0 {
        return Err(RangeFlaw::DiceUnknown);
    }
    let lowest = first.low;
    let highest = last.high;
    let is_a_usual_die = |sides| [4, 6, 8, 10, 12, 20].contains(&sides);
    Ok(a_die_for_each_digit(spans, highest).unwrap_or_else(|| match lowest {
        0 => format!("d{}-1", highest + 1),
        2..=4 if highest % lowest == 0 && is_a_usual_die(highest / lowest) => {
            format!("{lowest}d{}", highest / lowest)
        }
        _ => format!("d{highest}"),
    }))
}

/// The stated dice, as ranges with these numbers read them.
fn as_the_rows_read(stated: &Stated, spans: &[ItemSpan]) -> String {
    let Some(sides) = stated.sides().map(i64::from) else { return stated.written.into() };
    let top_face_shows_zero = matches!(sides, 10 | 100)
        && spans[0].span.low == 0
        && spans[spans.len() - 1].span.high == sides - 1;
    if top_face_shows_zero {
        return format!("d{sides}-1");
    }
    a_die_for_each_digit(spans, sides).unwrap_or(stated.written.into())
}

fn ranges(rows: &[Numbered], stated: Option<&Stated>, read: ReadDice) -> Result<Ranges, RangeFlaw> {
    let spans = spans_of(rows)?;
    let written = match stated {
        Some(stated) => as_the_rows_read(stated, &spans),
        None => implied_dice(&spans)?,
    };
    let dice = read(&written).ok_or(RangeFlaw::DiceUnknown)?;
    let ranges = Ranges { dice, written, spans };
    match (stated, ranges.first_gap()) {
        (None, Some(total)) => Err(RangeFlaw::Gap(total)),
        (Some(_), Some(_)) if !is_in_reach(&ranges) => Err(RangeFlaw::OutOfReach),
        _ => Ok(ranges),
    }
}

fn is_in_reach(ranges: &Ranges) -> bool {
    let mut totals = ways_of(&ranges.dice).into_iter().flat_map(Distribution::into_keys);
    totals.any(|total| ranges.item_for(total).is_some())
}

/// An item's words, and in hundredths the weight that it ends in.
fn weighted(item: &str) -> Option<(&str, f64)> {
    let (words, weight) = item.rsplit_once('^')?;
    let is_a_number = weight.chars().all(|one| one.is_ascii_digit() || one == '.');
    // The 2 of "10^2" is a power.
    let is_a_power = words.ends_with(|last: char| last.is_ascii_digit());
    let weight = weight.parse::<f64>().ok()?;
    (is_a_number && !is_a_power).then_some((words.trim_end(), weight * 100.0))
}

fn with_weights(mut items: Vec<Item>) -> Result<Odds, RangeFlaw> {
    let mut weights = Vec::new();
    let mut sum = 0_u32;
    for (place, item) in (1..).zip(&mut items) {
        let (words, hundredths) = weighted(item.words).unwrap_or((item.words, 100.0));
        let is_whole = (hundredths - hundredths.round()).abs() < 1e-6;
        let weight = hundredths.round() as u32;
        if !is_whole || weight > 100 * limits::WEIGHT {
            return Err(RangeFlaw::BadWeight(place));
        }
        sum = sum.checked_add(weight).ok_or(RangeFlaw::BadWeight(place))?;
        item.words = words;
        weights.push(weight);
    }
    if sum == 0 && !items.is_empty() {
        return Err(RangeFlaw::BadWeight(1));
    }
    // A real die can then be rolled for it.
    if weights.iter().all(|weight| weight % 100 == 0) {
        for weight in &mut weights {
            *weight /= 100;
        }
    }
    Ok(Odds { items, chances: Chances::Weights(weights) })
}

/// Items with no numbers stand for the totals of the stated dice, from the lowest up.
fn by_position<'a>(items: Vec<Item<'a>>, stated: Stated) -> Result<Odds<'a>, RangeFlaw> {
    let totals = ways_of(&stated.dice).unwrap_or_default();
    let is_flat = totals.values().all(|ways| *ways == 1) && !totals.is_empty();
    if is_flat {
        return with_weights(items);
    }
    if totals.len() != items.len() {
        return Err(RangeFlaw::Unnumbered(1));
    }
    let spans = totals
        .into_keys()
        .enumerate()
        .map(|(item, total)| ItemSpan { span: Span::of(total), item })
        .collect();
    let ranges = Ranges { dice: stated.dice, written: stated.written.into(), spans };
    Ok(Odds { items, chances: Chances::Ranges(ranges) })
}

impl<'a> Odds<'a> {
    pub fn even(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let items = Vec::from_iter((0..).zip(lines).map(|(line, words)| Item { line, words }));
        Self { chances: Chances::Weights(vec![1; items.len()]), items }
    }

    pub fn of(lines: impl IntoIterator<Item = &'a str>, read: ReadDice) -> Result<Self, RangeFlaw> {
        let mut items = Self::even(lines).items;
        let mut stated = None;
        for item in items.extract_if(.., |item| item.words.starts_with(STATES_DICE)) {
            let written = &item.words[STATES_DICE.len()..];
            let dice = read(written).ok_or(RangeFlaw::BadDice)?;
            if stated.replace(Stated { written, dice }).is_some() {
                return Err(RangeFlaw::BadDice);
            }
        }

        let unnumbered = items.iter().position(|item| numbered(item.words).is_none());
        let rows = Vec::from_iter(items.iter().filter_map(|item| numbered(item.words)));
        let plain = rows.iter().filter(|row| row.is_plain).count();
        let ranges = (!rows.is_empty()).then(|| ranges(&rows, stated.as_ref(), read));
        // Bare numbers may be counts, as in "2 goblins", unless they make a table that is not even.
        let is_a_table = match &ranges {
            Some(Ok(ranges)) if plain == 0 => {
                let is_long = rows.len() > 6 && ranges.spans[0].span.low > 1;
                (stated.is_some() || is_long) && ranges.first_gap().is_none()
            }
            _ => plain > 0,
        };
        match (ranges, unnumbered) {
            (Some(ranges), None) if is_a_table => Self::with_ranges(items, &rows, ranges?),
            (Some(Ok(_)), Some(index)) if plain > 1 && 2 * plain > items.len() => {
                Err(RangeFlaw::Unnumbered(index + 1))
            }
            _ => match stated {
                Some(stated) => by_position(items, stated),
                None => with_weights(items),
            },
        }
    }

    fn with_ranges(
        mut items: Vec<Item<'a>>,
        rows: &[Numbered<'a>],
        ranges: Ranges,
    ) -> Result<Self, RangeFlaw> {
        if let Some(index) = items.iter().position(|item| weighted(item.words).is_some()) {
            return Err(RangeFlaw::BadWeight(index + 1));
        }
        for (item, row) in items.iter_mut().zip(rows) {
            item.words = row.words;
        }
        Ok(Self { items, chances: Chances::Ranges(ranges) })
    }

    /// What the ranges are rolled on.
    pub fn dice(&self) -> Option<&str> {
        match &self.chances {
            Chances::Ranges(ranges) => Some(&ranges.written),
            Chances::Weights(_) => None,
        }
    }

    /// The lowest total that the dice can show and no item has.
    pub fn first_gap(&self) -> Option<i64> {
        match &self.chances {
            Chances::Ranges(ranges) => ranges.first_gap(),
            Chances::Weights(_) => None,
        }
    }

    /// How likely each item is, for a deck to deal by.
    pub fn weights(&self) -> Result<Vec<u32>, RangeFlaw> {
        let ranges = match &self.chances {
            Chances::Weights(weights) => return Ok(weights.clone()),
            Chances::Ranges(ranges) => ranges,
        };
        let mut weights = vec![0; self.items.len()];
        for (total, ways) in ways_of(&ranges.dice).ok_or(RangeFlaw::TooTangledForADeck)? {
            if let Some(item) = ranges.item_for(total) {
                weights[item] += ways;
            }
        }
        Ok(weights)
    }
}
