//! What the room must not see.

use super::*;
use crate::seat::Event;

#[test]
fn the_curtain_hides_everything_at_once_even_offline() {
    let mut rig = seated(vec![Entry { privacy: "secret".into(), ..entry("wolfsbane") }]);
    rig.plays("secret hugo: festering");
    rig.screen.connection.client.link_down();
    rig.screen.handle(Event::Offline).unwrap();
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
    let read = rig.plays("show hugo");
    let typo = rig.plays("secrt cassock");
    rig.screen.input(Key::Curtain);
    rig.screen.receive(Update::Done(Box::new(Done {
        id: read,
        lines: vec![words("festering")],
        ..Done::default()
    })));
    rig.screen.receive(Update::Refused(Refused { id: typo, ..Refused::default() }));
    let mut welcome = Welcome::default();
    welcome.status.curtain = true;
    rig.screen.receive(Update::Welcome(Box::new(welcome)));
    let text = rig.text();
    assert!(!text.contains("festering") && !text.contains("cassock"), "{text}");
}

#[test]
fn what_was_typed_during_one_view_is_hidden_from_the_next() {
    let mut rig = seated(Vec::new());
    let viewing = |seat: &str| welcome(Status { viewing: Some(seat.into()), ..Status::default() });
    rig.types("secret hugo: cassock");
    rig.screen.receive(viewing("Anne"));
    rig.plays("show diary");
    rig.types("find poison");
    rig.screen.receive(viewing("Bruno"));
    for _ in 0..3 {
        let text = rig.text();
        assert!(!["cassock", "diary", "poison"].iter().any(|word| text.contains(word)), "{text}");
        rig.screen.input(Key::Up);
    }
    rig.screen.receive(welcome(Status::default()));
    assert!(rig.text().contains("> secret hugo: cassock"));
}

#[test]
fn the_invitation_shows_knocks_and_nothing_else_of_the_hosts() {
    let mut rig = seated(Vec::new());
    let mut status = Status { offers: vec![offer("wolfsbane", "reveal")], ..Status::default() };
    rig.screen.receive(welcome(status.clone()));
    rig.text();
    let id = rig.plays("invite");
    rig.types("secret hugo: cassock");
    let invitation = Invitation { ways: vec![WayIn::default()], ..Invitation::default() };
    let effect = Some(Effect::Invite(invitation));
    rig.screen.receive(Update::Done(Box::new(Done { id, effect, ..Done::default() })));
    rig.screen.input(Key::FirstOffer);
    assert!(!rig.sent().iter().any(|request| matches!(request, Request::Play(_))));
    let offers = vec![offer("refuse", "refuse Alex")];
    status.knocks = vec![Knock { text: "Alex is here.".into(), offers, ..Knock::default() }];
    rig.screen.receive(Update::News(Box::new(News { status: Some(status), ..News::default() })));
    let text = rig.text();
    assert!(text.contains("Alex is here.") && text.contains("[refuse]"), "{text}");
    assert!(!text.contains("cassock") && !text.contains("wolfsbane"), "{text}");
}

#[test]
fn a_form_sent_offline_waits_behind_the_curtain_and_comes_back() {
    let catalogue = vec![verb("secret")];
    let table = |curtain| {
        let status = Status { curtain, ..Status::default() };
        Update::Welcome(Box::new(Welcome {
            catalogue: catalogue.clone(),
            status,
            ..Welcome::default()
        }))
    };
    let mut rig = seated(Vec::new());
    rig.screen.receive(table(false));
    rig.screen.connection.client.link_down();
    rig.screen.act(Action::Verb("secret".into()));
    rig.types("cassock");
    rig.presses(&[Key::Enter, Key::Curtain]);
    rig.screen.receive(table(true));
    let id = rig.played().remove(0).id;
    rig.screen.receive(Update::Refused(Refused { id, ..Refused::default() }));
    assert!(!rig.text().contains("cassock"));
    rig.screen.input(Key::Curtain);
    rig.screen.receive(table(false));
    assert!(rig.text().contains("cassock") && rig.text().contains("[do it]"));
}

#[test]
fn anothers_retraction_takes_the_hubs_words_and_leaves_ones_own() {
    let mut rig = seated(Vec::new());
    let id = rig.plays("show hugo");
    let offers = vec![offer("wolfsbane", "strike")];
    rig.learns(Status { offers, ..Status::default() });
    let done = Done { id, lines: vec![words("wolfsbane")], ..Done::default() };
    rig.screen.receive(Update::Done(Box::new(done)));
    assert_eq!(rig.text().matches("wolfsbane").count(), 2);
    let retracted = Welcome { seat: Some(1), retracted: Some(2), ..Welcome::default() };
    rig.screen.receive(Update::Welcome(Box::new(retracted)));
    rig.screen.input(Key::Up);
    assert!(!rig.text().contains("wolfsbane") && rig.text().contains("> show hugo"));
}

#[test]
fn a_row_says_its_privacy_whatever_its_words() {
    let row = |text: &str, privacy: &str| CardRow {
        text: words(text),

        privacy: privacy.into(),
        ..CardRow::default()
    };
    let rows = vec![row("forged a banknote", "secret"), row("owes me", "note")];
    let cards = vec![Card { name: "Hugo".into(), rows, ..Card::default() }];
    let mut rig = seated(Vec::new());
    rig.screen.receive(Update::Welcome(Box::new(Welcome { cards, ..Welcome::default() })));
    rig.screen.act(Action::Card(String::new()));
    let text = rig.text();
    assert!(text.contains("banknote  secret") && text.contains("owes me  note"), "{text}");
}
