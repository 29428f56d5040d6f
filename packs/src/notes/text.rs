//! A line or a cell of somebody's notes, parted into what a mark hides and what none does.

use super::marks::{self, is_only_a_mark, says_secret};
use super::markup::{Markup, WikiLink};
use garou_play::language::parse;
use garou_rules::pack::start::Audience;
use pulldown_cmark::{Event, Parser};

#[derive(Clone, Debug, Default)]
pub struct Text {
    /// No mark of secrecy covers these words.
    pub open: String,
    pub secret: String,
    pub links: Vec<Link>,
    /// The bold words or the link that it starts with.
    pub lead: Option<String>,
    /// The note that its lead links to.
    pub lead_target: Option<String>,
    /// A mark such as `SECRET:` runs to its end, and on through whatever stands under it.
    pub ends_secret: bool,
    /// It is no fact, but says whom its card is for: `Visibility: private`, `#npc #secret`.
    pub flag: Option<Audience>,
    /// Those of a line that is nothing but tags.
    pub tags: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub target: String,
    pub is_secret: bool,
}

/// A label is looked for this far before its colon.
const LABEL_BYTES: usize = 60;

/// Where a mark starts, and where the words that it hides do.
struct Mark {
    starts: usize,
    hides_from: usize,
}

/// The mark in the words before a colon, or with `is_sure` false, before a dash.
fn mark_before(text: &str, joint: usize, after: usize, is_sure: bool) -> Option<Mark> {
    let near = text.ceil_char_boundary(joint.saturating_sub(LABEL_BYTES));
    let clause = text[near..joint].rmatch_indices(['.', ';', '!', ':', '(', '[']).next();
    let from = clause.map_or(near, |(at, sign)| near + at + sign.len());
    // The mark may stand in brackets of its own: "Note (GM):".
    let label = text[from..joint].trim_end_matches([' ', ')', ']']);
    if !says_secret(label) {
        return None;
    }
    if !is_sure {
        return is_only_a_mark(label).then_some(Mark { starts: from, hides_from: after });
    }
    let mut starts = std::iter::once(0).chain(label.match_indices(' ').map(|(at, _)| at + 1));
    match starts.find(|at| is_only_a_mark(&label[*at..])) {
        Some(at) => Some(Mark { starts: from + at, hides_from: after }),
        None => Some(Mark { starts: from, hides_from: from }),
    }
}

/// The first label such as `SECRET:`, `DM note:` or `Secret -`.
fn label_mark(text: &str) -> Option<Mark> {
    text.match_indices([':', '：', '-', '–', '—', '=', '→']).find_map(|(at, sign)| {
        let after = at + sign.len();
        let is_a_colon = [":", "："].contains(&sign);
        let is_a_hyphen = sign == "-" && !text[after..].starts_with([' ', '-', '>']);
        if is_a_hyphen { None } else { mark_before(text, at, after, is_a_colon) }
    })
}

/// `(GM only)`, `#secret` or a padlock anywhere, or a shouted `SECRET`, is about the whole line.
fn is_marked_throughout(text: &str) -> bool {
    let in_brackets = text.match_indices(['(', '[', '{']).any(|(at, _)| {
        let near = &text[at + 1..text.floor_char_boundary(at + LABEL_BYTES)];
        let end = near.find([')', ']', '}', '(', '[', '{']);
        let inside =
            end.filter(|end| near[*end..].starts_with([')', ']', '}'])).map(|end| &near[..end]);
        inside.is_some_and(|inside| !inside.contains(':') && says_secret(inside))
    });
    let is_a_mark = |word: &str| match word.strip_prefix('#') {
        Some(tag) => says_secret(tag),
        None => ["SECRET", "SPOILER", "SPOILERS", "HIDDEN"]
            .contains(&word.trim_end_matches(['!', '.', ','])),
    };
    let mut sentences = text.split(['.', '!']).filter(|sentence| sentence.len() < LABEL_BYTES);
    let is_announced = text.contains(['.', '!']) && sentences.any(is_only_a_mark);
    in_brackets || is_announced || marks::has_a_sign(text) || text.split(' ').any(is_a_mark)
}

fn is_a_tag(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

/// Obsidian names a block by `^a1b2c3` at its end. A short number there is a list's weight.
fn is_a_block_id(word: &str) -> bool {
    word.strip_prefix('^').is_some_and(|id| id.len() > 5 || id.contains(char::is_alphabetic))
}

/// One line, with single spaces and no stray notation.
fn tidied(words: &str) -> String {
    let plain = parse::clean(words).replace("==", "").replace("::", ":");
    Vec::from_iter(plain.split_whitespace()).join(" ")
}

fn without_trailing_clutter(words: &str) -> String {
    let mut words = Vec::from_iter(words.split(' '));
    while words.last().is_some_and(|last| is_a_tag(last) || is_a_block_id(last)) {
        words.pop();
    }
    words.join(" ")
}

/// `&amp;` and its like, in text that is not Markdown.
fn unescaped(words: &str) -> String {
    let mut pieces = words.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.split_once(';').map(|(name, _)| name).filter(|name| {
            name.len() < 12 && name.chars().all(|next| next.is_ascii_alphanumeric() || next == '#')
        });
        let entity = format!("&{}", name.map_or(String::new(), |name| format!("{name};")));
        for event in Parser::new(&entity) {
            if let Event::Text(text) = event {
                plain += &text;
            }
        }
        plain += &piece[entity.len() - 1..];
    }
    plain
}

impl Text {
    pub fn of(open: &str) -> Self {
        Self { open: open.into(), ..Self::default() }
    }

    /// Of a cell or a value, which has no Markdown but may have marks, HTML and `[[links]]`.
    pub fn of_plain(source: &str) -> Self {
        let markup = Markup::of_a_cell(source);
        let mut text = Self::default();
        for (piece, is_secret) in markup.pieces(0..source.len()) {
            text.push(&unescaped(&markup.masked[piece]), is_secret);
        }
        for link in &markup.links {
            text.link(link, markup.is_veiled(&link.range));
        }
        text.finished()
    }

    pub fn push(&mut self, words: &str, is_secret: bool) {
        if is_secret { self.secret += words } else { self.open += words }
    }

    pub fn link(&mut self, link: &WikiLink, is_secret: bool) {
        self.links.push(Link { target: link.target.clone(), is_secret });
    }

    /// Once all of its words are in.
    pub fn finished(mut self) -> Self {
        self.open = tidied(&self.open);
        self.secret = tidied(&self.secret);
        self.lead = self.lead.as_deref().map(tidied).filter(|lead| !lead.is_empty());
        self.read_flag();
        if self.flag.is_none() {
            self.apply_marks();
        }
        self.open = without_trailing_clutter(&self.open);
        self.secret = without_trailing_clutter(&self.secret);
        let title = self.title().to_owned();
        self.lead.take_if(|lead| !title.starts_with(&**lead));
        self
    }

    fn read_flag(&mut self) {
        let (key, value) = self.open.split_once(':').unwrap_or(("", &self.open));
        let words = || value.split([' ', ',']).filter(|word| !word.is_empty());
        let is_tags = key.eq_ignore_ascii_case("tags") || (key.is_empty() && words().all(is_a_tag));
        if is_tags && !value.is_empty() {
            self.tags = words().map(|tag| tag.trim_start_matches('#').to_owned()).collect();
            let is_secret = self.tags.iter().any(|tag| says_secret(tag));
            self.flag = Some(if is_secret { Audience::Secret } else { Audience::Unmarked });
        } else if !key.is_empty() && key.len() < LABEL_BYTES / 2 {
            self.flag = marks::flag(key, value.trim());
        }
    }

    fn apply_marks(&mut self) {
        let lead = self.lead.as_deref().unwrap_or_default();
        let is_led_by_a_mark = self.lead_target.is_none()
            && self.open.starts_with(lead)
            && (is_only_a_mark(lead) || marks::name_says_secret(lead));
        let mark = match label_mark(&self.open) {
            Some(mark) if !is_marked_throughout(&self.open[..mark.starts]) => mark,
            _ if is_led_by_a_mark || is_marked_throughout(&self.open) => {
                Mark { starts: 0, hides_from: 0 }
            }
            _ => return,
        };

        let before = &self.open[..mark.starts];
        let mut hidden = self.open[mark.hides_from..].trim_start_matches([' ', '>', '-']);
        if before.ends_with(['(', '[']) {
            hidden = hidden.trim_end_matches([')', ']']);
        }
        self.secret = format!("{hidden} {}", self.secret).trim().to_owned();
        self.open = before.trim_end_matches([' ', '(', '[', '*', '_', '-', '—', ',']).to_owned();
        self.ends_secret = true;
        // Which side of the mark a link was on is no longer known.
        let is_short = self.open.len() + self.secret.len() < 2_000;
        for link in &mut self.links {
            let target = &*link.target;
            link.is_secret |=
                !is_short || !self.open.contains(target) || self.secret.contains(target);
        }
    }

    /// All of it, for the GM alone.
    pub fn hidden(mut self) -> Self {
        self.secret = self.whole();
        self.open.clear();
        for link in &mut self.links {
            link.is_secret = true;
        }
        self
    }

    pub fn whole(&self) -> String {
        format!("{} {}", self.open, self.secret).trim().to_owned()
    }

    pub fn is_marked(&self) -> bool {
        self.ends_secret || !self.secret.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.secret.is_empty()
    }

    /// Its open words if it has any, and else its secret ones.
    pub fn title(&self) -> &str {
        if self.open.is_empty() { &self.secret } else { &self.open }
    }

    pub fn is_wholly_secret(&self) -> bool {
        self.open.is_empty() && self.is_marked()
    }
}
