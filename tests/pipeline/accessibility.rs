//! Reading and operating a panel through its AccessKit tree, as a screen reader does.

use std::any::Any;

use accesskit_consumer::{FilterResult, NodeRef, Tree, TreeChangeHandler, common_filter};
use uitk::accessibility::ActionRequested;
use uitk::accessibility::accesskit::{Action, ActionData, ActionRequest, Node, Role, Toggled};
use uitk::event::*;
use uitk::{Control, Display, Element, ElementType, EventContext, Harness, Input, Visibility};

use crate::support::*;

/// Knows the panel only by the updates that it has been sent.
pub struct Reader {
    pub ui: Harness,
    tree: Tree,
}

struct Unheard;

impl TreeChangeHandler for Unheard {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

fn all_nodes(tree: &Tree) -> Vec<NodeRef<'_>> {
    let (mut nodes, mut pending) = (Vec::new(), vec![tree.state().root()]);
    while let Some(node) = pending.pop() {
        pending.extend(node.children().rev());
        nodes.push(node);
    }
    nodes
}

impl Reader {
    pub fn new(mut ui: Harness) -> Self {
        Self { tree: Tree::new(ui.accessibility_update().unwrap(), true), ui }
    }

    /// Runs a frame, and returns how many nodes it was sent.
    fn listen(&mut self) -> usize {
        frame(&mut self.ui);
        self.take_update()
    }

    pub fn take_update(&mut self) -> usize {
        let Some(update) = self.ui.accessibility_update() else { return 0 };
        let count = update.nodes.len();
        self.tree.update_and_process_changes(update, &mut Unheard);
        count
    }

    /// What it would say of each node, in order.
    fn read(&self) -> Vec<String> {
        let say = |node: &NodeRef| {
            let state = node.toggled().map(|toggled| format!("{toggled:?}"));
            let number = node.numeric_value().map(|number| number.to_string());
            let words = [Some(format!("{:?}", node.role())), node.label(), node.value(), state, number];
            words.into_iter().flatten().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
        };
        let is_spoken = |node: &&NodeRef| common_filter(node) == FilterResult::Include;
        all_nodes(&self.tree).iter().skip(1).filter(is_spoken).map(say).collect()
    }

    fn find(&self, role: Role, label: &str) -> NodeRef<'_> {
        let fits = |node: &NodeRef| node.role() == role && node.label().unwrap_or_default() == label;
        all_nodes(&self.tree).into_iter().find(fits).unwrap_or_else(|| panic!("{label} in {:?}", self.read()))
    }

    fn ask(&mut self, role: Role, label: &str, action: Action, data: Option<ActionData>) -> bool {
        let (target_node, target_tree) = self.find(role, label).locate();
        let is_done =
            self.ui.input(Input::Accessibility(ActionRequest { action, target_tree, target_node, data }));
        self.take_update();
        is_done
    }
}

#[test]
fn a_form_is_read_filled_in_and_sent_and_its_password_never_shows() {
    let mut reader = Reader::new(harness(
        r#"<TextField name="user" label="Name" is-delayed="true"/><IntegerField name="age" label="Age" value="7"/>
           <TextField name="secret" label="Password" password="true" value="hunter2"/>
           <TextField label="Id" value="42" readonly="true"/><Toggle name="agree" text="I agree"/><Button text="Send"/>"#,
        "",
    ));
    let text = |text: &str| Some(ActionData::Value(text.into()));
    assert!(reader.ask(Role::TextInput, "Name", Action::SetValue, text("<b>Ada")));
    assert_eq!(reader.ui.drain::<Changed<String>>()[0].1.new, "<b>Ada");
    assert!(reader.ask(Role::NumberInput, "Age", Action::SetValue, Some(ActionData::NumericValue(36.0))));
    assert!(reader.ask(Role::PasswordInput, "Password", Action::Focus, None));
    assert!(reader.ask(Role::PasswordInput, "Password", Action::SetValue, text("hunter3")));
    assert!(reader.find(Role::PasswordInput, "Password").is_focused());
    assert!(!reader.ask(Role::TextInput, "Id", Action::SetValue, text("0")));
    assert!(reader.ask(Role::CheckBox, "I agree", Action::Click, None));
    assert!(reader.ask(Role::Button, "Send", Action::Click, None));

    assert_eq!(reader.ui.drain::<Clicked>().len(), 1);
    let values = ["user", "age", "secret", "agree"].map(|name| named(&reader.ui, name).value());
    assert_eq!(serde_json::json!(values), serde_json::json!(["<b>Ada", 36, "hunter3", true]));
    assert_eq!(
        reader.read().join(", "),
        "TextInput Name <b>Ada, NumberInput Age 36, PasswordInput Password, TextInput Id 42, \
         CheckBox I agree True, Button Send"
    );
    reader.ui.reset_accessibility();
    assert!(!format!("{:?}", reader.ui.accessibility_update()).contains("hunter"));
}

#[test]
fn a_fields_text_and_selection_follow_typing() {
    let mut reader = Reader::new(harness(r#"<TextField name="name" label="Name"/>"#, ""));
    reader.ui.focus("name").unwrap();
    reader.ui.type_text("Zoë K");
    for key in ["ArrowLeft", "ArrowLeft", "Shift+ArrowLeft"] {
        reader.ui.key(key).unwrap();
        reader.listen();
    }
    let field = reader.find(Role::TextInput, "Name");
    assert_eq!([field.document_range().text(), field.text_selection().unwrap().text()], ["Zoë K", "ë"]);
}

#[test]
fn buttons_toggles_sliders_and_foldouts_are_read_and_operated() {
    let mut reader = Reader::new(harness(
        r#"<Label text="&lt;b&gt;Options&lt;/b&gt;"/><Toggle label="Music"/><Slider label="Volume" value="5"/>
           <Foldout text="More" value="false"><SliderInt label="Bots" value="2"/></Foldout>
           <Button tooltip="Save"/><Button text="Reset" enabled="false"/>"#,
        "",
    ));
    assert_eq!(
        reader.read(),
        [
            "Label Options",
            "CheckBox Music False",
            "Slider Volume 5",
            "Group",
            "Button More",
            "Button Save",
            "Button Reset"
        ]
    );
    assert!(reader.ask(Role::CheckBox, "Music", Action::Click, None));
    assert_eq!(reader.find(Role::CheckBox, "Music").toggled(), Some(Toggled::True));
    assert!(reader.find(Role::CheckBox, "Music").is_focused());
    reader.ask(Role::Slider, "Volume", Action::SetValue, Some(ActionData::NumericValue(99.0)));
    assert_eq!(reader.ui.drain::<Changed<f32>>()[0].1, Changed { old: 5.0, new: 10.0 });
    reader.ask(Role::Button, "More", Action::Expand, None);
    reader.ask(Role::Slider, "Bots", Action::Increment, None);
    assert_eq!(reader.ui.drain::<Changed<i32>>()[0].1, Changed { old: 2, new: 3 });
    assert_eq!(reader.read()[2..6], ["Slider Volume 10", "Group", "Button More", "Slider Bots 3"]);
    assert!(!reader.ask(Role::Button, "Reset", Action::Click, None));
    assert!(reader.ask(Role::Button, "Save", Action::Click, None));
    assert_eq!(reader.ui.drain::<Clicked>().len(), 1);
}

#[test]
fn choices_tabs_and_progress_are_read_and_operated() {
    let mut reader = Reader::new(harness(
        r#"<DropdownField label="Size" choices="S,L" index="0"/><RadioButtonGroup label="Side" choices="Red,Blue" value="0"/>
           <TabView><Tab label="One"/><Tab label="Two"><ProgressBar title="Loading" value="40"/></Tab></TabView>"#,
        "",
    ));
    assert!(reader.ask(Role::ComboBox, "Size", Action::Click, None));
    reader.ui.key("End").unwrap();
    reader.listen();
    assert!(reader.find(Role::MenuItem, "L").is_focused());
    assert!(reader.ask(Role::MenuItem, "L", Action::Click, None));
    assert!(reader.ask(Role::RadioButton, "Blue", Action::Click, None));
    assert!(reader.ask(Role::Tab, "Two", Action::Click, None));
    assert_eq!(reader.find(Role::Tab, "Two").is_selected(), Some(true));
    assert_eq!(
        reader.read().join(", "),
        "ComboBox Size L, RadioGroup Side, Label Side, RadioButton Red False, RadioButton Blue True, \
         TabList, Tab One, Tab Two, TabPanel, ProgressIndicator Loading 40"
    );
}

#[test]
fn a_tree_is_read_opened_and_selected_in_and_focus_follows_its_rows() {
    let mut ui = harness(r#"<TreeView name="tree" fixed-item-height="20" style="height: 200px"/>"#, "");
    let tree = ui.find("tree").unwrap();
    ui.on(tree, |_, cx, &BindRow { row, index }| {
        cx.edit(row).map(|mut row| _ = row.set_text(format!("#{index}")))
    });
    let items = [(1, None), (2, Some(1)), (3, None)];
    ui.with_control(tree, |view: &mut uitk::controls::CollectionView, ui| view.set_tree(ui, items)).unwrap();
    frame(&mut ui);
    let mut reader = Reader::new(ui);
    assert!(reader.ask(Role::TreeItem, "#1", Action::Expand, None));
    assert_eq!(reader.find(Role::TreeItem, "#1").data().is_expanded(), Some(true));
    assert!(reader.ask(Role::TreeItem, "#2", Action::Click, None));
    assert_eq!(reader.find(Role::TreeItem, "#2").is_selected(), Some(true));
    reader.ui.key("ArrowDown").unwrap();
    reader.listen();
    assert_eq!(reader.tree.state().focus().unwrap().label().unwrap(), "#3");
}

#[test]
fn bounds_are_physical_and_scrolling_or_idling_sends_next_to_nothing() {
    let rows: String = (0..200).map(|row| format!(r#"<Button name="r{row}" text="Row {row}"/>"#)).collect();
    let mut ui = harness(&format!(r#"<ScrollView style="height: 100px">{rows}</ScrollView>"#), "");
    ui.set_scale(2.0);
    frame(&mut ui);
    let mut reader = Reader::new(ui);
    assert!(reader.ask(Role::Button, "Row 100", Action::ScrollIntoView, None));
    let (bounds, rect) =
        (reader.find(Role::Button, "Row 100").bounding_box().unwrap(), named(&reader.ui, "r100").rect());
    assert_eq!(
        [bounds.x0, bounds.y0, bounds.width(), bounds.height()],
        rect.to_array().map(|figure| f64::from(figure) * 2.0)
    );
    assert!(rect.y >= 0.0 && rect.y < 100.0);
    assert!(reader.ask(Role::ScrollView, "", Action::ScrollUp, None));
    assert!(reader.find(Role::Button, "Row 100").bounding_box().unwrap().y0 > bounds.y0);

    reader.ui.scroll([50.0, 50.0], [0.0, 1.0]).unwrap();
    assert!((1..=3).contains(&reader.listen()));
    reader.listen();
    let allocations = allocation_counter::measure(|| assert_eq!(reader.listen(), 0));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_dialog_is_modal() {
    let mut reader = Reader::new(harness(
        r#"<Button text="Quit"/><VisualElement focus-scope="Trap" accessible-label="Sure?"><Button text="No"/></VisualElement>"#,
        "",
    ));
    assert!(reader.find(Role::Dialog, "Sure?").is_modal() && reader.find(Role::Button, "No").is_focused());
    assert!(!reader.ask(Role::Button, "Quit", Action::Click, None));
}

#[test]
fn a_custom_control_describes_itself_and_takes_requests() {
    struct Stars(u8);

    impl Control for Stars {
        fn describe(&self, _: Element, node: &mut Node) {
            node.set_role(Role::SpinButton);
            node.set_numeric_value(self.0.into());
            node.add_action(Action::Increment);
        }

        fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> uitk::Result {
            if let Some(ActionRequested { action: Action::Increment, .. }) = event.downcast_ref() {
                self.0 += 1;
                cx.stop_propagation();
            }
            Ok(())
        }
    }

    let mut reader = Reader::new(harness(r#"<VisualElement name="form"/>"#, ""));
    reader.ui.register(ElementType::new("Stars").control(|_, _| Ok(Stars(3))));
    edit(&mut reader.ui, "form").add_new("Stars").unwrap().set_accessible_label("Rating");
    reader.listen();
    assert!(reader.ask(Role::SpinButton, "Rating", Action::Increment, None));
    assert_eq!(reader.read(), ["SpinButton Rating 4"]);
}

#[test]
fn after_any_edits_the_tree_equals_a_fresh_one() {
    let contents = |tree: &Tree| -> Vec<_> {
        all_nodes(tree).iter().map(|node| (node.locate().0, node.data().clone())).collect()
    };
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut reader = Reader::new(harness(r#"<VisualElement name="top"/>"#, ""));
        let mut elements = vec![reader.ui.find("top").unwrap()];
        for step in 0..120 {
            let ui = &mut reader.ui;
            elements.retain(|element| ui.get(*element).is_ok());
            let [one, other] = [(); 2].map(|()| *random.choice(&elements).unwrap());
            let (is_top, flag) = (one == elements[0], random.u8(..4) > 0);
            let mut element = ui.edit(one).unwrap();
            match random.u8(..12) {
                0 if !is_top => ui.remove(one).unwrap(),
                1 if !is_top => _ = element.detach(),
                2 => _ = element.add(other),
                3 => _ = element.style().display(if flag { Display::Flex } else { Display::None }),
                4 => {
                    _ = element.style().visibility(if flag {
                        Visibility::Visible
                    } else {
                        Visibility::Hidden
                    })
                }
                5 => _ = element.set_enabled(flag).style().translate((step, 0)),
                6 => {
                    _ = ui.set_attribute(
                        one,
                        ["text", "label", "tooltip"][step as usize % 3],
                        &format!("<b>{step}"),
                    )
                }
                7 => _ = ui.set_value(one, flag).or_else(|_| ui.focus(one)),
                _ => {
                    let types = [
                        "VisualElement",
                        "Label",
                        "Button",
                        "Toggle",
                        "Foldout",
                        "Slider",
                        "GroupBox",
                        "TextField",
                    ];
                    elements.push(element.add_new(random.choice(types).unwrap()).unwrap().id());
                }
            }
            if random.bool() {
                reader.listen();
            }
        }
        reader.listen();
        reader.ui.reset_accessibility();
        let fresh = Tree::new(reader.ui.accessibility_update().unwrap(), true);
        let (kept, made) = (contents(&reader.tree), contents(&fresh));
        kept.iter().zip(&made).for_each(|(kept, made)| assert_eq!(kept, made, "seed {seed}"));
        assert_eq!(
            (kept.len(), reader.tree.state().focus_id_in_tree()),
            (made.len(), fresh.state().focus_id_in_tree())
        );
    }
}
