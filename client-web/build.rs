//! Compresses the page and its drawings once, so that no hub spends time on them.

use std::{env, fs::File, io, num::NonZeroU64, path::Path};

fn compress(folder: &str, name: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}/{name}");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let gzipped = File::create(Path::new(&out).join(format!("{name}.gz")))?;
    // Every phone fetches them, so they are worth a slow compressor.
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    let plain = File::open(Path::new(folder).join(name))?;
    zopfli::compress(options, zopfli::Format::Gzip, plain, gzipped)
}

fn main() -> io::Result<()> {
    compress("bundled", "index.html")?;
    compress("bundled", "later.js")?;
    compress("bundled", "later.css")?;
    compress("art/made", "drawings.txt")
}
