//! `garou town`: a new town, as a pack.

use crate::{Outcome, export::print};
use garou_hub::{Size, TownWish};
use std::path::{Path, PathBuf};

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
    save(&path, &town)?;
    print(&format!(
        "Wrote {shown}, proved fair. Reading it spoils it. Play it with: garou solo --pack {shown}\n"
    ))
}

/// Writes a pack, over another pack at most.
pub fn save(path: &Path, pack: &str) -> Outcome<()> {
    let (shown, is_a_pack) = (path.display(), path.extension().is_some_and(|end| end == "toml"));
    if !is_a_pack && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Err(format!(
            "{shown} exists, and is not a pack. Name a new file, or one that ends in .toml."
        )
        .into());
    }
    std::fs::write(path, pack).map_err(|cause| {
        format!("{shown} cannot be written: {cause}. Check the folder and its permissions.").into()
    })
}
