//! The macro that turns the property table into types.

/// Declares an enum that is stored by the explicit id of each variant, and named as in USS.
macro_rules! named_ids {
    ($(#[$doc:meta])* $type:ident { $($id:literal $variant:ident $name:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(into = "u16", try_from = "u16")]
        #[repr(u16)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`")] $variant = $id,)*
        }

        impl $type {
            /// Every one, in the order of the table.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The one with this lower-case name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// The name in USS.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl From<$type> for u16 {
            fn from(value: $type) -> u16 {
                value as u16
            }
        }

        impl TryFrom<u16> for $type {
            type Error = &'static str;

            fn try_from(id: u16) -> Result<Self, Self::Error> {
                match id {
                    $($id => Ok(Self::$variant),)*
                    _ => Err("unknown property"),
                }
            }
        }
    };
}

macro_rules! properties {
    ($($(#[$doc:meta])* $group:ident: $group_type:ident {
        $($id:literal $variant:ident $name:literal $field:ident: $type:ty = $initial:expr,
            $grammar:expr, $animation:ident, [$($change:ident)*] $($dialect:ident)?;)*
    })*) => {
        named_ids! {
            /// A longhand property.
            Property { $($($id $variant $name)*)* }
        }

        impl Property {
            /// The values that it takes, in the notation of CSS specifications.
            pub fn syntax(self) -> &'static str {
                match self { $($(Self::$variant => $grammar.syntax,)*)* }
            }

            /// Whether an element takes it from its parent when no rule sets it.
            #[inline]
            pub fn is_inherited(self) -> bool {
                match self { $($(Self::$variant)|* => stringify!($group) == "inherited",)* }
            }

            /// How it transitions.
            #[inline]
            pub fn animation(self) -> Animation {
                match self { $($(Self::$variant => Animation::$animation,)*)* }
            }

            /// What a change to it makes stale.
            #[inline]
            #[doc(hidden)]
            pub fn change(self) -> Change {
                match self { $($(Self::$variant => Change::empty() $(.union(Change::$change))*,)*)* }
            }

            /// The smallest dialect that has it.
            pub fn dialect(self) -> Dialect {
                match self { $($(Self::$variant => [$(Dialect::$dialect,)? Dialect::Unity][0],)*)* }
            }

            /// Whether `value` is of this property's type.
            pub fn accepts(self, value: &Value) -> bool {
                matches!(value, Value::Initial | Value::Unset | Value::Inherit | Value::Relative(_))
                    || match self { $($(Self::$variant => <$type>::from_value(value).is_some(),)*)* }
            }

            pub(super) fn read(self, reader: &mut Reader) -> Option<Value> {
                match self { $($(Self::$variant => ($grammar.read)(reader).map(<$type>::into_value),)*)* }
            }

            pub(super) fn misread(self) -> Value {
                let zero = match self { $($(Self::$variant => <$type>::misread().map(<$type>::into_value),)*)* };
                zero.unwrap_or(Value::Initial)
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            pub struct $group_type {
                $(#[doc = concat!("`", $name, "`")] pub $field: $type,)*
            }

            impl Default for $group_type {
                fn default() -> Self {
                    Self { $($field: $initial,)* }
                }
            }
        )*

        /// The value of every longhand; by default, the initial ones.
        ///
        /// The groups are shared and copied on write, so an unchanged one is recognised by its address.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct ComputedValues {
            $($(#[$doc])* pub $group: Arc<$group_type>,)*
        }

        impl ComputedValues {
            /// The value of one property.
            pub fn get(&self, property: Property) -> Value {
                match property { $($(Property::$variant => self.$group.$field.clone().into_value(),)*)* }
            }

            /// Sets one property. A value that is not of its type is ignored, and so are relative values,
            /// `initial`, `unset` and `inherit`, which only the cascade can resolve. Returns whether it changed.
            pub fn set(&mut self, property: Property, value: &Value) -> bool {
                match property {$($(
                    Property::$variant => {
                        let new = <$type>::from_value(value).filter(|new| *new != self.$group.$field);
                        new.map(|new| Arc::make_mut(&mut self.$group).$field = new).is_some()
                    }
                )*)*}
            }

            /// The value of one property, as USS text.
            pub fn to_uss(&self, property: Property) -> String {
                match property { $($(Property::$variant => self.$group.$field.to_string(),)*)* }
            }

            /// Calls `visit` for each property whose value differs in `other`.
            #[inline]
            pub fn for_each_difference(&self, other: &Self, mut visit: impl FnMut(Property)) {
                $(if !Arc::ptr_eq(&self.$group, &other.$group) {
                    $(if self.$group.$field != other.$group.$field {
                        visit(Property::$variant);
                    })*
                })*
            }

            /// Takes over each group of `other` that equals its own, so that later comparisons are by address.
            #[doc(hidden)]
            pub fn share_equal_groups(&mut self, other: &Self) {
                $(if !Arc::ptr_eq(&self.$group, &other.$group) && self.$group == other.$group {
                    self.$group = other.$group.clone();
                })*
            }
        }

        impl InlineStyle {$($(
            #[doc = concat!("Sets `", $name, "`.")]
            pub fn $field(&mut self, value: impl Into<$type>) -> &mut Self {
                self.set(Property::$variant, value.into().into_value())
            }
        )*)*}
    };
}

pub(super) use {named_ids, properties};
