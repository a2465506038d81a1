//! Stand-ins that refuse, for modules that are not written yet.
use crate::error::Error;
fn no() -> Error {
    Error::new("not written yet")
}
pub mod arrange {
    use super::*;
    use crate::{cards::*, control::*, number::Number, puzzle::Arrange, symmetry::*};
    pub struct Counts {
        pub all: Number,
        pub up_to_turns: Number,
        pub up_to_rules: Number,
        pub best: Option<Number>,
        pub tally: Vec<TallyRow>,
        pub complete: bool,
    }
    pub struct TallyRow {
        pub value: Option<Number>,
        pub all: Number,
        pub up_to_turns: Option<Number>,
        pub up_to_rules: Option<Number>,
    }
    pub fn solve(_: &Arrange, _: &Control) -> Result<Option<Vec<CardId>>, Halt> {
        Err(no().into())
    }
    pub fn count(
        _: &Arrange,
        _: &Symmetry,
        _: crate::jobs::Share,
        _: &Control,
    ) -> Result<Counts, Halt> {
        Err(no().into())
    }
    pub fn number_of(
        _: &Arrange,
        _: &Group,
        _: &[CardId],
        _: &Control,
    ) -> Result<Option<num_bigint::BigUint>, Halt> {
        Err(no().into())
    }
    pub struct Listing;
    impl Listing {
        pub fn new(_: &Arrange, _: &Group, _: &Control) -> Result<Listing, Halt> {
            Err(no().into())
        }
        pub fn best(&self) -> Option<&Number> {
            None
        }
        pub fn skip(&mut self, _: &num_bigint::BigUint, _: &Control) -> Result<(), Halt> {
            Err(no().into())
        }
        pub fn next(&mut self, _: &Control) -> Result<Option<Vec<CardId>>, Halt> {
            Err(no().into())
        }
    }
}
