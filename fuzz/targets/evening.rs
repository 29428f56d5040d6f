//! Any text, as the lines of an evening. One that starts with `>` is the player's.
#![no_main]

mod table;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut table = table::Table::under_way();
    for line in String::from_utf8_lossy(bytes).lines().take(12) {
        match line.strip_prefix('>') {
            Some(line) => table.play(table::PLAYER, line),
            None => table.play(table::GM, line),
        }
    }
});
