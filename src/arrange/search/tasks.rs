//! Cuts the top of a tree into subtrees, which threads and shards then share out.
//!
//! The cut depends only on the tree and the number of shards, never on the number of threads.

use super::{Choice, Memory, Node, Pulse, Tree};
use crate::control::{Control, Halt};
use crate::jobs::{self, Share};
use num_bigint::BigUint;
use std::collections::VecDeque;

/// A count of fewer nanoseconds than this is not worth starting a thread for.
const WORTH_THREADS: f64 = 2e6;
/// A whole count is not cut into tasks that cost less than this, unless to make the fewest.
const SHORTEST_TASK: f64 = 3e5;
const FEWEST_TASKS: usize = 200;
/// The steps that a count gets to finish in one piece, if it is thought to be that short.
const BRIEF: u64 = 400_000;

/// A tree, and the choices that have led to where it stands.
struct Position {
    tree: Box<dyn Tree>,
    path: Vec<Choice>,
}

impl Position {
    fn go_to(&mut self, path: &[Choice], pulse: &mut Pulse) -> Result<(), Halt> {
        let shared = self
            .path
            .iter()
            .zip(path)
            .take_while(|(a, b)| a == b)
            .count();
        self.path.drain(shared..).for_each(|_| self.tree.leave());
        for &choice in &path[shared..] {
            self.tree.enter(choice, pulse);
            self.path.push(choice);
            pulse.result()?;
        }
        Ok(())
    }
}

/// The paths to about so many subtrees that between them hold every leaf once.
fn cut(tree: &dyn Tree, wanted: usize, control: &Control) -> Result<Vec<Vec<Choice>>, Halt> {
    let mut position = Position {
        tree: tree.fork(Memory::none()),
        path: Vec::new(),
    };
    let mut pulse = Pulse::new(control);
    let (mut leaves, mut open) = (Vec::new(), VecDeque::from([Vec::new()]));
    let mut choices = Vec::new();
    while leaves.len() + open.len() < wanted
        && let Some(path) = open.pop_front()
    {
        pulse.beat(1);
        position.go_to(&path, &mut pulse)?;
        match position.tree.choices(&mut choices, &mut pulse) {
            Node::Leaf => leaves.push(path),
            Node::Branch => open.extend(
                choices
                    .drain(..)
                    .map(|choice| [&path[..], &[choice]].concat()),
            ),
        }
    }
    leaves.extend(open);
    pulse.result().map(|()| leaves)
}

/// Calls `work` with the tree standing at each subtree of this share, and with its thread's result
/// so far. `work` says how many solutions it has added. `cost` is the tree's, in nanoseconds.
///
/// The results come back even after a halt.
pub fn in_tasks<Found: Default + Send>(
    tree: &dyn Tree,
    cost: f64,
    share: Share,
    control: &Control,
    work: impl Fn(&mut dyn Tree, &mut Found, &mut Pulse) -> BigUint + Sync,
) -> (Vec<Found>, Result<(), Halt>) {
    if cost < WORTH_THREADS && share == Share::WHOLE {
        let (brief, mut found) = (control.with_budget(BRIEF), Found::default());
        let mut pulse = Pulse::new(&brief);
        work(
            &mut *tree.fork(Memory::new(control, 1)),
            &mut found,
            &mut pulse,
        );
        if pulse.result().is_ok() || control.check().is_err() {
            return (vec![found], pulse.result());
        }
    }
    let wanted = match share {
        Share::WHOLE => ((cost / SHORTEST_TASK) as usize).clamp(FEWEST_TASKS, share.tasks_wanted()),
        _ => share.tasks_wanted(),
    };
    let paths = match cut(tree, wanted, control) {
        Ok(paths) => paths,
        Err(halt) => return (Vec::new(), Err(halt)),
    };
    let memory = Memory::new(control, control.threads());
    let start = || {
        (
            Position {
                tree: tree.fork(memory.clone()),
                path: Vec::new(),
            },
            Found::default(),
        )
    };
    let (workers, ending) = jobs::run(
        paths.len(),
        share,
        control,
        start,
        |(position, found), task| {
            let mut pulse = Pulse::new(control);
            position.go_to(&paths[task], &mut pulse)?;
            let added = work(&mut *position.tree, found, &mut pulse);
            pulse.result().map(|()| added)
        },
    );
    (
        workers.into_iter().map(|(_, found)| found).collect(),
        ending,
    )
}
