//! Races between the user and the hub.

use super::*;

#[test]
fn a_late_refusal_does_not_replace_the_next_line() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("show hugi");
    rig.types("say hel");
    rig.screen.receive(Update::Refused(Refused {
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
    rig.screen.receive(Update::Confirm(Confirm { id, text: "Sure?".into() }));
    let text = rig.text();
    assert!(text.contains("Not done yet") && !text.contains("Enter: yes"), "{text}");
    rig.sent();
    rig.screen.input(Key::Enter);
    assert!(matches!(&rig.sent()[..], [Request::Play(play)] if play.line == "say wait"));
}

#[test]
fn a_question_goes_as_soon_as_enter_would_do_something_else() {
    for key in [Key::Text("np".into()), Key::Up, Key::Tab, Key::Search] {
        let mut rig = seated(Vec::new());
        let id = rig.plays("unmask scarred");
        rig.screen.receive(Update::Confirm(Confirm { id, text: "Sure?".into() }));
        assert!(rig.text().contains("Sure?"));
        rig.screen.input(key.clone());
        assert!(!rig.text().contains("Sure?"), "{key:?}");
    }
}

#[test]
fn a_question_stands_while_its_answer_is_typed() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("unmask scarred");
    rig.screen.receive(Update::Confirm(Confirm { id, text: "Sure?".into() }));
    rig.types("ye");
    assert!(rig.text().contains("Sure?"));
    rig.screen.input(Key::Enter);
    assert!(
        matches!(&rig.played()[..], [play] if play.line == "unmask scarred" && !play.ask_first)
    );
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
        rig.screen.receive(Update::Hint(Box::new(Hint {
            count: typing.count,
            completions,
            ..Hint::default()
        })));
    }
    assert_eq!(rig.screen.composer.prompt().text(), "face!");
}

#[test]
fn what_is_typed_after_a_tab_shows_before_the_hub_has_answered() {
    let mut rig = seated(Vec::new());
    for key in [Key::Text("f mi".into()), Key::Tab, Key::Text(" d88".into()), Key::Backspace] {
        rig.screen.input(key);
    }
    assert!(!rig.screen.queue.is_empty());
    assert!(rig.text().contains("> f mi d8 "), "{}", rig.text());
}

#[test]
fn an_enter_from_before_a_question_neither_answers_nor_hides_it() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("loop");
    rig.screen.input(Key::Enter);
    rig.screen.receive(Update::Confirm(Confirm { id, text: "Sure?".into() }));
    assert!(rig.text().contains("[Enter: yes]") && rig.sent().is_empty());
}

#[test]
fn a_tab_that_the_hub_never_answers_sends_no_half_line() {
    let mut rig = seated(Vec::new());
    for key in [Key::Text("f mi".into()), Key::Tab, Key::Text(" d8".into()), Key::Enter] {
        rig.screen.input(key);
    }
    rig.screen.release_all_keys();
    assert_eq!(rig.screen.composer.prompt().text(), "f mi d8");
    assert!(!rig.sent().iter().any(|request| matches!(request, Request::Play(_))));
}

#[test]
fn arrivals_do_not_scroll_a_reader_or_cover_their_page() {
    let mut rig = seated((0..100).map(|number| entry(&format!("entry {number}."))).collect());
    rig.screen.input(Key::Scroll(-1));
    rig.text();
    rig.screen.input(Key::Scroll(-30));
    let before = rig.text();
    assert!(before.contains("entry 69.") && !before.contains("entry 70."));
    rig.hears(Entry { kind: "loop".into(), details: vec![words("who died")], ..entry("again") });
    let after = rig.text();
    let (log_before, _) = before.split_once("more below").unwrap();
    let (log_after, _) = after.split_once("new below").unwrap();
    assert_eq!(log_after.replace('*', " "), log_before);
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
