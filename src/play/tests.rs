use std::collections::BTreeSet;

use super::boxes::Finds;
use super::game::Turn;
use super::judging::{Partial, Referee, State};
use super::message::{Message, Tone};
use super::position::Move;
use super::saved::{Round, Saved};
use super::{Action, Game};
use crate::cards::CardId;
use crate::control::Control;
use crate::puzzle::UpTo;
use crate::share::Shared;
use crate::{builtin, limits, testing};

/// Someone at a browser: all that lasts between actions is the saved game.
struct Player {
    source: Shared,
    saved: Option<String>,
}

impl Player {
    fn of(puzzle: &str) -> Player {
        let text = builtin::text(puzzle).unwrap_or(puzzle).to_owned();
        Player {
            source: Shared {
                text,
                ..Shared::default()
            },
            saved: None,
        }
    }

    fn game(&self) -> Game {
        Game::open(&self.source, self.saved.as_deref()).unwrap()
    }

    fn act(&mut self, action: Action) -> Turn {
        let turn = self.game().act(&action, &Control::default()).unwrap();
        self.saved = Some(turn.game.clone());
        turn
    }

    fn play(&mut self, next: Move) -> Turn {
        self.act(Action::Move(next))
    }

    /// Clears the table, and puts these cards down in order.
    fn lay(&mut self, cards: &str) -> Turn {
        let cleared = self.play(Move::Reset);
        let moves = cards
            .split(' ')
            .enumerate()
            .map(|(slot, card)| Move::Put(card.into(), slot));
        moves.fold(cleared, |_, next| self.play(next))
    }

    fn finds(&self, turn: &Turn) -> Finds {
        self.game()
            .finds(turn.finished.as_ref(), &Control::default())
            .unwrap()
    }

    fn greeted(&mut self, cards: &str) -> (String, Finds) {
        let turn = self.lay(cards);
        let mut finds = self.finds(&turn);
        (said(finds.greeting.take().or(turn.message)), finds)
    }

    /// Takes every hint that offers a move, until one says that it is solved.
    fn follow_hints(&mut self) -> Option<Turn> {
        (0..60).find_map(|_| {
            let mut turn = self.act(Action::Hint);
            let hint = turn.message.take().unwrap();
            let done = ["a solution already", "is ready"]
                .iter()
                .any(|words| hint.steps[0].text.contains(words));
            hint.offer.map(|offer| self.play(offer));
            done.then_some(turn)
        })
    }
}

fn said(message: Option<Message>) -> String {
    let steps = message.into_iter().flat_map(|message| message.steps);
    steps.map(|step| step.text).collect::<Vec<_>>().join(" ")
}

const T: &str = "2D 3D AD 8D 9D 4D 5D 6D 7D";
const T_MIRRORED: &str = "9D 8D AD 3D 2D 4D 5D 6D 7D";

#[test]
fn a_find_is_new_once_and_then_the_same() {
    let mut player = Player::of("t");
    let (greeting, finds) = player.greeted(T);
    let number = &finds.boxes.iter().find(|each| each.latest).unwrap().number;
    assert_eq!(greeting, format!("A new solution: number {number}."));
    assert_eq!(
        (finds.summary.as_str(), finds.boxes.len()),
        ("1 of 18 found", 18)
    );
    let rows = finds
        .tally
        .unwrap()
        .rows
        .into_iter()
        .map(|row| format!("{}/{}", row.found, row.total.unwrap()));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        ["1/4", "0/3", "0/4", "0/3", "0/4"]
    );

    let (greeting, _) = player.greeted(T_MIRRORED);
    assert!(
        greeting.contains(&format!("the same as number {number}.")) && greeting.contains("mirror"),
        "{greeting}"
    );
    let turn = player.act(Action::Sameness(UpTo::Nothing));
    assert_eq!(player.finds(&turn).summary, "2 of 20,736 found");
}

#[test]
fn every_solution_that_is_shown_fills_the_box_with_its_number() {
    let mut player = Player::of("t");
    for number in (1..=18).rev() {
        let turn = player.act(Action::Show(number));
        let finds = player.finds(&turn);
        assert_eq!(
            finds
                .boxes
                .iter()
                .position(|each| each.latest && each.shown),
            Some(number as usize - 1)
        );
    }
    assert_eq!(
        said(player.act(Action::Show(19)).message),
        "There is no solution number 19."
    );
    let (greeting, finds) = player.greeted(T);
    assert!(greeting.contains("which you were shown"), "{greeting}");
    assert_eq!(finds.summary, "0 of 18 found, 18 shown");
}

#[test]
fn a_pupil_gets_no_total_number_or_solution() {
    let mut pupil = Player::of("t");
    pupil.source.pupil = true;
    let (greeting, finds) = pupil.greeted("AD 4D 3D 7D 9D 2D 5D 6D 8D");
    assert_eq!(
        (greeting.as_str(), finds.summary.as_str()),
        ("A new solution: number 1.", "1 found")
    );
    assert!(
        finds.boxes.len() == 1
            && finds
                .tally
                .unwrap()
                .rows
                .iter()
                .all(|row| row.total.is_none())
    );
    pupil.play(Move::Reset);
    assert!((0..9).all(|_| pupil.act(Action::Hint).message.unwrap().offer.is_none()));
    assert!(
        pupil
            .game()
            .act(&Action::Show(1), &Control::default())
            .is_err()
    );
}

#[test]
fn only_the_best_layouts_are_solutions() {
    let mut player = Player::of("cards: 1..3\nlayout:\n  a b\nclosest to 22: number(a, b)");
    assert!(player.greeted("1 2").0.contains("can be beaten"));
    assert!(player.greeted("3 2").1.boxes.is_empty());
    assert!(
        player
            .greeted("2 1")
            .0
            .starts_with("That cannot be beaten.")
    );
    assert_eq!(player.lay("1 3").view.scores, ["Now: 13", "Your best: 21"]);
    assert_eq!(player.greeted("2 3").1.summary, "2 of 2 found");
}

#[test]
fn rules_are_judged_as_soon_as_they_can_be() {
    let turn = Player::of("t").lay("AD 2D 3D");
    assert_eq!(
        (turn.view.rules, turn.view.totals),
        (vec![State::Open], vec![Some("6".into()), Some("3".into())])
    );
    assert_eq!(
        Player::of("magic-3").lay("1 2 3 4 5 6").view.rules,
        [State::Broken]
    );
    assert_eq!(
        Player::of("langford").lay("1 1").view.rules,
        [State::Broken]
    );
    assert_eq!(
        Player::of("langford").lay("1 2 1").view.rules,
        [State::Open]
    );
    assert_eq!(Player::of("square-row").lay("1 3 4").view.clashes.len(), 2);
}

#[test]
fn a_verdict_on_a_partial_layout_is_true_of_every_way_to_finish_it() {
    for seed in 0..150 {
        let text = testing::random_arrange(seed);
        let (arrange, mut random) = (testing::arrange(&text), fastrand::Rng::with_seed(seed));
        let referee = Referee::new(&arrange);
        for _ in 0..20 {
            let mut layout = arrange.pack.order().to_vec();
            random.shuffle(&mut layout);
            layout.truncate(arrange.slot_count());
            let slots: Vec<Option<CardId>> = layout
                .iter()
                .map(|&card| (random.u8(..4) > 0).then_some(card))
                .collect();
            for (state, rule) in referee
                .rule_on(&Partial::new(&arrange, &slots))
                .states
                .iter()
                .zip(&arrange.rules)
            {
                let truth = if arrange.table(&layout).holds(&rule.condition) {
                    State::Holds
                } else {
                    State::Broken
                };
                assert!(
                    *state == truth || *state == State::Open && slots.contains(&None),
                    "{text}\n{slots:?}"
                );
            }
        }
    }
}

#[test]
fn hints_lead_from_any_start_to_a_solution_if_there_is_one() {
    for seed in 0..25 {
        let text = testing::random_arrange(seed);
        let (mut player, solutions) = (
            Player::of(&text),
            testing::layouts(&testing::arrange(&text)),
        );
        if player.game().start.slots.iter().all(Option::is_none) {
            let game = player.game();
            player.play(Move::Lay(
                game.level
                    .names(&game.level.pieces[..game.start.slots.len()]),
            ));
        }
        let reached = player
            .follow_hints()
            .map(|turn| turn.view.slots.into_iter().flatten().collect::<Vec<_>>());
        assert!(
            reached.map_or(solutions.is_empty(), |layout| solutions.contains(&layout)),
            "{text}"
        );

        let text = testing::random_pairing(seed);
        let (mut player, splits) = (Player::of(&text), testing::splits(&testing::pairing(&text)));
        assert_eq!(
            player.follow_hints().is_some(),
            !splits.is_empty(),
            "{text}"
        );
    }
    let mut player = Player::of("polka-dot");
    player.act(Action::Level(1));
    player.act(Action::Fill);
    assert_eq!(
        player.follow_hints().unwrap().view.slots,
        [0, 4, 1, 3, 2].map(|card| Some(CardId(card)))
    );
}

#[test]
fn a_dead_pairing_is_told_which_pair_to_break() {
    let mut player = Player::of("cards: 1..6\npair x y: abs(x - y) = 1");
    player.act(Action::Pick(vec![1, 2]));
    player.act(Action::Pick(vec![4, 5]));
    let offer = (0..3).find_map(|_| player.act(Action::Hint).message.unwrap().offer);
    assert_eq!(offer, Some(Move::Part(1)));
}

#[test]
fn hints_do_not_give_away_that_a_puzzle_is_impossible() {
    for name in ["bocardo-pairs", "triangle-18"] {
        let mut player = Player::of(name);
        let written = player.game().level.puzzle.hints.len();
        let turns: Vec<Turn> = (0..=written).map(|_| player.act(Action::Hint)).collect();
        assert!(
            turns
                .iter()
                .all(|turn| !turn.view.wants_verdict && !turn.view.has_finds)
        );
        assert!(said(turns.into_iter().last().unwrap().message).starts_with("Try "));
    }
}

#[test]
fn partners_are_the_cards_that_could_complete_a_group() {
    let mut player = Player::of("cards: 1..8\npair x y: prime(x + y)\nall different: x + y");
    assert_eq!(player.act(Action::Pick(vec![2])).view.partners, [1, 3, 7]);
    assert_eq!(player.act(Action::Pick(vec![0, 5])).view.groups, [[0, 5]]);
    assert_eq!(player.act(Action::Pick(vec![2])).view.partners, [1, 7]);
    let refused = player.act(Action::Pick(vec![2, 3]));
    assert_eq!(
        (
            refused.view.groups.len(),
            refused.message.unwrap().steps[0].tone
        ),
        (1, Tone::Bad)
    );

    let mut player = Player::of("cards: 1..6\nsplit x y z: x + y = z");
    let partners: BTreeSet<usize> = player
        .act(Action::Pick(vec![0, 2]))
        .view
        .partners
        .into_iter()
        .collect();
    assert_eq!(partners, BTreeSet::from([1, 3]));
}

#[test]
fn a_claim_is_judged_on_the_pack_as_it_is() {
    let mut player = Player::of("mutilated-board");
    assert!(said(player.act(Action::Claim).message).starts_with("You are right"));
    let out = player.act(Action::Open).view.out;
    let turn = out
        .iter()
        .map(|&piece| player.play(Move::Toggle(piece)))
        .last()
        .unwrap();
    assert!(turn.view.levels[0].finished && turn.view.wants_verdict);
    assert_eq!(
        player.game().verdict(&Control::default()).unwrap(),
        "This pack of 16 cards can be split into pairs."
    );
    assert!(said(player.act(Action::Claim).message).contains("it can be done"));
}

#[test]
fn a_deal_stops_at_the_first_wrong_card() {
    let mut player = Player::of("cards: 1..4\ndeal: under 2, down");
    player.lay("3 4 1 2");
    let steps = player.act(Action::Deal).message.unwrap().steps;
    let runs: Vec<_> = steps
        .iter()
        .map(|step| step.marks.run.clone().unwrap())
        .collect();
    assert_eq!(
        runs.iter().map(|run| run.dealt.len()).collect::<Vec<_>>(),
        [0, 0, 0, 1, 1, 1, 2]
    );
    assert_eq!(
        (runs[6].wrong, runs[6].dealt.clone(), runs[6].hand.clone()),
        (true, vec![2, 1], vec![3, 0])
    );

    let mut player = Player::of("cards: 1..4\nshuffle: out faro");
    player.lay("1 3 2 4");
    assert_eq!(
        player
            .act(Action::Deal)
            .message
            .unwrap()
            .steps
            .last()
            .unwrap()
            .tone,
        Tone::Good
    );
}

#[test]
fn a_rung_is_finished_only_by_the_player() {
    let mut player = Player::of("polka-dot");
    player.act(Action::Show(1));
    assert!(!player.act(Action::Deal).view.levels[0].finished);
    player.lay("0 2 1");
    assert!(player.act(Action::Deal).view.levels[0].finished);
}

#[test]
fn saved_games_of_version_1_open() {
    let mut player = Player::of("t");
    player.saved = Some(include_str!("../../tests/fixtures/game-v1-arrange.json").into());
    let turn = player.act(Action::Open);
    assert_eq!(
        turn.view.slots[..3],
        [Some(CardId(3)), Some(CardId(7)), Some(CardId(2))]
    );
    assert_eq!(player.finds(&turn).summary, "1 of 10,368 found, 1 shown");
    assert_eq!(player.act(Action::Redo).view.slots, [None; 9]);

    let mut player = Player::of("cards: 1..n\nlet n: 8\nlevels: n = 8 14\npair x y: square(x + y)");
    player.saved = Some(include_str!("../../tests/fixtures/game-v1-pair.json").into());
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
    let another_puzzle = include_str!("../../tests/fixtures/game-v1-arrange.json");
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
