//! Pattern text to a tree.

use super::classes::{Anchor, Case, Class, ends_line};

/// Parsing and compiling recurse this deep at most.
const DEEPEST_NESTING: usize = 100;

pub enum Node {
    Char(Class),
    Anchor(Anchor, fn(char) -> bool),
    BackReference(usize, Case),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(usize, Box<Node>),
    /// Once it has matched, it gives nothing back.
    Atomic(Box<Node>),
    Look {
        behind: bool,
        negated: bool,
        body: Box<Node>,
    },
    Repeat {
        least: usize,
        most: usize,
        greedy: bool,
        body: Box<Node>,
    },
}

pub struct Parsed {
    pub root: Node,
    /// One for each group, the whole match included.
    pub group_names: Vec<Option<String>>,
}

/// What is wrong, and at which character.
type Parse<T> = Result<T, (String, isize)>;

/// `flags` are the letters of inline flags, and `L` for a literal. An error is the exception's whole message.
pub fn parse(pattern: &[u16], flags: &[u16]) -> Result<Parsed, String> {
    let (pattern, flags) = (String::from_utf16_lossy(pattern), String::from_utf16_lossy(flags));
    let chars = if flags.contains('L') { pattern.chars().flat_map(quoted).collect() } else { unquote(&pattern) };
    let mut parser = Parser { chars, at: 0, flags, group_names: vec![None], depth: 0 };
    let root = parser.choice().and_then(|root| match parser.peek() {
        None => Ok(root),
        Some(_) => parser.fail("Unmatched closing ')'", -1),
    });
    root.map(|root| Parsed { root, group_names: parser.group_names }).map_err(|(problem, at)| {
        match usize::try_from(at) {
            Ok(at) if at < pattern.chars().count() => {
                format!("{problem} near index {at}\n{pattern}\n{}^", " ".repeat(at))
            }
            Ok(at) => format!("{problem} near index {at}\n{pattern}"),
            Err(_) => format!("{problem}\n{pattern}"),
        }
    })
}

fn quoted(char: char) -> impl Iterator<Item = char> {
    (char.is_ascii() && !char.is_ascii_alphanumeric()).then_some('\\').into_iter().chain([char])
}

/// Turns each `\Q...\E` into single escapes.
fn unquote(pattern: &str) -> Vec<char> {
    let (mut chars, mut rest) = (Vec::new(), pattern.chars());
    while let Some(char) = rest.next() {
        if char == '\\'
            && let Some(quote) = rest.as_str().strip_prefix('Q')
        {
            let (literal, after) = quote.split_once("\\E").unwrap_or((quote, ""));
            chars.extend(literal.chars().flat_map(quoted));
            rest = after.chars();
        } else {
            chars.push(char);
            chars.extend((char == '\\').then(|| rest.next()).flatten());
        }
    }
    chars
}

struct Parser {
    chars: Vec<char>,
    at: usize,
    flags: String,
    group_names: Vec<Option<String>>,
    depth: usize,
}

impl Parser {
    fn fail<T>(&self, problem: &str, offset: isize) -> Parse<T> {
        Err((problem.to_owned(), self.at as isize + offset))
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn case(&self) -> Case {
        match (self.has('i'), self.has('u') || self.has('U')) {
            (false, _) => Case::Exact,
            (true, false) => Case::IgnoredInAscii,
            (true, true) => Case::Ignored,
        }
    }

    fn line_break(&self) -> fn(char) -> bool {
        if self.has('d') { |char| char == '\n' } else { ends_line }
    }

    fn range(&self, first: u32, last: u32) -> Class {
        Class::Range(first, last, self.case())
    }

    /// Skips what the `x` flag makes a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            match *self.chars.get(self.at)? {
                '#' if self.has('x') => drop(self.take_while(|char| char != '\n', usize::MAX)),
                char if self.has('x') && char.is_ascii_whitespace() => self.at += 1,
                char => return Some(char),
            }
        }
    }

    fn next(&mut self) -> Option<char> {
        self.chars.get(self.at).copied().inspect(|_| self.at += 1)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.chars[self.at..].iter().copied().take(text.len()).eq(text.chars());
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool, most: usize) -> String {
        let taken: Vec<char> =
            self.chars[self.at..].iter().copied().take(most).take_while(|&char| test(char)).collect();
        self.at += taken.len();
        taken.into_iter().collect()
    }

    fn number(&mut self, radix: u32, most_digits: usize) -> Option<u32> {
        u32::from_str_radix(&self.take_while(|char| char.is_digit(radix), most_digits), radix).ok()
    }

    fn nested<T>(&mut self, parse: fn(&mut Parser) -> Parse<T>) -> Parse<T> {
        if self.depth == DEEPEST_NESTING {
            return self.fail("Stack overflow during pattern compilation", -1);
        }
        self.depth += 1;
        parse(self).inspect(|_| self.depth -= 1)
    }

    /// `a|b`
    fn choice(&mut self) -> Parse<Node> {
        let mut options = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while self.peek().is_some_and(|char| char != '|' && char != ')') {
                let atom = self.atom()?;
                sequence.push(self.repeated(atom)?);
            }
            options.push(Node::Sequence(sequence));
            if !self.eat("|") {
                return Ok(Node::Choice(options));
            }
        }
    }

    /// `*`, `+?`, `{2,3}+`
    fn repeated(&mut self, body: Node) -> Parse<Node> {
        let Some(sign @ ('?' | '*' | '+' | '{')) = self.peek() else { return Ok(body) };
        self.at += 1;
        let (least, most) = match sign {
            '?' => (0, 1),
            '*' => (0, u32::MAX),
            '+' => (1, u32::MAX),
            _ => {
                let Some(least) = self.number(10, 9) else { return self.fail("Illegal repetition", 0) };
                let most = if self.eat(",") { self.number(10, 9).unwrap_or(u32::MAX) } else { least };
                if !self.eat("}") {
                    return self.fail("Unclosed counted closure", 0);
                }
                if most < least {
                    return self.fail("Illegal repetition range", -1);
                }
                (least, most)
            }
        };
        let greedy = !self.eat("?");
        let repeat = Node::Repeat { least: least as usize, most: most as usize, greedy, body: Box::new(body) };
        Ok(if greedy && self.eat("+") { Node::Atomic(Box::new(repeat)) } else { repeat })
    }

    fn atom(&mut self) -> Parse<Node> {
        let (is_multiline, line_break) = (self.has('m'), self.line_break());
        Ok(match self.next().unwrap_or_default() {
            '(' => self.nested(Parser::group)?,
            '[' => Node::Char(self.nested(Parser::class)?),
            '.' if self.has('s') => Node::Char(Class::Test(|_| true)),
            '.' => Node::Char(Class::Test(line_break).negated_if(true)),
            '^' => Node::Anchor(if is_multiline { Anchor::LineStart } else { Anchor::Start }, line_break),
            '$' => Node::Anchor(if is_multiline { Anchor::LineEnd } else { Anchor::EndOfLastLine }, line_break),
            '\\' => self.escape()?,
            // A count with nothing before it repeats the empty pattern.
            '{' => {
                self.at -= 1;
                Node::Sequence(Vec::new())
            }
            sign @ ('?' | '*' | '+') => return self.fail(&format!("Dangling meta character '{sign}'"), -1),
            char => Node::Char(self.range(char.into(), char.into())),
        })
    }

    /// `(a)`, `(?<name>a)`, `(?:a)`, `(?i)`, `(?<!a)`, from after the parenthesis.
    fn group(&mut self) -> Parse<Node> {
        let outer_flags = self.flags.clone();
        let look = ["?=", "?!", "?<=", "?<!"].iter().position(|opening| self.eat(opening));
        let is_atomic = look.is_none() && self.eat("?>");
        let mut number = None;
        if look.is_none() && !is_atomic {
            let name = if self.eat("?<") { Some(self.name()?) } else { None };
            if name.is_some() || !self.eat("?") {
                number = Some(self.group_names.len());
                self.group_names.push(name);
            } else if self.inline_flags()? {
                return Ok(Node::Sequence(Vec::new()));
            }
        }
        let body = Box::new(self.choice()?);
        if !self.eat(")") {
            return self.fail("Unclosed group", 0);
        }
        self.flags = outer_flags;
        Ok(match (look, number) {
            (Some(look), _) => Node::Look { behind: look >= 2, negated: look % 2 == 1, body },
            (_, Some(number)) => Node::Group(number, body),
            _ if is_atomic => Node::Atomic(body),
            _ => *body,
        })
    }

    /// `i-s:` or `i-s)`; true for the second.
    fn inline_flags(&mut self) -> Parse<bool> {
        let changes = self.take_while(|char| "idmsuxU-".contains(char), usize::MAX);
        let (on, off) = changes.split_once('-').unwrap_or((&changes, ""));
        self.flags = self.flags.chars().chain(on.chars()).filter(|&flag| !off.contains(flag)).collect();
        if self.eat(":") {
            Ok(false)
        } else if self.eat(")") {
            Ok(true)
        } else {
            self.fail("Unknown inline modifier", 0)
        }
    }

    /// `name>`
    fn name(&mut self) -> Parse<String> {
        if !self.peek().is_some_and(|char| char.is_ascii_alphabetic()) {
            return self.fail("capturing group name does not start with a Latin letter", 0);
        }
        let name = self.take_while(|char| char.is_ascii_alphanumeric(), usize::MAX);
        if self.eat(">") { Ok(name) } else { self.fail("named capturing group is missing trailing '>'", 0) }
    }

    /// From after the backslash, outside a class.
    fn escape(&mut self) -> Parse<Node> {
        let anchor = match self.next() {
            Some('A') => Anchor::Start,
            Some('z') => Anchor::End,
            Some('Z') => Anchor::EndOfLastLine,
            Some(letter @ ('b' | 'B')) => Anchor::WordBoundary(letter == 'b'),
            Some('R') => {
                let crlf = "\r\n".chars().map(|char| Node::Char(self.range(char.into(), char.into()))).collect();
                let single = Class::shorthand('v', false).map(Node::Char);
                return Ok(Node::Choice([Node::Sequence(crlf)].into_iter().chain(single).collect()));
            }
            Some('k') if self.eat("<") => {
                let name = self.name()?;
                return match self.group_names.iter().position(|known| known.as_ref() == Some(&name)) {
                    Some(group) => Ok(Node::BackReference(group, self.case())),
                    None => self.fail(&format!("named capturing group <{name}> does not exist"), -1),
                };
            }
            Some(digit @ '1'..='9') => {
                let mut group = digit as usize - '0' as usize;
                while let Some(longer) = self.peek().and_then(|char| Some(group * 10 + char.to_digit(10)? as usize))
                    && longer < self.group_names.len()
                {
                    (group, self.at) = (longer, self.at + 1);
                }
                return Ok(Node::BackReference(group, self.case()));
            }
            other => {
                self.at -= usize::from(other.is_some());
                return self.escaped_class().map(Node::Char);
            }
        };
        Ok(Node::Anchor(anchor, self.line_break()))
    }

    /// From after the backslash: the escapes that stand for one character.
    fn escaped_class(&mut self) -> Parse<Class> {
        let Some(letter) = self.next() else { return self.fail("Unexpected internal error", 0) };
        let code = match letter {
            't' => Some(9),
            'n' => Some(10),
            'f' => Some(12),
            'r' => Some(13),
            'a' => Some(7),
            'e' => Some(27),
            'c' => self.next().map(|char| u32::from(char) ^ 64),
            '0' => self.number(8, 3),
            'x' if self.eat("{") => self.number(16, 6).filter(|_| self.eat("}")),
            'x' => self.number(16, 2),
            'u' => match self.number(16, 4) {
                Some(high @ 0xD800..0xDC00) if self.eat("\\u") => {
                    self.number(16, 4).map(|low| 0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF))
                }
                code => code,
            },
            'p' | 'P' => {
                let has_braces = self.eat("{");
                let name = self.take_while(|char| char != '}', if has_braces { usize::MAX } else { 1 });
                let class = Class::named(&name).filter(|_| !has_braces || self.eat("}"));
                let unknown = || self.fail(&format!("Unknown character property name {{{name}}}"), 0);
                return class.map_or_else(unknown, |class| Ok(class.negated_if(letter == 'P')));
            }
            _ => match Class::shorthand(letter, self.has('U')) {
                Some(class) => return Ok(class),
                None => (!letter.is_ascii_alphanumeric()).then_some(letter.into()),
            },
        };
        code.map_or_else(|| self.fail("Illegal/unsupported escape sequence", -1), |code| Ok(self.range(code, code)))
    }

    /// `[^a-z&&[^q]]`, from after the bracket.
    fn class(&mut self) -> Parse<Class> {
        let is_negated = self.eat("^");
        let (mut operands, mut members) = (Vec::new(), Vec::new());
        while self.peek() != Some(']') || members.is_empty() && operands.is_empty() {
            if self.eat("&&") {
                operands.push(Class::Union(std::mem::take(&mut members)));
                continue;
            }
            let member = self.class_member()?;
            let is_range = self.peek() == Some('-') && !matches!(self.chars.get(self.at + 1), Some(']' | '['));
            members.push(match member {
                Class::Range(first, ..) if is_range && self.eat("-") => match self.class_member()? {
                    Class::Range(last, ..) if first <= last => self.range(first, last),
                    _ => return self.fail("Illegal character range", -1),
                },
                member => member,
            });
        }
        self.at += 1;
        operands.push(Class::Union(members));
        Ok(Class::Intersection(operands).negated_if(is_negated))
    }

    fn class_member(&mut self) -> Parse<Class> {
        match self.next() {
            None => self.fail("Unclosed character class", -1),
            Some('[') => self.nested(Parser::class),
            Some('\\') => self.escaped_class(),
            Some(char) => Ok(self.range(char.into(), char.into())),
        }
    }
}
