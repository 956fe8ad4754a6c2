//! The steps of `--do`, and how they are written.

mod player;

use std::str::FromStr;
use std::time::Duration;

use uitk::asset::Selector;

pub use player::Player;

pub const HELP: &str = "\
A step to take, with a frame after it; repeatable.

Input, through real hit testing:
  hover S, press S, release, click S, wait MS
What a script would do:
  add-class S CLASS, remove-class S CLASS, show S, hide S,
  style S DECLARATIONS, text S TEXT, append S DOCUMENT

S is a selector's first match, quoted if it has spaces, or X,Y in UI pixels. Time moves only by `wait`.";

#[derive(Clone)]
pub enum Step {
    On(Target, Action),
    Release,
    Wait(Duration),
}

#[derive(Clone)]
pub enum Target {
    /// The selectors, and how they were written.
    Matching(Vec<Selector>, String),
    Point([f32; 2]),
}

#[derive(Clone)]
pub enum Action {
    Hover,
    Press,
    Click,
    SetClass(String, bool),
    SetDisplayed(bool),
    Style(String),
    Text(String),
    Append(String),
}

impl FromStr for Step {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (verb, rest) = first_word(text.trim_start())?;
        let alone = |action| Ok(Self::On(unquoted(rest).parse()?, action));
        let with_argument = |what: &str, action: fn(&str) -> Action| match first_word(rest)? {
            (_, "") if !what.is_empty() => Err(format!("expected `{verb} S {what}`")),
            (target, argument) => Ok(Self::On(target.parse()?, action(argument))),
        };
        match verb {
            "hover" => alone(Action::Hover),
            "press" => alone(Action::Press),
            "click" => alone(Action::Click),
            "show" => alone(Action::SetDisplayed(true)),
            "hide" => alone(Action::SetDisplayed(false)),
            "add-class" => with_argument("CLASS", |class| Action::SetClass(class.into(), true)),
            "remove-class" => with_argument("CLASS", |class| Action::SetClass(class.into(), false)),
            "style" => with_argument("DECLARATIONS", |text| Action::Style(unquoted(text).into())),
            "text" => with_argument("", |text| Action::Text(text.into())),
            "append" => with_argument("DOCUMENT", |document| Action::Append(unquoted(document).into())),
            "release" if rest.is_empty() => Ok(Self::Release),
            "release" => Err("`release` takes nothing: it happens where the pointer is".into()),
            "wait" => rest
                .trim()
                .parse()
                .ok()
                .and_then(|milliseconds: f64| Duration::try_from_secs_f64(milliseconds / 1000.0).ok())
                .map(Self::Wait)
                .ok_or_else(|| "expected `wait MS`, with a number of milliseconds".into()),
            _ => Err(format!("there is no step `{verb}`; --help lists them")),
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        if let Some(point) = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?])) {
            return Ok(Self::Point(point));
        }
        if text.is_empty() {
            return Err("expected a selector or X,Y".into());
        }
        match uitk_importer::parse_selector(text) {
            Ok(selectors) => Ok(Self::Matching(selectors, text.into())),
            Err(diagnostics) => Err(format!("`{text}` is not a selector: {}", diagnostics[0].message)),
        }
    }
}

/// Splits off the first word, which quotes can make longer.
fn first_word(text: &str) -> Result<(&str, &str), String> {
    let (word, rest) = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            text[1..].split_once(quote).ok_or_else(|| format!("a {quote} is not closed"))?
        }
        _ => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    };
    Ok((word, rest.trim_start()))
}

/// The text, without any quotes around the whole of it.
fn unquoted(text: &str) -> &str {
    match first_word(text.trim()) {
        Ok((word, "")) => word,
        _ => text.trim(),
    }
}
