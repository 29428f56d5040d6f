//! Drawing the open tab and the side column.

use super::{Marks, PageView, PanelName, Tab, Tabs, entry_rows};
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
        if (page.is_some() || self.open == Tab::Cards) && self.log.has_unread && area.height > 8 {
            table.log.last().into_iter().for_each(|entry| draw_latest(canvas, &mut area, entry));
        }
        self.log.boxed = boxed.map(str::to_owned);
        let night = self
            .replay
            .as_ref()
            .zip(self.panels.get(&PanelName::Night).and_then(|night| night.replay.as_ref()));
        if let Some(map) = self.page_panel().filter(|panel| !panel.map.is_empty()) {
            match night {
                Some((view, replay)) => return view.draw(canvas, area, &map.map, replay),
                None if !self.inside
                    && usize::from(area.height)
                        > super::map::height(&map.map, area.width.into()) =>
                {
                    canvas.put_right(
                        &mut inset(take_bottom(&mut area, 1), 1),
                        &[dim("↓ places  ↑ step through the night")],
                    );
                }
                None => {}
            }
        }
        match page {
            Some(name) => match self.panels.get(&name) {
                Some(panel) => {
                    let panel = self.marks.get(&name).and_then(Marks::marked).unwrap_or(panel);
                    self.pages.entry(name).or_default().draw(canvas, area, panel)
                }
                None if client.is_seated() => {}
                None => {
                    canvas.put(inset(area, 1), &[dim("This needs the table, which is offline.")])
                }
            },
            None if self.open == Tab::Cards => {
                let actions = self.card_actions(table);
                self.cards.draw(canvas, area, &table.cards, &actions)
            }
            None => self.log.draw(canvas, inset(area, 1), &table.log),
        }
    }

    /// A click on a row puts its offer in the line, unless that would trample typing.
    pub fn draw_side(&self, canvas: &mut Canvas, area: &mut Rect, is_typing: bool) {
        let mut side = take_right(area, (usize::from(area.width) * 3 / 10).min(48));
        canvas.upright_rule(take_left(&mut side, 1));
        if let Some(panel) = self.panels.get(&PanelName::Side) {
            PageView::default().draw_rows(canvas, side, panel, |_, row| {
                let offer = row.offers.first().filter(|_| !is_typing).cloned().map(Action::Fill);
                row.card.clone().map(Action::Card).or(offer)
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
