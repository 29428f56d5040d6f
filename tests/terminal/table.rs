//! A served table, and the evenings that the tests start from.

use crate::laptop::{F2, Laptop, SMALL, Size, program, signal};
use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

/// Each line is `SEAT> LINE`.
pub const TOWN: &str = include_str!("town.txt");

pub struct Table {
    folder: tempfile::TempDir,
    hub: Child,
    pub address: String,
    pub code: String,
    pub key: String,
}

pub fn garou(home: &Path) -> Command {
    let mut command = Command::new(program());
    command.env("GAROU_HOME", home).env("GAROU_NO_MDNS", "1").stdout(Stdio::piped());
    command
}

struct Served {
    hub: Child,
    /// What `--json` prints.
    details: serde_json::Value,
}

fn serve(folder: &Path, address: &str, flags: &[&str]) -> Served {
    let mut command = garou(folder);
    command.arg("serve").arg(folder.join("table.garou")).args(flags);
    command.args([
        "--listen",
        address,
        "--json",
        "--seed",
        "7",
        "--title",
        "Full moon at Valcreux",
    ]);
    let mut hub = command.spawn().unwrap();
    let mut line = String::new();
    BufReader::new(hub.stdout.take().unwrap()).read_line(&mut line).unwrap();
    Served { hub, details: serde_json::from_str(&line).unwrap() }
}

/// What came of a program that has ended.
pub struct Ran {
    /// Everything that it wrote, with its errors last.
    pub output: String,
    /// It succeeded, so no line was refused.
    pub accepted: bool,
}

/// Runs a plain client to its end.
pub fn piped(home: &Path, arguments: &[&str], input: &[u8]) -> Ran {
    fed(garou(home).args(arguments), input)
}

pub fn fed(command: &mut Command, input: &[u8]) -> Ran {
    let mut client = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A client that is turned away reads nothing.
    let _ = client.stdin.take().unwrap().write_all(input);
    let ended = client.wait_with_output().unwrap();
    let output = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
    Ran { output, accepted: ended.status.success() }
}

impl Table {
    fn laid(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let Served { hub, details } = serve(folder.path(), "127.0.0.1:0", flags);
        let text = |name: &str| details[name].as_str().unwrap().to_owned();
        Self { folder, hub, address: text("address"), code: text("code"), key: text("key") }
    }

    /// A generated one, with no GM.
    pub fn in_a_new_town() -> Self {
        Self::laid(&["--no-gm", "--pack", "new-town"])
    }

    pub fn after(evening: &str) -> Self {
        let table = Self::laid(&[]);
        let lines: Vec<_> = evening.lines().filter_map(|line| line.split_once("> ")).collect();

        for run in lines.chunk_by(|(seat, _), (next_seat, _)| seat == next_seat) {
            let (seat, _) = run[0];
            let script: Vec<&str> = run.iter().map(|(_, line)| *line).collect();
            table.plays(seat, &script.join("\n"));
        }
        table
    }

    pub fn home(&self, seat: &str) -> PathBuf {
        self.folder.path().join(seat)
    }

    pub fn arguments<'a>(&'a self, seat: &'a str) -> Vec<&'a str> {
        let mut arguments = vec!["join", &self.address, "--name", seat];
        arguments.extend(if seat == "GM" { ["--key", &self.key] } else { ["--code", &self.code] });
        arguments
    }

    /// Through a plain client. Every line must be accepted.
    #[track_caller]
    pub fn plays(&self, seat: &str, lines: &str) -> String {
        let Ran { output, accepted } =
            piped(&self.home(seat), &self.arguments(seat), lines.as_bytes());
        assert!(accepted, "{seat}> {lines}\n{output}");
        output
    }

    /// At the full screen, with the curtain open and the arrival's notices closed.
    pub fn sit(&self, seat: &str, size: Size) -> Laptop {
        let mut laptop = Laptop::start(&self.home(seat), size, &self.arguments(seat), &[]);
        laptop.sees("seeded");
        if seat == "GM" {
            laptop.sees("Curtain drawn").keys(F2).sees("Ctrl+X hides secrets");
        }
        laptop.keys("⎋").loses("seeded");
        laptop
    }

    pub fn sit_plain(&self, seat: &str) -> Laptop {
        let arguments = [self.arguments(seat), vec!["--plain"]].concat();
        let mut laptop = Laptop::start(&self.home(seat), SMALL, &arguments, &[]);
        laptop.sees("You are");
        laptop
    }

    /// The table's file, as a stopped hub leaves it.
    pub fn back_up(&mut self) -> Vec<u8> {
        self.stop();
        let copy = std::fs::read(self.folder.path().join("table.garou")).unwrap();
        self.restart();
        copy
    }

    pub fn restore(&mut self, backup: Vec<u8>) {
        self.stop();
        std::fs::write(self.folder.path().join("table.garou"), backup).unwrap();
        self.restart();
    }

    /// Stops the hub, and hosts a copy of its file at the same address.
    pub fn move_to_a_copy(&mut self) {
        self.stop();
        let file = self.folder.path().join("table.garou");
        let original = tempfile::NamedTempFile::new_in(self.folder.path()).unwrap();
        let (_, original) = original.keep().unwrap();
        std::fs::rename(&file, &original).unwrap();
        std::fs::copy(original, file).unwrap();
        self.restart();
    }

    fn stop(&mut self) {
        signal(self.hub.id(), "TERM");
        assert!(self.hub.wait().unwrap().success());
    }

    pub fn crash(&mut self) {
        let _ = self.hub.kill();
        let _ = self.hub.wait();
    }

    pub fn restart(&mut self) {
        self.hub = serve(self.folder.path(), &self.address, &[]).hub;
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.crash();
    }
}
