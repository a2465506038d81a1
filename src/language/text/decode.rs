//! Bytes to text, for the encodings that editors save, and a name for files that are not text.

use crate::error::Error;
use crate::limits;
use crate::words::grouped;

/// How other kinds of file begin.
const SIGNATURES: [(&[u8], &str); 9] = [
    (b"%PDF-", "a PDF file"),
    (b"{\\rtf", "an RTF (rich text) file"),
    (
        b"\xd0\xcf\x11\xe0",
        "a Word document (.doc) or another Office file",
    ),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1f\x8b", "a compressed (gzip) file"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
];

/// Documents that are zip archives, and the name of a part that each has.
const ZIPPED: [(&[u8], &str); 4] = [
    (b"word/", "a Word document (.docx)"),
    (b"xl/", "an Excel workbook"),
    (b"opendocument", "an OpenDocument file"),
    (b"Index/Document", "a Pages document"),
];

/// Windows-1252 differs from Unicode only in the bytes from 0x80 to 0x9f.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

pub fn check_size(bytes: usize) -> Result<(), Error> {
    if bytes <= limits::FILE_BYTES {
        return Ok(());
    }
    let limit = grouped(limits::FILE_BYTES);
    Err(Error::new(format!(
        "this is longer than the limit of {limit} bytes for a puzzle"
    ))
    .hint("ranges such as `1..1000` and rules with `for` keep a puzzle short"))
}

/// The text of a puzzle file.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    // What kind of file it is says more than how long it is.
    if foreign_kind(bytes).is_none() {
        check_size(bytes.len())?;
    }
    decode_any_size(bytes)
}

/// Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark.
pub fn decode_any_size(bytes: &[u8]) -> Result<String, Error> {
    if let Some(kind) = foreign_kind(bytes) {
        return Err(not_text(format!("this is {kind}, not plain text")));
    }
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => utf32(bytes, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => utf32(bytes, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => Some(utf8_or_windows(bytes)),
    };
    // Some tools pad a file's end with zeros.
    let text = text.as_deref().map(|text| text.trim_end_matches('\0'));
    match text {
        Some(text) if !text.contains('\0') => {
            Ok(without_colours(text.trim_start_matches('\u{feff}')))
        }
        Some(_) => Err(not_text(
            "this file holds zero bytes, so it is not plain text, or it has been damaged".into(),
        )),
        None => Err(not_text(
            "this file begins as UTF-16 or UTF-32 text, but it is damaged or cut short".into(),
        )),
    }
}

/// Text that was saved from a terminal can hold its colour codes, such as `ESC [ 1;31 m`.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let after_code = part.trim_start_matches(|mark: char| mark.is_ascii_digit() || mark == ';');
        match after_code.strip_prefix(['m', 'K']) {
            Some(rest) => plain += rest,
            None => plain.extend(["\u{1b}[", part]),
        }
    }
    plain
}

fn not_text(message: String) -> Error {
    Error::new(message).hint(
        "type the puzzle in a text editor, or use Save As and choose Plain Text (.txt) with UTF-8",
    )
}

fn foreign_kind(bytes: &[u8]) -> Option<&'static str> {
    let start = bytes
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(bytes)
        .trim_ascii_start();
    let begins = |magic: &[u8]| {
        start
            .get(..magic.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(magic))
    };
    let (magic, kind) = SIGNATURES.into_iter().find(|(magic, _)| begins(magic))?;
    let holds = |part: &[u8]| {
        magic.starts_with(b"PK") && bytes.windows(part.len()).any(|window| window == part)
    };
    Some(
        ZIPPED
            .into_iter()
            .find(|(part, _)| holds(part))
            .map_or(kind, |(_, kind)| kind),
    )
}

/// Text pasted together from two sources can hold both, so each stray byte is read on its own.
fn utf8_or_windows(bytes: &[u8]) -> String {
    let windows = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| {
            chunk
                .valid()
                .chars()
                .chain(chunk.invalid().iter().map(windows))
        })
        .collect()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else {
        return None;
    };
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(Result::ok)
        .collect()
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (fours, []) = bytes.as_chunks() else {
        return None;
    };
    fours
        .iter()
        .copied()
        .map(unit)
        .map(char::from_u32)
        .collect()
}
