//! Long seeded runs through the real rules land on the games' own figures.

use crate::harness::memory::Evening;

/// Four standard errors: a fair run is outside once in 16,000 seeds.
#[track_caller]
fn assert_near(hits: usize, trials: usize, chance: f64) {
    let share = hits as f64 / trials as f64;
    let error = (chance * (1.0 - chance) / trials as f64).sqrt();
    println!("{:.1} % of {trials}, against {:.1} %", share * 100.0, chance * 100.0);
    assert!((share - chance).abs() < 4.0 * error, "{share} is not near {chance}");
}

#[test]
fn the_four_plans_are_good_as_often_as_the_game_says() {
    const TRIALS: usize = 1200;
    let plans: [(&[&str], bool, f64); 4] = [
        (&["d8"], false, 0.375),
        (&["d6", "d8"], false, 0.479),
        (&["d8"], true, 0.609),
        (&["d6", "d8"], true, 0.729),
    ];
    let mut good = [0; 4];
    // Many short games, each with dice of its own.
    for seed in 0..TRIALS / 20 {
        let mut evening =
            Evening::new(&garou_hub::Options { no_gm: true, ..Default::default() }, seed as u64);
        evening.does("Anne", "pc Anne: bees, midwife, daughter");
        for (trial, (plan, (dice, with_trait, _))) in
            (0..20).flat_map(|_| plans.iter().enumerate()).enumerate()
        {
            good[plan] += usize::from(dice.iter().any(|die| {
                evening.does("Anne", "loop");
                evening.does("Anne", &format!("face Door {trial:03} {die}")).contains(", good")
                    || (*with_trait && evening.does("Anne", "trait bees").contains(", good"))
            }));
        }
    }
    for ((.., chance), hits) in plans.iter().zip(good) {
        assert_near(hits, TRIALS, *chance);
    }
}

#[test]
fn the_loom_twists_as_often_as_its_columns_and_surge_imply() {
    const QUESTIONS: usize = 8000;
    for (stage, chance) in [("knowledge", 0.144), ("conflict", 0.096), ("endings", 0.064)] {
        let mut evening = Evening::with_no_gm();
        evening.does("Anne", &format!("stage {stage}"));
        let mut twists = 0;
        for _ in 0..QUESTIONS {
            let answer = evening.does("Anne", "ask Is it? again=yes");
            twists += usize::from(answer.contains("and unexpectedly"));
        }
        assert_near(twists, QUESTIONS, chance);
    }
}
