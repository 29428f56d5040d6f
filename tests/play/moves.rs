//! What a newcomer is offered, asked and told.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Play, Request, Update, plain};

fn after(script: &str) -> Evening {
    check(&format!(
        "GM> rule own-dice on
        Anne> pc Anne: midwife, daughter Lise, keeps bees
        Bruno> pc Bruno: quarryman, a bad knee, a loud voice
        GM> place Mill
        {script}"
    ))
}

fn offered(evening: &Evening, seat: &str) -> Vec<String> {
    let status = &evening.clients[seat].status;
    let offers = status.step.iter().flat_map(|step| &step.offers).chain(&status.offers);
    offers.map(|offer| offer.line.clone()).collect()
}

#[test]
fn the_death_on_offer_is_that_of_the_pc_last_in_danger() {
    let mut evening = after("Anne> face The wolf rolled=4\nBruno> face The wall rolled=1");
    assert_eq!(offered(&evening, "GM")[..2], ["outcome for=Bruno", "death Bruno: "]);
    assert!(!offered(&evening, "Anne").contains(&"death Bruno: ".into()));
    evening.does("GM", "death bruno: falls");
    assert!(!offered(&evening, "GM").contains(&"death Anne: ".into()), "she won her roll");
}

#[test]
fn taking_one_follow_up_leaves_the_others_among_the_moves_until_another_act() {
    let mut evening = after(
        "GM> npc Lise\nGM> npc Hugo
        GM> secret p Lise: is taken time=21:00 kills=Lise
        GM> secret p Hugo: is taken time=22:00 kills=Hugo
        GM> time 23:00",
    );
    let reveals = |evening: &Evening| {
        let moves = evening.clients["GM"].status.offers.iter();
        Vec::from_iter(moves.filter(|offer| offer.verb == "reveal").cloned())
    };
    let both = reveals(&evening);
    assert_eq!(both.len(), 2, "{both:?}");
    assert!(evening.take("GM", &both[0]).accepted);
    assert!(reveals(&evening).iter().any(|offer| offer.line == both[1].line));

    evening.does("GM", "save");
    let follows = |evening: &Evening| offered(evening, "GM").contains(&"export".into());
    assert!(follows(&evening) && !offered(&evening, "Anne").contains(&"export".into()));
    evening.does("GM", "npc Odile");
    assert!(!follows(&evening));
}

#[test]
fn after_sunrise_only_the_ending_is_offered() {
    let mut evening = after("Anne> death anne: falls\nGM> sunrise");
    for seat in ["GM", "Anne", "Bruno"] {
        assert_eq!(offered(&evening, seat), ["recap", "export"]);
    }
    evening.does("Anne", "export");
}

#[test]
fn loop_asks_first_unless_the_night_is_over() {
    for (script, asks) in [
        ("GM> time 21:30", true),
        ("GM> death anne: falls", true),
        ("GM> sunrise", true),
        ("GM> death anne: falls\nGM> death bruno: falls", false),
        ("GM> time dawn", false),
    ] {
        let mut evening = after(script);
        let play = Play { ask_first: true, ..evening.next_play("GM", "loop") };
        let heard = evening.request("GM", Request::Play(play));
        assert_eq!(matches!(heard, [Update::Confirm(_)]), asks, "{script}");
    }
}

#[test]
fn only_what_happens_now_is_due() {
    let mut evening = after(
        "GM> p mill: burns time=22:00
        Anne> face The wolf time=21:00 rolled=1
        GM> death anne: falls time=21:30
        GM> loop
        GM> time 22:00
          + Not faced since 21:00  The wolf
          + Last night at 21:30  Anne died: falls
          + Due at 22:00  Mill: burns
          - Due at 21
        GM> timeline
          + not faced: The wolf
          - due:",
    );
    let chart = evening.panel("Anne", "night", "").chart.unwrap();
    let to_come = chart.lanes.iter().flat_map(|lane| &lane.steps).filter(|step| !step.done);
    let to_come = Vec::from_iter(to_come.map(|step| plain(&step.text)));
    assert!(to_come.contains(&"Mill: burns".into()), "{to_come:?}");
}

#[test]
fn a_place_is_understood_as_people_say_it() {
    after(
        "Anne> move anne: at home
          + moves Anne to Anne's home, a new place
        Bruno> move bruno: his house
          + moves Bruno to Bruno's home, a new place
        Anne> move anne: to the mill
          + moves Anne to Mill
        Anne> move anne: home
          + moves Anne to Anne's home
          - a new place
        Anne> move anne: in the quarry
          refused
          + No place is called \"the quarry\"
        GM> place At Sea
        Anne> move anne: at sea
          + moves Anne to At Sea
        GM> thing Gun
        GM> give gun: to Anne
          + gives Gun to Anne",
    );
}

#[test]
fn the_threads_say_what_the_stage_and_the_surge_are() {
    after(
        "Anne> threads
          + Stage: knowledge  for finding things out
          + Surge: 0  each plain yes or no
        GM> rule surge off
        Anne> threads
          - Surge",
    );
}

#[test]
fn the_gm_is_offered_the_reveal_of_what_falls_due_in_secret() {
    after(
        "GM> secret p mill: burns time=22:00
        GM> time 21:00
          - reveal
        GM> time 22:00
          + reveal Mill line=s1
        @heard Anne
          - reveal",
    );
}

#[test]
fn a_gm_with_a_town_and_no_pcs_is_not_yet_told_to_begin() {
    let evening: Evening = check("@table --pack saint-aubrac\nGM> say good evening");
    assert_eq!(offered(&evening, "GM")[..2], ["invite", "pc "]);
}

#[test]
fn a_bystander_is_offered_the_posed_problem_first_and_a_loan_by_its_name() {
    let mut evening = after("Bruno> face The wall rolled=1\nGM> problem Wolf in the fold");
    assert_eq!(
        offered(&evening, "Anne")[..3],
        ["face Wolf in the fold", "go ", "trait midwife as=Anne for=Bruno"]
    );
    let labels = |evening: &Evening, seat: &str| -> Vec<String> {
        evening.clients[seat].status.offers.iter().map(|offer| offer.label.clone()).collect()
    };
    assert!(labels(&evening, "Anne").contains(&"lend midwife: reroll Bruno's d4".into()));
    assert_eq!(labels(&evening, "Bruno")[0], "reroll the d4: quarryman");
    assert!(offered(&evening, "GM").contains(&"problem ".into()));
    evening.does("Anne", "face wolf rolled=4");
    assert!(!offered(&evening, "Bruno").contains(&"face Wolf in the fold".into()));
}

#[test]
fn the_last_night_is_offered_from_the_second_on() {
    assert!(!offered(&after("GM> time dawn"), "GM").contains(&"loop final".into()));
    assert!(offered(&after("GM> loop\nGM> time dawn"), "GM").contains(&"loop final".into()));
}

#[test]
fn a_death_in_the_same_place_is_not_called_the_same_death() {
    let mut evening = after("GM> death Anne: drowned at=mill\nGM> loop\nGM> move Anne: mill");
    assert!(evening.does("Anne", "face A stray dog rolled=2").contains("Anne died here before"));
}
