//! Threads, scenes, and whose turn it is.

use crate::model::{
    Answer, CardId, Fate, Layer, RunningScene, Scene, Seat, SeatId, Thread, Turns, Weave,
};
use crate::queries::{CardQueries, CardRef, SeatQueries};
use crate::table::Reader;
use easy_ext::ext;

#[ext(ThreadQueries)]
pub impl<'a> Reader<'a> {
    fn threads(self) -> impl Iterator<Item = (CardRef<'a>, &'a Thread)> {
        let threads = self
            .all::<Thread>()
            .filter_map(move |(layer, id, (), thread)| Some((layer, self.card(id)?, thread)));
        threads
            .filter(|(layer, card, _)| *layer == card.layer)
            .map(|(_, card, thread)| (card, thread))
    }

    fn active_threads(self) -> impl Iterator<Item = (CardRef<'a>, &'a Thread)> {
        self.threads().filter(|(_, thread)| thread.fate == Fate::Active)
    }

    fn newest_answer(self, layer: Layer) -> Option<(u32, &'a Answer)> {
        self.layer(layer)?.all::<Answer>().next_back().map(|(number, (), answer)| (number, answer))
    }

    /// The newest answer to the same words that this reader has heard.
    fn remembered_answer(self, question: &str) -> Option<(Layer, u32, &'a Answer)> {
        let found = self.layers().filter_map(|records| {
            let number = records.named::<Answer>(question).next_back()?;
            Some((records.layer, number, records.get::<Answer>(number, ())?))
        });
        found.max_by_key(|(.., answer)| answer.follows)
    }
}

#[ext(SceneQueries)]
pub impl<'a> Reader<'a> {
    fn running_scene(self) -> Option<(CardRef<'a>, &'a Scene)> {
        let id = self.the::<RunningScene>().scene?;
        Some((self.audience_of(Layer::Table).card(id)?, self.table.get::<Scene>(id, ())?))
    }

    fn scenes(self) -> impl DoubleEndedIterator<Item = (CardRef<'a>, &'a Scene)> {
        let public = self.audience_of(Layer::Table);
        self.table.all::<Scene>().filter_map(move |(id, (), scene)| Some((public.card(id)?, scene)))
    }

    fn weave(self) -> Option<&'a Weave> {
        self.table.get::<Weave>(self.running_scene()?.0.id, ())
    }

    fn open_sidebars(self) -> impl Iterator<Item = (CardRef<'a>, &'a Scene)> {
        let public = self.audience_of(Layer::Table);
        let all = self.weave().into_iter().flat_map(|weave| &weave.sidebars);
        all.filter_map(move |id| Some((public.card(*id)?, self.table.get::<Scene>(*id, ())?)))
            .filter(|(_, scene)| !scene.is_over)
    }

    fn sidebar_of(self, seat: SeatId) -> Option<CardId> {
        self.open_sidebars().find(|(_, scene)| scene.controller == seat).map(|(card, _)| card.id)
    }

    /// The seats with a PC in the scene that have not said `done`.
    fn not_done(self, scene: &Scene) -> Vec<SeatId> {
        let is_in =
            |seat: &SeatId| self.pcs_of(*seat).any(|pc| !scene.setting.without.contains(&pc.id));
        self.seats()
            .filter(is_in)
            .filter(|seat| self.weave().is_none_or(|weave| !weave.done.contains(seat)))
            .collect()
    }

    /// When the hub next has something to announce.
    fn next_deadline(self) -> Option<u64> {
        self.weave().filter(|weave| !weave.announced)?.deadline
    }
}

#[ext(TurnQueries)]
pub impl Reader<'_> {
    /// The players in act, starting from one seat or the one that follows it.
    fn rotation(self, from: SeatId) -> Vec<SeatId> {
        let mut order = self.the::<Turns>().order;
        let unnamed: Vec<SeatId> = self
            .table
            .all::<Seat>()
            .map(|(seat, ..)| seat)
            .filter(|seat| !order.contains(seat))
            .collect();
        order.extend(unnamed.into_iter().filter(|seat| Some(*seat) != self.gm()));
        let start = order.iter().position(|seat| *seat == from).unwrap_or(0);
        order.rotate_left(start);
        order.retain(|seat| self.seats().any(|seated| seated == *seat));
        order
    }

    /// The turn passes over absent seats, and returns to one that comes back in time.
    fn whose_turn(self, present: &[SeatId]) -> Option<SeatId> {
        first_present(&self.rotation(self.the::<Turns>().next?), present)
    }

    fn following(self, seat: SeatId) -> Vec<SeatId> {
        let mut rotation = self.rotation(seat);
        if rotation.first() == Some(&seat) {
            rotation.rotate_left(1);
        }
        rotation
    }
}

pub(crate) fn first_present(seats: &[SeatId], present: &[SeatId]) -> Option<SeatId> {
    seats.iter().find(|seat| present.contains(seat)).or(seats.first()).copied()
}
