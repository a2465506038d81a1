//! A pack: its different cards, how many copies there are of each, and their order.

use super::{Attribute, Card, Face, RankValues};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// One of a pack's different cards. Identical copies share an id.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct CardId(pub u32);

impl CardId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The cards of a puzzle. Ids count from 0, in the order in which cards are first written.
///
/// A card that was taken out keeps its id and has no copies: it is a hole. Only a pair puzzle's
/// pack has holes; the others are made [`compact`](Pack::compact).
#[derive(Clone, Debug)]
pub struct Pack {
    written: Arc<Written>,
    copies: Vec<u32>,
    order: Vec<CardId>,
}

/// The pack as `cards:` gives it, before anything is taken out.
#[derive(Debug)]
struct Written {
    cards: Vec<Card>,
    order: Vec<CardId>,
    features: Vec<String>,
    values: RankValues,
}

impl Pack {
    /// A pack of these cards in this order, with these names for their features.
    pub fn new(cards: Vec<Card>, features: Vec<String>, values: RankValues) -> Pack {
        // A long range or board comes in order, which spares it a table of every card.
        let (cards, order) = if cards.is_sorted_by(|a, b| a < b) {
            let order = (0..cards.len() as u32).map(CardId).collect();
            (cards, order)
        } else {
            without_repeats(&cards)
        };
        Pack::whole(Arc::new(Written {
            cards,
            order,
            features,
            values,
        }))
    }

    fn whole(written: Arc<Written>) -> Pack {
        let mut copies = vec![0; written.cards.len()];
        written.order.iter().for_each(|id| copies[id.index()] += 1);
        Pack {
            copies,
            order: written.order.clone(),
            written,
        }
    }

    /// The pack before anything was taken out, with the same ids.
    pub fn full(&self) -> Pack {
        Pack::whole(self.written.clone())
    }

    /// The pack with one copy of each of these taken out, and the same ids. The earliest copy goes.
    pub fn without(&self, removed: &[CardId]) -> Pack {
        let mut owed = vec![0u32; self.copies.len()];
        removed.iter().for_each(|id| owed[id.index()] += 1);
        let mut pack = self.clone();
        pack.order.retain(|id| {
            let goes = owed[id.index()] > 0;
            owed[id.index()] -= u32::from(goes);
            pack.copies[id.index()] -= u32::from(goes);
            !goes
        });
        pack
    }

    /// The same cards with no holes, and so perhaps with other ids.
    pub fn compact(self) -> Pack {
        if self.order.len() == self.written.order.len() {
            return self;
        }
        let cards = self.order.iter().map(|&id| self.card(id).clone()).collect();
        Pack::new(
            cards,
            self.written.features.clone(),
            self.written.values.clone(),
        )
    }

    /// How many cards there are, counting copies.
    pub fn size(&self) -> usize {
        self.order.len()
    }

    /// Every card in the order written, with its copies.
    pub fn order(&self) -> &[CardId] {
        &self.order
    }

    /// One more than the greatest id, holes included: the length of a table by id.
    pub fn id_count(&self) -> usize {
        self.copies.len()
    }

    /// The different cards that are in the pack.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = CardId> + Clone + '_ {
        (0..self.copies.len() as u32)
            .map(CardId)
            .filter(|&id| self.copies(id) > 0)
    }

    /// The different cards by id, holes included.
    pub fn written(&self) -> &[Card] {
        &self.written.cards
    }

    /// Every copy that was taken out, in the order of ids.
    pub fn removed(&self) -> Vec<CardId> {
        self.full().without(&self.order).ids_with_copies()
    }

    fn ids_with_copies(&self) -> Vec<CardId> {
        let copies = |id| std::iter::repeat_n(id, self.copies(id) as usize);
        self.ids().flat_map(copies).collect()
    }

    #[inline]
    pub fn card(&self, id: CardId) -> &Card {
        &self.written.cards[id.index()]
    }

    #[inline]
    pub fn copies(&self, id: CardId) -> u32 {
        self.copies[id.index()]
    }

    /// Whether some card has more than one copy.
    pub fn has_twins(&self) -> bool {
        self.copies.iter().any(|&copies| copies > 1)
    }

    /// The names of the features of `row 1..8 by col 1..8` cards, or none.
    pub fn features(&self) -> &[String] {
        &self.written.features
    }

    pub fn rank_values(&self) -> &RankValues {
        &self.written.values
    }

    /// Whether every card has this attribute, so that reading it is never undefined.
    pub fn always_has(&self, attribute: Attribute) -> bool {
        self.ids().all(|id| self.card(id).get(attribute).is_some())
    }

    /// The id of this card, even if it is a hole. It looks through the whole pack.
    pub fn find(&self, card: &Card) -> Option<CardId> {
        let card = folded(card);
        let place = self
            .written
            .cards
            .iter()
            .position(|other| match other.face {
                Face::Label(_) => folded(other) == card,
                _ => *other == card,
            });
        place.map(|place| CardId(place as u32))
    }

    /// A quick way to find many cards, holes included.
    pub fn finder(&self) -> impl Fn(&Card) -> Option<CardId> + use<> {
        let ids: FxHashMap<Card, CardId> = self
            .written
            .cards
            .iter()
            .map(folded)
            .zip((0..).map(CardId))
            .collect();
        move |card| ids.get(&folded(card)).copied()
    }
}

/// The form in which cards are compared: labels ignore case.
fn folded(card: &Card) -> Card {
    match &card.face {
        Face::Label(text) => Card::label(&text.to_lowercase()),
        _ => card.clone(),
    }
}

fn without_repeats(cards: &[Card]) -> (Vec<Card>, Vec<CardId>) {
    let mut ids = FxHashMap::default();
    let mut different = Vec::new();
    let mut id_of = |card: &Card| {
        *ids.entry(folded(card)).or_insert_with(|| {
            different.push(card.clone());
            CardId(different.len() as u32 - 1)
        })
    };
    let order = cards.iter().map(&mut id_of).collect();
    (different, order)
}
