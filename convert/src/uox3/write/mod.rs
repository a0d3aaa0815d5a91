//! Writing a pack as definition files.

pub(super) mod blocks;
pub(super) mod comments;
pub(super) mod files;
pub(super) mod headers;
pub(super) mod losses;
pub(super) mod totals;

use rayon::prelude::*;
use spellwright_schema::{InputError, OutputFile, Pack, SourceFile};

use super::kinds::server_script;
use super::server::{Conventions, Sources, is_outside_input};
use super::settings;
use super::table::Context;
use crate::Export;
use headers::ExistingHeaders;

pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let options = settings::options(pack);
    let conventions = Conventions::of_options(&options);
    let mut export = Export::default();
    let additive = totals::as_additions(pack, &conventions, &mut export);
    let (blocks, catalog) =
        blocks::write_blocks(&additive, &conventions, &ExistingHeaders::default())?;
    let context = Context { conventions: &conventions, catalog: &catalog, dictionary: None };
    let texts = blocks.par_iter().map(|it| comments::commented_text(it, &additive, context));
    let files = files::gather(&blocks, texts.collect());

    let texts = files.iter().map(|file| SourceFile::from_text(&file.path, &file.text));
    let (mut sources, script_files) = (Sources::of_files(texts), server_script::write(pack));
    [sources.scripts, sources.graphic_scripts, sources.type_scripts] = std::array::from_fn(|at| {
        script_files.get(at).map(|(path, text)| SourceFile::from_text(path, text))
    });
    let again = losses::read_back(&sources, Some(catalog), &options)?;
    losses::find(pack, again, |_| true, &mut export)?;
    for file in files.into_iter().filter(|file| !file.is_outside_input) {
        file.encode_into(&mut export);
    }
    export.files.extend(script_files.into_iter().map(|(path, text)| OutputFile::new(path, text)));
    let records = blocks.iter().map(|block| block.placed.record);
    let outside = records.filter(|record| is_outside_input(&record.origin().file));
    export.outside_input = outside.map(|record| record.address()).collect();
    export.remarks.push(
        "The files are written afresh: spacing, line ends and the order of tags that do not affect \
         each other are not the source's, and a block that a later one in its file replaced is gone."
            .into(),
    );
    Ok(export)
}
