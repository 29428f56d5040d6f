//! What others have changed on a tab's panel since the user last looked at it.

use super::fates::fates_in;
use garou_protocol::{Grid, Line, MapPlace, Panel, Role, Section, Span};
use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

const MARK: &str = "  new";

/// Who has acted since the last panel came.
#[derive(Clone, Copy, Default, PartialEq)]
enum Actors {
    #[default]
    Nobody,
    OnlyThisSeat,
    Others,
}

/// A panel whose new lines say so.
pub struct MarkedPanel {
    pub panel: Panel,
    pub first_new: FirstNew,
}

/// Where a page should open, so that something new is in sight.
#[derive(Clone, Copy, Default)]
pub struct FirstNew {
    pub grid_row: Option<usize>,
    /// Counted through all of the sections.
    pub section_row: Option<usize>,
}

#[derive(Default)]
pub struct Marks {
    /// The lines of the last panel. The first one has nothing to be new against.
    known: Option<HashSet<u64>>,
    new: HashSet<u64>,
    marked: Option<MarkedPanel>,
    actors: Actors,
    /// The hub says that another seat has changed it, and it has not been fetched since.
    pub is_touched: bool,
}

/// The same for the same words in the same place on a later panel.
fn identity(context: impl Hash, line: &[Span]) -> u64 {
    let mut hasher = DefaultHasher::new();
    context.hash(&mut hasher);
    for span in line {
        span.text.hash(&mut hasher);
    }
    hasher.finish()
}

fn mark(text: &str) -> Span {
    Span { role: Role::Good, text: text.into(), ..Span::default() }
}

/// One pass over the lines of a panel that are drawn and could be new.
struct Marking<'a> {
    /// What to compare with. With none, only what was new before is new.
    known: Option<&'a HashSet<u64>>,
    was_new: &'a HashSet<u64>,
    seen: HashSet<u64>,
    new: HashSet<u64>,
}

impl Marking<'_> {
    fn is_new(&mut self, identity: u64) -> bool {
        self.seen.insert(identity);
        let is_unknown = self.known.is_some_and(|known| !known.contains(&identity));
        let is_new = is_unknown || self.was_new.contains(&identity);
        if is_new {
            self.new.insert(identity);
        }
        is_new
    }

    /// Says whether it was marked.
    fn mark_line(&mut self, context: impl Hash, line: &mut Line) -> bool {
        let is_new = self.is_new(identity(context, line));
        if is_new {
            line.push(mark(if line.is_empty() { MARK.trim_start() } else { MARK }));
        }
        is_new
    }

    fn mark_panel(&mut self, panel: &mut Panel) -> FirstNew {
        let is_fates = fates_in(panel).is_some();
        let mut first_new = FirstNew::default();
        if let Some(grid) = &mut panel.grid {
            first_new.grid_row = self.mark_grid(grid, is_fates);
        }
        self.mark_map(&mut panel.map);
        if panel.map.is_empty() && !is_fates {
            first_new.section_row = self.mark_sections(&mut panel.sections);
        }
        first_new
    }

    /// Only its last column, since the past iterations cannot change. Returns the first row marked.
    fn mark_grid(&mut self, grid: &mut Grid, is_fates: bool) -> Option<usize> {
        let mut first = None;
        for (index, row) in grid.rows.iter_mut().enumerate() {
            let context = (&row.label, grid.earlier as usize + row.cells.len());
            for line in row.cells.last_mut().into_iter().flatten() {
                // Among fates, only a death is news: the rest changes with every tick of the clock.
                let may_be_news = !is_fates || line.iter().any(|span| span.role == Role::Terrible);
                if may_be_news && self.mark_line(context, line) {
                    first.get_or_insert(index);
                }
            }
        }
        first
    }

    /// A place that is new, or has new roads, gets a line of its own that says so.
    fn mark_map(&mut self, places: &mut [MapPlace]) {
        for place in places {
            for line in &mut place.here {
                self.mark_line(&place.card, line);
            }
            let mut own_line = Line::new();
            if self.mark_line((&place.card, &place.beside), &mut own_line) {
                place.here.insert(0, own_line);
            }
        }
    }

    /// Returns the first row marked.
    fn mark_sections(&mut self, sections: &mut [Section]) -> Option<usize> {
        let mut first = None;
        for (index, row) in sections.iter_mut().flat_map(|section| &mut section.rows).enumerate() {
            let name = row.text.first().map(|span| span.text.clone());
            let mut is_marked = self.mark_line((), &mut row.text);
            for line in &mut row.details {
                is_marked |= self.mark_line(&name, line);
            }
            if is_marked {
                first.get_or_insert(index);
            }
        }
        first
    }
}

impl Marks {
    pub fn somebody_acted(&mut self, is_another: bool) {
        if is_another {
            self.actors = Actors::Others;
        } else if self.actors == Actors::Nobody {
            self.actors = Actors::OnlyThisSeat;
        }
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
            self.actors == Actors::OnlyThisSeat && !self.has_new()
        }
    }

    /// `is_current` unless more has happened since the panel was asked for.
    pub fn receive(&mut self, panel: &Panel, is_current: bool) {
        let known = if self.actors == Actors::Others { self.known.as_ref() } else { None };
        let mut marking =
            Marking { known, was_new: &self.new, seen: HashSet::new(), new: HashSet::new() };
        let mut panel = panel.clone();
        let first_new = marking.mark_panel(&mut panel);

        let Marking { seen, new, .. } = marking;
        self.marked = (!new.is_empty()).then_some(MarkedPanel { panel, first_new });
        self.known = Some(seen);
        self.new = new;
        if is_current {
            self.is_touched = false;
            self.actors = Actors::Nobody;
        }
    }

    pub fn marked(&self) -> Option<&MarkedPanel> {
        self.marked.as_ref()
    }

    /// The user has moved on from the tab.
    pub fn clear(&mut self) {
        self.new.clear();
        self.marked = None;
        self.is_touched = false;
    }
}
