//! The Now tab: the place, what has just happened, and what can be done about it.
//!
//! Rows are handed out in order of need, and the newest happening is served first.

mod board;
mod move_rows;
pub mod party;
mod place;

use super::{requests::PanelName, story::Told, tabs::list, view::View};
use crate::screen::{
    action::{Action, Choice},
    paint::*,
    picture::map::TownMap,
};
use board::Board;
use garou_protocol::{Entry, Pending, Step};
use move_rows::MoveRows;
use place::Place;
use ratatui::layout::Rect;

/// The rows that a map must leave to the story.
const STORY_BESIDE_A_MAP: usize = 6;

/// The rows that have yet to be handed out.
pub struct Spare(pub usize);

impl Spare {
    /// As many of these as there are.
    pub fn take(&mut self, wanted: usize) -> usize {
        let given = wanted.min(self.0);
        self.0 -= given;
        given
    }

    /// All of these, or none. Says which.
    fn take_all(&mut self, wanted: usize) -> bool {
        let has_enough = wanted <= self.0;
        if has_enough {
            self.0 -= wanted;
        }
        has_enough
    }
}

/// What the foot leaves room for, before its own lesser parts.
pub struct Above {
    pub head_rows: usize,
    /// For all that came with the newest happening.
    pub news_rows: usize,
}

/// What lies under the story, with the rows that it has been given.
pub struct Foot {
    party: Vec<Vec<Part>>,
    moves: MoveRows,
    waiting: Vec<Words>,
    guide: Vec<Words>,
    /// Blank rows: under the moves, and over them.
    gaps: usize,
}

/// The least that the place, or the GM's board, can be shown in.
pub fn least_head_rows(view: View, columns: u16) -> usize {
    match Board::of(view, columns) {
        Some(board) => board.least_rows(),
        None => view.table.status.scene.is_some().into(),
    }
}

impl Foot {
    /// The first move is shown even when there is nothing to spare.
    pub fn lay_out(view: View, columns: u16, spare: &mut Spare, above: Above) -> Self {
        let room = usize::from(columns).saturating_sub(2);
        let status = &view.table.status;
        let mut guide = view.step().map(|step| guide_rows(step, room)).unwrap_or_default();
        let mut moves = MoveRows::of(view, room);
        spare.take(moves.height(1));
        if view.is_lesson {
            spare.take(guide.len());
        }

        let pending = status.waiting.first().filter(|first| !is_the_newest_roll(view, first));
        let mut waiting = pending.map(|first| waiting_rows(view, first, room)).unwrap_or_default();
        let mut waiting_rows = spare.take(waiting.len().min(2));
        let head_rows = spare.take(above.head_rows);
        let count = (1..=moves.count())
            .take_while(|count| moves.height(*count) <= spare.0 + moves.height(1));
        let count = count.last().unwrap_or(1);
        spare.take(moves.height(count) - moves.height(1));
        moves.keep(count);
        let news_rows = spare.take(above.news_rows);

        waiting_rows += spare.take(waiting.len() - waiting_rows);
        waiting = cut_to(waiting, waiting_rows);
        let mut party = party::rows(view, room);
        party.truncate(spare.take(party.len()));
        if !view.is_lesson && !spare.take_all(guide.len()) {
            guide.clear();
        }
        spare.0 += head_rows + news_rows;
        Self { party, moves, waiting, guide, gaps: 0 }
    }

    pub fn choices(&self) -> Vec<Choice> {
        self.moves.choices()
    }

    /// Sets its parts a row apart, if that leaves so many.
    pub fn loosen(&mut self, spare: &mut Spare, kept: usize) {
        let wanted = 1 + usize::from(!self.party.is_empty());
        self.gaps = spare.take(wanted.min(spare.0.saturating_sub(kept)));
    }

    /// Takes its rows from the bottom of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Rect, view: View) {
        for parts in self.party.iter().rev() {
            canvas.parts(inset(take_bottom(area, 1), 1), parts);
        }
        take_bottom(area, self.gaps / 2);
        self.moves.draw(canvas, area, view.moves);
        canvas.rows(inset(take_bottom(area, self.waiting.len()), 1), &self.waiting);
        canvas.rows(inset(take_bottom(area, self.guide.len()), 1), &self.guide);
        take_bottom(area, self.gaps.min(1));
    }
}

pub fn guide_rows(step: &Step, room: usize) -> Vec<Words> {
    let label = "Guide  ";
    wrap(&[command(label).patch_style(bold("").style), command(&step.text)], room, label.len())
}

/// It would only repeat the die that has just landed.
fn is_the_newest_roll(view: View, pending: &Pending) -> bool {
    let status = &view.table.status;
    let rolls = status.waiting.iter().filter(|pending| pending.kind == "roll").count();
    let newest = view.table.log.iter().rfind(|entry| !entry.quiet);
    let is_this_one = |entry: &Entry| entry.who == status.name || status.gm && rolls == 1;
    pending.kind == "roll"
        && newest.is_some_and(|entry| entry.rolled.is_some() && is_this_one(entry))
}

fn waiting_rows(view: View, pending: &Pending, room: usize) -> Vec<Words> {
    let inks = Inks::of(&view.table.status);
    let words = [vec![lamplit("Waiting  ")], inks.styled(&pending.text)].concat();
    let mut rows = wrap(&words, room, 2);
    rows.extend(pending.details.iter().flat_map(|line| indented(inks.styled(line), room, 2)));
    rows
}

/// The rows that the place or the GM's board would like.
pub fn head_rows(view: View, columns: u16, look: Look) -> usize {
    match Board::of(view, columns) {
        Some(board) => board.least_rows(),
        None => Place::of(view, columns, look).rows(),
    }
}

/// The place or the GM's board, the map if there is room, and under them the story.
pub fn draw_head_and_story(canvas: &mut Canvas, mut area: Rect, view: View, told: &Told) {
    let mut spare = Spare(area.height.into());
    spare.take(told.newest);
    let least = spare.take(least_head_rows(view, area.width));
    spare.take(told.fresh.saturating_sub(told.newest));

    if let Some(board) = Board::of(view, area.width) {
        board.draw(canvas, &mut area, least + spare.0);
    } else {
        Place::of(view, area.width, canvas.look).draw(canvas, &mut area, least + spare.0);
    }
    if view.tabs.room.map {
        draw_map(canvas, &mut area, view, told.fresh.max(STORY_BESIDE_A_MAP));
    }
    told.draw(canvas, inset(area, 1));
}

/// Only if all its rows leave the story so many.
fn draw_map(canvas: &mut Canvas, area: &mut Rect, view: View, story_rows: usize) {
    let Some(panel) = view.tabs.panels().get(&PanelName::Map) else { return };
    let map = TownMap::of(panel, &view.table.status);
    let wanted = map.height(inset(*area, 1).width);
    let spare = usize::from(area.height).saturating_sub(story_rows + 1);
    if wanted > 0 && wanted * 2 / 3 <= spare {
        map.draw(canvas, inset(take_top(area, spare.min(wanted + 2)), 1));
        canvas.rule(take_top(area, 1));
    }
}

/// What a wide screen keeps in sight. A click on a row puts its offer in the line, unless that
/// would trample typing.
pub fn draw_side(canvas: &mut Canvas, area: &mut Rect, view: View) {
    let stops = view.tabs.side_stops(view.table);
    if stops.is_empty() {
        return;
    }
    let mut side = take_right(area, (usize::from(area.width) * 3 / 10).min(48));
    canvas.upright_rule(take_left(&mut side, 1));
    let inks = Inks::of(&view.table.status);
    list::draw_from_the_top(canvas, side, &stops, inks, |stop| match stop.card() {
        Some(card) => Some(Action::Card(card.clone())),
        None if !view.composer.is_idle() => None,
        None => stop.offers().first().cloned().map(Action::Fill),
    });
}
