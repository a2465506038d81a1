//! Picks a method. Each one that suits the problem makes its tree, the trees are surveyed, and the
//! cheapest wins. The more a search looks like costing, the more trouble is taken over it.
//!
//! Only steps are counted, never time, so a puzzle gets the same plan on every machine.

use super::cut::Cut;
use super::methods::bins::Bins;
use super::methods::padded::Padded;
use super::methods::pieces::Pieces;
use super::methods::propagate::Propagator;
use super::methods::sweep::{Order, Setting, Style};
use super::methods::tour::Chain;
use super::methods::turned::Turned;
use super::problem::{Problem, Wanted};
use super::rules::Places;
use super::search::{Pulse, Survey, Tree};
use crate::control::{Control, Halt};
use crate::symmetry::Group;
use num_bigint::BigUint;
use std::sync::Arc;

/// A search of fewer nanoseconds than this is not worth improving on.
pub const CHEAP: f64 = 5e5;
/// Planning may take about this share of what the search will.
const PLANNING_SHARE: f64 = 0.15;
/// However long the search, no more nanoseconds than this go on trying orders.
const MOST_PLANNING: f64 = 1e8;
/// A quicker search than this will not be beaten by the slow nodes of propagation.
const WORTH_PROPAGATING: f64 = 5e6;
const MOST_ORDERS: u64 = 48;
/// The steps of a first survey, and the most of a second.
const GLANCE: u64 = 1500;
const STUDY: f64 = 1e5;
/// About how many nanoseconds a step of a survey takes.
const SURVEY_STEP: f64 = 30.0;

/// What the tree is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only its count.
    Count,
    /// One leaf, or the knowledge that it has none.
    Find,
    /// Every leaf, with the least layout of each class among them.
    Visit,
}

pub struct Plan {
    pub problem: Arc<Problem>,
    pub tree: Box<dyn Tree>,
    pub cut: Cut,
    /// About how many nanoseconds the purpose takes.
    pub cost: f64,
    /// About how many leaves there are.
    pub leaves: f64,
}

impl Plan {
    /// The problem must want the blocks of `group` sorted, and `group` must keep its solutions.
    pub fn new(
        problem: &Arc<Problem>,
        group: &Group,
        purpose: Purpose,
        control: &Control,
    ) -> Result<Plan, Halt> {
        let mut contest = Contest {
            problem,
            group,
            purpose,
            control,
            best: None,
        };
        let mut pulse = Pulse::new(control);
        let root = Propagator::new(problem, &[], &mut pulse);
        pulse.result()?;
        if root.is_barren() || problem.searched.is_empty() {
            return Ok(Plan {
                problem: problem.clone(),
                tree: Box::new(root),
                cut: Cut::NONE,
                cost: 0.0,
                leaves: 0.0,
            });
        }
        if let Some(places) = &problem.rules.places {
            contest.try_places(places)?;
            if let Some(plan) = contest.best.take_if(|_| places.needed) {
                return Ok(plan);
            }
        }
        contest.try_tour()?;
        contest.try_pieces(&root)?;
        contest.try_bins()?;
        contest.try_sweeps(&root)?;
        contest.finish()
    }

    /// Whether the leaves are exactly one layout of each class of `group`.
    pub fn is_one_per_class(&self, group: &Group) -> bool {
        is_one_per_class(&self.problem, &self.cut, group)
    }
}

fn is_one_per_class(problem: &Problem, cut: &Cut, group: &Group) -> bool {
    let moves = group.block_moves();
    *moves == BigUint::from(1u8) || (problem.rules.stock.is_distinct() && cut.weight() == *moves)
}

struct Contest<'a> {
    problem: &'a Arc<Problem>,
    group: &'a Group,
    purpose: Purpose,
    control: &'a Control,
    best: Option<Plan>,
}

impl Contest<'_> {
    fn best_cost(&self) -> f64 {
        self.best.as_ref().map_or(f64::INFINITY, |plan| plan.cost)
    }

    fn wants(&self, method: &str) -> bool {
        self.best_cost() > CHEAP && self.control.allows(method)
    }

    fn cut(&self, order: &[usize]) -> Result<Cut, Halt> {
        Cut::new(self.group, order, self.problem, self.control)
    }

    /// The cost of visiting so many leaves, beyond that of finding them.
    fn visiting(&self, leaves: f64, cut: &Cut) -> f64 {
        let slots = self.problem.rules.slots as f64;
        match self.purpose {
            Purpose::Visit if is_one_per_class(self.problem, cut, self.group) => {
                leaves * 20.0 * slots
            }
            Purpose::Visit => leaves * 150.0 * slots,
            Purpose::Count | Purpose::Find => 0.0,
        }
    }

    /// Gives about how many nanoseconds it spent.
    fn offer(&mut self, mut tree: Box<dyn Tree>, cut: Cut) -> Result<f64, Halt> {
        let mut assess = |steps: u64| {
            let survey = Survey::of(&mut *tree, steps, self.control)?;
            Ok::<_, Halt>((
                tree.cost(&survey.nodes) + self.visiting(survey.leaves, &cut),
                survey.leaves,
            ))
        };
        let (mut cost, mut leaves) = assess(GLANCE)?;
        let mut steps = GLANCE;
        let closer = (cost / SURVEY_STEP / 60.0).min(STUDY) as u64;
        if closer > 2 * GLANCE && cost < 3.0 * self.best_cost() {
            (cost, leaves) = assess(closer)?;
            steps += closer;
        }
        self.consider(Plan {
            problem: self.problem.clone(),
            tree,
            cut,
            cost,
            leaves,
        });
        Ok(steps as f64 * SURVEY_STEP)
    }

    fn consider(&mut self, plan: Plan) {
        if self.best.as_ref().is_none_or(|best| plan.cost < best.cost) {
            self.best = Some(plan);
        }
    }

    fn try_places(&mut self, places: &Places) -> Result<(), Halt> {
        if !self.problem.is_plain() || !self.problem.free.bins.is_empty() {
            return Ok(());
        }
        let turned = Problem::new(
            &places.rules,
            &Wanted::copies_in_order(places),
            self.control,
        )?;
        let inner = Plan::new(
            &turned,
            &Group::trivial(turned.rules.slots),
            self.purpose,
            self.control,
        )?;
        self.consider(Plan {
            problem: self.problem.clone(),
            tree: Turned::around(Padded::around(inner.tree, &turned), places),
            cut: Cut::NONE,
            cost: inner.cost + self.visiting(inner.leaves, &Cut::NONE),
            leaves: inner.leaves,
        });
        Ok(())
    }

    fn try_tour(&mut self) -> Result<(), Halt> {
        if self.wants("tour")
            && let Some(chain) = Chain::new(self.problem)
        {
            let cut = self.cut(&chain.slots)?.anchor_only(self.problem);
            // Any one card lies on the anchor in the same share of layouts, but in the least it is the lowest.
            let anchored = if self.purpose == Purpose::Visit {
                0
            } else {
                chain.loneliest()
            };
            self.offer(chain.tree(cut.anchor(self.problem).map(|_| anchored)), cut)?;
        }
        Ok(())
    }

    fn try_pieces(&mut self, root: &Propagator) -> Result<(), Halt> {
        if self.wants("pieces")
            && let Some(tree) = Pieces::new(
                self.problem,
                root,
                self.purpose == Purpose::Count,
                self.control,
            )?
        {
            self.offer(Box::new(tree), Cut::NONE)?;
        }
        Ok(())
    }

    fn try_bins(&mut self) -> Result<(), Halt> {
        // It cannot weigh a leaf by the cards left over, as skipping through a listing would need.
        let unfit = self.purpose == Purpose::Visit && self.problem.free.constant.is_none();
        if unfit || !self.wants("bins") || !Bins::suits(self.problem) {
            return Ok(());
        }
        let weighed = self.purpose == Purpose::Count;
        let cut = if weighed {
            Cut::NONE
        } else {
            self.cut(&self.problem.searched)?
        };
        if let Some(tree) = Bins::new(self.problem, weighed, &cut) {
            self.offer(Box::new(tree), cut)?;
        }
        Ok(())
    }

    fn try_sweeps(&mut self, root: &Propagator) -> Result<(), Halt> {
        let Some(setting) = self
            .wants("sweep")
            .then(|| Setting::new(self.problem, root, self.control))
            .flatten()
        else {
            return Ok(());
        };
        let styles = [Style::Greedy, Style::Reading]
            .into_iter()
            .chain((0..MOST_ORDERS).map(Style::Noisy));
        let (mut tried, mut spent) = (Vec::new(), 0.0);
        for style in styles {
            if !self.wants("sweep")
                || spent > (PLANNING_SHARE * self.best_cost()).min(MOST_PLANNING)
            {
                break;
            }
            self.control.check()?;
            let order = Order::new(&setting, style);
            spent += setting.price;
            if tried.contains(&order.slots) {
                continue;
            }
            let cut = self.cut(&order.slots)?;
            // Orderings between far slots keep states from merging, so it may pay to do without.
            let lighter = cut.clone().anchor_only(self.problem);
            if lighter.levels.len() < cut.levels.len()
                && self.purpose != Purpose::Visit
                && tried.len() < 2
            {
                spent += self.offer(setting.tree(&order, &lighter), lighter)?;
            }
            spent += self.offer(setting.tree(&order, &cut), cut)?;
            tried.push(order.slots);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Plan, Halt> {
        if self.best_cost() > WORTH_PROPAGATING {
            let cut = self.cut(&self.problem.searched)?;
            let mut pulse = Pulse::new(self.control);
            let tree = Propagator::new(self.problem, &cut.orderings(), &mut pulse);
            pulse.result()?;
            self.offer(Box::new(tree), cut)?;
        }
        self.best.ok_or(Halt::Stopped)
    }
}
