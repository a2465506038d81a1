//! A game in progress, and what each of the player's actions does to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::message::{Message, Tone};
use super::position::{Move, Piece, Position, filled};
use super::saved::{self, Round, Saved};
use super::view::View;
use super::{Finish, Level, Setup};
use crate::control::{Control, Halt};
use crate::error::Error;
use crate::puzzle::{Kind, Puzzle, UpTo};
use crate::share::Shared;
use crate::words;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Changes nothing.
    Open,
    Undo,
    Redo,
    /// Goes to this rung of the ladder, from 0.
    Level(usize),
    Sameness(UpTo),
    /// Asks for the empty boxes.
    Reveal,
    /// The pieces chosen so far for a group; the last has just been touched.
    Pick(Vec<Piece>),
    /// Fills the gaps in a stack.
    Fill,
    Deal,
    Hint,
    /// "It can't be done."
    Claim,
    /// Asks for the solution with this number, from 1.
    Show(u64),
    #[serde(untagged)]
    Move(Move),
}

/// The answer to an action.
#[derive(Serialize)]
pub struct Turn {
    pub game: String,
    /// Only when the game is opened, or goes to another level.
    pub setup: Option<Setup>,
    pub view: View,
    pub message: Option<Message>,
    /// A layout that has just been finished, for [`Game::finds`] to greet.
    pub finished: Option<Finish>,
}

pub struct Game {
    pub(super) source: Shared,
    pub(super) saved: Saved,
    /// The name of the `let` that the levels set, and its values.
    pub(super) ladder: Option<(String, Vec<String>)>,
    pub(super) level: Arc<Level>,
    /// The round of `saved.level`, which goes back into `saved` at the end of the turn.
    pub(super) round: Round,
    pub(super) start: Position,
    pub(super) position: Position,
    /// These last only for the turn.
    pub(super) picked: Vec<Piece>,
    pub(super) finished: Option<Finish>,
    trouble: Option<Error>,
}

impl Game {
    /// A saved game that cannot be used gives a new game, which says so.
    pub fn open(source: &Shared, saved: Option<&str>) -> Result<Game, Error> {
        let resumed = saved.map(|text| Game::resume(source, Saved::read(text)?));
        match resumed.transpose() {
            Ok(Some(game)) => Ok(game),
            other => Ok(Game {
                trouble: other.err(),
                ..Game::resume(source, Saved::default())?
            }),
        }
    }

    fn resume(source: &Shared, mut saved: Saved) -> Result<Game, Error> {
        let mut level = Level::open(&source.text, &source.set)?;
        let ladder = ladder(&level.puzzle);
        if let Some((name, values)) = &ladder {
            if !values.contains(&saved.level) {
                saved.level.clone_from(&values[0]);
            }
            let settings = [
                source.set.as_slice(),
                &[(name.clone(), saved.level.clone())],
            ]
            .concat();
            level = Level::open(&source.text, &settings)?;
        }
        let round = saved.rounds.get(&saved.level).cloned().unwrap_or_default();
        let start = Position::start(&level);
        let position =
            Position::after(&level, &round.moves[..round.made]).ok_or_else(saved::damaged)?;
        let source = source.clone();
        Ok(Game {
            source,
            saved,
            ladder,
            level,
            round,
            start,
            position,
            picked: Vec::new(),
            finished: None,
            trouble: None,
        })
    }

    pub fn act(mut self, action: &Action, control: &Control) -> Result<Turn, Halt> {
        let trouble = self.trouble.take().map(|error| {
            Message::new(
                Tone::Bad,
                format!(
                    "{}, so this is a new one.",
                    words::capitalised(&error.to_string())
                ),
            )
        });
        let message = self.perform(action, control)?.or(trouble);
        self.saved
            .rounds
            .insert(self.saved.level.clone(), self.round.clone());
        Ok(Turn {
            game: self.saved.write(),
            setup: matches!(action, Action::Open | Action::Level(_))
                .then(|| Setup::of(&self.level)),
            view: View::of(&self, control)?,
            message,
            finished: self.finished,
        })
    }

    fn perform(&mut self, action: &Action, control: &Control) -> Result<Option<Message>, Halt> {
        let level = self.level.clone();
        match (action, &level.puzzle.kind) {
            (Action::Open, _) => {}
            (Action::Undo, _) => self.go_to(self.round.made.saturating_sub(1))?,
            (Action::Redo, _) => self.go_to(self.round.moves.len().min(self.round.made + 1))?,
            (Action::Level(rung), _) => self.climb(*rung)?,
            (Action::Sameness(up_to), _) => self.saved.sameness = Some(*up_to),
            (Action::Reveal | Action::Show(_), _) if self.source.pupil => {
                return Err(Error::new("a pupil's link has no solutions or totals").into());
            }
            (Action::Reveal, _) => self.round.asked = true,
            (Action::Hint, _) => return self.hint(control).map(Some),
            (Action::Claim, _) => return self.claim(control).map(Some),
            (Action::Show(number), _) => return self.show(*number, control),
            (Action::Pick(pieces), Kind::Pair(_)) => return self.pick(pieces, control),
            (Action::Fill, Kind::Deal(dealing)) => self.make(Move::Lay(
                level.names(&filled(&dealing.pack, &self.position.slots)),
            ))?,
            (Action::Deal, Kind::Deal(dealing)) => return self.deal(dealing, control).map(Some),
            (Action::Pick(_) | Action::Fill | Action::Deal, _) => return Err(impossible().into()),
            (Action::Move(next), _) => return self.play(next.clone(), control),
        }
        Ok(None)
    }

    /// Makes one of the player's own moves, and sees whether it finishes anything.
    pub(super) fn play(&mut self, next: Move, control: &Control) -> Result<Option<Message>, Halt> {
        let (level, before) = (self.level.clone(), self.round.made);
        self.make(next.clone())?;
        match (&next, &level.puzzle.kind) {
            (Move::Reset, _) => self.round.hints = 0,
            _ if self.round.made == before => {}
            (Move::Put(..) | Move::Swap(..), Kind::Arrange(arrange)) => {
                return self.record(arrange, false, control);
            }
            (Move::Join(_) | Move::Toggle(_), Kind::Pair(_)) => return self.greet_split(control),
            _ => {}
        }
        Ok(None)
    }

    /// A move that changes nothing is not remembered, unless it is the reset that makes room.
    pub(super) fn make(&mut self, next: Move) -> Result<(), Error> {
        let position = self
            .position
            .clone()
            .then(&next, &self.start, &self.level)
            .ok_or_else(impossible)?;
        if position != self.position || next == Move::Reset && self.round.is_full() {
            self.round.push(next)?;
            self.position = position;
        }
        Ok(())
    }

    fn go_to(&mut self, made: usize) -> Result<(), Error> {
        self.position =
            Position::after(&self.level, &self.round.moves[..made]).ok_or_else(saved::damaged)?;
        self.round.made = made;
        Ok(())
    }

    fn climb(&mut self, rung: usize) -> Result<(), Error> {
        let value = self
            .ladder
            .as_ref()
            .and_then(|(_, values)| values.get(rung))
            .ok_or_else(impossible)?;
        self.saved.level.clone_from(value);
        *self = Game::resume(&self.source, std::mem::take(&mut self.saved))?;
        Ok(())
    }

    /// The puzzle with the pack as the player has left it.
    pub(super) fn puzzle(&self) -> Puzzle {
        let mut puzzle = self.level.puzzle.clone();
        if let Kind::Pair(pairing) = &mut puzzle.kind {
            pairing.pack = pairing
                .pack
                .full()
                .without(&self.level.cards_of(&self.position.out));
        }
        puzzle
    }
}

/// The writer's own value is a rung too. A setting for the same `let` takes the ladder away.
fn ladder(puzzle: &Puzzle) -> Option<(String, Vec<String>)> {
    let levels = puzzle.levels.as_ref()?;
    let its = |(name, _): &&(String, String)| name.eq_ignore_ascii_case(&levels.name);
    if puzzle.settings.iter().any(|setting| its(&setting)) {
        return None;
    }
    let mut values = levels.values.clone();
    values.extend(
        puzzle
            .lets
            .iter()
            .find(its)
            .map(|(_, own)| own.clone())
            .filter(|own| !levels.values.contains(own)),
    );
    (!values.is_empty()).then(|| (levels.name.clone(), values))
}

pub fn impossible() -> Error {
    Error::new("that move cannot be made")
}
