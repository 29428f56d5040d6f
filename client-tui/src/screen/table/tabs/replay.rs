//! The map with a clock, which the arrows step through any night.

use super::map;
use crate::screen::{key::Key, paint::*};
use garou_protocol::{Figure, Line, MapPlace, Replay, Role, Span};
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

/// The place where somebody is or is going, and how they are listed there.
fn standing(figure: &Figure, minute: u32) -> Option<(&str, Line)> {
    let is_dead = figure.dies.is_some_and(|dies| dies <= minute);
    let minute = figure.dies.map_or(minute, |dies| dies.min(minute));
    let reached = figure.path.partition_point(|point| point.minute <= minute);
    let last = figure.path.get(reached.checked_sub(1)?)?;
    let next = figure.path.get(reached).filter(|next| next.place != last.place);
    let span = |role, text: &str| Span { role, text: text.into(), card: None };
    let state = if is_dead {
        Some(span(Role::Terrible, " (dead)"))
    } else {
        next.map(|_| span(Role::Aside, " (on the way)"))
    };
    let line = figure
        .secret
        .then(|| span(Role::Secret, "(secret) "))
        .into_iter()
        .chain([span(Role::Name, &figure.name)])
        .chain(state);
    Some((&next.unwrap_or(last).place, line.collect()))
}

impl ReplayView {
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
        (self.night, self.moment) = match key {
            Key::Left if moment > 0 => (self.night, moment - 1),
            Key::Right if moment < last => (self.night, moment + 1),
            Key::Left if has_earlier => (Some(night - 1), usize::MAX),
            Key::Up | Key::Scroll(..0) if has_earlier => (Some(night - 1), 0),
            Key::Right | Key::Down | Key::Scroll(0..) if has_later => (Some(night + 1), 0),
            _ => return,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, places: &[MapPlace], replay: &Replay) {
        let Some(moment) = replay.moments.get(self.moment).or(replay.moments.last()) else {
            return;
        };
        let mut row = inset(take_top(&mut area, 1), 1);
        canvas.put_left(
            &mut row,
            &[
                bold(format!("Night {} of {}  ", replay.iteration, replay.iterations)),
                reversed(&moment.time),
                normal(" "),
            ],
        );
        canvas.put_right(&mut row, &[dim(" ←→ time  ↑↓ night  Esc")]);
        let length = usize::from(row.width).saturating_sub(1);
        let gone = (length * moment.minute as usize / replay.minutes.max(1) as usize).min(length);
        canvas.put(row, &[normal("─".repeat(gone)), bold("█"), dim("·".repeat(length - gone))]);

        let told = inset(take_bottom(&mut area, LINES_TOLD), 1);
        let count = moment.lines.len();
        let lines = Vec::from_iter(moment.lines.iter().map(|line| styled(line)));
        canvas.rows(
            told,
            &if count > LINES_TOLD {
                wrap(&lines.join(&dim(" · ")), told.width.into(), 0)
            } else {
                lines
            },
        );
        let standings = Vec::from_iter(
            replay.figures.iter().filter_map(|figure| standing(figure, moment.minute)),
        );
        let then = |place: &MapPlace| {
            let here =
                standings.iter().filter(|(at, _)| *at == place.card).map(|(_, line)| line.clone());
            MapPlace { here: here.collect(), ..place.clone() }
        };
        map::draw(canvas, area, &Vec::from_iter(places.iter().map(then)), None);
    }
}
