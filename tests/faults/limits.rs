//! Every limit on what a table holds, just under and just over, at a hub under a memory cap.
//! `rude` has the limits on connections and messages.

use crate::harness::memory::Evening;
use crate::wire::{self, Wire, capped_hub};
use garou_hub::trial::limits::*;
use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_hub::{Hub, Options};
use garou_protocol::{Hello, Request, Typing, Update, Why};

#[test]
fn each_limit_on_a_line_allows_its_figure_and_names_it_when_refusing_one_more() {
    let hub = capped_hub();
    let mut gm = Wire::seated(&hub, "GM");
    for line in [
        "rule own-dice on",
        "rule tapestry on",
        "thread Who rang",
        "scene Dusk thread=rang",
        "npc Odile",
    ] {
        gm.play(line).unwrap();
    }
    let mut check = |limit: usize, line: &dyn Fn(usize) -> String| {
        let refusal = gm.play(&line(limit + 1)).expect_err(&line(limit + 1));
        assert!(refusal.replace(',', "").contains(&limit.to_string()), "{limit}: {refusal}");
        gm.play(&line(limit)).unwrap();
    };
    check(NAME_CHARS, &|count| format!("npc {}", "é".repeat(count)));
    check(NAME_CHARS, &|count| format!("name {}", "狼".repeat(count)));
    check(TEXT_CHARS, &|count| format!("say {}", "🐺".repeat(count)));
    check(DICE as usize, &|count| format!("roll {count}d6"));
    check(DICE as usize, &|count| format!("roll 50d6+{}d4", count - 50));
    check(SIDES as usize, &|sides| format!("roll d{sides}"));
    check(MODIFIER as usize, &|number| format!("roll d6+{number}"));
    check(DICE_TERMS, &|count| format!("roll {}", vec!["d6"; count].join("+")));
    check(DICE_BYTES, &|bytes| format!("roll d6+{}1", "0".repeat(bytes - 4)));
    check(DRAWS as usize, &|draws| format!("roll d2! rolled={}1", "2,".repeat(draws - 1)));
    check(DEADLINE_MINUTES as usize, &|minutes| format!("deadline {minutes}"));
    check(LIST_ITEMS, &|count| format!("scene with={}", vec!["Odile"; count].join(",")));
}

#[test]
fn an_act_s_client_and_a_table_s_title_have_their_limits() {
    let mut evening = Evening::with_gm();
    for (bytes, is_allowed) in [(0, false), (CLIENT_ID_BYTES, true), (CLIENT_ID_BYTES + 1, false)] {
        let answer = evening.request("GM", wire::play(&"c".repeat(bytes), 1, "roll d6")).last();
        assert_eq!(matches!(answer, Some(Update::Done(_))), is_allowed, "{answer:?}");
    }
    let titled =
        |count| Hub::in_memory(&Options { title: Some("é".repeat(count)), ..Options::default() });
    assert!(titled(TITLE_CHARS).is_ok());
    assert!(titled(TITLE_CHARS + 1).err().unwrap().to_string().contains("at most 200"));
}

#[test]
fn the_last_seat_is_given_and_the_next_is_refused_but_may_watch() {
    let mut hub = capped_hub();
    for number in 1..SEATS {
        Wire::seated(&hub, &format!("Player {number}"));
    }
    let late = Wire::greet(&hub.address, 1, &wire::hello(&hub, "Late"));
    assert!(late.err().unwrap().contains("at most 32 seats"));
    Wire::seated(&hub, "TV");
    let kicked = Wire::seated(&hub, "GM").play("kick Player 31").unwrap();
    hub.code = kicked.split_once("new code: ").map(|(_, code)| code.trim().into());
    Wire::seated(&hub, "Late");
}

#[test]
fn the_last_card_is_made_and_the_next_is_refused_and_long_answers_are_cut() {
    let hub = capped_hub();
    let lines: String = (0..=CARDS).map(|number| format!("thing T{number}\n")).collect();
    let said = hub.play("GM", &lines);
    let refusals: Vec<&str> = said.text.lines().filter(|line| line.starts_with("error:")).collect();
    assert!(refusals.len() == 1 && refusals[0].replace(',', "").contains("20000"), "{refusals:?}");

    let (mut anne, welcome) = Wire::greet(&hub.address, 1, &wire::hello(&hub, "Anne")).unwrap();
    assert_eq!((welcome.cards.len(), welcome.log.len()), (CARDS, LOG_PAGE));
    anne.send(&Request::Typing(Typing { line: "show T".into(), ..Typing::default() })).unwrap();
    let hint = anne.until(|update| if let Update::Hint(hint) = update { Some(hint) } else { None });
    assert_eq!(hint.completions.len(), COMPLETIONS);
    assert!(
        (SEARCH_RESULTS..SEARCH_RESULTS + 3)
            .contains(&anne.play("find T1").unwrap().lines().count())
    );
}

/// Why this address is turned away, if it is.
fn knock(evening: &mut Evening, machine: u8, hello: Hello) -> Option<Why> {
    let id = ConnectionId(u64::MAX);
    let now = evening.now;
    let opened = Event::Opened(id, Some([10, 0, 0, machine].into()));
    let events = [opened, Event::Request(id, Request::Hello(hello)), Event::Closed(id)];
    evening.hub_mut().step(now, events).into_iter().find_map(|said| match said {
        Outgoing::Send(_, Update::TurnedAway(turned_away)) => Some(turned_away.why),
        _ => None,
    })
}

fn with_code(code: &str) -> Hello {
    Hello { code: Some(code.into()), watch: true, ..Hello::default() }
}

#[test]
fn wrong_codes_slow_their_address_alone_and_never_a_token() {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    let right = with_code(evening.hub().code().unwrap());
    let token = evening.clients["Anne"].token.clone();
    for _ in 0..FREE_GUESSES {
        assert_eq!(knock(&mut evening, 1, right.clone()), None);
        assert_eq!(knock(&mut evening, 1, with_code("WOLF-1")), Some(Why::Code));
    }
    assert_eq!(knock(&mut evening, 1, right.clone()), Some(Why::Slow));
    assert_eq!(knock(&mut evening, 2, right.clone()), None);
    assert_eq!(knock(&mut evening, 1, Hello { token, ..Hello::default() }), None);

    let mut guesses_in_an_hour = 0;
    for _ in 0..3600 {
        evening.now += 1;
        guesses_in_an_hour +=
            u64::from(knock(&mut evening, 1, with_code("WOLF-1")) == Some(Why::Code));
    }
    assert!((0..5).contains(&(guesses_in_an_hour - 3600 / LONGEST_GUESS_WAIT_SECONDS)));
    evening.now += LONGEST_GUESS_WAIT_SECONDS;
    let right = with_code(evening.hub().code().unwrap());
    assert_eq!(knock(&mut evening, 1, right), None);
}

#[test]
fn changing_address_buys_a_guesser_only_so_many_guesses() {
    let mut evening = Evening::with_gm();
    let heard = (0..=255)
        .filter(|machine| knock(&mut evening, *machine, with_code("WOLF-1")) == Some(Why::Code));
    assert_eq!(heard.count(), GUESSING_ADDRESSES + FREE_GUESSES as usize);
}

#[test]
fn the_manual_states_every_limit_with_its_figure() {
    let manual = include_str!("../../docs/limits.md").replace(',', "");
    let figure = |value: &str| -> u64 {
        let product = value.trim_start_matches("Duration::from_secs(").trim_end_matches([')', ';']);
        product.split(" * ").map(|factor| factor.replace('_', "").parse::<u64>().unwrap()).product()
    };
    let sources = [
        include_str!("../../hub/src/limits.rs"),
        include_str!("../../packs/src/limits.rs"),
        include_str!("../../play/src/limits.rs"),
        include_str!("../../rules/src/limits.rs"),
    ];
    let source = sources.into_iter().flat_map(str::lines);
    for constant in source.filter_map(|line| line.strip_prefix("pub const ")) {
        let name = constant.split_once(':').unwrap().0;
        let value = constant.split_once("= ").unwrap().1;
        let stated = match figure(value) {
            bytes if bytes % (1 << 20) == 0 => format!("| {} MiB", bytes >> 20),
            figure => format!("| {figure} "),
        };
        let row = manual.lines().find(|row| row.contains(&format!("`{name}`")));
        assert!(row.is_some_and(|row| row.contains(&stated)), "docs/limits.md: {name} is {value}");
    }
}
