//! Turning a shard's blocks into records.

mod lists;
mod needed;
mod numbered;
mod scripts;
mod tally;
mod template;
mod titles;

use rayon::prelude::*;
use spellwright_schema::{Origin, Pack, Stored};

use super::dfn::{Block, BlockKind, Definitions, Library};
use super::fields::Context;
use super::ids::{Catalog, ShortIds, own_name};
use super::lint::Holders;
use super::{rules, settings};
use crate::Reading;
use tally::Tally;

/// One block, and what reading it needs.
struct Reader<'a> {
    file: &'a Definitions<'a>,
    block: &'a Block<'a>,
    context: Context<'a>,
    tally: &'a mut Tally,
}

impl Reader<'_> {
    fn origin(&self) -> Origin {
        Origin::new(self.file.span(self.block.line), self.block.header, self.file.group.clone())
    }

    fn id<T>(&self) -> spellwright_schema::Id<T> {
        self.context.catalog.id(self.block.kind, &own_name(self.block)).unwrap_or_default()
    }

    fn comment(&self) -> Option<String> {
        self.block.title().map(Into::into)
    }

    fn store<T: Stored>(&self, mut record: T, pack: &mut Pack) {
        *record.origin_mut() = self.origin();
        T::all_mut(pack).push(record);
    }
}

/// Every record of the files that were asked for, and those that they need from the others.
pub(super) fn records(
    library: &Library<'_>,
    mut catalog: Catalog,
    short: &ShortIds,
    holders: &Holders,
) -> Reading {
    let read_file = |(position, file): (usize, &Definitions<'_>)| {
        let (mut pack, mut tally) = (Pack::default(), Tally::default());
        let count = |kind| file.blocks.iter().filter(|block| block.kind == kind).count();
        pack.items.reserve_exact(count(BlockKind::Item));
        pack.mobiles.reserve_exact(count(BlockKind::Npc));
        for (at, block) in file.blocks.iter().enumerate() {
            let context = context(library, &catalog);
            let mut reader = Reader { file, block, context, tally: &mut tally };
            match block.kind {
                _ if !block.category.is_converted() => {}
                _ if block.is_replaced => tally.pass_over(block),
                BlockKind::Npc => pack.mobiles.push(reader.npc(holders.of((position, at)))),
                BlockKind::Item => pack.items.push(reader.item(library.scripts.as_ref())),
                BlockKind::Spell | BlockKind::Creature => {}
                _ => reader.list(&mut pack),
            }
        }
        (pack, file.is_asked.then_some(tally))
    };
    let parts: Vec<_> = library.files.par_iter().enumerate().map(read_file).collect();
    let (mut reading, mut tally) = (Reading::default(), Tally::default());
    let pack = &mut reading.pack;
    // With room for what the presets add, so that the long lists are never moved.
    pack.items.reserve(parts.iter().map(|(part, _)| part.items.len()).sum::<usize>() * 2);
    pack.mobiles.reserve(parts.iter().map(|(part, _)| part.mobiles.len()).sum::<usize>() * 2);
    for (part, counted) in parts {
        pack.append(part);
        counted.into_iter().for_each(|counted| tally.add(counted));
    }

    titles::name_by_body(&mut pack.mobiles, library.dictionary.as_ref());
    catalog.reagents.extend(numbered::reagents(&pack.items, short));
    numbered::read(library, context(library, &catalog), short, pack, &mut tally);
    needed::drop_the_rest(library, pack);
    if !pack.is_empty() {
        pack.sections.extend(settings::record(&library.conventions));
    }
    tally.report(library, &mut reading.report);
    scripts::report(library, &mut reading.report);
    reading.diagnostics = rules::check(library);
    reading
}

fn context<'a>(library: &'a Library<'a>, catalog: &'a Catalog) -> Context<'a> {
    Context { conventions: &library.conventions, catalog, dictionary: library.dictionary.as_ref() }
}
