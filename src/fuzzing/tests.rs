use super::TARGETS;
use fastrand::Rng;
use std::fs;
use std::panic::catch_unwind;

const MUTATIONS: usize = 150;

/// One of the seeds with a few bytes changed, dropped, or taken from another.
fn mutated(seeds: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let mut bytes = random.choice(seeds).unwrap().clone();
    let other = random.choice(seeds).unwrap();
    let mut stretch = |length: usize| {
        let start = random.usize(..=length);
        start..length.min(start + random.usize(..8))
    };
    bytes.splice(
        stretch(bytes.len()),
        other[stretch(other.len())].iter().copied(),
    );
    bytes
}

#[test]
fn every_target_survives_mutations_of_its_seeds() {
    for target in TARGETS {
        let (seeds, mut random) = ((target.seeds)(), Rng::with_seed(0));
        for _ in 0..MUTATIONS {
            let input = mutated(&seeds, &mut random);
            let outcome = catch_unwind(|| (target.run)(&input));
            assert!(outcome.is_ok(), "{}: {}", target.name, input.escape_ascii());
        }
    }
}

/// Each file in `tests/fixtures/fuzz` is named after its target.
#[test]
fn what_fuzzing_once_found_stays_mended() {
    for file in fs::read_dir("tests/fixtures/fuzz").unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        let target = TARGETS
            .iter()
            .find(|target| name.starts_with(target.name))
            .unwrap();
        let input = fs::read(&path).unwrap();
        assert!(catch_unwind(|| (target.run)(&input)).is_ok(), "{name}");
    }
}
