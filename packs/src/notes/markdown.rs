//! What the headings, paragraphs and bullets of a note stand for.

use super::blocks::{self, Block, Content};
use super::grid::{Row, Setting};
use super::kinds::{Sort, sort_of_a_group};
use super::labels::is_among;
use super::lists::{self, dice_in_title};
use super::marks::{self, is_only_a_mark, name_says_secret, says_public, says_secret};
use super::note;
use super::tables;
use super::text::Text;
use super::town::Gathered;
use garou_rules::names::fold;
use garou_rules::pack::start::{Audience, Index};

/// Bullets nest below every heading, and a bold line below every real one.
const BOLD_LINE: usize = 7;
const BULLET: usize = 10;
/// These sections say nothing that their lines do not.
const PLAIN_SECTIONS: &str =
    "facts notes description details about possibilities events links overview entry";

/// What the lines under a heading, a bullet or a file belong to.
#[derive(Clone, Default)]
struct Frame {
    level: usize,
    sort: Option<Sort>,
    card: Option<Index>,
    title: String,
    audience: Audience,
    /// Its bullets are the items of a list.
    is_a_list: bool,
}

/// How far a mark in a paragraph hides what follows it.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    None,
    ToTheNextCard,
    ToTheNextHeading,
}

struct Reader<'a> {
    town: &'a mut Gathered,
    frames: Vec<Frame>,
    cover: Cover,
    /// The list that the latest bullets went into.
    list: Option<Index>,
    /// The dice that the latest paragraph said to roll.
    dice: Option<String>,
    has_had_a_heading: bool,
}

/// `Name: text`, `Name - text` or `Name (text)`.
fn name_and_rest(words: &str) -> (&str, &str) {
    let joints = [": ", " - ", " – ", " — ", " ("];
    let cut = joints.iter().filter_map(|joint| words.find(joint)).min().unwrap_or(words.len());
    let rest = words[cut..].trim_start_matches([':', ' ', '-', '–', '—']);
    let in_brackets = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    (words[..cut].trim_end_matches(':'), in_brackets.unwrap_or(rest))
}

/// Bold words or a link, or a bullet that starts with a few words and is no sentence.
fn starts_with_a_name(text: &Text, depth: usize) -> bool {
    let (name, _) = name_and_rest(text.title());
    let is_only_a_secret = text.ends_secret && text.open.is_empty();
    let is_a_task = name.starts_with('[');
    let is_short = name.split(' ').count() <= 8 && !name.ends_with('.');
    text.lead.is_some() || (depth > 0 && !is_only_a_secret && !is_a_task && is_short)
}

fn is_a_bold_line(text: &Text) -> bool {
    let bare = |words: &str| words.trim_end_matches(':').len();
    text.links.is_empty()
        && text.lead.as_deref().is_some_and(|lead| bare(lead) == bare(text.title()))
}

impl Reader<'_> {
    fn outer(&self) -> Frame {
        self.frames.last().cloned().unwrap_or_default()
    }

    fn audience(&self, frame: &Frame) -> Audience {
        if self.cover == Cover::None { frame.audience } else { Audience::Secret }
    }

    /// Makes a card of the first words, and writes the rest on it. Returns the frame for what is under it.
    fn card(&mut self, text: &Text, sort: Sort, level: usize) -> Frame {
        if self.cover == Cover::ToTheNextCard {
            self.cover = Cover::None;
        }
        let outer = self.outer();
        let (name, after) = match &text.lead {
            Some(lead) => {
                let after = text.title().strip_prefix(&**lead).unwrap_or_default();
                (
                    lead.trim_end_matches([':', '.']),
                    after.trim_start_matches([':', ' ', '-', '–', '—', ',']),
                )
            }
            None => name_and_rest(text.title()),
        };
        let is_sealed =
            text.is_wholly_secret() || name_says_secret(name) || marks::is_a_verdict(after);
        let audience = if is_sealed { Audience::Secret } else { self.audience(&outer) };
        let card = match (&text.lead, &text.lead_target) {
            (Some(_), Some(target)) => self.town.linked_card(target, sort, audience),
            _ => self.town.card(name, sort, audience),
        };
        let Some(card) = card else {
            self.town.keep_loose(&outer.title, text);
            return Frame { level, sort: None, audience, ..outer };
        };

        let mut rest = text.clone();
        let own_words = if text.open.is_empty() { &mut rest.secret } else { &mut rest.open };
        *own_words = if is_only_a_mark(after) { String::new() } else { after.into() };
        self.town.write(card, "", &rest, audience);
        Frame { level, card: Some(card), title: String::new(), audience, ..outer }
    }

    fn heading(&mut self, level: usize, text: &Text) -> Frame {
        let outer = self.outer();
        let title = text.title().trim_end_matches(':');
        let is_the_notes_own = level == 1 && !self.has_had_a_heading;
        let group = sort_of_a_group(title, outer.sort);
        let is_only_a_label = title.is_empty()
            || says_public(title)
            || (is_only_a_mark(title) && !title.starts_with("The "));
        let dice = dice_in_title(title);
        if let Some(sort @ Sort::Card(_)) = outer.sort
            && outer.card.is_none()
            && group.is_none()
            && !is_only_a_label
            && dice.is_none()
        {
            let mut frame = self.card(text, sort, level);
            if text.ends_secret {
                frame.audience = Audience::Secret;
            }
            return frame;
        }

        let is_its_name = outer.card.is_some_and(|card| fold(self.town.name(card)) == fold(title));
        let is_secret =
            text.is_wholly_secret() || text.ends_secret || (says_secret(title) && !is_its_name);
        let audience = match self.audience(&outer) {
            _ if is_secret => Audience::Secret,
            Audience::Unmarked if says_public(title) => Audience::Public,
            inherited => inherited,
        };
        let mut frame = Frame { level, title: title.into(), audience, ..outer.clone() };
        let is_plain = is_among(&fold(title), PLAIN_SECTIONS);
        match outer.card {
            Some(card) if is_the_notes_own && is_secret && !is_only_a_label => self.town.seal(card),
            Some(_) if is_its_name || is_only_a_label || is_the_notes_own || is_plain => {
                frame.title.clear()
            }
            Some(_) => {}
            None if group.is_some() => {
                frame.sort = group;
                frame.is_a_list = false;
            }
            // What stood under a name that is struck out is nobody's.
            None if title.is_empty() => frame.sort = None,
            None if is_only_a_label => frame.title = outer.title,
            None => frame.is_a_list |= dice.is_some() || outer.sort == Some(Sort::List),
        }

        // Such as a remark in a heading.
        if !text.open.is_empty() {
            self.write(&frame, "", &Text { open: String::new(), ..text.clone() });
        }
        frame
    }

    fn write(&mut self, frame: &Frame, about: &str, text: &Text) {
        match frame.card {
            Some(card) => self.town.write(card, about, text, self.audience(frame)),
            None => self.town.keep_loose(&frame.title, text),
        }
    }

    /// `Visibility: private` is about the whole card, or with none, about the rest of the note.
    fn flag(&mut self, audience: Audience, text: &Text) {
        let outer = self.outer();
        match outer.card {
            _ if audience != Audience::Secret => {}
            Some(card) => self.town.seal(card),
            None => {
                for frame in &mut self.frames {
                    frame.audience = Audience::Secret;
                }
            }
        }
        // "Status: in hiding" says something too.
        if audience == Audience::Secret && text.tags.is_empty() || !text.secret.is_empty() {
            self.write(&outer, "", &text.clone().hidden());
        }
    }

    fn item(&mut self, text: &Text, is_a_sequel: bool) {
        let outer = self.outer();
        let audience = self.audience(&outer);
        if self.list.is_none() {
            let (name, dice) = dice_in_title(&outer.title).unzip();
            let dice = dice.or(self.dice.take());
            self.list =
                lists::begin(self.town, name.as_deref().unwrap_or(&outer.title), dice, audience);
        }
        match self.list {
            Some(list) if is_a_sequel => lists::extend_item(self.town, list, text),
            Some(list) => lists::add_item(self.town, list, "", text, audience),
            None => self.town.keep_loose(&outer.title, text),
        }
    }

    fn line(&mut self, depth: usize, text: &Text, is_a_sequel: bool) {
        let outer = self.outer();
        if depth == 0 {
            self.dice = lists::dice_called_for(text.title());
            if self.dice.is_some() {
                self.list = None;
            }
        }
        match (outer.card, outer.sort, text.flag) {
            (.., Some(audience)) => self.flag(audience, text),
            _ if text.is_empty() && text.links.is_empty() => {}
            (Some(_), ..) => self.write(&outer, &outer.title, text),
            _ if outer.is_a_list && depth > 0 => self.item(text, is_a_sequel || depth > 1),
            (None, Some(sort @ Sort::Card(_)), _)
                if !outer.is_a_list && starts_with_a_name(text, depth) =>
            {
                let frame = self.card(text, sort, BULLET + depth);
                self.frames.push(frame);
            }
            _ => self.town.keep_loose(&outer.title, text),
        }
    }

    /// A paragraph's mark hides what follows it. A bullet's hides its fellows only if it has no words.
    fn cover_after(&mut self, depth: usize, text: &Text) {
        let is_bare =
            marks::is_a_verdict(&text.open) || (text.ends_secret && text.secret.is_empty());
        let is_a_paragraphs = depth == 0 && (text.ends_secret || is_only_a_mark(&text.open));
        let has_a_mark = text.flag.is_none() && (is_bare || is_a_paragraphs);
        if has_a_mark && self.cover != Cover::ToTheNextHeading {
            let is_in_a_card = self.outer().card.is_some();
            self.cover = if is_in_a_card { Cover::ToTheNextCard } else { Cover::ToTheNextHeading };
        }
    }

    fn table(&mut self, first_line: usize, rows: Vec<Vec<Text>>) {
        let outer = self.outer();
        let title = match outer.card {
            Some(card) if outer.title.is_empty() => self.town.name(card).to_owned(),
            _ => outer.title.clone(),
        };
        // The line under the header is no row.
        let lines = std::iter::once(first_line).chain(first_line + 2..);
        let rows = Vec::from_iter(lines.zip(rows).map(|(line, cells)| Row { line, cells }));
        let setting = Setting {
            title: &title,
            sort: if outer.is_a_list { Some(Sort::List) } else { outer.sort },
            card: outer.card,
            audience: self.audience(&outer),
            dice: self.dice.take(),
        };
        self.list = None;
        tables::read(self.town, rows, &setting);
    }

    fn section(&mut self, level: usize, text: &Text) {
        // A bold mark under a card that began with a bold line is a section of that card.
        let is_a_section =
            level == BOLD_LINE && (says_secret(text.title()) || says_public(text.title()));
        let stays =
            |frame: &Frame| is_a_section && frame.level == BOLD_LINE && frame.card.is_some();
        self.frames.retain(|frame| frame.level < level || stays(frame));
        if level < BOLD_LINE {
            self.cover = Cover::None;
        }
        self.list = None;
        self.dice = None;
        let frame = self.heading(level, text);
        let is_a_bold_mark =
            level == BOLD_LINE && frame.audience == Audience::Secret && is_a_section;
        if is_a_bold_mark && frame.card.is_some() {
            self.cover = Cover::ToTheNextCard;
        }
        self.frames.push(frame);
        self.has_had_a_heading = true;
    }

    fn block(&mut self, Block { line, content, is_quoted, is_facing }: Block) {
        self.town.line = line;
        self.town.is_facing = is_facing;
        match content {
            Content::Heading(level, text) => self.section(level, &text),
            Content::Line(0, text)
                if is_a_bold_line(&text) && !is_quoted && text.flag.is_none() =>
            {
                self.section(BOLD_LINE, &text)
            }
            Content::Line(depth, text) => {
                self.frames.retain(|frame| frame.level < BULLET + depth);
                if !marks::is_a_verdict(&text.open) || text.is_marked() {
                    self.line(depth, &text, false);
                }
                if !is_quoted {
                    self.cover_after(depth, &text);
                }
            }
            Content::Sequel(depth, text) => {
                self.frames.retain(|frame| frame.level <= BULLET + depth);
                self.line(depth, &Text { lead: None, ..text }, true);
            }
            Content::Table(rows) => {
                self.frames.retain(|frame| frame.level < BULLET);
                self.table(line, rows);
            }
        }
    }
}

/// Less the fence that a chat puts around a whole file.
fn unfenced(source: &str) -> &str {
    let inside = source.trim().strip_prefix("```\n").and_then(|rest| rest.strip_suffix("\n```"));
    inside.filter(|inside| !inside.contains("```")).unwrap_or(source)
}

pub fn read(town: &mut Gathered, source: &str) {
    let source = unfenced(source);
    let (yaml, body) = note::split_front_matter(source);
    let first_line = 1 + source[..source.len() - body.len()].matches('\n').count();
    let blocks = blocks::of(body, first_line);
    town.line = 1;
    town.is_facing = false;

    let note::Note { title, audience, sort, card, is_a_list } = note::read(town, yaml, &blocks);
    let title = if card.is_some() { String::new() } else { title };
    let mut reader = Reader {
        town,
        frames: vec![Frame { level: 0, sort, card, title, audience, is_a_list }],
        cover: Cover::None,
        list: None,
        dice: None,
        has_had_a_heading: false,
    };
    for block in blocks {
        reader.block(block);
    }
    town.is_facing = false;
}
