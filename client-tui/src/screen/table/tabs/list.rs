//! A list to go through with the arrows: a panel's rows, and the steps of a night.

use crate::screen::{
    action::Action,
    key::{Key, stepped},
    paint::*,
};
use garou_protocol::{Lane, LaneStep, Offer, Row, Section};
use ratatui::layout::Rect;

/// The room for a step's time.
const TIME_COLUMNS: usize = 6;

/// One stop of the selection.
#[derive(Clone, Copy)]
pub enum Stop<'a> {
    /// Only the first row of a section has its heading.
    Row {
        heading: &'a str,
        row: &'a Row,
    },
    Step {
        lane: &'a Lane,
        step: &'a LaneStep,
    },
    /// The end of a route that this seat may add to.
    Add(&'a Lane),
}

/// Those rows of a section that are wanted.
pub fn some_rows(section: &Section, is_wanted: impl Fn(&Row) -> bool) -> Vec<Stop<'_>> {
    let wanted = section.rows.iter().filter(|row| is_wanted(row)).enumerate();
    let heading = |index| if index == 0 { &*section.heading } else { "" };
    wanted.map(|(index, row)| Stop::Row { heading: heading(index), row }).collect()
}

pub fn rows<'a>(sections: impl IntoIterator<Item = &'a Section>) -> Vec<Stop<'a>> {
    sections.into_iter().flat_map(|section| some_rows(section, |_| true)).collect()
}

impl<'a> Stop<'a> {
    pub fn offers(self) -> &'a [Offer] {
        match self {
            Self::Row { row, .. } => &row.offers,
            Self::Step { step, .. } => &step.offers,
            Self::Add(_) => &[],
        }
    }

    pub fn card(self) -> Option<&'a String> {
        match self {
            Self::Row { row, .. } => row.card.as_ref(),
            Self::Step { step, .. } => step.card.as_ref(),
            Self::Add(_) => None,
        }
    }

    /// What to ask the hub, for the ways to change a route here.
    pub fn choice_words(self) -> Option<&'a str> {
        let words = match self {
            Self::Row { .. } => return None,
            Self::Step { step, .. } => &step.choices,
            Self::Add(lane) => &lane.choices,
        };
        (!words.is_empty()).then_some(words)
    }

    /// Its first line, and then its details.
    pub fn lines(self, inks: Inks) -> Vec<Words> {
        match self {
            Self::Row { row, .. } => std::iter::once(&row.text)
                .chain(&row.details)
                .map(|line| inks.styled(line))
                .collect(),
            Self::Step { lane, step } => step_lines(lane, step, inks),
            Self::Add(lane) => {
                let words = format!("+ add a step for {}", lane.name);
                vec![vec![normal(spaces(TIME_COLUMNS)), command(words)]]
            }
        }
    }

    /// Whether it is the same thing on a later panel, though it may be worded otherwise.
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Row { row, .. }, Self::Row { row: other, .. }) => {
                row.card == other.card && row.text.first() == other.text.first()
            }
            (Self::Step { step, .. }, Self::Step { step: other, .. })
                if step.choices.is_empty() =>
            {
                step.label == other.label && step.card == other.card
            }
            (Self::Step { step, .. }, Self::Step { step: other, .. }) => {
                step.choices == other.choices
            }
            (Self::Add(lane), Self::Add(other)) => lane.card == other.card,
            _ => false,
        }
    }

    fn drawn(self, inks: Inks, is_selected: bool, room: usize) -> Vec<Words> {
        let mut drawn = Vec::new();
        let mut lines = self.lines(inks).into_iter();
        let mut first = marked(lines.next().unwrap_or_default(), is_selected);
        let mut indent = 2 + TIME_COLUMNS;
        if let Self::Row { heading, row } = self {
            if !heading.is_empty() {
                drawn.extend(wrap(&[normal(" "), heading_piece(heading)], room, 1));
            }
            let depth = usize::from(row.depth).min(8) * 2;
            if depth > 0 {
                first.insert(1, dim(format!("{}└ ", spaces(depth - 2))));
            }
            indent = depth + 4;
        }
        drawn.extend(wrap(&first, room, indent));
        drawn.extend(lines.flat_map(|line| indented(line, room, indent)));
        drawn
    }
}

fn step_lines(lane: &Lane, step: &LaneStep, inks: Inks) -> Vec<Words> {
    let time = format!("{:1$} ", step.time, TIME_COLUMNS - 1);
    let mut first = vec![if step.done { dim(time) } else { bold(time) }];
    let names_its_pc = step.text.iter().any(|span| span.card == lane.card);
    if let Some(card) = &lane.card
        && !names_its_pc
    {
        first.extend([inks.name(card, &lane.name), dim(": ")]);
    }
    first.extend(inks.styled(&step.text));

    let mut lines = vec![first];
    if !step.clash.is_empty() {
        lines.push([vec![warning("! ")], inks.styled(&step.clash)].concat());
    }
    lines
}

#[derive(Default)]
pub struct List {
    pub selected: Option<usize>,
    top: usize,
    /// Where it opens, and where the first arrow lands.
    start: Option<usize>,
}

impl List {
    /// Keeps the same thing selected when stops come or go around it.
    pub fn carried_over(&self, old: &[Stop], new: &[Stop]) -> Option<usize> {
        let index = self.selected?;
        let stop = *old.get(index)?;
        let alike = (0..new.len()).filter(|other| stop.is_like(new[*other]));
        let words = stop.lines(Inks::default());
        alike.min_by_key(|other| {
            (new[*other].lines(Inks::default()) != words, other.abs_diff(index))
        })
    }

    pub fn press(&mut self, key: &Key, count: usize, start: usize) {
        self.selected = match (self.selected, key.rows()) {
            (None, Some(1..)) => (start < count).then_some(start),
            (_, Some(by)) => stepped(self.selected, by, count),
            (_, None) => self.selected,
        };
    }

    /// Until something is selected, `start` is kept near the top.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        stops: &[Stop],
        start: usize,
        inks: Inks,
    ) {
        if self.start.replace(start) != Some(start) && self.selected.is_none() {
            self.top = start.saturating_sub(2);
        }
        let in_sight = self.selected.or(Some(start));
        let room = usize::from(area.width).saturating_sub(1);
        let selected = self.selected;
        canvas.list(area, &mut self.top, stops.len(), in_sight, |index| ListItem {
            rows: stops[index].drawn(inks, selected == Some(index), room),
            action: Some(Action::Row(index)),
        });
    }
}

/// For rows that cannot be scrolled or selected.
pub fn draw_from_the_top(
    canvas: &mut Canvas,
    area: Rect,
    stops: &[Stop],
    inks: Inks,
    on_click: impl Fn(Stop) -> Option<Action>,
) {
    let room = usize::from(area.width).saturating_sub(1);
    canvas.list(area, &mut 0, stops.len(), None, |index| ListItem {
        rows: stops[index].drawn(inks, false, room),
        action: on_click(stops[index]),
    });
}
