//! Driving a panel as a user would, with no window and no GPU.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use glam::Vec2;

use crate::input::LINES_PER_NOTCH;
use crate::{
    Direction, ElementId, Error, Frame, Input, Key, Modifiers, Panel, PointerButton, PointerId, Result, Ui,
};

const FRAME_TIME: Duration = Duration::from_micros(16_667);
/// How many moves a drag is made of.
const DRAG_STEPS: u8 = 4;

/// What a [`Harness`] aims at. It is made from a name, an [`ElementId`], or a position in UI pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// The first element with this name.
    Name(&'a str),
    /// This element.
    Element(ElementId),
    /// Whatever is at this position.
    Point([f32; 2]),
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<ElementId> for Target<'_> {
    fn from(element: ElementId) -> Self {
        Self::Element(element)
    }
}

impl From<[f32; 2]> for Target<'_> {
    fn from(position: [f32; 2]) -> Self {
        Self::Point(position)
    }
}

impl Target<'_> {
    fn element(self, ui: &Ui) -> Result<ElementId> {
        match self {
            Self::Name(name) => ui.find(name),
            Self::Element(element) => Ok(element),
            Self::Point(position) => Ok(ui.pick(position).unwrap_or(ui.root())),
        }
    }
}

/// A panel under test, which it dereferences to.
///
/// Input goes through real hit testing, and one frame runs after each step. Time stands still except in
/// [`wait`](Self::wait) and [`frame`](Self::frame). A step that feeds input returns whether the UI took it.
///
/// ```
/// use uitk::{Bundle, Harness, Panel, event::Clicked};
///
/// let mut panel = Panel::new(Bundle::default());
/// let root = panel.root();
/// panel.edit(root)?.add_new("Button")?.set_name("play").set_text("Play");
///
/// let mut harness = Harness::new(panel);
/// harness.click("play")?;
/// assert_eq!(harness.drain::<Clicked>().len(), 1);
/// # Ok::<(), uitk::Error>(())
/// ```
pub struct Harness<Game = ()> {
    /// The panel.
    pub panel: Panel<Game>,
    /// What its handlers are lent.
    pub game: Game,
    /// What the latest frame did.
    pub last_frame: Frame,
    /// In UI pixels.
    mouse: [f32; 2],
}

impl Harness {
    /// Takes a panel whose handlers need no state, and runs a frame.
    pub fn new(panel: Panel) -> Self {
        Self::with_game(panel, ())
    }
}

impl<Game> Harness<Game> {
    /// Takes a panel and the state for its handlers, and runs a frame.
    pub fn with_game(mut panel: Panel<Game>, mut game: Game) -> Self {
        let last_frame = panel.update_with(Duration::ZERO, &mut game);
        Self { panel, game, last_frame, mouse: [-1.0; 2] }
    }

    /// Runs one frame, `elapsed` after the last.
    pub fn frame(&mut self, elapsed: Duration) -> Frame {
        self.last_frame = self.panel.update_with(elapsed, &mut self.game);
        self.last_frame
    }

    /// Lets time pass, at 60 frames a second while anything is going on.
    pub fn wait(&mut self, mut time: Duration) {
        let mut step = FRAME_TIME.min(time);
        loop {
            let frame = self.frame(step);
            time -= step;
            if time.is_zero() {
                return;
            }
            let is_busy = frame.needs_update || frame.needs_redraw;
            step = if is_busy { Duration::ZERO } else { frame.next_timer.unwrap_or(time) };
            step = step.max(FRAME_TIME).min(time);
        }
    }

    /// Feeds any input, as a host does.
    pub fn input(&mut self, input: Input) -> bool {
        let is_taken = self.feed(input);
        self.finish(is_taken)
    }

    /// Where the mouse goes for a target: the middle of an element. It is an error if a pointer there would
    /// hit something else; to try it anyway, aim at the position.
    pub fn locate<'a>(&mut self, target: impl Into<Target<'a>>) -> Result<[f32; 2]> {
        let target = target.into();
        if let Target::Point(position) = target {
            return Ok(position);
        }
        self.panel.settle(&mut self.game);
        let element = self.get(target.element(self)?)?;
        let center = element.rect().center();
        let hit = self.pick(center);
        let common = hit.and_then(|hit| self.tree.common_ancestor(hit, element.id()));
        // A pointer passes through an element that ignores picking, to the control around it.
        let is_reached = common == Some(element.id()) || !element.is_pickable() && common == hit;
        let reason = match hit {
            _ if !element.is_displayed() => "it is not displayed".into(),
            Some(_) if is_reached => return Ok(center),
            Some(hit) => format!("a pointer at its middle hits {}", self.describe(hit)),
            None => "a pointer at its middle hits nothing".into(),
        };
        Err(Error::Unreachable { element: element.to_string(), reason })
    }

    /// Moves the mouse.
    pub fn hover<'a>(&mut self, target: impl Into<Target<'a>>) -> Result<bool> {
        let is_taken = self.move_mouse(target)?;
        Ok(self.finish(is_taken))
    }

    /// Moves the mouse, and holds its left button down.
    pub fn press<'a>(&mut self, target: impl Into<Target<'a>>) -> Result<bool> {
        self.move_mouse(target)?;
        Ok(self.input(self.left_button(Input::PointerDown)))
    }

    /// Lets go of the left button, where the mouse is.
    pub fn release(&mut self) -> bool {
        self.input(self.left_button(Input::PointerUp))
    }

    /// Presses and releases. With no wait between them, two clicks on one spot are a double click.
    pub fn click<'a>(&mut self, target: impl Into<Target<'a>>) -> Result<bool> {
        self.move_mouse(target)?;
        let is_taken = self.feed(self.left_button(Input::PointerDown));
        Ok(self.release() || is_taken)
    }

    /// Presses, moves in a few frames along a straight line, and releases.
    pub fn drag<'a>(&mut self, from: impl Into<Target<'a>>, to: impl Into<Target<'a>>) -> Result<bool> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        let is_taken = self.press(from)?;
        for step in 1..=DRAG_STEPS {
            let share = f32::from(step) / f32::from(DRAG_STEPS);
            self.hover(Vec2::from(from).lerp(to.into(), share).to_array())?;
        }
        Ok(self.release() || is_taken)
    }

    /// Moves the mouse, and turns the wheel by this many notches, across and down.
    pub fn scroll<'a>(&mut self, target: impl Into<Target<'a>>, notches: [f32; 2]) -> Result<bool> {
        self.move_mouse(target)?;
        Ok(self.input(Input::Wheel(notches.map(|notches| notches * LINES_PER_NOTCH))))
    }

    /// Gives focus as [`Ui::focus`] does. It is an error if nothing takes it.
    pub fn focus<'a>(&mut self, target: impl Into<Target<'a>>) -> Result {
        self.panel.settle(&mut self.game);
        let element = target.into().element(self)?;
        self.panel.focus(element)?;
        let is_taken = self.focused().is_some_and(|focused| {
            [Some(focused), Some(element)].contains(&self.tree.common_ancestor(focused, element))
        });
        self.frame(Duration::ZERO);
        let reason = "it cannot take focus".into();
        if is_taken { Ok(()) } else { Err(Error::Unreachable { element: self.describe(element), reason }) }
    }

    /// Presses and releases a key, written as for [`Key::parse_chord`]: `Enter`, `Shift+Tab`, `Ctrl+a`.
    pub fn key(&mut self, chord: &str) -> Result<bool> {
        let (modifiers, key) = Key::parse_chord(chord)?;
        let text = match key {
            Key::Character(_) if modifiers.intersects(!Modifiers::SHIFT) => None,
            Key::Character(character) if modifiers.is_empty() => Some(character.to_string()),
            Key::Character(character) => Some(character.to_uppercase().to_string()),
            _ => None,
        };
        let is_taken = self.strike(modifiers, key, text);
        Ok(self.finish(is_taken))
    }

    /// Types, with a keystroke for each character. A newline is Enter, and a tab is Tab.
    pub fn type_text(&mut self, text: &str) -> bool {
        let mut is_taken = false;
        for character in text.chars() {
            let modifiers = if character.is_uppercase() { Modifiers::SHIFT } else { Modifiers::empty() };
            is_taken |= match character {
                '\n' => self.strike(modifiers, Key::Enter, None),
                '\t' => self.strike(modifiers, Key::Tab, None),
                _ => self.strike(modifiers, Key::for_character(character), Some(character.into())),
            };
        }
        self.finish(is_taken)
    }

    /// Pushes a gamepad's stick or d-pad. Its buttons are [`Input::Submit`] and [`Input::Cancel`].
    pub fn nav(&mut self, direction: Direction) -> bool {
        self.input(Input::Navigate(direction))
    }

    fn feed(&mut self, input: Input) -> bool {
        self.panel.input_with(input, &mut self.game)
    }

    fn finish(&mut self, is_taken: bool) -> bool {
        self.frame(Duration::ZERO);
        is_taken
    }

    fn mouse_in_physical_pixels(&self) -> [f32; 2] {
        self.mouse.map(|coordinate| coordinate * self.scale())
    }

    fn left_button(&self, input: fn(PointerId, [f32; 2], PointerButton) -> Input) -> Input {
        input(PointerId::Mouse, self.mouse_in_physical_pixels(), PointerButton::Primary)
    }

    fn move_mouse<'a>(&mut self, target: impl Into<Target<'a>>) -> Result<bool> {
        self.mouse = self.locate(target)?;
        Ok(self.feed(Input::PointerMove(PointerId::Mouse, self.mouse_in_physical_pixels())))
    }

    fn strike(&mut self, modifiers: Modifiers, key: Key, text: Option<String>) -> bool {
        let held = self.modifiers;
        self.feed(Input::Modifiers(held | modifiers));
        let is_taken = self.feed(Input::KeyDown(key)) | text.is_some_and(|text| self.feed(Input::Text(text)));
        self.feed(Input::KeyUp(key));
        self.feed(Input::Modifiers(held));
        is_taken
    }
}

impl<Game> Deref for Harness<Game> {
    type Target = Panel<Game>;

    fn deref(&self) -> &Panel<Game> {
        &self.panel
    }
}

impl<Game> DerefMut for Harness<Game> {
    fn deref_mut(&mut self) -> &mut Panel<Game> {
        &mut self.panel
    }
}
