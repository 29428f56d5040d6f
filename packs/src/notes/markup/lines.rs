//! Notation that takes whole lines: fences, `:::` containers, `!!!` admonitions and rules.

use super::{Fate, Scanner};
use crate::notes::kinds::sort_called;
use crate::notes::labels::is_among;
use crate::notes::marks::says_secret;
use std::ops::Range;

/// Fenced code in these languages is a plug-in's query or a drawing, and says nothing of the town.
const QUERIES: &str = "dataview dataviewjs datacore base query tasks button meta leaflet mermaid js \
    javascript css chart calendar timeline toc folder ccard compressed";
const ADMONITION_KEYS: [&str; 4] = ["title:", "collapse:", "icon:", "color:"];

struct Line<'a> {
    /// Less the indent, and the signs of any quote that it is in.
    range: Range<usize>,
    text: &'a str,
    indent: usize,
}

fn lines_of(source: &str) -> Vec<Line<'_>> {
    let mut at = 0;
    let mut lines = Vec::new();
    for whole in source.split('\n') {
        let mut text = whole.trim_start();
        while let Some(quoted) = text.strip_prefix('>').filter(|rest| !rest.starts_with('!')) {
            text = quoted.trim_start();
        }
        let indent = whole.len() - text.len();
        lines.push(Line { range: at + indent..at + whole.len(), text: text.trim_end(), indent });
        at += whole.len() + 1;
    }
    lines
}

/// The run of backticks or tildes that opens a fence, and what follows it.
fn fence(text: &str) -> Option<(&str, &str)> {
    let sign = text.chars().next().filter(|sign| ['`', '~'].contains(sign))?;
    let info = text.trim_start_matches(sign);
    let run = &text[..text.len() - info.len()];
    (run.len() >= 3 && !info.contains(sign)).then_some((run, info.trim()))
}

fn closes(run: &str, line: &Line) -> bool {
    fence(line.text).is_some_and(|(other, info)| other.starts_with(run) && info.is_empty())
}

/// A fence around Markdown, which is read like the rest.
struct Admonition<'a> {
    run: &'a str,
    from: usize,
    is_secret: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn read_lines(&mut self) {
        let lines = lines_of(self.source);
        let mut admonitions = Vec::<Admonition>::new();
        let mut at = 0;
        while let Some(line) = lines.get(at) {
            at += 1;
            if let Some(ended) = admonitions.pop_if(|open| closes(open.run, line)) {
                self.blank(line.range.clone());
                if ended.is_secret {
                    self.veils.push(ended.from..line.range.end);
                }
            } else if let Some((run, info)) = fence(line.text) {
                let is_markdown = info.starts_with("ad-") || is_among(info, "md markdown");
                if is_markdown || says_secret(info) {
                    let (keys, is_secret) = self.admonition_keys(&lines[at..]);
                    at += keys;
                    self.blank(line.range.clone());
                    let is_secret = is_secret || says_secret(info);
                    admonitions.push(Admonition { run, from: line.range.start, is_secret });
                } else {
                    at += self.code(line, &lines[at..]);
                }
            } else {
                self.line(&lines, at - 1);
            }
        }
        let unclosed = admonitions.iter().filter(|open| open.is_secret);
        self.veils.extend(unclosed.map(|open| open.from..self.source.len()));
    }

    /// How many lines of settings there are, and whether one is a mark.
    fn admonition_keys(&mut self, lines: &[Line]) -> (usize, bool) {
        let is_a_key = |line: &&Line| ADMONITION_KEYS.iter().any(|key| line.text.starts_with(key));
        let keys = Vec::from_iter(lines.iter().take_while(is_a_key));
        for line in &keys {
            self.blank(line.range.clone());
        }
        (keys.len(), keys.iter().any(|line| says_secret(line.text)))
    }

    /// Passes over fenced code, in which nothing is a mark, and returns how many lines that took.
    fn code(&mut self, opening: &Line, rest: &[Line]) -> usize {
        let (run, info) = fence(opening.text).unwrap_or_default();
        let Some(last) = rest.iter().position(|line| closes(run, line)) else {
            self.veils.push(opening.range.start..self.source.len());
            return rest.len();
        };
        let language = info.split(|next: char| !next.is_alphanumeric()).next().unwrap_or_default();
        if is_among(&language.to_ascii_lowercase(), QUERIES) {
            for line in std::iter::once(opening).chain(&rest[..=last]) {
                self.blank(line.range.clone());
            }
        } else {
            self.veils.push(opening.range.start..rest[last].range.end);
        }
        last + 1
    }

    fn line(&mut self, lines: &[Line], at: usize) {
        let Line { range, text, .. } = &lines[at];
        let before = at.checked_sub(1).map_or("", |at| lines[at].text);
        match *text {
            "::pf" => self.facing.push(range.start..range.start),
            "::/pf" => {
                if let Some(block) = self.facing.last_mut() {
                    block.end = range.end;
                }
            }
            // Markdown would make a heading of the line above, and so end a secret section.
            "---" | "--" | "-" | "===" if !is_a_title(before) => {}
            _ if text.starts_with("::") => self.container(text, range),
            _ if text.starts_with("!!! ") || text.starts_with("???") => self.indented(lines, at),
            _ => {
                let has_cells = text.replace("||", "").contains('|');
                self.is_in_a_row = text.starts_with('|') && has_cells;
                return self.read_inline(range.clone(), self.is_in_a_row);
            }
        }
        self.blank(range.clone());
    }

    fn container(&mut self, text: &str, range: &Range<usize>) {
        let label = text.trim_start_matches(':').trim();
        if label.is_empty() || label.starts_with('/') || label.starts_with("end") {
            self.close("::", range.end);
        } else {
            self.open("::", says_secret(label).then_some(Fate::Veiled), range.start);
        }
    }

    /// `!!! secret` hides the lines that are indented under it, and any that follow it directly.
    fn indented(&mut self, lines: &[Line], at: usize) {
        let opening = &lines[at];
        let is_veiled = self.veils.last().is_some_and(|veil| veil.contains(&opening.range.start));
        if !says_secret(opening.text) || is_veiled {
            return;
        }
        let is_inside = |pair: &&[Line]| {
            pair[1].text.is_empty() || pair[1].indent > opening.indent || !pair[0].text.is_empty()
        };
        let last = lines[at..].windows(2).take_while(is_inside).last();
        self.veils.extend(last.map(|pair| opening.range.start..pair[1].range.end));
    }
}

fn is_a_title(line: &str) -> bool {
    let is_short = line.len() < 40 && !line.starts_with('#') && !line.contains(':');
    is_short && (sort_called(line).is_some() || says_secret(line))
}
