//! The stage, for a television: the clock, the last roll, the town, what has just happened, and
//! whom the table waits for.

use super::{
    now::party,
    requests::PanelName,
    status_words::gauges,
    tabs::{list, night},
    view::View,
};
use crate::{
    kinds::{EntryKind, GaugeKind},
    screen::{
        paint::*,
        picture::{die, map::TownMap, sky::Sky},
    },
};
use garou_protocol::{Entry, Role, Status};
use ratatui::{layout::Rect, style::Style};

/// For how many entries the last roll stays up.
const RECENT: usize = 8;
/// From this, the recap has a column of its own.
const WIDE: u16 = 110;
/// From this, the large type is doubled.
const TALL: u16 = 34;
/// A map is no use in fewer.
const LEAST_MAP_ROWS: usize = 5;
const LEAST_STORY_ROWS: usize = 2;

pub fn draw(canvas: &mut Canvas, mut area: Rect, view: View) {
    draw_banner(canvas, &mut area, view);
    draw_night(canvas, take_top(&mut area, 1), view);
    draw_who_is_awaited(canvas, &mut area, view);
    if area.width >= WIDE {
        draw_recap(canvas, &mut area, view);
    }

    let room =
        Size { columns: usize::from(area.width).saturating_sub(2), rows: area.height.into() };
    let told = view.story.tell(view.table, room, None);
    let story_rows = told.newest.max(told.fresh.min(room.rows / 3)).max(LEAST_STORY_ROWS);
    let spare = room.rows.saturating_sub(story_rows + 1);
    if let Some(panel) = view.tabs.panels().get(&PanelName::Map)
        && !panel.map.is_empty()
        && spare >= LEAST_MAP_ROWS
    {
        let map = TownMap::of(panel, &view.table.status);
        let rows = spare.min(map.height(area.width) + 4);
        let out_of_sight = map.draw(canvas, take_top(&mut area, rows));

        let mut rule = take_top(&mut area, 1);
        canvas.rule(rule);
        if out_of_sight > 0 {
            canvas.put_right(
                &mut rule,
                &[dim(format!(" out of sight: {out_of_sight} of {} places ", panel.map.len()))],
            );
        }
    }
    told.draw(canvas, inset(area, 1));
}

/// The clock and the last roll in large type, against the sky if it can be drawn.
fn draw_banner(canvas: &mut Canvas, area: &mut Rect, view: View) {
    let status = &view.table.status;
    let grand = area.height >= TALL;
    let has_sky = Sky::can_be_drawn(canvas.look);
    let type_rows = if grand || canvas.look.ascii { 6 } else { 3 };
    let banner = take_top(area, type_rows + usize::from(has_sky));
    let sky = Sky { danger: status.scene.as_ref().is_some_and(|scene| scene.danger) };
    let roll = last_roll(view.table.newest(RECENT));
    if has_sky {
        let picture = status.scene.as_ref().map_or("", |scene| &scene.picture);
        sky.draw(canvas, banner, roll.is_none().then_some(picture));
    }
    let lit = |style| if has_sky { sky.lit(style) } else { style };

    let mut row = inset(banner, 1);
    take_top(&mut row, usize::from(grand));
    if let Some(clock) = clock(status) {
        let mut place = take_left(&mut row, if grand { 42 } else { 23 });
        large_type::draw(canvas, &mut place, clock, lit(Style::new()), grand);
    }
    let Some(roll) = roll else { return };
    // It flickers while the die is in the air, and is there to be read from the first frame.
    let is_turning = view.story.turn().is_some_and(|turn| turn % 2 == 0);
    let style = if is_turning { Style::new() } else { die::band_style(roll) };
    for wording in headlines(roll) {
        if large_type::draw(canvas, &mut row, &wording, lit(style), grand) {
            break;
        }
    }
}

fn clock(status: &Status) -> Option<&str> {
    Some(&status.gauges.iter().find(|gauge| GaugeKind::of(gauge) == GaugeKind::Time)?.value)
}

/// Of this night.
fn last_roll(entries: &[Entry]) -> Option<&Entry> {
    let mut tonight =
        entries.iter().rev().take_while(|entry| EntryKind::of(entry) != EntryKind::Reset);
    tonight.find(|entry| entry.text.iter().any(|span| span.role == Role::Die))
}

/// A roll in a word or two, the fullest first.
fn headlines(roll: &Entry) -> Vec<String> {
    // The oracle's answer is its own words.
    let words = roll.text.iter().rfind(|span| span.role == Role::Die).map(|span| &span.text);
    let shown = match roll.rolled {
        Some(number) => number.to_string(),
        None => words.cloned().unwrap_or_default(),
    };
    let first_word = shown.split([' ', ',']).next().unwrap_or_default().to_owned();
    match die::band(roll) {
        Some(band) => vec![format!("{shown} {}", band.text), band.text.clone(), first_word],
        None => vec![shown, first_word],
    }
}

/// The table's name and its gauges, with the moon on its way to dawn between them.
fn draw_night(canvas: &mut Canvas, row: Rect, view: View) {
    let mut row = inset(row, 1);
    if !view.client.is_seated() {
        canvas.put_left(&mut row, &[warning("Offline, reconnecting  ")]);
    }
    let title = view.client.greeting().map_or("", |table| &table.title);
    canvas.put_left(&mut row, &[bold(title), normal("  ")]);
    canvas.put_right(&mut row, &gauges(view.table).concat());

    let chart = view.tabs.panels().get(&PanelName::Night).and_then(|panel| panel.chart.as_ref());
    take_right(&mut row, 1);
    match chart
        .and_then(|chart| Some(night::moon_track(chart.now?, chart.minutes, row.width.into())))
    {
        Some(track) => canvas.put(row, &track),
        None => canvas.rule(row),
    }
}

/// Takes its rows from the bottom of the area.
fn draw_who_is_awaited(canvas: &mut Canvas, area: &mut Rect, view: View) {
    let status = &view.table.status;
    let room = usize::from(area.width).saturating_sub(2);
    for parts in party::doings(&Vec::from_iter(&status.pcs), room, 2).iter().take(2).rev() {
        canvas.parts(inset(take_bottom(area, 1), 1), parts);
    }

    let row = take_bottom(area, 1);
    canvas.rule(row);
    let awaited = if status.waits_for.is_empty() { "Anybody may act" } else { &status.waits_for };
    let style = lamplit("").style.reversed();
    canvas.put(inset(row, 1), &[normal(format!(" {awaited} ")).style(style)]);
}

fn draw_recap(canvas: &mut Canvas, area: &mut Rect, view: View) {
    let Some(panel) = view.tabs.panels().get(&PanelName::Recap) else { return };
    let stops = list::rows(&panel.sections);
    if !stops.is_empty() {
        let mut column = take_right(area, usize::from(area.width) * 3 / 10);
        canvas.upright_rule(take_left(&mut column, 1));
        list::draw_from_the_top(canvas, column, &stops, Inks::of(&view.table.status), |_| None);
    }
}
