//! A page with one question: choose from a list, or type an answer.

use crate::screen::{
    Terminal,
    action::Action,
    editor::Editor,
    key::{Key, stepped},
    paint::*,
};
use ratatui::{layout::Rect, style::Style};
use std::io;

const WIDEST: usize = 76;

#[derive(Clone, Default)]
pub struct Row {
    /// Shown above it, when it starts a group.
    pub heading: &'static str,
    pub label: String,
    pub about: String,
}

impl Row {
    pub fn new(label: impl Into<String>, about: impl Into<String>) -> Self {
        Self { heading: "", label: label.into(), about: about.into() }
    }
}

#[derive(Default)]
pub struct Dialog {
    pub question: String,
    pub note: String,
    /// What went wrong last time.
    pub trouble: String,
    pub rows: Vec<Row>,
    pub selected: Option<usize>,
    pub answer: Option<Editor>,
    top: usize,
    clicks: ClickMap,
}

pub enum Reply {
    Row(usize),
    Text(String),
    Back,
}

impl Dialog {
    pub fn new(question: impl Into<String>, note: impl Into<String>) -> Self {
        Self { question: question.into(), note: note.into(), ..Self::default() }
    }

    pub fn show(&mut self, terminal: &mut Terminal) -> io::Result<()> {
        self.clicks = terminal.draw(|canvas| self.draw(canvas))?;
        Ok(())
    }

    pub async fn choose(
        mut self,
        terminal: &mut Terminal,
        rows: Vec<Row>,
    ) -> io::Result<Option<usize>> {
        self.rows = rows;
        self.selected = Some(0);
        Ok(match self.reply(terminal).await? {
            Reply::Row(index) => Some(index),
            _ => None,
        })
    }

    /// Its rows, if it has any, are ready answers.
    pub async fn ask(self, terminal: &mut Terminal, answer: &str) -> io::Result<Option<String>> {
        self.edit(terminal, Editor::new(answer)).await
    }

    /// Enter takes the answer, and typing replaces it.
    pub async fn suggest(
        self,
        terminal: &mut Terminal,
        answer: &str,
    ) -> io::Result<Option<String>> {
        self.edit(terminal, Editor::suggesting(answer)).await
    }

    async fn edit(mut self, terminal: &mut Terminal, answer: Editor) -> io::Result<Option<String>> {
        self.answer = Some(answer);
        Ok(match self.reply(terminal).await? {
            Reply::Row(index) => Some(self.rows.swap_remove(index).label),
            Reply::Text(text) => Some(text),
            Reply::Back => None,
        })
    }

    async fn reply(&mut self, terminal: &mut Terminal) -> io::Result<Reply> {
        loop {
            self.show(terminal)?;
            if let Some(reply) = self.press(terminal.key().await?) {
                return Ok(reply);
            }
        }
    }

    /// Returns the reply, if the key ends the dialog.
    pub fn press(&mut self, key: Key) -> Option<Reply> {
        let typed = self.answer.as_ref().map(|answer| answer.text().trim().to_owned());
        match key {
            Key::Esc | Key::Interrupt => return Some(Reply::Back),
            Key::Enter if self.selected.is_none() => {
                return typed.filter(|text| !text.is_empty()).map(Reply::Text);
            }
            Key::Enter => return self.selected.map(Reply::Row),
            Key::Click(position) => {
                let Action::Row(index) = self.clicks.at(position)? else { return None };
                return (index < self.rows.len()).then_some(Reply::Row(index));
            }
            Key::Tab => self.selected = stepped(self.selected, 1, self.rows.len()),
            _ if self.answer.as_mut().is_some_and(|answer| answer.press_over(&key)) => {
                self.selected = None
            }
            _ => self.selected = stepped(self.selected, key.rows()?.signum(), self.rows.len()),
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let whole = canvas.area();
        let margin = (usize::from(whole.width).saturating_sub(WIDEST) / 2).max(1);
        let mut area = inset(whole, margin);
        canvas.put(take_bottom(&mut area, 1), &[dim(self.keys_that_matter())]);
        draw_logo(canvas, &mut area);
        for text in [bold(&self.question), normal(&self.note), warning(&self.trouble)] {
            if !text.content.is_empty() {
                canvas.paragraph(&mut area, &[text]);
            }
        }
        if let Some(answer) = &self.answer {
            take_top(&mut area, 1);
            let mut row = take_top(&mut area, 1);
            canvas.put_left(&mut row, &[bold("> ")]);
            answer.draw(canvas, row);
        }
        self.draw_rows(canvas, area);
    }

    fn keys_that_matter(&self) -> &'static str {
        match &self.answer {
            Some(answer) if answer.is_selected && !self.trouble.is_empty() => {
                "Type over it, or ←→ to mend it    Esc back"
            }
            Some(answer) if answer.is_selected => "Enter takes this, or type your own    Esc back",
            Some(_) => "Type, then Enter    Esc back",
            None if self.rows.is_empty() => "Esc back",
            None => "↑↓ choose    Enter go    Esc back",
        }
    }

    fn draw_rows(&mut self, canvas: &mut Canvas, area: Rect) {
        let widest = self.rows.iter().map(|row| text_width(&row.label)).max().unwrap_or(0);
        let column = widest.min(32);
        canvas.list(area, &mut self.top, self.rows.len(), self.selected, |index| {
            let row = &self.rows[index];
            let mut rows = Vec::new();
            if index == 0 || !row.heading.is_empty() {
                rows.push(Words::new());
            }
            if !row.heading.is_empty() {
                rows.push(vec![bold(row.heading)]);
            }

            let padding = spaces(column.saturating_sub(text_width(&row.label)) + 2);
            let mut words = marked(vec![normal(&row.label)], self.selected == Some(index));
            words.push(dim(padding + &row.about));
            rows.extend(wrap(&words, area.width.into(), column + 4));
            ListItem { rows, action: Some(Action::Row(index)) }
        });
    }
}

/// Only where the screen has rows to spare.
fn draw_logo(canvas: &mut Canvas, area: &mut Rect) {
    let height = canvas.area().height;
    let Some(spare) = height.checked_sub(22) else { return };
    let grand = height >= 32;
    take_top(area, usize::from(spare) / 4 + 1);
    large_type::draw(canvas, area, "GAROU", Style::new(), grand);
    take_top(area, usize::from(grand || canvas.look.ascii));
}
