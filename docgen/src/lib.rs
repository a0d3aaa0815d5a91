//! A pack as a spellbook: a static site in HTML, or a book in Markdown.
//!
//! ```no_run
//! use spellwright_docgen::{Options, build};
//! use spellwright_schema::{FileOptions, Pack};
//!
//! let (pack, _problems) = Pack::load("out".as_ref(), &FileOptions::default())?;
//! for file in build(&pack, &Options::default())?.files {
//!     println!("{} is {} bytes", file.path, file.bytes.len());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod book;
mod cards;
mod catalog;
mod chart;
mod details;
mod figures;
mod guide;
mod map;
mod page;
mod pages;
mod place;
mod prose;
mod render;
mod search;
mod sentences;
mod sigil;
mod text;
mod timespan;
mod words;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::Venue;
use spellwright_schema::{Index, Kind, OutputFile, Pack, Query, Templates};

use crate::book::{Book, Records};
use crate::guide::hidden::Hidden;
use crate::render::{Rendered, Renderer};
use crate::search::SearchEntry;

/// What a spellbook is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A site that opens from a folder.
    #[default]
    Html,
    /// Pages for GitHub and mdBook.
    #[serde(alias = "md")]
    Markdown,
}

/// How to write a spellbook.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What it is written in.
    pub format: Format,
    /// Its title; the pack's name if unset.
    pub title: Option<String>,
    /// Templates by name, such as `spell.html`, in place of the built-in ones or beside them.
    pub templates: BTreeMap<String, String>,
    /// Files to copy into an HTML site, by paths that start with `assets/`.
    pub assets: BTreeMap<String, Vec<u8>>,
    /// Records to keep out of every page, link, map and search, each named as
    /// [`Index::find`] takes it.
    pub hidden: Vec<(Kind, String)>,
    /// Which spells get a page and a card. Only its `filter` and `spells` are read.
    pub query: Query,
    /// Whether a MUD's archived, unregistered and template spells are shown too.
    pub all_spells: bool,
    /// Whether a page says which file its subject came from.
    pub shows_sources: bool,
}

/// A spellbook, ready to be written to a folder.
#[derive(Debug)]
#[non_exhaustive]
pub struct Site {
    /// Every file. The first is the home page.
    pub files: Vec<OutputFile>,
    /// How many of them are pages.
    pub pages: usize,
}

/// A template that cannot be used, with its name and line, or an option that does not fit the pack.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<minijinja::Error> for Error {
    fn from(error: minijinja::Error) -> Self {
        // The fault itself lies under an error for each template that included it.
        let chain = std::iter::successors(Some(&error), |error| {
            std::error::Error::source(*error)?.downcast_ref::<minijinja::Error>()
        });
        let cause = chain.last().unwrap_or(&error);
        let detail = cause.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        let (name, line) = (cause.name().unwrap_or_default(), cause.line().unwrap_or(1));
        Self(format!("template {name}, line {line}: {}{detail}", cause.kind()))
    }
}

/// The built-in templates and assets, to start one's own from.
pub fn templates() -> Vec<OutputFile> {
    render::built_in().map(|(path, bytes)| OutputFile::new(path, bytes)).collect()
}

/// A pack that was read from legacy files is named after one of them.
fn title(pack: &Pack, options: &Options) -> String {
    let name = pack.manifest.name.trim();
    match options.title.as_deref().map(str::trim) {
        Some(title) if !title.is_empty() => title.into(),
        _ if name.is_empty() => "Spellbook".into(),
        _ if name != spellwright_schema::internal::slug(name) => name.into(),
        _ => words::title_case(name),
    }
}

/// Writes the spellbook of a pack that has passed its checks. The same pack gives the same bytes.
pub fn build(pack: &Pack, options: &Options) -> Result<Site, Error> {
    let title = &title(pack, options);
    let index = Index::new(pack);
    let hidden = Hidden::new(&index, &options.hidden)?;
    let resolve = || (pack.mobiles_in_force(), Templates::new(&pack.items).resolve_all());
    let (rulebook, (mobiles, items)) = rayon::join(|| Rulebook::new(pack.clone()), resolve);
    let venue = Venue::new(&rulebook);
    let records = Records { index: &index, hidden: &hidden, mobiles: &mobiles, items: &items };
    let book = Book::new(records, &venue, title, options)?;
    let renderer = Renderer::new(options, title, &pages::parts(&book))?;
    let render = |(depth, subject): (usize, pages::Subject<'_>)| {
        let (spell, page) = (subject.spell(), subject.page(&book));
        let entry = (options.format == Format::Html).then(|| SearchEntry::new(&page, spell));
        Ok((renderer.page(&page, depth)?, entry))
    };
    let rendered: Vec<Result<(Rendered, Option<SearchEntry>), Error>> =
        pages::contents(&book).into_par_iter().map(render).collect();
    let (mut files, mut chapters, mut entries) = (Vec::new(), Vec::new(), Vec::new());
    for page in rendered {
        let (page, entry) = page?;
        entries.extend(entry);
        files.extend(page.files);
        chapters.push(page.chapter);
    }
    files.extend(renderer.rest(&chapters, &entries)?);
    Ok(Site { files, pages: chapters.len() })
}
