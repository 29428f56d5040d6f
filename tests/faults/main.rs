//! Garou under faults: lost links, kills, bad disks and files, rude clients and senseless hubs.
//!
//! Each long trial is one of these tests at a larger size; `docs/reliability.md` has the commands.

#[path = "../harness/mod.rs"]
mod harness;

mod dice;
mod growth;
mod nonsense;
mod returning;
mod simulator;

// These need `prlimit`, `/proc`, and a loopback with many addresses.
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
mod keeping;
#[cfg(target_os = "linux")]
mod kills;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod rude;
#[cfg(target_os = "linux")]
mod wire;

/// A trial's size, which an environment variable may change.
fn size(variable: &str, quick: u64) -> u64 {
    std::env::var(variable).map_or(quick, |text| text.parse().expect("a size is a whole number"))
}

/// One of the files that lie beside a table, such as its `-wal`.
#[cfg(target_os = "linux")]
fn beside(table: &std::path::Path, suffix: &str) -> std::path::PathBuf {
    format!("{}{suffix}", table.display()).into()
}
