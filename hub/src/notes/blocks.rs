//! A Markdown file as a flat run of headings, lines and tables, with every secret mark resolved.

use super::marks::{Text, says_secret, veiled};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use std::ops::Range;

pub enum Block {
    FrontMatter(String),
    Heading(usize, Text),
    /// A paragraph, or with a depth from 1 an item of a list.
    Line(usize, Text),
    Table(Vec<Vec<Text>>),
}

#[derive(Default)]
struct Reader {
    veils: Vec<Range<usize>>,
    blocks: Vec<(usize, Block)>,
    /// With where it starts.
    text: Option<(usize, Text)>,
    /// For each item and quote that is open: whether what comes in it is secret, and whether it is an item.
    nest: Vec<(bool, bool)>,
    rows: Vec<Vec<Text>>,
    is_leading: bool,
    /// The last paragraph was nothing but a mark, or ended in one, so what follows it is secret.
    is_announced: bool,
}

impl Reader {
    fn is_veiled(&self, range: &Range<usize>) -> bool {
        let next = self.veils.partition_point(|veil| veil.end <= range.start);
        self.veils.get(next).is_some_and(|veil| veil.start < range.end.max(range.start + 1))
    }

    fn text(&mut self, at: usize) -> &mut Text {
        &mut self.text.get_or_insert((at, Text::default())).1
    }

    fn words(&mut self, words: &str, range: Range<usize>) {
        // Escapes and entities come as pieces of their own, so anything longer lines up with its source.
        let first = self.veils.partition_point(|veil| veil.end <= range.start);
        let edges = self.veils[first..]
            .iter()
            .take_while(|veil| veil.start < range.end)
            .flat_map(|veil| [veil.start, veil.end]);
        let mut cuts = Vec::from_iter(
            edges
                .filter(|edge| range.contains(edge) && words.len() == range.len())
                .map(|edge| edge - range.start),
        );
        cuts.retain(|cut| words.is_char_boundary(*cut));
        let mut from = 0;
        for to in cuts.into_iter().chain([words.len()]) {
            let piece = if words.len() == range.len() {
                range.start + from..range.start + to
            } else {
                range.clone()
            };
            let (is_secret, is_leading) = (self.is_veiled(&piece), self.is_leading);
            let text = self.text(range.start);
            text.push(&words[from..to], is_secret);
            text.lead.iter_mut().filter(|_| is_leading).for_each(|lead| *lead += &words[from..to]);
            from = to;
        }
    }

    fn take(&mut self) -> Option<(usize, Text)> {
        let (at, mut text) = self.text.take()?;
        if let Some((kind, rest)) =
            text.open.trim_start().strip_prefix("[!").and_then(|callout| callout.split_once(']'))
        {
            let title = rest.split('\n').next().unwrap_or_default();
            let is_secret =
                says_secret(kind) || says_secret(title) || kind.eq_ignore_ascii_case("hidden");
            text.open = if says_secret(title) && title.split_whitespace().count() < 3 {
                &rest[title.len()..]
            } else {
                rest.trim_start_matches(['-', '+'])
            }
            .to_owned();
            self.nest.last_mut().into_iter().for_each(|(secret, _)| *secret |= is_secret);
        }
        let text = text.finished();
        let is_secret = self.is_announced || self.nest.iter().any(|(is_secret, _)| *is_secret);
        self.nest.last_mut().into_iter().for_each(|(secret, _)| *secret |= text.ends_secret);
        Some((at, if is_secret { text.hidden() } else { text }))
    }

    fn end_line(&mut self) {
        let Some((at, text)) = self.take() else { return };
        if self.nest.is_empty() {
            self.is_announced =
                text.ends_secret && (text.secret.is_empty() || text.secret.ends_with(':'));
        }
        self.blocks.push((
            at,
            Block::Line(self.nest.iter().filter(|(_, is_item)| *is_item).count(), text),
        ));
    }

    fn event(&mut self, event: Event, range: Range<usize>) {
        let is_at_the_start = self.text.as_ref().is_none_or(|(_, text)| {
            text.lead.is_none()
                && format!("{}{}", text.open, text.secret).trim_matches([' ', '\u{ad}']).is_empty()
        });
        match event {
            Event::Text(words) | Event::Code(words) => self.words(&words, range),
            Event::Html(markup) | Event::InlineHtml(markup) => {
                let words = markup
                    .split('<')
                    .map(|piece| piece.split_once('>').map_or(piece, |(_, words)| words));
                self.words(&format!("{} ", String::from_iter(words)), range);
            }
            Event::SoftBreak | Event::HardBreak => {
                [false, true].into_iter().for_each(|side| self.text(range.start).push("\n", side))
            }
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { .. }, dest_url, .. }) => {
                let is_secret = self.is_veiled(&range);
                self.is_leading |= is_at_the_start;
                let text = self.text(range.start);
                text.links.push((
                    dest_url
                        .split('#')
                        .next()
                        .unwrap_or_default()
                        .rsplit('/')
                        .next()
                        .unwrap_or_default()
                        .into(),
                    is_secret,
                ));
                text.lead = text.lead.take().or(is_at_the_start.then(String::new));
            }
            Event::Start(Tag::Strong) if is_at_the_start => {
                (self.text(range.start).lead, self.is_leading) = (Some(String::new()), true)
            }
            Event::End(TagEnd::Strong | TagEnd::Link) => self.is_leading = false,
            Event::Start(opening @ (Tag::Item | Tag::BlockQuote(_))) => {
                self.end_line();
                self.nest.push((false, opening == Tag::Item));
            }
            Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => {
                self.end_line();
                self.nest.pop();
            }
            Event::End(TagEnd::List(_)) if self.nest.is_empty() => self.is_announced = false,
            Event::Start(
                Tag::Paragraph | Tag::Heading { .. } | Tag::Table(_) | Tag::CodeBlock(_),
            )
            | Event::End(TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                self.end_line()
            }
            Event::End(TagEnd::Heading(level)) => {
                self.is_announced = false;
                let heading =
                    self.take().map(|(at, text)| (at, Block::Heading(level as usize, text)));
                self.blocks.extend(heading);
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                let cell = self.take().map(|(_, text)| text).unwrap_or_default();
                self.rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => {
                self.blocks.push((range.start, Block::Table(std::mem::take(&mut self.rows))))
            }
            _ => {}
        }
    }
}

/// Each block with the number of its first line.
pub fn of(source: &str) -> Vec<(usize, Block)> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader { veils: veiled(&source), ..Reader::default() };
    // The marks give way to something as long that Markdown makes nothing of, so that places still match.
    let mut masked = source.clone();
    for veil in &reader.veils {
        let is_a_comment = source[veil.start..].starts_with('<');
        let (open, close, ending) = if is_a_comment {
            ("\u{ad}\u{ad}", "\u{ad} ", "-->")
        } else {
            ("\u{ad}", "\u{ad}", &source[veil.start..veil.start + 2])
        };
        masked.replace_range(veil.start..veil.start + open.len(), open);
        if veil.len() >= open.len() + close.len() && source[..veil.end].ends_with(ending) {
            masked.replace_range(veil.end - close.len()..veil.end, close);
        }
    }
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_WIKILINKS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH;
    for (event, range) in Parser::new_ext(&masked, options).into_offset_iter() {
        if let Event::End(TagEnd::MetadataBlock(_)) = event {
            let (yaml, words) =
                (source[range.clone()].trim().trim_matches(['-', '.']).to_owned(), reader.take());
            // Further down a file, the same dashes are only rules around some text.
            let later = words.map(|(at, text)| (at, Block::Line(0, text)));
            let block = if reader.blocks.is_empty() {
                Some((range.start, Block::FrontMatter(yaml)))
            } else {
                later
            };
            reader.blocks.extend(block);
        } else {
            reader.event(event, range);
        }
    }
    reader.end_line();
    let starts = Vec::from_iter(source.match_indices('\n').map(|(at, _)| at));
    reader
        .blocks
        .into_iter()
        .map(|(at, block)| (1 + starts.partition_point(|start| *start < at), block))
        .collect()
}
