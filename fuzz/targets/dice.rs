//! Any text, as dice: rolled at random, always high, always low, and entered by hand.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(typed) = std::str::from_utf8(bytes) else { return };
    if let Some(written) = garou_hub::trial::roll_every_way(typed) {
        // Writing out the default counts can take it past the limit on length.
        let again = garou_hub::trial::roll_every_way(&written);
        assert!(
            again.as_ref() == Some(&written)
                || written.len() > garou_hub::trial::limits::DICE_BYTES
        );
    }
});
