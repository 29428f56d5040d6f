//! The top of the screen: tabs, the clock, your PC, and who is at the table.

use super::{Marks, Tab, TableScreen};
use crate::{
    screen::{
        action::{Action, Choice},
        key::Key,
        paint::*,
    },
    seat::Table,
};
use garou_protocol::{Gauge, PcStatus, Role, Seat, TraitStatus};
use ratatui::layout::Rect;

/// The most that a scene's title or a PC's whereabouts may take.
const LONGEST_VALUE: usize = 32;

/// The oracle's gauges are left out at a table with a GM or a night, until the oracle is in use.
pub fn gauges(table: &Table) -> Vec<Words> {
    let all = &table.status.gauges;
    let is_in_use =
        |gauge: &Gauge| gauge.name == "scene" || gauge.name == "surge" && gauge.value != "0";
    let has_other_game =
        table.seats.iter().any(|seat| seat.gm) || all.iter().any(|gauge| gauge.name == "time");
    let shows_oracle = !has_other_game || all.iter().any(is_in_use);
    let is_shown = |gauge: &&Gauge| shows_oracle || !matches!(&*gauge.name, "stage" | "surge");
    all.iter().filter(is_shown).map(gauge_words).collect()
}

fn gauge_words(gauge: &Gauge) -> Words {
    let name = match &*gauge.name {
        "time" => String::new(),
        "night" => "night: ".into(),
        name => format!("{name} "),
    };
    vec![normal(" "), dim(name), bold(fitted(&gauge.value, LONGEST_VALUE)), normal(" ")]
}

pub fn seat_words(seat: &Seat) -> Words {
    let role = if seat.gm && !seat.name.eq_ignore_ascii_case("gm") { " (GM)" } else { "" };
    vec![match seat.present {
        true => normal(format!(" {}{role} ", seat.name)),
        false => dim(format!(" {} (away) ", seat.name)),
    }]
}

impl TableScreen {
    pub(super) fn draw_header(&self, canvas: &mut Canvas, area: &mut Rect) {
        let mut row = take_top(area, 1);
        self.draw_tabs(canvas, &mut row);
        let mut later = Vec::new();
        if !self.is_veiled() {
            let gauges = gauges(self.table());
            let fits = |count: &usize| width(&gauges[..*count].concat()) <= row.width.into();
            let (first, rest) = gauges.split_at((0..=gauges.len()).rfind(fits).unwrap_or(0));
            canvas.put_right(&mut row, &first.concat());
            later = rest.concat();
            self.draw_pcs(canvas, area);
        }
        let mut spare = self.draw_company(canvas, take_top(area, 1));
        if width(&later) > spare.width.into() {
            spare = take_top(area, 1);
        }
        canvas.put_left(&mut spare, &later);
    }

    fn draw_tabs(&self, canvas: &mut Canvas, row: &mut Rect) {
        let tabs = self.tabs();
        let is_cramped =
            tabs.iter().map(|(_, title)| title.len() + 2).sum::<usize>() > row.width.into();
        for (index, (tab, title)) in tabs.into_iter().enumerate() {
            let has_unread = match tab {
                _ if self.is_veiled() => false,
                Tab::Log => self.log.has_unread,
                Tab::Cards => self.cards.has_unread(),
                Tab::Page(ref name) => self.marks.get(name).is_some_and(Marks::has_new),
            };
            let title = if is_cramped && tab != self.tab { fitted(title, 3) } else { title.into() };
            let words = match (tab == self.tab, has_unread) {
                (true, _) => vec![reversed(format!("[{title}]"))],
                (false, true) => vec![normal(format!(" {title}")), fresh("*")],
                (false, false) => vec![normal(format!(" {title} "))],
            };
            let place = canvas.put_left(row, &words);
            canvas.target(place, Action::Tab(index));
        }
    }

    /// The PC being played with its traits, or else every PC.
    fn draw_pcs(&self, canvas: &mut Canvas, area: &mut Rect) {
        let pcs = &self.table().status.pcs;
        if pcs.is_empty() {
            return;
        }
        let mut row = inset(take_top(area, 1), 1);
        let Some(pc) = self.pc() else {
            for pc in pcs {
                let name = if pc.dead {
                    piece(Role::Bad, format!("{} (dead)", pc.name))
                } else {
                    normal(&pc.name)
                };
                let place = canvas.put_left(&mut row, &[name, normal("   ")]);
                let card = pc.card.clone();
                canvas.target(
                    place,
                    if pc.playable { Action::ActAs(Some(card)) } else { Action::Card(card) },
                );
            }
            if self.playable().len() > 1 && row.width > 14 {
                canvas.put_right(&mut row, &[dim("F3 play a PC")]);
            }
            return;
        };
        let words = pc_words(pc);
        let traits: Vec<Piece> = pc.traits.iter().map(trait_piece).collect();
        let place = canvas.put_left(&mut row, &words);
        let can_switch = self.playable().len() > 1;
        canvas.target(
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
            if let Some(line) = &status.line {
                canvas.target(place, Choice::line("", line).action);
            }
        }
    }

    /// A rule, with whatever is unusual at its left and the seats at its right. Returns the
    /// room between them.
    fn draw_company(&self, canvas: &mut Canvas, mut row: Rect) -> Rect {
        canvas.rule(row);
        row = inset(row, 1);
        let (client, status) = (&self.connection.client, &self.table().status);
        if !client.is_seated() {
            let waiting = match client.unanswered() {
                0 => String::new(),
                count => format!(", {count} to send"),
            };
            canvas.put_left(&mut row, &[warning(format!(" Offline, reconnecting{waiting} "))]);
        }
        if client.hello().curtain {
            let place =
                canvas.put_left(&mut row, &[reversed(" Curtain drawn "), normal(" F2 opens it ")]);
            canvas.target(place, Action::Press(Key::Curtain));
        }
        if let Some(seat) = &status.viewing {
            let words = [reversed(format!(" Seeing as {seat} ")), normal(" \"view\" ends it ")];
            let place = canvas.put_left(&mut row, &words);
            canvas.target(place, Choice::line("", "view").action);
        } else if status.gm && !client.hello().curtain {
            let place = canvas.put_left(&mut row, &[secret(" GM "), dim("F2 curtain ")]);
            canvas.target(place, Action::Press(Key::Curtain));
        }
        take_left(&mut row, 1);
        canvas.put_right(
            &mut row,
            &self.table().seats.iter().flat_map(seat_words).collect::<Words>(),
        );
        row
    }
}

fn pc_words(pc: &PcStatus) -> Words {
    let state = if pc.state.is_empty() {
        String::new()
    } else {
        format!(", {}", fitted(&pc.state, LONGEST_VALUE))
    };
    vec![bold(&pc.name), piece(if pc.dead { Role::Bad } else { Role::Plain }, state), normal("  ")]
}

fn trait_piece(status: &TraitStatus) -> Piece {
    match (status.spent, &status.line) {
        (true, _) => dim(format!("(spent: {}) ", status.name)),
        (false, Some(_)) => command(format!("[{}] ", status.name)),
        (false, None) => normal(format!("[{}] ", status.name)),
    }
}
