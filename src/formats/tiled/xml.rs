//! Tiled's XML files: `.tmx` maps, `.tsx` tilesets and `.tx` templates.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use super::model::{
    self, Chunk, Context, Data, Layer, Map, Object, Point, Shape, Tileset, TilesetEntry,
};
use crate::formats::error::quoted;
use crate::formats::{Position, ReadError};

/// The most groups that a layer lies in.
const MAX_DEPTH: usize = 64;

pub(super) fn parse(text: &str) -> Result<Document<'_>, ReadError> {
    // Early versions of Tiled wrote a document type.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let start = text.len() - text.trim_start().len();
    Document::parse_with_options(&text[start..], options)
        .map_err(|error| ReadError::new(format_args!("the XML is damaged: {error}")))
}

fn error(node: Node, message: impl std::fmt::Display) -> ReadError {
    ReadError::at(
        Position::of_offset(node.document().input_text(), node.range().start),
        message,
    )
}

fn optional<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, ReadError> {
    let parse = |value: &str| {
        let wrong = |_| {
            error(
                node,
                format_args!("{} is no number that `{name}` can be", quoted(value)),
            )
        };
        value.trim().parse().map_err(wrong)
    };
    node.attribute(name).map(parse).transpose()
}

fn required<T: FromStr>(node: Node, name: &str) -> Result<T, ReadError> {
    optional(node, name)?.ok_or_else(|| {
        error(
            node,
            format_args!("<{}> has no `{name}`", node.tag_name().name()),
        )
    })
}

fn point(node: Node, x: &str, y: &str) -> Result<Point, ReadError> {
    Ok([
        optional(node, x)?.unwrap_or(0.0),
        optional(node, y)?.unwrap_or(0.0),
    ])
}

fn string(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

fn children<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn collides(node: Node) -> Option<bool> {
    let mut properties = children(node, "properties").flat_map(|list| children(list, "property"));
    properties.find_map(|property| {
        model::collides(
            property.attribute("name")?,
            property.attribute("value").unwrap_or_default(),
        )
    })
}

fn class(node: Node) -> Option<String> {
    string(node, "type").or_else(|| string(node, "class"))
}

pub(super) fn map<'a>(document: &'a Document) -> Result<Map<'a>, ReadError> {
    let root = document.root_element();
    if !root.has_tag_name("map") {
        return Err(super::not_a_map(root.tag_name().name()));
    }
    let entry = |node| {
        Ok(TilesetEntry {
            first_gid: required(node, "firstgid")?,
            source: string(node, "source"),
            tileset: tileset(node)?,
        })
    };
    let mut map = Map {
        cols: required(root, "width")?,
        rows: required(root, "height")?,
        tile_size: [required(root, "tilewidth")?, required(root, "tileheight")?],
        is_infinite: root.attribute("infinite") == Some("1"),
        orientation: string(root, "orientation").unwrap_or_default(),
        tilesets: children(root, "tileset")
            .map(entry)
            .collect::<Result<_, ReadError>>()?,
        layers: Vec::new(),
    };
    add_layers(root, &Context::default(), &mut map)?;
    Ok(map)
}

pub(super) fn tileset(node: Node) -> Result<Tileset, ReadError> {
    let mut tileset = Tileset {
        alignment: string(node, "objectalignment").unwrap_or_default(),
        ..Tileset::default()
    };
    for tile in children(node, "tile") {
        let id = required(tile, "id")?;
        tileset
            .colliding
            .extend((collides(tile) == Some(true)).then_some(id));
        tileset.classes.extend(class(tile).map(|class| (id, class)));
    }
    Ok(tileset)
}

pub(super) fn template(node: Node) -> Result<Object, ReadError> {
    object(
        children(node, "object")
            .next()
            .ok_or_else(|| error(node, "the template has no object"))?,
    )
}

fn add_layers<'a>(
    parent: Node<'a, '_>,
    outer: &Context,
    map: &mut Map<'a>,
) -> Result<(), ReadError> {
    let is_layer =
        |node: &Node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group");
    for node in parent.children().filter(is_layer) {
        let name = string(node, "name").unwrap_or_default();
        let mut context = outer.with(
            point(node, "offsetx", "offsety")?,
            collides(node) == Some(true),
        );
        if node.has_tag_name("group") {
            context.groups.push(name);
            if context.groups.len() > MAX_DEPTH {
                return Err(error(
                    node,
                    format_args!("groups are nested past the limit of {MAX_DEPTH}"),
                ));
            }
            add_layers(node, &context, map)?;
            continue;
        }
        let mut chunks = Vec::new();
        for data in children(node, "data") {
            for part in children(data, "chunk") {
                chunks.push(chunk(part, part, data, map)?);
            }
            if chunks.is_empty() && !map.is_infinite {
                chunks.push(chunk(node, data, data, map)?);
            }
        }
        let objects = children(node, "object")
            .map(object)
            .collect::<Result<_, _>>()?;
        map.layers.push(Layer {
            name,
            context,
            chunks,
            objects,
        });
    }
    Ok(())
}

/// The tiles within `content`, which has its size from `frame` and its encoding from `data`.
fn chunk<'a>(
    frame: Node,
    content: Node<'a, '_>,
    data: Node,
    map: &Map,
) -> Result<Chunk<'a>, ReadError> {
    let text = content.text().unwrap_or_default();
    let gid = |tile| Ok(optional(tile, "gid")?.unwrap_or(0));
    Ok(Chunk {
        x: optional(frame, "x")?.unwrap_or(0),
        y: optional(frame, "y")?.unwrap_or(0),
        cols: optional(frame, "width")?.unwrap_or(map.cols),
        rows: optional(frame, "height")?.unwrap_or(map.rows),
        data: match data.attribute("encoding") {
            None => Data::Gids(
                children(content, "tile")
                    .map(gid)
                    .collect::<Result<_, ReadError>>()?,
            ),
            Some("csv") => Data::Csv(text),
            Some("base64") => Data::Base64 {
                text: text.into(),
                compression: string(data, "compression").unwrap_or_default(),
            },
            Some(other) => {
                return Err(error(
                    data,
                    format_args!("unknown encoding {}", quoted(other)),
                ));
            }
        },
    })
}

fn object(node: Node) -> Result<Object, ReadError> {
    let shape = node
        .children()
        .find_map(|child| match child.tag_name().name() {
            "ellipse" => Some(Ok(Shape::Ellipse)),
            "text" => Some(Ok(Shape::Text)),
            "polygon" => Some(points(child).map(Shape::Polygon)),
            "polyline" => Some(points(child).map(Shape::Polyline)),
            _ => None,
        });
    Ok(Object {
        name: string(node, "name"),
        class: class(node),
        template: string(node, "template"),
        position: point(node, "x", "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: optional(node, "rotation")?,
        gid: optional(node, "gid")?,
        shape: shape.transpose()?,
        collides: collides(node),
    })
}

fn points(node: Node) -> Result<Vec<Point>, ReadError> {
    let pairs = node
        .attribute("points")
        .unwrap_or_default()
        .split_whitespace();
    let point = |pair: &str| {
        pair.split_once(',')
            .and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]))
    };
    pairs
        .map(point)
        .collect::<Option<_>>()
        .ok_or_else(|| error(node, "`points` must be pairs of x,y"))
}
