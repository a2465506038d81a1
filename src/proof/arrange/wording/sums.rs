//! An exact sum, from the rules that go into it to what it says of the unknowns that are left.

use super::findings::a_number_leaving;
use super::formulas::{Terms, bounded, plus};
use super::names::{self, Names, number};
use super::{Said, Teller};
use crate::proof::arrange::{Equation, Knowledge, Open, Scale, Set, Source, Sum, Unknown};
use crate::puzzle::SlotId;

/// A sum in two parts: what it takes from the rules, and how many whole packs it takes away.
pub struct Recipe<'a> {
    pub rules: Vec<(i64, &'a Equation)>,
    /// What the rules add up to, if there are any.
    pub ruled: Option<Equation>,
    pub packs: i64,
    pub pack_total: i64,
    /// The weight and slots of each rule, if they are all lines.
    pub lines: Option<Vec<(i64, Vec<SlotId>)>>,
}

impl<'a> Recipe<'a> {
    pub fn of(names: &Names<'_>, sum: &'a Sum) -> Recipe<'a> {
        let is_pack = |part: &Equation| {
            names
                .setting
                .premise(part)
                .is_some_and(|one| one.source == Source::Pack)
        };
        let parts = sum.parts.iter().map(|(weight, part)| (*weight, part));
        let (pack, rules): (Vec<_>, Vec<_>) = parts.partition(|part| is_pack(part.1));
        let line = |&(weight, part): &(i64, &Equation)| Some((weight, names.line_of(part)?));
        Recipe {
            ruled: Equation::adding(rules.iter().copied()),
            packs: pack.first().map_or(0, |part| -part.0),
            pack_total: pack.first().map_or(0, |part| part.1.constant),
            lines: rules
                .iter()
                .map(line)
                .collect::<Option<_>>()
                .filter(|_| !rules.is_empty()),
            rules,
        }
    }
}

/// The terms that are not yet known, turned if need be so that some weight is positive.
pub fn facing<'a>(
    teller: &Teller<'a>,
    known: &'a Knowledge,
    equation: &Equation,
) -> Option<(Equation, Open<'a>)> {
    let open = Open::new(teller.setting, known, equation)?;
    let lone_on_right =
        open.terms.iter().filter(|term| term.weight < 0).count() > open.terms.len() / 2;
    let turned = Equation::adding([(if lone_on_right { -1 } else { 1 }, equation)])?;
    let open = Open::new(teller.setting, known, &turned)?;
    let terms = open
        .terms
        .iter()
        .map(|term| (term.unknown, term.weight))
        .collect();
    Some((Equation { terms, ..turned }, open))
}

impl Teller<'_> {
    /// Says where an exact sum comes from, and ends with what it says of the unknowns that are left.
    pub(super) fn derive(&mut self, said: &mut Said, known: &Knowledge, sum: &Sum) -> Option<()> {
        let recipe = Recipe::of(&self.names, sum);
        let now = self.now(known, &sum.gives)?;
        self.introduce(said, sum.gives.scale);
        self.point_at(said, known, sum, &recipe);
        let is_spent = Open::new(self.setting, known, &sum.gives)?.terms.is_empty();
        let repeated = self.told.contains(&sum.gives);
        self.told.push(sum.gives.clone());
        let names = &self.names;
        match (&recipe.rules[..], recipe.packs) {
            ([], _) => said.say(format!(
                "{}, so {now}.",
                names.pack_total(sum.gives.scale, recipe.pack_total)
            )),
            ([(_, only)], 0) => said.say(names.sentence(&self.one_rule(known, only, &now)?)),
            _ if is_spent && let Some(total) = self.counted_out(known, sum, &recipe) => {
                said.say(self.adding(known, &recipe, None)?);
                said.say(total);
            }
            _ if repeated => said.say(format!("As before, {now}.")),
            (_, 0) => {
                said.say(self.adding(known, &recipe, None)?);
                said.say(format!("So {now}."));
            }
            _ => {
                said.say(self.adding(known, &recipe, None)?);
                said.say(self.counting(&recipe, None)?);
                said.say(format!(
                    "{}, so {now}.",
                    names.pack_total(sum.gives.scale, recipe.pack_total)
                ));
            }
        }
        Some(())
    }

    /// What the cards of some lines really come to, when every card that matters is known.
    pub(super) fn really_made(
        &self,
        known: &Knowledge,
        sum: &Sum,
        recipe: &Recipe<'_>,
    ) -> Option<i128> {
        let cards = sum
            .gives
            .terms
            .iter()
            .filter(|term| !matches!(term.0, Unknown::Total(..)));
        let cards = Equation {
            terms: cards.copied().collect(),
            constant: 0,
            ..sum.gives.clone()
        };
        let open = Open::new(self.setting, known, &cards).filter(|open| open.terms.is_empty())?;
        recipe
            .lines
            .as_ref()
            .map(|_| i128::from(recipe.packs) * i128::from(recipe.pack_total) - open.target)
    }

    fn counted_out(&self, known: &Knowledge, sum: &Sum, recipe: &Recipe<'_>) -> Option<String> {
        let made = self.really_made(known, sum, recipe)?;
        if recipe.packs == 0 {
            return Some(format!(
                "But the cards that are known make it {}.",
                number(made)
            ));
        }
        let total = self
            .names
            .pack_total(sum.gives.scale, recipe.pack_total)
            .to_lowercase();
        let really = if made == recipe.pack_total.into() {
            String::new()
        } else {
            format!(", so it really makes {}", number(made))
        };
        Some(format!(
            "{} But {total}{really}.",
            self.counting(recipe, None)?
        ))
    }

    /// What an equation says now. If nothing in it is unknown, it is shown with the numbers put in.
    fn now(&self, known: &Knowledge, equation: &Equation) -> Option<String> {
        let (left, open) = facing(self, known, equation)?;
        if !left.terms.is_empty() {
            return Some(self.names.statement(&left, open.target, known));
        }
        if let Some(line) = self.names.line_of(equation) {
            let cards = Equation {
                terms: line.iter().map(|&slot| (Unknown::Slot(slot), 1)).collect(),
                constant: 0,
                ..equation.clone()
            };
            let made = number(-Open::new(self.setting, known, &cards)?.target);
            let (name, verb) = (self.names.a_line(&line), self.names.verb(equation.scale));
            return Some(format!(
                "{name} must {verb} {}, but it makes {made}",
                self.made(known, equation, None)
            ));
        }
        let amount = bounded(open.relation, &number(equation.constant));
        let made = number(i128::from(equation.constant) - open.target);
        Some(match self.names.formula(&equation.terms, known) {
            nothing if nothing.is_empty() => format!("0 would have to be {amount}"),
            formula => format!("{formula} must be {amount}, but it is {made}"),
        })
    }

    fn one_rule(&self, known: &Knowledge, equation: &Equation, now: &str) -> Option<String> {
        let names = &self.names;
        if let Some(line) = names.line_of(equation) {
            let name = names.a_line(&line);
            let untouched = line.iter().all(|&slot| known.card(slot).is_none());
            return Some(match self.made(known, equation, None) {
                _ if untouched || now.contains(&name) => now.to_owned(),
                made => format!(
                    "{name} must {} {made}, so {now}",
                    names.verb(equation.scale)
                ),
            });
        }
        Some(match &self.setting.premise(equation)?.source {
            &Source::Column(part, column) => {
                let [into, out] =
                    [column, column + 1].map(|column| names.unknown(Unknown::Carry(part, column)));
                let now = now
                    .replace(&into, "the carry into it")
                    .replace(&out, "the carry out of it");
                format!("in the {}, {now}", names::column(column))
            }
            Source::Different(..) => format!("{} So {now}", self.preface(&[(1, equation)])?),
            source => match names.part(source.part()?) {
                rule if rule.contains(now) || rule == "the rule" => {
                    format!("the rule says that {now}")
                }
                rule => format!("by {rule}, {now}"),
            },
        })
    }

    /// What some lines make together: "56", "3 × the line total", "an even number".
    pub(super) fn made(&self, known: &Knowledge, ruled: &Equation, modulus: Option<i64>) -> String {
        let mut constant = i128::from(ruled.constant);
        let mut totals = Terms::new();
        for &(unknown, weight) in ruled.terms.iter().filter(|term| term.0.slot().is_none()) {
            match known.get(unknown).and_then(Set::only) {
                Some(total) => constant -= i128::from(weight) * i128::from(total),
                None => totals.push((unknown, -weight)),
            }
        }
        match modulus {
            Some(modulus)
                if !totals.is_empty() && totals.iter().all(|term| term.1 % modulus == 0) =>
            {
                a_number_leaving(constant, modulus)
            }
            _ => bounded(
                ruled.relation,
                &plus(&self.names.formula(&totals, known), constant),
            ),
        }
    }
}

impl Names<'_> {
    pub fn pack_total(&self, scale: Scale, total: i64) -> String {
        match scale {
            Scale::Place => format!("The places 1 to {} total {total}", self.board().slots.len()),
            _ => format!("All the cards {} {}", self.verb(scale), number(total)),
        }
    }
}
