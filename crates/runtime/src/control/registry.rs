//! The element types that a panel knows.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Declarations, Name, VisualTreeAsset};
use uitk_layout::NodeId;
use uitk_style::Identity;

use super::{Control, built_in_type};
use crate::{ElementId, Problem, Result, Ui};

type Constructor = dyn Fn(&mut Ui, ElementId) -> Result<Box<dyn Control>> + Send + Sync;

/// A type that UXML and [`Ui::create`] can name.
///
/// ```
/// use uitk::{Attribute, Control, ElementId, ElementType, Length, Ui};
///
/// struct Gauge;
///
/// impl Control for Gauge {
///     fn set_attribute(&mut self, ui: &mut Ui, gauge: ElementId, attribute: Attribute) -> uitk::Result {
///         if attribute.name == "level" {
///             ui.edit(gauge)?.style().width(Length::Percent(attribute.float()));
///         }
///         Ok(())
///     }
/// }
///
/// let gauge = ElementType::new("Game.Gauge").classes(["gauge"]).control(|_, _| Ok(Gauge));
/// ```
#[derive(Clone)]
pub struct ElementType {
    full_name: String,
    identity: Identity,
    construct: Option<Arc<Constructor>>,
    attribute_defaults: Option<Vec<(String, String)>>,
}

impl ElementType {
    /// A plain container. The name includes the namespace, as in `Game.Ui.Dial`; selectors leave it out.
    pub fn new(full_name: &str) -> Self {
        let short_name = full_name.rsplit('.').next().unwrap_or(full_name);
        Self {
            full_name: full_name.into(),
            identity: Identity::new(short_name.into()),
            construct: None,
            attribute_defaults: None,
        }
    }

    /// Gives every element of the type these classes.
    pub fn classes<'a>(mut self, classes: impl IntoIterator<Item = &'a str>) -> Self {
        self.identity.classes.extend(classes.into_iter().map(Into::into));
        self
    }

    /// Gives every element of the type a control. `construct` can also add the element's inner parts.
    pub fn control<C: Control>(
        mut self,
        construct: impl Fn(&mut Ui, ElementId) -> Result<C> + Send + Sync + 'static,
    ) -> Self {
        self.construct = Some(Arc::new(move |ui, element| Ok(Box::new(construct(ui, element)?))));
        self
    }

    /// Says how to take back an attribute that a reload finds removed: by setting it to the value given here, or
    /// else to an empty one. A data object that changed is added again, and one that was removed is added empty.
    ///
    /// Without this the element gets a new control, which keeps the old one's value but no other state.
    pub fn attribute_defaults<'a>(mut self, defaults: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let defaults = defaults.into_iter().map(|(name, value)| (name.into(), value.into()));
        self.attribute_defaults.get_or_insert_default().extend(defaults);
        self
    }

    pub(crate) fn has_defaults(&self) -> bool {
        self.attribute_defaults.is_some()
    }

    pub(crate) fn default_of(&self, attribute: &str) -> Option<&str> {
        let listed = self.attribute_defaults.as_ref()?.iter().find(|(name, _)| name == attribute);
        Some(listed.map_or("", |(_, value)| value))
    }

    pub(crate) fn type_classes(&self) -> impl Iterator<Item = &Name> {
        self.identity.classes.iter()
    }
}

#[derive(Default)]
pub(crate) struct Registry(FxHashMap<String, Arc<ElementType>>);

impl Registry {
    fn get(&mut self, full_name: &str) -> Option<Arc<ElementType>> {
        if !self.0.contains_key(full_name) {
            let known = built_in_type(full_name.strip_prefix(VisualTreeAsset::BUILT_IN_NAMESPACE)?)?;
            self.0.insert(full_name.into(), Arc::new(known));
        }
        self.0.get(full_name).cloned()
    }
}

impl Ui {
    /// Makes a type known to the documents instantiated from now on. It replaces one of the same name.
    pub fn register(&mut self, element_type: ElementType) {
        self.registry.0.insert(element_type.full_name.clone(), Arc::new(element_type));
    }

    /// Makes an element that is not yet in the panel. A built-in type needs no namespace: `"Label"`.
    /// A type that nobody registered gives a plain container with that type name.
    pub fn create(&mut self, type_name: &str) -> ElementId {
        let built_in_name = || format!("{}{type_name}", VisualTreeAsset::BUILT_IN_NAMESPACE);
        let known = self.registry.get(type_name).or_else(|| self.registry.get(&built_in_name()));
        let node = self.create_of_type(&known.unwrap_or_else(|| ElementType::new(type_name).into()), None);
        self.tree.id(node)
    }

    /// The type that a document means by `full_name`.
    pub(crate) fn element_type(&mut self, full_name: &str, base_type: Option<&str>) -> Arc<ElementType> {
        if let Some(known) = self.registry.get(full_name) {
            return known;
        }
        let mut stand_in = ElementType::new(full_name);
        match base_type.and_then(|base| self.registry.get(base)) {
            Some(base) => {
                stand_in.identity.classes = base.identity.classes.clone();
                stand_in.construct = base.construct.clone();
                stand_in.attribute_defaults = base.attribute_defaults.clone();
            }
            None => self.problems.report(Problem::UnknownElement(full_name.into())),
        }
        Arc::new(stand_in)
    }

    pub(crate) fn create_of_type(
        &mut self,
        element_type: &ElementType,
        style: Option<Declarations>,
    ) -> NodeId {
        let node = self.create_node(element_type.identity.clone(), style);
        self.construct_control(node, element_type);
        node
    }

    pub(crate) fn construct_control(&mut self, node: NodeId, element_type: &ElementType) {
        if let Some(construct) = &element_type.construct {
            let id = self.tree.id(node);
            let outcome = self
                .while_building(node, |ui| construct(ui, id))
                .map(|control| self.tree[node].control = Some(control));
            self.report_failure(id, outcome);
            // What a constructor sets is a default, which a document may override.
            self.tree[node].own_texts = Default::default();
        }
    }

    /// Lends out an element's control, if it has one that is not in use.
    pub(crate) fn lend_control<T>(
        &mut self,
        node: NodeId,
        call: impl FnOnce(&mut dyn Control, &mut Self) -> T,
    ) -> Option<T> {
        let id = self.tree.id(node);
        let mut control = self.tree[node].control.take()?;
        self.touch(node);
        let result = call(control.as_mut(), self);
        if self.tree.resolve(id).is_ok() {
            self.tree[node].control = Some(control);
        }
        Some(result)
    }
}
