//! What the benchmark asks of a UI library.

mod blitz;
mod uitk;

pub use self::blitz::Blitz;
pub(crate) use self::uitk::UXML;
pub use self::uitk::Uitk;
use crate::peer::scenario::{Change, Scenario};
use crate::scene::Scene;

/// An element as the last frame left it.
#[derive(Clone, Debug, PartialEq)]
pub struct Appearance {
    /// The x, y, width and height of its border box in the viewport, after scrolling.
    pub rect: [f32; 4],
    /// Its background colour, in RGBA.
    pub background: [u8; 4],
    /// Its text and the text's colour, if it is a label.
    pub text: Option<(String, [u8; 4])>,
}

/// A library with the scene loaded. The scene is fixed, so any error in it is a bug, and panics.
pub trait Engine: Sized {
    /// The library's name.
    const NAME: &str;
    /// What a cold start begins with.
    type Input;
    /// A handle to an element.
    type Element: Copy;
    /// Differs between two frames if what they draw does.
    type Drawing: PartialEq;

    /// Does the work that comes before a cold start.
    fn prepare(scene: Scene) -> Self::Input;

    /// A new document, with its first frame done.
    fn load(input: &Self::Input) -> Self;

    /// Makes a change, then runs style and layout and builds the draw data.
    fn frame(&mut self, subject: Self::Element, change: &Change);

    /// The elements with a class, in document order.
    fn with_class(&self, class: &str) -> Vec<Self::Element>;

    /// Reads an element back.
    fn appearance(&self, element: Self::Element) -> Appearance;

    /// Stands for the last frame's draw data.
    fn drawing(&self) -> Self::Drawing;

    /// A new document that is ready for a scenario's first change, and the element that it changes.
    fn start(input: &Self::Input, scenario: &Scenario) -> (Self, Self::Element) {
        let mut engine = Self::load(input);
        let (class, position) = scenario.subject;
        let subject = engine.with_class(class)[position];
        // Whatever loading leaves for the second frame is not the scenario's cost.
        engine.frame(subject, &Change::Nothing);
        (engine, subject)
    }
}
