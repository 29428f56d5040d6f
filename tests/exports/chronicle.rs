//! The chronicles of three whole games: a GM's, a generated town's and a solo journal.

use crate::harness::binary::{Served, garou, said};
use crate::harness::detective::Detective;
use crate::harness::memory::Evening;
use crate::harness::towns;
use crate::{MARKUP, STORY, does, export, saved, told};
use garou_hub::{Options, trial};
use garou_packs::Size;
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::collections::BTreeSet;

/// Plays `SEAT> LINE`s through the real binary.
fn played(flags: &[&str], script: &str) -> Served {
    let served = Served::start(flags);
    let lines = Vec::from_iter(script.lines().filter_map(|line| line.split_once("> ")));
    for run in lines.chunk_by(|line, next| line.0 == next.0) {
        does(&served, run[0].0, &Vec::from_iter(run.iter().map(|(_, line)| *line)).join("\n"));
    }
    served
}

/// From its heading to the next of that rank.
#[track_caller]
fn chapter<'a>(chronicle: &'a str, title: &str) -> &'a str {
    let found = chronicle.split("\n## ").find(|chapter| chapter.starts_with(title));
    found.unwrap_or_else(|| panic!("no \"{title}\" in:\n{chronicle}"))
}

#[track_caller]
fn assert_tells_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let (_, after) = rest
            .split_once(piece)
            .unwrap_or_else(|| panic!("no \"{piece}\" in its place in:\n{text}"));
        rest = after;
    }
}

#[track_caller]
fn assert_lacks(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(!text.to_lowercase().contains(&piece.to_lowercase()), "\"{piece}\" is in:\n{text}");
    }
}

const BOOKKEEPING: [&str; 6] =
    ["iteration", "own-dice", "(entered)", "locked", "sets the clock", "takes back"];

#[test]
fn a_gm_s_game_names_every_death_rescue_and_unmasking_and_holds_no_secret() {
    let served = played(&[], include_str!("valcreuse.txt"));
    let chronicle = export(&served, &[]).text;
    for (title, pieces) in [
        (
            "The first night",
            &[
                "Split-Ear attacks Lili",
                "Lili dies",
                "(1 on a d4)",
                "Bastien dies",
                "Margot dies",
                "millrace",
            ][..],
        ),
        (
            "The second night",
            &[
                "“You died too, didn't you?” asks Margot.",
                "lower gallery",
                "Bastien is bitten",
                "Lili is saved",
                "Margot dies",
                "Father Aubin dead",
                "Bastien lives",
            ],
        ),
        (
            "The last night",
            &[
                "Split-Ear is crushed by Bastien",
                "The body shrinks.",
                "**Split-Ear** is **Mère Tissot**",
                "**Grey-Muzzle** is **Gaspard Roux**",
            ],
        ),
        (
            "Sunrise",
            &[
                "Margot (who has died twice)",
                "Father Aubin and Lili, who died on other nights",
                "**Mère Tissot** is dead",
                "Gaspard Roux",
            ],
        ),
    ] {
        assert_tells_in_order(chapter(&chronicle, title), pieces);
    }

    let secrets = ["zibeline", "Flooded Gallery", "zucchetto", "seven feet"];
    for format in ["md", "html"] {
        let chronicle = export(&served, &["--format", format]).text;
        assert_lacks(&chronicle, &secrets);
        assert_lacks(&chronicle, &["zither", "zircon", "slip of the tongue"]);
        assert_lacks(&chronicle, &BOOKKEEPING);
    }
    let gm_s_side = export(&served, &["--secrets"]).text;
    assert_tells_in_order(
        &gm_s_side,
        &["Not for players", "(secret) Gaspard Roux keeps a zibeline", "zucchetto"],
    );
}

#[test]
fn a_solo_journal_is_its_player_s_own_prose_with_the_oracle_woven_in() {
    let served = played(&["--no-gm", "--pack", "crge"], include_str!("harrowmere.txt"));
    let chronicle = export(&served, &[]).text;
    assert_tells_in_order(
        chapter(&chronicle, "The empty belfry"),
        &[
            "\n\nThird day of rain. I climbed the ladder",
            "> *Was the rope cut?* No, because somebody had taken the time to untie it.",
            "17 on d20+2",
            "> *What did the thief leave behind?* ",
            "\n\nBeside it lay a little doll",
        ],
    );
    assert_tells_in_order(
        chapter(&chronicle, "The nave"),
        &["Does Tamsin come to help?", "The Bog Wight dies", "wrapped in wool", "north road"],
    );
    assert_lacks(
        &chronicle,
        &["zealot", "wrong place", "surge", "harm to animals", "night\n", "Ruth:"],
    );

    let prose = export(&served, &["--prose"]).text;
    assert_tells_in_order(&prose, &["Third day of rain", "Was the rope cut?", "north road"]);
    assert_lacks(&prose, &["d20", "Played with"]);
}

fn strings_in(value: &toml::Value) -> Vec<&str> {
    match value {
        toml::Value::String(text) => vec![text],
        toml::Value::Array(values) => values.iter().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

/// The clues, secrets and unseen events of a pack, each without its capital.
fn secrets_of(pack: &toml::Table) -> Vec<&str> {
    let mut secrets = Vec::new();
    for (heading, key) in
        [("clue", "text"), ("monster", "secrets"), ("npc", "if-drawn"), ("npc", "secretly-happens")]
    {
        let texts = pack[heading]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|card| card.get(key))
            .flat_map(strings_in);
        for text in texts {
            let words =
                if key == "secretly-happens" { text.split_once(": ").unwrap().1 } else { text };
            let before_its_keys =
                words.split_once('=').map_or(words, |(start, _)| start.rsplit_once(' ').unwrap().0);
            secrets.push(&before_its_keys[1..]);
        }
    }
    secrets
}

/// Whether some sentence has the name and one of the words.
fn says_of(text: &str, name: &str, words: &[&str]) -> bool {
    text.split(['.', '\n'])
        .any(|sentence| sentence.contains(name) && words.iter().any(|word| sentence.contains(word)))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Compares each chapter with that night in the JSON export, and counts the deaths and the rescues.
fn assert_tells_the_fates(chronicle: &str, json: &Value) -> [usize; 2] {
    let chapters = Vec::from_iter(chronicle.split("\n## ").skip(1));
    let mut deaths = 0;
    let mut rescues = 0;
    for (night, chapter) in chapters.iter().enumerate().take(list(&json["story"]).len()) {
        for person in &list(&json["fates"]["people"])[1..] {
            let name = person["who"].as_str().unwrap();
            let has_died_on =
                |night: usize| person["nights"][night].as_str().unwrap().starts_with("died");
            if has_died_on(night) {
                let words = ["die", "dead", "lost", "survive", "the end of", "killed"];
                assert!(says_of(chapter, name, &words), "{name} in {chapter}");
                deaths += 1;
            } else if night > 0 && has_died_on(night - 1) {
                let words =
                    ["safe", "saved", "alive", " live", "no harm", "does not come", "the dawn"];
                assert!(says_of(chapter, name, &words), "{name} in {chapter}");
                rescues += 1;
            }
        }
    }
    [deaths, rescues]
}

#[test]
fn a_generated_town_names_every_death_rescue_and_unmasking_and_holds_no_secret() {
    let pack = towns::town(1, Size::Small, 1);
    let pack_file = towns::saved(&pack);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town.garou");
    let options = Options {
        no_gm: true,
        pack: Some(pack_file.path().display().to_string()),
        ..Options::default()
    };
    let mut evening = Evening::of(trial::hub_in(&file, &options, 1, 0));
    Detective::new(&mut evening).play_it_out(&mut ChaCha8Rng::seed_from_u64(1));
    let exported = |format| {
        said(
            &garou(folder.path())
                .arg("export")
                .arg(&file)
                .args(["--format", format])
                .output()
                .unwrap(),
        )
        .text
    };

    let pack: toml::Table = pack.parse().unwrap();
    let seen = exported("json");
    let unseen =
        Vec::from_iter(secrets_of(&pack).into_iter().filter(|secret| !seen.contains(secret)));
    assert!(unseen.len() >= 4, "{unseen:?}");
    assert_lacks(&exported("md"), &unseen);
    assert_lacks(&exported("html"), &unseen);

    evening.does("GM", "sunrise");
    let chronicle = exported("md");

    let [deaths, rescues] =
        assert_tells_the_fates(&chronicle, &serde_json::from_str(&exported("json")).unwrap());
    assert!(deaths >= 3 && rescues >= 1, "{deaths} deaths and {rescues} rescues");
    let (nights, sunrise) = chronicle.split_once("## Sunrise").unwrap();
    for monster in pack["monster"].as_array().unwrap() {
        let [name, human] =
            ["name", "is"].map(|key| format!("**{}**", monster[key].as_str().unwrap()));
        assert!(
            says_of(nights, &name, &[&human]) && says_of(sunrise, &name, &[&human]),
            "{chronicle}"
        );
    }
    assert_lacks(&chronicle, &BOOKKEEPING);
}

#[test]
fn a_night_tells_only_what_differed_from_the_one_before() {
    let mut evening = told(
        "pc Anne: a, b, c\nrule own-dice on\nplace Inn\nplace Farm\nroad inn: farm minutes=30\nnpc Lise\nnpc Hugo\nwolf Scar
        move Anne; Hugo: inn\nmove Lise: farm\ngo farm as=Anne\ntime 21:00\nattack Scar: Lise at=farm
        face Scar d6 as=Anne rolled=6\ntime dawn\nloop\nsame all\ntime dawn\nloop\nsame all until=22:00\ndeath Hugo: drowned time=23:00",
    );
    let chronicle = saved(&mut evening, "GM", "md").content;
    assert_tells_in_order(
        chapter(&chronicle, "The first night"),
        &["goes to the Farm", "attacks Lise", "faces Scar", "Lise is saved"],
    );
    assert_eq!(
        chapter(&chronicle, "The second night"),
        "The second night\n\nIt all goes as it did the night before.\n"
    );
    let third = chapter(&chronicle, "The third night");
    assert_tells_in_order(
        third,
        &["begins as the last one did", "Hugo dies", "The sun has yet to rise."],
    );
    assert_lacks(third, &["Scar", "Anne"]);
}

#[test]
fn every_event_of_one_minute_is_told_and_a_death_only_once() {
    let mut evening = told(
        "pc Anne: a, b, c\nnpc Hugo\nnpc Lise\npossibility Hugo: rings the bell\npossibility Hugo: bolts the door
        possibility Lise: is killed by the bell time=21:00\ntime 22:00",
    );
    let chronicle = saved(&mut evening, "GM", "prose").content;
    assert_tells_in_order(
        &chronicle,
        &["Hugo rings the bell. Hugo bolts the door. At 21:00, Lise is killed by the bell."],
    );
    assert_eq!(chronicle.matches("Lise").count(), 1, "{chronicle}");
}

#[test]
fn a_death_that_somebody_has_just_put_in_words_is_not_told_again() {
    let mut evening = told(
        "pc Anne: a, b, c\nnpc Hugo\nnpc Lise\nwrite Hugo finds Lise dead in the well\ndeath Lise: in the well\ndeath Hugo: of fright",
    );
    let chronicle = saved(&mut evening, "GM", "prose").content;
    assert_tells_in_order(
        &chronicle,
        &["Hugo finds Lise dead in the well.", "Hugo dies of fright."],
    );
    assert_eq!(chronicle.matches("Lise").count(), 1, "{chronicle}");
}

#[test]
fn a_page_has_the_map_and_a_picture_of_everybody_and_fetches_nothing() {
    let page = saved(&mut told(STORY), "Anne", "html").content;
    let (_, map) = page.split_once("aria-label=\"Map of the town\"").unwrap();
    assert_tells_in_order(map, &["The Mill", "</header>"]);
    assert_tells_in_order(map, &["The Abbey", "</header>"]);

    let links = page.split("href=\"#").skip(1).map(|rest| rest.split('"').next().unwrap());
    let links = BTreeSet::from_iter(links);
    assert_eq!(links.iter().filter(|id| id.starts_with("picture-")).count(), 6);
    for id in links {
        let (_, element) =
            page.split_once(&format!("id=\"{id}\"")).unwrap_or_else(|| panic!("{id}"));
        assert!(
            !id.starts_with("picture-")
                || element.split("</symbol>").next().unwrap().contains("<path"),
            "{id}"
        );
    }
    assert_lacks(&page, &["://", "src=", "<script"]);
}

#[test]
fn what_was_struck_or_renamed_is_told_as_it_now_stands() {
    let mut evening = told(
        "npc Hgo: rings the bell\nfact Hgo: eats babies\nstrike Hgo line=2\nrename Hgo: Hugo\nnpc Slip: is rude\nstrike Slip",
    );
    let chronicle = saved(&mut evening, "GM", "md").content;
    assert_tells_in_order(&chronicle, &["Hugo rings the bell."]);
    assert_lacks(&chronicle, &["Hgo", "babies", "Slip", "rude"]);
}

#[test]
fn users_text_stays_text_in_a_chronicle() {
    let mut evening = told("pc Anne: a, b, c");
    for text in MARKUP {
        for line in [
            "place {}: {}",
            "write {}",
            "say {} as=Anne",
            "scene {} again",
            "ask {}",
            "because {}",
            "cut",
        ] {
            evening.does("GM", &line.replace("{}", text));
        }
    }
    let html = saved(&mut evening, "GM", "html").content;
    assert_lacks(&html, &["<script", "<img", "<!--"]);
    assert!(html.contains("&lt;script&gt;alert(1)") && html.contains("&amp;amp; &amp;#60;"));

    let mut read = String::new();
    let mut is_in_the_cast = false;
    let options =
        pulldown_cmark::Options::all() - pulldown_cmark::Options::ENABLE_SMART_PUNCTUATION;
    for event in Parser::new_ext(&saved(&mut evening, "GM", "md").content, options) {
        match event {
            Event::Text(text) => read += &text.to_lowercase(),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => read += "\n",
            Event::Start(Tag::List(None) | Tag::Item | Tag::Strong) => assert!(is_in_the_cast),
            Event::Start(
                Tag::Paragraph | Tag::Heading { .. } | Tag::Emphasis | Tag::BlockQuote(None),
            ) => {}
            Event::End(_) | Event::Rule => {}
            other => panic!("{other:?}"),
        }
        is_in_the_cast |= read.ends_with("who and where\n");
    }
    for text in MARKUP.map(str::to_lowercase) {
        assert!(
            read.lines().any(|narration| narration.trim_end_matches('.') == text),
            "{text}\n{read}"
        );
        assert!(read.lines().any(|heading| heading == format!("{text} again")), "{text}\n{read}");
        assert!(read.matches(&text).count() >= 8, "{text}\n{read}");
    }
}
