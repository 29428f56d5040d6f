//! What stays in sight: the clock, the scene, the PCs and the seats.

use super::{card, offers};
use crate::crge::{Surge, TableStage, Vignette, overview};
use crate::loop_garou::Night;
use crate::table::{Reader, SeatId};
use crate::verb::Occasion;
use garou_protocol::{Gauge, PcStatus, Seat, Status, TraitStatus};

pub fn seats(see: Reader, present: &[SeatId]) -> Vec<Seat> {
    let describe = |id: SeatId| Seat {
        id: id.0.into(),
        name: see.seat_name(id).to_owned(),
        gm: see.gm() == Some(id),
        host: id == SeatId::HOST,
        present: present.contains(&id),
    };
    see.seats().map(describe).collect()
}

fn gauges(see: Reader, occasion: Occasion) -> Vec<Gauge> {
    let mut gauges = Vec::new();
    let mut gauge = |name: &str, value: Option<String>| {
        gauges.extend(value.map(|value| Gauge { name: name.into(), value }))
    };
    if let Some(hours) = &occasion.pack.night {
        let night = see.the::<Night>();
        gauge("iteration", Some(night.iteration.0.to_string()));
        gauge("time", Some(see.time(hours).to_string()));
        let states = [
            (night.sun_has_risen, "the sun has risen"),
            (see.night_is_over(hours), "over"),
            (night.is_final, "final"),
            (hours.is_prologue(see.time(hours)), "not yet fallen"),
        ];
        gauge("night", states.into_iter().find(|(holds, _)| *holds).map(|(_, state)| state.into()));
    }
    gauge("scene", see.running_scene().map(|(card, _)| card.name().into()));
    gauge("act", see.the::<Vignette>().act().map(str::to_owned));
    gauge("stage", Some(see.the::<TableStage>().stage.name().into()));
    gauge("surge", Some(see.the::<Surge>().count.to_string()));
    gauge("turn", overview::whose_move(see, occasion.present));
    gauges
}

fn pcs(see: Reader, occasion: Occasion) -> Vec<PcStatus> {
    let has_open_roll = see.last_faced().iter().any(|(_, last)| last.open);
    let mut pcs = Vec::new();
    for (card, pc) in see.pcs() {
        let (mine, dead) = (pc.player == Some(occasion.seat), see.is_dead(card.id));
        let playable = mine || see.acts_as_gm(occasion.seat);
        let describe = |name: &String| {
            let spent = see.is_spent(card.id, name);
            let line = (playable && has_open_roll && !spent && !dead)
                .then(|| format!("trait {} as={}", name, card.name()));
            TraitStatus { name: name.clone(), spent, line, ..TraitStatus::default() }
        };
        let alive = (!dead && occasion.pack.night.is_some()).then(|| "alive".to_owned());
        let state = alive.into_iter().chain(card::state(see, card)).collect::<Vec<_>>().join(", ");
        let (name, traits) = (card.name().to_owned(), pc.traits.iter().map(describe).collect());
        pcs.push(PcStatus { card: card.id.to_string(), name, mine, playable, dead, state, traits });
    }
    pcs.sort_by_key(|pc| !pc.mine);
    pcs
}

/// The hub adds what belongs to the connection: the curtain, the view, and who is knocking.
pub fn of(see: Reader, occasion: Occasion) -> Status {
    let (seat, pcs) = (occasion.seat, pcs(see, occasion));
    let is_seated = seat != SeatId::NOBODY;
    Status {
        name: see.seat_name(seat).to_owned(),
        gm: see.gm() == Some(seat),
        host: seat == SeatId::HOST,
        gauges: gauges(see, occasion),
        offers: if is_seated { offers::next_moves(see, occasion, &pcs) } else { Vec::new() },
        step: offers::first_step(see, occasion).filter(|_| is_seated),
        pcs,
        ..Status::default()
    }
}
