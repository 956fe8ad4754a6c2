//! Layering over a cached style what only one element has: from the bottom, values set from code and those
//! that follow the element or its parent, then transitions, then animations.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;
use uitk_asset::{Change, Color, InlineStyle, Keyframes, Length, Needs, Property, PropertyType, Value};

use crate::ComputedStyle;
use crate::animation::Animations;
use crate::cascade::{Cascade, Own};
use crate::transition::{Lists, Moment, Timeline, Transitions};

/// What makes one element's style differ from the one that it shares. Most elements have none.
pub(crate) struct Overrides {
    pub base: Arc<ComputedStyle>,
    pub inline: InlineStyle,
    pub transitions: Transitions,
    pub animations: Animations,
    /// What each property that an animation has a say in would be without it. Transitions watch these, so that
    /// an animation never sets one off.
    underlying: Vec<(Property, Value)>,
    lists: Lists,
    /// Whether the element's font size is `1rem`.
    pub is_root: bool,
}

/// Why overrides are applied.
#[derive(Clone, Copy)]
pub(crate) enum Cause<'a> {
    /// Only the clock has moved.
    Time,
    /// Anything may have changed. These are the keyframes that the element's animations name.
    Edit(&'a [Arc<Keyframes>]),
}

/// How an element's style changed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Difference {
    pub change: Change,
    /// Whether the children inherit something new.
    pub reaches_children: bool,
    /// Whether any value differs, which a child can see through `inherit`.
    pub is_any: bool,
    pub is_in_display: bool,
    /// Whether `em` or `currentColor` stands for something new.
    pub is_in_own: bool,
}

impl Difference {
    pub fn between(old: &ComputedStyle, new: &ComputedStyle) -> Self {
        let reaches_children = old.variables.address() != new.variables.address()
            || old.root_font_size.to_bits() != new.root_font_size.to_bits();
        let mut difference = Self { reaches_children, ..Self::default() };
        old.for_each_difference(new, |property| difference.add(property));
        difference
    }

    #[inline]
    fn add(&mut self, property: Property) {
        self.change |= property.change();
        self.reaches_children |= property.is_inherited();
        self.is_any = true;
        self.is_in_display |= property == Property::Display;
        self.is_in_own |= Own::PROPERTIES.contains(&property);
    }

    #[inline]
    fn show(&mut self, style: &mut ComputedStyle, property: Property, value: &Value) {
        if style.values.set(property, value) {
            self.add(property);
        }
    }
}

impl Overrides {
    pub fn new(base: Arc<ComputedStyle>) -> Box<Self> {
        Box::new(Self {
            base,
            inline: InlineStyle::default(),
            transitions: Transitions::default(),
            animations: Animations::default(),
            underlying: Vec::new(),
            lists: Lists::default(),
            is_root: false,
        })
    }

    /// Whether no element can show `base` as it is.
    #[inline]
    pub fn are_needed_by(base: &ComputedStyle) -> bool {
        base.needs.contains(Needs::PARENT) || !base.behavior.animation_name.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.inline.values().is_empty()
            && self.transitions.is_empty()
            && !self.is_root
            && !Self::are_needed_by(&self.base)
    }

    /// Whether the element names an animation, or can come to.
    pub fn may_animate(&self) -> bool {
        Self::are_needed_by(&self.base) || self.inline.get(Property::AnimationName).is_some()
    }

    /// Brings `computed` up to date in place, so that scrolling and animating allocate nothing.
    pub fn apply(
        &mut self,
        computed: &mut Arc<ComputedStyle>,
        cascade: Cascade,
        moment: &mut Moment,
        cause: Cause,
    ) -> Difference {
        let style = Arc::make_mut(computed);
        let difference = match cause {
            Cause::Time if self.can_tick(style, moment.timeline) => self.sample(style, moment.timeline),
            _ => self.layer(style, Cascade { is_root: self.is_root, ..cascade }, moment, cause),
        };
        self.pass_down(style, difference)
    }

    /// Whether the values that are in motion are all that the clock changes.
    #[inline]
    pub fn can_tick(&self, style: &ComputedStyle, timeline: &Timeline) -> bool {
        // `em` or `currentColor` may stand for something that is in motion.
        let has_followers = style.needs.intersects(Own::NEEDS)
            && self.moving_properties().any(|property| Own::PROPERTIES.contains(&property));
        !has_followers && !self.transitions.has_ended(timeline.now)
    }

    /// Does what [`Self::apply`] does for [`Cause::Time`], if [`Self::can_tick`].
    #[inline]
    pub fn tick(&mut self, computed: &mut Arc<ComputedStyle>, timeline: &mut Timeline) -> Difference {
        let style = Arc::make_mut(computed);
        let difference = self.sample(style, timeline);
        if difference.reaches_children { self.pass_down(style, difference) } else { difference }
    }

    pub fn moving_properties(&self) -> impl Iterator<Item = Property> {
        self.transitions.properties().chain(self.underlying.iter().map(|(property, _)| *property))
    }

    fn sample(&mut self, style: &mut ComputedStyle, timeline: &mut Timeline) -> Difference {
        let Self { transitions, animations, underlying, lists, .. } = self;
        let mut difference = Difference::default();
        transitions.sample(timeline, lists, |property, value| {
            match underlying.iter_mut().find(|(covered, _)| *covered == property) {
                Some((_, below)) => *below = value.clone(),
                None => difference.show(style, property, value),
            }
        });
        for (property, below) in underlying {
            let show = |value: &Value| difference.show(style, *property, value);
            animations.with_value(*property, below, &mut timeline.curves, lists, show);
        }
        difference
    }

    /// Brings up to date what only the children read.
    fn pass_down(&self, style: &mut ComputedStyle, mut difference: Difference) -> Difference {
        if style.variables.address() != self.base.variables.address() {
            style.variables = self.base.variables.clone();
            difference.reaches_children = true;
        }
        let rem = if self.is_root { style.inherited.font_size.pixels() } else { self.base.root_font_size };
        difference.reaches_children |=
            std::mem::replace(&mut style.root_font_size, rem).to_bits() != rem.to_bits();
        // The children's cache keys hold this address, so like elements must come to share it.
        // An animation that only passes through the base would have to copy it again.
        if !Arc::ptr_eq(&style.inherited, &self.base.inherited)
            && !self.animations.is_running()
            && style.inherited == self.base.inherited
        {
            style.values.inherited = self.base.inherited.clone();
        }
        difference
    }

    fn layer(
        &mut self,
        style: &mut ComputedStyle,
        mut cascade: Cascade,
        moment: &mut Moment,
        cause: Cause,
    ) -> Difference {
        let mut properties = SmallVec::<[Property; 64]>::new();
        style.for_each_difference(&self.base, |property| properties.push(property));
        style.needs = self.base.needs;
        for (property, value) in self.inline.values() {
            properties.push(*property);
            properties.extend_from_slice(property.counterparts());
            style.needs |= value.needs(*property);
        }
        properties
            .extend(self.base.dependents().iter().chain(&self.underlying).map(|(property, _)| *property));
        properties.extend(self.transitions.properties());
        if style.needs.intersects(Own::NEEDS) || self.may_animate() {
            cascade.own = self.own_targets(&cascade);
        }

        // The new style's transition and animation lists govern the other changes, so they go first.
        let mut difference = Difference::default();
        properties.retain(|property| {
            if property.governs_motion() {
                difference.show(style, *property, &self.target(*property, &cascade));
            }
            !property.governs_motion()
        });
        if let Cause::Edit(keyframes) = cause {
            self.animations.update(&style.behavior, &self.base.variables, keyframes, &cascade, moment);
        }
        style.needs |= self.animations.needs;
        properties.extend(self.animations.properties());

        properties.sort_unstable_by_key(|property| (!Own::PROPERTIES.contains(property), *property as u16));
        properties.dedup();
        for property in properties {
            let value = self.next_value(property, style, &cascade, moment);
            difference.show(style, property, &value);
        }
        difference
    }

    fn next_value(
        &mut self,
        property: Property,
        style: &ComputedStyle,
        cascade: &Cascade,
        moment: &mut Moment,
    ) -> Value {
        let covered = self.underlying.iter().position(|(covered, _)| *covered == property);
        let shown =
            covered.map_or_else(|| style.get(property), |position| self.underlying.swap_remove(position).1);
        let mut value = self.target(property, cascade).into_owned();
        if !moment.is_first {
            value = self.transitions.steer(property, &shown, value, &style.behavior, moment, &mut self.lists);
        }

        // With no transition of its own, a value keeps up with the font size and the colour as they move.
        let own = Own::of(&style.inherited);
        let follows = style.needs.intersects(Own::NEEDS)
            && own != cascade.own
            && !Own::PROPERTIES.contains(&property)
            && self.transitions.properties().all(|running| running != property);
        let followed = follows.then(|| self.target(property, &Cascade { own, ..*cascade }).into_owned());
        if !follows && self.animations.properties().all(|animated| animated != property) {
            return value;
        }
        let below = followed.unwrap_or_else(|| value.clone());
        self.underlying.push((property, value));
        self.animations.with_value(
            property,
            &below,
            &mut moment.timeline.curves,
            &mut self.lists,
            Value::clone,
        )
    }

    fn own_targets(&self, cascade: &Cascade) -> Own {
        let [font_size, color] = Own::PROPERTIES.map(|property| self.target(property, cascade));
        Own {
            font_size: Length::from_value(&font_size).map_or(0.0, Length::pixels),
            color: Color::from_value(&color).unwrap_or_default(),
        }
    }

    /// The value that `property` has without animations, once its transition is over.
    pub fn target(&self, property: Property, cascade: &Cascade) -> Cow<'_, Value> {
        if property == Property::Display
            && let Some(display) = self.inline.shown_display(&self.base).filter(|_| !self.base.is_reset)
        {
            return Cow::Owned(display.into_value());
        }
        let inline = if self.base.is_reset { &[] } else { self.inline.values() };
        // A value that holds NaN differs from itself, and so would never come to rest.
        let is_usable = |value: &Value| property.accepts(value) && Value::eq(value, value);
        if let Some((_, value)) = inline.iter().find(|(set, value)| *set == property && is_usable(value)) {
            return cascade.compute(property, value);
        }
        let resets =
            |other: Property, value| other.counterparts().contains(&property) && other.accepts(value);
        if let Some((_, value)) = inline.iter().find(|(other, value)| resets(*other, value)) {
            return Cow::Owned(cascade.compute(property, &property.reset_by(value)).into_owned());
        }
        let differs_here = |value: &Value| match value.needs(property) {
            Needs::PARENT => true,
            needs => {
                needs.intersects(Own::NEEDS)
                    && (cascade.is_root || cascade.own != Own::of(&self.base.inherited))
            }
        };
        match self
            .base
            .dependents()
            .iter()
            .find(|(dependent, value)| *dependent == property && differs_here(value))
        {
            Some((_, value)) => cascade.compute(property, value),
            None => Cow::Owned(self.base.get(property)),
        }
    }
}
