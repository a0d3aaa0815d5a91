//! The labelled figures of a spell, under each rule set.

use spellwright_schema::{
    Activation, Activator, AnareaRules, AnareaSpell, CambridgeRules, CdlibRules, CdlibSpell,
    Components, Formula, Rules, Spell, SpellFact, TargetKind, UoRules, Window,
};

use super::spell_list::filter;
use crate::book::Book;
use crate::page::Facts;
use crate::sentences::shown;
use crate::text::{Text, text};
use crate::words::{capitalised, dashed, figure, name_of, ordinal, short_time, title_case};

/// "3rd circle", "Level 2".
pub(super) fn rank(spell: &Spell) -> Option<String> {
    let circle = spell.circle.map(|circle| format!("{} circle", ordinal(circle)));
    circle.or_else(|| spell.level.map(|level| format!("Level {level}")))
}

pub(super) fn window(window: Window) -> String {
    format!("{} to {}", window.low, window.high)
}

pub(super) fn target(spell: &Spell) -> Option<&'static str> {
    spell.target.map(|kind| match kind {
        TargetKind::Mobile => "creature",
        TargetKind::Item => "item",
        TargetKind::Location => "place",
        TargetKind::None => "self",
    })
}

/// A formula's value for this spell, if the spell's level settles it.
fn at_level(book: &Book<'_>, formula: &Formula, spell: &Spell) -> Text {
    let level = |name: &str| {
        spell.level.filter(|_| name == "spell.level").map(|level| i64::from(level).into())
    };
    formula
        .bounds(level)
        .map_or_else(|| shown(book, formula), |bounds| dashed(bounds.map(figure)).into())
}

/// What it costs in mana or spell points.
pub(super) fn cost(book: &Book<'_>, spell: &Spell) -> Text {
    let own = spell.mana.map(|mana| mana.to_string());
    match (book.rules(spell), &spell.cdlib, &spell.anarea) {
        (Some(Rules::Uo(rules)), ..) => rules.mana(spell).to_string().into(),
        (Some(Rules::Anarea(rules)), _, anarea) => at_level(
            book,
            anarea.as_ref().and_then(|own| own.sp.as_ref()).unwrap_or(&rules.sp_cost),
            spell,
        ),
        (_, Some(cdlib), _) => {
            let cases = cdlib
                .mana_cases
                .map(|it| format!("{} on self, {} on another", it.on_self, it.on_other));
            let stated = own.or(cases).or(cdlib.mana_range.map(dashed));
            stated.or_else(|| varying(spell, SpellFact::Mana)).into()
        }
        _ => own.into(),
    }
}

pub(super) fn casting_time(book: &Book<'_>, spell: &Spell) -> Text {
    match (book.rules(spell), &spell.casting_time, spell.cast_delay) {
        (Some(Rules::Uo(rules)), ..) => short_time(rules.cast_delay(spell)).into(),
        (_, Some(words), _) => words.into(),
        (_, _, Some(delay)) => short_time(delay).into(),
        (Some(Rules::Cambridge(rules)), ..) if is_prayer(rules, spell) => {
            short_time(rules.clerics.time).into()
        }
        (Some(Rules::Cambridge(rules)), ..) => at_level(book, &rules.standard_time, spell) + " s",
        (Some(Rules::Anarea(rules)), ..) => {
            let own = spell.anarea.as_ref().and_then(|own| own.seconds.as_ref());
            at_level(book, own.unwrap_or(&rules.cast_seconds), spell) + " s"
        }
        _ => {
            let range = spell.cdlib.as_ref().and_then(|own| own.cast_delay_range);
            range
                .map(|it| dashed(it) + " s")
                .or_else(|| varying(spell, SpellFact::CastDelay))
                .into()
        }
    }
}

/// What is said of a MUD spell's fact that its code computes.
fn varying(spell: &Spell, fact: SpellFact) -> Option<String> {
    spell.is_computed(fact).then(|| "Depends on the caster".into())
}

pub(crate) fn is_prayer(rules: &CambridgeRules, spell: &Spell) -> bool {
    spell.school.as_ref() == Some(&rules.clerics.school)
}

fn how_it_is_used(activation: Activation, facts: &mut Facts) {
    let way = match activation.by {
        Activator::Item => "As an item, which is used up",
        Activator::Fixture if activation.on_step => "Where it stands, or by stepping on it",
        Activator::Fixture => "Where it stands",
        Activator::Skill => "As a skill",
        Activator::Creature => "By a creature",
    };
    let tiles = |count: u16| crate::words::counted(count.into(), "tile");
    facts.add("Used", way);
    facts.add("Reach", (activation.reach > 0).then(|| tiles(activation.reach)));
    facts.add("Accept within", activation.accept_within.map(tiles));
}

/// What a caster needs at hand.
fn essentials(book: &Book<'_>, spell: &Spell) -> Facts {
    let mut facts = Facts::default();
    let rules = book.rules(spell);
    if let Some(activation) = spell.activation {
        how_it_is_used(activation, &mut facts);
    }
    // Magic that nobody casts has a cost or a casting time only if it says so.
    let is_cast = spell.activation.is_none();
    let has_cost = is_cast || spell.mana.is_some_and(|mana| mana != 0);
    let cost = Some(cost(book, spell)).filter(|cost| has_cost && !cost.is_empty());
    let unread = spell.cdlib.as_ref().and_then(|cdlib| cdlib.unread_cost.as_ref());
    let is_anarea = matches!(rules, Some(Rules::Anarea(_)));
    facts.add(
        if is_anarea { "Spell points" } else { "Mana" },
        cost.unwrap_or_else(|| unread.into()),
    );
    for (label, cost) in
        [("Stamina", spell.stamina), ("Hits", spell.health), ("Tithing", spell.tithing)]
    {
        facts.add(label, cost.filter(|&cost| cost != 0).map(|cost| cost.to_string()));
    }
    for (pool, cost) in &spell.costs {
        facts.add(&title_case(pool.as_str()), cost.to_string());
    }
    facts.add("Cooldown", spell.cooldown.map(short_time));
    let takes_time = is_cast || spell.cast_delay.is_some_and(|delay| delay.millis() > 0);
    facts.add("Casting time", takes_time.then(|| casting_time(book, spell)));
    facts.add("Target", target(spell).map(capitalised));
    let tiles = spell.range_in_tiles().filter(|_| matches!(rules, Some(Rules::Uo(_))));
    facts.add(
        "Range",
        tiles.map(|it| crate::words::counted(it.into(), "tile")).or(spell.range.clone()),
    );
    facts.add("Duration", spell.duration.as_ref());
    facts.add("Area", spell.area.as_ref());
    facts.add("Saving throw", spell.saving_throw.as_ref());
    let reagent = |reagent: &spellwright_schema::Reagent| {
        text![
            (reagent.amount != 1).then(|| format!("{} ", reagent.amount)),
            book.item(&reagent.template)
        ]
    };
    facts.add("Reagents", Text::join(spell.reagents.iter().map(reagent), ", "));
    match &spell.components {
        Some(Components::List(things)) => facts.add("Components", Text::join(things, ", ")),
        Some(Components::Text(words)) => facts.add("Components", words),
        None => facts.add("Components", varying(spell, SpellFact::Components)),
    }
    facts
}

pub(super) fn all(book: &Book<'_>, spell: &Spell) -> Facts {
    let mut facts = essentials(book, spell);
    facts.add("Command", spell.verb.as_ref().map(Text::code));
    facts.add("Guild", spell.guild());
    facts.add("Skills", Text::join(spell.skills.iter().map(|skill| mud_skill(skill)), ", "));
    match book.rules(spell) {
        Some(Rules::Uo(rules)) => uo(rules, spell, &mut facts),
        Some(Rules::Cdlib(rules)) => {
            spell.cdlib.iter().for_each(|own| cdlib(rules, own, &mut facts))
        }
        Some(Rules::Cambridge(rules)) => cambridge(book, rules, spell, &mut facts),
        Some(Rules::Anarea(rules)) => {
            spell.anarea.iter().for_each(|own| anarea(book, rules, own, spell, &mut facts))
        }
        Some(Rules::None {}) | None => {}
    }
    let class = |class: &String| {
        let level = spell.levels.get(class).map(|level| format!(" {level}"));
        filter(book, spell, capitalised(class), "class", class) + level
    };
    facts.add("Classes", Text::join(spell.classes.iter().map(class), ", "));
    facts.0.sort_by_key(|fact| fact.long);
    facts
}

/// `SS_ELEMENT_FIRE` as "Element Fire".
pub(crate) fn mud_skill(name: &str) -> String {
    title_case(name.to_lowercase().trim_start_matches("ss_"))
}

fn uo(rules: &UoRules, spell: &Spell, facts: &mut Facts) {
    let skill = title_case(spell.cast_skill.unwrap_or(spellwright_schema::Skill::Magery).name());
    facts.add("Recovery", spell.activation.is_none().then(|| short_time(rules.recovery(spell))));
    facts.add(&format!("{skill}, book"), rules.skill_window(spell).map(window));
    facts.add(&format!("{skill}, scroll"), rules.scroll_check(spell).map(window));
}

fn cdlib(rules: &CdlibRules, own: &CdlibSpell, facts: &mut Facts) {
    facts.add("Difficulty", own.difficulty.or(rules.difficulty).map(|it| it.to_string()));
    facts.add("Power", own.tier.map(|tier| capitalised(&tier.to_string())));
    facts.add("Resisted by", own.resisted_by.as_ref().map(name_of));
    for (label, levels) in [("Needs", &own.requires), ("Harder below", &own.minimums)] {
        let level = |(skill, level): (&String, &u16)| format!("{} {level}", mud_skill(skill));
        facts.add(label, Text::join(levels.iter().map(level), ", "));
    }
    facts.add("Not used up", Text::join(&own.kept_components, ", "));
    facts.add("In a fight", (own.peaceful == Some(true)).then_some("Cannot be cast"));
}

fn cambridge(book: &Book<'_>, rules: &CambridgeRules, spell: &Spell, facts: &mut Facts) {
    if is_prayer(rules, spell) {
        let common = spell.cambridge.as_ref().and_then(|own| own.common_level);
        return facts.add("Common level", common.map(|level| level.to_string()));
    }
    facts.add("Difficulty", at_level(book, &rules.difficulty, spell));
    let stats = spell.school.as_ref().and_then(|school| rules.schools.get(school));
    facts.add(
        "Bonuses",
        Text::join(stats.into_iter().flatten().map(|stat| stat.name().to_uppercase()), " + "),
    );
}

fn anarea(
    book: &Book<'_>,
    rules: &AnareaRules,
    own: &AnareaSpell,
    spell: &Spell,
    facts: &mut Facts,
) {
    facts.add("Hours to learn", figure(own.ult));
    facts.add("Spell levels", at_level(book, own.sll.as_ref().unwrap_or(&rules.spell_sll), spell));
    facts.add("IP", (own.ip > 0).then(|| own.ip.to_string()));
    facts.add("Wishes", (!own.wishes.is_empty()).then(|| own.wishes.len().to_string()));
    facts.add("Bracket", own.bracket.map(|time| crate::words::long_time(time.to_number())));
    facts.add("Concentration", own.concentration.as_ref().map(|it| capitalised(&name_of(it))));
    facts.add("Sight", own.sight.as_ref().map(|it| capitalised(&name_of(it))));
}
