//! The sweep's inner loops. Nothing here allocates, and nothing needs undoing but the cards left.

use super::schedule::{Schedule, Step};
use crate::arrange::amount::Amount;
use crate::arrange::free::Leftovers;
use crate::arrange::rules::{Answers, Check};
use crate::arrange::search::{Choice, Gate, Memory, Node, Pulse, Tree};
use crate::arrange::{EMPTY, Kind, bits};
use std::sync::Arc;

/// A preview that has passed this many cards in a row is not worth its time.
const PATIENCE: u32 = 2000;

pub struct Sweep {
    schedule: Arc<Schedule>,
    /// The kinds that are left at the root and after each choice, or `None` if it broke a rule.
    path: Vec<Option<u64>>,
    table: Table,
}

/// What changes as cards are laid.
struct Table {
    layout: Vec<Kind>,
    totals: Vec<i64>,
    left: Vec<u32>,
    answers: Answers,
    leftovers: Leftovers,
    memory: Memory,
    /// By depth.
    gates: Vec<Gate>,
    /// From this depth on, nothing is remembered and every leaf counts as one.
    plain_from: usize,
    /// By depth, how many more cards the previews may pass before they are dropped.
    patience: Vec<u32>,
}

impl Sweep {
    pub fn new(schedule: Arc<Schedule>, memory: Memory) -> Sweep {
        let rules = &schedule.problem.rules;
        let gate = |step: &Step| {
            if step.state.is_some() {
                Gate::default()
            } else {
                Gate::SHUT
            }
        };
        let mut table = Table {
            layout: vec![EMPTY; rules.slots],
            totals: vec![0; schedule.cells],
            left: rules.stock.copies.clone(),
            answers: Answers::default(),
            leftovers: Leftovers::default(),
            memory,
            gates: schedule.steps.iter().map(gate).collect(),
            plain_from: 0,
            patience: vec![PATIENCE; schedule.steps.len()],
        };
        table.review_gates(&schedule);
        Sweep {
            path: vec![Some(bits::below(rules.kinds()))],
            schedule,
            table,
        }
    }

    /// The depth, and the kinds that are left unless a rule is broken.
    fn here(&self) -> (usize, Option<u64>) {
        (self.path.len() - 1, self.path.last().copied().flatten())
    }
}

impl Table {
    /// The cards that may go on a step's slot, as far as its tables know.
    #[inline(always)]
    fn offer(&mut self, schedule: &Schedule, step: &Step, available: u64) -> u64 {
        let mut cards = available;
        for _ in 0..step.headroom {
            cards &= bits::below((cards | 1).ilog2() as Kind);
        }
        cards &= step.domain;
        for (cell, table) in &step.filters {
            cards &= table.cards(self.totals[*cell]);
        }
        for (slot, rows) in &step.links {
            cards &= rows[self.layout[*slot]];
        }
        for (check, open) in &step.lookups {
            cards &=
                self.answers
                    .allowed(check, *open, &schedule.problem.rules.stock, &self.layout);
        }
        if let Some((addend, next)) = &step.ahead {
            let addend = &step.addends[*addend];
            let total = self.totals[addend.from];
            cards = bits::filter(cards, |card| {
                next.cards(total + addend.parts[card]) & available != 0
            });
        }
        cards
    }

    /// Lays a card that was offered, and says whether the rules can still hold.
    #[inline(always)]
    fn lay(&mut self, schedule: &Schedule, step: &Step, card: Kind, pulse: &mut Pulse) -> bool {
        self.layout[step.slot] = card;
        if !step.sure {
            return self.lay_with_care(schedule, step, card, pulse);
        }
        for addend in &step.addends {
            self.totals[addend.to] = addend.settled(self.totals[addend.from] + addend.parts[card]);
        }
        true
    }

    #[inline(never)]
    fn lay_with_care(
        &mut self,
        schedule: &Schedule,
        step: &Step,
        card: Kind,
        pulse: &mut Pulse,
    ) -> bool {
        let stock = &schedule.problem.rules.stock;
        for addend in &step.addends {
            let row = addend
                .partner
                .map_or(0, |partner| self.layout[partner] * stock.kinds());
            let total = self.totals[addend.from] + addend.parts[row + card];
            if !addend.accepts(total) {
                return false;
            }
            self.totals[addend.to] = addend.settled(total);
        }
        let mut spend = |check: &Check| pulse.beat(check.pattern.size as u64 / 3);
        if !step
            .checks
            .iter()
            .all(|check| (spend(check), check.holds(stock, &self.layout)).1)
        {
            return false;
        }
        let depth = schedule.depths[step.slot];
        if step.previews.is_empty() || self.patience[depth] == 0 {
            return true;
        }
        let laid = |slot| schedule.depths[slot] <= depth;
        let passes = step
            .previews
            .iter()
            .all(|check| (spend(check), check.may_hold(&self.layout, laid)).1);
        self.patience[depth] = if passes {
            self.patience[depth] - 1
        } else {
            PATIENCE.min(self.patience[depth] + 16)
        };
        passes
    }

    /// Takes a copy from the pack, and gives the kinds that are then left.
    #[inline(always)]
    fn take(&mut self, card: Kind, available: u64) -> u64 {
        self.left[card] -= 1;
        available & !(u64::from(self.left[card] == 0) << card)
    }

    /// Counts the leaves below, one by one. `cards` are on offer for the first of `steps`.
    fn walk(
        &mut self,
        schedule: &Schedule,
        steps: &[Step],
        cards: u64,
        available: u64,
        pulse: &mut Pulse,
    ) -> u64 {
        let (mut leaves, mut tried) = (0, 0);
        match steps {
            [] => {}
            [last] => {
                leaves = bits::ones(cards)
                    .filter(|&card| last.sure || self.lay(schedule, last, card, pulse))
                    .count() as u64;
                if leaves > 0 {
                    pulse.found();
                }
            }
            [step, next, ..] => {
                for card in bits::ones(cards) {
                    tried += 1;
                    if !self.lay(schedule, step, card, pulse) {
                        continue;
                    }
                    let available = self.take(card, available);
                    let offered = self.offer(schedule, next, available);
                    if offered != 0 && !pulse.is_stopped() {
                        leaves += self.walk(schedule, &steps[1..], offered, available, pulse);
                    }
                    self.left[card] += 1;
                }
            }
        }
        pulse.beat(tried);
        leaves
    }

    /// Counts the leaves below, remembering states and weighing leaves where it has to.
    fn count(
        &mut self,
        schedule: &Schedule,
        depth: usize,
        available: u64,
        pulse: &mut Pulse,
    ) -> Amount {
        let Some(step) = schedule.steps.get(depth) else {
            let free = &schedule.problem.free;
            let weight = if free.constant.is_some() {
                Amount::ONE
            } else {
                self.leftovers.ways(free, &self.left, pulse)
            };
            pulse.found();
            return weight;
        };
        let cards = self.offer(schedule, step, available);
        if cards == 0 {
            return Amount::ZERO;
        }
        if depth >= self.plain_from {
            return Amount::Small(self.walk(
                schedule,
                &schedule.steps[depth..],
                cards,
                available,
                pulse,
            ));
        }
        let key = step.state.as_ref().filter(|_| self.gates[depth].is_open());
        let state = key.map(|key| key.pack(available, &self.left, &self.layout, &self.totals));
        if let Some(count) = state.and_then(|state| self.memory.recall(state)) {
            self.gates[depth].hit();
            if !count.is_zero() {
                pulse.found();
            }
            return count;
        }
        let (mut count, before) = (Amount::ZERO, pulse.steps());
        for card in bits::ones(cards) {
            if pulse.beat(2) && self.lay(schedule, step, card, pulse) {
                let available = self.take(card, available);
                count += &self.count(schedule, depth + 1, available, pulse);
                self.left[card] += 1;
            }
        }
        if let Some(state) = state.filter(|_| !pulse.is_stopped()) {
            self.memory.keep(state, &count);
            self.gates[depth].missed(pulse.steps() - before);
            if !self.gates[depth].is_open() {
                self.review_gates(schedule);
            }
        }
        count
    }

    fn review_gates(&mut self, schedule: &Schedule) {
        self.plain_from = match schedule.problem.free.constant {
            Some(_) => self
                .gates
                .iter()
                .rposition(Gate::is_open)
                .map_or(0, |last| last + 1),
            None => usize::MAX,
        };
    }
}

impl Tree for Sweep {
    fn fork(&self, memory: Memory) -> Box<dyn Tree> {
        Box::new(Sweep::new(self.schedule.clone(), memory))
    }

    fn choices(&mut self, choices: &mut Vec<Choice>, _: &mut Pulse) -> Node {
        let (depth, Some(available)) = self.here() else {
            return Node::Branch;
        };
        let Some(step) = self.schedule.steps.get(depth) else {
            return Node::Leaf;
        };
        choices.extend(
            bits::ones(self.table.offer(&self.schedule, step, available))
                .map(|card| card as Choice),
        );
        Node::Branch
    }

    fn enter(&mut self, choice: Choice, pulse: &mut Pulse) {
        let (card, (depth, available)) = (choice as Kind, self.here());
        let left = self.table.take(card, available.unwrap_or(0));
        // The tree must not depend on what earlier counts have made of its previews.
        let patience = std::mem::replace(&mut self.table.patience[depth], PATIENCE);
        let holds = self
            .table
            .lay(&self.schedule, &self.schedule.steps[depth], card, pulse);
        self.table.patience[depth] = patience;
        self.path.push(available.and(holds.then_some(left)));
    }

    fn leave(&mut self) {
        self.path.pop();
        self.table.left[self.table.layout[self.schedule.steps[self.path.len() - 1].slot]] += 1;
    }

    fn show(&self, layout: &mut [Kind]) {
        for step in &self.schedule.steps[..self.here().0] {
            layout[step.slot] = self.table.layout[step.slot];
        }
    }

    fn count(&mut self, pulse: &mut Pulse) -> Amount {
        let (depth, available) = self.here();
        available.map_or(Amount::ZERO, |available| {
            self.table.count(&self.schedule, depth, available, pulse)
        })
    }

    fn cost(&self, nodes: &[f64]) -> f64 {
        const LOOK_UP: f64 = 40.0;
        let (mut cost, mut share_searched) = (0.0, 1.0);
        for (depth, step) in self.schedule.steps.iter().enumerate().take(nodes.len()) {
            let reached = nodes[depth] * share_searched;
            if let Some(state) = step.state.as_ref().filter(|state| state.bound < reached) {
                cost += reached * LOOK_UP;
                share_searched = state.bound / nodes[depth];
            }
            let offering = 6 + step.links.len() + 2 * step.filters.len() + 6 * step.lookups.len();
            let checking: usize = step
                .checks
                .iter()
                .chain(&step.previews)
                .map(|check| 5 * check.pattern.size)
                .sum();
            let laying = 6 + 2 * step.addends.len() + checking;
            let children = nodes
                .get(depth + 1)
                .map_or(0.0, |nodes| nodes * share_searched);
            cost += reached * (offering + 12 * usize::from(step.ahead.is_some())) as f64
                + children * laying as f64;
        }
        cost
    }
}
