use crate::harness::memory::Evening;
use crate::harness::script::check;
use garou_hub::Options;
use garou_protocol::{Hello, Older, Page, Request, Update, Why};

fn with_code(evening: &Evening, name: &str) -> Hello {
    Hello { name: name.into(), code: evening.hub().code().map(str::to_owned), ..Hello::default() }
}

#[track_caller]
fn why(answer: Update) -> Why {
    let Update::TurnedAway(turned_away) = answer else { panic!("{answer:?}") };
    turned_away.why
}

#[test]
fn a_new_seat_needs_the_code_however_it_is_typed() {
    let mut evening = Evening::with_gm();
    assert_eq!(
        why(evening.hello("a", Hello { name: "Anne".into(), ..Hello::default() })),
        Why::Code
    );
    assert_eq!(why(evening.hello("a", Hello { watch: true, ..Hello::default() })), Why::Code);
    assert_eq!(
        why(evening.hello("a", Hello { key: Some("guess".into()), ..Hello::default() })),
        Why::Key
    );
    let said_aloud = evening.hub().code().map(|code| code.to_lowercase().replace('-', " "));
    assert!(matches!(
        evening.hello("a", Hello { name: "Anne".into(), code: said_aloud, ..Hello::default() }),
        Update::Welcome(_)
    ));
}

#[test]
fn a_name_alone_waits_for_the_host() {
    let mut evening = check::<Evening>("GM> seats\nAnne> note my own");
    assert!(matches!(evening.hello("phone", with_code(&evening, "anne")), Update::Waiting(_)));
    let knocks = &evening.clients["GM"].status.knocks;
    assert_eq!(Vec::from_iter(knocks.iter().map(|knock| &knock.name)), ["Anne"]);
    assert!(evening.clients["Anne"].status.knocks.is_empty());
    assert!(!evening.play("Anne", "admit Anne").accepted);
    evening.does("GM", "admit Anne");
    assert!(evening.does("phone", "log").contains("my own"));
    assert!(evening.clients["GM"].status.knocks.is_empty());
}

#[test]
fn a_kicked_seat_loses_its_token_and_keeps_its_cards() {
    let mut evening = check::<Evening>("Anne> pc Anne\nGM> kick Anne\nGM> cards\n+ Anne");
    assert_eq!(why(evening.clients["Anne"].heard.last().unwrap().clone()), Why::Kicked);
    let old = Hello { token: evening.clients["Anne"].token.clone(), ..with_code(&evening, "Anne") };
    assert_eq!(why(evening.hello("Anne", old.clone())), Why::Kicked);
    evening.does("GM", "admit Anne");
    assert!(matches!(evening.hello("Anne", old), Update::Welcome(_)));
}

#[test]
fn a_new_code_keeps_the_seated_and_stops_the_old_one() {
    let mut evening = check::<Evening>("Anne> invite new\nrefused");
    let old = with_code(&evening, "Bruno");
    evening.does("GM", "invite new");
    evening.crash();
    assert_eq!(why(evening.hello("Bruno", old)), Why::Code);
    evening.does("Anne", "seats");
}

#[test]
fn nobody_but_the_gm_is_called_gm() {
    let mut evening = Evening::with_gm();
    for name in ["GM", "g.m.", "the GM"] {
        assert_eq!(why(evening.hello("a", with_code(&evening, name))), Why::Name, "{name}");
    }
    assert!(!evening.play("Anne", "name gm").accepted);
}

#[test]
fn a_renamed_seat_keeps_its_hand_and_a_pc_can_be_handed_on() {
    check::<Evening>(
        "Anne> pc Odile: a, b, c
        Anne> note mine
        Anne> name Annette
        @crash
        Anne> log
          + mine
        Bruno> hand odile: Bruno
          refused
        Bruno> face Gate as=odile
          refused
        Anne> hand odile: Bruno
        Bruno> face Gate
        GM> pc Pierre for=Annette
        GM> seats
          + Annette: plays Pierre
          + Bruno: plays Odile",
    );
}

#[test]
fn a_watcher_sees_the_table_and_cannot_act() {
    check::<Evening>(
        "GM> npc Hugo: is tall
        GM> secret hugo: is bitten
        TV> say hello
          refused
        @heard TV
          + is tall
          - is bitten",
    );
}

#[test]
fn the_same_id_acts_once_even_across_a_restart_and_a_refused_one_is_not_called_done() {
    let mut evening = Evening::with_gm();
    let refused = evening.next_play("Anne", "fact nobody: x");
    let fact = evening.next_play("Anne", "say once");
    for _ in 0..2 {
        assert!(matches!(
            evening.request("Anne", Request::Play(refused.clone())),
            [Update::Refused(_)]
        ));
        assert!(matches!(
            evening.request("Anne", Request::Play(fact.clone())),
            [.., Update::Done(_)]
        ));
        evening.crash();
    }
    assert_eq!(evening.does("Anne", "log all").matches("says: once").count(), 1);
}

#[test]
fn seeded_dice_repeat_across_a_restart_and_every_seat_is_told() {
    let rolls = |entropy: u64, crashes: bool| {
        let mut evening = Evening::new(&Options { seed: Some(7), ..Options::default() }, entropy);
        let first = evening.does("Anne", "roll 10d100");
        assert!(evening.fresh_welcome("Anne").notices[0].contains("seeded"));
        if crashes {
            evening.crash();
        }
        (first, evening.does("Anne", "roll 10d100"))
    };
    assert_eq!(rolls(1, false), rolls(2, true));
    assert_ne!(rolls(1, false).0, rolls(1, false).1);
}

#[test]
fn the_log_pages_back_through_every_layer_in_order() {
    let mut evening = Evening::with_gm();
    for number in 0..250 {
        evening.does(
            "GM",
            &format!("{} entry {number}", ["say", "note", "secret roll d4:"][number % 3]),
        );
    }
    let welcome = evening.fresh_welcome("GM");
    let mut entries = welcome.log;
    let mut cursor = welcome.older;
    while let Some(next) = cursor {
        let [Update::Page(Page { entries: earlier, older })] =
            evening.request("GM", Request::Older(Older { cursor: next }))
        else {
            panic!()
        };
        entries = [earlier.clone(), entries].concat();
        cursor = older.clone();
    }
    let numbers = entries.iter().filter_map(|entry| {
        garou_protocol::plain(&entry.text).split_once("entry ")?.1.split(':').next()?.parse().ok()
    });
    assert_eq!(numbers.collect::<Vec<usize>>(), (0..250).collect::<Vec<_>>());
}

#[test]
fn one_added_line_costs_a_seat_under_500_bytes_however_long_its_card_is() {
    let mut evening = check::<Evening>("Anne> npc Father Hugo\nBruno> seats");
    for _ in 0..300 {
        evening.does("Anne", "fact hugo: rings the bell at ten, and draws the pack to the square");
    }
    let news = evening.clients["Bruno"].heard.last().unwrap();
    assert!(
        matches!(news, Update::News(_))
            && garou_protocol::Encoding::MessagePack.encode(news).len() < 500
    );
}

#[test]
fn completions_follow_the_line_from_verb_to_card_to_key() {
    let mut evening = check::<Evening>(
        "Anne> pc Anne: midwife, keeps bees, Lise\nGM> npc Father Hugo\nGM> place The Mill",
    );
    for (typed, first) in [
        ("fac", "fact "),
        ("f", "face "),
        ("fact hu", "fact Father Hugo: "),
        ("fact hugo: is tall fro", "fact hugo: is tall from="),
        ("fact hugo: is tall from=be", "fact hugo: is tall from=keeps bees"),
        ("face Gate with=Anne, hu", "face Gate with=Anne, Father Hugo"),
        ("map mill: n of th", "map mill: north of The Mill"),
    ] {
        assert_eq!(evening.hint("Anne", typed).completions[0].text, first, "{typed}");
    }
    assert!(evening.hint("Anne", "fact hugo").incomplete);
    assert_eq!(evening.hint("Anne", "npc Brother Hugo").memory.len(), 1);
}

#[test]
fn the_key_is_shown_to_the_host_alone_and_only_when_asked_for() {
    let mut evening = check::<Evening>("Anne> invite key\nrefused");
    let key = evening.hub().key().to_owned();
    assert!(
        evening.does("GM", "invite key").contains(&key)
            && !evening.does("GM", "invite").contains(&key)
    );
    evening.does("GM", "curtain");
    assert!(!evening.does("GM", "invite key").contains(&key));
}

#[test]
fn a_forgotten_colon_is_understood_and_a_forgotten_verb_offered() {
    check::<Evening>(
        "Anne> npc Father Hugo
        Anne> fact father hugo is afraid of the dark
          + Father Hugo: is afraid of the dark
        GM> whisper ann look behind you
          + whispers to Anne: look behind you
        Anne> pc Jacques blacksmith, a brother, fishes
          + Jacques: blacksmith; brother; fishes
        Anne> is he a liar?
          refused
          + next: ask is he a liar?
        Anne> ask who lied?
          + only says yes or no",
    );
}

#[test]
fn what_a_seat_is_told_that_it_missed_does_not_show_a_secret_act() {
    let [quiet, busy] = ["seats", "note the crypt"].map(|line| {
        let mut evening: Evening = check("Anne> pc Odile");
        evening.leave("Anne");
        evening.does("GM", "npc Hugo");
        evening.join("Anne");
        evening.does("GM", line);
        evening.crash();
        let Update::Welcome(welcome) = evening.hello("Anne", evening.credentials("Anne")) else {
            panic!("Anne was not seated")
        };
        (welcome.notices, welcome.missed_from)
    });
    assert_eq!(quiet, busy);
}
