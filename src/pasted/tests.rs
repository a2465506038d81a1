use super::*;
use crate::{limits, testing};

/// The cards with bars between them.
fn cards(text: &str) -> String {
    let words = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    words.names().collect::<Vec<_>>().join("|")
}

fn printed(words: &Words) -> String {
    let written = |place| words.written(place, &mut itoa::Buffer::new()).to_owned();
    (0..words.size()).map(written).collect::<Vec<_>>().join(" ")
}

#[test]
fn lists_are_read_as_people_paste_them() {
    for (text, expected) in [
        ("", ""),
        ("[]", ""),
        ("3 8,7\r\nA;\tq", "3|8|7|A|q"),
        ("3-8-7-A-Q", "3|8|7|A|Q"),
        ("3–8–7-\nA-Q", "3|8|7|A|Q"),
        ("3 - 8 - 7", "3|8|7"),
        ("[0, 1, -2]", "0|1|-2"),
        ("(0, 1, 2)", "0|1|2"),
        ("('A', 'B')", "A|B"),
        ("[\"Old Maid\", “x”, it's]", "Old Maid|x|it's"),
        ("(1,8) (2, 3)", "(1,8)|(2, 3)"),
        ("AsKhTd", "As|Kh|Td"),
        ("ASKH 10D0C", "AS|KH|10D|0C"),
        ("he asks", "he|asks"),
        ("A♠️10♥️ Q ♦ 🂭🂡", "A♠️|10♥️|Q♦|🂭|🂡"),
        (
            "knave of Hearts, ten of clubs",
            "knave of Hearts|ten of clubs",
        ),
        ("3, 8 and 7.", "3|8|7"),
        ("1. 4C\n2. 2H\n3. 7D", "4C|2H|7D"),
        ("Jean-Luc QS-KH a-b-c", "Jean-Luc|QS|KH|a|b|c"),
        ("to be or not to be", "to|be|or|not|to|be"),
        ("100,200,007x 0.50", "100|200|007x|0.50"),
        ("1..3 -1..-2 5-4 7 to 8 1…2", "1|2|3|-1|-2|5|4|7|8|1|2"),
        ("9..Q KS..QS", "9|10|J|Q|KS|QS"),
        ("A..2 of hearts", "AH|2H"),
        ("A to 2 of hearts", "AH|2H"),
        ("Q K of clubs and spades", "QC|KC|QS|KS"),
        ("2 copies of 1 2", "1|2|1|2"),
    ] {
        assert_eq!(cards(text), expected, "{text}");
    }
}

#[test]
fn stacks_have_names() {
    assert!(cards("New Deck joker").starts_with("AH|2H|"));
    assert!(cards("new deck joker").ends_with("|2S|AS|joker"));
    assert!(cards("si stebbins").starts_with("AC|4H|7S|10D|KC|3H"));
    assert!(cards("eight kings").starts_with("8C|KH|3S|10D|2C"));
    assert!(cards("mnemonica").ends_with("|6C|AH|9D"));
}

#[test]
fn what_is_unclear_is_refused_at_its_place() {
    for (text, column, says) in [
        ("10 100 1,000", 10, "thousands"),
        ("1..2,500", 6, "thousands"),
        ("3-8-7 A-Q", 7, "a range or just two cards"),
        ("1 - 9", 3, "a range or just two cards"),
        ("AKQJ", 1, "one card or several"),
        ("387AQ", 1, "one card or several"),
        ("1, 2, ..., 9", 7, "at each end"),
        ("A..Z", 1, "at each end"),
        ("2..A", 1, "an ace is low"),
        ("a b\u{1b}[2J", 3, "control character"),
        ("'' x", 1, "no card"),
        ("1..99999999999999999999", 1, "limit"),
    ] {
        let error = read(text).unwrap_err();
        let problem = &error.problems()[0];
        assert!(problem.message().contains(says), "{text}: {error}");
        assert_eq!(problem.column(), Some(column), "{text}");
    }
}

#[test]
fn the_limit_on_cards_is_exact() {
    let most = limits::PASTED_CARDS;
    assert_eq!(read(&format!("1..{most}")).unwrap().size() as usize, most);
    assert!(read(&format!("1..{most} joker")).is_err());
}

#[test]
fn letters_keep_their_accents() {
    let words = letters("Ne\u{301}e 👩‍👩‍👧🇳🇴").unwrap();
    assert_eq!(
        words.names().collect::<Vec<_>>(),
        ["N", "e\u{301}", "e", "👩‍👩‍👧", "🇳🇴"]
    );
    assert_eq!(letters("A").unwrap().card(0).letters(), Some(1));
}

#[test]
fn words_are_spelled_as_the_cards_that_they_name() {
    let lengths = |text| {
        let words = read(text).unwrap();
        let lengths = (0..words.size()).filter_map(|place| words.card(place).letters());
        lengths.collect::<Vec<_>>()
    };
    assert_eq!(lengths("A knave 0H T 11 joker"), [3, 4, 3, 3, 6, 5]);
    assert_eq!(lengths("Zoë has a QS"), [3, 3, 1, 5]);
}

#[test]
fn what_is_printed_reads_back() {
    let awkward = read(r#"'Old Maid' 'deck' "1..9" 'AsKh' 'a"b c' "-" 'queen of spades'"#);
    for words in [awkward, letters("N'S, \"(a-b)\" ' ")] {
        let words = words.unwrap();
        let again = read(&printed(&words)).unwrap();
        assert!(again.names().eq(words.names()), "{}", printed(&words));
    }
}

fn judged(pack: &str, text: &str) -> String {
    let pack = testing::dealing(&format!("cards: {pack}\ndeal: down")).pack;
    match attempt(text, false, &pack) {
        Ok(Attempt::Cards(ids)) => {
            let names: Vec<_> = ids.iter().map(|&id| pack.card(id).to_string()).collect();
            names.join("|")
        }
        Ok(Attempt::Stranger(sentence)) => sentence,
        Err(error) => error.to_string(),
    }
}

#[test]
fn a_pack_settles_what_is_meant() {
    for (pack, text, expected) in [
        ("A..9 of diamonds", "2 1 ace 9♦", "2D|AD|AD|9D"),
        ("deck", "0h Ts", "10H|10S"),
        (
            "deck",
            "Q",
            "`Q` could be QC, QD, QH or QS (hint: write which one)",
        ),
        ("A..K", "3-8-T-A", "3|8|10|A"),
        ("1..4", "1-4 2-3", "1|4|2|3"),
        ("1..4", "1-4", "1|2|3|4"),
        ("1..4", "[(1, 4), (2, 3)]", "1|4|2|3"),
        ("1..4", "2143", "2|1|4|3"),
        ("A..9", "387A", "3|8|7|A"),
        ("1..12", "112", "The pack has no card `112`."),
        ("1/2 2", "0.5 2.0", "1/2|2"),
        ("letters \"BACK\"", "k abc", "K|A|B|C"),
        ("\"Old Maid\" \"Baker\"", "baker old maid", "Baker|Old Maid"),
        (
            "\"Old Maid\" \"Baker\"",
            "Bakr",
            "The pack has no card `Bakr`. Did you mean `Baker`?",
        ),
        ("row 1..2 by col 1..2", "(2, 1)", "(2,1)"),
    ] {
        assert_eq!(judged(pack, text), expected, "{text}");
    }
}
