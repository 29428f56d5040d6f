//! The lessons can be finished by taking what they offer, whatever the dice say.

use crate::{
    laptop::{F2, Laptop, SMALL},
    table::{Ran, piped},
};

#[test]
fn the_first_night_is_finished_from_its_moves_alone() {
    let home = tempfile::tempdir().unwrap();
    let learner = &mut Laptop::start(home.path(), SMALL, &["learn"], &[]);
    let steps = [
        ("play Anne", "[midwife]"),
        ("he owes me", "owes me a favour"),
        ("face the wolf", "d4: "),
        ("dragged under", "dead"),
        ("\"Not like this.\"", "says: Not like this."),
        ("start the night over", "Night 2"),
        ("face it again", "No dice were rolled"),
        ("start a third night", "Night 3"),
        ("bring the axe", "d6: "),
        // The guide starts the next night at once, and its summary covers the log.
        ("spend midwife", "axe; spent"),
        ("plan to go there", "2 of 2 live"),
        ("is it from a cassock?", "Loom says"),
    ];
    for (index, (offer, outcome)) in steps.into_iter().enumerate() {
        learner.sees(&format!("{} of 13.", index + 1)).takes(offer).sees(outcome);
        if learner.text().contains("Enter go on") {
            learner.keys("⏎");
        }
    }
    assert_eq!(learner.sees("13 of 13.").sees("sunrise").keys("quit⏎").exit(), 0);
    assert!(learner.text().contains("run: garou learn"));
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_oracle_lesson_is_finished_in_plain_with_the_lines_that_it_suggests() {
    let home = tempfile::tempdir().unwrap();
    let skipping = format!("thread Who wants the coast dark\n{}", "skip\n".repeat(14));
    let tour = piped(home.path(), &["learn", "oracle"], skipping.as_bytes()).output;
    let (_, steps) = tour.split_once("1 of 15.").unwrap();
    let suggested =
        steps.lines().filter_map(|line| line.strip_prefix("  next: ")?.split(" (").next());
    let whole = suggested.filter(|line| !line.ends_with("...") && !["skip", "quit"].contains(line));
    let script = whole.collect::<Vec<_>>().join("\n");
    let Ran { output: played, accepted } =
        piped(home.path(), &["learn", "oracle"], script.as_bytes());
    assert!(accepted && played.contains("15 of 15."), "{played}");
}

#[test]
fn the_gm_s_lesson_is_finished_from_the_start_screen() {
    let home = tempfile::tempdir().unwrap();
    let gm = &mut Laptop::start(home.path(), SMALL, &[], &[]);
    gm.choose("Learn to be the GM").sees("1 of 13.").keys("wolf Red-Paw⏎").sees("2 of 13.");
    gm.keys("identity red: hugo").sees("Seen by: only you").keys("⏎").sees("3 of 13.");
    gm.takes("he hides a bite").sees("4 of 13.").sees("cassock");
    gm.keys("view anne⏎").sees("Seeing as Anne").loses("cassock").sees("4 of 13.").keys("view⏎");
    gm.sees("5 of 13.").keys(F2).sees("Curtain drawn").sees("5 of 13.").keys(F2);
    gm.sees("6 of 13.")
        .takes("move the clock")
        .sees("7 of 13.")
        .keys("Red-Paw attacks Anne")
        .sees("Read as")
        .keys("⏎");
    gm.sees("8 of 13.").sees("faces Red-Paw at The Mill  d4: ").takes("it has her scent");
    gm.sees("9 of 13.").takes("reveal").sees("Enter: yes").keys("⎋").loses("Enter: yes");
    gm.takes("reveal").sees("Enter: yes").keys("⏎").sees("10 of 13.").takes("under the wheel");
    gm.sees("11 of 13.").keys("loop⏎").sees("Night 2").sees("12 of 13.");
    gm.keys("⎋").sees("d6: ").takes("unmask it").sees("Enter: yes").keys("⏎").sees("13 of 13.");
    assert_eq!(gm.sees("it is Father Hugo").keys("quit⏎").exit(), 0);
    assert!(gm.text().contains("run: garou learn gm"));
}

#[test]
fn ctrl_c_asks_before_it_gives_up_a_lesson() {
    let home = tempfile::tempdir().unwrap();
    let learner = &mut Laptop::start(home.path(), SMALL, &["learn"], &[]);
    learner.sees("1 of 13.").takes("play Anne").sees("2 of 13.");
    learner.keys("\x03").sees("Leave it?").keys("⎋").loses("Leave it?").sees("2 of 13.");
    assert_eq!(learner.keys("\x03").sees("Leave it?").keys("\x03").exit(), 0);
}
