//! Layering values set from code, and running transitions, over a cached style.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;
use uitk_asset::{Change, InlineStyle, Property, PropertyType, Value};

use crate::ComputedStyle;
use crate::cascade::Cascade;
use crate::transition::{Moment, TRANSITION_PROPERTIES, Transitions};

/// What makes one element's style differ from the one that it shares. Most elements have none.
pub(crate) struct Overrides {
    pub base: Arc<ComputedStyle>,
    pub inline: InlineStyle,
    pub transitions: Transitions,
}

/// How an element's style changed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Difference {
    pub change: Change,
    /// Whether the children inherit something new.
    pub reaches_children: bool,
}

impl Difference {
    pub fn between(old: &ComputedStyle, new: &ComputedStyle) -> Self {
        let reaches_children = old.variables.address() != new.variables.address();
        let mut difference = Self { change: Change::empty(), reaches_children };
        old.for_each_difference(new, |property| difference.add(property));
        difference
    }

    #[inline]
    fn add(&mut self, property: Property) {
        self.change |= property.change();
        self.reaches_children |= property.is_inherited();
    }
}

impl Overrides {
    pub fn new(base: Arc<ComputedStyle>) -> Box<Self> {
        Box::new(Self { base, inline: InlineStyle::default(), transitions: Transitions::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.inline.values().is_empty() && self.transitions.is_empty()
    }

    /// Brings `computed` up to date in place, so that scrolling and animating allocate nothing.
    /// Without a `moment`, values jump instead of starting transitions.
    pub fn apply(
        &mut self,
        computed: &mut Arc<ComputedStyle>,
        cascade: Cascade,
        mut moment: Option<&mut Moment>,
    ) -> Difference {
        let mut properties = SmallVec::<[Property; 64]>::new();
        computed.for_each_difference(&self.base, |property| properties.push(property));
        for (property, _) in self.inline.values() {
            properties.push(*property);
            properties.extend_from_slice(property.counterparts());
        }
        properties.extend(self.transitions.properties());
        // The new style's transition lists govern the other changes, so they go first.
        properties
            .sort_unstable_by_key(|property| (!TRANSITION_PROPERTIES.contains(property), *property as u16));
        properties.dedup();

        let style = Arc::make_mut(computed);
        let mut difference = Difference::default();
        for property in properties {
            let shown = style.get(property);
            let mut value = self.target(property, cascade).into_owned();
            if let Some(moment) = &mut moment {
                value = self.transitions.steer(property, &shown, value, &style.behavior, moment);
            }
            if value != shown {
                style.values.set(property, &value);
                difference.add(property);
            }
        }
        if style.variables.address() != self.base.variables.address() {
            style.variables = self.base.variables.clone();
            difference.reaches_children = true;
        }
        // The children's cache keys hold this address, so like elements must come to share it.
        if !Arc::ptr_eq(&style.inherited, &self.base.inherited) && style.inherited == self.base.inherited {
            style.values.inherited = self.base.inherited.clone();
        }
        difference
    }

    /// The value that `property` has once its transition is over.
    fn target(&self, property: Property, cascade: Cascade) -> Cow<'_, Value> {
        if property == Property::Display
            && let Some(display) = self.inline.shown_display(&self.base).filter(|_| !self.base.is_reset)
        {
            return Cow::Owned(display.into_value());
        }
        // A value that holds NaN differs from itself, and so would never come to rest.
        let is_usable = |value: &&Value| property.accepts(value) && Value::eq(value, value);
        match self.inline.get(property).filter(is_usable).filter(|_| !self.base.is_reset) {
            Some(value) => cascade.compute(property, value),
            None => {
                let mut inline = self.inline.values().iter().filter(|_| !self.base.is_reset);
                Cow::Owned(match inline.find(|(other, _)| other.counterparts().contains(&property)) {
                    Some((_, value)) => cascade.reset_by(property, value),
                    None => self.base.get(property),
                })
            }
        }
    }
}
