//! Checks on the skills, pools, elements and books that systems declare.

mod name_taken;
mod outside_book;
mod shared_book_slot;
mod undeclared_name;
mod unpayable_cost;

use super::Check;

pub(super) static CHECKS: &[Check] = &[
    Check::new(&name_taken::RULE, name_taken::check),
    Check::new(&outside_book::RULE, outside_book::check),
    Check::new(&shared_book_slot::RULE, shared_book_slot::check),
    Check::new(&undeclared_name::RULE, undeclared_name::check),
    Check::new(&unpayable_cost::RULE, unpayable_cost::check),
];

/// The system of these rules' examples.
const DRUIDS: (&str, &str) = (
    "data/systems/druids.toml",
    r#"rules = "uo"
skills = ["druidism"]
books = [{ name = "grove_tome", graphic = 0x2D50, first_id = 601 }]
"#,
);
