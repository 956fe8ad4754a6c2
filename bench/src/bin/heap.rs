//! Prints the bytes of live heap that each further element costs uitk, then Blitz.
//!
//! It is a program of its own because counting slows every allocation, which in the timed runs would count
//! against the engine that allocates more.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use uitk_bench::engine::{Blitz, Engine, Uitk};
use uitk_bench::scene::{SCENES, Scene};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn live_bytes<E: Engine>(scene: Scene) -> f64 {
    let input = E::prepare(scene);
    // The first document also pays for what a process sets up once.
    drop(E::load(&input));
    let region = Region::new(ALLOCATOR);
    let _document = E::load(&input);
    let change = region.change();
    change.bytes_allocated as f64 - change.bytes_deallocated as f64
}

fn bytes_per_element<E: Engine>() -> f64 {
    let [small, large] = SCENES;
    (live_bytes::<E>(large) - live_bytes::<E>(small)) / (large.elements() - small.elements()) as f64
}

fn main() {
    println!("{} {}", bytes_per_element::<Uitk>(), bytes_per_element::<Blitz>());
}
