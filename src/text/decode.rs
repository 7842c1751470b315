//! Bytes into text, for files as Windows and old editors save them.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Enough for a guess. The detector is slow, at a few megabytes a second.
const SAMPLE_BYTES: usize = 32 << 10;

/// What a text is likely to be written in, where a few accents are too little to go on.
#[derive(Clone, Copy)]
pub enum Language {
    Any,
    Western,
}

/// The text, its encoding, and whether some bytes were no text in it. A byte-order mark decides the
/// encoding, and is dropped. The bytes may be only the start of a file.
pub fn decode(bytes: &[u8], language: Language) -> (Cow<'_, str>, &'static Encoding, bool) {
    // The detector takes its hint as the country of a web site.
    let country = match language {
        Language::Any => None,
        Language::Western => Some(&b"fr"[..]),
    };
    let sample_end = Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_end.min(bytes.len())], false);
    detector.guess(country, Utf8Detection::Allow).decode(bytes)
}

/// A stream as UTF-8, in the encoding that its start shows.
pub fn reader(mut source: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    let mut sample = source.by_ref().take(SAMPLE_BYTES as u64);
    sample.read_to_end(&mut start)?;
    Ok(transcoded(start, source))
}

/// As [`reader`], for a stream whose writer may be waiting for an answer: its start is whatever
/// comes first.
pub fn prompt_reader(mut source: impl Read) -> io::Result<impl Read> {
    let mut start = vec![0; SAMPLE_BYTES];
    let length = source.read(&mut start)?;
    start.truncate(length);
    // At a terminal, the end of the input is given only once.
    let rest = source.take(if length == 0 { 0 } else { u64::MAX });
    Ok(transcoded(start, rest))
}

fn transcoded(start: Vec<u8>, rest: impl Read) -> impl Read {
    let (_, encoding, _) = decode(&start, Language::Any);
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding).filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(io::Cursor::new(start).chain(rest))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn a_short_list_is_read_as_it_was_written() {
        for (encoding, list) in [
            (UTF_8, "José\n李娜\n"),
            (GBK, "姓名,学号\n张伟,1\n王芳,2\n刘洋,3\n"),
            (WINDOWS_1252, "José García\rZoë Müller\r"),
            (WINDOWS_1252, "Ann O’Neil\nÉlodie Strauß\n"),
            (WINDOWS_1250, "Miloš Dvořák\nŠárka Černá\n"),
            (WINDOWS_1251, "Анна Петрова\nБорис Иванов\n"),
            (SHIFT_JIS, "山田 太郎\n佐藤 花子\nすずき ゆき\n"),
            (EUC_KR, "김민준\n이서연\n박지훈\n"),
        ] {
            let (bytes, _, _) = encoding.encode(list);
            assert_eq!(decode(&bytes, Language::Any).0, list);
            let streamed = io::read_to_string(reader(&bytes[..]).unwrap());
            assert_eq!(streamed.unwrap(), list);
        }
    }

    #[test]
    fn one_accent_is_enough_in_a_western_text() {
        assert_eq!(decode(b"Ana\xefs", Language::Western).0, "Anaïs");
    }

    #[test]
    fn an_accent_far_down_a_file_counts() {
        let bytes = [&b"a\n".repeat(SAMPLE_BYTES)[..], b"Zo\xeb M\xfcller\n"].concat();
        assert!(decode(&bytes, Language::Any).0.ends_with("Zoë Müller\n"));
    }
}
