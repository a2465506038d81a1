//! Asking one question of a puzzle, or of each puzzle in a sweep, and printing the answers.
//!
//! A command says how to get its answer and how that looks as JSON, as prose and as a row.
//! Settings, formats, errors and exit codes are then the same for all of them.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};

use super::sweep::{Setting, Sweep};
use super::table::{Csv, Table};
use super::{Cell, Exit, Failure, Out, Row, Session, Source, Target, session};
use crate::api::refusal::Refusal;
use crate::control::{Control, Halt};
use crate::error::Error;
use crate::language::{self, Overrides};
use crate::puzzle::Puzzle;

/// On a terminal, a sweep that has lasted this long shows each row as it comes.
const PATIENCE: Duration = Duration::from_millis(300);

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
    let parse = |index| {
        let overrides = Overrides {
            settings: sweep.settings(index),
            tally: question.tally.clone(),
        };
        language::parse_with(&source.text, &overrides)
    };
    let step = |index| {
        session.work(|control| {
            let puzzle = parse(index)?;
            Ok((ask(&puzzle, control)?, puzzle))
        })
    };
    let mut out = Out::stdout();
    let exit = if sweep.is_sweep() || question.csv {
        let steps = Steps {
            sweep: &sweep,
            source: &source,
            parse: &parse,
            step: &step,
        };
        match (flags.json, question.csv) {
            (true, _) => steps.as_json(&mut out)?,
            (_, true) => steps.as_csv(&mut out)?,
            _ => steps.as_table(&mut out)?,
        }
    } else {
        let (report, puzzle) = step(0).map_err(|halt| source.blame(halt))?;
        if flags.json {
            out.json(&report.json())?
        } else {
            report.write(&puzzle, &mut out)?
        }
        report.exit()
    };
    out.finish()?;
    Ok(exit)
}

type Outcome<R> = Result<(R, Puzzle), Halt>;

/// The steps of a sweep, still to be taken.
struct Steps<'a, R> {
    sweep: &'a Sweep,
    source: &'a Source,
    parse: &'a dyn Fn(usize) -> Result<Puzzle, Error>,
    step: &'a dyn Fn(usize) -> Outcome<R>,
}

impl<R: Report> Steps<'_, R> {
    /// Shows each step in turn. One that is refused does not end the sweep; one that is stopped does.
    fn each(
        &self,
        mut show: impl FnMut(Vec<Setting>, &Outcome<R>) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let mut worst = Exit::Answered;
        for index in 0..self.sweep.steps() {
            let outcome = (self.step)(index);
            worst = worst.max(match &outcome {
                Ok((report, _)) => report.exit(),
                Err(halt) if index == 0 && self.is_the_same_throughout(halt) => {
                    return Err(self.source.blame(halt.clone()));
                }
                Err(Halt::Refused(_)) => Exit::Refused,
                Err(Halt::Stopped) => Exit::Stopped,
            });
            show(self.sweep.settings(index), &outcome)?;
            if worst == Exit::Stopped {
                break;
            }
        }
        Ok(worst)
    }

    /// An error that both ends of a sweep share is in the file, not in the value, and is said once.
    fn is_the_same_throughout(&self, first: &Halt) -> bool {
        let Halt::Refused(first) = first else {
            return false;
        };
        let last = self.sweep.steps() - 1;
        last == 0 || (self.parse)(last).is_err_and(|last| last == *first)
    }

    fn as_json(&self, out: &mut Out) -> Result<Exit, Failure> {
        self.each(|settings, outcome| {
            let set = settings
                .into_iter()
                .map(|(name, value)| (name, value.into()))
                .collect();
            match outcome {
                Ok((report, _)) => out.json(&Labelled {
                    set,
                    answer: report.json(),
                }),
                Err(Halt::Refused(error)) => out.json(&Labelled {
                    set,
                    answer: Refusal::from(error),
                }),
                Err(Halt::Stopped) => out.json(&Labelled {
                    set,
                    answer: serde_json::json!({ "complete": false }),
                }),
            }?;
            out.flush()
        })
    }

    fn as_csv(&self, out: &mut Out) -> Result<Exit, Failure> {
        let mut csv = Csv::new(out);
        self.each_row(|headings, cells| {
            if let Some(headings) = headings {
                csv.texts(headings.iter().chain(&["note"]))?;
            }
            csv.cells(cells)?;
            csv.flush()
        })
    }

    fn as_table(&self, out: &mut Out) -> Result<Exit, Failure> {
        let started = Instant::now();
        let mut table = None;
        let exit = self.each_row(|headings, cells| {
            let table = table.get_or_insert_with(|| Table::new("", headings.unwrap_or_default()));
            table.push(cells);
            if out.is_terminal() && started.elapsed() > PATIENCE {
                table.write(out)?;
                out.flush()?;
            }
            Ok(())
        })?;
        table.map(|mut table| table.write(out)).transpose()?;
        Ok(exit)
    }

    /// Shows each step as its swept values, its answers and a note; the first comes with the
    /// headings. Only an answer knows those, so steps that fail before any answer have to wait.
    fn each_row(
        &self,
        mut show: impl FnMut(Option<&[&str]>, &[Cell]) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let mut headings: Vec<&str> = self.sweep.swept().collect();
        let mut waiting: Vec<(Vec<Cell>, Cell)> = Vec::new();
        let mut is_headed = false;
        let mut release =
            |headings: &[&str], waiting: &mut Vec<(Vec<Cell>, Cell)>, is_headed: &mut bool| {
                waiting.drain(..).try_for_each(|(mut cells, note)| {
                    cells.resize(headings.len(), Cell::Empty);
                    cells.push(note);
                    show(
                        (!std::mem::replace(is_headed, true)).then_some(headings),
                        &cells,
                    )
                })
            };
        let exit = self.each(|settings, outcome| {
            let mut cells = self.swept_cells(settings);
            let row = outcome
                .as_ref()
                .map(|(report, puzzle)| report.row(puzzle))
                .unwrap_or_default();
            if !is_headed {
                headings.extend(row.iter().map(|(heading, _)| heading));
            }
            cells.extend(row.into_iter().map(|(_, cell)| cell));
            waiting.push((cells, note_on(outcome)));
            if is_headed || outcome.is_ok() {
                release(&headings, &mut waiting, &mut is_headed)
            } else {
                Ok(())
            }
        })?;
        release(&headings, &mut waiting, &mut is_headed)?;
        Ok(exit)
    }

    fn swept_cells(&self, settings: Vec<Setting>) -> Vec<Cell> {
        let swept = settings
            .into_iter()
            .filter(|(name, _)| self.sweep.swept().any(|swept| swept == name));
        swept.map(|(_, value)| Cell::Number(value)).collect()
    }
}

/// Why a row has no answer, or only part of one.
fn note_on<R: Report>(outcome: &Outcome<R>) -> Cell {
    match outcome {
        Ok((report, _)) if report.exit() != Exit::Stopped => Cell::Empty,
        Ok(_) | Err(Halt::Stopped) => Cell::text(session::stopped_by()),
        Err(Halt::Refused(error)) => {
            Cell::Text(format!("error: {}", error.problems()[0].message()))
        }
    }
}

/// An answer with the settings that it is for.
#[derive(Serialize)]
struct Labelled<A> {
    set: Map<String, Value>,
    #[serde(flatten)]
    answer: A,
}
