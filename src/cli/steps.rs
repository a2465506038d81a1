//! Takes the steps of a sweep, and prints them as lines of JSON, as CSV or as a table.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Map, Value};

use super::sweep::{Setting, Sweep};
use super::table::{Csv, Table};
use super::{Cell, Exit, Failure, Out, Report, Row, Source, session};
use crate::api::refusal::Refusal;
use crate::control::Halt;
use crate::error::Error;
use crate::puzzle::Puzzle;

/// On a terminal, a sweep that has lasted this long shows each row as it comes.
const PATIENCE: Duration = Duration::from_millis(300);

type Outcome<R> = Result<(R, Puzzle), Halt>;

/// The steps of a sweep, still to be taken.
pub struct Steps<'a, R> {
    pub sweep: &'a Sweep,
    pub source: &'a Source,
    pub parse: &'a dyn Fn(usize) -> Result<Puzzle, Error>,
    pub step: &'a dyn Fn(usize) -> Outcome<R>,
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

    pub fn as_json(&self, out: &mut Out) -> Result<Exit, Failure> {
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

    pub fn as_csv(&self, out: &mut Out) -> Result<Exit, Failure> {
        let mut csv = Csv::new(out);
        self.each_row(|headings, cells| {
            if let Some(headings) = headings {
                csv.texts(headings.iter().chain(&["note"]))?;
            }
            csv.cells(cells)?;
            csv.flush()
        })
    }

    pub fn as_table(&self, out: &mut Out) -> Result<Exit, Failure> {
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

    /// Shows each step as its swept values, its answers and a note. The first comes with the headings.
    fn each_row(
        &self,
        show: impl FnMut(Option<&[&str]>, &[Cell]) -> io::Result<()>,
    ) -> Result<Exit, Failure> {
        let mut rows = Rows {
            headings: self.sweep.swept().collect(),
            waiting: Vec::new(),
            is_headed: false,
            show,
        };
        let exit = self.each(|settings, outcome| {
            let answers = outcome
                .as_ref()
                .ok()
                .map(|(report, puzzle)| report.row(puzzle));
            rows.add(self.swept_cells(settings), answers, note_on(outcome))
        })?;
        rows.release()?;
        Ok(exit)
    }

    fn swept_cells(&self, settings: Vec<Setting>) -> Vec<Cell> {
        let swept = settings
            .into_iter()
            .filter(|(name, _)| self.sweep.swept().any(|swept| swept == name));
        swept.map(|(_, value)| Cell::Number(value)).collect()
    }
}

/// Only an answer knows the headings, so the rows of steps that fail before any answer wait here.
struct Rows<'a, Show> {
    headings: Vec<&'a str>,
    /// The cells of each, and its note.
    waiting: Vec<(Vec<Cell>, Cell)>,
    is_headed: bool,
    show: Show,
}

impl<Show: FnMut(Option<&[&str]>, &[Cell]) -> io::Result<()>> Rows<'_, Show> {
    fn add(&mut self, mut cells: Vec<Cell>, answers: Option<Row>, note: Cell) -> io::Result<()> {
        let is_ready = self.is_headed || answers.is_some();
        for (heading, cell) in answers.into_iter().flatten() {
            if !self.is_headed {
                self.headings.push(heading);
            }
            cells.push(cell);
        }
        self.waiting.push((cells, note));
        if is_ready { self.release() } else { Ok(()) }
    }

    fn release(&mut self) -> io::Result<()> {
        for (mut cells, note) in self.waiting.drain(..) {
            cells.resize(self.headings.len(), Cell::Empty);
            cells.push(note);
            (self.show)((!self.is_headed).then_some(&self.headings[..]), &cells)?;
            self.is_headed = true;
        }
        Ok(())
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
