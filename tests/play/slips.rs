//! The secret that was typed in public, and the screens and files that are made to be shown.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_hub::trial;
use garou_protocol::{Effect, Request, Update};

const SLIP: &str = "ate the curate";

fn saved(evening: &mut Evening, seat: &str, line: &str) -> String {
    let play = evening.next_play(seat, line);
    match evening.request(seat, Request::Play(play)).last() {
        Some(Update::Done(done)) => match &done.effect {
            Some(Effect::Save(file)) => file.content.clone(),
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_gone(script: &str) {
    let mut evening: Evening =
        check(&format!("TV> status\nrefused\nAnne> pc Ada\nGM> npc Hugo\n{script}"));
    for seat in ["GM", "Anne", "TV"] {
        let heard = &evening.clients[seat].heard;
        let since = heard.iter().rposition(|update| matches!(update, Update::Welcome(_))).unwrap();
        assert!(!format!("{:?}", &heard[since..]).contains(SLIP), "{seat}'s screen\n{script}");
    }
    let mut all = format!("{:?}", evening.fresh_welcome("GM"));
    all += &evening.does("Latecomer", "log all");
    assert!(all.contains("retracts something"), "{all}");
    all += &saved(&mut evening, "GM", "export json secrets=yes");
    all += &saved(&mut evening, "GM", "export md secrets=yes notes=yes");
    let query = "SELECT deed FROM journal UNION ALL SELECT entry FROM log UNION ALL SELECT value FROM records";
    let mut rows = trial::file(evening.hub()).prepare(query).unwrap();
    for row in rows.query_map([], |row| row.get::<_, Vec<u8>>(0)).unwrap() {
        all += &String::from_utf8_lossy(&row.unwrap());
    }
    assert!(!all.contains(SLIP), "{script}");
}

#[test]
fn a_retraction_takes_the_words_off_every_screen_the_log_the_journal_and_the_exports() {
    for slip in [
        "fact Hugo: #",
        "say Hugo #",
        "npc Hugo #",
        "rename Hugo: Hugo #",
        "plan Hugo #",
        "roll d6: Hugo #",
        "ask Hugo #?",
        "death Hugo: #",
        "hurt Hugo: #",
        "scene Hugo #",
        "link Hugo: Ada how=#",
        "name Hugo #",
        "whisper Anne: Hugo #",
    ] {
        let slip = slip.replace('#', SLIP);
        assert_gone(&format!(
            "GM> {slip}\nGM> retract\n+ cannot unsay what was read\n+ older backups"
        ));
        assert_gone(&format!(
            "GM> {slip}\nGM> undo\n+ {SLIP}\n@crash\nAnne> status\nTV> status\nrefused\nGM> retract"
        ));
    }
}

#[test]
fn a_retraction_reaches_what_the_hub_repeated_and_what_was_undone_on_top() {
    assert_gone(&format!("Anne> plan Hugo {SLIP}\nGM> loop\n+ {SLIP}\nAnne> retract"));
    assert_gone(&format!(
        "GM> fact Hugo: {SLIP}\nGM> edit Hugo: tall line=1\nGM> retract\nGM> retract"
    ));
    assert_gone(&format!(
        "Anne> fact Hugo: {SLIP}\nGM> strike Hugo line=1\nGM> undo\nAnne> retract"
    ));
    assert_gone(&format!("Anne> say Hugo {SLIP}\nBruno> retract Anne\nrefused\nGM> retract Anne"));
}

#[test]
fn a_retraction_takes_back_one_act_and_leaves_other_people_s_words() {
    check::<Evening>(
        "GM> npc Odile
         GM> npc Hugo
         Anne> say I like Hugo
         GM> undo
         GM> retract
         GM> cards
         + Odile
         Anne> log
         + I like Hugo
         - adds the NPC Hugo
         GM> retract
         GM> cards
         - Odile
         GM> retract
         refused",
    );
}

#[test]
fn the_story_s_button_and_the_bare_line_save_what_the_table_saw() {
    let mut evening: Evening =
        check("Anne> say aloud\nGM> note my plot\nGM> whisper Anne: my aside\nGM> sunrise");
    let offers = evening.clients["GM"].status.offers.clone();
    let button = offers.iter().find(|offer| offer.label == "save the story").unwrap();
    let holds = |story: String| ["Aloud", "my plot", "my aside"].map(|text| story.contains(text));
    assert_eq!(holds(saved(&mut evening, "GM", &button.line)), [true, false, false]);
    assert_eq!(holds(saved(&mut evening, "GM", "export")), [true, false, false]);
    assert_eq!(holds(saved(&mut evening, "GM", "export notes=yes")), [true; 3]);
}

#[test]
fn behind_the_curtain_a_guard_waits_until_it_is_lifted() {
    check::<Evening>(
        "GM> npc Hugo
         GM> wolf Torn-Ear
         GM> identity torn: hugo
         GM> curtain
         GM> death Hugo: torn apart by=Torn-Ear
         - secretly
         GM> curtain
         GM> log 2
         + secretly one
         + Retracting",
    );
}
