//! A numbered listing of solutions, printed as they are found.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::Args;
use super::sheets::{CsvSheet, JsonSheet, Sheet, TextSheet};
use crate::api::list::{Selection, list};
use crate::cli::sweep::Sweep;
use crate::cli::{Exit, Failure, Out, Session, Source, note};
use crate::control::Control;
use crate::puzzle::{Kind, Puzzle, UpTo};

/// In a pipe, solutions that come further apart than this are not left waiting in a buffer.
const FLUSH_AFTER: Duration = Duration::from_millis(20);

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let target = &args.question.target;
    let sweep = Sweep::parse(&target.flags.set)?;
    let source = Source::open(&target.puzzle)?;
    let session = Session::start(&target.flags);
    let mut out = Out::stdout();
    let mut exit = Exit::Answered;
    for step in 0..sweep.steps() {
        let puzzle = source.parse(&sweep.settings(step))?;
        if args.up_to.is_some_and(|up_to| up_to != UpTo::Nothing)
            && !matches!(puzzle.kind, Kind::Arrange(_))
        {
            note("`--up-to` is for puzzles with a layout, so it changes nothing here.");
        }
        let lister = Lister {
            args,
            source: &source,
            puzzle: &puzzle,
            control: session.control(),
            flush_after: if out.is_terminal() {
                Duration::ZERO
            } else {
                FLUSH_AFTER
            },
        };
        exit = if target.flags.json {
            lister.fill(JsonSheet::new(&puzzle, sweep.is_sweep(), &mut out))?
        } else if args.question.csv {
            lister.fill(CsvSheet::new(&puzzle, &sweep, step == 0, &mut out))?
        } else {
            if step > 0 {
                out.blank()?;
            }
            lister.fill(TextSheet::new(&puzzle, args, &mut out))?
        };
        out.flush()?;
        if exit == Exit::Stopped {
            break;
        }
    }
    Ok(exit)
}

struct Lister<'a> {
    args: &'a Args,
    source: &'a Source,
    puzzle: &'a Puzzle,
    control: &'a Control,
    flush_after: Duration,
}

impl Lister<'_> {
    fn fill(&self, mut sheet: impl Sheet) -> Result<Exit, Failure> {
        let args = self.args;
        let mut number = args
            .number
            .as_ref()
            .map_or(BigUint::ZERO, |first| first - 1_u8);
        let selection = Selection {
            up_to: args.up_to,
            skip: number.clone(),
        };
        let wanted = args
            .limit
            .clone()
            .or_else(|| (!args.all).then(|| 1_u8.into()));
        let last = wanted.map(|wanted| wanted + &number);
        let mut written: io::Result<()> = Ok(());
        let mut flushed: Option<Instant> = None;
        let listed = list(self.puzzle, &selection, self.control, &mut |solution| {
            number += 1_u8;
            written = sheet.add(&number, solution).and_then(|()| {
                if flushed.is_some_and(|at| at.elapsed() < self.flush_after) {
                    return Ok(());
                }
                flushed = Some(Instant::now());
                sheet.flush()
            });
            if written.is_err() || last.as_ref() == Some(&number) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        written?;
        let solved = listed.map_err(|error| self.source.blame(error))?;
        sheet.end(&solved, last == Some(number))?;
        Ok(Exit::when_complete(solved.complete))
    }
}
