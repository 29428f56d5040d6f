//! Conditions, victims and clocks: what an event does, and when.

use super::{PRICE, RAID, assert_dead, town};
use crate::harness::memory::Evening;
use crate::harness::script::check;

#[test]
fn the_game_s_example_chain_is_decided_by_the_hub() {
    let script = include_str!("../evenings/chain.txt");
    assert!(
        !script.contains("> avert")
            && !script.contains("> death Family")
            && !script.contains("> death Luc")
    );
    check::<Evening>(script);
}

#[test]
fn an_event_is_due_at_its_minute_and_happens_once_the_clock_has_passed_it() {
    let mut evening = town(&[
        RAID,
        "GM> time 22:00\n+ Due at 22:00\n+ Lise will die, unless Defend the farm is won",
    ]);
    assert_dead(&mut evening, "Anne", "Lise", false);
    assert!(evening.does("GM", "time +1").contains("Lise dies"));
    assert_dead(&mut evening, "Anne", "Lise", true);
    evening.does("GM", "time 21:00");
    assert_dead(&mut evening, "Anne", "Lise", false);
}

#[test]
fn each_condition_holds_when_the_manual_says() {
    for (condition, acts) in [
        ("hugo dead", "GM> death hugo: fell time=21:00"),
        ("Anne at farm", "Anne> go farm"),
        ("Shotgun is at the farm", "Anne> go farm"),
        ("Bruno has shotgun", "Anne> give shotgun: Bruno"),
        ("defend won", "Anne> face defend d6 rolled=4"),
        ("defend lost", "Anne> face defend d6 rolled=3"),
        ("the bell", "GM> edit church line=1 time=21:00 if=none"),
        ("hugo alive and Bruno at church", "Bruno> go church"),
    ] {
        let bell = "GM> p church: the bell rings time=21:00 if=hugo dead called=the bell";
        let mut evening =
            town(&[bell, &format!("GM> p Lise: is taken time=22:00 kills=Lise if={condition}")]);
        assert!(evening.does("GM", "time 22:30").contains("prevented"), "{condition}");
        assert_dead(&mut evening, "Anne", "Lise", false);
        evening.does("GM", "undo");
        let (seat, line) = acts.split_once("> ").unwrap();
        evening.does(seat, line);
        evening.until_dawn("time dawn");
        assert_dead(&mut evening, "Anne", "Lise", true);
    }
}

#[test]
fn a_victim_who_is_elsewhere_is_spared_and_a_pc_is_never_killed() {
    town(&[
        "GM> p farm: the roof falls in time=21:00 at=farm kills=Lise, Anne, Bruno, hugo hurts=long
         Anne> go farm
         Bruno> go farm
         Bruno> go church with=Lise
           + arrives 21:10
         GM> time 21:05
           + stops at 21:00
           + Anne must face it
           + next: face  as=Anne
         GM> time 21:05
           + Lise, Bruno and Father Hugo are elsewhere, and spared
           + Long-Shanks is hurt
         Anne> status
           - dead
         GM> show Lise
           + at Church",
    ]);
}

#[test]
fn a_dead_doer_does_nothing_and_plain_words_only_draw_a_warning() {
    town(&[
        RAID,
        "GM> p inn: Long-Shanks howls time=23:00
         GM> death long: shot time=21:00
         GM> time dawn
           + It is prevented: Long-Shanks is dead
           + howls. Warning: Long-Shanks is dead by then",
    ]);
}

#[test]
fn each_pc_has_a_clock_and_what_they_carry_is_drawn_at_it() {
    town(&[
        RAID,
        "GM> place Mill
         GM> map mill: north of farm
         GM> place Island
         Anne> go to the mill
           + arrives 20:40
         Anne> wait +20
           + until 21:00
         Anne> give shotgun: mill
         Bruno> show shotgun
           + at Mill
         Bruno> go island
           + takes no time
         Anne> face Rats rolled=2
         GM> timeline
           + 21:00
         GM> status
           + time: 20:00
           + ahead at 21:00
         GM> move hugo: farm
           + walking they would get there at 20:40",
    ]);
}

#[test]
fn causes_that_cannot_stand_are_refused_with_the_mend() {
    town(&[
        RAID,
        PRICE,
        "GM> p inn: x time=23:00 if=the siege
           refused
           + no event is called that
         GM> p inn: x time=23:00 unless=Hold the door won
           refused
           + next: problem Hold the door
         GM> p inn: x time=21:00 if=the raid
           refused
           + which comes later, at 22:00
         GM> p inn: panic time=22:30 if=the raid called=the panic
         GM> edit Lise line=1 if=the panic
           refused
           + a circle
         GM> edit Lise line=1 time=23:00
           refused
           + An event at 22:30 cannot depend
         GM> p inn: x time=23:00 called=The Raid
           refused
         GM> p inn: x time=23:00 moves=Lise
           refused
           + at=
         GM> edit hugo line=s1 called=the price
         GM> p inn: x time=23:30 if=the price
           refused
           + is a secret event
         Anne> p inn: x time=23:30 if=the price
           refused
           - secret",
    ]);
}

#[test]
fn an_event_typed_as_words_is_offered_its_keys_and_a_won_roll_is_one_offer_from_stopping_it() {
    let mut evening = town(&[]);
    for (line, keys) in [
        (
            "p long: tears out Hugo's throat in the church at half past eleven",
            " at=Church time=23:30 kills=Father Hugo by=Long-Shanks",
        ),
        ("p Lise: is dragged from her bed time=21:00", " kills=Lise"),
    ] {
        let offers = evening.hint("GM", line).offers;
        assert!(offers[0].ready && offers[0].line.ends_with(keys), "{line}: {offers:?}");
    }
    assert_eq!(evening.hint("GM", "p hugo: rings the bell for her father").offers, []);

    let said = evening.does("GM", "p Lise: is dragged off at the farm at ten");
    let mend = said.lines().find_map(|line| line.strip_prefix("next: edit")).unwrap();
    evening.does("GM", &format!("edit{mend}"));
    evening.does("Anne", "face Bar the door d6 rolled=5");
    let offers = &evening.clients["GM"].status.offers;
    let everyday = offers.iter().filter(|offer| offer.source != garou_protocol::Source::Answer);
    let stops = everyday.take(3).find(|offer| offer.verb == "stops").unwrap().line.clone();
    assert!(evening.does("GM", &stops).contains("Lise then lives"));
}

#[test]
fn those_who_turn_out_to_be_dead_kill_nobody_give_nothing_and_feel_nothing() {
    town(&["Anne> wait 23:00
        Anne> death long: shot by=Anne
        Anne> give shotgun: Lise
        Anne> hurt Anne: an ankle
        GM> death Anne: ambushed time=21:00
          + Now impossible
        GM> time dawn
        GM> show shotgun
          + held by Anne
        GM> show Anne
          - hurt (an ankle)
        GM> show long
          - wolf, dead
        GM> loop
        GM> timeline
          + impossible:
        GM> show long
          - first death
        GM> death hugo: eaten by=long time=23:00
        Anne> death long: shot time=21:00
          + Long-Shanks is dead by then
          + Father Hugo then lives
        GM> death Bruno: of his wounds by=long time=22:00
        GM> time dawn
        GM> fates
          + 2 of 2 live; Bruno died
        GM> show Bruno
          + dead"]);
}

#[test]
fn what_a_condition_names_is_not_taken_away_unremarked() {
    town(&[
        RAID,
        PRICE,
        "GM> p inn: panic time=22:30 if=the raid
        GM> edit Lise line=1 called=none
          refused
        GM> edit Lise line=1 time=23:30
          refused
        GM> strike long
          + among its causes",
    ]);
}
