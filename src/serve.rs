//! `garou serve`: a hub with no screen.

use crate::{
    Outcome,
    awake::Awake,
    own_table::{self, Door, Game, spare_folder},
    seating::{say, stop_signal},
};
use garou_client_tui::{
    safe,
    screen::{Look, printable_qr},
};
use garou_hub::Running;
use garou_protocol::{Invitation, WayIn};
use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    thread,
    time::Duration,
};
use tokio::sync::watch;

#[derive(clap::Args)]
pub struct Args {
    /// The table's file, made if missing and resumed if not
    file: PathBuf,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    door: Door,
    /// Print the address, code and key as one line of JSON, and again whenever the code changes
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Outcome {
    let stop = stop_signal()?;
    // Asking switches escape codes on. Until then an older console prints them as they are.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    // First, because a child that is still starting shares the table's lock, and outlives a kill.
    let _awake = Awake::keep();
    let mut hub = own_table::open(&args.file, &args.game.options(&args.door))?;
    hub.on_rescue(spare_folder(), |_, text| say(text));
    for remark in hub.remarks() {
        say(remark);
    }
    let key = hub.key().to_owned();
    let (changed, mut changes) = watch::channel(None);
    hub.on_new_code(move |invitation| _ = changed.send(Some(invitation)));
    let running = Running::start(hub, Some(args.door.listen()))?;
    let invitation = running.invitation();

    let as_json = |code: Option<String>| {
        serde_json::json!({"address": running.address(), "code": code, "key": key}).to_string()
    };
    if args.json {
        print([as_json(invitation.code)]);
    } else {
        show_the_ways_in(invitation, &key, changes.clone());
    }

    let tell_of_new_codes = async {
        while changes.changed().await.is_ok() {
            let Some(invitation) = changes.borrow().clone() else { continue };
            if args.json {
                print([as_json(invitation.code)]);
            } else {
                print(after_a_change(&invitation));
            }
        }
    };
    tokio::select! {
        () = stop => {}
        () = tell_of_new_codes => {}
        () = running.ended() => {}
    }
    running.stop()?;
    Ok(ExitCode::SUCCESS)
}

fn show_the_ways_in(
    invitation: Invitation,
    key: &str,
    changes: watch::Receiver<Option<Invitation>>,
) {
    let for_the_host = format!("Keep this to yourself. The host's seat: garou join --key {key}");
    let has_a_screen = io::stdout().is_terminal();
    if has_a_screen && io::stdin().is_terminal() {
        // Friends lean in to scan this screen, so the key is not on it unasked.
        print(one_way(&invitation, 0));
        thread::spawn(move || answer_the_keyboard(&invitation, &changes, &for_the_host));
        return;
    }

    let mut lines = safe_lines(&invitation);
    if has_a_screen && let Some(way) = invitation.ways.first() {
        lines.extend(square(way));
    }
    lines.push(for_the_host);
    print(lines);
}

/// The table runs on even if nobody is reading.
fn print(lines: impl IntoIterator<Item = String>) {
    let _ = writeln!(io::stdout(), "{}", Vec::from_iter(lines).join("\n"));
}

fn safe_lines(invitation: &Invitation) -> Vec<String> {
    invitation_lines(invitation).iter().map(|line| safe(line).into_owned()).collect()
}

fn square(way: &WayIn) -> Vec<String> {
    printable_qr(&way.qr, Look::from_environment())
}

/// One address and its QR code. The table's code comes last, where 24 rows keep it in sight.
fn one_way(invitation: &Invitation, at: usize) -> Vec<String> {
    let ways = Vec::from_iter(invitation.ways.get(at).cloned());
    let count = invitation.ways.len();
    let square = ways.first().map(square).unwrap_or_default();
    let mut lines = safe_lines(&Invitation { ways, ..invitation.clone() });
    let mut code = lines.remove(1);
    code += "   Type key for the host's seat.";
    if count > 1 {
        code += &format!("   Enter: next address ({} of {count})", at + 1);
    }
    lines.extend(square.into_iter().chain([code]));
    lines
}

fn after_a_change(invitation: &Invitation) -> Vec<String> {
    let ways =
        if io::stdout().is_terminal() { one_way(invitation, 0) } else { safe_lines(invitation) };
    [vec!["The code has changed.".into()], ways].concat()
}

/// "key" shows the key, and any other line the next address.
fn answer_the_keyboard(
    first: &Invitation,
    changes: &watch::Receiver<Option<Invitation>>,
    for_the_host: &str,
) {
    // A background job that reads its terminal is stopped, table and all. This makes it an error.
    #[cfg(unix)]
    if nix::sys::signal::SigSet::from(nix::sys::signal::SIGTTIN).thread_block().is_err() {
        return;
    }
    let mut at = 0;
    for line in io::stdin().lines() {
        match line {
            Ok(line) if line.trim().eq_ignore_ascii_case("key") => print([for_the_host.into()]),
            Ok(_) => {
                let invitation = changes.borrow().clone().unwrap_or_else(|| first.clone());
                at = (at + 1) % invitation.ways.len().max(1);
                print(one_way(&invitation, at));
            }
            // It may yet be brought to the foreground.
            Err(_) => thread::sleep(Duration::from_secs(1)),
        }
    }
}

/// How friends get in, in words: the title, the code, and then the ways.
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
