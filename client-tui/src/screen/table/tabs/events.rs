//! Keeping the tabs up to date. Nothing here moves the user's place.

use super::{Marks, PageView, PanelName, Tab, Tabs, all};
use crate::{
    kinds::EntryKind,
    seat::{Client, Table},
};
use garou_protocol::{Entry, Panel};

/// Up to this, every tab together weighs little, and is fetched on arrival.
const SMALL_TABLE_CARDS: usize = 100;

impl Tabs {
    /// Asks for the panels in sight. One that is not is only wanted to tell later what is new on it.
    pub fn request_panels(&mut self, client: &mut Client) {
        let table = client.table();
        let mut wanted = Vec::new();
        wanted.extend(self.page_name().map(|name| (name.clone(), self.words_for(&name))));
        wanted.extend(self.selected_card(table).map(|card| (PanelName::Card, card.id.clone())));
        wanted.extend(self.choice_words().map(|words| (PanelName::Choices, words.to_owned())));
        wanted.extend(self.replay.as_ref().map(|view| (PanelName::Night, view.words())));
        let mut whole = Vec::from_iter(self.is_wide.then_some(PanelName::Side));
        let tabs = table.tabs.iter().map(|tab| PanelName::from(&*tab.name));
        if client.hello().watch {
            whole.extend(tabs.filter(|name| *name == PanelName::Map).chain([PanelName::Recap]));
        } else {
            // The board costs a rehearsal, and the log tells of every change to it.
            let tabs = tabs.filter(|name| *name != PanelName::Board);
            let is_small = table.older.is_none() && table.cards.len() <= SMALL_TABLE_CARDS;
            let unmarked = Marks::default();
            whole.extend(
                tabs.filter(|name| self.marks.get(name).unwrap_or(&unmarked).needs_panel(is_small)),
            );
        }
        wanted.extend(whole.into_iter().map(|name| (name.clone(), self.words_for(&name))));
        wanted.into_iter().for_each(|(name, words)| self.panels.want(name, words, client));
    }

    fn words_for(&self, name: &PanelName) -> String {
        match name {
            PanelName::Search => self.search.clone().unwrap_or_default(),
            PanelName::Timeline => {
                self.pages.get(name).unwrap_or(&PageView::default()).nights_wanted().to_string()
            }
            _ => String::new(),
        }
    }

    pub fn receive_panel(&mut self, table: &Table, panel: Panel) {
        let name = PanelName::from(&*panel.name);
        if let (Some(view), Some(old)) = (self.pages.get_mut(&name), self.panels.get(&name)) {
            view.carry_over(old, &panel);
        }
        if name != PanelName::Board && table.tabs.iter().any(|tab| tab.name == panel.name) {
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
        (cards, tabs): (&[String], &[String]),
        by_others: bool,
    ) {
        self.panels.invalidate();
        if !cards.is_empty() || entries.iter().any(|entry| EntryKind::of(entry) != EntryKind::Talk)
        {
            self.marks.values_mut().for_each(|marks| marks.somebody_acted(by_others));
        }
        for name in
            tabs.iter().filter(|name| by_others && table.tabs.iter().any(|tab| tab.name == **name))
        {
            self.marks.entry(name.as_str().into()).or_default().is_touched = true;
        }
        let mut changed: Vec<&String> = cards.iter().collect();
        changed.dedup();
        changed.into_iter().for_each(|id| self.cards.changed(&table.cards, id, by_others));
        if !self.follows_play() {
            self.mark_unread(table, entries.len());
        }
    }

    /// Marks the cards and panels that changed while the link was down.
    pub fn notice_changes(&mut self, table: &Table) {
        self.cards.notice_changes(&table.cards);
        self.marks.values_mut().for_each(|marks| marks.somebody_acted(true));
    }

    /// Marks the last entries of the log.
    pub fn mark_unread(&mut self, table: &Table, count: usize) {
        if count > 0 && !std::mem::replace(&mut self.log.has_unread, true) {
            self.log.new_from = table.log.len().checked_sub(count);
        }
    }

    pub fn mark_absence(&mut self, table: &Table) {
        self.log.new_from = table.first_missed();
    }

    pub fn replace_table(&mut self, table: &Table) {
        self.cards.replace(&table.cards);

        self.log.replace(&table.log);
        self.panels.forget_answers();
        if all(table).iter().all(|(tab, _)| *tab != self.open) {
            self.open = Tab::Log;
        }
    }

    pub fn forget_panels(&mut self) {
        self.panels.forget_answers();
        self.marks.clear();
    }
}
