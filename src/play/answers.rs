//! What the player may ask outright: whether it can be done, why not, and to see a solution.

use num_bigint::BigUint;

use super::Game;
use super::message::{Message, Tone};
use super::position::{Move, Piece};
use crate::arrange::{self, Listing};
use crate::cards::CardId;
use crate::control::{Control, Halt};
use crate::explain::{self, Effort};
use crate::model::partners::Partners;
use crate::pair;
use crate::puzzle::{Arrange, Kind, Puzzle};
use crate::words;

/// Whether a puzzle has a solution. A cheap proof comes before any long search.
pub fn is_possible(puzzle: &Puzzle, control: &Control) -> Result<bool, Halt> {
    if explain::quick_refutation(puzzle, control)?.is_some() {
        return Ok(false);
    }
    Ok(match &puzzle.kind {
        Kind::Arrange(arrange) => arrange::solve(arrange, control)?.is_some(),
        Kind::Pair(pairing) => {
            pair::complete(pairing, &Partners::find(pairing, control)?, &[], control)?.is_some()
        }
        Kind::Deal(_) => true,
    })
}

impl Game {
    pub(super) fn claim(&mut self, control: &Control) -> Result<Message, Halt> {
        if is_possible(&self.puzzle(), control)? {
            return Ok(Message::new(
                Tone::Bad,
                "Oh, but it can be done! Keep looking.",
            ));
        }
        // Someone who has just been told cannot be said to have worked it out.
        self.round.finished |= self.has_its_own_pack() && !self.round.asked;
        if self.source.pupil {
            return Ok(Message::new(
                Tone::Good,
                "You are right: it can’t be done. Can you say why?",
            ));
        }
        self.refutation(
            Message::new(Tone::Good, "You are right: it can’t be done. Here is why."),
            control,
        )
    }

    fn refutation(&mut self, opening: Message, control: &Control) -> Result<Message, Halt> {
        self.round.asked |= self.has_its_own_pack();
        let reason = explain::explain(&self.puzzle(), Effort::Full, control)?.reason;
        Ok(match reason {
            Some(reason) => opening.because(&reason, &self.start),
            None => opening,
        })
    }

    /// The verdict on the writer's own pack is kept back until the player has asked for it.
    pub(super) fn may_give_verdict(&self) -> bool {
        !self.source.pupil && (self.round.asked || !self.has_its_own_pack())
    }

    /// Whether the pack of a pair puzzle can be split as it now is.
    pub fn verdict(&self, control: &Control) -> Result<String, Halt> {
        if !self.may_give_verdict() {
            return Ok(String::new());
        }
        let pairing = self.pairing()?;
        let can = if is_possible(&self.puzzle(), control)? {
            "can"
        } else {
            "cannot"
        };
        let cards = words::counted(pairing.pack.size(), "card");
        Ok(format!(
            "This pack of {cards} {can} be split into {}s.",
            pairing.noun()
        ))
    }

    pub(super) fn show(&mut self, number: u64, control: &Control) -> Result<Option<Message>, Halt> {
        if !is_possible(&self.puzzle(), control)? {
            let opening =
                Message::plain("There is no solution to show: it can’t be done. Here is why.");
            return self.refutation(opening, control).map(Some);
        }
        match &self.level.clone().puzzle.kind {
            Kind::Arrange(arrange) => self.show_layout(arrange, number, control),
            Kind::Pair(_) => self.show_groups(control).map(Some),
            Kind::Deal(dealing) => self.show_dots(dealing, control).map(Some),
        }
    }

    fn show_layout(
        &mut self,
        arrange: &Arrange,
        number: u64,
        control: &Control,
    ) -> Result<Option<Message>, Halt> {
        let symmetry = self.symmetry(arrange, control)?;
        let mut listing = Listing::new(arrange, symmetry.group(self.sameness(arrange)), control)?;
        listing.skip(&BigUint::from(number.saturating_sub(1)), control)?;
        let Some(layout) = listing.next(control)?.filter(|_| number > 0) else {
            self.round.asked = true;
            return Ok(Some(Message::plain(format!(
                "There is no solution number {}.",
                words::grouped(number)
            ))));
        };
        self.make(Move::ShowLayout(self.level.names(&layout)))?;
        self.record(arrange, true, control)
    }

    /// Finishes the player's own groups, if that can be done.
    fn show_groups(&mut self, control: &Control) -> Result<Message, Halt> {
        let pairing = self.pairing()?;
        let partners = Partners::find(&pairing, control)?;
        let mut groups = self.position.groups.clone();
        let rest = match pair::complete(&pairing, &partners, &self.made(), control)? {
            Some(rest) => rest,
            None => {
                groups.clear();
                pair::complete(&pairing, &partners, &[], control)?.unwrap_or_default()
            }
        };
        groups.extend(self.as_pieces(&rest, &groups));
        self.make(Move::ShowGroups(groups))?;
        Ok(Message::plain("Here is one way. It was shown, not found."))
    }

    /// Pieces for these groups of cards, from those that are in the pack and not `taken`.
    pub(super) fn as_pieces(
        &self,
        groups: &[Vec<CardId>],
        taken: &[Vec<Piece>],
    ) -> Vec<Vec<Piece>> {
        let mut taken = taken.concat();
        taken.sort_unstable();
        let usable = |piece| !self.position.is_out(piece) && taken.binary_search(&piece).is_err();
        let pieces = self.level.pieces_for(&groups.concat(), usable);
        pieces
            .chunks(groups.first().map_or(1, Vec::len))
            .map(<[Piece]>::to_vec)
            .collect()
    }
}
