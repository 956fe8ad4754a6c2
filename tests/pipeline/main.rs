//! Tests that run source files through import, style, layout and repaint.

mod animatable;
mod bundle;
mod cascade;
mod corpus;
mod counters;
mod elements;
mod events;
mod incremental;
mod layout_loop;
mod masks;
mod oracles;
mod painting;
mod selector_twin;
mod support;
mod transitions;
mod values;
mod world;
