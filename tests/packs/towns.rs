//! The ready-made towns.

use crate::harness::memory::Evening;
use crate::{all_sent, check, own_table, table};
use garou_packs::show_pack;
use std::collections::BTreeSet;

#[test]
fn the_towns_werewolves_are_drawn_afresh_and_only_the_gm_can_tell() {
    let mut casts = BTreeSet::new();
    let mut players_views = BTreeSet::new();
    for seed in 0..8 {
        let mut evening = table("saint-aubrac", false, seed);
        let log = evening.does("GM", "log all");
        let drawn = log.lines().filter_map(|line| line.split_once("At this table, "));
        let cast: Vec<(&str, &str)> = drawn.map(|(_, it)| it.split_once(" is ").unwrap()).collect();
        assert_eq!(cast.iter().map(|(_, person)| person).collect::<BTreeSet<_>>().len(), 3);
        assert!(evening.does("GM", &format!("show {}", cast[0].1)).contains("bandaged"));
        assert!(evening.does("GM", "unmask grey").contains(cast[0].1));
        casts.insert(format!("{cast:?}"));

        let mut evening = table("saint-aubrac", false, seed);
        evening.does("Anne", "export json");
        let token = evening.clients["Anne"].token.clone().unwrap();
        let id = serde_json::to_value(&evening.clients["Anne"].heard[0]).unwrap()["id"].to_string();
        players_views.insert(all_sent(&evening, "Anne").replace(&token, "").replace(&id, ""));
    }
    assert!(casts.len() > 4);
    assert_eq!(players_views.len(), 1);
}

#[test]
fn with_no_gm_the_towns_werewolves_are_sealed_and_differ() {
    for seed in 0..8 {
        let mut evening = table("saint-aubrac", true, seed);
        assert!(evening.does("Anne", "show grey").contains("dealt among"));
        let [one, other] = ["unmask grey", "unmask long"]
            .map(|line| evening.does("Anne", line).split_once("it is ").unwrap().1.to_owned());
        assert_ne!(one, other);
    }
}

#[test]
fn a_game_at_cold_harbour_never_says_werewolf() {
    let mut evening = table("cold-harbour", false, 1);
    evening.join("TV");
    for (seat, line) in [
        ("Anne", "pc Edie: district nurse, a bicycle, godmother to Dot"),
        ("GM", "rule own-dice on"),
        ("GM", "move edie: quay"),
        ("GM", "event edie: the tap runs salt"),
        ("GM", "walker Weed-Hair: it trails a yard behind"),
        ("GM", "deal weed: dot, enoch"),
        ("GM", "time 20:00"),
        ("GM", "reveal jolly line=s1"),
        ("Anne", "face The flooded crypt task=attack against=oilskin rolled=1"),
        ("GM", "death edie: drowned on the stairs by=oilskin"),
        ("GM", "loop final"),
        ("Anne", "ask Is the furnace lit? rolled=100 twist=18"),
        ("Anne", "suspect weed: dot"),
        ("Anne", "face salt the cellar d8: nine tons of salt rolled=2"),
        ("Anne", "trait bicycle rolled=8"),
        ("GM", "death oilskin: dried to a crust"),
        ("GM", "bitten dot"),
        ("GM", "unmask oilskin"),
        ("GM", "reveal lore line=all"),
        ("GM", "strike lore"),
        ("GM", "lore confound"),
        ("GM", "sunrise"),
    ] {
        evening.does(seat, line);
    }
    for verb in evening.fresh_welcome("GM").catalogue {
        let verb = serde_json::to_value(verb).unwrap()["name"].as_str().unwrap().to_owned();
        evening.play("Anne", &format!("help {verb}"));
        evening.hint("Anne", &format!("{verb} "));
        evening.play("Anne", &verb);
    }
    for format in ["html", "md", "json"] {
        evening.does("Anne", &format!("export {format}"));
    }
    for seat in ["Anne", "TV", "GM"] {
        // A card's kind is "wolf" on the wire, where no player reads it.
        let sent =
            all_sent(&evening, seat).to_lowercase().replace('\\', "").replace("\"wolf\"", "");
        assert!(sent.contains("tidewalker"));
        for word in ["wolf", "wolves"] {
            let found = sent.find(word).map(|at| &sent[at.saturating_sub(60)..at + word.len()]);
            assert_eq!(found, None, "{seat}");
        }
    }
}

#[test]
fn in_each_ready_made_town_at_least_four_fixes_have_a_price() {
    for town in ["saint-aubrac", "cold-harbour"] {
        let text = show_pack(town).unwrap();
        let problems = text.split("[[problem]]\nname = \"").skip(1);
        let has_a_price = |problem: &&str| {
            let mut evening = table(town, false, 1);
            evening.does("GM", "rule own-dice on");
            evening.does("Anne", "pc Anne: brave, quick, kind");
            assert!(!is_set_off(&mut evening));
            evening.does("Anne", &format!("face {problem} d8 rolled=8"));
            is_set_off(&mut evening)
        };
        let priced = problems.filter_map(|rest| rest.split('"').next()).filter(has_a_price);
        assert!(priced.count() >= 4, "{town}");
    }
}

#[test]
fn a_pack_of_format_1_that_extends_a_town_opens_on_todays_town() {
    let own =
        "words.npc = 'local'\n[[npc]]\nname = 'A Stranger'\nhappens = '22:00: reads kills=nobody'";
    for town in ["saint-aubrac", "cold-harbour"] {
        for format in ["", "format = 1"] {
            let pack = format!("{format}\nextends = '{town}'\n{own}");
            assert!(check(&pack).unwrap().contains("problems: "), "{town}");
            own_table(&pack, true).does("GM", "show stranger");

            let mut evening = own_table(&pack, false);
            evening.does("GM", "time dawn");
            assert!(evening.does("GM", "fates").contains("died"), "{town}");
            assert!(evening.does("GM", "show stranger").contains("reads kills=nobody"));
        }
    }
}

#[test]
fn a_pack_of_format_1_opens_though_its_changes_do_not_fit_todays_town() {
    let changes = [
        "monster = false",
        "night.nightfall = '23:00'",
        "thing = false",
        "tasks = false",
        "night.dawn = '01:00'",
    ];
    for town in ["saint-aubrac", "cold-harbour"] {
        for change in changes {
            let pack = format!("extends = '{town}'\n{change}");
            check(&pack).unwrap_or_else(|flaw| panic!("{pack}\n{flaw}"));
            own_table(&pack, false).does("GM", "cards");
        }
        let no_monsters = format!("extends = '{town}'\nmonster = false");
        assert!(check(&no_monsters).unwrap().contains("so those are left out"));
        assert!(check(format!("format = 2\n{no_monsters}")).is_err());
    }
}

fn is_set_off(evening: &mut Evening) -> bool {
    evening
        .does("GM", "ahead")
        .lines()
        .any(|row| row.contains("set off:") && !row.contains("not set off:"))
}
