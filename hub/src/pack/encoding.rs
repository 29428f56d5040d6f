//! Bytes to text, however an editor has saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text whose lines end in `\n`, or else the number of the first line that cannot be read.
pub fn decode(bytes: &[u8]) -> Result<String, usize> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // Old DOS tools end a file with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text pasted from a page or a chat has no-break spaces, which TOML does not take for spaces.
    let text = text.replace(|one: char| one.is_whitespace() && !one.is_ascii(), " ");
    match text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
        Some(index) => Err(index + 1),
        None => Ok(text),
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // No text in Windows-1252 spells these by chance. A file that has them beside bytes that are not
    // UTF-8 is damaged, and either reading would garble it.
    let is_telling = |character| matches!(character, 'À'..='ÿ' | '\u{2010}'..='\u{2026}');
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ if bytes.utf8_chunks().any(|chunk| chunk.valid().contains(is_telling)) => UTF_8,
        _ => WINDOWS_1252,
    }
}
