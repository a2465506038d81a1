//! The `bocardo` program.

fn main() {}
