//! Races between the user and the hub, which only a scripted hub can stage.

use super::*;
use garou_protocol::{
    Completion, Confirm, Done, Effect, Entry, Hello, Knock, News, Refused, Request, Span, Status,
    WayIn, Welcome,
};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub struct Rig {
    pub screen: TableScreen,
    requests: UnboundedReceiver<Request>,
}

impl Rig {
    pub fn new(hello: Hello, look: Look, welcome: Welcome) -> Self {
        let (sender, requests) = unbounded_channel();
        let connection = Connection::local((sender, unbounded_channel().1), hello, None);
        let mut screen = TableScreen::new(connection, Opening::default(), look);
        screen.hear(Update::Welcome(Box::new(welcome)));
        Self { screen, requests }
    }

    pub fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.screen.paint(frame)).unwrap().buffer.clone()
    }

    pub fn sent(&mut self) -> Vec<Request> {
        self.screen.connection.flush();
        std::iter::from_fn(|| self.requests.try_recv().ok()).collect()
    }

    fn text(&mut self) -> String {
        self.buffer(80, 24).content.iter().map(|cell| cell.symbol()).collect()
    }

    fn types(&mut self, text: &str) {
        self.screen.input(Key::Text(text.into()));
    }

    fn plays(&mut self, line: &str) -> garou_protocol::ActId {
        self.types(line);
        self.screen.input(Key::Enter);
        let Some(Request::Play(play)) = self.sent().pop() else { panic!("{line} was not sent") };
        play.id
    }

    fn hears(&mut self, entry: Entry) {
        self.screen.hear(Update::News(Box::new(News { entries: vec![entry], ..News::default() })));
    }
}

fn welcome(status: Status) -> Update {
    Update::Welcome(Box::new(Welcome { status, ..Welcome::default() }))
}

fn offer(label: &str, line: &str) -> Offer {
    Offer { label: label.into(), line: line.into(), ready: true, ..Offer::default() }
}

fn words(text: &str) -> Vec<Span> {
    vec![Span { text: text.into(), ..Span::default() }]
}

fn entry(text: &str) -> Entry {
    Entry { who: "Bruno".into(), text: words(text), ..Entry::default() }
}

fn seated(log: Vec<Entry>) -> Rig {
    let look = Look { colour: true, ascii: false, mouse: true };
    Rig::new(Hello::default(), look, Welcome { log, ..Welcome::default() })
}

#[test]
fn the_curtain_hides_everything_at_once_even_offline() {
    let mut rig = seated(vec![Entry { privacy: "secret".into(), ..entry("wolfsbane") }]);
    rig.plays("secret hugo: festering");
    rig.screen.connection.client.link_down();
    rig.screen.happened(Event::Offline).unwrap();
    rig.types("secret hugo: cassock");
    assert!(rig.text().contains("wolfsbane"));
    rig.screen.input(Key::Curtain);
    rig.screen.input(Key::Up);
    let hidden = rig.text();
    assert!(
        !["wolfsbane", "festering", "cassock"].iter().any(|word| hidden.contains(word)),
        "{hidden}"
    );
    rig.screen.input(Key::Curtain);
    assert!(rig.text().contains("> secret hugo: cassock"));
}

#[test]
fn an_answer_that_crosses_the_curtain_is_never_shown() {
    let mut rig = seated(Vec::new());
    let (read, typo) = (rig.plays("show hugo"), rig.plays("secrt cassock"));
    rig.screen.input(Key::Curtain);
    rig.screen.hear(Update::Done(Box::new(Done {
        id: read,
        lines: vec![words("festering")],
        ..Done::default()
    })));
    rig.screen.hear(Update::Refused(Refused { id: typo, ..Refused::default() }));
    let mut welcome = Welcome::default();
    welcome.status.curtain = true;
    rig.screen.hear(Update::Welcome(Box::new(welcome)));
    let text = rig.text();
    assert!(!text.contains("festering") && !text.contains("cassock"), "{text}");
}

#[test]
fn a_late_refusal_does_not_replace_the_next_line() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("show hugi");
    rig.types("say hel");
    rig.screen.hear(Update::Refused(Refused {
        id,
        text: "No such card.".into(),
        offers: Vec::new(),
    }));
    let text = rig.text();
    assert!(text.contains("> say hel") && text.contains("show hugi  No such card."), "{text}");
}

#[test]
fn a_late_question_is_not_confirmed_by_the_next_line() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("unmask scarred");
    rig.types("say wait");
    rig.screen.hear(Update::Confirm(Confirm { id, text: "Sure?".into() }));
    rig.sent();
    rig.screen.input(Key::Enter);
    assert!(matches!(&rig.sent()[..], [Request::Play(play)] if play.line == "say wait"));
}

#[test]
fn a_quick_tab_completes_the_line_as_it_is_and_keeps_later_keys_in_order() {
    let mut rig = seated(Vec::new());
    for key in [Key::Text("f".into()), Key::Text("ac".into()), Key::Tab, Key::Text("!".into())] {
        rig.screen.input(key);
    }
    for _ in 0..2 {
        let Some(Request::Typing(typing)) = rig.sent().pop() else { panic!("no question") };
        let completions =
            vec![Completion { text: format!("{}e", typing.line), ..Completion::default() }];
        rig.screen.hear(Update::Hint(Box::new(Hint {
            count: typing.count,
            completions,
            ..Hint::default()
        })));
    }
    assert_eq!(rig.screen.prompt.text(), "face!");
}

#[test]
fn what_is_typed_after_a_tab_shows_before_the_hub_has_answered() {
    let mut rig = seated(Vec::new());
    for key in [Key::Text("f mi".into()), Key::Tab, Key::Text(" d88".into()), Key::Backspace] {
        rig.screen.input(key);
    }
    assert!(rig.screen.is_holding_keys());
    assert!(rig.text().contains("> f mi d8 "), "{}", rig.text());
}

#[test]
fn an_enter_from_before_a_question_neither_answers_nor_hides_it() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("loop");
    rig.screen.input(Key::Enter);
    rig.screen.hear(Update::Confirm(Confirm { id, text: "Sure?".into() }));
    assert!(rig.text().contains("[Enter: yes]") && rig.sent().is_empty());
}

#[test]
fn a_tab_that_the_hub_never_answers_sends_no_half_line() {
    let mut rig = seated(Vec::new());
    for key in [Key::Text("f mi".into()), Key::Tab, Key::Text(" d8".into()), Key::Enter] {
        rig.screen.input(key);
    }
    rig.screen.release_keys(true);
    assert_eq!(rig.screen.prompt.text(), "f mi d8");
    assert!(!rig.sent().iter().any(|request| matches!(request, Request::Play(_))));
}

#[test]
fn arrivals_do_not_scroll_a_reader_or_cover_their_page() {
    let mut rig = seated((0..100).map(|number| entry(&format!("entry {number}."))).collect());
    rig.text();
    rig.screen.input(Key::Scroll(-30));
    let before = rig.text();
    assert!(before.contains("entry 69.") && !before.contains("entry 70."));
    rig.hears(Entry { kind: "loop".into(), details: vec![words("who died")], ..entry("again") });
    let after = rig.text();
    assert_eq!(
        after.split_once("new below").unwrap().0.replace('*', " "),
        before.split_once("more below").unwrap().0
    );
}

#[test]
fn the_reset_is_not_shown_twice_when_play_goes_on_behind_it() {
    let mut rig = seated(Vec::new());
    let details = vec![words("who died")];
    rig.hears(Entry { id: "1".into(), kind: "loop".into(), details, ..entry("again") });
    rig.hears(entry("wakes"));
    assert!(rig.text().contains("wakes"));
    assert_eq!(rig.text().matches("who died").count(), 1);
    rig.screen.input(Key::Esc);
    assert_eq!(rig.text().matches("who died").count(), 1);
}

#[test]
fn the_reset_leaves_the_line_alone() {
    let mut rig = seated(Vec::new());
    rig.types("fact hu");
    rig.hears(Entry { kind: "loop".into(), details: vec![words("who died")], ..entry("again") });
    rig.types("go");
    let text = rig.text();
    assert!(text.contains("│ who died") && text.contains("> fact hugo"), "{text}");
}

#[test]
fn what_was_typed_during_one_view_is_hidden_from_the_next() {
    let mut rig = seated(Vec::new());
    let viewing = |seat: &str| welcome(Status { viewing: Some(seat.into()), ..Status::default() });
    rig.types("secret hugo: cassock");
    rig.screen.hear(viewing("Anne"));
    rig.plays("show diary");
    rig.types("find poison");
    rig.screen.hear(viewing("Bruno"));
    for _ in 0..3 {
        let text = rig.text();
        assert!(!["cassock", "diary", "poison"].iter().any(|word| text.contains(word)), "{text}");
        rig.screen.input(Key::Up);
    }
    rig.screen.hear(welcome(Status::default()));
    assert!(rig.text().contains("> secret hugo: cassock"));
}

#[test]
fn the_invitation_shows_knocks_and_nothing_else_of_the_hosts() {
    let mut rig = seated(Vec::new());
    let mut status = Status { offers: vec![offer("wolfsbane", "reveal")], ..Status::default() };
    rig.screen.hear(welcome(status.clone()));
    let id = rig.plays("invite");
    rig.types("secret hugo: cassock");
    let invitation = Invitation { ways: vec![WayIn::default()], ..Invitation::default() };
    let effect = Some(Effect::Invite(invitation));
    rig.screen.hear(Update::Done(Box::new(Done { id, effect, ..Done::default() })));
    rig.screen.input(Key::FirstOffer);
    assert!(!rig.sent().iter().any(|request| matches!(request, Request::Play(_))));
    let offers = vec![offer("refuse", "refuse Alex")];
    status.knocks = vec![Knock { text: "Alex is here.".into(), offers, ..Knock::default() }];
    rig.screen.hear(Update::News(Box::new(News { status: Some(status), ..News::default() })));
    let text = rig.text();
    assert!(text.contains("Alex is here.") && text.contains("[refuse]"), "{text}");
    assert!(!text.contains("cassock") && !text.contains("wolfsbane"), "{text}");
}

#[test]
fn a_hub_that_sends_only_the_names_of_those_who_knock_gets_an_offer_to_admit() {
    let mut rig = seated(Vec::new());
    rig.screen.hear(welcome(Status { knocking: vec!["Anne".into()], ..Status::default() }));
    assert!(rig.text().contains("[admit Anne]"));
}
