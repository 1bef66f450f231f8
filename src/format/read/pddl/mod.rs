//! PDDL problems of Sokoban, read from their facts. A comment that draws the board is not trusted.

mod problem;

use problem::{Problem, Section};

use super::error::ReadError;
use super::parser::{Board, Moves, Parser};
use super::text::Text;
use crate::format::Record;
use crate::format::pddl::{TITLE, plan};
use crate::level::Id;

/// No problem comes near these.
const DEEPEST: usize = 32;
const LONGEST_WORD: usize = 200;
const MOST_ARGUMENTS: usize = 8;

pub(super) struct Pddl<'a> {
    text: Text<'a>,
    title: String,
    has_problem: bool,
}

enum Token {
    Open,
    Close,
    /// In small letters.
    Word(String),
}

/// Whether `head` starts with a definition.
pub(super) fn starts(head: &str) -> bool {
    let start: String = plan::lines(head).flat_map(str::chars).filter(|it| !it.is_whitespace()).take(8).collect();
    start.eq_ignore_ascii_case("(define(")
}

impl<'a> Pddl<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, title: String::new(), has_problem: false }
    }

    fn refusal(&self, cause: impl ToString) -> ReadError {
        ReadError::at(self.text.line(), cause.to_string())
    }

    fn token(&mut self) -> Result<Option<Token>, ReadError> {
        let ends_word = |byte: u8| byte.is_ascii_whitespace() || b"();".contains(&byte);
        let mut word = Vec::new();
        while let Some(byte) = self.text.peek()?.filter(|&byte| word.is_empty() || !ends_word(byte)) {
            if byte == b';' {
                let comment = String::from_utf8_lossy(self.text.next_line()?.unwrap_or_default());
                comment.strip_prefix(TITLE).into_iter().for_each(|title| title.trim().clone_into(&mut self.title));
                continue;
            }
            self.text.next_byte()?;
            match byte {
                b'(' => return Ok(Some(Token::Open)),
                b')' => return Ok(Some(Token::Close)),
                _ if byte.is_ascii_whitespace() => {}
                _ if word.len() == LONGEST_WORD => return Err(self.refusal("a name in the PDDL is too long")),
                _ => word.push(byte.to_ascii_lowercase()),
            }
        }
        Ok((!word.is_empty()).then(|| Token::Word(String::from_utf8_lossy(&word).into_owned())))
    }

    /// Reads a definition from after its opening bracket. `None` if it is no problem's.
    fn definition(&mut self) -> Result<Option<Problem>, ReadError> {
        let (mut problem, mut section, mut depth) = (None::<Problem>, Section::Other, 1);
        // The words since the last bracket.
        let mut words = Vec::new();
        while depth > 0 {
            let token = self.token()?.ok_or_else(|| self.refusal("the PDDL ends before its brackets are closed"))?;
            let list = match token {
                Token::Word(word) => {
                    match problem.as_mut() {
                        _ if depth == 2 && word.starts_with(':') => section = Section::named(&word),
                        Some(problem) if section == Section::Objects => problem.add_object(word),
                        _ => words.extend((words.len() < MOST_ARGUMENTS).then_some(word)),
                    }
                    continue;
                }
                Token::Open if depth == DEEPEST => return Err(self.refusal("the PDDL has brackets too deep")),
                Token::Open => {
                    depth += 1;
                    std::mem::take(&mut words)
                }
                Token::Close => {
                    depth -= 1;
                    std::mem::take(&mut words)
                }
            };
            match (&list.iter().map(String::as_str).collect::<Vec<_>>()[..], &mut problem) {
                (["problem", name], None) if depth == 1 => problem = Some(Problem::new(name)),
                (list, Some(problem)) => problem.add(section, list).map_err(|cause| self.refusal(cause))?,
                _ => {}
            }
        }
        Ok(problem)
    }
}

impl Parser for Pddl<'_> {
    fn next(&mut self, record: &mut Record, _: &mut Vec<Moves>) -> Result<Option<Board>, ReadError> {
        loop {
            match self.token()? {
                None if self.has_problem => return Ok(None),
                None => return Err(ReadError::Content("this PDDL has no problem; a domain holds no level".into())),
                Some(Token::Open) => record.line = self.text.line(),
                Some(_) => return Err(self.refusal("text stands outside the PDDL's brackets")),
            }
            let Some(problem) = self.definition()? else { continue };
            record.title = std::mem::take(&mut self.title);
            if record.title.is_empty() && problem.name.parse::<Id>().is_err() {
                record.title.clone_from(&problem.name);
            }
            self.has_problem = true;
            self.text.progressed();
            return Ok(Some(problem.draft().map_or_else(Board::Broken, Board::Grid)));
        }
    }
}
