//! The rule over the input line, with whatever would otherwise surprise somebody about to type.

use super::view::View;
use crate::screen::{action::Action, paint::*};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, row: Rect, view: View) {
    canvas.rule(row);
    let row = inset(row, 1);
    let client = view.client;
    let words = if let Some(words) = what_enter_does(view) {
        words
    } else if !client.is_seated() {
        vec![warning(
            " The host may have stopped or left the Wi-Fi. Lines that you send will wait. ",
        )]
    } else if let Some(knock) = view.table.status.knocks.first() {
        vec![warning(format!(" {} ", knock.text))]
    } else if client.hello().curtain && view.composer.typing(view.table).is_none() {
        vec![bold(" Your secrets are hidden behind the curtain. Ctrl+X opens it. ")]
    } else if client.is_curtain_pending() || view.is_reading_out() {
        return;
    } else {
        return draw_waiting(canvas, row, view);
    };
    canvas.put(row, &words);
}

fn what_enter_does(view: View) -> Option<Words> {
    let enter = bold(" Enter: ");
    if view.tabs.is_on_the_grid() && view.composer.is_idle() {
        return Some(vec![enter, normal(format!("{} ", view.tabs.selected_offer()?.label))]);
    }
    if !view.moves.is_choosing() {
        return None;
    }
    let Some(choice) = view.moves.chosen() else {
        return Some(vec![warning(" The move that you chose has gone. Choose again. ")]);
    };
    Some(match &choice.action {
        _ if view.moves.has_warned() => {
            vec![warning(" That number is a new move, so nothing was done. Enter again takes it. ")]
        }
        Action::Offer(offer) if offer.ready => vec![enter, normal(format!("{} ", choice.label))],
        Action::Offer(_) => vec![enter, normal(format!("{}, in a form ", choice.label))],
        _ => vec![enter, normal(format!("{} ", choice.about))],
    })
}

/// The most pressing thing that waits for this seat, its time left, and how many follow it.
fn draw_waiting(canvas: &mut Canvas, mut row: Rect, view: View) {
    let status = &view.table.status;
    let Some((first, others)) = status.waiting.split_first() else {
        if !status.waits_for.is_empty() && view.table.seats.len() > 1 {
            canvas.put_right(&mut row, &[dim(format!(" {} ", status.waits_for))]);
        }
        return;
    };
    let mut notes = Words::new();
    if let Some(until) = first.until {
        let minutes = until.saturating_sub(view.client.hubs_clock()).div_ceil(60);
        notes.push(warning(format!(" {minutes} min left ")));
    }
    if !others.is_empty() {
        notes.push(dim(format!(" {} more waiting ", others.len())));
    }
    canvas.put_right(&mut row, &notes);

    let is_in_the_scene = view.shows_moves() && !view.moves.are_covered;
    if !is_in_the_scene {
        canvas.put(
            row,
            &[vec![lamplit(" Waiting: ")], styled(&first.text), vec![normal(" ")]].concat(),
        );
    }
}
