//! Which entries of the log are the story, and how each reads as prose.

use crate::export::story::Told;
use crate::words::capitalised;
use garou_protocol::plain;

fn sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '!', '?', '"', '”', '…']) { "" } else { "." };
    format!("{}{stop}", capitalised(text))
}

/// An entry's paragraphs. Rolls, cards and other bookkeeping have none.
pub fn paragraphs(Told { entry, .. }: &Told) -> Vec<String> {
    let whole = plain(&entry.text);
    let after =
        |words: &str| whole.split_once(words).map(|(before, after)| (before.trim(), after.trim()));
    let told = || match &*entry.kind {
        "write" => Some(after("narrates: ")?.1.to_owned()),
        "say" => {
            let (speaker, words) = after("says: ")?;
            let speaker = speaker
                .strip_prefix("(as ")
                .and_then(|pc| pc.split(')').next())
                .unwrap_or(&entry.who);
            Some(format!("{speaker} said, “{}”", sentence(words)))
        }
        "outcome" | "because" => Some(sentence(after(": ")?.1)),
        "death" => {
            let (who, how) = after("records that ")?.1.split_once(" dies: ")?;
            let how = how.rsplit_once(" (iteration ").map_or(how, |(how, _)| how);
            Some(sentence(&format!("{who} died: {how}")))
        }
        _ => None,
    };
    let more = entry.details.iter().filter(|_| entry.kind == "write").map(|line| plain(line));
    told().into_iter().chain(more).collect()
}
