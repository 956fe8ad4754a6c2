//! Values that a background has one of for each layer.

use std::fmt;
use std::ops::Deref;

use super::list::write_list;
use super::reader::{Grammar, Reader};
use crate::{
    AssetRef, BackgroundPosition, BackgroundRepeat, BackgroundSize, ImageFit, List, Name, PropertyType,
    StyleGradient, StyleImage, Value,
};

/// One or more values, from the top layer down. A single value converts to it, and so does an array.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers<T>(Repr<T>);

/// Nearly every background has one layer, which takes no allocation and is stored as Unity's value is.
#[derive(Clone, Debug, PartialEq)]
enum Repr<T> {
    One(T),
    /// At least two.
    Several(List<T>),
}

impl<T: Clone> Layers<T> {
    /// The value for a layer. As in CSS, a list that is too short repeats.
    #[inline]
    pub fn of_layer(&self, layer: usize) -> &T {
        match &self.0 {
            Repr::One(value) => value,
            Repr::Several(values) => &values[layer % values.len()],
        }
    }

    /// Nothing if there are no values.
    pub fn new(values: List<T>) -> Option<Self> {
        match &*values {
            [] => None,
            [only] => Some(only.clone().into()),
            _ => Some(Self(Repr::Several(values))),
        }
    }

    fn read(reader: &mut Reader, item: fn(&mut Reader) -> Option<T>) -> Option<Self> {
        let several = reader.extended(|reader| List::read(reader, item).and_then(Self::new));
        several.or_else(|| item(reader).map(Self::from))
    }
}

impl<T> Deref for Layers<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Repr::One(value) => std::slice::from_ref(value),
            Repr::Several(values) => values,
        }
    }
}

impl<T: Default> Default for Layers<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> From<T> for Layers<T> {
    fn from(value: T) -> Self {
        Self(Repr::One(value))
    }
}

impl<T: Clone, const N: usize> From<[T; N]> for Layers<T> {
    fn from(values: [T; N]) -> Self {
        const { assert!(N > 0, "a background has at least one layer") };
        Self::new(values.into_iter().collect()).expect("there is a value")
    }
}

impl<T: fmt::Display> fmt::Display for Layers<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, self, ", ")
    }
}

macro_rules! layered {
    ($($type:ident as $several:ident { $($name:ident $syntax:literal,)* })*) => {$(
        impl Layers<$type> {$(
            pub(crate) const $name: Grammar<Self> =
                Grammar { syntax: $syntax, read: |reader| Self::read(reader, $type::$name.read) };
        )*}

        impl PropertyType for Layers<$type> {
            fn into_value(self) -> Value {
                match self.0 {
                    Repr::One(value) => value.into_value(),
                    Repr::Several(values) => Value::$several(values),
                }
            }

            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    Value::$several(values) => Self::new(values.clone()),
                    _ => $type::from_value(value).map(Self::from),
                }
            }
        }
    )*};
}

layered! {
    StyleImage as Images {
        GRAMMAR "[<url> | none | <gradient>†]#†",
    }
    BackgroundPosition as BackgroundPositions {
        X "[center | [left | right] || <length> | <percentage>]#†",
        Y "[center | [top | bottom] || <length> | <percentage>]#†",
    }
    BackgroundRepeat as BackgroundRepeats {
        GRAMMAR "[repeat-x | repeat-y | [repeat | space | round | no-repeat]{1,2}]#†",
    }
    BackgroundSize as BackgroundSizes {
        GRAMMAR "[cover | contain | [<length> | <percentage> | auto]{1,2}]#†",
    }
}

macro_rules! conversions {
    ($($source:ty => $type:ty),*) => {$(
        impl From<$source> for Layers<$type> {
            fn from(source: $source) -> Self {
                <$type>::from(source).into()
            }
        }
    )*};
}

conversions!(&str => StyleImage, Name => StyleImage, AssetRef => StyleImage, StyleGradient => StyleImage, ImageFit => BackgroundSize);
