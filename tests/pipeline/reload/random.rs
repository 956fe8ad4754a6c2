//! After any edits of its files, a panel equals a cold load and has kept its state.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use uitk::{Attribute, Bundle, Control, Element, ElementId, ElementType, Event, Origin, Panel, Ui};

use super::come_to_rest;
use super::project::Project;
use crate::incremental::{assert_same, seeds};

/// A game's control that says nothing about its defaults.
struct Gauge {
    bar: ElementId,
}

impl Control for Gauge {
    fn set_attribute(&mut self, ui: &mut Ui, gauge: ElementId, attribute: Attribute) -> uitk::Result {
        match attribute.name {
            "level" => _ = ui.edit(gauge)?.add_class("measured").style().min_height(attribute.float()),
            "caption" => _ = ui.edit(self.bar)?.set_text(attribute.text()),
            _ => {}
        }
        Ok(())
    }
}

pub fn load(bundle: Bundle) -> Panel {
    let mut panel = Panel::new(bundle);
    panel.set_system_fonts(false);
    panel.set_size([300, 400]);
    panel.register(
        ElementType::new("Game.Gauge").classes(["gauge"]).control(|ui, gauge| {
            Ok(Gauge { bar: ui.edit(gauge)?.add_part("Label")?.set_text("Empty").id() })
        }),
    );
    panel.add_document("main.uxml").unwrap();
    come_to_rest(&mut panel);
    panel
}

/// Where each element's own declarations are written, as the inspector would show it.
fn matched_rules(panel: &Panel) -> Vec<Vec<Origin>> {
    let origins = |element: Element| {
        let own = element.matched_rules().take_while(|rule| rule.levels_up == 0);
        own.map(|rule| rule.origin).filter(|origin| *origin != Origin::Code).collect()
    };
    panel.get(panel.root()).unwrap().subtree().map(origins).collect()
}

#[test]
fn random_edits_of_files_leave_the_panel_equal_to_a_cold_load() {
    for seed in seeds(0..12) {
        let mut project = Project::new(seed, false);
        let mut live = load(project.files().bundle());
        // It sits out every reload, and must still have followed them all.
        let absent = live.instantiate("card.uxml").unwrap();
        for step in 0..12 {
            let before = project.sources();
            (0..=(seed + step) % 4).for_each(|_| project.edit());
            let bundle = project.files().bundle();
            live.replace_bundle(bundle.clone());
            if step % 5 == 1 {
                continue;
            }
            let mut cold = load(bundle);
            let cold_absent = cold.instantiate("card.uxml").unwrap();
            for (panel, card) in [(&mut live, absent), (&mut cold, cold_absent)] {
                let root = panel.root();
                (step == 10).then(|| panel.edit(root).unwrap().add(card).map(drop).unwrap());
                come_to_rest(panel);
            }
            let context = format!("seed {seed}, step {step}, from\n{before}\nto\n{}", project.sources());
            assert_same(&live, &cold, &context);
            assert_eq!(matched_rules(&live), matched_rules(&cold), "{context}");
            assert_eq!(live.element_count(), cold.element_count(), "{context}");
            live.edit(absent).unwrap().detach().unwrap();
        }
    }
}

#[test]
fn a_disabled_control_that_is_made_anew_still_looks_disabled() {
    let bundle = |caption| {
        let gauge = format!(r#"<g:Gauge xmlns:g="Game" enabled="false" {caption}/>"#);
        super::Files::new(&gauge, "").bundle()
    };
    let mut live = load(bundle(r#"caption="Go""#));
    live.replace_bundle(bundle(""));
    come_to_rest(&mut live);
    assert_same(&live, &load(bundle("")), "without the caption");
}

#[derive(Clone)]
struct Ping;

impl Event for Ping {
    const ROUTE: uitk::event::Route = uitk::event::Route::empty();
}

/// The elements of `main.uxml` and its templates, by their own key and those of the instances that made them.
fn keyed(panel: &Panel, project: &Project) -> HashMap<Vec<String>, ElementId> {
    let files = project.files().0;
    let key = |element: Element| element.attribute("view-data-key").map(String::from);
    let file_of = |key: &str| {
        let needle = format!(r#"view-data-key="{key}""#);
        let holds = |name: &&str| String::from_utf8_lossy(&files[*name]).contains(&needle);
        ["main.uxml", "card.uxml", "row.uxml"].iter().position(holds)
    };
    let is_in_list = |element: &Element| element.ancestors().any(|above| above.type_name() == "ListView");
    let elements = panel.get(panel.root()).unwrap().subtree().filter(|element| !is_in_list(element));
    let with_path = |element: Element| {
        let mut path = vec![key(element)?];
        for above in element.ancestors().filter_map(key) {
            if file_of(&above) < file_of(path.last()?) {
                path.push(above);
            }
        }
        Some((path, element.id()))
    };
    elements.filter_map(with_path).collect()
}

/// Changes an element as a game and its player would.
fn use_element(panel: &mut Panel, id: ElementId, pings: &Arc<AtomicUsize>) {
    let pings = pings.clone();
    panel.on(id, move |_, _, _: &Ping| Ok(_ = pings.fetch_add(1, Ordering::Relaxed)));
    let mut element = panel.edit(id).unwrap();
    element.add_class("from-code").style().margin_top(3);
    match element.as_ref().type_name() {
        "VisualElement" | "ScrollView" | "Gauge" => _ = element.add_new("Label").unwrap().set_text("Added"),
        "Label" => _ = element.set_text("Changed"),
        "Toggle" | "Foldout" => panel.set_value(id, true).unwrap(),
        "TextField" => panel.set_value(id, "Typed").unwrap(),
        "Slider" => panel.set_value(id, 4.0).unwrap(),
        _ => {}
    }
}

#[test]
fn random_edits_of_files_keep_handles_handlers_and_state() {
    let mut kept = 0;
    for seed in seeds(0..12) {
        let (mut project, pings) = (Project::new(seed, true), Arc::default());
        let mut live = load(project.files().bundle());
        let mut known = keyed(&live, &project);
        known.values().for_each(|id| use_element(&mut live, *id, &pings));
        for step in 0..12 {
            let before = project.sources();
            project.edit();
            live.replace_bundle(project.files().bundle());
            let context = format!("seed {seed}, step {step}, from\n{before}\nto\n{}", project.sources());

            let now = keyed(&live, &project);
            for (path, id) in &now {
                match known.remove(path) {
                    Some(earlier) => assert_eq!(earlier, *id, "{path:?} in {context}"),
                    None => use_element(&mut live, *id, &pings),
                }
                live.send(*id, Ping);
            }
            assert!(known.values().all(|gone| live.get(*gone).is_err()), "{context}");
            come_to_rest(&mut live);
            assert_eq!(pings.swap(0, Ordering::Relaxed), now.len(), "{context}");
            (kept, known) = (kept + now.len(), now);

            if step % 3 == 2 {
                let mut cold = load(project.files().bundle());
                keyed(&cold, &project).values().for_each(|id| use_element(&mut cold, *id, &pings));
                come_to_rest(&mut cold);
                assert_same(&live, &cold, &context);
            }
        }
    }
    assert!(kept > 100 * seeds(0..12).count(), "only {kept} elements were checked");
}
