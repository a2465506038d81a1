//! The empty board of any kind of puzzle: a figure, a table of cards, spaces for groups, or a row
//! of dots. Cards are [`card::WIDTH`] wide in all of them.

use crate::draw::geometry::Spread;
use crate::draw::picture::board::{BoardPicture, Detail};
use crate::draw::picture::card::{self, HEIGHT, WIDTH};
use crate::draw::picture::spread;
use crate::draw::scene::{Outline, Scene, Tint};
use crate::puzzle::{Kind, Pairing, Puzzle};

/// A row of spaces is never made longer than this to fit a page.
const LONGEST_ROW: usize = 26;

/// The board, with its rows at whatever length lets it be largest in this space, and how much to
/// scale it by, which is at most `most`.
pub fn fitting(
    puzzle: &Puzzle,
    detail: Detail,
    width: f64,
    height: f64,
    most: f64,
) -> (Scene, f64) {
    let shortest = if has_rows(puzzle) { 1 } else { LONGEST_ROW };
    let scaled = |longest| {
        let scene = board(puzzle, detail, longest);
        let scale = scene.scale_to_fit(width, height).min(most);
        (scene, scale)
    };
    // Of equally good lengths this takes the last, which is the longest.
    (shortest..=LONGEST_ROW)
        .map(scaled)
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default()
}

/// Whether the board is spaces in rows, which can be of any length.
pub fn has_rows(puzzle: &Puzzle) -> bool {
    match &puzzle.kind {
        Kind::Arrange(_) => false,
        Kind::Pair(pairing) => Spread::table(&pairing.pack).is_none(),
        Kind::Deal(_) => true,
    }
}

/// The board, with at most `longest` cards to a row where there is a choice.
pub fn board(puzzle: &Puzzle, detail: Detail, longest: usize) -> Scene {
    let height = if detail == Detail::Small {
        WIDTH
    } else {
        HEIGHT
    };
    match &puzzle.kind {
        Kind::Arrange(arrange) => BoardPicture::new(arrange, detail).empty(),
        Kind::Pair(pairing) if has_rows(puzzle) => group_spaces(pairing, height, longest),
        Kind::Pair(pairing) => spread::grouped(&pairing.pack, &[]),
        Kind::Deal(dealing) if detail == Detail::Small => {
            spread::in_rows(dealing.pack.order(), longest, 8.0, |_, _| card::dot(height))
        }
        Kind::Deal(dealing) => {
            spread::stack(&dealing.pack, &vec![None; dealing.pack.size()], longest)
        }
    }
}

/// Where the cards do not come out even there is a group too many, so that this is not given away
/// by a card with nowhere to go.
fn group_spaces(pairing: &Pairing, height: f64, longest: usize) -> Scene {
    let size = pairing.group_size();
    let spaces = spread::in_rows(&vec![(); size], longest.max(size.min(5)), 8.0, |_, ()| {
        card::space(height, "", 0.0)
    })
    .padded(10.0);
    let mut group = Scene::new(spaces.width, spaces.height);
    group.fill(Outline::rounded(group.area(), 16.0), Tint::SHADE);
    group.place_within(spaces, group.area());
    let groups = (pairing.pack.size() - pairing.spare).div_ceil(size);
    spread::in_rows(
        &vec![(); groups],
        (longest / size).max(1),
        2.0 * spread::GAP,
        |_, ()| group.clone(),
    )
}

/// The cards to be used. One that there is any number of is shown once.
pub fn cards(puzzle: &Puzzle, longest: usize) -> Scene {
    let pack = puzzle.pack();
    let mut cards = pack.order().to_vec();
    if let Kind::Arrange(arrange) = &puzzle.kind {
        cards.retain(|card| !arrange.unlimited.contains(card));
        cards.extend(&arrange.unlimited);
    }
    spread::row(pack, &cards, longest)
}
