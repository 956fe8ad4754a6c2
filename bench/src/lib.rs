//! The benchmark. [`peer`] times uitk against Blitz, and [`wide`] holds uitk alone to its other targets.

pub mod heap;
pub mod peer;
pub mod report;
pub mod scene;
mod timing;
pub mod wide;
