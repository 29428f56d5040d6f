//! The top of the screen: tabs, the clock, and who is at the table.

use super::{
    status_words::{gauges, seat_words},
    tabs::{self, Tabs},
};
use crate::{
    screen::{action::Action, key::Key, page::Page, paint::*},
    seat::Client,
};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, area: &mut Rect, client: &Client, tabs: &Tabs) {
    let mut row = take_top(area, 1);
    take_left(&mut row, 1);
    draw_tabs(canvas, &mut row, client, tabs);
    let mut left_over = Words::new();
    if !client.is_curtain_pending() {
        left_over = draw_gauges(canvas, row, client);
    }

    let mut spare = draw_company(canvas, take_top(area, 1), client);
    if width(&left_over) > spare.width.into() {
        spare = take_top(area, 1);
    }
    canvas.put_left(&mut spare, &left_over);
}

/// Returns those that did not fit.
fn draw_gauges(canvas: &mut Canvas, mut row: Rect, client: &Client) -> Words {
    let gauges = gauges(client.table());
    let fits = |count: &usize| width(&gauges[..*count].concat()) <= row.width.into();
    let fitting = (0..=gauges.len()).rfind(fits).unwrap_or(0);
    canvas.put_right(&mut row, &gauges[..fitting].concat());
    gauges[fitting..].concat()
}

fn draw_tabs(canvas: &mut Canvas, row: &mut Rect, client: &Client, tabs: &Tabs) {
    for tabs::Titled { name, title } in tabs::titled(client.table()) {
        let words = if name == tabs.page().tab() {
            vec![reversed(format!("[{title}]"))]
        } else if tabs.has_news(name) && !client.is_curtain_pending() {
            vec![normal(format!(" {title}")), fresh("*")]
        } else {
            vec![normal(format!(" {title} "))]
        };
        let place = canvas.put_left(row, &words);
        canvas.on_click(place, Action::Open(Page::front_of(name)));
        take_left(row, 1);
    }
}

/// A rule, with whatever is unusual at its left and the seats at its right. Returns the
/// room between them.
fn draw_company(canvas: &mut Canvas, mut row: Rect, client: &Client) -> Rect {
    canvas.rule(row);
    row = inset(row, 1);
    let status = &client.table().status;
    if !client.is_seated() {
        let waiting = match client.unanswered() {
            0 => String::new(),
            count => format!(", {count} to send"),
        };
        canvas.put_left(&mut row, &[warning(format!(" Offline, reconnecting{waiting} "))]);
    }
    if client.hello().curtain {
        let place =
            canvas.put_left(&mut row, &[reversed(" Curtain drawn "), normal(" Ctrl+X opens it ")]);
        canvas.on_click(place, Action::Press(Key::Curtain));
    }
    if let Some(seat) = &status.viewing {
        let words = [reversed(format!(" Seeing as {seat} ")), normal(" \"view\" ends it ")];
        let place = canvas.put_left(&mut row, &words);
        canvas.on_click(place, Action::line("view"));
    } else if status.gm && !client.hello().curtain {
        let place = canvas.put_left(&mut row, &[secret(" GM "), dim("Ctrl+X hides secrets ")]);
        canvas.on_click(place, Action::Press(Key::Curtain));
    }

    take_left(&mut row, 1);
    let seats = &client.table().seats;
    if seats.len() > 1 {
        canvas.put_right(&mut row, &Words::from_iter(seats.iter().flat_map(seat_words)));
    }
    row
}
