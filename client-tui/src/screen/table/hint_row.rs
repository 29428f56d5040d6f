//! The bottom row: the ways to go on, and the keys that matter now.

use super::{
    composer::Composer,
    overlays::{MenuKind, Overlays},
    view::View,
};
use crate::screen::{action::Action, key::Key, page::Page, paint::*};
use ratatui::layout::Rect;

/// The columns between two key hints.
const GAP: usize = 3;

struct KeyHint {
    words: &'static str,
    /// What a click on it presses.
    key: Option<Key>,
}

impl KeyHint {
    /// With the gap that follows it.
    fn columns(&self) -> usize {
        self.words.chars().count() + GAP
    }
}

const fn presses(words: &'static str, key: Key) -> KeyHint {
    KeyHint { words, key: Some(key) }
}

const fn says(words: &'static str) -> KeyHint {
    KeyHint { words, key: None }
}

const HELP: KeyHint = presses("F1 help", Key::Help);
const TABS: KeyHint = presses("←→ tabs", Key::Right);
const MENU: KeyHint = presses("Enter menu", Key::Enter);
const ACTIONS: KeyHint = presses("Enter actions", Key::Enter);
const CLOSE: KeyHint = presses("Esc close", Key::Esc);
const BACK: KeyHint = presses("Esc back", Key::Esc);
const EVERYTHING: KeyHint = presses("Tab menu", Key::Tab);
const CLEAR: KeyHint = presses("Esc clear", Key::Esc);
const CANCEL: KeyHint = presses("Esc cancel", Key::Esc);
const CHOOSE: KeyHint = says("↑↓ choose");
const SELECT: KeyHint = says("↑↓ select");
const FIELDS: KeyHint = says("↑↓ fields");

pub fn draw(canvas: &mut Canvas, row: Rect, view: View) {
    let View { table, composer, overlays, .. } = view;
    let mut row = inset(row, 1);
    let completions = composer.completions().len();
    let selected = composer.prompt().selected.and_then(|index| index.checked_sub(completions));
    let selected = composer.remedy().or(selected);
    let buttons = if overlays.menu.is_some() { Vec::new() } else { view.buttons() };
    let has_buttons = !buttons.is_empty();
    let hints = key_hints(view, completions > 0, has_buttons);

    // The first keys are how to get at the rest, so they keep their place while there is room.
    let mut reserved = 0;
    if has_buttons && (view.shows_knocks() || overlays.invitation.is_some()) {
        canvas.put_left(&mut row, &[dim("F4 ")]);
    } else if has_buttons && row.width >= 50 && !hints.is_empty() {
        let kept = if composer.typing(table).is_none() { 2 } else { 1 };
        let columns: usize = hints.iter().take(kept).map(KeyHint::columns).sum();
        reserved = take_right(&mut row, columns - 2).width;
    }
    canvas.buttons(&mut row, &buttons, selected);
    row.width += reserved;

    draw_key_hints(canvas, row, hints, has_buttons);
}

/// As many as fit.
fn draw_key_hints(canvas: &mut Canvas, mut row: Rect, hints: Vec<KeyHint>, at_the_right: bool) {
    let mut used = 0;
    let mut fitting = Vec::new();
    for hint in hints {
        if used + hint.columns() > usize::from(row.width) + GAP {
            break;
        }
        used += hint.columns();
        fitting.push(hint);
    }
    if at_the_right {
        row = take_right(&mut row, used.saturating_sub(GAP));
    }

    for KeyHint { words, key } in fitting {
        let place = canvas.put_left(&mut row, &[dim(words)]);
        if let Some(key) = key {
            canvas.on_click(place, Action::Press(key));
        }
        take_left(&mut row, GAP);
    }
}

/// The keys of whichever part has them now, the most useful first.
fn key_hints(view: View, has_completions: bool, has_buttons: bool) -> Vec<KeyHint> {
    if view.composer.feedback.confirmation.is_some() && view.overlays.invitation.is_none() {
        return Vec::new();
    }
    of_overlay(view.overlays)
        .or_else(|| of_form(view.composer))
        .or_else(|| {
            view.moves
                .is_choosing()
                .then(|| vec![presses("Enter take it", Key::Enter), CHOOSE, BACK])
        })
        .or_else(|| of_line(view.composer, has_completions, has_buttons))
        .unwrap_or_else(|| of_page(view))
}

fn of_overlay(overlays: &Overlays) -> Option<Vec<KeyHint>> {
    if overlays.invitation.is_some() {
        let again = says("\"invite\" shows this again");
        return Some(vec![presses("Enter to the table", Key::Enter), again]);
    }
    Some(match overlays.menu.as_ref()?.kind {
        MenuKind::Ticking => vec![
            CHOOSE,
            says("Space tick"),
            says("Enter publish"),
            CLOSE,
            says("\"publish all\" is last"),
        ],
        _ => vec![CHOOSE, says("Enter go"), CLOSE, says("or just type")],
    })
}

fn of_form(composer: &Composer) -> Option<Vec<KeyHint>> {
    let form = composer.form()?;
    let enter = match composer.remedy() {
        Some(_) if composer.feedback.offers.len() > 1 => {
            return Some(vec![presses("Enter takes it, Tab the next", Key::Enter), CANCEL]);
        }
        Some(_) => "Enter takes it",
        None if form.next_stop().is_some() => "Enter next",
        None => "Enter do it",
    };
    Some(vec![presses(enter, Key::Enter), FIELDS, CANCEL])
}

fn of_line(composer: &Composer, has_completions: bool, has_buttons: bool) -> Option<Vec<KeyHint>> {
    let prompt = composer.prompt();
    if composer.search().is_some() {
        Some(vec![SELECT, presses("Enter open", Key::Enter), CLEAR])
    } else if has_completions {
        Some(vec![presses("Tab complete", Key::Tab), CHOOSE, CLEAR, HELP])
    } else if !prompt.is_empty() && has_buttons {
        Some(vec![presses("↓ then Enter", Key::Down), CLEAR, HELP])
    } else if prompt.editor.is_selected {
        Some(vec![presses("←→ mend it", Key::End), says("or type over it"), CLEAR])
    } else if !prompt.is_empty() {
        Some(vec![presses("Enter send", Key::Enter), CLEAR, HELP])
    } else {
        None
    }
}

fn of_page(view: View) -> Vec<KeyHint> {
    let tabs = view.tabs;
    match tabs.page() {
        Page::Scene if view.may_choose_a_move() => {
            vec![
                presses("↓ choose a move", Key::Down),
                says("or just type"),
                TABS,
                EVERYTHING,
                HELP,
            ]
        }
        _ if view.is_reading_an_answer() => vec![presses("Enter go on", Key::Enter), TABS, HELP],
        Page::Scene => vec![MENU, TABS, HELP],
        Page::Log => vec![says("↑↓ scroll"), presses("Esc back to now", Key::Esc)],
        Page::Cards => vec![ACTIONS, SELECT, BACK, TABS, EVERYTHING],
        Page::Replay => vec![says("←→ time"), says("↑↓ night"), BACK],
        Page::Clues if tabs.is_on_the_grid() => {
            vec![presses("Enter mark or accuse", Key::Enter), says("arrows move"), BACK]
        }
        Page::Map if tabs.is_inside() => vec![ACTIONS, says("arrows move"), BACK],
        Page::Chart if tabs.is_inside() => vec![ACTIONS, says("←→ night"), BACK],
        _ if tabs.is_inside() => vec![ACTIONS, SELECT, BACK],
        Page::Screen | Page::Locks => vec![presses("↓ select", Key::Down), BACK, MENU, HELP],
        _ => vec![presses("↓ select", Key::Down), TABS, MENU, HELP],
    }
}
