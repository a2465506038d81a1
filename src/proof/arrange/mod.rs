//! Proofs about layouts.

use super::{Rejection, Verdict};
use crate::control::Control;
use crate::puzzle::Arrange;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Proof {}

pub fn check(_: &Arrange, _: &Proof, control: &Control) -> Result<Verdict, Rejection> {
    control.check()?;
    Ok(Verdict::Forced(Vec::new()))
}
