//! The stored bundle of version 1 guards only what it holds, so it has to hold everything.
//!
//! What is added after a release needs a further stored bundle, since this one is not written again.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::ser::{self, Serialize, Serializer};
use uitk::asset::*;

use super::format_1;

/// What no source file, or none in this project's dialect, makes.
const NEVER_STORED: [&str; 4] = ["Dialect::Unity", "FontWeight::AutoBold", "Token::Calc", "Value::Shown"];

fn stored() -> Bundle {
    Bundle::load(format_1("bundle.uitk")).unwrap()
}

#[test]
fn it_has_every_variant_of_every_stored_enum() {
    macro_rules! variants_of {
        ($($type:ident)*) => { [$(variants::<$type>(stringify!($type))),*].concat() };
    }
    let all = variants_of! {
        AlphaSource AnimationDirection BackgroundSize Component Cursor CursorShape Declaration Dialect Easing Edge
        FillMode Filter FontSource FontWeight GradientShape GridLine Image Length MediaFeature MediaPlace MediaTerm
        PathStep PlayState PropertyName PseudoClass RadialSize Repeat Repetitions ScaleMode ScreenMatch StepPosition
        StyleImage TextAutoSize TextureFilter Theme TimingFunction Token TrackBreadth TrackPart TrackSize Unit Value
        VectorPaint
    };
    let (Assets { documents, sheets, images, fonts, panels, setups, .. }, mut seen) =
        (&*stored(), Seen::default());
    (documents, sheets, images, fonts, panels, setups).serialize(&mut seen).unwrap();

    let missing: Vec<_> = all.iter().filter(|variant| !seen.0.contains(*variant)).collect();
    assert_eq!(missing, NEVER_STORED);
    let unlisted: Vec<_> = seen.0.iter().filter(|variant| !all.contains(variant)).collect();
    assert_eq!(unlisted, ["Shape::Bent", "Shape::Straight"], "only the enum inside `Calc` is private");
}

#[test]
fn it_has_every_property_keyword_and_shorthand() {
    let sheet = &stored().sheets["Assets/catalogue.uss"];
    let declarations = || sheet.rules.iter().flat_map(|rule| rule.declarations.iter());
    for name in PropertyName::all() {
        let is_named = |declaration: &Declaration| match declaration {
            Declaration::Value(property, _) => name == PropertyName::Longhand(*property),
            Declaration::Deferred(deferred, ..) => name == *deferred,
            _ => false,
        };
        assert!(declarations().any(is_named), "{name:?}");
    }
    for &property in Property::ALL {
        for keyword in (0..=u8::MAX).map(Value::Keyword).filter(|keyword| property.accepts(keyword)) {
            let wanted = Declaration::Value(property, keyword);
            assert!(declarations().any(|declaration| *declaration == wanted), "{wanted:?}");
        }
    }
}

/// Serde lists an enum's variants, in backquotes, when it meets an unknown one.
fn variants<T: DeserializeOwned>(name: &str) -> Vec<String> {
    let message = serde_json::from_str::<T>(r#""?""#).err().unwrap().to_string();
    message.split('`').skip(3).step_by(2).map(|variant| format!("{name}::{variant}")).collect()
}

/// A serialiser that only notes the variants that it meets.
#[derive(Default)]
struct Seen(BTreeSet<String>);

type Text = &'static str;
type Outcome<T = ()> = Result<T, std::fmt::Error>;

impl Seen {
    fn note(&mut self, name: Text, variant: Text) -> Outcome<&mut Self> {
        self.0.insert(format!("{name}::{variant}"));
        Ok(self)
    }
}

macro_rules! leaves {
    ($($method:ident($($argument:ty)?))*) => {$(
        fn $method(self $(, _: $argument)?) -> Outcome {
            Ok(())
        }
    )*};
}

macro_rules! containers {
    ($($type:ident $method:ident($($argument:ty),*))*) => {$(
        type $type = Self;

        fn $method(self, $(_: $argument),*) -> Outcome<Self> {
            Ok(self)
        }
    )*};
}

impl Serializer for &mut Seen {
    type Ok = ();
    type Error = std::fmt::Error;
    type SerializeTupleVariant = Self;
    type SerializeStructVariant = Self;

    leaves! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_f32(f32)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_f64(f64)
        serialize_none() serialize_unit() serialize_unit_struct(Text)
    }

    containers! {
        SerializeSeq serialize_seq(Option<usize>)
        SerializeMap serialize_map(Option<usize>)
        SerializeTuple serialize_tuple(usize)
        SerializeStruct serialize_struct(Text, usize)
        SerializeTupleStruct serialize_tuple_struct(Text, usize)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Outcome {
        inner.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Text, inner: &T) -> Outcome {
        inner.serialize(self)
    }

    fn serialize_unit_variant(self, name: Text, _: u32, variant: Text) -> Outcome {
        self.note(name, variant).map(drop)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Text,
        _: u32,
        variant: Text,
        inner: &T,
    ) -> Outcome {
        inner.serialize(self.note(name, variant)?)
    }

    fn serialize_tuple_variant(self, name: Text, _: u32, variant: Text, _: usize) -> Outcome<Self> {
        self.note(name, variant)
    }

    fn serialize_struct_variant(self, name: Text, _: u32, variant: Text, _: usize) -> Outcome<Self> {
        self.note(name, variant)
    }
}

macro_rules! parts {
    ($($trait:ident { $($method:ident($($key:ty)?))* })*) => {$(
        impl ser::$trait for &mut Seen {
            type Ok = ();
            type Error = std::fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? part: &T) -> Outcome {
                part.serialize(&mut **self)
            })*

            leaves!(end());
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeTuple { serialize_element() }
    SerializeStruct { serialize_field(Text) }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStructVariant { serialize_field(Text) }
}
