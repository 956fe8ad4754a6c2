//! The style pass's state, and the edits that make it stale.

use std::sync::Arc;
use std::time::Duration;

use smallvec::SmallVec;
use uitk_asset::{Change, Declaration, Declarations, Font, InlineStyle, Name, Needs, Rule, Selector, Token};

use crate::cache::StyleCache;
use crate::cascade::{Cascade, Own};
use crate::element::{Stale, StyledElement};
use crate::matching::{Key, KeySet, Matcher, Matching, Memo, Reach, SheetLibrary, Trigger};
use crate::overrides::Overrides;
use crate::siblings::SiblingChanges;
use crate::transition::Timeline;
use crate::viewport::Viewport;
use crate::{AnimationEvent, ComputedStyle, Identity, States, StyleTree, TransitionEvent};

/// The styles of one panel's elements.
pub struct StylePass {
    pub(crate) elements: Vec<StyledElement>,
    /// The elements that an edit has marked.
    pub(crate) marked: Vec<Marked>,
    pub(crate) sibling_changes: SiblingChanges,
    pub(crate) library: SheetLibrary,
    pub(crate) matcher: Matcher,
    pub(crate) cache: StyleCache,
    pub(crate) timeline: Timeline,
    pub(crate) viewport: Viewport,
    /// At least what the elements' overrides depend on.
    pub(crate) needs: Needs,
    pub(crate) initial: Arc<ComputedStyle>,
    /// What the root inherits: the built-in font, so that text shows without a theme.
    pub(crate) above_root: Arc<ComputedStyle>,
    /// The work done since the caller last reset this.
    pub counters: StyleCounters,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Marked {
    /// Filled in when the pass runs.
    pub depth: u32,
    pub element: u32,
}

/// Counts of the style pass's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StyleCounters {
    /// Elements matched against the sheets.
    pub matched: usize,
    /// Siblings that were counted, searched or marked.
    pub siblings_visited: usize,
    /// Styles found in the cache.
    pub cache_hits: usize,
    /// Styles resolved.
    pub cache_misses: usize,
}

/// An element whose style changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Restyled {
    /// The element's slot.
    pub element: usize,
    /// What that makes stale.
    pub change: Change,
    /// Whether the custom properties declared on the element may have changed.
    pub custom_properties: bool,
}

impl Default for StylePass {
    fn default() -> Self {
        let initial = ComputedStyle::default();
        let mut above_root =
            ComputedStyle { root_font_size: initial.inherited.font_size.pixels(), ..initial.clone() };
        Arc::make_mut(&mut above_root.values.inherited).font = Font::DEFAULT.into();
        Self {
            elements: Vec::new(),
            marked: Vec::new(),
            sibling_changes: SiblingChanges::default(),
            library: SheetLibrary::default(),
            matcher: Matcher::default(),
            cache: StyleCache::default(),
            timeline: Timeline::default(),
            viewport: Viewport::default(),
            needs: Needs::empty(),
            initial: Arc::new(initial),
            above_root: Arc::new(above_root),
            counters: StyleCounters::default(),
        }
    }
}

impl StylePass {
    /// Makes room for `additional` more slots.
    pub fn reserve(&mut self, additional: usize) {
        self.elements.reserve(additional);
    }

    /// Starts an element in a slot that is free or the next new one. Until it is attached and the pass has
    /// run, its style is the initial one.
    pub fn create(&mut self, element: usize, identity: Identity, style_attribute: Option<Declarations>) {
        let fresh = StyledElement {
            identity,
            sheets: Vec::new(),
            style_attribute,
            stale: Stale::empty(),
            stale_descendants: KeySet::EMPTY,
            rules: None,
            defines_variables: false,
            has_heirs: false,
            computed: self.initial.clone(),
            overrides: None,
        };
        match self.elements.get_mut(element) {
            Some(slot) => *slot = fresh,
            None => self.elements.push(fresh),
        }
    }

    /// Releases what a removed element held, so that the cache can drop its style.
    pub fn free(&mut self, element: usize) {
        self.leave_panel(element);
        self.create(element, Identity::new(self.elements[element].identity.type_name.clone()), None);
    }

    /// Says that `element`, with its descendants, has a new parent.
    pub fn attach(&mut self, element: usize) {
        self.mark(element, Stale::RULES | Stale::BASE, KeySet::ALL);
    }

    /// Says that this one element has left the panel. Its transitions and animations are cancelled, and no
    /// transition starts at its first pass after it returns.
    pub fn leave_panel(&mut self, element: usize) {
        let styled = &mut self.elements[element];
        styled.rules = None;
        if let Some(overrides) = &mut styled.overrides {
            overrides.transitions.cancel_all(element, &mut self.timeline);
            overrides.animations.cancel_from(0, element, &mut self.timeline);
        }
    }

    /// What selectors see of the element.
    #[inline]
    pub fn identity(&self, element: usize) -> &Identity {
        &self.elements[element].identity
    }

    /// The element's style as of the last pass.
    #[inline]
    pub fn computed(&self, element: usize) -> &ComputedStyle {
        &self.elements[element].computed
    }

    /// Adds or removes a class.
    pub fn set_class(&mut self, element: usize, class: &Name, is_present: bool) {
        let classes = &mut self.elements[element].identity.classes;
        match (classes.iter().position(|held| held == class), is_present) {
            (None, true) => classes.push(class.clone()),
            (Some(position), false) => drop(classes.remove(position)),
            _ => return,
        }
        self.affect(element, self.library.invalidation.effect_of_key(Key::of_class(class)));
    }

    /// Renames an element.
    pub fn set_name(&mut self, element: usize, name: Option<Name>) {
        let old = std::mem::replace(&mut self.elements[element].identity.name, name.clone());
        if old != name {
            for changed in old.iter().chain(&name) {
                self.affect(element, self.library.invalidation.effect_of_key(Key::of_name(changed)));
            }
        }
    }

    /// Sets or clears states.
    pub fn set_states(&mut self, element: usize, states: States, are_set: bool) {
        let identity = &mut self.elements[element].identity;
        let old = identity.states;
        identity.states.set(states, are_set);
        let changed = old ^ identity.states;
        self.trigger(element, changed.iter().map(Trigger::State));
    }

    /// Has the element styled as if it had these states as well as its own.
    pub fn force_states(&mut self, element: usize, states: States) {
        let identity = &mut self.elements[element].identity;
        let changed = std::mem::replace(&mut identity.forced_states, states) ^ states;
        self.trigger(element, changed.iter().map(Trigger::State));
    }

    /// The element's `style` attribute, with what has been appended to it.
    pub fn style_attribute(&self, element: usize) -> Option<&Declarations> {
        self.elements[element].style_attribute.as_ref()
    }

    /// Replaces the element's `style` attribute.
    pub fn set_style_attribute(&mut self, element: usize, declarations: Option<Declarations>) {
        self.elements[element].style_attribute = declarations;
        self.rematch(element, Reach { itself: true, descendants: KeySet::EMPTY });
    }

    /// Adds declarations to the end of the element's `style` attribute.
    pub fn append_declarations(&mut self, element: usize, declarations: &[Declaration]) {
        let old = self.elements[element].style_attribute.as_deref().unwrap_or_default();
        let kept = old.iter().filter(|earlier| !declarations.iter().any(|later| later.replaces(earlier)));
        let new: Declarations = kept.chain(declarations).cloned().collect();
        if *new != *old {
            self.set_style_attribute(element, Some(new));
        }
    }

    /// The values that code has set on the element, if it ever has.
    pub fn inline_style(&self, element: usize) -> Option<&InlineStyle> {
        self.elements[element].overrides.as_ref().map(|overrides| &overrides.inline)
    }

    /// The values that code has set on the element, to be changed.
    pub fn inline_style_mut(&mut self, element: usize) -> &mut InlineStyle {
        &mut self.overrides_mut(element).inline
    }

    pub(crate) fn overrides_mut(&mut self, element: usize) -> &mut Overrides {
        self.mark(element, Stale::OVERRIDES, KeySet::EMPTY);
        let StyledElement { overrides, computed, .. } = &mut self.elements[element];
        overrides.get_or_insert_with(|| Overrides::new(computed.clone()))
    }

    /// The value of a custom property that a rule declares on the element itself, as controls read them.
    pub fn custom_property(&self, element: usize, name: &str) -> Option<SmallVec<[Token; 4]>> {
        let styled = &self.elements[element];
        let rules = styled.rules.as_ref().filter(|rules| rules.defines_variables)?;
        let value =
            rules.declarations.iter().flat_map(|rule| rule.iter()).rev().find_map(|item| match item {
                Declaration::Custom(declared, value) if declared == name => Some(value),
                _ => None,
            })?;
        let style = &styled.computed;
        let cascade =
            Cascade { own: Own::of(&style.inherited), ..Cascade::new(style, style, &self.viewport) };
        Some(cascade.surroundings().compute(&style.variables.substitute(value)?)?.into_iter().collect())
    }

    /// A test of whether `selector` matches an element, where `:root` is `root` and `&` refers to `rules`.
    pub fn selector_test<'a, Tree: StyleTree>(
        &'a self,
        selector: &'a Selector,
        rules: &'a [Rule],
        root: usize,
    ) -> impl FnMut(usize, &Tree) -> bool {
        let is_sound = selector.depth(|rule| rules.get(rule as usize).map(|_| 0)).is_some();
        let (elements, mut memo) = (&self.elements[..], Memo::default());
        move |element, tree| {
            is_sound
                && Matching { tree, elements, rules, memo: &mut memo }.matches(
                    selector,
                    element,
                    element == root,
                )
        }
    }

    /// Moves the clock of transitions and animations. The next pass shows their new values.
    pub fn advance(&mut self, elapsed: Duration) {
        let mut animated = self.timeline.advance(elapsed);
        animated.retain(|&element| {
            let Some(Overrides { transitions, animations, .. }) =
                self.elements[element].overrides.as_deref_mut()
            else {
                return false;
            };
            let was_running = !transitions.is_empty() || animations.is_running();
            animations.tick(element, &mut self.timeline);
            let is_running = transitions.tick(element, &mut self.timeline) || animations.is_running();
            if was_running {
                self.mark(element, Stale::TIME, KeySet::EMPTY);
            }
            is_running
        });
        self.timeline.animated = animated;
    }

    /// Says that the frame is over. A transition that starts from now on counts from the next advance.
    pub fn end_frame(&mut self) {
        self.timeline.is_between_frames = true;
    }

    /// Whether a transition or an animation is running, so that time passing changes styles.
    pub fn is_animating(&self) -> bool {
        !self.timeline.animated.is_empty()
    }

    /// Takes the oldest event of a transition.
    pub fn next_transition_event(&mut self) -> Option<TransitionEvent> {
        self.timeline.events.pop_front()
    }

    /// Takes the oldest event of an animation.
    pub fn next_animation_event(&mut self) -> Option<AnimationEvent> {
        self.timeline.animation_events.pop_front()
    }

    /// Whether the next pass has anything to do.
    #[inline]
    pub fn is_dirty(&self) -> bool {
        !self.marked.is_empty() || !self.sibling_changes.is_empty()
    }

    pub(crate) fn rematch(&mut self, element: usize, reach: Reach) {
        // An element that has no rules yet is matched, with its descendants, when it is attached.
        if reach != Reach::default() && self.elements[element].rules.is_some() {
            self.mark(element, if reach.itself { Stale::RULES } else { Stale::empty() }, reach.descendants);
        }
    }

    pub(crate) fn mark(&mut self, element: usize, stale: Stale, descendants: KeySet) {
        let styled = &mut self.elements[element];
        if !styled.stale.contains(Stale::LISTED) {
            self.marked.push(Marked { depth: 0, element: element as u32 });
        }
        styled.stale |= stale | Stale::LISTED;
        styled.stale_descendants = styled.stale_descendants.union(descendants);
    }
}
