//! Connections to a table's file. One that is not trusted never writes to it on closing.

use super::{Store, Stored};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use std::path::Path;

/// "Grou".
pub(super) const APPLICATION_ID: u32 = 0x4772_6f75;
/// For a new table; an older one keeps its own. An act changes a few small rows, and each costs a
/// whole page of the write-ahead log. Smaller pages split more often, and gain nothing.
pub(super) const PAGE_BYTES: u32 = 2048;

/// Closing it writes nothing to the file, until `trust` is called.
pub(super) fn connect(path: &Path, access: OpenFlags) -> Stored<Store> {
    let sql = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(Store::over(sql))
}

/// Opens a file that nobody can be writing, without the files that SQLite would put beside it.
pub(super) fn connect_on_read_only_disk(path: &Path) -> Stored<Store> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let access = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    connect(Path::new(&format!("file:{escaped}?immutable=1")), access)
}

pub(super) fn connect_to_read(file: &Path) -> Stored<Store> {
    let store = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Every page is read once, so a cache would only add to the hub's memory.
    store.sql.execute_batch("PRAGMA cache_size = -64")?;
    Ok(store)
}

impl Store {
    /// Lets SQLite play its write-ahead log into the file when this connection closes.
    pub(super) fn trust(&self) -> Stored<()> {
        self.sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false).map(drop)
    }
}
