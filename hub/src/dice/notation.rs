//! Dice notation: `[N]d(M|%|F)[!][k|kh|kl|dh|dl[K]]` and whole numbers, joined by `+` and `-`.
//! What makes no sense is refused, never clamped.

use crate::limits;
use std::fmt;

type Checked<T> = Result<T, String>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Faces {
    Numbered(u32),
    /// Minus, blank and plus.
    Fate,
}

impl Faces {
    pub fn count(self) -> u32 {
        match self {
            Self::Numbered(sides) => sides,
            Self::Fate => 3,
        }
    }

    /// The value of a face, counted from 1.
    pub fn showing(self, face: u32) -> i64 {
        i64::from(face) - if self == Self::Fate { 2 } else { 0 }
    }

    /// Checks what somebody read off a real die.
    pub fn read(self, shown: i64) -> Checked<i64> {
        let (low, high) = (self.showing(1), self.showing(self.count()));
        match shown {
            0 if high == 100 => Ok(100),
            _ if (low..=high).contains(&shown) => Ok(shown),
            _ => Err(format!("That die shows {low} to {high}, not {shown}. Read it again.")),
        }
    }
}

#[derive(Debug)]
enum Term {
    Number(u32),
    Dice { count: u32, faces: Faces, explodes: bool, kept: u32, highest: bool },
}

#[derive(Debug)]
pub struct Notation {
    written: String,
    /// Each with whether it is subtracted.
    terms: Vec<(bool, Term)>,
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}

const EXAMPLES: &str = "Dice look like d6, 2d6+1, 4d6kh3, d% or 4dF; a label goes after a colon.";

/// Takes the digits at the front. A number too long to hold is over every limit anyway.
fn number(rest: &mut &str) -> Option<u32> {
    let (digits, after) =
        rest.split_at(rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len()));
    *rest = after.trim_start();
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
}

fn take(rest: &mut &str, sign: &str) -> bool {
    rest.strip_prefix(sign).map(|after| *rest = after.trim_start()).is_some()
}

fn term(rest: &mut &str) -> Checked<Term> {
    let count = number(rest);
    if !take(rest, "d") {
        return match count {
            Some(number @ ..=limits::MODIFIER) => Ok(Term::Number(number)),
            Some(_) => Err("A number in a roll may be at most 1,000,000.".into()),
            None => Err(format!("A die or a number is missing. {EXAMPLES}")),
        };
    }
    let faces = match number(rest) {
        Some(sides @ 1..=limits::SIDES) => Faces::Numbered(sides),
        Some(_) => return Err("A die has from 1 to 1,000 sides.".into()),
        None if take(rest, "%") => Faces::Numbered(100),
        None if take(rest, "f") => Faces::Fate,
        None => return Err(format!("The \"d\" needs a number of sides after it. {EXAMPLES}")),
    };
    let count = count.unwrap_or(1);
    if !(1..=limits::DICE).contains(&count) {
        return Err(format!("A roll has from 1 to {} dice.", limits::DICE));
    }
    let explodes = take(rest, "!");
    if explodes && !matches!(faces, Faces::Numbered(2..)) {
        return Err(
            "Only a numbered die with two sides or more can explode. Leave out the \"!\".".into()
        );
    }
    let (kept, highest) = match ["kh", "kl", "k", "dh", "dl"]
        .into_iter()
        .find(|sign| take(rest, sign))
    {
        None => (count, true),
        Some(sign) => {
            let named = number(rest).unwrap_or(1);
            let kept = if sign.starts_with('k') { named } else { count.saturating_sub(named) };
            if named == 0 || !(1..=count).contains(&kept) {
                return Err(format!(
                    "\"{sign}{named}\" cannot be done with {count} dice: at least one is kept, and no more than are rolled."
                ));
            }
            (kept, matches!(sign, "kh" | "k" | "dl"))
        }
    };
    Ok(Term::Dice { count, faces, explodes, kept, highest })
}

impl Notation {
    pub fn parse(typed: &str) -> Checked<Self> {
        if typed.len() > limits::DICE_BYTES {
            return Err(format!(
                "Dice may be written in at most {} bytes. {EXAMPLES}",
                limits::DICE_BYTES
            ));
        }
        let lowered = typed.to_lowercase().replace(['−', '–'], "-");
        let (mut rest, mut terms, mut dice) = (lowered.trim(), Vec::new(), 0);
        while !rest.is_empty() || terms.is_empty() {
            let subtracted = take(&mut rest, "-");
            if !subtracted && !take(&mut rest, "+") && !terms.is_empty() {
                return Err(format!("\"{rest}\" is not part of a roll. {EXAMPLES}"));
            }
            let term = term(&mut rest)?;
            if let Term::Dice { count, .. } = term {
                dice += count;
            }
            terms.push((subtracted, term));
        }
        match (terms.len(), dice) {
            (_, 0) => Err(format!("There is no die in that. {EXAMPLES}")),
            (..=limits::DICE_TERMS, ..=limits::DICE) => {
                Ok(Self { written: lowered.replace(' ', "").replace('f', "F"), terms })
            }
            _ => Err(format!(
                "A roll has at most {} terms and {} dice.",
                limits::DICE_TERMS,
                limits::DICE
            )),
        }
    }

    /// Returns the working, with dropped dice in round brackets, and the total.
    pub fn roll(&self, draw: &mut dyn FnMut(Faces) -> Checked<i64>) -> Checked<(String, i64)> {
        let (mut working, mut total, mut draws) = (String::new(), 0, 0);
        for (subtracted, term) in &self.terms {
            let (shown, value) = match *term {
                Term::Number(number) => (number.to_string(), i64::from(number)),
                Term::Dice { count, faces, explodes, kept, highest } => {
                    let mut dice: Vec<Vec<i64>> = vec![Vec::new(); count as usize];
                    for die in &mut dice {
                        while die
                            .last()
                            .is_none_or(|last| explodes && *last == i64::from(faces.count()))
                        {
                            draws += 1;
                            if draws > limits::DRAWS {
                                return Err(
                                    "A roll may draw at most 1,000 dice. Roll fewer.".into()
                                );
                            }
                            die.push(draw(faces)?);
                        }
                    }
                    keep(&dice, kept as usize, highest)
                }
            };
            let sign = match (subtracted, working.is_empty()) {
                (true, true) => "-",
                (true, false) => " - ",
                (false, true) => "",
                (false, false) => " + ",
            };
            working += &format!("{sign}{shown}");
            total += if *subtracted { -value } else { value };
        }
        Ok((working, total))
    }

    /// [`Self::roll`] with real dice, which must be exactly as many as it takes.
    pub fn enter(&self, shown: &[i64]) -> Checked<(String, i64)> {
        let miscount = |more: &str| {
            format!("{self} takes {more} dice than that. Give each in order, as rolled=4,3.")
        };
        let mut shown = shown.iter();
        let outcome =
            self.roll(&mut |faces| faces.read(*shown.next().ok_or_else(|| miscount("more"))?))?;
        if shown.next().is_some() { Err(miscount("fewer")) } else { Ok(outcome) }
    }
}

/// An exploded die counts as one, with all of its throws.
fn keep(dice: &[Vec<i64>], kept: usize, highest: bool) -> (String, i64) {
    let sum = |index: &usize| dice[*index].iter().sum::<i64>();
    let mut best: Vec<usize> = (0..dice.len()).collect();
    best.sort_by_key(|index| if highest { -sum(index) } else { sum(index) });
    best.truncate(kept);
    let show = |(index, die): (usize, &Vec<i64>)| {
        let throws = die.iter().map(i64::to_string).collect::<Vec<_>>().join("!+");
        if best.contains(&index) { throws } else { format!("({throws})") }
    };
    let shown: Vec<String> = dice.iter().enumerate().map(show).collect();
    (format!("[{}]", shown.join(", ")), best.iter().map(sum).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_add_up_as_written() {
        for (typed, shown, working, total) in [
            ("2d6+1", &[4, 3][..], "[4, 3] + 1", 8),
            ("4D6 kh3", &[1, 5, 3, 5], "[(1), 5, 3, 5]", 13),
            ("2d20kl", &[17, 4], "[(17), 4]", 4),
            ("3d6dh1 - d4", &[6, 2, 3, 4], "[(6), 2, 3] - [4]", 1),
            ("3d6dl2", &[6, 2, 3], "[6, (2), (3)]", 6),
            ("2d6!", &[6, 6, 1, 2], "[6!+6!+1, 2]", 15),
            ("4dF", &[-1, 0, 1, 1], "[-1, 0, 1, 1]", 1),
            ("-2+d%", &[0], "-2 + [100]", 98),
        ] {
            assert_eq!(
                Notation::parse(typed).unwrap().enter(shown),
                Ok((working.into(), total)),
                "{typed}"
            );
        }
    }

    #[test]
    fn nonsense_is_refused_and_never_clamped() {
        let too_many_terms = ["d4"; 21].join("+");
        let cases = [
            "",
            "d0",
            "0d6",
            "d1!",
            "dF!",
            "2d6kh3",
            "2d6dl2",
            "2d6k0",
            "2d6+",
            "7",
            "d",
            "2 6d6",
            "d6 d6",
            "d1001",
            "101d6",
            "60d6+41d6",
            "99999999999d6",
            "d6+1000001",
            &too_many_terms,
        ];
        for typed in cases {
            assert!(Notation::parse(typed).is_err(), "{typed}");
        }
        for typed in ["d1000", "100d6", "d6+1000000", &["d4"; 20].join("+")] {
            assert!(Notation::parse(typed).is_ok(), "{typed}");
        }
    }

    #[test]
    fn real_dice_must_fit_the_roll() {
        let dice = Notation::parse("2d6").unwrap();
        assert!(
            [&[4][..], &[4, 3, 2], &[7, 1], &[0, 1]].iter().all(|shown| dice.enter(shown).is_err())
        );
    }

    #[test]
    fn a_die_that_never_stops_exploding_is_refused() {
        assert!(
            Notation::parse("d2!").unwrap().roll(&mut |_| Ok(2)).unwrap_err().contains("1,000")
        );
    }
}
