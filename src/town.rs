//! `garou town`: a new town, as a pack.

use crate::{Outcome, export::print};
use garou_hub::{Size, TownWish};
use std::{fs::File, io::Write, path::PathBuf};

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
}

pub fn run(args: Args) -> Outcome {
    let mut wish = TownWish::default();
    (wish.seed, wish.players, wish.parts) = (args.seed, args.players, args.parts);
    wish.size = match &*args.size {
        "small" => Size::Small,
        "large" => Size::Large,
        _ => Size::Usual,
    };
    let town = garou_hub::new_town(&wish)?;
    let Some(path) = args.output else { return print(&town) };
    let shown = path.display();
    if garou_hub::summary(&path).is_ok() {
        return Err(format!("{shown} is a table, and was left as it is. Name another file.").into());
    }
    File::create(&path).and_then(|mut file| file.write_all(town.as_bytes())).map_err(|cause| {
        format!("{shown} cannot be written: {cause}. Check the folder and its permissions.")
    })?;
    print(&format!(
        "Wrote {shown}, proved fair. Reading it spoils it. Play it with: garou solo --pack {shown}\n"
    ))
}
