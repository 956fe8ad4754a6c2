//! `calc()`, `min()`, `max()` and `clamp()`.

use crate::value::calc::{Polyline, finite};
use crate::{Length, Token, Unit};

/// An operand: a plain amount in the one unit of its kind, or a length that holds percentages.
enum Quantity {
    Plain(f64, Option<Unit>),
    Mixed(Polyline),
}

use Quantity::{Mixed, Plain};

impl Quantity {
    fn of(token: &Token) -> Option<Self> {
        let constants = [
            ("pi", std::f64::consts::PI),
            ("e", std::f64::consts::E),
            ("infinity", f64::INFINITY),
            ("-infinity", f64::NEG_INFINITY),
        ];
        Some(match *token {
            Token::Number(number) => Plain(number.into(), None),
            Token::Dimension(_, Unit::Fr) => return None,
            Token::Dimension(number, Unit::Ms) => Plain(f64::from(number) / 1000.0, Some(Unit::S)),
            Token::Dimension(number, unit) => match token.degrees() {
                Some(degrees) => Plain(degrees.into(), Some(Unit::Deg)),
                None => Plain(number.into(), Some(unit)),
            },
            Token::Calc(calc) => Mixed(Polyline::of(Length::Calc(calc))?),
            _ => Plain(constants.iter().find(|(name, _)| token.is_keyword(name))?.1, None),
        })
    }

    fn into_token(self) -> Option<Token> {
        Some(match self {
            Plain(number, None) => Token::Number(finite(number)),
            Plain(number, Some(unit)) => Token::Dimension(finite(number), unit),
            Mixed(polyline) => match polyline.to_length()? {
                Length::Calc(calc) => Token::Calc(calc),
                Length::Percent(percent) => Token::Dimension(percent, Unit::Percent),
                length => Token::Dimension(length.pixels(), Unit::Px),
            },
        })
    }

    fn into_polyline(self) -> Option<Polyline> {
        match self {
            Plain(pixels, Some(Unit::Px)) => Some(Polyline::straight(0.0, finite(pixels).into())),
            Plain(percent, Some(Unit::Percent)) => Some(Polyline::straight(finite(percent).into(), 0.0)),
            Plain(..) => None,
            Mixed(polyline) => Some(polyline),
        }
    }

    fn scaled(self, factor: f64) -> Self {
        match self {
            Plain(number, unit) => Plain(number * factor, unit),
            Mixed(polyline) => Mixed(polyline.scaled(finite(factor).into())),
        }
    }

    /// An operation on two of one kind.
    fn join(
        self,
        other: Self,
        plain: fn(f64, f64) -> f64,
        mixed: fn(&Polyline, &Polyline) -> Polyline,
    ) -> Option<Self> {
        match (self, other) {
            (Plain(a, unit), Plain(b, same)) if unit == same => Some(Plain(plain(a, b), unit)),
            (a, b) => Some(Mixed(mixed(&a.into_polyline()?, &b.into_polyline()?))),
        }
    }

    fn min(self, other: Self) -> Option<Self> {
        self.join(other, f64::min, Polyline::min)
    }

    fn max(self, other: Self) -> Option<Self> {
        self.join(other, f64::max, Polyline::max)
    }
}

/// The result of the function `name`, whose `arguments` hold no function or relative unit any more.
pub(super) fn evaluate(name: &str, arguments: &[Token]) -> Option<Token> {
    let mut operands = arguments.split(|token| *token == Token::Comma).map(sum);
    let first = operands.next()??;
    let result = match name {
        "min" => operands.try_fold(first, |least, next| least.min(next?))?,
        "max" => operands.try_fold(first, |most, next| most.max(next?))?,
        "clamp" => operands.next()??.min(operands.next()??)?.max(first)?,
        _ => first,
    };
    operands.next().is_none().then(|| result.into_token())?
}

fn sum(mut tokens: &[Token]) -> Option<Quantity> {
    let mut total = product(&mut tokens)?;
    while let Some(operator) = tokens.split_off_first() {
        let sign = match operator {
            Token::Plus => 1.0,
            Token::Minus => -1.0,
            _ => return None,
        };
        total = total.join(product(&mut tokens)?.scaled(sign), |a, b| a + b, Polyline::plus)?;
    }
    Some(total)
}

fn product(tokens: &mut &[Token]) -> Option<Quantity> {
    let mut total = Quantity::of(tokens.split_off_first()?)?;
    while let [operator @ (Token::Star | Token::Slash), operand, rest @ ..] = *tokens {
        *tokens = rest;
        total = match (total, operator, Quantity::of(operand)?) {
            (other, Token::Star, Plain(factor, None)) | (Plain(factor, None), Token::Star, other) => {
                other.scaled(factor)
            }
            (other, Token::Slash, Plain(divisor, None)) => other.scaled(1.0 / divisor),
            (Plain(a, unit), Token::Slash, Plain(b, same)) if unit == same => Plain(a / b, None),
            _ => return None,
        };
    }
    Some(total)
}
