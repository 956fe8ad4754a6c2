//! Text that can be selected or typed.
//!
//! ```text
//! TextField<T>     a value, and when the text becomes it          field.rs, typed.rs
//!   TextBox        typing, composing, focus and the caret         text_box.rs, keys.rs
//!     View         the inner elements, and their scrolling        view.rs
//!     Selecting    the selection, by pointer and by keys          selecting.rs
//! SelectableText   a label's own Selecting                        selectable.rs
//! ```

mod composite;
mod expression;
mod field;
mod keys;
mod selectable;
mod selecting;
mod settings;
mod text_box;
mod typed;
mod view;

pub use field::TextField;
pub(super) use selectable::SelectableText;

use crate::ElementType;
use typed::{Hash128, Typed};

/// Gives `plain` its control, if `name` is that of a text, numeric or composite field.
pub(super) fn field_type(name: &str, plain: ElementType) -> Option<ElementType> {
    Some(match name {
        "TextField" => typed::<String>(plain, "TextInput", "unity-text-field"),
        "IntegerField" => typed::<i32>(plain, "IntegerInput", "unity-integer-field"),
        "LongField" => typed::<i64>(plain, "LongInput", "unity-long-field"),
        "UnsignedIntegerField" => typed::<u32>(plain, "UnsignedIntegerInput", "unity-unsigned-integer-field"),
        "UnsignedLongField" => typed::<u64>(plain, "UnsignedLongInput", "unity-unsigned-long-field"),
        "FloatField" => typed::<f32>(plain, "FloatInput", "unity-float-field"),
        "DoubleField" => typed::<f64>(plain, "DoubleInput", "unity-double-field"),
        "Hash128Field" => typed::<Hash128>(plain, "Hash128Input", "unity-hash128-field"),
        _ => return composite::composite_type(name, plain),
    })
}

fn typed<T: Typed>(plain: ElementType, input_type: &'static str, family: &'static str) -> ElementType {
    plain.control(move |ui, element| field::build::<T>(ui, element, input_type, family))
}
