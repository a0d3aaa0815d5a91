//! Tying what a helper charged to what it returned, as `if (!roll()) return 0;` needs: only the
//! failing roll pays the price of failure.

use super::charge::Charge;
use super::{Exit, Role, Walker};
use crate::lpc::code::constant;
use crate::lpc::code::syntax::Expr;
use crate::lpc::code::tokens::Position;
use crate::lpc::code::value::Value;

/// The last call that charged differently on different ways out.
#[derive(Clone)]
pub(super) struct Outcome<'a> {
    pub(super) at: Position,
    pub(super) exits: Vec<Exit<'a>>,
    pub(super) result: Value,
    /// The caller's charge before the call, and after it.
    pub(super) before: Charge,
    pub(super) after: Charge,
}

impl<'a> Walker<'a> {
    /// The charge on the side of a branch where `condition` is `holds`, if it tests that call.
    pub(super) fn charge_where(&self, condition: &Expr, holds: bool) -> Option<Charge> {
        let outcome = self.outcome.as_ref().filter(|it| it.after == self.state.charge)?;
        let leads_here = |exit: &&Exit<'a>| {
            let result = exit.value.as_ref().unwrap_or(&Value::Int(0));
            self.test(condition, outcome, result).truth() != Some(!holds)
        };
        let exits: Vec<_> = outcome.exits.iter().filter(leads_here).cloned().collect();
        (exits.len() < outcome.exits.len()).then(|| {
            let mut charge = outcome.before.clone();
            charge.add(self.divisions.settle(&exits, Role::Cast));
            charge
        })
    }

    /// A condition's value if the call gave `result`. All else in it is taken as unknown.
    fn test(&self, condition: &Expr, outcome: &Outcome<'_>, result: &Value) -> Value {
        let test = |part| self.test(part, outcome, result);
        match condition {
            Expr::Call(call) | Expr::CallOther(_, call) if call.at == outcome.at => result.clone(),
            Expr::Name(name) if self.state.local(name) == Some(&outcome.result) => result.clone(),
            Expr::Call(call) if call.name == "stringp" || call.name == "intp" => {
                constant::builtin(&call.name, &call.arguments.iter().map(test).collect::<Vec<_>>())
            }
            Expr::Not(operand) => constant::not(&test(operand)),
            Expr::Assign(_, None, value) => test(value),
            Expr::Chain(first, rest) => rest
                .iter()
                .fold(test(first), |left, (it, right)| constant::apply(*it, &left, &test(right))),
            Expr::Int(value) => Value::Int(*value),
            _ => Value::Unread,
        }
    }
}
