//! What `host`, `serve` and `solo` share: a table's flags and its file.

use crate::{Outcome, seating::Seating};
use garou_client_tui::{Home, mdns_allowed};
use garou_hub::{Hub, Listen, Options};
use std::{
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
};

#[derive(clap::Args, Default)]
pub struct Game {
    /// The title of a new table
    #[arg(long)]
    pub title: Option<String>,
    /// The game: a name from `garou pack list`, or a file [default: loop-garou]
    #[arg(long, value_name = "NAME|FILE")]
    pub pack: Option<String>,
    /// Put --pack's notes on the table, but for what they mark secret
    #[arg(long, requires = "pack")]
    pub public: bool,
    /// Make the dice repeatable; every seat is told
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(clap::Args, Default)]
pub struct Door {
    /// Listen on this address, for anybody who can reach it; port 0 picks one [default: every
    /// interface, for local networks only]
    #[arg(long, value_name = "ADDR", value_parser = socket_address)]
    pub listen: Option<SocketAddr>,
    /// Do not announce the table on the network
    #[arg(long)]
    pub no_mdns: bool,
    /// Share the GM's duties among everybody
    #[arg(long)]
    pub no_gm: bool,
    /// Let anybody in with no table code, until the hub stops
    #[arg(long)]
    pub open: bool,
}

impl Game {
    pub fn options(&self, door: &Door) -> Options {
        Options {
            title: self.title.clone(),
            pack: self.pack.clone(),
            seed: self.seed,
            no_gm: door.no_gm,
            open: door.open,
            public: self.public,
            solo: false,
        }
    }

    /// A file in the home folder that no table has yet. A table with no title is named for its
    /// host, or else for its pack.
    pub fn new_file(&mut self, seating: &Seating) -> Outcome<PathBuf> {
        let home = Home::find()?;
        let folder = home.tables().map_err(|cause| {
            format!("Garou cannot make its folder: {cause}. Set GAROU_HOME, or name a file.")
        })?;
        let stand_in = || match seating.name(Some(&home)) {
            Some(name) => format!("{name}'s table"),
            None => title_from_pack(self.pack.as_deref().unwrap_or("loop-garou")),
        };
        let title = self.title.get_or_insert_with(stand_in).to_lowercase();
        let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").chars().take(40).collect();
        let stem = if stem.is_empty() { "table" } else { &stem };
        let mut files = (1..).map(|number| folder.join(format!("{stem}-{number}.garou")));
        // The backups of a table that has gone missing are its way back, and keep its name.
        let is_free =
            |file: &PathBuf| !file.exists() && !file.with_extension("garou-backup-1").exists();
        Ok(files.find(is_free).expect("the numbers never end"))
    }
}

impl Door {
    pub fn listen(&self) -> Listen {
        Listen { address: self.listen, announce: !self.no_mdns && mdns_allowed() }
    }
}

/// Opens a table whose evenings are backed up in Garou's own folder.
pub fn open(file: &Path, options: &Options) -> Outcome<Hub> {
    let mut hub = Hub::open(file, options)?;
    if let Ok(home) = Home::find() {
        hub.keep_evenings_in(home.backups());
    }
    Ok(hub)
}

/// Where a table is saved if its own folder goes while it is hosted.
pub fn spare_folder() -> Option<PathBuf> {
    Home::find().ok()?.tables().ok()
}

/// `packs/saint-aubrac.toml` gives "Saint Aubrac table".
fn title_from_pack(pack: &str) -> String {
    let stem = Path::new(pack).file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().take(24).collect();
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        Some(format!("{}{} ", letters.next()?.to_uppercase(), letters.as_str()))
    };
    stem.split(|c: char| !c.is_alphanumeric()).filter_map(capitalised).collect::<String>() + "table"
}

fn socket_address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replace("localhost", "127.0.0.1");
    let with_default_port = |ip: IpAddr| SocketAddr::new(ip, garou_protocol::DEFAULT_PORT);
    (text.parse().or_else(|_| text.parse().map(with_default_port)))
        .map_err(|_| "write an address such as 192.168.1.20:7613, 0.0.0.0:0 or [::1]:7613")
}
