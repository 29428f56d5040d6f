//! Keeping the tabs up to date. Nothing here moves the user's place.

use super::{
    Tabs,
    list::{self, Stop},
    night, titled,
};
use crate::{
    kinds::EntryKind,
    screen::{
        page::Page,
        table::requests::{PanelName, Search},
    },
    seat::{Client, Table},
};
use garou_protocol::{Entry, Panel};

/// Up to this, every tab together weighs little, and is fetched on arrival.
const SMALL_TABLE_CARDS: usize = 100;
const STEPS_AT_THE_SIDE: usize = 4;

/// The night, or in a game with none, the threads.
fn side_panel(table: &Table) -> Option<PanelName> {
    let mut names = table.status.tabs.iter().map(|tab| PanelName::from(&*tab.name));
    names.find(|name| *name != PanelName::Map)
}

impl Tabs {
    /// What a wide screen keeps in sight beside the scene. A GM has what is ahead on their board.
    pub fn side_stops(&self, table: &Table) -> Vec<Stop<'_>> {
        let Some(panel) = side_panel(table).and_then(|name| self.panels.about(&name, "")) else {
            return Vec::new();
        };
        if panel.chart.is_none() {
            return list::rows(&panel.sections);
        }
        let mut stops = if table.status.gm { Vec::new() } else { night::stops(panel) };
        stops.retain(|stop| matches!(stop, Stop::Step { step, .. } if !step.done));
        stops.truncate(STEPS_AT_THE_SIDE);
        stops.extend(night::locks(panel, ""));
        stops
    }
    /// Asks for the panels in sight, and for those that are needed to tell later what is new.
    pub fn request_panels(&mut self, client: &mut Client) {
        for name in self.wanted_panels(client) {
            let words = self.words_for(&name);
            self.panels.want(name, words, client);
        }
        if let Some(card) = self.selected_card(client.table()) {
            self.panels.want(PanelName::Card, card.id.clone(), client);
        }
        if let Some(words) = self.selected_stop().and_then(|stop| stop.choice_words()) {
            self.panels.want(PanelName::Choices, words.to_owned(), client);
        }
    }

    fn wanted_panels(&self, client: &Client) -> Vec<PanelName> {
        let table = client.table();
        let tabs = table.status.tabs.iter().map(|tab| PanelName::from(&*tab.name));
        if client.hello().watch {
            let is_staged = |name: &PanelName| matches!(name, PanelName::Map | PanelName::Night);
            return tabs.filter(is_staged).chain([PanelName::Recap]).collect();
        }

        let mut wanted = Vec::from_iter(self.panel_name());
        if self.page == Page::Replay || self.follows_play() && self.room.map {
            wanted.push(PanelName::Map);
        }
        if self.follows_play() && self.room.side_column {
            wanted.extend(side_panel(table));
        }
        if self.follows_play() && table.status.gm {
            wanted.push(PanelName::Screen);
        }
        wanted.extend(tabs.filter(|name| self.needs_for_marks(name, table)));
        wanted
    }

    fn needs_for_marks(&self, name: &PanelName, table: &Table) -> bool {
        let is_small = table.older.is_none() && table.cards.len() <= SMALL_TABLE_CARDS;
        self.marks.get(name).map_or(is_small, |marks| marks.needs_panel(is_small))
    }

    pub(super) fn words_for(&self, name: &PanelName) -> String {
        match (name, &self.search) {
            (PanelName::Search, Some(Search::Everything(words))) => words.clone(),
            (PanelName::Night, _) => self.night.clone(),
            _ => String::new(),
        }
    }

    pub fn receive_panel(&mut self, table: &Table, panel: Panel) {
        let name = PanelName::from(&*panel.name);
        let is_for_another_night = name == PanelName::Night && !self.panels.awaits(&name, "");
        if self.panel_name().as_ref() == Some(&name)
            && let Some(old) = self.panels.about(&name, &self.words_for(&name))
        {
            let selected = self.list().carried_over(&self.stops_of(old), &self.stops_of(&panel));
            self.list_mut().selected = selected;
        }
        if !is_for_another_night && table.status.tabs.iter().any(|tab| tab.name == panel.name) {
            let is_current = self.panels.is_current(&name);
            self.marks.entry(name.clone()).or_default().receive(&panel, is_current);
        }
        self.panels.receive(&name, panel);
    }

    pub fn receive_older(&mut self, count: usize) {
        self.log.make_room(count);
    }

    pub fn link_dropped(&mut self) {
        self.panels.forget_questions();
    }

    pub fn follow_news(
        &mut self,
        table: &Table,
        entries: &[Entry],
        changed_cards: &[String],
        changed_tabs: &[String],
        by_others: bool,
    ) {
        self.panels.invalidate();
        let is_only_talk = entries.iter().all(|entry| EntryKind::of(entry) == EntryKind::Talk);
        if !changed_cards.is_empty() || !is_only_talk {
            self.somebody_acted(by_others);
        }
        if by_others {
            for tab in table.status.tabs.iter().filter(|tab| changed_tabs.contains(&tab.name)) {
                self.marks.entry(tab.name.as_str().into()).or_default().is_touched = true;
            }
        }
        for changes in changed_cards.chunk_by(|left, right| left == right) {
            self.cards.changed(&table.cards, &changes[0], by_others);
        }
        if !self.follows_play() && entries.iter().any(|entry| !entry.quiet) {
            self.mark_unread(table, entries.len());
        }
        self.leave_a_tab_that_has_gone(table);
    }

    /// Marks the cards and panels that changed while the link was down.
    pub fn notice_changes(&mut self, table: &Table) {
        self.cards.notice_changes(&table.cards);
        self.somebody_acted(true);
    }

    fn somebody_acted(&mut self, is_another: bool) {
        for marks in self.marks.values_mut() {
            marks.somebody_acted(is_another);
        }
    }

    /// Marks the last entries of the log.
    pub fn mark_unread(&mut self, table: &Table, count: usize) {
        if count > 0 && !self.log.has_unread {
            self.log.has_unread = true;
            self.log.new_from = table.log.len().checked_sub(count);
        }
    }

    /// The scene has the newest entries in sight.
    pub fn mark_read(&mut self) {
        self.log.has_unread = false;
    }

    pub fn mark_absence(&mut self, table: &Table) {
        self.log.new_from = table.first_missed();
    }

    pub fn replace_table(&mut self, table: &Table) {
        self.cards.replace(&table.cards);
        self.log.replace(&table.log);
        self.panels.forget_answers();
        self.leave_a_tab_that_has_gone(table);
    }

    fn leave_a_tab_that_has_gone(&mut self, table: &Table) {
        let has_gone = titled(table).iter().all(|tab| tab.name != self.page.tab());
        if has_gone || self.page == Page::Screen && !table.status.gm {
            self.go_to(table, Page::Scene);
        }
    }

    pub fn forget_panels(&mut self) {
        self.panels.forget_answers();
        self.marks.clear();
    }
}
