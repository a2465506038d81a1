//! Small phrases about counts and remainders, for proofs of every kind.

use crate::number::Number;
use crate::words;

/// A count in words if it is small, so that it is not taken for a card.
pub fn small(count: usize) -> String {
    if count <= 12 {
        words::spelled(count as u64)
    } else {
        words::grouped(count)
    }
}

/// `one card`, `three cards`.
pub fn few(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", small(count), agreeing(count, "", "s"))
}

/// One word if the count is 1, and the other if not.
pub fn agreeing<'w>(count: usize, one: &'w str, many: &'w str) -> &'w str {
    if count == 1 { one } else { many }
}

/// `odd` or `even`, if that is what this remainder says.
fn parity(remainder: &Number, modulus: &Number) -> Option<&'static str> {
    let word = if remainder.is_zero() { "even" } else { "odd" };
    (*modulus == Number::whole(2) && remainder.is_whole()).then_some(word)
}

/// What follows "is" for a number with this remainder: `odd`, `1 more than a multiple of 3`.
pub fn with_remainder(remainder: &Number, modulus: &Number) -> String {
    match parity(remainder, modulus) {
        Some(word) => word.to_owned(),
        None if !remainder.is_zero() => format!("{remainder} more than a multiple of {modulus}"),
        None if *modulus == Number::ONE => "a whole number".to_owned(),
        None => format!("a multiple of {modulus}"),
    }
}

/// The same as a noun: `an odd number`.
pub fn number_with_remainder(remainder: &Number, modulus: &Number) -> String {
    match parity(remainder, modulus) {
        Some(word) => format!("an {word} number"),
        None => with_remainder(remainder, modulus),
    }
}
