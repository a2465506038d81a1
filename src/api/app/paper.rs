//! A teacher's requests: a printed pack, and new puzzles. On the static site their code is a
//! second download, made only when it is needed.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::parse;
use crate::control::{Control, Halt};
use crate::print::{self, Options};
use crate::puzzle::Puzzle;
use crate::share::{self, Shared};

#[derive(Deserialize)]
pub struct Printing {
    puzzles: Vec<Shared>,
    options: Options,
}

pub fn print(request: &Printing, control: &Control) -> Result<String, Halt> {
    let puzzles: Vec<Puzzle> = request
        .puzzles
        .iter()
        .map(parse)
        .collect::<Result<_, _>>()?;
    let printed = print::pack(&puzzles, &request.options, control)?;
    Ok(json!({ "pdf": STANDARD.encode(printed.bytes), "pages": printed.pages, "warnings": printed.warnings }).to_string())
}
