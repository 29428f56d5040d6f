//! The code, the watchers, and what the defaults keep in.

use crate::harness::memory::{Evening, worded};
use crate::harness::script::check;
use garou_hub::trial::limits::{FREE_GUESSES, GUESSES_AT_A_CODE};
use garou_hub::trial::{ConnectionId, Event};
use garou_hub::{Hub, Options};
use garou_protocol::{Act, Hello, Play, Request, Update, Why};

fn code(evening: &Evening) -> Option<String> {
    evening.hub().code().map(str::to_owned)
}

fn newcomer(name: &str, code: &Option<String>) -> Hello {
    Hello { name: name.into(), code: code.clone(), watch: name == "TV", ..Hello::default() }
}

fn needs_the_code(answer: &Update) -> bool {
    matches!(answer, Update::TurnedAway(away) if away.why == Why::Code)
}

fn heard(evening: &Evening, device: &str) -> String {
    evening.clients[device].heard.iter().map(worded).collect()
}

#[test]
fn a_kicked_player_is_back_neither_under_a_new_name_nor_as_a_watcher() {
    for open in [false, true] {
        let mut evening = Evening::new(&Options { open, ..Options::default() }, 1);
        let old = code(&evening);
        evening.join("Anne");
        evening.join("Bruno");
        let token = evening.clients["Bruno"].token.clone();
        evening.hello("his watcher", Hello { watch: true, token, ..Hello::default() });
        evening.hello("his knock", newcomer("Anne", &old));

        let said = evening.does("GM", "kick Bruno");
        let new = code(&evening);
        assert!(said.contains(new.as_deref().unwrap()), "{said}");
        for device in ["his watcher", "his knock"] {
            assert!(needs_the_code(evening.clients[device].heard.last().unwrap()), "{device}");
        }
        assert!(!format!("{:?}", evening.clients["Bruno"].heard).contains(new.as_ref().unwrap()));

        evening.crash();
        for name in ["Brutus", "TV"] {
            assert!(needs_the_code(&evening.hello("again", newcomer(name, &old))), "{name}");
        }
        let token = evening.clients["Anne"].token.clone();
        let back = evening.hello("Anne", Hello { token, ..Hello::default() });
        assert!(matches!(back, Update::Welcome(_)));
        assert!(matches!(evening.hello("Chloe", newcomer("Chloe", &new)), Update::Welcome(_)));
    }
}

#[test]
fn a_watcher_is_announced_once_listed_and_closed_by_a_new_code() {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    evening.join("TV");
    evening.leave("TV");
    assert!(!evening.does("Anne", "seats").contains("watcher"));
    evening.join("TV");
    assert_eq!(heard(&evening, "Anne").matches("A watcher has come in from 127.0.0.1").count(), 1);
    evening.join("GM");
    assert!(heard(&evening, "GM").contains("has a watcher at 127.0.0.1"));
    assert!(evening.does("Anne", "seats").contains("A watcher: at 127.0.0.1"));

    evening.does("GM", "invite new");
    evening.does("GM", "say for friends");
    assert!(needs_the_code(evening.clients["TV"].heard.last().unwrap()));
    assert!(!evening.does("Anne", "seats").contains("watcher"));
    evening.join("TV");
    assert_eq!(heard(&evening, "Anne").matches("A watcher has come in").count(), 2);
}

fn guess(evening: &mut Evening, machine: u32, number: u32) {
    let id = ConnectionId(1000 + u64::from(number));
    let hello = newcomer("Eve", &Some(format!("WOLF-{number}")));
    let address = [10, 0, 0, machine as u8].into();
    evening.step([Event::Opened(id, Some(address)), Event::Request(id, Request::Hello(hello))]);
}

#[test]
fn guesses_from_every_address_share_a_budget_and_then_face_a_longer_code() {
    let mut evening = Evening::with_gm();
    let short = code(&evening);
    evening.join("TV");
    evening.join("Anne");
    for number in 0..GUESSES_AT_A_CODE {
        assert_eq!(code(&evening), short);
        guess(&mut evening, number / FREE_GUESSES, number);
    }
    let long = code(&evening);
    assert_eq!(long.as_ref().unwrap().split('-').count(), 4);
    let last = evening.clients["Anne"].heard.last().unwrap();
    assert!(matches!(last, Update::News(news) if news.invitation.as_ref().unwrap().code == long));
    assert!(evening.clients["TV"].connection.is_some());
    assert!(!format!("{:?}", evening.clients["TV"].heard).contains(long.as_ref().unwrap()));

    // The guesser can neither keep the code changing nor lock anybody out.
    for number in 30..60 {
        guess(&mut evening, number, number);
    }
    evening.hello("GM", evening.credentials("GM"));
    assert!(heard(&evening, "GM").contains("Too many wrong codes"));
    evening.crash();
    let token = evening.clients["Anne"].token.clone();
    assert!(matches!(
        evening.hello("Anne", Hello { token, ..Hello::default() }),
        Update::Welcome(_)
    ));
    assert!(needs_the_code(&evening.hello("Bruno", newcomer("Bruno", &short))));
    assert!(matches!(evening.hello("Bruno", newcomer("Bruno", &long)), Update::Welcome(_)));
}

#[test]
fn a_table_is_open_only_on_the_evenings_when_it_is_asked_to_be() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.garou");
    let resume =
        |open| Evening::of(Hub::open(&file, &Options { open, ..Options::default() }).unwrap());
    let mut evening = resume(true);
    evening.join("Anne");
    let token = evening.clients["Anne"].token.clone();
    drop(evening);

    let mut evening = resume(false);
    let kept = code(&evening);
    assert!(evening.hub().remarks().concat().contains("now has a code"));
    assert!(needs_the_code(&evening.hello("Eve", newcomer("Eve", &None))));
    assert!(matches!(
        evening.hello("Anne", Hello { token, ..Hello::default() }),
        Update::Welcome(_)
    ));
    drop(evening);
    assert_eq!(code(&resume(false)), kept);
    assert_eq!(code(&resume(true)), None);
}

fn question(evening: &mut Evening, seat: &str, line: &str) -> Option<String> {
    let play = Play { ask_first: true, ..evening.next_play(seat, line) };
    match evening.request(seat, Request::Play(play)).last() {
        Some(Update::Confirm(confirm)) => Some(confirm.text.clone()),
        Some(Update::Done(_)) => None,
        other => panic!("{line}: {other:?}"),
    }
}

#[test]
fn behind_the_curtain_every_public_line_in_the_gms_own_words_asks_whatever_it_says() {
    let mut evening: Evening = check(
        "Anne> pc Odile: a, b, c
        Anne> curtain
        GM> npc Hugo: is tall
        GM> place The Mill
        GM> secret wolf Split-Lip
        GM> curtain",
    );
    let asked = [
        "fact Hugo: is really Split-Lip",
        "fact Hugo: is kind",
        "say it is him",
        "write Fog climbs.",
        "ooc it is him",
        "npc Wolf-Hugo",
        "rename Hugo: Split-Lip",
        "edit Hugo: bites line=1",
        "link Hugo: Odile how=bit",
        "roll d6: his bite",
        "roll d6 bite",
        "ask Does he bite?",
        "problem His bite",
        "scene His bite",
    ];
    let asked = asked.map(|line| question(&mut evening, "GM", line).expect(line));
    assert!(asked.iter().all(|text| text.starts_with("Everybody will see this")), "{asked:?}");
    assert_eq!(asked[0], asked[1], "the question must not show which line holds a secret");
    assert!(!heard(&evening, "Anne").contains("Split-Lip"));

    for line in ["roll 2d6 + 1", "move Hugo: mill", "find bite", "curtain", "fact Hugo: is kind"] {
        assert_eq!(question(&mut evening, "GM", line), None, "{line}");
    }
    assert_eq!(question(&mut evening, "Anne", "say hello"), None);
}

#[test]
fn a_key_that_is_left_empty_does_not_widen_the_act() {
    let mut evening: Evening = check(
        "Anne> status
        GM> npc Hugo: is tall
        GM> secret Hugo: is bitten
        GM> reveal Hugo line=s1 to=
          refused
          + SEAT is missing
        GM> strike Hugo line=
          refused
        Anne> show Hugo
          + is tall
          - is bitten",
    );
    let card = evening.clients["GM"].cards.values().find(|card| card.name == "Hugo").unwrap();
    let offers = evening.panel("GM", "line", &format!("{}/s1", card.id)).offers;
    let offer = offers.iter().find(|offer| offer.label == "show it to one player").unwrap();
    let hint = evening.hint("GM", &offer.line);
    assert!(hint.incomplete && hint.completions.iter().any(|one| one.label == "Anne"));

    let form: Act = hint.act.unwrap();
    assert_eq!(form.fields["to"], "");
    let play = Play { act: Some(form), ..evening.next_play("GM", "") };
    assert!(!evening.send("GM", play).accepted);
    assert!(!heard(&evening, "Anne").contains("is bitten"));
}
