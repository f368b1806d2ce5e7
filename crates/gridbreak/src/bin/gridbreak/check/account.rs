//! What `check` prints.

use std::fmt::Write;
use std::time::Duration;

use anstream::adapter::strip_str;
use anyhow::{Result, anyhow};
use gridbreak::Auto;
use gridbreak_draw::Scene;
use gridbreak_judge::{Failure, Fault, Pass, Program};
use gridbreak_report::plain;
use serde_json::json;

/// The most that is shown of what a program printed.
const MOST_LINES: usize = 12;
const MOST_COLUMNS: usize = 200;
/// A wider drawing leaves out the spaces between its cells.
const DRAWING_COLUMNS: usize = 80;

/// What was tried, and the time of the largest input beside that of `ours`.
pub(super) fn of_success(passes: &[Pass], ours: &Program, as_json: bool) -> Result<String> {
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for Pass { test, .. } in passes {
        match kinds.iter_mut().find(|(kind, _)| *kind == test.kind()) {
            Some((_, cases)) => *cases += test.cases().len(),
            None => kinds.push((test.kind(), test.cases().len())),
        }
    }
    let cases: usize = kinds.iter().map(|(_, cases)| cases).sum();
    let largest = passes
        .iter()
        .max_by_key(|pass| pass.test.text().len())
        .ok_or(anyhow!("there are no cases"))?;
    let our_time = ours
        .judge(&largest.test)?
        .map_err(|failure| anyhow!("gridbreak itself failed: {}", failure.fault))?;
    if as_json {
        let [yours, ours] = [largest.time, our_time].map(|time| time.as_secs_f64());
        let object = json!({"verdict": "ok", "cases": cases, "runs": passes.len(), "seconds": yours, "our_seconds": ours});
        return Ok(format!("{object}\n"));
    }
    let mut text =
        format!("No fault found. Cases: {cases}. Runs of the program: {}.\n", passes.len());
    for (kind, cases) in kinds {
        writeln!(text, "  {cases:5}  {kind}")?;
    }
    let [yours, ours] = [largest.time, our_time].map(milliseconds);
    writeln!(
        text,
        "The largest input took {yours}, and gridbreak takes {ours}. Both times include starting up."
    )?;
    Ok(text)
}

fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", 1e3 * time.as_secs_f64())
}

/// The input, both answers, and a drawing of the right one.
pub(super) fn of_failure(failure: &Failure, as_json: bool) -> Result<String> {
    let Failure { test, fault, output, errors, is_fully_shrunk, .. } = failure;
    let expected: String = test.answers().iter().map(|answer| format!("{answer}\n")).collect();
    if as_json {
        let verdict = match fault {
            Fault::Crash(_) => "crash",
            Fault::Timeout(_) => "timeout",
            _ => "wrong",
        };
        let object = json!({
            "verdict": verdict, "detail": fault.to_string(),
            "input": test.text(), "expected": expected, "got": output, "stderr": errors,
        });
        return Ok(format!("{object}\n"));
    }
    let mut text =
        format!("Failed: {fault}\n\nInput:\n{}\nExpected:\n{expected}\nGot:\n", test.text());
    text += &shown(output.lines().collect(), false);
    if !errors.trim().is_empty() {
        write!(
            text,
            "\nThe end of its standard error:\n{}",
            shown(errors.lines().collect(), true)
        )?;
    }
    match (test.cases().len(), is_fully_shrunk) {
        (_, false) => {
            text += "\nThe time for shrinking ran out, so a smaller input may fail too.\n"
        }
        (1, _) => {}
        (cases, _) => {
            let cases = if cases == 2 { "two".to_owned() } else { cases.to_string() };
            write!(text, "\nThe fault needs {cases} cases in a row")?;
            text += if matches!(fault, Fault::Timeout(_)) {
                ".\n"
            } else {
                ": look for state that is left over from the case before.\n"
            };
        }
    }
    let mut drawing = Vec::new();
    Scene::answer(&test.cases()[failure.case()], &mut Auto::new())
        .write_text(&mut drawing, DRAWING_COLUMNS)?;
    write!(
        text,
        "\nThe right answer to case {}:\n{}",
        failure.case() + 1,
        strip_str(&String::from_utf8(drawing)?)
    )?;
    Ok(text)
}

/// The first few of a program's `lines`, or the last few, as text that cannot act on a terminal.
fn shown(lines: Vec<&str>, from_end: bool) -> String {
    if lines.is_empty() {
        return "(nothing)\n".into();
    }
    let left_out = lines.len().saturating_sub(MOST_LINES);
    let line = |line: &&str| {
        let start: String = line.chars().take(MOST_COLUMNS).collect();
        plain(&start.replace('\t', "    ")) + if start.len() < line.len() { "…\n" } else { "\n" }
    };
    let kept: String =
        lines.iter().skip(if from_end { left_out } else { 0 }).take(MOST_LINES).map(line).collect();
    let dots = if left_out > 0 { "…\n" } else { "" };
    if from_end { dots.to_owned() + &kept } else { kept + dots }
}
