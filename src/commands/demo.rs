//! `spellwright demo`.

use std::path::PathBuf;

use clap::Parser;
use include_dir::{Dir, include_dir};
use spellwright_schema::OutputFile;
use spellwright_schema::internal::{OutputKind, name_below};

use crate::Cli;
use crate::failure::{Failure, Outcome, Status};
use crate::folder::Output;
use crate::platform;
use crate::terminal::{BOLD, DIM, Out};

static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// What each step shows, and its command. A word that starts with `./` is a path in the demo.
const TOUR: &[(&str, &str)] = &[
    ("Convert a UOX3 shard, an LPC domain and tabletop tables into one pack", "convert ./fixtures"),
    ("Check the pack", "check ./out"),
    ("Cast from it", "cast ./out uo:fireball --target lich --seed 1"),
    ("Write the spellbook", "docs ./out -o ./site"),
];

const NEXT: &[(&str, &str)] = &[
    ("a creature, with inheritance resolved", "show ./out mobile lich"),
    ("ten thousand casts", "simulate ./out uo:fireball -n 10000"),
    ("the pack's scenarios", "test ./out"),
    ("an arena to walk about in", "play ./out"),
    ("what your edits to the fixtures change", "diff ./out ./fixtures"),
];

/// Unpack a sample world, then convert, check, cast and document it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright demo
  spellwright demo ~/emberfall")]
pub(crate) struct Args {
    /// The folder to work in
    #[arg(default_value = "spellwright-demo")]
    dir: PathBuf,
    /// Replace files of an earlier demo that were edited since
    #[arg(long)]
    force: bool,
}

impl Args {
    fn words(&self, command: &str) -> Vec<PathBuf> {
        let word = |word: &str| word.strip_prefix("./").map_or(word.into(), |at| self.dir.join(at));
        std::iter::once("spellwright").chain(command.split(' ')).map(word).collect()
    }

    /// The command as it would be typed.
    fn line(&self, command: &str) -> String {
        let quoted = |word: &PathBuf| platform::quoted(&word.to_string_lossy());
        self.words(command).iter().map(quoted).collect::<Vec<_>>().join(" ")
    }
}

fn files_below(folder: &Dir<'_>) -> Vec<OutputFile> {
    let own = folder
        .files()
        .map(|file| OutputFile::new(name_below("".as_ref(), file.path()), file.contents()));
    own.chain(folder.dirs().flat_map(files_below)).collect()
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let fixtures = args.dir.join("fixtures");
    Output::new(&fixtures, OutputKind::Samples, &files_below(&FIXTURES))
        .force(args.force)
        .write()?;
    writeln!(out, "Unpacked Emberfall, a sample world, into {}", fixtures.display())?;

    for (purpose, command) in TOUR {
        writeln!(out, "\n{DIM}# {purpose}{DIM:#}\n{BOLD}$ {}{BOLD:#}", args.line(command))?;
        out.flush()?;
        let mut words = args.words(command);
        let writes = command.starts_with("convert") || command.starts_with("docs");
        words.extend((args.force && writes).then(|| "--force".into()));
        let step = Cli::try_parse_from(words).map_err(Failure::new)?;
        if step.command.run(out)? == Status::Failed {
            return Ok(Status::Failed);
        }
    }

    let home = args.dir.join("site").join("index.html");
    writeln!(out, "\n{BOLD}Next{BOLD:#}, open {} in a browser, or try:", home.display())?;
    let lines: Vec<String> = NEXT.iter().map(|(_, command)| args.line(command)).collect();
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or_default();
    for (line, (purpose, _)) in lines.iter().zip(NEXT) {
        writeln!(out, "  {line:width$}  {DIM}# {purpose}{DIM:#}")?;
    }
    Ok(Status::Done)
}
