//! A verb's form, built from the catalogue.

use crate::screen::{
    action::{Action, Choice},
    editor::Editor,
    key::{Key, stepped},
    paint::*,
};
use garou_protocol::{Act, Field, Hint, VerbHelp};
use ratatui::layout::Rect;

/// The name of the field that stands for `Act::secret`. No verb's field can have it.
const BEHIND_THE_SCREEN: &str = "";

/// It is sent even when empty, since the act would mean something else without it.
fn is_a_needed_key(field: &Field) -> bool {
    field.required && !["subject", "text"].contains(&&*field.name)
}

pub struct Form {
    /// What the offer that opened it was for.
    pub target: Option<String>,
    verb: VerbHelp,
    values: Vec<Editor>,
    focus: usize,
    /// The values being leafed through with Left and Right, and which is in the field.
    leafing: Option<(Vec<Choice>, usize)>,
    top: usize,
}

impl Form {
    pub fn new(verb: &VerbHelp, act: &Act, target: Option<String>) -> Self {
        let mut verb = verb.clone();
        // Any act may name a PC, whether or not its verb lists the key.
        let unlisted =
            act.fields.keys().filter(|&name| verb.fields.iter().all(|field| field.name != *name));
        let unlisted: Vec<_> = unlisted
            .map(|name| Field { name: name.clone(), label: name.clone(), ..Field::default() })
            .collect();
        verb.fields.extend(unlisted);
        // A key that was offered empty is what the form is for.
        for field in &mut verb.fields {
            field.required |= act.fields.get(&field.name).is_some_and(String::is_empty);
        }
        if verb.may_be_secret || act.secret {
            let choices = vec!["yes".into(), "no".into()];
            verb.fields.push(Field { label: "Secret".into(), choices, ..Field::default() });
        }
        let value = |field: &Field| match &*field.name {
            BEHIND_THE_SCREEN => Editor::new(if act.secret { "yes" } else { "" }),
            name => {
                let given = act.fields.get(name).map_or("", String::as_str);
                // A card that was filled in for the user is more often swapped than mended.
                let is_card = field.completes && !field.list;
                if is_card { Editor::suggesting(given) } else { Editor::new(given) }
            }
        };
        let values: Vec<Editor> = verb.fields.iter().map(value).collect();
        let first_empty = values.iter().position(Editor::is_empty);
        let mut form = Self { target, verb, values, focus: 0, leafing: None, top: 0 };
        form.focus = form.missing().or(first_empty).unwrap_or(0);
        form
    }

    pub fn act(&self) -> Act {
        let filled = self
            .verb
            .fields
            .iter()
            .zip(&self.values)
            .filter(|(field, value)| !value.text().trim().is_empty() || is_a_needed_key(field));
        let fields =
            filled.map(|(field, value)| (field.name.clone(), value.text().trim().to_owned()));
        let mut act = Act { verb: self.verb.name.clone(), fields: fields.collect(), secret: false };
        // Anything but a plain no keeps it secret, which is the safe way to misread it.
        act.secret = act
            .fields
            .remove(BEHIND_THE_SCREEN)
            .is_some_and(|value| !value.to_lowercase().starts_with('n'));
        act
    }

    pub fn field_name(&self) -> Option<String> {
        Some(self.verb.fields.get(self.focus)?.name.clone())
            .filter(|name| name != BEHIND_THE_SCREEN)
    }

    fn is_blank(&self, index: usize) -> bool {
        self.values[index].text().trim().is_empty()
    }

    fn missing(&self) -> Option<usize> {
        (0..self.values.len())
            .find(|&index| self.verb.fields[index].required && self.is_blank(index))
    }

    /// Where Enter goes instead of sending: to the verb's text, to whatever it still needs, and to
    /// the die, since a roll on the wrong one cannot be had again.
    pub fn next_stop(&self) -> Option<usize> {
        let next = self.focus + 1;
        let is_text = self.verb.fields.get(next).is_some_and(|field| field.name == "text");
        let is_open_die =
            |&index: &usize| self.verb.fields[index].name == "die" && self.is_blank(index);
        (is_text && self.is_blank(next) && !self.is_blank(self.focus))
            .then_some(next)
            .or_else(|| self.missing())
            .or_else(|| (next..self.values.len()).find(is_open_die))
    }

    pub fn focus_on(&mut self, index: usize) {
        self.focus = index.min(self.values.len().saturating_sub(1));
        self.leafing = None;
    }

    pub fn forget_choices(&mut self) {
        self.leafing = None;
    }

    /// What the focused field could hold.
    fn choices(&self, hint: Option<&Hint>) -> Vec<Choice> {
        let choice = |label: &str, about: &str, text: &str| {
            Choice::new(label, about, Action::Reword(text.into()))
        };
        match (&self.leafing, self.verb.fields.get(self.focus)) {
            (Some((choices, _)), _) => choices.clone(),
            (_, Some(field)) if field.completes => {
                let completions = hint.into_iter().flat_map(|hint| &hint.completions);
                completions.map(|one| choice(&one.label, &one.about, &one.text)).collect()
            }
            (_, field) => field
                .into_iter()
                .flat_map(|field| &field.choices)
                .map(|one| choice(one, "", one))
                .collect(),
        }
    }

    pub fn pick(&mut self, index: usize, hint: Option<&Hint>) {
        let choices = self.choices(hint);
        if let Some(Action::Reword(text)) = choices.get(index).map(|choice| &choice.action) {
            self.values[self.focus] = Editor::new(text);
            self.leafing = Some((choices, index));
        }
    }

    pub fn press(&mut self, key: &Key, hint: Option<&Hint>) {
        let Some(value) = self.values.get(self.focus) else { return };
        let choices = self.choices(hint);
        let typed = value.text().trim().to_lowercase();
        let leaf = self.leafing.as_ref().map(|(_, index)| *index);
        let is_fixed = !self.verb.fields[self.focus].choices.is_empty();
        let fits = |choice: &Choice| !is_fixed || choice.label.to_lowercase().starts_with(&typed);
        let completion =
            choices.iter().position(fits).filter(|_| leaf.is_none() && !typed.is_empty());
        match (key, completion) {
            (Key::Left | Key::Right, _) if !choices.is_empty() => {
                let by = if *key == Key::Left { -1 } else { 1 };
                self.pick(stepped(leaf, by, choices.len()).unwrap_or(0), hint);
            }
            (Key::Tab, Some(index)) => self.pick(index, hint),
            (Key::Tab | Key::Down, _) => self.step(1),
            (Key::BackTab | Key::Up, _) => self.step(-1),
            (Key::Scroll(rows), _) => self.step(rows.signum()),
            (Key::Backspace, _) if leaf.is_some() && !self.verb.fields[self.focus].list => {
                self.values[self.focus] = Editor::default();
                self.leafing = None;
            }
            _ if self.values[self.focus].press_over(key) => self.leafing = None,
            _ => {}
        }
    }

    fn step(&mut self, by: isize) {
        self.focus_on(stepped(Some(self.focus), by, self.values.len()).unwrap_or(0));
    }

    /// Takes what it needs from the bottom of the area.
    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect, hint: Option<&Hint>) {
        let title = [bold(&self.verb.name), normal(format!(": {}", self.verb.about))];
        let mut inside = canvas.frame(take_bottom(area, self.values.len() + 3), &title, "");
        let spare = usize::from(inside.height > 1);
        self.draw_choices(canvas, take_bottom(&mut inside, spare), hint);
        let labels = self.verb.fields.iter().map(|field| width(&[normal(&field.label)]));
        let column = labels.max().unwrap_or(0).min(usize::from(inside.width) / 2) + 4;
        let rows = usize::from(inside.height).max(1);
        self.top = self.top.clamp(self.focus.saturating_sub(rows - 1), self.focus);
        self.top = self.top.min(self.values.len().saturating_sub(rows));
        for (mut row, index) in inside.rows().zip(self.top..self.values.len()) {
            let field = &self.verb.fields[index];
            let value = &self.values[index];
            canvas.on_click(row, Action::Field(index));
            canvas.put(
                take_left(&mut row, column),
                &marked(vec![normal(&field.label)], index == self.focus),
            );
            match (value.is_empty(), field.required, field.list) {
                (false, ..) if index == self.focus => {}
                (false, ..) => canvas.put(row, &[normal(value.text())]),
                (_, true, true) => {
                    canvas.put(row, &[normal("needed"), dim(", with commas between")])
                }
                (_, true, false) => canvas.put(row, &[normal("needed")]),
                (_, false, true) => canvas.put(row, &[dim("optional, with commas between")]),
                (_, false, false) => canvas.put(row, &[dim("optional")]),
            }
            if index == self.focus {
                value.draw(canvas, row);
            }
        }
    }

    fn draw_choices(&self, canvas: &mut Canvas, mut row: Rect, hint: Option<&Hint>) {
        let mut choices = self.choices(hint);
        if choices.is_empty() {
            return canvas.put(row, &[dim(format!("  For example: {}", self.verb.example))]);
        }
        choices
            .iter_mut()
            .enumerate()
            .for_each(|(index, choice)| choice.action = Action::Pick(index));
        let leaf = self.leafing.as_ref().map(|(_, index)| *index);
        canvas.put_left(&mut row, &[dim("  ←→ ")]);
        if let Some(about) =
            leaf.map(|index| &choices[index].about).filter(|about| !about.is_empty())
        {
            let about = fitted(about, usize::from(row.width) / 2);
            canvas.put_right(&mut row, &[dim(format!(" {about}"))]);
        }
        canvas.buttons(&mut row, &choices, leaf);
    }
}
