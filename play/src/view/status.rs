//! What stays in sight: the clock, the scene, the PCs and the seats.

use crate::language::Viewpoint;
use crate::view::{first_steps, offers, standing, story, targets};
use crate::words::{CardWords, ProblemWords};
use garou_protocol::{Gauge, PcStatus, Seat, Status, TraitStatus};
use garou_rules::act::{RollId, Target};
use garou_rules::model::{Attempt, Layer, Named, Night, SeatId, Surge, TableStage, Vignette};
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, SceneQueries, SeatQueries,
};
use garou_rules::table::Reader;

const MOST_ROLLS_FOR_A_TRAIT: usize = 8;

pub fn seats(reader: Reader, present: &[SeatId]) -> Vec<Seat> {
    let describe = |id: SeatId| Seat {
        id: id.0.into(),
        name: reader.seat_name(id).to_owned(),
        gm: reader.gm() == Some(id),
        host: id == SeatId::HOST,
        present: present.contains(&id),
    };
    reader.seats().map(describe).collect()
}

fn gauges(reader: Reader, viewpoint: Viewpoint) -> Vec<Gauge> {
    let mut gauges = Vec::new();
    let mut gauge = |name: &str, value: Option<String>| {
        gauges.extend(value.map(|value| Gauge { name: name.into(), value }))
    };
    if let Some(hours) = &viewpoint.pack.night {
        let night = reader.the::<Night>();
        gauge("iteration", Some(night.iteration.0.to_string()));
        gauge("time", Some(reader.time(hours).to_string()));
        let states = [
            (night.sun_has_risen, "the sun has risen"),
            (reader.night_is_over(hours), "over"),
            (night.is_final, "final"),
            (hours.is_prologue(reader.time(hours)), "not yet fallen"),
        ];
        gauge("night", states.into_iter().find(|(holds, _)| *holds).map(|(_, state)| state.into()));
    }
    gauge("scene", reader.running_scene().map(|(card, _)| card.name().into()));
    gauge("act", reader.the::<Vignette>().act().map(str::to_owned));
    gauge("stage", Some(reader.the::<TableStage>().stage.name().into()));
    gauge("surge", Some(reader.the::<Surge>().count.to_string()));
    gauge("turn", story::whose_move(reader, viewpoint.present));
    gauges
}

fn pcs(reader: Reader, viewpoint: Viewpoint) -> Vec<PcStatus> {
    let mut pcs = Vec::new();
    let rolls = offers::rolls_to_better(reader);
    let has_a_roll_to_better = !rolls.is_empty();
    for (card, pc) in reader.pcs() {
        let mine = pc.player == Some(viewpoint.seat);
        let dead = reader.audience_of(Layer::Table).is_dead(card.id);
        let playable = mine || reader.acts_as_gm(viewpoint.seat);
        // The GM would get every trait times every roll, so only a PC's own player is offered loans.
        let mut rolls =
            Vec::from_iter(rolls.iter().filter(|(roll, _)| {
                roll.pc == card.id || (mine && !reader.is_a_newcomer(card.id))
            }));
        rolls.sort_by_key(|(roll, _)| roll.pc != card.id);
        rolls.truncate(MOST_ROLLS_FOR_A_TRAIT);
        let describe = |name: &String| {
            let spent = reader.is_spent(card.id, name);
            let is_usable = playable && has_a_roll_to_better && !spent && !dead;
            let offer = |(roll, attempt): &&(RollId, &Attempt)| {
                let whose = if roll.pc == card.id {
                    "reroll the".into()
                } else {
                    format!("lend to {}:", reader.card_name(roll.pc))
                };
                let label =
                    format!("{whose} {} on {}", attempt.die, reader.problem_name(roll.problem));
                offers::reroll(reader, card.name(), name, *roll, label)
            };
            let offers = Vec::from_iter(rolls.iter().filter(|_| is_usable).map(offer));
            let line = is_usable.then(|| format!("trait {name} as={}", card.name()));
            TraitStatus { name: name.clone(), spent, line, offers }
        };
        let alive = (!dead && viewpoint.pack.night.is_some()).then(|| "alive".to_owned());
        let state = alive
            .into_iter()
            .chain(standing::in_words(reader, card))
            .collect::<Vec<_>>()
            .join(", ");
        let name = card.name().to_owned();
        let traits = pc.traits.iter().map(describe).collect();
        pcs.push(PcStatus { card: card.id.to_string(), name, mine, playable, dead, state, traits });
    }
    pcs.sort_by_key(|pc| !pc.mine);
    pcs
}

/// The hub adds what belongs to the connection: the curtain, the view, and who is knocking.
pub fn of(reader: Reader, viewpoint: Viewpoint) -> Status {
    let seat = viewpoint.seat;
    let pcs = pcs(reader, viewpoint);
    let is_seated = seat != SeatId::NOBODY;
    Status {
        name: reader.seat_name(seat).to_owned(),
        gm: reader.gm() == Some(seat),
        host: seat == SeatId::HOST,
        gauges: gauges(reader, viewpoint),
        offers: if is_seated { offers::next_moves(reader, viewpoint, &pcs) } else { Vec::new() },
        step: first_steps::first_step(reader, viewpoint).filter(|_| is_seated),
        pcs,
        target: if is_seated {
            targets::encode(&Target::in_play(reader), false)
        } else {
            String::new()
        },
        ..Status::default()
    }
}
