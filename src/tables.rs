//! `garou tables`: what is announced on this network.

use crate::Outcome;
use garou_client_tui::{NearbyTable, mdns_allowed, tables_nearby};
use std::{
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

#[derive(clap::Args)]
pub struct Args {
    /// How long to listen
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    wait: Duration,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0 to 3600")
}

pub async fn run(args: Args) -> Outcome {
    let tables = tables_nearby(args.wait).await?;
    if args.json {
        let rows: serde_json::Value = tables.iter().map(as_json).collect();
        writeln!(io::stdout(), "{rows}")?;
        return Ok(ExitCode::SUCCESS);
    }
    for table in &tables {
        writeln!(io::stdout(), "{}  {}", table.label, table.addresses[0])?;
    }
    if tables.is_empty() {
        let cause = if mdns_allowed() {
            "A guest network, a VPN or a firewall can hide them"
        } else {
            "GAROU_NO_MDNS is set, so Garou did not look"
        };
        writeln!(io::stderr(), "No tables nearby. {cause}. \"garou join ADDRESS\" still works.")?;
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(table: &NearbyTable) -> serde_json::Value {
    serde_json::json!({
        "title": table.title,
        "address": table.addresses[0],
        "addresses": table.addresses,
        "id": table.id,
        "label": table.label,
    })
}
