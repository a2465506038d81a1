//! `check`: judges an attempt, and names the first thing wrong with it.

use std::io;
use std::path::Path;

use serde::Serialize;

use super::{
    Cell, Exit, Failure, Out, Question, Report, Row, answer, files, heading, session, solve,
};
use crate::api::check::{Checked, check};
use crate::api::pending::pasted::{self, Attempt};
use crate::api::solve::Solution;
use crate::puzzle::{Kind, Puzzle};
use crate::{api::pending::language, limits};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// The cards in slot order, or groups one after another, or a stack from the top; - reads them from standard input
    #[arg(required_unless_present = "letters", allow_negative_numbers = true)]
    cards: Vec<String>,

    /// Take each letter of this text as a card
    #[arg(long, value_name = "TEXT", conflicts_with = "cards")]
    letters: Option<String>,

    /// The stack is written from the bottom card up, not from the top
    #[arg(long)]
    bottom_first: bool,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let text = args.typed_cards()?;
    answer(&args.question, |puzzle, control| {
        let mut attempt = pasted::attempt(&text, args.letters.is_some(), puzzle.pack())?;
        if let (true, Attempt::Cards(cards)) = (args.bottom_first, &mut attempt) {
            cards.reverse();
        }
        Ok(check(puzzle, &attempt, control)?)
    })
}

impl Args {
    fn typed_cards(&self) -> Result<String, Failure> {
        if self.cards != [files::STANDARD_STREAM] {
            return Ok(self.letters.clone().unwrap_or_else(|| self.cards.join(" ")));
        }
        if self.question.target.puzzle == Path::new(files::STANDARD_STREAM) {
            return Err(Failure::new(
                "the puzzle and the cards cannot both come from standard input",
            )
            .hint("save the puzzle in a file"));
        }
        Ok(language::decode(&files::read(
            files::STANDARD_STREAM,
            limits::FILE_BYTES,
        )?)?)
    }
}

impl Report for Checked {
    fn json(&self) -> impl Serialize {
        self
    }

    fn write(&self, puzzle: &Puzzle, out: &mut Out) -> io::Result<()> {
        heading::write(puzzle, out)?;
        // Seeing the layout shows at once when the cards were typed in another order.
        if let (Kind::Arrange(_), Some(cards)) = (&puzzle.kind, &self.cards) {
            out.drawing(&solve::drawing(
                puzzle,
                &Solution::Layout(cards.clone()),
                out,
            ))?;
            out.blank()?;
        }
        match (self.correct, &self.problem) {
            (_, Some(problem)) => out.lead("No.", problem),
            (Some(_), None) => out.lead("Yes.", praise(puzzle)),
            (None, None) => out.lead(
                &format!("{}.", session::stopped_by()),
                "Nothing wrong had been found, but the check was not finished.",
            ),
        }
    }

    fn row(&self, _: &Puzzle) -> Row {
        vec![
            ("correct", Cell::verdict(self.correct)),
            (
                "problem",
                self.problem.as_ref().map_or(Cell::Empty, Cell::text),
            ),
        ]
    }

    fn exit(&self) -> Exit {
        match self.correct {
            Some(true) => Exit::Answered,
            Some(false) => Exit::No,
            None => Exit::Stopped,
        }
    }
}

fn praise(puzzle: &Puzzle) -> &'static str {
    match &puzzle.kind {
        Kind::Arrange(arrange) if arrange.goal.is_some() => {
            "That is a solution: it keeps the rules, and no layout does better."
        }
        Kind::Arrange(_) | Kind::Pair(_) => "That is a solution: it keeps every rule.",
        Kind::Deal(_) => "That stack comes out in order.",
    }
}
