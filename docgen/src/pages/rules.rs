//! Each rule set's numbers, as a player would look them up.

use spellwright_schema::{
    AnareaRules, CambridgeRules, CdlibRules, Circle, Formula, PoisonLevel, PoisonRules, Rules,
    UoRules,
};

use super::spell_facts::window;
use super::tables;
use crate::book::Book;
use crate::page::{Block, Facts, Grid, Page};
use crate::sentences::shown;
use crate::text::{Text, text};
use crate::words::{capitalised, counted, name_of, percent, share, short_time};

pub(super) fn add(book: &Book<'_>, rules: &Rules, page: &mut Page) {
    match rules {
        Rules::Uo(rules) => uo(rules, page),
        Rules::Cdlib(rules) => cdlib(rules, page),
        Rules::Cambridge(rules) => cambridge(book, rules, page),
        Rules::Anarea(rules) => anarea(rules, page),
        Rules::None {} => {}
    }
}

fn formulas(label: &str, all: &[(&str, &Formula)]) -> Block {
    let rows = all.iter().map(|&(what, formula)| vec![what.into(), shown(formula)]);
    Grid::block(label, &["What", "How it is worked out"], rows.collect())
}

fn uo(rules: &UoRules, page: &mut Page) {
    let circle = |(number, circle): (u32, &Circle)| {
        let windows = [circle.skill_window, circle.scroll_window, circle.inscription_window];
        let cells = [number.to_string(), circle.mana.to_string(), short_time(circle.cast_delay)];
        cells.into_iter().chain(windows.map(window)).map(Text::from).collect()
    };
    let head = ["Circle", "Mana", "Delay", "From a book", "From a scroll", "To inscribe"];
    let note = "Across a window of skill, a cast grows from sure failure to sure success. A spell's own figures, on its page, overrule its circle's.";
    let circles =
        Grid::block("The circles", &head, (1..).zip(&rules.circles).map(circle).collect());
    page.section("The circles", [circles, Block::Note(note.into())]);

    let mut facts = Facts::default();
    facts.add("Range", counted(rules.range.into(), "tile"));
    facts.add("Recovery", short_time(rules.recovery_delay));
    if rules.disturbed_from_circle > 1 {
        facts.add("Disturbed from", format!("circle {}", rules.disturbed_from_circle));
    }
    facts.add("Disturbed by", rules.only_blows_disturb.then_some("a weapon or a fist"));
    let is_scaled = rules.damage_roll.is_empty();
    facts.add("Left if resisted", is_scaled.then(|| share(rules.resisted_share)));
    facts.add("Followers", counted(rules.follower_slots.into(), "slot"));
    let has_focus = rules.regeneration.mana.variables().any(|name| name == "focus");
    let all = [
        ("Chance of a skill check, up to 1", rules.skill_chance.as_ref()),
        ("Chance to resist, in 100", Some(&rules.resist_chance)),
        ("Damage is multiplied by", is_scaled.then_some(&rules.damage_scalar)),
        ("Chance to dispel, in 100", Some(&rules.dispel_chance)),
        ("Seconds lost when disturbed", Some(&rules.disturb_recovery)),
        ("Focus, for regaining mana", has_focus.then_some(&rules.regeneration.focus)),
        ("Seconds for a point of mana", Some(&rules.regeneration.mana)),
        ("A creature's highest circle", Some(&rules.creatures.highest_circle)),
    ];
    let all: Vec<_> =
        all.into_iter().filter_map(|(what, formula)| Some((what, formula?))).collect();
    let bonus =
        "Stats raise each skill below 100, and every check and formula reads the raised figure.";
    let bonus = (!rules.stat_weights.is_empty()).then(|| Block::Note(bonus.into()));
    page.section(
        "Casting",
        [Block::Facts(facts), formulas("Casting", &all)].into_iter().chain(bonus),
    );
    damage_steps(rules, page);
    poison(&rules.poison, page);
}

fn damage_steps(rules: &UoRules, page: &mut Page) {
    let advantage =
        (!rules.damage_roll.is_empty()).then_some(("Advantage", &rules.damage_advantage));
    let roll = rules.damage_roll.iter().map(|step| ("Roll", step));
    let landing = rules.damage_landing.iter().map(|step| ("Landing", step));
    let steps: Vec<_> = advantage.into_iter().chain(roll).chain(landing).collect();
    if !steps.is_empty() {
        let note = "Each step of the roll and the landing gives the next amount. A monster's resistance is its own; a human's is that of the piece worn where the spell strikes.";
        page.section("Damage", [formulas("Damage", &steps), Block::Note(note.into())]);
    }
}

fn poison(rules: &PoisonRules, page: &mut Page) {
    let level = |level: &PoisonLevel| {
        let by_share = || {
            format!(
                "{} of hits, from {} to {}",
                percent(level.share.to_f64()),
                level.least,
                level.most
            )
            .into()
        };
        vec![
            capitalised(&level.name).into(),
            level.damage.as_ref().map_or_else(by_share, shown),
            level.ticks.as_ref().map_or_else(|| rules.ticks.to_string().into(), shown),
            short_time(level.every).into(),
        ]
    };
    let head = ["Poison", "Damage a tick", "Ticks", "Every"];
    let note = match rules.first_tick.millis() {
        0 => "The first tick comes at once.".into(),
        _ => format!("The first tick comes after {}.", short_time(rules.first_tick)),
    };
    let levels = Grid::block("Poison", &head, rules.levels.iter().map(level).collect());
    page.section("Poison", [levels, Block::Note(note.into())]);
}

fn cdlib(rules: &CdlibRules, page: &mut Page) {
    let mut facts = Facts::default();
    facts.add("Usual casting time", short_time(rules.cast_delay()));
    facts.add("Usual difficulty", rules.difficulty().to_string());
    facts.add("Mana lost on failure", format!("{}%", rules.failure_share()));
    facts.add("A hit breaks a cast", format!("{}%", rules.break_chance()));
    facts.add("Combat round", short_time(rules.round()));
    facts.add("Below a minimum skill", capitalised(&name_of(&rules.below_minimum)));
    page.section("Casting", [Block::Facts(facts)]);
    let guilds = rules
        .guilds
        .iter()
        .map(|(name, kind)| vec![name.into(), capitalised(&kind.to_string()).into()]);
    page.section("Guilds", [Grid::block("Guilds", &["Guild", "Kind"], guilds.collect())]);
}

fn cambridge(book: &Book<'_>, rules: &CambridgeRules, page: &mut Page) {
    let excess = text![
        "A cast's Excess is the caster's bonuses + ",
        shown(&rules.die),
        " + level, less the difficulty and the penalties for haste and fatigue."
    ];
    let all = [
        ("Difficulty", &rules.difficulty),
        ("Highest spell level", &rules.max_level),
        ("Standard time, in seconds", &rules.standard_time),
        ("Penalty for whole seconds less", &rules.hurry_penalty),
        ("Penalty for part of a second", &rules.split_second_penalty),
        ("Hours that fatigue lasts", &rules.fatigue_hours),
        ("Days barred after insanity", &rules.ban_days),
    ];
    page.section("Casting", [Block::Paragraph(excess), formulas("Casting", &all)]);
    let own = &rules.tables;
    for id in [&own.excess, &own.insanity, &own.stat_bonuses, &own.specialisation, &own.fatigue] {
        if let Some(table) = book.hidden.get(id) {
            page.section(table.title(), tables::blocks(table));
        }
    }
    let clerics = &rules.clerics;
    let prayer = text![
        "A prayer is granted if ",
        shown(&clerics.die),
        format!(
            " + the piety committed beats its level. A roll of {} or less always fails.",
            clerics.always_fails
        )
    ];
    let all = [("Piety", &clerics.piety), ("A prayer's level", &clerics.level)];
    page.section("Clerics", [Block::Paragraph(prayer), formulas("Clerics", &all)]);
}

fn anarea(rules: &AnareaRules, page: &mut Page) {
    let terms = Text::join(rules.throw.iter().map(|term| shown(&term.amount)), " + ");
    let all = [
        ("Spell points of a cast", &rules.sp_cost),
        ("Seconds of a cast", &rules.cast_seconds),
        ("Minus for interspell time", &rules.ist_minus),
        ("Blowback from a late abort", &rules.abort_blowback),
        ("Spell points of an Extension", &rules.extension.sp),
    ];
    let throw = text![
        "A Throw is ",
        terms,
        format!(", less its minuses. At another plane it counts {}.", share(rules.plane_ratio))
    ];
    page.section("Casting", [Block::Paragraph(throw), formulas("Casting", &all)]);
    let all = [
        ("ChMod", &rules.chmod),
        ("At", &rules.at),
        ("The roll for spell points", &rules.sp_dice),
        ("Most spell points", &rules.max_sp),
        ("Spell levels that can be learnt", &rules.sll),
        ("Percent added to learning time", &rules.ult_modifier),
        ("Light concentrations", &rules.light_concentration),
    ];
    let breaks = Text::series(rules.break_points.iter().map(shown), "and");
    let breaks = (!breaks.is_empty())
        .then(|| text!["Tiredness lowers the characteristics at ", breaks, " spell points."]);
    page.section("The caster", [formulas("The caster", &all), Block::Paragraph(breaks.into())]);
    let recovery = &rules.recovery;
    let states = [
        ("Light activity", recovery.light),
        ("Rest", recovery.rest),
        ("Meditation", recovery.meditation),
        ("Sleep", recovery.sleep),
        ("Deep sleep", recovery.deep_sleep),
        ("Trance", recovery.trance),
    ];
    let mut facts = Facts::default();
    for (state, minutes) in states {
        facts.add(state, if minutes == 0 { "never".into() } else { format!("{minutes} min") });
    }
    page.section("Regaining a spell point", [Block::Facts(facts)]);
}
