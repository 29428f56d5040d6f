//! Paths beside a table, and copies of it that a kill leaves whole or absent.

use rusqlite::Connection;
use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

/// Copying a table often widens its permissions. Some disks keep none, which is no reason to stop.
pub fn make_private(table: &Path) {
    #[cfg(unix)]
    for suffix in ["", "-wal", "-shm"] {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o600);
        let _ = fs::set_permissions(beside(table, suffix), private);
    }
    #[cfg(not(unix))]
    let _ = table;
}

/// Tells a file from another that has taken its name. Windows lets nothing take an open file's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileIdentity {
    device: u64,
    pub inode: u64,
}

#[cfg(unix)]
pub fn identity(file: &fs::Metadata) -> FileIdentity {
    use std::os::unix::fs::MetadataExt;
    FileIdentity { device: file.dev(), inode: file.ino() }
}

#[cfg(not(unix))]
pub fn identity(file: &fs::Metadata) -> FileIdentity {
    FileIdentity { device: 0, inode: file.is_file().into() }
}

#[derive(Clone, Copy)]
pub struct Glance {
    pub identity: FileIdentity,
    pub bytes: u64,
}

/// A file's [`identity`] and length. Linux is not asked for its times: once they have been read, it
/// stamps the next write afresh, and the sync that follows takes a third longer.
pub fn glance_at(path: &Path) -> Option<Glance> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
        if let Ok(found) = statx(CWD, path, AtFlags::empty(), StatxFlags::INO | StatxFlags::SIZE) {
            let device = makedev(found.stx_dev_major, found.stx_dev_minor);
            let identity = FileIdentity { device, inode: found.stx_ino };
            return Some(Glance { identity, bytes: found.stx_size });
        }
    }
    let found = fs::metadata(path).ok()?;
    Some(Glance { identity: identity(&found), bytes: found.len() })
}

pub fn has_bytes(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.len() > 0 || !found.is_file())
}

/// Writes and syncs a whole copy of a table, which only its owner can read.
pub fn copy_into(sql: &Connection, copy: &Path) -> Result<(), crate::error::Cause> {
    for stale in ["", "-journal"] {
        let _ = fs::remove_file(beside(copy, stale));
    }
    let file = create_private(copy)?;
    sql.execute("VACUUM INTO ?", [copy.to_str().ok_or("its name is not valid text")?])?;
    Ok(file.sync_all()?)
}

pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    #[cfg(unix)]
    if let Some(folder) = to.parent() {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Where a table is saved once another file has taken its name: `town-rescued.garou`, and then
/// `town-rescued-2.garou`.
pub fn rescue_names(table: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = table.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.split("-rescued").next().unwrap_or_default().to_owned();
    (1..).map(move |number| match number {
        1 => table.with_file_name(format!("{stem}-rescued.garou")),
        _ => table.with_file_name(format!("{stem}-rescued-{number}.garou")),
    })
}

#[cfg(unix)]
pub(super) fn is_hard_linked(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.nlink() > 1)
}
