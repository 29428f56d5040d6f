//! The plan for a night, and the night on the map, by arrows.

use crate::laptop::SMALL;
use crate::table::Table;

const LAST_NIGHT: &str = "GM> rule own-dice on
Anne> pc Anne: midwife, daughter Lise, keeps bees
GM> place Inn
GM> place Farm
GM> place Mill
GM> map farm: east of inn
GM> map mill: south of inn
GM> npc Lise
GM> move Anne: inn
GM> move Lise: farm
GM> problem Defend the farm
GM> p Lise: is taken time=21:00 at=farm kills=Lise unless=Defend the farm won
GM> time dawn
GM> loop";

#[test]
fn a_route_is_built_and_changed_by_arrows_and_everybody_sees_it() {
    let table = Table::after(LAST_NIGHT);
    let anne = &mut table.sit("Anne", SMALL);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("route⏎").sees("0 of 1 live");
    anne.keys("route⏎")
        .sees("+ add")
        .keys("↓⏎")
        .sees("Go to…")
        .keys("↓⏎")
        .sees("Defend the farm, at Farm new d6");
    anne.keys("↓⏎").sees("new roll, d6").sees("lost, Lise dies");
    gm.sees("1 of 1 live if the dice are kind").sees("goes to Farm");
    anne.keys("↑↑⏎").choose("Instead, go to Mill").sees("! elsewhere");
    gm.sees("goes to Mill");
}

#[test]
fn the_arrows_step_through_a_night_on_the_map() {
    let table = Table::after(LAST_NIGHT);
    let anne = &mut table.sit("Anne", SMALL);
    anne.keys("→→").sees("[replay]").keys("⏎⏎").sees("Night 2 of 2");
    assert!(!anne.keys("↑").sees("Night 1 of 2  20:00").sees("Lise").text().contains('†'));
    anne.keys("→").sees("21:00").sees("†Lise").sees("Lise dies: is taken");
}

#[test]
fn a_death_is_marked_as_new_and_is_counted_in_the_verdict() {
    let table = Table::after(&format!("{LAST_NIGHT}\nGM> npc Paul\nGM> time dawn\nGM> loop"));
    let anne = &mut table.sit("Anne", SMALL);
    let gm = &mut table.sit("GM", SMALL);
    anne.keys("→→").sees("1 of 2 live");
    gm.keys("death Paul: a fall⏎");
    anne.sees("Paul dies: a fall  new").sees("0 of 2 live");
}

#[test]
fn at_dawn_the_reset_comes_before_putting_away_an_unseen_death() {
    let table = Table::after("GM> npc Hugo\nGM> secret p Hugo: is taken time=21:00 kills=Hugo");
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("guide off⏎").keys("time dawn⏎").sees("Unseen since 21:00");
    gm.sees("1 start the night again");
}
