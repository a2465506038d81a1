//! What one pasted word can be: a card, a range, or several cards with no spaces between them.

use crate::cards::{Card, Rank, RankValues, Suit};
use unicode_segmentation::UnicodeSegmentation;

pub const DASHES: [char; 3] = ['-', '–', '—'];

/// The ways to write the middle of a range, longest first.
pub const DOTS: [&str; 4] = ["...", "..=", "..", "…"];

/// Reads one card as a puzzle would, and also `0H` for the ten of hearts.
pub fn card(word: &str, values: &RankValues) -> Option<Card> {
    Card::read(word, values).or_else(|| {
        let ten = Card::read(&format!("10{}", word.strip_prefix('0')?), values)?;
        ten.suit().is_some().then_some(ten)
    })
}

/// Whether it is a number, a rank or a playing card.
pub fn is_card(word: &str) -> bool {
    is_digits(word)
        || word.eq_ignore_ascii_case("T")
        || card(word, &RankValues::default()).is_some()
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is a suit's sign by itself.
pub fn is_suit_sign(word: &str) -> bool {
    let mut graphemes = word.graphemes(true);
    let sign = graphemes.next().and_then(|first| first.chars().next());
    !word.is_ascii() && sign.and_then(Suit::from_char).is_some() && graphemes.next().is_none()
}

/// The cards between two ends.
pub enum Range {
    Numbers(i64, i64),
    Cards(Vec<Card>),
}

/// The range between two whole numbers, two ranks, or two cards of one suit.
pub fn range(first: &str, last: &str, values: &RankValues) -> Option<Range> {
    let number = |end: &str| end.replace('−', "-").parse().ok();
    if let (Some(first), Some(last)) = (number(first), number(last)) {
        return Some(Range::Numbers(first, last));
    }
    let end = |word: &str| match Rank::read(word).or(Rank::new(1).filter(|_| word == "1")) {
        Some(rank) => Some((rank, None)),
        None => card(word, values).and_then(|card| Some((card.rank()?, card.suit()))),
    };
    let ((first, suit), (last, last_suit)) = (end(first)?, end(last)?);
    let (from, to) = (values.position(first), values.position(last));
    let mut ranks = values.in_order();
    ranks.retain(|&rank| (from.min(to)..=from.max(to)).contains(&values.position(rank)));
    if from > to {
        ranks.reverse();
    }
    let cards = ranks
        .into_iter()
        .map(|rank| Card::ranked(rank, suit, values));
    (suit == last_suit).then(|| Range::Cards(cards.collect()))
}

/// The cards of `3-8-7-A-Q`, `QS-KH` or `a-b-c`, but not the parts of `Jean-Luc`.
pub fn dashed(word: &str) -> Option<Vec<&str>> {
    // A long stack is often broken across lines after a dash.
    let parts: Vec<&str> = word
        .strip_suffix(DASHES)
        .unwrap_or(word)
        .split(DASHES)
        .collect();
    let is_letter = |part: &&str| part.graphemes(true).count() == 1;
    let are_cards =
        parts.iter().all(|part| is_card(part)) || (parts.len() > 2 && parts.iter().all(is_letter));
    (are_cards && word.contains(DASHES)).then_some(parts)
}

/// The playing cards of `AsKhTd` or `A♠10♥`, if there are two or more and nothing else.
pub fn run_together(mut word: &str) -> Option<Vec<&str>> {
    let values = RankValues::default();
    let mut cards = Vec::new();
    while !word.is_empty() {
        let ends = word
            .grapheme_indices(true)
            .map(|(start, grapheme)| start + grapheme.len());
        let is_playing_card =
            |&end: &usize| card(&word[..end], &values).is_some_and(|card| card.suit().is_some());
        let (first, rest) = word.split_at(ends.take("10H".len()).find(is_playing_card)?);
        cards.push(first);
        word = rest;
    }
    (cards.len() > 1).then_some(cards)
}

/// Whether cards run together might as well be an ordinary word, such as `asks` or `Acts`.
pub fn might_be_a_word(word: &str) -> bool {
    let rest = || word.chars().skip(1);
    rest().all(|letter| letter.is_ascii_lowercase())
        || word.chars().all(|letter| letter.is_ascii_uppercase())
}

/// Whether it looks like `387AQ`: ranks with nothing to say where each one ends.
pub fn is_ranks_run_together(word: &str) -> bool {
    let is_rank = |mark: char| mark.is_ascii_digit() || "ATJQK".contains(mark.to_ascii_uppercase());
    word.len() > 2 && word.chars().all(is_rank) && !is_digits(word)
}
