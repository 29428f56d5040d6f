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

struct ListedCard {
    name: String,
    /// What publishes this card alone.
    line: String,
    details: Vec<Words>,
    is_ticked: bool,
}

/// The cards, which are a menu's first choices.
pub struct Ticks {
    cards: Vec<ListedCard>,
}

impl ListedCard {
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
        let mut cards = Vec::new();
        let mut listed = Vec::new();
        for section in &panel.sections {
            for row in &section.rows {
                let Some(card) = ListedCard::of(row) else { continue };
                let about = format!("{}{}", section.heading, plain(&row.text[1..]));
                listed.push(Choice::new(card.label(), about, Action::Tick(cards.len())));
                cards.push(card);
            }
        }
        if cards.is_empty() {
            return None;
        }

        // Up from the first card reaches them.
        listed.extend(choices(panel.offers.iter().rev()));
        let mut menu = Self::new(MenuKind::Ticking, &panel.title, listed);
        menu.ticks = Some(Ticks { cards });
        Some(menu)
    }

    /// Ticks a card, or unticks it, and goes on to the next.
    pub fn tick(&mut self, index: usize) {
        let Some(Ticks { cards }) = &mut self.ticks else { return };
        let Some(card) = cards.get_mut(index) else { return };
        card.is_ticked = !card.is_ticked;
        self.choices[index].label = card.label();
        self.selected = (index + 1).min(cards.len() - 1);
    }
}

impl Ticks {
    fn ticked(&self) -> impl Iterator<Item = &ListedCard> {
        self.cards.iter().filter(|card| card.is_ticked)
    }

    /// What Enter does on a card: it publishes those that are ticked, or else that one.
    pub fn action(&self, selected: usize) -> Option<Action> {
        let selected = self.cards.get(selected)?;
        let mut ticked = self.ticked();
        let first = ticked.next().unwrap_or(selected);
        let mut parts = vec![&*first.line];
        parts.extend(ticked.map(|card| &*card.name));
        Some(Action::line(parts.join("; ")))
    }

    pub fn note(&self) -> String {
        format!("{} of {} ticked", self.ticked().count(), self.cards.len())
    }

    /// Takes its rows from the bottom of the area, if the list keeps as many.
    pub fn draw_details(&self, canvas: &mut Canvas, area: &mut Rect, selected: usize) {
        let mut place = take_bottom(area, (DETAIL_ROWS + 1).min(usize::from(area.height) / 2));
        if place.is_empty() {
            return;
        }
        canvas.rule(take_top(&mut place, 1));
        if let Some(card) = self.cards.get(selected) {
            canvas.rows(place, &card.details);
        }
    }
}
