//! Maps, drawn from the rectangles of regions and spawns. `map.svg` turns them into SVG.

use std::cmp::Reverse;
use std::fmt::Write;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use spellwright_schema::Rectangle;

use crate::Format;
use crate::book::Book;
use crate::guide::names::written_name;
use crate::guide::world::{ListedRegion, World, enclosing};
use crate::place::{Link, Place};
use crate::text::{Text, text};

/// A label's height, as a part of the map's width.
const LABELS_PER_WIDTH: i64 = 85;
/// The fewest tiles across that a map shows.
const NARROWEST: i64 = 120;

#[derive(Serialize)]
pub(crate) struct Map {
    /// `world`, `region`, or `locator` for a small one that marks a creature's or item's spawns.
    kind: &'static str,
    /// What a screen reader says of it.
    summary: String,
    caption: Text,
    view: View,
    /// Where it is also saved as a picture, below the site.
    pub(crate) file: Option<String>,
    /// A saved map of the same view, to lie under the shapes.
    backdrop: Option<String>,
    /// From the bottom up.
    shapes: Vec<Shape>,
    labels: Vec<Label>,
    label_size: i64,
}

/// The tiles that are shown.
#[derive(Clone, Copy, Serialize)]
struct View {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

#[derive(Serialize)]
struct Shape {
    class: &'static str,
    path: String,
    title: String,
    /// The page that it leads to, below the site.
    file: Option<String>,
    /// Its id in the page, for links to it.
    id: Option<String>,
}

#[derive(Serialize)]
struct Label {
    x: i64,
    y: i64,
    text: String,
}

impl View {
    fn of(area: Rectangle) -> Self {
        let [x, y, x2, y2] = <[i32; 4]>::from(area).map(i64::from);
        Self { x, y, width: x2 - x + 1, height: y2 - y + 1 }
    }

    /// With a margin, and widened or heightened so that it is never a thin strip.
    fn around(area: Rectangle, margin_percent: i64) -> Self {
        let inner = Self::of(area);
        let margin = inner.width.max(inner.height) * margin_percent / 100;
        let width = (inner.width + 2 * margin).max(inner.height + 2 * margin).max(NARROWEST);
        let height = (inner.height + 2 * margin).max(width / 2);
        let (x, y) = (inner.x - (width - inner.width) / 2, inner.y - (height - inner.height) / 2);
        Self { x, y, width, height }
    }

    fn of_world(world: &World) -> Self {
        Self::around(world.extent, 2)
    }

    fn tiles(self) -> i128 {
        i128::from(self.width) * i128::from(self.height)
    }

    fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}

impl Map {
    fn new(kind: &'static str, summary: String, caption: Text, view: View) -> Self {
        let label_size = (view.width / LABELS_PER_WIDTH).max(1);
        let (file, backdrop, shapes, labels) = Default::default();
        Self { kind, summary, caption, view, file, backdrop, shapes, labels, label_size }
    }

    /// Every region and spawn of a world. Small regions lie on top, so that they can be clicked.
    pub(crate) fn of_world(book: &Book<'_>, world: &World) -> Self {
        let caption = "Guarded regions are blue, dungeons red, other regions green and spawns gold. Each leads to its page.".into();
        let mut map =
            Self::new("world", format!("Map of {}", world.name), caption, View::of_world(world));
        map.file = Some(picture_file(&world.place));
        let mut regions: Vec<_> = world.regions.iter().map(|&id| &book.atlas[id]).collect();
        regions.sort_by_cached_key(|region| Reverse(tiles_of(region)));
        let (wide, small) = regions.split_at(regions.partition_point(|it| map.is_filled_by(it)));
        let anchored = |region: &ListedRegion<'_>, class| Shape {
            id: Some(region.place.element_id()),
            ..region_shape(book, region, class)
        };
        map.shapes.extend(wide.iter().map(|region| anchored(region, "faint")));
        map.shapes.extend(spawn_shapes(book, &world.spawns));
        map.shapes.extend(small.iter().map(|region| anchored(region, class_of(region))));
        map.labels = labels(small, map.label_size);
        map
    }

    /// A region with its spawns, among its neighbours.
    pub(crate) fn of_region(book: &Book<'_>, region: &ListedRegion<'_>) -> Option<Self> {
        let world =
            book.atlas.worlds.get(&region.region.world).filter(|_| !region.is_wilderness())?;
        let extent = enclosing(region.areas.iter().copied())?;
        let view = View::around(extent.intersection(world.extent).unwrap_or(extent), 8);
        let on_the_map = Link::to_element(world.place.clone(), &region.place);
        let caption = text![
            "Its spawns are gold. See it on the ",
            Text::link(format!("map of {}", world.name), on_the_map),
            "."
        ];
        let mut map = Self::new("region", format!("Map of {}", region.name), caption, view);
        map.file = (book.format == Format::Markdown).then(|| picture_file(&region.place));
        let is_near = |other: &&ListedRegion<'_>| {
            other.id != region.id && other.areas.iter().any(|&area| View::of(area).overlaps(view))
        };
        let mut near: Vec<_> =
            world.regions.iter().map(|&id| &book.atlas[id]).filter(is_near).collect();
        near.sort_by_cached_key(|other| Reverse(tiles_of(other)));
        let (larger, smaller) =
            near.split_at(near.partition_point(|it| tiles_of(it) > tiles_of(region)));
        map.shapes.extend(larger.iter().map(|other| region_shape(book, other, "faint")));
        map.shapes.push(Shape { file: None, ..region_shape(book, region, "here") });
        map.shapes.extend(smaller.iter().map(|other| region_shape(book, other, "faint")));
        map.shapes.extend(spawn_shapes(book, &region.spawns));
        Some(map)
    }

    /// Marks some of a world's spawns on its saved map.
    pub(crate) fn locator(book: &Book<'_>, world: &World, spawns: &[usize]) -> Self {
        let summary = format!("Where it spawns in {}", world.name);
        let mut map = Self::new("locator", summary, world.link(), View::of_world(world));
        map.backdrop = Some(picture_file(&world.place));
        let areas: IndexSet<Rectangle> =
            spawns.iter().map(|&at| book.atlas.spawns[at].area).collect();
        let (path, file) = (path(areas), Some(book.format.file(&world.place)));
        map.shapes.push(Shape { class: "mark", path, title: world.name.clone(), file, id: None });
        map
    }

    fn is_filled_by(&self, region: &ListedRegion<'_>) -> bool {
        tiles_of(region) * 4 > self.view.tiles()
    }
}

fn picture_file(page: &Place) -> String {
    format!("{}.svg", page.as_str())
}

fn tiles_of(region: &ListedRegion<'_>) -> i128 {
    region.areas.iter().map(|&area| View::of(area).tiles()).sum()
}

fn class_of(region: &ListedRegion<'_>) -> &'static str {
    match (region.region.guarded, region.region.dungeon) {
        (true, _) => "guarded",
        (_, true) => "dungeon",
        _ => "open",
    }
}

fn path(areas: impl IntoIterator<Item = Rectangle>) -> String {
    let mut path = String::new();
    for View { x, y, width, height } in areas.into_iter().map(View::of) {
        let _ = write!(path, "M{x} {y}h{width}v{height}h-{width}z");
    }
    path
}

fn region_shape(book: &Book<'_>, region: &ListedRegion<'_>, class: &'static str) -> Shape {
    let (path, file) = (path(region.areas.iter().copied()), Some(book.format.file(&region.place)));
    Shape { class, path, title: region.name.clone(), file, id: None }
}

/// A shape for each distinct area, the largest first. It leads to the first thing that spawns there.
fn spawn_shapes(book: &Book<'_>, spawns: &[usize]) -> Vec<Shape> {
    const MOST_NAMES: usize = 3;
    let mut areas: IndexMap<Rectangle, IndexMap<&Place, &str>> = IndexMap::new();
    for spawn in spawns.iter().map(|&at| &book.atlas.spawns[at]) {
        let creatures =
            spawn.creatures.iter().map(|&id| &book.bestiary[id]).map(|it| (&it.place, &*it.name));
        let items =
            spawn.items.iter().map(|&id| &book.sources.items[id]).map(|it| (&it.place, &*it.name));
        areas.entry(spawn.area).or_default().extend(creatures.chain(items));
    }
    areas.sort_by_cached_key(|&area, _| Reverse(View::of(area).tiles()));
    let shape = |(area, things): (Rectangle, IndexMap<&Place, &str>)| {
        let mut title = things.values().copied().take(MOST_NAMES).collect::<Vec<_>>().join(", ");
        if things.len() > MOST_NAMES {
            let _ = write!(title, " and {} more", things.len() - MOST_NAMES);
        }
        let file = things.first().map(|(place, _)| book.format.file(place));
        Shape { class: "spawn", path: path([area]), title, file, id: None }
    };
    areas.into_iter().map(shape).collect()
}

/// Names for the regions, in their order, but for any that would overlap an earlier one.
fn labels(regions: &[&ListedRegion<'_>], size: i64) -> Vec<Label> {
    let (mut labels, mut taken) = (Vec::new(), Vec::<View>::new());
    for region in regions {
        let largest = region.areas.iter().map(|&area| View::of(area)).max_by_key(|it| it.tiles());
        let Some((area, name)) = largest.zip(written_name(region.region.name.as_deref())) else {
            continue;
        };
        // "town of Britain" is labelled "Britain".
        let kinds = ["town of ", "city of ", "City of ", "The City of "];
        let name = kinds.iter().find_map(|kind| name.strip_prefix(kind)).unwrap_or(name);
        // A label that would hide its region goes below it.
        let down =
            if area.height < size * 2 { area.height + size } else { (area.height + size) / 2 };
        let (x, y) = (area.x + area.width / 2, area.y + down);
        let width = size * i64::try_from(name.chars().count()).unwrap_or(0) * 11 / 20;
        let room = View { x: x - width / 2, y: y - size, width, height: size * 5 / 4 };
        if !taken.iter().any(|other| other.overlaps(room)) {
            taken.push(room);
            labels.push(Label { x, y, text: crate::words::capitalised(name) });
        }
    }
    labels
}
