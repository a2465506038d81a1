//! Turns pasted words into cards.
//!
//! Each word is held back until the next is seen, since the two may belong together, as in
//! `new deck`, `1 to 9` and `queen of spades`.

use super::forms::{self, DASHES, DOTS, Range};
use super::tokens::{Token, Tokens, feature_card};
use super::words::{Words, too_many};
use crate::cards::{Card, Rank, RankValues, Suit, named_stack};
use crate::error::Error;
use crate::language;
use crate::words::{is_obeyed, quoted};
use std::cell::OnceCell;
use unicode_segmentation::UnicodeSegmentation;

/// How to read what has more than one use.
#[derive(Clone, Debug, Default)]
pub(super) struct Dialect {
    pub values: RankValues,
    /// `(1,8)` is one card, and not a list of two.
    pub features: bool,
    /// `1-8` is two cards, and not a range.
    pub dashed_pairs: bool,
    /// A pack will settle whether `387AQ` is one card or several.
    pub has_pack: bool,
}

/// Reads a list of cards. Errors point into the text.
pub fn read(text: &str) -> Result<Words, Error> {
    // One bracket of numbers is a Python tuple; several are cards.
    let mut brackets = text
        .match_indices('(')
        .filter_map(|(place, _)| feature_card(&text[place..]));
    let features = brackets.nth(1).is_some();
    read_as(
        text,
        &Dialect {
            features,
            ..Dialect::default()
        },
    )
}

/// One card for each letter, digit, sign or emoji, with its accents. Spaces are left out.
pub fn letters(text: &str) -> Result<Words, Error> {
    let mut words = Words::for_letters();
    for letter in text
        .graphemes(true)
        .map(str::trim)
        .filter(|letter| !letter.is_empty())
    {
        words.push(&to_read_back(printable(letter)?))?;
    }
    Ok(words)
}

pub(super) fn read_as(text: &str, dialect: &Dialect) -> Result<Words, Error> {
    let mut reader = Reader {
        text,
        dialect,
        tokens: Tokens::new(text, dialect.features),
        words: Words::default(),
        last: None,
        has_labels: OnceCell::new(),
    };
    let mut held: Option<Token<'_>> = None;
    while let Some(token) = reader.tokens.next() {
        let Some(before) = held.replace(token) else {
            continue;
        };
        if reader.needs_the_language(before, token) {
            return in_the_language(text, &dialect.values);
        }
        if reader.phrase(before, token)? {
            (held, reader.last) = (None, None);
        } else {
            reader.word(before)?;
        }
    }
    held.map(|last| reader.word(last)).transpose()?;
    Ok(reader.words)
}

/// Phrases that reach over several cards are read as a puzzle's `cards:` would be.
fn in_the_language(text: &str, values: &RankValues) -> Result<Words, Error> {
    let mut words = Words::default();
    for card in language::cards(text, values)? {
        words.push(&to_read_back(printable(&card.to_string())?))?;
    }
    Ok(words)
}

struct Reader<'a> {
    text: &'a str,
    dialect: &'a Dialect,
    tokens: Tokens<'a>,
    words: Words,
    /// The word before the one that is held, unless it ended a phrase.
    last: Option<Token<'a>>,
    has_labels: OnceCell<bool>,
}

impl<'a> Reader<'a> {
    /// Whether this is `2 copies of`, `of every suit`, or one suit for several ranks.
    fn needs_the_language(&self, before: Token<'a>, token: Token<'a>) -> bool {
        if token.is("to") {
            // In `A to 9 of hearts` the suit is for the whole range.
            let mut ahead = self.tokens.clone().skip(1);
            return ahead.next().is_some_and(|of| of.is("of")) && Rank::read(before.text).is_some();
        }
        if !token.is("of") || before.quoted {
            return false;
        }
        let is_suit = |token: &Token<'_>| Suit::from_name(token.text).is_some();
        let is_rank = |token: Token<'_>| Rank::read(token.text).is_some();
        let is_range = |token: Token<'_>| token.text.contains(['.', '…', '-', '–']);
        match &self.tokens.clone().take(3).collect::<Vec<_>>()[..] {
            _ if before.is("copies") => self.last.is_some_and(|last| forms::is_digits(last.text)),
            [every, suit, ..] if every.is("every") => suit.is("suit"),
            [suit, and, other] if is_suit(suit) && and.is("and") && is_suit(other) => true,
            [suit, ..] if is_suit(suit) => {
                is_range(before) || (is_rank(before) && self.last.is_some_and(is_rank))
            }
            _ => false,
        }
    }

    /// Adds the cards of a phrase that starts with these two words, if there is one.
    fn phrase(&mut self, first: Token<'a>, second: Token<'a>) -> Result<bool, Error> {
        if first.quoted || second.quoted || forms::is_digits(second.text) {
            return Ok(false);
        }
        if let Some(stack) = named_stack(
            &format!("{} {}", first.text, second.text),
            &self.dialect.values,
        ) {
            return self.push_cards(&stack).map(|()| true);
        }
        if forms::is_suit_sign(second.text) && Rank::read(first.text).is_some() {
            return self
                .words
                .push(&[first.text, second.text].concat())
                .map(|()| true);
        }
        let mut ahead = self.tokens.clone();
        let Some(third) = ahead.next() else {
            return Ok(false);
        };
        let whole = Token {
            end: third.end,
            ..first
        };
        let is_range = second.is("to") || DOTS.contains(&second.text);
        let is_spaced = !self.text[first.start..third.end].contains(',');
        if second.is("of")
            && Rank::read(first.text).is_some()
            && Suit::from_name(third.text).is_some()
        {
            self.words
                .push(&[first.text, second.text, third.text].join(" "))?;
        } else if is_range
            && is_spaced
            && forms::range(first.text, third.text, &self.dialect.values).is_some()
        {
            self.push_range(first.text, third.text)
                .map_err(|error| error.at(whole.span(self.text)))?;
        } else {
            return Ok(false);
        }
        self.tokens = ahead;
        Ok(true)
    }

    /// Adds the cards of one word.
    fn word(&mut self, token: Token<'a>) -> Result<(), Error> {
        let added = if token.quoted {
            self.words.has_labels |= !forms::is_card(token.text);
            printable(token.text.trim()).and_then(|word| self.words.push(&to_read_back(word)))
        } else if self.is_place_number(token) {
            Ok(())
        } else {
            self.check_thousands(token)
                .and_then(|()| self.bare_word(token))
        };
        self.last = Some(token);
        added.map_err(|error| error.at(token.span(self.text)))
    }

    fn bare_word(&mut self, token: Token<'a>) -> Result<(), Error> {
        if forms::is_digits(token.text) {
            return self.words.push(token.text);
        }
        let word = printable(token.text)?;
        if let Some((first, last)) = DOTS.iter().find_map(|dots| word.split_once(dots)) {
            return self.push_range(first, last);
        }
        // A list may end like a sentence.
        let word = word
            .strip_suffix('.')
            .filter(|rest| forms::is_card(rest))
            .unwrap_or(word);
        if forms::is_card(word) {
            self.words.push(word)
        } else if let Some(stack) = named_stack(word, &self.dialect.values) {
            self.push_cards(&stack)
        } else if let Some(parts) = forms::dashed(word) {
            self.push_dashed(token, &parts)
        } else if let Some(cards) = forms::run_together(word)
            .filter(|_| !forms::might_be_a_word(word) || !self.has_labels())
        {
            cards.into_iter().try_for_each(|card| self.words.push(card))
        } else {
            self.other_word(token)
        }
    }

    fn other_word(&mut self, token: Token<'a>) -> Result<(), Error> {
        let all = || Tokens::new(self.text, self.dialect.features);
        if is_dash(token.text) && all().take(4).count() == 3 && !self.has_labels() {
            return Err(two_ways("a dash between two cards"));
        }
        if is_dash(token.text) || (token.is("and") && !self.has_labels()) {
            return Ok(());
        }
        if !self.dialect.has_pack
            && forms::is_ranks_run_together(token.text)
            && all().nth(1).is_none()
        {
            let message = format!("{} could be one card or several", quoted(token.text));
            return Err(
                Error::new(message).hint("put spaces between the cards, or quotes round one card")
            );
        }
        self.words.has_labels = true;
        self.words.push(token.text)
    }

    /// `1-9` is a range, as it is in a puzzle. With more dashes it is a list.
    fn push_dashed(&mut self, token: Token<'a>, parts: &[&str]) -> Result<(), Error> {
        let has_no_suit = |part: &&str| Rank::read(part).is_some() || forms::is_digits(part);
        let before = self.last.map_or("", |last| last.text);
        let is_broken_list = token.text.ends_with(DASHES) || before.ends_with(DASHES);
        if parts.len() != 2
            || !parts.iter().all(has_no_suit)
            || is_broken_list
            || self.dialect.dashed_pairs
        {
            return parts.iter().try_for_each(|part| self.words.push(part));
        }
        let after = Tokens::new(&self.text[token.end..], false)
            .next()
            .map_or("", |next| next.text);
        let is_list = |word| forms::dashed(word).is_some_and(|parts| parts.len() > 2);
        if is_list(before) || is_list(after) {
            return Err(two_ways(&quoted(token.text)));
        }
        self.push_range(parts[0], parts[1])
    }

    fn push_range(&mut self, first: &str, last: &str) -> Result<(), Error> {
        let values = &self.dialect.values;
        if first == "2" && Rank::read(last) == Some(Rank::ACE) && !values.aces_high {
            let error = Error::new("an ace is low here, so this range would have only two cards");
            return Err(error.hint("for a high ace, write `2..K A`"));
        }
        match forms::range(first, last, values) {
            Some(Range::Numbers(first, last)) => self.words.push_numbers(first, last),
            Some(Range::Cards(cards)) => self.push_cards(&cards),
            None if forms::is_digits(first) && forms::is_digits(last) => Err(too_many()),
            None => Err(
                Error::new("a range needs a whole number or a rank at each end")
                    .hint("write `1..9`, `A..K` or `AS..KS`; for the alphabet, use `--letters`"),
            ),
        }
    }

    fn push_cards(&mut self, cards: &[Card]) -> Result<(), Error> {
        cards
            .iter()
            .try_for_each(|card| self.words.push(&card.to_string()))
    }

    /// Whether this is the `3.` of a numbered list, before its third card.
    fn is_place_number(&self, token: Token<'a>) -> bool {
        let Some(number) = token.text.strip_suffix(['.', ':']) else {
            return false;
        };
        number.parse() == Ok(self.words.size() + 1)
            && !self.text[token.end..].trim_start().is_empty()
    }

    /// Refuses the second half of `1,000` and of `1..2,500`.
    fn check_thousands(&self, token: Token<'a>) -> Result<(), Error> {
        let is_thousands = self.last.is_some_and(|last| {
            &self.text[last.end..token.start] == ","
                && token.text.len() == 3
                && forms::is_digits(token.text)
                && last.text.ends_with(|mark: char| mark.is_ascii_digit())
                && (token.text.starts_with('0') || last.text.contains(".."))
        });
        if !is_thousands {
            return Ok(());
        }
        Err(
            Error::new("this comma could part two cards or mark thousands")
                .hint("write 1000 with no comma, or put a space after it"),
        )
    }

    /// Whether some word is plainly no playing card or number, so that the rest may be words too.
    fn has_labels(&self) -> bool {
        let is_label = |token: Token<'_>| {
            let word = token.text.trim_end_matches(['.', ':']);
            let is_joint = ["and", "of", "to"].iter().any(|joint| token.is(joint)) || is_dash(word);
            let is_cards = forms::is_card(word) || forms::run_together(word).is_some();
            !(is_joint || is_cards || Suit::from_name(word).is_some() || word.contains(".."))
        };
        *self
            .has_labels
            .get_or_init(|| Tokens::new(self.text, self.dialect.features).any(is_label))
    }
}

fn is_dash(word: &str) -> bool {
    word == "->" || word.strip_prefix(DASHES) == Some("")
}

fn two_ways(what: &str) -> Error {
    Error::new(format!("{what} could be a range or just two cards"))
        .hint("write `3..8` for a range, and `3 8` for two cards")
}

/// Cards are printed as they are typed, so none may hold what a terminal would obey.
fn printable(word: &str) -> Result<&str, Error> {
    if word.is_empty() {
        return Err(Error::new("these quotes hold no card"));
    }
    match word.chars().find(|&mark| is_obeyed(mark)) {
        None => Ok(word),
        Some(mark) => {
            let message = format!(
                "a card cannot hold the control character U+{:04X}",
                u32::from(mark)
            );
            Err(Error::new(message).hint("paste the cards as plain text"))
        }
    }
}

/// A card's name, in quotes unless it reads as that one card without them.
fn to_read_back(name: &str) -> String {
    let is_plain = forms::is_card(name) || {
        let one_word = Tokens::new(name, false)
            .next()
            .is_some_and(|token| token.text == name);
        let is_itself = |words: Words| words.size() == 1 && words.name(0) == name;
        one_word
            && !name.starts_with(['"', '\'', '“', '‘'])
            && read_as(name, &Dialect::default()).is_ok_and(is_itself)
    };
    match (is_plain, name.contains('"')) {
        (true, _) => name.to_owned(),
        (false, false) => format!("\"{name}\""),
        (false, true) => format!("'{name}'"),
    }
}
