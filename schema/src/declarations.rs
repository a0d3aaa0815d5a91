//! The skills, pools and elements that a pack's systems add to the built-in ones.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::all_effects;
use crate::{
    Action, AnyPool, DeclaredName, Effect, Element, Pack, PoolRules, Property, Role, Skill,
    Variable, did_you_mean,
};

/// All that the systems of a pack declare, and the pool `tithing`.
#[derive(Clone, Debug)]
pub struct Declarations {
    skills: BTreeSet<DeclaredName>,
    elements: BTreeSet<DeclaredName>,
    pools: BTreeMap<DeclaredName, PoolRules>,
}

/// What a mobile's figure, such as `rage` in `caster.rage`, stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclaredFigure {
    /// Its points in a skill.
    Skill(Skill),
    /// Its points in a pool.
    Pool(DeclaredName),
    /// `max_POOL`, for a pool that has a maximum.
    Maximum(u32),
}

/// A field's use of a name that must be built in or declared.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mention {
    Skill(Skill),
    Element(Element),
    Pool(AnyPool),
}

/// A name that no system declares.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{name}` is no {kind} of this pack")]
pub struct Undeclared {
    name: DeclaredName,
    kind: &'static str,
    /// How to mend it.
    pub help: String,
}

impl Declarations {
    /// Gathers them. Of two declarations of one pool, the later counts.
    pub fn of(pack: &Pack) -> Self {
        let systems = || pack.systems.iter();
        let pools = systems().flat_map(|system| &system.pools).map(|(&name, &rules)| (name, rules));
        let tithing = (DeclaredName::tithing(), PoolRules::default());
        Self {
            skills: systems().flat_map(|system| system.skills.iter().copied()).collect(),
            elements: systems().flat_map(|system| system.elements.iter().copied()).collect(),
            pools: std::iter::once(tithing).chain(pools).collect(),
        }
    }

    /// The built-in or declared skill of a name.
    pub fn skill(&self, name: &str) -> Option<Skill> {
        Skill::named(name).or_else(|| self.skills.get(name).copied().map(Skill::Declared))
    }

    /// Whose skill a formula's variable reads, and which. A formula is parsed without its pack, so
    /// it takes a declared skill for a named attribute.
    pub fn skill_in(&self, variable: &Variable) -> Option<(Role, Skill)> {
        match variable {
            Variable::Mobile(role, Property::Skill(skill)) => Some((*role, *skill)),
            Variable::Mobile(role, Property::Named(name)) => Some((*role, self.skill(name)?)),
            _ => None,
        }
    }

    /// The built-in or declared element of a name.
    pub fn element(&self, name: &str) -> Option<Element> {
        Element::named(name).or_else(|| self.elements.get(name).copied().map(Element::Declared))
    }

    /// The declared pool of a name.
    pub fn pool(&self, name: &str) -> Option<(DeclaredName, PoolRules)> {
        self.pools.get_key_value(name).map(|(&name, &rules)| (name, rules))
    }

    /// Every declared pool, by name.
    pub fn pools(&self) -> impl Iterator<Item = (DeclaredName, PoolRules)> {
        self.pools.iter().map(|(&name, &rules)| (name, rules))
    }

    /// What the name of a mobile's figure stands for, if it comes from a declaration.
    pub fn figure(&self, name: &str) -> Option<DeclaredFigure> {
        let maximum = || self.pools.get(name.strip_prefix("max_")?)?.max;
        (self.skills.get(name).map(|&skill| DeclaredFigure::Skill(Skill::Declared(skill))))
            .or_else(|| self.pool(name).map(|(pool, _)| DeclaredFigure::Pool(pool)))
            .or_else(|| maximum().map(DeclaredFigure::Maximum))
    }

    /// The names of the declared skills and pools.
    pub fn figures(&self) -> impl Iterator<Item = &'static str> {
        self.skills.iter().chain(self.pools.keys()).map(|name| name.as_str())
    }

    /// Every skill, built in or declared.
    pub(crate) fn skills(&self) -> impl Iterator<Item = Skill> {
        Skill::ALL.iter().copied().chain(self.skills.iter().copied().map(Skill::Declared))
    }

    /// Every element, built in or declared.
    pub(crate) fn elements(&self) -> impl Iterator<Item = Element> {
        Element::ALL.iter().copied().chain(self.elements.iter().copied().map(Element::Declared))
    }

    /// Fails on the first undeclared name in effects that come from a host or a script.
    pub fn check_effects(&self, effects: &[Effect]) -> Result<(), Undeclared> {
        let all = all_effects(effects).into_iter();
        all.flat_map(|(_, effect)| effect.action.mentions()).try_for_each(|(_, it)| self.check(it))
    }

    pub(crate) fn check(&self, mention: Mention) -> Result<(), Undeclared> {
        let (name, kind, known): (_, _, Vec<&str>) = match mention {
            Mention::Skill(Skill::Declared(name)) if !self.skills.contains(&name) => {
                (name, "skill", self.skills().map(Skill::name).collect())
            }
            Mention::Element(Element::Declared(name)) if !self.elements.contains(&name) => {
                (name, "element", self.elements().map(Element::name).collect())
            }
            Mention::Pool(AnyPool::Declared(name)) if !self.pools.contains_key(&name) => {
                let declared = self.pools.keys().map(|name| name.as_str());
                (name, "pool", AnyPool::NAMES.iter().copied().chain(declared).collect())
            }
            _ => return Ok(()),
        };
        let help = did_you_mean(name.as_str(), known)
            .unwrap_or_else(|| format!("add it to the `{kind}s` of a system"));
        Err(Undeclared { name, kind, help })
    }
}

impl Action {
    /// The skills, elements and pools that its own fields name, each with its field's path.
    pub(crate) fn mentions(&self) -> Vec<(String, Mention)> {
        let one = |field: &str, mention| vec![(field.to_owned(), mention)];
        let element = |it: Option<Element>| it.map(|it| one("element", Mention::Element(it)));
        match self {
            Self::Damage(damage) => element(damage.element).unwrap_or_default(),
            Self::React(react) => element(react.element).unwrap_or_default(),
            Self::Heal(heal) => one("pool", Mention::Pool(heal.pool)),
            Self::Drain(drain) => one("pool", Mention::Pool(drain.pool)),
            Self::Check { skill, .. } => one("skill", Mention::Skill(*skill)),
            Self::Modify(modify) => {
                let skills = (modify.skills.iter().enumerate())
                    .map(|(at, &skill)| (format!("skills.{at}"), Mention::Skill(skill)));
                let resistances = (modify.resistances.iter().enumerate())
                    .map(|(at, &element)| (format!("resistances.{at}"), Mention::Element(element)));
                skills.chain(resistances).collect()
            }
            _ => Vec::new(),
        }
    }
}
