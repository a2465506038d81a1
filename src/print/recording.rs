//! The recording sheet: a page full of small blank boards.
//!
//! How many there are depends only on the size of the board, so it says nothing about the count.

use super::flow::{BODY, Flow};
use super::{Lesson, Part, blanks, pupil};
use crate::draw::Scene;
use crate::draw::picture::board::Detail;
use crate::draw::picture::card::WIDTH;
use crate::puzzle::Kind;

/// The width of a space that a child can write in, in points, and the least that will do.
const SPACE: f64 = 24.0;
const SMALLEST_SPACE: f64 = 15.0;
const GAP: f64 = 20.0;

pub fn pages(lesson: &Lesson) -> Vec<Scene> {
    let mut flow = Flow::upright(lesson.paper);
    pupil::name_and_date(&mut flow);
    flow.title(Part::Recording.title(), lesson.title());
    let what = match lesson.puzzle.kind {
        Kind::Arrange(_) => "Copy down each way that you try or find.",
        Kind::Pair(_) if blanks::has_rows(lesson.puzzle) => {
            "Write down each way that you try or find."
        }
        Kind::Pair(_) => "For each try, draw a ring round the cards that go together.",
        Kind::Deal(_) => "Write down each stack that you try, with its top card on the left.",
    };
    flow.say(
        &format!("{what} There may be more room here than you need, or less."),
        BODY,
    );
    flow.gap(8.0);

    let (width, height) = (flow.width(), flow.room());
    let longest = if matches!(lesson.puzzle.kind, Kind::Deal(_)) {
        21
    } else {
        8
    };
    let board = blanks::board(lesson.puzzle, Detail::Small, longest);
    let fit = |room: f64, length: f64| ((room + GAP) / (length + GAP)) as usize;
    let count = |scale: f64| fit(width, board.width * scale) * fit(height, board.height * scale);
    // A little smaller is worth it for a second board to a row, or for any board at all.
    let scales = (0..=18)
        .map(|step| (SPACE - 0.5 * f64::from(step)) / WIDTH)
        .filter(|scale| scale * WIDTH >= SMALLEST_SPACE);
    let Some(scale) = scales
        .clone()
        .take(9)
        .find(|&scale| count(scale) >= 6)
        .or_else(|| scales.into_iter().find(|&scale| count(scale) >= 2))
    else {
        return Vec::new();
    };
    flow.tiles(vec![board.clone().scaled(scale); count(scale)], GAP);
    flow.finish()
}
