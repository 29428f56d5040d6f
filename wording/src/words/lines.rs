//! Building lines of text with roles.

use garou_protocol::{Line, Role, Span};

/// Anything that can be part of a line.
pub trait LinePart {
    fn onto(self, line: &mut Line);
}

impl LinePart for Span {
    fn onto(self, line: &mut Line) {
        match line.last_mut() {
            _ if self.text.is_empty() => {}
            Some(last) if last.role == self.role && last.card == self.card => {
                last.text.push_str(&self.text)
            }
            _ => {
                // Most lines are one span, and a welcome holds tens of thousands of them.
                line.reserve_exact(usize::from(line.is_empty()));
                line.push(self);
            }
        }
    }
}

impl LinePart for String {
    fn onto(self, line: &mut Line) {
        span(Role::Plain, self).onto(line);
    }
}

impl LinePart for &str {
    fn onto(self, line: &mut Line) {
        self.to_owned().onto(line);
    }
}

impl LinePart for &String {
    fn onto(self, line: &mut Line) {
        self.clone().onto(line);
    }
}

impl LinePart for Line {
    fn onto(self, line: &mut Line) {
        if line.is_empty() {
            *line = self;
            return;
        }
        for span in self {
            span.onto(line);
        }
    }
}

impl<T: LinePart> LinePart for Option<T> {
    fn onto(self, line: &mut Line) {
        if let Some(words) = self {
            words.onto(line);
        }
    }
}

/// Joins strings, spans, lines and options of them into one line.
#[macro_export]
macro_rules! words {
    ($($part:expr),* $(,)?) => {{
        let mut line = ::garou_protocol::Line::new();
        $($crate::words::LinePart::onto($part, &mut line);)*
        line
    }};
}
pub use words;

pub fn span(role: Role, text: impl Into<String>) -> Span {
    Span { text: text.into(), role, card: None }
}

pub fn name(text: impl Into<String>) -> Span {
    span(Role::Name, text)
}

pub fn aside(text: impl Into<String>) -> Span {
    span(Role::Aside, text)
}

pub fn heading(text: impl Into<String>) -> Line {
    vec![span(Role::Heading, text)]
}

/// `: TEXT`, when there is any.
pub fn after_colon(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!(": {text}"))
}

/// `a, b or c`, with the given last word.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(characters).collect()
}

/// The start of a text, for quoting it.
pub fn excerpt(text: &str) -> String {
    const CHARS: usize = 80;
    match text.char_indices().nth(CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Lines, each with how deep it stands under those above it.
pub type Outline = Vec<(u8, Line)>;

/// An outline in which no line stands under another.
pub fn flat(lines: impl IntoIterator<Item = Line>) -> Outline {
    lines.into_iter().map(|line| (0, line)).collect()
}

/// An outline's depths, as spaces.
pub fn indented(outline: Outline) -> Vec<Line> {
    outline.into_iter().map(|(depth, line)| words!["  ".repeat(depth.into()), line]).collect()
}

/// How somebody died, where nothing more was said of it.
pub const PLAINLY_KILLED: &str = "killed";
