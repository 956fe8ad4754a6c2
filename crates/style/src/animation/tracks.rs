//! An animation's keyframes, with their values worked out for one element.

use std::sync::Arc;

use uitk_asset::{Animation, Keyframes, Needs, Property, PropertyType, TimingFunction, Value, Visibility};

use super::timing::Progress;
use crate::cascade::{Cascade, for_each_longhand};
use crate::transition::Lists;
use crate::transition::easing::{self, Curves};
use crate::transition::interpolate::{Mix, interpolate};
use crate::variables::Variables;

#[derive(PartialEq)]
struct Stop {
    property: Property,
    offset: f32,
    /// The place in the source, since the later of two at one offset wins.
    order: u32,
    value: Value,
    /// The curve up to the next stop.
    easing: TimingFunction,
}

impl Stop {
    fn key(&self) -> u64 {
        key(self.property, self.offset)
    }
}

/// Offsets are not negative, so their bits are in their order.
fn key(property: Property, offset: f32) -> u64 {
    (property as u64) << 32 | u64::from(offset.abs().to_bits())
}

#[derive(Default, PartialEq)]
pub(super) struct Tracks {
    /// By property, and then by offset.
    stops: Vec<Stop>,
    /// The curve of the properties that `from` leaves out.
    easing: TimingFunction,
}

impl Tracks {
    /// Reads `keyframes` afresh into the room that it has. Returns what their values depend on.
    pub fn resolve(
        &mut self,
        keyframes: &Keyframes,
        easing: TimingFunction,
        variables: &Variables,
        cascade: &Cascade,
    ) -> Needs {
        let mut needs = Needs::empty();
        let easing = easing::in_keyframes(easing);
        self.stops.clear();
        self.easing = easing;
        for frame in &keyframes.frames {
            let (first, mut own_easing) = (self.stops.len(), easing);
            for_each_longhand(frame.declarations.iter(), variables, |property, value| match value {
                Value::Easings(list) if property == Property::AnimationTimingFunction => {
                    own_easing = easing::in_keyframes(list.cycled(0))
                }
                _ if property.governs_motion() => {}
                _ => {
                    needs |= value.needs(property);
                    let (order, value) =
                        (self.stops.len() as u32, cascade.compute(property, value).into_owned());
                    self.stops.push(Stop { property, offset: frame.offset, order, value, easing });
                }
            });
            if frame.offset == 0.0 {
                self.easing = own_easing;
            }
            self.stops[first..].iter_mut().for_each(|stop| stop.easing = own_easing);
        }
        self.stops.sort_unstable_by_key(|stop| (stop.key(), !stop.order));
        self.stops.dedup_by_key(|stop| (stop.property, stop.offset));
        needs
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.stops.chunk_by(|a, b| a.property == b.property).map(|track| track[0].property)
    }

    /// Where `property` stands, if the keyframes set it. `underlying` stands in for a missing `from` or `to`.
    #[inline(always)]
    pub fn position<'a>(
        &'a self,
        property: Property,
        progress: Progress,
        underlying: &'a Value,
        curves: &mut Curves,
    ) -> Option<Position<'a>> {
        // The last keyframe starts no interval: a step that ends there is still the previous one's.
        let reached = key(property, (progress.offset as f32).min(1f32.next_down()));
        let (passed, ahead) = self.stops.split_at(self.stops.partition_point(|stop| stop.key() <= reached));
        let is_own = |stop: &&Stop| stop.property == property;
        let (last, next) = (passed.last().filter(is_own), ahead.first().filter(is_own));
        last.or(next)?;
        let (start, from, easing) =
            last.map_or((0.0, underlying, &self.easing), |stop| (stop.offset, &stop.value, &stop.easing));
        let (end, to) = next.map_or((1.0, underlying), |stop| (stop.offset, &stop.value));
        let within = (progress.offset as f32 - start) / (end - start);
        let progress = curves.ease(easing, within.into(), progress.is_short_of_step) as f32;
        Some(Position { property, from, to, progress })
    }
}

/// Lets like elements share their tracks, which keeps those in the processor's cache.
#[derive(Default)]
pub(crate) struct SharedTracks {
    /// Where tracks are resolved.
    pub(super) draft: Tracks,
    latest: [Arc<Tracks>; 4],
    empty: Arc<Tracks>,
}

impl SharedTracks {
    /// Makes `held` equal to the draft.
    pub(super) fn adopt(&mut self, held: &mut Arc<Tracks>) {
        if **held == self.draft {
            return;
        }
        if let Some(like) = self.latest.iter().find(|tracks| ***tracks == self.draft) {
            *held = like.clone();
        } else if let Some(own) = Arc::get_mut(held) {
            std::mem::swap(own, &mut self.draft);
        } else {
            let is_first = Arc::ptr_eq(held, &self.empty);
            *held = Arc::new(std::mem::take(&mut self.draft));
            // Tracks that change again are an element's own, and are then rewritten in place.
            if is_first {
                self.latest.rotate_right(1);
                self.latest[0] = held.clone();
            }
        }
    }

    /// What an animation holds until its first tracks are adopted.
    pub(super) fn placeholder(&self) -> Arc<Tracks> {
        self.empty.clone()
    }
}

/// A point on the way from one stop to the next.
pub(super) struct Position<'a> {
    property: Property,
    from: &'a Value,
    to: &'a Value,
    progress: f32,
}

impl Position<'_> {
    #[inline]
    pub fn with_value<T>(self, lists: &mut Lists, take: impl FnOnce(&Value) -> T) -> T {
        let Self { property, from, to, progress } = self;
        let mut smooth = match property {
            // Unlike Unity's transitions, keyframes also move what only steps there, such as a background's position.
            _ if property.animation() == Animation::Never => None,
            _ if progress == 0.0 || progress == 1.0 => None,
            Property::Visibility if from != to && (0.0..1.0).contains(&progress) => {
                Some(Visibility::Visible.into_value())
            }
            _ => interpolate(from, to, Mix::premultiplied(progress), lists),
        };
        let value = smooth.get_or_insert_with(|| if progress < 0.5 { from.clone() } else { to.clone() });
        property.clamp(value);
        take(value)
    }
}
