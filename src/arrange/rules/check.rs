//! A rule that has no special form. It is judged on intervals, and exactly if they leave it open.
//!
//! A rule about a few slots is asked the same thing again and again: given the other cards, which
//! may lie here? [`Answers`] keeps what it has said, so the rule becomes a table as it is used.

use super::formula::{Formula, View};
use super::stock::Stock;
use crate::arrange::{EMPTY, Kind, Slot, bits};
use crate::cards::CardId;
use crate::puzzle::{Condition, Table};
use smallvec::SmallVec;
use std::sync::Arc;

/// The most entries in one table of answers.
const MOST_ANSWERS: usize = 1 << 17;
/// The most entries in all the tables of one search.
const MOST_ANSWERS_IN_ALL: usize = 1 << 20;
const NOT_ASKED: u64 = u64::MAX;

/// A rule with its slots numbered from 0. Rules that differ only in their slots share one.
pub struct Pattern {
    /// Counts from 0 among the patterns of one puzzle.
    pub id: usize,
    pub condition: Condition,
    pub formula: Formula,
    pub size: usize,
}

impl Pattern {
    /// Whether it holds when every one of its slots has a card.
    pub fn holds(&self, stock: &Stock, card_in: impl Fn(Slot) -> Kind, slots: usize) -> bool {
        let truth = self
            .formula
            .value(&|slot, view: &View| view.by_kind[card_in(slot)]);
        if truth.surely() || !truth.possibly() {
            return truth.surely();
        }
        let cards: SmallVec<[CardId; 32]> =
            (0..slots).map(|slot| stock.cards[card_in(slot)]).collect();
        Table::new(&stock.pack, &cards).holds(&self.condition)
    }
}

#[derive(Clone)]
pub struct Check {
    pub pattern: Arc<Pattern>,
    /// The slot that each of the pattern's stands for.
    pub slots: Vec<Slot>,
}

impl Check {
    /// Whether it holds of a layout in which all its slots have cards.
    pub fn holds(&self, stock: &Stock, layout: &[Kind]) -> bool {
        self.pattern
            .holds(stock, |slot| layout[self.slots[slot]], self.slots.len())
    }

    /// Whether it can still hold when the slots that are not `laid` may take any card.
    pub fn may_hold(&self, layout: &[Kind], laid: impl Fn(Slot) -> bool) -> bool {
        let known = |local: Slot, view: &View| match self.slots[local] {
            slot if laid(slot) && layout[slot] != EMPTY => view.by_kind[layout[slot]],
            _ => view.overall,
        };
        self.pattern.formula.value(&known).possibly()
    }

    /// Whether it is small enough for [`Answers`].
    pub fn is_small(&self, kinds: usize) -> bool {
        Check::entries(self.slots.len(), kinds).is_some()
    }

    pub fn entries(slots: usize, kinds: usize) -> Option<usize> {
        let entries = (kinds as u64).checked_pow(slots.checked_sub(1)? as u32)?;
        (kinds <= bits::WORD && entries <= MOST_ANSWERS as u64).then_some(entries as usize)
    }
}

/// For each pattern and each of its slots, the cards that may lie there given the others.
#[derive(Default)]
pub struct Answers {
    tables: Vec<Vec<Vec<u64>>>,
    entries: usize,
}

impl Answers {
    /// The cards that a small check allows in its `open`-th slot, when the others are as laid.
    #[inline]
    pub fn allowed(&mut self, check: &Check, open: usize, stock: &Stock, layout: &[Kind]) -> u64 {
        let others = check.slots[..open].iter().chain(&check.slots[open + 1..]);
        let entry = others.fold(0, |entry, &slot| entry * stock.kinds() + layout[slot]);
        let table = self
            .tables
            .get(check.pattern.id)
            .and_then(|tables| tables.get(open));
        match table.and_then(|table| table.get(entry)) {
            Some(&answer) if answer != NOT_ASKED => answer,
            _ => self.work_out(check, open, stock, layout, entry),
        }
    }

    #[cold]
    fn work_out(
        &mut self,
        check: &Check,
        open: usize,
        stock: &Stock,
        layout: &[Kind],
        entry: usize,
    ) -> u64 {
        let slots = check.slots.len();
        let answer = bits::filter(bits::below(stock.kinds()), |card| {
            let card_in = |local| {
                if local == open {
                    card
                } else {
                    layout[check.slots[local]]
                }
            };
            check.pattern.holds(stock, card_in, slots)
        });
        self.tables
            .resize_with(self.tables.len().max(check.pattern.id + 1), Vec::new);
        let tables = &mut self.tables[check.pattern.id];
        tables.resize_with(slots, Vec::new);
        if tables[open].is_empty() && self.entries < MOST_ANSWERS_IN_ALL {
            tables[open] = vec![NOT_ASKED; Check::entries(slots, stock.kinds()).unwrap_or(0)];
            self.entries += tables[open].len();
        }
        if let Some(kept) = tables[open].get_mut(entry) {
            *kept = answer;
        }
        answer
    }
}
