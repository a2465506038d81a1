//! Rules about where cards lie, turned round: each card is given a place.
//!
//! `place(k, 2) - place(k) = k + 1` reads every slot, so it prunes badly. But it is a rule about
//! just two cards. If every rule is about named cards, and every card is laid, the cards become the
//! slots of a new puzzle whose pack is the places 1, 2, 3, …, and any method can search that.

use super::edit::{Part, only_slot};
use super::stock::{place_reading, reading};
use super::{Rules, Stock};
use crate::arrange::{Kind, Slot};
use crate::cards::{Card, Pack};
use crate::control::{Control, Halt};
use crate::model::conjuncts;
use crate::number::Number;
use crate::puzzle::{Comparison, Condition, Expr, SlotId};
use std::ops::Range;
use std::sync::Arc;

pub struct Places {
    /// Its slots are the cards of the pack, kind by kind, and its cards are the puzzle's slots.
    pub rules: Arc<Rules>,
    /// The slots of `rules` that stand for the copies of each kind, earliest place first.
    pub copies: Vec<Range<Slot>>,
    /// Some rule uses `place`.
    pub needed: bool,
}

impl Places {
    pub fn new(
        stock: &Stock,
        slots: usize,
        conditions: &[Condition],
        control: &Control,
    ) -> Result<Option<Places>, Halt> {
        if stock.size() != slots || conditions.is_empty() {
            return Ok(None);
        }
        let mut end = 0;
        let next_range = |&copies: &u32| {
            end += copies as usize;
            end - copies as usize..end
        };
        let turner = Turner {
            stock,
            copies: stock.copies.iter().map(next_range).collect(),
            control,
        };
        let mut turned = Vec::new();
        for condition in conditions {
            match turner.turn(condition) {
                Some(condition) => turned.extend(conjuncts(&condition)),
                None => return control.check().map(|()| None),
            }
        }
        let places = (1..=slots).map(Card::number).collect();
        let pack = Pack::new(places, Vec::new(), stock.pack.rank_values().clone());
        Ok(Some(Places {
            rules: Arc::new(Rules::without_places(
                Stock::of(&pack),
                slots,
                &turned,
                control,
            )?),
            copies: turner.copies,
            needed: conditions
                .iter()
                .any(|condition| condition.node().uses_place()),
        }))
    }
}

struct Turner<'a> {
    stock: &'a Stock,
    copies: Vec<Range<Slot>>,
    control: &'a Control,
}

impl Turner<'_> {
    /// `None` if some part is not about where one kind of card lies.
    fn turn(&self, condition: &Condition) -> Option<Condition> {
        let mut turned = condition.clone();
        let mut possible = true;
        Part::Condition(&mut turned).edit(&mut |part| {
            let done = match part {
                _ if !possible => None,
                Part::Expr(Expr::Read(..) | Expr::PlaceOfValue(..)) => None,
                Part::Expr(expr @ Expr::Place(..)) => self.place(expr).map(|place| **expr = place),
                Part::Condition(test) if let Some(slot) = only_slot(test.node()) => {
                    self.lies_at(slot, test).map(|lies| **test = lies)
                }
                Part::Condition(Condition::SameCard(..)) => None,
                _ => return false,
            };
            possible = done.is_some();
            true
        });
        possible.then_some(turned)
    }

    /// The kinds that pass a test of slot 0, and those that fail.
    fn sort_kinds(&self, test: &Expr) -> Option<(Vec<Kind>, Vec<Kind>)> {
        let values = self.stock.values(test, self.control).ok()?;
        Some((0..values.len()).partition(|&kind| values[kind] == Some(Number::ONE)))
    }

    fn place(&self, place: &Expr) -> Option<Expr> {
        let Expr::Place(_, nth) = place else {
            return None;
        };
        let (passing, _) = self.sort_kinds(&place_reading(place)?)?;
        let places: Vec<Expr> = passing
            .iter()
            .flat_map(|&kind| self.places_of(kind))
            .collect();
        match *nth as usize {
            nth if nth > places.len() => Some(Expr::Undefined),
            nth if passing.len() == 1 => places.into_iter().nth(nth - 1),
            1 => Some(Expr::Min(places)),
            nth if nth == places.len() => Some(Expr::Max(places)),
            _ => None,
        }
    }

    /// A test of one slot that singles out one kind says that some copy lies there, or none does.
    fn lies_at(&self, slot: Slot, test: &Condition) -> Option<Condition> {
        let here =
            |place| Condition::Compare(place, Comparison::Equal, Expr::Const((slot + 1).into()));
        let some_copy = |kind| Condition::Any(self.places_of(kind).map(here).collect());
        let (passing, failing) = self.sort_kinds(&reading(test.node()))?;
        match (&passing[..], &failing[..]) {
            ([], _) | (_, []) => Some(Condition::Const(failing.is_empty())),
            ([kind], _) => Some(some_copy(*kind)),
            (_, [kind]) => Some(Condition::Not(Box::new(some_copy(*kind)))),
            _ => None,
        }
    }

    fn places_of(&self, kind: Kind) -> impl Iterator<Item = Expr> {
        self.copies[kind]
            .clone()
            .map(|copy| Expr::value_of(SlotId(copy as u32)))
    }
}
