//! Compresses the page once, so that no hub spends time on it.

use std::{env, fs::File, io, num::NonZeroU64, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=bundled/index.html");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let gzipped = File::create(Path::new(&out).join("index.html.gz"))?;
    // Every phone fetches it, so it is worth a slow compressor.
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, File::open("bundled/index.html")?, gzipped)
}
