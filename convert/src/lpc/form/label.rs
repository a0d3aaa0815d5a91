//! What the labels of a form mean, however they are spelt.

use spellwright_schema::internal::nearest;

/// What a labelled field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    Name,
    Verb,
    Object,
    /// Mana and components together.
    Cost,
    Mana,
    Components,
    /// A component's price, path or rarity.
    ComponentDetail,
    Skills,
    Description,
    Requirements,
    CastingTime,
    Difficulty,
    Duration,
    Targets,
    Power,
    Peaceful,
    Stationary,
    Vocal,
    Visual,
    Offensive,
    Other,
}

/// Spellings in the singular and without a leading "spell".
const SPELLINGS: &[(Label, &[&str])] = &[
    (Label::Name, &["name", "spell", "title", "name of spell", "song", "prayer"]),
    (Label::Verb, &["verb", "command", "cmd", "syntax", "usage", "command word", "word"]),
    (
        Label::Object,
        &[
            "object",
            "obj",
            "file",
            "filename",
            "file name",
            "path",
            "source",
            "code",
            "object file",
            "object path",
            "source file",
            "file path",
            "defined in",
            "location",
            "where",
        ],
    ),
    (Label::Cost, &["cost", "casting cost", "cost to cast"]),
    (
        Label::Mana,
        &[
            "mana",
            "mana cost",
            "manacost",
            "mana requirement",
            "mana usage",
            "mana use",
            "mana point",
            "cost in mana",
            "cost mana",
            "point",
            "spellpoint",
            "mp",
            "sp",
        ],
    ),
    (
        Label::Components,
        &[
            "component",
            "component name",
            "material",
            "material component",
            "ingredient",
            "reagent",
            "herb",
            "comp",
        ],
    ),
    (
        Label::Skills,
        &[
            "skill",
            "skill requirement",
            "stat",
            "skill and stat",
            "skill stat",
            "element",
            "form",
            "element skill",
            "form skill",
            "form element",
            "element form",
            "school",
            "sphere",
        ],
    ),
    (
        Label::Description,
        &["description", "desc", "descr", "result", "effect", "comment", "purpose"],
    ),
    (
        Label::Requirements,
        &[
            "requirement",
            "other requirement",
            "require",
            "required",
            "req",
            "prerequisite",
            "restriction",
            "limitation",
            "limit",
        ],
    ),
    (
        Label::CastingTime,
        &["casting time", "cast time", "time to cast", "time", "delay", "preparation time"],
    ),
    (Label::Difficulty, &["difficulty", "casting difficulty", "task", "task difficulty"]),
    (Label::Duration, &["duration"]),
    (Label::Targets, &["target"]),
    (Label::Power, &["power", "tier"]),
    (Label::Peaceful, &["peaceful"]),
    (Label::Stationary, &["stationary"]),
    (Label::Vocal, &["vocal", "verbal"]),
    (Label::Visual, &["visual", "somatic"]),
    (Label::Offensive, &["offensive"]),
];

/// Words that leave a label's meaning as it is: "Skills needed" is "Skills".
const QUALIFIERS: [&str; 6] = ["needed", "required", "used", "involved", "consumed", "necessary"];

/// Long enough that a near miss is a slip of the keyboard and not another word.
const OFTEN_MISTYPED: [&str; 7] = [
    "description",
    "requirement",
    "component",
    "ingredient",
    "difficulty",
    "object",
    "casting time",
];

impl Label {
    /// The meaning of a label as written.
    pub(super) fn of(written: &str) -> Self {
        let lower = written.to_lowercase().replace("(s)", "");
        let words = lower.split(|letter: char| !letter.is_alphabetic());
        let mut words: Vec<&str> = words
            .filter(|word| !matches!(*word, "" | "the"))
            .map(|word| word.strip_suffix('s').unwrap_or(word))
            .collect();
        if words.len() > 1 {
            words.retain(|word| !QUALIFIERS.contains(word));
        }
        let plain = words.join(" ");
        let plain = plain.strip_prefix("spell").filter(|rest| !rest.is_empty()).unwrap_or(&plain);
        let plain = plain.trim_start();
        let mistyped = || {
            let alike = OFTEN_MISTYPED.into_iter().filter(|word| word.get(..1) == plain.get(..1));
            Self::spelt(nearest(plain, alike)?)
        };
        match Self::spelt(plain) {
            Some(label) => label,
            None if plain.starts_with("component ") => Self::ComponentDetail,
            None => mistyped().unwrap_or(Self::Other),
        }
    }

    fn spelt(plain: &str) -> Option<Self> {
        SPELLINGS.iter().find(|(_, spellings)| spellings.contains(&plain)).map(|(label, _)| *label)
    }
}
