//! The page that a hub serves to browsers.
//!
//! `/` is the whole page in one document, which `npm run bundle` makes of the files in `page`, so
//! that a slow link pays for one round trip. Those files are served too, for reading and debugging.
//! The page holds no rules and no grammar, and this crate knows nothing of HTTP.

use include_dir::{Dir, include_dir};

/// One of the page's files.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub media_type: &'static str,
    pub text: &'static str,
}

/// The content security policy for every file. It names the bundled script and styles by their hashes.
pub const CONTENT_POLICY: &str = include_str!("../bundled/policy.txt");

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

static GZIPPED: Dir = include_dir!("$OUT_DIR/gzipped");

/// The text of [`file()`], compressed with gzip.
pub fn gzipped(path: &str) -> Option<&'static [u8]> {
    let path = if path == "/" { "bundled.html" } else { path.strip_prefix('/')? };
    Some(GZIPPED.get_file(path)?.contents())
}

/// The file at a URL's path, such as `/` or `/main.js`.
pub fn file(path: &str) -> Option<File> {
    let (path, text) = match path.strip_prefix('/')? {
        "" => ("index.html", include_str!("../bundled/index.html")),
        path => (path, PAGE.get_file(path)?.contents_utf8()?),
    };
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(File { media_type, text })
}
