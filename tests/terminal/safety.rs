//! The GM's secrets stay off other screens, off the room's, and off the disk.

use crate::{
    laptop::{F2, Laptop, SMALL, WIDE, word_after},
    table::{TOWN, Table, piped},
};

const SECRETS: [&str; 3] = ["festering", "Pedlar", "wolfsbane"];

fn shows_no_secret(laptop: &Laptop) {
    let text = laptop.text();
    assert!(!SECRETS.iter().any(|word| text.contains(word)), "{text}");
}

#[test]
fn who_will_see_a_line_is_said_before_enter() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("fact hugo: limps").sees("Seen by: everyone");
    gm.keys("⎋secret hugo: limps").sees("Seen by: only you");
    gm.keys("⎋say I saw the pedlar").sees("Seen by: everyone").sees("hidden");
}

#[test]
fn a_player_is_shown_no_secret_on_any_tab() {
    let table = Table::after(TOWN);
    let anne = &mut table.sit("Anne", WIDE);
    table.plays("GM", "secret hugo: the wolfsbane is his\nsay all is quiet");
    anne.sees("all is quiet").keys("show hugo⏎").sees("end of days").keys("→").sees("+ add a step");
    anne.keys("↑").sees("locked bad").keys("→").sees("Who rings the bell");
    anne.keys("←←").sees("All cards");
    assert!(!SECRETS.iter().any(|word| anne.has_ever_shown(word)));
}

#[test]
fn the_curtain_hides_cards_the_line_and_its_history_and_gives_them_back() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", WIDE);
    gm.keys("secret roll d6: wolfsbane⏎").sees("= ").keys("show hugo⏎").sees("festering");
    gm.keys("secret pedlar: limps").sees("only you").keys(F2);
    shows_no_secret(gm.sees("Curtain drawn"));
    shows_no_secret(gm.sees("end of days"));
    shows_no_secret(gm.keys("⎋↑↑↑x").sees("> x"));
    gm.keys("⌫").keys(F2).sees("> secret pedlar: limps").keys("⎋⎋⎋").sees("wolfsbane");
}

#[test]
fn a_borrowed_view_shows_what_that_player_sees() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("secret roll d6: wolfsbane⏎").sees("= ").keys("view anne⏎").sees("Seeing as Anne");
    shows_no_secret(gm.keys("↑↑x").sees("x\n"));
    gm.keys("⎋show hugo⏎").sees("end of days");
    shows_no_secret(gm);
    gm.keys("view⏎").sees("festering");
}

#[test]
fn only_public_lines_reach_the_history_file() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("secret hugo: festering⏎note wolfsbane⏎show pedlar⏎").sees("carries wolfsbane");
    gm.keys("whisper anne: wolfsbane⏎find festering⏎hugo hides wolfsbane⏎").sees("Enter: yes");
    gm.keys("⎋fact hugi: hides wolfsbane⏎").sees("No card is called");
    assert_eq!(gm.keys("⎋say good night⏎").sees("says: good night").keys("quit⏎⏎").exit(), 0);
    for file in std::fs::read_dir(table.home("GM").join("seats")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap().to_lowercase();
        assert!(!SECRETS.iter().any(|word| text.contains(&word.to_lowercase())), "{text}");
    }
    table.sit("GM", SMALL).keys("↑").sees("> say good night");
}

#[test]
fn a_retraction_clears_every_screen_and_its_authors_history() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    let anne = &mut table.sit("Anne", WIDE);
    gm.keys("fact hugo: is the loup-garou⏎").sees("Father Hugo: is the loup-garou");
    anne.sees("loup-garou").keys("log⏎").sees("┌ log");
    gm.keys("retract⏎").sees("retract").loses("loup-garou");
    anne.loses("loup-garou");
    assert!(!gm.keys("↑↑").loses("> retract").text().contains("loup-garou"));
    for file in std::fs::read_dir(table.home("GM").join("seats")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains("loup-garou"));
    }
}

#[test]
fn a_secret_sent_offline_stays_behind_a_curtain_drawn_meanwhile() {
    let mut table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    table.crash();
    gm.sees("Offline").keys("secret hugi: hates garlic⏎").sees("1 to send").keys(F2);
    gm.sees("Curtain drawn").written.clear();
    table.restart();
    assert!(!gm.sees("not played").has_ever_shown("garlic"));
    gm.keys(F2).sees("hates garlic");
}

#[test]
fn a_recap_that_is_read_out_has_nothing_of_the_gms_beside_it() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", WIDE);
    gm.keys("secret possibility hugo: picks wolfsbane time=21:00⏎")
        .sees("(secret)")
        .keys("recap⏎")
        .sees("┌ recap");
    table.plays("Anne", "name Annette");
    shows_no_secret(gm.sees("Annette"));
    assert!(!gm.text().contains("(secret)"), "{}", gm.text());
}

#[test]
fn behind_the_curtain_a_line_in_the_gms_own_words_waits_for_a_yes() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys(F2).sees("Curtain drawn").keys("fact hugo: is really Split-Lip⏎");
    gm.sees("Everybody will see this").keys("⎋").loses("Everybody will see this");
    gm.keys("write⏎").sees("A passage").keys("Fog climbs.⇥").sees("Everybody will see this");
    gm.keys("⎋↑").sees("> write Fog climbs.").keys("⏎").sees("Everybody will see this");
    gm.keys("⏎").sees("narrates: Fog climbs.");
    assert!(!table.plays("Anne", "log").contains("Split-Lip"));
}

#[test]
fn the_screen_that_friends_scan_has_no_key_on_it_and_follows_the_code() {
    let home = tempfile::tempdir().unwrap();
    let serve = ["serve", "t.garou", "--listen", "127.0.0.1:0"];
    let hub = &mut Laptop::start(home.path(), WIDE, &serve, &[]);
    assert!(!hub.sees("Type key").has_ever_shown("--key"));
    let screen = hub.keys("key\r").sees("--key ").text();
    let after = |label| word_after(label, &screen);

    let join = ["join", after("By address: garou join "), "--key", after("--key ")];
    let said = piped(home.path(), &join, b"invite new").output;
    let code = word_after("code: ", &said);
    hub.sees(&format!("Code: {code}"));
}

#[test]
fn showing_a_line_to_one_player_waits_for_the_player() {
    let table = Table::after(TOWN);
    let gm = &mut table.sit("GM", SMALL);
    gm.keys("show hugo⏎").sees("festering").keys("⏎").choose("one of its lines");
    gm.choose("s1").choose("show it to one player").sees("needed");
    gm.keys("⏎⏎⏎Anne⏎").sees("to Anne, with").keys("⏎").loses("to Anne, with");
    assert!(table.plays("Anne", "show hugo").contains("festering"));
    assert!(!table.plays("Bruno", "show hugo").contains("festering"));
}
