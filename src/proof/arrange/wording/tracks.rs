//! Words for the arguments about neighbours that need a row or a ring: islands, and forced chains.

use super::names::count;
use super::neighbours::{colour, pairs};
use super::{Said, Teller};
use crate::cards::CardId;
use crate::proof::Figure;
use crate::proof::arrange::arguments::chain::{Chain, Move, Snag};
use crate::proof::arrange::arguments::neighbours;
use crate::proof::arrange::links::Track;
use crate::proof::arrange::{Links, Set};
use crate::words::listed;

impl Teller<'_> {
    pub(super) fn islands(&self, said: &mut Said, links: &Links, bridges: &Set) -> Option<()> {
        let (names, (islands, room)) = (
            &self.names,
            neighbours::islands(self.setting, links, bridges)?,
        );
        let track = if links.track()? == Track::Row {
            "row"
        } else {
            "ring"
        };
        let shown = |island: &Set| match island.size() {
            ..=8 => names.cards(island, "and"),
            size => format!(
                "the {size} cards that are linked to {}",
                names.card(CardId(island.low() as u32))
            ),
        };
        let all = islands.iter().map(shown).collect::<Vec<_>>().join("; ");
        let (size, rest) = (
            count(islands.len()),
            if bridges.is_empty() {
                "The"
            } else {
                "The other"
            },
        );
        if !bridges.is_empty() {
            let pieces = if room == 1 {
                "one piece".into()
            } else {
                format!("at most {} pieces", count(room))
            };
            said.say(format!(
                "Take out {}: that leaves the {track} in {pieces}.",
                names.cards(bridges, "and")
            ));
        }
        said.say(format!("{rest} cards fall into {size} islands: {all}."));
        said.say(match bridges.is_empty() {
            true => format!("No card can go next to one from another island, so they cannot make one {track}."),
            false => "No card can go next to one from another island, so each island needs a piece of its own.".into(),
        });
        said.marks.colours = (1..)
            .zip(&islands)
            .map(|(number, island): (u32, _)| colour(number.to_string(), island))
            .collect();
        let every = self.setting.all_cards();
        let figure = Figure::Islands {
            bridges: bridges.cards().collect(),
            islands: islands
                .iter()
                .map(|island| island.cards().collect())
                .collect(),
            links: pairs(links, &every, &every),
        };
        said.draw(
            "Cards of different islands can never be neighbours.",
            figure,
        );
        said.ask("Which cards do the others depend on for their neighbours?");
        said.method = "islands";
        Some(())
    }

    pub(super) fn chain(&self, said: &mut Said, chain: &Chain) -> Option<()> {
        let name = |&card: &usize| match Some(card) == chain.edge {
            true => "an end".to_owned(),
            false => self.names.card(CardId(card as u32)),
        };
        let all = |cards: &[usize]| listed(cards.iter().map(name), "and");
        let after_losing = |forced: &Move| {
            let lost: Vec<usize> = forced
                .lost
                .iter()
                .copied()
                .filter(|&card| Some(card) != chain.edge)
                .collect();
            if lost.is_empty() {
                String::new()
            } else {
                format!("with {} full, ", all(&lost))
            }
        };
        let forced = |forced: &Move| {
            format!(
                "{}{} between {}",
                after_losing(forced),
                name(&forced.card),
                all(&forced.neighbours)
            )
        };
        said.say(match chain.edge {
            Some(_) => "Every card lies between two others, or between one and an end, and the row has two ends.",
            None => "Every card lies between two others.",
        });
        if !chain.moves.is_empty() {
            let moves = chain
                .moves
                .iter()
                .map(forced)
                .collect::<Vec<_>>()
                .join("; ");
            said.say(format!("These have no choice: {moves}."));
        }
        let mut stranded = Vec::new();
        said.say(match chain.snag()? {
            Snag::Crowded(card, ends) if Some(card) == chain.edge => {
                format!("But then {} are all ends.", all(&ends))
            }
            Snag::Crowded(card, near) => format!(
                "But {} cannot be next to all of {}.",
                name(&card),
                all(&near)
            ),
            Snag::Lonely(left) if Some(left.card) == chain.edge => {
                "But then too few cards are free to be the ends.".into()
            }
            Snag::Lonely(left) => {
                let only = if left.neighbours.is_empty() {
                    "nothing".into()
                } else {
                    format!("only {}", all(&left.neighbours))
                };
                let no_end = chain.edge.is_some_and(|edge| left.lost.contains(&edge));
                let ends = if no_end {
                    ", and both ends are taken"
                } else {
                    ""
                };
                stranded.push(CardId(left.card as u32));
                format!(
                    "But {}the rules let {} go next to {only}{ends}.",
                    after_losing(&left),
                    name(&left.card)
                )
            }
            Snag::Loop(mut cards) => {
                cards.retain(|&card| Some(card) != chain.edge);
                format!(
                    "But then {} close up, and leave the other cards out.",
                    all(&cards)
                )
            }
        });
        let group = |forced: &Move| {
            let cards = [forced.neighbours[0], forced.card, forced.neighbours[1]].into_iter();
            cards
                .filter(|&card| Some(card) != chain.edge)
                .map(|card| CardId(card as u32))
                .collect()
        };
        said.marks.groups = chain.moves.iter().map(group).collect();
        let figure = Figure::Chain {
            groups: said.marks.groups.clone(),
            stranded,
        };
        said.draw("Joined cards must lie side by side.", figure);
        said.ask("Which cards have only two possible neighbours?");
        said.method = "chain";
        Some(())
    }
}
