//! The statements of a puzzle that has a `layout`.

use super::card_grammar::{self, Item};
use super::card_list::CardList;
use super::declarations::expression_alone;
use super::reader::{Reader, Written, wording};
use super::{layout, pack};
use crate::cards::{Card, CardId, Pack, Rank};
use crate::error::{Error, Span};
use crate::language::describe::Describer;
use crate::language::grammar::{Cursor, Syntax};
use crate::language::meaning::{Scope, Stage, Value, no_such_card};
use crate::language::text::{Heading, Statement};
use crate::puzzle::{Aim, Arrange, Board, Expr, Given, Goal, Line, UpTo};
use crate::words::{counted, quoted};

const UP_TO: [(&str, UpTo); 3] = [
    ("nothing", UpTo::Nothing),
    ("turns", UpTo::Turns),
    ("rules", UpTo::Rules),
];

pub fn read(reader: &Reader<'_>, tally_by: Option<&str>) -> Option<Arrange> {
    let board = layout::read(reader);
    let pack = pack::read(
        reader,
        Some(board.as_ref().map_or(1, |board| board.slots.len())),
        board.as_ref(),
    );
    let rules = reader.read_each(Heading::Rule, rule);
    let givens = reader.read_each(Heading::Given, |statement| statement.read(given_items));
    let goals = [Heading::Maximise, Heading::Minimise, Heading::ClosestTo]
        .map(|heading| reader.read_each(heading, goal));
    let tallies = reader.read_each(Heading::Tally, |statement| statement.read(Written::read));
    let by = tally_by.map(expression_alone);
    let up_to = reader.read_each(Heading::UpTo, |statement| statement.read_choice(&UP_TO));
    let mut board = board?;

    let mut scope = reader
        .scope()
        .with_board(&board, Stage::Rules)
        .with_pack(pack.as_ref().map(|(pack, _)| pack));
    let describer = Describer::for_board(&board);
    let rules = rules
        .iter()
        .filter_map(|rule| reader.note(rule.rule(&mut scope, &describer)))
        .collect();
    let goal = goals
        .iter()
        .flatten()
        .next()
        .and_then(|goal| reader.note(goal.meaning(&mut scope, &describer)));
    let mut tally = tallies
        .first()
        .and_then(|tally| reader.note(tally.measure(&mut scope, &describer)));
    if let Some(by) = &by {
        let measure = by
            .as_ref()
            .map_err(Error::clone)
            .and_then(|by| by.measure(&mut scope, &describer));
        tally = reader.note(measure.map_err(|error| error.inside("`--by`")));
    }
    reader.check_unused(&mut scope);
    let (named_values, lists) = named_parts(&scope);

    let (pack, unlimited) = pack.as_ref().ok()?;
    let pack = pack.clone().compact();
    let mut placed = Vec::new();
    for (slot, card) in givens.iter().flatten() {
        let given = reader.note(given(slot, card, &mut scope, &pack));
        placed.extend(
            given.filter(|given| {
                reader.note(check_given(given, &placed, &board, &pack)) == Some(true)
            }),
        );
    }
    reader.note(check_enough(reader, &pack, &board));
    let find = (!unlimited.is_empty()).then(|| pack.finder());
    let mut unlimited: Vec<CardId> = unlimited
        .iter()
        .filter_map(|card| find.as_ref()?(card))
        .collect();
    unlimited.retain(|&id| pack.copies(id) as usize >= board.slots.len());
    unlimited.sort_unstable();
    unlimited.dedup();
    board.lists = lists;
    let up_to = up_to.first().copied().unwrap_or_default();
    Some(Arrange {
        pack,
        unlimited,
        board,
        rules,
        givens: placed,
        goal,
        tally,
        up_to,
        named_values,
    })
}

fn rule(statement: &Statement<'_>) -> Result<Written, Error> {
    let advise = |error: Error| {
        error.hint("a rule's wording goes in quotes: `rule \"Each side totals 15\": …`")
    };
    let wording = statement
        .read_head(|cursor| Ok(wording(cursor)))
        .map_err(advise)?;
    Ok(Written {
        wording,
        ..statement.read(Written::read)?
    })
}

struct WrittenGoal {
    heading: Heading,
    target: Option<Syntax>,
    value: Written,
}

fn goal(statement: &Statement<'_>) -> Result<WrittenGoal, Error> {
    let heading = statement.heading;
    let target = (heading == Heading::ClosestTo)
        .then(|| statement.read_head(|cursor| cursor.expression()))
        .transpose()?;
    Ok(WrittenGoal {
        heading,
        target,
        value: statement.read(Written::read)?,
    })
}

impl WrittenGoal {
    fn meaning<'a>(
        &'a self,
        scope: &mut Scope<'a>,
        describer: &Describer<'_>,
    ) -> Result<Goal, Error> {
        let measure = self.value.measure(scope, describer)?;
        let aim = match (&self.target, self.heading) {
            (Some(target), _) => Aim::ClosestTo(scope.constant(target)?),
            (None, Heading::Maximise) => Aim::Maximise,
            (None, _) => Aim::Minimise,
        };
        Ok(Goal { aim, measure })
    }
}

/// The `let`s that name a value which depends on the cards, and those that name a list of slots.
fn named_parts(scope: &Scope<'_>) -> (Vec<(String, Expr)>, Vec<Line>) {
    let (mut values, mut lists) = (Vec::new(), Vec::new());
    for (name, value) in scope.worked_lets() {
        let name = name.typed.to_string();
        match value {
            Value::Number(Expr::Const(_) | Expr::Undefined | Expr::Read(..)) => {}
            Value::Number(expr) => values.push((name, expr.clone())),
            other => lists.extend(other.as_slots().map(|slots| Line {
                name: Some(name),
                slots,
            })),
        }
    }
    (values, lists)
}

fn given_items(cursor: &mut Cursor<'_>) -> Result<Vec<(Syntax, Vec<Item>)>, Error> {
    let advise = |error: Error| error.hint(Heading::Given.example());
    let mut givens = Vec::new();
    while !cursor.at_end() {
        let slot = cursor.term().map_err(advise)?;
        cursor.expect("=").map_err(advise)?;
        givens.push((slot, card_grammar::single(cursor)?));
        cursor.eat(",");
    }
    Ok(givens)
}

fn given<'a>(
    slot: &'a Syntax,
    card: &'a [Item],
    scope: &mut Scope<'a>,
    pack: &Pack,
) -> Result<Given, Error> {
    let span = card.iter().fold(slot.span, |span, item| span.to(item.span));
    scope.begin(slot);
    let slots = scope.slots_of(slot)?;
    let mut list = CardList::default();
    list.add(card, scope, true)?;
    match (&slots[..], &list.cards()[..]) {
        (&[slot], [wanted]) => Ok(Given {
            slot,
            card: given_card(wanted, card[0].span, pack)?,
            span,
        }),
        _ => Err(Error::new("a given is one card in one slot")
            .at(span)
            .hint(Heading::Given.example())),
    }
}

/// `5` will do for the five of diamonds, so long as the pack has no other five.
fn given_card(card: &Card, span: Span, pack: &Pack) -> Result<CardId, Error> {
    let by_rank = || {
        let rank = Rank::read(&card.written())?;
        let mut alike = pack.ids().filter(|&id| pack.card(id).rank() == Some(rank));
        alike.next().filter(|_| alike.next().is_none())
    };
    pack.find(card)
        .or_else(by_rank)
        .ok_or_else(|| no_such_card(card, pack).at(span))
}

/// Whether a given is new. It is an error if it clashes with an earlier one.
fn check_given(
    given: &Given,
    earlier: &[Given],
    board: &Board,
    pack: &Pack,
) -> Result<bool, Error> {
    let card = |given: &Given| quoted(&pack.card(given.card).written());
    if let Some(other) = earlier.iter().find(|other| other.slot == given.slot) {
        let error = Error::new(format!(
            "`{}` has been given {} already",
            board.name(given.slot),
            card(other)
        ));
        return (other.card == given.card)
            .then_some(false)
            .ok_or(error.at(given.span).hint("a slot takes one card"));
    }
    let copies = pack.copies(given.card) as usize;
    if earlier
        .iter()
        .filter(|other| other.card == given.card)
        .count()
        >= copies
    {
        let error = Error::new(format!(
            "every {} has been given to a slot already",
            card(given)
        ));
        return Err(error
            .at(given.span)
            .hint(format!("the pack has only {copies}")));
    }
    Ok(true)
}

fn check_enough(reader: &Reader<'_>, pack: &Pack, board: &Board) -> Result<(), Error> {
    if pack.size() >= board.slots.len() {
        return Ok(());
    }
    let (cards, slots) = (
        counted(pack.size(), "card"),
        counted(board.slots.len(), "slot"),
    );
    Err(
        Error::new(format!("there are too few cards: {cards} for {slots}"))
            .at(reader
                .only(Heading::Cards)
                .map(|cards| cards.span)
                .unwrap_or_default())
            .hint("every slot takes one card; add cards, or let them repeat with `any number of`"),
    )
}
