//! Words for cases and mirror images.

use super::names::slots_of;
use super::{Said, Teller};
use crate::proof::Role;
use crate::proof::arrange::{Case, Ending, Finding, Knowledge, Set, Split, Unknown};
use crate::proof::phrases::small;
use crate::puzzle::SlotId;
use crate::words::listed;
use std::collections::BTreeSet;

impl Teller<'_> {
    pub(super) fn cases(
        &mut self,
        known: &Knowledge,
        split: &Split,
        cases: &[Case],
        so: &[Finding],
    ) -> Option<()> {
        let failing: Vec<&Case> = cases
            .iter()
            .filter(|case| matches!(case.then, Ending::Fails(_)))
            .collect();
        let maps = cases.iter().filter_map(|case| match &case.then {
            Ending::Mirrors { map, .. } => Some(map),
            _ => None,
        });
        let (mirrored, reflects) = (
            maps.clone().count(),
            maps.into_iter().all(|map| self.reflects(map)),
        );
        let mut said = Said::default();
        if so.is_empty() {
            self.choices(&mut said, known, split, cases.len())?;
        }
        let alone = failing.len() == 1 && so.is_empty();
        if alone && mirrored > 0 {
            said.say(if reflects {
                "They are all mirror images, so one will do."
            } else {
                "The rules treat them all alike, so one will do."
            });
        }
        said.method = "cases";
        self.keep(said, known);
        self.depth += usize::from(!alone);
        for case in failing {
            self.case(known, split, case);
        }
        self.depth -= usize::from(!alone);
        let mut said = Said::default();
        if !alone && mirrored > 0 {
            said.say(if reflects {
                "The other cases are mirror images."
            } else {
                "The other cases are the same, with slots swapped."
            });
        }
        if !so.is_empty() {
            said.say(format!("So {}.", self.names.conclusion(known, so)));
        }
        self.keep(said, known);
        Some(())
    }

    /// Whether an exchange of slots keeps the look of the figure, and not only its rules.
    fn reflects(&self, map: &[SlotId]) -> bool {
        let pairs = BTreeSet::from_iter(self.names.board().neighbours.iter().copied());
        let kept = |&(a, b): &(SlotId, SlotId)| {
            let (a, b) = (map[a.index()], map[b.index()]);
            pairs.contains(&(a, b)) || pairs.contains(&(b, a))
        };
        !pairs.is_empty() && pairs.iter().all(kept)
    }

    fn choices(
        &mut self,
        said: &mut Said,
        known: &Knowledge,
        split: &Split,
        size: usize,
    ) -> Option<()> {
        match split {
            Split::Value(unknown) => {
                let (name, values) = (self.names.unknown(*unknown), known.get(*unknown)?);
                said.say(format!(
                    "Try each choice for {name}: {}.",
                    self.names.values(*unknown, values, "and")
                ));
                said.ask(format!("What could {name} be?"));
                said.marks.slots.extend(unknown.slot());
            }
            Split::Home(card) => {
                let (name, homes) = (
                    self.names.the_card(*card),
                    known.homes(&Set::of_cards([*card])),
                );
                let anywhere = self
                    .names
                    .board()
                    .ids()
                    .all(|slot| homes.contains(&slot) || known.card(slot).is_some());
                said.say(match anywhere {
                    true => format!("Try each place for {name}."),
                    false => self.names.sentence(&format!(
                        "{name} can only go in {}",
                        self.names.slots(&homes, "or")
                    )),
                });
                said.ask(format!("Where could {name} go?"));
                (said.marks.slots, said.marks.cards) = (homes, vec![*card]);
            }
            Split::Ways(sums) => {
                self.state_all(said, known, sums)?;
                let both = if sums.len() > 1 { "both" } else { "that" };
                said.say(match size {
                    1 => format!("There is only one way to do {both}."),
                    _ => format!("There are {} ways to do {both}.", small(size)),
                });
            }
        }
        Some(())
    }

    fn case(&mut self, known: &Knowledge, split: &Split, case: &Case) {
        let Ending::Fails(steps) = &case.then else {
            return;
        };
        let mut said = Said {
            role: Role::OpensCase,
            ..Said::default()
        };
        said.say(match (split, &case.suppose[..]) {
            (Split::Home(card), [home]) => format!(
                "Suppose {} is in {}.",
                self.names.the_card(*card),
                self.names.unknown(home.about)
            ),
            _ => format!("Suppose {}.", self.supposition(known, &case.suppose)),
        });
        said.marks.slots = case
            .suppose
            .iter()
            .filter_map(|found| found.about.slot())
            .collect();
        let mut inside = known.clone();
        let learned = inside.suppose(self.setting, &case.suppose);
        self.follow_up(&mut said, (known, &inside), &case.suppose, learned);
        self.keep(said, &inside);
        let told = self.told.len();
        self.tell(&mut inside, steps);
        self.told.truncate(told);
    }

    fn supposition(&self, known: &Knowledge, findings: &[Finding]) -> String {
        let clause = |run: &[Finding]| {
            let about: Vec<Unknown> = run.iter().map(|found| found.about).collect();
            let slots =
                slots_of(&about).filter(|slots| self.setting.copies(&run[0].values) == slots.len());
            match slots.and_then(|slots| self.names.collective_now(&slots, known)) {
                Some(group) => {
                    let verb = if group.ends_with('s') { "are" } else { "is" };
                    format!("{group} {verb} {}", self.names.cards(&run[0].values, "and"))
                }
                None => self.names.are(&about, &run[0].values, &run[0].values),
            }
        };
        let together = |a: &Finding, b: &Finding| {
            a.values == b.values && a.about.slot().and(b.about.slot()).is_some()
        };
        let clauses: Vec<String> = findings.chunk_by(together).map(clause).collect();
        if clauses.len() == 2 {
            clauses.join(", and ")
        } else {
            listed(clauses, "and")
        }
    }

    pub(super) fn mirror(&self, said: &mut Said, known: &Knowledge, so: &[Finding]) {
        said.method = "symmetry";
        said.say(format!(
            "In just the same way, {}.",
            self.names.conclusion(known, so)
        ));
    }
}
