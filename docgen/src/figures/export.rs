//! A spell's model as the JSON that `assets/odds.js` evaluates, which describes the format.
//! It holds numbers and the names of operations, and none of a pack's text.

use indexmap::IndexMap;
use serde_json::{Value, json};
use spellwright_runtime::simulate::model::{MobileSkill, Model, Operand, Source, Step};
use spellwright_schema::Number;
use spellwright_schema::internal::{Expr, Function};

/// `sliders` are the skills of the page's sliders. `None` if the script lacks an operation.
pub(super) fn json(model: &Model, sliders: &[MobileSkill]) -> Option<String> {
    let mut formulas: IndexMap<&str, Value> = IndexMap::new();
    let mut steps = Vec::new();
    for Step { source, is_random, live } in &model.steps {
        let mut step = match source {
            Source::Skill(skill, table) => {
                let slider = sliders.iter().position(|it| it == skill)?;
                let is_base = (0_i64..).zip(table).all(|(base, &value)| value == base.into());
                let table = (!is_base).then(|| table.iter().map(fraction).collect::<Vec<_>>());
                json!({ "slider": slider, "table": table })
            }
            Source::Formula { formula, operands, when } => {
                if !formulas.contains_key(formula.as_str()) {
                    formulas.insert(formula.as_str(), tree(formula.root())?);
                }
                json!({
                    "formula": formulas.get_index_of(formula.as_str()),
                    "operands": operands.iter().map(operand).collect::<Vec<_>>(),
                    "when": operand(when),
                })
            }
        };
        if *is_random {
            step["live"] = json!(live);
        }
        steps.push(step);
    }
    let [damage, healing] = model.totals.map(|total| operand(&total.value));
    let formulas: Vec<Value> = formulas.into_values().collect();
    let totals = json!({ "damage": damage, "healing": healing });
    Some(json!({ "formulas": formulas, "steps": steps, "totals": totals }).to_string())
}

fn fraction(number: &Number) -> Value {
    match number.denominator() {
        1 => number.numerator().to_string().into(),
        denominator => format!("{}/{denominator}", number.numerator()).into(),
    }
}

fn operand(operand: &Operand) -> Value {
    match operand {
        Operand::Constant(number) => fraction(number),
        Operand::Step(at) => (*at).into(),
    }
}

fn tree(expr: &Expr) -> Option<Value> {
    let node = |name: Value, operands: &[Expr]| -> Option<Value> {
        [Some(name)].into_iter().chain(operands.iter().map(tree)).collect()
    };
    match expr {
        Expr::Constant(number) => Some(fraction(number)),
        Expr::Variable(slot) => Some((*slot).into()),
        Expr::Negate(inner) => Some(json!(["negate", tree(inner)?])),
        Expr::Not(inner) => Some(json!(["not", tree(inner)?])),
        Expr::Chain(first, others) => {
            let link = |(operator, operand): &(_, Expr)| Some(json!([operator, tree(operand)?]));
            [Some("chain".into()), tree(first)].into_iter().chain(others.iter().map(link)).collect()
        }
        Expr::Between(ends) => node("between".into(), &**ends),
        Expr::Dice { count_and_sides, keep: None } => node("dice".into(), &**count_and_sides),
        Expr::Call(Function::Real, _) | Expr::Dice { .. } | Expr::Lookup(..) => None,
        Expr::Call(function, arguments) => node(json!(function), arguments),
    }
}
