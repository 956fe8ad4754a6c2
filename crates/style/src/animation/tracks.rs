//! An animation's keyframes, with their values worked out for one element.

use uitk_asset::{Animation, Keyframes, Needs, Property, PropertyType, TimingFunction, Value, Visibility};

use super::timing::Progress;
use crate::cascade::{Cascade, for_each_longhand};
use crate::transition::{easing, interpolate};
use crate::variables::Variables;

struct Stop {
    property: Property,
    offset: f32,
    /// The place in the source, since the later of two at one offset wins.
    order: u32,
    value: Value,
    /// The curve up to the next stop.
    easing: TimingFunction,
}

#[derive(Default)]
pub(super) struct Tracks {
    /// By property, and then by offset.
    stops: Vec<Stop>,
    /// The curve of the properties that `from` leaves out.
    easing: TimingFunction,
    /// The last answer of a curve, which the next property most likely asks for again.
    eased: Option<((TimingFunction, f64, bool), f32)>,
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
        self.stops.clear();
        self.easing = easing;
        for frame in &keyframes.frames {
            let (first, mut own_easing) = (self.stops.len(), easing);
            for_each_longhand(frame.declarations.iter(), variables, |property, value| match value {
                Value::Easings(list) if property == Property::AnimationTimingFunction => {
                    own_easing = list.cycled(0)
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
        // Offsets are not negative, so their bits are in their order.
        self.stops.sort_unstable_by_key(|stop| (stop.property as u16, stop.offset.to_bits(), !stop.order));
        self.stops.dedup_by_key(|stop| (stop.property, stop.offset));
        needs
    }

    pub fn properties(&self) -> impl Iterator<Item = Property> {
        self.stops.chunk_by(|a, b| a.property == b.property).map(|track| track[0].property)
    }

    /// The value of `property`, if the keyframes set it. `underlying` stands in for a missing `from` or `to`.
    pub fn sample(&mut self, property: Property, progress: Progress, underlying: &Value) -> Option<Value> {
        let track =
            &self.stops[self.stops.partition_point(|stop| (stop.property as u16) < property as u16)..];
        let track = &track[..track.partition_point(|stop| stop.property == property)];
        if track.is_empty() {
            return None;
        }
        // The last keyframe starts no interval: a step that ends there is still the previous one's.
        let next = track.partition_point(|stop| stop.offset <= progress.offset as f32 && stop.offset < 1.0);
        let (start, from, easing) = match track[..next].last() {
            Some(stop) => (stop.offset, &stop.value, stop.easing),
            None => (0.0, underlying, self.easing),
        };
        let (end, to) = track.get(next).map_or((1.0, underlying), |stop| (stop.offset, &stop.value));

        let within = (progress.offset as f32 - start) / (end - start);
        let question = (easing, f64::from(within), progress.is_short_of_step);
        let eased = match self.eased {
            Some((asked, eased)) if asked == question => eased,
            _ => easing::ease_keyframe(easing, question.1, question.2) as f32,
        };
        self.eased = Some((question, eased));
        Some(between(property, from, to, eased))
    }
}

fn between(property: Property, from: &Value, to: &Value, progress: f32) -> Value {
    let smooth = match (from, to) {
        // Unlike Unity's transitions, keyframes also move what only steps there, such as a background's position.
        _ if property.animation() == Animation::Never => None,
        _ if progress == 0.0 || progress == 1.0 => None,
        (Value::Color(from), Value::Color(to)) => {
            Some(Value::Color(interpolate::premultiplied(*from, *to, progress)))
        }
        (Value::OutlineColor(from), Value::OutlineColor(to)) => from
            .0
            .zip(to.0)
            .map(|(from, to)| Value::OutlineColor(interpolate::premultiplied(from, to, progress).into())),
        _ if property == Property::Visibility && from != to && (0.0..1.0).contains(&progress) => {
            Some(Visibility::Visible.into_value())
        }
        _ => interpolate::interpolate(from, to, progress),
    };
    let mut value = smooth.unwrap_or_else(|| if progress < 0.5 { from.clone() } else { to.clone() });
    property.clamp(&mut value);
    value
}
