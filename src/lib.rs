//! A workbench for card puzzles: solve them, count them, and say why.

mod cards;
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

pub use deal::{deal, polka};
