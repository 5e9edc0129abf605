//! The grammar of formulas. It knows no node and no game.

use super::{NOT_PRECEDENCE, OPERATORS, Operator};
use crate::limits;
use crate::number::Number;

#[derive(Debug)]
pub enum Expression {
    Number(Number),
    Text(String),
    Word(String),
    Property(Box<Expression>, String),
    Call(String, Vec<(Option<String>, Expression)>),
    Binary(&'static Operator, Box<Expression>, Box<Expression>),
}

impl Expression {
    fn height(&self) -> usize {
        1 + match self {
            Self::Number(_) | Self::Text(_) | Self::Word(_) => 0,
            Self::Property(owner, _) => owner.height(),
            Self::Call(_, arguments) => arguments.iter().map(|(_, value)| value.height()).max().unwrap_or_default(),
            Self::Binary(_, left, right) => left.height().max(right.height()),
        }
    }
}

type Result<T> = std::result::Result<T, String>;

pub fn parse(text: &str) -> Result<Expression> {
    let plain = [("×", "*"), ("÷", "/"), ("−", "-"), ("≥", ">="), ("≤", "<="), ("≠", "!="), ("==", "=")];
    let text = plain.iter().fold(text.to_owned(), |text, (fancy, plain)| text.replace(fancy, plain));
    let mut parser = Parser { rest: &text, depth: 0 };
    let expression = parser.expression(0)?;
    if parser.rest.trim().is_empty() { Ok(expression) } else { Err(parser.unexpected("an operator such as + or *")) }
}

pub fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// How many letters of an unexpected word a message quotes.
const MOST_QUOTED: usize = 20;

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

fn too_deep<T>() -> Result<T> {
    Err(format!("A formula can be at most {} levels deep.", limits::PROGRAM_DEPTH))
}

impl<'a> Parser<'a> {
    fn unexpected(&self, expected: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(found) => {
                format!("Expected {expected}, but found “{}”.", found.chars().take(MOST_QUOTED).collect::<String>())
            }
            None => format!("The formula ends where {expected} should follow."),
        }
    }

    /// Consumes `symbol` if it comes next, and is not merely the start of a longer word.
    fn eat(&mut self, symbol: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(symbol);
        let rest = rest.filter(|rest| !(symbol.ends_with(is_word_letter) && rest.starts_with(is_word_letter)));
        let Some(rest) = rest else { return false };
        self.rest = rest;
        true
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, rest) = rest.split_at(rest.find(|letter| !belongs(letter)).unwrap_or(rest.len()));
        self.rest = rest;
        taken
    }

    fn expression(&mut self, least_precedence: u8) -> Result<Expression> {
        self.depth += 1;
        if self.depth > 2 * limits::PROGRAM_DEPTH {
            return too_deep();
        }
        let mut left = self.operand()?;
        loop {
            if left.height() > limits::PROGRAM_DEPTH {
                return too_deep();
            }
            if self.eat(".") {
                left = self.property(left)?;
            } else if let Some(operator) =
                OPERATORS.iter().find(|each| each.precedence >= least_precedence && self.eat(each.symbol))
            {
                left = Expression::Binary(operator, left.into(), self.expression(operator.precedence + 1)?.into());
            } else {
                self.depth -= 1;
                return Ok(left);
            }
        }
    }

    fn property(&mut self, owner: Expression) -> Result<Expression> {
        match (self.take(is_word_letter), owner) {
            ("", _) => Err(self.unexpected("a name")),
            (name, Expression::Word(package)) if self.eat("(") => self.call(format!("{package}.{name}")),
            (name, owner) => Ok(Expression::Property(owner.into(), name.into())),
        }
    }

    fn operand(&mut self) -> Result<Expression> {
        if self.eat("(") {
            let inner = self.expression(0)?;
            return if self.eat(")") { Ok(inner) } else { Err(self.unexpected("a closing bracket")) };
        }
        if self.eat("\"") {
            let text = self.take(|letter| letter != '"').into();
            return if self.eat("\"") { Ok(Expression::Text(text)) } else { Err(self.unexpected("a closing quote")) };
        }
        if self.eat("not") {
            return Ok(Expression::Call("not".into(), vec![(None, self.expression(NOT_PRECEDENCE)?)]));
        }
        if self.eat("-") {
            return Ok(match self.expression(u8::MAX)? {
                Expression::Number(number) => Expression::Number(-number),
                other => {
                    Expression::Call("multiply".into(), vec![(None, Expression::Number(-Number::ONE)), (None, other)])
                }
            });
        }
        let digits = self.take(|letter| letter.is_ascii_digit() || letter == '.');
        if !digits.is_empty() {
            return digits.parse().map(Expression::Number).map_err(|cause| format!("“{digits}” {cause}."));
        }
        match self.take(is_word_letter) {
            "" => Err(self.unexpected("a number or a name")),
            word if self.eat("(") => self.call(word.into()),
            word => Ok(Expression::Word(word.into())),
        }
    }

    fn call(&mut self, name: String) -> Result<Expression> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.unexpected("a comma or a closing bracket"));
            }
            let before = self.rest;
            let word = self.take(is_word_letter);
            let label = if self.eat(":") {
                Some(word.to_owned())
            } else {
                self.rest = before;
                None
            };
            arguments.push((label, self.expression(0)?));
        }
        Ok(Expression::Call(name, arguments))
    }
}
