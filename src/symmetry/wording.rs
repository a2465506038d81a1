//! What "the same" means for one puzzle, and why two of its layouts are, in words.

use super::turns::{Turn, Turns};
use super::{Permutation, Symmetry};
use crate::cards::CardId;
use crate::control::{Control, Halt};
use crate::puzzle::{Arrange, Board, Shape, SlotId, UpTo};
use crate::words::{self, listed};
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashSet;

/// The most sets of slots, and the most moves of them, that one sentence names.
const MOST_SETS: usize = 3;
const MOST_MOVES: usize = 4;
/// The most slots, or runs of slots, that are named one by one.
const MOST_NAMES: usize = 9;

impl Symmetry {
    /// Which layouts count as one: a clause, with no capital and no full stop.
    pub fn meaning(&self, arrange: &Arrange, up_to: UpTo) -> String {
        let board = &arrange.board;
        match up_to {
            UpTo::Nothing => "every layout counts as different".into(),
            UpTo::Turns => match turned(&self.turns) {
                Some(turned) => format!("{turned} count as one"),
                None => "no turn or flip of the figure keeps the rules".into(),
            },
            UpTo::Rules if self.of_rules.is_trivial() => {
                "no exchange of slots keeps the rules".into()
            }
            UpTo::Rules if self.of_rules.order() == self.of_turns.order() => {
                let turned = turned(&self.turns).unwrap_or_default();
                format!("{turned} count as one, and no other exchange of slots keeps the rules")
            }
            UpTo::Rules => {
                let clauses = [self.any_order(board), self.block_moves(board)];
                clauses.into_iter().flatten().collect::<Vec<_>>().join("; ")
            }
        }
    }

    /// A sentence on why `later` is the same as `earlier` up to the rules, if it is.
    pub fn why_same(
        &self,
        arrange: &Arrange,
        earlier: &[CardId],
        later: &[CardId],
        control: &Control,
    ) -> Result<Option<String>, Halt> {
        let (board, group) = (&arrange.board, &self.of_rules);
        let Some(exchange) = group.exchange_between(earlier, later, control)? else {
            return Ok(None);
        };
        let mut turns = self.turns.all();
        if let Some(turn) = turns.find(|turn| turn.exchange.apply(earlier) == later) {
            return Ok(Some(format!("It is {}.", self.turn_words(board, &turn))));
        }
        let sorted = group.with_blocks_sorted(later);
        let fits = |turn: &Turn| group.with_blocks_sorted(&turn.exchange.apply(earlier)) == sorted;
        let Some(turn) = self.turns.all().find(fits) else {
            let how = self
                .moves(board, &exchange)
                .unwrap_or("exchanging some slots".into());
            let reordered = !self.keeps_order_in_blocks(&exchange);
            let also = if reordered {
                ", and changing the order inside them"
            } else {
                ""
            };
            return Ok(Some(format!(
                "It comes from {how}{also}, which leaves the rules as they were."
            )));
        };
        let turned = turn.exchange.apply(earlier);
        let changed = |block: &&Vec<usize>| block.iter().any(|&slot| turned[slot] != later[slot]);
        let blocks: Vec<&Vec<usize>> = group.blocks().iter().filter(changed).collect();
        let which = match blocks.len() {
            ..=MOST_SETS => {
                let names: Vec<String> =
                    blocks.iter().map(|block| set_words(board, block)).collect();
                format!("the cards in {}", names.join(", and in "))
            }
            _ => "some cards".into(),
        };
        let layout = self.turn_words(board, &turn);
        Ok(Some(format!(
            "It is {layout}, but with {which} in another order, which the rules do not mind."
        )))
    }

    fn keeps_order_in_blocks(&self, exchange: &Permutation) -> bool {
        self.of_rules.with_blocks_sorted(exchange.images()) == exchange.images()
    }

    fn turn_words(&self, board: &Board, turn: &Turn) -> String {
        let Some(steps) = turn.steps else {
            return format!("the mirror image{}", flip_direction(board, &turn.exchange));
        };
        let steps = steps.min(self.turns.steps - steps);
        let common = steps.gcd(&self.turns.steps);
        match (steps / common, self.turns.steps / common) {
            (0, _) => "the same layout".into(),
            (1, 2) => "the same layout turned upside down".into(),
            (1, 3) => "the same layout turned a third of the way round".into(),
            (1, 4) => "the same layout turned a quarter of the way round".into(),
            (top, bottom) => format!("the same layout turned {top}/{bottom} of the way round"),
        }
    }

    fn any_order(&self, board: &Board) -> Option<String> {
        let blocks = self.of_rules.blocks();
        let sets: Vec<&Vec<usize>> = blocks.iter().filter(|block| block.len() > 1).collect();
        let (first, rest) = sets.split_first()?;
        let start = match blocks.len() {
            1 => "the cards may be in any order".into(),
            _ => format!(
                "the cards in {} may be in any order",
                set_words(board, first)
            ),
        };
        let others = rest
            .iter()
            .map(|block| format!("those in {}", set_words(board, block)));
        Some(match sets.len() {
            1 => start,
            2..=MOST_SETS => format!(
                "{start}, as may {}",
                others.collect::<Vec<_>>().join(", and ")
            ),
            _ => format!(
                "{start}, as may those in each of {} more sets",
                words::grouped(rest.len())
            ),
        })
    }

    fn block_moves(&self, board: &Board) -> Option<String> {
        let group = &self.of_rules;
        if *group.block_moves() == BigUint::from(1u8) {
            return None;
        }
        let as_block_move = |exchange: &Permutation| group.with_blocks_sorted(exchange.images());
        let by_turning: FxHashSet<Vec<usize>> = self
            .turns
            .all()
            .map(|turn| as_block_move(&turn.exchange))
            .collect();
        let turned = turned(&self.turns).filter(|_| by_turning.len() > 1);
        let others = group.block_moves() - by_turning.len();
        let candidates = group
            .block_elements(64)
            .unwrap_or_else(|| group.generators());
        let unexplained = candidates
            .iter()
            .filter(|each| !by_turning.contains(&as_block_move(each)));
        let example = unexplained
            .filter_map(|each| self.moves(board, each))
            .min_by_key(String::len);
        let such_as = example
            .as_ref()
            .map_or(String::new(), |how| format!(", such as {how}"));
        let sets = group
            .blocks()
            .iter()
            .filter(|block| block.len() > 1)
            .count();
        Some(match (turned, example) {
            (Some(turned), _) if others == BigUint::ZERO => format!("{turned} count as one"),
            (Some(turned), _) => format!(
                "{turned} count as one, and {} other exchanges keep the rules too{such_as}",
                words::grouped(others)
            ),
            (None, _) if self.only_swaps_two_sets(sets, &candidates) => {
                "the two sets may change places".into()
            }
            (None, Some(how)) if others == BigUint::from(1u8) => {
                format!("{how} makes no difference")
            }
            (None, _) if others == BigUint::from(1u8) => {
                "one exchange of several slots at once makes no difference".into()
            }
            (None, _) => format!(
                "{} exchanges of slots make no difference{such_as}",
                words::grouped(others)
            ),
        })
    }

    fn only_swaps_two_sets(&self, sets: usize, moves: &[Permutation]) -> bool {
        let mut alone = self
            .of_rules
            .blocks()
            .iter()
            .filter(|block| block.len() == 1);
        sets == 2
            && matches!(moves, [_, swap] if alone.all(|block| swap.images()[block[0]] == block[0]))
    }

    /// What an exchange does to the blocks, if that can be said briefly: "swapping a with b".
    fn moves(&self, board: &Board, exchange: &Permutation) -> Option<String> {
        let blocks = self.of_rules.blocks();
        let mut block_of = vec![0; board.slots.len()];
        for (index, block) in blocks.iter().enumerate() {
            block.iter().for_each(|&slot| block_of[slot] = index);
        }
        let on_blocks = Permutation::with(blocks.len(), |index| {
            block_of[exchange.images()[blocks[index][0]]]
        });
        let mut cycles = on_blocks.inverse().cycles();
        cycles.retain(|cycle| cycle.len() > 1);
        if cycles.iter().map(|cycle| cycle.len() - 1).sum::<usize>() > MOST_MOVES {
            return None;
        }
        let (mut swaps, mut rounds) = (Vec::new(), Vec::new());
        for cycle in cycles {
            let names: Vec<String> = cycle
                .iter()
                .map(|&index| set_words(board, &blocks[index]))
                .collect();
            match &names[..] {
                [one, other] => swaps.push(format!("{one} with {other}")),
                _ => rounds.push(format!(
                    "moving the cards from {} to {}",
                    names.join(" to "),
                    names[0]
                )),
            }
        }
        let swapping =
            (!swaps.is_empty()).then(|| match swaps.iter().any(|swap| swap.contains(" and ")) {
                true => format!("swapping {}", swaps.join(", and ")),
                false => format!("swapping {}", listed(&swaps, "and")),
            });
        Some(
            swapping
                .into_iter()
                .chain(rounds)
                .collect::<Vec<_>>()
                .join(", and "),
        )
    }
}

/// The layouts that some turns make of one, unless there are no others.
fn turned(turns: &Turns) -> Option<String> {
    Some(match (turns.steps, turns.flip.is_some()) {
        (1, false) => return None,
        (1, true) => "a layout and its mirror image".into(),
        (2, false) => "a layout and the same turned upside down".into(),
        (2, true) => "a layout, the same turned upside down, and their mirror images".into(),
        (steps, false) => format!("the {} turns of a layout", words::grouped(steps)),
        (steps, true) => format!(
            "the {} turns of a layout and their mirror images",
            words::grouped(steps)
        ),
    })
}

fn flip_direction(board: &Board, flip: &Permutation) -> &'static str {
    let keeps = |lines: &[Vec<SlotId>]| {
        let stays_in = |line: &[SlotId], slot: &SlotId| {
            line.binary_search(&SlotId(flip.images()[slot.index()] as u32))
                .is_ok()
        };
        !lines.is_empty()
            && lines
                .iter()
                .all(|line| line.iter().all(|slot| stays_in(line, slot)))
    };
    if keeps(&board.rows) {
        ", left to right"
    } else if keeps(&board.columns) {
        ", top to bottom"
    } else {
        ""
    }
}

/// Slots, in ascending order, as a sentence would name them: "a, b and d", "places 2 to 9".
fn set_words(board: &Board, slots: &[usize]) -> String {
    let ids: Vec<SlotId> = slots.iter().map(|&slot| SlotId(slot as u32)).collect();
    if let [only] = ids[..] {
        return board.slot_words(only);
    }
    let is_this_set = |list: &[SlotId]| {
        list.len() == ids.len() && list.iter().all(|id| ids.binary_search(id).is_ok())
    };
    if board.shape != Shape::Picture || ids.len() > MOST_NAMES {
        if let Some(named) = board
            .named_slots()
            .into_iter()
            .find(|named| is_this_set(&named.slots))
        {
            return named.words;
        }
    }
    if matches!(
        board.shape,
        Shape::Row | Shape::Ring | Shape::Polygon { .. }
    ) {
        let runs = slots
            .chunk_by(|one, next| one + 1 == *next)
            .flat_map(|run| match run {
                [first, _, .., last] => vec![format!("{} to {}", first + 1, last + 1)],
                _ => run.iter().map(|slot| (slot + 1).to_string()).collect(),
            });
        return format!("places {}", shortened(runs.collect()));
    }
    shortened(ids.iter().map(|&id| board.slot_words(id)).collect())
}

fn shortened(mut names: Vec<String>) -> String {
    if names.len() > MOST_NAMES {
        names.truncate(3);
        names.push("so on".into());
    }
    listed(names, "and")
}
