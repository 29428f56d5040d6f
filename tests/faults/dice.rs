//! Every die is fair, as rolled by a typed line and read back from what the table is told.

use crate::harness::memory::Evening;
use garou_hub::Options;

fn seeded() -> Evening {
    Evening::new(&Options { seed: Some(1), ..Options::default() }, 1)
}

/// Pearson's statistic, in standard deviations from that of a fair die (Wilson and Hilferty).
fn surprise(cells: &[usize], sides: usize) -> f64 {
    let mut counts = vec![0.0; sides];
    for cell in cells {
        counts[*cell] += 1.0;
    }
    let expected = cells.len() as f64 / sides as f64;
    let freedom = sides as f64 - 1.0;
    assert!(expected >= 10.0, "too few rolls to judge");
    let statistic: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    let variance = 2.0 / (9.0 * freedom);
    ((statistic / freedom).cbrt() - (1.0 - variance)) / variance.sqrt()
}

/// A fair die goes past this once in 4,000 seeds.
const TOO_SURPRISING: f64 = 3.5;

/// The faces of 10,000 dice, counted from 0.
fn faces(evening: &mut Evening, verb: &str, die: &str) -> Vec<usize> {
    let mut roll = |_| {
        let seen = evening.does("GM", &format!("{verb} 100{die}"));
        let working = seen.split_once(": ").unwrap().1.rsplit_once('=').unwrap().0;
        let shown = working.split([' ', ',', '[', ']', '(', ')']).filter(|word| !word.is_empty());
        let face = |word: &str| match (die, word) {
            ("dF", "-" | "-1") => 0,
            ("dF", "0") => 1,
            ("dF", "+" | "+1" | "1") => 2,
            _ => word.parse::<usize>().unwrap_or_else(|_| panic!("{seen}")) - 1,
        };
        shown.map(face).collect::<Vec<_>>()
    };
    let faces: Vec<usize> = (0..100).flat_map(&mut roll).collect();
    assert_eq!(faces.len(), 10_000);
    faces
}

#[test]
fn every_die_is_fair_and_no_roll_depends_on_the_last() {
    let mut evening = seeded();
    let numbered =
        [2, 3, 4, 6, 8, 10, 12, 20, 100, 1000].map(|sides| ("roll", format!("d{sides}"), sides));
    let others =
        [("roll", "d%".into(), 100), ("roll", "dF".into(), 3), ("secret roll", "d6".into(), 6)];
    for (verb, die, sides) in numbered.into_iter().chain(others) {
        let faces = faces(&mut evening, verb, &die);
        assert!(surprise(&faces, sides) < TOO_SURPRISING, "{verb} {die}");
        let pairs: Vec<usize> = faces.chunks(2).map(|pair| pair[0] * sides + pair[1]).collect();
        assert!(sides > 20 || surprise(&pairs, sides * sides) < TOO_SURPRISING, "pairs of {die}");
    }
}

#[test]
fn the_dice_that_face_a_problem_are_fair() {
    for sides in [4, 6, 8] {
        let mut evening = seeded();
        evening.does("GM", "pc Anne: midwife, bees, a daughter");
        let mut face = |_| {
            let seen = evening.does("GM", &format!("face Gate d{sides}"));
            evening.does("GM", "undo");
            let shown = seen.split_once(&format!("d{sides}: ")).unwrap().1;
            shown[..1].parse::<usize>().unwrap() - 1
        };
        let faces: Vec<usize> = (0..300).map(&mut face).collect();
        assert!(surprise(&faces, sides) < TOO_SURPRISING, "d{sides}");
    }
}

#[test]
fn the_test_would_notice_a_d6_made_by_folding_a_d32() {
    let folded: Vec<usize> =
        faces(&mut seeded(), "roll", "d32").iter().map(|face| face % 6).collect();
    assert!(surprise(&folded, 6) > TOO_SURPRISING);
}

#[test]
fn a_seed_rolls_the_same_in_every_version() {
    let mut evening = Evening::new(&Options { seed: Some(7), ..Options::default() }, 1);
    // The first is 1 + the first word of ChaCha20's second block, modulo 1,000, under the key 07 00….
    assert!(evening.does("GM", "roll 4d1000").contains("[888, 417, 138, 648]"));
    assert!(evening.does("GM", "secret roll 4d1000").contains("[404, 418, 129, 83]"));
}
