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
pub fn identity(found: &fs::Metadata) -> (u64, u64) {
    #[cfg(unix)]
    return (
        std::os::unix::fs::MetadataExt::dev(found),
        std::os::unix::fs::MetadataExt::ino(found),
    );
    #[cfg(not(unix))]
    return (0, found.is_file().into());
}

/// A file's [`identity`] and length. Linux is not asked for its times: once they have been read, it
/// stamps the next write afresh, and the sync that follows takes a third longer.
pub fn glance_at(path: &Path) -> Option<((u64, u64), u64)> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
        if let Ok(found) = statx(CWD, path, AtFlags::empty(), StatxFlags::INO | StatxFlags::SIZE) {
            return Some((
                (makedev(found.stx_dev_major, found.stx_dev_minor), found.stx_ino),
                found.stx_size,
            ));
        }
    }
    fs::metadata(path).ok().map(|found| (identity(&found), found.len()))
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
    to.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())?;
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
