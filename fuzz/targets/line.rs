//! Any text, as a line being typed: parsed, completed and rehearsed. That changes nothing, so one
//! table serves every input.
#![no_main]

mod table;

use std::cell::RefCell;
use table::{GM, PLAYER, Table};

thread_local!(static TABLE: RefCell<Table> = Table::under_way().into());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = String::from_utf8_lossy(bytes);
    let (sender, line) = line.strip_prefix('>').map_or((GM, &*line), |line| (PLAYER, line));
    TABLE.with_borrow_mut(|table| table.type_in(sender, line));
});
