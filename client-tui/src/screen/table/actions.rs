//! Handing what was chosen, by whichever of the three ways, to the part that does it.

use super::{
    TableScreen,
    composer::Feedback,
    menus,
    overlays::{Answer, AnswerKind, Menu, MenuKind},
    own_lines,
    passage::Passage,
    tabs::{self, Tab},
};
use crate::{
    learn::SKIP,
    notes,
    screen::{
        action::{Action, choices},
        key::Key,
    },
    seat::Leaving,
};
use garou_protocol::Play;
use garou_protocol::{PutAway, Request, WantedPanel};

impl TableScreen {
    pub(super) fn act(&mut self, action: Action) {
        let menu = self.overlays.menu.take();
        let table = self.connection.client.table();
        let mut play = None;
        match action {
            Action::Press(key) => {
                self.overlays.menu = menu.filter(|_| key == Key::Esc);
                self.press(key);
            }
            Action::Tick(index) => {
                self.overlays.menu = menu;
                self.overlays.menu.iter_mut().for_each(|menu| menu.tick(index));
            }
            Action::Offer(offer) => {
                self.overlays.invitation.take_if(|_| !offer.ready);
                play = self.composer.take_offer(table, offer);
            }
            Action::Fill(offer) => self.composer.fill(&offer),
            Action::Reword(line) => self.composer.reword(&line),
            Action::Verb(verb) => play = self.composer.choose_verb(table, verb),
            Action::Field(index) => self.composer.focus_field(index),
            Action::Pick(index) => self.composer.pick_value(index),
            Action::SendLine if Passage::is_opened_by(self.composer.prompt().text()) => {
                self.passage.open(self.composer.prompt().text());
                self.composer.clear_line();
            }
            Action::SendPassage(line) => play = Some(self.composer.send_passage(table, line)),
            Action::SendLine => play = self.composer.send_line(table),
            Action::Submit => play = self.composer.submit(table),
            Action::GoAhead(agreed) => play = Some(Play { ask_first: false, ..agreed }),
            Action::ActAs(card) => self.composer.acting.0 = card,

            Action::Menu => self.overlays.menu = Some(menus::main(self.view())),
            Action::Verbs(group) => self.overlays.menu = Some(menus::verbs(table, &group)),
            Action::ScreenMenu => {
                self.overlays.menu = Some(menus::screen(self.view(), self.look.mouse))
            }
            Action::Choose(title, offers) => {
                self.overlays.menu = Some(Menu::new(MenuKind::Selection, title, choices(&offers)))
            }
            Action::Submenu(title, all) => {
                self.overlays.menu = Some(Menu::new(MenuKind::Selection, title, all))
            }
            Action::ActionsOf(name, words) => {
                let wanted = WantedPanel { name: name.into(), words, held: 0 };
                self.overlays.awaits_menu = self.connection.client.ask(Request::Panel(wanted));
            }
            Action::PutAway(id) => _ = self.connection.client.ask(Request::PutAway(PutAway { id })),
            Action::Read(title, lines) => {
                self.overlays.answer = Some(Answer::new(AnswerKind::Lines, title, lines))
            }

            Action::Tab(index) => {
                if let Some((tab, _)) = tabs::all(table).into_iter().nth(index) {
                    self.go_to(tab);
                }
            }
            Action::Card(id)
                if *self.tabs.open() == Tab::Cards
                    && self.tabs.selected_card(table).is_some_and(|card| card.id == id) =>
            {
                self.overlays.menu = menus::selection(table, &self.tabs);
            }
            Action::Card(id) => self.open_card(id),
            Action::Row(index) => {
                self.tabs.select_row(index);
                self.overlays.menu = menus::selection(table, &self.tabs);
            }
            Action::Step(lane, step) => {
                self.tabs.select_step(lane, step);
                // Enter waits for the choices to come.
                if self.composer.is_idle() {
                    self.queue.push(Key::Enter, &table.status.target);
                }
            }
            Action::LookBack => {
                self.go_to(Tab::Log);
                self.tabs.go_inside();
            }

            Action::Mouse(on) => self.look.mouse = on,
            Action::Steps(on) => self.shows_steps = on,
            Action::Quit(leaving) => self.quit(leaving),
            Action::ChooseHowToLeave if self.connection.keeps_hosts_seat() => {
                (self.overlays.menu, self.overlays.invitation) = (Some(menus::leaving()), None)
            }
            Action::ChooseHowToLeave => self.leaving = Some(Leaving::Keep),
            Action::Leave(leaving) => self.leaving = Some(leaving),
        }
        play.into_iter().for_each(|play| self.send(play));
    }

    pub(super) fn go_to(&mut self, tab: Tab) {
        self.tabs.go_to(self.connection.client.table(), tab);
        self.overlays.answer = None;
        self.overlays.invitation = None;
    }

    pub(super) fn open_card(&mut self, id: String) {
        if self.composer.search_words().is_some() {
            self.composer.clear_line();
        }
        self.go_to(Tab::Cards);
        self.tabs.select_card(id);
    }

    pub(super) fn send(&mut self, play: Play) {
        if let Some(action) = own_lines::action(self.connection.client.table(), &play.line) {
            return self.act(action);
        }
        self.overlays.answer = None;
        self.composer.feedback = Feedback::default();
        self.tabs.follow_play();
        let client = &mut self.connection.client;
        if let Err(cause) = notes::send_ahead(client, &play)
            .and_then(|()| client.play(play.clone()).map_err(|cause| cause.to_string()))
        {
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
        let can_skip = (client.table().status.step.iter())
            .any(|step| step.offers.iter().any(|offer| offer.line == SKIP));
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
        self.composer.feedback.confirmation = Some((question.into(), leave));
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
        self.overlays.awaits_menu = false;
        self.tabs.forget_panels();
        self.overlays.menu = None;
        self.overlays.answer = None;
    }
}
