//! The map with a clock, which the arrows step through any night.

use super::map;
use crate::screen::{key::Key, paint::*};
use garou_protocol::{Figure, Line, MapPlace, Moment, Replay, Role, Span};
use ratatui::layout::Rect;

const LINES_TOLD: usize = 3;

pub struct ReplayView {
    /// With none, tonight.
    night: Option<u32>,
    /// Among the night's moments. Any past the last is the last.
    moment: usize,
}

impl Default for ReplayView {
    fn default() -> Self {
        Self { night: None, moment: usize::MAX }
    }
}

/// Somebody on the map at one moment.
struct Standing<'a> {
    /// Where they are, or are going.
    place: &'a str,
    /// How they are listed there.
    line: Line,
}

fn standing(figure: &Figure, minute: u32) -> Option<Standing<'_>> {
    let is_dead = figure.dies.is_some_and(|dies| dies <= minute);
    let minute = figure.dies.map_or(minute, |dies| dies.min(minute));
    let reached = figure.path.partition_point(|point| point.minute <= minute);
    let last = figure.path.get(reached.checked_sub(1)?)?;
    let next = figure.path.get(reached).filter(|next| next.place != last.place);

    let span = |role, text: &str| Span { role, text: text.into(), ..Span::default() };
    let mut line = Line::new();
    if figure.secret {
        line.push(span(Role::Secret, "(secret) "));
    }
    line.push(span(Role::Name, &figure.name));
    if is_dead {
        line.push(span(Role::Terrible, " (dead)"));
    } else if next.is_some() {
        line.push(span(Role::Aside, " (on the way)"));
    }
    Some(Standing { place: &next.unwrap_or(last).place, line })
}

impl ReplayView {
    /// What to ask the hub, for this night.
    pub fn words(&self) -> String {
        self.night.map(|night| night.to_string()).unwrap_or_default()
    }

    /// Stepping off either end of a night leads into its neighbour.
    pub fn press(&mut self, replay: &Replay, key: &Key) {
        let last = replay.moments.len().saturating_sub(1);
        let night = replay.iteration;
        let moment = self.moment.min(last);
        let has_earlier = night > 1;
        let has_later = night < replay.iterations;
        *self = match key {
            Key::Left if moment > 0 => Self { night: self.night, moment: moment - 1 },
            Key::Right if moment < last => Self { night: self.night, moment: moment + 1 },
            Key::Left if has_earlier => Self { night: Some(night - 1), moment: usize::MAX },
            Key::Up | Key::Scroll(..0) if has_earlier => Self { night: Some(night - 1), moment: 0 },
            Key::Right | Key::Down | Key::Scroll(0..) if has_later => {
                Self { night: Some(night + 1), moment: 0 }
            }
            _ => return,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, places: &[MapPlace], replay: &Replay) {
        let Some(moment) = replay.moments.get(self.moment).or(replay.moments.last()) else {
            return;
        };
        draw_clock(canvas, inset(take_top(&mut area, 1), 1), replay, moment);
        draw_what_happens(canvas, inset(take_bottom(&mut area, LINES_TOLD), 1), moment);
        map::draw(canvas, area, &places_at(moment.minute, places, &replay.figures), None);
    }
}

/// The night and the time, with a bar that shows how far the night has gone.
fn draw_clock(canvas: &mut Canvas, mut row: Rect, replay: &Replay, moment: &Moment) {
    let night = format!("Night {} of {}  ", replay.iteration, replay.iterations);
    canvas.put_left(&mut row, &[bold(night), reversed(&moment.time), normal(" ")]);
    canvas.put_right(&mut row, &[dim(" ←→ time  ↑↓ night  Esc")]);

    let length = usize::from(row.width).saturating_sub(1);
    let gone = (length * moment.minute as usize / replay.minutes.max(1) as usize).min(length);
    canvas.put(row, &[normal("─".repeat(gone)), bold("█"), dim("·".repeat(length - gone))]);
}

/// Too many lines for a row each are run together.
fn draw_what_happens(canvas: &mut Canvas, area: Rect, moment: &Moment) {
    let mut rows: Vec<Words> = moment.lines.iter().map(|line| styled(line)).collect();
    if rows.len() > LINES_TOLD {
        rows = wrap(&rows.join(&dim(" · ")), area.width.into(), 0);
    }
    canvas.rows(area, &rows);
}

/// The map, with everybody where they were at that minute.
fn places_at(minute: u32, places: &[MapPlace], figures: &[Figure]) -> Vec<MapPlace> {
    let standings: Vec<Standing> =
        figures.iter().filter_map(|figure| standing(figure, minute)).collect();
    let as_it_was = |place: &MapPlace| {
        let here = standings.iter().filter(|standing| standing.place == place.card);
        MapPlace { here: here.map(|standing| standing.line.clone()).collect(), ..place.clone() }
    };
    places.iter().map(as_it_was).collect()
}
