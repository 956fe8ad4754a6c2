//! The steps of `--do`, and how they are written.

mod player;

use std::str::FromStr;
use std::time::Duration;

use uitk::asset::Selector;
use uitk::{Direction, Input, Key};

pub use player::Player;

pub const HELP: &str = "\
A step to take, with a frame after it; repeatable.

Input, through real hit testing:
  hover S, press S, release, click S, focus S, scroll S DX DY,
  key NAME, nav DIRECTION, type TEXT, wait MS
What a script would do:
  add-class S CLASS, remove-class S CLASS, show S, hide S,
  style S DECLARATIONS, text S TEXT, append S DOCUMENT

S is a selector's first match, quoted if it has spaces, or X,Y in UI pixels. Time moves only by `wait`.
`scroll` counts wheel notches, positive to the right and down. NAME is a character or a W3C name, such as
Enter, ArrowDown, Shift+Tab or Ctrl+a. DIRECTION is a gamepad's: left, right, up, down, next, previous,
submit or cancel.";

const NAVIGATION: [(&str, Input); 8] = [
    ("left", Input::Navigate(Direction::Left)),
    ("right", Input::Navigate(Direction::Right)),
    ("up", Input::Navigate(Direction::Up)),
    ("down", Input::Navigate(Direction::Down)),
    ("next", Input::Navigate(Direction::Next)),
    ("previous", Input::Navigate(Direction::Previous)),
    ("submit", Input::Submit),
    ("cancel", Input::Cancel),
];

#[derive(Clone)]
pub enum Step {
    On(Target, Action),
    Release,
    Key(String),
    Navigate(Input),
    Type(String),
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
    Focus,
    Scroll([f32; 2]),
    Edit(Edit),
}

/// What a script would do.
#[derive(Clone)]
pub enum Edit {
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
        let with_argument = |what: &str, edit: fn(&str) -> Edit| match first_word(rest)? {
            (_, "") if !what.is_empty() => Err(format!("expected `{verb} S {what}`")),
            (target, argument) => Ok(Self::On(target.parse()?, Action::Edit(edit(argument)))),
        };
        match verb {
            "hover" => alone(Action::Hover),
            "press" => alone(Action::Press),
            "click" => alone(Action::Click),
            "focus" => alone(Action::Focus),
            "scroll" => {
                let (target, notches) = first_word(rest)?;
                let notches = pair(notches, char::is_whitespace).ok_or("expected `scroll S DX DY`")?;
                Ok(Self::On(target.parse()?, Action::Scroll(notches)))
            }
            "key" => match Key::parse_chord(unquoted(rest)) {
                Ok(_) => Ok(Self::Key(unquoted(rest).into())),
                Err(error) => Err(error.to_string()),
            },
            "nav" => NAVIGATION
                .into_iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(rest.trim()))
                .map(|(_, input)| Self::Navigate(input))
                .ok_or_else(|| {
                    format!("expected `nav` and one of {}", NAVIGATION.map(|(name, _)| name).join(", "))
                }),
            // Every character after the first space counts.
            "type" => Ok(Self::Type(text.split_once("type ").ok_or("expected `type TEXT`")?.1.into())),
            "show" => alone(Action::Edit(Edit::SetDisplayed(true))),
            "hide" => alone(Action::Edit(Edit::SetDisplayed(false))),
            "add-class" => with_argument("CLASS", |class| Edit::SetClass(class.into(), true)),
            "remove-class" => with_argument("CLASS", |class| Edit::SetClass(class.into(), false)),
            "style" => with_argument("DECLARATIONS", |text| Edit::Style(unquoted(text).into())),
            "text" => with_argument("", |text| Edit::Text(unquoted(text).into())),
            "append" => with_argument("DOCUMENT", |document| Edit::Append(unquoted(document).into())),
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
        if let Some(point) = pair(text, |character| character == ',') {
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

/// Two finite numbers.
fn pair(text: &str, is_separator: fn(char) -> bool) -> Option<[f32; 2]> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    let (x, y) = text.split_once(is_separator)?;
    Some([number(x)?, number(y)?])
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
