//! The line, and above it what Enter will do, who will see it, and what the table remembers.

use super::Composer;
use crate::{
    screen::{
        editor::Editor,
        paint::*,
        table::{key_queue::KeyQueue, own_lines::OwnLine},
    },
    seat::Client,
};
use garou_protocol::Hint;
use ratatui::layout::Rect;

const MOST_COMPLETIONS: usize = 5;
const MOST_VERDICT_ROWS: usize = 5;

impl Composer {
    pub fn draw_input(
        &self,
        canvas: &mut Canvas,
        mut row: Rect,
        client: &Client,
        queue: &KeyQueue,
    ) {
        let name = match self.acting.name(&client.table().status) {
            Some(name) if !client.is_curtain_pending() => fitted(&name, usize::from(row.width) / 4),
            _ => String::new(),
        };
        canvas.put_left(&mut row, &[bold(format!("{name}> "))]);
        let stands_for = self.hints.latest().map_or("", |hint| &hint.line);
        match &self.form {
            Some(_) if !queue.has_text() => canvas.put(row, &[command(stands_for)]),
            Some(_) => queue.preview(Editor::new(&format!("{stands_for} "))).draw(canvas, row),
            None if queue.is_empty() => self.prompt.editor.draw(canvas, row),
            None => queue.preview(self.prompt.editor.clone()).draw(canvas, row),
        }
    }

    pub fn draw_form(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        if let Some(form) = &mut self.form {
            form.draw(canvas, area, self.hints.latest());
        }
    }

    /// Takes its rows from the bottom of the area. Says whether there was anything to say.
    pub fn draw_verdict(&self, canvas: &mut Canvas, area: &mut Rect) -> bool {
        let room = usize::from(area.width).saturating_sub(2);
        let question = self.feedback.confirmation.as_ref().map(|asked| &asked.question);
        let urgent = question.or(self.feedback.refusal.as_ref());
        let mut rows = if let Some(text) = urgent {
            wrap(&[warning(text)], room, 0)
        } else if let Some(own) = OwnLine::typed_as(self.prompt.text()) {
            vec![vec![bold("Enter: "), normal(own.about())]]
        } else if let Some(hint) = self.hints.latest() {
            verdict_rows(hint, room, self.form.is_some())
        } else {
            return false;
        };

        let most_rows = MOST_VERDICT_ROWS.min(area.height.into());
        rows.drain(..rows.len().saturating_sub(most_rows));
        canvas.rows(inset(take_bottom(area, rows.len()), 1), &rows);
        if urgent.is_some() {
            canvas.rule(take_bottom(area, 1));
        }
        true
    }

    pub fn draw_completions(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let completions = self.completions();
        if !completions.is_empty() {
            let selected = self.prompt.selected.filter(|&index| index < completions.len());
            let place = take_bottom(area, completions.len().min(MOST_COMPLETIONS));
            canvas.choices(place, &mut self.prompt.top, &completions, selected);
        }

        // A rule parts the hint from the log, unless a box or another rule does so already.
        let Some(hint) = self.hints.latest() else { return };
        let has_box = self.form.is_some() || !hint.memory.is_empty();
        let is_urgent = self.feedback.confirmation.is_some() || self.feedback.refusal.is_some();
        let has_rule = is_urgent && completions.is_empty();
        if !has_box && !has_rule {
            canvas.rule(take_bottom(area, 1));
        }
    }

    pub fn draw_memory(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(hint) = self.hints.latest() else { return };
        if hint.memory.is_empty() || area.height < 3 {
            return;
        }
        let room = usize::from(area.width).saturating_sub(4);
        let rows: Vec<Words> =
            hint.memory.iter().flat_map(|line| hanging(&styled(line), room)).collect();
        let inside =
            canvas.frame(take_bottom(area, rows.len() + 2), &[bold(&hint.memory_title)], "");
        // The newest rolls and the odds come last, and matter most.
        canvas.rows(inside, &rows[rows.len().saturating_sub(inside.height.into())..]);
    }
}

fn verdict_rows(hint: &Hint, room: usize, in_form: bool) -> Vec<Words> {
    let mut rows = Vec::new();
    if !hint.reading.is_empty() {
        rows.push([vec![dim("Read as: ")], styled(&hint.reading)].concat());
    }
    for text in &hint.warnings {
        rows.extend(wrap(&[warning(text)], room, 0));
    }

    let mut outcome = wrap(&what_enter_does(hint, in_form), room, 0);
    outcome.truncate(2);
    let mut last = outcome.pop().unwrap_or_default();
    rows.extend(outcome);

    // Who will see it is never cut off: it ends the last row, or has one to itself.
    let seen_by = who_will_see(hint);
    let gap = room.checked_sub(width(&last) + width(&seen_by));
    let shares_the_row = gap.is_some_and(|gap| gap > 1 || seen_by.is_empty());
    if !shares_the_row {
        rows.push(std::mem::take(&mut last));
    }
    last.push(normal(spaces(room.saturating_sub(width(&last) + width(&seen_by)))));
    last.extend(seen_by);
    rows.push(last);
    rows
}

fn what_enter_does(hint: &Hint, in_form: bool) -> Words {
    if hint.incomplete && in_form {
        vec![dim("Fill in what is needed.")]
    } else if hint.incomplete {
        vec![bold("Enter: "), normal("opens a form. "), dim(&hint.text)]
    } else if hint.refused {
        vec![dim(&hint.text)]
    } else {
        vec![bold("Enter: "), normal(&hint.text)]
    }
}

fn who_will_see(hint: &Hint) -> Words {
    if hint.seen_by.is_empty() {
        Words::new()
    } else if hint.secret {
        vec![secret(format!("Seen by: {}", hint.seen_by)).patch_style(reversed("").style)]
    } else {
        vec![dim("Seen by: "), normal(&hint.seen_by)]
    }
}
