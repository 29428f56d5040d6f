//! Events have causes, roads take time, and the hub works out who lives.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_protocol::{Request, Update, WantedPanel, plain};

const TOWN: &str = "GM> rule own-dice on
    Anne> pc Anne: midwife, daughter Lise, keeps bees
    Bruno> pc Bruno: quarryman, a bad knee, a loud voice
    GM> place Inn
    GM> place Farm
    GM> place Church
    GM> road inn: farm minutes=30
    GM> road inn: church minutes=10
    GM> npc Lise
    GM> npc Father Hugo
    GM> wolf Long-Shanks
    GM> thing Shotgun
    GM> move Anne: inn
    GM> move Bruno: inn
    GM> move Lise: farm
    GM> move hugo: church
    GM> give shotgun: Anne
    GM> problem Defend the farm";
const RAID: &str = "GM> p Lise: is dragged from her bed time=22:00 at=farm by=long kills=Lise unless=Defend the farm won called=the raid";
const PRICE: &str = "GM> secret p hugo: meets it in the yews time=23:00 at=church by=long kills=hugo unless=the raid";
const RESCUE: &str = "Anne> go farm
    Anne> face Defend the farm d8: barricaded, with the shotgun rolled=7";

fn town(parts: &[&str]) -> Evening {
    check(&[&[TOWN], parts].concat().join("\n"))
}

#[track_caller]
fn assert_dead(evening: &mut Evening, seat: &str, card: &str, is_dead: bool) {
    let shown = evening.does(seat, &format!("show {card}"));
    assert_eq!(shown.lines().next().unwrap().contains("dead"), is_dead, "{seat}: {shown}");
}

#[test]
fn the_game_s_example_chain_is_decided_by_the_hub() {
    let script = include_str!("evenings/chain.txt");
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
fn a_werewolf_and_its_human_die_together_in_public_only_once_unmasked() {
    let mut evening = town(&[
        "GM> identity long: hugo\nGM> death long: shot\n+ Father Hugo dies with Long-Shanks",
    ]);
    assert_dead(&mut evening, "GM", "hugo", true);
    assert_dead(&mut evening, "Anne", "hugo", false);
    assert!(evening.does("Anne", "fates").contains("2 of 2 live"));
    assert!(evening.does("GM", "unmask long").contains("Father Hugo died with Long-Shanks"));
    assert!(evening.does("Anne", "fates").contains("1 of 1 live"));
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
fn ripples_are_shown_before_enter_as_far_as_the_seat_knows() {
    let mut evening = town(&[RAID, PRICE, RESCUE, "GM> time dawn\nGM> loop"]);
    let warning =
        |evening: &mut Evening, seat| evening.hint(seat, "give shotgun: Bruno").warnings.concat();
    let known =
        "The lock on Defend the farm will be in doubt, without Shotgun. Lise then dies at 22:00.";
    assert_eq!(warning(&mut evening, "Anne"), known);
    assert_eq!(warning(&mut evening, "GM"), format!("{known} (secret) Father Hugo then lives."));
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
fn a_revealed_event_keeps_its_causes_and_happens_in_public_only_when_it_is_seen() {
    let mut evening = town(&[
        RAID,
        PRICE,
        RESCUE,
        "GM> time 23:30
           + next: reveal Father Hugo line=s1
         GM> reveal hugo line=s1
           + Father Hugo died at 23:00
         Anne> show hugo
           + kills Father Hugo
           - the raid
         Anne> fates
           + 1 of 2 live
         GM> loop
         Anne> same
         GM> time 23:30
           + Nobody has seen it happen tonight",
    ]);
    assert_dead(&mut evening, "Anne", "hugo", false);
    assert_dead(&mut evening, "GM", "hugo", true);
    evening.does("GM", "reveal hugo line=s1 causes=yes");
    assert_dead(&mut evening, "Anne", "hugo", true);
    let card = evening.does("GM", "show hugo");
    assert!(card.contains("unless the raid") && card.matches("kills").count() == 1, "{card}");
}

#[test]
fn the_gm_is_told_when_a_secret_makes_a_public_event_impossible_and_can_overrule() {
    let mut evening = town(&[
        RAID,
        "GM> secret death long: poisoned time=21:00
           + becomes impossible
         GM> time 22:30
           + A secret makes it impossible: Long-Shanks is dead",
    ]);
    assert_dead(&mut evening, "Anne", "Lise", true);
    assert!(!evening.play("Anne", "overrule Lise: stopped").accepted);
    evening.does("GM", "overrule Lise: stopped");
    assert_dead(&mut evening, "Anne", "Lise", false);
    evening.does("GM", "loop");
    assert!(evening.does("GM", "time 22:30").contains("Lise dies"));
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
    let stops =
        offers.iter().take(3).find(|offer| offer.line.starts_with("stops")).unwrap().line.clone();
    assert!(evening.does("GM", &stops).contains("Lise then lives"));
}

#[test]
fn the_gm_s_ahead_says_what_is_prevented_and_what_is_set_off() {
    let mut evening = town(&[RAID, PRICE, RESCUE]);
    let mut ahead = |seat| {
        let wanted =
            Request::Panel(WantedPanel { held: 0, name: "side".into(), ..WantedPanel::default() });
        let [Update::Panel(panel)] = evening.request(seat, wanted) else { panic!() };
        let section = panel.sections.iter().find(|section| section.heading == "Ahead").unwrap();
        Vec::from_iter(section.rows.iter().map(|row| plain(&row.text)))
    };
    let known = ahead("GM");
    assert!(
        known[0].starts_with("22:00 prevented: Lise")
            && known[1].starts_with("23:00 (secret) set off: Father Hugo"),
        "{known:?}"
    );
    assert_eq!(ahead("Anne"), known[..1]);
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
           + The best night so far was iteration 3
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
           + The best night so far was iteration 3",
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
            previously.contains("iteration 2") && previously.contains("1 of 2 live; not Lise"),
            "{previously}"
        );
        assert!(!previously.contains("Hugo"), "{previously}");
    }
}

#[test]
fn every_export_tells_the_fates() {
    let mut evening = town(&[RAID, PRICE, "GM> time dawn\nGM> loop", RESCUE, "GM> time dawn"]);
    for format in ["md", "html", "json"] {
        let [public, secret] = ["notes=no", "secrets=yes"].map(|key| {
            let heard = evening.clients["GM"].heard.len();
            evening.does("GM", &format!("export {format} {key}"));
            format!("{:?}", &evening.clients["GM"].heard[heard..])
        });
        for told in ["Night 1 (best)", "1 of 2 live", " 22:00"] {
            assert!(public.contains(told), "{format} lacks {told}");
        }
        assert!(secret.contains(" 23:00") && !public.contains(" 23:00"), "{format}");
    }
}

#[test]
fn a_place_comes_out_with_its_roads_but_for_a_secret_way() {
    town(&["GM> secret place Crypt
        GM> road crypt: church minutes=2
        GM> secret road crypt: farm minutes=5
        GM> reveal crypt
        Anne> show crypt
          + 2 minutes from Church
          - Farm
        GM> show crypt
          + 5 minutes from Farm"]);
}

#[test]
fn the_gm_is_reminded_of_deaths_that_the_table_has_not_seen() {
    let mut evening = town(&[
        RAID,
        PRICE,
        RESCUE,
        "GM> time dawn
          + Dawn tells the table that Father Hugo died",
    ]);
    let mut unrevealed = |seat| {
        let fates =
            Request::Panel(WantedPanel { held: 0, name: "fates".into(), words: String::new() });
        let [Update::Panel(panel)] = evening.request(seat, fates) else { panic!("no panel") };
        let section = panel.sections.iter().find(|section| section.heading == "Not revealed");
        section.map(|section| section.rows[0].offers[0].line.clone())
    };
    assert_eq!(unrevealed("Anne"), None);
    let reveal = unrevealed("GM").unwrap();
    let question = |evening: &mut Evening| evening.asked("GM", "sunrise").unwrap();
    assert!(question(&mut evening).contains("Father Hugo died"));
    evening.does("GM", &reveal);
    assert!(!question(&mut evening).contains("Father Hugo"));
    assert!(evening.does("GM", "sunrise").contains("1 of 2 live"));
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
fn revealing_an_event_never_changes_what_it_did() {
    for town in ["saint-aubrac", "cold-harbour"] {
        for (key, backwards) in
            [("", false), ("", true), (" causes=yes", false), (" causes=yes", true)]
        {
            let options = garou_hub::Options { pack: Some(town.into()), ..Default::default() };
            let mut evening = Evening::new(&options, 1);
            let told = evening.does("GM", "time dawn");
            let deaths = |evening: &mut Evening, seat| {
                let fates = evening.does(seat, "fates").replace("(secret) ", "");
                Vec::from_iter(
                    fates.lines().filter(|line| line.contains(" died ")).map(String::from),
                )
            };
            let truth = deaths(&mut evening, "GM");
            let offers = told.lines().filter_map(|line| line.trim().strip_prefix("next: reveal "));
            let mut reveals = Vec::from_iter(offers.filter_map(|offer| offer.split(" (").next()));
            if backwards {
                reveals.reverse();
            }
            for reveal in reveals {
                evening.does("GM", &format!("reveal {reveal}{key}"));
                assert_eq!(deaths(&mut evening, "GM"), truth, "{town}: {reveal}{key}");
                assert!(
                    deaths(&mut evening, "Anne").iter().all(|death| truth.contains(death)),
                    "{town}: {reveal}{key}"
                );
            }
            assert!(truth.len() > 1 && deaths(&mut evening, "Anne") == truth, "{town}{key}");
        }
    }
}

#[test]
fn a_rescue_after_a_reveal_is_one_offer_from_the_table_s_knowing() {
    let mut evening = town(&[
        &RAID.replace("> p", "> secret p"),
        "GM> time 21:00\nGM> reveal Lise line=s1",
        RESCUE,
    ]);
    let offer = evening.clients["GM"].status.offers[0].line.clone();
    evening.does("GM", &offer);
    evening.does("GM", "time 23:00");
    assert_dead(&mut evening, "Anne", "Lise", false);
    assert!(evening.play("GM", "edit Lise line=s1 time=21:00").text.contains("Edit that line"));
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
