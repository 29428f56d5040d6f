//! Events have causes, roads take time, and the hub works out who lives.

mod events;
mod nights;
mod secrets;

use crate::harness::memory::Evening;
use crate::harness::script::check;

const TOWN: &str = "GM> rule own-dice on
    Anne> pc Anne: midwife, daughter Lise, keeps bees
    Bruno> pc Bruno: quarryman, a bad knee, a loud voice
    GM> place Inn
    GM> place Farm
    GM> place Church
    GM> road inn: farm minutes=30
    GM> road inn: church minutes=10
    GM> npc Lise
    GM> npc Father Hugo
    GM> wolf Long-Shanks
    GM> thing Shotgun
    GM> move Anne: inn
    GM> move Bruno: inn
    GM> move Lise: farm
    GM> move hugo: church
    GM> give shotgun: Anne
    GM> problem Defend the farm";
const RAID: &str = "GM> p Lise: is dragged from her bed time=22:00 at=farm by=long kills=Lise unless=Defend the farm won called=the raid";
const PRICE: &str = "GM> secret p hugo: meets it in the yews time=23:00 at=church by=long kills=hugo unless=the raid";
const RESCUE: &str = "Anne> go farm
    Anne> face Defend the farm d8: barricaded, with the shotgun rolled=7";

fn town(parts: &[&str]) -> Evening {
    check(&[&[TOWN], parts].concat().join("\n"))
}

#[track_caller]
fn assert_dead(evening: &mut Evening, seat: &str, card: &str, is_dead: bool) {
    let shown = evening.does(seat, &format!("show {card}"));
    assert_eq!(shown.lines().next().unwrap().contains("dead"), is_dead, "{seat}: {shown}");
}
