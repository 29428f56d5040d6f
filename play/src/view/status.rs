//! What stays in sight: the clock, the scene, the PCs and the seats.

use crate::language::Viewpoint;
use crate::view::offers::OpenRoll;
use crate::view::{awaiting, first_steps, offers, picture, scene, standing, story, tabs, targets};
use garou_protocol::{Gauge, PcStatus, Seat, Status, TraitStatus};
use garou_rules::act::Target;
use garou_rules::model::{CardId, Layer, Named, Night, SeatId, Spot, Surge, TableStage, Vignette};
use garou_rules::names::MOST_LISTED;
use garou_rules::queries::CardRef;
use garou_rules::queries::{
    CardQueries, HardNightQueries, NightQueries, ProblemQueries, SceneQueries, SeatQueries,
};
use garou_rules::table::Reader;
use garou_wording::words::{CardWords, ProblemWords, listed};

const MOST_ROLLS_FOR_A_TRAIT: usize = 8;
const ORACLE_GAUGES: [&str; 3] = ["stage", "surge", "turn"];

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

/// Every one, whether or not the table uses it.
pub fn gauges(reader: Reader, viewpoint: Viewpoint) -> Vec<Gauge> {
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
    let rolls = offers::rolls_to_better(reader);
    let mut pcs = Vec::new();
    for (card, pc) in reader.pcs() {
        let mine = pc.player == Some(viewpoint.seat);
        let dead = reader.audience_of(Layer::Table).is_dead(card.id);
        let playable = mine || reader.acts_as_gm(viewpoint.seat);

        // The GM would get every trait times every roll, so only a PC's own player is offered loans.
        let may_lend = mine && !reader.is_a_newcomer(card.id);
        let mut to_better = Vec::new();
        if playable && !dead {
            to_better.extend(rolls.iter().filter(|roll| roll.id.pc == card.id || may_lend));
        }
        to_better.sort_by_key(|roll: &OpenRoll| roll.id.pc != card.id);
        to_better.truncate(MOST_ROLLS_FOR_A_TRAIT);
        let traits = pc.traits.iter().map(|name| trait_status(reader, card, name, &to_better));

        let mut state = standing::in_words(reader, card);
        if !dead && viewpoint.pack.night.is_some() {
            state.insert(0, "alive".into());
        }
        state.extend(carried(reader, card.id));
        let activity = awaiting::activity(reader, card.id);
        pcs.push(PcStatus {
            doing: activity.words,
            awaited: activity.is_awaited,
            card: card.id.to_string(),
            name: card.name().to_owned(),
            mine,
            playable,
            dead,
            state: state.join(", "),
            traits: traits.collect(),
            picture: picture::of(card),
            colour: picture::colour(reader, card),
        });
    }
    pcs.sort_by_key(|pc| !pc.mine);
    pcs
}

/// "carries the Lantern and the Rope".
fn carried(reader: Reader, pc: CardId) -> Option<String> {
    let reader = reader.audience_of(Layer::Table);
    let stays = reader.course().stays.iter();
    let ever_held = stays.filter(|(_, stays)| stays.iter().any(|stay| stay.spot == Spot::At(pc)));
    let held = ever_held.filter(|(thing, _)| reader.spot_of(**thing) == Some(Spot::At(pc)));
    let names = listed(held.take(MOST_LISTED).map(|(thing, _)| reader.card_name(*thing)), "and");
    (!names.is_empty()).then(|| format!("carries {names}"))
}

fn trait_status(reader: Reader, holder: CardRef, name: &str, rolls: &[OpenRoll]) -> TraitStatus {
    let spent = reader.is_spent(holder.id, name);
    let offer = |roll: &OpenRoll| {
        let action = if roll.id.pc == holder.id {
            "reroll the".into()
        } else {
            format!("lend to {}:", reader.card_name(roll.id.pc))
        };
        let problem = reader.problem_name(roll.id.problem);
        let label = format!("{action} {} on {problem}", roll.attempt.die);
        offers::reroll(reader, holder.name(), name, roll.id, label)
    };
    let offers = if spent { Vec::new() } else { rolls.iter().map(offer).collect() };
    TraitStatus { name: name.to_owned(), spent, offers }
}

/// The hub adds what depends on the connection: what waits for it, its moves, and who is knocking.
pub fn of(reader: Reader, viewpoint: Viewpoint) -> Status {
    let seat = viewpoint.seat;
    let mut status = Status {
        name: reader.seat_name(seat).to_owned(),
        gm: reader.gm() == Some(seat),
        host: seat == SeatId::HOST,
        gauges: gauges(reader, viewpoint),
        tabs: tabs::tabs(reader, viewpoint.pack),
        scene: scene::of(reader, viewpoint),
        pcs: pcs(reader, viewpoint),
        ..Status::default()
    };
    status.waits_for = awaiting::waits_for(reader, viewpoint, &status.pcs);
    if !story::is_in_use(reader) {
        status.gauges.retain(|gauge| !ORACLE_GAUGES.contains(&&*gauge.name));
    }
    if seat != SeatId::NOBODY {
        status.step = first_steps::first_step(reader, viewpoint);
        status.target = targets::encode(&Target::in_play(reader), false);
    }
    status
}
