//! `count --shard` and `merge`.

use crate::{Folder, assert_says, bocardo, project_file};

fn shard(arguments: &[&str], share: &str) -> String {
    bocardo(&[&["count"], arguments, &["--shard", share]].concat()).ok()
}

#[track_caller]
fn assert_refused(shards: &[&str], words: &str) {
    let folder = Folder::new();
    let files: Vec<String> = (1..)
        .zip(shards)
        .map(|(number, text)| folder.write(&format!("{number}.json"), text))
        .collect();
    let arguments: Vec<&str> = ["merge"]
        .into_iter()
        .chain(files.iter().map(String::as_str))
        .collect();
    assert_says(&bocardo(&arguments).exits(2).stderr, words);
}

#[test]
fn shards_add_up_to_the_whole_count() {
    let counts: [&[&str]; 9] = [
        &["t"],
        &["magic-v", "--by", "number(a, b, c, d, e)"],
        &["t", "--by", "a / (b - 1)"],
        &["langford", "--set", "n=7"],
        &["eight-court-cards"],
        &["close-to-1000"],
        &["prime-pairs", "--set", "n=14"],
        &["frame-14"],
        &["polka-dot"],
    ];
    for arguments in counts {
        let shards = ["3/3", "1/3", "2/3"]
            .map(|share| shard(arguments, share))
            .concat();
        let whole = bocardo(&[&["count"], arguments].concat()).json();
        assert_eq!(
            bocardo(&["merge", "-"]).stdin(shards).json(),
            whole,
            "{arguments:?}"
        );
    }
}

#[test]
fn the_total_reads_as_the_count_does() {
    let shards = ["1/2", "2/2"].map(|share| shard(&["t"], share)).concat();
    assert_eq!(
        bocardo(&["merge", "-"]).stdin(shards).ok(),
        bocardo(&["count", "t"]).ok()
    );
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_refused() {
    let [first, second] = ["1/2", "2/2"].map(|share| shard(&["magic-v"], share));
    assert_refused(&[&first], "shard 2 is missing, out of 2");
    assert_refused(&[&first, &second, &first], "shard 1/2 comes twice");
    assert_refused(&[&first, &shard(&["magic-3"], "2/2")], "different puzzles");
    assert_refused(
        &[&first, &shard(&["magic-v", "--set", "low=2"], "2/2")],
        "different settings",
    );
    assert_refused(
        &[&first, &shard(&["magic-v", "--by", "a"], "2/2")],
        "different settings",
    );
    assert_refused(
        &[&first, &shard(&["magic-v"], "2/3")],
        "different numbers of shards",
    );
    let release = format!("\"release\":\"{}\"", env!("CARGO_PKG_VERSION"));
    assert_refused(
        &[&first, &second.replace(&release, "\"release\":\"0.0.1\"")],
        "different versions",
    );
    assert_refused(
        &[&first, &second.replace("\"version\":1", "\"version\":2")],
        "version 2",
    );
    assert_refused(
        &[&first, &second.replace("\"index\":2", "\"index\":3")],
        "damaged",
    );
    assert_refused(
        &[&first, &bocardo(&["count", "magic-v", "--json"]).ok()],
        "not the result of a shard",
    );
}

#[test]
fn a_shard_that_died_must_be_run_again() {
    let [first, second] = ["1/2", "2/2"].map(|share| shard(&["magic-v"], share));
    let stopped = [
        "count",
        "langford",
        "--set",
        "n=16",
        "--shard",
        "2/2",
        "--time-limit",
        "0",
    ];
    assert_refused(&[&first, ""], "is empty");
    assert_refused(&[&first, &second[..second.len() / 2]], "is cut short");
    assert_refused(&[&first, &bocardo(&stopped).exits(3).stdout], "was stopped");
}

#[test]
fn a_share_is_written_from_one() {
    for share in ["0/4", "5/4", "4", "a/b", "1/0"] {
        assert_says(
            &bocardo(&["count", "t", "--shard", share]).exits(2).stderr,
            "I from 1 to N",
        );
    }
}

#[test]
fn shards_of_version_1_still_merge() {
    let total = bocardo(&[
        "merge",
        project_file("tests/fixtures/shards-v1.jsonl")
            .to_str()
            .unwrap(),
    ])
    .json();
    assert_eq!(
        [&total["all"], &total["up_to_turns"], &total["up_to_rules"]],
        ["20736", "10368", "18"]
    );
    assert_eq!(total["tally"][1]["up_to_rules"], "3");
}
