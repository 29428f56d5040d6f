//! Sharing out the screen. The input line is served first, and the tab gets what is left.

use super::{TableScreen, header, hint_row, overlays::Answer, watch};
use crate::screen::{action::Action, paint::*};
use garou_protocol::Step;
use ratatui::layout::Rect;

const WIDE: u16 = 110;
/// The rows of the log that a long answer or menu leaves in sight.
const GLIMPSE: usize = 2;

impl TableScreen {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        if self.connection.client.hello().watch {
            return watch::draw(canvas, area, &self.connection.client, &mut self.tabs);
        }
        let is_wide = area.width >= WIDE;
        if is_wide != self.tabs.is_wide {
            self.tabs.is_wide = is_wide;
            self.request_visible();
        }
        let view = self.view();
        if area.height >= 3 {
            hint_row::draw(canvas, take_bottom(&mut area, 1), view);
        }
        let input = take_bottom(&mut area, 1);
        if let Some(invitation) = &self.overlays.invitation {
            // It is made to be shown to the room, so even the line is left out.
            canvas.put(input, &[bold("> ")]);
            return invitation.draw(canvas, area, view.table);
        }
        self.composer.draw_input(canvas, input, view.client, &self.queue);
        if area.height >= 8 {
            header::draw(canvas, &mut area, view.client, &self.tabs, &self.composer.acting);
        }
        self.composer.draw_verdict(canvas, &mut area, view.client, view.is_reading_out());
        if view.client.is_curtain_pending() {
            return canvas.paragraph(&mut inset(area, 1), &[dim("The curtain is drawn.")]);
        }

        if self.tabs.is_wide && !view.is_reading_out() {
            self.tabs.draw_side(canvas, &mut area, self.composer.typing(view.table).is_some());
        }
        if self.passage.is_shown(self.connection.client.is_on_show()) {
            self.passage.draw(canvas, &mut area);
        } else {
            self.draw_boxes(canvas, &mut area);
        }
        let boxed = self.overlays.answer.as_ref().and_then(Answer::reset_entry);
        self.tabs.draw(canvas, area, &self.connection.client, boxed);
    }

    /// From the input line upward.
    fn draw_boxes(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        self.composer.draw_form(canvas, area);
        if let Some(menu) = &mut self.overlays.menu {
            return menu.draw(canvas, area);
        }
        if self.composer.search_words().is_some() {
            return;
        }
        let fills = self.overlays.answer_fills();
        let glimpse = take_top(area, if fills || area.height < 10 { 0 } else { GLIMPSE });
        self.composer.draw_completions(canvas, area);
        self.composer.draw_memory(canvas, area);
        if !self.tabs.is_inside()
            && let Some(step) = self.view().step()
        {
            draw_step(canvas, area, step);
        }
        if area.height >= 3
            && let Some(answer) = &mut self.overlays.answer
        {
            answer.draw(canvas, area);
        }
        area.y = glimpse.y;
        area.height += glimpse.height;
    }
}

fn draw_step(canvas: &mut Canvas, area: &mut Rect, step: &Step) {
    let rows = wrap(&[normal(&step.text)], usize::from(area.width).saturating_sub(4), 0);
    if rows.len() + 2 <= area.height.into() {
        let mut place = take_bottom(area, rows.len() + 2);
        let inside = canvas.frame(place, &[command("Guide")], "\"guide off\" hides this");
        canvas.rows(inside, &rows);
        let mut foot = take_bottom(&mut place, 1);
        canvas.on_click(take_right(&mut foot, 26), Action::Guide(false));
    }
}
