//! What the walk knows at one point in the code.

use std::rc::Rc;

use super::charge::Charge;
use crate::lpc::code::library::Setting;
use crate::lpc::code::tokens::Position;
use crate::lpc::code::value::Value;
use crate::lpc::tree::FileId;

/// The default is the state of code that cannot be reached.
#[derive(Clone, Default, PartialEq)]
pub(super) struct State<'a> {
    pub(super) is_reachable: bool,
    /// The variables of the current function.
    pub(super) locals: Vec<(&'a str, Value)>,
    /// The global variables that the walk has assigned.
    pub(super) globals: Vec<Global<'a>>,
    pub(super) settings: Settings,
    /// What the current function has charged.
    pub(super) charge: Charge,
}

#[derive(Clone, PartialEq)]
pub(super) struct Global<'a> {
    pub(super) key: GlobalKey<'a>,
    pub(super) value: Value,
    /// Its value on a branch that does not assign it.
    pub(super) initial: Value,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct GlobalKey<'a> {
    pub(super) object: FileId,
    pub(super) declared_in: FileId,
    pub(super) name: &'a str,
}

/// A value, and the call that gave it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::lpc::code) struct Given {
    pub(in crate::lpc::code) value: Value,
    pub(in crate::lpc::code) at: Option<Position>,
}

/// The last value that each setter was given. Branches share it until one of them changes it.
#[derive(Clone, Default, PartialEq)]
pub(in crate::lpc::code) struct Settings(Option<Rc<[Given; Setting::COUNT]>>);

impl Given {
    pub(in crate::lpc::code) fn join(self, other: Self) -> Self {
        Self { value: self.value.join(other.value), at: self.at.or(other.at) }
    }
}

impl Settings {
    pub(in crate::lpc::code) fn get(&self, setting: Setting) -> Given {
        self.0.as_ref().map(|all| all[setting as usize].clone()).unwrap_or_default()
    }

    pub(in crate::lpc::code) fn is_set(&self, setting: Setting) -> bool {
        self.get(setting).value != Value::Unset
    }

    pub(super) fn set(&mut self, setting: Setting, given: Given) {
        Rc::make_mut(self.0.get_or_insert_default())[setting as usize] = given;
    }

    pub(in crate::lpc::code) fn join(&mut self, other: Self) {
        let address = |it: &Self| it.0.as_ref().map(Rc::as_ptr);
        if address(self) != address(&other) {
            let theirs = other.0.unwrap_or_default();
            let own = Rc::make_mut(self.0.get_or_insert_default());
            for (own, theirs) in own.iter_mut().zip(theirs.iter()) {
                *own = std::mem::take(own).join(theirs.clone());
            }
        }
    }
}

impl<'a> State<'a> {
    pub(super) fn start() -> Self {
        Self { is_reachable: true, ..Self::default() }
    }

    /// What copying and joining it costs, in steps.
    pub(super) fn weight(&self) -> usize {
        (self.locals.len() + self.globals.len()).pow(2) / 256
    }

    pub(super) fn local(&self, name: &str) -> Option<&Value> {
        self.locals.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    pub(super) fn set_local(&mut self, name: &'a str, value: Value) {
        match self.locals.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.locals.push((name, value)),
        }
    }

    pub(super) fn global(&self, key: GlobalKey<'_>) -> Option<&Value> {
        self.globals.iter().find(|global| global.key == key).map(|global| &global.value)
    }

    /// Becomes the state that holds after either this branch or `other`.
    pub(super) fn join(&mut self, other: Self) {
        if !other.is_reachable {
            return;
        }
        if !self.is_reachable {
            *self = other;
            return;
        }
        for (name, theirs) in other.locals {
            let joined = self.local(name).map(|own| own.clone().join(theirs.clone()));
            self.set_local(name, joined.unwrap_or(theirs));
        }
        let mut others = other.globals;
        for own in &mut self.globals {
            let found = others.iter().position(|global| global.key == own.key);
            let theirs =
                found.map_or_else(|| own.initial.clone(), |it| others.swap_remove(it).value);
            own.value = std::mem::take(&mut own.value).join(theirs);
        }
        let with_initial =
            |it: Global<'a>| Global { value: it.value.join(it.initial.clone()), ..it };
        self.globals.extend(others.into_iter().map(with_initial));
        self.settings.join(other.settings);
        self.charge.join(other.charge);
    }

    /// After a round of a loop of unknown length, gives up on whatever the round changed.
    /// `unknown` is what the loop's length makes of such a value.
    pub(super) fn widen(&mut self, before: &Self, unknown: &Value) {
        let widen = |value: &mut Value, old: Option<&Value>| {
            if old != Some(value) && *value != Value::Target {
                *value = Value::unknown([&*value, unknown]);
            }
        };
        for (name, value) in &mut self.locals {
            widen(value, before.local(name));
        }
        for global in &mut self.globals {
            widen(&mut global.value, before.global(global.key));
        }
        widen(&mut self.charge.sure.value, Some(&before.charge.sure.value));
    }
}
