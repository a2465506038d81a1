//! Which exchanges of slots leave a puzzle's rules as they were.
//!
//! The rules are put in [normal form](crate::model::normal) and drawn as a graph, a search of that
//! graph finds every such exchange, and the result is held as a [`Group`] of any size. The turns of
//! the figure that keep the rules are a second, smaller group.

mod chain;
mod graph;
mod group;
mod least;
mod partition;
mod permutation;
mod projection;
mod search;
#[cfg(test)]
mod tests;
mod turns;
mod wording;

pub use group::Group;
pub use permutation::Permutation;

use crate::control::{Control, Halt};
use crate::model::normal::Normal;
use crate::puzzle::{Arrange, Expr, UpTo};
use turns::Turns;

/// The symmetries of one puzzle. Its givens and its goal count as rules; its tally does not.
#[derive(Clone, Debug)]
pub struct Symmetry {
    rules: Normal,
    turns: Turns,
    of_nothing: Group,
    of_turns: Group,
    of_rules: Group,
}

impl Symmetry {
    pub fn find(arrange: &Arrange, control: &Control) -> Result<Symmetry, Halt> {
        let rules = Normal::new(arrange, control)?;
        let of_rules = search::symmetries(&rules, control)?;
        let turns = Turns::of(&arrange.board).passing(|turn| of_rules.contains(turn));
        Ok(Symmetry {
            of_nothing: Group::trivial(rules.slots()),
            of_turns: turns.group(control)?,
            of_rules,
            turns,
            rules,
        })
    }

    /// Each of the three groups lies inside the next.
    pub fn group(&self, up_to: UpTo) -> &Group {
        match up_to {
            UpTo::Nothing => &self.of_nothing,
            UpTo::Turns => &self.of_turns,
            UpTo::Rules => &self.of_rules,
        }
    }

    /// Whether solutions that count as the same are sure to give `expr` the same value.
    pub fn keeps(
        &self,
        arrange: &Arrange,
        expr: &Expr,
        up_to: UpTo,
        control: &Control,
    ) -> Result<bool, Halt> {
        let value = self.rules.value(arrange, expr, control)?;
        let generators = self.group(up_to).generators();
        Ok(generators
            .iter()
            .all(|each| self.rules.keeps_value(&value, each.images())))
    }
}
