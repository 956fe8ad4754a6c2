//! Media queries, after `@media` and `@import`.
//!
//! A query that cannot be read is false, and the others of its list still count.

use cssparser::{Delimiter, Parser, Token};
use uitk_asset::{MediaCondition, MediaFeature, MediaFlag, MediaPlace, MediaTerm};

use super::{UssReader, next, offset, until};
use crate::diagnostic::{Code, Finding, Span, did_you_mean};

type Terms = Vec<MediaTerm>;

/// As in CSS, `em` and `rem` in a query are the initial font size, whatever sheets set.
const EM: f32 = 14.0;

const RANGES: [(&str, MediaFeature, &str); 4] = [
    ("width", MediaFeature::Width, "a length, such as `600px`"),
    ("height", MediaFeature::Height, "a length, such as `600px`"),
    ("aspect-ratio", MediaFeature::AspectRatio, "a ratio, such as `16 / 9`"),
    ("resolution", MediaFeature::Resolution, "a density, such as `2dppx`"),
];

const OTHER_FEATURES: [&str; 3] = ["orientation", "gamepad", "prefers-reduced-motion"];

impl UssReader<'_, '_> {
    pub(super) fn media_condition(&mut self, input: &mut Parser, place: MediaPlace) -> MediaCondition {
        input.skip_whitespace();
        let start = input.position();
        let mut terms = if input.is_exhausted() { vec![MediaTerm::Constant(true)] } else { Terms::new() };
        while terms.is_empty() || input.next().is_ok() {
            let is_first = terms.is_empty();
            terms.extend(until(input, Delimiter::Comma, |input| self.query_or_false(input)));
            terms.extend((!is_first).then_some(MediaTerm::Or));
        }
        let words: Vec<_> = input.slice_from(start).split_whitespace().collect();
        MediaCondition { text: words.join(" ").into(), terms, place }
    }

    fn query_or_false(&mut self, input: &mut Parser) -> Terms {
        input.skip_whitespace();
        let (start, mut terms) = (offset(input), Terms::new());
        if self.query(input, &mut terms).is_some() && input.is_exhausted() {
            return terms;
        }
        while input.next().is_ok() {}
        let help = "write `(min-width: 600px) and (orientation: landscape)`; mixing `and`, `or` and `not` takes brackets";
        let finding = Finding::new(Code::InvalidMediaQuery, "this is not a media query; it never holds");
        self.context.report(start..offset(input), finding.advice(help));
        vec![MediaTerm::Constant(false)]
    }

    fn query(&mut self, input: &mut Parser, terms: &mut Terms) -> Option<()> {
        let before = input.state();
        let is_negated = take_keyword(input, "not");
        let _only = !is_negated && take_keyword(input, "only");
        let Some((Token::Ident(name), span)) = next(input) else {
            input.reset(&before);
            return self.condition(input, true, terms);
        };
        let name = name.to_ascii_lowercase();
        match name.as_str() {
            "not" | "only" | "and" | "or" => return None,
            "all" | "screen" | "print" => {}
            _ => {
                let message = format!("there is no media type `{name}`; it never holds");
                let help = did_you_mean(&name, ["screen"]).or(Some("a feature stands in brackets".into()));
                self.context.report(span, Finding::new(Code::InvalidMediaQuery, message).help(help));
            }
        }
        terms.push(MediaTerm::Constant(name == "all" || name == "screen"));
        if take_keyword(input, "and") {
            self.condition(input, false, terms)?;
            terms.push(MediaTerm::And);
        }
        terms.extend(is_negated.then_some(MediaTerm::Not));
        Some(())
    }

    fn condition(&mut self, input: &mut Parser, allows_or: bool, terms: &mut Terms) -> Option<()> {
        let is_negated = take_keyword(input, "not");
        self.bracket(input, terms)?;
        if is_negated {
            terms.push(MediaTerm::Not);
            return Some(());
        }
        let (word, operator) = match () {
            () if take_keyword(input, "and") => ("and", MediaTerm::And),
            () if allows_or && take_keyword(input, "or") => ("or", MediaTerm::Or),
            () => return Some(()),
        };
        loop {
            self.bracket(input, terms)?;
            terms.push(operator.clone());
            if !take_keyword(input, word) {
                return Some(());
            }
        }
    }

    fn bracket(&mut self, input: &mut Parser, terms: &mut Terms) -> Option<()> {
        let (Token::ParenthesisBlock, opening) = next(input)? else { return None };
        self.block(input, &opening, |reader, input| {
            let before = input.state();
            let is_condition = take_keyword(input, "not") || input.expect_parenthesis_block().is_ok();
            input.reset(&before);
            if is_condition {
                return reader.condition(input, true, terms).filter(|()| input.is_exhausted());
            }
            let tokens: Vec<_> = std::iter::from_fn(|| input.next().ok().cloned()).collect();
            terms.extend(reader.feature_or_unknown(&tokens, opening.end..offset(input)));
            Some(())
        })?
    }

    fn feature_or_unknown(&mut self, tokens: &[Token], span: Span) -> Terms {
        feature(tokens).unwrap_or_else(|| {
            self.context.report(span, complaint(tokens).so("neither it nor its opposite holds"));
            vec![MediaTerm::Unknown]
        })
    }
}

fn take_keyword(input: &mut Parser, word: &str) -> bool {
    input.try_parse(|input| input.expect_ident_matching(word).map_err(drop)).is_ok()
}

fn feature(tokens: &[Token]) -> Option<Terms> {
    let at = tokens.iter().position(|token| matches!(token, Token::Ident(_)))?;
    let (before, [Token::Ident(name), after @ ..]) = tokens.split_at(at) else { return None };
    let lowercase = name.to_ascii_lowercase();
    let flag = |flag| vec![MediaTerm::Flag(flag)];
    match (before, lowercase.as_str(), after) {
        ([], "orientation", []) => Some(vec![MediaTerm::Constant(true)]),
        ([], _, []) => match name.parse() {
            Ok(named) => Some(flag(named)),
            Err(_) => compare(range_named(&lowercase)?, ">", 0.0),
        },
        ([], name, [Token::Colon, Token::Ident(word)]) => match (name, word.to_ascii_lowercase().as_str()) {
            ("orientation", "landscape") => compare(MediaFeature::AspectRatio, ">", 1.0),
            ("orientation", "portrait") => compare(MediaFeature::AspectRatio, "<=", 1.0),
            ("prefers-reduced-motion", "reduce") => Some(flag(MediaFlag::REDUCED_MOTION)),
            ("prefers-reduced-motion", "no-preference") => {
                Some(vec![MediaTerm::Flag(MediaFlag::REDUCED_MOTION), MediaTerm::Not])
            }
            _ => None,
        },
        ([], name, [Token::Colon, bound @ ..]) => {
            let (name, sign) = without_prefix(name);
            let feature = range_named(name)?;
            compare(feature, sign, value(feature, bound)?)
        }
        _ => range(before, range_named(&lowercase)?, after),
    }
}

/// `400px <= width < 700px`, or either half.
fn range(before: &[Token], feature: MediaFeature, after: &[Token]) -> Option<Terms> {
    let is_sign = |token: &&Token| matches!(token, Token::Delim('<' | '>' | '='));
    let spell = |signs: &[Token]| -> String { signs.iter().map(cssparser::ToCss::to_css_string).collect() };
    let (lower, first) = before.split_at(before.len() - before.iter().rev().take_while(is_sign).count());
    let (second, upper) = after.split_at(after.iter().take_while(is_sign).count());
    let (first, second) = (spell(first), spell(second));
    let mirrored = if first.starts_with('<') { first.replace('<', ">") } else { first.replace('>', "<") };
    let left = || compare(feature, &mirrored, value(feature, lower)?);
    let right = || compare(feature, &second, value(feature, upper)?);
    match (before, after) {
        ([], _) => right(),
        (_, []) => left(),
        _ if first == "=" || first.chars().next() != second.chars().next() => None,
        _ => Some([left()?, right()?, vec![MediaTerm::And]].concat()),
    }
}

fn compare(feature: MediaFeature, sign: &str, bound: f32) -> Option<Terms> {
    let (below, above) = (MediaTerm::Below(feature, bound), MediaTerm::Above(feature, bound));
    Some(match sign {
        "<" => vec![below],
        ">" => vec![above],
        "<=" => vec![above, MediaTerm::Not],
        ">=" => vec![below, MediaTerm::Not],
        "=" => vec![below, above, MediaTerm::Or, MediaTerm::Not],
        _ => return None,
    })
}

fn value(feature: MediaFeature, tokens: &[Token]) -> Option<f32> {
    use MediaFeature::*;
    match (feature, tokens) {
        (Width | Height, [Token::Number { value: 0.0, .. }]) => Some(0.0),
        (AspectRatio, [Token::Number { value, .. }]) => Some(*value),
        (
            AspectRatio,
            [Token::Number { value, .. }, Token::Delim('/'), Token::Number { value: under, .. }],
        ) => Some(value / under).filter(|ratio| value.min(*under) >= 0.0 && !ratio.is_nan()),
        (_, [Token::Dimension { value, unit, .. }]) => match (feature, unit.to_ascii_lowercase().as_str()) {
            (Width | Height, "px") | (Resolution, "dppx" | "x") => Some(*value),
            (Width | Height, "em" | "rem") => Some(value * EM),
            (Resolution, "dpi") => Some(value / 96.0),
            (Resolution, "dpcm") => Some(value * 2.54 / 96.0),
            _ => None,
        },
        _ => None,
    }
}

fn range_named(name: &str) -> Option<MediaFeature> {
    RANGES.iter().find(|(known, ..)| *known == name).map(|(_, feature, _)| *feature)
}

/// The name without `min-` or `max-`, and the comparison that it asks for.
fn without_prefix(name: &str) -> (&str, &'static str) {
    let stripped = |(prefix, sign)| Some((name.strip_prefix(prefix)?, sign));
    [("min-", ">="), ("max-", "<=")].into_iter().find_map(stripped).unwrap_or((name, "="))
}

/// Why [`feature`] refused these tokens.
fn complaint(tokens: &[Token]) -> Finding {
    let name = tokens.iter().find_map(|token| if let Token::Ident(name) = token { Some(name) } else { None });
    let written = name.map_or(String::new(), |name| name.to_ascii_lowercase());
    let (name, _) = without_prefix(&written);
    let takes = match RANGES.iter().find(|(known, ..)| *known == name) {
        Some((.., takes)) => takes,
        None if written == "orientation" => "`landscape` or `portrait`",
        None if written == "prefers-reduced-motion" => "`reduce`, `no-preference` or nothing",
        None if written.parse::<MediaFlag>().is_ok() => "no value",
        None if written.is_empty() => {
            return Finding::new(Code::InvalidMediaQuery, "expected a media feature");
        }
        None => {
            let help = did_you_mean(name, RANGES.map(|(name, ..)| name).into_iter().chain(OTHER_FEATURES))
                .unwrap_or_else(|| format!("a flag that the game sets is written `(--{written})`"));
            let message = format!("there is no media feature `{written}`");
            return Finding::new(Code::UnknownMediaFeature, message).help(help);
        }
    };
    Finding::new(Code::InvalidMediaQuery, format!("this test cannot be read, and `{written}` takes {takes}"))
}
