//! Secret events: who is told of them, and what revealing one changes.

use super::{PRICE, RAID, RESCUE, assert_dead, town};
use crate::harness::memory::Evening;
use garou_protocol::{Request, Update, WantedPanel, plain};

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
fn the_gm_s_ahead_says_what_is_prevented_and_what_is_set_off() {
    let mut evening = town(&[RAID, PRICE, RESCUE]);
    let mut ahead = |seat| {
        let wanted =
            Request::Panel(WantedPanel { held: 0, name: "fates".into(), ..WantedPanel::default() });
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
    let mut in_sight = evening.clients["GM"].status.offers.iter().take(3);
    let offer = in_sight.find(|offer| offer.verb == "overrule").unwrap().line.clone();
    evening.does("GM", &offer);
    evening.does("GM", "time 23:00");
    assert_dead(&mut evening, "Anne", "Lise", false);
    assert!(evening.play("GM", "edit Lise line=s1 time=21:00").text.contains("Edit that line"));
}
