//! Stacks the letters of a message so that "one down, one under" spells it out.
//!
//! Run it with `cargo run --example polka -- "HAPPY BIRTHDAY"`.

fn main() {
    let message = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "CANTERBURY PILGRIMS".to_owned());
    let letters = message.chars().filter(|letter| !letter.is_whitespace());

    let stack = bocardo::polka(letters);
    println!(
        "Stack them like this, top first: {}",
        String::from_iter(&stack)
    );
    println!(
        "They come out like this:         {}",
        String::from_iter(bocardo::deal(stack))
    );
}
