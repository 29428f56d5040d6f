//! Whose turn it is to set a scene.

use super::Scene;
use crate::table::{Reader, SeatId};
use crate::verb::{Field, Ruling, Takes, Turn, Verb, refuse};
use crate::words::{listed, name, words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turns {
    /// Seats that are not named follow, in the order that they arrived.
    pub order: Vec<SeatId>,
    /// Anybody may set the first scene.
    pub next: Option<SeatId>,
}

impl Reader<'_> {
    /// The players in turn, starting from one seat or the one that follows it.
    fn rotation(self, from: SeatId) -> Vec<SeatId> {
        let mut order = self.the::<Turns>().order;
        let unnamed: Vec<SeatId> = self
            .table
            .all::<crate::seats::Seat>()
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
    pub fn whose_turn(self, present: &[SeatId]) -> Option<SeatId> {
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

fn first_present(seats: &[SeatId], present: &[SeatId]) -> Option<SeatId> {
    seats.iter().find(|seat| present.contains(seat)).or(seats.first()).copied()
}

pub const PASS: Verb = Verb::new("pass", pass)
    .about("Gives up your turn, or hands your running scene to the next seat");

pub const ORDER: Verb = Verb::new("order", order)
    .about("Sets the order of turns, and gives the next to the first seat named")
    .example("order Anne, Bruno")
    .fields(&[Field::subject("SEAT, SEAT", "Seats", Takes::Seat).list()]);

impl Turn<'_> {
    pub(super) fn require_own_turn(&mut self) -> Ruling {
        let see = self.see();
        self.rely_on::<Turns>(self.layer, (), ());
        match see
            .whose_turn(self.occasion.present)
            .filter(|seat| *seat != self.seat && see.gm() != Some(self.seat))
        {
            Some(seat) => refuse!(
                "Players take turns to set scenes, and this one is {}'s. They can \"pass\", and \"order\" changes the turns.",
                see.seat_name(seat)
            ),
            None => Ok(()),
        }
    }

    /// Returns whose turn it then is. The GM's own scenes use up nobody's.
    pub(super) fn pass_the_turn(&mut self, from: SeatId) -> Option<SeatId> {
        let see = self.see();
        if see.gm() == Some(from) && !see.the::<Turns>().order.contains(&from) {
            return see.whose_turn(self.occasion.present);
        }
        let following = see.following(from);
        self.amend::<Turns>((), (), |turns| turns.next = following.first().copied());
        let others: Vec<SeatId> =
            self.occasion.present.iter().copied().filter(|seat| *seat != from).collect();
        first_present(&following, &others).filter(|_| following.len() > 1)
    }
}

fn pass(turn: &mut Turn) -> Ruling {
    let see = turn.see();
    if let Some((card, scene)) = see.running_scene() {
        if scene.controller != turn.seat && turn.occasion.present.contains(&scene.controller) {
            refuse!(
                "{} holds this scene, so only they can pass it on. Turns move when it is cut.",
                see.seat_name(scene.controller)
            );
        }
        let mut others = see.following(scene.controller);
        others.retain(|seat| *seat != scene.controller);
        let Some(heir) = first_present(&others, turn.occasion.present) else {
            refuse!("There is nobody else to hand the scene to. \"cut\" ends it.")
        };
        turn.amend::<Scene>(card.id, (), |scene| scene.controller = heir);
        turn.tell(words!["hands ", card.span(), " to ", name(see.seat_name(heir))]);
        return Ok(());
    }
    turn.require_own_turn()?;
    let from = see.whose_turn(turn.occasion.present).unwrap_or(turn.seat);
    let Some(heir) = turn.pass_the_turn(from) else {
        refuse!("There is nobody else to pass to. \"scene TITLE\" starts yours.")
    };
    turn.tell(words!["passes the turn to ", name(see.seat_name(heir))]);
    Ok(())
}

fn order(turn: &mut Turn) -> Ruling {
    let mut order = Vec::new();
    for typed in turn.list(Field::SUBJECT) {
        match turn.seat_called(typed)? {
            seat if order.contains(&seat) => {
                refuse!("{} is there twice. Name each seat once.", turn.mine.seat_name(seat))
            }
            seat => order.push(seat),
        }
    }
    let Some(first) = order.first().copied() else {
        refuse!("Name the seats with commas between them, as in \"order Anne, Bruno\".")
    };
    turn.tell(words![
        "sets the turns: ",
        name(listed(order.iter().map(|seat| turn.mine.seat_name(*seat)), "then"))
    ]);
    turn.put((), (), Turns { order, next: Some(first) });
    Ok(())
}
