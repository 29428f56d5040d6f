//! `garou solo`: one player and the oracle, with no socket.

use crate::{
    Outcome, host,
    own_table::{Door, Game},
    seating::Seating,
};
use garou_hub::Options;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The story's file, made if missing and resumed if not [default: a new one in Garou's folder]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub seating: Seating,
}

pub async fn run(Args { file, mut game, seating }: Args) -> Outcome {
    let file = file.map_or_else(|| game.new_file(&seating), Ok)?;
    let options = Options { no_gm: true, ..game.options(&Door::default()) };
    host::sit(&file, &options, None, &seating).await
}
