//! A Markdown file as a flat run of headings, lines and tables, with every mark within a block resolved.

use super::marks::{is_only_a_mark, says_secret};
use super::markup::Markup;
use super::paths::note_called;
use super::text::{Link, Text};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;

pub enum Content {
    Heading(usize, Text),
    /// A paragraph, or with a depth from 1 an item of a list.
    Line(usize, Text),
    /// A later paragraph of an item.
    Sequel(usize, Text),
    Table(Vec<Vec<Text>>),
}

pub struct Block {
    /// From 1.
    pub line: usize,
    pub content: Content,
    /// It is in a quote or a callout, beyond which its marks do not reach.
    pub is_quoted: bool,
    /// It is in a block that is marked as all that players may read.
    pub is_facing: bool,
}

/// An item, a quote or a footnote that is open.
struct Nest {
    is_secret: bool,
    /// How many items are open, itself included.
    depth: usize,
    is_quoted: bool,
    has_a_line: bool,
}

/// The text that is being read.
struct Draft {
    text: Text,
    range: Range<usize>,
    has_words: bool,
}

struct Reader<'a> {
    markup: &'a Markup,
    line_ends: Vec<usize>,
    first_line: usize,
    blocks: Vec<Block>,
    draft: Option<Draft>,
    nest: Vec<Nest>,
    rows: Vec<Vec<Text>>,
    is_leading: bool,
    is_in_code: bool,
    is_in_a_heading: bool,
    /// What stands before here is a picture's caption, or is struck out.
    skipped_to: usize,
}

fn has_words(text: &str) -> bool {
    text.contains(|next: char| !next.is_whitespace() && !next.is_control())
}

/// `Job: innkeeper`, as lines of their own are written with no blank line between.
fn starts_a_field(line: &str) -> bool {
    let near = &line[..line.floor_char_boundary(48)];
    let label = near.split('\n').next().and_then(|line| line.split_once(':'));
    label.is_some_and(|(label, rest)| {
        label.split_whitespace().count() <= 4
            && !rest.starts_with(|next: char| next.is_ascii_digit() || next == '/')
    })
}

impl Reader<'_> {
    fn draft(&mut self, range: &Range<usize>) -> &mut Draft {
        let fresh = || Draft { text: Text::default(), range: range.clone(), has_words: false };
        self.draft.get_or_insert_with(fresh)
    }

    fn words(&mut self, words: &str, range: Range<usize>) {
        let markup = self.markup;
        // Escapes, entities and code differ from their source, and are veiled whole or not at all.
        let pieces = if markup.masked.get(range.clone()) == Some(words) {
            let pieces = markup.pieces(range.clone()).into_iter();
            pieces.map(|(piece, is_veiled)| (&markup.masked[piece], is_veiled)).collect()
        } else {
            vec![(words, markup.is_veiled(&range))]
        };
        let is_leading = self.is_leading;
        let is_in_code = self.is_in_code;
        let draft = self.draft(&range);
        draft.range.end = range.end;
        draft.has_words |= has_words(words);
        for (piece, is_veiled) in pieces {
            draft.text.push(piece, is_veiled || is_in_code);
        }
        if is_leading && let Some(lead) = &mut draft.text.lead {
            *lead += words;
        }
    }

    fn hide_the_rest_of_the_nest(&mut self) {
        if let Some(inner) = self.nest.last_mut() {
            inner.is_secret = true;
        }
    }

    /// Takes `[!kind] Title` for what it says of the quote that it opens.
    fn callout(&mut self, text: &mut Text) {
        let opening = text.open.trim_start().strip_prefix("[!");
        let Some((kind, title)) = opening.and_then(|rest| rest.split_once(']')) else { return };
        let title = title.trim_start_matches(['-', '+']).trim();
        let is_secret = says_secret(kind) || says_secret(title);
        let is_a_label = is_only_a_mark(title) || (!is_secret && !title.contains(' '));
        text.open = if is_a_label { String::new() } else { title.to_owned() };
        if is_secret {
            self.hide_the_rest_of_the_nest();
        }
    }

    /// Finishes the text that is being read. Returns where it started, and the text.
    fn take(&mut self) -> Option<(usize, Text)> {
        let Draft { mut text, range, .. } = self.draft.take()?;
        self.is_leading = false;
        let links = self.markup.links_in(&range);
        for link in links {
            text.link(link, self.markup.is_veiled(&link.range));
        }
        if let Some(first) = links.first().filter(|link| !link.shown.is_empty())
            && !has_words(&self.markup.masked[range.start..first.range.start])
        {
            text.lead = Some(first.shown.clone());
            text.lead_target = Some(first.target.clone());
        }
        self.callout(&mut text);

        let text = text.finished();
        let is_secret = self.nest.last().is_some_and(|inner| inner.is_secret);
        Some((range.start, if is_secret { text.hidden() } else { text }))
    }

    fn add(&mut self, at: usize, content: Content) {
        self.blocks.push(Block {
            line: self.first_line + self.line_ends.partition_point(|end| *end < at),
            content,
            is_quoted: self.nest.last().is_some_and(|inner| inner.is_quoted),
            is_facing: self.markup.is_facing(at),
        });
    }

    fn end_line(&mut self) {
        let Some((at, text)) = self.take() else { return };
        if text.ends_secret || is_only_a_mark(&text.open) {
            self.hide_the_rest_of_the_nest();
        }
        let depth = self.nest.last().map_or(0, |inner| inner.depth);
        let had_a_line = |inner: &mut Nest| std::mem::replace(&mut inner.has_a_line, true);
        let is_a_sequel = depth > 0 && self.nest.last_mut().is_some_and(had_a_line);
        let content =
            if is_a_sequel { Content::Sequel(depth, text) } else { Content::Line(depth, text) };
        self.add(at, content);
    }

    /// A heading in a quote or an item is only a caption, and starts no section of the note.
    fn end_heading(&mut self, level: usize, at: usize) {
        self.is_in_a_heading = false;
        let text = self.take().map(|(_, text)| text).unwrap_or_default();
        if self.nest.is_empty() {
            return self.add(at, Content::Heading(level, text));
        }
        if text.ends_secret || says_secret(text.title()) {
            self.hide_the_rest_of_the_nest();
        }
        if text.title().split(' ').count() > 3 {
            let depth = self.nest.last().map_or(0, |inner| inner.depth);
            let text = if says_secret(text.title()) { text.hidden() } else { text };
            self.add(at, Content::Sequel(depth, text));
        }
    }

    fn open(&mut self, tag: &Tag) {
        self.end_line();
        let outer = self.nest.last();
        let is_an_item = *tag == Tag::Item;
        self.nest.push(Nest {
            // Nothing says whether a footnote belongs to a secret.
            is_secret: outer.is_some_and(|outer| outer.is_secret)
                || matches!(tag, Tag::FootnoteDefinition(_)),
            depth: outer.map_or(0, |outer| outer.depth) + usize::from(is_an_item),
            is_quoted: !is_an_item || outer.is_some_and(|outer| outer.is_quoted),
            has_a_line: !is_an_item,
        });
    }

    fn line_break(&mut self, range: Range<usize>) {
        let text = &self.draft(&range).text;
        let is_a_callouts_title = text.open.starts_with("[!");
        let is_a_title = is_only_a_mark(&text.open) || text.open.starts_with('#');
        let next = self.markup.masked[range.end..].trim_start_matches([' ', '>']);
        let parts =
            is_a_callouts_title || is_a_title || starts_a_field(next) || next.starts_with('#');
        if parts && !self.is_in_a_heading {
            return self.end_line();
        }
        let text = &mut self.draft(&range).text;
        text.push(" ", false);
        text.push(" ", true);
    }

    fn markdown_link(&mut self, address: &str, range: Range<usize>) {
        if address.contains("://") || !address.contains(".md") {
            return;
        }
        let is_secret = self.markup.is_veiled(&range);
        let target = note_called(address);
        let draft = self.draft(&range);
        draft.text.links.push(Link { target: target.clone(), is_secret });
        if !draft.has_words {
            draft.text.lead_target = Some(target);
            draft.text.lead = Some(String::new());
            self.is_leading = true;
        }
    }

    fn event(&mut self, event: Event, range: Range<usize>) {
        let is_at_the_start = self.draft.as_ref().is_none_or(|draft| !draft.has_words);
        match event {
            Event::Text(_) | Event::Code(_) if range.start < self.skipped_to => {}
            Event::Text(words) | Event::Code(words) => self.words(&words, range),
            // Only tags that no browser knows are left by now.
            Event::InlineHtml(words) => self.words(&words, range),
            Event::Html(words) => {
                let was_in_code = std::mem::replace(&mut self.is_in_code, true);
                self.words(&words, range);
                self.is_in_code = was_in_code;
            }
            Event::TaskListMarker(is_done) => {
                self.words(if is_done { "[x] " } else { "[ ] " }, range)
            }
            Event::SoftBreak | Event::HardBreak => self.line_break(range),
            Event::Start(tag) => self.start(tag, range, is_at_the_start),
            Event::End(tag) => self.end(tag, range),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>, is_at_the_start: bool) {
        match tag {
            Tag::Image { .. } => self.skipped_to = self.skipped_to.max(range.end),
            Tag::Strikethrough if self.markup.masked[range.start..].starts_with("~~") => {
                self.skipped_to = self.skipped_to.max(range.end)
            }
            Tag::Link { dest_url, .. } => self.markdown_link(&dest_url, range),
            Tag::Strong if is_at_the_start => {
                self.draft(&(range.start + 2..range.end)).text.lead = Some(String::new());
                self.is_leading = true;
            }
            Tag::Item | Tag::BlockQuote(_) | Tag::FootnoteDefinition(_) => self.open(&tag),
            Tag::Paragraph | Tag::Table(_) | Tag::Heading { .. } | Tag::CodeBlock(_) => {
                self.end_line();
                self.is_in_code = matches!(tag, Tag::CodeBlock(_));
                self.is_in_a_heading = matches!(tag, Tag::Heading { .. });
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Strong | TagEnd::Link => self.is_leading = false,
            TagEnd::Item | TagEnd::BlockQuote(_) | TagEnd::FootnoteDefinition => {
                self.end_line();
                self.nest.pop();
            }
            TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock => {
                self.end_line();
                self.is_in_code = false;
            }
            TagEnd::Heading(level) => self.end_heading(level as usize, range.start),
            TagEnd::TableCell => {
                let cell = self.take().map(|(_, text)| text).unwrap_or_default();
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.rows);
                self.add(range.start, Content::Table(rows));
            }
            _ => {}
        }
    }
}

/// Mends what editors and word processors put in place of Markdown's own signs.
fn mended(source: &str) -> String {
    let mut mended = String::with_capacity(source.len());
    for line in source.split_inclusive('\n') {
        let spaced = line.replace(['\u{a0}', '\u{202f}', '\u{2009}', '\u{3000}'], " ");
        let spaced = spaced.replace(['\u{ad}', '\u{200b}'], "");
        let text = spaced.trim_start_matches([' ', '\t']);
        let title = text.trim_start_matches('#');
        let hashes = &text[..text.len() - title.len()];
        mended += &spaced[..spaced.len() - text.len()];
        match text.strip_prefix(['•', '◦', '▪', '●', '‣']) {
            Some(item) => mended += &format!("- {}", item.trim_start_matches([' ', '\t'])),
            None if hashes.len() > 1 => mended += &format!("{hashes} {title}"),
            None => mended += text,
        }
    }
    mended
}

/// `first_line` is the number in its file of the line that `source` starts on.
pub fn of(source: &str, first_line: usize) -> Vec<Block> {
    let source = mended(source);
    let markup = Markup::of_a_note(&source);
    let mut reader = Reader {
        markup: &markup,
        line_ends: source.match_indices('\n').map(|(at, _)| at).collect(),
        first_line,
        blocks: Vec::new(),
        draft: None,
        nest: Vec::new(),
        rows: Vec::new(),
        is_leading: false,
        is_in_code: false,
        is_in_a_heading: false,
        skipped_to: 0,
    };
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES;
    for (event, range) in Parser::new_ext(&markup.masked, options).into_offset_iter() {
        reader.event(event, range);
    }
    reader.end_line();
    reader.blocks
}
