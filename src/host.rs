//! `garou host`: a hub, and a seat at it.

use crate::{
    Outcome,
    awake::Awake,
    own_table::{self, Door, Game, spare_folder},
    seating::{Seating, say, say_on_leaving},
    serve,
};
use garou_client_tui::{Connection, Home, screen::Opening};
use garou_hub::{Hub, Running};
use garou_protocol::Hello;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

#[derive(clap::Args)]
pub struct Args {
    /// The table's file, made if missing and resumed if not [default: a new one in Garou's folder]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub door: Door,
    #[command(flatten)]
    pub seating: Seating,
}

pub async fn run(Args { file, game, door, seating }: Args) -> Outcome {
    let _awake = Awake::keep();
    sit(file, game, Some(door), &seating).await
}

/// Runs the table for as long as its host stays. With no door it is played alone.
pub async fn sit(
    file: Option<PathBuf>,
    mut game: Game,
    door: Option<Door>,
    seating: &Seating,
) -> Outcome {
    let file = &match file {
        Some(file) => file,
        None => game.new_file(seating)?,
    };
    let listen = door.as_ref().map(Door::listen);
    let mut options = game.options(&door.unwrap_or(Door { no_gm: true, ..Door::default() }));
    options.solo = listen.is_none();
    let mut hub = own_table::open(file, &options)?;
    let home = Home::find().ok();
    let rescues = listen_for_rescues(&mut hub);
    let name = seating.name(home.as_ref()).unwrap_or_default();
    let hello = Hello { name, key: Some(hub.key().into()), ..Hello::default() };
    let remarks = hub.remarks().to_vec();
    let resumed = hub.is_resumed();
    let running = Running::start(hub, listen)?;
    let invitation = running.address().is_some().then(|| running.invitation());
    if seating.is_plain() {
        let ways_in = invitation.iter().flat_map(serve::invitation_lines);
        for line in remarks.iter().cloned().chain(ways_in) {
            say(&line);
        }
    } else if let Some(home) = &home {
        home.remember_table(file);
    }
    let connection = Connection::local(running.connect(), hello, home);
    let played = seating.play(connection, Opening { invitation, remarks, resumed }).await;
    running.stop()?;

    say_where_it_is_saved(file, &Vec::from_iter(rescues.try_iter()));
    played
}

/// The table's file was lost while it was hosted.
struct Rescue {
    /// Where it was saved anew, if it could be.
    file: Option<PathBuf>,
    text: String,
}

fn listen_for_rescues(hub: &mut Hub) -> mpsc::Receiver<Rescue> {
    let (sender, rescues) = mpsc::channel();
    hub.on_rescue(spare_folder(), move |file, text| {
        if let Some(file) = file
            && let Ok(home) = Home::find()
        {
            home.remember_table(file);
        }
        let _ = sender.send(Rescue { file: file.map(PathBuf::from), text: text.to_owned() });
    });
    rescues
}

fn say_where_it_is_saved(first_file: &Path, rescues: &[Rescue]) {
    // The screen that said so has gone, and the last rescue may have come after it.
    if let Some(last) = rescues.last() {
        say(&last.text);
    }
    let file = rescues.iter().rev().find_map(|rescue| rescue.file.as_deref()).unwrap_or(first_file);
    say_on_leaving(&format!(
        "The table is saved in {}. To go on with it, run: garou",
        file.display()
    ));
}
