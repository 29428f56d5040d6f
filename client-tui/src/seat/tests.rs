use super::*;
use garou_protocol::{Done, Entry, ExportFile, Span};

const START: Duration = Duration::ZERO;

fn greeting(id: &str) -> Update {
    Update::Table(Greeting { id: id.into(), ..Greeting::default() })
}

fn entries(ids: &[&str]) -> Vec<Entry> {
    ids.iter().map(|&id| Entry { id: id.into(), ..Entry::default() }).collect()
}

fn welcome(log: &[&str]) -> Update {
    let token = Some("token".into());
    Update::Welcome(Box::new(Welcome { token, log: entries(log), ..Welcome::default() }))
}

/// Returns the hello that was sent, and what the welcome meant.
fn link(client: &mut Client, log: &[&str]) -> (Hello, Event) {
    client.link_up(START);
    assert_eq!(client.receive(greeting("t"), START), Some(Event::Greeted));
    client.say_hello(None);
    let Some(Request::Hello(hello)) = client.next_request() else { panic!("no hello") };
    (hello, client.receive(welcome(log), START).unwrap())
}

fn seated() -> Client {
    let mut client = Client::new(Hello::default(), "c".into());
    link(&mut client, &["1", "2"]);
    client
}

fn line(text: &str) -> Play {
    Play { line: text.into(), ..Play::default() }
}

fn sent(client: &mut Client) -> Vec<Request> {
    std::iter::from_fn(|| client.next_request()).collect()
}

#[test]
fn only_unanswered_acts_are_sent_again_and_with_their_ids() {
    let mut client = seated();
    let id = client.play(line("roll d4")).unwrap();
    client.play(line("roll d6")).unwrap();
    let first = sent(&mut client);
    client.receive(Update::Done(Box::new(Done { id, ..Done::default() })), START);
    client.link_down();
    let (hello, _) = link(&mut client, &[]);
    assert_eq!(hello.token.as_deref(), Some("token"));
    assert_eq!(sent(&mut client), first[1..]);
}

#[test]
fn a_second_welcome_on_one_link_resends_nothing() {
    let mut client = seated();
    client.play(line("view Anne")).unwrap();
    sent(&mut client);
    assert_eq!(client.receive(welcome(&[]), START), Some(Event::Replaced));
    assert_eq!(sent(&mut client), []);
}

#[test]
fn a_return_tells_what_was_missed() {
    let (_, event) = link(&mut seated(), &["2", "3", "4"]);
    assert_eq!(event, Event::Returned { missed: entries(&["3", "4"]), whole: true });
}

#[test]
fn another_table_at_the_same_address_is_told_nothing() {
    let mut client = seated();
    client.link_up(START);
    client.play(line("secret roll d6")).unwrap();
    assert_eq!(client.receive(greeting("other"), START), Some(Event::Offline));
    assert_eq!(sent(&mut client), []);
}

#[test]
fn a_silent_link_is_pinged_and_then_given_up_within_three_seconds() {
    let mut client = seated();
    assert!(client.tick(client.deadline().unwrap()));
    assert_eq!(sent(&mut client), [Request::Ping]);
    let end = client.deadline().unwrap();
    assert!(end < Duration::from_secs(3));
    assert!(!client.tick(end));
    assert!(!client.is_seated());
}

#[test]
fn a_link_that_keeps_dying_is_given_up_as_quickly_each_time() {
    let mut client = seated();
    for _ in 0..3 {
        client.tick(client.deadline().unwrap());
        assert_eq!(client.deadline(), Some(PING_AFTER + PATIENCE));
        assert!(!client.tick(PING_AFTER + PATIENCE));
        link(&mut client, &[]);
    }
}

#[test]
fn a_client_that_was_suspended_pings_before_it_gives_up() {
    assert!(seated().tick(Duration::from_secs(3600)));
}

#[test]
fn a_curtain_drawn_offline_is_in_the_next_hello() {
    let mut client = seated();
    client.link_down();
    client.set_curtain(true);
    assert!(link(&mut client, &[]).0.curtain);
}

#[test]
fn once_it_has_a_token_a_seat_never_sends_the_key_or_the_code_again() {
    let hello = Hello { key: Some("key".into()), code: Some("code".into()), ..Hello::default() };
    let mut client = Client::new(hello.clone(), "me".into());
    assert_eq!(link(&mut client, &[]).0, Hello { lean: true, ..hello });
    let (again, _) = link(&mut client, &[]);
    assert!(again.token.is_some() && again.key.is_none() && again.code.is_none(), "{again:?}");
}

#[test]
fn a_line_too_large_for_a_message_is_never_sent() {
    let mut client = seated();
    assert_eq!(client.play(line(&"x".repeat(MAX_REQUEST_BYTES))), Err(TooLarge));
    assert_eq!((client.unanswered(), sent(&mut client)), (0, vec![]));
}

#[test]
fn a_return_names_the_newest_entry_and_learns_that_the_table_went_back() {
    let mut client = seated();
    assert_eq!(link(&mut client, &["1", "2"]).0.newest.as_deref(), Some("2"));
    client.link_down();
    let older = Welcome { went_back: true, log: entries(&["1"]), ..Welcome::default() };
    assert_eq!(client.receive(Update::Welcome(Box::new(older)), START), Some(Event::WentBack));
    assert_eq!(client.table().log, entries(&["1"]));
}

#[test]
fn a_long_answer_is_joined_from_the_parts_of_one_link() {
    let mut client = seated();
    let id = client.play(line("export")).unwrap();
    let words = |text: &str| vec![Span { text: text.into(), ..Span::default() }];
    let part = |text: &str| {
        Update::Part(Part { id: id.clone(), lines: vec![words(text)], content: text.into() })
    };
    let done = |lines: &[&str], content: &str| {
        let file = ExportFile { content: content.into(), ..ExportFile::default() };
        let lines = lines.iter().map(|text| words(text)).collect();
        Box::new(Done {
            id: id.clone(),
            lines,
            effect: Some(Effect::Save(file)),
            ..Done::default()
        })
    };
    client.receive(part("lost"), START);
    link(&mut client, &[]);
    assert_eq!([part("a"), part("b")].map(|part| client.receive(part, START)), [None, None]);
    let Some(Event::Done(_, whole)) = client.receive(Update::Done(done(&["c"], "c")), START) else {
        panic!("no answer")
    };
    assert_eq!(whole, done(&["a", "b", "c"], "abc"));
}

#[test]
fn a_retraction_that_was_missed_may_be_of_ones_own_line() {
    let mut table = Table { log: entries(&["1", "2", "3"]), ..Table::default() };
    table.log[1].kind = "retract".into();
    for (first, may) in [(None, false), (Some("3"), false), (Some("2"), true), (Some("0"), true)] {
        table.missed_from = first.map(str::to_owned);
        assert_eq!(Event::Arrived { notices: Vec::new() }.own_line_may_be_retracted(&table), may);
    }
    for (from, whole, may) in [(2, true, false), (1, true, true), (2, false, true)] {
        let returned = Event::Returned { missed: table.log[from..].to_vec(), whole };
        assert_eq!(returned.own_line_may_be_retracted(&table), may);
    }
}
