//! Coming back after a drop, and acts that meet a failing file. The simulator's findings are here.

use crate::harness::memory::{Evening, worded};
use garou_hub::trial::{self, Event};
use garou_protocol::{Hello, Request, Update};

fn with_token(evening: &Evening, seat: &str) -> Hello {
    Hello { token: evening.clients[seat].token.clone(), ..Hello::default() }
}

fn tamper(evening: &Evening, statement: &str) {
    trial::file(evening.hub()).execute_batch(statement).unwrap();
}

fn heard(evening: &Evening, seat: &str) -> String {
    evening.clients[seat].heard.iter().map(worded).collect()
}

#[test]
fn a_token_works_at_once_while_the_old_socket_lives_and_after_anybody_s_wrong_one() {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    for _ in 0..50 {
        let wrong = Hello { name: "Anne".into(), token: Some("0".repeat(32)), ..Hello::default() };
        assert!(matches!(evening.hello("stranger", wrong), Update::TurnedAway(_)));
    }
    evening.does("Anne", "note still mine");
    let Update::Welcome(welcome) = evening.hello("woken", with_token(&evening, "Anne")) else {
        panic!()
    };
    assert!(welcome.status.name == "Anne" && format!("{:?}", welcome.log).contains("still mine"));
}

#[test]
fn a_curtain_line_that_is_sent_again_does_not_lift_the_curtain() {
    let mut evening = Evening::with_gm();
    evening.join("GM");
    let line = Request::Play(evening.next_play("GM", "curtain"));
    evening.request("GM", line.clone());
    evening.hello("GM", Hello { curtain: true, ..with_token(&evening, "GM") });
    evening.request("GM", line);
    assert!(evening.clients["GM"].status.curtain);
    evening.does("GM", "curtain");
    assert!(!evening.clients["GM"].status.curtain);
}

#[test]
fn an_act_sent_again_is_never_refused_for_a_later_act_s_failure() {
    let mut evening = Evening::with_gm();
    let [first, second] =
        ["roll d6", "roll d8"].map(|line| Request::Play(evening.next_play("Anne", line)));
    evening.request("Anne", first.clone());
    tamper(&evening, "PRAGMA query_only = ON");
    let link = evening.join("Anne");
    evening.step([first, second].map(|request| Event::Request(link, request)));
    let answers = evening.clients["Anne"].heard.last_chunk();
    assert!(matches!(answers, Some([Update::Done(_), Update::Refused(_)])), "{answers:?}");
}

#[test]
fn an_act_acts_once_across_a_restart_though_its_client_s_first_was_rolled_back() {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    let fail = "BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk I/O error'); END";
    tamper(&evening, &format!("CREATE TEMP TRIGGER fault {fail}"));
    assert!(!evening.play("Anne", "say lost").accepted);
    tamper(&evening, "DROP TRIGGER fault");
    let play = Request::Play(evening.next_play("Anne", "say only once"));
    evening.request("Anne", play.clone());
    let noted = "SELECT 1 FROM senders JOIN journal USING (seat, client)";
    assert!(trial::file(evening.hub()).prepare(noted).unwrap().exists([]).unwrap());
    evening.crash();
    evening.request("Anne", play);
    assert_eq!(evening.does("Anne", "log all").matches("only once").count(), 1);
}

#[test]
fn a_refused_act_does_not_happen_when_its_first_copy_arrives_late() {
    let mut evening = Evening::with_gm();
    let abandoned = evening.join("Anne");
    evening.hello("Anne", with_token(&evening, "Anne"));
    let play = Request::Play(evening.next_play("Anne", "fact Odile: owes a debt"));
    assert!(matches!(evening.request("Anne", play.clone()), [Update::Refused(_)]));
    evening.does("GM", "npc Odile");
    evening.step([Event::Request(abandoned, play)]);
    assert!(!evening.does("GM", "show Odile").contains("owes a debt"));
}

#[test]
fn the_table_hears_of_a_failing_file_once_and_never_because_of_a_secret() {
    let mut evening = Evening::with_gm();
    for seat in ["GM", "Anne"] {
        evening.join(seat);
    }
    tamper(&evening, "PRAGMA query_only = ON");
    assert!(!evening.play("GM", "secret roll d6").accepted);
    assert!(!heard(&evening, "Anne").contains("cannot write"));
    for _ in 0..3 {
        assert!(!evening.play("GM", "roll d6").accepted);
    }
    assert_eq!(heard(&evening, "Anne").matches("cannot write").count(), 1);
    tamper(&evening, "PRAGMA query_only = OFF");
    evening.does("GM", "secret roll d6");
    assert!(!heard(&evening, "Anne").contains("can write"));
    evening.does("GM", "roll d6");
    assert!(heard(&evening, "Anne").contains("can write"));
}

#[test]
fn an_act_that_fails_on_a_read_half_way_through_its_news_is_told_to_nobody() {
    let mut evening = Evening::with_gm();
    evening.does("Anne", "note unreadable");
    for seat in ["GM", "Bruno"] {
        evening.join(seat);
    }
    tamper(&evening, "UPDATE log SET entry = x'c1' WHERE layer != 0");
    let before = (trial::snapshot(evening.hub()), heard(&evening, "Bruno"));
    let said = evening.play("GM", "gm Bruno");
    assert!(said.text.contains("error:") && trial::snapshot(evening.hub()) == before.0, "{said:?}");
    assert!(!heard(&evening, "Bruno")[before.1.len()..].contains("Bruno"));
    assert!(!evening.clients["Bruno"].status.gm);
}
