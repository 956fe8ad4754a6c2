//! Tests that run source files through import, style, layout and repaint.

mod accessibility;
mod binding;
mod bundle;
mod cascade;
mod controls;
mod corpus;
mod counters;
mod elements;
mod events;
mod focus;
mod gamepad;
mod harness;
mod incremental;
mod layout_loop;
mod localization;
mod masks;
mod oracles;
mod painting;
mod screenshots;
mod selector_twin;
mod stacking;
mod support;
mod tooltips;
mod transitions;
mod values;
mod world;
