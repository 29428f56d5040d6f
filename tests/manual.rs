//! The manual is true: its evenings play, its commands exist, its links lead somewhere.

mod harness;

use garou_protocol::{Play, Request, Update};
use harness::binary::{garou, said};
use harness::memory::Evening;
use harness::script::{Table, check};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([root().join("README.md")]);
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// The text of the code blocks in one language, or of the headings.
fn texts(page: &str, wanted: impl Fn(&Tag) -> bool) -> Vec<String> {
    let mut found = Vec::<String>::new();
    let mut inside = false;
    for event in events(page) {
        match event {
            Event::Start(tag) if wanted(&tag) => {
                found.push(String::new());
                inside = true;
            }
            Event::End(TagEnd::CodeBlock | TagEnd::Heading(_)) => inside = false,
            Event::Text(text) | Event::Code(text) if inside => {
                found.last_mut().unwrap().push_str(&text)
            }
            _ => {}
        }
    }
    found
}

fn blocks(page: &str, language: &str) -> String {
    texts(
        page,
        |tag| matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(named)) if &**named == language),
    )
    .concat()
}

/// A table whose seats press Enter on a full screen, and say yes when they are asked.
struct OnScreens(Evening);

impl Table for OnScreens {
    fn lay(flags: &[&str]) -> Self {
        Self(Evening::lay(flags))
    }

    fn line(&mut self, seat: &str, line: &str) -> harness::Said {
        let play = Play { ask_first: true, ..self.0.next_play(seat, line) };
        let said = self.0.send(seat, play);
        match self.0.clients[seat].heard.last() {
            Some(Update::Confirm(_)) => self.0.play(seat, line),
            _ => said,
        }
    }

    fn direction(&mut self, name: &str, argument: &str) -> String {
        self.0.direction(name, argument)
    }
}

#[test]
fn every_evening_in_the_manual_plays_as_shown() {
    let scripts =
        pages().into_iter().map(|(_, page)| blocks(&page, "evening").replace("\n    ", "\n+ "));
    let scripts: Vec<String> = scripts.filter(|script| !script.is_empty()).collect();
    assert!(scripts.len() >= 2);
    for script in scripts.iter() {
        check::<OnScreens>(script);
    }
}

#[test]
fn every_verb_s_example_is_a_whole_line_of_that_verb() {
    let mut evening = check::<Evening>("GM> rule tapestry on\nGM> npc Father Hugo");
    for verb in evening.fresh_welcome("GM").catalogue {
        let hint = evening.hint("GM", &verb.example);
        assert!(
            !hint.incomplete && hint.act.is_some_and(|act| act.verb == verb.name),
            "{}",
            verb.example
        );
    }
}

#[test]
fn every_garou_command_in_the_manual_exists_with_its_flags() {
    let home = tempfile::tempdir().unwrap();
    let mut checked = 0;
    for (path, page) in pages() {
        let inline = events(&page).filter_map(|event| {
            if let Event::Code(code) = event { Some(code.to_string()) } else { None }
        });
        let shown: Vec<String> =
            inline.chain(blocks(&page, "sh").lines().map(str::to_owned)).collect();
        for command in shown
            .iter()
            .filter_map(|line| line.split(['#', '<', '>']).next()?.strip_prefix("garou "))
        {
            let words: Vec<&str> = command.split_whitespace().collect();
            let depth = if words[0] == "pack" {
                words.len().min(2)
            } else {
                usize::from(!words[0].starts_with('-'))
            };
            let help =
                said(&garou(home.path()).args(&words[..depth]).arg("--help").output().unwrap());
            let flags = words
                .iter()
                .map(|word| word.trim_matches(['[', ']']))
                .filter(|word| word.starts_with("--"));
            assert!(
                help.accepted && flags.into_iter().all(|flag| help.text.contains(flag)),
                "{}: garou {command}",
                path.display()
            );
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn every_link_and_source_path_leads_somewhere() {
    let anchor = |heading: String| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|one: char| !one.is_alphanumeric() && one != '-', "")
    };
    for (path, page) in pages() {
        for event in events(&page) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.starts_with("https://") =>
                {
                    let (file, section) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                    let target =
                        if file.is_empty() { path.clone() } else { path.with_file_name(file) };
                    assert!(target.exists(), "{}: {dest_url}", path.display());
                    if !section.is_empty() {
                        let headings = texts(&std::fs::read_to_string(target).unwrap(), |tag| {
                            matches!(tag, Tag::Heading { .. })
                        });
                        assert!(
                            headings.into_iter().map(anchor).any(|one| one == section),
                            "{}: {dest_url}",
                            path.display()
                        );
                    }
                }
                Event::Code(code)
                    if ["hub/src/", "tests/", "scripts/", "client-tui/", "protocol/"]
                        .iter()
                        .any(|folder| code.starts_with(folder)) =>
                {
                    assert!(
                        root().join(code.split(' ').next().unwrap()).exists(),
                        "{}: {code}",
                        path.display()
                    );
                }
                _ => {}
            }
        }
    }
}

#[test]
fn the_protocol_s_schema_is_fresh() {
    /// A message of Garou's protocol, version 1, in either direction.
    #[derive(schemars::JsonSchema)]
    #[schemars(untagged)]
    #[allow(dead_code, reason = "only its schema is wanted")]
    enum Message {
        Request(Request),
        Update(Update),
    }
    let path = root().join("docs/protocol.schema.json");
    let fresh = serde_json::to_string_pretty(&schemars::schema_for!(Message)).unwrap() + "\n";
    if std::env::var_os("GAROU_BLESS").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == fresh,
        "run: GAROU_BLESS=1 cargo test --test manual schema"
    );
}

#[test]
fn the_command_reference_is_fresh() {
    const MARK: &str = "<!-- The rest comes from the catalogue: GAROU_BLESS=1 cargo test --test manual reference -->\n";
    let path = root().join("docs/commands.md");
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (written, _) = page.split_once(MARK).unwrap();
    let pack =
        garou_packs::pack_file::Prepared::load(garou_packs::pack_file::DEFAULT).unwrap().pack;
    let fresh = format!("{written}{MARK}{}", garou_play::verbs::reference(&pack));
    if std::env::var_os("GAROU_BLESS").is_some() {
        std::fs::write(path, &fresh).unwrap();
    } else {
        assert!(page == fresh, "docs/commands.md is stale. {MARK}");
    }
}
