//! The cost of frames.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::Conditions;
use super::screen::{Screen, Shape};
use super::workload::{BUSY, FRAMES, Running, SMALL_CHANGES, Workload};
use crate::peer::engine::{Engine, Uitk};
use crate::peer::scenario::SCENARIOS;
use crate::peer::time_frames;
use crate::report::Finding;
use crate::scene::Scene;
use crate::timing::{best_of, time};

/// Starts a workload, and checks in an untimed round that its edits take effect.
fn checked(workload: Workload, screen: &Screen) -> Result<Running> {
    let mut running = workload.start(screen.show());
    let effective = running.round();
    ensure!(effective >= FRAMES * 9 / 10, "{} changed only {effective} of {FRAMES} frames", workload.name);
    ensure!(running.panel.problems().is_empty(), "{}: {:?}", workload.name, running.panel.problems());
    Ok(running)
}

fn time_frame(running: &mut Running) -> f64 {
    time(|| running.round()) / FRAMES as f64
}

pub fn small_changes(conditions: Conditions) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for shape in [Shape::Cards, Shape::Lines] {
        let [small, large] = [1_000, 100_000].map(|elements| Screen::new(shape, elements));
        for workload in SMALL_CHANGES {
            let (mut small, mut large) = (checked(workload, &small)?, checked(workload, &large)?);
            let times =
                best_of(conditions.rounds, [&mut || time_frame(&mut small), &mut || time_frame(&mut large)])?;
            let work = format!("{} on {}, at 1,000 and 100,000 elements", workload.name, shape.name());
            findings.push(Finding::growth(work, times, 2.0));
        }
    }
    Ok(findings)
}

pub fn large_scene(conditions: Conditions) -> Result<Vec<Finding>> {
    let scene = Scene { cards: 1_000 };
    let [small, large] = [scene, Scene { cards: 10_000 }].map(Uitk::prepare);
    let cold = |files| time(|| Uitk::load(files));
    let cold = best_of(conditions.rounds, [&mut || cold(&small), &mut || cold(&large)])?;

    let scenario = SCENARIOS.iter().find(|scenario| scenario.name == "theme").expect("it is a scenario");
    let changes = (scenario.changes)(scene);
    let theme = |files| time_frames::<Uitk>(files, scenario, &changes);
    let theme = best_of(conditions.rounds, [&mut || theme(&small), &mut || theme(&large)])?;
    Ok(vec![
        Finding::growth("cold, at 10,000 and 100,000 elements", cold, 12.0),
        Finding::growth("theme, at 10,000 and 100,000 elements", theme, 12.0),
    ])
}

pub fn nesting(_: Conditions) -> Result<Vec<Finding>> {
    let measure_calls = |depth: usize| {
        let level = |level: usize| {
            let direction = ["row", "column"][level % 2];
            format!(
                r#"<VisualElement class="{direction}"><Label text="Some words that wrap, on level {level}"/>"#
            )
        };
        let elements = (0..depth).map(level).collect::<String>() + &"</VisualElement>".repeat(depth);
        let sheet = ".row { flex-direction: row } .row, .column { align-items: flex-start } Label { white-space: normal }";
        Screen::from_text(&elements, sheet).open().update(Duration::ZERO).counters.measure_calls
    };
    let (shallow, deep) = (measure_calls(50), measure_calls(100));
    let exponent = (deep as f64 / shallow as f64).log2();
    Ok(vec![Finding {
        work: "Measure calls in auto-sized rows and columns of wrapping text, 50 and 100 deep".into(),
        figure: format!("{shallow}, then {deep} (depth^{exponent:.1})"),
        target: "at most depth^3".into(),
        is_met: exponent <= 3.0,
    }])
}

pub fn busy_screens(conditions: Conditions) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for busy in BUSY {
        let mut running = checked(busy.workload, &(busy.screen)())?;
        let [seconds] = best_of(conditions.rounds, [&mut || time_frame(&mut running)])?;
        findings.push(Finding::time(busy.description, seconds, conditions.limit(busy.limit)));
    }
    Ok(findings)
}
