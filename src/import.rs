//! `garou import`: notes, as a pack.

use crate::{Outcome, export::print, saving::save_pack, seating::say};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A Markdown or CSV file, or a folder of them
    path: PathBuf,
    /// Write the pack to this file [default: print it]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Hide only what is marked secret [default: all that is not marked public]
    #[arg(long)]
    public: bool,
}

pub fn run(Args { path, output, force, public }: Args) -> Outcome {
    let (pack, remarks) = if public {
        garou_packs::import_notes_as_public(&path)?
    } else {
        garou_packs::import_notes(&path)?
    };
    for remark in &remarks {
        say(remark);
    }
    let Some(output) = output else { return print(&pack) };
    save_pack(&output, &pack, force)?;
    print(&format!("Saved as {}\n", output.display()))
}
