//! `count`: its fields, its tallies and its words. The figures themselves are in the corpus.

use serde_json::json;

use crate::{assert_says, bocardo};

#[test]
fn the_t_is_tallied_by_its_shared_card() {
    let counted = bocardo(&["count", "t"]).json();
    let rows = counted["tally"].as_array().unwrap().iter();
    let rows: Vec<_> = rows
        .map(|row| json!([row["value"], row["up_to_rules"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["1", "4"], ["3", "3"], ["5", "4"], ["7", "3"], ["9", "4"]])
    );
}

#[test]
fn a_pair_puzzle_has_one_count() {
    let counted = bocardo(&["count", "bocardo-full-pack"]).json();
    assert_eq!(
        counted,
        json!({"kind": "pair", "all": "16947842", "complete": true})
    );
}

#[test]
fn by_replaces_the_tally_and_drops_counts_that_symmetry_would_blur() {
    let counted = bocardo(&["count", "magic-3", "--by", "a"]).json();
    let corner = |value| json!({"value": value, "all": "2"});
    assert_eq!(counted["tally"], json!(["2", "4", "6", "8"].map(corner)));
    assert_says(
        &bocardo(&["count", "magic-3", "--by", "zz"]).exits(2).stderr,
        "zz",
    );
}

#[test]
fn by_is_refused_where_there_is_no_layout() {
    assert_says(
        &bocardo(&["count", "prime-pairs", "--by", "x"])
            .exits(2)
            .stderr,
        "with a layout",
    );
}

#[test]
fn an_undefined_value_has_a_row_of_its_own() {
    let counted = bocardo(&["count", "-", "--by", "a / b"])
        .stdin("cards: 0..2\nlayout:\n  a b")
        .json();
    let rows: Vec<_> = counted["tally"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["value"], row["all"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["0", "2"], ["1/2", "1"], ["2", "1"], ["undefined", "2"]])
    );
}

#[test]
fn people_see_a_suit_by_its_name() {
    let text = bocardo(&["count", "-", "--by", "a.suit"])
        .stdin("cards: AS 2S 3H\nlayout:\n  a")
        .ok();
    assert_says(&text, "hearts 1");
    assert_says(&text, "spades 2");
}

#[test]
fn impossible_is_an_answer() {
    assert_says(&bocardo(&["count", "make-37"]).ok(), "Impossible.");
    assert_says(
        &bocardo(&["count", "square-pairs", "--set", "n=12"]).ok(),
        "`bocardo explain square-pairs --set n=12`",
    );
}
