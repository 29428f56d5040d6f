//! What a client that asks to be lean is sent. The simulator checks what it makes of it.

use crate::harness::memory::{Evening, worded};
use garou_hub::trial::{ConnectionId, Event, Outgoing};
use garou_protocol::lean::{Held, bucket_sums, checksum, checksum_of, patched};
use garou_protocol::{Encoding, Hello, Request, Update, WantedPanel};

fn town() -> Evening {
    let mut evening = Evening::with_gm();
    for card in 0..60 {
        evening.does("GM", &format!("npc Person {card}: rings the bell at ten"));
        evening.does("GM", &format!("possibility Person {card}: goes out time=+{}", card * 5 + 1));
        evening.does("GM", &format!("secret Person {card}: grows sneezewort"));
    }
    evening.does("Anne", "whisper GM: feverfew");
    evening
}

fn lean(evening: &Evening, seat: &str) -> Hello {
    Hello { token: evening.clients[seat].token.clone(), lean: true, ..Hello::default() }
}

fn bytes(updates: &[Update]) -> usize {
    updates.iter().map(|update| Encoding::MessagePack.encode(update).len()).sum()
}

#[test]
fn nothing_that_is_compressed_is_a_secret() {
    let mut evening = town();
    evening.does("GM", "secret possibility Person 3: picks sneezewort time=23:00");
    let id = ConnectionId(99);
    let now = evening.now;
    let hello = Hello { gzip: true, ..lean(&evening, "GM") };
    let timeline =
        Request::Panel(WantedPanel { name: "timeline".into(), ..WantedPanel::default() });
    let opening = [Event::Opened(id, None), Event::Speaks(id, Encoding::Json)];
    let requests = [Request::Hello(hello), timeline].map(|request| Event::Request(id, request));
    let mut compressed = String::new();
    let mut plain = String::new();
    for said in evening.hub_mut().step(now, opening.into_iter().chain(requests)) {
        match said {
            Outgoing::Gzipped(_, bytes) => {
                compressed += &format!("{:?}", Encoding::Json.update(&bytes).unwrap())
            }
            other => plain += &format!("{other:?}"),
        }
    }
    assert!(compressed.contains("rings the bell"));
    for secret in ["grows sneezewort", "picks sneezewort", "feverfew"] {
        assert!(plain.contains(secret) && !compressed.contains(secret), "{secret}");
    }
}

#[test]
fn a_client_that_comes_back_is_sent_only_the_card_that_changed() {
    let mut evening = town();
    let held = Held {
        cards: bucket_sums(evening.clients["Anne"].cards.values(), 1_000),
        ..Held::default()
    };
    evening.does("GM", "fact Person 7: limps");
    evening.does("GM", "secret Person 8: howls");
    evening.crash();
    evening.hello("phone", Hello { held, ..lean(&evening, "Anne") });
    let sent = evening.clients["phone"].heard.iter().flat_map(|update| match update {
        Update::PublicSnapshot(snapshot) => &snapshot.cards[..],
        _ => &[],
    });
    assert_eq!(Vec::from_iter(sent.map(|card| &card.name)), ["Person 7"]);
}

#[test]
fn a_panel_comes_as_its_changes() {
    let mut evening = town();
    evening.hello("phone", lean(&evening, "Anne"));
    let mut held = String::new();
    let sizes = ["roll d6", "possibility Person 7: comes home time=23:00"].map(|line| {
        evening.does("GM", line);
        let wanted =
            WantedPanel { name: "timeline".into(), words: String::new(), held: checksum(&held) };
        let answer = evening.request("phone", Request::Panel(wanted));
        let [Update::PanelPatch(changes)] = answer else { panic!("{answer:?}") };
        held = patched(&held, &changes.patch);
        bytes(answer)
    });
    assert_eq!(held, serde_json::to_string(&evening.panel("Anne", "timeline", "")).unwrap());
    assert!(sizes[0] > 5_000 && sizes[1] < 500, "{sizes:?}");
}

#[test]
fn a_seat_whose_welcome_was_lost_opens_to_its_claim_alone_and_not_for_long() {
    let mut evening = Evening::with_gm();
    evening.join("GM");
    let code = evening.hub().code().map(str::to_owned);
    let is_seated = |evening: &mut Evening, claim: &str| {
        let hello = Hello {
            name: "Anne".into(),
            code: code.clone(),
            claim: Some(claim.repeat(20)),
            ..Hello::default()
        };
        let answer = evening.hello("phone", hello);
        evening.leave("phone");
        matches!(answer, Update::Welcome(_))
    };
    assert_eq!(["a", "b", "a"].map(|claim| is_seated(&mut evening, claim)), [true, false, true]);
    evening.now += 601;
    assert!(!is_seated(&mut evening, "a"));
}

#[test]
fn a_card_on_a_screen_lists_only_the_latest_deaths_and_show_has_them_all() {
    let mut evening = Evening::with_gm();
    evening.does("GM", "npc Odile");
    for night in 1..=20 {
        evening.does("GM", &format!("death Odile: way {night}. once=yes"));
        evening.does("GM", "loop");
    }
    let rows = &evening.clients["GM"].cards.values().next().unwrap().rows;
    let rows = Vec::from_iter(rows.iter().map(|row| garou_protocol::plain(&row.text)));
    assert!(
        rows.len() == 7 && rows[1].starts_with("14 more") && rows[2].contains("way 16."),
        "{rows:?}"
    );
    assert_eq!(evening.does("GM", "show Odile").matches("way ").count(), 20);
}

#[test]
fn an_entry_is_left_out_only_if_it_is_held_word_for_word() {
    let mut evening = Evening::with_gm();
    evening.does("Anne", "say first");
    evening.does("Anne", "say second");
    let mut log = evening.fresh_welcome("Anne").log;
    log.last_mut().unwrap().who = "as before a retraction".into();
    let held = Held { log: log.iter().map(checksum_of).collect(), ..Held::default() };
    evening.hello("phone", Hello { held, ..lean(&evening, "Anne") });
    let Update::PublicSnapshot(snapshot) = &evening.clients["phone"].heard[1] else {
        panic!("no snapshot")
    };
    assert_eq!(
        Vec::from_iter(snapshot.entries.iter().map(|entry| &entry.id)),
        [&log.last().unwrap().id]
    );
}

#[test]
fn an_older_garou_is_seated_and_told_once_to_update() {
    let mut evening = Evening::with_gm();
    evening.join("Anne");
    let token = evening.clients["Anne"].token.clone();
    let sent = serde_json::json!({"type": "hello", "token": token, "lean": true, "parts": true});
    let Ok(Request::Hello(older)) = Encoding::Json.request(sent.to_string().as_bytes()) else {
        panic!("no hello")
    };
    for (device, hello, times_told) in [("older", older, 1), ("newer", lean(&evening, "Anne"), 0)] {
        evening.hello(device, hello);
        evening.does(device, "roll d6");
        let heard: String = evening.clients[device].heard.iter().map(worded).collect();
        let told = heard.matches("Your Garou is older than the host's. Update it.").count();
        assert_eq!(told, times_told, "{heard}");
    }
}
