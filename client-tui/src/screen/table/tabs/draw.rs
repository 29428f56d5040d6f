//! Drawing the open tab and the side column.

use super::{FirstNew, Marks, PageView, PanelName, Tab, Tabs, entry_rows, map};
use crate::{
    screen::{action::Action, paint::*},
    seat::Client,
};
use garou_protocol::Entry;
use ratatui::layout::Rect;

impl Tabs {
    /// The details of the `boxed` entry are in a box of their own, and are left out of the log.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        client: &Client,
        boxed: Option<&str>,
    ) {
        let table = client.table();
        let page = self.page_name();
        let is_off_the_log = page.is_some() || self.open == Tab::Cards;
        if is_off_the_log
            && self.log.has_unread
            && area.height > 8
            && let Some(entry) = table.log.last()
        {
            draw_latest(canvas, &mut area, entry);
        }
        self.log.boxed = boxed.map(str::to_owned);

        match page {
            Some(name) => self.draw_page(canvas, area, name, client),
            None if self.open == Tab::Cards => {
                let actions = self.card_actions(table);
                self.cards.draw(canvas, area, &table.cards, &actions)
            }
            None => self.log.draw(canvas, inset(area, 1), &table.log),
        }
    }

    fn draw_page(&mut self, canvas: &mut Canvas, mut area: Rect, name: PanelName, client: &Client) {
        let Some(panel) = self.panels.get(&name) else {
            if !client.is_seated() {
                canvas.put(inset(area, 1), &[dim("This needs the table, which is offline.")]);
            }
            return;
        };

        if !panel.map.is_empty() {
            if let Some(view) = &self.replay
                && let Some(replay) = self.panels.replay()
            {
                return view.draw(canvas, area, &panel.map, replay);
            }
            if !self.inside && usize::from(area.height) > map::height(&panel.map, area.width.into())
            {
                let mut row = inset(take_bottom(&mut area, 1), 1);
                canvas.put_right(&mut row, &[dim("↓ places  ↑ step through the night")]);
            }
        }

        let marked = self.marks.get(&name).and_then(Marks::marked);
        let page = self.pages.entry(name).or_default();
        match marked {
            Some(marked) => page.draw(canvas, area, &marked.panel, marked.first_new),
            None => page.draw(canvas, area, panel, FirstNew::default()),
        }
    }

    /// A click on a row puts its offer in the line, unless that would trample typing.
    pub fn draw_side(&self, canvas: &mut Canvas, area: &mut Rect, is_typing: bool) {
        let mut side = take_right(area, (usize::from(area.width) * 3 / 10).min(48));
        canvas.upright_rule(take_left(&mut side, 1));
        if let Some(panel) = self.panels.get(&PanelName::Side) {
            PageView::draw_from_the_top(canvas, side, panel, |row| match &row.card {
                Some(card) => Some(Action::Card(card.clone())),
                None if is_typing => None,
                None => row.offers.first().cloned().map(Action::Fill),
            });
        }
    }
}

/// The newest entry, for somebody on another tab.
fn draw_latest(canvas: &mut Canvas, area: &mut Rect, entry: &Entry) {
    let rows = entry_rows(entry, usize::from(area.width).saturating_sub(2));
    let place = take_bottom(area, rows.len().min(3));
    canvas.rows(inset(place, 1), &rows);
    canvas.on_click(place, Action::Tab(0));
    canvas.rule(take_bottom(area, 1));
}
