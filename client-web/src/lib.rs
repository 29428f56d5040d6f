//! The page that a hub serves to browsers, embedded as it is written: there is no build step.
//!
//! The page holds no rules and no grammar, and this crate knows nothing of HTTP.

/// One of the page's files.
#[derive(Clone, Copy, Debug)]
pub struct File {
    pub media_type: &'static str,
    pub text: &'static str,
}

macro_rules! embedded {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../page", $path))),)*] };
}

const FILES: &[(&str, &str)] = embedded![
    "/icon.svg",
    "/index.html",
    "/main.js",
    "/seat/acts.js",
    "/seat/link.js",
    "/seat/panels.js",
    "/seat/parts.js",
    "/seat/pocket.js",
    "/seat/retraction.js",
    "/seat/table.js",
    "/styles/cards.css",
    "/styles/door.css",
    "/styles/frame.css",
    "/styles/ink.css",
    "/styles/sheet.css",
    "/styles/story.css",
    "/views/alerts.js",
    "/views/answers.js",
    "/views/cards.js",
    "/views/curtain.js",
    "/views/door.js",
    "/views/elements.js",
    "/views/form.js",
    "/views/icons.js",
    "/views/invitation.js",
    "/views/line.js",
    "/views/masthead.js",
    "/views/moves.js",
    "/views/offers.js",
    "/views/panels.js",
    "/views/paste.js",
    "/views/pcs.js",
    "/views/returned.js",
    "/views/saving.js",
    "/views/seats.js",
    "/views/sheet.js",
    "/views/slip.js",
    "/views/spread.js",
    "/views/story.js",
    "/views/traces.js",
    "/views/words.js",
];

/// The file at a URL's path, such as `/` or `/main.js`.
pub fn file(path: &str) -> Option<File> {
    let path = if path == "/" { "/index.html" } else { path };
    let (_, text) = FILES.iter().find(|(known, _)| *known == path)?;
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(File { media_type, text })
}
