//! Sharing out the screen. The input line is served first, and the page gets what is left.

use super::{
    TableScreen, header, hint_row,
    now::{self, Above, Foot, Spare},
    overlays::Answer,
    reminder,
    story::Told,
    tabs::Room,
    watch,
};
use crate::screen::{page::Page, paint::*};
use ratatui::layout::Rect;

/// From this, Now has a side column.
const WIDE: u16 = 110;
/// From this, Now has the map.
const TALL: u16 = 36;
/// The rows of a page that a long answer or many completions leave in sight.
const GLIMPSE: usize = 2;

impl TableScreen {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        let mut area = canvas.area();
        if self.connection.client.hello().watch {
            return watch::draw(canvas, area, self.view());
        }
        let room = Room { side_column: area.width >= WIDE, map: area.height >= TALL };
        if std::mem::replace(&mut self.tabs.room, room) != room {
            self.request_visible();
        }
        let shows_scene = self.tabs.follows_play() && self.composer.search().is_none();
        if shows_scene {
            self.tabs.mark_read();
        }

        let view = self.view();
        let hints = take_bottom(&mut area, usize::from(canvas.area().height >= 3));
        let input = take_bottom(&mut area, 1);
        if let Some(invitation) = &self.overlays.invitation {
            // It is made to be shown to the room, so even the line is left out.
            canvas.put(input, &[bold("> ")]);
            invitation.draw(canvas, area, view.table);
            return hint_row::draw(canvas, hints, view);
        }
        self.composer.draw_input(canvas, input, view.client, &self.queue);
        if area.height >= 8 {
            header::draw(canvas, &mut area, view.client, &self.tabs);
        }
        let has_a_verdict = self.composer.draw_verdict(canvas, &mut area);
        let rule = take_bottom(&mut area, usize::from(!has_a_verdict));

        if view.client.is_curtain_pending() {
            canvas.paragraph(&mut inset(area, 1), &[dim("The curtain is drawn.")]);
        } else if shows_scene {
            self.draw_scene(canvas, area);
        } else if *self.tabs.page() == Page::Map && self.overlays.menu.is_some() {
            // A map that was laid out afresh in less room would jump.
            self.tabs.draw(canvas, area, &self.connection.client);
            self.draw_boxes(canvas, &mut area, 0);
        } else {
            let kept = if area.height < 10 { 0 } else { GLIMPSE };
            self.draw_boxes(canvas, &mut area, kept);
            self.tabs.draw(canvas, area, &self.connection.client);
        }
        // These say what the keys do, which depends on what there was room for.
        reminder::draw(canvas, rule, self.view());
        hint_row::draw(canvas, hints, self.view());
    }

    fn draw_scene(&mut self, canvas: &mut Canvas, mut area: Rect) {
        let view = self.view();
        if self.tabs.room.side_column && !view.is_reading_out() {
            now::draw_side(canvas, &mut area, view);
        }
        let room =
            Size { columns: usize::from(area.width).saturating_sub(2), rows: area.height.into() };
        let boxed = self.overlays.answer.as_ref().and_then(Answer::reset_entry);
        let told = self.story.tell(view.table, room, boxed);

        let fills = self.overlays.answer_fills();
        let story_rows = match self.overlays.answer {
            _ if fills => 0,
            Some(ref answer) if answer.comes_first() => told.newest.min(room.rows / 2),
            _ => told.newest,
        };
        if !self.draw_foot(canvas, &mut area, &told, story_rows) {
            self.draw_boxes(canvas, &mut area, story_rows.min(room.rows / 2));
        } else if self.overlays.answer.is_some() {
            self.draw_answer(canvas, &mut area, story_rows);
        }
        if !fills {
            now::draw_head_and_story(canvas, area, self.view(), &told);
        }
    }

    /// Says whether the moves were drawn. They give way to typing, and to a long answer that was
    /// asked for.
    fn draw_foot(
        &mut self,
        canvas: &mut Canvas,
        area: &mut Rect,
        told: &Told,
        story_rows: usize,
    ) -> bool {
        let view = self.view();
        let answer = self.overlays.answer.as_ref();
        let answer_rows = answer.map_or(0, |answer| answer.rows(area.width));
        let head_rows =
            if self.overlays.answer_fills() { 0 } else { now::least_head_rows(view, area.width) };

        let mut spare = Spare(area.height.into());
        spare.take(story_rows);
        let rest_of_the_news = told.fresh.saturating_sub(story_rows);
        let is_a_remark = answer.is_some_and(Answer::is_a_remark);
        let news_rows = rest_of_the_news + if is_a_remark { answer_rows } else { 0 };
        let mut foot = Foot::lay_out(view, area.width, &mut spare, Above { head_rows, news_rows });
        let needs_their_room = answer.is_some_and(Answer::comes_first) && answer_rows > spare.0;
        let are_covered = needs_their_room || view.is_reading_out();
        let is_shown = view.shows_moves() && !are_covered;
        if is_shown {
            let head_rows = now::head_rows(view, area.width, canvas.look);
            foot.loosen(&mut spare, answer_rows + rest_of_the_news + head_rows);
            foot.draw(canvas, area, view);
        }
        self.moves.record_drawn(foot.choices());
        self.moves.are_covered = are_covered;
        is_shown
    }

    /// From the input line upward. All but a form or a menu leave so many rows `kept`.
    fn draw_boxes(&mut self, canvas: &mut Canvas, area: &mut Rect, kept: usize) {
        if self.passage.is_shown(self.connection.client.is_on_show()) {
            return self.passage.draw(canvas, area);
        }
        self.composer.draw_form(canvas, area);
        if let Some(menu) = &mut self.overlays.menu {
            return menu.draw(canvas, area);
        }
        if self.composer.search().is_some() {
            return;
        }

        let above = take_top(area, kept);
        self.composer.draw_completions(canvas, area);
        self.composer.draw_memory(canvas, area);
        if self.connection.is_lesson
            && let Some(step) = self.view().step()
        {
            let rows = now::guide_rows(step, usize::from(area.width).saturating_sub(2));
            canvas.rows(inset(take_bottom(area, rows.len()), 1), &rows);
        }
        *area = Rect { height: above.height + area.height, ..above };
        self.draw_answer(canvas, area, kept);
    }

    fn draw_answer(&mut self, canvas: &mut Canvas, area: &mut Rect, kept: usize) {
        let above = take_top(area, if self.overlays.answer_fills() { 0 } else { kept });
        if let Some(answer) = &mut self.overlays.answer {
            answer.draw(canvas, area);
        }
        *area = Rect { height: above.height + area.height, ..above };
    }
}
