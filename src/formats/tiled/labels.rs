//! The names that a Tiled map puts on its layers, tiles and objects.

use super::model::{Layer, Object, Property, Shape, TileTraits};
use crate::formats::names::{Claim, NameId, Names, is_in, words};

/// The name of all tiles that have something drawn in the collision editor.
const SHAPED: &str = "collision shapes";

/// The names of one layer, tile or object, the most telling first.
#[derive(Clone, Default)]
pub(super) struct Labels {
    pub ids: Vec<NameId>,
    /// Those that may make it a piece: all but its properties.
    pub callings: Vec<NameId>,
    /// Whether a property says that it does not collide.
    pub is_passable: bool,
    /// The name that it has for its collision shapes.
    pub shaped: Option<NameId>,
}

impl Property {
    fn is_set(&self) -> bool {
        !is_in(" false 0 0.0 no none off", &self.value.to_lowercase())
    }

    /// Whether it says that its owner collides, if it is about that.
    fn collides(&self) -> Option<bool> {
        let words = words(&self.name);
        let has = |list| words.iter().any(|word| is_in(list, word));
        let is_flag = matches!(
            self.value.to_lowercase().as_str(),
            "true" | "false" | "0" | "1"
        );
        if has(
            "up down left right top bottom north south east west group mask layer sound light sight",
        ) {
            None
        } else if Claim::of_name(&self.name) >= Claim::Hinted
            || is_flag && words.first().is_some_and(|word| word == "block")
        {
            Some(self.is_set())
        } else if is_flag && has("walkable passable") {
            Some(self.is_set() == has("no non not"))
        } else {
            (Claim::of_thing(&self.value) >= Claim::Hinted).then_some(true)
        }
    }

    /// What the legend calls it: its name, and its value unless that only says yes.
    fn symbol(&self) -> Option<String> {
        let is_word = self.value.len() <= 24
            && self.value.parse::<f64>().is_err()
            && !is_in("true false yes", &self.value);
        let is_telling = match self.collides() {
            Some(true) => !self.is_set() || Claim::of_name(&self.name) < Claim::Hinted && is_word,
            _ => is_word,
        };
        match is_telling {
            true => Some(format!("{}={}", self.name, self.value)),
            false => self.is_set().then(|| self.name.clone()),
        }
    }
}

impl Labels {
    fn add_properties(&mut self, properties: &[Property], names: &mut Names) {
        let says = |collides| {
            properties
                .iter()
                .any(|property| property.collides() == Some(collides))
        };
        self.is_passable |= says(false) && !says(true);
        for property in properties {
            let claim = if property.collides() == Some(true) {
                Claim::Marked
            } else {
                Claim::None
            };
            self.ids.extend(
                property
                    .symbol()
                    .map(|symbol| names.add_thing(&symbol, claim)),
            );
        }
    }

    fn add_calling(&mut self, id: NameId) {
        if !self.ids.contains(&id) {
            self.ids.push(id);
            self.callings.push(id);
        }
    }

    pub fn of_layer(layer: &Layer, names: &mut Names) -> Self {
        let mut labels = Self::default();
        for (depth, heading) in layer.context.headings.iter().enumerate() {
            let is_cleared = labels.is_passable;
            labels.add_properties(if is_cleared { &[] } else { &heading.properties }, names);
            for name in [Some(&heading.name), heading.class.as_ref()]
                .into_iter()
                .flatten()
            {
                let claim = if labels.is_passable {
                    Claim::None
                } else {
                    Claim::of_name(name)
                };
                match (depth, is_cleared) {
                    (0, _) => labels.add_calling(names.add_layer(name, claim)),
                    (_, false) => labels.ids.push(names.add_layer(name, claim)),
                    (_, true) => {}
                }
            }
        }
        labels
    }

    pub fn of_tile(traits: &TileTraits, names: &mut Names) -> Self {
        let mut labels = Self::default();
        labels.add_properties(&traits.properties, names);
        if let Some(class) = traits.class.as_ref().filter(|class| !class.is_empty()) {
            let claim = if labels.is_passable {
                Claim::None
            } else {
                Claim::of_thing(class).min(Claim::Marked)
            };
            labels.add_calling(names.add_thing(class, claim));
        }
        let has_extent = |shape: &Object| match &shape.shape {
            Some(Shape::Text) => false,
            Some(Shape::Polygon(_) | Shape::Polyline(_)) => true,
            _ => shape
                .width
                .into_iter()
                .chain(shape.height)
                .any(|side| side > 0.0),
        };
        if !labels.is_passable && traits.shapes.iter().any(has_extent) {
            labels.shaped = Some(names.add_thing(SHAPED, Claim::Shaped));
            labels.ids.extend(labels.shaped);
        }
        labels
    }

    pub fn of_object(object: &Object, tile: Option<&Self>, names: &mut Names) -> Self {
        let mut labels = Self::default();
        labels.add_properties(&object.properties, names);
        for name in [&object.class, &object.name]
            .into_iter()
            .flatten()
            .filter(|name| !name.is_empty())
        {
            labels.add_calling(names.add_thing(
                name,
                match Claim::of_thing(name) {
                    _ if labels.is_passable => Claim::None,
                    Claim::Named => Claim::Always,
                    claim => claim,
                },
            ));
        }
        if let Some(tile) = tile {
            tile.callings.iter().for_each(|&id| labels.add_calling(id));
            let others: Vec<NameId> = tile
                .ids
                .iter()
                .copied()
                .filter(|id| !labels.ids.contains(id))
                .collect();
            labels.ids.extend(others);
            labels.shaped = tile.shaped;
        }
        let template = object
            .template
            .as_ref()
            .and_then(|path| std::path::Path::new(path).file_stem()?.to_str());
        template
            .into_iter()
            .for_each(|name| labels.add_calling(names.add_thing(name, Claim::None)));
        labels
    }
}
