//! Moving between the pages, and about on each.

use super::{Selection, Tabs, clues::Square, list::List, night};
use crate::{
    screen::{
        key::Key,
        page::{NOW, Page, TOWN},
        picture::map,
        table::requests::Search,
    },
    seat::Table,
};

impl Tabs {
    pub fn go_to(&mut self, table: &Table, page: Page) {
        if *self.page() == Page::Cards {
            self.cards.leave(&table.cards);
        }
        let front = Page::front_of(page.tab());
        if page.tab() == self.page.tab() {
            let goes_deeper = page != front && (self.page == front || self.back == front);
            self.back =
                if goes_deeper && *self.page() != Page::Cards { front } else { Page::Scene };
        } else {
            self.leave_tab();
            self.back = Page::Scene;
        }
        self.page = page;
        self.selection = Selection::default();
        self.moment = 0;
        self.log.follow();
    }

    /// Its marks have been seen.
    fn leave_tab(&mut self) {
        match self.page.tab() {
            NOW if !self.log.has_unread => self.log.new_from = None,
            TOWN => self.cards.has_news = false,
            _ => {}
        }
        if let Some(marks) = self.marks.get_mut(&self.page.tab().into()) {
            marks.clear();
        }
        self.night.clear();
    }

    /// Out of the selection, or else back the way that the user came.
    pub fn escape(&mut self, table: &Table) {
        if self.is_inside() && self.page != Page::Replay {
            self.selection = Selection::default();
        } else {
            self.go_to(table, self.back.clone());
        }
    }

    /// For when the user acts, and wants to see what comes of it.
    pub fn follow_play(&mut self, table: &Table) {
        if self.page.tab() == NOW {
            self.go_to(table, Page::Scene);
            self.log.new_from = None;
        }
    }

    pub fn search_for(&mut self, search: Option<Search>) {
        if search != self.search {
            self.found = List::default();
            // Nothing else could be meant by Enter, since the hub does not know this line.
            self.found.selected = matches!(search, Some(Search::Locks(_))).then_some(0);
            self.search = search;
        }
    }

    pub fn select_card(&mut self, id: String) {
        self.cards.select(id);
    }

    pub fn select_row(&mut self, index: usize) {
        self.selection.square = None;
        self.list_mut().selected = Some(index);
    }

    pub fn select_place(&mut self, card: String) {
        self.selection.place = Some(card);
    }

    pub fn show_night(&mut self, words: String) {
        self.night = words;
        self.moment = 0;
        let was_inside = self.selection.list.selected.is_some();
        self.selection = Selection::default();
        self.selection.list.selected = was_inside.then_some(0);
    }

    /// Scrolls a card that is too long for the screen. Says whether one is open.
    pub fn scroll_card(&mut self, key: &Key) -> bool {
        let is_long = *self.page() == Page::Cards && self.cards.is_cut_short;
        if is_long {
            self.cards.scroll(key.rows().unwrap_or(0));
        }
        is_long
    }

    /// Takes an arrow or the wheel. Says whether older entries of the log are needed.
    pub fn move_within(&mut self, table: &Table, key: &Key) -> bool {
        let rows = key.rows().unwrap_or(0);
        let goes_behind = *key == Key::Up && !self.is_inside();
        match self.page() {
            _ if self.search.is_some() => self.press_in_list(key),
            Page::Scene if rows < 0 => self.go_to(table, Page::Log),
            Page::Scene => {}
            Page::Log if rows > 0 && self.log.is_following() => self.go_to(table, Page::Scene),
            Page::Log => return self.log.scroll(table, rows),
            Page::Cards => self.cards.step(&table.cards, rows),
            Page::Map if goes_behind => self.go_to(table, Page::Cards),
            Page::Map => self.press_on_map(table, key),
            Page::Chart if goes_behind => self.go_to(table, Page::Locks),
            Page::Chart if rows == 0 => self.turn_night(if *key == Key::Left { -1 } else { 1 }),
            Page::Replay => self.press_in_replay(key),
            Page::Clues => self.press_in_clues(key),
            _ => self.press_in_list(key),
        }
        false
    }

    /// Whether Left and Right mean something on this page now. Otherwise they change tab.
    pub fn takes_sideways(&self) -> bool {
        match self.page {
            Page::Map | Page::Chart | Page::Replay => self.is_inside(),
            _ => self.is_on_the_grid(),
        }
    }

    fn press_in_list(&mut self, key: &Key) {
        let stops = self.stops();
        let count = stops.len();
        let start = self.start_of(&stops);
        self.list_mut().press(key, count, start);
    }

    /// The first arrow selects the place that the scene is at.
    fn press_on_map(&mut self, table: &Table, key: &Key) {
        let Some(panel) = self.panel() else { return };
        let place = match self.selected_place() {
            Some(from) => map::neighbour(&panel.map, from, key).or(Some(from)),
            None => {
                let own = table.status.scene.as_ref().and_then(|scene| scene.place.as_ref());
                let own = panel.map.iter().find(|place| Some(&place.card) == own);
                own.or(panel.map.iter().min_by_key(|place| (place.y, place.x)))
            }
        };
        self.selection.place = place.map(|place| place.card.clone());
    }

    fn turn_night(&mut self, by: isize) {
        let chart = self.panel().and_then(|panel| panel.chart.as_ref());
        if let Some(words) = chart.and_then(|chart| night::beside(chart, by)) {
            self.show_night(words.to_owned());
        }
    }

    fn press_in_replay(&mut self, key: &Key) {
        let replay = self.panel().and_then(|panel| panel.replay.as_ref());
        let last = replay.map_or(0, |replay| replay.moments.len().saturating_sub(1));
        match (key, key.rows()) {
            (Key::Left, _) => self.moment = self.moment.min(last).saturating_sub(1),
            (Key::Right, _) => self.moment = last.min(self.moment + 1),
            (_, Some(rows)) => self.turn_night(rows.signum()),
            _ => {}
        }
    }

    /// The grid lies above the list, and the arrows go from one to the other.
    fn press_in_clues(&mut self, key: &Key) {
        let grid = self.panel().and_then(|panel| panel.grid.as_ref());
        let Some(grid) = grid.filter(|grid| !grid.rows.is_empty()) else {
            return self.press_in_list(key);
        };
        let square = match (self.selection.square, self.selection.list.selected) {
            (Some(square), _) => square.moved(grid, key),
            (None, None) => Some(Square::default()),
            (None, Some(0)) if *key == Key::Up => {
                Some(Square { row: grid.rows.len() - 1, column: 0 })
            }
            (None, Some(_)) => return self.press_in_list(key),
        };
        if square.is_some() || !self.stops().is_empty() {
            self.selection.square = square;
            self.selection.list.selected = square.is_none().then_some(0);
        }
    }
}
