//! A workbench for card puzzles: solve them, count them, and say why.

mod cards;
mod control;
mod error;
mod limits;
mod model;
mod number;
mod puzzle;
mod words;
