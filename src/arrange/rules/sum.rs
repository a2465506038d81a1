//! Rules that ask something of one total, to which each slot, or each of some pairs, adds a part.
//!
//! The parts need not be the cards' values: a square, a suit, `x is red` and `abs(x - y)` are all
//! just tables of scores. Scores are shifted and scaled to start at 0 and have no common factor, so
//! the same puzzle with other card values gives the same machine integers.

use super::edit::Part;
use super::stock::Stock;
use crate::arrange::{Kind, Slot};
use crate::control::{Control, Halt};
use crate::model::Linear;
use crate::number::Number;
use crate::puzzle::{Comparison, Condition, Expr, Node, SlotId, Table};
use num_integer::Integer;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Totals stay below this, so that adding and subtracting a few cannot overflow.
pub const LARGEST_TOTAL: i64 = 1 << 59;
/// The most totals that a rule is tried on, one by one.
const MOST_TOTALS: i64 = 1 << 14;
/// The most kinds of card for which every pair is scored.
const MOST_KINDS_IN_PAIRS: usize = 256;

/// A whole number for each kind of card, or for each pair of kinds.
#[derive(Debug)]
pub struct Scores {
    /// Counts from 0 among the different tables of one puzzle.
    pub id: usize,
    /// The least is 0. A pair's is at `partner × kinds + card`.
    pub of: Vec<i64>,
    pub greatest: i64,
    /// A later kind never scores less.
    pub rising: bool,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub slot: Slot,
    /// The other slot, if the scores are of pairs.
    pub partner: Option<Slot>,
    pub weight: i64,
    pub scores: Arc<Scores>,
}

impl Term {
    /// The least and the most that it can add.
    pub fn reach(&self) -> (i64, i64) {
        let furthest = self.weight * self.scores.greatest;
        (furthest.min(0), furthest.max(0))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        [self.slot].into_iter().chain(self.partner)
    }

    /// What it adds when its slots hold these cards.
    #[inline]
    pub fn part(&self, kinds: usize, card_in: impl Fn(Slot) -> Kind) -> i64 {
        let row = self.partner.map_or(0, |partner| card_in(partner) * kinds);
        self.weight * self.scores.of[row + card_in(self.slot)]
    }
}

/// The terms must add up to between `low` and `high`, which are within their reach or crossed.
#[derive(Clone, Debug)]
pub struct Sum {
    pub terms: Vec<Term>,
    pub low: i64,
    pub high: i64,
    /// Which of the totals from `low` up are allowed, if not all are.
    pub allowed: Option<Arc<[bool]>>,
}

impl Sum {
    #[inline]
    pub fn accepts(&self, total: i64) -> bool {
        let listed = |allowed: &Arc<[bool]>| allowed[(total - self.low) as usize];
        (self.low..=self.high).contains(&total) && self.allowed.as_ref().is_none_or(listed)
    }

    pub fn reach(&self) -> (i64, i64) {
        reach(&self.terms)
    }

    pub fn has_pairs(&self) -> bool {
        self.terms.iter().any(|term| term.partner.is_some())
    }

    pub fn is_equation(&self) -> bool {
        self.low == self.high && !self.has_pairs()
    }

    pub fn is_always_kept(&self) -> bool {
        self.allowed.is_none() && (self.low, self.high) == self.reach()
    }

    /// Each once, in ascending order.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots: Vec<Slot> = self.terms.iter().flat_map(Term::slots).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}

pub fn reach(terms: &[Term]) -> (i64, i64) {
    let ends = terms.iter().map(Term::reach);
    ends.fold((0, 0), |(least, most), (low, high)| {
        (least + low, most + high)
    })
}

/// A value that is `offset + unit × whole number`, with a positive unit.
#[derive(Clone)]
struct Scale {
    offset: Number,
    unit: Number,
}

/// The greatest unit of which all `numbers` are whole multiples, and those multiples.
fn in_units(numbers: &[Number]) -> Option<(Number, Vec<i64>)> {
    let mut denominator = Number::ONE;
    for number in numbers.iter().filter(|number| !number.is_whole()) {
        denominator *= &(number * &denominator).denominator().into();
        denominator.to_i64()?;
    }
    let small = |whole: &i64| whole.unsigned_abs() < LARGEST_TOTAL.unsigned_abs();
    let whole = |number: &Number| (number * &denominator).to_i64().filter(small);
    let wholes: Vec<i64> = numbers.iter().map(whole).collect::<Option<_>>()?;
    let factor = wholes
        .iter()
        .fold(0, |factor: i64, whole| factor.gcd(whole))
        .max(1);
    let unit = Number::from(factor).divided_by(&denominator)?;
    Some((unit, wholes.iter().map(|whole| whole / factor).collect()))
}

/// Finds the rules that are sums, and shares their tables among them.
pub struct Sums<'a> {
    stock: &'a Stock,
    control: &'a Control,
    by_atom: FxHashMap<Expr, Option<(Scale, Arc<Scores>)>>,
    by_table: FxHashMap<Vec<i64>, Arc<Scores>>,
}

impl<'a> Sums<'a> {
    pub fn new(stock: &'a Stock, control: &'a Control) -> Sums<'a> {
        Sums {
            stock,
            control,
            by_atom: FxHashMap::default(),
            by_table: FxHashMap::default(),
        }
    }

    /// `left comparison right` as a sum, if it is one.
    pub fn comparison(
        &mut self,
        left: &Expr,
        comparison: Comparison,
        right: &Expr,
    ) -> Result<Option<Sum>, Halt> {
        let Some((terms, scale)) = self.terms(&Linear::difference(left, right))? else {
            return Ok(None);
        };
        if comparison == Comparison::Unequal {
            return Ok(tabulated(terms, &scale, |value| !value.is_zero()));
        }
        let target = (-scale.offset).divided_by(&scale.unit).unwrap_or_default();
        let (least, most) = reach(&terms);
        let within = |end: Number| end.clamp((least - 1).into(), (most + 1).into()).to_i64();
        let (up, down) = (
            within(target.ceiling()).unwrap_or(0),
            within(target.floor()).unwrap_or(0),
        );
        let (low, high) = match comparison {
            Comparison::Less => (least, up - 1),
            Comparison::AtMost => (least, down),
            Comparison::Greater => (down + 1, most),
            Comparison::AtLeast => (up, most),
            Comparison::Equal | Comparison::Unequal => (up, down),
        };
        Ok(Some(Sum {
            terms,
            low: low.max(least),
            high: high.min(most),
            allowed: None,
        }))
    }

    /// A condition such as `prime(a + b + c)`, whose slots all lie in one sum of modest reach.
    pub fn property(&mut self, condition: &Condition) -> Result<Option<Sum>, Halt> {
        let mut node = condition.node();
        loop {
            if let Node::Expr(inner) = node
                && let Some((terms, scale)) = self.terms(&Linear::of(inner))?
            {
                let table = Table::new(&self.stock.pack, &[]);
                let hole = Expr::value_of(SlotId(0));
                let hollow = replaced(condition, inner, &hole);
                let holds = |value| table.holds(&replaced(&hollow, &hole, &Expr::Const(value)));
                return Ok(tabulated(terms, &scale, holds));
            }
            let mut reading = Vec::new();
            node.for_each_child(&mut |child| {
                reading.extend((!child.slots().is_empty()).then_some(child))
            });
            match reading[..] {
                [only] => node = only,
                _ => return Ok(None),
            }
        }
    }

    fn terms(&mut self, linear: &Linear) -> Result<Option<(Vec<Term>, Scale)>, Halt> {
        let mut offset = linear.constant.clone();
        let (mut terms, mut weights) = (Vec::new(), Vec::new());
        for (atom, weight) in &linear.terms {
            let mut atom = atom.clone();
            let slots = Part::Expr(&mut atom).localise();
            let Some((scale, scores)) = self.scores(atom, slots.len())? else {
                return Ok(None);
            };
            offset += &(weight * &scale.offset);
            if !weight.is_zero() && scores.greatest > 0 {
                weights.push(weight * &scale.unit);
                let partner = (slots.len() == 2).then_some(slots[0]);
                terms.push(Term {
                    slot: slots[slots.len() - 1],
                    partner,
                    weight: 0,
                    scores,
                });
            }
        }
        let Some((unit, weights)) = in_units(&weights) else {
            return Ok(None);
        };
        terms
            .iter_mut()
            .zip(weights)
            .for_each(|(term, weight)| term.weight = weight);
        Ok(fits(&terms).then_some((terms, Scale { offset, unit })))
    }

    /// The table of an atom whose slots are numbered from 0, if it is small and always defined.
    fn scores(&mut self, atom: Expr, slots: usize) -> Result<Option<(Scale, Arc<Scores>)>, Halt> {
        if let Some(known) = self.by_atom.get(&atom) {
            return Ok(known.clone());
        }
        let values = match slots {
            _ if atom.node().uses_place() => None,
            1 => self
                .stock
                .values(&atom, self.control)?
                .into_iter()
                .collect(),
            2 if self.stock.kinds() <= MOST_KINDS_IN_PAIRS => self.values_of_pairs(&atom)?,
            _ => None,
        };
        let scored = values.and_then(|values: Vec<Number>| self.scored(&values));
        self.by_atom.insert(atom, scored.clone());
        Ok(scored)
    }

    fn values_of_pairs(&self, atom: &Expr) -> Result<Option<Vec<Number>>, Halt> {
        let cards = &self.stock.cards;
        self.control.spend(cards.len().pow(2) as u64)?;
        let pairs = cards
            .iter()
            .flat_map(|&first| cards.iter().map(move |&second| [first, second]));
        Ok(pairs
            .map(|pair| Table::new(&self.stock.pack, &pair).value(atom))
            .collect())
    }

    fn scored(&mut self, values: &[Number]) -> Option<(Scale, Arc<Scores>)> {
        let offset = values.iter().min()?.clone();
        let (unit, of) = in_units(
            &values
                .iter()
                .map(|value| value - &offset)
                .collect::<Vec<_>>(),
        )?;
        let id = self.by_table.len();
        let scores = self.by_table.entry(of).or_insert_with_key(|of| {
            let greatest = of.iter().copied().max().unwrap_or(0);
            Arc::new(Scores {
                id,
                of: of.clone(),
                greatest,
                rising: of.is_sorted(),
            })
        });
        Some((Scale { offset, unit }, scores.clone()))
    }
}

/// Whether no total of these terms can be too large.
pub fn fits(terms: &[Term]) -> bool {
    let size = |term: &Term| {
        term.weight
            .saturating_abs()
            .saturating_mul(term.scores.greatest)
    };
    terms.iter().map(size).fold(0, i64::saturating_add) < LARGEST_TOTAL
}

/// The sum that allows just those totals whose value passes, unless there are too many to try.
fn tabulated(terms: Vec<Term>, scale: &Scale, passes: impl Fn(Number) -> bool) -> Option<Sum> {
    let (least, most) = reach(&terms);
    if most - least > MOST_TOTALS {
        return None;
    }
    let value = |total: i64| &scale.offset + &(&scale.unit * &total.into());
    let passed: Vec<bool> = (least..=most).map(|total| passes(value(total))).collect();
    let start = passed.iter().position(|&passes| passes).unwrap_or(0);
    let end = passed
        .iter()
        .rposition(|&passes| passes)
        .map_or(0, |last| last + 1);
    let allowed = &passed[start..end];
    Some(Sum {
        terms,
        low: least + start as i64,
        high: least + end as i64 - 1,
        allowed: allowed.contains(&false).then(|| allowed.into()),
    })
}

fn replaced(condition: &Condition, inner: &Expr, with: &Expr) -> Condition {
    let mut condition = condition.clone();
    Part::Condition(&mut condition).edit(&mut |part| match part {
        Part::Expr(expr) if *expr == inner => {
            **expr = with.clone();
            true
        }
        _ => false,
    });
    condition
}
