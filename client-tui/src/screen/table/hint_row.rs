//! The bottom row: the ways to go on, and the keys that matter now.

use super::{overlays::MenuKind, tabs::Tab, view::View};
use crate::screen::{action::Action, key::Key, paint::*};
use ratatui::layout::Rect;

pub fn draw(canvas: &mut Canvas, row: Rect, view: View) {
    let View { table, composer, overlays, .. } = view;
    let mut row = inset(row, 1);
    let completions = composer.completions().len();
    let selected = composer.prompt().selected.and_then(|index| index.checked_sub(completions));
    let selected = composer.remedy().or(selected);
    let offered = if overlays.menu.is_some() { Vec::new() } else { view.buttons() };
    let keys = keys_that_matter(view, completions > 0, !offered.is_empty());
    // The first keys are how to get at the rest, so they keep their place while there is room.
    let mut first = take_right(&mut row, 0);
    if (view.shows_knocks() || overlays.invitation.is_some()) && !offered.is_empty() {
        canvas.put_left(&mut row, &[dim("F4 ")]);
    } else if !offered.is_empty() && row.width >= 50 && !keys.is_empty() {
        let kept = keys.iter().take(if composer.typing(table).is_none() { 2 } else { 1 });
        first = take_right(
            &mut row,
            kept.map(|(words, _)| words.chars().count() + 3).sum::<usize>() - 2,
        );
    }
    canvas.buttons(&mut row, &offered, selected);
    row.width += first.width;
    let mut used = 0;
    let fitting = keys.into_iter().take_while(|(words, _)| {
        used += words.chars().count() + 3;
        used <= usize::from(row.width) + 3
    });
    let fitting: Vec<_> = fitting.collect();
    if !offered.is_empty() {
        let needed: usize = fitting.iter().map(|(words, _)| words.chars().count() + 3).sum();
        row = take_right(&mut row, needed.saturating_sub(3));
    }
    for (words, key) in fitting {
        let place = canvas.put_left(&mut row, &[dim(words)]);
        key.into_iter().for_each(|key| canvas.on_click(place, Action::Press(key)));
        take_left(&mut row, 3);
    }
}

/// The most useful first, with the key that a click on each stands for.
fn keys_that_matter(
    View { composer, tabs, overlays, .. }: View,
    completes: bool,
    has_offers: bool,
) -> Vec<(&'static str, Option<Key>)> {
    let enter = Some(Key::Enter);
    let esc = Some(Key::Esc);
    let help = ("F1 help", Some(Key::Help));
    let sideways = ("←→ tabs", Some(Key::Right));
    match tabs.open() {
        _ if composer.feedback.confirmation.is_some() && overlays.invitation.is_none() => {
            Vec::new()
        }
        _ if overlays.invitation.is_some() => {
            vec![("Enter to the table", enter), ("\"invite\" shows this again", None)]
        }
        _ if overlays.menu.as_ref().is_some_and(|menu| menu.kind == MenuKind::Ticking) => vec![
            ("↑↓ choose", None),
            ("Space tick", None),
            ("Enter publish", None),
            ("Esc close", esc),
            ("\"publish all\" is last", None),
        ],
        _ if overlays.menu.is_some() => vec![
            ("↑↓ choose", None),
            ("Enter go", None),
            ("Esc close", esc),
            ("or just type", None),
        ],
        _ if composer.remedy().is_some() && composer.feedback.offers.len() > 1 => {
            vec![("Enter takes it, Tab the next", enter), ("Esc cancel", esc)]
        }
        _ if composer.remedy().is_some() => {
            vec![("Enter takes it", enter), ("↑↓ fields", None), ("Esc cancel", esc)]
        }
        _ if composer.form().is_some() => {
            let is_last = composer.form().is_some_and(|form| form.next_stop().is_none());
            vec![
                (if is_last { "Enter do it" } else { "Enter next" }, enter),
                ("↑↓ fields", None),
                ("Esc cancel", esc),
            ]
        }
        _ if composer.search_words().is_some() => {
            vec![("↑↓ select", None), ("Enter open", enter), ("Esc clear", esc)]
        }
        _ if completes => {
            vec![("Tab complete", Some(Key::Tab)), ("↑↓ choose", None), ("Esc clear", esc), help]
        }
        _ if !composer.prompt().is_empty() && has_offers => {
            vec![("↓ then Enter", Some(Key::Down)), ("Esc clear", esc), help]
        }
        _ if composer.prompt().editor.is_selected => {
            vec![("←→ mend it", Some(Key::End)), ("or type over it", None), ("Esc clear", esc)]
        }
        _ if !composer.prompt().is_empty() => vec![("Enter send", enter), ("Esc clear", esc), help],
        Tab::Log if !tabs.follows_play() => {
            vec![("↑↓ scroll", None), ("Esc back to now", esc)]
        }
        Tab::Log => vec![
            ("Enter menu", enter),
            sideways,
            help,
            ("↑ earlier lines", Some(Key::Up)),
            ("PgUp look back", None),
        ],
        Tab::Page(_) if tabs.is_inside() => {
            vec![("Esc back", esc), ("arrows move", None), ("Enter actions", enter)]
        }
        Tab::Page(_) => vec![("↓ go in", Some(Key::Down)), sideways, ("Enter menu", enter), help],
        Tab::Cards => vec![
            ("Enter actions", enter),
            sideways,
            ("↑↓ select", None),
            ("Tab menu", Some(Key::Tab)),
        ],
    }
}
