//! The earlier deaths that a problem brings to mind.

use garou_rules::model::{CardId, Death, Kind, Problem, Tick};
use garou_rules::names::fold;
use garou_rules::queries::{CardQueries, CardRef, NightQueries};
use garou_rules::table::Reader;
use garou_wording::happening::rolls::Echo;
use garou_wording::words::{DeathAccount, Mention};

/// A werewolf's first death, and the irony of meeting one's own end again.
pub fn echoes(reader: Reader, pc: CardRef, tick: Tick, problem: &Problem) -> Vec<Echo> {
    let called = fold(&problem.name);
    let is_in_its_name =
        |card: CardId| reader.card(card).is_some_and(|card| called.contains(&fold(card.name())));
    let is_the_foe = |card: CardId| problem.against == Some(card) || is_in_its_name(card);
    let is_a_monster = |card| reader.card(card).is_some_and(|card| card.kind() == Kind::Wolf);

    let mut dead: Vec<CardId> = reader.table.all::<Death>().map(|(card, ..)| card).collect();
    dead.dedup();
    let mut echoes = Vec::new();
    for monster in dead.into_iter().filter(|card| is_a_monster(*card) && is_the_foe(*card)) {
        if let Some((iteration, death)) = reader.first_death(monster) {
            let death = DeathAccount::of(reader, death, iteration);
            echoes.push(Echo::MonstersFirstDeath { monster: Mention::of(reader, monster), death });
        }
    }

    let place = problem.at.or(reader.place_at(pc.id, tick));
    let was_by_the_foe = |death: &Death| death.by.is_some_and(is_the_foe);
    let was_here =
        |death: &Death| death.at.is_some_and(|at| Some(at) == place || is_in_its_name(at));
    let mut deaths = reader.table.under::<Death>(pc.id);
    if let Some((iteration, own)) = deaths.find(|(_, own)| was_by_the_foe(own) || was_here(own)) {
        let pc = pc.into();
        let death = DeathAccount::of(reader, own, iteration);
        echoes.push(if was_by_the_foe(own) {
            Echo::DiedOfThisFoe { pc, death }
        } else {
            Echo::DiedHere { pc, death }
        });
    }
    echoes
}
