//! The page that a hub serves to browsers, embedded as it is written: there is no build step.
//!
//! The page holds no rules and no grammar, and this crate knows nothing of HTTP.

use include_dir::{Dir, include_dir};

/// One of the page's files.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub media_type: &'static str,
    pub text: &'static str,
}

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

static GZIPPED: Dir = include_dir!("$OUT_DIR/gzipped");

fn in_the_folder(path: &str) -> Option<&str> {
    if path == "/" { Some("index.html") } else { path.strip_prefix('/') }
}

/// The text of [`file()`], compressed with gzip.
pub fn gzipped(path: &str) -> Option<&'static [u8]> {
    Some(GZIPPED.get_file(in_the_folder(path)?)?.contents())
}

/// The file at a URL's path, such as `/` or `/main.js`.
pub fn file(path: &str) -> Option<File> {
    let path = in_the_folder(path)?;
    let text = PAGE.get_file(path)?.contents_utf8()?;
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(File { media_type, text })
}
