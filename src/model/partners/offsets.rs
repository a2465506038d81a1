//! Finds groups from a stencil.
//!
//! Many rules care only how far each card lies from the first (dominoes), or what it adds up to
//! with the first (square sums). Written in those terms, the first card drops out of the rule,
//! so the few possible offsets are found once, by halving boxes, and every card's partners are
//! then looked up in a grid.

use super::Rows;
use super::axes::Axis;
use super::compile::Compiler;
use super::harvest::Harvest;
use super::range::Range;
use super::sieve::Sieve;
use crate::cards::CardId;
use crate::control::{Control, Halt};

/// Offers the harvest every group that may be allowed, unless the rule has no small stencil.
pub fn gather(
    sieve: &Sieve<'_>,
    harvest: &mut Harvest<'_>,
    control: &Control,
) -> Result<bool, Halt> {
    let cards = sieve.puzzle.pack.id_count();
    let cells = |cells: u64, axis: &Axis| cells.saturating_mul(u64::from(axis.last) + 1);
    let cells = sieve.axes.iter().fold(1, cells);
    if sieve.axes.is_empty() || cells > 4 * cards as u64 + 256 {
        return Ok(false);
    }
    for lean in [1, -1] {
        if let Some(stencil) = Stencil::find(sieve, lean, cards, control)? {
            Grid::new(sieve, cells as usize).stamp(&stencil, harvest, control)?;
            return Ok(true);
        }
    }
    Ok(false)
}

/// A later slot's place on an axis is its offset plus `lean` times the first slot's place.
struct Stencil {
    lean: i64,
    /// For each shape, the offsets of the later slots along each axis.
    offsets: Vec<i64>,
    /// Whether the rule holds of each shape wherever it lies.
    certain: Vec<bool>,
}

impl Stencil {
    /// Gives up once it has cost about as much as narrowing would.
    fn find(
        sieve: &Sieve<'_>,
        lean: i64,
        cards: usize,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let mut compiler = Compiler::new(&sieve.axes, lean);
        let rule = compiler.condition(&sieve.puzzle.rule.condition);
        let program = compiler.finish();
        let (axes, size) = (sieve.axes.len(), sieve.puzzle.group_size());
        let mut stencil = Self {
            lean,
            offsets: Vec::new(),
            certain: Vec::new(),
        };
        let mut inputs = widest_inputs(&sieve.axes, size, lean);
        let mut boxes = inputs.clone();
        let (mut meter, mut doubtful) = (control.meter(), 0);
        for _ in 0..(cards as u64 + 16) * 4 * (size as u64).pow(2) {
            let Some(start) = boxes.len().checked_sub(inputs.len()) else {
                return Ok(Some(stencil));
            };
            meter.spend(1)?;
            inputs.copy_from_slice(&boxes[start..]);
            boxes.truncate(start);
            let verdict = program.run(rule, &inputs);
            if verdict == Range::FALSE {
                continue;
            } else if let Some(open) = input_to_halve(&inputs, axes) {
                let Range { low, high } = inputs[open];
                let middle = (low + high) >> 1;
                for half in [
                    Range {
                        low: middle + 1,
                        high,
                    },
                    Range { low, high: middle },
                ] {
                    inputs[open] = half;
                    boxes.extend(&inputs);
                }
                continue;
            }
            stencil
                .offsets
                .extend(inputs[axes..].iter().map(|range| range.low));
            stencil.certain.push(verdict == Range::TRUE);
            doubtful += usize::from(verdict != Range::TRUE);
            if doubtful > MOST_DOUBTFUL || stencil.offsets.len() > MOST_OFFSETS {
                break;
            }
        }
        Ok(None)
    }
}

/// Each doubtful shape costs a run of the rule for every card; narrowing costs about this many.
const MOST_DOUBTFUL: usize = 64;

/// Keeps a stencil to a few megabytes.
const MOST_OFFSETS: usize = 1 << 20;

fn widest_inputs(axes: &[Axis], size: usize, lean: i64) -> Vec<Range> {
    let range = |slot: usize, axis: &Axis| {
        let last = i64::from(axis.last);
        let shift = if slot == 0 { 0 } else { -lean * last };
        Range {
            low: shift.min(0),
            high: last + shift.max(0),
        }
    };
    (0..size)
        .flat_map(|slot| axes.iter().map(move |axis| range(slot, axis)))
        .collect()
}

/// The widest offset of the first slot that is not yet pinned down.
fn input_to_halve(inputs: &[Range], axes: usize) -> Option<usize> {
    let open = (axes..inputs.len()).find(|&index| inputs[index].point().is_none())?;
    (open..open - open % axes + axes).max_by_key(|&index| inputs[index].high - inputs[index].low)
}

/// The cards by their places on all the axes.
struct Grid<'a> {
    sieve: &'a Sieve<'a>,
    cells: Rows,
    /// For each slot, the alike slot before it, whose card must not come later.
    follows: Vec<Option<usize>>,
    /// The cell of each later slot, and the cards chosen so far.
    wanted: Vec<u32>,
    group: Vec<CardId>,
    inputs: Vec<Range>,
}

impl<'a> Grid<'a> {
    fn new(sieve: &'a Sieve<'a>, cells: usize) -> Self {
        let cell = |card: CardId| {
            let inward = |cell, axis: &Axis| cell * (axis.last + 1) + axis.place(card.0);
            (sieve.axes.iter().fold(0, inward), card.0)
        };
        Self {
            sieve,
            cells: Rows::gather(cells, sieve.puzzle.pack.ids().map(cell)),
            follows: sieve.follows(),
            wanted: Vec::new(),
            group: Vec::new(),
            inputs: Vec::new(),
        }
    }

    fn stamp(
        &mut self,
        stencil: &Stencil,
        harvest: &mut Harvest<'_>,
        control: &Control,
    ) -> Result<(), Halt> {
        let (puzzle, axes) = (self.sieve.puzzle, &self.sieve.axes);
        let mut shapes: Vec<(&[i64], bool)> = stencil
            .offsets
            .chunks(axes.len() * (puzzle.group_size() - 1))
            .zip(stencil.certain.iter().copied())
            .collect();
        // In this order the groups of a plain pack come out sorted.
        shapes.sort_unstable();
        let mut meter = control.meter();
        for first in puzzle.pack.ids() {
            meter.spend(1 + shapes.len() as u64 / 4)?;
            self.group.clear();
            self.group.push(first);
            for &(shape, certain) in &shapes {
                if self.lay(shape, stencil.lean, first) {
                    self.fill(certain, harvest)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the cells of a shape, and says whether they are all on the grid.
    #[inline]
    fn lay(&mut self, shape: &[i64], lean: i64, first: CardId) -> bool {
        self.wanted.clear();
        let mut offsets = shape.iter();
        while offsets.len() > 0 {
            let mut cell = 0;
            for (axis, offset) in self.sieve.axes.iter().zip(&mut offsets) {
                let place = offset + lean * i64::from(axis.place(first.0));
                if !(0..=i64::from(axis.last)).contains(&place) {
                    return false;
                }
                cell = cell * (axis.last + 1) + place as u32;
            }
            self.wanted.push(cell);
        }
        true
    }

    /// Tries each card of the next slot's cell.
    fn fill(&mut self, certain: bool, harvest: &mut Harvest<'_>) -> Result<(), Halt> {
        let slot = self.group.len();
        let cell = self.wanted[slot - 1];
        for index in 0..self.cells.row(cell).len() {
            let card = CardId(self.cells.row(cell)[index]);
            let used = self
                .group
                .iter()
                .filter(|&&earlier| earlier == card)
                .count() as u32;
            let too_early = self.follows[slot].is_some_and(|earlier| card < self.group[earlier]);
            if too_early || used > 0 && used == self.sieve.puzzle.pack.copies(card) {
                continue;
            }
            self.group.push(card);
            if slot < self.wanted.len() {
                self.fill(certain, harvest)?;
            } else {
                let verdict = if certain { Range::TRUE } else { self.verdict() };
                if verdict != Range::FALSE {
                    harvest.offer(self.group.iter().copied(), verdict == Range::TRUE)?;
                }
            }
            self.group.pop();
        }
        Ok(())
    }

    fn verdict(&mut self) -> Range {
        let Sieve {
            axes,
            program,
            rule,
            ..
        } = self.sieve;
        self.inputs.clear();
        for card in &self.group {
            self.inputs.extend(
                axes.iter()
                    .map(|axis| Range::just(axis.place(card.0).into())),
            );
        }
        program.run(*rule, &self.inputs)
    }
}
