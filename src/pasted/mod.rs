//! Lists of cards as people paste them: from a message, a book, a poker site or a Python prompt.
//!
//! A puzzle's `cards:` is strict, so that a slip is caught. Here any word is a card and is kept as
//! it was typed, and only what could be read in two ways is refused.

mod attempt;
mod forms;
mod reader;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

pub use attempt::{Attempt, attempt};
pub use reader::{letters, read};
pub use words::Words;
