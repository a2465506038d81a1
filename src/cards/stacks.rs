//! The deck, and the orders of it that magicians know by name. Each is given top card first.

use super::{Card, Rank, RankValues, Suit};

/// The names that [`named_stack`] knows.
pub const STACK_NAMES: [&str; 5] = [
    "deck",
    "new deck",
    "si stebbins",
    "eight kings",
    "mnemonica",
];

/// Cards in the deck, in whichever order.
pub const DECK_SIZE: usize = 52;

const CHASED: [Suit; 4] = [Suit::Clubs, Suit::Hearts, Suit::Spades, Suit::Diamonds];

/// "Eight kings threatened to save ninety-five queens for one sick knave."
const EIGHT_KINGS: [usize; 13] = [8, 13, 3, 10, 2, 7, 9, 5, 12, 4, 1, 6, 11];

/// Juan Tamariz's stack.
const MNEMONICA: &str = "4C 2H 7D 3C 4H 6D AS 5H 9S 2S QH 3D QC 8H 6S 5S 9H KC 2D JH 3S 8S 6H 10C \
    5D KD 2C 3H 8D 5C KS JD 8C 10S KH JC 7S 10H AD 4S 7H 4D AC 9C JS QD 7C QS 10D 6C AH 9D";

/// Clubs, diamonds, hearts, spades, each from its lowest rank up.
pub fn deck(values: &RankValues) -> Vec<Card> {
    let ranks = values.in_order();
    let suit_of = |suit| {
        ranks
            .iter()
            .map(move |&rank| Card::ranked(rank, Some(suit), values))
    };
    Suit::ALL.into_iter().flat_map(suit_of).collect()
}

/// The stack with this name, in any case, its words parted by single spaces.
pub fn named_stack(name: &str, values: &RankValues) -> Option<Vec<Card>> {
    let ranks: Vec<Rank> = Rank::all().collect();
    let stack = |card_at: &dyn Fn(usize) -> (usize, Suit)| {
        let card = |(rank, suit): (usize, Suit)| Card::ranked(ranks[rank], Some(suit), values);
        Some((0..DECK_SIZE).map(card_at).map(card).collect())
    };
    match name.to_ascii_lowercase().as_str() {
        "deck" => Some(deck(values)),
        "new deck" => stack(&|place| {
            let suit = [Suit::Hearts, Suit::Clubs, Suit::Diamonds, Suit::Spades][place / 13];
            (
                if place < 26 {
                    place % 13
                } else {
                    12 - place % 13
                },
                suit,
            )
        }),
        "si stebbins" => stack(&|place| (place * 3 % 13, CHASED[place % 4])),
        "eight kings" => stack(&|place| (EIGHT_KINGS[place % 13] - 1, CHASED[place % 4])),
        "mnemonica" => MNEMONICA
            .split(' ')
            .map(|word| Card::read(word, values))
            .collect(),
        _ => None,
    }
}
