//! Prints a [`Heap`] as JSON.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use uitk_bench::heap::Heap;
use uitk_bench::peer::engine::{Blitz, Engine, Uitk};
use uitk_bench::scene::{SCENES, Scene};
use uitk_bench::wide::screen::{Screen, Shape};
use uitk_bench::wide::workload::{STEADY, Workload};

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

fn allocations(screen: &Screen, workload: &Workload) -> usize {
    let mut running = workload.start(screen.show());
    // The first rounds fill the caches, and bring the buffers to their size.
    running.round();
    running.round();
    let region = Region::new(ALLOCATOR);
    running.round();
    let change = region.change();
    change.allocations + change.reallocations
}

fn main() -> serde_json::Result<()> {
    let screen = Screen::new(Shape::Cards, SCENES[1].elements());
    let heap = Heap {
        bytes_per_element: [bytes_per_element::<Uitk>(), bytes_per_element::<Blitz>()],
        allocations: STEADY.map(|workload| (workload.name.into(), allocations(&screen, &workload))).into(),
    };
    serde_json::to_writer(std::io::stdout(), &heap)
}
