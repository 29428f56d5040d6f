//! From one night to the next: locks that repeat, and the record of who lived.

use super::{PRICE, RAID, RESCUE, assert_dead, town};
use crate::harness::memory::Evening;

#[test]
fn an_act_that_an_earlier_death_makes_impossible_is_marked_and_its_lock_stays() {
    town(&[
        RAID,
        RESCUE,
        "GM> death Anne: ambushed time=20:10
           + Now impossible: 20:30 Anne faces Defend the farm
           + Lise then dies at 22:00
         GM> timeline
           + impossible: Defend the farm
         Anne> face Rats time=20:05 rolled=2
         Anne> face Mice time=20:15 rolled=2
           refused
         GM> loop
         Bruno> locks
           + locked good",
    ]);
}

#[test]
fn a_lock_in_doubt_saves_nobody_until_the_gm_rules_and_same_stops_there() {
    let mut evening = town(&[
        RAID,
        RESCUE,
        "Anne> go inn
         GM> loop
         Anne> give shotgun: Bruno
         Anne> same
           + in doubt: it needs Shotgun, which Bruno has
           - reaches Inn
         GM> time 22:30
           + stops at 22:00
         GM> time 22:30
         Bruno> why Lise
           + Anne faced Defend the farm at 20:30: good, but in doubt
           + Shotgun has been with Bruno since 20:00",
    ]);
    assert_dead(&mut evening, "Anne", "Lise", true);
    let ruling = evening.clients["GM"].status.offers[0].line.clone();
    assert!(evening.does("GM", &ruling).contains("Lise lives after all"), "{ruling}");
}

#[test]
fn an_npc_repeats_a_lock_for_the_gm_and_never_rolls() {
    town(&[
        RAID,
        "GM> face defend as=hugo
           refused
           + only repeats a lock
         Anne> face defend d6 with=Lise rolled=6
           + Lise is known to be somewhere else
         GM> loop
         Anne> face defend as=hugo
           refused
         GM> face defend as=hugo
           + locked, good
         GM> time dawn
           + prevented
         GM> loop
         GM> death Lise: a fever
         Anne> face defend
           + in doubt: it needs Lise, who is dead",
    ]);
}

#[test]
fn same_replays_the_deaths_that_a_pc_caused_and_takes_nothing_from_another() {
    let mut evening = town(&["GM> thing Rope
         GM> give rope: church
         Anne> go church
         Anne> give rope: Anne
         Anne> death long: shot by=Anne
         GM> loop
         Bruno> give rope: Bruno
         Anne> same
           + take Rope: impossible: Bruno has Rope then
         Anne> route Anne drop=2
         Anne> same
           + kills Long-Shanks
         GM> time 20:10"]);
    assert_dead(&mut evening, "Bruno", "long", true);
}

#[test]
fn a_finished_night_is_kept_as_it_ended_and_the_best_is_told_everywhere() {
    town(&[
        RAID,
        PRICE,
        "GM> time dawn
         GM> loop
           + Lise: is dragged from her bed, by Long-Shanks
           + 1 of 2 live; not Lise
         GM> loop",
        RESCUE,
        "GM> time dawn
         GM> loop except=hugo
           + 2 of 2 live. The best night so far
         GM> strike Lise line=1
         Anne> fates
           + The best night so far was night 3
           + night 2 cut short at 20:00
           + night 1 died 22:00, night 2 unknown
           - secret
         GM> fates
           + night 3 (best) (secret) died 23:00
         Anne> show Lise
           + first death: is dragged from her bed
         GM> p Lise: is taken again time=02:00 kills=Lise
         GM> sunrise
           + 0 of 2 live
           + Lise: is taken again
           + The best night was night 3",
    ]);
}

#[test]
fn a_resumed_table_says_what_happened_previously_and_no_secret() {
    let mut evening = town(&[RAID, PRICE, "GM> time dawn\nGM> loop", RESCUE, "GM> time 23:30"]);
    evening.crash();
    for seat in ["GM", "Anne"] {
        evening.join(seat);
        let heard = format!("{:?}", evening.clients[seat].heard);
        let previously = heard.split("Previously").nth(1).unwrap().split('"').next().unwrap();
        assert!(
            previously.contains("night 2") && previously.contains("1 of 2 live; not Lise"),
            "{previously}"
        );
        assert!(!previously.contains("Hugo"), "{previously}");
    }
}

#[test]
fn every_full_log_tells_the_fates() {
    let mut evening = town(&[RAID, PRICE, "GM> time dawn\nGM> loop", RESCUE, "GM> time dawn"]);
    for format in ["md", "html", "json"] {
        let [public, secret] = ["notes=no", "secrets=yes"].map(|key| {
            let heard = evening.clients["GM"].heard.len();
            evening.does("GM", &format!("export {format} log=yes {key}"));
            let updates = evening.clients["GM"].heard[heard..].iter();
            let export =
                updates.filter(|update| !matches!(update, garou_protocol::Update::News(_)));
            format!("{:?}", Vec::from_iter(export))
        });
        for told in ["Night 1 (best)", "1 of 2 live", " 22:00"] {
            assert!(public.contains(told), "{format} lacks {told}");
        }
        assert!(secret.contains(" 23:00") && !public.contains(" 23:00"), "{format}");
    }
}

#[test]
fn the_gm_is_offered_a_beaten_monster_s_death_and_reminded_of_a_doubt() {
    let mut evening =
        town(&[RAID, "Anne> face Defend the farm d8: the shotgun against=long rolled=7"]);
    let offers = &evening.clients["GM"].status.offers;
    let death = offers.iter().find(|offer| offer.label == "Long-Shanks dies").unwrap().line.clone();
    evening.does("GM", &death);
    assert_dead(&mut evening, "Anne", "long", true);
    for line in ["time dawn", "loop", "give shotgun: hugo", "face Defend the farm as=Anne"] {
        evening.does("GM", line);
    }
    let told = evening.does("GM", "time 22:15");
    assert!(told.contains("Lise dies. The lock on Defend the farm is in doubt"), "{told}");
}

#[test]
fn same_walks_tonight_s_roads_from_where_the_pc_stands() {
    town(&[
        RAID,
        RESCUE,
        "GM> loop
        Anne> go church
        Anne> same
          + 20:50  Anne reaches Farm and faces Defend the farm: locked",
    ]);
}

#[test]
fn with_no_gm_the_last_night_runs_to_dawn_and_an_early_loop_is_not_the_best() {
    let options =
        garou_hub::Options { pack: Some("saint-aubrac".into()), no_gm: true, ..Default::default() };
    let mut evening = Evening::new(&options, 1);
    for line in ["time 22:20", "loop", "time 21:00"] {
        evening.does("Anne", line);
    }
    assert!(evening.does("Anne", "sunrise").contains("8 of 13 live"));
    assert!(evening.does("Anne", "fates").contains("night 1 cut short"));
}
