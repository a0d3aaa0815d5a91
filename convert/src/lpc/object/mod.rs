//! What a spell object says of itself. No LPC is run: a value is a literal, or it is unknown.

mod constant;
mod tokens;

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use nom::Offset;
use spellwright_schema::{CombatTiming, Seconds, SourceFile, Span};

use self::constant::{Constant, Defines};
pub(super) use self::tokens::comment_ranges;
use self::tokens::{Lexed, is_in_name, lex};
use super::prose::skills;

/// One of these is in every file that defines or adds a spell.
pub(super) const MARKS: [&str; 2] = ["add_spell", "set_spell_"];
/// Tokens in the arguments of one call; a longer call holds code, not settings.
const LONGEST_CALL: usize = 512;
const MOST_HEADERS: usize = 64;

/// A value, and the call that gives it.
pub(super) type Given<T> = Option<(T, Span)>;

/// What one source file defines.
#[derive(Debug, Default)]
pub(super) struct Object {
    pub(super) spells: Vec<Definition>,
    /// The paths of the spells that it adds from other files.
    pub(super) adds: Vec<(String, Span)>,
}

/// One spell in a source file.
#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) verb: Option<String>,
    pub(super) title: Option<String>,
    pub(super) span: Span,
    pub(super) settings: Settings,
}

/// An absent call may be inherited, so `None` means unknown and never the library's default.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) mana: Given<i32>,
    pub(super) time: Given<Seconds>,
    pub(super) task: Given<u16>,
    /// The element and the form, each with its minimum.
    pub(super) skills: [Given<(String, Option<u16>)>; 2],
    pub(super) ingredients: Given<Vec<String>>,
    pub(super) offensive: Option<bool>,
    pub(super) peaceful: Option<bool>,
    pub(super) stationary: Option<bool>,
    pub(super) vocal: Option<bool>,
    pub(super) visual: Option<bool>,
    pub(super) timing: Option<CombatTiming>,
    /// `MANA_LIMIT` in a spell that charges for itself, which may or may not be its cost.
    pub(super) mana_hint: Option<i32>,
}

struct Call<'a> {
    name: &'a str,
    arguments: Vec<&'a [&'a str]>,
    span: Span,
}

struct Reader<'a> {
    file: &'a Arc<SourceFile>,
    code: &'a [&'a str],
    defines: Defines,
}

/// Reads a source file. `header` finds the file that an `#include` in another file names.
pub(super) fn read(
    file: &Arc<SourceFile>,
    header: impl Fn(&str, &SourceFile) -> Option<Arc<SourceFile>>,
) -> Object {
    let lexed = lex(&file.text);
    let defines = defines_of(file, &lexed, header);
    Reader { file, code: &lexed.code, defines }.object()
}

fn defines_of(
    file: &SourceFile,
    lexed: &Lexed<'_>,
    header: impl Fn(&str, &SourceFile) -> Option<Arc<SourceFile>>,
) -> Defines {
    let mut defines = Defines::default();
    let mut take = |lexed: &Lexed<'_>, from: &SourceFile| -> Vec<_> {
        lexed.defines.iter().for_each(|(name, text)| defines.add(name, text));
        lexed.includes.iter().filter_map(|path| header(path, from)).collect()
    };
    let mut pending = take(lexed, file);
    let mut seen = HashSet::default();
    while let Some(next) = pending.pop().filter(|_| seen.len() < MOST_HEADERS) {
        if seen.insert(next.name.clone()) {
            pending.extend(take(&lex(&next.text), &next));
        }
    }
    defines
}

impl<'a> Reader<'a> {
    fn object(&self) -> Object {
        let calls = self.calls(0..self.code.len());
        let bodies = self.function_bodies();
        let mut configured: HashMap<&str, Settings> = HashMap::default();
        let mut object = Object::default();
        let mut verbs = HashSet::default();
        for call in calls.iter().filter(|call| call.name == "add_spell") {
            let Some(first) = self.text(call, 0).or_else(|| self.loaded_path(call)) else {
                continue;
            };
            let verb = first.to_lowercase();
            let (title, settings) = match (call.arguments.get(2), self.text(call, 2)) {
                _ if call.arguments.len() == 1 => {
                    object.adds.push((first, call.span.clone()));
                    continue;
                }
                (Some(function), None) => {
                    let name = function.iter().rfind(|token| token.starts_with(is_in_name));
                    let body = name.and_then(|name| bodies.get_key_value(name));
                    let settings = body.map(|(name, body)| {
                        let read = || self.settings(&self.calls(body.clone()));
                        configured.entry(name).or_insert_with(read).clone()
                    });
                    (self.text(call, 1), settings.unwrap_or_default())
                }
                (_, name) => (name, Settings::default()),
            };
            // An object ignores a verb that it has already.
            if verbs.insert(verb.clone()) {
                object.spells.push(Definition {
                    verb: Some(verb),
                    title,
                    span: call.span.clone(),
                    settings,
                });
            }
        }
        if object.spells.is_empty() {
            object.spells.extend(self.library_spells(&calls, &bodies));
        }
        if let [only] = object.spells.as_mut_slice() {
            self.note_own_code(&mut only.settings);
        }
        object
    }

    /// The spell that the file is, or those that its functions each configure.
    fn library_spells(
        &self,
        calls: &[Call<'a>],
        bodies: &HashMap<&str, Range<usize>>,
    ) -> Vec<Definition> {
        let definition = |calls: &[Call<'a>]| {
            let named = self.given(calls, "set_spell_name", |call| self.text(call, 0));
            let title = self.given(calls, "set_spell_desc", |call| self.text(call, 0));
            let first = calls.iter().find(|call| call.name != "add_spell")?;
            Some(Definition {
                verb: named.as_ref().map(|(verb, _)| verb.to_lowercase()),
                title: title.map(|(title, _)| title),
                span: named.map_or_else(|| first.span.clone(), |(_, span)| span),
                settings: self.settings(calls),
            })
        };
        if calls.iter().filter(|call| call.name == "set_spell_name").count() < 2 {
            return definition(calls).into_iter().collect();
        }
        let mut bodies: Vec<_> = bodies.values().cloned().collect();
        bodies.sort_by_key(|body| body.start);
        let each = bodies.into_iter().filter_map(|body| definition(&self.calls(body)));
        each.filter(|spell| spell.verb.is_some()).collect()
    }

    fn note_own_code(&self, settings: &mut Settings) {
        if self.code.contains(&"LIVE_O_SPELL_ATTACK") {
            settings.timing = Some(CombatTiming::Round);
            settings.offensive = Some(true);
        }
        settings.mana_hint = self.defines.evaluate(&["MANA_LIMIT"]).and_then(|limit| limit.whole());
    }

    fn settings(&self, calls: &[Call<'a>]) -> Settings {
        let skill = |name| {
            self.given(calls, name, |call| {
                let Constant::Name(skill) = self.value(call, 0)? else { return None };
                Some((
                    skills::constant(&skill)?,
                    self.value(call, 1).and_then(|least| least.whole()),
                ))
            })
        };
        let flag = |name| {
            let given = self.given(calls, name, |call| self.value(call, 0)?.whole::<u8>());
            given.map(|(flag, _)| flag != 0)
        };
        let offensive = flag("set_spell_offensive");
        Settings {
            mana: self.given(calls, "set_spell_mana", |call| self.value(call, 0)?.whole()),
            time: self.given(calls, "set_spell_time", |call| match self.value(call, 0)? {
                Constant::Number(seconds) => Seconds::from_number(seconds),
                _ => None,
            }),
            task: self.given(calls, "set_spell_task", |call| self.value(call, 0)?.whole()),
            skills: ["set_spell_element", "set_spell_form"].map(skill),
            ingredients: self.given(calls, "set_spell_ingredients", |call| {
                match self.value(call, 0)? {
                    Constant::Array(ids) => ids.iter().map(Constant::text).collect(),
                    Constant::Text(id) => Some(vec![id]),
                    nothing => (nothing.whole() == Some(0)).then(Vec::new),
                }
            }),
            offensive,
            peaceful: flag("set_spell_peaceful"),
            stationary: flag("set_spell_stationary"),
            vocal: flag("set_spell_vocal"),
            visual: flag("set_spell_visual"),
            timing: (offensive == Some(true)).then_some(CombatTiming::Library),
            mana_hint: None,
        }
    }

    /// The value on which every call of a function agrees.
    fn given<T: PartialEq>(
        &self,
        calls: &[Call<'a>],
        name: &str,
        read: impl Fn(&Call<'a>) -> Option<T>,
    ) -> Given<T> {
        let mut calls = calls.iter().filter(|call| call.name == name);
        let first = calls.next()?;
        let value = read(first)?;
        calls.all(|other| read(other).as_ref() == Some(&value)).then(|| (value, first.span.clone()))
    }

    fn value(&self, call: &Call<'_>, position: usize) -> Option<Constant> {
        self.defines.evaluate(call.arguments.get(position)?)
    }

    fn text(&self, call: &Call<'_>, position: usize) -> Option<String> {
        self.value(call, position)?.text().filter(|text| !text.trim().is_empty())
    }

    /// The path in `add_spell(find_object(PATH))` and its like.
    fn loaded_path(&self, call: &Call<'_>) -> Option<String> {
        let [["find_object" | "clone_object" | "load_object", path @ ..]] = call.arguments[..]
        else {
            return None;
        };
        self.defines.evaluate(path)?.text()
    }

    fn calls(&self, within: Range<usize>) -> Vec<Call<'a>> {
        let is_marked =
            |index: &usize| MARKS.iter().any(|mark| self.code[*index].starts_with(mark));
        within.filter(is_marked).filter_map(|index| self.call_at(index)).collect()
    }

    fn call_at(&self, index: usize) -> Option<Call<'a>> {
        let [name, "(", rest @ ..] = self.code.get(index..)? else { return None };
        let mut arguments = Vec::new();
        let (mut start, mut depth) = (0, 0_usize);
        for (at, token) in rest.iter().enumerate().take(LONGEST_CALL) {
            match *token {
                "," | ")" if depth == 0 => {
                    arguments.push(&rest[std::mem::replace(&mut start, at + 1)..at])
                }
                "(" | "{" | "[" => depth += 1,
                ")" | "}" | "]" => depth = depth.checked_sub(1)?,
                _ => {}
            }
            if *token == ")" && start == at + 1 {
                let text = &self.file.text;
                let span = Span::new(self.file, text.offset(name)..text.offset(token) + 1);
                let is_declaration = rest.get(at + 1) == Some(&"{");
                return (!is_declaration).then_some(Call { name, arguments, span });
            }
        }
        None
    }

    /// The tokens between each function's braces, by its name.
    fn function_bodies(&self) -> HashMap<&'a str, Range<usize>> {
        let mut bodies = HashMap::default();
        let (mut depth, mut name, mut start) = (0_usize, "", 0);
        for (index, pair) in self.code.windows(2).enumerate() {
            match pair[1] {
                "(" if depth == 0 && pair[0].starts_with(is_in_name) => name = pair[0],
                "{" => {
                    start = if depth == 0 { index + 1 } else { start };
                    depth += 1;
                }
                "}" if depth == 1 => {
                    bodies.insert(std::mem::take(&mut name), start..index + 1);
                    depth = 0;
                }
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        bodies
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn object(source: &str) -> Object {
        let header =
            SourceFile::from_text("defs.h", "#define BASE 20 /* mana */\n#define DIR \"/d/A/\"");
        read(&SourceFile::from_text("a.c", source), |path, _| {
            (path == "defs.h").then(|| header.clone())
        })
    }

    fn mana(source: &str) -> Option<i32> {
        object(source).spells[0].settings.mana.as_ref().map(|(mana, _)| *mana)
    }

    #[test]
    fn macros_are_resolved_and_dead_code_is_not_read() {
        let source = "#include \"defs.h\"\n#define COST (BASE * \\\n 2 + 7 / 2)\n\
            // set_spell_mana(1);\n#if 0\nset_spell_mana(2);\n#endif\n\
            void f() { write(\"set_spell_mana(3)\"); /* set_spell_mana(4); */ set_spell_mana(COST); }";
        assert_eq!(mana(source), Some(43));
    }

    #[test]
    fn what_needs_running_is_unknown() {
        for source in [
            "f() { set_spell_mana(20 + query_level()); }",
            "f() { if (x) set_spell_mana(20); else set_spell_mana(30); }",
            "#ifdef A\n#define M 1\n#else\n#define M 2\n#endif\nf() { set_spell_mana(M); }",
            "#define M M + M\nf() { set_spell_mana(M); }",
            "f() { set_spell_time(4); }",
        ] {
            assert_eq!(mana(source), None, "{source}");
        }
    }

    #[test]
    fn all_three_ways_to_add_a_spell_are_read() {
        let found = object(
            "#include \"defs.h\"\nvoid config_b(object who) { set_spell_mana(8); }\nvoid create() {\n\
             add_spell(\"a\", \"do_a\", \"First\"); add_spell(\"b\", \"Second\", &config_b(), 0);\n\
             add_spell(DIR + \"c\"); add_spell(find_object(DIR \"d\")); add_spell(\"a\", \"x\", \"y\"); }",
        );
        let summary = |spell: &Definition| {
            (
                spell.verb.clone().unwrap(),
                spell.title.clone().unwrap(),
                spell.settings.mana.clone().map(|it| it.0),
            )
        };
        let spells: Vec<_> = found.spells.iter().map(summary).collect();
        assert_eq!(
            spells,
            [("a".into(), "First".into(), None), ("b".into(), "Second".into(), Some(8))]
        );
        assert_eq!(
            found.adds.iter().map(|(path, _)| path).collect::<Vec<_>>(),
            ["/d/A/c", "/d/A/d"]
        );
    }
}
