//! The causes of a pack's events.

use crate::{check, own_table};

const CAUSES: &str = r#"format = 2
extends = "loop-garou"
[[place]]
name = "Inn"
roads = ["25 minutes to Farm"]
[[place]]
name = "Farm"
[[monster]]
name = "Grey-Ear"
[[problem]]
name = "Defend the farm"
[[npc]]
name = "Lise"
happens = ["22:00 at Farm: is dragged off by=Grey-Ear kills=Lise unless=Defend the farm won called=the raid"]
secretly-happens = ["23:00 at Inn: runs into it kills=Lise unless=the raid"]
"#;

#[test]
fn causes_that_cannot_stand_are_refused_at_their_line() {
    assert!(check(CAUSES).is_ok());
    for (sound, flawed, line, remedy) in [
        ("Defend the farm won", "Defend the fram won", 14, "Defend the farm"),
        ("by=Grey-Ear", "by=Gray-Ear", 14, "Grey-Ear"),
        ("23:00 at Inn", "21:00 at Inn", 15, "later"),
        ("unless=the raid", "unless=the riot", 15, "riot"),
        ("kills=Lise unless=the", "kills=Lise kills=Lise unless=the", 15, "once"),
        ("25 minutes", "2 hours", 5, "minutes"),
        ("to Farm", "to Inn", 5, "another"),
    ] {
        let message = check(CAUSES.replace(sound, flawed)).unwrap_err();
        assert!(
            message.contains(&format!("line {line}: ")) && message.contains(remedy),
            "{message}"
        );
    }
}

#[test]
fn in_a_pack_of_format_1_keys_are_only_words() {
    let words =
        "extends = 'loop-garou'\n[[npc]]\nname = 'Lise'\nhappens = ['22:00: reads kills=Lise']";
    assert!(check(words).unwrap().contains("Write format = 2"));
    let mut evening = own_table(words, false);
    assert!(evening.does("GM", "time 23:00").contains("reads kills=Lise"));
    assert!(evening.does("GM", "fates").contains("1 of 1 live"));
}
