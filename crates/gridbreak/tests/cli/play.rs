//! The server of `play`, and `show --animate`. `page/test` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use gridbreak::{Case, Query, Size, Solver, Variant};
use gridbreak_harness::Textbook;
use gridbreak_workloads::Workload;
use serde_json::{Value, json};

use crate::{BINARY, printed, run};

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut command = Command::new(BINARY);
        let mut process =
            command.args(["play", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { process, host: line.split('/').nth(2).unwrap().into() }
    }

    /// The status and the body of the reply to a request that has this `head`, with no blank line yet.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, question: &str, body: &Value) -> (u16, String) {
        let body = body.to_string();
        self.send(
            &format!("POST /api/{question} HTTP/1.1\nHost: HOST\nContent-Length: {}", body.len()),
            &body,
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn board(case: &Case) -> Value {
    let size = case.grid().size();
    json!({
        "problem": if matches!(case.query(), Query::Rescue { .. }) { "rescue" } else { "route" },
        "width": size.width(),
        "height": size.height(),
        "cells": case.grid().to_string().replace('\n', ""),
        "ends": case.query().ends().map(|end| [end.x, end.y]),
    })
}

#[test]
fn each_trace_has_the_visits_that_its_variant_counts() {
    let server = Server::start();
    for (workload, size) in
        Workload::STANDARD.iter().zip(["100x100", "9x70", "45x33", "2x2", "128x1"].iter().cycle())
    {
        let size: Size = size.parse().unwrap();
        let route = workload.routes(size, 5).next().unwrap();
        let rescue = workload.rescues(size, 5).unwrap().next().unwrap();
        let [from, to] = rescue.query().ends();
        let inner_route = Case::new(rescue.grid().clone(), Query::Route { from, to }).unwrap();
        for case in [route, rescue, inner_route] {
            let trace: Value = serde_json::from_str(&server.ask("trace", &board(&case)).1).unwrap();
            assert_eq!(trace["searches"].as_array().unwrap().len(), 6);
            for search in trace["searches"].as_array().unwrap() {
                let name = search["name"].as_str().unwrap();
                let solver: Box<dyn Solver> =
                    Variant::named(name).map_or(Box::new(Textbook), |it| it.solver());
                let mut counting = solver.metered(None).unwrap();
                let cost = case.solve(&mut *counting).unwrap();
                let visits: Vec<usize> = serde_json::from_value(search["visits"].clone()).unwrap();
                let found = (&search["cost"], visits.len() as u64);
                assert_eq!(
                    found,
                    (&json!(cost), counting.work().visits),
                    "{name} on {workload} at {size}"
                );

                let groups: Vec<Vec<usize>> =
                    serde_json::from_value(search["groups"].clone()).unwrap();
                let mut counts = vec![0; size.cells()];
                visits.iter().flat_map(|&group| &groups[group]).for_each(|&cell| counts[cell] += 1);
                let own = case.query().trace(&*solver, case.grid()).unwrap().counts;
                assert!(
                    size.points().map(|it| own.get(it).unwrap_or(0)).eq(counts),
                    "{name} on {workload}"
                );
            }
        }
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start();
    let port = server.host.split_once(':').unwrap().1;
    for (headers, status) in [
        ("\nHost: HOST", 200),
        ("\nHost: HOST\nOrigin: http://HOST", 200),
        (&format!("\nHost: localhost:{port}"), 200),
        ("", 403),
        (&format!("\nHost: other.example:{port}"), 403),
        ("\nHost: 127.0.0.1", 403),
        ("\nHost: HOST\nOrigin: null", 403),
        ("\nHost: HOST\nOrigin: http://127.0.0.1:1", 403),
        ("\nHost: HOST\nOrigin: http://HOST.other.example", 403),
    ] {
        for line in ["GET /", "POST /api/start"] {
            assert_eq!(
                server.send(&format!("{line} HTTP/1.1{headers}"), "").0,
                status,
                "{headers}"
            );
        }
    }
    for path in ["/Cargo.toml", "/../Cargo.toml", "/api/start"] {
        assert_eq!(server.send(&format!("GET {path} HTTP/1.1\nHost: HOST"), "").0, 404);
    }
}

#[test]
fn bad_questions_are_refused_and_it_serves_on() {
    let server = Server::start();
    let huge = "POST /api/read HTTP/1.1\nHost: HOST\nContent-Length: 1000000000000000";
    assert_eq!(server.send(huge, "").0, 413);
    let good = json!({"problem": "rescue", "width": 2, "height": 1, "cells": "..", "ends": [[0, 0], [1, 0]]});
    for (key, value) in [
        ("width", json!(129)),
        ("height", json!(u64::MAX)),
        ("height", json!(0)),
        ("cells", json!("...")),
        ("cells", json!("é")),
        ("ends", json!([[0, 0], [0, 0]])),
        ("ends", json!([[0, 0], [2, 0]])),
        ("problem", json!(null)),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        assert_eq!(
            ["trace", "race"].map(|question| server.ask(question, &bad).0),
            [400; 2],
            "{bad}"
        );
    }
    let recipe =
        json!({"problem": "route", "workload": "costs-9", "width": 9, "height": 9, "seed": 1});
    assert_eq!((server.ask("generate", &recipe).0, server.ask("trace", &good).0), (400, 200));
}

#[test]
fn a_port_in_use_or_a_bad_file_ends_it_at_once() {
    let server = Server::start();
    let port = server.host.split_once(':').unwrap().1;
    for (flags, input, cause) in [
        (format!("--port {port}"), String::new(), port),
        ("-".into(), "2 2\n01\n0x\n".into(), "stdin:3:2"),
        ("- --case 2".into(), "2 1\n00\n".into(), "no case 2"),
        ("-".into(), printed("gen --size 129x2", ""), "128x128"),
    ] {
        let run = run(&format!("play --no-open {flags}"), input);
        assert!(run.code == Some(1) && run.err.contains(cause) && run.out.is_empty(), "{run:?}");
    }
}

#[test]
fn the_animation_loops_with_no_script_and_stays_small() {
    for flags in ["--size 64x64", "--size 30x9 --workload maze --format jailbreak"] {
        let svg = printed("show --visits --animate --svg -", printed(&format!("gen {flags}"), ""));
        assert!(svg.contains("indefinite") && !svg.contains("<script") && !svg.contains("NaN"));
        assert!(
            svg.contains(">textbook<") && svg.contains(">sweep<") && svg.len() < 300_000,
            "{}",
            svg.len()
        );
    }
    assert!(
        run("show --visits --animate --svg -", printed("gen --size 200x200", ""))
            .err
            .contains("limit")
    );
    assert_eq!(run("show --visits --animate", "..\n").code, Some(2));
}
