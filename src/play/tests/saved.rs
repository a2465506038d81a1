//! Saved games, old, damaged and very long.

use super::*;

#[test]
fn saved_games_of_version_1_open() {
    let mut player = Player::of("t");
    player.saved = Some(include_str!("../../../tests/fixtures/game-v1-arrange.json").into());
    let turn = player.act(Action::Open);
    assert_eq!(
        turn.view.slots[..3],
        [Some(CardId(3)), Some(CardId(7)), Some(CardId(2))]
    );
    assert_eq!(player.finds(&turn).summary, "1 of 10,368 found, 1 shown");
    assert_eq!(player.act(Action::Redo).view.slots, [None; 9]);

    let mut player = Player::of("cards: 1..n\nlet n: 8\nlevels: n = 8 14\npair x y: square(x + y)");
    player.saved = Some(include_str!("../../../tests/fixtures/game-v1-pair.json").into());
    let view = player.act(Action::Open).view;
    assert_eq!(
        (view.groups, view.out, &view.paint[3..7]),
        (vec![vec![1, 13]], vec![6], &[0, 2, 2, 0][..])
    );
    assert!(player.act(Action::Level(0)).view.levels[0].finished);
    assert_eq!(player.act(Action::Redo).view.groups.len(), 4);
}

#[test]
fn a_saved_game_that_cannot_be_used_gives_a_new_one() {
    let another_puzzle = include_str!("../../../tests/fixtures/game-v1-arrange.json");
    for (saved, why) in [
        ("{", "could not be read"),
        (another_puzzle, "could not be read"),
        (r#"{"version":2}"#, "later release"),
    ] {
        let mut player = Player::of("magic-3");
        player.saved = Some(saved.into());
        let turn = player.act(Action::Open);
        assert!(!turn.view.can_undo && said(turn.message).contains(why));
    }
}

#[test]
fn limits_are_kept_on_both_sides() {
    let opens = |text: String| {
        Game::open(
            &Shared {
                text,
                ..Shared::default()
            },
            None,
        )
        .is_ok()
    };
    for (most, rest) in [
        (limits::PLAYED_CARDS, "layout: row 1"),
        (limits::PLAYED_STACK, "deal: down"),
    ] {
        assert!(
            opens(format!("cards: 1..{most}\n{rest}"))
                && !opens(format!("cards: 0..{most}\n{rest}"))
        );
    }
    let mut round = Round::default();
    assert!(
        (0..limits::GAME_MOVES).all(|_| round.push(Move::Lift(0)).is_ok())
            && round.push(Move::Lift(0)).is_err()
    );
    let mut saved = Saved::default();
    saved.rounds.insert(String::new(), round.clone());
    assert!(Saved::read(&saved.write()).is_ok() && round.push(Move::Reset).is_ok());
}
