//! The clock. Times are seconds of this thread's CPU time, so waiting for a busy machine does not count.

use anyhow::{Result, ensure};
use cpu_time::{ProcessTime, ThreadTime};
use uitk_bench::engine::Engine;
use uitk_bench::scenario::{Change, Scenario};

const ROUNDS: usize = 7;
/// The most CPU time, as a share of this thread's, that the rest of the process may use.
const OTHER_THREADS_SHARE: f64 = 0.01;

/// The least time of each contestant, when they take turns.
pub fn best_of<const N: usize>(contestants: [&dyn Fn() -> f64; N]) -> Result<[f64; N]> {
    let (process, thread) = (ProcessTime::now(), ThreadTime::now());
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (best, run) in best.iter_mut().zip(contestants) {
            *best = best.min(run());
        }
    }
    let (thread, process) = (thread.elapsed(), process.elapsed());
    ensure!(
        process <= thread.mul_f64(1.0 + OTHER_THREADS_SHARE),
        "other threads did work that the clock missed: the process used {process:?}, this thread {thread:?}"
    );
    Ok(best)
}

/// The time that `work` takes, without that of dropping its result.
pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    let _result = std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// The mean time of a scenario's frames, on a new document.
pub fn time_frames<E: Engine>(input: &E::Input, scenario: &Scenario, changes: &[Change]) -> f64 {
    let (mut engine, subject) = E::start(input, scenario);
    // Reading the clock takes longer than the shortest frames do, so it is read once for all of them.
    time(|| changes.iter().for_each(|change| engine.frame(subject, change))) / changes.len() as f64
}
