//! What `check` prints.

use std::fmt::Write;
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow};
use gridbreak::Auto;
use gridbreak_draw::Scene;
use gridbreak_judge::{Failure, Fault, Limits, MB, Passed, Problem, Program, Test};
use serde_json::json;

/// The most that is shown of what a program printed.
const MOST_LINES: usize = 12;
const MOST_COLUMNS: usize = 200;
/// A wider drawing leaves out the spaces between its cells.
const DRAWING_COLUMNS: usize = 80;

/// What was tried, and the time of the largest input beside that of `ours`.
pub(super) fn of_success(
    problem: Problem,
    passes: &[(Test, Passed)],
    ours: &Program,
    as_json: bool,
) -> Result<String> {
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for (test, _) in passes {
        match kinds.iter_mut().find(|(kind, _)| *kind == test.kind()) {
            Some((_, cases)) => *cases += test.cases().len(),
            None => kinds.push((test.kind(), test.cases().len())),
        }
    }
    let cases: usize = kinds.iter().map(|(_, cases)| cases).sum();
    let (input, largest) = passes
        .iter()
        .max_by_key(|(test, _)| test.text().len())
        .ok_or(anyhow!("there are no cases"))?;
    let own = ours
        .judge(input)?
        .map_err(|failure| anyhow!("gridbreak itself failed: {}", failure.fault))?;
    let peak = passes.iter().filter_map(|(_, pass)| pass.peak_memory).max();
    let slowest = passes.iter().map(|(_, pass)| pass.processor_time).max().unwrap_or_default();
    let doubts = doubts(problem.limits(), slowest, peak);
    if as_json {
        let [yours, ours, slowest] =
            [largest.time, own.time, slowest].map(|time| time.as_secs_f64());
        let object = json!({
            "verdict": "ok", "warnings": doubts, "cases": cases, "runs": passes.len(),
            "seconds": yours, "our_seconds": ours, "cpu_seconds": slowest, "peak_memory_bytes": peak,
        });
        return Ok(format!("{object}\n"));
    }
    let verdict = match doubts.join(", and ") {
        doubts if doubts.is_empty() => "No fault found".into(),
        doubts => format!("Every answer is right, but the judge may refuse it: {doubts}"),
    };
    let mut text = format!("{verdict}. Cases: {cases}. Runs of the program: {}.\n", passes.len());
    for (kind, cases) in kinds {
        writeln!(text, "  {cases:5}  {kind}")?;
    }
    let [yours, ours] = [largest.time, own.time].map(milliseconds);
    writeln!(
        text,
        "The largest input took {yours}, and gridbreak takes {ours}. Both times include starting up."
    )?;
    if let Some(peak) = peak {
        // The system counts the memory of this process into that of its child, so a small figure is a bound.
        let bound = if own.peak_memory.is_some_and(|ours| peak <= ours + ours / 4) {
            "at most "
        } else {
            ""
        };
        writeln!(text, "Its peak memory was {bound}{} MB.", peak.div_ceil(MB))?;
    }
    Ok(text)
}

/// Where a program's `slowest` run or its `peak` of memory is above what the judge states.
fn doubts(Limits { time, memory }: Limits, slowest: Duration, peak: Option<u64>) -> Vec<String> {
    let too_large = peak.filter(|&peak| peak > memory).map(|peak| {
        format!(
            "it took {} MB of memory, above the judge's limit of {} MB",
            peak.div_ceil(MB),
            memory / MB
        )
    });
    let too_slow = (slowest > time).then(|| {
        format!(
            "a run took {slowest:.2?} of processor time, above the judge's time limit of {time:?}"
        )
    });
    too_large.into_iter().chain(too_slow).collect()
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", 1e3 * time.as_secs_f64())
}

/// The input, both answers, and a drawing of the right one.
pub(super) fn of_failure(failure: &Failure, as_json: bool) -> Result<String> {
    let Failure { test, fault, output, errors, is_fully_shrunk, .. } = failure;
    let expected = test.expected();
    if as_json {
        let verdict = match fault {
            Fault::Crash(_) => "crash",
            Fault::Timeout(_) | Fault::Waits(_) => "timeout",
            Fault::Memory { .. } => "memory",
            Fault::Wrong | Fault::Flood => "wrong",
        };
        let object = json!({
            "verdict": verdict, "detail": fault.to_string(),
            "input": test.text(), "expected": expected, "got": output, "stderr": errors, "hint": failure.hint(),
        });
        return Ok(format!("{object}\n"));
    }
    let mut text =
        format!("Failed: {fault}\n\nInput:\n{}\nExpected:\n{expected}\nGot:\n", test.text());
    text += &shown(output, 0);
    if !errors.trim().is_empty() {
        write!(text, "\nIts standard error:\n{}", shown(errors, MOST_LINES / 2))?;
    }
    if let Some(hint) = failure.hint() {
        writeln!(text, "\n{hint}")?;
    }
    match (test.cases().len(), is_fully_shrunk) {
        (_, false) => {
            text += "\nThe time for shrinking ran out, so a smaller input may fail too.\n"
        }
        (1, _) => {}
        (cases, _) => {
            let cases = if cases == 2 { "two".to_owned() } else { cases.to_string() };
            write!(text, "\nThe fault needs {cases} cases in a row")?;
            text += if matches!(fault, Fault::Timeout(_) | Fault::Memory { .. }) {
                ".\n"
            } else {
                ": look for state that is left over from the case before.\n"
            };
        }
    }
    let mut drawing = Vec::new();
    let case = &test.cases()[failure.case()];
    Scene::answer(case, case.plan(&mut Auto::new())?.as_ref())
        .write_text(&mut drawing, DRAWING_COLUMNS)?;
    write!(
        text,
        "\nThe right answer to case {}:\n{}",
        failure.case() + 1,
        strip_str(&String::from_utf8(drawing)?)
    )?;
    Ok(text)
}

/// A few lines of a program's `text`, of which this many are its `last`. Whatever is invisible, or
/// could act on a terminal, is written as an escape.
fn shown(text: &str, last: usize) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.is_empty() {
        return "(nothing)\n".into();
    }
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES - last..lines.len() - last, ["…"]);
    }
    let visible = |symbol: char| match symbol {
        '\t' => "    ".into(),
        '"' | '\'' | '\\' => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    };
    let line = |line: &str| {
        let end = if line.chars().count() > MOST_COLUMNS { "…\n" } else { "\n" };
        line.chars().take(MOST_COLUMNS).map(visible).collect::<String>() + end
    };
    lines.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gridbreak_judge::Problem;

    #[test]
    fn a_run_above_the_judges_time_is_a_doubt() {
        let doubts =
            |time| super::doubts(Problem::Square.limits(), Duration::from_millis(time), None);
        assert!(doubts(900).is_empty());
        assert!(doubts(1_400).concat().contains("1.40s of processor time, above the judge's"));
    }
}
