use super::*;
use garou_rules::dice::DiceFlaw;
use garou_wording::happening::chance::RolledSum;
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
        assert_eq!((&*RolledSum::from(&rolled).working(), rolled.total), (sum, total), "{typed}");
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
    assert_eq!(dice("d2!").roll(&mut |_| Ok(2)), Err(garou_rules::dice::DiceFlaw::TooManyDraws));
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
        "2 6 d6",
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
fn chances(dice: &Expression, fallen: &mut Vec<i64>, chance: f64, all: &mut BTreeMap<i64, f64>) {
    let mut shown = fallen.iter();
    let mut wanted = None;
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
    let ways = sides.iter().product::<i64>();
    let mut all = BTreeMap::new();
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

/// A d6 that explodes on 5 and 6 stops on 1 to 4, after any run of those two.
fn d6_exploding_on_five_and_six() -> BTreeMap<i64, f64> {
    let mut chances = BTreeMap::new();
    for total in 1..60 {
        let at_once = if total <= 4 { 1.0 } else { 0.0 };
        let after_a_run: f64 = [5, 6].iter().filter_map(|top| chances.get(&(total - top))).sum();
        chances.insert(total, (at_once + after_a_run) / 6.0);
    }
    chances
}

/// Each exploding d4 is a run of 4s and a last die of 1 to 3. Only the first two 4s can matter.
fn best_two_of_two_exploding_d4() -> BTreeMap<i64, f64> {
    let run = |die: &[i64]| {
        if die[0] < 4 {
            vec![die[0]]
        } else if die[1] < 4 {
            vec![4, die[1]]
        } else {
            vec![4, 4, die[2]]
        }
    };
    exactly(&[4, 4, 3, 4, 4, 3], |dice| {
        let mut throws = [run(&dice[..3]), run(&dice[3..])].concat();
        throws.sort();
        throws[throws.len() - 2..].iter().sum()
    })
}

fn best_of_two_compounding_d4() -> BTreeMap<i64, f64> {
    let at_most =
        |total: i64| 1.0 - 0.25f64.powi((total / 4) as i32) * (1.0 - (total % 4) as f64 / 4.0);
    let totals = (1..40).filter(|total| total % 4 != 0);
    totals.map(|total| (total, at_most(total).powi(2) - at_most(total - 1).powi(2))).collect()
}

#[test]
fn each_notation_has_its_exact_distribution() {
    let sum = |dice: &[i64]| dice.iter().sum::<i64>();
    let best = |dice: &[i64]| *dice.iter().max().unwrap();
    let worst = |dice: &[i64]| *dice.iter().min().unwrap();
    let once = |dice: &[i64]| if dice[0] < 3 { dice[1] } else { dice[0] };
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
        ("5d6>=5", exactly(&[6; 5], |dice| dice.iter().filter(|die| **die >= 5).count() as i64)),
        ("4d6=6", exactly(&[6; 4], |dice| dice.iter().filter(|die| **die == 6).count() as i64)),
        ("2d6r1", exactly(&[5, 5], |dice| sum(dice) + 2)),
        ("2d6ro<3", exactly(&[6; 4], |dice| once(&dice[..2]) + once(&dice[2..]))),
        ("d20+5 adv", exactly(&[20, 20], |dice| best(dice) + 5)),
        ("d20 dis", exactly(&[20, 20], worst)),
        ("2#2d4", exactly(&[4, 4], sum)),
        ("d6+3 vs 2d10", exactly(&[6], |dice| dice[0] + 3)),
        ("d6!>4", d6_exploding_on_five_and_six()),
        ("2d4!kh2", best_two_of_two_exploding_d4()),
        ("2d4!!kh1", best_of_two_compounding_d4()),
    ] {
        let mut all = BTreeMap::new();
        chances(&Notation::parse(typed).unwrap().expression, &mut Vec::new(), 1.0, &mut all);
        for total in all.keys().chain(exact.keys()) {
            let got = all.get(total).copied().unwrap_or(0.0);
            let wanted = exact.get(total).copied().unwrap_or(0.0);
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

#[test]
fn whatever_is_read_is_written_so_that_it_reads_the_same_again() {
    let scraps = "2d6|d20|4dF|d%|3|edge| | | |+|-|x|/|(|)|#|!|r|k|kh|d1|>=|vs|L|,|drop lowest|keep 2|best|adv|fire|[cold]";
    let scraps = Vec::from_iter(scraps.split('|'));
    let read =
        |typed: &str| Notation::with_label(typed, &|word| (word == "edge").then_some(2)).ok();
    let seed = garou_rules::dice::Seed::repeatable(1);
    let mut position = 0;
    let mut pick = |among: usize| {
        position += 1;
        let layer = garou_rules::model::Layer::Table;
        garou_rules::dice::Dice::draw(&seed, layer, position, among as u32) as usize - 1
    };
    let mut accepted = 0;
    for _ in 0..8_000 {
        let mut typed = scraps[pick(3)].to_owned();
        for _ in 0..=pick(5) {
            typed += scraps[pick(scraps.len())];
        }
        let Some(dice) = read(&typed) else { continue };
        let again = read(&dice.to_string()).unwrap_or_else(|| panic!("{typed} is written {dice}"));
        let [first, second] = [&dice, &again].map(|one| format!("{one} {:?}", one.expression));
        assert_eq!(first, second, "{typed}");
        accepted += 1;
    }
    assert!(accepted > 500, "only {accepted} were dice");
}
