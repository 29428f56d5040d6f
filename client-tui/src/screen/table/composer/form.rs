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
    leafing: Option<Leafing>,
    top: usize,
}

/// The values that Left and Right are going through.
struct Leafing {
    choices: Vec<Choice>,
    /// Which of them is in the field.
    index: usize,
}

/// The verb with every field that this act needs.
fn fitted_to(verb: &VerbHelp, act: &Act) -> VerbHelp {
    let mut verb = verb.clone();
    // Any act may name a PC, whether or not its verb lists the key.
    for name in act.fields.keys() {
        if verb.fields.iter().all(|field| field.name != *name) {
            verb.fields.push(Field { name: name.clone(), label: name.clone(), ..Field::default() });
        }
    }
    // A key that was offered empty is what the form is for.
    for field in &mut verb.fields {
        field.required |= act.fields.get(&field.name).is_some_and(String::is_empty);
    }
    if verb.may_be_secret || act.secret {
        let choices = vec!["yes".into(), "no".into()];
        verb.fields.push(Field { label: "Secret".into(), choices, ..Field::default() });
    }
    verb
}

fn first_value(field: &Field, act: &Act) -> Editor {
    if field.name == BEHIND_THE_SCREEN {
        return Editor::new(if act.secret { "yes" } else { "" });
    }
    let given = act.fields.get(&field.name).map_or("", String::as_str);
    // A card that was filled in for the user is more often swapped than mended.
    let is_card = field.completes && !field.list;
    if is_card { Editor::suggesting(given) } else { Editor::new(given) }
}

/// What an empty field shows.
fn placeholder(field: &Field) -> Words {
    let mut words = vec![if field.required { normal("needed") } else { dim("optional") }];
    if field.list {
        words.push(dim(", with commas between"));
    }
    words
}

impl Form {
    pub fn new(verb: &VerbHelp, act: &Act, target: Option<String>) -> Self {
        let verb = fitted_to(verb, act);
        let values: Vec<Editor> = verb.fields.iter().map(|field| first_value(field, act)).collect();
        let first_empty = values.iter().position(Editor::is_empty);
        let mut form = Self { target, verb, values, focus: 0, leafing: None, top: 0 };
        form.focus = form.first_missing().or(first_empty).unwrap_or(0);
        form
    }

    pub fn act(&self) -> Act {
        let mut act = Act { verb: self.verb.name.clone(), ..Act::default() };
        for (field, value) in self.verb.fields.iter().zip(&self.values) {
            let value = value.text().trim();
            if value.is_empty() && !is_a_needed_key(field) {
                continue;
            }
            if field.name == BEHIND_THE_SCREEN {
                // Anything but a plain no keeps it secret, which is the safe way to misread it.
                act.secret = !value.starts_with(['n', 'N']);
            } else {
                act.fields.insert(field.name.clone(), value.to_owned());
            }
        }
        act
    }

    /// The focused field, if it is one of the verb's.
    pub fn field_name(&self) -> Option<String> {
        let name = &self.verb.fields.get(self.focus)?.name;
        (name != BEHIND_THE_SCREEN).then(|| name.clone())
    }

    fn is_blank(&self, index: usize) -> bool {
        self.values[index].text().trim().is_empty()
    }

    fn first_missing(&self) -> Option<usize> {
        (0..self.values.len())
            .find(|&index| self.verb.fields[index].required && self.is_blank(index))
    }

    /// Where Enter goes instead of sending: to the verb's text, to whatever it still needs, and to
    /// the die, since a roll on the wrong one cannot be had again.
    pub fn next_stop(&self) -> Option<usize> {
        let next = self.focus + 1;
        let is_text = self.verb.fields.get(next).is_some_and(|field| field.name == "text");
        if is_text && self.is_blank(next) && !self.is_blank(self.focus) {
            return Some(next);
        }
        let is_open_die =
            |&index: &usize| self.verb.fields[index].name == "die" && self.is_blank(index);
        self.first_missing().or_else(|| (next..self.values.len()).find(is_open_die))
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
        if let Some(leafing) = &self.leafing {
            return leafing.choices.clone();
        }
        let Some(field) = self.verb.fields.get(self.focus) else { return Vec::new() };
        if field.completes {
            let completions = hint.into_iter().flat_map(|hint| &hint.completions);
            completions.map(|found| choice(&found.label, &found.about, &found.text)).collect()
        } else {
            field.choices.iter().map(|value| choice(value, "", value)).collect()
        }
    }

    /// Which of the choices is in the field.
    fn leaf(&self) -> Option<usize> {
        self.leafing.as_ref().map(|leafing| leafing.index)
    }

    /// The choice that Tab completes what is typed to.
    fn completion(&self, choices: &[Choice]) -> Option<usize> {
        let typed = self.values[self.focus].text().trim().to_lowercase();
        if typed.is_empty() || self.leafing.is_some() {
            return None;
        }
        // The hub has narrowed its own completions already.
        let is_fixed = !self.verb.fields[self.focus].choices.is_empty();
        choices
            .iter()
            .position(|choice| !is_fixed || choice.label.to_lowercase().starts_with(&typed))
    }

    pub fn pick(&mut self, index: usize, hint: Option<&Hint>) {
        let choices = self.choices(hint);
        if let Some(Action::Reword(text)) = choices.get(index).map(|choice| &choice.action) {
            self.values[self.focus] = Editor::new(text);
            self.leafing = Some(Leafing { choices, index });
        }
    }

    pub fn press(&mut self, key: &Key, hint: Option<&Hint>) {
        if self.values.is_empty() {
            return;
        }
        let choices = self.choices(hint);
        let leaf = self.leaf();
        match (key, self.completion(&choices)) {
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
        let room = usize::from(area.width).saturating_sub(4);
        let mut title = vec![bold(&self.verb.name), normal(format!(": {}", self.verb.about))];
        let mut about = Vec::new();
        if width(&title) > room {
            title.truncate(1);
            about = wrap(&[dim(&self.verb.about)], room, 0);
        }
        let wanted = self.values.len() + 3;
        about.truncate(usize::from(area.height).saturating_sub(wanted));
        let mut inside = canvas.frame(take_bottom(area, wanted + about.len()), &title, "");
        canvas.rows(take_top(&mut inside, about.len()), &about);
        let spare = usize::from(inside.height > 1);
        self.draw_choices(canvas, take_bottom(&mut inside, spare), hint);

        let labels = self.verb.fields.iter().map(|field| text_width(&field.label));
        let label_columns = labels.max().unwrap_or(0).min(usize::from(inside.width) / 2) + 4;
        let rows = usize::from(inside.height).max(1);
        self.top = self.top.clamp(self.focus.saturating_sub(rows - 1), self.focus);
        self.top = self.top.min(self.values.len().saturating_sub(rows));
        for (row, index) in inside.rows().zip(self.top..self.values.len()) {
            self.draw_field(canvas, row, index, label_columns);
        }
    }

    fn draw_field(&self, canvas: &mut Canvas, mut row: Rect, index: usize, label_columns: usize) {
        let field = &self.verb.fields[index];
        let value = &self.values[index];
        let has_focus = index == self.focus;
        canvas.on_click(row, Action::Field(index));
        let label = marked(vec![normal(&field.label)], has_focus);
        canvas.put(take_left(&mut row, label_columns), &label);

        if value.is_empty() {
            canvas.put(row, &placeholder(field));
        }
        if has_focus {
            value.draw(canvas, row);
        } else {
            canvas.put(row, &[normal(value.text())]);
        }
    }

    fn draw_choices(&self, canvas: &mut Canvas, mut row: Rect, hint: Option<&Hint>) {
        let mut choices = self.choices(hint);
        if choices.is_empty() {
            return canvas.put(row, &[dim(format!("  For example: {}", self.verb.example))]);
        }
        for (index, choice) in choices.iter_mut().enumerate() {
            choice.action = Action::Pick(index);
        }

        canvas.put_left(&mut row, &[dim("  ←→ ")]);
        if let Some(index) = self.leaf()
            && !choices[index].about.is_empty()
        {
            let about = fitted(&choices[index].about, usize::from(row.width) / 2);
            canvas.put_right(&mut row, &[dim(format!(" {about}"))]);
        }
        canvas.buttons(&mut row, &choices, self.leaf());
    }
}
