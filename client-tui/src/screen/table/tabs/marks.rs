//! What others have changed on a tab's panel since the user last looked at it.

use garou_protocol::{Line, MapPlace, Panel, Role, Section, Span};
use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

pub const MARK: &str = "  new";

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
    /// The cards that are new on its map, or have moved.
    pub newcomers: HashSet<String>,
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

/// One pass over the parts of a panel that are drawn and could be new.
struct Marking<'a> {
    /// What to compare with. With none, only what was new before is new.
    known: Option<&'a HashSet<u64>>,
    was_new: &'a HashSet<u64>,
    seen: HashSet<u64>,
    new: HashSet<u64>,
}

impl Marking<'_> {
    /// `what` is the same for the same thing in the same place on a later panel.
    fn is_new(&mut self, what: impl Hash) -> bool {
        let mut hasher = DefaultHasher::new();
        what.hash(&mut hasher);
        let identity = hasher.finish();

        self.seen.insert(identity);
        let is_unknown = self.known.is_some_and(|known| !known.contains(&identity));
        let is_new = is_unknown || self.was_new.contains(&identity);
        if is_new {
            self.new.insert(identity);
        }
        is_new
    }

    fn mark_line(&mut self, context: impl Hash, line: &mut Line) {
        let words = Vec::from_iter(line.iter().map(|span| &*span.text));
        if self.is_new((context, words)) {
            line.push(Span { role: Role::Good, text: MARK.into(), ..Span::default() });
        }
    }

    fn mark_panel(&mut self, mut panel: Panel) -> MarkedPanel {
        let newcomers = self.newcomers(&panel.map);
        for lane in panel.chart.iter_mut().flat_map(|chart| &mut chart.lanes) {
            for step in &mut lane.steps {
                self.mark_line(&lane.card, &mut step.text);
            }
        }
        if panel.map.is_empty() {
            self.mark_sections(&mut panel.sections);
        }
        MarkedPanel { panel, newcomers }
    }

    /// A place with new roads is new too.
    fn newcomers(&mut self, places: &[MapPlace]) -> HashSet<String> {
        let mut newcomers = HashSet::new();
        for place in places {
            if self.is_new((&place.card, &place.beside)) {
                newcomers.insert(place.card.clone());
            }
            for who in &place.present {
                if self.is_new((&place.card, &who.card, who.dead)) {
                    newcomers.insert(who.card.clone());
                }
            }
        }
        newcomers
    }

    fn mark_sections(&mut self, sections: &mut [Section]) {
        for row in sections.iter_mut().flat_map(|section| &mut section.rows) {
            let name = row.text.first().map(|span| span.text.clone());
            self.mark_line((), &mut row.text);
            for line in &mut row.details {
                self.mark_line(&name, line);
            }
        }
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
        let marked = marking.mark_panel(panel.clone());

        let Marking { seen, new, .. } = marking;
        self.marked = (!new.is_empty()).then_some(marked);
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
