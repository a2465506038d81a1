//! The limits of the commands, each from both sides. Those of the language are tested beside it.

use crate::{Folder, Run, assert_says, bocardo};

/// `run(limit)` is answered, and `run(limit + 1)` is refused with the limit as it is `written`.
#[track_caller]
fn holds_up_to(limit: usize, written: &str, run: impl Fn(usize) -> Run) {
    run(limit).ok();
    assert_says(&run(limit + 1).exits(2).stderr, written);
}

fn padded(text: &str, bytes: usize) -> String {
    text.to_owned() + &" ".repeat(bytes - text.len())
}

#[test]
fn threads() {
    holds_up_to(1024, "1024", |count| {
        bocardo(&["solve", "magic-v", &format!("--threads={count}")])
    });
}

#[test]
fn shards() {
    holds_up_to(100_000, "100,000", |count| {
        bocardo(&["count", "magic-v", &format!("--shard=1/{count}")])
    });
}

#[test]
fn puzzles_made_by_set() {
    holds_up_to(1000, "1,000", |count| {
        bocardo(&["set", "magic-v", &format!("--count={count}")])
    });
}

#[test]
fn cards_given_to_set() {
    holds_up_to(400, "400", |cards| {
        bocardo(&["set", "-", "--count=1"])
            .stdin(format!("cards: 1..{cards}\nlayout:\n a b\nrule: a + b = 3"))
    });
}

#[test]
fn cards_that_are_printed() {
    let folder = Folder::new();
    holds_up_to(500, "500", |cards| {
        let print = bocardo(&[
            "print",
            "-",
            "--pages=pupil",
            "-o",
            &folder.path("pack.svg"),
        ]);
        print.stdin(format!("cards: 1..{cards}\ndeal: down"))
    });
}

#[test]
fn puzzles_that_are_printed() {
    let folder = Folder::new();
    let (puzzle, pack) = (
        folder.write("one.puzzle", "cards: 1\nlayout: row 1"),
        folder.path("pack.pdf"),
    );
    holds_up_to(200, "200", |count| {
        bocardo(
            &[
                vec!["print", "--pages=pupil", "-o", &pack],
                vec![&puzzle; count],
            ]
            .concat(),
        )
    });
}

#[test]
fn bytes_in_a_proof() {
    let folder = Folder::new();
    bocardo(&["explain", "frame-14", "--proof", &folder.path("why.json")]).ok();
    let proof = folder.read("why.json");
    holds_up_to(20_000_000, "20,000,000", |bytes| {
        bocardo(&[
            "verify",
            "frame-14",
            &folder.write("long.json", padded(&proof, bytes)),
        ])
    });
}

#[test]
fn bytes_given_to_merge() {
    let shard = bocardo(&["count", "magic-v", "--shard=1/1"]).ok();
    holds_up_to(100_000_000, "100,000,000", |bytes| {
        bocardo(&["merge", "-"]).stdin(padded(&shard, bytes))
    });
}

#[test]
fn bytes_of_pasted_cards() {
    holds_up_to(100_000_000, "100,000,000", |bytes| {
        bocardo(&["deal", "-"]).stdin(padded("1 2 3", bytes))
    });
}

#[test]
fn cards_that_are_stacked_by_hand() {
    let shows_dots = |cards: usize| {
        bocardo(&["explain", "polka-dot", &format!("--set=n={cards}")])
            .ok()
            .contains("first dot")
    };
    assert!(shows_dots(200) && !shows_dots(201));
}
