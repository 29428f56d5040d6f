//! A few bits for each act that undo may have to look at, so that it reads only those that matter.
//!
//! The index starts at the first undo, and reaches back no further than one has had to look. It may
//! be forgotten at any moment, and must be when a transaction is rolled back.

use super::{Standing, Store, Stored, rows};
use garou_rules::model::{Layer, SeatId};
use garou_rules::table::Sight;
use garou_rules::table::undo::{ActRecord, Footprint};
use std::collections::VecDeque;

/// How many rows of the journal are read at a time.
const PAGE: i64 = 32;

struct IndexedAct {
    act: i64,
    /// Who acted or, for an undo, whose act was taken back.
    seat: SeatId,
    is_undoable: bool,
    /// It is more than talk.
    has_effect: bool,
    /// The most public layer that heard of it.
    audience: Option<Layer>,
    footprint: Footprint,
}

/// Each list is oldest first.
#[derive(Default)]
pub struct UndoIndex {
    /// Every act from this one on is listed.
    oldest: Option<i64>,
    standing: VecDeque<IndexedAct>,
    undos: VecDeque<IndexedAct>,
}

/// Which of a seat's acts is looked for.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoReach {
    /// One that rolled or changed something.
    Move,
    AnyAct,
    /// An undo of one counts too, since the log still quotes it.
    AnyWords,
}

impl UndoIndex {
    fn add(&mut self, act: i64, seat: SeatId, standing: Standing, record: &ActRecord) {
        let (list, seat) = match (standing, record.took_back) {
            (Standing::Cancelled, None) => return,
            (Standing::Cancelled, Some((_, author))) => (&mut self.undos, author),
            _ => (&mut self.standing, seat),
        };
        let indexed = IndexedAct {
            act,
            seat,
            is_undoable: standing != Standing::Fixed,
            has_effect: record.rolled || !record.changes.is_empty(),
            audience: record.told.iter().map(|(layer, _)| *layer).min(),
            footprint: record.footprint(),
        };
        if list.back().is_some_and(|newest| newest.act > act) {
            list.push_front(indexed);
        } else {
            list.push_back(indexed);
        }
    }

    pub(super) fn add_newest(
        &mut self,
        act: i64,
        seat: SeatId,
        standing: Standing,
        record: &ActRecord,
    ) {
        if self.oldest.is_some() {
            self.add(act, seat, standing, record);
        }
    }

    pub(super) fn remove(&mut self, act: i64) {
        for list in [&mut self.standing, &mut self.undos] {
            if let Ok(at) = list.binary_search_by_key(&act, |indexed| indexed.act) {
                list.remove(at);
            }
        }
    }
}

impl Store {
    /// Returns false at the start of the journal.
    fn index_further_back(&self) -> Stored<bool> {
        let mut index = self.undo_index.borrow_mut();
        let query = "SELECT * FROM journal WHERE act < ? ORDER BY act DESC LIMIT ?";
        let mut statement = self.sql.prepare_cached(query)?;
        let before = index.oldest;
        let mut rows = statement.query([before.unwrap_or(i64::MAX), PAGE])?;
        while let Some(row) = rows.next()? {
            let standing = match row.get(2)? {
                0 => Standing::Fixed,
                1 => Standing::Undoable,
                _ => Standing::Cancelled,
            };
            index.add(row.get(0)?, SeatId(row.get(1)?), standing, &rows::value(row)?);
            index.oldest = Some(row.get(0)?);
        }
        Ok(index.oldest != before)
    }

    /// A seat's newest act that can be taken back, among those that `sight` saw.
    pub fn newest_undoable(
        &self,
        seat: SeatId,
        sight: Sight,
        reach: UndoReach,
    ) -> Stored<Option<i64>> {
        let is_meant = |indexed: &&IndexedAct| {
            indexed.seat == seat
                && indexed.is_undoable
                && (indexed.has_effect || reach != UndoReach::Move)
                && indexed.audience.is_some_and(|layer| sight.reads(layer))
        };
        let mut searched_from = i64::MAX;
        loop {
            let index = self.undo_index.borrow();
            let newest = |list: &VecDeque<IndexedAct>| {
                let unsearched = list.partition_point(|indexed| indexed.act < searched_from);
                list.range(..unsearched).rev().find(is_meant).map(|indexed| indexed.act)
            };
            let undo = if reach == UndoReach::AnyWords { newest(&index.undos) } else { None };
            if let Some(act) = newest(&index.standing).max(undo) {
                return Ok(Some(act));
            }
            searched_from = index.oldest.unwrap_or(i64::MAX);
            drop(index);
            if !self.index_further_back()? {
                return Ok(None);
            }
        }
    }

    /// The newest act that stands in the way of taking back one that [`Self::newest_undoable`] gave.
    pub fn built_on(
        &self,
        act: i64,
        record: &ActRecord,
        sight: Sight,
    ) -> Stored<Option<ActRecord>> {
        let index = self.undo_index.borrow();
        let may_build = record.may_be_built_on();
        let later = index.standing.iter().rev().take_while(|indexed| indexed.act > act);
        for indexed in later.filter(|indexed| may_build(indexed.footprint)) {
            let later = self.act_record(indexed.act)?;
            if record.is_built_on_by(&later, sight) {
                return Ok(Some(later));
            }
        }
        Ok(None)
    }
}
