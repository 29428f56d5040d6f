//! A stream, a line at a time, without waiting for its end.

use crate::decode::decode;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufRead, BufReader, Read};

/// A line that was passed over.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {line}: this is too long, as a line may have {most} bytes. Split it up.")]
pub struct LongLine {
    /// From 1.
    pub line: usize,
    pub most: usize,
}

/// Makes `\r\n` one line end, without waiting to see what follows a `\r`.
fn without_feeds_after_returns(bytes: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    let mut previous = 0;
    bytes.filter(move |&byte| {
        let is_second_half = previous == b'\r' && byte == b'\n';
        previous = byte;
        !is_second_half
    })
}

/// Each line as soon as it has ended, in at most `most` bytes of memory.
pub fn lines<'a>(
    mut source: impl BufRead + 'a,
    most: usize,
) -> impl Iterator<Item = Result<String, LongLine>> + 'a {
    // A line end is two bytes in UTF-16, so that is transcoded before it is split.
    let source: Box<dyn Read> = match source.fill_buf().ok().and_then(Encoding::for_bom) {
        Some((wide, _)) if wide != UTF_8 => {
            Box::new(DecodeReaderBytesBuilder::new().encoding(Some(wide)).build(source))
        }
        _ => Box::new(source),
    };
    let bytes = BufReader::new(source).bytes().map_while(Result::ok);
    let mut bytes = without_feeds_after_returns(bytes).fuse().peekable();
    (1..).map_while(move |line| {
        bytes.peek()?;
        let mut rest = bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n'));
        let kept: Vec<u8> = rest.by_ref().take(most + 1).collect();
        if kept.len() > most {
            rest.for_each(drop);
            return Some(Err(LongLine { line, most }));
        }
        Some(Ok(decode(&kept).text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Result<String, LongLine>> {
        lines(bytes, 20).collect()
    }

    fn saved(text: &str) -> [Vec<u8>; 3] {
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
    }

    #[test]
    fn every_common_encoding_and_line_ending_reads_the_same() {
        let meant = [Ok("say l’été".into()), Ok("roll d6".into())];
        for text in ["say l’été\nroll d6\n", "\u{feff}say l’été\r\nroll d6", "say l’été\rroll d6\r"]
        {
            for bytes in saved(text) {
                assert_eq!(read(&bytes), meant);
            }
        }
        assert_eq!(read(b"say l\x92\xe9t\xe9\r\nroll d6"), meant);
    }

    #[test]
    fn a_long_line_is_named_and_the_next_is_read() {
        let bytes = [&[b'x'; 60][..], b"\r\n\r\nroll d6"].concat();
        let long = LongLine { line: 1, most: 20 };
        assert_eq!(read(&bytes), [Err(long), Ok(String::new()), Ok("roll d6".into())]);
    }

    #[test]
    fn a_line_is_given_before_any_more_is_read() {
        struct NotYet;
        impl Read for NotYet {
            fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
                panic!("it waited for more")
            }
        }
        for bytes in saved("roll d6\n") {
            let source = BufReader::new(bytes.as_slice().chain(NotYet));
            assert_eq!(lines(source, 20).next(), Some(Ok("roll d6".into())));
        }
    }
}
