//! Symmetry in words: what "the same" means for one puzzle, and why two of its layouts are.
//!
//! Both speak of sets of slots and of what an exchange does to them, in the writer's names.

mod meaning;
mod sameness;

use super::{Group, Permutation};
use crate::puzzle::{Board, Shape, SlotId};
use crate::words::listed;

/// The most sets of slots, and the most moves of them, that one sentence names.
const MOST_SETS: usize = 3;
const MOST_MOVES: usize = 4;
/// The most slots, or runs of slots, that are named one by one.
const MOST_NAMES: usize = 9;

/// What an exchange does to the blocks, if that can be said briefly: "swapping a with b".
fn exchange_words(board: &Board, group: &Group, exchange: &Permutation) -> Option<String> {
    let blocks = group.blocks();
    let mut block_of = vec![0; board.slots.len()];
    for (index, block) in blocks.iter().enumerate() {
        block.iter().for_each(|&slot| block_of[slot] = index);
    }
    let source = |index: usize| block_of[exchange.images()[blocks[index][0]]];
    let mut cycles = Permutation::with(blocks.len(), source).inverse().cycles();
    cycles.retain(|cycle| cycle.len() > 1);
    if cycles.iter().map(|cycle| cycle.len() - 1).sum::<usize>() > MOST_MOVES {
        return None;
    }
    let (mut swaps, mut parts) = (Vec::new(), Vec::new());
    for cycle in cycles {
        let names: Vec<String> = cycle
            .iter()
            .map(|&index| set_words(board, &blocks[index]))
            .collect();
        match &names[..] {
            [one, other] => swaps.push(format!("{one} with {other}")),
            _ => parts.push(format!(
                "moving the cards from {} to {}",
                names.join(" to "),
                names[0]
            )),
        }
    }
    if swaps.iter().any(|swap| swap.contains(" and ")) {
        parts.insert(0, format!("swapping {}", swaps.join(", and ")));
    } else if !swaps.is_empty() {
        parts.insert(0, format!("swapping {}", listed(swaps, "and")));
    }
    Some(parts.join(", and "))
}

/// Slots, in ascending order, as a sentence would name them: "a, b and d", "places 2 to 9".
fn set_words(board: &Board, slots: &[usize]) -> String {
    let ids: Vec<SlotId> = slots.iter().map(|&slot| SlotId(slot as u32)).collect();
    if let [only] = ids[..] {
        return board.slot_words(only);
    }
    let is_this_set =
        |list: &[SlotId]| ids.len() == list.len() && ids.iter().all(|id| list.contains(id));
    if (board.shape != Shape::Picture || ids.len() > MOST_NAMES)
        && let Some(named) = board
            .named_slots()
            .into_iter()
            .find(|named| is_this_set(&named.slots))
    {
        return named.words;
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
        let more = names.split_off(3).len();
        names.push(format!("{more} more"));
    }
    listed(names, "and")
}
