//! A mobile that is a man or a woman at random, which UOX3 writes as a choice of two templates.

use spellwright_schema::Value;

use super::Draft;
use super::record::{members, text};
use crate::moongate::limits::{BY_GENDER, GENDERS};

/// What Moongate picks by race and gender when it is unset.
const LEFT_TO_THE_RACE: [&str; 5] = ["hair", "hair_hue", "beard", "beard_hue", "sounds"];

/// One draft for two variants, if they are a man and a woman of one race.
pub(super) fn merged(first: &Draft, second: &Draft) -> Option<Draft> {
    let words = |key| [first, second].map(|draft| text(draft.get(key)));
    let [male, female] = match words("gender") {
        _ if first.get("race") != second.get("race") => return None,
        [Some("male"), Some("female")] => [first, second],
        [Some("female"), Some("male")] => [second, first],
        _ => return None,
    };
    let mut both = male.clone();
    both.losses.extend(female.losses.iter().filter(|loss| !male.losses.contains(loss)).cloned());
    let only_hers = female.fields.iter().filter(|(key, _)| male.get(key).is_none());
    for (key, _) in
        male.fields.iter().chain(only_hers).filter(|(key, _)| male.get(key) != female.get(key))
    {
        match key.as_str() {
            "gender" => both.set(key, Value::of("random")),
            "name_list" if [male, female].map(|it| text(it.get(key))) == GENDERS.map(Some) => {
                both.set(key, Value::of(BY_GENDER));
            }
            "equipment" => both.set(key, equipment([male, female].map(|it| members(it.get(key))))),
            key if LEFT_TO_THE_RACE.contains(&key) => both.remove(key),
            key => both.lose("gender", format!("the women take the men's `{key}`")),
        }
    }
    Some(both)
}

/// What both wear, then what only one does, with that gender.
fn equipment([his, hers]: [&[Value]; 2]) -> Value {
    let only = |worn: &Value, gender: &str| {
        let mut fields = worn.fields().to_vec();
        super::record::set_field(&mut fields, "gender", Value::of(gender));
        Value::Table(fields)
    };
    let his_and_shared =
        his.iter().map(|worn| if hers.contains(worn) { worn.clone() } else { only(worn, "male") });
    let only_hers = hers.iter().filter(|worn| !his.contains(worn)).map(|worn| only(worn, "female"));
    Value::List(his_and_shared.chain(only_hers).collect())
}
