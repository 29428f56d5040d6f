//! A seat opens for its owner, and for whoever the host knowingly lets in.

use crate::harness::memory::{Evening, worded};
use crate::harness::script::check;
use garou_protocol::{Hello, Update, Why};

fn as_a_stranger(evening: &mut Evening, device: &str, name: &str) -> Update {
    let code = evening.hub().code().map(str::to_owned);
    evening.hello(device, Hello { name: name.into(), code, ..Hello::default() })
}

fn heard(evening: &Evening, device: &str) -> String {
    evening.clients[device].heard.iter().map(worded).collect()
}

fn last<'a>(evening: &'a Evening, device: &str) -> &'a Update {
    evening.clients[device].heard.last().unwrap()
}

#[test]
fn the_owner_s_return_ends_an_admission() {
    let mut evening: Evening =
        check("Anne> note mine\n@leave Anne\nGM> admit Anne old=keep\nAnne> status");
    assert!(matches!(as_a_stranger(&mut evening, "thief", "Anne"), Update::Waiting(_)));
    assert!(heard(&evening, "GM").contains("no longer held open"));
}

#[test]
fn the_host_is_told_that_the_name_is_here_and_can_refuse() {
    let mut evening: Evening = check("GM> status\nAlex> status\nGM> refuse Alex\nrefused");
    as_a_stranger(&mut evening, "second", "Alex");
    let knock = evening.clients["GM"].status.knocks[0].clone();
    assert!(knock.here && knock.text.contains("Alex is here already"));
    assert!(evening.clients["Alex"].status.knocks.is_empty());
    evening.does("GM", &knock.offers[0].line);
    assert!(matches!(last(&evening, "second"), Update::TurnedAway(away) if away.why == Why::Name));
    assert!(evening.clients["GM"].status.knocks.is_empty());
    assert!(matches!(as_a_stranger(&mut evening, "second", "Alex B"), Update::Welcome(_)));
}

#[test]
fn a_knock_ends_when_the_seat_gives_up_the_name() {
    let mut evening: Evening = check("GM> status\nAlex> note mine");
    as_a_stranger(&mut evening, "second", "Alex");
    evening.does("Alex", "name Alexandra");
    assert!(matches!(last(&evening, "second"), Update::TurnedAway(_)));
}

#[test]
fn the_old_device_is_signed_out_unless_the_host_keeps_it_and_the_seat_is_told() {
    for (line, is_connected, keeps) in [
        ("admit Anne", true, false),
        ("admit Anne", false, false),
        ("admit Anne old=keep", true, true),
        ("admit Anne old=keep", false, true),
        ("admit Anne old=drop", true, false),
        ("admit Anne old=drop", false, false),
    ] {
        let mut evening: Evening = check("GM> status\nAnne> note mine");
        if !is_connected {
            evening.leave("Anne");
        }
        as_a_stranger(&mut evening, "new phone", "Anne");
        evening.does("GM", line);
        evening.does("GM", "whisper Anne: for the owner");
        assert!(heard(&evening, "new phone").contains("for the owner"));
        let old = Hello { token: evening.clients["Anne"].token.clone(), ..Hello::default() };
        evening.crash();
        evening.hello("Anne", old);
        let heard = format!("{:?}", evening.clients["Anne"].heard);
        assert_eq!(heard.contains("for the owner"), keeps, "{line}");
        let told = ["opened at", "opened on another device", "signed this one out"];
        let times: usize = told.iter().map(|words| heard.matches(words).count()).sum();
        assert_eq!(times, usize::from(keeps || is_connected), "{line}");
    }
}

#[test]
fn a_full_name_wins() {
    check::<Evening>(
        "Anne> status
         GM> gm Anne
         Anne> whisper GM: for the host
         + whispers to GM
         Anne> gm GM
         GM> secret npc The Shade
         Marie Claire> status
         Anne> pc Marie
         Anne> pc Claire Roux
         GM> whisper Marie: for her player
         + whispers to Anne
         GM> whisper Claire: for whom
         refused
         + could be the seat Marie Claire
         GM> whisper Marie Claire: for the seat
         + whispers to Marie Claire",
    );
}

#[test]
fn names_that_look_alike_or_like_nothing_are_refused() {
    let mut evening: Evening = check("Anne> status\nPaco> status");
    for name in
        ["\u{410}nne", "\u{3164}", "An\u{3164}ne", "Br\u{443}no", "Расо", "\u{41d}ost", "Anne."]
    {
        let answer = as_a_stranger(&mut evening, "newcomer", name);
        assert!(matches!(answer, Update::TurnedAway(away) if away.why == Why::Name), "{name}");
        assert!(
            !evening.play("Paco", &format!("name {name}")).accepted || name == "Расо",
            "{name}"
        );
        evening.does("Paco", "name Paco");
    }
    for name in ["Иван", "Ann", "Zoë", "李Anna", "🐺", "Ólafur Þór", "Γιάννης K"]
    {
        assert!(matches!(as_a_stranger(&mut evening, name, name), Update::Welcome(_)), "{name}");
    }
}

#[test]
fn a_kicked_seat_is_given_nothing() {
    let mut evening: Evening = check(
        "Bruno> status\nAnne> pc Ada\nGM> secret npc Shade\nGM> npc Hugo\nGM> rule tapestry on\nAnne> scene Dusk\nGM> kick Bruno",
    );
    for line in [
        "whisper Bruno: hello",
        "order Anne, Bruno",
        "hand Ada: Bruno",
        "gm Bruno",
        "reveal Shade to=Bruno",
        "share Hugo: Bruno",
        "pc Eve for=Bruno",
    ] {
        assert!(evening.play("GM", line).text.contains("Bruno was removed"), "{line}");
    }
    evening.does("GM", "admit Bruno");
}

#[test]
fn a_name_that_a_key_would_cut_short_is_refused() {
    check::<Evening>(
        "GM> npc Agent line=2
         refused
         + line=
         GM> place Room from=A
         refused
         GM> problem Door with=force
         refused
         GM> place Room x=2
         GM> fact Room x=2: is usable",
    );
}
