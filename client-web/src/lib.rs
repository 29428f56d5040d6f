//! The page that a hub serves to browsers.
//!
//! `/` is one document with all that a seat needs to play, so that a slow link pays for one round
//! trip. `/later.js` and `/later.css` have the other tabs and the sheets. `npm run bundle` makes
//! these of the files in `page`.
//!
//! The drawings and fonts, which `npm run art` makes, come last. The page holds no rules and
//! no grammar, and this crate knows nothing of HTTP.

/// One of the page's files.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
    /// The same, compressed with gzip, where that is worth it.
    pub gzipped: Option<&'static [u8]>,
}

/// The content security policy for every file. It allows the document's script and styles by their hashes.
pub const CONTENT_POLICY: &str = include_str!("../bundled/policy.txt");

/// A line for each drawing: its name, its ink and what is cut out of it, with tabs between. The
/// last two are SVG paths in a square whose side is 512.
pub const DRAWINGS: &str = include_str!("../art/made/drawings.txt");

/// The file at a URL's path, such as `/`.
pub fn file(path: &str) -> Option<File> {
    let font = |bytes: &'static [u8]| File { media_type: "font/woff2", bytes, gzipped: None };
    Some(match path {
        "/" | "/index.html" => File {
            media_type: "text/html; charset=utf-8",
            bytes: include_bytes!("../bundled/index.html"),
            gzipped: Some(include_bytes!(concat!(env!("OUT_DIR"), "/index.html.gz"))),
        },
        "/later.js" => File {
            media_type: "text/javascript; charset=utf-8",
            bytes: include_bytes!("../bundled/later.js"),
            gzipped: Some(include_bytes!(concat!(env!("OUT_DIR"), "/later.js.gz"))),
        },
        "/later.css" => File {
            media_type: "text/css; charset=utf-8",
            bytes: include_bytes!("../bundled/later.css"),
            gzipped: Some(include_bytes!(concat!(env!("OUT_DIR"), "/later.css.gz"))),
        },
        "/drawings.txt" => File {
            media_type: "text/plain; charset=utf-8",
            bytes: DRAWINGS.as_bytes(),
            gzipped: Some(include_bytes!(concat!(env!("OUT_DIR"), "/drawings.txt.gz"))),
        },
        "/icon.svg" => File {
            media_type: "image/svg+xml",
            bytes: include_bytes!("../page/icon.svg"),
            gzipped: None,
        },
        "/fell.woff2" => font(include_bytes!("../art/made/fell.woff2")),
        "/alegreya.woff2" => font(include_bytes!("../art/made/alegreya.woff2")),
        "/alegreya-bold.woff2" => font(include_bytes!("../art/made/alegreya-bold.woff2")),
        "/alegreya-italic.woff2" => font(include_bytes!("../art/made/alegreya-italic.woff2")),
        _ => return None,
    })
}
