//! Whatever notes hold, an import sends a player only what they mark public. Nothing that they mark
//! secret follows, whatever is then published.

use crate::harness::memory::Evening;
use crate::seeds;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// `OPEN` is unmarked, `HUSH` is marked, and `#N` makes a name new.
const MARKDOWN: [&str; 26] = [
    "- OPEN",
    "OPEN and **OPEN**",
    "- SECRET: HUSH",
    "- OPEN secret: HUSH",
    "**Secret:** HUSH",
    "gm: HUSH\nHUSH",
    "- GM only: HUSH\n  - HUSH\n\n    HUSH",
    "OPEN %%HUSH%% OPEN",
    "%%\nHUSH\n\n- HUSH\n\n### HUSH #N\nHUSH\n%%\n\n### Ada #N",
    "OPEN ||HUSH|| OPEN",
    "||HUSH *HUSH*||",
    "> [!secret]\n> HUSH\n>\n> - HUSH",
    "> [!GM]- HUSH\n> HUSH",
    "> [!note] Secret\n> HUSH",
    "#### Secrets\n- HUSH\n##### More\nHUSH\n\n### Bo #N",
    "**GM notes**\n\n- HUSH\n\n### Cy #N",
    "GM:\n\n- HUSH\n- HUSH",
    "<!-- HUSH -->",
    "- 22:00 OPEN %%HUSH%%",
    "OPEN (GM: HUSH [[Inn]])",
    "[OPEN](%%HUSH%%) `%%` %%HUSH%%",
    "| Job | GM Secret |\n|---|---|\n| OPEN | HUSH |",
    "## Secret places\n- **HUSH #N**: HUSH\n\n## People\n### Di #N",
    "## Things\n| Name | Use | secret |\n|-|-|-|\n| Axe #N | OPEN %%HUSH%% | HUSH |\n\n## People\n### Ed #N",
    "## Sky #N (d4)\n|d4|Sky|\n|-|-|\n|1-3|fog|\n|4|GM: HUSH|\n\n## People\n### Fay #N",
    "### Gus #N %%HUSH%%",
];
const OTHER_FILES: [(&str, &str); 7] = [
    ("People/Hal.md", "---\nsecret: HUSH\njob: OPEN\nnote: \"OPEN %%HUSH%%\"\n---\nOPEN"),
    ("People/HUSH.md", "---\ntags: [npc, secret]\n---\nHUSH"),
    ("GM/Places/HUSH two.md", "HUSH"),
    ("Secrets.md", "## People\n### HUSH three\nHUSH\n### Hal\nHUSH"),
    ("cast.csv", "Name;Job;gm notes\nIvy;OPEN ||HUSH||;HUSH\nJo;SECRET: HUSH;\n"),
    ("more.csv", "Name,Secret?,Job\nHUSH four,yes,HUSH\nKit,no,OPEN\n"),
    ("t.json", r#"{"name":"Loot","results":[{"range":[1,1],"text":"GM: HUSH"}]}"#),
];

#[test]
fn nothing_marked_secret_reaches_a_player() {
    for seed in seeds(0..60) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let pieces = Vec::from_iter(
            (0..8).map(|number| MARKDOWN.choose(rng).unwrap().replace("#N", &number.to_string())),
        );
        let mut town = format!(
            "# Prep\n\n## Places\n- Inn\n\n## People\n\n### Odette\n\nOPEN first %%HUSH%%\n\n{}\n",
            pieces.join("\n\n")
        );
        if rng.random_bool(0.3) {
            town = town.replace('\n', "\r\n");
        }
        if rng.random_bool(0.3) {
            town = town.to_uppercase();
        }
        let mut files = vec![("town.md", &*town)];
        for file in OTHER_FILES {
            if rng.random_bool(0.4) {
                files.push(file);
            }
        }
        let mut evening = if seed % 4 == 0 { Evening::with_no_gm() } else { Evening::with_gm() };
        for seat in ["GM", "Anne", "TV"] {
            evening.join(seat);
        }
        evening.upload("GM", &files);
        let lines =
            if seed % 3 == 0 { &["import public=yes"][..] } else { &["import", "publish all"] };
        for line in lines.iter() {
            evening.does("GM", line);
        }
        for line in ["cards", "export json", "find hush", "prompt npcs", "timeline"] {
            evening.play("Anne", line);
        }
        evening.does("GM", "undo");
        let heard = |seat: &str| serde_json::to_string(&evening.clients[seat].heard).unwrap();
        assert!(heard("GM").contains("HUSH") && heard("Anne").contains("OPEN"), "seed {seed}");
        for seat in ["Anne", "TV"] {
            let leak = heard(seat)
                .find("HUSH")
                .map(|at| heard(seat)[at.saturating_sub(80)..at + 20].to_owned());
            assert_eq!(leak, None, "seed {seed}:\n{town}");
        }
    }
}

/// Scraps of every notation, to be thrown together. None is a mark of publicity.
const SCRAPS: [&str; 64] = [
    "\n",
    "\n",
    "\n\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n1. ",
    "\n> ",
    "\n# ",
    "\n## ",
    "\n### ",
    "\n## People\n### ",
    "\n## Places\n- ",
    "\n## Tables\n### ",
    "\n---\n",
    "\n```\n",
    "\n```ad-note\n",
    "\n::: ",
    "\n::pf\n",
    "\n::/pf\n",
    "\n!!! ",
    "\n|d6|a|\n|-|-|\n|1-6|",
    "\n|Name|Job|\n|-|-|\n|",
    "|",
    "||",
    "%%",
    "<!--",
    "-->",
    "**",
    "~~",
    "`",
    "[[",
    "]]",
    "![[",
    "[",
    "]",
    "(",
    ")",
    "<p>",
    "</p>",
    "<h2>",
    "<span class=gm>",
    "[spoiler]",
    "[/spoiler]",
    "{{",
    "}}",
    "@UUID[a.b]{",
    "&amp;",
    ": ",
    " - ",
    ",",
    ";",
    "\"",
    "22:30 ",
    "SECRET: ",
    "#npc ",
    "^3",
    "é\u{a0}",
    "The Public House ",
    "publicly ",
    "\ntype: npc\n",
    "\npublish: false\n",
    "\nhidden: no\n",
    "\n## Secret door\n",
];
const OPENINGS: [(&str, &str); 7] = [
    ("town.md", "## People\n### "),
    ("Cast/HUSH.md", ""),
    ("Sites/HUSH place.md", "---\nvisible: true\nkin: HUSH\n---\n"),
    ("Tables/HUSH list.md", "- "),
    ("cast.csv", "Name,Type,Known to players,Job\nHUSH row,npc,yes,"),
    ("more.tsv", ""),
    ("t.json", r#"{"name":"HUSH table","results":[{"range":[1,1],"text":"HUSH"}]}"#),
];
const MARKED_PUBLIC: [(&str, &str); 3] = [
    ("Cast/SHOWN.md", "---\npublic: true\n---\nSHOWN"),
    ("shown.csv", "Name,Job,Public\nSHOWN row,SHOWN,yes\n"),
    ("Sites/SHOWN place.md", "## Public\nSHOWN\n## More\nHUSH"),
];

fn thrown_together(opening: &str, rng: &mut ChaCha8Rng) -> String {
    let mut text = opening.to_owned();
    let pieces = if opening.starts_with('{') { 0 } else { rng.random_range(5..120) };
    for number in 0..pieces {
        if rng.random_bool(0.4) {
            text += &format!("HUSH{number} ");
        } else {
            text += SCRAPS.choose(rng).unwrap();
        }
    }
    text
}

/// The twin is given only what is marked public, so not even a count or a number can tell of the rest.
#[test]
fn by_default_no_byte_to_a_player_depends_on_what_is_not_marked_public() {
    for seed in seeds(0..150) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let unmarked = OPENINGS.map(|(path, opening)| (path, thrown_together(opening, rng)));
        let unmarked = unmarked.iter().map(|(path, text)| (*path, &**text));
        let all = Vec::from_iter(unmarked.chain(MARKED_PUBLIC));
        let [whole, twin] = [&all[..], &MARKED_PUBLIC].map(|files| {
            let mut evening =
                if seed % 4 == 0 { Evening::with_no_gm() } else { Evening::with_gm() };
            for seat in ["GM", "Anne", "TV"] {
                evening.join(seat);
            }
            evening.upload("GM", files);
            evening.does("GM", "import");
            for line in ["cards", "export json", "find hush", "prompt npcs", "timeline", "publish"]
            {
                evening.play("Anne", line);
            }
            evening.does("GM", "undo");
            ["GM", "Anne", "TV"]
                .map(|seat| serde_json::to_string(&evening.clients[seat].heard).unwrap())
        });
        assert!(whole[0].contains("HUSH table") && whole[1].contains("SHOWN row"), "seed {seed}");
        assert!(!whole[1].contains("HUSH") && !whole[2].contains("HUSH"), "seed {seed}: {all:#?}");
        assert!(whole[1..] == twin[1..], "seed {seed}: {all:#?}");
    }
}
