//! Every way to mark something secret. In doubt, more is hidden and not less.

use crate::language::parse;
use std::ops::Range;

/// Words, parted into what anybody may read and what only the GM may.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub open: String,
    pub secret: String,
    /// The notes that it links to, each with whether it does so in secret.
    pub links: Vec<(String, bool)>,
    /// The bold words or the link that it starts with.
    pub lead: Option<String>,
    /// A `SECRET:` runs to its end, and on through whatever stands under it.
    pub ends_secret: bool,
}

/// Whether a heading, a column or a folder is for the GM.
pub fn says_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    name.split(|letter: char| !letter.is_alphanumeric())
        .any(|word| ["secret", "secrets", "gm", "gms", "spoiler", "spoilers", "dm"].contains(&word))
}

/// Where `SECRET:`, `GM:` or `GM only:` starts, and where what it hides does.
fn mark_in(text: &str) -> Option<(usize, usize)> {
    let lowered = text.to_ascii_lowercase();
    let is_a_mark = |(colon, sign): (usize, &str)| {
        let head = lowered[..colon].trim_end_matches([' ', '*', '_', ')', ']']);
        let head = [" only", "-only", " notes", " note", " info", " secret"]
            .iter()
            .find_map(|tail| {
                head.strip_suffix(tail).filter(|rest| rest.ends_with("gm") || rest.ends_with("'s"))
            })
            .unwrap_or(head);
        let before = ["secrets", "secret", "gm's", "gm", "dm", "spoiler"]
            .iter()
            .find_map(|word| head.strip_suffix(word))?;
        (!before.ends_with(char::is_alphanumeric)).then_some((before.len(), colon + sign.len()))
    };
    lowered.match_indices([':', '：']).find_map(is_a_mark)
}

/// The stretches between `%%`, `||` or an HTML comment's ends. One that is never closed runs to the end.
pub fn veiled(source: &str) -> Vec<Range<usize>> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(found) = source[at..].find(['%', '|', '<']).map(|found| at + found) {
        at = found + 1;
        let Some((open, close)) = [("%%", "%%"), ("||", "||"), ("<!--", "-->")]
            .into_iter()
            .find(|(open, _)| source[found..].starts_with(open))
        else {
            continue;
        };
        let inside = &source[found + open.len()..];
        let end = inside.find(close);
        if open == "||" {
            // In a table's row, two bars are more often an empty cell.
            let line = source[..found].rsplit('\n').next().unwrap_or_default();
            let is_in_a_row = line.trim_start().starts_with('|')
                || (line.is_empty()
                    && inside
                        .lines()
                        .next()
                        .is_some_and(|rest| rest.replace("||", "").contains('|')));
            if is_in_a_row && end.is_none_or(|end| inside[..end].contains(['|', '\n'])) {
                at = found + 2;
                continue;
            }
        }
        at = end.map_or(source.len(), |end| found + open.len() + end + close.len());
        all.push(found..at);
    }
    all
}

impl Text {
    pub fn push(&mut self, words: &str, is_secret: bool) {
        if is_secret { self.secret += words } else { self.open += words }
    }

    /// Once all of its words are in.
    pub fn finished(mut self) -> Self {
        if let Some((mark, after)) = mark_in(&self.open) {
            self.secret = format!("{} {}", &self.open[after..], self.secret);
            self.open.truncate(
                self.open[..mark].trim_end_matches([' ', '(', '[', '*', '_', '-', '—', ',']).len(),
            );
            // Which side of the mark a link was on is no longer known.
            self.links.iter_mut().for_each(|(target, is_secret)| {
                *is_secret |= !self.open.contains(&**target) || self.secret.contains(&**target)
            });
            self.ends_secret = true;
        }
        self.lead.take_if(|lead| {
            !self.open.trim_start().starts_with(&**lead) && !self.open.trim().is_empty()
        });
        for words in [&mut self.open, &mut self.secret] {
            *words = Vec::from_iter(parse::clean(&words.replace('\u{ad}', "")).split_whitespace())
                .join(" ");
        }
        self
    }

    /// Of a cell or a value, which has no Markdown but may have marks and `[[links]]`.
    pub fn of_plain(source: &str) -> Self {
        let (mut text, mut at) = (Self::default(), 0);
        let mut push = |words: &str, is_secret: bool| {
            let mut rest = words;
            while let Some((before, (inside, after))) = rest
                .split_once("[[")
                .and_then(|(before, open)| Some((before, open.split_once("]]")?)))
            {
                let (target, shown) = inside.split_once('|').unwrap_or((inside, inside));
                text.links.push((target.into(), is_secret));
                text.push(&format!("{before}{shown}"), is_secret);
                rest = after;
            }
            text.push(&format!("{rest} "), is_secret);
        };
        for stretch in veiled(source) {
            push(&source[at..stretch.start], false);
            push(
                source[stretch.clone()]
                    .trim_matches(['%', '|'])
                    .trim_start_matches("<!--")
                    .trim_end_matches("-->"),
                true,
            );
            at = stretch.end;
        }
        push(&source[at..], false);
        text.finished()
    }

    /// All of it, for the GM alone.
    pub fn hidden(self) -> Self {
        let secret = format!("{} {}", self.open, self.secret).trim().to_owned();
        Self {
            open: String::new(),
            secret,
            links: self.links.into_iter().map(|(target, _)| (target, true)).collect(),
            ..self
        }
    }

    pub fn is_marked(&self) -> bool {
        self.ends_secret || !self.secret.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.secret.is_empty()
    }

    /// Its public words if it has any, and else its secret ones, with which they are.
    pub fn title(&self) -> (&str, bool) {
        if self.open.is_empty() { (&self.secret, true) } else { (&self.open, false) }
    }
}
