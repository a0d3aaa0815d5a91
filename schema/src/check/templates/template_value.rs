use crate::check::example::MANIFEST;
use crate::check::structure::missing_key;
use crate::check::{Context, Found};
use crate::{Mixin, Mobile, Record, Rule, Severity, Template};

const FILE: &str = "templates/mobiles/undead.toml";

pub(super) static RULE: Rule = Rule::new(
    "template-value",
    Severity::Error,
    "A field of a mobile, item or list holds what it cannot mean.",
)
.explain(
    "Stats and amounts are not negative, `spell_circles` is at most 8, an entry names one thing, \
     and equipment names an item. Values that are only unusual, such as a skill of 200, are left \
     alone.",
)
.bad(&[MANIFEST, (FILE, "[[mobile]]\nid = \"wight\"\nstrength = -40\n")])
.good(&[MANIFEST, (FILE, "[[mobile]]\nid = \"wight\"\nstrength = 40\n")]);

const LAST_CIRCLE: u8 = 8;

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    check_shape(&pack.mobiles, found);
    check_shape(&pack.items, found);
    pack.mobiles.iter().for_each(|mobile| check_mobile(mobile, found));
    for item in pack.items.iter().filter(|item| item.amount.is_some_and(|amount| amount.low < 0)) {
        report(item, "amount", "is negative", "write 1 or more", found);
    }
    let loots = pack.loots.iter().flat_map(|list| {
        let both =
            list.entries.iter().map(|one| one.item_id.is_some() && one.loot_template_id.is_some());
        both.enumerate().map(move |entry| (list as &dyn Record, entry))
    });
    let npcs = pack.npc_lists.iter().flat_map(|list| {
        let both =
            list.entries.iter().map(|one| one.mobile_id.is_some() && one.npc_list_id.is_some());
        both.enumerate().map(move |entry| (list as &dyn Record, entry))
    });
    for (list, (at, _)) in loots.chain(npcs).filter(|(_, (_, both))| *both) {
        report(list, &format!("entries.{at}"), "names two things", "make it two entries", found);
    }
}

fn report(record: &dyn Record, path: &str, fault: &str, help: &str, found: &mut Found) {
    let message = format!("`{path}` of {} {fault}", record.address());
    found.push(RULE.on(record, path, message).help(help));
}

/// A template and a table of fields among its mixins are one type, so their keys are checked here.
fn check_shape<T: Template>(records: &[T], found: &mut Found) {
    for record in records {
        if record.id().is_empty() {
            let fault = missing_key::RULE.on(record, "", format!("this {} has no `id`", T::KIND));
            found.push(fault.help("add `id = \"…\"`"));
        }
        for (at, mixin) in record.mixins().iter().enumerate() {
            let Mixin::Fields(fields) = mixin else { continue };
            let bases = fields.variants().len() + fields.mixins().len();
            if bases > 0 || fields.base_id().is_some() || !fields.id().is_empty() {
                let help = "make it a template of its own, and name that here";
                report(record, &format!("mixins.{at}"), "has an id or bases", help, found);
            }
        }
    }
}

fn check_mobile(mobile: &Mobile, found: &mut Found) {
    let rolls = [
        ("strength", mobile.strength),
        ("dexterity", mobile.dexterity),
        ("intelligence", mobile.intelligence),
        ("hits", mobile.hits),
        ("stamina", mobile.stamina),
        ("mana", mobile.mana),
        ("damage", mobile.damage),
        ("armor", mobile.armor),
        ("gold", mobile.gold),
    ];
    for (path, _) in rolls.iter().filter(|(_, roll)| roll.is_some_and(|roll| roll.low < 0)) {
        report(mobile, path, "is negative", "write 0 or more", found);
    }
    for (skill, _) in mobile.skills.iter().filter(|(_, roll)| roll.low.numerator() < 0) {
        report(mobile, &format!("skills.{skill}"), "is negative", "write 0 or more", found);
    }
    if mobile.spell_circles > Some(LAST_CIRCLE) {
        report(mobile, "spell_circles", "is past the last circle", "write 8 at most", found);
    }
    for (at, _) in mobile.equipment.iter().enumerate().filter(|(_, worn)| worn.items.is_empty()) {
        report(mobile, &format!("equipment.{at}"), "names no item", "add `items = \"…\"`", found);
    }
}
