//! Imports and lists: `cargo bench --bench notes -- [vaults] [growth] [waiting]`.

#[path = "../tests/harness/mod.rs"]
mod harness;

use harness::binary::Served;
use harness::memory::Evening;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

fn note(number: usize, count: usize) -> String {
    let facts = String::from_iter((0..6).map(|fact| {
        format!(
            "- Fact {fact} about them, which runs to about the length of an ordinary sentence.\n"
        )
    }));
    format!(
        "---\ntags: [npc]\njob: baker\n---\nKnows [[Person {}]] well.\n\n{facts}\n## Secrets\n- Owes money %%to a wolf%%\n",
        (number + 1) % count
    )
}

fn vault_in(folder: &Path, count: usize) -> PathBuf {
    let vault = folder.join("vault");
    std::fs::create_dir(&vault).unwrap();
    for number in 0..count {
        std::fs::write(vault.join(format!("Person {number}.md")), note(number, count)).unwrap();
    }
    vault
}

/// Through the real binary.
fn vaults() {
    for count in [200, 2_000] {
        let folder = tempfile::tempdir().unwrap();
        let vault = vault_in(folder.path(), count);
        let import = format!("import {}\n", vault.display());
        for (way, flags, lines) in [
            ("as a pack", vec!["--pack", vault.to_str().unwrap()], ""),
            ("into a running table", vec![], &*import),
            ("imported and all published", vec![], &format!("{import}publish all\n")),
        ] {
            let began = Instant::now();
            let mut hub = Command::new(env!("CARGO_BIN_EXE_garou"))
                .args(["host", "--plain", "--listen", "127.0.0.1:0"])
                .arg(folder.path().join(format!("{way}.garou")))
                .args(flags)
                .envs([("GAROU_NO_MDNS", "1".as_ref()), ("GAROU_HOME", folder.path().as_os_str())])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            writeln!(hub.stdin.as_mut().unwrap(), "{lines}show Person 7\nsay the end").unwrap();
            let mut said = BufReader::new(hub.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
            assert!(
                said.by_ref()
                    .take_while(|line| !line.contains("the end"))
                    .any(|line| line.contains("Owes money"))
            );
            let taken = began.elapsed();
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", hub.id())).unwrap_or_default();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?");
            println!(
                "{count} notes {way}: {taken:.0?}, with a peak of {} for the hub and its client",
                peak.trim()
            );
            drop(hub.stdin.take());
            hub.wait().unwrap();
        }
    }
}

fn fastest(mut run: impl FnMut() -> Duration) -> Duration {
    (0..3).map(|_| run()).min().unwrap()
}

fn keystroke_among(lists: usize) -> Duration {
    let list = |number| format!("## Bag {number} (d2)\n- a key\n- a coin\n");
    let mut evening = Evening::with_gm();
    evening.upload("GM", &[("bags.md", &String::from_iter((0..lists).map(list)))]);
    evening.does("GM", "import public=yes");
    fastest(|| {
        let began = Instant::now();
        assert!(!evening.hint("GM", "prompt b").completions.is_empty());
        began.elapsed()
    })
}

fn import_of(unit: &str, bytes: usize) -> Duration {
    let notes = format!("## People\n### Ilse\n{}", unit.repeat(bytes / unit.len()));
    fastest(|| {
        let mut evening = Evening::with_gm();
        evening.upload("GM", &[("town.md", &notes)]);
        let began = Instant::now();
        evening.does("GM", "import");
        began.elapsed()
    })
}

fn tenfold(what: &str, size: usize, cost: impl Fn(usize) -> Duration) {
    let small = cost(size);
    let large = cost(10 * size);
    let ratio = large.as_secs_f64() / small.as_secs_f64();
    println!("{what}: {small:.1?} at {size}, and {large:.1?} at ten times that ({ratio:.1}x)");
}

fn growth() {
    tenfold("a keystroke of \"prompt b\", by lists", 400, keystroke_among);
    let paragraph = "the wolf *walks* by night\n";
    tenfold("importing one paragraph, by bytes", 350_000, |bytes| import_of(paragraph, bytes));
    tenfold("importing nothing but [[, by bytes", 100_000, |bytes| import_of("[[", bytes));
}

/// Anne rolls over and over, through her own client, for as long as the GM's line takes.
fn rolls_during(hub: &Served, line: &str) {
    let mut anne = hub.client("Anne").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keys = anne.stdin.take().unwrap();
    let mut said = BufReader::new(anne.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut rolls = 0;
    let mut roll = || {
        rolls += 1;
        let label = format!("for try {rolls} of {}:", anne.id());
        let began = Instant::now();
        writeln!(keys, "roll d6: try {rolls} of {}", anne.id()).unwrap();
        said.find(|line| line.contains(&label)).unwrap();
        began.elapsed()
    };
    roll();

    let began = Instant::now();
    let mut waits = Vec::new();
    std::thread::scope(|scope| {
        let gm = scope.spawn(|| assert!(hub.play("GM", line).accepted));
        while !gm.is_finished() {
            waits.push(roll());
            std::thread::sleep(Duration::from_millis(5));
        }
    });
    waits.sort();
    println!(
        "  it took {:.0?}; {} rolls took {:.1?} at the median and {:.1?} at worst",
        began.elapsed(),
        waits.len(),
        waits[waits.len() / 2],
        waits[waits.len() - 1]
    );
    drop(keys);
    said.for_each(drop);
    anne.wait().unwrap();
}

/// A preview only reads. An import is also written, which is an act like any other.
fn waiting() {
    let hub = Served::start(&[]);
    let vault = vault_in(hub.folder.path(), 2_000);
    for (what, keys) in [("read", " preview=yes"), ("read and written", "")] {
        println!("another seat, while 2000 notes are {what}:");
        rolls_during(&hub, &format!("import {}{keys}", vault.display()));
    }
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let parts: [(&str, fn()); 3] = [("vaults", vaults), ("growth", growth), ("waiting", waiting)];
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            part();
        }
    }
}
