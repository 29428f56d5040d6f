//! Writing the files that the user asks for. None is replaced unasked, and a table never.

use crate::Outcome;
use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

/// How a file is written.
#[derive(Clone, Copy)]
pub struct Saving {
    pub may_replace: bool,
    /// It is then for its owner alone.
    pub has_secrets: bool,
}

/// A pack holds a town's secrets.
pub fn save_pack(path: &Path, pack: &str, may_replace: bool) -> Outcome<()> {
    let saving = Saving { may_replace, has_secrets: true };
    saving.check(path)?;
    saving.write(path, pack)
}

impl Saving {
    pub fn check(self, path: &Path) -> Outcome<()> {
        let why = if path.symlink_metadata().is_err() {
            return Ok(());
        } else if is_part_of_a_table(path) {
            "holds a table, which is never replaced. Choose another name"
        } else if !self.may_replace {
            "exists already. Choose another name, or add --force to replace it"
        } else {
            return Ok(());
        };
        Err(format!("{} {why}. Nothing was written.", path.display()).into())
    }

    pub fn write(self, path: &Path, content: &str) -> Outcome<()> {
        self.try_writing(path, content).map_err(|cause| {
            let advice = "Check the folder, its permissions and the room on its disk.";
            format!("{} cannot be written: {cause}. {advice}", path.display()).into()
        })
    }

    fn try_writing(self, path: &Path, content: &str) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            self.make_folder(folder)?;
        }
        self.open(path)?.write_all(content.as_bytes()).inspect_err(|_| {
            if !self.may_replace {
                let _ = fs::remove_file(path);
            }
        })
    }

    /// A vault's file names are secrets too.
    fn make_folder(self, folder: &Path) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        if self.has_secrets {
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        }
        builder.recursive(true).create(folder)
    }

    fn open(self, path: &Path) -> io::Result<File> {
        let mut options = File::options();
        options.write(true).create(true).truncate(true).create_new(!self.may_replace);
        #[cfg(unix)]
        if self.has_secrets {
            use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
            let file = options.mode(0o600).open(path)?;
            // One that is replaced keeps its old permissions. Some disks keep none.
            if path.is_file() {
                let _ = file.set_permissions(fs::Permissions::from_mode(0o600));
            }
            return Ok(file);
        }
        options.open(path)
    }
}

/// A table's own file, or one that its hub keeps beside it.
fn is_part_of_a_table(path: &Path) -> bool {
    let is_database = |path: &Path| {
        let mut start = [0; 15];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && &start == b"SQLite format 3"
    };
    let name = path.to_string_lossy();
    let mut tables =
        ["", "-wal", "-shm", "-lock"].into_iter().filter_map(|end| name.strip_suffix(end));
    tables.any(|table| is_database(Path::new(table)))
}
