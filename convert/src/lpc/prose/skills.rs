//! Skills and stats, as constants or as words.

use indexmap::IndexSet;
use spellwright_schema::MudSkill;

use super::words::{Token, any_of, at, tokens};

const ELEMENTS: [&str; 6] = ["AIR", "DEATH", "EARTH", "FIRE", "LIFE", "WATER"];
const FORMS: [&str; 6] =
    ["ABJURATION", "CONJURATION", "DIVINATION", "ENCHANTMENT", "ILLUSION", "TRANSMUTATION"];
/// Each constant, without its `SS_`, and the other words for it.
const OTHERS: &[(&str, &[&str])] = &[
    ("STR", &["STRENGTH"]),
    ("DEX", &["DEXTERITY"]),
    ("CON", &["CONSTITUTION"]),
    ("INT", &["INTELLIGENCE", "INTELLECT"]),
    ("WIS", &["WISDOM"]),
    ("DIS", &["DISCIPLINE", "DISCIPLIN", "DISC"]),
    ("SPELLCRAFT", &["SPELL-CRAFT", "SPELL_CRAFT"]),
    ("HERBALISM", &[]),
    ("ALCHEMY", &[]),
    ("DEFENCE", &["DEFENSE"]),
    ("AWARENESS", &[]),
    ("LANGUAGE", &[]),
];
const SEPARATORS: &[&str] = &[",", ";", "\n", "and", "&", "."];
/// Words round a skill's name that are no part of it.
const FILLER: &[&str] = &[
    "skill",
    "skills",
    "stat",
    "stats",
    "form",
    "element",
    "elemental",
    "magic",
    "spell",
    "spells",
    "the",
    "of",
    "in",
    "min",
    "minimum",
    "at",
    "least",
    "level",
];
const NOTHING: &[&str] = &["none", "no", "nothing", "n", "na", "cantrip"];
/// What opens a remark, and not the name of a guild's own skill.
const REMARKS: &[&str] = &[
    "see", "not", "any", "all", "a", "an", "one", "two", "unknown", "tbd", "varies", "etc", "only",
];

/// The constant that a word stands for. A guild's own constant stands for itself.
pub(crate) fn constant(word: &str) -> Option<String> {
    let upper = word.to_ascii_uppercase();
    let stat = upper.strip_prefix("TS_").filter(|stat| MudSkill::STATS.contains(stat));
    let bare = stat.or(upper.strip_prefix("SS_")).unwrap_or(&upper);
    let bare =
        ["ELEMENT_", "FORM_"].iter().find_map(|kind| bare.strip_prefix(kind)).unwrap_or(bare);
    let singular = bare.strip_suffix('S').unwrap_or(bare);
    if ELEMENTS.contains(&bare) {
        Some(format!("SS_ELEMENT_{bare}"))
    } else if FORMS.contains(&singular) {
        Some(format!("SS_FORM_{singular}"))
    } else if let Some((name, _)) =
        OTHERS.iter().find(|(name, words)| *name == bare || words.contains(&bare))
    {
        Some(format!("SS_{name}"))
    } else if let Some(stat) = stat {
        Some(format!("SS_{stat}"))
    } else {
        (upper.len() > 3 && (upper.starts_with("SS_") || upper.starts_with("SG_"))).then_some(upper)
    }
}

/// The constants that a clause names, in order.
fn constants(clause: &[Token<'_>]) -> Vec<String> {
    let named = |index: usize| {
        let is_split = clause[index].is_any(&["spell"]) && at(clause, index + 1).is_any(&["craft"]);
        if is_split { constant("spellcraft") } else { constant(clause[index].0) }
    };
    (0..clause.len()).filter_map(named).collect()
}

/// Whether a phrase is "fire skill" and not "fire opal".
pub(super) fn is_only_skills(words: &[Token<'_>]) -> bool {
    let is_skill = |word: &Token<'_>| constant(word.0).is_some();
    words.iter().any(is_skill) && words.iter().all(|word| is_skill(word) || word.is_any(FILLER))
}

/// The skills in a field that holds nothing else. A word with no constant stays as written.
pub(crate) fn listed(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    for line in text.lines().map(tokens) {
        let is_remark = any_of(&line, &["!", "?"]);
        for clause in line.split(|token| token.is_any(SEPARATORS)) {
            let known = constants(clause);
            if known.is_empty() && !is_remark {
                found.extend(own_skill(clause));
            }
            found.extend(known);
        }
    }
    found
}

fn own_skill(clause: &[Token<'_>]) -> Option<String> {
    let name = clause.split(|token| !token.is_word()).next()?;
    let is_name = matches!(name.len(), 1 | 2)
        && at(clause, name.len()).0 != ":"
        && !name.iter().all(|word| word.is_any(FILLER))
        && !name[0].has_stem(&["task_"])
        && !any_of(name, NOTHING)
        && !any_of(name, REMARKS)
        && !any_of(name, super::components::MARKERS)
        && !super::mana::names_unit(name);
    is_name.then(|| name.iter().map(|word| word.0).collect::<Vec<_>>().join(" "))
}

/// Whether a Skills field names skills or says that there are none, so that none need be sought.
pub(crate) fn answers(text: &str) -> bool {
    !listed(text).is_empty() || any_of(&tokens(text), NOTHING)
}

/// The skills in a field that is about something else, where "holy water" names none.
pub(crate) fn among_other_things(text: &str) -> Vec<String> {
    let names_skills = |clause: &&[Token<'_>]| {
        let words: Vec<_> = clause.iter().copied().filter(|token| token.is_word()).collect();
        let is_sum = any_of(clause, &["/", "*", "+", "-"]) && any_of(clause, &["mana"]);
        let is_plain = |name: &String| MudSkill::of(name) != MudSkill::Element;
        let is_levelled = is_only_skills(&words) && clause.iter().any(|token| token.is_number());
        let is_marked = any_of(clause, &["skill", "skills", "element"])
            || clause.iter().any(|token| token.0.contains('_'));
        !is_sum && (is_levelled || is_marked || constants(clause).iter().any(is_plain))
    };
    let tokens = tokens(text);
    tokens
        .split(|token| token.is_any(SEPARATORS))
        .filter(names_skills)
        .flat_map(constants)
        .collect()
}

/// The skills in the sentences of running text that speak of skills or of success.
pub(crate) fn in_passing(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let sentences = tokens.split(|token| token.0 == ".");
    let about_skills = sentences
        .filter(|sentence| any_of(sentence, &["skill", "skills", "spellcraft", "success"]));
    about_skills.flat_map(constants).collect::<IndexSet<_>>().into_iter().collect()
}

/// The least level that each clause such as `Wis > 20` or `Air / 50` asks for.
pub(crate) fn levels(text: &str) -> Vec<(String, u16)> {
    let tokens = tokens(text);
    if any_of(&tokens, &["or", "weight", "weights", "weighted"]) {
        return Vec::new();
    }
    tokens.split(|token| token.is_any(SEPARATORS)).filter_map(level).collect()
}

fn level(clause: &[Token<'_>]) -> Option<(String, u16)> {
    let [skill] = <[String; 1]>::try_from(constants(clause)).ok()?;
    let mut numbers = clause.iter().filter(|token| token.is_number());
    let figure: u16 = numbers.next().filter(|_| numbers.next().is_none())?.whole()?;
    let wording = &[
        "to", "cast", "a", "must", "be", "have", "than", "above", "over", "greater", "more",
        "required",
    ];
    let is_plain = |token: &Token<'_>| {
        token.is_number()
            || constant(token.0).is_some()
            || [FILLER, wording, &[">", "=", ":", "/", "(", ")"]]
                .iter()
                .any(|list| token.is_any(list))
    };
    // `SS_WIS/2` is a term of a sum, where `Air / 50` is a sheet's minimum.
    let is_divided = any_of(clause, &["/"]) && MudSkill::of(&skill) == MudSkill::Stat;
    let is_strict = any_of(clause, &[">", "above", "over", "than"]) && !any_of(clause, &["="]);
    (clause.iter().all(is_plain) && !is_divided)
        .then(|| (skill, figure.saturating_add(is_strict.into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_constants_become_constants() {
        assert_eq!(
            listed("Fire (element), form_illusion and TS_WIS\nspell craft; SG_DRUM, Attack"),
            ["SS_ELEMENT_FIRE", "SS_FORM_ILLUSION", "SS_WIS", "SS_SPELLCRAFT", "SG_DRUM", "Attack"]
        );
        assert!(listed("None\nFIX THIS!").is_empty());
    }

    #[test]
    fn a_thing_named_after_an_element_is_no_skill() {
        assert!(among_other_things("20 mana, holy water, a fire opal").is_empty());
        assert_eq!(among_other_things("guild member, water 30"), ["SS_ELEMENT_WATER"]);
    }

    #[test]
    fn a_strict_bound_asks_for_one_more() {
        let found = levels("Wis > 20, int of at least 35, dex < 9, Air / 50");
        let found: Vec<_> = found.iter().map(|(name, level)| (name.as_str(), *level)).collect();
        assert_eq!(found, [("SS_WIS", 21), ("SS_INT", 35), ("SS_ELEMENT_AIR", 50)]);
    }
}
