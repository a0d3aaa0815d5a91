//! LPC's operators and pure functions, on values that may be only partly known.

use std::cmp::Ordering;

use compact_str::{CompactString, ToCompactString, format_compact};

use super::library;
use super::syntax::{Expr, Operator};
use super::value::{LARGEST, Value};

/// The value of an expression that reads no variable and calls no function of the object.
pub(super) fn evaluate(expression: &Expr) -> Value {
    match expression {
        Expr::Int(value) => Value::Int(*value),
        Expr::Float(value) => Value::Float(*value),
        Expr::Text(text) => Value::Text(text.clone()),
        Expr::Name(name) => library::constant(name).unwrap_or(Value::Unread),
        Expr::Array(items) => Value::Array(items.iter().map(evaluate).collect()).bounded(),
        Expr::Mapping(pairs) => {
            let pairs = pairs.iter().map(|(key, value)| (evaluate(key), evaluate(value)));
            Value::Mapping(pairs.collect()).bounded()
        }
        Expr::Negate(operand) => negate(&evaluate(operand)),
        Expr::Not(operand) => not(&evaluate(operand)),
        Expr::Chain(first, rest) => rest.iter().fold(evaluate(first), |left, (operator, right)| {
            apply(*operator, &left, &evaluate(right))
        }),
        Expr::Conditional(parts) => match evaluate(&parts[0]).truth() {
            Some(holds) => evaluate(&parts[if holds { 1 } else { 2 }]),
            None => Value::Unread,
        },
        _ => Value::Unread,
    }
}

pub(super) fn not(value: &Value) -> Value {
    Value::answer(value.truth().map(|holds| !holds))
}

pub(super) fn negate(value: &Value) -> Value {
    value.map(|value| match value {
        Value::Float(value) => Value::Float(-value),
        Value::Computed(Some(formula)) => {
            let negated = formula.strip_prefix("(-").and_then(|rest| rest.strip_suffix(')'));
            Value::computed_by(Some(negated.map_or_else(|| format!("(-{formula})"), Into::into)))
        }
        _ => apply(Operator::Subtract, &Value::Int(0), value),
    })
}

pub(super) fn apply(operator: Operator, left: &Value, right: &Value) -> Value {
    left.map(|left| right.map(|right| apply_to_single(operator, left, right)))
}

fn apply_to_single(operator: Operator, left: &Value, right: &Value) -> Value {
    use Operator::*;
    let known = match operator {
        Comma => Some(right.clone()),
        And | Or => Some(match left.truth() {
            Some(holds) if holds == (operator == Or) => left.clone(),
            Some(_) => right.clone(),
            None if operator == And => Value::Int(0).join(right.clone()),
            None => left.clone().join(right.clone()),
        }),
        Equal => Some(Value::answer(are_equal(left, right))),
        Unequal => Some(Value::answer(are_equal(left, right).map(|same| !same))),
        Less => Some(Value::answer(is_less(left, right))),
        Greater => Some(Value::answer(is_less(right, left))),
        AtMost => Some(Value::answer(is_less(right, left).map(|is_less| !is_less))),
        AtLeast => Some(Value::answer(is_less(left, right).map(|is_less| !is_less))),
        _ => arithmetic(operator, left, right),
    };
    known.unwrap_or_else(|| Value::unknown([left, right]))
}

pub(super) fn are_equal(left: &Value, right: &Value) -> Option<bool> {
    match (left, right) {
        (Value::Skill(_), Value::Skill(_)) | (Value::Caster, Value::Caster) => Some(left == right),
        _ if left.is_literal() && right.is_literal() => Some(left == right),
        (Value::Int(0), other) | (other, Value::Int(0)) => other.truth().map(|holds| !holds),
        _ => None,
    }
}

fn is_less(left: &Value, right: &Value) -> Option<bool> {
    if let (Value::Float(left), Value::Float(right)) = (left, right) {
        return left.partial_cmp(right).map(Ordering::is_lt);
    }
    let ((left_low, left_high), (right_low, right_high)) = (left.bounds()?, right.bounds()?);
    (left_high < right_low || left_low >= right_high).then_some(left_high < right_low)
}

fn arithmetic(operator: Operator, left: &Value, right: &Value) -> Option<Value> {
    use Operator::*;
    match (operator, left, right) {
        (_, Value::Int(left), Value::Int(right)) => {
            on_whole(operator, *left, *right).map(Value::Int)
        }
        (Add, Value::Text(_), _) | (Add, _, Value::Text(_)) => {
            text(format_compact!("{}{}", printed(left)?, printed(right)?))
        }
        (_, Value::Float(_), _) | (_, _, Value::Float(_)) => {
            let (left, right) = (float(left)?, float(right)?);
            let result = match operator {
                Add => left + right,
                Subtract => left - right,
                Multiply => left * right,
                Divide => left / right,
                _ => return None,
            };
            result.is_finite().then_some(Value::Float(result))
        }
        (Add, Value::Array(left), Value::Array(right)) => {
            Some(Value::Array(left.iter().chain(right.iter()).cloned().collect()).bounded())
        }
        (Subtract, Value::Array(left), Value::Array(right)) => {
            let is_plain = left.iter().chain(right.iter()).all(Value::is_literal);
            let kept = left.iter().filter(|value| !right.contains(value));
            is_plain.then(|| Value::Array(kept.cloned().collect()))
        }
        (Add, Value::Mapping(left), Value::Mapping(right)) => {
            let is_replaced = |key: &Value| key.is_literal() && right.iter().any(|it| it.0 == *key);
            let kept = left.iter().filter(|(key, _)| !is_replaced(key));
            Some(Value::Mapping(kept.chain(right.iter()).cloned().collect()).bounded())
        }
        (Add, Value::Int(0), Value::Computed(_)) => Some(right.clone()),
        (Add, Value::Computed(_), Value::Int(0)) => Some(left.clone()),
        (_, Value::Computed(_), _) | (_, _, Value::Computed(_)) => {
            let (left, right) = (left.term()?, right.term()?);
            Some(Value::computed_by(Some(match operator {
                Add => format!("({left} + {right})"),
                Subtract => format!("({left} - {right})"),
                Multiply => format!("({left} * {right})"),
                Divide => format!("trunc({left} / {right})"),
                _ => return None,
            })))
        }
        (Add | Subtract | Multiply | Divide, ..) => {
            let ((a, b), (c, d)) = (left.bounds()?, right.bounds()?);
            (operator != Divide || c > 0 || d < 0).then_some(())?;
            let mut corners = [0; 4];
            for (corner, (left, right)) in corners.iter_mut().zip([(a, c), (a, d), (b, c), (b, d)])
            {
                *corner = on_whole(operator, left, right)?;
            }
            corners.sort_unstable();
            Some(Value::between(corners[0], corners[3]))
        }
        _ => None,
    }
}

fn on_whole(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::Divide => left.checked_div(right),
        Operator::Remainder => left.checked_rem(right),
        Operator::BitAnd => Some(left & right),
        Operator::BitOr => Some(left | right),
        Operator::BitXor => Some(left ^ right),
        Operator::ShiftLeft => left.checked_shl(right.try_into().ok()?),
        Operator::ShiftRight => left.checked_shr(right.try_into().ok()?),
        _ => None,
    }
}

pub(super) fn float(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(value) => Some(value as f64),
        Value::Float(value) => Some(value),
        _ => None,
    }
}

fn printed(value: &Value) -> Option<CompactString> {
    match value {
        Value::Text(text) => Some(text.clone()),
        Value::Int(value) => Some(value.to_compact_string()),
        _ => None,
    }
}

fn text(text: CompactString) -> Option<Value> {
    (text.len() <= LARGEST).then_some(Value::Text(text))
}

/// `whole[key]`.
pub(super) fn index(whole: &Value, key: &Value) -> Value {
    let element = |whole: &Value, key: &Value| match (whole, key) {
        (Value::Targets, _) => Some(Value::Target),
        (Value::Array(items), Value::Int(at)) => {
            let from_start = if *at < 0 { at + items.len() as i64 } else { *at };
            items.get(usize::try_from(from_start).ok()?).cloned()
        }
        (Value::Array(items), Value::Between(low, high)) => {
            let reachable =
                items.get(usize::try_from(*low).ok()?..=usize::try_from(*high).ok()?)?;
            Value::any_of(reachable.iter().cloned())
        }
        (Value::Mapping(pairs), _) if key.is_literal() => {
            pairs.iter().all(|(key, _)| key.is_literal()).then_some(())?;
            let found = pairs.iter().rfind(|(known, _)| known == key);
            Some(found.map_or(Value::Int(0), |(_, value)| value.clone()))
        }
        _ => None,
    };
    whole.map(|whole| {
        key.map(|key| element(whole, key).unwrap_or_else(|| Value::unknown([whole, key])))
    })
}

/// The result of a function of the driver or the core mudlib.
pub(super) fn builtin(name: &str, arguments: &[Value]) -> Value {
    let known = match (name, arguments) {
        ("this_player" | "this_interactive", _) => Some(Value::Caster),
        ("this_object", _) => Some(Value::ThisObject),
        ("min" | "max" | "MIN" | "MAX", [first, rest @ ..]) if !rest.is_empty() => {
            let is_max = name.eq_ignore_ascii_case("max");
            Some(rest.iter().fold(first.clone(), |left, right| extreme(is_max, &left, right)))
        }
        ("present" | "find_living" | "find_player", [name, ..]) if name.depends_on_cast() => {
            Some(Value::Target)
        }
        ("sprintf", [Value::Text(pattern), values @ ..]) => formatted(pattern, values),
        ("member_array", [sought, Value::Array(items)]) => {
            let is_plain = sought.is_literal() && items.iter().all(Value::is_literal);
            let place = items.iter().position(|item| item == sought);
            is_plain.then(|| Value::Int(place.map_or(-1, |place| place as i64)))
        }
        (_, [only]) => {
            Some(only.map(|it| of_one(name, it).unwrap_or_else(|| Value::unknown([it]))))
        }
        _ => None,
    };
    known.unwrap_or_else(|| Value::unknown(arguments))
}

/// A function of one argument.
fn of_one(name: &str, value: &Value) -> Option<Value> {
    Some(match (name, value) {
        ("itof", Value::Int(_) | Value::Float(_)) => Value::Float(float(value)?),
        ("ftoi", Value::Float(value)) => Value::Int(*value as i64),
        ("ftoi", Value::Int(_)) => value.clone(),
        ("abs" | "ABS", Value::Int(value)) => Value::Int(value.checked_abs()?),
        ("random", Value::Computed(_)) => {
            Value::computed_by(Some(format!("(0..max(0, {} - 1))", value.term()?)))
        }
        ("random", _) => Value::between(0, value.bounds()?.1.max(1) - 1),
        ("sizeof", Value::Array(items)) => Value::Int(items.len() as i64),
        ("sizeof" | "m_sizeof", Value::Mapping(pairs)) => Value::Int(pairs.len() as i64),
        ("strlen", Value::Text(text)) => Value::Int(text.len() as i64),
        ("sizeof" | "strlen" | "m_sizeof", Value::Int(0)) => Value::Int(0),
        ("m_indices" | "m_indexes", Value::Mapping(pairs)) => {
            Value::Array(pairs.iter().map(|(key, _)| key.clone()).collect())
        }
        ("m_values", Value::Mapping(pairs)) => {
            Value::Array(pairs.iter().map(|(_, value)| value.clone()).collect())
        }
        ("lower_case", Value::Text(text)) => Value::Text(text.to_lowercase()),
        ("capitalize", Value::Text(text)) => {
            let (first, rest) = text.split_at_checked(1)?;
            Value::Text(format_compact!("{}{rest}", first.to_uppercase()))
        }
        ("lower_case" | "capitalize", Value::Argument) => Value::Argument,
        ("clone_object" | "find_object" | "load_object", Value::Text(path)) => {
            Value::Object(path.clone())
        }
        ("objectp" | "living", Value::Caster) | ("pointerp", Value::Targets) => Value::flag(true),
        ("objectp" | "living" | "interactive" | "functionp", _) if value.is_literal() => {
            Value::flag(false)
        }
        ("stringp" | "intp" | "floatp" | "pointerp" | "mappingp" | "functionp", _) => {
            let test = match value {
                Value::Text(_) => "stringp",
                Value::Int(_) | Value::Between(..) => "intp",
                Value::Float(_) => "floatp",
                Value::Array(_) => "pointerp",
                Value::Mapping(_) => "mappingp",
                Value::Function(_) => "functionp",
                _ => return None,
            };
            Value::flag(test == name)
        }
        _ => return None,
    })
}

/// The greater or the lesser of two values.
pub(super) fn extreme(is_max: bool, left: &Value, right: &Value) -> Value {
    let of_single = |left: &Value, right: &Value| {
        if let (Some((a, b)), Some((c, d))) = (left.bounds(), right.bounds()) {
            let pick = if is_max { i64::max } else { i64::min };
            return Some(Value::between(pick(a, c), pick(b, d)));
        }
        if let Some(is_less) = is_less(left, right) {
            return Some(if is_less == is_max { right } else { left }.clone());
        }
        let name = if is_max { "max" } else { "min" };
        Some(Value::computed_by(Some(format!("{name}({}, {})", left.term()?, right.term()?))))
    };
    left.map(|left| {
        right.map(|right| of_single(left, right).unwrap_or_else(|| Value::unknown([left, right])))
    })
}

/// `sprintf`, for a pattern with only plain `%s` and `%d`.
fn formatted(pattern: &str, values: &[Value]) -> Option<Value> {
    let (mut parts, mut values) = (pattern.split('%'), values.iter());
    let mut result = CompactString::from(parts.next()?);
    for part in parts {
        result.push_str(&printed(values.next()?)?);
        result.push_str(part.strip_prefix(['s', 'd'])?);
    }
    text(result)
}
