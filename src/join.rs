//! `garou join`: a seat at somebody else's table.

use crate::{
    Outcome,
    seating::{Seating, say_on_leaving, until_stopped},
};
use garou_client_tui::{
    Connection, Destination, Home,
    screen::{self, Ending, Opening},
};
use garou_protocol::Hello;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// A title, HOST, HOST:PORT, [V6]:PORT or a URL [default: choose from the tables nearby]
    table: Option<String>,
    /// The code on the host's screen
    #[arg(long)]
    code: Option<String>,
    /// Take the host's seat, with the key from `garou serve` or `invite key`
    #[arg(long, conflicts_with = "watch")]
    key: Option<String>,
    /// Trust only the hub with this fingerprint, as the host's `invite` shows it
    #[arg(long)]
    fingerprint: Option<String>,
    /// Be a public display, with no seat and no secrets
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    seating: Seating,
}

pub async fn run(Args { table, code, key, watch, fingerprint, seating }: Args) -> Outcome {
    let home = Home::find().ok();
    let name = seating.name(home.as_ref());
    let hello = Hello { name: name.unwrap_or_default(), code, key, watch, ..Hello::default() };
    let way_back = way_back(table.as_deref(), watch);
    let destination = match table {
        None if !seating.is_plain() => {
            let mut terminal = seating.display.terminal()?;
            until_stopped(screen::choose_table(&mut terminal)).await?.flatten()
        }
        table => Some(Destination::find(&table.unwrap_or_default()).await?),
    };
    let Some(mut destination) = destination else { return Ok(ExitCode::FAILURE) };
    destination.fingerprint = fingerprint;
    let exit = seating.play(Connection::remote(destination, hello, home), opening()).await?;
    say_on_leaving(&way_back);
    Ok(exit)
}

/// `None` if the user backed out before they had a seat.
pub async fn from_start_screen(
    destination: Destination,
    seating: &Seating,
) -> Outcome<Option<ExitCode>> {
    let home = Home::find().ok();
    let hello = Hello { name: seating.name(home.as_ref()).unwrap_or_default(), ..Hello::default() };
    let ending =
        seating.play_on_screen(Connection::remote(destination, hello, home), opening()).await?;
    if ending == Some(Ending::NeverSeated) {
        return Ok(None);
    }
    say_on_leaving(&way_back(None, false));
    Ok(Some(ExitCode::SUCCESS))
}

fn way_back(table: Option<&str>, watch: bool) -> String {
    let table = match table {
        None => String::new(),
        Some(bare) if bare.chars().all(|c| c.is_alphanumeric() || ".:-".contains(c)) => {
            format!(" {bare}")
        }
        Some(other) => format!(" \"{other}\""),
    };
    format!("To come back, run: garou join{table}{}", if watch { " --watch" } else { "" })
}

/// Whoever joins as the GM comes to a table that is already running.
fn opening() -> Opening {
    Opening { resumed: true, ..Opening::default() }
}
