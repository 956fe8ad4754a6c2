//! The arithmetic that a numeric field understands.

/// Parentheses, signs and powers nest this deep at most.
const MAX_DEPTH: u32 = 64;

/// The value of an expression with `+ - * / % ^`, parentheses, `pi` and some functions.
pub(super) fn evaluate(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let mut reader = Reader { rest: &text };
    reader.expression(0, 0).filter(|_| reader.rest.trim().is_empty())
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Reads as far as the operators bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8, depth: u32) -> Option<f64> {
        let mut value = self.operand(Some(depth + 1).filter(|depth| *depth <= MAX_DEPTH)?)?;
        while let Some(operator) = self.rest.trim_start().chars().next() {
            // How tightly it binds to its left and to its right.
            let (left, right, apply): (u8, u8, fn(f64, f64) -> f64) = match operator {
                '+' => (1, 2, |a, b| a + b),
                '-' => (1, 2, |a, b| a - b),
                '*' => (2, 3, |a, b| a * b),
                '/' => (2, 3, |a, b| a / b),
                '%' => (2, 3, |a, b| a % b),
                '^' => (3, 3, f64::powf),
                _ => break,
            };
            if left < weakest || !self.skip(operator) {
                break;
            }
            value = apply(value, self.expression(right, depth + 1)?);
        }
        Some(value)
    }

    fn operand(&mut self, depth: u32) -> Option<f64> {
        if self.skip('-') {
            return Some(-self.expression(3, depth)?);
        } else if self.skip('+') {
            return self.expression(3, depth);
        }
        let function: fn(f64) -> f64 = match self.take(|_, character| character.is_ascii_alphabetic()) {
            "" if !self.rest.starts_with('(') => return self.number(),
            "" => |value| value,
            "pi" => return Some(std::f64::consts::PI),
            "sqrt" => f64::sqrt,
            "sin" => f64::sin,
            "cos" => f64::cos,
            "tan" => f64::tan,
            "floor" => f64::floor,
            "ceil" => f64::ceil,
            "round" => f64::round,
            _ => return None,
        };
        let argument = self.skip('(').then(|| self.expression(0, depth))??;
        self.skip(')').then(|| function(argument))
    }

    fn number(&mut self) -> Option<f64> {
        let digits = self.take(|before, character| match character {
            '+' | '-' => before.ends_with('e'),
            _ => character.is_ascii_digit() || matches!(character, '.' | 'e'),
        });
        digits.parse().ok()
    }

    fn skip(&mut self, expected: char) -> bool {
        self.rest.trim_start().strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    /// The characters that `belongs` accepts, given those before them.
    fn take(&mut self, belongs: impl Fn(&str, char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.char_indices().find(|(at, character)| !belongs(&text[..*at], *character));
        let taken;
        (taken, self.rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
        taken
    }
}
