//! Giving a spell what its form lacks, from its object.

use spellwright_schema::{CdlibSpell, Components, MudSkill, Seconds, Spell, SpellFact, TargetKind};

use crate::lpc::code::{Amount, Definition, Fact, Facts, Object};

/// Returns the names of the fields that it filled in.
pub(super) fn fill(
    spell: &mut Spell,
    definition: &Definition,
    object: &Object,
    path: &str,
) -> Vec<&'static str> {
    let facts = &definition.facts;
    let mut filled = Vec::new();
    let mut note = |field, is_filled: bool| filled.extend(is_filled.then_some(field));
    if let Some(title) = definition.title.as_ref().filter(|_| spell.name.is_empty()) {
        spell.name.clone_from(title);
        note("name", true);
    }
    if spell.objects.is_empty() {
        spell.objects.push(path.into());
        note("objects", true);
    }
    let lacks = [SpellFact::Mana, SpellFact::CastDelay, SpellFact::Components];
    let [lacks_mana, lacks_time, lacks_components] = lacks.map(|fact| !spell.states(fact));
    let mut own = spell.cdlib.take().unwrap_or_default();
    if lacks_mana {
        match &facts.mana.fact {
            Fact::Known(Amount::Fixed(mana)) => spell.mana = Some(*mana),
            Fact::Known(Amount::Cases(cases)) => own.mana_cases = Some(*cases),
            Fact::Known(Amount::Range(range)) => own.mana_range = Some(*range),
            Fact::Computed(formula) => own.mana_formula.clone_from(formula),
            Fact::Unread => {}
        }
        note("mana", classify(&mut own, SpellFact::Mana, &facts.mana.fact));
    }
    if lacks_time {
        match &facts.time.fact {
            Fact::Known(Amount::Fixed(time)) => {
                spell.cast_delay = Seconds::from_number((*time).into())
            }
            Fact::Known(Amount::Range(range)) => own.cast_delay_range = Some(*range),
            Fact::Computed(formula) => own.cast_delay_formula.clone_from(formula),
            Fact::Known(Amount::Cases(_)) | Fact::Unread => {}
        }
        note("casting time", classify(&mut own, SpellFact::CastDelay, &facts.time.fact));
    }
    if let Some(task) = facts.task.known().filter(|_| own.difficulty.is_none()) {
        own.difficulty = Some(*task);
        note("difficulty", true);
    }
    if lacks_components {
        spell.components = facts.components.known().cloned().map(Components::List);
        note("components", classify(&mut own, SpellFact::Components, &facts.components.fact));
    }
    note("skills", fill_skills(spell, &mut own, facts));
    fill_manner(spell, &mut own, facts);
    own.missing_parents.clone_from(&object.missing);
    spell.cdlib = Some(own);
    filled
}

/// Lists a fact as computed or unread, if it is. Returns whether the object told anything of it.
fn classify<T>(own: &mut CdlibSpell, name: SpellFact, fact: &Fact<T>) -> bool {
    if matches!(fact, Fact::Unread) {
        let is_listed = own.computed.contains(&name) || own.unread.contains(&name);
        own.unread.extend((!is_listed).then_some(name));
        return false;
    }
    own.computed.retain(|listed| *listed != name);
    own.unread.retain(|listed| *listed != name);
    own.computed.extend(matches!(fact, Fact::Computed(_)).then_some(name));
    true
}

fn fill_skills(spell: &mut Spell, own: &mut CdlibSpell, facts: &Facts) -> bool {
    let count = spell.skills.len();
    let doubtful = facts.skills.iter().find(|skill| skill.known().is_none());
    if count == 0 {
        classify(own, SpellFact::Skills, &doubtful.unwrap_or(&facts.skills[0]).fact);
        // An element without its form would pass for the whole list.
        if doubtful.is_some() {
            return false;
        }
    }
    for (skill, minimum) in facts.skills.iter().filter_map(|skill| skill.known()) {
        if spell.skills.iter().all(|listed| MudSkill::of(listed) != MudSkill::of(skill)) {
            spell.skills.push(skill.clone());
        }
        if let Some(minimum) = minimum.filter(|_| spell.skills.contains(skill)) {
            own.minimums.entry(skill.clone()).or_insert(minimum);
        }
    }
    spell.skills.len() > count
}

fn fill_manner(spell: &mut Spell, own: &mut CdlibSpell, facts: &Facts) {
    spell.harmful |= facts.offensive == Some(true);
    let is_aimed = spell.harmful || own.mana_cases.is_some();
    spell.target = spell.target.or(is_aimed.then_some(TargetKind::Mobile));
    own.timing = facts.timing;
    own.peaceful = own.peaceful.or(facts.peaceful);
    own.stationary = own.stationary.or(facts.stationary);
    own.vocal = own.vocal.or(facts.vocal);
    own.visual = own.visual.or(facts.visual);
}
