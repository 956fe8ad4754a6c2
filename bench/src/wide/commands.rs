//! The `uitk` command on real Unity projects, as wall time of the whole process.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::Conditions;
use crate::report::{Finding, duration};
use crate::timing::median;

/// The project with the most bytes to import.
const LARGEST_PROJECT: &str = "UltraStar-Deluxe+Play";

pub fn measure(conditions: Conditions) -> Result<Vec<Finding>> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let data = std::env::var_os("UITK_TEST_DATA").map_or_else(|| checkout.join("../shared"), PathBuf::from);
    let Ok(corpus) = data.join("corpus").canonicalize() else {
        eprintln!("skipped: the commands, as UITK_TEST_DATA names no folder with a corpus");
        return Ok(Vec::new());
    };
    let (uitk, scratch) = (build_command(&checkout)?, tempfile::tempdir()?);
    let run = |words: &str, input: &Path, output: Option<&Path>| {
        let output = output.into_iter().flat_map(|path| [OsStr::new("-o"), path.as_os_str()]);
        time_process(Command::new(&uitk).args(words.split(' ')).arg(input).args(output))
    };
    let repeated = |run: &dyn Fn() -> Result<f64>| -> Result<f64> {
        Ok(median((0..conditions.rounds).map(|_| run()).collect::<Result<_>>()?))
    };

    let picture = scratch.path().join("picture.png");
    let documents = glob::glob(&format!("{}/**/*.uxml", glob::Pattern::escape(&corpus.to_string_lossy())))?;
    let renders: Vec<f64> = documents
        .map(|document| run("render --backend cpu", &document?, Some(&picture)))
        .collect::<Result<_>>()?;
    let slowest = duration(renders.iter().copied().fold(0.0, f64::max));
    let render =
        format!("`render` at 1080p on the CPU, median of {} documents (slowest {slowest})", renders.len());

    let bundle = scratch.path().join("project.uitk");
    let import = || run("import --keep-going", &corpus.join(LARGEST_PROJECT), Some(&bundle));
    let first_import = format!("`import` of the largest project again (first {})", duration(import()?));
    Ok(vec![
        Finding::time(render, median(renders), conditions.limit(60.0)),
        Finding::time(
            "`check` of the whole corpus",
            repeated(&|| run("check", &corpus, None))?,
            conditions.limit(1000.0),
        ),
        Finding::time(first_import, repeated(&import)?, conditions.limit(100.0)),
    ])
}

fn build_command(checkout: &Path) -> Result<PathBuf> {
    let target = checkout.join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "-p", "uitk-cli", "--target-dir"]).arg(&target).current_dir(checkout);
    ensure!(cargo.status().context("cannot run cargo")?.success(), "the command did not build");
    Ok(target.join("release/uitk"))
}

fn time_process(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}
