//! The shared display, for a television: the clock, the last roll, the map and the recap.

use super::{
    requests::PanelName,
    status_words::gauges,
    tabs::{PageView, Tabs, entry_rows, map},
};
use crate::{kinds::GaugeKind, screen::paint::*, seat::Client};
use garou_protocol::{Entry, Role};
use garou_protocol::{MapPlace, plain};
use ratatui::{layout::Rect, style::Style};

/// How far back the last roll is looked for.
const RECENT: usize = 500;

pub fn draw(canvas: &mut Canvas, mut area: Rect, client: &Client, tabs: &mut Tabs) {
    let table = client.table();
    let grand = area.height >= 34;
    let mut row = inset(take_top(&mut area, 1), 1);
    if !client.is_seated() {
        canvas.put_left(&mut row, &[warning("Offline, reconnecting  ")]);
    }
    canvas.put_left(
        &mut row,
        &[bold(client.greeting().map_or("", |table| &table.title)), normal("  ")],
    );
    canvas.put_right(&mut row, &gauges(table).concat());

    take_top(&mut area, 1);
    let mut banner = inset(take_top(&mut area, if grand || canvas.look.ascii { 6 } else { 3 }), 1);
    if let Some(clock) =
        table.status.gauges.iter().find(|gauge| GaugeKind::of(gauge) == GaugeKind::Time)
    {
        let time = clock.value.split([' ', ',']).next().unwrap_or_default();
        large_type::draw(
            canvas,
            &mut take_left(&mut banner, if grand { 42 } else { 23 }),
            time,
            Style::new(),
            grand,
        );
    }
    if let Some(roll) = table
        .newest(RECENT)
        .iter()
        .rfind(|entry| entry.text.iter().any(|span| span.role == Role::Die))
    {
        let (words, style) = headline(roll);
        let _ =
            words.iter().any(|words| large_type::draw(canvas, &mut banner, words, style, grand));
        let rows = entry_rows(roll, usize::from(area.width).saturating_sub(2));
        canvas.rows(inset(take_top(&mut area, rows.len().min(2)), 1), &rows);
    }
    canvas.rule(take_top(&mut area, 1));

    let mut recap = take_right(&mut area, usize::from(canvas.area().width) * 2 / 5);
    canvas.upright_rule(take_left(&mut recap, 1));
    if let Some(panel) = tabs.panels().get(&PanelName::Recap) {
        PageView::default().draw_rows(canvas, recap, panel, |_, _| None);
    }
    if let Some(places) = tabs
        .panels()
        .get(&PanelName::Map)
        .map(|panel| &panel.map)
        .filter(|places| !places.is_empty())
    {
        let rows = map::height(places, area.width.into());
        let most = usize::from(area.height) * 2 / 3;
        if rows <= most && map::fits(places, area.width.into()) {
            map::draw(canvas, take_top(&mut area, rows), places, None);
        } else {
            let rows = whereabouts(places, most);
            canvas.rows(inset(take_top(&mut area, rows.len()), 1), &rows);
        }
        canvas.rule(take_top(&mut area, 1));
    }
    tabs.draw(canvas, area, client, None);
}

/// The roll in a word or two, the fullest first, in the colour of its band.
fn headline(roll: &Entry) -> ([String; 3], Style) {
    let is_band = |role| matches!(role, Role::Terrible | Role::Bad | Role::Acceptable | Role::Good);
    let band = roll.text.iter().rfind(|span| is_band(span.role));
    let die = roll.text.iter().rfind(|span| span.role == Role::Die).map_or("", |span| &span.text);
    let shown = die.rsplit([':', '=']).next().unwrap_or_default().trim();
    let (word, style) =
        band.map_or(("", Style::new()), |band| (&band.text, piece(band.role, "").style));
    let first_word = shown.split([' ', ',']).next().unwrap_or_default();
    (
        [
            format!("{shown} {word}").trim().into(),
            if word.is_empty() { shown } else { word }.into(),
            first_word.into(),
        ],
        style,
    )
}

/// In place of a map that does not fit: who is where, and then the places that are left over.
fn whereabouts(places: &[MapPlace], most: usize) -> Vec<Words> {
    let mut places = Vec::from_iter(places);
    places.sort_by_key(|place| std::cmp::Reverse(place.here.len()));
    let shown = places
        .iter()
        .take_while(|place| !place.here.is_empty())
        .count()
        .min(most.saturating_sub(1));
    let row = |place: &&MapPlace| {
        let here = Vec::from_iter(place.here.iter().map(|one| plain(one)));
        vec![bold(&place.name), normal(format!(": {}", here.join(", ")))]
    };
    let rest = (shown < places.len())
        .then(|| vec![dim(format!("Other places: {}", places.len() - shown))]);
    places[..shown].iter().map(row).chain(rest).collect()
}
