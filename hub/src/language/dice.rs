//! Dice notation: `[N]d(M|%|F)[!][k|kh|kl|dh|dl[K]]` and whole numbers, joined by `+` and `-`.
//! What makes no sense is refused, never clamped.

use crate::limits;
use crate::words::{Ruling, refusal};
use garou_rules::dice::{Expression, Faces, Rolled, RolledTerm, Term};
use std::fmt;

#[derive(Debug)]
pub struct Notation {
    written: String,
    pub expression: Expression,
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

fn term(rest: &mut &str) -> Ruling<Term> {
    let count = number(rest);
    if !take(rest, "d") {
        return match count {
            Some(number @ ..=limits::MODIFIER) => Ok(Term::Number(number)),
            Some(_) => Err(refusal!("A number in a roll may be at most 1,000,000.")),
            None => Err(refusal!("A die or a number is missing. {EXAMPLES}")),
        };
    }
    let faces = match number(rest) {
        Some(sides @ 1..=limits::SIDES) => Faces::Numbered(sides),
        Some(_) => return Err(refusal!("A die has from 1 to 1,000 sides.")),
        None if take(rest, "%") => Faces::Numbered(100),
        None if take(rest, "f") => Faces::Fate,
        None => return Err(refusal!("The \"d\" needs a number of sides after it. {EXAMPLES}")),
    };
    let count = count.unwrap_or(1);
    if !(1..=limits::DICE).contains(&count) {
        return Err(refusal!("A roll has from 1 to {} dice.", limits::DICE));
    }
    let explodes = take(rest, "!");
    if explodes && !matches!(faces, Faces::Numbered(2..)) {
        return Err(refusal!(
            "Only a numbered die with two sides or more can explode. Leave out the \"!\"."
        ));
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
                return Err(refusal!(
                    "\"{sign}{named}\" cannot be done with {count} dice: at least one is kept, and no more than are rolled."
                ));
            }
            (kept, matches!(sign, "kh" | "k" | "dl"))
        }
    };
    Ok(Term::Dice { count, faces, explodes, kept, highest })
}

impl Notation {
    pub fn parse(typed: &str) -> Ruling<Self> {
        if typed.len() > limits::DICE_BYTES {
            return Err(refusal!(
                "Dice may be written in at most {} bytes. {EXAMPLES}",
                limits::DICE_BYTES
            ));
        }
        let lowered = typed.to_lowercase().replace(['−', '–'], "-");
        let (mut rest, mut terms, mut dice) = (lowered.trim(), Vec::new(), 0);
        while !rest.is_empty() || terms.is_empty() {
            let subtracted = take(&mut rest, "-");
            if !subtracted && !take(&mut rest, "+") && !terms.is_empty() {
                return Err(refusal!("\"{rest}\" is not part of a roll. {EXAMPLES}"));
            }
            let term = term(&mut rest)?;
            if let Term::Dice { count, .. } = term {
                dice += count;
            }
            terms.push((subtracted, term));
        }
        match (terms.len(), dice) {
            (_, 0) => Err(refusal!("There is no die in that. {EXAMPLES}")),
            (..=limits::DICE_TERMS, ..=limits::DICE) => Ok(Self {
                written: lowered.replace(' ', "").replace('f', "F"),
                expression: Expression(terms),
            }),
            _ => Err(refusal!(
                "A roll has at most {} terms and {} dice.",
                limits::DICE_TERMS,
                limits::DICE
            )),
        }
    }
}

/// How a roll adds up, with dropped dice in round brackets.
pub fn working(rolled: &Rolled) -> String {
    let die = |(throws, is_kept): &(Vec<i64>, bool)| {
        let throws = Vec::from_iter(throws.iter().map(i64::to_string)).join("!+");
        if *is_kept { throws } else { format!("({throws})") }
    };
    let mut working = String::new();
    for (subtracted, term) in &rolled.terms {
        working += match (subtracted, working.is_empty()) {
            (true, true) => "-",
            (true, false) => " - ",
            (false, true) => "",
            (false, false) => " + ",
        };
        working += &match term {
            RolledTerm::Number(number) => number.to_string(),
            RolledTerm::Dice(dice) => {
                format!("[{}]", Vec::from_iter(dice.iter().map(die)).join(", "))
            }
        };
    }
    working
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_add_up_as_written() {
        for (typed, shown, sum, total) in [
            ("2d6+1", &[4, 3][..], "[4, 3] + 1", 8),
            ("4D6 kh3", &[1, 5, 3, 5], "[(1), 5, 3, 5]", 13),
            ("2d20kl", &[17, 4], "[(17), 4]", 4),
            ("3d6dh1 - d4", &[6, 2, 3, 4], "[(6), 2, 3] - [4]", 1),
            ("3d6dl2", &[6, 2, 3], "[6, (2), (3)]", 6),
            ("2d6!", &[6, 6, 1, 2], "[6!+6!+1, 2]", 15),
            ("4dF", &[-1, 0, 1, 1], "[-1, 0, 1, 1]", 1),
            ("-2+d%", &[0], "-2 + [100]", 98),
        ] {
            let rolled = Notation::parse(typed).unwrap().expression.enter(shown).unwrap();
            assert_eq!((&*working(&rolled), rolled.total), (sum, total), "{typed}");
        }
    }

    #[test]
    fn real_dice_must_fit_the_roll_and_an_endless_one_is_refused() {
        let dice = |typed| Notation::parse(typed).unwrap().expression;
        assert!(
            [&[4][..], &[4, 3, 2], &[7, 1], &[0, 1]]
                .iter()
                .all(|shown| dice("2d6").enter(shown).is_err())
        );
        assert_eq!(
            dice("d2!").roll(&mut |_| Ok(2)),
            Err(garou_rules::dice::DiceFlaw::TooManyDraws)
        );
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
}
