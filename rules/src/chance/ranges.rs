//! Items that are weighted by ranges, as printed tables are: `1-93 dry`, `94-00 storm`.

use crate::dice::{Expression, Faces, Pool, Sum};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RangeFlaw {
    /// No item has this number.
    Gap(i64),
    /// Two have.
    Overlap(i64),
    Backwards(i64),
}

pub struct Ranges<'a> {
    pub dice: Expression,
    /// Each item's lowest and highest number, and its words.
    items: Vec<(i64, i64, &'a str)>,
}

/// With whether the start is plainly a range, as the 2 of "2 goblins" is not.
fn range(item: &str) -> Option<(i64, i64, &str, bool)> {
    fn number(text: &str) -> Option<(i64, &str)> {
        let (digits, rest) =
            text.split_at(text.find(|next: char| !next.is_ascii_digit()).unwrap_or(text.len()));
        let value = if digits.len() > 1 && digits.bytes().all(|digit| digit == b'0') {
            format!("1{digits}").parse()
        } else {
            digits.parse()
        };
        Some((value.ok().filter(|value| *value <= 1_000)?, rest))
    }
    let (low, rest) = number(item)?;
    let upper =
        rest.trim_start().strip_prefix(['-', '–', '—']).and_then(|rest| number(rest.trim_start()));
    let (high, rest) = upper.unwrap_or((low, rest));
    let words = rest
        .strip_prefix([':', '.', ')'])
        .filter(|after| !after.starts_with(|next: char| next.is_ascii_digit()));
    let is_plain = upper.is_some() || words.is_some();
    Some((
        low,
        high,
        words.or(rest.strip_prefix(' '))?.trim_start_matches([' ', ':', '-', '–']),
        is_plain,
    ))
}

impl<'a> Ranges<'a> {
    /// `None` unless every item starts with a range.
    pub fn of(items: impl IntoIterator<Item = &'a str>) -> Result<Option<Self>, RangeFlaw> {
        let Some(all) = items
            .into_iter()
            .map(range)
            .collect::<Option<Vec<_>>>()
            .filter(|all| all.iter().any(|one| one.3))
        else {
            return Ok(None);
        };
        let items = Vec::from_iter(all.into_iter().map(|(low, high, words, _)| (low, high, words)));
        let mut sorted = items.clone();
        sorted.sort();
        let (first, last) = (sorted[0].0, sorted[sorted.len() - 1].1);
        let pool = match (first, last) {
            (11, 66) => Pool { is_d66: true, ..Pool::of(1, Faces::Numbered(6)) },
            (2..=4, _) if last % first == 0 && [4, 6, 8, 10, 12, 20].contains(&(last / first)) => {
                Pool::of(first as u32, Faces::Numbered((last / first) as u32))
            }
            _ => Pool::of(1, Faces::Numbered(last.max(1) as u32)),
        };
        let after = |number: i64| {
            if pool.is_d66 && number % 10 >= 6 { number / 10 * 10 + 11 } else { number + 1 }
        };
        let mut expected = if pool.is_d66 { 11 } else { pool.count.into() };
        for (low, high, _) in sorted {
            match low {
                _ if high < low => return Err(RangeFlaw::Backwards(low)),
                _ if low > expected => return Err(RangeFlaw::Gap(expected)),
                _ if low < expected => return Err(RangeFlaw::Overlap(low)),
                _ => expected = after(high),
            }
        }
        Ok(Some(Self { dice: Expression(vec![Sum::Pool(pool)]), items }))
    }

    pub fn words(&self, index: usize) -> &'a str {
        self.items[index].2
    }

    pub fn index_of(&self, total: i64) -> usize {
        self.items.iter().position(|(low, high, _)| (*low..=*high).contains(&total)).unwrap_or(0)
    }

    pub fn width(&self, index: usize) -> u32 {
        (self.items[index].1 - self.items[index].0 + 1) as u32
    }
}
