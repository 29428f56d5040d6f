//! The real binary, on loopback with mDNS off.

use super::Said;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

/// `garou`, keeping its files in `home`.
pub fn garou(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_garou"));
    command.env("GAROU_HOME", home).env("GAROU_NO_MDNS", "1");
    command
}

/// Runs a command to its end on this input.
pub fn fed(command: &mut Command, input: impl Into<Vec<u8>>) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.into();
    // A client that is turned away never reads its input.
    let writer = std::thread::spawn(move || drop(stdin.write_all(&input)));
    let output = child.wait_with_output().unwrap();
    writer.join().unwrap();
    output
}

pub fn said(output: &Output) -> Said {
    let text =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes)).concat();
    Said { accepted: output.status.success(), text }
}

/// A running `garou serve`, in a folder of its own. It is killed when dropped.
pub struct Served {
    pub process: Child,
    pub address: String,
    pub code: Option<String>,
    pub key: String,
    pub file: PathBuf,
    flags: Vec<String>,
    pub folder: tempfile::TempDir,
}

fn serve(home: &Path, file: &Path, listen: &str, flags: &[String]) -> (Child, serde_json::Value) {
    let mut command = garou(home);
    command.arg("serve").arg(file).args(["--listen", listen, "--no-mdns", "--json"]).args(flags);
    let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let mut first_line = String::new();
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut first_line).unwrap();
    (process, serde_json::from_str(&first_line).expect("the hub starts"))
}

impl Served {
    pub fn start(flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("table.garou");
        let flags: Vec<String> = flags.iter().map(|flag| flag.to_string()).collect();
        let (process, ready) = serve(folder.path(), &file, "127.0.0.1:0", &flags);
        let text = |name: &str| ready[name].as_str().map(str::to_owned);
        Self {
            process,
            address: text("address").unwrap(),
            code: text("code"),
            key: text("key").unwrap(),
            file,
            flags,
            folder,
        }
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Kills the hub, and starts it again on another port.
    pub fn crash(&mut self) {
        self.restart_at("127.0.0.1:0");
    }

    pub fn restart_at(&mut self, listen: &str) {
        self.kill();
        let (process, ready) = serve(self.folder.path(), &self.file, listen, &self.flags);
        self.process = process;
        self.address = ready["address"].as_str().unwrap().to_owned();
    }

    /// `garou join --plain`, from a machine of the seat's own. The seat called `GM` has the key.
    pub fn client(&self, seat: &str) -> Command {
        let mut command = garou(&self.folder.path().join(seat));
        command.args(["join", &self.address, "--plain", "--name", seat]);
        match (seat, &self.code) {
            ("GM", _) => command.args(["--key", &self.key]),
            (_, Some(code)) => command.args(["--code", code]),
            (_, None) => &mut command,
        };
        command
    }

    pub fn play(&self, seat: &str, lines: &str) -> Said {
        said(&fed(&mut self.client(seat), format!("{lines}\n")))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
    }
}
