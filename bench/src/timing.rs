//! The clock. Times are seconds of this thread's CPU time, so waiting for a busy machine does not count.

use anyhow::{Result, ensure};
use cpu_time::{ProcessTime, ThreadTime};

/// The most CPU time, as a share of this thread's, that the rest of the process may use.
const OTHER_THREADS_SHARE: f64 = 0.01;

/// The least time of each contestant, when they take turns.
pub fn best_of<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut() -> f64; N],
) -> Result<[f64; N]> {
    let (process, thread) = (ProcessTime::now(), ThreadTime::now());
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, run) in best.iter_mut().zip(&mut contestants) {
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

/// The middle one of some times.
pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
