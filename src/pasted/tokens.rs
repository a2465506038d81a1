//! Cuts pasted text into words. Spaces, commas and brackets part them, and quotes hold one together.

use crate::error::Span;

/// A quote that is not closed within this many characters is taken for an apostrophe.
const LONGEST_QUOTED: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub quoted: bool,
    /// The bytes that it covers, with its quotes.
    pub start: usize,
    pub end: usize,
}

impl Token<'_> {
    /// Whether it is this keyword.
    pub fn is(&self, word: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(word)
    }

    /// Where it lies in the whole text.
    pub fn span(&self, whole: &str) -> Span {
        let before = &whole[..self.start];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
        Span {
            start: self.start,
            end: self.end,
            line: breaks + 1,
            column: line.chars().count() + 1,
        }
    }
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    next: usize,
    /// Whether `(1,8)` is one card, and not a list of two.
    features: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, features: bool) -> Self {
        Self {
            text,
            next: 0,
            features,
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let (start, rest, features) = loop {
            let rest = &self.text[self.next..];
            let first = rest.chars().next()?;
            let features = self.features.then(|| feature_card(rest)).flatten();
            if features.is_some() || !parts_words(first) {
                break (self.next, rest, features);
            }
            self.next += first.len_utf8();
        };
        let in_quotes = in_quotes(rest);
        let (text, length) = in_quotes.unwrap_or_else(|| {
            let word = features.unwrap_or_else(|| rest.split(parts_words).next().unwrap_or(rest));
            (word, word.len())
        });
        self.next += length;
        Some(Token {
            text,
            quoted: in_quotes.is_some(),
            start,
            end: self.next,
        })
    }
}

fn parts_words(mark: char) -> bool {
    let is_punctuation = matches!(
        mark,
        ',' | ';' | '|' | '(' | ')' | '[' | ']' | '{' | '}' | '，' | '、' | '→'
    );
    is_punctuation || mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}')
}

/// The quoted word at the start of the text, and its length with the quotes.
fn in_quotes(text: &str) -> Option<(&str, usize)> {
    let open = text.chars().next()?;
    let close = match open {
        '"' | '\'' => open,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let rest = &text[open.len_utf8()..];
    let line = rest
        .char_indices()
        .take_while(|&(_, mark)| !matches!(mark, '\n' | '\r'));
    let (end, _) = line.take(LONGEST_QUOTED).find(|&(place, mark)| {
        mark == close
            && rest[place + close.len_utf8()..]
                .chars()
                .next()
                .is_none_or(parts_words)
    })?;
    Some((&rest[..end], open.len_utf8() + end + close.len_utf8()))
}

/// The card such as `(1,8)` at the start of the text.
pub fn feature_card(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    let length = inside.find(|mark| !matches!(mark, '0'..='9' | ',' | ' ' | '-'))?;
    let is_card = inside[length..].starts_with(')') && inside[..length].contains(',');
    is_card.then(|| &text[..length + 2])
}
