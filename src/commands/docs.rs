//! `spellwright docs`.

use std::path::{Path, PathBuf};

use spellwright_docgen::{Format, Options};
use spellwright_schema::internal::{EntryKind, OutputKind, SkipReason, WalkEntry};
use spellwright_schema::{Files, InputError, Kind};

use super::show::SpellArgs;
use crate::failure::{Failure, Outcome, Status};
use crate::folder::{Output, Written};
use crate::input::{ReaderArgs, word};
use crate::terminal::{self, GOOD, Out, counted};

/// Write a spellbook site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright docs my-shard/data -o site
  spellwright docs spells.csv -o book --format markdown
  spellwright docs spells.csv -o wizard --class wizard --level 1,2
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
    /// Name the file that each page's subject came from
    #[arg(long)]
    sources: bool,
    /// Only the spells for which this is true, such as 'mana < 20 and harmful'
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Write the built-in templates instead of a site, to start your own from
    #[arg(long, conflicts_with_all = ["input", "format", "title", "sources", "filter"])]
    templates: bool,
    /// Replace files that were edited since Spellwright wrote them
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    spells: SpellArgs,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let place = args.output.display();
    let Some(input) = &args.input else {
        let files = spellwright_docgen::templates();
        Output::new(&args.output, OutputKind::Templates, &files).force(args.force).write()?;
        writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {place}", counted(files.len(), "file"))?;
        return Ok(Status::Done);
    };
    let (reading, status) = args.reader.read_sound(input)?;
    let settings = reading.project.as_ref().map(|project| project.docs.clone()).unwrap_or_default();
    let mut options = Options::default();
    options.format = args.format;
    options.title = args.title.or(settings.title);
    options.shows_sources = args.sources || settings.sources;
    options.all_spells = args.reader.options()?.all_spells;
    options.query.filter = args.filter;
    options.query.spells = args.spells.filter(&args.reader);
    for (kind, names) in settings.hide {
        let kind: Kind = kind.parse().map_err(|cause| {
            Failure::new(format!("[docs.hide] names no kind of record in `{kind}`: {cause}"))
        })?;
        options.hidden.extend(names.into_iter().map(|name| (kind, name)));
    }
    if let Some(folder) = &settings.templates {
        read_overrides(folder, &reading.files.for_settings(), &mut options)?;
    }
    let build = || spellwright_docgen::build(&reading.pack, &options);
    let site = terminal::with_progress("Building the site", build).map_err(Failure::new)?;
    let folder = Output::new(&args.output, OutputKind::Site, &site.files).made_from(&reading);
    if folder.force(args.force).write()? == Written::KeptEarlier {
        return Ok(status);
    }
    for record in &reading.left_out {
        terminal::say(format_args!("Left out {}.", terminal::plain(&record.to_string())));
    }
    writeln!(out, "{GOOD}Wrote{GOOD:#} {} to {place}", counted(site.pages, "page"))?;
    if let Some(home) = site.files.first() {
        writeln!(out, "Open {}", args.output.join(&home.path).display())?;
    }
    Ok(status)
}

fn read_overrides(folder: &Path, files: &Files, options: &mut Options) -> Result<(), InputError> {
    // Only a folder can be listed, so this also refuses a file.
    folder.read_dir().map_err(|cause| InputError::io(folder, cause))?;
    for WalkEntry { path, name, kind, .. } in files.walk(folder).without_folder_links() {
        let path = path.as_path();
        match kind {
            EntryKind::Folder | EntryKind::Skipped(SkipReason::Hidden) => continue,
            EntryKind::Skipped(SkipReason::Unreadable(cause)) => {
                return Err(InputError::io(path, cause));
            }
            EntryKind::Skipped(reason) => {
                terminal::say(format_args!("Skipped {}: {reason}.", path.display()));
                continue;
            }
            EntryKind::File => {}
        }
        if path.is_symlink() {
            terminal::say(format_args!("Skipped {}: it is a symbolic link.", path.display()));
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
