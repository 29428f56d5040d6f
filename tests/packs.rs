//! Packs: what a GM writes, what is refused, and what a table laid from one shows to whom.

mod harness;

use garou_hub::{Hub, Options};
use garou_packs::{check_pack, packs, show_pack};
use harness::binary::{fed, garou, said};
use harness::memory::Evening;
use std::collections::BTreeSet;
use std::fs;

struct Shelf(tempfile::TempDir);

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }
}

fn check(content: impl AsRef<[u8]>) -> Result<String, String> {
    check_pack(&Shelf::new().save("own.toml", content)).map_err(|error| error.to_string())
}

fn table(pack: &str, no_gm: bool, seed: u64) -> Evening {
    let options = Options { pack: Some(pack.into()), no_gm, ..Options::default() };
    Evening::new(&options, seed)
}

fn own_table(text: &str, no_gm: bool) -> Evening {
    table(&Shelf::new().save("own.toml", text), no_gm, 1)
}

fn all_sent(evening: &Evening, seat: &str) -> String {
    serde_json::to_string(&evening.clients[seat].heard).unwrap()
}

#[test]
fn the_manuals_examples_make_tables_or_fail_as_it_says() {
    let manual = include_str!("../docs/packs.md").replace("\r\n", "\n");
    let blocks: Vec<&str> = manual.split("```").skip(1).step_by(2).collect();
    assert!(blocks.len() > 5);
    for (index, block) in blocks.iter().enumerate() {
        let Some(example) = block.strip_prefix("toml\n") else { continue };
        match blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n")) {
            Some(message) => assert!(check(example).unwrap_err().contains(message), "{example}"),
            None => {
                assert!(!check(example).unwrap().contains("note:"), "{example}");
                for no_gm in [false, true] {
                    own_table(example, no_gm).does("GM", "cards");
                }
            }
        }
    }
    packs().iter().for_each(|pack| assert!(manual.contains(&format!("| `{}` |", pack.name))));
}

#[test]
fn a_shown_pack_is_the_same_pack_however_it_is_saved() {
    let own = "extends = \"crge\"\nname = \"L’été\"\nabout = \"«\u{a0}café\u{a0}» – 5 €\"\n";
    let shown = packs()
        .into_iter()
        .filter(|pack| pack.name != "new-town")
        .map(|pack| (show_pack(&pack.name).unwrap(), check_pack(&pack.name)));
    let shown = shown.map(|(text, summary)| (text, summary.unwrap()));
    for (text, summary) in shown.chain([(own.to_owned(), check(own).unwrap())]) {
        let windows = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let narrow = |character| match character {
            '’' => 0x92,
            '–' => 0x96,
            '€' => 0x80,
            latin => u8::try_from(latin).unwrap(),
        };
        let shouted = text.lines().map(|line| match line.split_once('=') {
            Some((key, value)) => format!("{}={value}\n", key.to_uppercase().replace('-', "_")),
            None if line.starts_with('[') => line.to_uppercase() + "\n",
            None => format!("{line}\n"),
        });
        for saved in [
            marked.clone().into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace(" = ", "\u{a0}= ").into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            shouted.collect::<String>().into_bytes(),
        ] {
            assert_eq!(check(saved).as_ref(), Ok(&summary));
        }
        let guessed = check(Vec::from_iter(windows.chars().map(narrow))).unwrap();
        assert!(guessed.starts_with(&summary), "{guessed}");
        assert_eq!(guessed.contains("read as windows-1252"), !text.is_ascii(), "{guessed}");
    }
}

#[test]
fn a_stray_byte_garbles_no_name_in_silence() {
    let pack =
        ["extends = \"crge\"\n[[npc]]\nname = \"Иван\"\n".as_bytes(), b"# caf\xe9\n"].concat();
    assert!(check(pack).unwrap().contains("It is not Unicode, and was read as"));
}

#[test]
fn invisible_marks_that_were_pasted_in_are_dropped() {
    let pack = "extends = \"crge\"\n~name~ = \"Pra~gue~\"~\n[[npc]]~\nname = \"~Luc\"\n";
    let meant = check(pack.replace('~', "")).unwrap();
    for mark in ["\u{200e}", "\u{200f}", "\u{202a}", "\u{2069}", "\u{feff}", "\u{200b}", "\u{ad}"] {
        assert_eq!(check(pack.replace('~', mark)).as_ref(), Ok(&meant), "{mark:?}");
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_its_cause_and_the_mend() {
    let long = format!("[[npc]]\nname = \"{}\"", "n".repeat(81));
    let no_twists: String = (1..=17).map(|slot| format!("\n{slot} = false")).collect();
    let two = "[[npc]]\nname = \"Luc\"\n[[monster]]\nname = \"A\"\none-of = \"Luc\"\n[[monster]]\nname = \"B\"\none-of = \"Luc\"";
    #[rustfmt::skip]
    let mistakes = [
        ("name = “Prague”", 2, "curly quotes", "straight"),
        ("name = \"Prague”", 2, "curly quotes", "straight"),
        ("[prompts]\nwords = [\"a”, “b\"]", 3, "curly quotes", "straight"),
        ("name = \"Prague", 2, "not closed", "same line"),
        ("name = Prague", 2, "quoted", "key = \"text\""),
        ("about = \"C:\\packs\"", 2, "backslash", "Write /"),
        ("about = \"\\u001b[2J\"", 2, "U+001B", "Remove"),
        ("name = \"a\"\nName = \"b\"", 3, "twice", "Remove"),
        ("format = 4\nnovelty = 1", 2, "newer", "Update"),
        ("traits = -1", 2, "how many", "0 for any"),
        ("[wrods]", 2, "wrods", "\"words\"?"),
        ("[words]\nmonstre = \"ogre\"", 3, "monstre", "\"monster\"?"),
        ("[night]\ntraits = 2", 3, "not a key of night", "top of the file"),
        ("[words]\nverb = \"Roll\"", 3, "taken", "another"),
        ("[words]\nverb = \"f\"", 3, "\"face\"", "another"),
        ("[words]\nverb = \"big bad\"", 3, "one word", "another"),
        ("[night]\nnightfall = \"6am\"", 3, "same time", "Move"),
        ("[night]\ndawn = \"25:00\"", 3, "not a time", "21:30"),
        ("[rules]\nown-dice = True", 3, "true or false", "small"),
        ("[rules]\nsurj = false", 3, "surj", "surge"),
        ("[tasks.swim]\nname = \"Swim\"", 2, "\"prepared\" is missing", "Add"),
        ("[loom.endings]\nyes = \"51-79\"", 3, "no answer takes 80", "Widen yes"),
        ("[loom.conflict]\n\nyes = \"50-84\"", 4, "both take 50", "Narrow"),
        ("[loom.conflict]\nyes-and-unexpectedly = 99", 3, "takes 100", "Widen"),
        ("[loom.conflict]\nyes = \"84-51\"", 3, "low to high", "86-95"),
        ("[twists]\n21 = \"A: b\"", 3, "d20", "1 to 20"),
        (&format!("[twists]{no_twists}"), 2, "no twist is left", "[rules]"),
        (&long, 3, "at most 80", "Shorten"),
        ("[[npc]]\nname = \"Luc\"\n[[place]]\nname = \"LUC\"", 3, "two cards", "Rename"),
        ("[[npc]]\nname = \"Luc\"\nsecrest = \"x\"", 4, "secrest", "\"secrets\"?"),
        ("[[npc]]\nname = \"Luc\"\nhappens = \"late: sings\"", 4, "like", "22:00"),
        ("[[place]]\nname = \"Mill\"\n[[npc]]\nname = \"Luc\"\nat = \"Mil\"", 6, "no place", "\"Mill\"?"),
        ("[[npc]]\nname = \"Luc\"\nlinks = \"twin of Luc\"", 4, "written on", "another"),
        ("night = false\n[[monster]]\nname = \"A\"", 3, "needs a night", "[night]"),
        (two, 9, "could take all", "at least 2"),
    ];
    for (text, line, cause, mend) in mistakes {
        let error = check(format!("extends = \"loop-garou\"\n{text}\n")).expect_err(text);
        for wanted in [&format!("own.toml, line {line}: "), cause, mend] {
            assert!(error.contains(wanted), "{text}\nlacks {wanted:?}:\n{error}");
        }
    }
}

#[test]
fn a_file_that_is_too_much_or_no_text_is_refused() {
    let padded = |bytes: usize| format!("traits = 1\n#{}", "x".repeat(bytes - 12));
    assert!(check(padded(1 << 20)).is_ok());
    assert!(check(padded((1 << 20) + 1)).unwrap_err().contains("at most 1 MiB"));
    let cards = |kind| (0..700).map(move |n| format!("[[{kind}]]\nname = \"{kind} {n}\"\n"));
    let crowd: String = ["npc", "place", "thing"].into_iter().flat_map(cards).collect();
    assert!(check(crowd).unwrap_err().contains("at most 2000 cards"));
    assert!(check(b"name = \"a\"\n\0\xe9").unwrap_err().contains("line 2"));
    assert!(check("").unwrap_err().contains("empty"));
    assert!(check(format!("a = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_cycle_of_packs_is_named_and_makes_no_table() {
    let shelf = Shelf::new();
    let first = shelf.save("a.toml", "extends = \"b\"");
    shelf.save("b.toml", "name = \"b\"\nextends = \"./a.toml\"");
    let file = shelf.0.path().join("table.garou");
    let options = Options { pack: Some(first), ..Options::default() };
    let error = Hub::open(&file, &options).err().unwrap().to_string();
    assert!(error.contains("b.toml, line 2: ") && error.contains("cycle"), "{error}");
    assert_eq!(fs::read_dir(shelf.0.path()).unwrap().count(), 2);
}

#[test]
fn a_packs_words_hours_rules_loom_and_twists_are_the_ones_played() {
    let mut evening = own_table(
        r#"extends = "loop-garou"
        words = { monster = "ogre", npc = "serf" }
        night.nightfall = 18:00
        rules.own-dice = "on"
        loom.knowledge = { yes = "51-60", yes-and = "61 to 85" }
        twists = { 1 = false, 19 = "Thud: the {monster} is near" }
        prompts.words = ["a club"]
        tasks.attack.good = "it falls like a tree""#,
        false,
    );
    for (line, seen) in [
        ("pc Anne: a, b, c", "Anne"),
        ("ogre Big-Toe", "adds the ogre Big-Toe"),
        ("npc Luc", "adds the serf Luc"),
        ("cards serfs", "Serfs"),
        ("help ogre", "Adds an ogre"),
        ("status", "time: 18:00"),
        ("ask Is it near? rolled=61", "Yes, and (d100 61"),
        ("ask Is it here? rolled=100 twist=19", "the ogre is near"),
        ("prompt words", "a club"),
        ("face Fight d6 task=attack rolled=6", "it falls like a tree"),
    ] {
        let text = evening.does("GM", line);
        assert!(text.contains(seen), "{line}: {text}");
    }
    assert!(!evening.play("GM", "ask Is it gone? rolled=100 twist=1").accepted);
}

#[test]
fn a_table_opens_after_its_pack_has_changed_or_gone() {
    let shelf = Shelf::new();
    let text = "extends = \"loop-garou\"\nwords.monster = \"ogre\"\n[[npc]]\nname = \"Luc\"";
    let pack = shelf.save("own.toml", text);
    let solo = |lines: &str| {
        let mut command = garou(shelf.0.path());
        command.arg("solo").arg(shelf.0.path().join("t.garou")).args(["--plain", "--pack", &pack]);
        let said = said(&fed(&mut command, lines));
        assert!(said.accepted, "{}", said.text);
        said.text
    };
    solo("ogre One\n");
    assert!(!solo("ogre Two\n").contains("its own copy"));
    shelf.save("own.toml", text.replace("Luc", "Jean"));
    assert!(solo("show Luc\n").contains("its own copy"));
    fs::remove_file(&pack).unwrap();
    assert!(solo("ogre Three\n").contains("adds the ogre Three"));
}

/// Lines that start with `!` are secrets.
const VILLAGE: &str = r#"extends = "loop-garou"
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
    assert!(due.contains("Luc (line s3): digs"), "{due}");
}

#[test]
fn any_mangled_pack_is_refused_at_a_line_or_else_playable() {
    use rand::{RngExt, SeedableRng};
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    let whole = VILLAGE.replace('!', "") + "[loom.endings]\nyes = \"51-80\"\n[twists]\n3 = false";
    let values =
        ["false", "true", "[]", "{}", "0", "\"é\"", "[\"...\"]", "[[1]]", "\"Luc\"", "[{}]", "“"];
    let mut played = 0;
    for _ in 0..300 {
        let mut lines: Vec<String> = whole.lines().map(String::from).collect();
        let [one, other] = [(); 2].map(|()| dice.random_range(0..lines.len()));
        let key = lines[one].split('=').next().unwrap().trim_matches(['[', ']']).to_owned();
        match dice.random_range(0..3) {
            0 => lines.swap(one, other),
            1 => lines[one].clear(),
            _ => lines[one] = format!("{key} = {}", values[other % values.len()]),
        }
        let text = lines.join("\n");
        match check(&text) {
            Err(error) => assert!(error.contains("own.toml, line "), "{error}"),
            Ok(_) => {
                played += 1;
                own_table(&text, played % 2 == 0).does("GM", "export");
            }
        }
    }
    assert!((30..270).contains(&played), "{played}");
}

#[test]
fn a_hidden_name_in_a_prompt_draws_a_note() {
    let pack = VILLAGE.replace('!', "") + "[prompts]\nwords = [\"the hermit's dog\"]";
    assert!(check(pack).unwrap().contains("note: Hermit is a hidden card"));
}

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
    for (sound, flawed, line, mend) in [
        ("Defend the farm won", "Defend the fram won", 14, "Defend the farm"),
        ("by=Grey-Ear", "by=Gray-Ear", 14, "Grey-Ear"),
        ("23:00 at Inn", "21:00 at Inn", 15, "later"),
        ("unless=the raid", "unless=the riot", 15, "riot"),
        ("kills=Lise unless=the", "kills=Lise kills=Lise unless=the", 15, "once"),
        ("25 minutes", "2 hours", 5, "minutes"),
        ("to Farm", "to Inn", 5, "another"),
    ] {
        let message = check(CAUSES.replace(sound, flawed)).unwrap_err();
        assert!(message.contains(&format!("line {line}: ")) && message.contains(mend), "{message}");
    }
}

#[test]
fn in_a_pack_of_format_1_keys_are_only_words_and_a_town_is_as_it_was_released() {
    let words =
        "extends = 'loop-garou'\n[[npc]]\nname = 'Lise'\nhappens = ['22:00: reads kills=Lise']";
    assert!(check(words).unwrap().contains("Write format = 2"));
    let mut evening = own_table(words, false);
    assert!(evening.does("GM", "time 23:00").contains("reads kills=Lise"));
    assert!(evening.does("GM", "fates").contains("1 of 1 live"));
    for town in ["saint-aubrac", "cold-harbour"] {
        let [released, new] = [1, 2].map(|format| {
            let mut evening = own_table(&format!("format = {format}\nextends = '{town}'"), false);
            evening.does("GM", "time dawn");
            let cards = Vec::from_iter(evening.clients["GM"].cards.values().cloned());
            (evening.does("GM", "fates"), cards)
        });
        assert!(!released.0.contains("died") && new.0.contains("died"), "{}", released.0);
        for old in &released.1 {
            let new = new.1.iter().find(|card| card.name == old.name).unwrap();
            let numbers = Vec::from_iter(new.rows.iter().map(|row| (&row.section, &row.number)));
            let mut lines = old.rows.iter().filter(|row| !row.number.is_empty());
            assert!(lines.all(|row| numbers.contains(&(&row.section, &row.number))), "{new:#?}");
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

fn is_set_off(evening: &mut Evening) -> bool {
    evening
        .does("GM", "ahead")
        .lines()
        .any(|row| row.contains("set off:") && !row.contains("not set off:"))
}
