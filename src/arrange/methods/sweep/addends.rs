//! A sum, laid out along the order of the search as a chain of running totals.
//!
//! Where totals have a modest range, each link of the chain has a table: for each total so far, the
//! cards after which the sum can still come right. The tables are built backwards from the end, so
//! they know about gaps and remainders as well as about too big and too small.

use crate::arrange::rules::{Sum, Term};
use crate::arrange::{Kind, Slot, bits};
use num_integer::Integer;
use std::sync::Arc;

/// The most totals that one table covers.
const MOST_TOTALS: i64 = 1 << 10;

/// Where a running total is kept. Cell 0 always holds 0.
pub type Cell = usize;

/// One term of a sum, added when the last of its slots is laid.
pub struct Addend {
    pub from: Cell,
    pub to: Cell,
    /// What each card adds. With a partner, at `partner's card × kinds + card`.
    pub parts: Box<[i64]>,
    pub partner: Option<Slot>,
    /// The totals after it from which the sum can still come right.
    pub low: i64,
    pub high: i64,
    /// Totals beyond these are as good as each other, and are brought back to them.
    pub floor: i64,
    pub ceiling: i64,
    /// The later terms add a multiple of this, and the total must leave `remainder`.
    modulus: i64,
    remainder: i64,
    /// For the last term, which totals from `low` up are allowed.
    allowed: Option<Arc<[bool]>>,
    /// With a table, every card that it offers is known to be acceptable.
    pub table: Option<Table>,
}

#[derive(Clone)]
pub struct Table {
    first: i64,
    cards: Arc<[u64]>,
}

impl Table {
    #[inline]
    pub fn cards(&self, total: i64) -> u64 {
        self.cards
            .get((total - self.first) as usize)
            .copied()
            .unwrap_or(0)
    }
}

impl Addend {
    #[inline]
    pub fn accepts(&self, total: i64) -> bool {
        (self.low..=self.high).contains(&total)
            && (self.modulus <= 1 || total.rem_euclid(self.modulus) == self.remainder)
            && self
                .allowed
                .as_ref()
                .is_none_or(|allowed| allowed[(total - self.low) as usize])
    }

    #[inline]
    pub fn settled(&self, total: i64) -> i64 {
        total.max(self.floor).min(self.ceiling)
    }
}

/// What a chain needs to know of the search.
pub struct Course<'a> {
    pub kinds: usize,
    /// By slot.
    pub depths: &'a [usize],
    pub domains: &'a [u64],
    /// The cards that may lie on the second slot when this one lies on the first.
    pub followers: &'a dyn Fn(Slot, Slot, Kind) -> u64,
}

impl Course<'_> {
    /// The term's last slot, its other slot, and what they add.
    fn parts(&self, term: &Term) -> (Slot, Option<Slot>, Box<[i64]>) {
        let Some(partner) = term.partner else {
            return (
                term.slot,
                None,
                (0..self.kinds)
                    .map(|card| term.part(self.kinds, |_| card))
                    .collect(),
            );
        };
        let [first, last] = if self.depths[partner] < self.depths[term.slot] {
            [partner, term.slot]
        } else {
            [term.slot, partner]
        };
        let part = |pair| {
            term.part(self.kinds, |slot| {
                if slot == first {
                    pair / self.kinds
                } else {
                    pair % self.kinds
                }
            })
        };
        (
            last,
            Some(first),
            (0..self.kinds * self.kinds).map(part).collect(),
        )
    }

    /// The addends of a sum in order, each with its slot. They take the cells from `first_cell` on.
    pub fn chain(&self, sum: &Sum, first_cell: Cell) -> Vec<(Slot, Addend)> {
        let mut terms: Vec<&Term> = sum.terms.iter().collect();
        terms.sort_by_key(|term| {
            (
                term.slots().map(|slot| self.depths[slot]).max(),
                term.partner.is_some(),
            )
        });
        let parts: Vec<_> = terms.iter().map(|term| self.parts(term)).collect();
        let reach =
            |(term, (slot, partner, parts)): (&&Term, &(Slot, Option<Slot>, Box<[i64]>))| {
                let possible = bits::ones(self.domains[*slot]).map(|card| parts[card]);
                let ends = possible.fold((i64::MAX, i64::MIN), |(least, most), part| {
                    (least.min(part), most.max(part))
                });
                if partner.is_some() || ends.0 > ends.1 {
                    term.reach()
                } else {
                    ends
                }
            };
        let reaches: Vec<(i64, i64)> = terms.iter().zip(&parts).map(reach).collect();
        let (least, most) = reaches.iter().fold((0, 0), |(least, most), (low, high)| {
            (least + low, most + high)
        });
        let mut moduli = vec![0i64; terms.len()];
        (1..terms.len())
            .rev()
            .for_each(|index| moduli[index - 1] = moduli[index].gcd(&terms[index].weight));

        let (mut to_come, mut so_far) = ((least, most), (0, 0));
        let mut chain = Vec::new();
        for (index, ((slot, partner, parts), (low, high))) in
            parts.into_iter().zip(reaches).enumerate()
        {
            to_come = (to_come.0 - low, to_come.1 - high);
            so_far = (so_far.0 + low, so_far.1 + high);
            let allowed = sum.allowed.clone().filter(|_| index + 1 == terms.len());
            let (mut low, mut high) = (sum.low - to_come.1, sum.high - to_come.0);
            if allowed.is_none() {
                (low, high) = (low.max(so_far.0), high.min(so_far.1));
            }
            let plain = sum.allowed.is_none();
            let floor = if plain && sum.low <= least {
                low.max(sum.high - to_come.1).min(high)
            } else {
                low
            };
            let ceiling = if plain && sum.high >= most {
                high.min(sum.low - to_come.0).max(floor)
            } else {
                high
            };
            so_far = (floor, ceiling);
            let modulus = if sum.low == sum.high {
                moduli[index]
            } else {
                1
            };
            let (to, remainder) = (first_cell + index, sum.low.rem_euclid(modulus.max(1)));
            let from = if index == 0 { 0 } else { to - 1 };
            let table = None;
            chain.push((
                slot,
                Addend {
                    from,
                    to,
                    parts,
                    partner,
                    low,
                    high,
                    floor,
                    ceiling,
                    modulus,
                    remainder,
                    allowed,
                    table,
                },
            ));
        }
        (0..chain.len())
            .rev()
            .for_each(|index| chain[index].1.table = self.table(&chain, index));
        chain
    }

    /// The later addends have their tables already.
    fn table(&self, chain: &[(Slot, Addend)], index: usize) -> Option<Table> {
        let (slot, addend) = &chain[index];
        let before = index.checked_sub(1).map(|before| &chain[before]);
        let (first, last) = before.map_or((0, 0), |(_, before)| (before.floor, before.ceiling));
        if addend.partner.is_some()
            || before.is_some_and(|(other, _)| other == slot)
            || last - first > MOST_TOTALS
        {
            return None;
        }
        let next = chain
            .get(index + 1)
            .and_then(|(next, addend)| Some((*next, addend.table.as_ref()?)));
        let followers: Vec<u64> = (0..self.kinds)
            .map(|card| next.map_or(0, |(next, _)| (self.followers)(*slot, next, card)))
            .collect();
        let cards = |before: i64| {
            bits::filter(self.domains[*slot], |card| {
                let total = before + addend.parts[card];
                let goes_on = |(_, table): (Slot, &Table)| {
                    table.cards(addend.settled(total)) & followers[card] != 0
                };
                addend.accepts(total) && next.is_none_or(goes_on)
            })
        };
        Some(Table {
            first,
            cards: (first..=last).map(cards).collect(),
        })
    }
}
