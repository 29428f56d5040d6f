//! A night on the map, with a clock that the arrows step through.

use super::moon_track;
use crate::screen::{
    paint::*,
    picture::map::{TownMap, on_the_way},
};
use garou_protocol::{Figure, MapPlace, Moment, PcStatus, Presence, Replay};
use ratatui::layout::Rect;

const LINES_TOLD: usize = 3;

/// Somebody on the map at one moment.
struct Standing<'a> {
    /// Where they are, or are going.
    place: &'a str,
    who: Presence,
}

fn standing<'a>(figure: &'a Figure, minute: u32, pcs: &[PcStatus]) -> Option<Standing<'a>> {
    let dead = figure.dies.is_some_and(|dies| dies <= minute);
    let minute = figure.dies.map_or(minute, |dies| dies.min(minute));
    let reached = figure.path.partition_point(|point| point.minute <= minute);
    let last = figure.path.get(reached.checked_sub(1)?)?;
    let next = figure.path.get(reached).filter(|next| next.place != last.place);

    let mut who = Presence {
        name: figure.name.clone(),
        kind: figure.kind.clone(),
        colour: pcs.iter().find(|pc| pc.name == figure.name).and_then(|pc| pc.colour),
        dead,
        secret: figure.secret,
        ..Presence::default()
    };
    if next.is_some() && !dead {
        who = on_the_way(&who);
    }
    Some(Standing { place: &next.unwrap_or(last).place, who })
}

/// The map, with everybody where they were at that minute.
fn places_at(minute: u32, places: &[MapPlace], replay: &Replay, pcs: &[PcStatus]) -> Vec<MapPlace> {
    let figures = replay.figures.iter();
    let mut standings = Vec::from_iter(figures.filter_map(|figure| standing(figure, minute, pcs)));
    standings.sort_by_key(|standing| (standing.who.kind != "pc", !standing.who.dead));
    let as_it_was = |place: &MapPlace| {
        let here = standings.iter().filter(|standing| standing.place == place.card);
        let present = here.map(|standing| standing.who.clone()).collect();
        MapPlace { present, danger: false, ..place.clone() }
    };
    places.iter().map(as_it_was).collect()
}

/// One moment of a night.
pub struct Shown<'a> {
    pub replay: &'a Replay,
    pub moment: &'a Moment,
    /// In minutes from nightfall.
    pub dawn: u32,
}

impl Shown<'_> {
    pub fn draw(self, canvas: &mut Canvas, mut area: Rect, mut town: TownMap, inks: Inks) {
        let Self { replay, moment, dawn } = self;
        let mut row = inset(take_top(&mut area, 1), 1);
        let night = format!("Night {} of {}  ", replay.iteration, replay.iterations);
        canvas.put_left(&mut row, &[bold(night), reversed(&moment.time), normal("  ")]);
        canvas.put_right(&mut row, &[dim(" dawn")]);
        canvas.put(row, &moon_track(moment.minute, dawn, row.width.into()));

        // Too many lines for a row each are run together.
        let told = inset(take_bottom(&mut area, LINES_TOLD), 1);
        let lines: Vec<Words> = moment.lines.iter().map(|line| inks.styled(line)).collect();
        let mut rows =
            Vec::from_iter(lines.iter().flat_map(|line| hanging(line, told.width.into())));
        if rows.len() > LINES_TOLD {
            rows = wrap(&lines.join(&dim(" · ")), told.width.into(), 0);
        }
        canvas.rows(told, &cut_to(rows, LINES_TOLD));

        town.places = places_at(moment.minute, &town.places, replay, inks.pcs).into();
        town.action = None;
        town.draw(canvas, area);
    }
}
