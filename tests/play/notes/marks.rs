//! With `public=yes`, every way to mark a secret still holds. `HUSH` is marked, and `OPEN` is not.

use super::{Files, all_sent, imported, names, rows};

#[track_caller]
fn hides(files: Files) {
    let (evening, _) = imported("import public=yes", files);
    assert!(all_sent(&evening, "GM").contains("HUSH"), "lost: {files:?}");
    assert!(!all_sent(&evening, "Anne").contains("HUSH"), "leaked: {files:?}");
    assert!(all_sent(&evening, "Anne").contains("OPEN"), "all hidden: {files:?}");
}

#[test]
fn a_mark_on_a_card_hides_what_it_covers_and_ends_at_the_next_heading() {
    for marked in [
        "<section class=\"secret\"><section>a</section><p>HUSH</p></section>",
        "Sings. <span data-audience='gm'>HUSH</span>",
        "<div\n  class=\"dm-only\">\n\nHUSH\n\n</div>",
        "<details><summary>More</summary>\n\nHUSH\n\n</details>",
        "> [!danger] For the referee\n> HUSH\n>\n> HUSH",
        "> [!note|gm]-\n> HUSH",
        "> ## Secrets\n> HUSH",
        "#### Hidden motives\nHUSH",
        "#### Dungeon Master’s corner\nHUSH\n##### More\nHUSH",
        "#### What the players don't know\nHUSH",
        "#### 🔒 Plans\nHUSH",
        "#### GM\nHUSH\n---\nHUSH",
        "---\n#### Spoilers\nHUSH\n\n---",
        "::: secret\n::: note\nHUSH\n:::\nHUSH\n:::",
        "```ad-note\ntitle: GM only\nHUSH\n```",
        "~~~spoiler\nHUSH\n~~~",
        "```statblock\nname: HUSH\n```",
        "??? gm \"Later\"\n    HUSH\n\n    HUSH",
        "Sings. [secret=Why]HUSH[/secret]",
        "Sings. >!HUSH!<",
        "{% secret %}\nHUSH\n{% endsecret %}",
        "::pf\nSings.\n::/pf\n\nHUSH",
        "- HUSH (DM only)",
        "- [hidden] HUSH",
        "- HUSH #secret",
        "- Note for the GM: HUSH",
        "- Keeper's note: HUSH",
        "- **Spoiler** – HUSH",
        "- Secret - HUSH",
        "- SECRET\u{a0}: HUSH",
        "- MJ\u{202f}: HUSH",
        "- Secret goal: HUSH",
        "- true_identity:: HUSH",
        "- Secrets\n  - HUSH",
        "- GM:\n- HUSH",
        "Secret:\n\nHUSH\n\nHUSH",
        "**DM:** hm.\n\nHUSH\n- HUSH\n\n| a | b | c |\n|-|-|-|\n| HUSH | 1 | 2 |",
        "**GM notes**\n\n**Plans**\n\nHUSH",
        "| | |\n|-|-|\n| Age | 9 |\n| Secret | HUSH |",
        "| Trait | Since | Note |\n|-|-|-|\n| Secret | May | HUSH |",
        "Write `%%` or `||` to hide.\n\n%% HUSH `%%` HUSH %%",
        "```\n%%\n```\n\n%%\nHUSH\n%%",
        "Sings.[^1]\n\n[^1]: HUSH",
        "**Visibility:** admins\n\nHUSH",
        "#dm/later\n\nHUSH",
        "She is the HUSH werewolf.",
        "Secretly HUSH.",
        "- Butler (actually a HUSH)",
        "| | |\n|-|-|\n| True nature | HUSH |",
        "| d2 | Rumour | True? |\n|-|-|-|\n| 1-2 | Is rich | HUSH |",
    ] {
        hides(&[(
            "town.md",
            &format!("## People\n### Ilse\nMends nets.\n\n{marked}\n\n### Joren\nOPEN\n"),
        )]);
    }
}

#[test]
fn a_mark_on_a_note_hides_its_card_whatever_else_names_it() {
    for note in [
        "---\npublish: false\n---\nHUSH",
        "---\nisPrivate: yes\n---\nHUSH",
        "---\nvisibility: Self\n---\nHUSH",
        "---\naudience: [DM]\n---\nHUSH",
        "---\nstatus: hidden\n---\nHUSH",
        "---\nknown_to_players: false\n---\nHUSH",
        "---\npublic: true\ntags: [cast/spoiler]\n---\nHUSH",
        "#npc #gm-only\n\nHUSH",
        "HUSH\n\nTags: fisher, secret",
        "# HUSH\n\nType: NPC\nVisibility: Private\n\n## Entry\nHUSH",
    ] {
        hides(&[("Cast/HUSH.md", note), ("all.csv", "Name,Job\nHUSH,HUSH\nJoren,OPEN\n")]);
    }
    let index = ("Index.md", "## People\n- [[HUSH]]\n- Joren: OPEN");
    hides(&[("Private/Cast/HUSH.md", "HUSH"), index]);
    hides(&[
        ("The Hidden Coast/2 Hidden NPCs.md", "- HUSH"),
        ("The Hidden Coast/Cast/Joren.md", "OPEN"),
    ]);
    hides(&[
        ("Cast/Ilse.md", "---\n## GM notes\nPlan: HUSH\n---\nHUSH"),
        ("Cast/Joren.md", "OPEN"),
    ]);
}

#[test]
fn a_spreadsheet_hides_marked_columns_and_rows() {
    for sheet in [
        "Name,Job,Hidden aim\nJoren,OPEN,HUSH",
        "Name,Job,Storyteller notes\nJoren,OPEN,HUSH",
        "Name,Job,Visibility\nJoren,OPEN,Everyone\nHUSH,HUSH,DM",
        "Name,Job,Revealed?\nJoren,OPEN,x\nHUSH,HUSH,\nHUSH 2,HUSH,no",
        "Name,Job,Status\nJoren,OPEN,alive\nHUSH,HUSH,GM only",
        "Name,Secret,Job\nJoren,,OPEN\nIlse,a debt, HUSH,netter",
    ] {
        hides(&[("a.csv", sheet)]);
    }
}

#[test]
fn ordinary_names_and_words_are_no_marks() {
    let notes = "## Places\n### Hidden Cove\n- Type `%%` here\n- a well-kept path\n\
        ## People\n### Private Orlo\n- Job: keeper\n- hates the werewolf";
    let (evening, _) = imported("import public=yes", &[("a.md", notes)]);
    assert_eq!(rows(&evening, "Anne", "Hidden Cove"), ["Type %% here", "a well-kept path"]);
    assert_eq!(rows(&evening, "Anne", "Private Orlo"), ["Job: keeper", "hates the werewolf"]);
}

#[test]
fn by_default_only_what_is_marked_public_reaches_the_table() {
    let (evening, _) = imported(
        "import",
        &[
            ("Cast/Ilse.md", "---\npublish: true\npast: HUSH\n---\nMends nets. %%HUSH%%"),
            ("Cast/Joren.md", "HUSH\n## Public\n- Rows.\n## Later\nHUSH"),
            ("Sites/The Public House.md", "HUSH\n## Public opinion\nHUSH\n## Secret door\nHUSH"),
            ("Calendar.md", "---\npublic: true\n---\nHas nine months."),
            ("a.csv", "Name,Job,Public\nKai,diver,yes\nHUSH,HUSH,no\nHUSH 2,HUSH,"),
            ("b.csv", "Name,Job,Public description\nLene,HUSH,Is tall.\nHUSH 3,HUSH,"),
        ],
    );
    assert_eq!(names(&evening, "Anne"), ["Calendar", "Ilse", "Joren", "Kai", "Lene"]);
    for (name, row) in
        [("Ilse", "Mends nets."), ("Joren", "Rows."), ("Kai", "Job: diver"), ("Lene", "Is tall.")]
    {
        assert_eq!(rows(&evening, "Anne", name), [row]);
    }
    assert!(!all_sent(&evening, "Anne").contains("HUSH"));
}
