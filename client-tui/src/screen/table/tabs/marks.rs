//! What others have changed on a tab's panel since the user last looked at it.

use super::fates::fates_in;
use garou_protocol::{Line, Panel, Role, Span};
use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

const MARK: &str = "  new";

pub fn is_marked(line: &Line) -> bool {
    line.last().is_some_and(|span| span.role == Role::Good && span.text == MARK)
}

#[derive(Default)]
pub struct Marks {
    /// The lines of the last panel. The first one has nothing to be new against.
    known: Option<HashSet<u64>>,
    new: HashSet<u64>,
    /// The last panel, with its new lines saying so.
    marked: Option<Panel>,
    /// Since the last panel, somebody has acted, and whether any of them was another seat.
    acts: Option<bool>,
    /// The hub says that another seat has changed it, and it has not been fetched since.
    pub is_touched: bool,
}

fn identity(context: impl Hash, line: &[Span]) -> u64 {
    let mut hasher = DefaultHasher::new();
    context.hash(&mut hasher);
    line.iter().for_each(|span| span.text.hash(&mut hasher));
    hasher.finish()
}

/// Visits each line that is drawn and could be new. The past iterations of a timeline cannot be.
fn each_line(panel: &mut Panel, mut visit: impl FnMut(u64, &mut Line)) {
    // Among fates, only a death is news: the rest changes with every tick of the clock.
    let is_fates = fates_in(panel).is_some();
    let earlier = panel.grid.as_ref().map_or(0, |grid| grid.earlier as usize);
    for row in panel.grid.iter_mut().flat_map(|grid| &mut grid.rows) {
        let context = (&row.label, earlier + row.cells.len());
        for line in row.cells.last_mut().into_iter().flatten() {
            if !is_fates || line.iter().any(|span| span.role == Role::Terrible) {
                visit(identity(context, line), line);
            }
        }
    }
    for place in &mut panel.map {
        place.here.iter_mut().for_each(|line| visit(identity(&place.card, line), line));
        let mut mark = Line::new();
        visit(identity((&place.card, &place.beside), &[]), &mut mark);
        place.here.splice(..0, (!mark.is_empty()).then_some(mark));
    }
    let sections = panel.sections.iter_mut().filter(|_| panel.map.is_empty() && !is_fates);
    for row in sections.flat_map(|section| &mut section.rows) {
        let name = row.text.first().map(|span| span.text.clone());
        row.details.iter_mut().for_each(|line| visit(identity(&name, line), line));
        visit(identity((), &row.text), &mut row.text);
    }
}

impl Marks {
    pub fn somebody_acted(&mut self, is_another: bool) {
        self.acts = Some(is_another || self.acts == Some(true));
    }

    pub fn has_new(&self) -> bool {
        self.is_touched || !self.new.is_empty()
    }

    /// Whether to ask for the panel while it is out of sight: to have one to compare with, or so
    /// that the user's own acts will not count as new. Another seat's act costs nothing.
    pub fn needs_panel(&self, is_cheap: bool) -> bool {
        if self.known.is_none() {
            is_cheap && !self.is_touched
        } else {
            self.acts == Some(false) && !self.has_new()
        }
    }

    /// `is_current` unless more has happened since the panel was asked for.
    pub fn receive(&mut self, panel: &Panel, is_current: bool) {
        let mut panel = panel.clone();
        let mut lines = HashSet::new();
        let known = self.known.take().filter(|_| self.acts == Some(true));
        each_line(&mut panel, |id, line| {
            lines.insert(id);
            if self.new.contains(&id) || known.as_ref().is_some_and(|known| !known.contains(&id)) {
                self.new.insert(id);
                let text = if line.is_empty() { MARK.trim_start() } else { MARK };
                line.push(Span { role: Role::Good, text: text.into(), ..Span::default() });
            }
        });
        self.new.retain(|id| lines.contains(id));
        self.is_touched &= !is_current;
        self.known = Some(lines);
        self.marked = (!self.new.is_empty()).then_some(panel);
        self.acts = self.acts.filter(|_| !is_current);
    }

    pub fn marked(&self) -> Option<&Panel> {
        self.marked.as_ref()
    }

    /// The user has moved on from the tab.
    pub fn clear(&mut self) {
        self.new.clear();
        self.marked = None;
        self.is_touched = false;
    }
}
