//! What the reader knows of the Genesis mudlib without reading it: the spell libraries, their
//! setters and their constants.

use spellwright_schema::MudSkill;

use super::syntax::Expr;
use super::value::Value;
use crate::lpc::prose::figures;

/// A casting library. Of several that one object inherits, the last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Library {
    /// `/std/spells`, whose spells charge for themselves.
    Core,
    /// `magic/spellcasting`, where each verb has a configuring function.
    Magic,
    NewMagic,
    Specials,
    /// The centralized library whose mana is a figure times a factor.
    Fixed,
    /// The centralized library that computes mana from the caster.
    Computed,
}

const LIBRARIES: [(&str, Library); 6] = [
    ("/std/spells", Library::Core),
    ("/d/Genesis/magic/spellcasting", Library::Magic),
    ("/d/Genesis/newmagic/spell", Library::NewMagic),
    ("/d/Genesis/specials/spell", Library::Specials),
    ("/d/Genesis/specials/std/spells/centralized_spell", Library::Fixed),
    ("/d/Genesis/specials/new/magic/spells/centralized_spell", Library::Computed),
];
/// The folders of the libraries' templates.
const TEMPLATES: [(&str, Library); 5] = [
    ("/d/Genesis/magic/spells/", Library::Magic),
    ("/d/Genesis/newmagic/spells/", Library::NewMagic),
    ("/d/Genesis/specials/spells/", Library::Specials),
    ("/d/Genesis/specials/std/spells/", Library::Fixed),
    ("/d/Genesis/specials/new/magic/spells/", Library::Computed),
];
/// Parents that configure no spell, so that they are neither read nor missed.
const PLAIN_PARENTS: [&str; 2] =
    ["/d/Genesis/newmagic/spellcasting", "/d/Genesis/specials/abilities"];
/// The folders of the core mudlib.
pub(super) const CORE_FOLDERS: [&str; 5] = ["/std/", "/lib/", "/cmd/", "/sys/", "/secure/"];

/// The numbers of the elements and forms, for code that writes one in place of the constant.
const SKILL_NUMBERS: [(i64, &str); 12] = [
    (31, "SS_ELEMENT_DEATH"),
    (32, "SS_FORM_ABJURATION"),
    (33, "SS_ELEMENT_LIFE"),
    (34, "SS_FORM_ILLUSION"),
    (35, "SS_FORM_ENCHANTMENT"),
    (38, "SS_FORM_TRANSMUTATION"),
    (39, "SS_FORM_DIVINATION"),
    (40, "SS_FORM_CONJURATION"),
    (41, "SS_ELEMENT_FIRE"),
    (42, "SS_ELEMENT_AIR"),
    (43, "SS_ELEMENT_EARTH"),
    (44, "SS_ELEMENT_WATER"),
];

impl Library {
    /// The library at a path, which has no `.c`.
    pub(super) fn at(path: &str) -> Option<Self> {
        LIBRARIES.iter().find(|(known, _)| *known == path).map(|(_, library)| *library)
    }

    /// The library among whose templates a path is.
    pub(super) fn of_template(path: &str) -> Option<Self> {
        let holds = |folder: &str| path.strip_prefix(folder).is_some_and(|it| !it.contains('/'));
        TEMPLATES.iter().find(|(folder, _)| holds(folder)).map(|(_, library)| *library)
    }

    pub(super) fn is_centralized(self) -> bool {
        matches!(self, Self::Fixed | Self::Computed)
    }

    /// The casting time of a spell that sets none, in seconds.
    pub(super) fn default_time(self) -> i64 {
        match self {
            Self::Core => 0,
            Self::Magic | Self::NewMagic => 6,
            Self::Specials => 5,
            Self::Fixed | Self::Computed => 4,
        }
    }
}

/// Whether a file is known by its path, which has no `.c`, and is never read.
pub(super) fn is_known(path: &str) -> bool {
    Library::at(path).is_some()
        || PLAIN_PARENTS.contains(&path)
        || CORE_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

/// Something that a library keeps for each spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Name,
    Title,
    Mana,
    ManaFactor,
    Time,
    TimeFactor,
    AtWill,
    CombatAid,
    Cooldown,
    Stat,
    Task,
    Element,
    ElementMinimum,
    Form,
    FormMinimum,
    Ingredients,
    Offensive,
    Peaceful,
    Stationary,
    Vocal,
    Visual,
}

impl Setting {
    pub(super) const COUNT: usize = Self::Visual as usize + 1;

    /// The settings that a function's arguments go to, in order; none, if it is no setter.
    pub(super) fn set_by(function: &str) -> &'static [Self] {
        match function {
            "set_spell_name" => &[Self::Name],
            "set_spell_desc" => &[Self::Title],
            "set_spell_mana" | "set_mana_spell" => &[Self::Mana],
            "set_spell_mana_factor" => &[Self::ManaFactor],
            "set_spell_time" => &[Self::Time],
            "set_spell_time_factor" => &[Self::TimeFactor],
            "set_spell_at_will" => &[Self::AtWill],
            "set_spell_combat_aid" => &[Self::CombatAid],
            // These two names are our assumption, and were not checked against the library.
            "set_ability_cooldown_time" => &[Self::Cooldown],
            "set_spell_stat" => &[Self::Stat],
            "set_spell_task" => &[Self::Task],
            "set_spell_element" => &[Self::Element, Self::ElementMinimum],
            "set_spell_form" => &[Self::Form, Self::FormMinimum],
            "set_spell_ingredients" => &[Self::Ingredients],
            "set_spell_offensive" => &[Self::Offensive],
            "set_spell_peaceful" => &[Self::Peaceful],
            "set_spell_stationary" => &[Self::Stationary],
            "set_spell_vocal" => &[Self::Vocal],
            "set_spell_visual" => &[Self::Visual],
            _ => &[],
        }
    }

    /// The setting that a library's function returns.
    pub(super) fn read_by(function: &str) -> Option<Self> {
        Some(match function.strip_prefix("query_").or(function.strip_prefix("get_"))? {
            "spell_name" => Self::Name,
            "spell_mana" => Self::Mana,
            "spell_mana_factor" => Self::ManaFactor,
            "spell_time" => Self::Time,
            "spell_time_factor" => Self::TimeFactor,
            "spell_combat_aid" => Self::CombatAid,
            "spell_task" => Self::Task,
            "spell_element_skill" => Self::Element,
            "spell_form_skill" => Self::Form,
            _ => return None,
        })
    }
}

/// Whether a name is the constant of a stat or of a skill of magic.
pub(super) fn is_skill(name: &str) -> bool {
    let bare = ["SS_ELEMENT_", "SS_FORM_", "SS_"].iter().find_map(|it| name.strip_prefix(it));
    bare.is_some_and(MudSkill::is_short_name)
}

/// The value of one of the mudlib's constants, whose header need not be in the input.
pub(super) fn constant(name: &str) -> Option<Value> {
    let task = || figures::task(name).map(|task| Value::Int(task.into()));
    is_skill(name).then(|| Value::Skill(name.into())).or_else(task)
}

/// The constant of the element or form that a value stands for.
pub(super) fn skill_name(value: &Value) -> Option<&str> {
    match value {
        Value::Skill(name) => Some(name),
        Value::Int(number) => SKILL_NUMBERS.iter().find(|it| it.0 == *number).map(|it| it.1),
        _ => None,
    }
}

/// The arguments of a call that it assigns to.
pub(super) fn outputs_of<'a>(function: &str, arguments: &'a [Expr]) -> &'a [Expr] {
    match function {
        "sscanf" => arguments.get(2..),
        "parse_command" => arguments.get(3..),
        "m_delkey" => arguments.get(..1),
        _ => None,
    }
    .unwrap_or_default()
}
