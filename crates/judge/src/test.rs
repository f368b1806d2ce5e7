use std::io::{self, Write};

use gridbreak_core::Case;
use gridbreak_formats::{write_algospot, write_jailbreak};

use crate::Problem;

/// One input that a judge could give, with its right answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    pub(crate) problem: Problem,
    kind: String,
    cases: Vec<Case>,
    answers: Vec<u32>,
    text: String,
}

impl Test {
    /// `None` unless there are cases, and the judge could give each.
    pub(crate) fn new(problem: Problem, kind: &str, cases: Vec<Case>) -> Option<Self> {
        let answers = cases.iter().map(|case| problem.answer(case).ok()).collect::<Option<_>>()?;
        let text = String::from_utf8(write(problem, &cases).ok()?).ok()?;
        (!cases.is_empty()).then(|| Self { problem, kind: kind.to_owned(), cases, answers, text })
    }

    /// What kind of cases it holds, such as `sealed pockets and doors`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its cases, of which there is at least one.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// The right answer to each case.
    pub fn answers(&self) -> &[u32] {
        &self.answers
    }

    /// What the program reads.
    pub fn text(&self) -> &str {
        &self.text
    }
}

fn write(problem: Problem, cases: &[Case]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if problem == Problem::Jailbreak {
        writeln!(text, "{}", cases.len())?;
    }
    for case in cases {
        match problem {
            Problem::Algospot => write_algospot(&mut text, case.grid())?,
            Problem::Jailbreak => write_jailbreak(&mut text, case.grid(), case.query().ends())?,
        }
    }
    Ok(text)
}
