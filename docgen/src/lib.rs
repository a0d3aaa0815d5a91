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
mod loot;
mod page;
mod pages;
mod place;
mod prose;
mod render;
mod sentences;
mod sigil;
mod text;
mod words;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Deserialize;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::Venue;
use spellwright_schema::{Index, OutputFile, Pack};

use crate::book::Book;
use crate::render::{Rendered, Renderer};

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

/// A template that cannot be used, with its name and line.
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
    let rulebook = Rulebook::new(pack.clone());
    let venue = Venue::new(&rulebook);
    let book = Book::new(&index, &venue, title, options.format);
    let renderer = Renderer::new(options, title, &pages::parts(&book))?;
    let rendered: Vec<Result<Rendered, Error>> = pages::contents(&book)
        .into_par_iter()
        .map(|(depth, subject)| renderer.page(&subject.page(&book), depth))
        .collect();
    let (mut files, mut chapters) = (Vec::new(), Vec::new());
    for page in rendered {
        let page = page?;
        files.extend(page.files);
        chapters.push(page.chapter);
    }
    files.extend(renderer.rest(&chapters)?);
    Ok(Site { files, pages: chapters.len() })
}
