//! `[INSTALOG]`, `[SOSAREAS]` and `[JAILS]`: areas and spots that the server sets aside.

use spellwright_schema::{Index, Point, Zone, ZoneArea};

use super::prelude::*;
use super::region;

pub(in crate::uox3) static INSTANT_LOGOUT: BlockKind = zone_under("INSTALOG");
pub(in crate::uox3) static SHIPWRECKS: BlockKind = zone_under("SOSAREAS");
pub(in crate::uox3) static JAILS: BlockKind = zone_under("JAILS");

static IDS: [(KindRef, &str); 3] =
    [(&INSTANT_LOGOUT, "instant_logout"), (&SHIPWRECKS, "shipwrecks"), (&JAILS, "jails")];

const fn zone_under(header: &'static str) -> BlockKind {
    BlockKind {
        tags: Some(tags),
        ..BlockKind::new(header, Category::Regions, Header::Exact(header))
    }
}

tags! { for Zone:
    X1 (required(I16)) .adds() .remembered() "The west edge of the next area" => Field::held();
    Y1 (required(I16)) .adds() .remembered() "The north edge of the next area" => Field::held();
    X2 (required(I16)) .adds() .remembered() "The east edge of the next area" => Field::held();
    Y2 (required(I16)) .adds() .remembered() "The south edge of the next area" => Field::held();
    WORLD (required(U8)) .adds() .remembered() "The map of the next area" => Field::held();
    INSTANCEID (required(U16)) .adds() .marks_entry("areas") "The instance, which adds the area" => areas();
    X (required(I16)) .adds() .remembered() "The next jail cell's tile, eastwards" => Field::held();
    Y (required(I16)) .adds() .remembered() "The next jail cell's tile, southwards" => Field::held();
    Z (required(I8)) .adds() .marks_entry("spots") "The height, which adds the jail cell" => spots();
}

fn areas() -> Field {
    Field::read(|zone, value| {
        let mut added = ZoneArea::default();
        added.area = [X1, Y1, X2, Y2].map(|tag| value.held(tag).unwrap_or(0)).into();
        (added.world, added.instance) = (value.held(WORLD).unwrap_or_default(), u16::read(value)?);
        zone.areas.push(added);
        Some(())
    })
    .write_lines(|zone, _, _| {
        let lines = |it: &ZoneArea| {
            let place = [(WORLD, it.world.0.to_string()), (INSTANCEID, it.instance.to_string())];
            region::area_lines(it.area).into_iter().chain(place)
        };
        zone.areas.iter().flat_map(lines).collect()
    })
}

fn spots() -> Field {
    Field::read(|zone, value| {
        let [x, y] = [X, Y].map(|tag| value.held(tag).unwrap_or(0));
        i32::read(value).map(|z| zone.spots.push(Point { x, y, z }))
    })
    .write_lines(|zone, _, _| {
        let numbers = zone.spots.iter().flat_map(|spot| [(X, spot.x), (Y, spot.y), (Z, spot.z)]);
        numbers.map(|(tag, number)| (tag, number.to_string())).collect()
    })
}

fn kind_of(zone: &Zone) -> Option<KindRef> {
    IDS.iter().find(|(_, id)| zone.id == *id).map(|&(kind, _)| kind)
}

impl Convert for Zone {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.zones, context)
    }

    fn id_claim(block: &Block<'_>, _: &DfnFile<'_>, _: &ShortIds) -> IdClaim {
        let id = IDS.iter().find(|(kind, _)| *kind == block.kind).map_or("zone", |(_, id)| id);
        id.to_owned().into()
    }

    fn written_as(&self, kind: KindRef, _: &Index<'_>) -> Option<Category> {
        (kind_of(self)? == kind).then_some(kind.category)
    }

    fn header_number(&self) -> Option<String> {
        kind_of(self)?.exact_header().map(Into::into)
    }
}
