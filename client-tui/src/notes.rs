//! `import` names a path on this machine, so it is read here and sent ahead of the line.

use crate::seat::Client;
use base64::Engine;
use garou_protocol::{Play, Request, Upload};
use std::path::PathBuf;

/// With its path and in base64, a piece fits one message.
const PIECE_BYTES: usize = 44 * 1024;

/// What the user typed after `import`, in a line or a form.
fn import_argument(play: &Play) -> Option<&str> {
    match &play.act {
        Some(act) if act.verb == "import" => act.fields.get("text").map(String::as_str),
        Some(_) => None,
        None => {
            let (verb, rest) = play.line.trim_start().split_once(' ')?;
            verb.eq_ignore_ascii_case("import").then_some(rest)
        }
    }
}

fn path_in(play: &Play) -> Option<PathBuf> {
    let typed = format!(" {}", import_argument(play)?);
    let first_key = [" preview=", " public="].iter().filter_map(|key| typed.find(key)).min();
    let typed = typed[..first_key.unwrap_or(typed.len())].trim();

    // A terminal quotes or escapes a file that is dropped on it.
    let path = typed.trim_matches(['"', '\'']).replace("\\ ", " ");
    if let Some(rest) = path.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return Some(home.join(rest));
    }
    (!path.is_empty()).then(|| path.into())
}

/// An empty file is still one piece, so that the hub hears its name.
fn pieces(bytes: &[u8]) -> Vec<&[u8]> {
    if bytes.is_empty() { vec![bytes] } else { bytes.chunks(PIECE_BYTES).collect() }
}

/// Does nothing for any other act. The error names the cause and the way out.
pub fn send_ahead(client: &mut Client, play: &Play) -> Result<(), String> {
    if !client.table().catalogue.iter().any(|verb| verb.name == "import") {
        return Ok(());
    }
    let Some(path) = path_in(play) else { return Ok(()) };
    let files = garou_text::notes_in(&path)?;
    if files.is_empty() {
        return Err(format!("{} has no files in it. Name a folder of notes.", path.display()));
    }

    let mut first = true;
    for file in files {
        for piece in pieces(&file.bytes) {
            let content = base64::prelude::BASE64_STANDARD.encode(piece);
            let upload = Upload { first, path: file.path.clone(), content };
            if !client.ask(Request::Upload(upload)) {
                return Err("The table is out of reach, so the notes were not sent. Try again once it is back.".into());
            }
            first = false;
        }
    }
    Ok(())
}
