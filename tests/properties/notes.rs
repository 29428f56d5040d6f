//! Nothing that notes mark as secret reaches a player, however the marks are mixed.

use crate::harness::memory::Evening;
use crate::seeds;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// `OPEN` is for anybody, `HUSH` is marked, and `#N` makes a name new.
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
    "[OPEN](%%HUSH%%) `%%HUSH%%`",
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
            "# Prep\n\n## Places\n- Inn\n\n## People\n\n### Odette\n\nOPEN %%HUSH%%\n\n{}\n",
            pieces.join("\n\n")
        );
        if rng.random_bool(0.3) {
            town = town.replace('\n', "\r\n");
        }
        if rng.random_bool(0.3) {
            town = town.to_uppercase();
        }
        let files = Vec::from_iter(
            [("town.md", &*town)]
                .into_iter()
                .chain(OTHER_FILES.into_iter().filter(|_| rng.random_bool(0.4))),
        );
        let mut evening = if seed % 4 == 0 { Evening::with_no_gm() } else { Evening::with_gm() };
        ["GM", "Anne", "TV"].iter().for_each(|seat| _ = evening.join(seat));
        evening.upload("GM", &files);
        evening.does("GM", "import");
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
