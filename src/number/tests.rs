use super::{Number, primes};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

fn number(text: &str) -> Number {
    Number::read(text).unwrap()
}

#[test]
fn arithmetic_agrees_with_big_fractions_at_the_edge_of_a_word() {
    let edges = [0, 1, -1, 2, -7, 1 << 31, i64::MAX, i64::MAX - 1, i64::MIN];
    let fractions: Vec<BigRational> = edges
        .iter()
        .flat_map(|&top| edges[1..].iter().map(move |&bottom| (top, bottom)))
        .map(|(top, bottom)| BigRational::new(top.into(), bottom.into()))
        .collect();
    for a in &fractions {
        let x = Number::from(a.clone());
        assert_eq!(x.floor(), a.floor().into());
        assert_eq!(number(&x.to_string()), x);
        for b in &fractions {
            let y = Number::from(b.clone());
            assert_eq!(&x + &y, (a + b).into());
            assert_eq!(&x - &y, (a - b).into());
            assert_eq!(&x * &y, (a * b).into());
            assert_eq!(x.cmp(&y), a.cmp(b));
            let defined = !b.is_zero();
            assert_eq!(x.divided_by(&y), defined.then(|| (a / b).into()));
            assert_eq!(
                x.modulo(&y),
                defined.then(|| (a - (a / b).floor() * b).into())
            );
        }
    }
}

#[test]
fn numbers_are_read_exactly() {
    assert_eq!(number("0.75"), number("3/4"));
    assert_eq!(number("-.5"), number("-2/4"));
    assert_eq!(number("010"), Number::whole(10));
    for bad in [
        "", "-", "1/0", "1.", "1/2/3", "1.2.3", "--1", "1e3", "+1", "1/-2",
    ] {
        assert_eq!(Number::read(bad), None, "{bad}");
    }
}

#[test]
fn powers_are_undefined_where_the_language_says() {
    let power = |base, exponent| number(base).power(&number(exponent));
    assert_eq!(power("0", "0"), Some(Number::ONE));
    assert_eq!(power("-2", "-3"), Some(number("-1/8")));
    assert_eq!(power("2", "64"), Some(number("18446744073709551616")));
    assert_eq!(power("-1", "100000000000000000001"), Some(number("-1")));
    assert_eq!(power("4", "1/2"), None);
    assert_eq!(power("0", "-1"), None);
}

#[test]
fn small_primes_agree_with_trial_division() {
    for candidate in (0..3000).chain((1 << 20) - 500..(1 << 20) + 2000u64) {
        let prime = candidate > 1 && (2..=candidate.isqrt()).all(|d| candidate % d != 0);
        assert_eq!(Number::from(candidate).is_prime(), prime, "{candidate}");
    }
}

#[test]
fn mersenne_primes_are_the_published_ones() {
    let prime = |&bits: &u32| Number::from((BigInt::from(1) << bits) - 1).is_prime();
    let found: Vec<u32> = (1..130).filter(prime).collect();
    assert_eq!(found, [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127]);
    // The least composite that passes Miller–Rabin for all thirteen bases (OEIS A014233).
    assert!(!number("3317044064679887385961981").is_prime());
}

#[test]
fn the_lucas_test_is_fooled_only_by_its_published_pseudoprimes() {
    let odd = (101..11000u64)
        .step_by(2)
        .filter(|n| n.isqrt().pow(2) != *n);
    let fooled = odd.filter(|&n| primes::passes_lucas(&n.into()) != primes::is_small_prime(n));
    // OEIS A217255.
    assert_eq!(fooled.collect::<Vec<_>>(), [5459, 5777, 10877]);
}

#[test]
fn squares_and_cubes_are_whole() {
    assert!(number("0").is_square() && number("-27").is_cube());
    assert!(number("1000000000000000000000000").is_square());
    assert!(number("-1000000000000000000000000").is_cube());
    assert!(!number("1/4").is_square() && !number("-4").is_square() && !number("9").is_cube());
}
