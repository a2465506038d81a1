//! Asking one question of a puzzle, or of each puzzle in a sweep, and printing the answers.
//!
//! A command says how to get its answer and how that looks as JSON, as prose and as a row.
//! Settings, formats, errors and exit codes are then the same for all of them.

use std::io;

use serde::Serialize;

use super::steps::Steps;
use super::sweep::Sweep;
use super::{Exit, Failure, Out, Row, Session, Source, Target, deliver};
use crate::control::{Control, Halt};
use crate::puzzle::Puzzle;

// The arguments of a command that can sweep.
#[derive(clap::Args, Clone)]
pub struct Question {
    #[command(flatten)]
    pub target: Target,

    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json", display_order = 101)]
    pub csv: bool,

    /// Replaces the puzzle's `tally`. Only `count` has a flag for it.
    #[arg(skip)]
    pub tally: Option<String>,
}

/// An answer that can be shown in every format.
pub trait Report {
    /// An object, for `--json`.
    fn json(&self) -> impl Serialize;

    /// The whole answer, for people.
    fn write(&self, puzzle: &Puzzle, out: &mut Out) -> io::Result<()>;

    /// Its line in a table. Every step of one sweep must give the same headings.
    fn row(&self, puzzle: &Puzzle) -> Row;

    fn exit(&self) -> Exit;
}

pub fn answer<R: Report>(
    question: &Question,
    ask: impl Fn(&Puzzle, &Control) -> Result<R, Halt>,
) -> Result<Exit, Failure> {
    let flags = &question.target.flags;
    let sweep = Sweep::parse(&flags.set)?;
    let source = Source::open(&question.target.puzzle)?;
    let session = Session::start(flags);
    let parse = |index| source.parse_with(sweep.settings(index), question.tally.as_deref());
    let step = |index: usize| {
        session.work(|control| {
            // A step may be too quick ever to look at the clock itself.
            if index > 0 {
                control.check()?;
            }
            let puzzle = parse(index)?;
            Ok((ask(&puzzle, control)?, puzzle))
        })
    };
    if !sweep.is_sweep() && !question.csv {
        let (report, puzzle) = step(0).map_err(|halt| source.blame(halt))?;
        deliver(flags.json, &report.json(), |out| report.write(&puzzle, out))?;
        return Ok(report.exit());
    }
    let steps = Steps {
        sweep: &sweep,
        source: &source,
        parse: &parse,
        step: &step,
    };
    let mut out = Out::stdout();
    let exit = match (flags.json, question.csv) {
        (true, _) => steps.as_json(&mut out)?,
        (_, true) => steps.as_csv(&mut out)?,
        _ => steps.as_table(&mut out)?,
    };
    out.finish()?;
    Ok(exit)
}
