//! What `cast`, `simulate`, `play` and `test` share: the arena's options, and its timelines.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::sync::Arc;

use anstyle::Style;
use spellwright_runtime::Rulebook;
use spellwright_runtime::arena::{ArenaError, Moment, Setup, Tone, spoken_time};

use crate::failure::{Failure, Status};
use crate::input::ReaderArgs;
use crate::terminal::{BAD, DIM, GOOD, Out, plain};

#[derive(clap::Args)]
#[command(next_help_heading = "The arena")]
pub(crate) struct ArenaArgs {
    /// The same seed gives the same events [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The caster's template [default: a player with everything at 100]
    #[arg(long, value_name = "TEMPLATE")]
    caster: Option<String>,
    /// The target's template [default: a player with stats at 100 and no skills]
    #[arg(long, value_name = "TEMPLATE")]
    target: Option<String>,
    /// Stand in this region of the pack, by name or number
    #[arg(long, value_name = "REGION")]
    region: Option<String>,
    /// Stand at this place of the pack: a location, X,Y or X,Y,WORLD
    #[arg(long, value_name = "PLACE", conflicts_with = "region")]
    at: Option<String>,
    /// Change a value, such as caster.magery=65 or cast.time=0.25; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The cast")]
pub(crate) struct CastArgs {
    /// Read the spell from a scroll
    #[arg(long)]
    scroll: bool,
    /// The pick from the spell's list [default: the first]
    #[arg(long, value_name = "NAME")]
    choose: Option<String>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (path, value) = text.split_once('=').ok_or("write PATH=VALUE, such as caster.magery=65")?;
    Ok((path.into(), value.into()))
}

/// A seed of 32 bits is short enough to type again, and exact in any reader of JSON.
pub(crate) fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

impl ArenaArgs {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(new_seed)
    }

    pub(crate) fn is_seeded(&self) -> bool {
        self.seed.is_some()
    }

    pub(crate) fn setup(&self, cast: Option<&CastArgs>) -> Setup {
        let mut setup = Setup::default();
        (setup.caster, setup.target) = (self.caster.clone(), self.target.clone());
        let site = [("arena.region", &self.region), ("arena.place", &self.at)].into_iter();
        let site = site.filter_map(|(path, value)| Some((path.to_owned(), value.clone()?)));
        setup.settings = site.chain(self.settings.iter().cloned()).collect();
        if let Some(cast) = cast {
            (setup.scroll, setup.choice) = (cast.scroll, cast.choose.clone());
        }
        setup
    }
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::new(error)
    }
}

/// The sound records of an input, ready to cast from.
pub(crate) fn rulebook(
    reader: &ReaderArgs,
    input: &Path,
) -> Result<(Arc<Rulebook>, Status), Failure> {
    let (reading, status) = reader.read_sound(input)?;
    Ok((Rulebook::with_limits(reading.pack, &reader.limits()), status))
}

pub(crate) fn print_timeline(moments: &[Moment], out: Out<'_>) -> io::Result<()> {
    const SHORTEST: usize = 8;
    let label = |moment: &Moment| match moment.at_ms {
        Some(at_ms) => spoken_time(at_ms),
        None if moment.tone == Tone::Staged => "staged".to_owned(),
        None => String::new(),
    };
    let width = moments.iter().map(|moment| label(moment).len()).fold(SHORTEST, usize::max);
    for moment in moments {
        let style = match moment.tone {
            Tone::Good => GOOD,
            Tone::Bad => BAD,
            Tone::Quiet | Tone::Staged => DIM,
            _ => Style::new(),
        };
        match (label(moment), plain(&moment.text)) {
            (label, text) if label.is_empty() => writeln!(out, "{text}")?,
            (label, text) => writeln!(out, "{DIM}{label:>width$}{DIM:#}  {style}{text}{style:#}")?,
        }
    }
    Ok(())
}
