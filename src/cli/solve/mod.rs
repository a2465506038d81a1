//! `solve`: one solution, or with `--all`, `--limit` or `--number` a numbered listing.

mod listing;
mod sheets;

use std::io;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;
use serde::Serialize;

use super::trace::Trace;
use super::{
    Cell, Exit, Failure, Out, Question, Report, Row, Target, answer, explain, heading, session,
};
use crate::api::solve::{Solution, Solved, solve};
use crate::draw::terminal;
use crate::error::Error;
use crate::proof::Reason;
use crate::puzzle::describe;
use crate::puzzle::{Kind, Puzzle, UpTo};
use crate::words;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: Question,

    /// List every solution, numbered, in an order that does not change between runs
    #[arg(long)]
    all: bool,

    /// List no more than N solutions
    #[arg(long, value_name = "N", value_parser = from_one)]
    limit: Option<BigUint>,

    /// Show solution number K of that listing; with --all or --limit, start there
    #[arg(long, value_name = "K", value_parser = from_one)]
    number: Option<BigUint>,

    /// Which layouts count as the same in a listing [default: the puzzle's `up to`, or rules]
    #[arg(long, value_name = "SAME", value_parser = up_to(), ignore_case = true)]
    up_to: Option<UpTo>,

    /// For a deal, show the hand and the table after every move
    #[arg(long, conflicts_with_all = ["all", "limit", "number", "csv"])]
    trace: bool,
}

fn from_one(text: &str) -> Result<BigUint, &'static str> {
    let number = text.replace(',', "").parse().ok();
    number
        .filter(|number| *number != BigUint::ZERO)
        .ok_or("write a whole number, from 1")
}

fn up_to() -> impl TypedValueParser<Value = UpTo> {
    let values = [
        PossibleValue::new("nothing").help("Every layout is different"),
        PossibleValue::new("turns").help("Turned or flipped layouts are the same"),
        PossibleValue::new("rules")
            .help("So are those made by any exchange of slots that keeps the rules"),
    ];
    PossibleValuesParser::new(values).map(|word| match word.to_lowercase().as_str() {
        "nothing" => UpTo::Nothing,
        "turns" => UpTo::Turns,
        _ => UpTo::Rules,
    })
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    if args.all || args.limit.is_some() || args.number.is_some() {
        return listing::run(args);
    }
    let target = &args.question.target;
    answer(&args.question, |puzzle, control| {
        if args.trace && !matches!(puzzle.kind, Kind::Deal(_)) {
            let error = Error::new("`--trace` shows the moves of a deal, and this puzzle has none");
            return Err(error.hint("leave it out").into());
        }
        let solved = solve(puzzle, control)?;
        let trace = match (&puzzle.kind, &solved.solution) {
            (Kind::Deal(dealing), Some(Solution::Stack(stack))) if args.trace => {
                Some(Trace::of_puzzle(dealing, stack, control)?)
            }
            _ => None,
        };
        Ok(Answer {
            solved,
            trace,
            target,
        })
    })
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    solved: Solved,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace>,
    #[serde(skip)]
    target: &'a Target,
}

impl Report for Answer<'_> {
    fn json(&self) -> impl Serialize {
        self
    }

    fn write(&self, puzzle: &Puzzle, out: &mut Out) -> io::Result<()> {
        heading::write(puzzle, out)?;
        if let Some(trace) = &self.trace {
            trace.write(out)?;
            out.blank()?;
        }
        match &self.solved.solution {
            Some(_) => write_solution(puzzle, &self.solved, out),
            None => write_no_solution(puzzle, &self.solved, self.target, out),
        }
    }

    fn row(&self, puzzle: &Puzzle) -> Row {
        row(puzzle, &self.solved)
    }

    fn exit(&self) -> Exit {
        Exit::when_complete(self.solved.complete)
    }
}

/// The solution is its last cell.
pub fn row(puzzle: &Puzzle, solved: &Solved) -> Row {
    let solution = solved.solution.as_ref().map_or(Cell::Empty, |solution| {
        Cell::Text(solution.on_one_line(puzzle.pack()))
    });
    let possible = ("possible", Cell::verdict(solved.possible));
    match &puzzle.kind {
        Kind::Arrange(arrange) if arrange.goal.is_some() => vec![
            possible,
            ("best", Cell::maybe(solved.best.as_ref())),
            ("solution", solution),
        ],
        Kind::Pair(pairing) if pairing.group_size() == 2 => vec![
            possible,
            ("most pairs", Cell::maybe(solved.most)),
            ("solution", solution),
        ],
        Kind::Arrange(_) | Kind::Pair(_) => vec![possible, ("solution", solution)],
        Kind::Deal(_) => vec![
            ("order", Cell::maybe(solved.order.as_ref())),
            ("stack", solution),
        ],
    }
}

/// A solution as it lies on the table.
pub fn drawing(puzzle: &Puzzle, solution: &Solution, out: &Out) -> String {
    match (&puzzle.kind, solution) {
        (Kind::Arrange(arrange), Solution::Layout(layout)) => {
            terminal::layout(arrange, layout, out.style())
        }
        (Kind::Pair(pairing), Solution::Groups(groups)) => {
            terminal::pairing(pairing, groups, out.style())
        }
        _ => terminal::cards(puzzle.pack(), &solution.cards(), out.style()),
    }
}

/// The solution that was found, with what goes with it. Writes nothing if none was.
pub fn write_solution(puzzle: &Puzzle, solved: &Solved, out: &mut Out) -> io::Result<()> {
    let Some(solution) = &solved.solution else {
        return Ok(());
    };
    let introduction = match solution {
        Solution::Layout(_) if solved.best.is_some() => "A best solution:".to_owned(),
        Solution::Layout(_) => "A solution:".to_owned(),
        Solution::Groups(groups) => {
            let noun = if groups.iter().all(|group| group.len() == 2) {
                "pair"
            } else {
                "group"
            };
            format!("A solution, with {}:", words::counted(groups.len(), noun))
        }
        Solution::Stack(_) => "The stack, top card first:".to_owned(),
    };
    out.lead(&introduction, "")?;
    out.blank()?;
    out.drawing(&drawing(puzzle, solution, out))?;
    write_best(puzzle, solved, solution, out)?;
    if let (Some(dealt), Some(order)) = (&solved.dealt, &solved.order) {
        out.blank()?;
        out.say("A pack that starts in order comes out like this:")?;
        out.blank()?;
        out.drawing(&terminal::cards(puzzle.pack(), dealt, out.style()))?;
        out.blank()?;
        let times = words::counted(order, "time");
        out.say(&format!(
            "Do it {times} in all, picking the cards up with the first one on top, \
             and every card is back in its place."
        ))?;
    }
    Ok(())
}

/// How good a best layout is, if the puzzle has a goal.
fn write_best(
    puzzle: &Puzzle,
    solved: &Solved,
    solution: &Solution,
    out: &mut Out,
) -> io::Result<()> {
    let (Kind::Arrange(arrange), Solution::Layout(layout)) = (&puzzle.kind, solution) else {
        return Ok(());
    };
    let Some((goal, best)) = arrange.goal.as_ref().zip(solved.best.as_ref()) else {
        return Ok(());
    };
    out.blank()?;
    out.say(&describe::best(
        goal,
        best,
        arrange.table(layout).value(&goal.measure.expr).as_ref(),
    ))
}

/// That there is no solution, or that none was found in the time.
fn write_no_solution(
    puzzle: &Puzzle,
    solved: &Solved,
    target: &Target,
    out: &mut Out,
) -> io::Result<()> {
    if solved.possible.is_some() {
        return write_impossible(puzzle, solved.reason.as_ref(), solved.most, target, out);
    }
    let unknown = match &puzzle.kind {
        Kind::Arrange(arrange) if arrange.goal.is_some() => "The best layout is not yet known.",
        Kind::Deal(_) => "The stack is not yet known.",
        _ => "No solution has been found yet, but there may be one.",
    };
    out.lead(&format!("{}.", session::stopped_by()), unknown)
}

/// The verdict, with the reason if one is to hand, or else the command that looks for one.
pub fn write_impossible(
    puzzle: &Puzzle,
    reason: Option<&Reason>,
    most: Option<usize>,
    target: &Target,
    out: &mut Out,
) -> io::Result<()> {
    let verdict = match &puzzle.kind {
        Kind::Pair(pairing) => format!(
            "The cards cannot be sorted into {}s: 0 solutions.",
            pairing.noun()
        ),
        Kind::Arrange(_) | Kind::Deal(_) => "No layout keeps the rules: 0 solutions.".to_owned(),
    };
    let most = most.map(|most| format!(" At best {} can be made.", words::counted(most, "pair")));
    out.lead(
        "Impossible.",
        &format!("{verdict}{}", most.unwrap_or_default()),
    )?;
    out.blank()?;
    match reason {
        Some(reason) => explain::write_reason("Why:", reason, out),
        None => out.say(&format!("{} says why.", target.with_command("explain"))),
    }
}
