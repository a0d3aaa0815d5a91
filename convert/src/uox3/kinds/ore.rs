//! `[ORE_LIST]`, and the block of each ore that it names.

use compact_str::CompactString;
use foldhash::HashMap;
use spellwright_schema::{Kind, Ore, Section};

use super::craft_menu;
use super::prelude::*;
use crate::uox3::server::{Dependency, DfnLine, Library, key_of};
use crate::uox3::table::BlockText;

pub(in crate::uox3) static KIND: BlockKind = BlockKind {
    tags: Some(tags),
    is_skipped: Some(is_unlisted),
    ..BlockKind::new("ore", Category::Skills, Header::Any)
};

pub(in crate::uox3) static LIST: BlockKind = BlockKind {
    tags: Some(list::tags),
    ..BlockKind::new("ORE_LIST", Category::Skills, Header::Exact("ORE_LIST"))
};

/// The id of the section that keeps it.
pub(super) const LIST_ID: &str = "skills_ore_list";

mod list {
    use super::KIND;
    use crate::uox3::kinds::prelude::*;

    tags! {
        ORE (name_of(&KIND)) .whole_line() "The header of an ore";
    }
}

tags! { for Ore:
    NAME (text()) "Its name for players" => field!(name);
    COLOUR (required_hue()) "Its hue" => field!(hue);
    MINSKILL (required_skill()) .marks("min_skill") "The Mining needed to find it, in tenths" => in_tenths!(min_skill);
    ORECHANCE (required(U16)) .since(Release::V4) "Its share of the draw" => field!(weight);
    MAKEMENU (required(I32).of(&craft_menu::KIND)) "The number of the SUBMENU that its ingots open" => field!(menu);
    SCRIPT (required(U16).naming(Target::Script)) .since(Release::V6) .marks("script") "The number of a script"
        => field!(script);
}

/// The lines of the first `[ORE_LIST]`, if there is one.
pub(in crate::uox3) fn listed<'a>(library: &'a Library<'_>) -> Option<&'a [DfnLine<'a>]> {
    // It is needed before the library can look blocks up.
    Dependency::Name(&LIST, LIST.exact_header()?).note();
    let mut files = library.files.iter().filter(|file| file.category == Category::Skills);
    let list = files.find_map(|file| file.blocks.iter().rfind(|block| block.kind == &LIST))?;
    Dependency::LinesOf(list).note();
    Some(&list.entries)
}

fn is_unlisted(block: &Block<'_>, library: &Library<'_>) -> bool {
    listed(library).is_some_and(|names| !names.iter().any(|name| key_of(name.line) == block.key))
}

/// Writes `[ORE_LIST]` so that it names the pack's ores in order. The lines that it had keep their
/// spelling and places, unless ores were added or moved.
pub(super) fn write_list(list: &Section, pack: &Pack, context: Context<'_>, text: &mut BlockText) {
    let headers = pack.ores.iter().filter_map(|ore| context.catalog.header(Kind::Ore, &ore.id));
    let headers: Vec<_> = headers.map(|(_, header)| header).collect();
    let is_ore = |line: &&String| context.catalog.id_by_name::<Ore>(&KIND, line).is_some();
    let listed = list.lines.iter().filter(is_ore).map(|line| key_of(line));
    let is_unchanged = listed.eq(headers.iter().map(|header| key_of(header)));
    if !is_unchanged {
        headers.iter().for_each(|header| text.line(header));
    }
    list.lines.iter().filter(|it| is_unchanged || !is_ore(it)).for_each(|line| text.line(line));
}

impl Convert for Ore {
    const ID_PREFIX: &'static str = "ore";

    fn read(&mut self, reader: &mut BlockReader<'_>) {
        self.id = reader.id();
        reader.read_tags(self);
    }

    fn writer<'a>(pack: &'a Pack, context: Context<'a>) -> RecordWriter<'a> {
        table_writer(&pack.ores, context)
    }

    fn finish(pack: &mut Pack, shard: Shard<'_>) {
        let names = listed(shard.library).unwrap_or_default().iter().enumerate().rev();
        let places: HashMap<CompactString, usize> =
            names.map(|(place, name)| (key_of(name.line), place)).collect();
        pack.ores.sort_by_cached_key(|ore| places.get(&key_of(&ore.origin.section)).copied());
    }
}
