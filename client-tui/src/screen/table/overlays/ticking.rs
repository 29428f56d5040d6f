//! A menu from which several cards are published at once.

use super::{Menu, MenuKind};
use crate::screen::{
    action::{Action, Choice, choices},
    paint::*,
};
use garou_protocol::{Panel, Row, plain};
use ratatui::layout::Rect;

/// The panel of what imports have left to be published.
pub const UNPUBLISHED: &str = "unpublished";
/// The rows under the list, for the lines of the selected card.
const DETAIL_ROWS: usize = 7;

struct Item {
    name: String,
    /// What publishes this card alone.
    line: String,
    details: Vec<Words>,
    is_ticked: bool,
}

/// The cards, which are a menu's first choices.
pub struct Ticks(Vec<Item>);

impl Item {
    fn of(row: &Row) -> Option<Self> {
        Some(Self {
            name: row.text.first()?.text.clone(),
            line: row.offers.first()?.line.clone(),
            details: row.details.iter().map(|line| styled(line)).collect(),
            is_ticked: false,
        })
    }

    fn label(&self) -> String {
        format!("[{}] {}", if self.is_ticked { "x" } else { " " }, self.name)
    }
}

impl Menu {
    /// Nothing, if the panel has no card.
    pub fn ticking(panel: &Panel) -> Option<Self> {
        let mut items = Vec::new();
        let mut all = Vec::new();
        for section in &panel.sections {
            for row in &section.rows {
                let Some(item) = Item::of(row) else { continue };
                let about = format!("{}{}", section.heading, plain(&row.text[1..]));
                all.push(Choice::new(item.label(), about, Action::Tick(items.len())));
                items.push(item);
            }
        }
        if items.is_empty() {
            return None;
        }
        // Up from the first card reaches them.
        all.extend(choices(panel.offers.iter().rev()));
        let mut menu = Self::new(MenuKind::Ticking, &panel.title, all);
        menu.ticks = Some(Ticks(items));
        Some(menu)
    }

    /// Ticks a card, or unticks it, and goes on to the next.
    pub fn tick(&mut self, index: usize) {
        let Some(Ticks(items)) = &mut self.ticks else { return };
        let Some(item) = items.get_mut(index) else { return };
        item.is_ticked ^= true;
        self.choices[index].label = item.label();
        self.selected = (index + 1).min(items.len() - 1);
    }
}

impl Ticks {
    fn ticked(&self) -> impl Iterator<Item = &Item> {
        self.0.iter().filter(|item| item.is_ticked)
    }

    /// What Enter does on a card: it publishes those that are ticked, or else that one.
    pub fn action(&self, selected: usize) -> Option<Action> {
        let selected = self.0.get(selected)?;
        let mut ticked = self.ticked();
        let first = ticked.next().unwrap_or(selected);
        let line = ticked.fold(first.line.clone(), |line, item| format!("{line}; {}", item.name));
        Some(Choice::line("", line).action)
    }

    pub fn note(&self) -> String {
        format!("{} of {} ticked", self.ticked().count(), self.0.len())
    }

    /// Takes its rows from the bottom of the area, if the list keeps as many.
    pub fn draw_details(&self, canvas: &mut Canvas, area: &mut Rect, selected: usize) {
        let mut place = take_bottom(area, (DETAIL_ROWS + 1).min(usize::from(area.height) / 2));
        if place.is_empty() {
            return;
        }
        canvas.rule(take_top(&mut place, 1));
        if let Some(item) = self.0.get(selected) {
            canvas.rows(place, &item.details);
        }
    }
}
