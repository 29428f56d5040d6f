//! Any text, as a sentence at a table with names to be confused: read, and each ready offer tried.
#![no_main]

mod table;

use std::cell::RefCell;
use table::{GM, PLAYER, Table};

thread_local!(static TABLE: RefCell<Table> = Table::in_a_town().into());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = String::from_utf8_lossy(bytes);
    TABLE.with_borrow_mut(|table| {
        for sender in [GM, PLAYER] {
            for offer in table.type_in(sender, &line).offers.iter().filter(|offer| offer.ready) {
                assert!(!table.type_in(sender, &offer.line).refused, "{offer:?}");
            }
        }
    });
});
