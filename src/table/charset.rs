//! A file's encoding, chosen so that its text can be turned back into the very same bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::text::{
    BadInput,
    decode::{Language, decode},
    refuse,
};

/// An encoding, and the byte-order mark that the file starts with, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Charset {
    encoding: &'static Encoding,
    mark: Vec<u8>,
}

impl Charset {
    /// UTF-8, with or without a byte-order mark.
    pub fn utf8(is_marked: bool) -> Self {
        let mark = if is_marked { "\u{feff}" } else { "" };
        Self {
            encoding: UTF_8,
            mark: mark.into(),
        }
    }

    /// The encoding's usual name, like `windows-1252`.
    pub fn name(&self) -> &'static str {
        self.encoding.name()
    }

    /// Whether it is an old code page, which nothing in a file names.
    pub fn is_guessed(&self) -> bool {
        ![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    /// Finds the encoding of a whole file, and its text.
    pub fn decode(bytes: &[u8]) -> Result<(Self, String), BadInput> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            refuse!("it is a spreadsheet's own format. Save it as CSV");
        }
        let (text, encoding, has_errors) = decode(bytes, Language::Any);
        if has_errors {
            refuse!("it is not text, or is cut short");
        }
        let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let mark = bytes[..mark_length].to_vec();
        Ok((Self { encoding, mark }, text.into_owned()))
    }

    /// The bytes of a file that holds `text`. None if the encoding lacks one of its characters.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = self.mark.clone();
        // encoding_rs reads UTF-16, but does not write it.
        if self.encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, _) = self.encoding.encode(text);
            // A missing character is written as `&#1056;`, and Shift_JIS writes `¥` as `\`.
            if self.encoding.decode_without_bom_handling(&encoded).0 != text {
                return None;
            }
            bytes.extend_from_slice(&encoded);
        }
        Some(bytes)
    }
}
