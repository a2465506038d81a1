//! Solves Dudeney's T from its text, counts its solutions, and judges an attempt.
//!
//! Run it with `cargo run --example the_t`.

use bocardo::{Puzzle, UpTo, Verdict};

const T: &str = "
cards: A..9 of diamonds
layout:
  a b c d e
      f
      g
      h
      i
line crossbar: a b c d e
line upright: c f g h i
rule: sum(crossbar) = sum(upright)
tally: c
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle = Puzzle::parse(T)?;

    if let Some(solution) = puzzle.solve()? {
        for (slot, card) in puzzle.slots().iter().zip(solution.cards()) {
            println!("{slot} = {card}");
        }
    }

    let counts = puzzle.count()?;
    println!(
        "{} layouts, {} really different",
        counts.all(),
        counts.up_to(UpTo::Rules)
    );
    for row in counts.tally() {
        if let Some(shared) = row.value() {
            println!("  {} share the {shared}", row.all());
        }
    }

    match puzzle.check("A 2 3 4 5 6 7 8 9")? {
        Verdict::Right => println!("Laying the cards in order works."),
        Verdict::Wrong(problem) => println!("Laying the cards in order fails. {problem}"),
    }
    Ok(())
}
