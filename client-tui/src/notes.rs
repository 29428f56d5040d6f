//! `import` names a path on this machine, so it is read here and sent ahead of the line.

use crate::seat::Client;
use base64::Engine;
use garou_protocol::{Play, Request, Upload};
use std::path::PathBuf;

/// With its path and in base64, a piece fits one message.
const PIECE_BYTES: usize = 44 * 1024;

fn path_in(play: &Play) -> Option<PathBuf> {
    let typed = match &play.act {
        Some(act) => act.fields.get("text").filter(|_| act.verb == "import")?,
        None => {
            play.line
                .trim_start()
                .split_once(' ')
                .filter(|(verb, _)| verb.eq_ignore_ascii_case("import"))?
                .1
        }
    };
    let typed = format!(" {typed}");
    let keys = [" preview=", " public="].iter().filter_map(|key| typed.find(key)).min();
    // A terminal quotes or escapes a file that is dropped on it.
    let typed =
        typed[..keys.unwrap_or(typed.len())].trim().trim_matches(['"', '\'']).replace("\\ ", " ");
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!typed.is_empty()).then(|| in_home.unwrap_or(typed.into()))
}

/// Does nothing for any other act. The error names the cause and the way out.
pub fn send_ahead(client: &mut Client, play: &Play) -> Result<(), String> {
    let may_import = client.table().catalogue.iter().any(|verb| verb.name == "import");
    let Some(path) = path_in(play).filter(|_| may_import) else { return Ok(()) };
    let files = garou_text::notes_in(&path)?;
    let mut first = true;
    if files.is_empty() {
        return Err(format!("{} has no files in it. Name a folder of notes.", path.display()));
    }
    for file in files {
        for piece in file.bytes.chunks(PIECE_BYTES).chain(file.bytes.is_empty().then_some(&[][..]))
        {
            let content = base64::prelude::BASE64_STANDARD.encode(piece);
            if !client.ask(Request::Upload(Upload {
                first: std::mem::take(&mut first),
                path: file.path.clone(),
                content,
            })) {
                return Err("The table is out of reach, so the notes were not sent. Try again once it is back.".into());
            }
        }
    }
    Ok(())
}
