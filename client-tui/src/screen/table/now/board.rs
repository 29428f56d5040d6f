//! The head of the GM's Now: what is next, where everybody is, and the briefing.

use crate::screen::{
    action::Action,
    page::Page,
    paint::*,
    picture::unplaced,
    table::{requests::PanelName, view::View},
};
use garou_protocol::{Panel, Row};
use ratatui::layout::Rect;

/// The room for each pane's label.
const MARGIN: usize = 7;
/// Of a long section, no more than this could be in sight.
const MOST_ROWS_READ: usize = 12;
/// What the board leaves to the story before it takes more than its least.
const LEFT_TO_THE_STORY: usize = 2;

struct Pane {
    label: &'static str,
    lines: Vec<Words>,
    /// The same, wrapped.
    rows: Vec<Words>,
    /// It has so many rows when there is room.
    most_rows: usize,
}

impl Pane {
    fn new(label: &'static str, lines: &[Words], room: usize, most_rows: usize) -> Self {
        let indent = if lines.len() > 1 { 2 } else { 0 };
        let rows = Vec::from_iter(lines.iter().flat_map(|line| wrap(line, room, indent)));
        Self { label, lines: lines.to_vec(), most_rows: most_rows.min(rows.len()), rows }
    }

    /// Of several lines that do not all fit, each gets a row, and the rest are counted.
    fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        canvas.on_click(area, Action::Open(Page::Screen));
        canvas.put(take_left(&mut area, MARGIN), &[heading_piece(self.label)]);
        let height = usize::from(area.height);
        if self.rows.len() <= height || self.lines.len() < height.max(2) {
            return canvas.rows(area, &cut_to(self.rows.clone(), height));
        }
        for (index, (mut row, line)) in area.rows().zip(&self.lines).enumerate() {
            let rest = self.lines.len() - height;
            if index + 1 == height && rest > 0 {
                let more = if self.lines.len() == MOST_ROWS_READ {
                    "many".into()
                } else {
                    rest.to_string()
                };
                canvas.put_right(&mut row, &[dim(format!(" and {more} more"))]);
            }
            canvas.put(row, line);
        }
    }
}

pub struct Board {
    panes: Vec<Pane>,
}

fn rows_of<'a>(panel: &'a Panel, name: &'a str) -> impl Iterator<Item = &'a Row> {
    let sections = panel.sections.iter().filter(move |section| section.name == name);
    sections.flat_map(|section| &section.rows)
}

impl Board {
    /// Only a GM has one, and only when there is something to put on it.
    pub fn of(view: View, columns: u16) -> Option<Self> {
        let status = &view.table.status;
        if !status.gm || view.client.is_on_show() {
            return None;
        }
        let panel = view.tabs.panels().get(&PanelName::Screen)?;
        let inks = Inks::of(status);
        let lines = |rows: Vec<&Row>| {
            Vec::from_iter(rows.iter().take(MOST_ROWS_READ).map(|row| inks.styled(&row.text)))
        };
        let run_together = |lines: Vec<Words>, gap| {
            Vec::from_iter((!lines.is_empty()).then(|| lines.join(&dim(gap))))
        };

        let mut places = Vec::from_iter(rows_of(panel, "where"));
        let is_a_pc = |card: &String| status.pcs.iter().any(|pc| pc.card == *card);
        places
            .sort_by_key(|row| !row.text.iter().filter_map(|span| span.card.as_ref()).any(is_a_pc));
        let placed =
            places.iter().flat_map(|row| &row.text).filter_map(|span| span.card.as_deref());
        let others = unplaced(view.table.cards.values(), &placed.collect(), columns.into());
        let mut whereabouts = lines(places);
        if !whereabouts.is_empty() {
            whereabouts.extend(others);
        }
        let briefing = lines(rows_of(panel, "briefing").collect());
        let room = usize::from(columns).saturating_sub(2 + MARGIN);
        let mut panes = vec![
            Pane::new("Next", &lines(rows_of(panel, "ahead").collect()), room, 3),
            Pane::new("Where", &run_together(whereabouts, " · "), room, 5),
            Pane::new("Brief", &run_together(briefing, " "), room, 3),
        ];
        panes.retain(|pane| !pane.rows.is_empty());
        (!panes.is_empty()).then_some(Self { panes })
    }

    /// Up to two for each pane, and a rule.
    pub fn least_rows(&self) -> usize {
        self.panes.iter().map(|pane| pane.most_rows.min(2)).sum::<usize>() + 1
    }

    /// Takes up to so many rows from the top of the area, a row for each pane in turn.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Rect, most_rows: usize) {
        let rule_rows = usize::from(most_rows > self.panes.len());
        let roomy = most_rows.saturating_sub(LEFT_TO_THE_STORY).max(self.least_rows());
        let mut spare = roomy.min(most_rows) - rule_rows;
        let mut shares = vec![0; self.panes.len()];
        for _round in 0..MOST_ROWS_READ {
            for (share, pane) in shares.iter_mut().zip(&self.panes) {
                if spare > 0 && *share < pane.most_rows {
                    *share += 1;
                    spare -= 1;
                }
            }
        }

        for (share, pane) in shares.into_iter().zip(&self.panes) {
            pane.draw(canvas, inset(take_top(area, share), 1));
        }
        canvas.rule(take_top(area, rule_rows));
    }
}
