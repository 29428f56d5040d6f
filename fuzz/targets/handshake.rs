//! Any bytes, as the first message of a Noise link, and then as a piece that no key has sealed.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut link) = garou_hub::trial::accept_noise("garou.v1.noise", bytes) {
        assert_eq!(link.reply.len(), 48);
        assert!(link.opener.open(&bytes[32..]).is_err());
    }
});
