//! The head of the GM's Now: what is next, where everybody is, and the briefing.

use crate::screen::{
    action::Action,
    page::Page,
    paint::*,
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
    rows: Vec<Words>,
    /// It has so many rows when there is room.
    most_rows: usize,
}

impl Pane {
    fn new(label: &'static str, lines: &[Words], room: usize, most_rows: usize) -> Self {
        let indent = if lines.len() > 1 { 2 } else { 0 };
        let rows = Vec::from_iter(lines.iter().flat_map(|line| wrap(line, room, indent)));
        Self { label, most_rows: most_rows.min(rows.len()), rows }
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
        let briefing = lines(rows_of(panel, "briefing").collect());
        let room = usize::from(columns).saturating_sub(2 + MARGIN);
        let mut panes = vec![
            Pane::new("Next", &lines(rows_of(panel, "ahead").collect()), room, 3),
            Pane::new("Where", &run_together(lines(places), " · "), room, 5),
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
            let mut place = inset(take_top(area, share), 1);
            canvas.on_click(place, Action::Open(Page::Screen));
            canvas.put(take_left(&mut place, MARGIN), &[heading_piece(pane.label)]);
            canvas.rows(place, &cut_to(pane.rows.clone(), share));
        }
        canvas.rule(take_top(area, rule_rows));
    }
}
