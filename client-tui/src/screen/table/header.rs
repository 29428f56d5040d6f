//! The top of the screen: tabs, the clock, your PC, and who is at the table.

use super::{
    composer::Acting,
    status_words::{gauges, seat_words},
    tabs::{self, Tabs},
};
use crate::{
    screen::{
        action::{Action, choices},
        key::Key,
        paint::*,
    },
    seat::Client,
};
use garou_protocol::{PcStatus, Role, Status, TraitStatus};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, area: &mut Rect, client: &Client, tabs: &Tabs, acting: &Acting) {
    let mut row = take_top(area, 1);
    draw_tabs(canvas, &mut row, client, tabs);
    let mut left_over = Words::new();
    if !client.is_curtain_pending() {
        left_over = draw_gauges(canvas, row, client);
        draw_pcs(canvas, area, &client.table().status, acting);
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
    let titled = tabs::titled(client.table());
    let needed: usize = titled.iter().map(|(_, title)| title.len() + 2).sum();
    let is_cramped = needed > row.width.into();
    for (index, (tab, title)) in titled.into_iter().enumerate() {
        let is_open = tab == *tabs.open();
        let title = if is_cramped && !is_open { fitted(title, 3) } else { title.into() };
        let words = if is_open {
            vec![reversed(format!("[{title}]"))]
        } else if tabs.has_unread(&tab) && !client.is_curtain_pending() {
            vec![normal(format!(" {title}")), fresh("*")]
        } else {
            vec![normal(format!(" {title} "))]
        };
        let place = canvas.put_left(row, &words);
        canvas.on_click(place, Action::Tab(index));
    }
}

/// The PC being played with its traits, or else every PC.
fn draw_pcs(canvas: &mut Canvas, area: &mut Rect, status: &Status, acting: &Acting) {
    if status.pcs.is_empty() {
        return;
    }
    let mut row = inset(take_top(area, 1), 1);
    let can_switch = Acting::playable(status).len() > 1;
    let Some(pc) = acting.pc(status) else {
        return draw_every_pc(canvas, row, &status.pcs, can_switch);
    };

    let place = canvas.put_left(&mut row, &pc_words(pc));
    let action =
        if can_switch { Action::Press(Key::NextPc) } else { Action::Card(pc.card.clone()) };
    canvas.on_click(place, action);

    let traits: Words = pc.traits.iter().map(trait_piece).collect();
    if width(&traits) > row.width.into() {
        row = inset(take_top(area, 1), 1);
    }
    let is_cramped = width(&traits) > row.width.into();
    let share = if is_cramped { usize::from(row.width) / traits.len() } else { usize::MAX };
    for (piece, status) in traits.into_iter().zip(&pc.traits) {
        let words = [piece];
        let place = take_left(&mut row, width(&words).min(share));
        canvas.put(place, &words);
        if let Some(action) = spending(status) {
            canvas.on_click(place, action);
        }
    }
}

fn draw_every_pc(canvas: &mut Canvas, mut row: Rect, pcs: &[PcStatus], can_switch: bool) {
    for pc in pcs {
        let name = if pc.dead {
            piece(Role::Bad, format!("{} (dead)", pc.name))
        } else {
            normal(&pc.name)
        };
        let place = canvas.put_left(&mut row, &[name, normal("   ")]);
        let card = pc.card.clone();
        let action = if pc.playable { Action::ActAs(Some(card)) } else { Action::Card(card) };
        canvas.on_click(place, action);
    }
    if can_switch && row.width > 14 {
        canvas.put_right(&mut row, &[dim("F3 play a PC")]);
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
        let place = canvas.put_left(&mut row, &[secret(" GM "), dim("Ctrl+X curtain ")]);
        canvas.on_click(place, Action::Press(Key::Curtain));
    }

    take_left(&mut row, 1);
    let seats: Words = client.table().seats.iter().flat_map(seat_words).collect();
    canvas.put_right(&mut row, &seats);
    row
}

fn pc_words(pc: &PcStatus) -> Words {
    let state = if pc.state.is_empty() { String::new() } else { format!(", {}", pc.state) };
    vec![bold(&pc.name), piece(if pc.dead { Role::Bad } else { Role::Plain }, state), normal("  ")]
}

fn trait_piece(status: &TraitStatus) -> Piece {
    if status.spent {
        dim(format!("(spent: {}) ", status.name))
    } else if status.offers.is_empty() {
        normal(format!("[{}] ", status.name))
    } else {
        command(format!("[{}] ", status.name))
    }
}

/// What a click on a trait does. With several rolls that it could better, the user picks one.
fn spending(status: &TraitStatus) -> Option<Action> {
    match &status.offers[..] {
        [] => None,
        [only] => Some(Action::Offer(only.clone())),
        several => Some(Action::Submenu {
            title: format!("{}: for which roll?", status.name),
            choices: choices(several),
        }),
    }
}
