//! Doing what was chosen, by whichever of the three ways.

use super::{Answer, Form, FormWanted, Marks, Tab, TableScreen};
use crate::{
    screen::{action::Action, paint::normal},
    seat::Leaving,
    words::is_bare,
};
use garou_protocol::{Act, Offer, Play};

impl TableScreen {
    pub(super) fn act(&mut self, action: Action) {
        let menu = self.menu.take();
        match action {
            Action::Press(key) => {
                self.menu = menu.filter(|_| key == super::Key::Esc);
                self.press(key);
            }
            Action::Offer(offer) if offer.ready => {
                // An offer that mends a refused line takes its place.
                if self.refusal.is_some() {
                    self.prompt.take();
                    self.form = None;
                }
                self.prompt.remember(&offer.line);
                self.run(offer.line);
            }
            Action::Offer(offer) => {
                let refused = self.way_out().and(self.form.as_ref()).map(Form::act);
                self.begin_line(&offer.line);
                self.set_aside = refused;
                self.form_wanted = FormWanted::Yes;
            }
            Action::Reword(line) => {
                self.prompt.set(&line);
                self.refusal = None;
            }
            Action::Verb(verb) => {
                if !self.open_likeliest_form(&Act { verb: verb.clone(), ..Act::default() }) {
                    self.run(verb);
                }
            }
            Action::Menu => self.menu = Some(self.main_menu()),
            Action::Verbs(group) => self.menu = Some(self.verbs_menu(&group)),
            Action::ScreenMenu => self.menu = Some(self.screen_menu()),
            Action::Tab(index) => {
                if let Some((tab, _)) = self.tabs().into_iter().nth(index) {
                    self.go_to(tab);
                }
            }
            Action::ActAs(card) => self.acting = card,
            Action::Card(id)
                if self.tab == Tab::Cards && self.card_in_hand().as_ref() == Some(&id) =>
            {
                self.menu = self.selection_menu();
            }
            Action::Card(id) => self.open_card(id),
            Action::Row(index) => self.click_row(index),
            Action::Field(index) => self.form.iter_mut().for_each(|form| form.focus_on(index)),
            Action::Pick(index) => {
                self.form.iter_mut().for_each(|form| form.pick(index, self.hints.latest()))
            }
            Action::Submit => self.submit(),
            Action::Read(title, lines) => self.answer = Some(Answer::new(title, lines)),
            Action::LookBack => {
                self.go_to(Tab::Log);
                self.inside = true;
            }
            Action::Mouse => self.look.mouse ^= true,
            Action::Steps => self.shows_steps ^= true,
            Action::GoAhead(play) => self.send(Play { ask_first: false, ..play }),
            Action::Quit(leaving) => self.quit(leaving),
            Action::ChooseHowToLeave if self.connection.keeps_hosts_seat() => {
                (self.menu, self.invitation) = (Some(super::Menu::for_leaving()), None)
            }
            Action::ChooseHowToLeave => self.leaving = Some(Leaving::Keep),
            Action::Leave(leaving) => self.leaving = Some(leaving),
        }
    }

    pub(super) fn go_to(&mut self, tab: Tab) {
        match self.tab {
            Tab::Cards => self.cards.leave(&self.connection.client.table().cards),
            Tab::Log if tab != Tab::Log && !self.log.has_unread => self.log.new_from = None,
            Tab::Page(ref name) if tab != self.tab => {
                self.marks.get_mut(name).into_iter().for_each(Marks::clear)
            }
            _ => {}
        }
        self.pages.values_mut().for_each(|page| page.unselect());
        (self.tab, self.inside, self.answer, self.invitation) = (tab, false, None, None);
    }

    pub(super) fn open_card(&mut self, id: String) {
        if self.search_words().is_some() {
            self.prompt.take();
        }
        self.go_to(Tab::Cards);
        self.cards.select(id);
    }

    fn click_row(&mut self, index: usize) {
        let Some(name) = self.page_name() else { return };
        self.pages.entry(name).or_default().selected = Some(index);
        self.inside = true;
        self.menu = self.selection_menu();
    }

    /// Whatever was being typed goes into the history.
    pub(super) fn begin_line(&mut self, line: &str) {
        self.prompt.take();
        self.prompt.set(line);
        self.hints.forget();
        self.set_aside = None;
        (self.form, self.menu, self.invitation, self.refusal) = (None, None, None, None);
    }

    /// The hub's own offer of a bare verb knows whom it is likeliest to be about.
    pub(super) fn open_likeliest_form(&mut self, act: &Act) -> bool {
        let is_filled_in = |offer: &&Offer| {
            let words = offer.line.split_once(' ');
            !offer.ready && words.is_some_and(|(verb, rest)| verb == act.verb && !rest.is_empty())
        };
        let offer = self.table().status.offers.iter().find(is_filled_in);
        let Some(offer) = offer.filter(|_| act.fields.is_empty() && !act.secret) else {
            return self.open_form(act);
        };
        self.act(Action::Offer(offer.clone()));
        true
    }

    /// Says whether the act's verb has a form.
    pub(super) fn open_form(&mut self, act: &Act) -> bool {
        let catalogue = &self.table().catalogue;
        let verb = catalogue.iter().find(|verb| verb.name == act.verb && !verb.fields.is_empty());
        let Some(form) = verb.map(|verb| Form::new(verb, act)) else { return false };
        self.form = Some(form);
        // The same verb again is that form, corrected.
        self.set_aside.take_if(|earlier| earlier.verb == act.verb);
        self.prompt.set("");
        self.hints.forget();
        true
    }

    pub(super) fn send_line(&mut self) {
        let incomplete =
            self.fresh_hint().filter(|hint| hint.incomplete).and_then(|hint| hint.act.clone());
        if !incomplete.is_some_and(|act| self.open_likeliest_form(&act)) {
            let line = self.prompt.take();
            self.run(line);
        }
    }

    /// A few lines are about this screen, and work with no hub to ask.
    fn run(&mut self, line: String) {
        let is = |words: &str| is_bare(&line, words);
        if let Some(leaving) = self.table().leaving(&line) {
            self.quit(leaving);
        } else if is("curtain") {
            self.set_curtain(!self.connection.client.hello().curtain);
        } else if is("mouse on") || is("mouse off") {
            self.look.mouse = is("mouse on");
        } else if is("guide on") || is("guide off") {
            self.shows_steps = is("guide on");
        } else if is("keys") {
            self.answer = Some(Answer::new("Keys", super::menu::key_lines()));
        } else {
            self.send(Play { line, ask_first: true, pc: self.acting_name(), ..Play::default() });
        }
    }

    fn submit(&mut self) {
        let line = self.fresh_hint().map(|hint| hint.line.clone()).unwrap_or_default();
        let Some(form) = self.form.take() else { return };
        self.prompt.remember(&line);
        let act = Some(form.act());
        self.send(Play { line, act, ask_first: true, pc: self.acting_name(), ..Play::default() });
    }

    fn send(&mut self, play: Play) {
        (self.answer, self.refusal, self.confirmation) = (None, None, None);
        self.offers.clear();
        self.log.follow();
        if self.tab == Tab::Log {
            (self.inside, self.log.new_from) = (false, None);
        }
        if let Err(cause) = self.connection.client.play(play.clone()) {
            self.refused(&play, cause.to_string());
        }
    }

    pub(super) fn help(&mut self) {
        (self.menu, self.invitation) = (None, None);
        let act = self.hints.latest().and_then(|hint| hint.act.as_ref());
        match (self.connection.client.is_seated(), act) {
            (false, _) => self.run("keys".into()),
            (true, Some(act)) => self.run(format!("help {}", act.verb)),
            (true, None) => self.run("help".into()),
        }
    }

    /// A lesson's last step is the one that cannot be skipped.
    fn is_mid_lesson(&self) -> bool {
        let mut offers = self.table().status.step.iter().flat_map(|step| &step.offers);
        offers.any(|offer| offer.line == crate::learn::SKIP)
    }

    pub(super) fn quit(&mut self, leaving: Leaving) {
        let leave = match leaving {
            Leaving::Keep => Action::ChooseHowToLeave,
            Leaving::Forget => Action::Leave(leaving),
        };
        let client = &self.connection.client;
        let question = if self.has_guests {
            "Quitting stops the table for everybody. It is saved, and \"garou\" resumes it. Quit?"
        } else if self.connection.is_lesson && self.is_mid_lesson() {
            "The lesson is not saved, so next time it starts from its first step. Leave it?"
        } else if !client.is_seated() && client.unanswered() > 0 {
            "Some of your lines have not reached the table, and quitting drops them. Quit?"
        } else {
            return self.act(leave);
        };
        (self.menu, self.invitation) = (None, None);
        self.confirmation = Some((question.into(), leave));
    }

    pub(super) fn set_curtain(&mut self, drawn: bool) {
        self.connection.client.set_curtain(drawn);
        if drawn {
            self.concealed_through = self.connection.client.last_count();
            self.hide_own_side();
        }
        self.unhide_if_private();
    }

    /// Drops whatever this screen holds that did not come with the table.
    pub(super) fn hide_own_side(&mut self) {
        if let Some(form) = self.form.take() {
            self.hidden_form.get_or_insert(form);
        }
        self.prompt.hide();
        self.hints.forget();
        self.panels.forget_answers();
        self.marks.clear();
        self.offers.clear();
        (self.form, self.menu, self.answer) = (None, None, None);
        (self.confirmation, self.refusal, self.set_aside) = (None, None, None);
    }

    pub(super) fn unhide_if_private(&mut self) {
        if !self.connection.client.hello().curtain && self.table().status.viewing.is_none() {
            self.prompt.unhide();
            if self.prompt.is_empty() && self.form.is_none() {
                self.form = self.hidden_form.take();
            }
        }
    }

    /// Adds a line to the answer box.
    pub(super) fn tell(&mut self, text: &str) {
        if !text.is_empty() {
            self.answer.get_or_insert_default().add(vec![normal(text)]);
        }
    }
}
