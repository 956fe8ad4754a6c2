//! Declarations: from a name and tokens to what is stored.

use std::sync::Arc;

use cssparser::{Delimiter, Parser, Token as CssToken};
use uitk_asset::{
    AssetRef, ComputedValues, Declaration, Declarations, Dialect, LineStyle, Longhands, Name, Property,
    PropertyName, PropertyType, Shorthand, TextShadow, Token, Value,
};

use super::nesting::starts_rule;
use super::{UssReader, advice, next, offset, until};
use crate::MISSING_PREFIX;
use crate::context::{Substitution, Wanted};
use crate::cycles::Cycles;
use crate::diagnostic::{Code, Finding, Span, or_extended};

/// The definition of a custom property.
struct Custom {
    name: Name,
    tokens: Arc<[Token]>,
    span: Span,
}

impl Custom {
    fn uses(&self) -> impl Iterator<Item = &Name> {
        self.tokens.iter().filter_map(|token| if let Token::Var(name) = token { Some(name) } else { None })
    }
}

/// A value, and how it was written.
struct Written<'a> {
    tokens: &'a [Token],
    text: &'a str,
    span: Span,
}

impl UssReader<'_, '_> {
    /// Reads up to the end, or to a nested rule.
    pub(super) fn declarations(&mut self, input: &mut Parser) -> Declarations {
        let (mut declarations, mut customs) = (Vec::new(), Vec::new());
        let has_nesting = !self.in_attribute && !self.context.is_unity();
        while !(has_nesting && starts_rule(input)) {
            until(input, Delimiter::Semicolon, |input| {
                self.declaration(input, &mut declarations, &mut customs)
            });
            if input.next().is_err() {
                break;
            }
        }
        self.check_cycles(&customs);
        declarations.into()
    }

    fn declaration(
        &mut self,
        input: &mut Parser,
        declarations: &mut Vec<Declaration>,
        customs: &mut Vec<Custom>,
    ) -> Option<()> {
        input.skip_whitespace();
        let start = input.position();
        let (first, name_span) = next(input)?;
        let (CssToken::Ident(name), Ok(())) = (first, input.expect_colon()) else {
            while input.next().is_ok() {}
            let finding = Finding::new(Code::UssSyntax, "expected a declaration, `name: value`");
            self.syntax_error(name_span, finding.help(advice::for_syntax(input.slice_from(start))));
            return None;
        };
        let is_custom = name.starts_with("--");
        let name = if is_custom { name.to_string() } else { name.to_ascii_lowercase() };
        let property = PropertyName::from_name(&name)
            .filter(|property| !self.context.is_unity() || property.dialect() == Dialect::Unity);

        input.skip_whitespace();
        let value_start = input.position();
        let tokens = self.value(input, wanted_by(&name, property), property.map(PropertyName::dialect));
        let text = input.slice_from(value_start).trim_end();
        let span = value_start.byte_index()..offset(input).min(value_start.byte_index() + text.len());

        if !is_custom && property.is_none() && name != "all" {
            let consequence = if self.context.is_unity() { "Unity ignores it" } else { "it is ignored" };
            let finding = Finding::new(Code::UnknownProperty, format!("USS has no property `{name}`"));
            let help = self.context.advise(|| advice::for_property(&name, text, self.context.dialect));
            self.context.report(name_span, finding.so(consequence).help(help));
            return None;
        }
        let mut tokens = tokens?;
        forget_missing_assets(property, &mut tokens);
        if text.is_empty() {
            self.invalid_value(
                name_span.clone(),
                Finding::new(Code::InvalidValue, format!("`{name}` has no value; it is ignored")),
            );
        }
        if tokens.is_empty() {
            return None;
        }
        match property {
            None if is_custom => {
                let (name, tokens) = (Name::from(name), Arc::<[Token]>::from(tokens));
                self.context.mentions.defined.push((name.clone(), tokens.clone()));
                customs.push(Custom { name: name.clone(), tokens: tokens.clone(), span: name_span });
                declarations.push(Declaration::Custom(name, tokens));
            }
            None if matches!(&tokens[..], [only] if only.is_keyword("initial")) => {
                declarations.push(Declaration::AllInitial);
            }
            None => self.invalid_value(
                span,
                Finding::new(Code::InvalidValue, "`all` takes only `initial`; it is ignored"),
            ),
            Some(property) if tokens.iter().any(Token::is_variable) => {
                let tokens = Arc::<[Token]>::from(tokens);
                if !self.settings.disable_validation {
                    self.context.mentions.substitutions.push(Substitution {
                        property,
                        tokens: tokens.clone(),
                        dialect: self.context.dialect,
                        span,
                    });
                }
                declarations.push(Declaration::Deferred(property, tokens, self.context.dialect));
            }
            Some(property) => {
                let longhands = self.longhands(property, Written { tokens: &tokens, text, span });
                declarations.extend(
                    longhands.into_iter().map(|(property, value)| Declaration::Value(property, value)),
                );
            }
        }
        Some(())
    }

    /// Only within one rule: across rules, which definitions meet depends on the element.
    fn check_cycles(&mut self, customs: &[Custom]) {
        let cycles =
            Cycles::of(customs.iter().flat_map(|custom| custom.uses().map(|used| (&custom.name, used))));
        for custom in customs.iter().filter(|custom| custom.uses().any(|used| cycles.has(&custom.name, used)))
        {
            let message = format!("`{}` is defined by way of itself, so it counts as undefined", custom.name);
            let help = "`var()` does not reach an ancestor's value of the same name: use a second name";
            self.context.report(custom.span.clone(), Finding::new(Code::VariableCycle, message).advice(help));
        }
    }

    fn longhands(&mut self, property: PropertyName, value: Written) -> Longhands {
        let parsed = property
            .parse_in(self.context.dialect, value.tokens)
            .inspect(|longhands| self.check_effect(longhands, &value));
        parsed.unwrap_or_else(|| {
            let message = format!("`{}` is not a value of `{}`", value.text, property.name());
            let help = self.context.advise(|| {
                let in_uss = advice::for_value(property, value.tokens, value.text, self.context.dialect);
                let is_extended = property.parse(value.tokens).is_some();
                Some(if is_extended { or_extended(Some(in_uss), value.text) } else { in_uss })
            });
            let finding = Finding::new(Code::InvalidValue, message).help(help);
            if !self.context.is_unity() {
                self.invalid_value(value.span, finding.so("the declaration is dropped"));
                return Longhands::new();
            }
            let longhands = property.parse_as_unity(value.tokens);
            let consequence = match describe(&longhands) {
                applied if applied == value.text => "Unity warns, though the result is what was meant".into(),
                applied => format!("Unity applies `{applied}`"),
            };
            self.invalid_value(value.span, finding.so(&consequence));
            longhands
        })
    }

    /// Reports a value that is valid, and does nothing.
    fn check_effect(&mut self, longhands: &Longhands, value: &Written) {
        self.context.mentions.names.note(longhands, value.tokens, &value.span);
        self.check_line_style(longhands, value);
        for longhand in longhands {
            match longhand {
                (_, Value::TextShadow(shadow))
                    if *shadow != TextShadow::default()
                        && shadow.color == TextShadow::default().color
                        && !value
                            .tokens
                            .iter()
                            .any(|token| matches!(token, Token::Color(_) | Token::Ident(_))) =>
                {
                    let finding = Finding::new(Code::InvalidValue, "a shadow with no colour is transparent");
                    let help = format!("write `text-shadow: {} black`", value.text);
                    self.invalid_value(value.span.clone(), finding.help(help));
                }
                (Property::TransitionProperty, Value::Names(names)) => self.check_transitions(names, value),
                _ => {}
            }
        }
    }

    fn check_line_style(&mut self, longhands: &Longhands, value: &Written) {
        let is_line = |(property, _): &(Property, _)| {
            ["border-", "outline-"].iter().any(|line| property.name().starts_with(line))
        };
        let mut patterns = ["dotted", "dashed", "double", "groove", "ridge", "inset", "outset"].into_iter();
        if longhands.first().is_some_and(is_line)
            && let Some(pattern) =
                patterns.find(|word| value.tokens.iter().any(|token| token.is_keyword(word)))
        {
            let finding = Finding::new(Code::InvalidValue, format!("a `{pattern}` line is drawn solid"));
            let help = "write `solid`, or draw the pattern with a repeating gradient or a tiled image";
            self.invalid_value(value.span.clone(), finding.advice(help));
        }
        let is_off = |(property, style): &(Property, Value)| {
            property.name().ends_with("-style") && *style == LineStyle::None.into_value()
        };
        let is_meant = |token: &Token| token.is_keyword("none") || *token == Token::Number(0.0);
        if longhands.first().is_some_and(is_line)
            && longhands.iter().any(is_off)
            && value.tokens.len() > 1
            && !value.tokens.iter().any(is_meant)
        {
            let finding = Finding::new(Code::InvalidValue, "a line with no style is not drawn");
            self.invalid_value(value.span.clone(), finding.help(format!("write `solid {}`", value.text)));
        }
    }

    fn check_transitions(&mut self, names: &[Name], value: &Written) {
        // UI Builder writes `ignored` for an empty row.
        let is_keyword = |name: &str| matches!(name, "all" | "initial" | "ignored") || name.starts_with("--");
        let unknown =
            names.iter().filter(|name| !is_keyword(name) && PropertyName::from_name(name).is_none());
        // What only the extended dialect has is not among the names any more.
        let is_unity = self.context.is_unity();
        let foreign = value.tokens.iter().filter_map(|token| match token {
            Token::Ident(word) if is_unity => PropertyName::from_name(&word.to_ascii_lowercase()),
            _ => None,
        });
        let foreign = foreign.filter(|property| property.dialect() == Dialect::Extended);
        for name in unknown.map(Name::as_str).chain(foreign.map(|property| property.name())) {
            let message = format!("USS has no property `{name}`; this transition does nothing");
            let help = self.context.advise(|| advice::for_property(name, "", self.context.dialect));
            self.invalid_value(value.span.clone(), Finding::new(Code::UnknownProperty, message).help(help));
        }
    }

    fn invalid_value(&mut self, span: Span, finding: Finding) {
        if !self.settings.disable_validation {
            self.context.report(span, finding);
        }
    }
}

fn wanted_by(name: &str, property: Option<PropertyName>) -> Wanted {
    use Property::{BackgroundImage, Cursor, Font, FontDefinition, MaskImage};
    match property {
        Some(PropertyName::Longhand(Font | FontDefinition)) => Wanted::Font,
        Some(PropertyName::Longhand(BackgroundImage | MaskImage | Cursor)) => Wanted::Image,
        Some(PropertyName::Shorthand(Shorthand::Background)) => Wanted::Image,
        None if name == "--unity-image" => Wanted::Image,
        _ => Wanted::Anything,
    }
}

/// A missing asset keeps its name only where that shows the same as having none. In a variable or a fallback it
/// must fail the substitution.
fn forget_missing_assets(property: Option<PropertyName>, tokens: &mut [Token]) {
    let is_font = wanted_by("", property) == Wanted::Font;
    let is_background = property.is_some_and(|name| name.longhands().contains(&Property::BackgroundImage));
    if (is_font || is_background) && !tokens.iter().any(Token::is_variable) {
        return;
    }
    for token in tokens {
        if let Token::Asset(AssetRef(name)) = token
            && name.as_ref().is_some_and(|name| name.starts_with(MISSING_PREFIX))
        {
            *name = is_font.then(|| uitk_asset::Font::DEFAULT.into());
        }
    }
}

/// The values of longhands as USS text, in order.
fn describe(longhands: &[(Property, Value)]) -> String {
    if longhands.len() > 1 && longhands.iter().all(|(_, value)| *value == Value::Initial) {
        return "initial".into();
    }
    let mut values = ComputedValues::default();
    let mut texts = Vec::new();
    for (property, value) in longhands {
        values.set(*property, value);
        texts.push(values.to_uss(*property));
    }
    if texts.iter().all(|text| *text == texts[0]) {
        texts.truncate(1);
    }
    texts.join(" ")
}
