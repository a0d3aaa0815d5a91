//! Writing a pack as definition files.

mod blocks;
mod headers;
mod losses;
mod template;

use std::collections::BTreeMap;
use std::fmt::Write;

use rayon::prelude::*;
use spellwright_schema::{InputError, OutputFile, Pack};

use super::dfn::Conventions;
use super::fields::Context;
use super::settings;
use crate::Export;

/// The lines of one block.
#[derive(Default)]
struct Body(String);

impl Body {
    /// Adds a line. One that would close the block or start another is left out.
    fn line(&mut self, text: &str) {
        let text = text.replace(['\n', '\r'], " ");
        if !text.trim_start().starts_with('}') && !text.trim().is_empty() {
            self.0.extend([text.trim(), "\n"]);
        }
    }

    fn tag(&mut self, tag: &str, value: &str) {
        if value.is_empty() { self.line(tag) } else { self.line(&format!("{tag}={value}")) }
    }
}

pub(crate) fn export(pack: &Pack) -> Result<Export, InputError> {
    let options = settings::options(pack);
    let conventions = Conventions::of_options(&options);
    let (placed, catalog) = headers::place(pack)?;
    let context = Context { conventions: &conventions, catalog: &catalog, dictionary: None };
    let source = blocks::Source::new(pack, context);

    let block = |block: &headers::Placed<'_>| {
        let (title, mut body) = (source.title(block), Body::default());
        source.write(block, &mut body);
        let title =
            title.map(|it| format!(" {}", it.replace(['\n', '\r'], " "))).unwrap_or_default();
        format!("[{}]\n{{{title}\n{}}}\n\n", block.header, body.0)
    };
    let mut texts: BTreeMap<String, (&str, String)> = BTreeMap::new();
    for (block, text) in placed.iter().zip(placed.par_iter().map(block).collect::<Vec<_>>()) {
        // Paths that differ only in case are one file on Windows.
        let (_, all) =
            texts.entry(block.path.to_lowercase()).or_insert((&block.path, String::new()));
        let _ = all.write_str(&text);
    }
    let texts: Vec<_> = texts.into_values().map(|(path, text)| (path, text + "EOF\n")).collect();

    let mut export = Export::default();
    losses::find(pack, &texts, catalog, &options, &mut export)?;
    let file = |(path, text)| OutputFile::new(format!("dfndata/{path}"), text);
    export.files = texts.into_iter().map(file).collect();
    Ok(export)
}
