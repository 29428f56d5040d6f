//! Dice as people write them. `docs/dice.md` has the notation. What makes no sense is refused, never clamped.

use crate::limits;
use crate::words::{Ruling, excerpt, refusal, refuse};
use garou_rules::dice::{
    Expression, Faces, Keep, Operator, Piece, Pool, Rolled, RolledDie, Sum, Test,
};
use std::fmt;

#[derive(Debug)]
pub struct Notation {
    written: String,
    pub expression: Expression,
    /// Words that came after the dice.
    pub label: String,
    /// How it was read, wherever other tools would read it otherwise.
    pub readings: Vec<String>,
    pub is_opposed: bool,
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written)
    }
}

const EXAMPLES: &str = "Dice look like d6, 2d6+1, 4d6kh3, d% or 4dF; a label goes after a colon.";
const ADVANTAGE: [(&str, bool); 4] =
    [("advantage", true), ("adv", true), ("disadvantage", false), ("dis", false)];
/// Taken for a label, these would change the roll or its audience and seem to have been obeyed.
const NO_LABEL: [&str; 24] = [
    "drop",
    "dropping",
    "keep",
    "keeping",
    "highest",
    "lowest",
    "reroll",
    "rerolling",
    "explode",
    "exploding",
    "plus",
    "minus",
    "times",
    "twice",
    "add",
    "secret",
    "secretly",
    "hidden",
    "private",
    "privately",
    "screen",
    "gm",
    "and",
    "rolled",
];

struct Reader<'a> {
    rest: &'a str,
    counter: &'a dyn Fn(&str) -> Option<i64>,
    terms: usize,
    dice: u32,
    readings: Vec<String>,
}

impl<'a> Reader<'a> {
    /// A number too long to hold is over every limit anyway.
    fn number(&mut self) -> Option<u32> {
        let (digits, after) = self.rest.split_at(
            self.rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(self.rest.len()),
        );
        self.rest = after.trim_start();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|after| self.rest = after.trim_start()).is_some()
    }

    /// Letters that are not the start of a longer word, as the k of "kick" is.
    fn take_letters(&mut self, letters: &str) -> bool {
        self.rest.strip_prefix(letters).is_some_and(|after| !after.starts_with(char::is_alphabetic))
            && self.take(letters)
    }

    fn word(&self) -> &'a str {
        &self.rest[..self.rest.find(|next: char| !next.is_alphabetic()).unwrap_or(self.rest.len())]
    }

    /// `>4`, `<=2` or `=6`, and if `is_bare_enough` a number alone.
    fn test(&mut self, what: &str, is_bare_enough: bool) -> Ruling<Option<Test>> {
        let sign = [">=", "<=", ">", "<", "="].into_iter().find(|sign| self.take(sign));
        if sign.is_none()
            && !(is_bare_enough && self.rest.starts_with(|next: char| next.is_ascii_digit()))
        {
            return Ok(None);
        }
        let at = i64::from(self.number().ok_or_else(|| {
            refusal!("A number is missing after \"{}\". {EXAMPLES}", sign.unwrap_or_default())
        })?);
        let (low, high) = match sign {
            Some(">=") => (at, i64::MAX),
            Some("<=") => (i64::MIN, at),
            Some(">") => (at + 1, i64::MAX),
            Some("<") => (i64::MIN, at - 1),
            _ => (at, at),
        };
        self.readings.extend((sign == Some(">")).then(|| format!("{what} {low} and up")));
        self.readings.extend((sign == Some("<")).then(|| format!("{what} {high} and under")));
        Ok(Some(Test { low, high }))
    }

    fn keep(&mut self, count: u32) -> Ruling<Option<Keep>> {
        let is_a_drop = self
            .rest
            .strip_prefix('d')
            .is_some_and(|after| after.starts_with(|next: char| next.is_ascii_digit()));
        let Some(sign) = ["kh", "kl", "k", "dh", "dl"]
            .into_iter()
            .find(|sign| self.take_letters(sign))
            .or((is_a_drop && self.take("d")).then_some("d"))
        else {
            return Ok(None);
        };
        let named = self.number().unwrap_or(1);
        let kept = if sign.starts_with('k') { named } else { count.saturating_sub(named) };
        if named == 0 || !(1..=count).contains(&kept) {
            refuse!(
                "\"{sign}{named}\" cannot be done with {count} dice: at least one is kept, and no more than are rolled."
            );
        }
        self.readings.extend((sign == "d").then(|| format!("drops the lowest {named}")));
        Ok(Some(match sign {
            "kh" | "k" => Keep::Highest(named),
            "kl" => Keep::Lowest(named),
            "dh" => Keep::AllButHighest(named),
            _ => Keep::AllButLowest(named),
        }))
    }

    fn pool(&mut self, count: u32) -> Ruling<Pool> {
        let mut pool = match self.number() {
            Some(66) => Pool { is_d66: true, ..Pool::of(count, Faces::Numbered(6)) },
            Some(sides @ 1..=limits::SIDES) => Pool::of(count, Faces::Numbered(sides)),
            Some(_) => refuse!("A die has from 1 to 1,000 sides."),
            None if self.take("%") => Pool::of(count, Faces::Numbered(100)),
            None if self.take("fate") || self.take("fudge") || self.take("f") => {
                Pool::of(count, Faces::Fate)
            }
            None => refuse!("The \"d\" needs a number of sides after it. {EXAMPLES}"),
        };
        if !(1..=limits::DICE).contains(&count) {
            refuse!("A roll has from 1 to {} dice.", limits::DICE);
        }
        self.dice += count;
        let (low, high) = if pool.is_d66 {
            (11, 66)
        } else {
            (pool.faces.showing(1), pool.faces.showing(pool.faces.count()))
        };
        let is_endless = |test: Test| test.holds(low) && test.holds(high);
        loop {
            if pool.explode.is_none() && self.take("!") {
                let adds = self.take("!");
                let test = self.test("explodes on", true)?.unwrap_or(Test { low: high, high });
                if pool.faces == Faces::Fate || is_endless(test) {
                    refuse!(
                        "Only a numbered die with two sides or more can explode, and not on every face. Leave out the \"!\"."
                    );
                }
                pool.explode = Some((test, adds));
            } else if let Some(sign) = ["ro", "rr", "r"]
                .into_iter()
                .find(|sign| pool.reroll.is_none() && self.take_letters(sign))
            {
                let test = self.test("rerolls", true)?.unwrap_or(Test { low, high: low });
                if sign != "ro" && is_endless(test) {
                    refuse!(
                        "That would reroll every face, for ever. Name fewer, or reroll once with \"ro\"."
                    );
                }
                self.readings.extend((sign == "r").then(|| "rerolls as often as it takes".into()));
                pool.reroll = Some((test, sign == "ro"));
            } else if let Some(keep) = if pool.keep.is_none() { self.keep(count)? } else { None } {
                pool.keep = Some(keep);
            } else {
                pool.successes = self.test("counts", false)?;
                return Ok(pool);
            }
        }
    }

    fn term(&mut self) -> Ruling<Sum> {
        self.terms += 1;
        if self.terms > limits::DICE_TERMS || self.dice > limits::DICE {
            refuse!("A roll has at most {} terms and {} dice.", limits::DICE_TERMS, limits::DICE);
        }
        if self.take("(") {
            let inner = self.sum()?;
            return self
                .take(")")
                .then(|| Sum::Bracketed(inner.into()))
                .ok_or_else(|| refusal!("A bracket is not closed. Add a \")\"."));
        }
        let (count, word) = (self.number(), self.word());
        let has_sides = |sides: &str| {
            self.rest[word.len()..]
                .starts_with(|next: char| next.is_ascii_digit() || sides.contains(next))
        };
        let is_a_die = ["df", "dfate", "dfudge"].contains(&word)
            || (word == "d" && (count.is_none() || has_sides("% ")))
            || (word == "w" && has_sides("%"));
        match count {
            _ if is_a_die => {
                self.rest = self.rest[1..].trim_start();
                self.pool(count.unwrap_or(1)).map(Sum::Pool)
            }
            Some(number @ ..=limits::MODIFIER) => Ok(Sum::Number(number.into())),
            Some(_) => refuse!("A number in a roll may be at most 1,000,000."),
            None if word.is_empty() => refuse!("A die or a number is missing. {EXAMPLES}"),
            None => {
                let value = (self.counter)(word).ok_or_else(|| {
                    refusal!(
                        "\"{}\" is neither a die nor a counter of your PC's. {EXAMPLES}",
                        excerpt(word)
                    )
                })?;
                self.take(word);
                self.readings.push(format!("{word} is {value}"));
                Ok(Sum::Number(value))
            }
        }
    }

    fn product(&mut self) -> Ruling<Sum> {
        let mut left = self.term()?;
        loop {
            let operator = match () {
                () if self.take("*") || self.take("×") || self.take_letters("x") => {
                    Operator::Times
                }
                () if self.take("/") => Operator::Over,
                () => return Ok(left),
            };
            self.readings.extend((operator == Operator::Over).then(|| "rounds down".into()));
            left = Sum::Of(left.into(), operator, self.term()?.into());
        }
    }

    fn sum(&mut self) -> Ruling<Sum> {
        let is_negative = !self.take("+") && self.take("-");
        let mut left = self
            .product()
            .map(|first| if is_negative { Sum::Negative(first.into()) } else { first })?;
        while let Some((_, operator)) = [("+", Operator::Plus), ("-", Operator::Minus)]
            .into_iter()
            .find(|(sign, _)| self.take(sign))
        {
            left = Sum::Of(left.into(), operator, self.product()?.into());
        }
        Ok(left)
    }
}

fn first_pool(sum: &mut Sum) -> Option<&mut Pool> {
    match sum {
        Sum::Number(_) => None,
        Sum::Pool(pool) => Some(pool),
        Sum::Negative(inner) | Sum::Bracketed(inner) => first_pool(inner),
        Sum::Of(left, _, right) => first_pool(left).or_else(|| first_pool(right)),
    }
}

/// As it is shown, which can be typed again: a space stays only where it parts two words.
fn compact(dice: &str) -> String {
    let mut joined = String::new();
    for piece in dice.split_whitespace() {
        if joined.ends_with(char::is_alphabetic) && piece.starts_with(char::is_alphabetic) {
            joined.push(' ');
        }
        joined += piece;
    }
    let joined = joined.replace("df", "dF").replace("versus", "vs").replace("vs.", "vs");
    Vec::from_iter(joined.split("vs").map(str::trim)).join(" vs ")
}

impl Notation {
    /// Dice and nothing else.
    pub fn parse(typed: &str) -> Ruling<Self> {
        let dice = Self::with_label(typed, &|_| None)?;
        if dice.label.is_empty() {
            Ok(dice)
        } else {
            Err(refusal!("\"{}\" is not part of a roll. {EXAMPLES}", dice.label))
        }
    }

    /// `counter` gives the value of a word.
    pub fn with_label(typed: &str, counter: &dyn Fn(&str) -> Option<i64>) -> Ruling<Self> {
        let (typed, remark) = typed
            .split_once("//")
            .or_else(|| typed.split_once(" # ").filter(|(dice, _)| dice.contains('d')))
            .unwrap_or((typed, ""));
        if typed.len() > limits::DICE_BYTES {
            refuse!("Dice may be written in at most {} bytes. {EXAMPLES}", limits::DICE_BYTES);
        }
        let typed = typed.trim().replace(['−', '–'], "-").replace('≥', ">=").replace('≤', "<=");
        let lowered = typed.to_ascii_lowercase();
        let mut reader =
            Reader { rest: &lowered, counter, terms: 0, dice: 0, readings: Vec::new() };
        let repeats = match lowered
            .split_once('#')
            .and_then(|(count, rest)| Some((count.trim().parse::<u32>().ok()?, rest)))
        {
            Some((count @ 1..=limits::DICE, rest)) => {
                reader.rest = rest.trim_start();
                count
            }
            Some(_) => refuse!("A roll has from 1 to {} dice.", limits::DICE),
            None => 1,
        };
        let mut sums = vec![reader.sum()?];
        let is_opposed = reader.take_letters("vs") || reader.take_letters("versus");
        if is_opposed {
            reader.take(".");
            sums.push(reader.sum()?);
        }
        let mut written = compact(&lowered[..lowered.len() - reader.rest.len()]);

        let mut words = Vec::from_iter(typed[typed.len() - reader.rest.len()..].split_whitespace());
        let edge = words.iter().enumerate().find_map(|(at, word)| {
            Some((at, ADVANTAGE.iter().find(|(name, _)| word.eq_ignore_ascii_case(name))?.1))
        });
        if let Some((at, is_higher)) = edge {
            let Some(pool) =
                first_pool(&mut sums[0]).filter(|pool| pool.count == 1 && pool.keep.is_none())
            else {
                refuse!("\"{}\" rolls one die twice. For more dice, keep some: 3d6kh2.", words[at]);
            };
            (pool.count, pool.keep) =
                (2, Some(if is_higher { Keep::Highest(1) } else { Keep::Lowest(1) }));
            written += if is_higher { " adv" } else { " dis" };
            words.drain(at - usize::from(at > 0 && ["with", "at"].contains(&words[at - 1]))..=at);
        }
        let is_unread = |word: &&&str| {
            NO_LABEL.contains(&&*word.to_lowercase())
                || word.contains(|one: char| one.is_ascii_digit() || "=+*!<>()".contains(one))
        };
        let is_joined =
            !reader.rest.is_empty() && !lowered[..lowered.len() - reader.rest.len()].ends_with(' ');
        if let Some(word) = words.iter().find(is_unread).or(words.first().filter(|_| is_joined)) {
            refuse!("\"{}\" is not part of a roll. {EXAMPLES}", excerpt(word));
        }
        if reader.dice == 0 {
            refuse!("There is no die in that. {EXAMPLES}");
        }
        if reader.dice * repeats > limits::DICE {
            refuse!("A roll has at most {} terms and {} dice.", limits::DICE_TERMS, limits::DICE);
        }
        let label = format!("{} {}", words.join(" "), remark.trim());
        let label = label.trim().trim_start_matches("for ").to_owned();
        reader.readings.dedup();
        let expression =
            Expression(std::iter::repeat_n(sums, repeats as usize).flatten().collect());
        Ok(Self { written, expression, label, readings: reader.readings, is_opposed })
    }
}

/// How a roll adds up. Dice that do not count are in round brackets, and a rerolled one has an r.
pub fn working(rolled: &Rolled) -> String {
    let die = |die: &RolledDie| {
        let earlier = String::from_iter(die.rerolled.iter().map(|throw| format!("{throw}r")));
        let throws = earlier
            + &Vec::from_iter(die.throws.iter().map(i64::to_string)).join("!+")
            + if die.has_exploded { "!" } else { "" };
        if die.counts { throws } else { format!("({throws})") }
    };
    let piece = |piece: &Piece| match piece {
        Piece::Number(number) => number.to_string(),
        Piece::Dice(dice) => format!("[{}]", Vec::from_iter(dice.iter().map(die)).join(", ")),
        Piece::Operator(operator) => [" + ", " - ", " x ", " / "][*operator as usize].into(),
        Piece::Negative => "-".into(),
        Piece::Open => "(".into(),
        Piece::Close => ")".into(),
    };
    rolled.working.iter().map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use garou_rules::dice::DiceFlaw;
    use std::collections::BTreeMap;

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
            ("d66", &[35], "[35]", 35),
            ("4d6!kh3", &[6, 4, 2, 3, 5], "[6!, 4, (2), (3), 5]", 15),
            ("2d6!!kh1", &[6, 4, 2], "[6!+4, (2)]", 10),
            ("2*(d4+1)", &[3], "2 x ([3] + 1)", 8),
            ("2d6r1", &[1, 1, 4, 2], "[1r1r4, 2]", 6),
            ("3d6>=5", &[1, 5, 6], "[(1), 5, 6]", 2),
        ] {
            let rolled = Notation::parse(typed).unwrap().expression.enter(shown).unwrap().remove(0);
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

    /// The chance of each first total, from every way that the dice can fall, down to one in a billion.
    fn chances(
        dice: &Expression,
        fallen: &mut Vec<i64>,
        chance: f64,
        all: &mut BTreeMap<i64, f64>,
    ) {
        let (mut shown, mut wanted) = (fallen.iter(), None);
        let rolled = dice.roll(&mut |faces| {
            shown.next().copied().ok_or_else(|| {
                wanted = Some(faces);
                DiceFlaw::TooFewEntered
            })
        });
        match (rolled, wanted) {
            (Ok(rolled), _) => *all.entry(rolled[0].total).or_default() += chance,
            (_, Some(faces)) if chance > 1e-9 => {
                for face in 1..=faces.count() {
                    fallen.push(faces.showing(face));
                    chances(dice, fallen, chance / f64::from(faces.count()), all);
                    fallen.pop();
                }
            }
            _ => {}
        }
    }

    /// The same for so many plain dice, combined by hand.
    fn exactly(sides: &[i64], total: impl Fn(&[i64]) -> i64) -> BTreeMap<i64, f64> {
        let (ways, mut all) = (sides.iter().product::<i64>(), BTreeMap::new());
        for mut way in 0..ways {
            let dice = Vec::from_iter(sides.iter().map(|sides| {
                let face = way % sides + 1;
                way /= sides;
                face
            }));
            *all.entry(total(&dice)).or_default() += 1.0 / ways as f64;
        }
        all
    }

    #[test]
    fn each_notation_has_its_exact_distribution() {
        let sum = |dice: &[i64]| dice.iter().sum::<i64>();
        let (best, worst) = (
            |dice: &[i64]| *dice.iter().max().unwrap(),
            |dice: &[i64]| *dice.iter().min().unwrap(),
        );
        let once = |dice: &[i64]| if dice[0] < 3 { dice[1] } else { dice[0] };
        // A d6 that explodes on 5 and 6 stops on 1 to 4, after any run of those two.
        let mut exploding = BTreeMap::new();
        for total in 1..60 {
            let chance = f64::from(u8::from(total <= 4))
                + [5, 6].iter().filter_map(|top| exploding.get(&(total - top))).sum::<f64>();
            exploding.insert(total, chance / 6.0);
        }
        // Each exploding d4 is a run of 4s and a last die of 1 to 3. Only the first two 4s can matter.
        let best_two = exactly(&[4, 4, 3, 4, 4, 3], |dice| {
            let run = |die: &[i64]| {
                if die[0] < 4 {
                    vec![die[0]]
                } else if die[1] < 4 {
                    vec![4, die[1]]
                } else {
                    vec![4, 4, die[2]]
                }
            };
            let mut all = [run(&dice[..3]), run(&dice[3..])].concat();
            all.sort();
            sum(&all[all.len() - 2..])
        });
        let compounded =
            BTreeMap::from_iter((1..40).filter(|total| total % 4 != 0).map(|total: i64| {
                let under = |total: i64| {
                    1.0 - 0.25f64.powi((total / 4) as i32) * (1.0 - (total % 4) as f64 / 4.0)
                };
                (total, under(total).powi(2) - under(total - 1).powi(2))
            }));
        for (typed, exact) in [
            ("d66", exactly(&[6, 6], |dice| 10 * dice[0] + dice[1])),
            ("4d6d1", exactly(&[6; 4], |dice| sum(dice) - worst(dice))),
            ("4d6kh3", exactly(&[6; 4], |dice| sum(dice) - worst(dice))),
            ("2W6", exactly(&[6, 6], sum)),
            ("4dFate", exactly(&[3; 4], |dice| sum(dice) - 8)),
            ("1d8x10", exactly(&[8], |dice| 10 * dice[0])),
            ("1d6*10+1d6", exactly(&[6, 6], |dice| 10 * dice[0] + dice[1])),
            ("2*(d4+1)", exactly(&[4], |dice| 2 * dice[0] + 2)),
            ("(d6-3)/2", exactly(&[6], |dice| [-1, -1, 0, 0, 1, 1][dice[0] as usize - 1])),
            (
                "5d6>=5",
                exactly(&[6; 5], |dice| dice.iter().filter(|die| **die >= 5).count() as i64),
            ),
            ("4d6=6", exactly(&[6; 4], |dice| dice.iter().filter(|die| **die == 6).count() as i64)),
            ("2d6r1", exactly(&[5, 5], |dice| sum(dice) + 2)),
            ("2d6ro<3", exactly(&[6; 4], |dice| once(&dice[..2]) + once(&dice[2..]))),
            ("d20+5 adv", exactly(&[20, 20], |dice| best(dice) + 5)),
            ("d20 dis", exactly(&[20, 20], worst)),
            ("2#2d4", exactly(&[4, 4], sum)),
            ("d6+3 vs 2d10", exactly(&[6], |dice| dice[0] + 3)),
            ("d6!>4", exploding),
            ("2d4!kh2", best_two),
            ("2d4!!kh1", compounded),
        ] {
            let mut all = BTreeMap::new();
            chances(&Notation::parse(typed).unwrap().expression, &mut Vec::new(), 1.0, &mut all);
            for total in all.keys().chain(exact.keys()) {
                let [got, wanted] =
                    [&all, &exact].map(|chances| chances.get(total).copied().unwrap_or(0.0));
                assert!((got - wanted).abs() < 1e-4, "{typed} = {total}: {got}, not {wanted}");
            }
        }
    }

    #[test]
    fn words_after_the_dice_are_a_label_and_a_counter_is_a_number() {
        for (typed, written, label) in [
            ("1d20+6 dex save", "1d20+6", "dex save"),
            ("2d6 // Listening at 3", "2d6", "Listening at 3"),
            ("2d6 kick", "2d6", "kick"),
            ("d20+edge with advantage Dodge", "d20+edge adv", "Dodge"),
            ("1d20+2 dodge", "1d20+2", "dodge"),
            ("d8 rope", "d8", "rope"),
            ("4dF x 2 luck", "4dF x2", "luck"),
            ("2d6 r k", "2d6r k", ""),
            ("d6 x edge versus d8", "d6x edge vs d8", ""),
        ] {
            let dice = Notation::with_label(typed, &|word| (word == "edge").then_some(2)).unwrap();
            assert_eq!((&*dice.to_string(), &*dice.label), (written, label));
        }
    }
}
