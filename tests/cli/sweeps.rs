//! `--set`: one value, and sweeps as a table, as JSON and as CSV.

use serde_json::{Value, json};

use crate::{assert_says, bocardo};

/// A row of `n` of the cards 1 to 3, so `n` = 4 is an error.
const SHORT_PACK: &str = "let n: 2\ncards: 1..3\nlayout: row n\n";

fn column<'a>(rows: &'a [Value], pointer: &str) -> Vec<&'a str> {
    rows.iter()
        .map(|row| row.pointer(pointer).and_then(Value::as_str).unwrap_or("-"))
        .collect()
}

#[test]
fn the_table_shows_which_packs_can_be_paired() {
    let table = bocardo(&["count", "square-pairs", "--set", "n=2..30"]).ok();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split_whitespace().collect())
        .collect();
    assert_eq!(rows[0], ["n", "possible", "ways"]);
    assert_eq!(rows.len(), 30);
    let possible: Vec<&str> = rows
        .iter()
        .filter(|row| row[1] == "yes")
        .map(|row| row[0])
        .collect();
    // Twice the terms of OEIS A253472.
    assert_eq!(possible, ["8", "14", "16", "18", "24", "26", "28", "30"]);
}

#[test]
fn each_line_of_json_holds_its_settings() {
    let rows = bocardo(&["count", "prime-pairs", "--set=n=10,6..4,20", "--json"])
        .exits(0)
        .json_lines();
    assert_eq!(column(&rows, "/set/n"), ["10", "6", "5", "4", "20"]);
    // OEIS A000341.
    assert_eq!(column(&rows, "/all"), ["26", "3", "0", "2", "12577"]);
}

#[test]
fn two_sweeps_give_every_combination() {
    let rows = bocardo(&[
        "solve",
        "trominoes",
        "--set=r=1,3",
        "--set=c=2..3",
        "--json",
    ])
    .exits(0)
    .json_lines();
    assert_eq!(column(&rows, "/set/r"), ["1", "1", "3", "3"]);
    assert_eq!(column(&rows, "/set/c"), ["2", "3", "2", "3"]);
    assert_eq!(
        rows.iter()
            .map(|row| row["possible"] == true)
            .collect::<Vec<_>>(),
        [false, false, false, true]
    );
}

#[test]
fn a_list_in_brackets_is_one_value() {
    let counted = bocardo(&[
        "count",
        "fifteen-cards",
        "--set",
        "totals=[3, 5, 7, 9, 11, 13]",
    ])
    .json();
    // The first card is 1 or 2, and the rest follow.
    assert_eq!((counted.get("set"), &counted["all"]), (None, &json!("2")));
}

#[test]
fn a_value_that_is_refused_does_not_end_the_sweep() {
    let rows = bocardo(&["count", "-", "--set=n=4,1,5,3", "--json"])
        .stdin(SHORT_PACK)
        .exits(2)
        .json_lines();
    assert_eq!(column(&rows, "/all"), ["-", "3", "-", "6"]);
    assert!(rows[0]["error"]["message"].is_string());

    let csv = bocardo(&["count", "-", "--set=n=4,3", "--csv"])
        .stdin(SHORT_PACK)
        .exits(2)
        .stdout;
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines[0],
        "n,possible,layouts,up to turns,really different,note"
    );
    assert!(
        lines[1].starts_with("4,,,,,") && lines[1].contains("error: "),
        "{csv}"
    );
    assert_eq!(lines[2], "3,yes,6,3,1,");
}

#[test]
fn a_value_that_is_refused_does_not_end_a_sweep_of_listings() {
    let sweep = |flags: &[&str]| {
        bocardo(&[&["solve", "-", "--set=n=4,1,5,2", "--up-to=nothing"], flags].concat())
            .stdin(SHORT_PACK)
            .exits(2)
    };
    let rows = sweep(&["--all", "--json"]).json_lines();
    assert_eq!(column(&rows, "/set/n"), ["4", "1", "5", "2"]);
    assert!(rows[2]["error"]["message"].is_string());
    assert_eq!(rows[3]["solutions"].as_array().unwrap().len(), 6);

    // With one slot there is no fourth layout.
    let csv = sweep(&["--number=4", "--csv"]).stdout;
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!((lines[0], lines.len()), ("n,number,solution,note", 5));
    assert!(
        lines[2].starts_with("1,,,error: there is no solution number 4"),
        "{csv}"
    );
    assert!(lines[4].starts_with("2,4,"), "{csv}");

    let text = sweep(&["--all"]).stdout;
    assert_says(&text, "(n = 5) error: there are too few cards");
    assert_says(&text, "That is all: 6 layouts.");
}

#[test]
fn a_slip_in_the_file_is_reported_once() {
    for command in [&["count"][..], &["solve", "--all"]] {
        let output = bocardo(&[command, &["-", "--set=n=1..3"]].concat())
            .stdin(format!("{SHORT_PACK}rule: nonsense\n"))
            .exits(2);
        assert_eq!(output.stdout, "");
        assert_eq!(output.stderr.matches("error").count(), 1);
    }
}

#[test]
fn an_error_at_both_ends_does_not_hide_the_values_between() {
    let rows = bocardo(&["count", "-", "--set=n=-1..1", "--json"])
        .stdin("let n: 0\ncards: 1..3\nlayout: row (3 + n * n)\n")
        .exits(2)
        .json_lines();
    assert_eq!(column(&rows, "/all"), ["-", "6", "-"]);
}

#[test]
fn unclear_settings_are_refused() {
    let slips: [(&[&str], &str); 6] = [
        (&["--set=n=2-30"], "--set n=2..30"),
        (&["--set=n"], "needs a name, `=` and a value"),
        (&["--set=n=2,"], "needs a name, `=` and a value"),
        (&["--set=n=1,000"], "--set n=1000"),
        (&["--set=n=2", "--set=N=3"], "set twice"),
        (&["--set=m=2..4"], "`n`"),
    ];
    for (flags, advice) in slips {
        assert_says(
            &bocardo(&[&["count", "prime-pairs"], flags].concat())
                .exits(2)
                .stderr,
            advice,
        );
    }
}

#[test]
fn a_sweep_may_be_as_long_as_the_limit_and_no_longer() {
    let puzzle = "let n: 1\nlet m: 1\ncards: n..(n + m - m)\ndeal: down\n";
    let sweep = |flags: &[&str]| bocardo(&[&["count", "-", "--csv"], flags].concat()).stdin(puzzle);
    assert_eq!(sweep(&["--set=n=1..10000"]).ok().lines().count(), 10_001);
    assert_says(
        &sweep(&["--set=n=0..10000"]).exits(2).stderr,
        "10,001 steps",
    );
    assert_says(
        &sweep(&["--set=n=1..101", "--set=m=1..100"]).exits(2).stderr,
        "10,100 steps",
    );
    assert_says(
        &sweep(&["--set=n=1..100000000000000000000000"])
            .exits(2)
            .stderr,
        "limit",
    );
}

#[test]
fn a_stopped_sweep_keeps_its_finished_rows() {
    let rows = bocardo(&[
        "count",
        "langford",
        "--set=n=3,40,4",
        "--json",
        "--time-limit=2",
    ])
    .exits(3)
    .json_lines();
    assert_eq!(column(&rows, "/all"), ["2", "-"]);
    assert_eq!(rows[1]["complete"], false);
}

#[test]
fn listings_sweep_too() {
    let rows = bocardo(&["solve", "prime-pairs", "--all", "--set=n=4..6", "--json"])
        .exits(0)
        .json_lines();
    assert_eq!(column(&rows, "/set/n"), ["4", "5", "6"]);
    assert_eq!(
        rows.iter()
            .map(|row| row["solutions"].as_array().unwrap().len())
            .collect::<Vec<_>>(),
        [2, 0, 3]
    );

    let csv = bocardo(&["solve", "polka-dot", "--all", "--set=n=2,3", "--csv"]).ok();
    assert_eq!(csv, "n,number,solution,note\n2,1,0 1,\n3,1,0 2 1,\n");
}
