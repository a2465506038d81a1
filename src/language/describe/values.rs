//! Values and lists in words.

use super::Telling;
use crate::language::grammar::{Form, Name, Operator, Part, Syntax};
use crate::language::meaning::Value;
use crate::puzzle::{Expr, Shape, SlotId, line_words};
use crate::words::{listed, ordinal};

/// A list longer than this is named, not read out.
pub(super) const MOST_LISTED: usize = 12;

impl<'a> Telling<'_, 'a> {
    pub(super) fn value(&mut self, syntax: &'a Syntax) -> String {
        if let Some(words) = self.plain_value(syntax) {
            return words;
        }
        match &syntax.form {
            Form::Name(name) => self.called(name).unwrap_or(&name.typed).to_owned(),
            Form::Bracketed(inner) if !matches!(inner.form, Form::Build(..)) => self.value(inner),
            Form::Neg(inner) => format!("−{}", self.operand(inner)),
            Form::Run(first, rest) if !matches!(rest[0].0, Operator::And | Operator::Or) => {
                self.arithmetic(first, rest)
            }
            Form::Power(base, exponent) => match (self.operand(base), self.operand(exponent)) {
                (base, exponent) if exponent == "2" => format!("{base}²"),
                (base, exponent) if exponent == "3" => format!("{base}³"),
                (base, exponent) => format!("{base} to the power {exponent}"),
            },
            Form::Feature(card, name) => match self.value(card) {
                card if card.contains(' ') => format!("the {} of {card}", feature_words(name)),
                card => format!("{card}'s {}", feature_words(name)),
            },
            Form::Index(list, index) => self.item(list, index),
            Form::Call(name, arguments) => self
                .call(&name.key, arguments)
                .unwrap_or_else(|| self.truth_as_number(syntax)),
            Form::If(parts) => {
                let (yes, no) = (self.value(&parts[1]), self.value(&parts[2]));
                format!("{yes} if {}, and otherwise {no}", self.condition(&parts[0]))
            }
            Form::Bracketed(_) | Form::Build(..) | Form::List(_) | Form::Range(..) => {
                self.items(std::slice::from_ref(syntax), "and")
            }
            Form::Chain(..) | Form::Not(_) | Form::Implies(..) | Form::Run(..) => {
                self.truth_as_number(syntax)
            }
            Form::Number(..) | Form::Text(_) | Form::Card(_) | Form::Tuple(_) => syntax.to_string(),
        }
    }

    fn truth_as_number(&mut self, syntax: &'a Syntax) -> String {
        format!("1 if {}, and otherwise 0", self.condition(syntax))
    }

    /// A number that is fixed, a card, a slot, or a list of slots that has a name.
    fn plain_value(&mut self, syntax: &'a Syntax) -> Option<String> {
        let word = syntax
            .name()
            .filter(|name| !self.scope.is_declared(&name.key) && self.called(name).is_none());
        match (&syntax.form, word.map(|name| &*name.key)) {
            (Form::Number(_, typed), _) => return Some(typed.to_string()),
            (_, Some("ace")) => return Some("an ace".into()),
            (_, Some(rank @ ("jack" | "queen" | "king"))) => return Some(format!("a {rank}")),
            (_, Some("slots")) => return Some("all the cards".into()),
            _ => {}
        }
        match self.known(syntax)? {
            Value::Number(Expr::Const(number)) => Some(number.to_string().replace('-', "−")),
            Value::Card(card) => Some(card.with_sign()),
            Value::Suit(suit) => Some(suit.name().into()),
            Value::Colour(colour) => Some(colour.name().into()),
            Value::Slot(slot) => self.slot(slot),
            list => {
                let Some(slots) = list.as_slots() else {
                    return short_list(&list).filter(|_| syntax.name().is_some());
                };
                let own = syntax.name().map(|name| line_words(&name.typed));
                own.or_else(|| self.slots(&slots))
            }
        }
    }

    fn slots(&self, slots: &[SlotId]) -> Option<String> {
        let board = self.describer.board?;
        let in_a_run = slots.len() > 1 && slots.is_sorted_by(|a, b| a.0 + 1 == b.0);
        match self.describer.lists.iter().find(|list| list.slots == slots) {
            Some(list) => Some(list.words.clone()),
            None if in_a_run && matches!(board.shape, Shape::Row | Shape::Ring) => Some(format!(
                "the cards in places {} to {}",
                slots[0].0 + 1,
                slots[slots.len() - 1].0 + 1
            )),
            None if (1..=MOST_LISTED).contains(&slots.len()) => Some(listed(
                slots.iter().filter_map(|&slot| self.slot(slot)),
                "and",
            )),
            None => None,
        }
    }

    fn slot(&self, slot: SlotId) -> Option<String> {
        let board = self.describer.board?;
        let words = board.slot_words(slot);
        Some(if board.shape == Shape::Picture {
            words
        } else {
            format!("the card in {words}")
        })
    }

    /// A value beside a sign, in brackets if its words would run into its neighbour's.
    fn operand(&mut self, syntax: &'a Syntax) -> String {
        let words = self.value(syntax);
        let runs_on = matches!(syntax.unbracketed().form, Form::If(_))
            || matches!(syntax.form, Form::Index(..))
                && words.ends_with(char::is_alphabetic)
                && words.contains(' ')
            || words.contains(", ")
            || words.contains(" and ");
        let bracketed = matches!(syntax.form, Form::Bracketed(_)) && words.contains(' ');
        if runs_on || bracketed {
            format!("({words})")
        } else {
            words
        }
    }

    fn arithmetic(&mut self, first: &'a Syntax, rest: &'a [(Operator, Syntax)]) -> String {
        if let [(Operator::Mod, divisor)] = rest {
            return format!(
                "the remainder when {} is divided by {}",
                self.value(first),
                self.operand(divisor)
            );
        }
        let mut words = self.operand(first);
        for (operator, next) in rest {
            let sign = match operator {
                Operator::Minus => "−",
                Operator::Times => "×",
                Operator::Over => "÷",
                other => other.sign(),
            };
            words += &format!(" {sign} {}", self.operand(next));
        }
        words
    }

    fn item(&mut self, list: &'a Syntax, index: &'a Syntax) -> String {
        let place = match self.value(index) {
            place if place.contains(' ') => format!("({place})"),
            place => place,
        };
        match (self.built_in(list), &list.form) {
            (Some("slots"), _) => format!("the card in place {place}"),
            (Some(lists @ ("rows" | "columns" | "lines" | "groups" | "diagonals")), _) => {
                format!("{} {place}", lists.trim_end_matches('s'))
            }
            (_, Form::Index(..)) => format!("card {place} of {}", self.value(list)),
            _ => format!("item {place} of {}", self.value(list)),
        }
    }

    /// The name of one of the language's own lists, if this is one.
    pub(super) fn built_in(&self, syntax: &'a Syntax) -> Option<&'a str> {
        let name = syntax
            .name()
            .filter(|name| !self.scope.is_declared(&name.key) && self.called(name).is_none())?;
        Some(if &*name.key == "neighbors" {
            "neighbours"
        } else {
            &name.key
        })
    }

    /// `None` for a function that gives a condition.
    fn call(&mut self, function: &str, arguments: &'a [Syntax]) -> Option<String> {
        let noun = match (function, arguments) {
            ("abs", [inner]) if let Some((a, b)) = two_sides(inner, Operator::Minus) => {
                return Some(format!(
                    "the difference between {} and {}",
                    self.value(a),
                    self.value(b)
                ));
            }
            ("number", _) => return Some(self.digits(arguments)),
            ("count", _) => return Some(self.count(arguments)),
            ("floor", [inner]) => return Some(format!("{} rounded down", self.operand(inner))),
            ("near", [slot]) => return Some(format!("the cards next to {}", self.value(slot))),
            ("place", [card]) => return Some(format!("the place of {}", self.sought(card, None))),
            ("place", [card, nth]) => {
                return Some(format!("the place of {}", self.sought(card, Some(nth))));
            }
            ("sum", _) => "total",
            ("sums", _) => "totals",
            ("min", _) => "smallest",
            ("max", _) => "largest",
            ("abs", _) => "size",
            ("size", _) => "length",
            ("gcd", _) => "highest common factor",
            (
                "product" | "products" | "mean" | "median" | "mode" | "pairs" | "steps" | "letters",
                _,
            ) => function,
            _ => return None,
        };
        Some(format!("the {noun} of {}", self.items(arguments, "and")))
    }

    fn sought(&mut self, card: &'a Syntax, nth: Option<&'a Syntax>) -> String {
        let words = self.operand(card);
        let bare = words
            .strip_prefix("a ")
            .or(words.strip_prefix("an "))
            .unwrap_or(&words);
        match nth.map(|nth| self.value(nth)) {
            Some(nth) if let Ok(nth) = nth.parse::<usize>() => match nth {
                1..=3 => format!("the {} {bare}", ["first", "second", "third"][nth - 1]),
                _ => format!("the {} {bare}", ordinal(nth)),
            },
            Some(nth) => format!("copy {nth} of {bare}"),
            None if matches!(card.form, Form::Text(_)) => words,
            None => format!("the first {bare}"),
        }
    }

    fn digits(&mut self, arguments: &'a [Syntax]) -> String {
        let digits: Vec<String> = arguments.iter().map(|digit| self.value(digit)).collect();
        if digits.len() > 1 && digits.iter().all(|digit| digit.chars().count() == 1) {
            return format!("the number {}", digits.concat());
        }
        format!("the number made by {}", listed(digits, "and"))
    }

    fn count(&mut self, arguments: &'a [Syntax]) -> String {
        if let [
            Syntax {
                form: Form::Build(test, parts),
                ..
            },
        ] = arguments
        {
            let outer = self.bound.len();
            let ranges = self.open(parts, "");
            let words = format!(
                "the number of times that {}, for each {ranges}",
                self.condition(test)
            );
            self.bound.truncate(outer);
            return words;
        }
        let tests: Vec<String> = arguments.iter().map(|test| self.condition(test)).collect();
        format!("how many of these are true ({})", tests.join("; "))
    }

    /// The things in some arguments or lists: "a, b and c", "1 to 9", "the rows and the columns".
    pub(super) fn items(&mut self, arguments: &'a [Syntax], last_word: &str) -> String {
        let mut words = Vec::new();
        for argument in arguments {
            match &argument.unbracketed().form {
                Form::List(items) => words.extend(items.iter().map(|item| self.value(item))),
                Form::Range(low, high) => {
                    words.push(format!("{} to {}", self.value(low), self.value(high)))
                }
                Form::Build(element, parts) => {
                    let slots = self
                        .known(argument)
                        .and_then(|list| self.slots(&list.as_slots()?));
                    words.push(slots.unwrap_or_else(|| self.each(element, parts)));
                }
                _ => words.push(
                    match self
                        .nouns(argument)
                        .filter(|_| self.built_in(argument) != Some("slots"))
                    {
                        Some(nouns) => format!(
                            "the {}",
                            listed(nouns.iter().map(|noun| format!("{noun}s")), "and")
                        ),
                        None => self.value(argument),
                    },
                ),
            }
        }
        listed(words, last_word)
    }

    /// A built list: "the suit of each card of the top".
    fn each(&mut self, element: &'a Syntax, parts: &'a [Part]) -> String {
        if let (Form::Feature(card, feature), [Part::For(names, list)]) = (&element.form, parts)
            && card
                .name()
                .is_some_and(|card| names.len() == 1 && card.key == names[0].key)
        {
            return format!("the {}s in {}", feature_words(feature), self.value(list));
        }
        let outer = self.bound.len();
        let words = match self.absorb(element, parts, "each") {
            true => self.value(element),
            false => {
                let ranges = self.open(parts, "each ");
                format!("{}, for each {ranges}", self.value(element))
            }
        };
        self.bound.truncate(outer);
        words
    }

    /// What one item of a list of lines is called: "row", or "row" and "column" for a join.
    pub(super) fn nouns(&self, list: &'a Syntax) -> Option<Vec<&'static str>> {
        let shape = self.describer.board?.shape;
        if let Form::Run(first, rest) = &list.unbracketed().form {
            let parts = [&**first]
                .into_iter()
                .chain(rest.iter().map(|next| &next.1));
            return parts
                .map(|part| self.nouns(part))
                .collect::<Option<Vec<_>>>()
                .map(|nouns| nouns.concat());
        }
        let own_lines_only = |count: u32| {
            self.describer
                .board
                .is_some_and(|board| board.lines.len() == count as usize)
        };
        Some(match (self.built_in(list)?, shape) {
            ("lines", Shape::Grid { rows, columns }) if own_lines_only(rows + columns) => {
                vec!["row", "column"]
            }
            ("lines", Shape::Polygon { sides, .. }) if own_lines_only(sides) => vec!["side"],
            ("lines", Shape::Triangle { .. }) if own_lines_only(3) => vec!["side"],
            ("lines", _) => vec!["line"],
            ("rows", _) => vec!["row"],
            ("columns", _) => vec!["column"],
            ("diagonals", _) => vec!["diagonal"],
            ("groups", _) => vec!["group"],
            ("slots", _) => vec!["card"],
            _ => return None,
        })
    }

    /// Calls a `for`'s one name "every row", if the element uses it once and so needs no name.
    pub(super) fn absorb(&mut self, element: &'a Syntax, parts: &'a [Part], word: &str) -> bool {
        let [Part::For(names, list)] = parts else {
            return false;
        };
        let [name] = &names[..] else { return false };
        let simple = !has_logic(element)
            && element
                .names()
                .iter()
                .filter(|used| used.key == name.key)
                .count()
                == 1;
        let words = match (self.nouns(list), &list.form) {
            _ if !simple => return false,
            (Some(nouns), _) => format!(
                "{word} {}",
                listed(nouns, if word == "some" { "or" } else { "and" })
            ),
            (_, Form::Call(near, slot)) if &*near.key == "near" => {
                format!("{word} card next to {}", self.items(slot, "and"))
            }
            (_, Form::Name(_)) if self.holds_slots(list) => {
                format!("{word} card of {}", self.value(list))
            }
            _ => return false,
        };
        self.bound.push((name, words));
        true
    }

    fn holds_slots(&mut self, list: &'a Syntax) -> bool {
        let line = list
            .name()
            .and_then(|name| self.called(name))
            .is_some_and(|words| words.contains(' '));
        line || self
            .known(list)
            .is_some_and(|list| list.as_slots().is_some())
    }

    /// Opens the `for`s of a built list, and says what they run through: "card x", "i from 1 to 6".
    pub(super) fn open(&mut self, parts: &'a [Part], word: &str) -> String {
        let mut words = String::new();
        for part in parts {
            let (names, list) = match part {
                Part::If(test) => {
                    words += &format!(" such that {}", self.condition(test));
                    continue;
                }
                Part::For(names, list) => (names, list),
            };
            let typed = listed(names.iter().map(|name| &name.typed), "and");
            let mut called = None;
            let range = match (
                self.nouns(list),
                self.built_in(list),
                &list.unbracketed().form,
            ) {
                (Some(nouns), Some("slots"), _) => format!("{} {typed}", nouns[0]),
                (Some(nouns), ..) if names.len() == 1 => {
                    called = Some(format!(
                        "that {}",
                        if nouns.len() == 1 { nouns[0] } else { "line" }
                    ));
                    listed(nouns, "and")
                }
                (_, Some("neighbours"), _) => format!("two neighbours {typed}"),
                (.., Form::Range(..)) => format!("{typed} from {}", self.value(list)),
                (.., Form::Call(call, inner)) if &*call.key == "near" => {
                    format!("card {typed} next to {}", self.items(inner, "and"))
                }
                (.., Form::Call(call, inner))
                    if &*call.key == "steps"
                        && self.built_in(&inner[0]) == Some("slots")
                        && names.len() == 2 =>
                {
                    format!(
                        "card {} and the card {} just after it",
                        names[0].typed, names[1].typed
                    )
                }
                (.., Form::Call(call, inner)) if &*call.key == "steps" => format!(
                    "two that come one after the other, {typed}, among {}",
                    self.items(inner, "and")
                ),
                (.., Form::Call(call, inner)) if &*call.key == "pairs" => {
                    format!("two, {typed}, of {}", self.items(inner, "and"))
                }
                _ => format!(
                    "{typed} among {}",
                    self.items(std::slice::from_ref(list), "and")
                ),
            };
            words += &if words.is_empty() {
                range
            } else {
                format!(" and {word}{range}")
            };
            self.bound.extend(
                names
                    .iter()
                    .map(|name| (name, called.clone().unwrap_or(name.typed.to_string()))),
            );
        }
        words
    }
}

/// The two sides of `a + b` or `a - b`.
pub(super) fn two_sides(syntax: &Syntax, wanted: Operator) -> Option<(&Syntax, &Syntax)> {
    match &syntax.unbracketed().form {
        Form::Run(first, rest) if let [(operator, second)] = &rest[..] => {
            (*operator == wanted).then_some((first, second))
        }
        _ => None,
    }
}

/// Whether "every row" inside it might be read with another reach than the `for` has.
fn has_logic(syntax: &Syntax) -> bool {
    let own = match &syntax.form {
        Form::Not(_) | Form::Implies(..) | Form::If(_) | Form::Build(..) => true,
        Form::Run(_, rest) => matches!(rest[0].0, Operator::And | Operator::Or),
        Form::Chain(_, rest) => rest.len() > 1 || rest[0].0.is_negative(),
        _ => false,
    };
    own || syntax.children().into_iter().any(has_logic)
}

pub(super) fn feature_words(name: &Name) -> &str {
    match &*name.key {
        "color" => "colour",
        "col" => "column",
        other => other,
    }
}

/// The numbers of a named list, since a pupil never sees the `let`.
fn short_list(list: &Value) -> Option<String> {
    let item = |item: &Value| match item {
        Value::Number(Expr::Const(number)) => Some(number.to_string()),
        Value::Card(card) => Some(card.with_sign()),
        inner => short_list(inner),
    };
    let items = Some(&list.as_list().filter(|list| list.depth <= 2)?.items)
        .filter(|items| items.len() <= MOST_LISTED)?;
    let items: Vec<String> = items.iter().map(item).collect::<Option<_>>()?;
    Some(format!("({})", items.join(", ")))
}
