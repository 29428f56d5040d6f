//! Compresses the page once, so that no hub spends time on it.

use flate2::{Compression, write::GzEncoder};
use std::{env, fs, io, num::NonZeroU64, path::Path};

fn compress(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            compress(&from.join(&name), &to.join(&name))
        });
    }
    let mut encoder = GzEncoder::new(fs::File::create(to)?, Compression::best());
    io::copy(&mut fs::File::open(from)?, &mut encoder)?;
    encoder.finish().map(drop)
}

fn main() -> io::Result<()> {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=page");
    println!("cargo::rerun-if-changed=bundled");
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    let gzipped = Path::new(&out).join("gzipped");
    compress(Path::new("page"), &gzipped)?;
    // Every phone fetches this one, so it is worth a slower compressor.
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() };
    let (from, to) = (fs::File::open("bundled/index.html")?, gzipped.join("bundled.html"));
    zopfli::compress(options, zopfli::Format::Gzip, from, fs::File::create(to)?)
}
