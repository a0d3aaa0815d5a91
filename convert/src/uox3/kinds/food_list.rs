//! `[FOODLIST x]`: what a creature eats.

use spellwright_schema::{FoodList, Graphic};

use super::hue_list::listed_number;
use super::prelude::*;
use crate::uox3::server::{ListLine, Nested};

const KEYWORD: &str = Nested::Foods.keyword();

pub(super) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    ..BlockKind::new(KEYWORD, Category::Items, Header::Named(KEYWORD))
};

tags! { for FoodList:
    FOOD (shaped(Shape::NumberOrList, U16)) .whole_line() "A food's graphic, or another list"
        => Field::read(read_food).write_each(food_lines);
}

fn read_food(list: &mut FoodList, value: &mut TagValue<'_>) -> Option<()> {
    let line = ListLine::new(value.text);
    if line.nested == Some(Nested::Foods) {
        list.includes.push(value.context.catalog.id_by_name(&KIND, line.name)?);
    } else {
        list.graphics.push(Graphic(listed_number(value)?));
    }
    Some(())
}

fn food_lines(list: &FoodList, context: Context<'_>) -> Vec<String> {
    let includes = list.includes.iter().filter_map(|inner| inner.write(context));
    let graphics = list.graphics.iter().filter_map(|graphic| graphic.write(context));
    includes.map(|name| format!("{KEYWORD}={name}")).chain(graphics).collect()
}

impl Convert for FoodList {
    fn read(&mut self, reader: &mut BlockReader<'_>) {
        (self.id, self.comment) = (reader.id(), reader.title());
        reader.read_list(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.food_lists, context)
    }
}
