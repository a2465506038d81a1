//! The running total of a count, and how much of the work is done.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;

use crate::control::{Control, Progress};

/// Adds up what every thread finds, and passes it on as progress.
pub struct Gauge<'a> {
    /// For doing the work: it reports nothing of its own.
    pub control: Control,
    watched: &'a Control,
    reading: Mutex<Progress>,
}

impl<'a> Gauge<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self {
            control: control.clone().watched_by(|_| {}),
            watched: control,
            reading: Mutex::default(),
        }
    }

    /// Notes some more solutions, and that a further fraction of all the work is done.
    pub fn add(&self, found: impl Into<BigUint>, done: f64) {
        let mut reading = self.reading.lock().unwrap_or_else(PoisonError::into_inner);
        *reading.found.get_or_insert_default() += found.into();
        reading.done = Some((reading.done.unwrap_or(0.0) + done).min(1.0));
        self.watched.report(&reading);
    }

    pub fn into_found(self) -> BigUint {
        let reading = self
            .reading
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        reading.found.unwrap_or_default()
    }
}
