//! The benchmark's scene, its scenarios, and the two engines that run them.
//!
//! `cargo bench` runs `benches/inventory`, which checks, times and reports them.

pub mod check;
pub mod engine;
pub mod scenario;
pub mod scene;
