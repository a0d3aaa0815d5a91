//! The syntax tree of one preprocessed file.

use compact_str::CompactString;
use foldhash::HashMap;

use super::tokens::Position;

pub(super) type Name = CompactString;

/// What a file declares.
#[derive(Debug, Default)]
pub(super) struct Declarations {
    pub(super) inherits: Vec<Inherit>,
    pub(super) functions: HashMap<Name, Function>,
    /// Each global variable, with its initial value.
    pub(super) globals: HashMap<Name, Option<Expr>>,
    /// For each variable that is not local, the functions that assign it.
    pub(super) assignments: HashMap<Name, Vec<Assignment>>,
}

#[derive(Debug)]
pub(super) struct Inherit {
    /// The parent's path; where that is no constant, the code as written.
    pub(super) path: Result<CompactString, String>,
    pub(super) label: Option<Name>,
}

#[derive(Debug)]
pub(super) struct Function {
    pub(super) name: Name,
    pub(super) at: Position,
    pub(super) is_private: bool,
    /// Each parameter, with the value that it has when the caller leaves it out.
    pub(super) parameters: Vec<(Name, Option<Expr>)>,
    pub(super) body: Vec<Statement>,
    /// The functions that it calls by name, sorted.
    pub(super) calls: Vec<Name>,
}

#[derive(Debug)]
pub(super) struct Assignment {
    pub(super) function: Name,
    pub(super) kind: AssignmentKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AssignmentKind {
    /// `x = this_player()`.
    ThisPlayer,
    Plain,
    /// One that builds on the old value, such as `x += 1`.
    Update,
}

#[derive(Debug)]
pub(super) enum Statement {
    Expression(Expr),
    Declare(Vec<(Name, Option<Expr>)>),
    Block(Vec<Statement>),
    /// An `if` with its `else if`s, and the last `else`.
    If(Vec<(Expr, Statement)>, Option<Box<Statement>>),
    Switch(Expr, Vec<Statement>),
    /// A value, or the two ends of a range.
    Case(Expr, Option<Expr>),
    Default,
    Loop(Box<Loop>),
    Foreach(Vec<Name>, Expr, Box<Statement>),
    Return(Option<Expr>),
    Break,
    Continue,
    /// Code that could not be parsed, as the names in it.
    Unparsed(Vec<Name>, Position),
}

#[derive(Debug)]
pub(super) struct Loop {
    /// False for `do … while`.
    pub(super) tests_first: bool,
    pub(super) condition: Option<Expr>,
    pub(super) step: Option<Expr>,
    pub(super) body: Statement,
}

#[derive(Debug)]
pub(super) enum Expr {
    Int(i64),
    Float(f64),
    Text(CompactString),
    Name(Name),
    Array(Vec<Expr>),
    Mapping(Vec<(Expr, Expr)>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Binary operators applied from left to right. It is flat, so that a long sum is not deep.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Conditional(Box<[Expr; 3]>),
    /// The target, the operator of `+=` and its like, and the value.
    Assign(Box<Expr>, Option<Operator>, Box<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    /// `object->function(…)`.
    CallOther(Box<Expr>, Box<Call>),
    /// `&function(…)`, in which an argument may be left open.
    Closure(Name, Vec<Option<Expr>>),
    /// Something whose value the reader does not work out, with the operands that it evaluates.
    Opaque(Vec<Expr>),
}

#[derive(Debug)]
pub(super) struct Call {
    pub(super) name: Name,
    /// What stands before `::`; empty for any parent.
    pub(super) parent: Option<Name>,
    pub(super) arguments: Vec<Expr>,
    pub(super) at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Comma,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// `@`, which chains two functions.
    Compose,
}

impl Operator {
    /// The operator that a mark stands for, and how tightly it binds.
    pub(super) fn of(mark: &str) -> Option<(Self, u8)> {
        Some(match mark {
            "||" => (Self::Or, 1),
            "&&" => (Self::And, 2),
            "|" => (Self::BitOr, 3),
            "^" => (Self::BitXor, 4),
            "&" => (Self::BitAnd, 5),
            "==" => (Self::Equal, 6),
            "!=" => (Self::Unequal, 6),
            "<" => (Self::Less, 7),
            "<=" => (Self::AtMost, 7),
            ">" => (Self::Greater, 7),
            ">=" => (Self::AtLeast, 7),
            "<<" => (Self::ShiftLeft, 8),
            ">>" => (Self::ShiftRight, 8),
            "+" => (Self::Add, 9),
            "-" => (Self::Subtract, 9),
            "*" => (Self::Multiply, 10),
            "/" => (Self::Divide, 10),
            "%" => (Self::Remainder, 10),
            "@" => (Self::Compose, 11),
            _ => return None,
        })
    }
}

impl Function {
    pub(super) fn calls(&self, name: &str) -> bool {
        self.calls.binary_search_by(|called| called.as_str().cmp(name)).is_ok()
    }
}

impl Expr {
    /// The variable that an assignment to this changes: `a`, in `a[1][2]`.
    pub(super) fn variable(&self) -> Option<&Name> {
        match self {
            Self::Name(name) => Some(name),
            Self::Index(whole, _) => whole.variable(),
            Self::Opaque(operands) => operands.first()?.variable(),
            _ => None,
        }
    }
}
