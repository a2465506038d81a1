//! Which packs 1 to n can be paired so that every pair makes a square? Changes a `let` to find out.
//!
//! Run it with `cargo run --example square_pairs`.

use bocardo::Puzzle;

const SQUARE_PAIRS: &str = "
let n: 18
cards: 1..n
pair x y: square(x + y)
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for n in (2..=30).step_by(2) {
        let puzzle = Puzzle::parse_with(SQUARE_PAIRS, &[("n", &n.to_string())])?;
        match puzzle.solve()? {
            Some(solution) => println!(
                "{n:2}: {:2} in all, such as {solution}",
                puzzle.count()?.all()
            ),
            None => println!("{n:2}: impossible"),
        }
    }
    Ok(())
}
