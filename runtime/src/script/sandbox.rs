//! A Lua state that cannot reach outside itself, and that stops within its budgets.

use std::fmt::Write;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use mlua::chunk::ChunkMode;
use mlua::{
    Error, FromLuaMulti, Function, HookTriggers, Lua, LuaOptions, MultiValue, StdLib, Table, Value,
    VmState,
};
use spellwright_schema::{Attachment, Limits, Pack};

use crate::step::work::{cost, over_work_limit};

/// The budgets are looked at after this many instructions.
const STRIDE: u32 = 16;
/// A script may keep this many times what one call may take.
const KEPT_CALLS: usize = 4;
/// Garbage is collected between calls, once there is this much.
const GARBAGE: usize = 256 << 10;
/// Lua compares or converts a string in one instruction however long it is, and does not tell how
/// long its strings are. So every instruction costs a further unit of work for each time that the
/// most memory a script has taken at once is this many bytes.
const BYTES_PER_SURCHARGE: usize = 2048;
/// Memory taken at once up to this much brings no surcharge.
const SMALL_ALLOCATION: usize = 16 << 10;
/// `<` compares strings piece by piece between their NUL bytes, which is hundreds of times slower.
/// This replaces [`BYTES_PER_SURCHARGE`] once a string may hold one.
const BYTES_PER_SURCHARGE_WITH_NULS: usize = 4;
/// Collecting garbage costs a unit of work for this many bytes in use.
const BYTES_COLLECTED_PER_UNIT: usize = 32;
/// Marks the chunks that are the pack's, for an error to name.
const OF_PACK: char = '@';

const BUILT_IN: [(&str, &str); 2] = [
    ("scripts/common/cooldown.lua", include_str!("lua/cooldown.lua")),
    ("scripts/common/random.lua", include_str!("lua/random.lua")),
];

/// Our own Lua, compiled once, since a simulation makes a sandbox for every trial.
static PRELUDE: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [include_str!("lua/guard.lua"), include_str!("lua/modules.lua")].map(|source| {
        let lua = Lua::new();
        let compiled = lua.load(source).set_name("=spellwright").into_function();
        compiled.map(|function| function.dump(false)).unwrap_or_default()
    })
});

#[derive(Debug, Default)]
struct Meter {
    instructions_left: i64,
    most_bytes: usize,
    /// The units of work that have not been charged to the engine yet.
    work: u64,
    most_work: u64,
    /// The memory in use when the budgets were last looked at.
    bytes_seen: usize,
    /// The most that memory has ever grown between two looks, or the size of the largest script.
    /// No string is longer.
    largest_allocation: usize,
    /// Whether a script has written, made or been given a string with a NUL byte.
    has_nuls: bool,
    /// The last place in the pack's scripts that was seen running.
    place: String,
    /// Why the call must end. Once it is set, `pcall` catches nothing.
    fatal: Option<String>,
}

#[derive(Clone, Debug)]
struct Budget {
    meter: Arc<Mutex<Meter>>,
    instructions: u64,
    bytes: usize,
    max_work: u64,
}

impl Meter {
    /// Counts instructions, and the memory that has been taken since the last call, as work.
    fn count_work(&mut self, instructions: u64, bytes_in_use: usize) {
        let grown = bytes_in_use.saturating_sub(self.bytes_seen);
        (self.bytes_seen, self.largest_allocation) =
            (bytes_in_use, self.largest_allocation.max(grown));
        let surcharge = if self.has_nuls {
            self.largest_allocation / BYTES_PER_SURCHARGE_WITH_NULS
        } else {
            self.largest_allocation.saturating_sub(SMALL_ALLOCATION) / BYTES_PER_SURCHARGE
        };
        let extra = instructions.min(STRIDE.into()) * surcharge as u64 + cost::text(grown);
        self.work = self.work.saturating_add(instructions).saturating_add(extra);
    }

    /// Takes account of the strings that a script's source may spell out.
    fn note_literals(&mut self, source: &str) {
        self.largest_allocation = self.largest_allocation.max(source.len());
        self.has_nuls |= source.contains('\0') || source.split('\\').skip(1).any(is_nul_escape);
    }
}

/// Whether what follows a backslash starts with one of Lua's spellings of a NUL byte.
fn is_nul_escape(escape: &str) -> bool {
    if let Some(code) = escape.strip_prefix("u{") {
        return code.trim_start_matches('0').starts_with('}');
    }
    let mut digits = escape.bytes().take(3).take_while(u8::is_ascii_digit);
    escape.starts_with("x00") || escape.starts_with('0') && digits.all(|digit| digit == b'0')
}

/// Whether a value from the engine is a string with a NUL byte, or a table that holds one.
fn holds_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.as_bytes().contains(&0),
        Value::Table(table) => {
            table.pairs::<Value, Value>().flatten().any(|(_, value)| holds_nul(&value))
        }
        _ => false,
    }
}

impl Budget {
    fn meter(&self) -> MutexGuard<'_, Meter> {
        self.meter.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the call, wherever in the script it is.
    fn abort(&self, lua: &Lua, problem: &str) -> Error {
        let mut meter = self.meter();
        let message = format!("{}: {problem}", place(lua).unwrap_or_else(|| meter.place.clone()));
        Error::runtime(meter.fatal.get_or_insert(message))
    }

    fn memory_problem(&self) -> String {
        format!(
            "the script is over its budget of {} bytes of memory; raise it with --max-script-bytes",
            self.bytes
        )
    }

    fn spend(&self, lua: &Lua, instructions: f64) -> mlua::Result<()> {
        let mut meter = self.meter();
        meter.instructions_left =
            meter.instructions_left.saturating_sub(instructions.max(0.0) as i64);
        meter.count_work((instructions as u64).min(self.instructions), lua.used_memory());
        let problem = match &meter.fatal {
            Some(fatal) => return Err(Error::runtime(fatal)),
            None if meter.instructions_left < 0 => format!(
                "the script is over its budget of {} instructions; raise it with --max-instructions",
                self.instructions
            ),
            None if lua.used_memory() > meter.most_bytes => self.memory_problem(),
            None if meter.work > meter.most_work => {
                format!("the script is {}", over_work_limit(self.max_work))
            }
            None => return Ok(()),
        };
        drop(meter);
        Err(self.abort(lua, &problem))
    }
}

/// The innermost `file:line` of the pack's own that is running.
fn place(lua: &Lua) -> Option<String> {
    const DEEPEST: usize = 24;
    let at = |level| {
        lua.inspect_stack(level, |frame| {
            let source = frame.source().source?;
            Some(format!("{}:{}", source.strip_prefix(OF_PACK)?, frame.current_line()?))
        })
    };
    (0..DEEPEST).map_while(at).flatten().next()
}

/// An error's words, without the wrappers and tracebacks that it has gathered.
fn words(error: &Error) -> String {
    match error {
        Error::CallbackError { cause, .. } => words(cause),
        Error::RuntimeError(message) | Error::SyntaxError { message, .. } => {
            message.split("\nstack traceback:").next().unwrap_or_default().to_owned()
        }
        other => other.to_string(),
    }
}

/// An error as `file:line: words`, the place being one in the pack's scripts.
fn explain(lua: &Lua, error: &Value) -> String {
    let message = match error {
        Value::Error(error) => words(error),
        Value::String(text) => text.to_string_lossy(),
        Value::Integer(_) | Value::Number(_) => error.to_string().unwrap_or_default(),
        other => format!("an error that is a {}", other.type_name()),
    };
    let bare = message.strip_prefix("spellwright:").and_then(|rest| Some(rest.split_once(": ")?.1));
    match place(lua).filter(|_| !message.starts_with("scripts/") && !message.starts_with("...")) {
        Some(place) => format!("{place}: {}", bare.unwrap_or(&message)),
        None => message,
    }
}

/// Compiles a pack's script without running it.
pub(super) fn compile(lua: &Lua, script: &Attachment) -> Result<Function, String> {
    let chunk = lua.load(script.file.text.as_str()).set_name(format!("{OF_PACK}{}", script.path));
    chunk.set_mode(ChunkMode::Text).into_function().map_err(|error| words(&error))
}

/// What a script's call to the engine gives, or why it cannot go on.
pub(super) enum Trouble {
    /// A wrong argument, which `pcall` may catch.
    Argument(Error),
    /// The engine has failed halfway, so the call must end.
    Fatal(String),
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Argument(error)
    }
}

/// The answer to a script that asks the engine for something while it loads.
fn no_engine(_: &Lua, _: MultiValue) -> Result<Value, Trouble> {
    Err(Error::runtime("the engine can be called only inside a spell's functions").into())
}

#[derive(Debug)]
pub(super) struct Sandbox {
    lua: Lua,
    budget: Budget,
    /// Calls a function with the engine at hand.
    enter: Function,
    /// The memory in use after the last collection.
    tidy: usize,
}

impl Sandbox {
    pub(super) fn new(pack: &Arc<Pack>, limits: &Limits) -> mlua::Result<Self> {
        let lua =
            Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH, LuaOptions::default())?;
        let bytes = usize::try_from(limits.max_script_bytes).unwrap_or(usize::MAX);
        let budget = Budget {
            meter: Arc::default(),
            instructions: limits.max_instructions,
            bytes,
            max_work: limits.max_work,
        };
        let (charged, watched, pack) = (budget.clone(), budget.clone(), pack.clone());
        let (loading, noting) = (budget.clone(), budget.clone());
        let note_nul = lua.create_function(move |_, ()| {
            noting.meter().has_nuls = true;
            Ok(())
        })?;
        let charge =
            lua.create_function(move |lua, instructions: f64| charged.spend(lua, instructions))?;
        let vet = lua.create_function(move |lua, error: Value| {
            let message = explain(lua, &error);
            watched.meter().work += message.len() as u64;
            if message.ends_with("not enough memory")
                || matches!(&error, Value::Error(it) if matches!(**it, Error::MemoryError(_)))
            {
                return Err(watched.abort(lua, &watched.memory_problem()));
            }
            watched.spend(lua, 0.0)?;
            Ok(if let Value::Error(error) = &error {
                Value::String(lua.create_string(words(error))?)
            } else {
                error
            })
        })?;
        let find = lua.create_function(move |lua, path: String| match pack.script(&path) {
            Some(script) => {
                loading.meter().work += script.file.text.len() as u64;
                loading.meter().note_literals(&script.file.text);
                compile(lua, script).map(Some).map_err(Error::runtime)
            }
            None => (BUILT_IN.iter().find(|(known, _)| *known == path))
                .map(|(_, source)| lua.load(*source).set_name("=spellwright").into_function())
                .transpose(),
        })?;
        let explained = lua.create_function(|lua, error: Value| Ok(explain(lua, &error)))?;
        let [guard, modules] =
            PRELUDE.each_ref().map(|code| lua.load(code.as_slice()).set_mode(ChunkMode::Binary));
        let protected: Function = guard.call((charge, vet, find, note_nul))?;
        let enter = modules.call((protected, explained))?;
        // With the collector stopped, a call's garbage counts against it, which bounds its copying.
        lua.gc_stop();
        let tidy = lua.used_memory();
        lua.set_memory_limit(bytes.saturating_mul(KEPT_CALLS).saturating_add(tidy))?;
        Ok(Self { lua, budget, enter, tidy })
    }

    pub(super) fn lua(&self) -> &Lua {
        &self.lua
    }

    /// The units of work that its calls have taken since this was last asked.
    pub(super) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.budget.meter().work)
    }

    /// Runs a script's own statements, and gives the table that is named after its spell.
    pub(super) fn load(
        &mut self,
        script: &Attachment,
        key: &str,
        work_left: u64,
    ) -> Result<Option<Table>, String> {
        self.budget.meter().work += cost::text(script.file.text.len());
        self.budget.meter().note_literals(&script.file.text);
        let chunk = compile(&self.lua, script)?;
        let returned: Value =
            self.call(&script.path, chunk, MultiValue::new(), work_left, no_engine)?;
        let named = self.lua.globals().raw_get::<Value>(key).ok();
        Ok(returned.as_table().or(named.as_ref().and_then(Value::as_table)).cloned())
    }

    /// The table that `require` gives for a module, if it loads.
    pub(super) fn require(&mut self, module: &str) -> Option<Table> {
        let require = self.lua.globals().raw_get("require").ok()?;
        let name = MultiValue::from_vec(vec![Value::String(self.lua.create_string(module).ok()?)]);
        self.call(module, require, name, self.budget.max_work, no_engine).ok()
    }

    /// Calls a function within the budgets. `engine` answers what it asks of the world.
    pub(super) fn call<T: FromLuaMulti>(
        &mut self,
        path: &str,
        function: Function,
        arguments: MultiValue,
        work_left: u64,
        mut engine: impl FnMut(&Lua, MultiValue) -> Result<Value, Trouble>,
    ) -> Result<T, String> {
        let (lua, budget) = (&self.lua, &self.budget);
        if lua.used_memory() > self.tidy + GARBAGE {
            budget.meter().work += (lua.used_memory() / BYTES_COLLECTED_PER_UNIT) as u64;
            lua.gc_collect().map_err(|error| words(&error))?;
            self.tidy = lua.used_memory();
        }
        let earlier = std::mem::take(&mut *budget.meter());
        *budget.meter() = Meter {
            instructions_left: budget.instructions.try_into().unwrap_or(i64::MAX),
            most_bytes: lua.used_memory().saturating_add(budget.bytes),
            place: format!("{path}:{}", function.info().line_defined.unwrap_or(1).max(1)),
            fatal: None,
            most_work: work_left,
            bytes_seen: lua.used_memory(),
            has_nuls: earlier.has_nuls || arguments.iter().any(holds_nul),
            ..earlier
        };
        let hooked = budget.clone();
        let hook = move |lua: &Lua, frame: &mlua::debug::Debug<'_>| {
            // Lua calls no handler when it runs out of memory, so the place is noted beforehand.
            if let (Some(source), Some(line)) = (frame.source().source, frame.current_line())
                && let Some(path) = source.strip_prefix(OF_PACK)
            {
                let place = &mut hooked.meter().place;
                place.clear();
                let _ = write!(place, "{path}:{line}");
            }
            hooked.spend(lua, STRIDE.into()).map(|()| VmState::Continue)
        };
        let result = lua.scope(|scope| {
            let engine = scope.create_function_mut(|lua, asked: MultiValue| {
                let answer = engine(lua, asked).map_err(|trouble| match trouble {
                    Trouble::Argument(error) => error,
                    Trouble::Fatal(problem) => budget.abort(lua, &problem),
                })?;
                if answer.is_string() && holds_nul(&answer) {
                    budget.meter().has_nuls = true;
                }
                Ok(answer)
            })?;
            lua.set_hook(HookTriggers::new().every_nth_instruction(STRIDE), hook)?;
            self.enter.call::<T>((engine, function, arguments))
        });
        lua.remove_hook();
        let mut meter = budget.meter();
        meter.count_work(0, lua.used_memory());
        match (meter.fatal.take(), result.map_err(|error| words(&error))) {
            (Some(fatal), _) => Err(fatal),
            (None, Err(message)) if message.ends_with("not enough memory") => {
                Err(format!("{}: {}", meter.place, budget.memory_problem()))
            }
            (None, result) => result,
        }
    }
}
