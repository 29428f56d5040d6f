//! The middle of the screen: the log, the cards and the hub's panels, and what is new on each.

mod board;
mod cards;
mod draw;
mod events;
mod fates;
mod log;
pub mod map;
mod marks;
mod page;
mod replay;
mod timeline;

pub use log::entry_rows;
pub use page::PageView;

use super::requests::{PanelName, Panels};
use crate::{
    screen::{
        action::{Choice, choices},
        key::{Key, stepped},
        paint::Words,
    },
    seat::Table,
};
use board::Selection;
use cards::CardBrowser;
use garou_protocol::{Card, Panel, Row};
use log::LogView;
use marks::{FirstNew, Marks};
use replay::ReplayView;
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Log,
    Cards,
    Page(PanelName),
}

#[derive(Default)]
pub struct Tabs {
    open: Tab,
    /// The arrows move within the tab, until Esc.
    inside: bool,
    log: LogView,
    cards: CardBrowser,
    pages: HashMap<PanelName, PageView>,
    marks: HashMap<PanelName, Marks>,
    panels: Panels,
    /// The map is showing a night, and not how things stand.
    replay: Option<ReplayView>,
    /// The words whose results are shown in place of the tab.
    search: Option<String>,

    /// There is room for the side column, as last drawn.
    pub is_wide: bool,
}

/// Every tab, with its title.
pub fn titled(table: &Table) -> Vec<(Tab, &str)> {
    let pages = table.tabs.iter().map(|tab| (Tab::Page(tab.name.as_str().into()), &*tab.title));
    [(Tab::Log, "Table"), (Tab::Cards, "Cards")].into_iter().chain(pages).collect()
}

/// How things stand.
impl Tabs {
    pub fn open(&self) -> &Tab {
        &self.open
    }

    pub fn is_inside(&self) -> bool {
        self.inside
    }

    /// The newest entries are in sight, and the user is not reading anything else.
    pub fn follows_play(&self) -> bool {
        self.open == Tab::Log && !self.inside && self.log.is_following()
    }

    pub fn has_unread(&self, tab: &Tab) -> bool {
        match tab {
            Tab::Log => self.log.has_unread,
            Tab::Cards => self.cards.has_unread(),
            Tab::Page(name) => self.marks.get(name).is_some_and(Marks::has_new),
        }
    }

    pub fn panels(&self) -> &Panels {
        &self.panels
    }

    /// The name of the panel that fills the middle of the screen.
    fn page_name(&self) -> Option<PanelName> {
        match &self.open {
            _ if self.search.is_some() => Some(PanelName::Search),
            Tab::Page(name) => Some(name.clone()),
            _ => None,
        }
    }

    pub fn page_panel(&self) -> Option<&Panel> {
        self.panels.get(&self.page_name()?)
    }

    fn page_view(&self) -> Option<&PageView> {
        self.pages.get(&self.page_name()?)
    }

    pub fn awaits_page(&self) -> bool {
        self.page_panel().is_none()
            && self.page_name().is_some_and(|name| self.panels.is_awaited(&name))
    }

    pub fn awaits_replay(&self) -> bool {
        self.replay.is_some() && self.panels.is_awaited(&PanelName::Night)
    }

    /// The words that ask for the ways to change what is selected on the board.
    fn choice_words(&self) -> Option<&str> {
        let board = self.page_panel()?.board.as_ref()?;
        self.page_view()?.board.choices(board)
    }

    pub fn step_choices(&self) -> Option<&Panel> {
        self.panels.about(&PanelName::Choices, self.choice_words()?)
    }

    pub fn selected_row(&self) -> Option<&Row> {
        self.page_view()?.row(self.page_panel()?)
    }

    /// The card whose actions Enter would offer.
    pub fn selected_card<'a>(&self, table: &'a Table) -> Option<&'a Card> {
        match self.page_name() {
            Some(name) => table.cards.get(self.pages.get(&name)?.place.as_ref()?),
            None if self.open == Tab::Cards => self.cards.open_card(&table.cards),
            None => None,
        }
    }

    /// Whether the card browser is open at this card.
    pub fn shows_card(&self, table: &Table, id: &str) -> bool {
        self.open == Tab::Cards && self.selected_card(table).is_some_and(|card| card.id == id)
    }

    pub fn card_actions(&self, table: &Table) -> Vec<Choice> {
        let card = self.selected_card(table);
        let panel = card.and_then(|card| self.panels.about(&PanelName::Card, &card.id));
        choices(panel.into_iter().flat_map(|panel| &panel.offers))
    }

    pub fn card_lines(&self, card: &Card) -> Vec<Words> {
        self.cards.card_rows(card, usize::MAX)
    }

    /// The index of the tab beside the open one.
    pub fn neighbour(&self, table: &Table, by: isize) -> usize {
        let tabs = titled(table);
        let open = tabs.iter().position(|(tab, _)| *tab == self.open);
        stepped(open, by, tabs.len()).unwrap_or(0)
    }
}

/// Moving about.
impl Tabs {
    pub fn go_to(&mut self, table: &Table, tab: Tab) {
        match &self.open {
            Tab::Cards => self.cards.leave(&table.cards),
            Tab::Log if tab != Tab::Log && !self.log.has_unread => self.log.new_from = None,
            Tab::Page(name) if tab != self.open => {
                if let Some(marks) = self.marks.get_mut(name) {
                    marks.clear();
                }
            }
            _ => {}
        }
        self.open = tab;
        self.inside = false;
        self.unselect();
    }

    fn unselect(&mut self) {
        for page in self.pages.values_mut() {
            page.unselect();
        }
        self.replay = None;
    }

    pub fn go_inside(&mut self) {
        self.inside = true;
    }

    /// Out of the tab, or else back to the log.
    pub fn escape(&mut self, table: &Table) {
        if !std::mem::take(&mut self.inside) {
            self.go_to(table, Tab::Log);
        }
        self.unselect();
        self.log.follow();
    }

    /// For when the user acts, and wants to see what comes of it.
    pub fn follow_play(&mut self) {
        self.log.follow();
        if self.open == Tab::Log {
            self.inside = false;
            self.log.new_from = None;
        }
    }

    pub fn search_for(&mut self, words: Option<String>) {
        if words != self.search {
            self.pages.remove(&PanelName::Search);
            self.search = words;
        }
    }

    pub fn select_card(&mut self, id: String) {
        self.cards.select(id);
    }

    pub fn select_row(&mut self, index: usize) {
        if let Some(name) = self.page_name() {
            self.pages.entry(name).or_default().selected = Some(index);
            self.inside = true;
        }
    }

    pub fn select_step(&mut self, lane: usize, step: usize) {
        self.pages.entry(PanelName::Board).or_default().board.selected =
            Some(Selection { lane, step });
        self.inside = true;
    }

    /// Scrolls a card that is too long for the screen. Says whether one is open.
    pub fn scroll_card(&mut self, key: &Key) -> bool {
        let is_long = self.open == Tab::Cards && self.cards.is_cut_short;
        if is_long {
            self.cards.scroll(key.rows().unwrap_or(0));
        }
        is_long
    }

    /// Says whether older entries of the log are needed.
    pub fn move_within(&mut self, table: &Table, key: &Key) -> bool {
        let rows = key.rows().unwrap_or(0);
        match self.open {
            _ if self.page_name().is_some() => self.inside |= self.press_in_page(key),
            Tab::Cards => self.cards.step(&table.cards, rows),
            _ => return self.log.scroll(&table.log, rows),
        }
        false
    }

    /// Says whether the key moved within the page.
    pub fn press_in_page(&mut self, key: &Key) -> bool {
        let Some(name) = self.page_name() else { return false };
        let Some(panel) = self.panels.get(&name) else { return false };
        let page = self.pages.entry(name).or_default();
        if let Some(view) = &mut self.replay {
            if let Some(replay) = self.panels.replay() {
                view.press(replay, key);
            }
        } else if *key == Key::Up && page.place.is_none() && !panel.map.is_empty() {
            self.replay = Some(ReplayView::default());
        } else {
            return page.press(panel, key);
        }
        true
    }
}
