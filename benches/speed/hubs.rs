//! The processes under measurement.

use crate::seats::Seat;
use garou_protocol::Hello;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub struct Server {
    process: Child,
    pub address: String,
    key: Option<String>,
    pub started_in: Duration,
}

/// `GAROU` names another binary than the benchmark's own, such as a release.
fn garou() -> Command {
    let own = || env!("CARGO_BIN_EXE_garou").into();
    let mut command = Command::new(std::env::var_os("GAROU").unwrap_or_else(own));
    command.env("GAROU_NO_MDNS", "1");
    command
}

impl Server {
    /// Returns once the process has printed a line.
    fn start(command: &mut Command, input: &str) -> Self {
        let began = Instant::now();
        let mut first_line = String::new();
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        process.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut first_line).unwrap();
        let ready: serde_json::Value = serde_json::from_str(&first_line).unwrap_or_default();
        let text = |name: &str| ready[name].as_str().map(str::to_owned);
        Self {
            process,
            address: text("address").unwrap_or_default(),
            key: text("key"),
            started_in: began.elapsed(),
        }
    }

    pub fn hub(file: &Path) -> Self {
        let mut serve = garou();
        serve.env("GAROU_HOME", file.with_extension("home"));
        Self::start(
            serve.arg("serve").arg(file).args(["--listen", "127.0.0.1:0", "--json", "--open"]),
            "",
        )
    }

    pub fn relay(log: &Path) -> Self {
        Self::start(Command::new(std::env::current_exe().unwrap()).arg("relay").arg(log), "")
    }

    pub fn plain_client(&self, home: &Path) -> Self {
        Self::start(
            garou().env("GAROU_HOME", home).args([
                "join",
                &self.address,
                "--plain",
                "--name",
                "Idler",
            ]),
            "seats\n",
        )
    }

    /// The GM, then players.
    pub fn seats(&self, count: usize) -> Vec<Seat> {
        self.seats_over(count, false)
    }

    pub fn seats_over(&self, count: usize, tls: bool) -> Vec<Seat> {
        let hello = |number: usize| Hello {
            name: format!("Seat {number}"),
            key: if number == 0 { self.key.clone() } else { None },
            ..Hello::default()
        };
        let mut seats: Vec<Seat> =
            (0..count).map(|number| Seat::connect_over(self, tls).seated(hello(number))).collect();
        for seat in &mut seats {
            seat.catch_up();
        }
        seats
    }

    pub fn watcher(&self) -> Seat {
        Seat::join(self, Hello { watch: true, ..Hello::default() })
    }

    pub fn peak_megabytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))
            .unwrap_or_default();
        let kilobytes = status
            .split_once("VmHWM:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        kilobytes.unwrap_or(f64::NAN) / 1024.0
    }

    pub fn time_on_a_core(&self) -> Duration {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.id()))
            .expect("this part needs Linux");
        let nanoseconds = threads.map(|thread| {
            let schedule =
                std::fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap();
            schedule.split(' ').next().unwrap().parse::<u64>().unwrap()
        });
        Duration::from_nanos(nanoseconds.sum())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
