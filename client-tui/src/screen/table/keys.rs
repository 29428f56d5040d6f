//! Which part gets each key. Whatever is open on top comes first, and text always reaches the line.

use super::{
    TableScreen,
    key_queue::QueuedKey,
    menus,
    moves::numbered,
    overlays::MenuKind,
    own_lines::OwnLine,
    passage::Passage,
    requests::{PanelName, Search},
    view::View,
};
use crate::{
    screen::{
        action::{Action, Response},
        key::Key,
        page::Page,
    },
    seat::Leaving,
};

impl TableScreen {
    pub fn input(&mut self, key: Key) {
        if key == Key::Curtain {
            // It never waits its turn, and what was typed before it is hidden with the line.
            self.release_all_keys();
        }
        self.queue.push(key, &self.connection.client.table().status.target);
        self.release_keys();
    }

    /// Presses keys in order, up to one that needs an answer which is on its way.
    pub(super) fn release_keys(&mut self) {
        self.request_visible();
        while self.queue.front().is_some_and(|key| !must_wait(self.view(), key)) {
            self.press_next_key();
        }
    }

    /// Presses every key that waits, answered or not.
    pub(in crate::screen) fn release_all_keys(&mut self) {
        // The line will not be what its typist expected, so they must see it before it goes.
        self.queue.drop_enters();
        self.request_visible();
        while !self.queue.is_empty() {
            self.press_next_key();
        }
    }

    fn press_next_key(&mut self) {
        if let Some(QueuedKey { key, target }) = self.queue.pop()
            && key != Key::Resize
        {
            self.composer.begin_key(target);
            let line = self.composer.prompt().text().to_owned();
            let may_edit = key != Key::Enter;
            self.press(key);
            self.follow_the_line(may_edit && self.composer.prompt().text() != line);
        }
        self.request_visible();
    }

    /// A question, or a chosen move, stands only while Enter would take it.
    fn follow_the_line(&mut self, was_edited: bool) {
        let view = self.view();
        let is_elsewhere = view.overlays.menu.is_some() || view.is_writing;
        if is_elsewhere || !self.composer.could_answer() {
            self.composer.feedback.confirmation = None;
        }

        let line = self.composer.prompt().text();
        let may_choose = self.view().may_choose_a_move();
        if was_edited || !may_choose {
            self.moves.unchoose();
        }
        if was_edited
            && may_choose
            && let Some(index) = numbered(line)
        {
            self.moves.choose_by_number(index);
            self.composer.feedback.refusal = None;
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        let client = &self.connection.client;
        let mut action = None;
        match key {
            Key::Esc | Key::Interrupt if client.hello().watch => self.leaving = Some(Leaving::Keep),
            _ if client.hello().watch => {}
            Key::Click(position) => action = self.clicks.at(position),
            Key::Curtain => self.set_curtain(!client.hello().curtain),
            Key::Interrupt => action = Some(interrupt(self.view())),
            _ if self.passage.is_shown(client.is_on_show()) => {
                action = self.passage.press(&key).map(Action::SendPassage)
            }
            // A pasted passage keeps its paragraphs.
            Key::Text(pasted)
                if pasted.trim().contains('\n')
                    && Passage::is_opened_by(self.composer.prompt().text()) =>
            {
                self.open_passage();
                self.passage.press(&Key::Text(pasted));
            }
            Key::Help => self.help(),
            Key::NextPc => self.composer.acting.take_next(&client.table().status),
            Key::FirstOffer => action = first_offer(self.view()),
            Key::Search => {
                self.overlays.give_up_keys();
                self.composer.begin_line("find ");
            }
            Key::Esc => self.close_nearest(),
            _ => action = self.press_in_topmost(&key),
        }
        if let Some(action) = action {
            self.act(action);
        }
    }

    /// On the verb being typed, if there is one. Offline, only the keys can be listed.
    fn help(&mut self) {
        self.overlays.give_up_keys();
        let client = &self.connection.client;
        if !client.is_seated() {
            return self.act(OwnLine::Keys.into());
        }
        let act = self.composer.hints().latest().and_then(|hint| hint.act.as_ref());
        let line = act.map_or("help".into(), |act| format!("help {}", act.verb));
        let play = self.composer.play(client.table(), line, None);
        self.send(play);
    }

    fn close_nearest(&mut self) {
        let table = self.connection.client.table();
        self.composer.feedback.refusal = None;
        self.composer.drop_number();
        let has_closed = self.overlays.invitation.take().is_some()
            || self.overlays.menu.take().is_some()
            || self.moves.unchoose()
            || self.composer.escape(table)
            || self.overlays.answer.take().is_some();
        if !has_closed {
            self.tabs.escape(table);
        }
    }

    fn press_in_topmost(&mut self, key: &Key) -> Option<Action> {
        match self.overlays.press(key, self.look) {
            Response::Ignored if self.composer.form().is_some() => {
                self.composer.press_in_form(self.connection.client.table(), key)
            }
            Response::Ignored if *key == Key::Enter => self.enter(),
            Response::Ignored => self.press_outside_form(key),
            response => response.action(),
        }
    }

    /// Answers a question, takes what is chosen, or sends the line.
    fn enter(&mut self) -> Option<Action> {
        match self.composer.answer_question() {
            Response::Ignored => {}
            response => return response.action(),
        }
        if self.moves.is_choosing() {
            self.take_chosen_move();
            return None;
        }
        let view = self.view();
        let prompt = self.composer.prompt();
        if let Some(index) = prompt.selected
            && let Some(choice) = view.line_choices().into_iter().nth(index)
        {
            return Some(choice.action);
        }

        let is_blank = prompt.text().trim().is_empty();
        match self.composer.search() {
            None if is_blank => self.enter_on_a_blank_line(),
            None => Some(Action::SendLine),
            Some(search) => {
                let Some(menu) = menus::selection(view.table, view.tabs) else {
                    return matches!(search, Search::Everything(_)).then_some(Action::SendLine);
                };
                self.composer.clear_line();
                let open = menu.first().filter(|first| matches!(first, Action::Card(_))).cloned();
                self.overlays.menu = Some(menu);
                open
            }
        }
    }

    /// It never sends a move that has not been chosen first, so one Enter too many does no harm.
    fn enter_on_a_blank_line(&mut self) -> Option<Action> {
        let view = self.view();
        if view.is_reading_an_answer() || self.overlays.has_a_new_recap() {
            self.overlays.answer = None;
            return None;
        }
        if view.may_choose_a_move() {
            return self.step_through_moves(1);
        }
        if self.tabs.is_on_the_grid() {
            return self.tabs.selected_offer().cloned().map(Action::Offer);
        }
        self.overlays.menu = menus::selection(view.table, view.tabs);
        self.overlays.menu.is_none().then_some(Action::Menu)
    }

    fn step_through_moves(&mut self, by: isize) -> Option<Action> {
        self.composer.feedback.refusal = None;
        if self.view().is_reading_an_answer() {
            self.overlays.answer = None;
            return None;
        }
        let has_moves = self.view().may_choose_a_move() && self.moves.step(by);
        (!has_moves).then_some(Action::Menu)
    }

    /// With nothing typed, the arrows are free to move about.
    fn press_outside_form(&mut self, key: &Key) -> Option<Action> {
        let table = self.connection.client.table();
        let is_free = self.composer.is_idle();
        match key {
            Key::Scroll(_) if self.overlays.scroll_answer(key) || self.tabs.scroll_card(key) => {}
            Key::Scroll(_) => self.move_within(key),
            Key::Tab if is_free => return Some(Action::Menu),
            Key::Up | Key::Down if is_free && self.moves.is_choosing() => {
                return self.step_through_moves(key.rows()?);
            }
            Key::Left | Key::Right if is_free && self.moves.is_on_the_last_row() => {
                return self.step_through_moves(if *key == Key::Right { 1 } else { -1 });
            }
            Key::Up | Key::Down if is_free && self.overlays.scroll_answer(key) => {}
            Key::Up if is_free && self.tabs.follows_play() && self.composer.recall_last() => {}
            Key::Down if is_free && self.tabs.follows_play() => return self.step_through_moves(1),
            Key::Up | Key::Down if is_free => self.move_within(key),
            Key::Left | Key::Right if is_free && self.tabs.takes_sideways() => {
                self.move_within(key)
            }
            Key::Left | Key::Right | Key::BackTab if is_free => {
                let by = if *key == Key::Right { 1 } else { -1 };
                return Some(Action::Open(self.tabs.neighbour(table, by)));
            }
            _ => match self.composer.press_in_line(table, key, self.view().line_choices()) {
                Response::Ignored => self.move_within(key),
                response => return response.action(),
            },
        }
        None
    }

    fn move_within(&mut self, key: &Key) {
        self.overlays.answer.take_if(|answer| answer.fills());
        if self.tabs.move_within(self.connection.client.table(), key) {
            self.connection.client.ask_for_older();
        }
    }
}

fn first_offer(view: View) -> Option<Action> {
    match view.buttons().into_iter().next() {
        Some(first) => Some(first.action),
        None if view.overlays.invitation.is_some() => None,
        None => view.may_choose_a_move().then_some(Action::Move(0)),
    }
}

/// Whether the key needs a hint, a panel or a page of the log that is on its way.
fn must_wait(View { client, table, composer, tabs, overlays, .. }: View, key: &Key) -> bool {
    match key {
        Key::Curtain | Key::Interrupt | Key::Resize => false,
        _ if overlays.awaits_menu => true,
        _ if composer.needs_hint_for(table, key) => true,
        Key::Scroll(..0) => client.is_awaiting_older(),
        Key::Left | Key::Right => composer.is_idle() && tabs.takes_sideways() && tabs.awaits_page(),
        Key::Up | Key::Down => {
            composer.form().is_none() && !composer.prompt().is_recalling() && tabs.awaits_page()
        }
        // What it does there depends on the mark that the last press made.
        Key::Enter if composer.is_idle() && *tabs.page() == Page::Clues => {
            let is_marking = client.is_seated() && client.unanswered() > 0;
            is_marking || tabs.is_refreshing()
        }
        Key::Enter if composer.is_idle() && overlays.menu.is_none() => {
            let is_awaited = |name| tabs.panels().is_awaited(name);
            tabs.is_refreshing() || [PanelName::Card, PanelName::Choices].iter().any(is_awaited)
        }
        Key::Enter => matches!(composer.search(), Some(Search::Locks(_))) && tabs.is_refreshing(),
        _ => false,
    }
}

/// Ctrl+C clears what is typed, then quits, and agrees to each question on the way out.
fn interrupt(View { composer, overlays, .. }: View) -> Action {
    if overlays.menu.as_ref().is_some_and(|menu| menu.kind == MenuKind::Leaving) {
        return Action::Leave(Leaving::Keep);
    }
    match composer.feedback.confirmation.as_ref().map(|confirmation| &confirmation.yes) {
        Some(leave @ (Action::Leave(_) | Action::ChooseHowToLeave)) => leave.clone(),
        _ if composer.is_idle() => Action::Quit(Leaving::Keep),
        _ => Action::Press(Key::Esc),
    }
}
