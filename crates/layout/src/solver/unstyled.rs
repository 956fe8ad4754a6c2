//! The styles that taffy is never told of.
//!
//! Its traits have defaults for them, but each default builds and drops a whole `Style`, grid templates included,
//! which costs a twentieth of a cold load.

/// Implements the named methods of taffy's style traits, to give the initial values.
macro_rules! unstyled {
    ($($method:ident)*) => { $(unstyled!(@ $method);)* };
    (@ overflow) => {
        unstyled!(overflow: taffy::Point<taffy::Overflow> = taffy::Point { x: taffy::Overflow::Visible, y: taffy::Overflow::Visible });
    };
    (@ position) => { unstyled!(position: taffy::Position = taffy::Position::Static); };
    (@ inset) => { unstyled!(inset: taffy::Rect<taffy::LengthPercentageAuto> = taffy::Rect::auto()); };
    (@ size) => { unstyled!(size: taffy::Size<taffy::Dimension> = taffy::Size::auto()); };
    (@ min_size) => { unstyled!(min_size: taffy::Size<taffy::LengthPercentageAuto> = taffy::Size::auto()); };
    (@ max_size) => { unstyled!(max_size: taffy::Size<taffy::LengthPercentageAuto> = taffy::Size::auto()); };
    (@ aspect_ratio) => { unstyled!(aspect_ratio: Option<f32> = None); };
    (@ margin) => { unstyled!(margin: taffy::Rect<taffy::LengthPercentageAuto> = taffy::Rect::zero()); };
    (@ padding) => { unstyled!(padding: taffy::Rect<taffy::LengthPercentage> = taffy::Rect::zero()); };
    (@ border) => { unstyled!(border: taffy::Rect<taffy::LengthPercentage> = taffy::Rect::zero()); };
    (@ align_items) => { unstyled!(align_items: taffy::AlignItems = taffy::AlignItems::NORMAL); };
    ($method:ident: $type:ty = $value:expr) => {
        #[inline]
        fn $method(&self) -> $type {
            $value
        }
    };
}

pub(super) use unstyled;
