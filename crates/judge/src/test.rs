use std::io::{self, Write};

use gridbreak_core::{Case, Cell, Grid, Query, Size};
use gridbreak_formats::{write_algospot, write_jailbreak, write_square};

use crate::{Illegal, Problem};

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
        let charged = |case: Case| case.charge_start(problem == Problem::Square);
        let cases: Vec<_> = cases.into_iter().map(charged).collect();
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

    /// What a right program prints.
    pub fn expected(&self) -> String {
        let line = |(number, answer)| match self.problem {
            Problem::Square => format!("Problem {number}: {answer}\n"),
            _ => format!("{answer}\n"),
        };
        (1..).zip(&self.answers).map(line).collect()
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
            Problem::Square => write_square(&mut text, case.grid())?,
        }
    }
    if problem == Problem::Square {
        writeln!(text, "0")?;
    }
    Ok(text)
}

impl Problem {
    /// `cases` in as few inputs as the judge's limit allows, each of this `kind`.
    ///
    /// # Errors
    /// If the judge could not give one of the cases.
    pub fn tests_of(self, kind: &str, cases: &[Case]) -> Result<Vec<Test>, Illegal> {
        for (number, case) in (1..).zip(cases) {
            self.answer(case).map_err(|why| Illegal(number, why))?;
        }
        Ok(cases
            .chunks(self.most_cases())
            .filter_map(|cases| Test::new(self, kind, cases.to_vec()))
            .collect())
    }

    /// The smallest input there is, on which a program does little but start.
    pub fn smallest_test(self) -> Test {
        let side = self.shortest_side();
        let size = Size::new(side, side).expect("the size is within the limits");
        let query = Query::corner_to_corner(size);
        let query =
            if self == Self::Jailbreak { Query::Rescue { prisoners: query.ends() } } else { query };
        Case::new(Grid::filled(size, Cell::Floor), query)
            .ok()
            .and_then(|case| Test::new(self, "start-up", vec![case]))
            .expect("open floor is a legal case")
    }
}
