//! Text files as Windows and old editors save them.

use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    Encoding, ISO_8859_4, ISO_8859_13, UTF_16BE, UTF_16LE, WINDOWS_1252, WINDOWS_1257,
};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte-order mark and turns UTF-16, marked or not, into UTF-8. Other bytes pass unchanged.
pub fn reader(source: impl Read) -> io::Result<impl Read> {
    let mut source = BufReader::new(source);
    let unmarked = unmarked_utf16(source.fill_buf()?);
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source))
}

/// UTF-16 without a byte-order mark shows by the zero bytes of its first two ASCII characters.
pub fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// As [`reader`], and a text whose start is not UTF-8 is turned into that from its likeliest code page.
pub fn any_code_page(source: impl Read) -> io::Result<impl Read> {
    let (mut source, mut start) = (reader(source)?, Vec::new());
    (&mut source).take(32 << 10).read_to_end(&mut start)?;
    // One stray byte, or a character cut in two, does not make UTF-8 something else.
    let (mut wide, mut bad) = (0, 0);
    for chunk in start.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    let encoding = (2 * bad > wide).then(|| likeliest_code_page(&start));
    Ok(DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .build(io::Cursor::new(start).chain(source)))
}

pub fn likeliest_code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The bytes may be only the start of a text, and end inside a character.
    detector.feed(bytes, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // The one accent of `Anaïs` is too little to go on, and would be read as Latvian `Anaļs`.
    let is_baltic = [WINDOWS_1257, ISO_8859_4, ISO_8859_13].contains(&guess);
    let accents = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    if is_baltic && accents < 4 {
        WINDOWS_1252
    } else {
        guess
    }
}

/// UTF-8 if the bytes are that, and otherwise the commonest Windows code page.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}
