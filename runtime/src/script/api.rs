//! What a script can ask of the engine. `lua/modules.lua` gives each request its name.

use mlua::{Error, FromLuaMulti, Function, IntoLua, Lua, MultiValue, Table, Value};
use serde::Deserialize;
use spellwright_schema::{Formula, Seconds, Spell, Victims};

use super::properties::{Owner, Property};
use super::sandbox::{Sandbox, Trouble};
use super::{Call, Script, TimerName, values};
use crate::state::Timer;
use crate::step::work::{cost, over_limit};
use crate::step::{Done, Frame, Step, Stop};
use crate::{ItemId, MobileId, Refusal, Target};

/// Scripts that cast scripted spells share this many calls, each with its own budget.
const MOST_CALLS: u32 = 256;
/// Where a sandbox keeps its spell's table.
const SPELL_TABLE: &str = "spell";

// Costs in units of work; see `crate::step::work`.
const CALL_COST: u64 = 200;
const NEW_SANDBOX_COST: u64 = 10_000;
const REQUEST_COST: u64 = 40;
/// A request that fails gathers a traceback.
const FAILED_REQUEST_COST: u64 = 400;
const EFFECT_VALUE_COST: u64 = 30;
const PARSED_BYTE_COST: u64 = 2;
/// A line of sight costs by its length, up to this many tiles.
const LONGEST_SIGHT: u32 = 1024;
const SIGHT_TILE_COST: u64 = 2;

pub(super) fn call(step: &mut Step<'_>, script: Script, call: Call<'_>, frame: &mut Frame) -> Done {
    let book = step.book;
    let (Some(id), Some(file)) = (frame.spell, book.pack().scripts.get(script.0)) else {
        return Ok(());
    };
    let (spell, path) = (book.spell(id).ok_or(Refusal::UnknownSpell)?, &file.path);
    step.script_calls += 1;
    if step.script_calls > MOST_CALLS {
        return Err(Stop::fault(format!(
            "{path}: scripts call each other over {MOST_CALLS} times at once"
        )));
    }
    step.charge(CALL_COST + frame.copy_cost());
    step.check_work()?;
    let broken = |error: Error| Stop::fault(format!("{path}: {error}"));
    // A sandbox whose script fails is dropped, with whatever that left half done.
    let mut sandbox = match step.loaded().0.insert(id, None) {
        Some(Some(sandbox)) => sandbox,
        earlier => {
            // The first is free: every trial of a simulation needs one.
            step.charge(if earlier.is_some() { NEW_SANDBOX_COST } else { 0 });
            let mut sandbox = Sandbox::new(book.pack(), &book.limits).map_err(broken)?;
            let table = sandbox.load(file, &spell.key, step.work_left());
            step.charge(sandbox.take_work());
            let table = table.map_err(Stop::fault)?.ok_or_else(|| {
                Stop::fault(format!("{path}:1: it defines no table `{}`", spell.key))
            })?;
            sandbox.lua().set_named_registry_value(SPELL_TABLE, table).map_err(broken)?;
            sandbox
        }
    };
    let name = match call {
        Call::Check => "check",
        Call::Cast => "cast",
        Call::Timer(name) => name,
    };
    let answer = match function(sandbox.lua(), name).map_err(broken)? {
        None if call == Call::Check => Value::Nil,
        None => {
            return Err(Stop::fault(format!("{path}:1: `{}` has no function `{name}`", spell.key)));
        }
        Some(function) => {
            let arguments = arguments(sandbox.lua(), spell, frame).map_err(broken)?;
            let work_left = step.work_left();
            let mut engine = Engine { step, frame, may_change: call != Call::Check };
            let answer = sandbox
                .call(path, function, arguments, work_left, |lua, asked| engine.answer(lua, asked));
            step.charge(sandbox.take_work());
            answer.map_err(Stop::fault)?
        }
    };
    let refusal = match answer {
        _ if call != Call::Check => None,
        Value::String(words) => Some((None, Some(values::text(&words).map_err(broken)?.into()))),
        Value::Integer(cliloc) => Some((cliloc.try_into().ok(), None)),
        Value::Number(cliloc) => Some((Some(cliloc as u32), None)),
        _ => None,
    };
    step.loaded().0.insert(id, Some(sandbox));
    refusal.map_or(Ok(()), |(cliloc, words)| Err(Stop::from(Refusal::Unmet).worded(cliloc, words)))
}

fn function(lua: &Lua, name: &str) -> mlua::Result<Option<Function>> {
    let member: Value = lua.named_registry_value::<Table>(SPELL_TABLE)?.raw_get(name)?;
    Ok(member.as_function().cloned())
}

/// `caster, target, info`.
fn arguments(lua: &Lua, spell: &Spell, frame: &Frame) -> mlua::Result<MultiValue> {
    let info = lua.create_table_with_capacity(0, 12)?;
    info.raw_set("key", spell.key.as_str())?;
    info.raw_set("name", spell.title())?;
    info.raw_set("system", spell.system.as_str())?;
    info.raw_set("school", spell.school.as_deref())?;
    info.raw_set("id", spell.id)?;
    info.raw_set("circle", spell.circle)?;
    info.raw_set("level", spell.level)?;
    info.raw_set("harmful", spell.harmful)?;
    info.raw_set("scroll", frame.from_scroll)?;
    info.raw_set("reflected", frame.reflected)?;
    let aim = if frame.target == frame.caster { frame.aim } else { frame.target.into() };
    let (caster, target) = (frame.caster.0.into_lua(lua)?, values::from_target(lua, aim)?);
    Ok([caster, Value::Table(target), Value::Table(info)].into_iter().collect())
}

struct Engine<'s, 'a> {
    step: &'s mut Step<'a>,
    frame: &'s mut Frame,
    may_change: bool,
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::Fatal(match stop {
            Stop::Fault(fault) => fault.message,
            Stop::Refused(refused) => refused.reason.to_string(),
        })
    }
}

fn wrong(problem: impl ToString) -> Trouble {
    Error::runtime(problem.to_string()).into()
}

impl Engine<'_, '_> {
    /// Answers a script's request, and charges for it.
    fn answer(&mut self, lua: &Lua, asked: MultiValue) -> Result<Value, Trouble> {
        let answer = self.dispatch(lua, asked);
        if !matches!(answer, Err(Trouble::Fatal(_))) {
            self.step.charge(if answer.is_ok() { REQUEST_COST } else { FAILED_REQUEST_COST });
            self.step.check_work()?;
        }
        answer
    }

    fn dispatch(&mut self, lua: &Lua, asked: MultiValue) -> Result<Value, Trouble> {
        let (request, rest) = <(mlua::LuaString, MultiValue)>::from_lua_multi(asked, lua)?;
        let request = request.to_str()?;
        if !self.may_change && matches!(&*request, "apply" | "effects" | "set" | "start" | "cancel")
        {
            return Err(wrong("`check` may only read: it runs before anything is spent"));
        }
        macro_rules! given {
            ($type:ty) => {
                <$type>::from_lua_multi(rest, lua)?
            };
        }
        Ok(match &*request {
            "apply" => {
                let (table, on) = given!((Table, Option<u32>));
                let mut size = values::Size::default();
                let effects = values::effects(table, &mut size);
                self.step.charge(EFFECT_VALUE_COST * u64::from(size.values));
                self.step.charge(PARSED_BYTE_COST * size.text_bytes as u64);
                let effects = effects?;
                let names = self.step.book.declared.check_effects(&effects);
                names.map_err(|fault| wrong(format_args!("{fault}; {}", fault.help)))?;
                self.step.effects_run += size.values;
                self.on(on, |step, frame| step.run(&effects, frame)).map(|()| Value::Nil)?
            }
            "effects" => {
                let spell = self.frame.spell.and_then(|spell| self.step.book.spell(spell));
                let effects = spell.map_or(&[][..], |spell| &spell.effects);
                self.on(given!(Option<u32>), |step, frame| step.run(effects, frame))
                    .map(|()| Value::Nil)?
            }
            "eval" => {
                let (text, on) = given!((mlua::LuaString, Option<u32>));
                let text = values::text(&text)?;
                self.step.charge(PARSED_BYTE_COST * text.len() as u64);
                let formula: Formula =
                    text.parse().map_err(|error| wrong(format_args!("`{text}`: {error}")))?;
                values::from_number(self.on(on, |step, frame| step.eval(&formula, frame))?)
            }
            "random" => match given!((Option<i64>, Option<i64>)) {
                (Some(low), Some(high)) => Value::Integer(self.step.state.dice.between(low, high)),
                _ => Value::Number(
                    self.step.state.dice.between(0, (1 << 53) - 1) as f64 / (1_u64 << 53) as f64,
                ),
            },
            "now" => Value::Integer(self.step.now() as i64),
            "alive" => Value::Boolean(self.step.is_alive(MobileId(given!(u32)))),
            "position" => {
                let (kind, serial) = given!((String, u32));
                let of = if kind == "item" {
                    Target::Item(ItemId(serial))
                } else {
                    MobileId(serial).into()
                };
                self.step
                    .position_of(of)
                    .ok()
                    .map(|at| values::from_place(lua, at))
                    .transpose()?
                    .into_lua(lua)?
            }
            "sight" => {
                let (from, to) = given!((Table, Table));
                let (from, to) = (values::place(&from)?, values::place(&to)?);
                self.step.charge(SIGHT_TILE_COST * u64::from(from.distance(to).min(LONGEST_SIGHT)));
                Value::Boolean(self.step.world.in_sight(from, to))
            }
            "near" => {
                let (centre, radius, who) = given!((Table, u16, Option<String>));
                let who = who
                    .map(|who| Victims::deserialize(serde_json::Value::from(who)))
                    .transpose()
                    .map_err(wrong)?;
                let mut found = self.step.near(values::place(&centre)?, radius.into());
                found.retain(|&mobile| {
                    self.step.touches(who.unwrap_or_default(), self.frame, mobile)
                });
                Value::Table(lua.create_sequence_from(found.into_iter().map(|mobile| mobile.0))?)
            }
            "get" | "set" => self.property(lua, &*request == "set", given!(_))?,
            _ => self.timer(lua, &request, given!(_))?,
        })
    }

    /// Does something with another mobile as the target.
    fn on<T>(
        &mut self,
        target: Option<u32>,
        work: impl FnOnce(&mut Step<'_>, &mut Frame) -> Done<T>,
    ) -> Done<T> {
        let own = self.frame.target;
        self.frame.target = target.map_or(own, MobileId);
        let done = work(self.step, self.frame);
        self.frame.target = own;
        done
    }

    fn property(
        &mut self,
        lua: &Lua,
        is_set: bool,
        (kind, serial, key, value): (String, u32, mlua::LuaString, Value),
    ) -> Result<Value, Trouble> {
        let (owner, exists) = match kind.as_str() {
            "mobile" => {
                (Owner::Mobile(MobileId(serial)), self.step.view(MobileId(serial)).is_some())
            }
            "item" => (Owner::Item(ItemId(serial)), self.step.world.item(ItemId(serial)).is_some()),
            _ => (Owner::World, true),
        };
        let name = values::text(&key)?;
        self.step.charge(cost::text(name.len()));
        let (key, properties) = ((owner, name.into()), &mut self.step.state.scripts.properties);
        if !is_set {
            let value = properties.get(&key).map(|property| property.to_lua(lua));
            return Ok(value.transpose()?.into_lua(lua)?);
        }
        let written = properties.set(key, Property::of(&value)?.filter(|_| exists));
        self.step.charge(written.bytes_handled / 2);
        let limit = self.step.book.limits.max_property_bytes;
        if written.grown_to.is_some_and(|bytes| bytes > limit) {
            let problem = over_limit(limit, "bytes", "--max-property-bytes");
            return Err(Trouble::Fatal(format!("the {kind}'s saved properties are {problem}")));
        }
        Ok(Value::Boolean(exists))
    }

    fn timer(
        &mut self,
        lua: &Lua,
        request: &str,
        (name, on, seconds): (mlua::LuaString, Option<u32>, Option<f64>),
    ) -> Result<Value, Trouble> {
        let (frame, name) =
            (self.frame.detached(on.map_or(self.frame.target, MobileId)), values::text(&name)?);
        let key = TimerName {
            spell: frame.spell,
            caster: frame.caster,
            target: frame.target,
            function: name.as_str().into(),
        };
        self.step.charge(frame.copy_cost() + cost::text(name.len()));
        let running = self.step.state.scripts.timers.get(&key).copied();
        match request {
            "remaining" => {
                let left = running
                    .map(|timer| Seconds::from_millis(timer.at.saturating_sub(self.step.now())));
                return Ok(left.map_or(Value::Nil, |left| values::from_number(left.to_number())));
            }
            "cancel" => drop(self.step.state.scripts.timers.remove(&key)),
            _ => {
                function(lua, &name)?.ok_or_else(|| {
                    wrong(format_args!("the spell has no function `{name}` to call"))
                })?;
                let after = seconds.map(values::number).transpose()?.and_then(Seconds::from_number);
                // A timer that starts itself again must let the clock move.
                let after = after
                    .ok_or_else(|| wrong("a timer needs its seconds, 0 or more"))?
                    .millis()
                    .max(1);
                let timer =
                    self.step.schedule(after, Timer::Script(Box::new((key.clone(), frame))));
                self.step.state.scripts.timers.insert(key, timer);
            }
        }
        self.step.unschedule(running);
        Ok(Value::Boolean(running.is_some()))
    }
}
