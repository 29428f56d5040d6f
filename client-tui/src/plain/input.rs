//! Bytes to lines, however an editor or a shell has encoded them.

use crate::seat::TooLarge;
use garou_protocol::MAX_REQUEST_BYTES;
use std::io::{self, BufRead};
use tokio::sync::mpsc;

/// Windows-1252 from 0x80 to 0x9f. The rest of it is Latin-1.
const WINDOWS_1252: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";

/// Standard input, read on a thread of its own and no faster than it is taken.
pub fn standard_lines() -> mpsc::Receiver<Result<String, TooLarge>> {
    let (sender, receiver) = mpsc::channel(64);
    std::thread::spawn(move || {
        lines(io::stdin().lock()).try_for_each(|line| sender.blocking_send(line))
    });
    receiver
}

#[derive(Clone, Copy)]
enum Width {
    Byte,
    Little,
    Big,
}

/// A line ends at CR or LF, so CRLF adds a blank line, which callers skip.
fn lines(source: impl BufRead) -> impl Iterator<Item = Result<String, TooLarge>> {
    let mut bytes = source.bytes().map_while(Result::ok).fuse();
    let start: Vec<u8> = bytes.by_ref().take(2).collect();
    let width = match start[..] {
        [0xff, 0xfe] | [1..=0x7f, 0] => Width::Little,
        [0xfe, 0xff] | [0, 1..=0x7f] => Width::Big,
        _ => Width::Byte,
    };
    let mut bytes = start.into_iter().chain(bytes);
    let mut units = std::iter::from_fn(move || match width {
        Width::Byte => bytes.next().map(u16::from),
        Width::Little => Some(u16::from_le_bytes([bytes.next()?, bytes.next()?])),
        Width::Big => Some(u16::from_be_bytes([bytes.next()?, bytes.next()?])),
    })
    .peekable();
    std::iter::from_fn(move || {
        units.peek()?;
        let mut line = units.by_ref().take_while(|&unit| unit != 10 && unit != 13);
        let kept: Vec<u16> = line.by_ref().take(MAX_REQUEST_BYTES).collect();
        if kept.len() == MAX_REQUEST_BYTES {
            line.for_each(drop);
            return Some(Err(TooLarge));
        }
        Some(Ok(decode(&kept, width).trim_start_matches('\u{feff}').to_owned()))
    })
}

fn decode(units: &[u16], width: Width) -> String {
    if !matches!(width, Width::Byte) {
        return String::from_utf16_lossy(units);
    }
    String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).unwrap_or_else(|not_utf8| {
        let character = |byte: u8| {
            let special = byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into()));
            special.unwrap_or(byte.into())
        };
        not_utf8.into_bytes().into_iter().map(character).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        lines(bytes).map(Result::unwrap).filter(|line| !line.is_empty()).collect()
    }

    #[test]
    fn every_common_encoding_and_line_ending_reads_the_same() {
        let meant = ["say l’été", "roll d6"];
        for text in ["say l’été\nroll d6\n", "\u{feff}say l’été\r\nroll d6", "say l’été\rroll d6\r"]
        {
            assert_eq!(read(text.as_bytes()), meant);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()), meant);
            }
        }
        assert_eq!(read(b"say l\x92\xe9t\xe9\r\nroll d6"), meant);
        assert_eq!(read(b"\x80\x9f\xa0"), ["€Ÿ\u{a0}"]);
    }

    #[test]
    fn an_endless_line_is_refused_and_the_next_is_read() {
        let text = format!("{}\nroll d6", "x".repeat(3 * MAX_REQUEST_BYTES));
        assert_eq!(
            lines(text.as_bytes()).collect::<Vec<_>>(),
            [Err(TooLarge), Ok("roll d6".into())]
        );
    }
}
