//! `garou serve`: a hub with no screen.

use crate::{
    Outcome,
    own_table::{Awake, Door, Game},
    seating::stop_signal,
};
use garou_client_tui::{
    safe,
    screen::{Look, printable_qr},
};
use garou_hub::{Hub, Running};
use garou_protocol::Invitation;
use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

#[derive(clap::Args)]
pub struct Args {
    /// The table's file, made if missing and resumed if not
    file: PathBuf,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    door: Door,
    /// Print the address, code and key as one line of JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Outcome {
    let stop = stop_signal()?;
    // First, because a child that is still starting shares the table's lock, and outlives a kill.
    let _awake = Awake::keep();
    let hub = Hub::open(&args.file, &args.game.options(&args.door))?;
    for remark in hub.remarks() {
        let _ = writeln!(io::stderr(), "{remark}");
    }
    let key = hub.key().to_owned();
    let running = Running::start(hub, Some(args.door.listen()))?;
    let invitation = running.invitation();
    let text = if args.json {
        serde_json::json!({"address": running.address(), "code": invitation.code, "key": key})
            .to_string()
    } else {
        let mut lines: Vec<_> =
            invitation_lines(&invitation).iter().map(|line| safe(line).into_owned()).collect();
        if let Some(way) = invitation.ways.first().filter(|_| io::stdout().is_terminal()) {
            lines.extend(printable_qr(&way.qr, Look::from_environment()));
        }
        lines.push(format!("Keep this to yourself. The host's seat: garou join --key {key}"));
        lines.join("\n")
    };
    // The table runs on even if nobody is reading.
    let _ = writeln!(io::stdout(), "{text}");
    stop.await;
    running.stop()?;
    Ok(ExitCode::SUCCESS)
}

/// How friends get in, in words.
pub fn invitation_lines(invitation: &Invitation) -> Vec<String> {
    let mut lines = vec![format!("Hosting {}.", invitation.title)];
    lines.push(match &invitation.code {
        Some(code) => format!("Code: {code}"),
        None => "The table is open: no code is needed.".into(),
    });
    if invitation.announced {
        lines.push("Friends type: garou join".into());
    }
    for way in &invitation.ways {
        lines.push(format!("By address: garou join {}   In a browser: {}", way.address, way.url));
    }
    lines
}
