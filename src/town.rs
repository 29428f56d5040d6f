//! `garou town`: a new town, as a pack.

use crate::{Outcome, export::print, saving::save_pack};
use garou_packs::{Size, TownWish};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The same seed gives the same town
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many PCs it is to keep busy [default: 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    #[arg(long, value_parser = ["small", "usual", "large"], default_value = "usual")]
    size: String,
    /// Build it from these parts, for a setting of your own
    #[arg(long, value_name = "FILE")]
    parts: Option<PathBuf>,
    /// Write it to this file [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut wish = TownWish::default();
    wish.seed = args.seed;
    wish.players = args.players;
    wish.parts = args.parts;
    wish.size = match &*args.size {
        "small" => Size::Small,
        "large" => Size::Large,
        _ => Size::Usual,
    };
    let town = garou_packs::new_town(&wish)?;
    let Some(path) = args.output else { return print(&town) };
    let shown = path.display();
    save_pack(&path, &town, args.force)?;
    print(&format!(
        "Wrote {shown}, proved fair. Reading it spoils it. Play it with: garou solo --pack {shown}\n"
    ))
}
