//! `garou pack`: the built-in packs, and checking one's own.

use crate::{Outcome, export::print};

#[derive(clap::Subcommand)]
pub enum Args {
    /// List the built-in packs
    List,
    /// Print a pack as TOML, ready to edit
    Show {
        #[arg(value_name = "NAME|FILE")]
        pack: String,
    },
    /// Say what a pack holds, or what is wrong with it
    Check {
        #[arg(value_name = "FILE|NAME")]
        pack: String,
    },
    /// Say whether a town can be solved and saved, without spoiling it
    Prove {
        #[arg(value_name = "FILE|NAME")]
        pack: String,
        /// How many PCs there are [default: 1]
        #[arg(long, value_name = "N")]
        players: Option<usize>,
        /// Print lines that play the best night, which spoils it
        #[arg(long)]
        lines: bool,
    },
}

pub fn run(args: Args) -> Outcome {
    print(&match args {
        Args::List => {
            let packs = garou_packs::packs();
            let width = packs.iter().map(|pack| pack.name.len()).max().unwrap_or(0);
            packs.iter().map(|pack| format!("{:width$}  {}\n", pack.name, pack.about)).collect()
        }
        // A file that has not been checked may hold anything.
        Args::Show { pack } => (garou_packs::show_pack(&pack)?.lines())
            .map(|line| format!("{}\n", garou_client_tui::safe(&line.replace('\t', "    "))))
            .collect(),
        Args::Prove { pack, players, lines } => garou_packs::prove_pack(&pack, players, lines)?,
        Args::Check { pack } => garou_packs::check_pack(&pack)?,
    })
}
