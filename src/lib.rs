//! A workbench for card puzzles: solve them, count them, and say why.

mod api;
mod builtin;
mod cards;
#[cfg(feature = "cli")]
mod cli;
mod control;
mod deal;
mod draw;
mod error;
mod explain;
mod jobs;
mod limits;
mod model;
mod number;
mod pair;
mod proof;
mod puzzle;
mod share;
mod symmetry;
mod words;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use deal::{deal, polka};
