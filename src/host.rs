//! `garou host`: a hub, and a seat at it.

use crate::{
    Outcome,
    awake::Awake,
    own_table::{self, Door, Game, spare_folder},
    seating::{Seating, say, say_on_leaving},
    serve,
};
use garou_client_tui::{Connection, Home, screen::Opening};
use garou_hub::Running;
use garou_protocol::Hello;
use std::path::PathBuf;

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
    let file = &file.map_or_else(|| game.new_file(seating), Ok)?;
    let listen = door.as_ref().map(Door::listen);
    let mut options = game.options(&door.unwrap_or(Door { no_gm: true, ..Door::default() }));
    options.solo = listen.is_none();
    let mut hub = own_table::open(file, &options)?;
    let home = Home::find().ok();
    let (moved, moves) = std::sync::mpsc::channel();
    hub.on_rescue(spare_folder(), move |file, text| {
        file.zip(Home::find().ok()).into_iter().for_each(|(file, home)| home.remember_table(file));
        let _ = moved.send((file.map(PathBuf::from), text.to_owned()));
    });
    let name = seating.name(home.as_ref()).unwrap_or_default();
    let hello = Hello { name, key: Some(hub.key().into()), ..Hello::default() };
    let remarks = hub.remarks().to_vec();
    let resumed = hub.is_resumed();
    let running = Running::start(hub, listen)?;
    let invitation = running.address().map(|_| running.invitation());
    if seating.is_plain() {
        let ways_in = invitation.iter().flat_map(serve::invitation_lines);
        remarks.iter().cloned().chain(ways_in).for_each(|line| say(&line));
    } else if let Some(home) = &home {
        home.remember_table(file);
    }
    let connection = Connection::local(running.connect(), hello, home);
    let played = seating.play(connection, Opening { invitation, remarks, resumed }).await;
    running.stop()?;
    // The screen that said so has gone, and the last move may have come after it.
    let moves = Vec::from_iter(moves.try_iter());
    moves.last().into_iter().for_each(|(_, text)| say(text));
    let file = moves.iter().rev().find_map(|(file, _)| file.as_ref()).unwrap_or(file);
    say_on_leaving(&format!(
        "The table is saved in {}. To go on with it, run: garou",
        file.display()
    ));
    played
}
