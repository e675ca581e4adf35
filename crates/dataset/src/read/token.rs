//! Cuts text into numbers, blanks and words, and records what stood between them.

use smallvec::SmallVec;

/// What separates a token from the one before. Where several marks do, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Tab,
    Comma,
    Semicolon,
    Bar,
    Slash,
    Bracket,
    /// `:`, `=` or an arrow, none of which stands inside a board.
    Colon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number(u32),
    /// A mark for the blank, such as `x`.
    Blank,
    /// An empty cell: the blank, or only a separator too many.
    Empty,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    /// The column that a spreadsheet would show it in, from 0.
    pub field: u16,
    pub start: u32,
    pub end: u32,
}

impl Token {
    /// The tile that it would be. The blank is 0.
    pub fn tile(&self) -> Option<u32> {
        match self.kind {
            Kind::Number(value) => Some(value),
            Kind::Blank | Kind::Empty => Some(0),
            Kind::Word => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kind == Kind::Empty
    }

    /// Whether it is a word of one letter, as hexadecimal tiles and slips of the hand are.
    pub fn is_letter(&self) -> bool {
        self.is_word() && self.end - self.start == 1
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }
}

/// Full-width and typographic forms as their ASCII twins.
pub fn fold(c: char) -> char {
    match c {
        '\0'..='\x7f' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' | '،' => ',',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '–' | '—' | '−' => '-',
        '×' => 'x',
        '·' | '•' | '□' | '■' | '█' | '␣' => '_',
        '│' | '┃' | '║' | '¦' => '|',
        '【' | '⟨' => '[',
        '】' | '⟩' => ']',
        '→' | '⇒' => ':',
        '\u{2500}'..='\u{257f}' | '\u{200b}' | '\u{feff}' => ' ',
        _ => c,
    }
}

pub fn is_blank_mark(c: char) -> bool {
    matches!(fold(c), 'x' | 'X' | '_' | '-' | '.' | '*' | '?' | 'b' | 'B')
}

fn classify(word: &str) -> Kind {
    const BLANKS: [&str; 8] = ["-1", "e", "none", "null", "nil", "nan", "blank", "empty"];
    let push_digit =
        |value: u32, c| Some(value.saturating_mul(10).saturating_add(fold(c).to_digit(10)?));
    if let Some(value) = word.chars().try_fold(0, push_digit) {
        return Kind::Number(value);
    }
    let marks = word.len() <= 6 && word.chars().count() <= 3 && word.chars().all(is_blank_mark);
    if marks && !word.starts_with("..") || BLANKS.iter().any(|name| name.eq_ignore_ascii_case(word))
    {
        return Kind::Blank;
    }
    // Spreadsheets and NumPy write 12 as `12.0`, `12.` or `1.2E+01`.
    match word.parse::<f64>() {
        Ok(value) if value.fract() == 0.0 && word.starts_with(|c: char| c.is_ascii_digit()) => {
            Kind::Number(value as u32)
        }
        _ => Kind::Word,
    }
}

/// The last thing that the lexer met, white space aside.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Start,
    Open,
    Quote(char),
    Separator(char),
    Other,
}

pub struct Lexer<'a> {
    text: &'a str,
    tokens: SmallVec<[Token; 16]>,
    gap: Gap,
    last: Last,
    field: u16,
    depth: u32,
    quote: Option<char>,
}

impl<'a> Lexer<'a> {
    pub fn run(text: &'a str) -> SmallVec<[Token; 16]> {
        let tokens = SmallVec::new();
        let gap = Gap::Space;
        let last = Last::Start;
        let mut lexer = Self { text, tokens, gap, last, field: 0, depth: 0, quote: None };
        let mut word = None;
        let mut previous = ' ';
        for (at, c) in text.char_indices() {
            let c = match fold(c) {
                '-' if text[at..].starts_with("->") => ':',
                '>' if previous == ':' => ':',
                '=' => ':',
                c => c,
            };
            if c.is_ascii_digit() || !ends_word(c) {
                word.get_or_insert(at);
            } else {
                word.take().into_iter().for_each(|start| lexer.word(start, at));
                lexer.mark(c, at);
            }
            previous = c;
        }
        match (word, lexer.last) {
            (Some(start), _) => lexer.word(start, text.len()),
            (None, Last::Separator(_)) => lexer.push(Kind::Empty, text.len(), text.len()),
            _ => {}
        }
        lexer.tokens
    }

    fn mark(&mut self, c: char, at: usize) {
        let gap = match c {
            ',' if self.quote == Some('"') => Gap::Space,
            ',' => Gap::Comma,
            '\t' => Gap::Tab,
            ';' => Gap::Semicolon,
            '|' | '&' => Gap::Bar,
            '/' | '\\' => Gap::Slash,
            '\n' if self.depth == 0 => Gap::Slash,
            '(' | '[' | '{' | '<' | ')' | ']' | '}' | '>' => Gap::Bracket,
            ':' => Gap::Colon,
            _ => Gap::Space,
        };
        match c {
            // A tab beside another separator, or inside brackets, only lines things up.
            '\t' if self.depth > 0 || matches!(self.last, Last::Separator(',' | ';' | '|')) => {}
            ',' | '\t' | ';' | '|' | '&' => {
                if [Last::Start, Last::Open, Last::Separator(c)].contains(&self.last) {
                    self.push(Kind::Empty, at, at);
                }
                if self.depth == 0 && self.quote.is_none() {
                    self.field = self.field.saturating_add(1);
                }
                let after_bracket = self.gap == Gap::Bracket;
                self.last = if after_bracket { Last::Other } else { Last::Separator(c) };
            }
            '(' | '[' | '{' | '<' => (self.depth, self.last) = (self.depth + 1, Last::Open),
            ')' | ']' | '}' | '>' => {
                if self.last == Last::Open {
                    self.push(Kind::Empty, at, at);
                }
                self.depth = self.depth.saturating_sub(1);
                self.last = Last::Other;
            }
            '"' | '\'' if self.quote == Some(c) => {
                if self.last == Last::Quote(c) {
                    self.push(Kind::Empty, at, at);
                }
                self.quote = None;
                self.last = Last::Other;
            }
            // An apostrophe inside a word opens nothing.
            '\'' if self.text[..at].ends_with(char::is_alphanumeric) => {}
            '"' | '\'' if self.quote.is_none() => {
                (self.quote, self.last) = (Some(c), Last::Quote(c))
            }
            _ => {}
        }
        self.gap = self.gap.max(gap);
    }

    fn word(&mut self, mut start: usize, end: usize) {
        let word = &self.text[start..end];
        // Dashes between small numbers separate tiles. A date has two, and a year or a padded month.
        let dashes = if word.len() > 4 { word.matches('-').count() } else { 0 };
        let small = |part: &str| {
            let padded = dashes == 2 && part.len() > 1 && part.starts_with('0');
            (1..=3).contains(&part.len()) && !padded && classify(part) != Kind::Word
        };
        let separates = dashes >= 2 && word.split('-').all(small);
        for part in word.splitn(if separates { usize::MAX } else { 1 }, '-') {
            self.push(classify(part), start, start + part.len());
            start += part.len() + 1;
        }
    }

    fn push(&mut self, kind: Kind, start: usize, end: usize) {
        let gap = self.gap;
        let field = self.field;
        self.tokens.push(Token { kind, gap, field, start: start as u32, end: end as u32 });
        self.gap = Gap::Space;
        self.last = Last::Other;
    }
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c.is_control() || ",;|&/\\()[]{}<>:=\"'`".contains(c)
}
