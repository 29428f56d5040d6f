//! The folder where tables, seat tokens, the player's name and their history are kept.

use crate::{error::Error, words::folded};
use std::{
    collections::BTreeSet,
    fs, io,
    io::Write,
    path::{Path, PathBuf},
};

const HISTORY_LINES: usize = 100;

/// `GAROU_HOME`, or the platform's data folder.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Result<Self, Error> {
        let chosen = std::env::var_os("GAROU_HOME").filter(|folder| !folder.is_empty());
        let usual = || Some(directories::ProjectDirs::from("", "", "garou")?.data_dir().to_owned());
        chosen.map(PathBuf::from).or_else(usual).map(Self).ok_or(Error::NoHome)
    }

    /// Where tables go when no file is named. The folder is made if it is missing.
    pub fn tables(&self) -> io::Result<PathBuf> {
        let folder = self.0.join("tables");
        make_private_folder(&folder)?;
        Ok(folder)
    }

    /// Where a backup of each evening goes, wherever its table is.
    pub fn backups(&self) -> PathBuf {
        self.0.join("backups")
    }

    /// The tables that are kept here, and those elsewhere that have been hosted from here.
    pub fn table_files(&self) -> BTreeSet<PathBuf> {
        let files = |folder| fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        let inside = files("tables").map(|entry| entry.path());
        let inside = inside.filter(|file| file.extension().is_some_and(|end| end == "garou"));
        let elsewhere =
            files("elsewhere").filter_map(|entry| read(&entry.path()).map(PathBuf::from));
        inside.chain(elsewhere).filter_map(|file| file.canonicalize().ok()).collect()
    }

    /// Puts a table on the start screen, wherever its file is. Failing to does no other harm.
    pub fn remember_table(&self, file: &Path) {
        if let Some(file) = file.canonicalize().ok().as_deref().and_then(Path::to_str) {
            let _ = replace(&self.0.join("elsewhere").join(format!("{:016x}", fnv(file))), file);
        }
    }

    /// True once for each topic, for what needs saying only once.
    pub fn is_first_time(&self, topic: &str) -> bool {
        let file = self.0.join("said").join(topic);
        !file.exists() && replace(&file, "yes").is_ok()
    }

    /// The name last played under.
    pub fn name(&self) -> Option<String> {
        read(&self.0.join("name"))
    }

    pub(crate) fn remember_name(&self, name: &str) {
        // Without it the name is only asked for again.
        let _ = replace(&self.0.join("name"), name);
    }

    pub(crate) fn token(&self, table: &str, name: &str) -> Option<String> {
        read(&self.seat_file(table, name, "token"))
    }

    /// The certificate that a table had when it gave this computer a seat.
    pub(crate) fn pin(&self, table: &str) -> Option<String> {
        read(&self.pin_file(table))
    }

    pub(crate) fn keep_pin(&self, table: &str, pin: &str) -> io::Result<()> {
        replace(&self.pin_file(table), pin)
    }

    /// The certificate of the table that a code has opened.
    pub(crate) fn pin_of_code(&self, code: &str) -> Option<String> {
        read(&self.pin_file(code).with_extension("code"))
    }

    pub(crate) fn keep_pin_of_code(&self, code: &str, pin: &str) -> io::Result<()> {
        replace(&self.pin_file(code).with_extension("code"), pin)
    }

    /// Which copy of a table this computer last sat at.
    pub(crate) fn copy(&self, table: &str) -> Option<String> {
        read(&self.pin_file(table).with_extension("copy"))
    }

    pub(crate) fn keep_copy(&self, table: &str, copy: &str) -> io::Result<()> {
        replace(&self.pin_file(table).with_extension("copy"), copy)
    }

    fn pin_file(&self, table: &str) -> PathBuf {
        self.0.join("pins").join(format!("{:016x}", fnv(table)))
    }

    /// What stands in for a new seat's token, in case its first welcome is lost.
    pub(crate) fn claim(&self, table: &str, name: &str) -> Option<String> {
        let file = self.seat_file(table, name, "claim");
        let claim = read(&file).unwrap_or_else(|| format!("{:032x}", rand::random::<u128>()));
        replace(&file, &claim).ok().map(|()| claim)
    }

    /// A seat is kept under its present name alone, since a former one may be somebody else's next.
    pub(crate) fn keep_token(&self, table: &str, name: &str, token: &str) -> io::Result<()> {
        let file = self.seat_file(table, name, "token");
        replace(&file, token)?;
        remove(&file.with_extension("claim"))?;
        for former in self.token_files(token).into_iter().filter(|former| *former != file) {
            let history = former.with_extension("history");
            // It is absent until a line has been played.
            let _ = fs::rename(history, file.with_extension("history"));
            if self.name().is_some_and(|last| self.seat_file(table, &last, "token") == former) {
                self.remember_name(name);
            }
            remove(&former)?;
        }
        Ok(())
    }

    /// Deletes a seat's token and history, under every name that they were kept under.
    pub(crate) fn forget_seat(&self, table: &str, name: &str, token: &str) -> io::Result<()> {
        self.forget_history(table, name)?;
        for file in self.token_files(token) {
            // The token goes even if its history cannot.
            let history_removed = remove(&file.with_extension("history"));
            remove(&file)?;
            history_removed?;
        }
        Ok(())
    }

    pub(crate) fn forget_history(&self, table: &str, name: &str) -> io::Result<()> {
        remove(&self.seat_file(table, name, "history"))
    }

    fn token_files(&self, token: &str) -> Vec<PathBuf> {
        let files = fs::read_dir(self.0.join("seats")).into_iter().flatten().flatten();
        let holds_it = |file: &PathBuf| {
            file.extension().is_some_and(|end| end == "token")
                && read(file).as_deref() == Some(token)
        };
        files.map(|entry| entry.path()).filter(holds_it).collect()
    }

    pub(crate) fn history(&self, table: &str, name: &str) -> Vec<String> {
        let text = read(&self.seat_file(table, name, "history")).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// Only for lines that everybody at the table could see.
    pub(crate) fn keep_in_history(&self, table: &str, name: &str, line: &str) {
        let mut lines = self.history(table, name);
        lines.retain(|kept| kept != line);
        lines.push(line.into());
        let text = lines[lines.len().saturating_sub(HISTORY_LINES)..].join("\n");
        // A convenience is not worth interrupting the game for.
        let _ = replace(&self.seat_file(table, name, "history"), &text);
    }

    /// One file to a seat, so that clients never contend. Its name is a hash, because both parts
    /// come from the network.
    fn seat_file(&self, table: &str, name: &str, extension: &str) -> PathBuf {
        let stem = format!("{:016x}-{:016x}", fnv(table), fnv(&folded(name)));
        self.0.join("seats").join(stem).with_extension(extension)
    }
}

/// FNV-1a. The standard library's hash may change between versions, which would lose every seat.
fn fnv(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

fn read(file: &Path) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Readers see the old file or the new one, whole. Temporary files are their owner's alone.
fn replace(file: &Path, text: &str) -> io::Result<()> {
    if read(file).as_deref() == Some(text) {
        return Ok(());
    }
    let folder = file.parent().expect("every file is joined onto the home folder");
    make_private_folder(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    // Windows will not replace a file while another client, or a virus scanner, has it open.
    let retries = if cfg!(windows) { 40 } else { 0 };
    for _ in 0..retries {
        match draft.persist(file) {
            Ok(_) => return Ok(()),
            Err(refused) => draft = refused.file,
        }
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    draft.persist(file)?;
    Ok(())
}

fn remove(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn make_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clients_that_write_at_once_keep_every_token() {
        let folder = tempfile::tempdir().unwrap();
        let home = &Home(folder.path().join("new"));
        std::thread::scope(|scope| {
            for seat in 0..16 {
                let name = format!("Émile {}", seat % 4);
                scope.spawn(move || home.keep_token("../../table", &name, &name).unwrap());
            }
        });
        for seat in 0..4 {
            let token = home.token("../../table", &format!("emile {seat}"));
            assert_eq!(token, Some(format!("Émile {seat}")));
        }
        assert_eq!(home.token("another table", "emile 0"), None);
        assert_eq!(fs::read_dir(home.0.join("seats")).unwrap().count(), 4);
    }

    #[test]
    fn a_seat_is_forgotten_under_every_name_and_no_other_seat_is() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        for (name, token) in [("Alex", "one"), ("Alexandra", "one"), ("Bruno", "two")] {
            replace(&home.seat_file("t", name, "token"), token).unwrap();
            home.keep_in_history("t", name, "say hello");
        }
        home.forget_seat("t", "Alexandra", "one").unwrap();
        assert_eq!(fs::read_dir(home.0.join("seats")).unwrap().count(), 2);
        assert_eq!(home.token("t", "Bruno").as_deref(), Some("two"));
    }

    #[cfg(unix)]
    #[test]
    fn a_token_is_for_its_owner_alone() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let home = Home(folder.path().into());
        home.keep_token("t", "Anne", "x").unwrap();
        let file = fs::metadata(home.seat_file("t", "Anne", "token")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
}
