//! Places in a text: byte spans for the engine, lines and columns for people.

/// The bytes `start..end` of a file's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    pub fn empty(at: u32) -> Span {
        Span { start: at, end: at }
    }

    /// The smallest span that covers both.
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// Includes the end, where a cursor still touches the text.
    pub fn contains(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn slice(self, text: &str) -> &str {
        &text[self.start as usize..self.end as usize]
    }
}

/// Both count from 1; the column counts UTF-16 units, as kotlinc and browsers do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Where each line of a text starts. LF, CRLF and a lone CR all end a line.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> LineIndex {
        let (mut starts, mut rest) = (vec![0], text.as_bytes());
        while let [byte, after @ ..] = rest {
            rest = after;
            if *byte == b'\n' || *byte == b'\r' && !matches!(rest, [b'\n', ..]) {
                starts.push((text.len() - rest.len()) as u32);
            }
        }
        LineIndex { starts }
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// `text` is the one that was indexed.
    pub fn position(&self, text: &str, offset: u32) -> Position {
        let line = self.line(offset);
        let before = &text[self.starts[line as usize - 1] as usize..text.floor_char_boundary(offset as usize)];
        Position { line, column: before.encode_utf16().count() as u32 + 1 }
    }
}
