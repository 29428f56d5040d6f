//! Importing a vault, through the real binary: `cargo bench --bench notes`.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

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

fn main() {
    for count in [200, 2_000] {
        let folder = tempfile::tempdir().unwrap();
        let vault = folder.path().join("vault");
        std::fs::create_dir(&vault).unwrap();
        (0..count).for_each(|number| {
            std::fs::write(vault.join(format!("Person {number}.md")), note(number, count)).unwrap()
        });
        let import = format!("import {}\n", vault.display());
        for (way, flags, lines) in [
            ("as a pack", vec!["--pack", vault.to_str().unwrap()], ""),
            ("into a running table", vec![], &*import),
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
            let mut said =
                std::io::BufRead::lines(std::io::BufReader::new(hub.stdout.as_mut().unwrap()))
                    .map(Result::unwrap);
            assert!(
                said.by_ref()
                    .take_while(|line| !line.contains("the end"))
                    .any(|line| line.contains("Owes money"))
            );
            let (taken, status) = (
                began.elapsed(),
                std::fs::read_to_string(format!("/proc/{}/status", hub.id())).unwrap_or_default(),
            );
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
