//! The page that a hub serves to browsers.
//!
//! `/` is the whole page in one document, which `npm run bundle` makes of the files in `page` and
//! the libraries that they import, so that a slow link pays for one round trip. The page holds no
//! rules and no grammar, and this crate knows nothing of HTTP.

/// One of the page's files.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub media_type: &'static str,
    pub text: &'static str,
}

/// The content security policy for every file. It names the bundled script and styles by their hashes.
pub const CONTENT_POLICY: &str = include_str!("../bundled/policy.txt");

const DOCUMENT_PATHS: [&str; 2] = ["/", "/index.html"];

/// The text of [`file()`], compressed with gzip, where that is worth it.
pub fn gzipped(path: &str) -> Option<&'static [u8]> {
    let document = include_bytes!(concat!(env!("OUT_DIR"), "/index.html.gz"));
    DOCUMENT_PATHS.contains(&path).then_some(document)
}

/// The file at a URL's path, such as `/`.
pub fn file(path: &str) -> Option<File> {
    if DOCUMENT_PATHS.contains(&path) {
        let text = include_str!("../bundled/index.html");
        return Some(File { media_type: "text/html; charset=utf-8", text });
    }
    let icon = File { media_type: "image/svg+xml", text: include_str!("../page/icon.svg") };
    (path == "/icon.svg").then_some(icon)
}
