//! A whole text at once: the detector's guess, decoded.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

/// Told of no country, chardetng takes short French lines for other code pages.
const WESTERN_EUROPE: &[u8] = b"fr";

#[derive(Debug, PartialEq)]
pub struct Decoded {
    /// With no byte order mark, and with `\n` for every kind of line end.
    pub text: String,
    /// Its name, unless it is Unicode. It was guessed, so whoever can should say so.
    pub legacy_encoding: Option<&'static str>,
}

/// A byte order mark, which UTF-16 needs, wins over the guess.
pub fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) =
        detector.guess(Some(WESTERN_EUROPE), Utf8Detection::Allow).decode(bytes);

    // Old DOS tools end a file with Ctrl+Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Decoded {
        text: text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
        legacy_encoding: (encoding.output_encoding() != UTF_8).then(|| encoding.name()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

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
            let marked = format!("\u{feff}{line}");
            let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            for bytes in [Vec::from(line), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                assert_eq!(decode(&bytes), Decoded { text: line.into(), legacy_encoding: None });
            }
            let narrow = Decoded { text: line.into(), legacy_encoding: Some("windows-1252") };
            assert_eq!(decode(&WINDOWS_1252.encode(line).0), narrow);
        }
    }

    #[test]
    fn another_code_page_is_read_and_named() {
        let text = "Иван Петрович держит постоялый двор у старой мельницы";
        let read = decode(&WINDOWS_1251.encode(text).0);
        assert_eq!(read, Decoded { text: text.into(), legacy_encoding: Some("windows-1251") });
    }
}
