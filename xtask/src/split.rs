//! Cuts the WebAssembly core in two, so that a page can be played before the solver has arrived.
//!
//! The first part is a whole module in which every function that only the solver uses just traps.
//! The second holds the bodies of those functions, and `web/transport/worker.js` puts them back.
//! Nothing is sent twice, and where the cut falls can change only speed, never an answer: a request
//! that traps is asked again of the mended module.

use anyhow::{Context, Result};
use std::collections::BTreeMap;
use wasm_encoder::{CodeSection, CustomSection, Encode, Module, RawSection};
use wasmparser::{
    ElementItems, ExternalKind, FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef,
};

/// Functions whose names hold one of these belong to the solver: no move needs them.
const SOLVER: [&str; 13] = [
    "bocardo::api::count::",
    "bocardo::arrange::",
    "bocardo::draw::picture::",
    "bocardo::draw::svg::",
    "bocardo::explain::",
    "bocardo::jobs::",
    "bocardo::model::normal",
    "bocardo::pair::",
    "bocardo::play::hints::",
    "bocardo::proof::",
    "bocardo::symmetry::",
    "microlp::",
    "miniz_oxide::deflate::",
];

/// Except for these, which judge a move.
const NOT_SOLVER: [&str; 1] = ["bocardo::pair::judge"];

/// No locals, `unreachable`, `end`.
const TRAP: [u8; 3] = [0x00, 0x00, 0x0b];

pub struct Parts {
    pub core: Vec<u8>,
    /// A module with one custom section, so that a file host compresses it as it would any other.
    /// The section lists, for each body, its place in the code section, its length and its bytes.
    pub solver: Vec<u8>,
}

/// The module must still have its functions' names. Neither part keeps them.
pub fn split(wasm: &[u8]) -> Result<Parts> {
    let functions = Functions::read(wasm)?;
    let in_core = functions.reached_without_the_solver()?;
    let mut code = CodeSection::new();
    let mut missing = Vec::new();
    for (place, body) in functions.bodies.iter().enumerate() {
        code.raw(if in_core[place] {
            body.as_bytes()
        } else {
            &TRAP
        });
        missing.extend((!in_core[place]).then_some(place));
    }
    // The copies of a generic function are much alike, and compress well when they lie together.
    missing.sort_by_key(|&place| functions.name(place));
    let mut data = Vec::new();
    for place in missing {
        place.encode(&mut data);
        functions.bodies[place].as_bytes().encode(&mut data);
    }
    let mut solver = Module::new();
    solver.section(&CustomSection {
        name: "bodies".into(),
        data: data.into(),
    });
    Ok(Parts {
        core: with_code(wasm, &code)?,
        solver: solver.finish(),
    })
}

/// The module with other code, and with no custom sections.
fn with_code(wasm: &[u8], code: &CodeSection) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        match (&payload, payload.as_section()) {
            (Payload::CodeSectionStart { .. }, _) => module.section(code),
            (Payload::CustomSection(_), _) | (_, None) => continue,
            (_, Some((id, range))) => module.section(&RawSection {
                id,
                data: &wasm[range],
            }),
        };
    }
    Ok(module.finish())
}

/// A module's functions. An index counts the imported ones first; a place in `bodies` does not.
#[derive(Default)]
struct Functions<'a> {
    imported: u32,
    bodies: Vec<FunctionBody<'a>>,
    names: BTreeMap<u32, &'a str>,
    /// The indices of those that are exported, or can be called through a pointer.
    entries: Vec<u32>,
}

impl<'a> Functions<'a> {
    fn read(wasm: &'a [u8]) -> Result<Self> {
        let mut functions = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            functions.note(payload?)?;
        }
        functions
            .names
            .first_key_value()
            .context("the module's functions have no names")?;
        Ok(functions)
    }

    fn note(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::StartSection { func, .. } => self.entries.push(func),
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.entries
                        .extend((export.kind == ExternalKind::Func).then_some(export.index));
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    if let ElementItems::Functions(indices) = element?.items {
                        self.entries.extend(indices.into_iter().flatten());
                    }
                }
            }
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(kinds) = section.as_known()
                    && let Some(Name::Function(names)) = kinds
                        .flatten()
                        .find(|kind| matches!(kind, Name::Function(_)))
                {
                    self.names.extend(
                        names
                            .into_iter()
                            .flatten()
                            .map(|naming| (naming.index, naming.name)),
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn name(&self, place: usize) -> &'a str {
        self.names
            .get(&(self.imported + place as u32))
            .unwrap_or(&"")
    }

    /// For each body, whether a chain of calls leads to it that never enters the solver.
    fn reached_without_the_solver(&self) -> Result<Vec<bool>> {
        let mut reached = vec![false; self.bodies.len()];
        let mut waiting = self.entries.clone();
        while let Some(index) = waiting.pop() {
            let Some(place) = index.checked_sub(self.imported).map(|place| place as usize) else {
                continue;
            };
            let is_named = |part: &&str| self.name(place).contains(part);
            if reached[place] || (SOLVER.iter().any(is_named) && !NOT_SOLVER.iter().any(is_named)) {
                continue;
            }
            reached[place] = true;
            for operator in self.bodies[place].get_operators_reader()? {
                if let Operator::Call { function_index } = operator? {
                    waiting.push(function_index);
                }
            }
        }
        Ok(reached)
    }
}
