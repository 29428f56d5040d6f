//! Keeping the tabs up to date. Nothing here moves the user's place.

use super::{PageView, PanelName, Tab, Tabs, titled};
use crate::{
    kinds::EntryKind,
    seat::{Client, Table},
};
use garou_protocol::{Entry, Panel};

/// Up to this, every tab together weighs little, and is fetched on arrival.
const SMALL_TABLE_CARDS: usize = 100;

impl Tabs {
    /// Asks for the panels in sight, and for those that are needed to tell later what is new.
    pub fn request_panels(&mut self, client: &mut Client) {
        for (name, words) in self.wanted_panels(client) {
            self.panels.want(name, words, client);
        }
    }

    /// Each with the words to ask for it by.
    fn wanted_panels(&self, client: &Client) -> Vec<(PanelName, String)> {
        let with_words = |name: PanelName| {
            let words = self.words_for(&name);
            (name, words)
        };
        let mut wanted = Vec::new();
        if let Some(name) = self.page_name() {
            wanted.push(with_words(name));
        }
        if let Some(card) = self.selected_card(client.table()) {
            wanted.push((PanelName::Card, card.id.clone()));
        }
        if let Some(words) = self.choice_words() {
            wanted.push((PanelName::Choices, words.to_owned()));
        }
        if let Some(view) = &self.replay {
            wanted.push((PanelName::Night, view.words()));
        }
        if self.is_wide {
            wanted.push(with_words(PanelName::Side));
        }

        let tabs = client.table().tabs.iter().map(|tab| PanelName::from(&*tab.name));
        if client.hello().watch {
            wanted.extend(tabs.filter(|name| *name == PanelName::Map).map(with_words));
            wanted.push(with_words(PanelName::Recap));
        } else {
            wanted.extend(
                tabs.filter(|name| self.needs_for_marks(name, client.table())).map(with_words),
            );
        }
        wanted
    }

    fn needs_for_marks(&self, name: &PanelName, table: &Table) -> bool {
        // The board costs a rehearsal, and the log tells of every change to it.
        if *name == PanelName::Board {
            return false;
        }
        let is_small = table.older.is_none() && table.cards.len() <= SMALL_TABLE_CARDS;
        self.marks.get(name).map_or(is_small, |marks| marks.needs_panel(is_small))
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
        if let Some(view) = self.pages.get_mut(&name)
            && let Some(old) = self.panels.get(&name)
        {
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
            for tab in table.tabs.iter().filter(|tab| changed_tabs.contains(&tab.name)) {
                self.marks.entry(tab.name.as_str().into()).or_default().is_touched = true;
            }
        }
        for changes in changed_cards.chunk_by(|left, right| left == right) {
            self.cards.changed(&table.cards, &changes[0], by_others);
        }
        if !self.follows_play() {
            self.mark_unread(table, entries.len());
        }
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

    pub fn mark_absence(&mut self, table: &Table) {
        self.log.new_from = table.first_missed();
    }

    pub fn replace_table(&mut self, table: &Table) {
        self.cards.replace(&table.cards);

        self.log.replace(&table.log);
        self.panels.forget_answers();
        if titled(table).iter().all(|(tab, _)| *tab != self.open) {
            self.open = Tab::Log;
        }
    }

    pub fn forget_panels(&mut self) {
        self.panels.forget_answers();
        self.marks.clear();
    }
}
