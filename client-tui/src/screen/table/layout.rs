//! Sharing out the screen. The input line is served first, and the tab gets what is left.

use super::{Marks, Tab, TableScreen, log::entry_rows, page::PageView};
use crate::screen::{action::Action, paint::*};
use ratatui::layout::Rect;

const WIDE: u16 = 110;
/// The rows of the log that a long answer or menu leaves in sight.
const GLIMPSE: usize = 2;

impl TableScreen {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        if self.is_watching() {
            return self.draw_display(canvas, area);
        }
        if std::mem::replace(&mut self.is_wide, area.width >= WIDE) != self.is_wide {
            self.ask_for_what_is_in_sight();
        }
        if area.height >= 3 {
            self.draw_hint_row(canvas, take_bottom(&mut area, 1));
        }
        self.draw_input(canvas, take_bottom(&mut area, 1));
        if let Some(invitation) = &self.invitation {
            return invitation.draw(canvas, area, self.table());
        }
        if area.height >= 8 {
            self.draw_header(canvas, &mut area);
        }
        self.draw_verdict(canvas, &mut area);
        if self.is_veiled() {
            return canvas.paragraph(&mut inset(area, 1), &[dim("The curtain is drawn.")]);
        }
        if self.is_wide && !self.is_reading_out() {
            self.draw_side(canvas, &mut area);
        }
        self.draw_boxes(canvas, &mut area);
        self.draw_tab(canvas, area);
    }

    fn draw_side(&self, canvas: &mut Canvas, area: &mut Rect) {
        let mut side = take_right(area, (usize::from(area.width) * 3 / 10).min(48));
        canvas.upright_rule(take_left(&mut side, 1));
        if let Some(panel) = self.panels.get("side") {
            PageView::default().draw_rows(canvas, side, panel, |_, row| {
                let offer = row.offers.first().map(|offer| Action::Reword(offer.line.clone()));
                row.card.clone().map(Action::Card).or(offer.filter(|_| self.typing().is_none()))
            });
        }
    }

    /// From the input line upward.
    fn draw_boxes(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        if let Some(form) = &mut self.form {
            form.draw(canvas, area, self.hints.latest());
        }
        if let Some(menu) = &mut self.menu {
            return menu.draw(canvas, area);
        }
        if self.search_words().is_some() {
            return;
        }
        let fills = self.answer.as_ref().is_some_and(|answer| answer.fills);
        let glimpse = take_top(area, if fills || area.height < 10 { 0 } else { GLIMPSE });
        self.draw_completions(canvas, area);
        self.draw_memory(canvas, area);
        self.draw_step(canvas, area);
        if let Some(answer) = self.answer.as_mut().filter(|_| area.height >= 3) {
            answer.draw(canvas, area);
        }
        (area.y, area.height) = (glimpse.y, area.height + glimpse.height);
    }

    fn draw_tab(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let page = self.page_name();
        if (page.is_some() || self.tab == Tab::Cards) && self.log.has_unread && area.height > 8 {
            self.draw_latest(canvas, &mut area);
        }
        let actions = self.card_actions();
        self.log.boxed = self.answer.as_ref().and_then(|answer| answer.reset.clone());
        let table = self.connection.client.table();
        match page {
            Some(name) => match self.panels.get(&name) {
                Some(panel) => {
                    let panel = self.marks.get(&name).and_then(Marks::marked).unwrap_or(panel);
                    self.pages.entry(name).or_default().draw(canvas, area, panel)
                }
                None if self.connection.client.is_seated() => {}
                None => {
                    canvas.put(inset(area, 1), &[dim("This needs the table, which is offline.")])
                }
            },
            None if self.tab == Tab::Cards => self.cards.draw(canvas, area, &table.cards, &actions),
            None => self.log.draw(canvas, inset(area, 1), &table.log),
        }
    }

    /// The newest entry, for somebody on another tab.
    fn draw_latest(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(entry) = self.table().log.last() else { return };
        let rows = entry_rows(entry, usize::from(area.width).saturating_sub(2));
        let place = take_bottom(area, rows.len().min(3));
        canvas.rows(inset(place, 1), &rows);
        canvas.target(place, Action::Tab(0));
        canvas.rule(take_bottom(area, 1));
    }
}
