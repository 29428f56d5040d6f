//! The rules, as lines and what comes of them. `tests/harness/script.rs` describes the scripts.

#[path = "../harness/mod.rs"]
mod harness;

mod again;
mod any_game;
mod causes;
mod crge;
mod dawn;
mod door;
mod glance;
mod hard_night;
mod knocks;
mod lean;
mod loop_garou;
mod moves;
mod mystery;
mod notes;
mod odds;
mod offers;
mod pictures;
mod program;
mod replays;
mod routes;
mod seats;
mod secrets;
mod sentences;
mod slips;
mod targets;
mod waiting;

use harness::binary::Served;
use harness::script::check;

#[test]
fn a_town_is_built_through_the_real_binary() {
    check::<Served>(include_str!("evenings/town.txt"));
}

#[test]
fn a_whole_game_of_loop_garou_is_played_through_the_real_binary() {
    check::<Served>(include_str!("evenings/loop.txt"));
}

#[test]
fn a_table_with_no_gm_is_played_through_the_real_binary() {
    check::<Served>(include_str!("evenings/oracle.txt"));
}
