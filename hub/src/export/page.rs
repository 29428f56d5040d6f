//! What the exported pages share. Each is one file, with no script and nothing to fetch. `maud`
//! escapes everything that is spliced into them.

use super::Sheets;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::io::{self, Write};

pub fn put(out: &mut dyn Write, markup: Markup) -> io::Result<()> {
    out.write_all(markup.0.as_bytes())
}

/// All that comes before the body's content.
pub fn opening(export: &Sheets, style: &str) -> Markup {
    html! {
        (DOCTYPE)
        (PreEscaped("<html lang=\"en\">"))
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
            title { (export.title) }
            style { (PreEscaped(style)) }
        }
        (PreEscaped("<body>"))
    }
}
