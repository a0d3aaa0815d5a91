//! The reader options that every command takes, and reading an INPUT with them.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use spellwright_convert::{DelayUnit, Era, Format, Numbers, Preset, ReadOptions, Reading, Release};
use spellwright_schema::{Diagnostic, Files, Limits};

use crate::failure::{Failure, Status};
use crate::terminal::{self, counted};

/// More errors than this are left to `check`.
const MOST_ERRORS_SHOWN: usize = 10;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Reader options")]
pub(crate) struct ReaderArgs {
    /// The input's format: native, uox3, moongate, lpc or tabletop [default: from its content]
    #[arg(long, value_name = "FORMAT", value_parser = word::<Format>)]
    from: Option<Format>,
    /// The UOX3 era: uo, t2a, uor, td, lbr, aos, se, ml, sa, hs or tol [default: from uox.ini, else lbr]
    #[arg(long, value_parser = word::<Era>)]
    era: Option<Era>,
    /// Whose numbers UO spells take: shard or classic [default: shard]
    #[arg(long, value_name = "WHOSE", value_parser = word::<Numbers>)]
    numbers: Option<Numbers>,
    /// Add a preset's spells: magery, necromancy, everyday, cambridge or anarea; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = word::<Preset>)]
    preset: Vec<Preset>,
    /// The UOX3 release whose conventions apply, such as 0.99.3 [default: inferred]
    #[arg(long, value_name = "RELEASE", value_parser = word::<Release>)]
    uox3_version: Option<Release>,
    /// The unit of a UOX3 spell's DELAY: seconds or tenths [default: inferred]
    #[arg(long, value_name = "UNIT", value_parser = word::<DelayUnit>)]
    delay_unit: Option<DelayUnit>,
    /// The text encoding, such as windows-1252 [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The name of the system that a spell list or a mudlib becomes; `show` lists only its spells [default: from the input]
    #[arg(long, value_name = "NAME")]
    system: Option<String>,
    /// Take in a MUD's archived, unregistered and template spells too, in findings and the site
    #[arg(long)]
    all_spells: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Bytes in a file, after unzipping [default: 268435456]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_file_bytes: Option<u64>,
    /// Cells in a table [default: 10000000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_cells: Option<u64>,
    /// Levels of inheritance [default: 256]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_inheritance: Option<usize>,
    /// Levels of formula or markup nesting [default: 64]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_nesting: Option<usize>,
    /// Dice in a roll [default: 1000000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_dice: Option<u64>,
    /// Lua instructions in one call of a script [default: 150000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_instructions: Option<u64>,
    /// Bytes of memory that one call of a script takes [default: 4194304]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_script_bytes: Option<u64>,
    /// Units of work in a cast, a scenario or a line of play [default: 40000000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_work: Option<u64>,
    /// Events in a cast, a scenario or a line of play [default: 250000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_events: Option<u64>,
    /// Timers pending at once [default: 1000000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_timers: Option<u64>,
    /// Bytes that scripts save on one mobile, one item or the world [default: 16777216]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_property_bytes: Option<u64>,
}

/// Reads a flag's value as the same word in `spellwright.toml` is read, in any letter case.
pub(crate) fn word<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<Error>::new(&text.to_lowercase()))
        .map_err(|error| error.to_string().replace("unknown variant", "unknown name"))
}

impl ReaderArgs {
    pub(crate) fn system(&self) -> Option<&str> {
        self.system.as_deref()
    }

    pub(crate) fn limits(&self) -> Limits {
        let (given, mut limits) = (&self.limits, Limits::default());
        limits.max_file_bytes = given.max_file_bytes.unwrap_or(limits.max_file_bytes);
        limits.max_cells = given.max_cells.unwrap_or(limits.max_cells);
        limits.max_inheritance = given.max_inheritance.unwrap_or(limits.max_inheritance);
        limits.max_nesting = given.max_nesting.unwrap_or(limits.max_nesting);
        limits.max_dice = given.max_dice.unwrap_or(limits.max_dice);
        limits.max_instructions = given.max_instructions.unwrap_or(limits.max_instructions);
        limits.max_script_bytes = given.max_script_bytes.unwrap_or(limits.max_script_bytes);
        limits.max_work = given.max_work.unwrap_or(limits.max_work);
        limits.max_events = given.max_events.unwrap_or(limits.max_events);
        limits.max_timers = given.max_timers.unwrap_or(limits.max_timers);
        limits.max_property_bytes = given.max_property_bytes.unwrap_or(limits.max_property_bytes);
        limits
    }

    pub(crate) fn options(&self) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::default();
        (options.from, options.era, options.numbers) = (self.from, self.era, self.numbers);
        options.presets.clone_from(&self.preset);
        options.uox3_version.clone_from(&self.uox3_version);
        options.delay_unit = self.delay_unit;
        options.all_spells = self.all_spells;
        options.system.clone_from(&self.system);
        options.files.encoding = self.encoding.as_deref().map(Files::encoding_named).transpose()?;
        options.files.limits = self.limits();
        Ok(options)
    }

    /// Reads inputs one over the other, with every diagnostic, for the pack in `output`, whose ids
    /// are kept. It prints nothing.
    pub(crate) fn read_for(
        &self,
        inputs: &[PathBuf],
        output: Option<&Path>,
    ) -> Result<Reading, Failure> {
        let mut options = self.options()?;
        options.earlier_pack = output.map(Path::to_owned);
        read(inputs, &options)
    }

    /// Reads an input for a command that uses its content. Errors are shown and their records left
    /// out; the command goes on with the rest, and ends with this status at best.
    pub(crate) fn read_sound(&self, input: &Path) -> Result<(Reading, Status), Failure> {
        let mut options = self.options()?;
        options.skips_warnings = true;
        let mut reading = read(&[input.to_owned()], &options)?;
        show_errors(&reading.diagnostics);
        for found in reading.diagnostics.iter().filter(|found| changes_what_is_read(found)) {
            terminal::say(terminal::render(found) + "\n");
        }
        let status = Status::failed_if(reading.has_errors());
        match reading.keep_sound_records(&self.limits()) {
            0 => {}
            gone => {
                terminal::say(format_args!("Going on without {}.", counted(gone, "unsound record")))
            }
        }
        Ok((reading, status))
    }
}

fn read(inputs: &[PathBuf], options: &ReadOptions) -> Result<Reading, Failure> {
    Ok(terminal::with_progress("Reading", || spellwright_check::read(inputs, options))?)
}

/// Whether a warning says that the source's own server reads other files than we do.
fn changes_what_is_read(found: &Diagnostic) -> bool {
    found.rule.name == "unread-file"
}

/// Shows the first few errors in full on standard error.
pub(crate) fn show_errors(diagnostics: &[Diagnostic]) {
    let mut errors = diagnostics.iter().filter(|found| found.is_error());
    errors
        .by_ref()
        .take(MOST_ERRORS_SHOWN)
        .for_each(|found| terminal::say(terminal::render(found) + "\n"));
    match errors.count() {
        0 => {}
        rest => terminal::say(format_args!(
            "And {}; `spellwright check` shows them all.",
            counted(rest, "more error")
        )),
    }
}
