//! Reading tokens: the steps that every grammar is made of.

use std::ops::RangeInclusive;

use crate::{AssetRef, Color, Dialect, Length, Name, Time, Token, Unit};

/// How a value is read, and how that is described to people.
pub(crate) struct Grammar<T> {
    pub syntax: &'static str,
    pub read: fn(&mut Reader) -> Option<T>,
}

pub(crate) const NUMBER: Grammar<f32> = Grammar { syntax: "<number>", read: |reader| reader.number() };
pub(crate) const POSITIVE_NUMBER: Grammar<f32> =
    Grammar { syntax: "<number above 0>", read: |reader| reader.number().filter(|number| *number > 0.0) };
pub(crate) const AMOUNT: Grammar<f32> =
    Grammar { syntax: "<number> | <percentage>", read: |reader| reader.amount() };
pub(crate) const INTEGER: Grammar<i32> =
    Grammar { syntax: "<integer>", read: |reader| reader.number().map(|number| number as i32) };
pub(crate) const FACTOR: Grammar<f32> =
    Grammar { syntax: "<length> | <number>", read: |reader| reader.number().or_else(|| reader.pixels()) };
pub(crate) const BOOL: Grammar<bool> =
    Grammar { syntax: "true | false", read: |reader| reader.one_of(&[("true", true), ("false", false)]) };

/// A position in a list of tokens. A step that fails leaves the position where it was.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    rest: &'a [Token],
    /// Accept what Unity warns about but uses all the same: missing and wrong units, surplus values.
    pub lenient: bool,
    /// Whether the value held a calculation. CSS rounds and clamps those, where it refuses a number as written.
    pub is_calculated: bool,
    dialect: Dialect,
}

impl<'a> Reader<'a> {
    pub fn new(tokens: &'a [Token], dialect: Dialect) -> Self {
        Self { rest: tokens, lenient: false, is_calculated: false, dialect }
    }

    pub fn lenient(tokens: &'a [Token]) -> Self {
        Self { rest: tokens, lenient: true, is_calculated: false, dialect: Dialect::Unity }
    }

    /// Whether what is being read may use what `dialect` has.
    pub fn allows(&self, dialect: Dialect) -> bool {
        dialect == Dialect::Unity || self.dialect == Dialect::Extended
    }

    /// Runs `read` as one step, in the extended dialect only. The importer then names that dialect by itself.
    pub fn extended<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.allows(Dialect::Extended) { self.attempt(read) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Runs `read`, and fails if it leaves tokens that may not be ignored.
    pub fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        read(&mut self).filter(|_| self.lenient || self.is_empty())
    }

    /// Runs several steps as one.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    pub fn take<T>(&mut self, read: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        let value = read(first)?;
        self.rest = rest;
        Some(value)
    }

    pub fn skip(&mut self) -> Option<()> {
        self.take(|_| Some(()))
    }

    pub fn keyword(&mut self, word: &str) -> bool {
        self.take(|token| token.is_keyword(word).then_some(())).is_some()
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(word, _)| self.keyword(word)).map(|(_, value)| *value)
    }

    pub fn ident(&mut self) -> Option<&'a Name> {
        self.take(|token| if let Token::Ident(name) = token { Some(name) } else { None })
    }

    pub fn comma(&mut self) -> bool {
        self.token(&Token::Comma)
    }

    /// Takes `wanted`, such as [`Token::Slash`], if it is next.
    pub fn token(&mut self, wanted: &Token) -> bool {
        self.take(|token| (token == wanted).then_some(())).is_some()
    }

    /// A function's name, and a reader over its arguments.
    pub fn function(&mut self) -> Option<(&'a Name, Self)> {
        let name = self.take(|token| if let Token::Function(name) = token { Some(name) } else { None })?;
        let (arguments, rest) = Token::split_at_close(self.rest);
        self.rest = rest;
        Some((name, Self { rest: arguments, ..*self }))
    }

    pub fn bare_number(&mut self) -> Option<f32> {
        self.take(|token| if let Token::Number(number) = token { Some(*number) } else { None })
    }

    pub fn with_unit(&mut self, wanted: Unit) -> Option<f32> {
        self.take(|token| match token {
            Token::Dimension(number, unit) if *unit == wanted => Some(*number),
            _ => None,
        })
    }

    /// Any number at all, its unit discarded; only when lenient.
    fn ignoring_unit(&mut self) -> Option<f32> {
        let lenient = self.lenient;
        self.take(|token| match token {
            Token::Number(number) | Token::Dimension(number, _) if lenient => Some(*number),
            _ => None,
        })
    }

    pub fn number(&mut self) -> Option<f32> {
        self.bare_number().or_else(|| self.ignoring_unit())
    }

    /// What `read` gives, if that lies in `range`.
    pub fn within(
        &mut self,
        range: RangeInclusive<f32>,
        read: impl FnOnce(&mut Self) -> Option<f32>,
    ) -> Option<f32> {
        self.attempt(|reader| {
            let number = read(reader)?;
            (reader.is_calculated || range.contains(&number))
                .then(|| number.clamp(*range.start(), *range.end()))
        })
    }

    /// What `read` gives, if that is not negative.
    pub fn non_negative(&mut self, read: impl FnOnce(&mut Self) -> Option<f32>) -> Option<f32> {
        self.within(0.0..=f32::MAX, read)
    }

    /// A whole number without a unit.
    pub fn integer(&mut self) -> Option<f32> {
        self.attempt(|reader| match reader.bare_number()? {
            whole if whole.fract() == 0.0 => Some(whole),
            fraction => reader.is_calculated.then(|| (fraction + 0.5).floor()),
        })
    }

    /// A whole number from 1 up.
    pub fn count(&mut self) -> Option<f32> {
        self.within(1.0..=f32::MAX, Self::integer)
    }

    /// A number, or a percentage as a fraction.
    pub fn amount(&mut self) -> Option<f32> {
        self.with_unit(Unit::Percent).map(|percent| percent / 100.0).or_else(|| self.number())
    }

    pub fn pixels(&mut self) -> Option<f32> {
        self.with_unit(Unit::Px)
            .or_else(|| self.take(|token| (*token == Token::Number(0.0)).then_some(0.0)))
            .or_else(|| self.ignoring_unit())
    }

    pub fn length(&mut self) -> Option<Length> {
        self.length_with_unit().or_else(|| self.pixels().map(Length::Px))
    }

    /// A length that is not negative, as far as can be told before percentages have a basis.
    pub fn distance(&mut self) -> Option<Length> {
        self.attempt(|reader| match reader.length()? {
            Length::Px(..0.0) | Length::Percent(..0.0) => reader.is_calculated.then_some(Length::ZERO),
            length => Some(length),
        })
    }

    /// A length that has its unit, even if it is zero.
    pub fn length_with_unit(&mut self) -> Option<Length> {
        self.take(|token| match *token {
            Token::Dimension(pixels, Unit::Px) => Some(Length::Px(pixels)),
            Token::Dimension(percent, Unit::Percent) => Some(Length::Percent(percent)),
            Token::Calc(calc) => Some(Length::Calc(calc)),
            _ => None,
        })
    }

    pub fn length_or_auto(&mut self) -> Option<Length> {
        if self.keyword("auto") { Some(Length::Auto) } else { self.length() }
    }

    pub fn degrees(&mut self) -> Option<f32> {
        self.take(Token::degrees)
    }

    pub fn time(&mut self) -> Option<Time> {
        self.with_unit(Unit::S)
            .or_else(|| self.with_unit(Unit::Ms).map(|milliseconds| milliseconds / 1000.0))
            .map(Time::from_seconds)
    }

    pub fn color(&mut self) -> Option<Color> {
        self.take(Token::color)
    }

    pub fn asset(&mut self) -> Option<AssetRef> {
        self.take(|token| if let Token::Asset(asset) = token { Some(asset.clone()) } else { None })
    }

    /// One to four values, filled in as CSS fills in top, right, bottom and left.
    pub fn sides<T: Clone>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<[T; 4]> {
        let top = read(self)?;
        let right = read(self).unwrap_or_else(|| top.clone());
        let bottom = read(self).unwrap_or_else(|| top.clone());
        let left = read(self).unwrap_or_else(|| right.clone());
        Some([top, right, bottom, left])
    }
}
