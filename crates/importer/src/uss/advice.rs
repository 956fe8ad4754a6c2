//! Fixes to offer: for slips of the hand, and for habits from the web.

use uitk_asset::{Color, Dialect, Property, PropertyName, Surroundings, Token, Unit};

use crate::diagnostic::{closest, did_you_mean, or_extended};
use crate::uxml::catalog::BuiltIn;

pub(super) fn for_property(name: &str, value: &str, dialect: Dialect) -> Option<String> {
    if PropertyName::from_name(name).is_some() {
        let in_uss = match name {
            _ if name.ends_with("gap") => "give the children margins",
            _ if name.starts_with("image-fill") => "size a parent that has `overflow: hidden`",
            _ if name.starts_with("image-") => {
                "use `-unity-slice-*`, `background-size` and `background-repeat`"
            }
            _ if name.starts_with("mask") => {
                "clip with `overflow: hidden`, to `border-radius` or to an SVG background"
            }
            _ if name.starts_with("clip-") => "clip with `overflow: hidden` and `-unity-overflow-clip-box`",
            _ => "remove it",
        };
        return Some(or_extended(web_property(name, value).or(Some(in_uss.into())), name));
    }
    let known = || PropertyName::all().map(PropertyName::name);
    let bare = name.trim_start_matches('-').trim_start_matches("unity-");
    let prefixed = || closest(&format!("-unity-{bare}"), known()).filter(|found| found.ends_with(bare));
    for_invisible(name)
        .or_else(|| instead_of(name).filter(|_| dialect == Dialect::Extended))
        .or_else(|| web_property(name, value))
        .or_else(|| prefixed().map(|found| format!("did you mean `{found}`?")))
        .or_else(|| did_you_mean(name, known()))
        .or_else(|| web_property(bare, value))
}

/// For the properties of CSS whose job the extended dialect does under other names.
fn instead_of(name: &str) -> Option<String> {
    Some(match name {
        "grid-gap" | "grid-row-gap" | "grid-column-gap" => format!("write `{}`", &name["grid-".len()..]),
        "grid" | "grid-template" => {
            "set `grid-template-rows`, `grid-template-columns` and `grid-template-areas`".into()
        }
        _ if name.starts_with("grid") || name.starts_with("animation") => {
            did_you_mean(name, PropertyName::all().map(PropertyName::name))?
        }
        _ => return None,
    })
}

fn web_property(name: &str, value: &str) -> Option<String> {
    let advice = match name {
        "font-weight" => {
            let is_bold = value.starts_with("bold") || value.parse().is_ok_and(|weight: u32| weight >= 600);
            if is_bold { "write `-unity-font-style: bold`" } else { "write `-unity-font-style: normal`" }
        }
        "font-style" if matches!(value, "italic" | "oblique") => "write `-unity-font-style: italic`",
        "text-align" if matches!(value, "left" | "center" | "right") => {
            return Some(format!(
                "write `-unity-text-align: middle-{value}`, or `upper-{value}` to keep to the top"
            ));
        }
        "border" | "border-top" | "border-right" | "border-bottom" | "border-left" => {
            return Some(format!("set `{name}-width` and `{name}-color`; borders are always solid"));
        }
        "border-style" | "outline" => "borders are always solid: set `border-width` and `border-color`",
        "font" | "font-family" => {
            "name a font file with `-unity-font-definition: url(...)`, and its size with `font-size`"
        }
        "vertical-align" => {
            "use `-unity-text-align` for text, and `align-items` or `justify-content` for children"
        }
        "background" => "set `background-color` or `background-image`",
        "transform" => "set `translate`, `rotate` and `scale`",
        "z-index" | "order" => "elements are drawn and placed in the order of the document: move the element",
        "inset" => "set `top`, `right`, `bottom` and `left`",
        "box-sizing" => "sizes always include the padding and the border: remove it",
        "box-shadow" => "use a sliced `background-image` on an element behind this one",
        "line-height" => "use the `<line-height>` tag in the text, or `-unity-paragraph-spacing`",
        "overflow-x" | "overflow-y" => "set `overflow`, or use a ScrollView",
        "word-wrap" | "overflow-wrap" | "word-break" => "write `white-space: normal` to wrap text",
        "pointer-events" | "picking-mode" => "write `picking-mode=\"Ignore\"` on the element in UXML",
        "flex-flow" => "set `flex-direction` and `flex-wrap`",
        "caret-color" => "set `--unity-cursor-color`",
        "text-decoration" => "use the `<u>` or `<s>` tag in the text",
        "text-transform" => "use the `<uppercase>` or `<lowercase>` tag in the text",
        "object-fit" => "set `background-size`, or `scale-mode` on an Image",
        _ if name.starts_with("place-") => "set the `align-` property, and `justify-content` on the parent",
        "justify-items" | "justify-self" => "use `justify-content` on the parent, or `auto` margins",
        "backdrop-filter" | "animation-play-state" | "-unity-animation-clip" => {
            "it came after Unity 6.3, whose language uitk reads"
        }
        _ if name.starts_with("grid") => "lay out with `flex-direction: row` and `flex-wrap: wrap`",
        _ if name.starts_with("animation") => "use a `transition`",
        _ => return None,
    };
    Some(advice.into())
}

pub(super) fn for_value(property: PropertyName, tokens: &[Token], text: &str, dialect: Dialect) -> String {
    let as_color = || for_bare_hex(text).filter(|_| property.syntax().contains("<color>"));
    if let Some(advice) = for_invisible(text).or_else(as_color) {
        return advice;
    }
    if let ("background-image", [Token::Function(name), ..]) = (property.name(), tokens)
        && let Some(advice) = for_function(name)
    {
        return advice;
    }
    if let [Token::Number(_), Token::Comma, Token::Number(_) | Token::Dimension(..)] = tokens
        && !text.contains(' ')
    {
        return format!("a fraction takes a point: write `{}`", text.replace(',', "."));
    }
    let fixed = |fix: &dyn Fn(&Token) -> Token| {
        let tokens: Vec<_> = tokens.iter().map(fix).collect();
        let words: Vec<_> = tokens.iter().map(Token::to_string).collect();
        property
            .parse_in(dialect, &tokens)
            .map(|_| format!("write `{}: {}`", property.name(), words.join(" ").replace(" ,", ",")))
    };
    let with_unit = |unit| {
        fixed(&|token| {
            if let Token::Number(number) = token { Token::Dimension(*number, unit) } else { token.clone() }
        })
    };
    let without_unit = |token: &Token| match token {
        Token::Dimension(number, Unit::Percent) if property.name() == "opacity" => {
            Token::Number(number / 100.0)
        }
        Token::Dimension(number, Unit::Px) => Token::Number(*number),
        _ => token.clone(),
    };
    let respelt = |token: &Token| match token {
        Token::Ident(word) => Token::Ident(keyword_for(property, word).unwrap_or(word).into()),
        _ => token.clone(),
    };
    if let Some(advice) = for_computed(tokens).filter(|_| dialect == Dialect::Extended) {
        return format!("{advice}; the property takes {}", syntax_of(property, dialect));
    }
    if dialect == Dialect::Unity && tokens.iter().any(|token| token.is_keyword("inherit")) {
        return "USS has no `inherit`: `unset` takes the parent's value of an inherited property".into();
    }
    [Unit::Px, Unit::S, Unit::Deg]
        .into_iter()
        .find_map(with_unit)
        .or_else(|| fixed(&without_unit))
        .or_else(|| fixed(&respelt))
        .or_else(|| (text == "none").then(|| format!("write `{}: initial`", property.name())))
        .unwrap_or_else(|| format!("it takes {}", syntax_of(property, dialect)))
}

/// A property's values, for a message.
pub(crate) fn syntax_of(property: PropertyName, dialect: Dialect) -> String {
    match property.syntax() {
        syntax if dialect == Dialect::Unity && syntax.contains('†') => {
            format!("`{syntax}`, where † marks the extended dialect's")
        }
        syntax => format!("`{}`", syntax.replace('†', "")),
    }
}

/// The rules of the first calculation, colour function or `env()` that cannot be worked out.
fn for_computed(tokens: &[Token]) -> Option<&'static str> {
    tokens.iter().enumerate().find_map(|(position, token)| {
        let Token::Function(name) = token else { return None };
        let call = &tokens[position..=position + Token::split_at_close(&tokens[position + 1..]).0.len()];
        let is_sound = !Token::is_computed_function(name) || Surroundings::TYPICAL.compute(call).is_some();
        (!is_sound).then_some(match name.as_str() {
            "calc" | "min" | "max" | "clamp" => {
                "`+` and `-` need spaces around them and like units on both sides, `*` needs a plain number, and a \
                 length with percentages may change course at two sizes at most"
            }
            "env" => "`env()` knows `safe-area-inset-top`, `-right`, `-bottom` and `-left`",
            _ => "a colour function takes three channels and an alpha, as in `hsl(210 80% 40% / 0.5)`",
        })
    })
}

/// The USS keyword that was probably meant.
fn keyword_for(property: PropertyName, word: &str) -> Option<&'static str> {
    let keywords = property.syntax().split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
    let colors = cssparser::color::all_named_colors().map(|(name, _)| name).chain(["transparent"]);
    Some(match (property.longhands()[0], word) {
        (Property::Display, "block" | "inline" | "inline-block" | "inline-flex") => "flex",
        (Property::Position, "fixed") => "absolute",
        (Property::Position, "static") => "relative",
        (Property::Cursor, "pointer") => "link",
        (Property::Cursor, "default" | "auto") => "arrow",
        (Property::TextAlign, "left") => "middle-left",
        (Property::TextAlign, "center") => "middle-center",
        (Property::TextAlign, "right") => "middle-right",
        (Property::MaxWidth | Property::MaxHeight, "auto") => "none",
        (_, "start" | "top" | "left") => "flex-start",
        (_, "end" | "bottom" | "right") => "flex-end",
        (_, "none") => "initial",
        _ => return closest(word, keywords.chain(colors.filter(|_| property.syntax().contains("<color>")))),
    })
}

pub(super) fn for_unit(number: f32, unit: &str, dialect: Dialect) -> String {
    match unit.to_ascii_lowercase().as_str() {
        unit if dialect == Dialect::Extended && unit != "pt" => {
            "the units of length are `px`, `%`, `em`, `rem`, `vw`, `vh`, `vmin` and `vmax`".into()
        }
        "em" | "rem" => format!("use `px`: at the default font size of 14px this is `{}px`", number * 14.0),
        "pt" => format!("write `{}px`", number * 4.0 / 3.0),
        "vw" | "vh" => format!("`{number}%` is that share of the parent's size"),
        _ => "the units are `px`, `%`, `s`, `ms`, `deg`, `grad`, `rad` and `turn`".into(),
    }
}

/// The same colour in a form that USS has.
pub(super) fn for_color(text: &str) -> Option<String> {
    Color::from_css(text).map(|color| format!("write `{color}`"))
}

pub(super) fn for_function(name: &str) -> Option<String> {
    let advice = match name {
        "calc" | "min" | "max" | "clamp" => {
            "work the value out, or use margins, `flex-grow` and the `min-` and `max-` sizes"
        }
        "cubic-bezier" | "steps" => "use a keyword such as `ease-in-out` or `ease-out-back`",
        _ if name.ends_with("-gradient") => {
            "use an SVG or a picture of the gradient as the `background-image`"
        }
        _ => return did_you_mean(name, ["rgb", "rgba", "url", "var", "resource"]),
    };
    Some(advice.into())
}

pub(super) fn for_at_rule(name: &str) -> Option<String> {
    let in_uss = match name {
        "media" => "switch a class on the root from code",
        "keyframes" => "use a `transition`",
        "font-face" => "name the font file where it is used: `-unity-font-definition: url(...)`",
        _ => return did_you_mean(name, ["import", "media", "keyframes"]),
    };
    Some(or_extended(Some(in_uss.into()), &format!("@{name}")))
}

pub(super) const USE_A_CLASS: &str = "give the elements a class, and select that";

pub(super) fn for_pseudo_class(name: &str) -> String {
    match name {
        "focus-within" | "focus-visible" => "`:focus` matches a field while any part of it has focus".into(),
        _ => USE_A_CLASS.into(),
    }
}

/// The likely cause of text that is neither a selector nor a declaration.
pub(super) fn for_syntax(text: &str) -> Option<String> {
    let advice = if text.starts_with("//") {
        "comments are written `/* ... */`"
    } else if text.contains('{') {
        return Some(or_extended(
            Some("rules do not nest; a `}` may be missing above".into()),
            "a { b { ... } }",
        ));
    } else {
        return for_invisible(text);
    };
    Some(advice.into())
}

/// Text pasted from a web page brings spaces that USS reads as letters.
pub(super) fn for_invisible(text: &str) -> Option<String> {
    let is_invisible = |letter: &char| {
        !letter.is_ascii() && letter.is_whitespace() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{feff}')
    };
    let code = u32::from(text.chars().find(is_invisible)?);
    Some(format!("there is an invisible character here, U+{code:04X}: replace it with a plain space"))
}

pub(super) fn for_bare_hex(text: &str) -> Option<String> {
    let is_hex = matches!(text.len(), 3 | 6 | 8) && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_hex.then(|| format!("a hex colour starts with `#`: write `#{text}`"))
}

/// The built-in type that a type selector was probably meant to be.
pub(super) fn for_type(name: &str) -> Option<String> {
    // `Buttons` is a type of its own rather than a slip.
    let known = BuiltIn::all().iter().map(|built_in| built_in.name).filter(|known| !name.contains(known));
    for_invisible(name).or_else(|| BuiltIn::named(name).is_none().then(|| did_you_mean(name, known))?)
}
