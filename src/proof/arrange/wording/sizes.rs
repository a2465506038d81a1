//! Words for sums that are too big or too small, and for the ways to make a sum.

use super::formulas::{added, classes, worked};
use super::names::{Names, number, numbers};
use super::sums::{Recipe, facing};
use super::{Said, Teller};
use crate::cards::CardId;
use crate::proof::arrange::arguments::{size, ways::Ways};
use crate::proof::arrange::open::{End, Term};
use crate::proof::arrange::{
    Equation, Finding, Knowledge, Open, Relation, Scale, Set, Sum, Unknown,
};
use crate::proof::phrases::small;
use crate::words::listed;

fn reaching(end: End) -> [&'static str; 2] {
    match end {
        End::Least => ["at least", "at most"],
        End::Most => ["at most", "at least"],
    }
}

impl Teller<'_> {
    pub(super) fn size(
        &mut self,
        said: &mut Said,
        known: &Knowledge,
        sum: &Sum,
        so: &[Finding],
    ) -> Option<()> {
        if self.share_out(said, known, sum, so).is_some() {
            return Some(());
        }
        self.derive(said, known, sum)?;
        let (left, open) = facing(self, known, &sum.gives)?;
        said.method = if sum.gives.terms.len() > open.terms.len() && open.terms.len() < 2 {
            "totals"
        } else {
            "size"
        };
        said.ask("What is the least that these cards can make, and the most?");
        match &open.terms[..] {
            [] => {}
            [term] if open.relation == Relation::Equal => {
                self.solved(said, known, (&open, term), sum.gives.scale, so)
            }
            _ if so.is_empty() => {
                let passes = |&&end: &&End| open.slack(end, &open.extreme(end, None)) < 0;
                let end = *open.limited_ends().iter().find(passes)?;
                let (extreme, [near, far]) = (open.extreme(end, None), reaching(end));
                let made = worked(&extreme, true, 0);
                said.say(match &classes(&left.terms)[..] {
                    [(1, members)] if members.len() > 1 => format!("But they make {near} {made}."),
                    _ if left.terms.iter().all(|term| term.1 > 0) => {
                        format!("But it is {near} {made}.")
                    }
                    _ => {
                        let right = worked(&extreme, false, open.target);
                        format!(
                            "But the left side is {near} {made}, and the right side {far} {right}."
                        )
                    }
                });
            }
            _ => {
                let why = hemming(&self.names, &open, &so[0]).unwrap_or_default();
                said.say(
                    self.names
                        .sentence(&format!("{why}so {}", self.names.conclusion(known, so))),
                );
            }
        }
        Some(())
    }

    /// What lines with one total make together, if that is all that the sum says.
    fn to_share(&self, known: &Knowledge, sum: &Sum, recipe: &Recipe<'_>) -> Option<i128> {
        let (lines, made) = (recipe.rules.len(), self.really_made(known, sum, recipe)?);
        let open = Open::new(self.setting, known, &sum.gives)?;
        let is_bare = |&(weight, line): &(i64, &Equation)| weight == 1 && line.constant == 0;
        let shared = matches!(&open.terms[..], [total] if total.weight == -(lines as i64))
            && open.relation == Relation::Equal
            && open.target == -made;
        (shared && lines > 1 && recipe.packs != 0 && recipe.rules.iter().all(is_bare))
            .then_some(made)
    }

    /// Lines with one total, whose cards come to a known amount: that is shared out among them.
    fn share_out(
        &mut self,
        said: &mut Said,
        known: &Knowledge,
        sum: &Sum,
        so: &[Finding],
    ) -> Option<()> {
        let (recipe, scale) = (Recipe::of(&self.names, sum), sum.gives.scale);
        let (lines, made) = (recipe.lines.as_ref()?, self.to_share(known, sum, &recipe)?);
        let size = lines.len();
        let (share, is_whole) = (number(made / size as i128), made % size as i128 == 0);
        if is_whole && so.first().is_none_or(|found| found.values.is_empty()) {
            return None;
        }
        self.introduce(said, scale);
        self.point_at(said, known, sum, &recipe);
        let (names, verb) = (&self.names, self.names.verb(scale));
        let all = names.lines(lines.iter().map(|line| line.1.clone()).collect(), scale);
        said.say(names.sentence(&format!("add up {all}, which must have the same {verb}")));
        said.say(self.counting(&recipe, None)?);
        let (pack, is_pack) = (
            names.pack_total(scale, recipe.pack_total),
            made == recipe.pack_total.into(),
        );
        let made = number(made);
        said.say(match is_pack {
            true => format!("{pack}."),
            false => format!("{pack}, so that makes {made}."),
        });
        let (method, ending) = match size {
            _ if is_whole => (
                "totals",
                format!("So each {verb}s {made} ÷ {size} = {share}."),
            ),
            2 => (
                "parity",
                format!("But {made} is odd, so it cannot be split into equal halves."),
            ),
            _ => (
                "divisibility",
                format!(
                    "But {made} cannot be split into {} equal whole parts.",
                    small(size)
                ),
            ),
        };
        said.method = method;
        said.say(ending);
        Some(())
    }

    /// The end of an equation with one unknown.
    fn solved(
        &self,
        said: &mut Said,
        known: &Knowledge,
        (open, term): (&Open<'_>, &Term),
        scale: Scale,
        so: &[Finding],
    ) {
        let weight = i128::from(term.weight);
        said.method = "totals";
        if open.target % weight != 0 {
            said.method = if weight == 2 {
                "parity"
            } else {
                "divisibility"
            };
            return said.say(format!(
                "But {} is not a multiple of {weight}.",
                number(open.target)
            ));
        }
        if so.first().is_some_and(|found| !found.values.is_empty()) {
            if weight.abs() != 1 || !scale.is_totalled() {
                said.say(format!("So {}.", self.names.conclusion(known, so)));
            }
            return;
        }
        let value = i64::try_from(open.target / weight).unwrap_or(i64::MAX);
        if weight != 1 {
            said.say(format!(
                "So {} would be {}.",
                self.names.unknown(term.unknown),
                number(open.target / weight)
            ));
        }
        let cards: &[CardId] = self
            .setting
            .scores(scale)
            .map_or(&[], |scores| scores.cards_scoring(value));
        said.say(match term.unknown {
            Unknown::Slot(_) if cards.is_empty() => "But there is no such card.".into(),
            Unknown::Slot(_) if open.stock(value) == 0 => "But that card is already used.".into(),
            unknown => {
                let left = known.get(unknown).cloned().unwrap_or_default();
                format!(
                    "But it can only be {}.",
                    self.names.values(unknown, &left, "or")
                )
            }
        });
    }

    /// States some sums, ready for a list of the ways to make them.
    pub(super) fn state_all(
        &mut self,
        said: &mut Said,
        known: &Knowledge,
        sums: &[Sum],
    ) -> Option<()> {
        said.method = "ways";
        sums.iter()
            .try_for_each(|sum| self.derive(said, known, sum))?;
        said.ask("In how many ways can that be done?");
        Some(())
    }

    pub(super) fn ways(
        &mut self,
        said: &mut Said,
        known: &Knowledge,
        sums: &[Sum],
        so: &[Finding],
    ) -> Option<()> {
        self.state_all(said, known, sums)?;
        let ways = Ways::find(self.setting, known, sums)?;
        let (all, groups) = (ways.listed(), ways.groups());
        let open = Open::new(self.setting, known, &sums[0].gives)?;
        if all.is_empty() {
            return self.no_way(said, known, sums);
        }
        if let ([only], [_], Relation::Equal) = (&open.terms[..], sums, open.relation) {
            self.solved(said, known, (&open, only), sums[0].gives.scale, so);
            return Some(());
        }
        let gap = if groups.iter().all(|group| group.len() == 1) {
            ", "
        } else {
            "; "
        };
        let bracketed = |items: Vec<String>| match &items[..] {
            [only] => only.clone(),
            _ => format!("({})", items.join(gap)),
        };
        let way = |way: &Vec<Vec<i64>>| bracketed(way.iter().map(|scores| added(scores)).collect());
        let (noun, verb) = if all.len() == 1 {
            ("way", "is")
        } else {
            ("ways", "are")
        };
        let names = groups.iter().map(|group| self.names.together(group, known));
        let subject = match groups.len() {
            1 => String::new(),
            _ => format!(" for {}", bracketed(names.collect())),
        };
        said.say(format!(
            "The only {noun}{subject} {verb} {}.",
            listed(all.iter().map(way), "or")
        ));
        let is_plain = all.len() == 1 && groups.len() == 1 && sums[0].gives.scale == Scale::Value;
        if !is_plain {
            said.say(format!("So {}.", self.names.conclusion(known, so)));
        }
        Some(())
    }

    fn no_way(&self, said: &mut Said, known: &Knowledge, sums: &[Sum]) -> Option<()> {
        let open = |sum: &Sum| Open::new(self.setting, known, &sum.gives);
        let first = open(&sums[0])?;
        if let Some(second) = sums.get(1) {
            let vague = || "No choice of cards makes both of those totals.".to_owned();
            said.say(competing(first, open(second)?).unwrap_or_else(vague));
        } else if let [a, b] = &first.terms[..]
            && (a.weight, first.target) == (-b.weight, 0)
            && a.drawn
            && b.drawn
            && a.scores.meets(&b.scores)
        {
            said.method = "same-card";
            said.say("But then two slots would need the same card.");
        } else {
            said.say(not_with(&first));
        }
        Some(())
    }
}

/// For two sums of different slots, each of which can be made, but not along with the other.
fn competing(first: Open<'_>, second: Open<'_>) -> Option<String> {
    let is_shared = |term: &Term| second.terms.iter().any(|one| one.unknown == term.unknown);
    if first.terms.iter().any(is_shared) {
        return None;
    }
    let ways = |open: Open<'_>| {
        let ways = Ways::of(vec![open]).filter(|ways| ways.groups().len() == 1)?;
        let all: Vec<String> = ways.listed().iter().map(|way| added(&way[0])).collect();
        (!all.is_empty()).then(|| listed(all, "or"))
    };
    let (first, second) = (ways(first)?, ways(second)?);
    let choices = match first == second {
        true => format!("Each can only be {first}"),
        false => format!("The first can only be {first}, and the second {second}"),
    };
    Some(format!(
        "{choices}. Whichever you pick, both need the same card."
    ))
}

/// "The others make at least 1 + 2 = 3, ", if one such bound is the whole reason for a finding.
fn hemming(names: &Names<'_>, open: &Open<'_>, finding: &Finding) -> Option<String> {
    let term = open
        .terms
        .iter()
        .find(|term| term.unknown == finding.about)?;
    let on_left = term.weight > 0;
    let others = open
        .terms
        .iter()
        .filter(|other| other.unknown != term.unknown);
    let (beside, across): (Vec<&Term>, Vec<&Term>) =
        others.partition(|other| (other.weight > 0) == on_left);
    let bites = |&end: &End| {
        let (allowed, others) = size::limit(open, term, end);
        open.news(term.unknown, &allowed).map(|_| (end, others))
    };
    let biting: Vec<_> = open.limited_ends().iter().filter_map(bites).collect();
    let clause = |terms: &[&Term], is_left: bool, name: &str| {
        let constant = if is_left { 0 } else { open.target };
        let bound = |(end, others): &(End, _)| {
            format!(
                "{} {}",
                reaching(*end)[usize::from(!is_left)],
                worked(others, is_left, constant)
            )
        };
        let subject = match terms {
            [] => return None,
            [only] if only.weight.abs() == 1 && constant == 0 => {
                format!("{} is", names.unknown(only.unknown))
            }
            _ if across.is_empty() && on_left => "the others make".to_owned(),
            _ => format!("{name} {} side is", if is_left { "left" } else { "right" }),
        };
        Some(format!(
            "{subject} {}, ",
            listed(biting.iter().map(bound), "and")
        ))
    };
    let clauses = [
        clause(&across, !on_left, "the"),
        clause(&beside, on_left, "the rest of the"),
    ];
    Some(
        clauses
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("and "),
    )
}

/// Names the cards that were to hand, if they are few.
fn not_with(open: &Open<'_>) -> String {
    let mut choices: Vec<&Set> = open.terms.iter().map(|term| &term.scores).collect();
    choices.sort();
    let few = |run: &[&Set]| {
        let listable = run[0].size() <= 7 || run[0].runs().len() == 1;
        listable.then(|| format!("{} of {}", small(run.len()), numbers(run[0], "and")))
    };
    let runs: Option<Vec<String>> = choices.chunk_by(|a, b| a == b).map(few).collect();
    match runs.filter(|runs| runs.len() <= 2) {
        Some(runs) => format!("That cannot be done with {}.", runs.join(", plus ")),
        None => "No choice of the cards that are left makes that.".into(),
    }
}
