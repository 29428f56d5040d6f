//! Handing what was chosen, by whichever of the three ways, to the part that does it.

use super::{
    TableScreen,
    composer::{Confirmation, Feedback},
    menus,
    moves::{self, Taken},
    overlays::{Answer, AnswerKind, Menu, MenuKind},
    own_lines,
    passage::Passage,
};
use crate::{
    learn::SKIP,
    notes,
    screen::{action::Action, key::Key, page::Page},
    seat::Leaving,
};
use garou_protocol::{Offer, Play, PutAway, Request, WantedPanel};

impl TableScreen {
    pub(super) fn act(&mut self, action: Action) {
        if !matches!(action, Action::Press(Key::Esc) | Action::Tick(_)) {
            self.overlays.menu = None;
        }
        let table = self.connection.client.table();
        let mut play = None;
        match action {
            Action::Press(key) => self.press(key),

            Action::Offer(offer) => play = self.take_offer(offer),
            Action::Move(index) => self.take_move(index),
            Action::BeginLine(line) => self.composer.begin_line(line),
            Action::Fill(offer) => self.composer.fill(&offer),
            Action::Reword(line) => self.composer.reword(&line),
            Action::Verb(verb) => play = self.composer.choose_verb(table, verb),
            Action::Field(index) => self.composer.focus_field(index),
            Action::Pick(index) => self.composer.pick_value(index),
            Action::SendLine if Passage::is_opened_by(self.composer.prompt().text()) => {
                self.open_passage()
            }
            Action::SendLine => play = self.composer.send_line(table),
            Action::SendPassage(line) => play = Some(self.composer.send_passage(table, line)),
            Action::Submit => play = self.composer.submit(table),
            Action::GoAhead(agreed) => play = Some(Play { ask_first: false, ..agreed }),
            Action::ActAs(card) => self.composer.acting.card = card,

            Action::Menu => self.open_menu(menus::main(self.view())),
            Action::MoreMoves => self.open_more_moves(),
            Action::Verbs(group) => self.open_menu(menus::verbs(table, &group)),
            Action::ScreenMenu => self.open_menu(menus::screen(self.view(), self.look.mouse)),
            Action::Submenu { title, choices } => {
                self.open_menu(Menu::new(MenuKind::Selection, title, choices))
            }
            Action::Tick(index) => self.overlays.tick(index),
            Action::ActionsOf { panel, words } => self.ask_for_menu(panel, words),
            Action::PutAway(id) => _ = self.connection.client.ask(Request::PutAway(PutAway { id })),
            Action::Read { title, lines } => {
                self.overlays.answer = Some(Answer::new(AnswerKind::Lines, title, lines))
            }

            Action::Open(page) => self.go_to(page),
            Action::Card(id) if self.tabs.shows_card(table, &id) => self.open_selections_menu(),
            Action::Card(id) => self.open_card(id),
            Action::Row(index) => self.open_row(index),
            Action::Place(card) => self.open_place(card),
            Action::Night(words) => self.tabs.show_night(words),

            Action::Mouse(on) => self.look.mouse = on,
            Action::Guide(on) => self.shows_guide = on,
            Action::Quit(leaving) => self.quit(leaving),
            Action::ChooseHowToLeave => self.choose_how_to_leave(),
            Action::Leave(leaving) => self.leaving = Some(leaving),
        }
        if let Some(play) = play {
            self.send(play);
        }
    }

    fn take_offer(&mut self, offer: Offer) -> Option<Play> {
        if !offer.ready {
            // The invitation would cover its form.
            self.overlays.invitation = None;
        }
        self.last_offer = Some(offer.clone());
        self.composer.take_offer(self.connection.client.table(), offer)
    }

    pub(super) fn open_passage(&mut self) {
        self.passage.open(self.composer.prompt().text());
        self.composer.clear_line();
    }

    fn open_menu(&mut self, menu: Menu) {
        self.overlays.menu = Some(menu);
    }

    fn open_selections_menu(&mut self) {
        self.overlays.menu = menus::selection(self.connection.client.table(), &self.tabs);
    }

    fn ask_for_menu(&mut self, panel: &str, words: String) {
        let wanted = WantedPanel { name: panel.into(), words, held: 0 };
        self.overlays.awaits_menu = self.connection.client.ask(Request::Panel(wanted));
    }

    fn take_move(&mut self, index: usize) {
        if self.moves.choose(index) {
            self.take_chosen_move();
        }
    }

    pub(super) fn take_chosen_move(&mut self) {
        let current = self.view().first_moves();
        self.composer.drop_number();
        self.composer.feedback.refusal = None;
        match self.moves.take(&current) {
            Taken::Action(action) => self.act(*action),
            Taken::NotYet => {}
            Taken::Gone => self.composer.feedback.refusal = Some(moves::CHANGED.into()),
        }
    }

    fn open_more_moves(&mut self) {
        let knocks = self.view().table.status.knocks.iter().map(|knock| knock.offers.len());
        let passed = knocks.sum::<usize>() + self.moves.shown();
        self.open_menu(menus::main(self.view()).starting_at(passed));
    }

    fn open_row(&mut self, index: usize) {
        self.tabs.select_row(index);
        self.open_when_its_choices_come();
    }

    fn open_place(&mut self, card: String) {
        if *self.tabs.page() != Page::Map {
            self.go_to(Page::Map);
        }
        self.tabs.select_place(card);
        self.open_when_its_choices_come();
    }

    fn open_when_its_choices_come(&mut self) {
        if self.composer.is_idle() && self.composer.feedback.confirmation.is_none() {
            // Enter waits for them.
            self.queue.push(Key::Enter, &self.connection.client.table().status.target);
        } else {
            self.open_selections_menu();
        }
    }

    pub(super) fn go_to(&mut self, page: Page) {
        self.tabs.go_to(self.connection.client.table(), page);
        self.overlays.answer = None;
        self.overlays.invitation = None;
    }

    pub(super) fn open_card(&mut self, id: String) {
        if self.composer.search().is_some() {
            self.composer.clear_line();
        }
        self.go_to(Page::Cards);
        self.tabs.select_card(id);
    }

    pub(super) fn send(&mut self, play: Play) {
        if let Some(action) = own_lines::action(self.connection.client.table(), &play.line) {
            return self.act(action);
        }
        self.overlays.answer = None;
        self.composer.feedback = Feedback::default();
        self.moves.mark_seen();
        self.has_acted = false;
        self.tabs.follow_play(self.connection.client.table());
        let client = &mut self.connection.client;
        let sent = notes::send_ahead(client, &play)
            .and_then(|()| client.play(play.clone()).map_err(|cause| cause.to_string()));
        if let Err(cause) = sent {
            self.refused(&play, cause);
        }
    }

    pub(super) fn quit(&mut self, leaving: Leaving) {
        let leave = match leaving {
            Leaving::Keep => Action::ChooseHowToLeave,
            Leaving::Forget => Action::Leave(leaving),
        };
        let client = &self.connection.client;
        // A lesson's last step is the one that cannot be skipped.
        let step = client.table().status.step.as_ref();
        let can_skip = step.is_some_and(|step| step.offers.iter().any(|offer| offer.verb == SKIP));
        let question = if self.has_guests {
            "Quitting stops the table for everybody. It is saved, and \"garou\" resumes it. Quit?"
        } else if self.connection.is_lesson && can_skip {
            "The lesson is not saved, so next time it starts from its first step. Leave it?"
        } else if !client.is_seated() && client.unanswered() > 0 {
            "Some of your lines have not reached the table, and quitting drops them. Quit?"
        } else {
            return self.act(leave);
        };
        self.overlays.give_up_keys();
        self.moves.unchoose();
        self.composer.feedback.confirmation =
            Some(Confirmation { question: question.into(), yes: leave });
    }

    fn choose_how_to_leave(&mut self) {
        if self.connection.keeps_hosts_seat() {
            self.overlays.invitation = None;
            self.open_menu(menus::leaving());
        } else {
            self.leaving = Some(Leaving::Keep);
        }
    }

    pub(super) fn set_curtain(&mut self, drawn: bool) {
        let client = &mut self.connection.client;
        client.set_curtain(drawn);
        if drawn {
            self.concealment.curtain_drawn(client);
            self.hide_own_side();
        } else if client.table().status.viewing.is_none() {
            self.composer.unhide();
        }
    }

    /// Hides or drops whatever this screen holds that did not come with the table.
    pub(super) fn hide_own_side(&mut self) {
        self.composer.hide();
        self.moves = Default::default();
        self.last_offer = None;
        self.overlays.awaits_menu = false;
        self.tabs.forget_panels();
        self.overlays.menu = None;
        self.overlays.answer = None;
    }
}
