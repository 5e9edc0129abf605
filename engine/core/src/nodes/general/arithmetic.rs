//! Numbers made of numbers. All of it is exact.

use crate::content::Rounding;
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .number::<Random>()
        .number::<Add>()
        .number::<Subtract>()
        .number::<Multiply>()
        .number::<Divide>()
        .number::<Remainder>()
        .number::<Min>()
        .number::<Max>()
        .number::<Round>()
        .number::<Either>()
}

/// Declares a node that works out a number from two others. `None` means a division by zero.
macro_rules! binary {
    ($(#[$meta:meta])* $name:ident |$left:ident, $right:ident| $result:expr) => {
        #[derive(Deserialize, JsonSchema)]
        $(#[$meta])*
        #[schemars(extend("category" = "Arithmetic"))]
        struct $name {
            /// The first number.
            left: Amount,
            /// The second number.
            right: Amount,
        }

        impl NumberNode for $name {
            fn read(&self, cx: &mut Reader<'_>) -> Number {
                let ($left, $right) = (cx.number(self.left), cx.number(self.right));
                checked(cx, $result.into())
            }
        }
    };
}

fn checked(cx: &mut Reader<'_>, result: Option<Number>) -> Number {
    match result {
        None => cx.warn("A formula divided by zero, which gives 0."),
        Some(number) if number.is_saturated() => cx.warn("A number grew too large, and stays at the largest there is."),
        Some(_) => {}
    }
    result.unwrap_or_default()
}

binary! {
    /// Adds two numbers. Type it as `a + b`.
    #[schemars(title = "Add", extend("kind" = "add", "icon" = "plus", "sentence" = "{left} + {right}"))]
    Add |left, right| left + right
}

binary! {
    /// Takes one number from another. Type it as `a - b`.
    #[schemars(title = "Subtract", extend("kind" = "subtract", "icon" = "minus", "sentence" = "{left} − {right}"))]
    Subtract |left, right| left - right
}

binary! {
    /// Multiplies two numbers. Type it as `a * b`.
    #[schemars(title = "Multiply", extend("kind" = "multiply", "icon" = "x", "sentence" = "{left} × {right}"))]
    Multiply |left, right| left * right
}

binary! {
    /// Divides exactly; nothing is rounded until a whole number is needed. Dividing by 0 gives 0. Type it as `a / b`.
    #[schemars(title = "Divide", extend("kind" = "divide", "icon" = "divide", "sentence" = "{left} ÷ {right}"))]
    #[schemars(extend("typed" = ["right=2 => half of {left}"]))]
    Divide |left, right| left.checked_div(right)
}

binary! {
    /// What is left after taking out the second number as often as it fits. Type it as `turn % 2`.
    #[schemars(title = "Remainder", extend("kind" = "remainder", "icon" = "percent"))]
    #[schemars(extend("sentence" = "the remainder of {left} ÷ {right}", "synonyms" = "modulo every"))]
    Remainder |left, right| left.checked_div(right).map(|times| left - right * times.floor().into())
}

binary! {
    /// The smaller of two numbers, to put a ceiling on one.
    #[schemars(title = "The lesser of", extend("kind" = "min", "icon" = "chevron-down"))]
    #[schemars(extend("sentence" = "the lesser of {left} and {right}", "synonyms" = "min cap"))]
    Min |left, right| left.min(right)
}

binary! {
    /// The larger of two numbers, to put a floor under one.
    #[schemars(title = "The greater of", extend("kind" = "max", "icon" = "chevron-up"))]
    #[schemars(extend("sentence" = "the greater of {left} and {right}", "synonyms" = "max"))]
    Max |left, right| left.max(right)
}

/// Makes a whole number of a fraction.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Round", extend("kind" = "round", "category" = "Arithmetic", "icon" = "circle"))]
#[schemars(extend("sentence" = "{value}, rounded {way}"))]
struct Round {
    /// The number.
    value: Amount,
    /// Which way.
    way: Rounding,
}

impl NumberNode for Round {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        self.way.apply(cx.number(self.value)).into()
    }
}

/// A whole number rolled evenly in a range, both ends included. Type it as `random(48, 54)`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A random number", extend("kind" = "random", "category" = "Arithmetic", "icon" = "dices"))]
#[schemars(extend("needs" = ["dice"]))]
#[schemars(extend("sentence" = "{from} to {to}", "synonyms" = "roll range dice between"))]
struct Random {
    /// The least that it can be.
    from: Amount,
    /// The most that it can be.
    #[schemars(extend("start" = 6))]
    to: Amount,
}

impl NumberNode for Random {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let from = cx.number(self.from).floor();
        let to = cx.number(self.to).floor();
        from.min(to).saturating_add_unsigned(cx.roll(from.abs_diff(to).saturating_add(1))).into()
    }
}

/// One number if a condition holds, and another if it does not.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "One number or another", extend("kind" = "either", "category" = "Arithmetic", "icon" = "split"))]
#[schemars(extend("synonyms" = "if else"))]
#[schemars(extend("sentence" = "{then} if {condition}, or else {else}"))]
struct Either {
    /// What is asked.
    condition: Condition,
    /// The number if it holds.
    #[schemars(extend("start" = 2))]
    then: Amount,
    /// The number if it does not.
    #[serde(rename = "else")]
    #[schemars(extend("label" = "Otherwise"))]
    otherwise: Amount,
}

impl NumberNode for Either {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let amount = if cx.holds(self.condition) { self.then } else { self.otherwise };
        cx.number(amount)
    }
}
