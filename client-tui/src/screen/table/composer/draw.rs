//! The line, and above it what Enter will do, who will see it, and what the table remembers.

use super::Composer;
use crate::{
    screen::{
        editor::Editor,
        paint::*,
        table::{key_queue::KeyQueue, own_lines},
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
        let acting =
            self.acting.name(&client.table().status).filter(|_| !client.is_curtain_pending());
        let name = acting.map(|name| fitted(&name, usize::from(row.width) / 4)).unwrap_or_default();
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
        self.form.iter_mut().for_each(|form| form.draw(canvas, area, self.hints.latest()));
    }

    /// Takes its rows from the bottom of the area.
    pub fn draw_verdict(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        client: &Client,
        is_reading_out: bool,
    ) {
        let room = usize::from(area.width).saturating_sub(2);
        let hint = self.hints.latest();
        let urgent = self
            .feedback
            .confirmation
            .as_ref()
            .map(|(question, _)| question)
            .or(self.feedback.refusal.as_ref());
        let mut rows = match (urgent, own_lines::find(self.prompt.text()), hint) {
            (Some(text), ..) => wrap(&[warning(text)], room, 0),
            (None, Some((does, _)), _) => vec![vec![bold("Enter: "), normal(does)]],
            (None, None, Some(hint)) => verdict_rows(hint, room, self.form.is_some()),
            (None, None, None) => {
                return self.draw_reminder(canvas, take_bottom(area, 1), client, is_reading_out);
            }
        };
        rows.drain(..rows.len().saturating_sub(MOST_VERDICT_ROWS.min(area.height.into())));
        canvas.rows(inset(take_bottom(area, rows.len()), 1), &rows);
        if urgent.is_some() {
            canvas.rule(take_bottom(area, 1));
        }
    }

    /// A rule, with whatever would otherwise surprise somebody about to type.
    fn draw_reminder(&self, canvas: &mut Canvas, row: Rect, client: &Client, is_reading_out: bool) {
        canvas.rule(row);
        let words = if !client.is_seated() {
            warning(" The host may have stopped or left the Wi-Fi. Lines that you send will wait. ")
        } else if let Some(knock) = client.table().status.knocks.first() {
            warning(format!(" {} ", knock.text))
        } else if client.hello().curtain && self.typing(client.table()).is_none() {
            bold(" Your secrets are hidden behind the curtain. Ctrl+X opens it. ")
        } else {
            let waiting = &client.table().status.waiting;
            let Some(first) =
                waiting.first().filter(|_| !client.is_curtain_pending() && !is_reading_out)
            else {
                return;
            };
            let more =
                (waiting.len() > 1).then(|| dim(format!(" and {} more ", waiting.len() - 1)));
            let left = first.until.map(|until| {
                warning(format!(
                    " {} min left ",
                    until.saturating_sub(client.hubs_clock()).div_ceil(60)
                ))
            });
            let mut row = inset(row, 1);
            canvas.put_right(&mut row, &Vec::from_iter(left.into_iter().chain(more)));
            return canvas.put(
                row,
                &[vec![warning(" Waiting: ")], styled(&first.text), vec![normal(" ")]].concat(),
            );
        };
        canvas.put(inset(row, 1), &[words]);
    }

    pub fn draw_completions(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let all = self.completions();
        if !all.is_empty() {
            let selected = self.prompt.selected.filter(|&index| index < all.len());
            let place = take_bottom(area, all.len().min(MOST_COMPLETIONS));
            canvas.choices(place, &mut self.prompt.top, &all, selected);
        }
        let has_box =
            self.form.is_some() || self.hints.latest().is_some_and(|hint| !hint.memory.is_empty());
        let is_urgent = self.feedback.confirmation.is_some() || self.feedback.refusal.is_some();
        if self.hints.latest().is_some() && !has_box && !(is_urgent && all.is_empty()) {
            canvas.rule(take_bottom(area, 1));
        }
    }

    pub fn draw_memory(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(hint) =
            self.hints.latest().filter(|hint| !hint.memory.is_empty() && area.height >= 3)
        else {
            return;
        };
        let room = usize::from(area.width).saturating_sub(4);
        let rows: Vec<Words> =
            hint.memory.iter().flat_map(|line| hanging(&styled(line), room)).collect();
        let inside =
            canvas.frame(take_bottom(area, rows.len() + 2), &[bold(&hint.memory_title)], "");
        // The newest rolls and the odds come last, and matter most.
        canvas.rows(inside, &rows[rows.len().saturating_sub(inside.height.into())..]);
    }
}

/// Who will see it is never cut off: it ends the last row, or has one to itself.
fn verdict_rows(hint: &Hint, room: usize, in_form: bool) -> Vec<Words> {
    let reading = (!hint.reading.is_empty())
        .then(|| [vec![dim("Read as: ")], styled(&hint.reading)].concat());
    let warnings = hint.warnings.iter().flat_map(|text| wrap(&[warning(text)], room, 0));
    let mut rows = Vec::from_iter(reading.into_iter().chain(warnings));
    let words = match hint {
        Hint { incomplete: true, .. } if !in_form => {
            vec![bold("Enter: "), normal("opens a form. "), dim(&hint.text)]
        }
        Hint { incomplete: true, .. } => vec![dim("Fill in what is needed.")],
        Hint { refused: true, .. } => vec![dim(&hint.text)],
        _ => vec![bold("Enter: "), normal(&hint.text)],
    };
    let seen_by = match (hint.seen_by.is_empty(), hint.secret) {
        (true, _) => Vec::new(),
        (false, true) => {
            vec![secret(format!("Seen by: {}", hint.seen_by)).patch_style(reversed("").style)]
        }
        (false, false) => vec![dim("Seen by: "), normal(&hint.seen_by)],
    };
    let mut said = wrap(&words, room, 0);
    said.truncate(2);
    let last = said.pop().unwrap_or_default();
    rows.extend(said);
    match room.checked_sub(width(&last) + width(&seen_by)) {
        Some(gap) if gap > 1 || seen_by.is_empty() => {
            rows.push([last, vec![normal(spaces(gap))], seen_by].concat())
        }
        _ => rows.extend([
            last,
            [vec![normal(spaces(room.saturating_sub(width(&seen_by))))], seen_by].concat(),
        ]),
    }
    rows
}
