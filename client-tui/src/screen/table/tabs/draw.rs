//! Drawing every page but the scene.

use super::{Tabs, clues, list::Stop, marks::Marks, night, town};
use crate::{
    screen::{
        action::Action,
        page::Page,
        paint::*,
        picture::map::TownMap,
        table::{
            requests::{PanelName, Search},
            telling,
        },
    },
    seat::{Client, Table},
};
use garou_protocol::Panel;
use ratatui::layout::Rect;

impl Tabs {
    pub fn draw(&mut self, canvas: &mut Canvas, mut area: Rect, client: &Client) {
        let table = client.table();
        if self.search.is_none() && self.page == Page::Log {
            return self.log.draw(canvas, inset(area, 1), table);
        }
        if self.log.has_unread && area.height > 8 {
            draw_latest(canvas, &mut area, table);
        }
        if self.search.is_none() && *self.page() == Page::Cards {
            let actions = self.card_actions(table);
            return self.cards.draw(canvas, area, &table.cards, &actions);
        }

        let mut list = std::mem::take(self.list_mut());
        if let Some(panel) = self.panel() {
            let inks = Inks::of(&table.status);
            let stops = self.stops_of(panel);
            let selected = list.selected.and_then(|index| stops.get(index).copied());
            self.draw_head(canvas, &mut area, table, panel, selected);
            if stops.is_empty() {
                canvas.paragraph(&mut inset(area, 1), &[dim(self.why_empty(panel))]);
            }
            list.draw(canvas, area, &stops, self.start_in_sight(panel, &stops), inks);
        } else if !client.is_seated() {
            canvas.put(inset(area, 1), &[dim("This needs the table, which is offline.")]);
        }
        *self.list_mut() = list;
    }

    /// Under the grid of suspects, what is known of the selected one.
    fn start_in_sight(&self, panel: &Panel, stops: &[Stop]) -> usize {
        let suspect = self.selection.square.zip(panel.grid.as_ref());
        let suspect = suspect.and_then(|(square, grid)| grid.rows.get(square.row)?.card.as_ref());
        let about_them =
            suspect.and_then(|card| stops.iter().position(|stop| stop.card() == Some(card)));
        about_them.unwrap_or_else(|| self.start_of(stops))
    }

    /// Takes whatever stands above the page's list, which may be all of the area.
    fn draw_head(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        table: &Table,
        panel: &Panel,
        selected: Option<Stop>,
    ) {
        let inks = Inks::of(&table.status);
        match (&self.page, &panel.chart) {
            _ if self.search.is_some() => {}
            (Page::Map, _) => self.draw_map(canvas, take_top(area, usize::MAX), table, panel),
            (Page::Chart, Some(chart)) => night::draw_head(canvas, area, chart, selected, inks),
            (Page::Replay, _) => self.draw_replay(canvas, take_top(area, usize::MAX), table, panel),
            (Page::Clues, _) => clues::draw_grid(canvas, area, panel, self.selection.square),
            _ => {}
        }
    }

    fn draw_map(&self, canvas: &mut Canvas, area: Rect, table: &Table, panel: &Panel) {
        let marked = self.marks.get(&PanelName::Map).and_then(Marks::marked);
        let mut map = TownMap::of(panel, &table.status);
        map.newcomers = marked.map(|marked| &marked.newcomers);
        map.selected = self.selection.place.as_deref();
        town::draw(canvas, area, &map, table, self.cards.unread_count());
    }

    fn draw_replay(&self, canvas: &mut Canvas, area: Rect, table: &Table, panel: &Panel) {
        let Some(town) = self.panels.get(&PanelName::Map) else { return };
        if let Some(replay) = &panel.replay
            && let Some(moment) = replay.moments.get(self.moment).or(replay.moments.last())
        {
            let dawn = panel.chart.as_ref().map_or(replay.minutes, |chart| chart.minutes);
            let shown = night::replay::Shown { replay, moment, dawn };
            shown.draw(canvas, area, TownMap::of(town, &table.status), Inks::of(&table.status));
        } else {
            canvas.put(inset(area, 1), &[dim("This night has not begun. ↑ shows the one before.")]);
        }
    }

    fn why_empty(&self, panel: &Panel) -> String {
        if let Some(Search::Locks(_)) = self.search {
            return "No lock has those words.".into();
        }
        // The hub says why a panel has no rows in a heading that stands alone.
        let advice = panel.sections.iter().filter(|section| section.name.is_empty());
        let reason = Vec::from_iter(advice.map(|section| &*section.heading)).join(" ");
        if reason.trim().is_empty() { "Nothing here yet.".into() } else { reason }
    }
}

/// The newest happening, for somebody on another page.
fn draw_latest(canvas: &mut Canvas, area: &mut Rect, table: &Table) {
    let Some(entry) = table.log.iter().rfind(|entry| !entry.quiet) else { return };
    let room = usize::from(area.width).saturating_sub(2);
    let rows = telling::entry_rows(entry, Inks::of(&table.status), room);
    let rows = cut_to(rows, usize::from(area.height) / 4);
    let place = take_bottom(area, rows.len());
    canvas.rows(inset(place, 1), &rows);
    canvas.on_click(place, Action::Open(Page::Scene));
    canvas.rule(take_bottom(area, 1));
}
