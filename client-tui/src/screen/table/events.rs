//! What the screen makes of the hub's news. None of it takes focus, or touches what is being typed.

use super::{Answer, Form, FormWanted, InvitationView, Marks, Tab, TableScreen, answer::RECAP};
use crate::{
    error::Error,
    kinds::{EntryKind, has_undo},
    save::save,
    screen::{action::Action, paint::*},
    seat::{Event, Leaving},
    words::is_bare,
};
use garou_protocol::{Done, Effect, Panel, Play, Why, plain};

impl TableScreen {
    pub fn happened(&mut self, event: Event) -> Result<(), Error> {
        if event.may_retract_own_line(self.table()) {
            self.prompt.forget_history();
            self.set_aside = None;
        }
        match event {
            Event::TurnedAway(away) if away.why == Why::Code => return Err(Error::UnknownSeat),
            Event::TurnedAway(away) => return Err(Error::TurnedAway { text: away.text }),
            Event::Arrived { notices } => self.arrived(&notices),
            Event::Returned { missed, whole } => {
                self.cards.notice_changes(&self.connection.client.table().cards);
                self.marks.values_mut().for_each(|marks| marks.somebody_acted(true));
                if !whole || EntryKind::Retract.is_among(&missed) {
                    self.drop_copies();
                }
                self.replaced();
                self.unread(missed.len());
            }
            Event::WentBack | Event::Retracted { .. } => {
                self.drop_copies();
                self.replaced();
            }
            Event::Replaced => {
                // What a curtain lets into sight is not news.
                self.marks.clear();
                self.replaced();
            }
            Event::Offline => {
                self.hints.forget();
                self.panels.forget_questions();
            }
            Event::News { entries, cards } => self.news(entries, &cards),
            Event::Older(count) => self.log.make_room(count),
            Event::Hint(hint) => self.hints.receive(*hint),
            Event::Panel(panel) => self.panel(*panel),
            Event::Refused(ref play, _) | Event::Confirm(ref play, _)
                if self.is_concealed(play) =>
            {
                self.tell("A line from before the curtain was not played. F2 brings it back.");
                self.withheld.push(event);
            }
            Event::Done(play, done) if self.is_concealed(&play) => {
                let effect = done.effect.filter(|effect| matches!(effect, Effect::Save(_)));
                self.done(&Play::default(), Done { effect, secret: true, ..Done::default() });
            }
            Event::Done(play, done) => self.done(&play, *done),
            Event::Refused(play, refused) => {
                self.offers = refused.offers;
                self.refused(&play, refused.text);
            }
            Event::Confirm(play, question) => {
                // An Enter that came before the question opened the menu, and has agreed to nothing.
                self.menu = None;
                self.confirmation = Some((question, Action::GoAhead(play)));
            }
            Event::Waiting(text) | Event::Notice(text) => self.tell(&text),
            Event::Greeted => {}
        }
        if !self.is_on_show() && !self.withheld.is_empty() {
            self.answer = None;
            std::mem::take(&mut self.withheld).into_iter().try_for_each(|it| self.happened(it))?;
        }
        self.open_wanted_form();
        self.release_keys(false);
        Ok(())
    }

    fn is_concealed(&self, play: &Play) -> bool {
        self.is_veiled() || self.is_on_show() && play.id.count <= self.concealed_through
    }

    /// Drops whatever may repeat words that the table no longer has.
    fn drop_copies(&mut self) {
        self.marks.clear();
        self.withheld.iter_mut().for_each(|event| {
            if let Event::Refused(_, refused) = event {
                (refused.text, refused.offers) = ("It was not played.".into(), Vec::new());
            }
        });
        self.withheld.retain(|event| matches!(event, Event::Refused(..)));
        self.form.iter_mut().chain(&mut self.hidden_form).for_each(Form::forget_choices);
        (self.answer, self.menu, self.confirmation, self.refusal) = (None, None, None, None);
    }

    fn arrived(&mut self, notices: &[String]) {
        self.replaced();
        let table = self.connection.client.table();
        self.log.new_from = table.first_missed();
        // Friends lean in to read the invitation, and a pack's secrets are one key behind it.
        let has_secrets = table.log.iter().any(|entry| !entry.privacy.is_empty());
        if table.status.gm && (self.resumed || (self.invitation.is_some() && has_secrets)) {
            let remarks = self.answer.take();
            self.set_curtain(true);
            self.answer = remarks;
        }
        notices.iter().for_each(|notice| self.tell(notice));
    }

    fn replaced(&mut self) {
        let table = self.connection.client.table();
        self.cards.replace(&table.cards);
        self.log.replace(&table.log);
        self.panels.forget_answers();
        self.hints.forget();
        self.offers.clear();
        let is_on_show = table.status.curtain || table.status.viewing.is_some();
        let viewed = std::mem::replace(&mut self.viewed, table.status.viewing.clone());
        if is_on_show && (!self.prompt.is_hidden() || viewed != self.viewed) {
            self.hide_own_side();
        }
        self.unhide_if_private();
        if self.tabs().iter().all(|(tab, _)| *tab != self.tab) {
            self.tab = Tab::Log;
        }
    }

    fn news(&mut self, entries: usize, cards: &[String]) {
        self.hints.spoil();
        self.panels.spoil();
        let table = self.connection.client.table();
        let entries = table.newest(entries);
        let by_others = entries.iter().all(|entry| entry.who != table.status.name);
        if !entries.is_empty() {
            self.was_heard_by_all = !by_others && entries[0].privacy.is_empty();
        }
        if !cards.is_empty() || entries.iter().any(|entry| EntryKind::of(entry) != EntryKind::Talk)
        {
            self.marks.values_mut().for_each(|marks| marks.somebody_acted(by_others));
        }
        if self.refusal.is_none() && (EntryKind::Reset.is_among(entries) || has_undo(entries)) {
            self.offers.clear();
        }
        let mut changed: Vec<&String> = cards.iter().collect();
        changed.dedup();
        changed.into_iter().for_each(|id| self.cards.changed(&table.cards, id, by_others));
        self.acting
            .take_if(|card| !table.status.pcs.iter().any(|pc| pc.card == *card && pc.playable));

        let is_reading = self.tab != Tab::Log || self.inside || !self.log.is_following();
        let reset = entries
            .iter()
            .rfind(|entry| EntryKind::of(entry) == EntryKind::Reset && !entry.details.is_empty());
        if let Some(reset) = reset.filter(|_| !(self.is_veiled() || is_reading && by_others)) {
            let title = format!("{} {}", reset.who, plain(&reset.text));
            let mut answer =
                Answer::new(title.trim(), reset.details.iter().map(|line| styled(line)).collect());
            (answer.fills, answer.reset) = (true, Some(reset.id.clone()));
            self.answer = Some(answer);
        } else if has_undo(entries) {
            self.answer.take_if(|answer| answer.reset.is_some());
        } else if !entries.is_empty() {
            // Play has gone on, so the reset gives the log some room.
            self.answer.iter_mut().for_each(|answer| answer.fills &= answer.reset.is_none());
        }
        if is_reading {
            self.unread(entries.len());
        }
    }

    fn unread(&mut self, count: usize) {
        if count > 0 && !std::mem::replace(&mut self.log.has_unread, true) {
            self.log.new_from = self.table().log.len().checked_sub(count);
        }
    }

    fn panel(&mut self, panel: Panel) {
        if let (Some(view), Some(old)) =
            (self.pages.get_mut(&panel.name), self.panels.get(&panel.name))
        {
            view.carry_over(old, &panel);
        }
        if self.table().tabs.iter().any(|tab| tab.name == panel.name) {
            let is_current = self.panels.is_current(&panel.name);
            self.marks.entry(panel.name.clone()).or_default().receive(&panel, is_current);
        }
        self.panels.receive(panel);
    }

    fn done(&mut self, play: &Play, done: Done) {
        // A read can name a secret too, so only what the whole table saw is written down.
        if std::mem::take(&mut self.was_heard_by_all) && !done.secret {
            self.connection.keep_in_history(&play.line);
        }
        self.offers = done.offers;
        let is_idle = self.prompt.is_empty() && self.form.is_none() && self.menu.is_none();
        if self.form.is_none()
            && let Some(act) = self.set_aside.take().filter(|_| is_idle)
        {
            self.open_form(&act);
        }
        let mut lines: Vec<Words> = done.lines.iter().map(|line| styled(line)).collect();
        match done.effect {
            Some(Effect::Quit) => return self.quit(Leaving::Keep),
            Some(Effect::Forget) => return self.quit(Leaving::Forget),
            Some(Effect::Invite(invitation)) if !invitation.ways.is_empty() => {
                return self.invitation = Some(InvitationView::new(invitation));
            }
            Some(Effect::ShowCard { id }) if self.table().cards.contains_key(&id) => {
                return self.open_card(id);
            }
            Some(Effect::ShowPanel { name })
                if self.table().tabs.iter().any(|tab| tab.name == name) =>
            {
                return self.go_to(Tab::Page(name));
            }
            Some(Effect::Save(export)) => lines
                .push(vec![save(&export).map_or_else(|cause| warning(cause.to_string()), normal)]),
            _ => {}
        }
        if is_bare(&play.line, "help") {
            lines.push(vec![bold("This screen: "), normal("keys, mouse off, guide off")]);
        }
        match &mut self.answer {
            Some(answer) => lines.into_iter().for_each(|line| answer.add(line)),
            None if lines.is_empty() => {}
            None => {
                let mut answer = Answer::new(&play.line, lines);
                // The log behind it may end with the very same lines.
                answer.fills = is_bare(&play.line, RECAP);
                self.answer = Some(answer);
            }
        }
    }

    /// The text comes back, unless the user has begun on something else.
    pub(super) fn refused(&mut self, play: &Play, cause: String) {
        if !self.prompt.is_empty() || self.form.is_some() || self.menu.is_some() {
            let answer = self.answer.get_or_insert_default();
            return answer
                .add(vec![normal(format!("{}  ", fitted(&play.line, 40))), warning(cause)]);
        }
        if !play.act.as_ref().is_some_and(|act| self.open_form(act)) {
            self.prompt.give_back(&play.line);
            self.form_wanted = FormWanted::IfIncomplete;
        }
        self.refusal = Some(cause);
    }

    fn open_wanted_form(&mut self) {
        let Some(hint) = self.fresh_hint().filter(|_| self.form_wanted != FormWanted::No) else {
            return;
        };
        let act =
            hint.act.clone().filter(|_| hint.incomplete || self.form_wanted == FormWanted::Yes);
        // An offer is taken as it stands. A typed verb is like one from the menu.
        let is_offer = std::mem::replace(&mut self.form_wanted, FormWanted::No) == FormWanted::Yes;
        let open = if is_offer { Self::open_form } else { Self::open_likeliest_form };
        if act.is_some_and(|act| open(self, &act)) {
            self.refusal = None;
            self.offers.clear();
        }
    }

    pub(super) fn ask_for_what_is_in_sight(&mut self) {
        if self.is_veiled() {
            return;
        }
        let typing = self.typing();
        self.hints.want(typing, &mut self.connection.client);
        let mut wanted: Vec<(String, String)> = Vec::new();
        if self.is_watching() {
            let map =
                self.table().tabs.iter().filter(|tab| tab.name == "map").map(|tab| &*tab.name);
            wanted.extend(map.chain(["recap"]).map(|name| (name.into(), String::new())));
        }
        wanted.extend(self.page_name().map(|name| (name, self.search_words().unwrap_or_default())));
        wanted.extend(self.card_in_hand().map(|id| ("card".into(), id)));
        wanted.extend(self.is_wide.then(|| ("side".into(), String::new())));
        let tabs = self.table().tabs.iter().filter(|_| !self.is_watching());
        let unsure = tabs.filter(|tab| self.marks.get(&tab.name).is_none_or(Marks::needs_panel));
        wanted.extend(unsure.map(|tab| (tab.name.clone(), String::new())));
        for (name, words) in wanted {
            self.panels.want(&name, words, &mut self.connection.client);
        }
    }
}
