//! `[LOCATION n]`: a place that a game master can travel to.

use spellwright_schema::{Facet, Location, Point};

use super::prelude::*;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    duplicates: Duplicates::Merged,
    tags: Some(tags),
    is_skipped: Some(|block, _| block.number == Some(0)),
    ..BlockKind::new("LOCATION", Category::Location, Header::Numbered("LOCATION", U16))
};

tags! { for Location:
    LOCATION (shaped(Shape::Commas(4), I16)) .adds() .marks("location") "All of x,y,z,world" => Field::read(read_all);
    X (required(I16)) .mandatory() .marks("location") "Its tile, eastwards" => coordinate(|point| &mut point.x);
    Y (required(I16)) .mandatory() "Its tile, southwards" => coordinate(|point| &mut point.y);
    Z (required(I8)) "Its height" => coordinate(|point| &mut point.z);
    WORLD (required(U8)) .marks("world") "The number of its map" => plain!(world);
    INSTANCEID (required(U16)) "Its instance of that map" => plain!(instance);
}

fn coordinate(of: fn(&mut Point) -> &mut i32) -> Field {
    Field::read(move |place, value| i32::read(value).map(|new| *of(&mut place.location) = new))
        .write(move |place, context| of(&mut place.location.clone()).write(context))
}

/// The server ignores a fifth number.
fn read_all(place: &mut Location, value: &mut TagValue<'_>) -> Option<()> {
    let five = value.coordinates::<5>().map(|[x, y, z, world, _]| [x, y, z, world]);
    let [x, y, z, world] = five.or_else(|| value.coordinates())?;
    (place.location, place.world) = (Point { x, y, z }, Facet(world.try_into().ok()?));
    Some(())
}

impl Convert for Location {
    const IS_NUMBERED: bool = true;

    /// The server has no tag for a name, so authors write it as the block's first comment.
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        self.name = reader.take_opening_comment().map(Into::into).or(self.name.take());
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        let write_tags = table_writer(&pack.locations, context);
        Box::new(move |at, text| {
            if let Some(name) = &pack.locations[at].name {
                text.line(&format!("// {name}"));
            }
            write_tags(at, text);
        })
    }
}
