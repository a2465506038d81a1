//! Cards lying on the table: in a row, as a stack, as a table of suits or a board, and in groups.

use super::card::{self, Artwork, HEIGHT, WIDTH};
use crate::cards::{CardId, Pack};
use crate::draw::geometry::{Form, Rect, Seat, Spread, even_rows, point};
use crate::draw::scene::{Outline, Pen, Scene, Tint};
use crate::draw::text::{Anchor, Font};
use crate::words;

pub const GAP: f64 = 14.0;
/// The gap between the cards of a table when no bands lie under them.
pub const LOOSE_GAP: f64 = 10.0;
/// A picture shows no more cards than this in a row, and says how many it leaves out.
const ROW_CARDS: usize = 500;
/// The squares of a board have no names past this many.
const NAMED_SQUARES: usize = 400;
const TABLE_SQUARES: usize = 40_000;

pub fn simple(pack: &Pack, id: CardId) -> Scene {
    Artwork::of(pack.card(id)).simple(HEIGHT, Tint::WHITE)
}

/// Things in rows of at most `longest`, or longer rows if there would be over twenty of them.
pub fn in_rows<T>(
    things: &[T],
    longest: usize,
    gap: f64,
    draw: impl Fn(usize, &T) -> Scene,
) -> Scene {
    let shown = &things[..things.len().min(ROW_CARDS)];
    let across = even_rows(shown.len(), longest.max(shown.len().div_ceil(20)));
    let rows = Scene::rows(
        shown
            .iter()
            .enumerate()
            .map(|(index, thing)| draw(index, thing))
            .collect(),
        across,
        gap,
    );
    match things.len() - shown.len() {
        0 => rows,
        more => Scene::column(
            vec![
                rows,
                Font::regular(60.0).line(&format!("… and {} more", words::grouped(more))),
            ],
            gap,
        ),
    }
}

/// Cards side by side.
pub fn row(pack: &Pack, cards: &[CardId], longest: usize) -> Scene {
    in_rows(cards, longest, GAP, |_, &id| simple(pack, id))
}

/// The places of a stack, from the top, each under its number.
pub fn stack(pack: &Pack, stack: &[Option<CardId>], longest: usize) -> Scene {
    in_rows(stack, longest, GAP, |index, id| {
        let name = if index == 0 {
            "top".to_owned()
        } else {
            words::ordinal(index + 1)
        };
        let place = id.map_or_else(|| card::dot(HEIGHT), |id| simple(pack, id));
        Scene::column(
            vec![Font::regular(20.0).coloured(Tint::GREY).line(&name), place],
            0.0,
        )
    })
}

/// The first few cards of a pack, each partly under the next.
pub fn fan(pack: &Pack) -> Scene {
    const STEP: f64 = 78.0;
    let cards = &pack.order()[..pack.size().min(6)];
    let middle = (cards.len() as f64 - 1.0) / 2.0;
    let drop = |index: usize| 5.0 * (index as f64 - middle).powi(2);
    let mut scene = Scene::new(WIDTH + 2.0 * middle * STEP, HEIGHT + drop(0));
    for (index, &id) in cards.iter().enumerate() {
        scene.place(
            Artwork::of(pack.card(id)).full(),
            point(index as f64 * STEP, drop(index)),
            1.0,
        );
    }
    scene
}

/// The groups on the pack's table if it has one, or else side by side with the rest below them.
pub fn grouped(pack: &Pack, groups: &[Vec<CardId>]) -> Scene {
    if let Some(table) = TablePicture::of(pack, if groups.is_empty() { LOOSE_GAP } else { 30.0 }) {
        return table.grouped(groups);
    }
    let left = row(pack, pack.without(&groups.concat()).order(), 10);
    let Some(first) = groups.first() else {
        return left;
    };
    let joined = in_rows(
        groups,
        (10 / first.len().max(1)).max(1),
        2.0 * GAP,
        |_, group| tied(pack, group),
    );
    if left.items.is_empty() {
        joined
    } else {
        Scene::column(vec![joined, left], 3.0 * GAP)
    }
}

/// One group of cards on a band.
pub fn tied(pack: &Pack, group: &[CardId]) -> Scene {
    let cards = in_rows(group, 13, 8.0, |_, &id| simple(pack, id)).padded(11.0);
    let mut scene = Scene::new(cards.width, cards.height);
    scene.fill(Outline::rounded(scene.area(), 18.0), Tint::ACCENT);
    scene.place_within(cards, scene.area());
    scene
}

/// A pack that lies as a table of suits or as a board.
pub struct TablePicture<'a> {
    pack: &'a Pack,
    pub spread: Spread,
    gap: f64,
}

impl<'a> TablePicture<'a> {
    pub fn of(pack: &'a Pack, gap: f64) -> Option<TablePicture<'a>> {
        let spread = (pack.id_count() <= TABLE_SQUARES).then(|| Spread::table(pack))??;
        Some(TablePicture { pack, spread, gap })
    }

    pub fn area(&self, seat: Seat) -> Rect {
        let height = if self.spread.form == Form::Board {
            WIDTH
        } else {
            HEIGHT
        };
        let (x, y) = (
            (WIDTH + self.gap) * (seat.column as f64 + 0.5),
            (height + self.gap) * (seat.row as f64 + 0.5),
        );
        Rect::around(point(x, y), WIDTH, height)
    }

    /// An empty scene of the table's size.
    pub fn ground(&self) -> Scene {
        let areas = self
            .spread
            .cells
            .iter()
            .map(|&seat| self.area(seat).grown(self.gap / 2.0));
        let area = areas.fold(Rect::default(), Rect::union);
        Scene::new(area.width, area.height)
    }

    pub fn add_card(&self, scene: &mut Scene, seat: Seat, ground: Tint) {
        let (area, card) = (self.area(seat), self.pack.card(seat.card));
        if !seat.present {
            scene.place(card::hole(card, area.height, ground), area.corner(), 1.0);
        } else if self.spread.form == Form::Suits {
            scene.place(
                Artwork::of(card).simple(area.height, ground),
                area.corner(),
                1.0,
            );
        } else if self.spread.cells.len() > NAMED_SQUARES {
            scene.shape(Outline::rectangle(area), ground, Pen::new(Tint::GREY, 3.0));
        } else {
            let name = card.to_string();
            scene.place(card::blank(area.height, ground, 2.5), area.corner(), 1.0);
            scene.label(
                area.centre(),
                &name,
                Font::regular(25.0)
                    .coloured(Tint::GREY)
                    .fitting(&name, 84.0),
            );
        }
    }

    /// A band lies under each group. One that is in pieces has its number on each card as well.
    fn grouped(&self, groups: &[Vec<CardId>]) -> Scene {
        let mut scene = self.ground();
        for group in groups {
            let seats: Vec<Seat> = group.iter().map(|&card| self.spread.seat(card)).collect();
            for (index, &seat) in seats.iter().enumerate() {
                for &other in seats[index..]
                    .iter()
                    .filter(|&&other| other == seat || other.touches(seat))
                {
                    let band = self.area(seat).union(self.area(other)).grown(9.0);
                    scene.fill(Outline::rounded(band, 16.0), Tint::ACCENT);
                }
            }
        }
        for &seat in &self.spread.cells {
            self.add_card(&mut scene, seat, Tint::WHITE);
        }
        let scattered = groups
            .iter()
            .filter(|group| !self.spread.is_one_piece(group));
        for (number, group) in (1..).zip(scattered) {
            for &card in group {
                tag(
                    &mut scene,
                    self.area(self.spread.seat(card)),
                    &format!("{number}"),
                );
            }
        }
        scene.padded(10.0)
    }
}

/// A short note on the top right corner of a card. It juts out by about a fifth of a card.
pub fn tag(scene: &mut Scene, card: Rect, text: &str) {
    let font = Font::bold(27.0).coloured(Tint::WHITE).fitting(text, 90.0);
    let width = (font.width(text) + 16.0).max(42.0);
    let area = Rect::around(
        point(card.right() + 18.0 - width / 2.0, card.y),
        width,
        42.0,
    );
    scene.shape(
        Outline::rounded(area, 21.0),
        Tint::INK,
        Pen::new(Tint::WHITE, 2.5),
    );
    scene.text(
        point(area.centre().x, card.y + font.capital_height() / 2.0),
        text,
        font,
        Anchor::Middle,
    );
}
