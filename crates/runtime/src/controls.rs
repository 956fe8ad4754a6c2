//! The built-in controls that have methods, to be reached with [`Ui::control`](crate::Ui::control) and
//! [`Ui::with_control`](crate::Ui::with_control).

pub use crate::control::{
    CollectionView, Column, DropdownField, EnumTypes, ScrollView, Scroller, SortKey, TextField,
    TwoPaneSplitView,
};
