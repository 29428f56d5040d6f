//! A stream, a line at a time, without waiting for its end.

use crate::decode::{Unreadable, decode, utf16};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufRead, BufReader, Read};

/// A line that was passed over.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadLine {
    #[error("line {line}: this is too long, as a line may have {most} bytes. Split it up.")]
    TooLong { line: usize, most: usize },
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

/// Each line as soon as it has ended, in at most `most` bytes of memory.
pub fn lines<'a>(
    mut source: impl BufRead + 'a,
    most: usize,
) -> impl Iterator<Item = Result<String, BadLine>> + 'a {
    // A line end is two bytes in UTF-16, so that is transcoded before it is split.
    let source: Box<dyn Read> = match source.fill_buf().ok().and_then(utf16) {
        None => Box::new(source),
        wide => Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(source)),
    };
    let mut after_return = false;
    let mut bytes = (BufReader::new(source).bytes().map_while(Result::ok))
        .filter(move |&byte| !std::mem::replace(&mut after_return, byte == b'\r') || byte != b'\n')
        .fuse()
        .peekable();
    (1..).map_while(move |line| {
        bytes.peek()?;
        let mut rest = bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n'));
        let kept: Vec<u8> = rest.by_ref().take(most + 1).collect();
        if kept.len() > most {
            rest.for_each(drop);
            return Some(Err(BadLine::TooLong { line, most }));
        }
        Some(decode(&kept).map_err(|_| Unreadable { line }.into()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Result<String, BadLine>> {
        lines(bytes, 20).collect()
    }

    fn saved(text: &str) -> [Vec<u8>; 3] {
        let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
    }

    #[test]
    fn every_common_encoding_and_line_ending_reads_the_same() {
        let meant = [Ok("say l’été".into()), Ok("roll d6".into())];
        for text in ["say l’été\nroll d6\n", "\u{feff}say l’été\r\nroll d6", "say l’été\rroll d6\r"]
        {
            saved(text).iter().for_each(|bytes| assert_eq!(read(bytes), meant));
        }
        assert_eq!(read(b"say l\x92\xe9t\xe9\r\nroll d6"), meant);
    }

    #[test]
    fn a_bad_line_is_named_and_the_next_is_read() {
        let bytes = [&[b'x'; 60][..], b"\r\n\r\nnpc \xc3\x89lo\xefse\r\nroll d6"].concat();
        let (long, damaged) = (BadLine::TooLong { line: 1, most: 20 }, Unreadable { line: 3 });
        assert_eq!(
            read(&bytes),
            [Err(long), Ok(String::new()), Err(damaged.into()), Ok("roll d6".into())]
        );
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
