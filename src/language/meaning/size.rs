//! How many digits a value might have, so that `9^9^9^9` is refused and never worked out.
//!
//! Sizes are logarithms in floating point. They decide only whether to refuse, never an answer.

use super::Scope;
use crate::cards::Attribute;
use crate::error::{Error, Span};
use crate::limits;
use crate::number::Number;
use crate::puzzle::{Expr, Node};
use crate::words::grouped;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// Bounds on the base-10 logarithms of a numerator and a denominator.
#[derive(Clone, Copy, Default)]
pub struct Size {
    top: f64,
    bottom: f64,
}

impl Size {
    pub fn of(number: &Number) -> Size {
        let log = |whole: BigInt| {
            let dropped = whole.bits().saturating_sub(60);
            let kept = (whole >> dropped).to_f64().unwrap_or(1.0).abs().max(1.0);
            kept.log10() + dropped as f64 * std::f64::consts::LOG10_2
        };
        match number.to_i64() {
            Some(small) => Size::whole((small as f64).abs().max(1.0).log10()),
            None => Size {
                top: log(number.numerator()),
                bottom: log(number.denominator()),
            },
        }
    }

    fn whole(top: f64) -> Size {
        Size { top, bottom: 0.0 }
    }

    pub fn digits(self) -> f64 {
        self.top.max(self.bottom)
    }

    pub fn is_whole(self) -> bool {
        self.bottom == 0.0
    }

    fn max(self, other: Size) -> Size {
        Size {
            top: self.top.max(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn times(self, other: Size) -> Size {
        Size {
            top: self.top + other.top,
            bottom: self.bottom + other.bottom,
        }
    }

    fn sum(terms: &[Size]) -> Size {
        let bottom: f64 = terms.iter().map(|term| term.bottom).sum();
        let largest = terms.iter().map(|term| term.top).fold(0.0, f64::max);
        let shares: f64 = terms
            .iter()
            .map(|term| 10f64.powf(term.top - largest))
            .sum();
        Size {
            top: largest + shares.max(1.0).log10() + bottom,
            bottom,
        }
    }
}

impl Scope<'_> {
    /// Refuses a tree in which any part could be past the limit.
    pub fn check_digits(&self, node: Node<'_>, span: Span) -> Result<Size, Error> {
        let mut inner = Vec::new();
        let mut refusal = Ok(());
        node.for_each_child(&mut |child| match self.check_digits(child, span) {
            Ok(size) => inner.push(size),
            Err(error) => refusal = Err(error),
        });
        refusal?;
        let Node::Expr(expr) = node else {
            return Ok(Size::default());
        };
        let size = self.size(expr, &inner);
        if size.digits() < limits::DIGITS as f64 {
            return Ok(size);
        }
        Err(Error::new(format!(
            "this can make a number that is past the limit of {} digits",
            grouped(limits::DIGITS)
        ))
        .at(span)
        .hint("powers grow very fast, and `a^b^c` means `a^(b^c)`"))
    }

    fn size(&self, expr: &Expr, inner: &[Size]) -> Size {
        let largest = || inner.iter().copied().fold(Size::default(), Size::max);
        let count = Size::of(&inner.len().into());
        match expr {
            Expr::Const(number) => Size::of(number),
            Expr::Read(_, Attribute::Suit) => Size::of(&4.into()),
            Expr::Undefined | Expr::Indicator(_) | Expr::Read(_, Attribute::Colour) => {
                Size::default()
            }
            Expr::Read(..) => self.largest_card(),
            Expr::Place(..) | Expr::PlaceOfValue(..) => {
                Size::of(&self.board.map_or(1, |(board, _)| board.slots.len()).into())
            }
            Expr::Sum(_) => Size::sum(inner),
            Expr::Mean(_) => Size::sum(inner).times(Size {
                top: 0.0,
                bottom: count.top,
            }),
            Expr::Median(_) => Size::sum(&[largest(); 2]).times(Size {
                top: 0.0,
                bottom: std::f64::consts::LOG10_2,
            }),
            Expr::Digits(_) => Size::sum(inner).times(Size::whole(inner.len() as f64 - 1.0)),
            Expr::Product(_) => inner.iter().copied().fold(Size::default(), Size::times),
            Expr::Div(..) => inner[0].times(Size {
                top: inner[1].bottom,
                bottom: inner[1].top,
            }),
            Expr::Mod(..) => inner[1].times(Size {
                top: inner[0].bottom,
                bottom: inner[0].bottom,
            }),
            Expr::Pow(_, exponent) => {
                // 0, 1 and -1 stay small under any power, even one too large for floating point.
                let digits = match inner[0].digits() {
                    0.0 => 0.0,
                    base => base * 10f64.powf(inner[1].top),
                };
                let positive = exponent
                    .as_const()
                    .is_some_and(|number| !number.is_negative());
                let stays_whole = inner[0].is_whole() && positive;
                Size {
                    top: digits,
                    bottom: if stays_whole { 0.0 } else { digits },
                }
            }
            Expr::Floor(_) => Size::whole(inner[0].top),
            Expr::Neg(_) | Expr::Abs(_) | Expr::Gcd(..) | Expr::If(..) => largest(),
            Expr::Min(_) | Expr::Max(_) | Expr::Mode(_) => largest(),
        }
    }

    fn largest_card(&self) -> Size {
        *self.card_size.get_or_init(|| {
            let Some(Ok(pack)) = self.pack else {
                return Size::default();
            };
            let features = (0..pack.features().len() as u8).map(Attribute::Feature);
            let (mut small, mut others) = (0, Size::default());
            for attribute in features.chain([Attribute::Value]) {
                for number in pack.ids().filter_map(|id| pack.card(id).get(attribute)) {
                    match number.to_i64() {
                        Some(whole) => small = whole.unsigned_abs().max(small),
                        None => others = others.max(Size::of(&number)),
                    }
                }
            }
            others.max(Size::of(&small.into()))
        })
    }
}
