//! Around the input line: what Enter will do and who will see it, and the ways to go on.

use super::{Tab, TableScreen};
use crate::screen::{
    action::{Action, Choice},
    editor::Editor,
    key::Key,
    paint::*,
};
use garou_protocol::{Hint, Offer};
use ratatui::layout::Rect;

const MOST_COMPLETIONS: usize = 5;
const MOST_VERDICT_ROWS: usize = 5;

/// Lines that the screen answers itself, and what they do.
const OWN_LINES: [(&str, &str); 5] = [
    ("mouse off", "Frees the mouse to select text"),
    ("mouse on", "Lets the mouse click on things"),
    ("guide off", "Hides the first steps"),
    ("guide on", "Shows the first steps"),
    ("keys", "Lists every key"),
];

impl TableScreen {
    fn own_line(&self) -> Option<&'static str> {
        let own =
            OWN_LINES.iter().find(|(line, _)| crate::words::is_bare(self.prompt.text(), line));
        own.map(|(_, does)| *does)
    }

    fn completions(&self) -> Vec<Choice> {
        let typed = self.prompt.text();
        if self.form.is_some() || self.prompt.is_recalling() {
            return Vec::new();
        }
        let hubs = self.hints.latest().into_iter().flat_map(|hint| &hint.completions);
        let own = OWN_LINES.iter().filter(|(line, _)| typed.len() > 2 && line.starts_with(typed));
        (hubs.map(|one| (&*one.label, &*one.about, &*one.text)))
            .chain(own.map(|&(line, does)| (line, does, line)))
            .filter(|(.., text)| *text != typed)
            .map(|(label, about, text)| Choice::new(label, about, Action::Reword(text.into())))
            .collect()
    }

    /// The buttons in the hint row.
    pub(super) fn offered(&self) -> Vec<Choice> {
        if self.invitation.is_some() {
            return self.knock_offers().iter().map(Choice::from).collect();
        }
        if let Some((_, action)) = &self.confirmation {
            let no = Choice::new("Esc: no", "", Action::Press(Key::Esc));
            return vec![Choice::new("Enter: yes", "", action.clone()), no];
        }
        if self.refusal.is_some() && !self.offers.is_empty() {
            return self.offers.iter().map(Choice::from).collect();
        }
        if self.form.is_some() {
            let cancel = Choice::new("cancel", "", Action::Press(Key::Esc));
            return vec![Choice::new("do it", "", Action::Submit), cancel];
        }
        let reword =
            |offer: &Offer| Choice { action: Action::Reword(offer.line.clone()), ..offer.into() };
        match self.hints.latest() {
            _ if self.prompt.is_empty() && self.is_reading_out() => {
                let step = self.table().status.step.iter().filter(|_| self.connection.is_lesson);
                step.flat_map(|step| &step.offers).map(Choice::from).collect()
            }
            _ if self.prompt.is_empty() => self.moves(),
            hint => hint.into_iter().flat_map(|hint| &hint.offers).map(reword).collect(),
        }
    }

    /// What the arrows go through while a line is typed.
    pub(super) fn line_choices(&self) -> Vec<Choice> {
        let offered = if self.confirmation.is_none() { self.offered() } else { Vec::new() };
        [self.completions(), offered].concat()
    }

    pub(super) fn draw_hint_row(&self, canvas: &mut Canvas, row: Rect) {
        let mut row = inset(row, 1);
        let completions = self.completions().len();
        let selected = self.prompt.selected.and_then(|index| index.checked_sub(completions));
        let selected = self.way_out().or(selected);
        let offered = if self.menu.is_some() { Vec::new() } else { self.offered() };
        let keys = self.keys_that_matter(completions > 0, !offered.is_empty());
        // The first keys are how to get at the rest, so they keep their place while there is room.
        let mut first = take_right(&mut row, 0);
        if !offered.is_empty() && row.width >= 50 && !keys.is_empty() {
            let kept = keys.iter().take(if self.typing().is_none() { 2 } else { 1 });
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
            key.into_iter().for_each(|key| canvas.target(place, Action::Press(key)));
            take_left(&mut row, 3);
        }
    }

    /// The most useful first, with the key that a click on each stands for.
    fn keys_that_matter(
        &self,
        completes: bool,
        has_offers: bool,
    ) -> Vec<(&'static str, Option<Key>)> {
        let (enter, esc, help) = (Some(Key::Enter), Some(Key::Esc), ("F1 help", Some(Key::Help)));
        let tabs = ("←→ tabs", Some(Key::Right));
        let is_knocked = !self.table().status.knocking.is_empty();
        match &self.tab {
            _ if self.confirmation.is_some() && self.invitation.is_none() => Vec::new(),
            _ if self.invitation.is_some() && is_knocked => {
                vec![("F4 first", Some(Key::FirstOffer)), ("Enter to the table", enter)]
            }
            _ if self.invitation.is_some() => {
                vec![("Enter to the table", enter), ("\"invite\" shows this again", None)]
            }
            _ if self.menu.is_some() => vec![
                ("↑↓ choose", None),
                ("Enter go", None),
                ("Esc close", esc),
                ("or just type", None),
            ],
            _ if self.way_out().is_some() && self.offers.len() > 1 => {
                vec![("Enter takes it, Tab the next", enter), ("Esc cancel", esc)]
            }
            _ if self.way_out().is_some() => {
                vec![("Enter takes it", enter), ("↑↓ fields", None), ("Esc cancel", esc)]
            }
            _ if self.form.is_some() => {
                let is_last = self.form.as_ref().is_some_and(|form| form.next_stop().is_none());
                vec![
                    (if is_last { "Enter do it" } else { "Enter next" }, enter),
                    ("↑↓ fields", None),
                    ("Esc cancel", esc),
                ]
            }
            _ if self.search_words().is_some() => {
                vec![("↑↓ select", None), ("Enter open", enter), ("Esc clear", esc)]
            }
            _ if completes => vec![
                ("Tab complete", Some(Key::Tab)),
                ("↑↓ choose", None),
                ("Esc clear", esc),
                help,
            ],
            _ if !self.prompt.is_empty() && has_offers => {
                vec![("↓ then Enter", Some(Key::Down)), ("Esc clear", esc), help]
            }
            _ if self.prompt.editor.is_selected => {
                vec![("←→ mend it", Some(Key::End)), ("or type over it", None), ("Esc clear", esc)]
            }
            _ if !self.prompt.is_empty() => vec![("Enter send", enter), ("Esc clear", esc), help],
            _ if is_knocked => {
                vec![("F4 first", Some(Key::FirstOffer)), ("Tab menu", Some(Key::Tab))]
            }
            Tab::Log if self.inside || !self.log.is_following() => {
                vec![("↑↓ scroll", None), ("Esc back to now", esc)]
            }
            Tab::Log => vec![
                ("Enter menu", enter),
                tabs,
                help,
                ("↑ earlier lines", Some(Key::Up)),
                ("PgUp look back", None),
            ],
            Tab::Page(_) if self.inside => {
                vec![("Esc back", esc), ("arrows move", None), ("Enter actions", enter)]
            }
            Tab::Page(_) => vec![("↓ go in", Some(Key::Down)), tabs, ("Enter menu", enter), help],
            Tab::Cards => vec![
                ("Enter actions", enter),
                tabs,
                ("↑↓ select", None),
                ("Tab menu", Some(Key::Tab)),
            ],
        }
    }

    pub(super) fn draw_input(&self, canvas: &mut Canvas, mut row: Rect) {
        if self.invitation.is_some() {
            return canvas.put(row, &[bold("> ")]);
        }
        let acting = self.acting_name().filter(|_| !self.is_veiled());
        let name = acting.map(|name| fitted(&name, usize::from(row.width) / 4)).unwrap_or_default();
        canvas.put_left(&mut row, &[bold(format!("{name}> "))]);
        let stands_for = self.hints.latest().map_or("", |hint| &hint.line);
        match &self.form {
            Some(_) if self.held.iter().all(|key| !matches!(key, Key::Text(_))) => {
                canvas.put(row, &[command(stands_for)])
            }
            Some(_) => {
                self.with_held_keys(Editor::new(&format!("{stands_for} "))).draw(canvas, row)
            }
            None if self.held.is_empty() => self.prompt.editor.draw(canvas, row),
            None => self.with_held_keys(self.prompt.editor.clone()).draw(canvas, row),
        }
    }

    /// Typing shows at once, even while a Tab before it waits for its completion.
    fn with_held_keys(&self, mut line: Editor) -> Editor {
        for key in &self.held {
            match key {
                Key::Enter | Key::Esc => line = Editor::default(),
                _ => _ = line.press(key),
            }
        }
        line
    }

    /// Takes its rows from the bottom of the area.
    pub(super) fn draw_verdict(&self, canvas: &mut Canvas, area: &mut Rect) {
        let room = usize::from(area.width).saturating_sub(2);
        let hint = self.hints.latest();
        let urgent =
            self.confirmation.as_ref().map(|(question, _)| question).or(self.refusal.as_ref());
        let mut rows = match (urgent, self.own_line(), hint) {
            (Some(text), ..) => wrap(&[warning(text)], room, 0),
            (None, Some(does), _) => vec![vec![bold("Enter: "), normal(does)]],
            (None, None, Some(hint)) => verdict_rows(hint, room, self.form.is_some()),
            (None, None, None) => return self.draw_reminder(canvas, take_bottom(area, 1)),
        };
        rows.drain(..rows.len().saturating_sub(MOST_VERDICT_ROWS.min(area.height.into())));
        canvas.rows(inset(take_bottom(area, rows.len()), 1), &rows);
        if urgent.is_some() {
            canvas.rule(take_bottom(area, 1));
        }
    }

    /// A rule, with whatever would otherwise surprise somebody about to type.
    fn draw_reminder(&self, canvas: &mut Canvas, row: Rect) {
        canvas.rule(row);
        let client = &self.connection.client;
        let words = if !client.is_seated() {
            warning(" The host may have stopped or left the Wi-Fi. Lines that you send will wait. ")
        } else if let Some(knock) = self.table().knocks().first() {
            warning(format!(" {} ", knock.text))
        } else if client.hello().curtain && self.typing().is_none() {
            bold(" Your secrets are hidden behind the curtain. F2 opens it. ")
        } else {
            return;
        };
        canvas.put(inset(row, 1), &[words]);
    }

    pub(super) fn draw_completions(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let all = self.completions();
        if !all.is_empty() {
            let selected = self.prompt.selected.filter(|&index| index < all.len());
            let place = take_bottom(area, all.len().min(MOST_COMPLETIONS));
            canvas.choices(place, &mut self.prompt.top, &all, selected);
        }
        let has_box =
            self.form.is_some() || self.hints.latest().is_some_and(|hint| !hint.memory.is_empty());
        let is_urgent = self.confirmation.is_some() || self.refusal.is_some();
        if self.hints.latest().is_some() && !has_box && !(is_urgent && all.is_empty()) {
            canvas.rule(take_bottom(area, 1));
        }
    }

    pub(super) fn draw_memory(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(hint) =
            self.hints.latest().filter(|hint| !hint.memory.is_empty() && area.height >= 3)
        else {
            return;
        };
        let room = usize::from(area.width).saturating_sub(4);
        let rows: Vec<Words> =
            hint.memory.iter().flat_map(|line| hanging(&styled(line), room)).collect();
        let inside =
            canvas.frame(take_bottom(area, rows.len() + 2), &[bold(&hint.memory_title)], "");
        // The newest rolls and the odds come last, and matter most.
        canvas.rows(inside, &rows[rows.len().saturating_sub(inside.height.into())..]);
    }

    pub(super) fn draw_step(&self, canvas: &mut Canvas, area: &mut Rect) {
        let is_wanted = self.shows_steps && self.tab == Tab::Log && !self.inside;
        let Some(step) = self.table().status.step.as_ref().filter(|_| is_wanted) else { return };
        let rows = wrap(&[normal(&step.text)], usize::from(area.width).saturating_sub(4), 0);
        if rows.len() + 2 <= area.height.into() {
            let mut place = take_bottom(area, rows.len() + 2);
            let inside = canvas.frame(place, &[command("Guide")], "\"guide off\" hides this");
            canvas.rows(inside, &rows);
            canvas.target(take_right(&mut take_bottom(&mut place, 1), 26), Action::Steps);
        }
    }
}

/// Who will see it is never cut off: it ends the last row, or has one to itself.
fn verdict_rows(hint: &Hint, room: usize, in_form: bool) -> Vec<Words> {
    let mut rows: Vec<Words> =
        hint.warnings.iter().flat_map(|text| wrap(&[warning(text)], room, 0)).collect();
    let words = match hint {
        Hint { incomplete: true, .. } if !in_form => {
            vec![bold("Enter: "), normal("opens a form. "), dim(&hint.text)]
        }
        Hint { incomplete: true, .. } => vec![dim("Fill in what is needed.")],
        Hint { refused: true, .. } => vec![dim(&hint.text)],
        _ => vec![bold("Enter: "), normal(&hint.text)],
    };
    let seen_by = match (hint.seen_by.is_empty(), hint.secret) {
        (true, _) => Vec::new(),
        (false, true) => {
            vec![secret(format!("Seen by: {}", hint.seen_by)).patch_style(reversed("").style)]
        }
        (false, false) => vec![dim("Seen by: "), normal(&hint.seen_by)],
    };
    let mut said = wrap(&words, room, 0);
    said.truncate(2);
    let last = said.pop().unwrap_or_default();
    rows.extend(said);
    match room.checked_sub(width(&last) + width(&seen_by)) {
        Some(gap) if gap > 1 || seen_by.is_empty() => {
            rows.push([last, vec![normal(spaces(gap))], seen_by].concat())
        }
        _ => rows.extend([
            last,
            [vec![normal(spaces(room.saturating_sub(width(&seen_by))))], seen_by].concat(),
        ]),
    }
    rows
}
