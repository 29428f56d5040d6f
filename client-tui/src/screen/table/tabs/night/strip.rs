//! A whole night across the screen, with a row for each lane.

use crate::screen::{paint::*, table::tabs::list::Stop};
use garou_protocol::{Chart, Lane, LaneStep, Role};
use ratatui::layout::Rect;

pub const LEGEND: &str = " ━ walk  ◆ roll  † death  • event  ! cannot be done ";

const WIDEST_NAME: usize = 14;
/// A time, and a gap before the next.
const HOUR_COLUMNS: usize = 8;
const MINUTES_IN_A_DAY: u64 = 24 * 60;

pub fn column_of(minute: u32, minutes: u32, columns: usize) -> usize {
    let last = columns.saturating_sub(1) as u64;
    (u64::from(minute.min(minutes)) * last / u64::from(minutes.max(1))) as usize
}

/// What stands for a step. Of two in one column, the weightier is shown.
struct Sign {
    drawn: Piece,
    weight: u8,
}

impl Sign {
    fn of(step: &LaneStep, own_colour: &Piece) -> Self {
        let sign = |weight, drawn| Self { drawn, weight };
        let in_own_colour = |text: &str| normal(text).style(own_colour.style);
        let is_grave = step.text.iter().any(|span| span.role == Role::Terrible);
        match &*step.kind {
            _ if !step.clash.is_empty() => sign(6, warning("!")),
            "death" if step.secret => sign(5, secret("†")),
            "death" => sign(5, warning("†")),
            "harm" if is_grave => sign(5, warning("†")),
            "face" => sign(4, in_own_colour("◆")),
            "harm" => sign(3, piece(Role::Bad, "•")),
            "go" => sign(2, in_own_colour("━")),
            "wait" => sign(1, dim("─")),
            _ if step.secret => sign(3, secret("•")),
            _ => sign(3, in_own_colour("•")),
        }
    }
}

fn lane_row(
    chart: &Chart,
    lane: &Lane,
    name: &Piece,
    selected: Option<Stop>,
    columns: usize,
) -> Words {
    let column = |minute| column_of(minute, chart.minutes, columns);
    let mut signs = Vec::from_iter((0..columns).map(|_| Sign { drawn: dim("·"), weight: 0 }));
    if let Some(now) = chart.now.and_then(|now| signs.get_mut(column(now))) {
        now.drawn = dim("│");
    }
    for step in &lane.steps {
        let is_selected =
            matches!(selected, Some(Stop::Step { step: other, .. }) if std::ptr::eq(step, other));
        let ends = if step.clash.is_empty() { step.ends } else { step.starts };
        for slot in signs.iter_mut().take(column(ends) + 1).skip(column(step.starts)) {
            let mut sign = Sign::of(step, name);
            if is_selected {
                sign = Sign { drawn: sign.drawn.patch_style(reversed("").style), weight: u8::MAX };
            }
            if sign.weight >= slot.weight {
                *slot = sign;
            }
        }
    }
    signs.into_iter().map(|sign| sign.drawn).collect()
}

/// As many whole hours as can be written out, and then dawn.
fn draw_hours(canvas: &mut Canvas, mut row: Rect, chart: &Chart) {
    let columns = usize::from(row.width);
    let hours = chart.minutes.div_ceil(60);
    let every = (hours as usize * HOUR_COLUMNS).div_ceil(columns.max(1)).max(1);
    canvas.put_right(&mut row, &[dim("dawn")]);
    for hour in (0..hours).step_by(every) {
        let mut place = row;
        take_left(&mut place, column_of(hour * 60, chart.minutes, columns));
        let time = (u64::from(chart.nightfall) + u64::from(hour) * 60) % MINUTES_IN_A_DAY;
        if place.width > 5 {
            canvas.put(place, &[dim(format!("{:02}:{:02}", time / 60, time % 60))]);
        }
    }
}

pub fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    chart: &Chart,
    selected: Option<Stop>,
    inks: Inks,
) {
    let longest = chart.lanes.iter().map(|lane| text_width(&lane.name)).max().unwrap_or(0);
    let margin = longest.min(WIDEST_NAME);
    let mut names = take_left(&mut area, margin + 2);
    take_top(&mut names, 1);
    draw_hours(canvas, take_top(&mut area, 1), chart);

    for (lane, row) in chart.lanes.iter().zip(area.rows()) {
        let name = inks.name(lane.card.as_deref().unwrap_or_default(), &fitted(&lane.name, margin));
        canvas.put(row, &lane_row(chart, lane, &name, selected, row.width.into()));
        canvas.put(take_top(&mut names, 1), &[name]);
    }
}
