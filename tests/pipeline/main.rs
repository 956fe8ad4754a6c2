//! Tests that run source files through import, style, layout and repaint.

mod support;
