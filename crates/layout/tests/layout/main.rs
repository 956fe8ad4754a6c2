//! Tests of the layout pass and its processors, on a tree of their own.

#[macro_use]
mod scene;

mod baselines;
mod changes;
mod grids;
mod incremental;
mod limits;
mod long_lists;
mod pixel_grid;
mod random;
mod unity_rules;
mod work;
mod yoga_cases;
