//! Pages through templates, into files.

mod escape;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Output, State, Value, context};
use serde::Serialize;
use spellwright_schema::OutputFile;

use crate::page::{Block, Page};
use crate::search::{self, SearchEntry};
use crate::text::Text;
use crate::{Error, Format, Options};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// Files in this folder are copied as they are; all others are templates.
const ASSETS: &str = "assets/";

/// The built-in templates and assets, by their paths.
pub(crate) fn built_in() -> impl Iterator<Item = (String, &'static [u8])> {
    let nested = BUILT_IN.dirs().flat_map(Dir::files);
    let files = BUILT_IN.files().chain(nested);
    files.map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()))
}

/// A page, as the table of contents knows it.
#[derive(Serialize)]
pub(crate) struct Chapter {
    link: Text,
    depth: usize,
}

pub(crate) struct Renderer<'a> {
    format: Format,
    templates: Environment<'a>,
    assets: BTreeMap<String, &'a [u8]>,
}

impl<'a> Renderer<'a> {
    /// `parts` are the links that every page carries.
    pub(crate) fn new(options: &'a Options, title: &str, parts: &[Text]) -> Result<Self, Error> {
        let mut templates = Environment::new();
        let mut syntax = SyntaxConfig::builder();
        templates.set_syntax(syntax.trim_blocks(true).keep_trailing_newline(true).build()?);
        let format = options.format;
        templates.set_auto_escape_callback(move |name| {
            if format == Format::Html || name.ends_with(".svg") {
                AutoEscape::Html
            } else {
                AutoEscape::Custom("markdown".into())
            }
        });
        templates.set_formatter(print);
        templates.add_filter("fenced", |text: &str| Value::from_safe_string(escape::fenced(text)));
        templates.add_filter("toml", |text: &str| {
            Value::from_safe_string(serde_json::Value::from(text.replace('\x7f', "")).to_string())
        });

        let mut files: BTreeMap<String, &[u8]> = built_in().collect();
        files.extend(options.assets.iter().map(|(path, bytes)| (path.clone(), bytes.as_slice())));
        let (assets, own): (BTreeMap<_, _>, _) =
            files.into_iter().partition(|(path, _)| path.starts_with(ASSETS));
        for (name, bytes) in own {
            // Git may have turned the line ends of the built-in ones on checkout.
            templates.add_template_owned(name, String::from_utf8_lossy(bytes).replace('\r', ""))?;
        }
        for (name, text) in &options.templates {
            templates.add_template_owned(name.clone(), text.replace("\r\n", "\n"))?;
        }
        let stylesheets = assets.keys().filter_map(|path| path.strip_prefix(ASSETS));
        let stylesheets: Vec<&str> = stylesheets.filter(|&name| name == "custom.css").collect();
        let site = context! { title, parts => Serde(parts), stylesheets => Serde(stylesheets) };
        templates.add_global("site", site);
        Ok(Self { format, templates, assets })
    }

    /// The files of a page, and what the indexes need of it.
    pub(crate) fn page(&self, page: &Page, depth: usize) -> Result<Rendered, Error> {
        let extension = self.format.extension();
        let template = self
            .templates
            .get_template(&format!("{}.{extension}", page.kind.name()))
            .or_else(|_| self.templates.get_template(&format!("page.{extension}")))?;
        let path = page.place.as_str();
        let root = Value::from_safe_string(page.place.root());
        let text = template.render(context! { page => Serde(page), root, path })?;
        let mut files =
            vec![OutputFile::new(self.format.file(&page.place), text.trim_end().to_owned() + "\n")];
        if self.format == Format::Markdown {
            files.extend(self.pictures(page)?);
        }
        files.extend(self.saved_maps(page)?);
        let chapter = Chapter { link: Text::link(&page.title, page.place.clone()), depth };
        Ok(Rendered { files, chapter })
    }

    /// Markdown cannot hold a chart, so each is a file beside its page.
    fn pictures(&self, page: &Page) -> Result<Vec<OutputFile>, Error> {
        let blocks = page.sections.iter().flat_map(|section| &section.blocks);
        let charts = blocks.flat_map(|block| match block {
            Block::Explorer(explorer) => explorer.charts.as_slice(),
            _ => &[],
        });
        charts
            .map(|chart| {
                let path = format!("{}.{}.svg", page.place.as_str(), chart.name);
                self.file(path, "chart.svg", context! { chart => Serde(chart) })
            })
            .collect()
    }

    /// The map that other pages, or Markdown, show as a picture.
    fn saved_maps(&self, page: &Page) -> Result<Vec<OutputFile>, Error> {
        let blocks = page.sections.iter().flat_map(|section| &section.blocks);
        let maps = blocks.flat_map(|block| match block {
            Block::Maps(maps) => maps.as_slice(),
            _ => &[],
        });
        let save = |map: &crate::map::Map| {
            let context = context! { map => Serde(map), alone => true, labelled => self.format == Format::Markdown };
            Some(self.file(map.file.clone()?, "map.svg", context))
        };
        maps.filter_map(save).collect()
    }

    fn file(&self, path: String, template: &str, context: Value) -> Result<OutputFile, Error> {
        let text = self.templates.get_template(template)?.render(context)?;
        Ok(OutputFile::new(path, text.trim().to_owned() + "\n"))
    }

    /// The files that belong to no page.
    pub(crate) fn rest(
        &self,
        chapters: &[Chapter],
        entries: &[SearchEntry],
    ) -> Result<Vec<OutputFile>, Error> {
        if self.format == Format::Markdown {
            let context = context! { chapters => Serde(chapters), root => "" };
            let file = |name: &str| self.file(name.into(), name, context.clone());
            return ["SUMMARY.md", "book.toml"].into_iter().map(file).collect();
        }
        let index = search::index_script(entries);
        let index_path = format!("{ASSETS}search-index.js");
        let assets = self.assets.iter().filter(|(path, _)| **path != index_path);
        let mut files: Vec<_> = assets.map(|(path, &bytes)| OutputFile::new(path, bytes)).collect();
        files.push(OutputFile::new(index_path, index));
        Ok(files)
    }
}

pub(crate) struct Rendered {
    pub(crate) files: Vec<OutputFile>,
    pub(crate) chapter: Chapter,
}

/// Prints `{{ value }}`.
fn print(out: &mut Output, state: &mut State, value: &Value) -> Result<(), minijinja::Error> {
    let format = match state.auto_escape() {
        AutoEscape::Html => Format::Html,
        AutoEscape::Custom(_) => Format::Markdown,
        _ => return minijinja::escape_formatter(out, state, value),
    };
    let written = if let Some(words) = value.as_str() {
        if value.is_safe() { out.write_str(words) } else { format.words(out, words) }
    } else if let Some(text) = value.downcast_object_ref::<Text>() {
        let root = state.lookup("root").unwrap_or_default();
        format.text(out, text, root.as_str().unwrap_or_default())
    } else if value.is_none() {
        Ok(())
    } else {
        format.words(out, &value.to_string())
    };
    Ok(written?)
}
