//! The pages that fill the middle of the screen, what is selected on each, and what is new.

mod cards;
mod clues;
mod draw;
mod events;
mod keys;
pub mod list;
mod log;
mod marks;
pub mod night;
mod town;

use super::requests::{PanelName, Panels, Search};
use crate::{
    screen::{
        action::{Choice, choices},
        key::stepped,
        page::{NOW, Page, TOWN},
        paint::Words,
    },
    seat::Table,
};
use cards::CardBrowser;
use clues::Square;
use garou_protocol::{Card, MapPlace, Offer, Panel};
use list::{List, Stop};
use log::LogView;
use marks::{MARK, Marks};
use std::collections::HashMap;

#[derive(Default)]
pub struct Tabs {
    page: Page,
    /// Where Esc leads from it.
    back: Page,
    /// What is shown in place of the page.
    search: Option<Search>,
    selection: Selection,
    /// The selection among the search's results.
    found: List,
    /// The words that ask for the night on show. With none, it is tonight.
    night: String,
    /// Among the moments of a replay. Any past the last is the last.
    moment: usize,

    log: LogView,
    cards: CardBrowser,
    marks: HashMap<PanelName, Marks>,
    panels: Panels,
    /// What Now has room for beside the scene, as last drawn.
    pub room: Room,
}

/// While a page has any, the arrows move it and do not change tab.
#[derive(Default)]
struct Selection {
    list: List,
    /// The card of a place on the map.
    place: Option<String>,
    square: Option<Square>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Room {
    pub side_column: bool,
    pub map: bool,
}

/// A tab as the header shows it.
pub struct Titled<'a> {
    pub name: &'a str,
    pub title: &'a str,
}

pub fn titled(table: &Table) -> Vec<Titled<'_>> {
    let others = table.status.tabs.iter().map(|tab| Titled { name: &tab.name, title: &tab.title });
    std::iter::once(Titled { name: NOW, title: "Now" }).chain(others).collect()
}

impl Tabs {
    /// A town with no map to draw is its list of cards.
    pub fn page(&self) -> &Page {
        let lacks_a_map = match self.panels.get(&PanelName::Map) {
            Some(panel) => panel.map.is_empty(),
            None => !self.panels.is_awaited(&PanelName::Map),
        };
        if self.page == Page::Map && lacks_a_map { &Page::Cards } else { &self.page }
    }

    /// The scene is in sight, and the user is not reading anything else.
    pub fn follows_play(&self) -> bool {
        self.page == Page::Scene
    }

    /// The arrows move within the page, until Esc.
    pub fn is_inside(&self) -> bool {
        let Selection { list, place, square } = &self.selection;
        list.selected.is_some() || place.is_some() || square.is_some() || self.page == Page::Replay
    }

    pub fn has_news(&self, tab: &str) -> bool {
        match tab {
            NOW => self.log.has_unread,
            TOWN if self.cards.has_news => true,
            _ => self.marks.get(&tab.into()).is_some_and(Marks::has_new),
        }
    }

    pub fn panels(&self) -> &Panels {
        &self.panels
    }

    /// The name of the panel that fills the middle of the screen.
    fn panel_name(&self) -> Option<PanelName> {
        match (&self.search, &self.page) {
            (Some(Search::Everything(_)), _) => Some(PanelName::Search),
            (Some(Search::Locks(_)), _) => Some(PanelName::Night),
            (None, Page::Scene | Page::Log) => None,
            (None, Page::Screen) => Some(PanelName::Screen),
            (None, page) => Some(page.tab().into()),
        }
    }

    /// With its marks.
    pub fn panel(&self) -> Option<&Panel> {
        let name = self.panel_name()?;
        let panel = self.panels.get(&name)?;
        let marked = self.marks.get(&name).and_then(Marks::marked);
        let is_another_night = name == PanelName::Night && !self.night.is_empty();
        Some(match marked {
            Some(marked) if !is_another_night => &marked.panel,
            _ => panel,
        })
    }

    /// The page has nothing to show yet, or shows another night than the one that was asked for.
    pub fn awaits_page(&self) -> bool {
        let Some(name) = self.panel_name() else { return false };
        self.panels.is_awaited(&name) && self.panels.about(&name, &self.words_for(&name)).is_none()
    }

    /// A later panel than the one on show is on its way.
    pub fn is_refreshing(&self) -> bool {
        self.panel_name().is_some_and(|name| self.panels.is_awaited(&name))
    }

    fn stops_of<'a>(&self, panel: &'a Panel) -> Vec<Stop<'a>> {
        match (&self.search, &self.page) {
            (Some(Search::Locks(words)), _) => night::locks(panel, words),
            (Some(Search::Everything(_)), _) => list::rows(&panel.sections),
            (None, Page::Locks) => night::locks(panel, ""),
            (None, Page::Chart) => night::stops(panel),
            (None, Page::Clues) => clues::stops(panel),
            (None, Page::Screen | Page::Rows(_)) => list::rows(&panel.sections),
            (None, _) => Vec::new(),
        }
    }

    fn stops(&self) -> Vec<Stop<'_>> {
        self.panel().map(|panel| self.stops_of(panel)).unwrap_or_default()
    }

    /// Where a list opens: at what is still to come, or else at what is new.
    fn start_of(&self, stops: &[Stop]) -> usize {
        let is_new = |stop: &Stop| {
            let Stop::Row { row, .. } = stop else { return false };
            let mut lines = std::iter::once(&row.text).chain(&row.details);
            lines.any(|line| line.last().is_some_and(|span| span.text == MARK))
        };
        match self.page {
            _ if self.search.is_some() => 0,
            Page::Chart => night::first_to_come(stops),
            _ => stops.iter().position(is_new).unwrap_or(0),
        }
    }

    fn list(&self) -> &List {
        if self.search.is_some() { &self.found } else { &self.selection.list }
    }

    fn list_mut(&mut self) -> &mut List {
        if self.search.is_some() { &mut self.found } else { &mut self.selection.list }
    }

    pub fn selected_stop(&self) -> Option<Stop<'_>> {
        let index = self.list().selected?;
        self.stops().get(index).copied()
    }

    /// The ways to change a route at the selected step.
    pub fn step_choices(&self) -> Option<&Panel> {
        self.panels.about(&PanelName::Choices, self.selected_stop()?.choice_words()?)
    }

    pub fn is_on_the_grid(&self) -> bool {
        self.search.is_none() && self.selection.square.is_some()
    }

    /// What Enter does on the grid of suspects.
    pub fn selected_offer(&self) -> Option<&Offer> {
        self.selection.square?.offer(self.panel()?)
    }

    pub fn selected_place(&self) -> Option<&MapPlace> {
        let card = self.selection.place.as_ref()?;
        self.panel()?.map.iter().find(|place| place.card == *card)
    }

    /// The card whose actions Enter would offer.
    pub fn selected_card<'a>(&self, table: &'a Table) -> Option<&'a Card> {
        match self.page() {
            _ if self.search.is_some() => None,
            Page::Cards => self.cards.open_card(&table.cards),
            _ => table.cards.get(self.selection.place.as_ref()?),
        }
    }

    /// Whether the card browser is open at this card.
    pub fn shows_card(&self, table: &Table, id: &str) -> bool {
        *self.page() == Page::Cards && self.selected_card(table).is_some_and(|card| card.id == id)
    }

    pub fn card_actions(&self, table: &Table) -> Vec<Choice> {
        let card = self.selected_card(table);
        let panel = card.and_then(|card| self.panels.about(&PanelName::Card, &card.id));
        choices(panel.into_iter().flat_map(|panel| &panel.offers))
    }

    pub fn card_lines(&self, card: &Card) -> Vec<Words> {
        self.cards.card_rows(card, usize::MAX)
    }

    /// The front page of the tab beside the open one.
    pub fn neighbour(&self, table: &Table, by: isize) -> Page {
        let tabs = titled(table);
        let open = tabs.iter().position(|tab| tab.name == self.page.tab());
        Page::front_of(tabs[stepped(open, by, tabs.len()).unwrap_or(0)].name)
    }
}
