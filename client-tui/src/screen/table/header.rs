//! The top of the screen: tabs, the clock, your PC, and who is at the table.

use super::{
    composer::Acting,
    status_words::{gauges, seat_words},
    tabs::{self, Tabs},
};
use crate::{
    screen::{
        action::{Action, Choice},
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
    let mut later = Vec::new();
    if !client.is_curtain_pending() {
        let gauges = gauges(client.table());
        let fits = |count: &usize| width(&gauges[..*count].concat()) <= row.width.into();
        let (first, rest) = gauges.split_at((0..=gauges.len()).rfind(fits).unwrap_or(0));
        canvas.put_right(&mut row, &first.concat());
        later = rest.concat();
        draw_pcs(canvas, area, &client.table().status, acting);
    }
    let mut spare = draw_company(canvas, take_top(area, 1), client);
    if width(&later) > spare.width.into() {
        spare = take_top(area, 1);
    }
    canvas.put_left(&mut spare, &later);
}

fn draw_tabs(canvas: &mut Canvas, row: &mut Rect, client: &Client, tabs: &Tabs) {
    let all = tabs::all(client.table());
    let is_cramped = all.iter().map(|(_, title)| title.len() + 2).sum::<usize>() > row.width.into();
    for (index, (tab, title)) in all.into_iter().enumerate() {
        let has_unread = tabs.has_unread(&tab) && !client.is_curtain_pending();
        let title = if is_cramped && tab != *tabs.open() { fitted(title, 3) } else { title.into() };
        let words = match (tab == *tabs.open(), has_unread) {
            (true, _) => vec![reversed(format!("[{title}]"))],
            (false, true) => vec![normal(format!(" {title}")), fresh("*")],
            (false, false) => vec![normal(format!(" {title} "))],
        };
        let place = canvas.put_left(row, &words);
        canvas.on_click(place, Action::Tab(index));
    }
}

/// The PC being played with its traits, or else every PC.
fn draw_pcs(canvas: &mut Canvas, area: &mut Rect, status: &Status, acting: &Acting) {
    let pcs = &status.pcs;
    if pcs.is_empty() {
        return;
    }
    let mut row = inset(take_top(area, 1), 1);
    let Some(pc) = acting.pc(status) else {
        for pc in pcs {
            let name = if pc.dead {
                piece(Role::Bad, format!("{} (dead)", pc.name))
            } else {
                normal(&pc.name)
            };
            let place = canvas.put_left(&mut row, &[name, normal("   ")]);
            let card = pc.card.clone();
            canvas.on_click(
                place,
                if pc.playable { Action::ActAs(Some(card)) } else { Action::Card(card) },
            );
        }
        if Acting::playable(status).len() > 1 && row.width > 14 {
            canvas.put_right(&mut row, &[dim("F3 play a PC")]);
        }
        return;
    };
    let words = pc_words(pc);
    let traits: Vec<Piece> = pc.traits.iter().map(trait_piece).collect();
    let place = canvas.put_left(&mut row, &words);
    let can_switch = Acting::playable(status).len() > 1;
    canvas.on_click(
        place,
        if can_switch { Action::Press(Key::NextPc) } else { Action::Card(pc.card.clone()) },
    );
    if width(&traits) > row.width.into() {
        row = inset(take_top(area, 1), 1);
    }
    let share = if width(&traits) > row.width.into() {
        usize::from(row.width) / traits.len()
    } else {
        usize::MAX
    };
    for (piece, status) in traits.into_iter().zip(&pc.traits) {
        let place = take_left(&mut row, width(std::slice::from_ref(&piece)).min(share));
        canvas.put(place, &[piece]);
        spending(status).into_iter().for_each(|action| canvas.on_click(place, action));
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
        canvas.on_click(place, Choice::line("", "view").action);
    } else if status.gm && !client.hello().curtain {
        let place = canvas.put_left(&mut row, &[secret(" GM "), dim("Ctrl+X curtain ")]);
        canvas.on_click(place, Action::Press(Key::Curtain));
    }
    take_left(&mut row, 1);
    canvas
        .put_right(&mut row, &client.table().seats.iter().flat_map(seat_words).collect::<Words>());
    row
}

fn pc_words(pc: &PcStatus) -> Words {
    let state = if pc.state.is_empty() { String::new() } else { format!(", {}", pc.state) };
    vec![bold(&pc.name), piece(if pc.dead { Role::Bad } else { Role::Plain }, state), normal("  ")]
}

fn trait_piece(status: &TraitStatus) -> Piece {
    match (status.spent, spending(status)) {
        (true, _) => dim(format!("(spent: {}) ", status.name)),
        (false, Some(_)) => command(format!("[{}] ", status.name)),
        (false, None) => normal(format!("[{}] ", status.name)),
    }
}

/// What a click on a trait does. With several rolls that it could better, the user picks one.
fn spending(status: &TraitStatus) -> Option<Action> {
    match &status.offers[..] {
        [] => None,
        [only] => Some(Action::Offer(only.clone())),
        all => Some(Action::Choose(format!("{}: for which roll?", status.name), all.to_vec())),
    }
}
