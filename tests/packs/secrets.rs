//! Who sees a pack's secrets.

use crate::{all_sent, check, own_table};

/// Lines that start with `!` are secrets.
pub const VILLAGE: &str = r#"extends = "loop-garou"
!briefing = "Go slowly"
!lore.start = "standard"
![[place]]
!name = "Crypt"
!hidden = true
![[place]]
!name = "Tunnel"
!hidden = true
!lies = "east of Abbey"
[[place]]
name = "Abbey"
!lies = "north of Crypt"
![[npc]]
!name = "Hermit"
!hidden = true
!links = "father of Luc"
[[npc]]
name = "Luc"
!at = "Crypt"
!secrets = "owes money"
facts = "keeps bees"
!secretly-happens = "21:00: digs"
happens = [
!"21:30 at Crypt: prays",
"22:00 at Abbey: rings"]
!if-drawn = "howls"
[[npc]]
name = "Jeanne"
!secret-links = "hates Luc"
[[monster]]
name = "Torn-Ear"
one-of = ["Luc",
!"Hermit",
"Jeanne"]
!tells = "limps"
![[monster]]
!name = "Alpha"
!hidden = true
!one-of = ["Luc", "Jeanne"]
"#;

#[test]
fn a_packs_secrets_change_no_byte_that_a_player_is_sent() {
    let bare: Vec<&str> = VILLAGE.lines().filter(|line| !line.starts_with('!')).collect();
    for no_gm in [false, true] {
        let [with, without] = [VILLAGE.replace('!', ""), bare.join("\n")].map(|pack| {
            let mut evening = own_table(&pack, no_gm);
            for line in [
                "pc Anne: a, b, c",
                "npc Newcomer",
                "fact luc: is tall",
                "roll 9d100",
                "prompt",
                "show luc",
                "show crypt",
                "find money",
                "map",
                "timeline",
                "help",
                "log all",
                "suspect torn: luc",
                "export json",
                "undo",
                "undo",
                "undo",
            ] {
                evening.play("Anne", line);
            }
            // With no GM, the clock lets out what happens later.
            evening.does("GM", if no_gm { "time 20:30" } else { "time 23:00" });
            evening
        });
        assert_eq!(all_sent(&with, "Anne"), all_sent(&without, "Anne"));
        assert_eq!(all_sent(&with, "GM").contains("owes money"), !no_gm);
        assert_eq!(without.hub().remarks(), [""; 0]);
        let left_out = "briefing is left out";
        assert_eq!(with.hub().remarks().concat().contains(left_out), no_gm);
    }
}

#[test]
fn starting_cards_are_nobodys_to_undo_and_later_ones_number_on() {
    let mut evening = own_table(&VILLAGE.replace('!', ""), false);
    assert!(!evening.play("GM", "undo").accepted);
    assert!(!evening.play("Anne", "strike luc").accepted);
    evening.crash();
    for line in ["fact luc: is tall", "secret luc: is vain", "npc Newcomer", "secret npc Spy"] {
        evening.does("GM", line);
    }
    let shown = evening.does("GM", "show luc");
    for kept in ["1  keeps bees", "3  is tall", "s2 owes money", "is vain", "father of"] {
        assert!(shown.contains(kept), "{shown}");
    }
    assert_eq!(evening.clients["GM"].cards.len(), 11);
    let due = evening.does("GM", "time 21:15");
    assert!(due.contains("Luc: digs"), "{due}");
}

#[test]
fn a_hidden_name_in_a_prompt_draws_a_note() {
    let pack = VILLAGE.replace('!', "") + "[prompts]\nwords = [\"the hermit's dog\"]";
    assert!(check(pack).unwrap().contains("note: Hermit is a hidden card"));
}
