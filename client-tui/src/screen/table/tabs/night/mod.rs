//! The Night tab: one whole night as a strip and a list, its locks, and its replay on the map.

pub mod replay;
mod strip;

use super::list::{self, Stop};
use crate::{
    screen::{action::Action, page::Page, paint::*},
    words::folded,
};
use garou_protocol::{Chart, Panel, Row, Section, plain};
use ratatui::layout::Rect;

/// These have a page of their own.
fn is_about_locks(section: &Section) -> bool {
    matches!(&*section.name, "locks" | "plan")
}

/// Every step in order of time, and then what comes of the night.
pub fn stops(panel: &Panel) -> Vec<Stop<'_>> {
    let mut timed = Vec::new();
    if let Some(chart) = &panel.chart {
        for lane in &chart.lanes {
            timed.extend(lane.steps.iter().map(|step| (step.starts, Stop::Step { lane, step })));
            if !lane.choices.is_empty() {
                let ends = lane.steps.iter().map(|step| step.ends);
                timed.push((ends.fold(chart.now.unwrap_or(0), u32::max), Stop::Add(lane)));
            }
        }
    }
    let is_to_come = |stop: &Stop| !matches!(stop, Stop::Step { step, .. } if step.done);
    timed.sort_by_key(|(minute, stop)| (*minute, is_to_come(stop)));

    let is_listed = |section: &&Section| !is_about_locks(section);
    let steps = timed.into_iter().map(|(_, stop)| stop);
    steps.chain(list::rows(panel.sections.iter().filter(is_listed))).collect()
}

/// The first step that is still to come. A night that is over is read from its start.
pub fn first_to_come(stops: &[Stop]) -> usize {
    let is_to_come = |stop: &Stop| match stop {
        Stop::Step { step, .. } => !step.done,
        Stop::Add(_) => true,
        Stop::Row { .. } => false,
    };
    stops.iter().position(is_to_come).unwrap_or(0)
}

/// The locks and the plan, or those that have all of these words.
pub fn locks<'a>(panel: &'a Panel, words: &str) -> Vec<Stop<'a>> {
    let words = folded(words);
    let has_them = |row: &Row| {
        words.is_empty() || {
            let text = folded(&plain(&row.text));
            words.split(' ').all(|word| text.contains(word))
        }
    };
    let sections = panel.sections.iter().filter(|section| is_about_locks(section));
    sections.flat_map(|section| list::some_rows(section, has_them)).collect()
}

/// The words that ask for the night before or after the one on show.
pub fn beside(chart: &Chart, by: isize) -> Option<&str> {
    let shown = chart.nights.iter().position(|night| night.shown)?;
    Some(&chart.nights.get(shown.checked_add_signed(by)?)?.words)
}

/// Takes the rows above the list: the nights to choose from, the verdict and the strip.
pub fn draw_head(
    canvas: &mut Canvas,
    area: &mut Rect,
    chart: &Chart,
    selected: Option<Stop>,
    inks: Inks,
) {
    draw_nights(canvas, inset(take_top(area, 1), 1), chart);
    let mut verdict =
        wrap(&inks.styled(&chart.verdict), usize::from(area.width).saturating_sub(2), 0);
    verdict.truncate(if area.height < 12 { 1 } else { 2 });
    canvas.rows(inset(take_top(area, verdict.len()), 1), &verdict);

    let lanes = chart.lanes.len().min(usize::from(area.height).saturating_sub(6));
    if lanes > 0 {
        strip::draw(canvas, inset(take_top(area, lanes + 1), 1), chart, selected, inks);
        let mut row = take_top(area, 1);
        canvas.rule(row);
        take_right(&mut row, 1);
        canvas.put_right(&mut row, &[dim(strip::LEGEND)]);
    }
}

/// As many as fit, up to the one after the night on show.
fn draw_nights(canvas: &mut Canvas, mut row: Rect, chart: &Chart) {
    let locks = canvas.put_right(&mut row, &[dim("  ↑ "), command("Locks")]);
    canvas.on_click(locks, Action::Open(Page::Locks));

    let mut titles = Vec::new();
    for night in &chart.nights {
        let note = if night.note.is_empty() { String::new() } else { format!(": {}", night.note) };
        let title = format!("{}{note}", night.title);
        titles.push(if night.shown {
            bold(format!("[{title}]"))
        } else {
            dim(format!(" {title} "))
        });
    }
    let shown = chart.nights.iter().position(|night| night.shown).unwrap_or(0);
    let end = titles.len().min(shown + 2);
    let fits = |first: &usize| width(&titles[*first..end]) + end - first + 2 <= row.width.into();
    let first = (0..shown).find(fits).unwrap_or(shown);

    if first > 0 {
        canvas.put_left(&mut row, &[dim("← ")]);
    }
    for (night, title) in chart.nights.iter().zip(titles).skip(first) {
        if !night.shown && title.width() > row.width.into() {
            return canvas.put(row, &[dim("→")]);
        }
        let place = canvas.put_left(&mut row, &[title]);
        canvas.on_click(place, Action::Night(night.words.clone()));
        take_left(&mut row, 1);
    }
}

/// From dusk to dawn, with the moon where the clock is.
pub fn moon_track(minute: u32, minutes: u32, columns: usize) -> Words {
    let Some(last) = columns.checked_sub(1) else { return Words::new() };
    let gone = strip::column_of(minute, minutes, columns);
    vec![normal("━".repeat(gone)), bold("●"), dim("─".repeat(last - gone))]
}
