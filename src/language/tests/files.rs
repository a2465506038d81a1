//! Files as people really save them read as the clean ones do.

use crate::builtin;
use crate::language::{decode, parse};
use crate::puzzle::Kind;

/// All that decides a puzzle's answers, without the places in its text.
fn meaning(bytes: &[u8]) -> String {
    let puzzle = parse(&decode(bytes).unwrap()).unwrap_or_else(|error| panic!("{error}"));
    let pack = puzzle.pack();
    let cards: Vec<_> = pack.order().iter().map(|&id| pack.card(id)).collect();
    let rest = match &puzzle.kind {
        Kind::Arrange(arrange) => {
            let rules: Vec<_> = arrange.rules.iter().map(|rule| &rule.condition).collect();
            format!(
                "{rules:?} {:?} {:?}",
                arrange.board,
                arrange.tally.as_ref().map(|tally| &tally.expr)
            )
        }
        Kind::Pair(pairing) => format!("{:?}", pairing.rule.condition),
        Kind::Deal(dealing) => format!(
            "{:?}",
            dealing
                .deal
                .iter()
                .map(|made| &made.action)
                .collect::<Vec<_>>()
        ),
    };
    format!("{cards:?} {rest}").to_lowercase()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn curly(text: &str) -> String {
    text.split('"')
        .enumerate()
        .map(|(index, part)| {
            if index % 2 == 1 {
                format!("“{part}”")
            } else {
                part.into()
            }
        })
        .collect()
}

#[test]
fn every_built_in_survives_every_way_of_saving_it() {
    for (name, text) in builtin::all() {
        let untitled: String = each_line(text, |line| {
            if line.starts_with("title:") {
                String::new()
            } else {
                line.into()
            }
        });
        let utf16 = |unit: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}")
                .encode_utf16()
                .flat_map(unit)
                .collect::<Vec<u8>>()
        };
        let variants: Vec<(&str, Vec<u8>)> = vec![
            ("byte-order mark", format!("\u{feff}{text}").into()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("UTF-16", utf16(u16::to_le_bytes, "\u{feff}")),
            ("UTF-16, big-endian", utf16(u16::to_be_bytes, "\u{feff}")),
            ("UTF-16 with no mark", utf16(u16::to_le_bytes, "")),
            (
                "UTF-32 with no mark",
                text.chars()
                    .flat_map(|mark| u32::from(mark).to_le_bytes())
                    .collect(),
            ),
            ("no-break spaces", text.replace(' ', "\u{a0}").into()),
            (
                "trailing spaces",
                each_line(text, |line| format!("{line} \t ")).into(),
            ),
            ("capitals", text.to_uppercase().into()),
            (
                "word processor",
                curly(text).replace("..", "…").replace(" - ", " – ").into(),
            ),
            (
                "American",
                text.replace("colour", "color")
                    .replace("neighbours", "neighbors")
                    .replace("imise", "imize")
                    .into(),
            ),
            (
                "indented",
                each_line(text, |line| format!("    {line}")).into(),
            ),
            (
                "indented by a tab",
                each_line(text, |line| format!("\t{line}")).into(),
            ),
            (
                "title line",
                format!("Puzzle 3: \"My favourite\"\n=====\n\n{untitled}").into(),
            ),
            ("fenced", format!("```\n{text}```").into()),
            (
                "terminal colours",
                each_line(text, |line| format!("\u{1b}[1;31m{line}\u{1b}[0m")).into(),
            ),
            ("no final newline", text.trim_end().into()),
        ];
        let clean = meaning(text.as_bytes());
        for (variant, bytes) in variants {
            assert_eq!(meaning(&bytes), clean, "{name}, {variant}");
        }
    }
}

#[test]
fn windows_1252_is_read() {
    let bytes = b"Caf\xe9 cards\r\ncards: 1\x853 \x93th\xe9\x94\r\ndeal: under 2 \x96 1, down";
    let puzzle = parse(&decode(bytes).unwrap()).unwrap();
    assert_eq!(puzzle.title.as_deref(), Some("Café cards"));
    assert_eq!(puzzle.pack().written()[3].to_string(), "thé");
}

#[test]
fn other_kinds_of_file_are_named() {
    let named = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
    assert!(named(b"PK\x03\x04....word/document.xml").contains("Word"));
    assert!(named(b"\xd0\xcf\x11\xe0\xa1\xb1").contains("Word"));
    assert!(named(b"{\\rtf1\\ansi cards: 1..9}").contains("RTF"));
    assert!(named(b"%PDF-1.7").contains("PDF"));
    assert!(named(b"\x7fELF\x02\0\0\x01").contains("not plain text"));
}
