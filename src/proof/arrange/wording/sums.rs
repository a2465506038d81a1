//! How a sum is made: which lines are added, how often that counts each card, and what follows.

use super::findings::a_number_leaving;
use super::formulas::{Terms, added, bounded, classes, plus};
use super::names::{self, Names, count, number, times};
use super::{Said, Teller};
use crate::number::Number;
use crate::proof::Figure;
use crate::proof::arrange::{
    Equation, Knowledge, Open, Relation, Scale, Set, Source, Sum, Unknown,
};
use crate::puzzle::{Expr, SlotId};
use crate::words::listed;

pub const DISTANCE: &str = "The difference of two numbers is odd or even just as their sum is.";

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

    /// "Add the four sides: that makes 56."
    pub(super) fn adding(
        &self,
        known: &Knowledge,
        recipe: &Recipe<'_>,
        modulus: Option<i64>,
    ) -> Option<String> {
        let (names, ruled) = (&self.names, recipe.ruled.as_ref()?);
        let Some(lines) = &recipe.lines else {
            return self.adding_rules(known, recipe, modulus);
        };
        let made = self.made(known, ruled, modulus);
        let each: Vec<String> = recipe
            .rules
            .iter()
            .map(|part| self.made(known, part.1, None))
            .collect();
        let equal = each.iter().all(|total| *total == each[0]);
        let shared = equal
            && ruled.terms.iter().any(|term| {
                known
                    .get(term.0)
                    .is_some_and(|set| term.0.slot().is_none() && set.size() > 1)
            });
        let with_sign = |sign: i64| {
            let weights: Set = lines
                .iter()
                .map(|line| line.0 * sign)
                .filter(|&weight| weight > 0)
                .collect();
            let of_weight = |weight: i64| {
                let chosen = lines
                    .iter()
                    .filter(|line| line.0 * sign == weight)
                    .map(|line| line.1.clone());
                let chosen = names.lines(chosen.collect(), ruled.scale);
                if weight == 1 {
                    chosen
                } else {
                    format!("{} {chosen}", times(weight))
                }
            };
            weights
                .iter()
                .map(of_weight)
                .collect::<Vec<_>>()
                .join(", and ")
        };
        let (more, less) = (with_sign(1), with_sign(-1));
        let verb = names.verb(ruled.scale);
        Some(names.sentence(
            &match (lines.len(), lines.iter().map(|line| line.0).sum::<i64>()) {
                (1, 1) => format!("{more} must {verb} {made}"),
                (_, 0) if equal && ruled.relation == Relation::Equal && recipe.packs == 0 => {
                    format!("{more} must {verb} the same as {less}")
                }
                _ if more.is_empty() => format!("take away {less}: that makes {made}"),
                _ if !less.is_empty() => {
                    format!("add {more}, and take away {less}: that makes {made}")
                }
                _ if shared => format!("{more} have the same {verb}, so together they make {made}"),
                _ if equal => format!(
                    "{more} {verb} {} each, so together they make {made}",
                    each[0]
                ),
                _ => format!("add {more}: that makes {made}"),
            },
        ))
    }

    /// The same for rules that are not lines, which are shown as formulas.
    fn adding_rules(
        &self,
        known: &Knowledge,
        recipe: &Recipe<'_>,
        modulus: Option<i64>,
    ) -> Option<String> {
        let names = &self.names;
        let shown = |&(weight, part): &(i64, &Equation)| {
            let rule = match (&self.setting.premise(part)?.source, part.relation) {
                (Source::Column(_, column), _) => format!("the {}", names::column(*column)),
                (Source::Different(..), _) => "them".into(),
                (_, Relation::Equal) if part.terms.len() <= 4 => {
                    format!("“{}”", names.statement(part, part.constant.into(), known))
                }
                (source, _) => names.part(source.part()?),
            };
            let times = if weight.abs() == 1 {
                String::new()
            } else {
                format!("{} ", times(weight.abs()))
            };
            Some((weight > 0, format!("{times}{rule}")))
        };
        if let Some(distances) = self.distances(recipe) {
            let loose = recipe.ruled.as_ref()?.relation != Relation::Equal;
            return Some(if loose {
                format!("{distances} {DISTANCE}")
            } else {
                distances
            });
        }
        let preface = self
            .preface(&recipe.rules)
            .map_or(String::new(), |preface| preface + " ");
        if recipe.rules.len() == 1 && (modulus.is_some() || !preface.is_empty()) {
            return Some(preface.trim_end().to_owned());
        }
        if let Some(cases) = self.cases_of_one_rule(recipe) {
            return Some(format!("{preface}Add up {cases}."));
        }
        let all: Vec<(bool, String)> = recipe.rules.iter().map(shown).collect::<Option<_>>()?;
        let side = |sign| {
            listed(
                all.iter().filter(|one| one.0 == sign).map(|one| &one.1),
                "and",
            )
        };
        Some(match (side(true), side(false)) {
            (only, _) if all.len() == 1 && all[0].0 => format!("{preface}Take {only}."),
            (more, less) if less.is_empty() => format!("{preface}Add {more}."),
            (more, less) if more.is_empty() => format!("{preface}Add {less}."),
            (more, less) => format!("{preface}Take {more}, and take away {less}."),
        })
    }

    /// "The rule for all 15 of its cases", if that is shorter than a list.
    fn cases_of_one_rule(&self, recipe: &Recipe<'_>) -> Option<String> {
        let source = |part: &Equation| Some(&self.setting.premise(part)?.source);
        let parts: Vec<_> = recipe
            .rules
            .iter()
            .map(|one| source(one.1)?.part())
            .collect::<Option<_>>()?;
        let rule = parts.first()?.rule;
        let is_column = matches!(source(recipe.rules[0].1)?, Source::Column(..));
        let is_even = recipe.rules.iter().all(|one| one.0 == 1);
        if is_column || !is_even || parts.len() < 3 || parts.iter().any(|part| part.rule != rule) {
            return None;
        }
        let name = match self.setting.puzzle.rules.len() {
            1 => "the rule".to_owned(),
            _ => format!("the rule “{}”", self.setting.puzzle.rule(rule).origin.words),
        };
        if parts.len()
            == self
                .setting
                .parts
                .iter()
                .filter(|part| part.id.rule == rule)
                .count()
        {
            return Some(format!("all {} cases of {name}", count(parts.len())));
        }
        let mut firsts: Vec<SlotId> = recipe
            .rules
            .iter()
            .filter_map(|one| one.1.slots().next())
            .collect();
        firsts.sort_unstable();
        firsts.dedup();
        let starts = self.names.slots(&firsts, "and");
        (firsts.len() == parts.len()).then(|| {
            format!(
                "the {} cases of {name} that start at: {starts}",
                count(parts.len())
            )
        })
    }

    /// "The two 1s are 2 places apart, …", if that is what every rule in a sum says.
    fn distances(&self, recipe: &Recipe<'_>) -> Option<String> {
        let distance = |&(weight, part): &(i64, &Equation)| match part.terms[..] {
            [
                (Unknown::Place(card, 1), before),
                (Unknown::Place(other, 2), after),
            ] if card == other && weight == 1 && before == -after && after.abs() == 1 => {
                let fixed = matches!(
                    self.setting.premise(part)?.source,
                    Source::Stated(_) | Source::Distance(_)
                );
                (fixed && part.relation.holds_modulo(2))
                    .then(|| (self.names.card(card), part.constant.abs()))
            }
            _ => None,
        };
        let all: Vec<(String, i64)> = recipe.rules.iter().map(distance).collect::<Option<_>>()?;
        let [(first, near), (second, far), rest @ ..] = &all[..] else {
            return None;
        };
        let gaps: Vec<i64> = all.iter().map(|one| one.1).collect();
        let total: i128 = gaps.iter().map(|&gap| i128::from(gap)).sum();
        let (and, more) = if rest.is_empty() {
            (" and", "")
        } else {
            (",", ", and so on")
        };
        Some(format!(
            "The places of the two {first}s differ by {near}{and} those of the {second}s by {far}{more}. \
             These differences total {} = {total}.",
            added(&gaps)
        ))
    }

    /// What must be said before rules can be read as these equations.
    fn preface(&self, rules: &[(i64, &Equation)]) -> Option<String> {
        rules.iter().find_map(|(_, part)| match &self.setting.premise(part)?.source {
            Source::Distance(_) if rules.len() > 1 && rules.iter().all(|one| one.1.constant == 0) => {
                Some(format!("{DISTANCE} So wherever the rule applies, its cards have an even total."))
            }
            Source::Distance(_) => Some(DISTANCE.to_owned()),
            Source::Different(id, size, choices) => {
                let taken: Vec<i64> = match part.relation {
                    Relation::AtMost => choices.iter().rev().take(*size).collect(),
                    _ => choices.iter().take(*size).collect(),
                };
                let total: i128 = taken.iter().map(|&value| i128::from(value)).sum();
                let working = bounded(part.relation, &format!("{} = {}", added(&taken), number(total)));
                let (rule, size) = (self.names.part(*id), count(*size));
                let distance = if part.relation == Relation::Modulo(2) { format!(" {DISTANCE}") } else { String::new() };
                Some(format!("By {rule}, there are {size} different values, so they total {working}.{distance}"))
            }
            _ => None,
        })
    }

    /// "That counts the corners twice and every other card once."
    pub(super) fn counting(&self, recipe: &Recipe<'_>, modulus: Option<i64>) -> Option<String> {
        let (names, ruled) = (&self.names, recipe.ruled.as_ref()?);
        let drawn: Vec<Unknown> = match ruled.scale {
            Scale::Place => self
                .setting
                .ranges
                .keys()
                .copied()
                .filter(|one| matches!(one, Unknown::Place(..)))
                .collect(),
            _ => names.board().ids().map(Unknown::Slot).collect(),
        };
        let is_usual = |weight: i64| {
            modulus.map_or(weight == recipe.packs, |by| {
                (weight - recipe.packs) % by == 0
            })
        };
        let weights = drawn.iter().map(|&one| (one, ruled.weight(one)));
        let (usual, unusual): (Terms, Terms) = weights.partition(|term| is_usual(term.1));
        let named = |wanted: fn(i64) -> bool| {
            let chosen = classes(&unusual)
                .into_iter()
                .filter(|class| wanted(class.0));
            chosen
                .map(|(weight, members)| (names.unknowns(&members), weight.abs()))
                .collect::<Vec<_>>()
        };
        let often = |(who, weight): (String, i64)| format!("{who} {}", times(weight));
        let mut counted: Vec<String> = named(|weight| weight > 0).into_iter().map(often).collect();
        let mut taken: Vec<String> = named(|weight| weight < 0).into_iter().map(often).collect();
        let left_out: Vec<String> = named(|weight| weight == 0)
            .into_iter()
            .map(|one| one.0)
            .collect();
        let noun = match ruled.scale {
            Scale::Place => "place",
            _ if self.setting.spare() > 0 => "card on the table",
            _ => "card",
        };
        let every = if unusual.is_empty() {
            "every"
        } else {
            "every other"
        };
        let usually = match modulus.filter(|_| usual.iter().any(|term| term.1 != recipe.packs)) {
            Some(by) if by == 2 || recipe.packs == 0 => {
                format!("{} of times", a_number_leaving(recipe.packs.into(), by))
            }
            Some(by) => format!(
                "{}, give or take a multiple of {by}",
                times(recipe.packs.abs())
            ),
            None => times(recipe.packs.abs()),
        };
        let side = if recipe.packs < 0 {
            &mut taken
        } else {
            &mut counted
        };
        side.extend((!usual.is_empty()).then(|| format!("{every} {noun} {usually}")));
        let mut clauses = [
            ("leaves out", left_out),
            ("takes away", taken),
            ("counts", counted),
        ];
        clauses[1..].rotate_left(usize::from(recipe.packs < 0));
        let clauses = clauses.iter().filter(|clause| !clause.1.is_empty());
        let clauses: Vec<String> = clauses
            .map(|(verb, who)| format!("{verb} {}", listed(who, "and")))
            .collect();
        Some(format!("That {}.", clauses.join(", and ")))
    }

    /// Says how cards are scored, when that is not plain and has not just been said.
    pub(super) fn introduce(&mut self, said: &mut Said, scale: Scale) -> Option<()> {
        if std::mem::replace(&mut self.scale, Some(scale)) == Some(scale) {
            return None;
        }
        let (names, scores) = (&self.names, self.setting.scores(scale)?);
        let scoring = |(score, cards): (i64, &[_])| {
            format!(
                "{} for {}",
                number(score),
                names.cards(&Set::of_cards(cards.to_vec()), "and")
            )
        };
        let table: Vec<String> = scores
            .groups()
            .filter(|group| group.0 != 0)
            .map(scoring)
            .collect();
        match (scale, &scores.term) {
            (Scale::Prime(prime), _) => said.say(format!(
                "Score each card by how many times {prime} divides it: {}. Multiplying cards adds their scores.",
                if table.is_empty() { "0 for all".into() } else { format!("{}, and 0 for the rest", table.join("; ")) },
            )),
            (_, Some(term)) => {
                let mut speller = names.speller();
                speller.slots.fill("x");
                speller.values = &[];
                said.say(match term {
                    Expr::Indicator(test) => format!("Score a card x as 1 if {}, and otherwise as 0.", speller.condition(test)),
                    _ => format!("Score each card x as {}.", speller.expr(term)),
                });
            }
            _ => {}
        }
        if scores.multiplier != Number::ONE {
            said.say(format!(
                "To clear the fractions, multiply everything by {}.",
                scores.multiplier
            ));
        }
        Some(())
    }

    /// Marks the lines of a sum and the slots that it turns on, and offers them as a picture.
    pub(super) fn point_at(
        &self,
        said: &mut Said,
        known: &Knowledge,
        sum: &Sum,
        recipe: &Recipe<'_>,
    ) {
        let board = self.names.board();
        let drawn = board
            .lines
            .iter()
            .chain(&board.groups)
            .map(|line| &line.slots);
        let in_order = |slots: &Vec<SlotId>| {
            drawn
                .clone()
                .find(|line| names::sorted(line) == *slots)
                .unwrap_or(slots)
                .clone()
        };
        said.marks
            .lines
            .extend(recipe.lines.iter().flatten().map(|line| in_order(&line.1)));
        said.marks.slots.extend(sum.gives.slots());
        let Some(ruled) = recipe.ruled.as_ref().filter(|_| sum.parts.len() > 1) else {
            return;
        };
        let counted = sum
            .gives
            .slots()
            .map(|slot| (slot, ruled.weight(Unknown::Slot(slot))));
        let figure = Figure::Board {
            lines: said.marks.lines.clone(),
            marked: sum.gives.slots().collect(),
            notes: counted
                .map(|(slot, weight)| (slot, format!("×{}", number(weight))))
                .collect(),
            placed: known.placed(),
        };
        let caption = match sum.gives.slots().next() {
            Some(_) => "The marks show how many times the sum counts each marked card.",
            None => "Together these count every card equally often.",
        };
        said.draw(caption, figure);
        said.question = Some(match recipe.lines {
            Some(_) => "Add these lines together. How many times is each card counted?".into(),
            None => "What do you get if you put these rules together?".into(),
        });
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
