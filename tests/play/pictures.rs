//! Each card's picture, and the town as it is drawn.

use crate::harness::memory::Evening;
use crate::harness::script::check;
use crate::harness::towns;
use garou_packs::Size;
use garou_protocol::{Card, MapPlace, Panel};
use std::collections::BTreeSet;

fn card(evening: &Evening, seat: &str, name: &str) -> Card {
    let mut cards = evening.clients[seat].cards.values();
    cards.find(|card| card.name == name).unwrap_or_else(|| panic!("{seat} has no {name}")).clone()
}

fn picture(evening: &Evening, name: &str) -> String {
    card(evening, "GM", name).picture
}

fn spots(map: &[MapPlace]) -> Vec<(String, i32, i32)> {
    map.iter().map(|place| (place.name.clone(), place.east, place.south)).collect()
}

fn place<'a>(panel: &'a Panel, name: &str) -> &'a MapPlace {
    panel.map.iter().find(|place| place.name == name).unwrap()
}

#[test]
fn a_picture_is_guessed_from_the_name() {
    let mut evening = Evening::with_gm();
    for (verb, name, drawing) in [
        ("place", "The Sawmill", "place-mill"),
        ("place", "The Mill Pond", "place-pond"),
        ("place", "The Toll House", "place-toll"),
        ("place", "The Schoolhouse", "place-school"),
        ("place", "The Town Hall", "place-town-hall"),
        ("place", "L'Église", "place-church"),
        ("thing", "The Boar Spear", "thing-spear"),
        ("npc", "Father Hugo", "hat-biretta"),
        ("npc", "Widow Roux", "hat-veil"),
        ("wolf", "The Grey Ghost", "beast-ghost"),
    ] {
        evening.does("GM", &format!("{verb} {name}"));
        let drawn = picture(&evening, name);
        assert!(drawn.split(' ').any(|part| part == drawing), "{name} is {drawn}");
    }
}

#[test]
fn every_drawing_that_can_be_named_has_been_made_and_can_be_chosen() {
    let made = include_str!("../../client-web/art/made/drawings.txt");
    let made = BTreeSet::from_iter(made.lines().filter_map(|row| row.split('\t').next()));
    let mut evening: Evening = check("GM> place Somewhere");
    for drawing in garou_play::view::picture::every_drawing() {
        assert!(made.contains(drawing), "{drawing} is missing. Run: npm run art");
    }

    let refusal = evening.play("GM", "picture Somewhere: zzz").text;
    let (_, offered) = refusal.split_once("choose ").unwrap();
    let offered = offered.trim().trim_end_matches('.').replace(" or ", ", ");
    let mut drawn = BTreeSet::new();
    for word in offered.split(", ") {
        evening.does("GM", &format!("picture Somewhere: {word}"));
        drawn.insert(picture(&evening, "Somewhere"));
    }
    let places = made.iter().filter(|name| name.starts_with("place-")).map(|name| name.to_string());
    assert_eq!(drawn, places.collect());
}

#[test]
fn no_two_people_or_monsters_of_a_town_look_alike() {
    for seed in 0..5 {
        let mut evening = towns::laid(&towns::town(seed, Size::Large, 1), 1);
        evening.join("Anne");
        let cards = evening.clients["Anne"].cards.values();
        let cast = Vec::from_iter(cards.filter(|card| ["npc", "wolf"].contains(&&*card.kind)));
        let looks = BTreeSet::from_iter(cast.iter().map(|card| &card.picture));
        assert!(cast.len() > 10);
        assert_eq!(looks.len(), cast.len(), "seed {seed}");
    }
}

#[test]
fn a_chosen_picture_outlasts_a_renaming_and_a_reveal_and_can_be_undone() {
    let mut evening: Evening = check(
        "GM> secret place The Mill
        GM> picture mill: an old windmill
        GM> rename mill: The Old Inn
        GM> reveal inn
        Anne> picture inn: church
          refused
          + or change its picture
        Anne> pc Kim: midwife, daughter Lise, keeps bees
        Anne> picture Kim: woman, bonnet and spectacles
        Anne> picture Kim: zzz
          refused
          + bonnet",
    );
    assert_eq!(card(&evening, "Anne", "The Old Inn").picture, "place-windmill");
    let chosen = picture(&evening, "Kim");
    assert!(chosen.ends_with("hat-bonnet with-spectacles"), "{chosen}");

    evening.does("Anne", "picture Kim: another");
    assert_ne!(picture(&evening, "Kim"), chosen);
    evening.does("Anne", "undo");
    assert_eq!(picture(&evening, "Kim"), chosen);
    evening.does("GM", "picture inn: none");
    assert_eq!(picture(&evening, "The Old Inn"), "place-inn");
}

#[test]
fn a_pack_chooses_a_picture_and_is_told_of_one_that_there_is_not() {
    let pack = |word: &str| {
        format!(
            "format = 3\nextends = \"loop-garou\"\n[[place]]\nname = \"Bleak\"\npicture = \"{word}\"\n"
        )
    };
    let mut evening = towns::laid(&pack("lighthouse"), 1);
    evening.join("Anne");
    assert_eq!(card(&evening, "Anne", "Bleak").picture, "place-lighthouse");

    let file = towns::saved(&pack("zzz"));
    let flaw =
        garou_packs::check_pack(&file.path().display().to_string()).err().unwrap().to_string();
    assert!(flaw.contains("no picture of \"zzz\"") && flaw.contains("windmill"), "{flaw}");
}

#[test]
fn eight_pcs_have_eight_colours_even_after_one_is_struck() {
    let mut evening = Evening::with_gm();
    for number in 1..=8 {
        evening.does("GM", &format!("pc Hero {number}: one, two, three"));
    }
    evening.does("GM", "strike Hero 3");
    evening.does("GM", "pc Hero 9: one, two, three");
    let colours = evening.clients["GM"].cards.values().filter_map(|card| card.colour);
    assert_eq!(BTreeSet::from_iter(colours), (0..8).collect());
}

#[test]
fn no_place_moves_as_a_town_grows_to_forty() {
    let mut evening = Evening::with_gm();
    let mut before = Vec::new();
    for number in 1..=40_usize {
        evening.does("GM", &format!("place Farm {number}"));
        let other = format!("Farm {}", number.div_ceil(2));
        match number % 4 {
            0 => _ = evening.does("GM", &format!("map Farm {number}: north of {other}")),
            2 => _ = evening.does("GM", &format!("road Farm {number}: {other} minutes=10")),
            _ => {}
        }
        let panel = evening.panel("GM", "map", "");
        assert_eq!(spots(&panel.map)[..before.len()], before, "with {number} places");
        let squares = BTreeSet::from_iter(panel.map.iter().map(|place| (place.x, place.y)));
        assert_eq!(squares.len(), number);
        if number % 4 == 0 {
            let newest = place(&panel, &format!("Farm {number}"));
            assert!(newest.x == place(&panel, &other).x && newest.y < place(&panel, &other).y);
        }
        before = spots(&panel.map);
    }
}

#[test]
fn secrets_are_added_to_the_gm_s_map_and_leave_the_players_as_it_was() {
    let town = "GM> place Inn\nGM> npc Hugo\nGM> wolf Scar\nGM> move Hugo: Inn\nAnne> say hello";
    let secrets = "GM> secret place The Bridge
        GM> map bridge: east of Inn
        GM> identity Scar: Hugo
        GM> secret move Scar: Inn";
    let more = "GM> place Farm\nGM> place Well\nGM> npc Lise\nGM> move Lise: Farm";
    let mut plain: Evening = check(&format!("{town}\n{more}"));
    let mut secretive: Evening = check(&format!("{town}\n{secrets}\n{more}"));

    let seen = secretive.panel("Anne", "map", "");
    assert_eq!(seen, plain.panel("Anne", "map", ""));
    let behind = secretive.panel("GM", "map", "");
    assert_eq!(spots(&behind.map)[..3], spots(&seen.map));
    assert!(place(&behind, "The Bridge").secret && behind.unmasked.is_empty());
    assert_eq!(behind.land.unwrap().roads.iter().filter(|road| road.secret).count(), 1);

    secretive.does("GM", "unmask Scar");
    let unmasked = secretive.panel("Anne", "map", "").unmasked;
    assert_eq!(unmasked[0].person, card(&secretive, "Anne", "Hugo").id);
}

#[test]
fn somebody_who_falls_on_the_road_is_drawn_where_they_fell() {
    let mut evening: Evening = check(
        "Anne> pc Anne: midwife, daughter Lise, keeps bees
        GM> place Inn
        GM> place Farm
        GM> road Inn: Farm minutes=40
        GM> move Anne: Inn
        Anne> go Farm
        GM> death Anne: torn apart time=20:10
        GM> time 23:00",
    );
    let panel = evening.panel("Anne", "map", "");
    let [walker] = &panel.walkers[..] else { panic!("{:?}", panel.walkers) };
    assert_eq!(walker.way, ["Inn", "Farm"].map(|name| place(&panel, name).card.clone()));
    assert_eq!(walker.percent, 25);
    assert!(walker.who.dead && panel.map.iter().all(|place| place.present.is_empty()));
}

#[test]
fn the_sunrise_says_first_who_the_monsters_were() {
    let mut evening: Evening = check(
        "GM> npc Hugo\nGM> wolf Scar\nGM> wolf Pale\nGM> identity Scar: Hugo\nGM> unmask Scar",
    );
    let told = evening.does("GM", "sunrise");
    let (named, unnamed) = told.split_once("Still out there").unwrap();
    assert!(named.contains("Scar was Hugo, and is still out there"), "{told}");
    assert!(unnamed.contains("Pale") && !unnamed.contains("Scar"), "{told}");
}
