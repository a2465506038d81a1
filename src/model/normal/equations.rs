//! Linear equations in reduced echelon form, which is the same for all that say the same together.

use super::{Atom, Sum};
use crate::number::Number;

/// Sums that are all 0.
#[derive(Clone, Debug, Default)]
pub struct Equations {
    /// Each ends in an atom, its pivot, that no other has. In the order of their pivots.
    rows: Vec<Sum>,
}

impl Equations {
    pub fn rows(&self) -> &[Sum] {
        &self.rows
    }

    pub fn into_rows(self) -> Vec<Sum> {
        self.rows
    }

    /// Adds `sum = 0`, or gives false if that contradicts the others.
    pub fn add(&mut self, sum: Sum) -> bool {
        let (factor, new) = self.reduced(sum).factored();
        let Some((atom, _)) = new.terms().last() else {
            return factor.is_zero();
        };
        let place = self.rows.partition_point(|row| pivot(row).0 < *atom);
        for row in &mut self.rows[place..] {
            if let Some(weight) = row.weight_of(atom) {
                let parts = [(&*row, Number::ONE), (&new, cancelling(weight, &new))];
                *row = Sum::weighted(parts).factored().1;
            }
        }
        self.rows.insert(place, new);
        true
    }

    /// The one form, free of pivots, of all sums that the equations make equal to `sum`.
    pub fn reduced(&self, sum: Sum) -> Sum {
        if self.rows.is_empty() {
            return sum;
        }
        let multiples = sum.terms().iter().filter_map(|(atom, weight)| {
            let place = self
                .rows
                .binary_search_by(|row| pivot(row).0.cmp(atom))
                .ok()?;
            let row = &self.rows[place];
            Some((row, cancelling(weight, row)))
        });
        Sum::weighted(multiples.chain([(&sum, Number::ONE)]))
    }
}

fn pivot(row: &Sum) -> &(Atom, Number) {
    &row.terms()[row.terms().len() - 1]
}

/// The multiple of `row` that cancels this weight of its pivot.
fn cancelling(weight: &Number, row: &Sum) -> Number {
    -weight.divided_by(&pivot(row).1).unwrap_or_default()
}
