//! What notes hold beside Markdown: comments, spoilers, HTML, BBCode, wiki links and plug-ins' code.
//!
//! One pass finds the stretches that are secret, and masks whatever is only notation. The masked text
//! is as long as its source, so secrecy goes by position, whatever Markdown then makes of the words.

mod inline;
mod lines;

use std::collections::HashSet;
use std::ops::Range;

/// Stands for each byte of notation. Markdown takes it for a letter, and tidying drops it.
const FILL: u8 = 1;

pub struct WikiLink {
    pub range: Range<usize>,
    pub target: String,
    pub shown: String,
}

pub struct Markup {
    pub masked: String,
    /// In order, and none overlaps another.
    veils: Vec<Range<usize>>,
    /// The blocks that are marked as the only ones for players.
    facing: Vec<Range<usize>>,
    pub links: Vec<WikiLink>,
}

/// What is to become of an element's content.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Veiled,
    Dropped,
}

/// An element that hides or drops what is in it, and has not been closed yet.
struct Element {
    name: String,
    fate: Fate,
    from: usize,
    /// How many of the same name are open, itself included.
    depth: usize,
}

struct Scanner<'a> {
    source: &'a str,
    masked: Vec<u8>,
    veils: Vec<Range<usize>>,
    facing: Vec<Range<usize>>,
    links: Vec<WikiLink>,
    /// Where the open comment starts, and what closes it.
    comment: Option<(usize, &'static str)>,
    /// The outermost of each fate.
    elements: Vec<Element>,
    /// The BBCode tags that are closed somewhere. Other words in brackets are only words.
    bbcode: HashSet<String>,
    /// A line break here would split a cell.
    is_in_a_row: bool,
}

impl<'a> Scanner<'a> {
    fn new(source: &'a str) -> Self {
        let closed = source.split("[/").skip(1).filter_map(|rest| {
            let (name, _) = rest[..rest.floor_char_boundary(20)].split_once(']')?;
            Some(name.to_ascii_lowercase())
        });
        Self {
            source,
            masked: source.into(),
            veils: Vec::new(),
            facing: Vec::new(),
            links: Vec::new(),
            comment: None,
            elements: Vec::new(),
            bbcode: closed.collect(),
            is_in_a_row: false,
        }
    }

    /// Puts shorter words in the place of some notation.
    fn rewrite(&mut self, range: Range<usize>, words: &str) {
        let place = &mut self.masked[range];
        place.fill(FILL);
        if let Some(start) = place.get_mut(..words.len()) {
            start.copy_from_slice(words.as_bytes());
        }
    }

    /// Leaves the line ends, so that what was a line of notation parts the blocks around it.
    fn blank(&mut self, range: Range<usize>) {
        for byte in self.masked[range].iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
    }

    fn open(&mut self, name: &str, fate: Option<Fate>, from: usize) {
        for element in self.elements.iter_mut().filter(|element| element.name == name) {
            element.depth += 1;
        }
        if let Some(fate) = fate
            && self.elements.iter().all(|element| element.fate != fate)
        {
            self.elements.push(Element { name: name.into(), fate, from, depth: 1 });
        }
    }

    fn close(&mut self, name: &str, to: usize) {
        for element in self.elements.iter_mut().filter(|element| element.name == name) {
            element.depth -= 1;
        }
        for element in Vec::from_iter(self.elements.extract_if(.., |element| element.depth == 0)) {
            match element.fate {
                Fate::Veiled => self.veils.push(element.from..to),
                Fate::Dropped => self.rewrite(element.from..to, ""),
            }
        }
    }

    /// Whatever was never closed hides all the rest.
    fn finish(mut self) -> Markup {
        let unclosed = self.elements.iter().map(|element| element.from);
        let unclosed = unclosed.chain(self.comment.map(|(from, _)| from));
        self.veils.extend(unclosed.map(|from| from..self.source.len()));
        self.veils.sort_by_key(|veil| veil.start);
        self.veils.dedup_by(|next, veil| {
            let overlaps = next.start <= veil.end;
            if overlaps {
                veil.end = veil.end.max(next.end);
            }
            overlaps
        });
        let masked = String::from_utf8(self.masked).expect("whole characters are masked");
        Markup { masked, veils: self.veils, facing: self.facing, links: self.links }
    }
}

fn overlaps_any(sorted: &[Range<usize>], range: &Range<usize>) -> bool {
    let next = sorted.partition_point(|other| other.end <= range.start);
    sorted.get(next).is_some_and(|other| other.start < range.end.max(range.start + 1))
}

impl Markup {
    pub fn of_a_note(source: &str) -> Self {
        let mut scanner = Scanner::new(source);
        scanner.read_lines();
        scanner.finish()
    }

    pub fn of_a_cell(source: &str) -> Self {
        let mut scanner = Scanner::new(source);
        scanner.is_in_a_row = true;
        scanner.read_inline(0..source.len(), false);
        scanner.finish()
    }

    pub fn is_veiled(&self, range: &Range<usize>) -> bool {
        overlaps_any(&self.veils, range)
    }

    pub fn is_facing(&self, at: usize) -> bool {
        overlaps_any(&self.facing, &(at..at))
    }

    /// A stretch, cut where veils start and end, and for each piece whether it is veiled.
    pub fn pieces(&self, range: Range<usize>) -> Vec<(Range<usize>, bool)> {
        let first = self.veils.partition_point(|veil| veil.end <= range.start);
        let mut pieces = Vec::new();
        let mut from = range.start;
        for veil in self.veils[first..].iter().take_while(|veil| veil.start < range.end) {
            let veiled = veil.start.max(from)..veil.end.min(range.end);
            pieces.push((from..veiled.start, false));
            from = veiled.end;
            pieces.push((veiled, true));
        }
        pieces.push((from..range.end, false));
        pieces
    }

    /// The links that start in a stretch.
    pub fn links_in(&self, range: &Range<usize>) -> &[WikiLink] {
        let from = self.links.partition_point(|link| link.range.start < range.start);
        let to = self.links.partition_point(|link| link.range.start < range.end);
        &self.links[from..to.max(from)]
    }
}
