//! Style sheets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Component, Dialect, FontFace, Keyframes, MediaCondition, MediaPlace, Name, Property, PropertyName,
    Selector, Token, Value,
};

/// An imported `.uss` or `.tss` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StyleSheet {
    /// Whether it, and all that it imports, ranks below ordinary sheets.
    pub is_theme: bool,
    /// The names of the sheets that it imports, in order.
    pub imports: Vec<Name>,
    /// Its own rules, in order. A nested rule comes after the one around it.
    pub rules: Vec<Rule>,
    /// The conditions of its `@media` rules and imports, in order.
    pub media: Vec<MediaCondition>,
    /// Its own `@font-face` rules, in order.
    pub font_faces: Vec<FontFace>,
    /// Its own `@keyframes` rules, in order.
    pub keyframes: Vec<Arc<Keyframes>>,
}

impl StyleSheet {
    /// The name of the built-in theme, which no bundle has to hold.
    pub const DEFAULT_THEME: &str = "unity-theme://default";

    /// The condition with this index and those around it, the outermost first.
    #[doc(hidden)]
    pub fn conditions(&self, media: Option<u32>) -> Vec<&MediaCondition> {
        let find = |media: Option<u32>| self.media.get(media? as usize);
        let path = std::iter::successors(find(media), |inner| find(inner.outer()));
        let mut conditions: Vec<_> = path.take(self.media.len()).collect();
        conditions.reverse();
        conditions
    }

    fn validate_references(&self) -> Option<()> {
        for (position, condition) in (0..).zip(&self.media) {
            match condition.place {
                MediaPlace::Block(Some(outer)) if outer >= position => return None,
                MediaPlace::Import(import) if import as usize >= self.imports.len() => return None,
                _ => {}
            }
        }
        let places = (self.rules.iter().map(|rule| rule.media))
            .chain(self.keyframes.iter().map(|keyframes| keyframes.media))
            .chain(self.font_faces.iter().map(|face| face.media));
        places.flatten().all(|media| (media as usize) < self.media.len()).then_some(())?;
        let mut depths: Vec<u32> = Vec::with_capacity(self.rules.len());
        for rule in &self.rules {
            let depth = |selector: &Selector| selector.depth(|outer| depths.get(outer as usize).copied());
            depths.push(rule.selectors.iter().try_fold(0, |deepest, next| Some(depth(next)?.max(deepest)))?);
        }
        Some(())
    }

    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        self.validate_references()
            .ok_or("a selector or media condition is too deep, or refers to nothing")?;
        for keyframes in &self.keyframes {
            // Comparing bits also refuses NaN and negative offsets.
            if keyframes.frames.iter().any(|frame| frame.offset.to_bits() > 1.0_f32.to_bits()) {
                return Err("keyframes lie outside their animation");
            }
            keyframes.frames.iter().try_for_each(|frame| validate_declarations(&frame.declarations))?;
        }
        self.rules.iter().try_for_each(|rule| validate_declarations(&rule.declarations))
    }
}

/// Selectors, and what they set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// Each matches on its own, with its own specificity.
    pub selectors: Vec<Selector>,
    /// What the rule sets.
    pub declarations: Declarations,
    /// The innermost `@media` around it, as an index into [`StyleSheet::media`].
    pub media: Option<u32>,
    /// The line of the source file on which the rule starts, from 1.
    pub line: u32,
}

impl Rule {
    /// Whether a selector has `&`.
    #[doc(hidden)]
    pub fn refers_to_outer(&self) -> bool {
        self.selectors
            .iter()
            .flat_map(Selector::all_components)
            .any(|part| matches!(part, Component::Parent { .. }))
    }
}

/// The inside of a rule or of a `style` attribute, in order.
pub type Declarations = Arc<[Declaration]>;

/// One thing that a rule sets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Declaration {
    /// A longhand, read at import. Shorthands are already expanded.
    Value(Property, Value),
    /// A value that holds `var()`, read in its sheet's dialect when the element's variables are known.
    Deferred(PropertyName, Arc<[Token]>, Dialect),
    /// A custom property. The name includes its dashes.
    Custom(Name, Arc<[Token]>),
    /// `all: initial`. In Unity it wins over every other declaration on the element.
    AllInitial,
}

impl Declaration {
    /// Whether it sets the same thing as `earlier`, which then has no effect.
    #[doc(hidden)]
    pub fn replaces(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Value(a, _), Self::Value(b, _)) => a == b,
            (Self::Deferred(a, ..), Self::Deferred(b, ..)) => a == b,
            (Self::Custom(a, _), Self::Custom(b, _)) => a == b,
            _ => self == earlier,
        }
    }
}

pub(crate) fn validate_declarations(declarations: &[Declaration]) -> Result<(), &'static str> {
    let is_mistyped = |declaration: &Declaration| match declaration {
        Declaration::Value(property, value) => !property.accepts(value),
        _ => false,
    };
    if declarations.iter().any(is_mistyped) { Err("a value is not of its property's type") } else { Ok(()) }
}
