//! What is written at each place, and the room that it wants.

use super::tracks::{Share, Want, size_of_track};
use crate::screen::{paint::*, picture::person};
use garou_protocol::{MapPlace, Presence};
use std::collections::{BTreeMap, HashSet};

/// Kept clear in each column, for the roads.
pub const VERGES: usize = 2;
/// A column is squeezed no further than this, unless its names are narrower still.
const NARROWEST: usize = 12;
const WIDEST: usize = 24;
const MOST_ROWS_OF_PEOPLE: usize = 5;

#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub places: &'a [MapPlace],
    /// The cards that others have added or moved since the user last looked.
    pub newcomers: Option<&'a HashSet<String>>,
}

impl Labels<'_> {
    fn with_news(self, mut words: Words, card: &str) -> Words {
        if self.newcomers.is_some_and(|newcomers| newcomers.contains(card)) {
            words.push(fresh("*"));
        }
        words
    }

    fn title(self, place: &MapPlace) -> Words {
        let name = if place.secret { format!("({})", place.name) } else { place.name.clone() };
        let title = if place.danger {
            warning(format!("!{name}!"))
        } else if place.secret {
            secret(name).patch_style(bold("").style)
        } else {
            lamplit(name)
        };
        self.with_news(vec![title], &place.card)
    }

    fn somebody(self, who: &Presence) -> Words {
        self.with_news(vec![person(who)], &who.card)
    }

    /// As many to a row as fit.
    fn rows_of(self, people: &[Presence], room: usize) -> Vec<Words> {
        let mut rows: Vec<Words> = Vec::new();
        for who in people {
            let words = self.somebody(who);
            match rows.last_mut() {
                Some(row) if width(row) + 2 + width(&words) <= room => {
                    row.push(dim(", "));
                    row.extend(words);
                }
                _ => rows.extend(wrap(&words, room, 0)),
            }
        }
        rows
    }

    /// The place's name, over as many people as there is room for and a count of the rest.
    pub fn label(self, place: &MapPlace, size: Size, is_selected: bool) -> Vec<Words> {
        let room = size.columns.saturating_sub(VERGES).max(1);
        let mut rows = wrap(&self.title(place), room, 0);
        if is_selected {
            rows.iter_mut().for_each(|row| reverse(row));
        }

        let spare = size.rows.saturating_sub(rows.len());
        let everybody = place.present.len();
        let fits = |count: &usize| self.rows_of(&place.present[..*count], room).len() <= spare;
        let shown = (0..=everybody).take_while(fits).last().unwrap_or(0);
        let mut people = self.rows_of(&place.present[..shown], room);
        if shown < everybody {
            let rest = dim(format!("+{}", everybody - shown));
            let has_a_row = people.len() < spare;
            match people.last_mut().or(rows.last_mut()) {
                Some(last) if !has_a_row => last.extend([normal(" "), rest]),
                _ => people.push(vec![rest]),
            }
        }
        rows.extend(people);
        rows.truncate(size.rows);
        rows
    }

    pub fn columns(self) -> Vec<Want> {
        let mut columns = BTreeMap::new();
        for place in self.places {
            let title = width(&self.title(place));
            let people = place.present.iter().map(|who| width(&self.somebody(who)));
            let most = people.fold(title, usize::max).min(WIDEST);

            let want = columns.entry(place.x).or_insert(Want { at: place.x, least: 0, most: 0 });
            want.least = want.least.max(most.min(NARROWEST) + VERGES);
            want.most = want.most.max(most + VERGES);
        }
        columns.into_values().collect()
    }

    /// For the places in these columns.
    pub fn rows(self, columns: &[Share]) -> Vec<Want> {
        let mut rows = BTreeMap::new();
        for place in self.places {
            let Some(wide) = size_of_track(columns, place.x) else { continue };
            let room = wide.saturating_sub(VERGES).max(1);
            let title = wrap(&self.title(place), room, 0).len();
            let listed = &place.present[..place.present.len().min(3 * MOST_ROWS_OF_PEOPLE)];
            let people = self.rows_of(listed, room).len();

            let want = rows.entry(place.y).or_insert(Want { at: place.y, least: 0, most: 0 });
            want.least = want.least.max(title + people.min(1));
            want.most = want.most.max(title + people.min(MOST_ROWS_OF_PEOPLE));
        }
        rows.into_values().collect()
    }
}
