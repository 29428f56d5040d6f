//! A whole text at once. Libraries name its encoding, and text that is damaged is refused.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Told of no country, chardetng takes short French lines for other code pages.
const WESTERN_EUROPE: &[u8] = b"fr";
/// How much of a text is enough to tell UTF-16 by.
const SAMPLE_BYTES: usize = 32;

/// Text that any reading would garble.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "line {line}: this is not text in UTF-8, UTF-16 or Windows-1252, or it mixes them. \
     Type the line afresh, and save the file as UTF-8."
)]
pub struct Unreadable {
    /// From 1.
    pub line: usize,
}

/// The text, with no byte order mark, and with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> Result<String, Unreadable> {
    let (text, ..) = utf16(bytes).unwrap_or_else(|| narrow(bytes)).decode(bytes);
    // Old DOS tools end a file with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().position(|line| line.contains(['\u{fffd}', '\0'])) {
        Some(index) => Err(Unreadable { line: index + 1 }),
        None => Ok(text),
    }
}

/// chardetng never answers UTF-16. disarm does, with or without a byte order mark.
pub(crate) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let whole_units = &start[..start.len().min(SAMPLE_BYTES) / 2 * 2];
    let found = Encoding::for_label(disarm::api::detect_encoding(whole_units).label.as_bytes());
    found.filter(|found| [UTF_16LE, UTF_16BE].contains(found))
}

/// Whatever is not sound Windows-1252 is held to UTF-8, which shows the line where it breaks.
fn narrow(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let found = detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow);
    if found == WINDOWS_1252 && !has_utf8(bytes) { WINDOWS_1252 } else { UTF_8 }
}

/// Detectors take UTF-8 with one stray byte for Windows-1252, and would garble all the rest.
fn has_utf8(bytes: &[u8]) -> bool {
    // In Windows-1252, an accent before a closing mark, as in « café », spells UTF-8 by chance.
    let is_closing_mark = |byte: &u8| b"\x85\x92\x94\x96\x97\xa0\xbb".contains(byte);
    let is_meant = |character: char| {
        let mut spelt = [0; 4];
        let tail = &character.encode_utf8(&mut spelt).as_bytes()[1..];
        ('\u{80}'..='ÿ').contains(&character) || !tail.iter().all(is_closing_mark)
    };
    bytes.utf8_chunks().any(|chunk| chunk.valid().contains(is_meant))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_western_lines_read_the_same_in_every_encoding() {
        #[rustfmt::skip]
        let lines = [
            "say l’été", "npc Éloïse", "say à demain", "npc Zoë", "say où ?", "place Château",
            "say ça va", "say €", "say ½ £5", "npc Señor Muñoz", "npc Björn Åke", "npc Œdipe",
            "say «\u{a0}café\u{a0}»", "say «\u{a0}L’ÉTÉ\u{a0}»", "npc Søren", "say è", "npc João",
            "npc Þórður", "say Straße", "say “oui” – non…",
        ];
        for line in lines {
            let wide = |order: fn(u16) -> [u8; 2]| line.encode_utf16().flat_map(order).collect();
            let narrow = WINDOWS_1252.encode(line).0.into_owned();
            for bytes in [line.into(), narrow, wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                assert_eq!(decode(&bytes).as_deref(), Ok(line), "{bytes:x?}");
            }
        }
    }

    #[test]
    fn mixed_or_damaged_text_is_refused_with_its_line() {
        for name in ["Иван", "Éloïse", "à", "Łucja", "狼", "Νίκος", "🐺"] {
            let bytes = [format!("a\r\n{name}\r\n").as_bytes(), b"# caf\xe9\r\n"].concat();
            assert_eq!(decode(&bytes), Err(Unreadable { line: 3 }), "{name}");
        }
        let cyrillic = encoding_rs::WINDOWS_1251.encode("npc Иван Петрович").0;
        for bytes in [b"npc \xc3\x89lo\xefse", &cyrillic[..], b"\xff\xfea\0\0\xd8", b"abc\0de"] {
            assert_eq!(decode(bytes), Err(Unreadable { line: 1 }), "{bytes:x?}");
        }
    }
}
