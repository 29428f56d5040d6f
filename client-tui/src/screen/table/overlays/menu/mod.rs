//! A list of choices in a box.

mod ticking;

use crate::screen::{
    action::{Action, Choice, Response},
    key::{Key, stepped},
    paint::*,
};
use ratatui::layout::Rect;
use ticking::Ticks;
pub use ticking::UNPUBLISHED;

#[derive(Clone, Copy, PartialEq)]
pub enum MenuKind {
    Main,
    /// Left goes back to the main menu.
    Submenu,
    Selection,
    /// Ctrl+C takes its first choice.
    Leaving,
    /// Space ticks a choice.
    Ticking,
}

pub struct Menu {
    pub kind: MenuKind,
    title: String,
    choices: Vec<Choice>,
    selected: usize,
    ticks: Option<Ticks>,
    top: usize,
}

impl Menu {
    pub fn new(kind: MenuKind, title: impl Into<String>, choices: Vec<Choice>) -> Self {
        Self { kind, title: title.into(), choices, selected: 0, ticks: None, top: 0 }
    }

    pub fn starting_at(self, index: usize) -> Self {
        Self { selected: index.min(self.choices.len().saturating_sub(1)), ..self }
    }

    pub fn first(&self) -> Option<&Action> {
        self.choices.first().map(|choice| &choice.action)
    }

    pub fn press(&mut self, key: &Key) -> Response {
        let ticked = self.ticks.as_ref().and_then(|ticks| ticks.action(self.selected));
        let chosen = ticked.or_else(|| Some(self.choices.get(self.selected)?.action.clone()));
        let by = key.rows().unwrap_or(if *key == Key::BackTab { -1 } else { 1 });
        match (key, chosen) {
            (Key::Enter, Some(action))
            | (Key::Right, Some(action @ (Action::Verbs(_) | Action::ScreenMenu))) => {
                Response::Act(action)
            }
            (Key::Left | Key::Backspace, _) if self.kind == MenuKind::Submenu => {
                Response::Act(Action::Menu)
            }
            (Key::Up | Key::Down | Key::Scroll(_) | Key::Tab | Key::BackTab, _) => {
                self.selected = stepped(Some(self.selected), by, self.choices.len()).unwrap_or(0);
                Response::Handled
            }
            (Key::Text(text), _) if self.ticks.is_some() && text.trim().is_empty() => {
                for _space in text.chars() {
                    self.tick(self.selected);
                }
                Response::Handled
            }
            (Key::Right, _) => Response::Handled,
            _ => Response::Ignored,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        if let Some(ticks) = &self.ticks {
            let place = take_bottom(area, usize::MAX);
            let mut inside = canvas.frame(place, &[bold(&self.title)], &ticks.note());
            ticks.draw_details(canvas, &mut inside, self.selected);
            return canvas.choices(inside, &mut self.top, &self.choices, Some(self.selected));
        }
        // A selection's menu leaves the selection in sight.
        let most = if self.kind == MenuKind::Selection {
            (usize::from(area.height) / 2).max(7)
        } else {
            usize::MAX
        };
        let columns = Columns::of(&self.choices, usize::from(area.width).saturating_sub(7));
        let in_reach = self.choices.iter().take(area.height.into());
        let rows: usize = in_reach.map(|choice| columns.rows(choice, normal("").style).len()).sum();
        let place = take_bottom(area, most.min(rows + 2));
        let inside = canvas.frame(place, &[bold(&self.title)], "");
        canvas.choices(inside, &mut self.top, &self.choices, Some(self.selected));
    }
}
