//! Any bytes, as a message in either direction and encoding. A request that decodes goes to a hub.
#![no_main]

mod table;

use garou_protocol::Encoding;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for encoding in [Encoding::MessagePack, Encoding::Json] {
        if let Ok(update) = encoding.update(bytes) {
            assert_eq!(encoding.update(&encoding.encode(&update)).unwrap(), update);
        }
        if let Ok(request) = encoding.request(bytes) {
            assert_eq!(encoding.request(&encoding.encode(&request)).unwrap(), request);
            if request != garou_protocol::Request::Unknown {
                table::Table::under_way().send(table::GM, request);
            }
        }
    }
});
