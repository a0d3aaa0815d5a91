//! Finding misspelt names in a script without running its functions.
//!
//! Scopes are not followed: a name that a file declares or assigns anywhere is its own everywhere.
//! That misses a few mistakes, and never blames a sound script.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value};
use spellwright_schema::internal::{StatusNames, did_you_mean};
use spellwright_schema::{Attachment, Diagnostic, Pack, Span};

use super::SPELLS;
use super::check::UNKNOWN_LUA_NAME;
use super::sandbox::Sandbox;
use super::tokens::{Kind, Token, tokens};

/// The functions of a spell's table that the engine calls by itself.
const HOOKS: [&str; 2] = ["cast", "check"];
/// Each suggestion searches every name, so a file's findings are limited.
const MOST_FINDINGS: usize = 50;

/// The names that some Lua introduces.
#[derive(Default)]
struct Defined<'a> {
    /// Locals, parameters and loop variables.
    locals: BTreeSet<&'a str>,
    /// Variables and table fields that are given a value.
    assigned: BTreeSet<&'a str>,
    /// How often each name or string occurs.
    mentions: BTreeMap<&'a str, usize>,
}

impl<'a> Defined<'a> {
    fn add(&mut self, tokens: &[Token<'a>]) {
        let (mut declares, mut in_heading) = (false, false);
        for (at, token) in tokens.iter().enumerate() {
            let before = |text| at > 0 && tokens[at - 1].is(text);
            if matches!(token.kind, Kind::Name | Kind::String) {
                *self.mentions.entry(token.text).or_default() += 1;
            }
            match token.kind {
                Kind::Name if declares && !before("<") => drop(self.locals.insert(token.text)),
                Kind::Name if in_heading && tokens.get(at + 1).is_some_and(|it| it.is("(")) => {
                    self.assigned.insert(token.text);
                }
                Kind::Name | Kind::String => {}
                _ if token.is("=") => self.assigned.extend(targets(&tokens[..at])),
                _ => {}
            }
            // A list of declared names goes on only through commas and attributes such as `<const>`.
            let goes_on = match token.kind {
                Kind::Name => tokens
                    .get(at + 1)
                    .is_some_and(|it| [",", "<", ">"].iter().any(|text| it.is(text))),
                _ => {
                    [",", "<", "function"].iter().any(|text| token.is(text))
                        || token.is(">") && tokens.get(at + 1).is_some_and(|it| it.is(","))
                }
            };
            declares = token.is("local")
                || token.is("for")
                || in_heading && token.is("(")
                || declares && goes_on;
            in_heading = token.is("function") || in_heading && !token.is("(");
        }
    }
}

/// The last name of each target of an assignment, given all the tokens before its `=`.
fn targets<'a>(before: &[Token<'a>]) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut rest = before;
    loop {
        rest = match rest {
            [earlier @ .., key, bracket] if bracket.is("]") && key.kind == Kind::String => {
                found.push(key.text);
                earlier
            }
            [earlier @ .., name] if name.kind == Kind::Name => {
                found.push(name.text);
                earlier
            }
            _ => return found,
        };
        while let [earlier @ .., _, dot] = rest
            && dot.is(".")
        {
            rest = earlier;
        }
        match rest {
            [earlier @ .., comma] if comma.is(",") => rest = earlier,
            _ => return found,
        }
    }
}

/// What all of a pack's scripts can rely on.
pub(super) struct Shared<'a> {
    /// What the scripts outside `scripts/spells/` define.
    common: Defined<'a>,
    statuses: StatusNames<'a>,
}

impl<'a> Shared<'a> {
    pub(super) fn of(pack: &'a Pack) -> Self {
        let mut common = Defined::default();
        for script in pack.scripts.iter().filter(|it| !it.path.starts_with(SPELLS)) {
            common.add(&tokens(&script.file.text));
        }
        Self { common, statuses: StatusNames::of(pack) }
    }

    /// The unknown names in a script. `spell` is its table, once `sandbox` has loaded it.
    pub(super) fn unknown_names(
        &self,
        script: &Attachment,
        sandbox: &mut Sandbox,
        spell: Option<&Table>,
    ) -> Vec<Diagnostic> {
        let tokens = tokens(&script.file.text);
        let mut own = Defined::default();
        own.add(&tokens);
        let modules = modules(&tokens, &own, sandbox);
        let globals = sandbox.lua().globals();
        let scan = Scan { shared: self, tokens: &tokens, own, modules, globals, spell };
        let faults = (0..tokens.len()).filter_map(|at| scan.fault_at(at));
        let finding = |(token, message, help): Fault<'_, '_>| {
            UNKNOWN_LUA_NAME.at(Span::new(&script.file, token.bytes.clone()), message).help(help)
        };
        faults.take(MOST_FINDINGS).map(finding).collect()
    }
}

/// The tables that `local NAME = require("…")` gives, by name.
fn modules<'a>(
    tokens: &[Token<'a>],
    own: &Defined<'a>,
    sandbox: &mut Sandbox,
) -> BTreeMap<&'a str, Table> {
    // A name that also stands alone elsewhere may be declared again, as something else.
    let mut with_member = BTreeMap::<&str, usize>::new();
    for pair in tokens.windows(2).filter(|pair| pair[1].is(".")) {
        *with_member.entry(pair[0].text).or_default() += 1;
    }
    let is_only_module =
        |name| own.mentions.get(name).copied() == with_member.get(name).map(|it| it + 1);
    let required = tokens.windows(7).filter_map(|run| match run {
        [name, equals, require, _, path, _, next]
            if equals.is("=")
                && require.is("require")
                && path.kind == Kind::String
                && !next.is(".") =>
        {
            Some((name.text, path.text))
        }
        _ => None,
    });
    let required = required.filter(|&(name, _)| is_only_module(name)).take(MOST_FINDINGS);
    required.filter_map(|(name, path)| Some((name, sandbox.require(path)?))).collect()
}

/// A token, what is wrong with it, and advice.
type Fault<'t, 'a> = (&'t Token<'a>, String, String);

struct Scan<'t, 'a> {
    shared: &'t Shared<'t>,
    tokens: &'t [Token<'a>],
    own: Defined<'a>,
    modules: BTreeMap<&'a str, Table>,
    globals: Table,
    spell: Option<&'t Table>,
}

impl<'t, 'a> Scan<'t, 'a> {
    fn is_assigned(&self, name: &str) -> bool {
        self.own.assigned.contains(name) || self.shared.common.assigned.contains(name)
    }

    fn fault_at(&self, at: usize) -> Option<Fault<'t, 'a>> {
        let (before, [token, after @ ..]) = self.tokens.split_at(at) else { return None };
        let follows =
            |texts: &[&str]| before.last().is_some_and(|it| texts.iter().any(|text| it.is(text)));
        let is_attribute = follows(&["<"]) && matches!(token.text, "const" | "close");
        if token.kind != Kind::Name || is_attribute || follows(&[".", ":", "::", "goto"]) {
            return None;
        }
        let name = token.text;
        let table = match self.modules.get(name) {
            Some(module) => module.clone(),
            None if self.own.locals.contains(name) || matches!(name, "self" | "_ENV") => {
                return None;
            }
            None => match self.globals.raw_get(name).ok()? {
                Value::Table(table) => table,
                Value::Nil if !self.is_assigned(name) => {
                    let help =
                        suggestion(name, &self.globals, &self.own.locals).unwrap_or_else(|| {
                            "declare it with `local`; the sandbox has no such global".into()
                        });
                    return Some((token, format!("`{name}` is not defined"), help));
                }
                _ => return None,
            },
        };
        let [dot, member, arguments @ ..] = after else { return None };
        if !dot.is(".") {
            return None;
        } else if follows(&["function"]) && self.spell == Some(&table) {
            return self.uncalled_function(member);
        }
        let is_missing = table.metatable().is_none()
            && table.raw_get(member.text).is_ok_and(|it: Value| it.is_nil())
            && !self.is_assigned(member.text);
        if !is_missing {
            return self.unknown_argument((name, member.text), arguments);
        }
        let help = suggestion(member.text, &table, &BTreeSet::new())
            .unwrap_or_else(|| format!("`{name}` has {}", keys(&table).join(", ")));
        Some((member, format!("`{name}` has no `{}`", member.text), help))
    }

    /// A function of the spell's table that is a hook misspelt, since nothing else names it.
    fn uncalled_function(&self, function: &'t Token<'a>) -> Option<Fault<'t, 'a>> {
        let name = function.text;
        let is_unused = self.own.mentions.get(name) == Some(&1) && !HOOKS.contains(&name);
        let help = did_you_mean(name, HOOKS).filter(|_| is_unused)?;
        Some((function, format!("nothing calls the function `{name}`"), help))
    }

    /// A status or a timer's function that is written out in a call, and does not exist.
    fn unknown_argument(
        &self,
        function: (&str, &str),
        arguments: &'t [Token<'a>],
    ) -> Option<Fault<'t, 'a>> {
        let is_whole = |text: &Token<'_>, next: &Token<'_>| {
            text.kind == Kind::String && (next.is(",") || next.is(")"))
        };
        match (function, arguments) {
            (("timer", _), [_, name, next, ..]) if is_whole(name, next) => {
                let spell = self.spell?;
                let is_missing = spell.raw_get(name.text).is_ok_and(|it: Value| it.is_nil());
                (is_missing && !self.is_assigned(name.text)).then(|| {
                    let help = suggestion(name.text, spell, &BTreeSet::new())
                        .unwrap_or_else(|| "add that function to the spell's table".into());
                    (name, format!("the spell has no function `{}` for a timer", name.text), help)
                })
            }
            (("mobile" | "npc", "has"), [_, _, comma, name, next, ..])
                if comma.is(",") && is_whole(name, next) =>
            {
                let help = self.shared.statuses.advice(name.text)?;
                Some((name, format!("nothing begins the status `{}`", name.text), help))
            }
            _ => None,
        }
    }
}

/// A table's keys that are text, in order.
fn keys(table: &Table) -> Vec<String> {
    let mut keys: Vec<String> =
        table.pairs::<String, Value>().flatten().map(|(key, _)| key).collect();
    keys.sort();
    keys
}

fn suggestion(name: &str, table: &Table, others: &BTreeSet<&str>) -> Option<String> {
    did_you_mean(name, keys(table).iter().map(String::as_str).chain(others.iter().copied()))
}
