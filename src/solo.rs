//! `garou solo`: one player and the oracle, with no socket.

use crate::{Outcome, host, own_table::Game, seating::Seating};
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

pub async fn run(Args { file, game, seating }: Args) -> Outcome {
    host::sit(file, game, None, &seating).await
}
