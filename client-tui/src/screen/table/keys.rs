//! What each key does. Whatever is open on top hears it first, and text always reaches the line.

use super::{FormWanted, Tab, TableScreen};
use crate::{
    screen::{
        action::Action,
        key::{Key, stepped},
    },
    seat::Leaving,
    words::is_bare,
};

impl TableScreen {
    pub fn input(&mut self, key: Key) {
        if key == Key::Curtain {
            // It never waits its turn, and what was typed before it is hidden with the line.
            self.release_keys(true);
        }
        self.held.push_back(key);
        self.release_keys(false);
    }

    pub(in crate::screen) fn is_holding_keys(&self) -> bool {
        !self.held.is_empty()
    }

    /// Presses keys in order, up to one that needs an answer which is on its way. Text alone never
    /// waits, but a quick Tab must complete the line as it is and not as it was.
    pub(in crate::screen) fn release_keys(&mut self, regardless: bool) {
        if regardless {
            // The line will not be what its typist expected, so they must see it before it goes.
            self.held.retain(|key| *key != Key::Enter);
        }
        loop {
            self.ask_for_what_is_in_sight();
            if self.held.front().is_none_or(|key| !regardless && self.must_wait(key)) {
                return;
            }
            let key = self.held.pop_front().expect("the front was just looked at");
            self.press(key);
        }
    }

    fn must_wait(&self, key: &Key) -> bool {
        let lacks_hint = self.hints.is_awaited() && self.fresh_hint().is_none();
        let lacks_panel =
            |name: &str| self.panels.is_awaited(name) && self.panels.get(name).is_none();
        match key {
            Key::Curtain | Key::Interrupt | Key::Resize => false,
            _ if self.form_wanted == FormWanted::Yes => lacks_hint,
            Key::Scroll(..0) => self.connection.client.is_awaiting_older(),
            Key::Tab => lacks_hint,
            Key::Left | Key::Right => lacks_hint && self.form.is_some(),
            Key::Up | Key::Down if self.form.is_some() || self.prompt.is_recalling() => false,
            Key::Up | Key::Down => {
                lacks_hint || self.page_name().is_some_and(|name| lacks_panel(&name))
            }
            Key::Enter if self.prompt.is_empty() && self.form.is_none() && self.menu.is_none() => {
                self.panels.is_awaited("card")
            }
            _ => false,
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        if self.is_watching() {
            if matches!(key, Key::Esc | Key::Interrupt) {
                self.leaving = Some(Leaving::Keep);
            }
            return;
        }
        if key != Key::Resize {
            self.form_wanted = FormWanted::No;
        }
        match key {
            Key::Resize => {}
            Key::Click(position) => {
                self.targets.at(position).into_iter().for_each(|action| self.act(action))
            }
            Key::Curtain => self.set_curtain(!self.connection.client.hello().curtain),
            Key::Interrupt => match self.confirmation.take() {
                Some((_, leave @ (Action::Leave(_) | Action::ChooseHowToLeave))) => self.act(leave),
                _ if self.menu.as_ref().is_some_and(|menu| menu.is_for_leaving) => {
                    self.act(Action::Leave(Leaving::Keep))
                }
                _ if self.form.is_some() || !self.prompt.is_empty() => self.escape(),
                _ => self.act(Action::Quit(Leaving::Keep)),
            },
            Key::Help => self.help(),
            Key::NextPc => {
                let all = self.playable();
                let next = stepped(all.iter().position(|card| *card == self.acting), 1, all.len());
                self.acting = next.and_then(|index| all[index].clone());
            }
            Key::FirstOffer => {
                self.offered().into_iter().take(1).for_each(|first| self.act(first.action))
            }
            Key::Search => self.begin_line("find "),
            Key::Esc => self.escape(),
            _ if self.invitation_hears(&key) || self.menu_hears(&key) => {}
            _ if self.form.is_some() => self.form_hears(&key),
            Key::Enter => self.enter(),
            _ if self.prompt.is_empty() && self.empty_line_hears(&key) => {}
            _ => self.line_hears(&key),
        }
    }

    /// Closes one thing at a time, the nearest first.
    fn escape(&mut self) {
        self.refusal = None;
        if self.invitation.take().is_some()
            || self.menu.take().is_some()
            || self.confirmation.take().is_some()
        {
            return;
        }
        if self.form.is_some() {
            let line = self.fresh_hint().map(|hint| hint.line.clone());
            self.prompt.remember(&line.unwrap_or_default());
            (self.form, self.set_aside, self.prompt.selected) = (None, None, None);
        } else if self.prompt.selected.take().is_none()
            && self.prompt.take().is_empty()
            && self.answer.take().is_none()
        {
            if !std::mem::take(&mut self.inside) {
                self.go_to(Tab::Log);
            }
            self.pages.values_mut().for_each(|page| page.unselect());
            self.log.follow();
        }
    }

    fn invitation_hears(&mut self, key: &Key) -> bool {
        let Some(invitation) = &mut self.invitation else { return false };
        match key {
            Key::Up | Key::Down if !self.look.colour => invitation.is_swapped ^= true,
            Key::Tab | Key::Right | Key::Down => invitation.turn(1),
            Key::BackTab | Key::Left | Key::Up => invitation.turn(-1),
            _ => self.invitation = None,
        }
        !matches!(key, Key::Text(_))
    }

    fn menu_hears(&mut self, key: &Key) -> bool {
        let Some(menu) = &mut self.menu else { return false };
        let chosen = menu.choices.get(menu.selected).map(|choice| choice.action.clone());
        let by = key.rows().unwrap_or(if *key == Key::BackTab { -1 } else { 1 });
        match (key, chosen) {
            (Key::Enter, Some(action))
            | (Key::Right, Some(action @ (Action::Verbs(_) | Action::ScreenMenu))) => {
                self.act(action);
            }
            (Key::Left | Key::Backspace, _) if menu.has_parent => self.act(Action::Menu),
            (Key::Up | Key::Down | Key::Scroll(_) | Key::Tab | Key::BackTab, _) => {
                menu.selected = stepped(Some(menu.selected), by, menu.choices.len()).unwrap_or(0);
            }
            (Key::Right, _) => {}
            _ => self.menu = None,
        }
        !matches!(key, Key::Text(_))
    }

    fn form_hears(&mut self, key: &Key) {
        match (key, self.way_out()) {
            (Key::Enter, Some(index)) => {
                return self.act(Action::Offer(self.offers[index].clone()));
            }
            (Key::Tab, Some(index)) if self.offers.len() > 1 => {
                return self.prompt.selected = stepped(Some(index), 1, self.offers.len());
            }
            _ => self.prompt.selected = None,
        }
        let hint = self.fresh_hint().cloned();
        let Some(form) = &mut self.form else { return };
        self.refusal = None;
        match (key, form.next_stop()) {
            (Key::Enter, Some(field)) => form.focus_on(field),
            (Key::Enter, None) => self.act(Action::Submit),
            _ => form.press(key, hint.as_ref()),
        }
    }

    fn enter(&mut self) {
        let line = self.prompt.text().trim();
        let is_any = |words: [&str; 2]| words.iter().any(|word| is_bare(line, word));
        match self.confirmation.take() {
            Some((_, action)) if line.is_empty() || is_any(["y", "yes"]) => {
                self.prompt.set("");
                return self.act(action);
            }
            Some(_) if is_any(["n", "no"]) => return self.prompt.set(""),
            _ => {}
        }
        let selected =
            self.prompt.selected.and_then(|index| self.line_choices().into_iter().nth(index));
        let is_selecting = line.is_empty() || self.search_words().is_some();
        match (selected, self.selection_menu().filter(|_| is_selecting)) {
            (Some(choice), _) => self.act(choice.action),
            (None, Some(menu)) => {
                self.prompt.take();
                match &menu.choices[0].action {
                    open @ Action::Card(_) => self.act(open.clone()),
                    _ => self.menu = Some(menu),
                }
            }
            (None, None) if line.is_empty() => self.act(Action::Menu),
            (None, None) => self.send_line(),
        }
    }

    /// With nothing typed, the arrows are free to move about.
    fn empty_line_hears(&mut self, key: &Key) -> bool {
        let is_on_log = self.tab == Tab::Log && !self.inside && self.log.is_following();
        match key {
            Key::Tab => self.act(Action::Menu),
            Key::Up | Key::Down if self.answer.as_ref().is_some_and(|answer| answer.overflows) => {
                self.scroll(key)
            }
            Key::Up if is_on_log => self.prompt.recall(-1),
            Key::Down if is_on_log => self.act(Action::Menu),
            Key::Up | Key::Down => self.move_within(key),
            Key::Left | Key::Right if self.inside && self.page_hears(key) => {}
            Key::Left | Key::Right | Key::BackTab => {
                let tabs = self.tabs();
                let by = if *key == Key::Right { 1 } else { -1 };
                let next =
                    stepped(tabs.iter().position(|(tab, _)| *tab == self.tab), by, tabs.len());
                self.act(Action::Tab(next.unwrap_or(0)));
            }
            _ => return false,
        }
        true
    }

    fn line_hears(&mut self, key: &Key) {
        match key {
            Key::Scroll(_) => self.scroll(key),
            Key::Up | Key::Down if self.prompt.is_recalling() => {
                self.prompt.recall(key.rows().unwrap_or(0))
            }
            Key::Up if self.prompt.selected.is_none() && self.prompt.bring_back() => {}
            Key::Up | Key::Down if self.search_words().is_some() => self.move_within(key),
            Key::Up | Key::Down | Key::BackTab => {
                let by = key.rows().unwrap_or(-1);
                self.prompt.selected = stepped(self.prompt.selected, by, self.line_choices().len());
            }
            Key::Tab => {
                let chosen = self.line_choices().into_iter().nth(self.prompt.selected.unwrap_or(0));
                // Tab only ever rewords. Nothing is sent without Enter.
                match chosen.map(|choice| choice.action).filter(|_| self.fresh_hint().is_some()) {
                    Some(Action::Offer(offer)) => self.act(Action::Reword(offer.line)),
                    other => other.into_iter().for_each(|action| self.act(action)),
                }
            }
            Key::RealDie if !self.prompt.is_empty() => {
                self.act(Action::Reword(format!("{} rolled=", self.prompt.text().trim_end())));
            }
            _ if self.prompt.edit(key) => {
                if self.refusal.take().is_some() {
                    self.offers.clear();
                }
                self.pages.remove("search");
            }
            _ => {}
        }
    }

    fn scroll(&mut self, key: &Key) {
        let rows = key.rows().unwrap_or(0);
        match self.answer.as_mut().filter(|answer| answer.overflows) {
            Some(answer) => answer.scroll(rows),
            None if self.tab == Tab::Cards && self.cards.is_cut_short => self.cards.scroll(rows),
            None => self.move_within(key),
        }
    }

    fn move_within(&mut self, key: &Key) {
        let rows = key.rows().unwrap_or(0);
        self.answer.take_if(|answer| answer.fills);
        let client = &mut self.connection.client;
        if self.tab == Tab::Cards && self.hints.latest().is_none() {
            return self.cards.step(&client.table().cards, rows);
        }
        if self.page_name().is_some() {
            self.inside |= self.page_hears(key);
        } else if self.tab == Tab::Log && self.log.scroll(&self.connection.client.table().log, rows)
        {
            self.connection.client.ask_for_older();
        }
    }

    fn page_hears(&mut self, key: &Key) -> bool {
        let Some(name) = self.page_name() else { return false };
        let Some(panel) = self.panels.get(&name) else { return false };
        self.pages.entry(name).or_default().press(panel, key)
    }
}
