//! The shared display, for a television: the clock, the last roll, the map and the recap.

use super::{
    requests::PanelName,
    status_words::gauges,
    tabs::{PageView, Tabs, entry_rows, map},
};
use crate::{
    kinds::GaugeKind,
    screen::paint::*,
    seat::{Client, Table},
};
use garou_protocol::{Entry, MapPlace, Role, plain};
use ratatui::{layout::Rect, style::Style};

/// How far back the last roll is looked for.
const RECENT: usize = 500;

pub fn draw(canvas: &mut Canvas, mut area: Rect, client: &Client, tabs: &mut Tabs) {
    let grand = area.height >= 34;
    draw_title(canvas, take_top(&mut area, 1), client);
    take_top(&mut area, 1);
    draw_clock_and_roll(canvas, &mut area, client.table(), grand);
    canvas.rule(take_top(&mut area, 1));

    let mut recap = take_right(&mut area, usize::from(canvas.area().width) * 2 / 5);
    canvas.upright_rule(take_left(&mut recap, 1));
    if let Some(panel) = tabs.panels().get(&PanelName::Recap) {
        PageView::draw_from_the_top(canvas, recap, panel, |_| None);
    }

    if let Some(panel) = tabs.panels().get(&PanelName::Map)
        && !panel.map.is_empty()
    {
        draw_town(canvas, &mut area, &panel.map);
        canvas.rule(take_top(&mut area, 1));
    }
    tabs.draw(canvas, area, client, None);
}

fn draw_title(canvas: &mut Canvas, row: Rect, client: &Client) {
    let mut row = inset(row, 1);
    if !client.is_seated() {
        canvas.put_left(&mut row, &[warning("Offline, reconnecting  ")]);
    }
    let title = client.greeting().map_or("", |table| &table.title);
    canvas.put_left(&mut row, &[bold(title), normal("  ")]);
    canvas.put_right(&mut row, &gauges(client.table()).concat());
}

/// Both in large type, with the roll's entry under them.
fn draw_clock_and_roll(canvas: &mut Canvas, area: &mut Rect, table: &Table, grand: bool) {
    let mut banner = inset(take_top(area, if grand || canvas.look.ascii { 6 } else { 3 }), 1);
    let clock = table.status.gauges.iter().find(|gauge| GaugeKind::of(gauge) == GaugeKind::Time);
    if let Some(clock) = clock {
        let mut place = take_left(&mut banner, if grand { 42 } else { 23 });
        large_type::draw(canvas, &mut place, &clock.value, Style::new(), grand);
    }

    let has_a_die = |entry: &&Entry| entry.text.iter().any(|span| span.role == Role::Die);
    let Some(roll) = table.newest(RECENT).iter().rfind(has_a_die) else { return };
    let headline = Headline::of(roll);
    for wording in &headline.wordings {
        if large_type::draw(canvas, &mut banner, wording, headline.style, grand) {
            break;
        }
    }
    let rows = entry_rows(roll, usize::from(area.width).saturating_sub(2));
    canvas.rows(inset(take_top(area, rows.len().min(2)), 1), &rows);
}

/// A roll in a word or two.
struct Headline {
    /// The fullest first.
    wordings: [String; 3],
    /// The colour of its band.
    style: Style,
}

impl Headline {
    fn of(roll: &Entry) -> Self {
        let is_band =
            |role| matches!(role, Role::Terrible | Role::Bad | Role::Acceptable | Role::Good);
        // The oracle's answer is its own words.
        let words = roll.text.iter().rfind(|span| span.role == Role::Die).map(|span| &span.text);
        let shown = match roll.rolled {
            Some(number) => number.to_string(),
            None => words.cloned().unwrap_or_default(),
        };
        let shortest = first_word(&shown).to_owned();
        match roll.text.iter().rfind(|span| is_band(span.role)) {
            Some(band) => Self {
                wordings: [format!("{shown} {}", band.text), band.text.clone(), shortest],
                style: piece(band.role, "").style,
            },
            None => Self { wordings: [shown.clone(), shown, shortest], style: Style::new() },
        }
    }
}

/// For where large type has no room for more.
fn first_word(text: &str) -> &str {
    text.split([' ', ',']).next().unwrap_or_default()
}

/// The map, if it fits in two thirds of the area.
fn draw_town(canvas: &mut Canvas, area: &mut Rect, places: &[MapPlace]) {
    let height = map::height(places, area.width.into());
    let most_rows = usize::from(area.height) * 2 / 3;
    if height <= most_rows && map::fits(places, area.width.into()) {
        map::draw(canvas, take_top(area, height), places, None);
    } else {
        let rows = whereabouts(places, most_rows);
        canvas.rows(inset(take_top(area, rows.len()), 1), &rows);
    }
}

/// In place of a map that does not fit: who is where, and then the places that are left over.
fn whereabouts(places: &[MapPlace], most_rows: usize) -> Vec<Words> {
    let mut peopled: Vec<&MapPlace> =
        places.iter().filter(|place| !place.here.is_empty()).collect();
    peopled.sort_by_key(|place| std::cmp::Reverse(place.here.len()));
    peopled.truncate(most_rows.saturating_sub(1));

    let mut rows = Vec::new();
    for place in &peopled {
        let here: Vec<String> = place.here.iter().map(|line| plain(line)).collect();
        rows.push(vec![bold(&place.name), normal(format!(": {}", here.join(", ")))]);
    }
    if peopled.len() < places.len() {
        rows.push(vec![dim(format!("Other places: {}", places.len() - peopled.len()))]);
    }
    rows
}
