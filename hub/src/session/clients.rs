//! What is remembered of each client between its acts.

use crate::limits;
use crate::session::ConnectionId;
use garou_protocol::ActId;
use garou_rules::act::{RollId, Target};
use garou_rules::model::{CardId, Iteration, SeatId};
use std::collections::BTreeMap;

/// What a client's own acts put in play. It may act again before it has heard so.
#[derive(Default)]
pub struct OwnMoves {
    iteration: Option<Iteration>,
    answer: Option<Option<u32>>,
    secret_answer: Option<Option<u32>>,
    scene: Option<Option<CardId>>,
    rolls: Vec<RollId>,
}

impl OwnMoves {
    pub fn note(&mut self, before: &Target, after: &Target) {
        fn note<T: PartialEq>(own: &mut Option<T>, before: T, after: T) {
            if before != after {
                *own = Some(after);
            }
        }
        note(&mut self.iteration, before.iteration, after.iteration);
        note(&mut self.answer, before.answer, after.answer);
        note(&mut self.secret_answer, before.secret_answer, after.secret_answer);
        note(&mut self.scene, before.scene, after.scene);
        let is_own = |roll: &RollId| self.rolls.contains(roll) || !before.rolls.contains(roll);
        self.rolls = after.rolls.iter().copied().filter(is_own).collect();
    }

    /// What the client saw, with those of its own moves that still stand.
    pub fn added_to(&self, seen: Target, now: &Target) -> Target {
        fn pick<T: PartialEq + Copy>(own: Option<T>, seen: T, now: T) -> T {
            if own == Some(now) { now } else { seen }
        }
        let iteration = pick(self.iteration, seen.iteration, now.iteration);
        let is_unseen = |roll: &RollId| self.rolls.contains(roll) && !seen.rolls.contains(roll);
        let mut rolls = Vec::from_iter(now.rolls.iter().copied().filter(is_unseen));
        if iteration == seen.iteration {
            for roll in &seen.rolls {
                if rolls.iter().all(|own| own.pc != roll.pc) {
                    rolls.push(*roll);
                }
            }
        }
        Target {
            iteration,
            rolls,
            answer: pick(self.answer, seen.answer, now.answer),
            secret_answer: pick(self.secret_answer, seen.secret_answer, now.secret_answer),
            scene: pick(self.scene, seen.scene, now.scene),
            route: seen.route,
        }
    }
}

pub struct Client {
    /// The newest connection that it has acted on.
    newest_link: ConnectionId,
    highest_count: u32,
    pub moves: OwnMoves,
    /// The line that it was last asked about. It comes again without `ask_first`, and is not from a pipe.
    pub asked_about: String,
}

#[derive(Default)]
pub struct Clients(BTreeMap<(SeatId, String), Client>);

impl Clients {
    /// Returns nothing if this act has come by a newer connection already. The system goes on
    /// delivering what was written to an abandoned one, and by then the client may have been told
    /// that it was refused.
    pub fn sender_of(
        &mut self,
        link: ConnectionId,
        seat: SeatId,
        act: &ActId,
    ) -> Option<&mut Client> {
        const REMEMBERED: usize = 4 * limits::CONNECTIONS;
        let key = (seat, act.client.clone());
        if self.0.len() >= REMEMBERED && !self.0.contains_key(&key) {
            let oldest = self.0.iter().min_by_key(|(_, client)| client.newest_link);
            let oldest = oldest.map(|(key, _)| key.clone())?;
            self.0.remove(&oldest);
        }
        let client = self.0.entry(key).or_insert(Client {
            newest_link: link,
            highest_count: act.count,
            moves: OwnMoves::default(),
            asked_about: String::new(),
        });
        let is_fresh = link >= client.newest_link || act.count > client.highest_count;
        client.newest_link = client.newest_link.max(link);
        client.highest_count = client.highest_count.max(act.count);
        is_fresh.then_some(client)
    }
}
