use super::DRUIDS;
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::declarations::Mention;
use crate::{AnyPool, Condition, DeclaredName, Record, Rule, Rules, Severity, Spell, did_you_mean};

pub(super) static RULE: Rule = Rule::new(
    "undeclared-name",
    Severity::Error,
    "A field names a skill, pool, element or book that the pack does not have.",
)
.explain(
    "A name that is not built in must be in the `skills`, `pools` or `elements` of some system of \
     the pack. A spell's `book` must be among the `books` of its own system. Correct the name, or \
     declare it.",
)
.bad(&[
    MANIFEST,
    DRUIDS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "druids"
cast_skill = "druidsm"
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    DRUIDS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "druids"
cast_skill = "druidism"
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    for spell in &pack.spells {
        check_spell(context, spell, found);
    }
    let mut visit = |record: &dyn Record, path: std::fmt::Arguments<'_>, mention| {
        report(context, record, path, mention, found);
    };
    for mobile in &pack.mobiles {
        for &skill in mobile.skills.keys() {
            visit(mobile, format_args!("skills.{skill}"), Mention::Skill(skill));
        }
        for &pool in mobile.pools.keys() {
            visit(mobile, format_args!("pools.{pool}"), Mention::Pool(AnyPool::Declared(pool)));
        }
    }
    for recipe in &pack.recipes {
        for (at, needed) in recipe.skills.iter().enumerate() {
            visit(recipe, format_args!("skills.{at}.skill"), Mention::Skill(needed.skill));
        }
    }
    for race in &pack.races {
        for &skill in race.skill_bonuses.keys() {
            visit(race, format_args!("skill_bonuses.{skill}"), Mention::Skill(skill));
        }
    }
    for (set, skill) in pack.starting_items.iter().filter_map(|set| Some((set, set.skill?))) {
        visit(set, format_args!("skill"), Mention::Skill(skill));
    }
    for system in &pack.systems {
        let Rules::Uo(rules) = &system.rules else { continue };
        for &skill in rules.stat_weights.keys() {
            visit(system, format_args!("stat_weights.{skill}"), Mention::Skill(skill));
        }
    }
}

fn check_spell(context: &Context<'_>, spell: &Spell, found: &mut Found) {
    let mut visit =
        |path: std::fmt::Arguments<'_>, mention| report(context, spell, path, mention, found);
    for (field, skill) in [("cast_skill", spell.cast_skill), ("scale_skill", spell.scale_skill)] {
        skill.into_iter().for_each(|skill| visit(format_args!("{field}"), Mention::Skill(skill)));
    }
    for &pool in spell.costs.keys() {
        visit(format_args!("costs.{pool}"), Mention::Pool(AnyPool::Declared(pool)));
    }
    for (at, requirement) in spell.requires.iter().enumerate() {
        if let Condition::Skill { skill, .. } = requirement.condition {
            visit(format_args!("requires.{at}.skill"), Mention::Skill(skill));
        }
    }
    for (path, effect) in spell.all_effects() {
        for (field, mention) in effect.action.mentions() {
            visit(format_args!("{path}.{field}"), mention);
        }
    }
    if let Some(book) = spell.book {
        check_book(context, spell, book, found);
    }
}

fn check_book(context: &Context<'_>, spell: &Spell, book: DeclaredName, found: &mut Found) {
    let Some(Rules::Uo(rules)) = context.index.get(&spell.system).map(|it| &it.rules) else {
        return;
    };
    let names = || rules.books.iter().filter_map(|it| it.name).map(DeclaredName::as_str);
    if names().all(|name| name != book.as_str()) {
        let message = format!("`{book}` is no book of the system `{}`", spell.system);
        let help = did_you_mean(book.as_str(), names())
            .unwrap_or_else(|| "add a book of that `name` to the system's `books`".into());
        found.push(RULE.on(spell, "book", message).help(help));
    }
}

fn report(
    context: &Context<'_>,
    record: &dyn Record,
    path: std::fmt::Arguments<'_>,
    mention: Mention,
    found: &mut Found,
) {
    let Err(fault) = context.declared.check(mention) else { return };
    let path = path.to_string();
    let (message, help) = match mention {
        Mention::Pool(pool) if AnyPool::NAMES.contains(&pool.name()) => {
            let field = if pool.name() == "hits" && path.starts_with("costs") {
                "health"
            } else {
                pool.name()
            };
            (format!("`{pool}` is not a declared pool"), format!("use the field `{field}`"))
        }
        _ => (fault.to_string(), fault.help),
    };
    found.push(RULE.on(record, &path, message).help(help));
}
