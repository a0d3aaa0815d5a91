//! `spellwright docs`.

use std::path::{Path, PathBuf};

use spellwright_docgen::{Format, Options};
use spellwright_schema::{Files, InputError, name_below};
use walkdir::WalkDir;

use crate::failure::{Failure, Outcome, Status};
use crate::folder;
use crate::input::{ReaderArgs, word};
use crate::terminal::{self, GOOD, Out, counted};

/// Write a spellbook site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright docs my-shard/data -o site
  spellwright docs spells.csv -o book --format markdown
  spellwright docs --templates -o theme")]
pub(crate) struct Args {
    /// A pack, a project, or legacy files
    #[arg(required_unless_present = "templates")]
    input: Option<PathBuf>,
    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// html, or markdown for GitHub and mdBook
    #[arg(long, default_value = "html", value_parser = word::<Format>)]
    format: Format,
    /// The site's title [default: from spellwright.toml, else the pack's name]
    #[arg(long)]
    title: Option<String>,
    /// Write the built-in templates instead of a site, to start your own from
    #[arg(long, conflicts_with_all = ["input", "format", "title"])]
    templates: bool,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let place = args.output.display();
    let Some(input) = &args.input else {
        let files = spellwright_docgen::templates();
        folder::write(&args.output, &files, args.force)?;
        writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {place}", counted(files.len(), "file"))?;
        return Ok(Status::Done);
    };
    let (reading, status) = args.reader.read_sound(input)?;
    let settings = reading.project.map(|project| project.docs).unwrap_or_default();
    let mut options = Options::default();
    options.format = args.format;
    options.title = args.title.or(settings.title);
    if let Some(folder) = &settings.templates {
        // The user's `--encoding` is for the sources.
        let mut files = Files::default();
        files.limits = args.reader.limits();
        read_overrides(folder, &files, &mut options)?;
    }
    let build = || spellwright_docgen::build(&reading.pack, &options);
    let site = terminal::with_progress("Building the site", build).map_err(Failure::new)?;
    folder::write(&args.output, &site.files, args.force)?;
    writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {place}", counted(site.pages, "page"))?;
    if let Some(home) = site.files.first() {
        writeln!(out, "Open {}", args.output.join(&home.path).display())?;
    }
    Ok(status)
}

fn read_overrides(folder: &Path, files: &Files, options: &mut Options) -> Result<(), InputError> {
    // Only a folder can be listed, so this also refuses a file.
    folder.read_dir().map_err(|cause| InputError::io(folder, cause))?;
    let is_shown =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|cause| InputError::io(folder, cause))?;
        let (path, name) = (entry.path(), name_below(folder, entry.path()));
        if entry.file_type().is_symlink() {
            terminal::say(format_args!("Skipped {}: it is a symbolic link.", path.display()));
        } else if entry.file_type().is_dir() {
            continue;
        } else if name.starts_with("assets/") {
            options.assets.insert(name, files.read_bytes(path)?);
        } else if [".html", ".md", ".svg", ".toml"].iter().any(|end| name.ends_with(end)) {
            options.templates.insert(name.clone(), files.read(path, name)?.text.clone());
        } else {
            terminal::say(format_args!(
                "Skipped {}: it is no template, and only what is in assets/ is copied.",
                path.display()
            ));
        }
    }
    Ok(())
}
