//! `[EQUIPLIST n]`: equipment that a race is allowed or forbidden.

use spellwright_schema::{EquipList, Graphic};

use super::prelude::*;
use crate::uox3::server::Integer;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    first_new_number: 100,
    ..BlockKind::new("EQUIPLIST", Category::Race, Header::Decimal("EQUIPLIST"))
};

const GRAPHICS_IN_LINE: usize = 16;

tags! { for EquipList:
    ITEMS (shaped(Shape::Names(','), U16)) .adds() "Graphics, each followed by a comma"
        => Field::read(read_graphics).write_each(graphic_lines);
}

/// The server drops what follows a line's last comma, so that is only kept, as a line of its own.
fn read_graphics(list: &mut EquipList, value: &mut TagValue<'_>) -> Option<()> {
    let (listed, dropped) = value.text.rsplit_once(',')?;
    let graphic = |word| {
        let number = Integer::read(word, value.context.conventions.reads_octal())?;
        U16.wrap(number.value).try_into().ok().map(Graphic)
    };
    list.graphics.extend(listed.split(',').map(graphic).collect::<Option<Vec<_>>>()?);
    if !dropped.is_empty() {
        list.legacy.push(ITEMS.0, dropped.trim_ascii());
    }
    Some(())
}

fn graphic_lines(list: &EquipList, context: Context<'_>) -> Vec<String> {
    let line = |graphics: &[Graphic]| {
        graphics.iter().filter_map(|graphic| graphic.write(context)).map(|it| it + ",").collect()
    };
    list.graphics.chunks(GRAPHICS_IN_LINE).map(line).collect()
}

impl Convert for EquipList {
    const IS_NUMBERED: bool = true;

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.equip_lists, context)
    }
}
