//! The search for a short proof about layouts.

use super::{Effort, Found};
use crate::control::{Control, Halt};
use crate::proof::arrange::Proof;
use crate::puzzle::Arrange;

pub fn quick(_: &Arrange, control: &Control) -> Result<Option<Proof>, Halt> {
    control.check().map(|()| None)
}

pub fn find(_: &Arrange, _: Effort, _: &Control) -> Result<Found<Proof>, Halt> {
    Err(Halt::Stopped)
}
