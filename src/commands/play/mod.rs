//! `spellwright play`.

mod state;

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use spellwright_runtime::arena::{Arena, Venue};

use crate::failure::{Failure, Outcome, Status};
use crate::input::ReaderArgs;
use crate::stage::{self, ArenaArgs};
use crate::terminal::{self, BOLD, Out, plain};
use state::StateFile;

/// The most work that a crash can lose while piped lines keep coming.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Large, since the arena is saved each time that it runs empty.
const INPUT_BUFFER_BYTES: usize = 1 << 20;

/// Walk about in the arena and cast, at a prompt or from piped lines
#[derive(clap::Args)]
#[command(after_help = "Examples:
  spellwright play pack --target lich
  spellwright play campaign --state party.json
  echo 'cast fireball at target' | spellwright play pack --seed 1")]
pub(crate) struct Args {
    /// A pack, a project, or a legacy file or folder
    input: PathBuf,
    /// Keep the arena, with its casters and its clock, in this file from one run to the next
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Open that file although it was saved with a different pack
    #[arg(long, requires = "state")]
    force: bool,
    #[command(flatten)]
    arena: ArenaArgs,
    #[command(flatten)]
    reader: ReaderArgs,
}

pub(super) fn run(args: Args, out: Out<'_>) -> Outcome {
    let (book, status) = stage::rulebook(&args.reader, &args.input)?;
    let venue = Venue::new(&book);
    let state = args.state.as_deref().map(|path| StateFile::new(path, &book));
    let arena = open(&args, &venue, state.as_ref(), status)?;
    let mut session = Session { arena, state, is_saved: false, saved_at: Instant::now() };
    session.print_log(out)?;
    if io::stdin().is_terminal() {
        return converse(session, out).map(|()| status);
    }
    let understood = perform_piped_lines(&mut session, out);
    // What was done stands even if the input or the output has failed since.
    session.save()?;
    Ok(status.max(Status::failed_if(!understood?)))
}

/// Carries out the lines of standard input, and gives whether all were understood. The arena is
/// saved whenever no further line is at hand, and otherwise every [`SAVE_INTERVAL`].
fn perform_piped_lines(session: &mut Session<'_>, out: Out<'_>) -> Result<bool, Failure> {
    let mut input = BufReader::with_capacity(INPUT_BUFFER_BYTES, io::stdin().lock());
    let (mut understood, mut bytes) = (true, Vec::new());
    for number in 1_u64.. {
        if !input.buffer().contains(&b'\n') || session.saved_at.elapsed() >= SAVE_INTERVAL {
            session.save()?;
        }
        bytes.clear();
        input
            .read_until(b'\n', &mut bytes)
            .map_err(|cause| Failure::new(format_args!("cannot read the input: {cause}")))?;
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim();
        if bytes.is_empty() || is_farewell(line) {
            break;
        }
        if !line.is_empty() && !line.starts_with('#') {
            writeln!(out, "{BOLD}> {}{BOLD:#}", plain(line))?;
            understood &= session.perform(line, &format!("line {number}: "), out)?;
        }
    }
    Ok(understood)
}

fn open<'a>(
    args: &Args,
    venue: &'a Venue<'a>,
    state: Option<&StateFile<'_>>,
    status: Status,
) -> Result<Arena<'a>, Failure> {
    let setup = args.arena.setup(None);
    let Some(state) = state.filter(|state| state.exists()) else {
        return Ok(setup.arena(venue, args.arena.seed())?);
    };
    if setup.caster.is_some() || setup.target.is_some() {
        return Err(state.cannot_open(
            "it has its own mobiles, so --caster and --target do not apply; use `spawn`",
        ));
    }
    let mut arena = state.open(venue, status == Status::Failed, args.force)?;
    setup.settings.iter().try_for_each(|(path, value)| arena.set(path, value))?;
    if args.arena.is_seeded() {
        arena.reseed(args.arena.seed());
    }
    Ok(arena)
}

fn is_farewell(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| line.eq_ignore_ascii_case(word))
}

struct Session<'a> {
    arena: Arena<'a>,
    state: Option<StateFile<'a>>,
    is_saved: bool,
    saved_at: Instant,
}

impl Session<'_> {
    /// Carries a line out, and gives whether it was understood.
    fn perform(&mut self, line: &str, place: &str, out: Out<'_>) -> Result<bool, Failure> {
        let done = self.arena.perform(line);
        self.is_saved = false;
        self.print_log(out)?;
        Ok(done.map_err(|error| terminal::error(format_args!("{place}{error}"))).is_ok())
    }

    fn print_log(&mut self, out: Out<'_>) -> Result<(), Failure> {
        let log = self.arena.take_log();
        stage::print_timeline(&self.arena.timeline(&log), out)?;
        Ok(out.flush()?)
    }

    /// Writes the state file, if there is one and a line has been carried out since it was written.
    fn save(&mut self) -> Result<(), Failure> {
        if let Some(state) = &self.state
            && !std::mem::replace(&mut self.is_saved, true)
        {
            state.save(&self.arena)?;
            self.saved_at = Instant::now();
        }
        Ok(())
    }
}

struct Prompt<'s, 'a>(&'s RefCell<Session<'a>>);

impl Completer for Prompt<'_, '_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line.get(..at).unwrap_or(line);
        let start = typed.rfind(' ').map_or(0, |space| space + 1);
        Ok((start, self.0.borrow().arena.completions(typed)))
    }
}

impl rustyline::hint::Hinter for Prompt<'_, '_> {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Prompt<'_, '_> {}
impl rustyline::validate::Validator for Prompt<'_, '_> {}
impl rustyline::Helper for Prompt<'_, '_> {}

fn converse(session: Session<'_>, out: Out<'_>) -> Result<(), Failure> {
    let broken = |cause| Failure::new(format_args!("cannot read the terminal: {cause}"));
    let session = RefCell::new(session);
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor =
        Editor::<Prompt<'_, '_>, DefaultHistory>::with_config(config).map_err(broken)?;
    editor.set_helper(Some(Prompt(&session)));
    writeln!(out, "`help` lists the actions, Tab completes, and `quit` ends.")?;
    session.borrow_mut().perform("look", "", out)?;
    loop {
        session.borrow_mut().save()?;
        match editor.readline("> ") {
            Ok(line) if is_farewell(line.trim()) => return Ok(()),
            Ok(line) => drop(session.borrow_mut().perform(&line, "", out)?),
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(cause) => return Err(broken(cause)),
        }
    }
}
