//! Programs to check and race: the sample solutions, with edits. They are compiled once, as the
//! modules of one program, and a file in its folder says which to run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use tempfile::TempDir;

use crate::{Finished, run_in, tests};

/// Each piece of a sample's text, and what replaces it. [`FIRST`] stands for the start of `main`.
type Edits = &'static [(&'static str, &'static str)];

const FIRST: &str = "let mut input = String::new();";
const HEIGHT: &str = "let height: usize = tokens.next().unwrap().parse().unwrap();";
const WIDTH: &str = "let width: usize = tokens.next().unwrap().parse().unwrap();";
const SIDES_SWAPPED: Edits = &[(HEIGHT, "@"), (WIDTH, HEIGHT), ("@", WIDTH)];
const FIRST_IN_FIRST_OUT: Edits =
    &[("push_front", "push_back"), ("cost < costs[ny][nx]", "costs[ny][nx] == INFINITY")];
const RIGHT_AND_DOWN: Edits = &[("MOVES.iter()", "MOVES[..2].iter()")];

const CHILDREN: &str = r#"#[cfg(unix)] { use std::os::unix::process::CommandExt;
        use std::process::{Command, Stdio};
        if std::env::args().len() > 1 { return std::thread::sleep(std::time::Duration::from_secs(100)); }
        for (leaves_group, holds_output) in [(false, true), (true, true), (true, false)] {
            let lock = std::fs::File::open("one").unwrap();
            lock.lock_shared().unwrap();
            let mut child = Command::new("./solution");
            if leaves_group { child.process_group(0); }
            if !holds_output { child.stdout(Stdio::null()).stderr(Stdio::null()); }
            child.arg("child").stdin(lock).spawn().unwrap();
        } }"#;

/// Floods the floor, on a stack that holds a few thousand calls.
const RECURSION: &str = "
    fn flood(rows: &mut [Vec<u8>], x: usize, y: usize) {
        if rows.get(y).and_then(|row| row.get(x)) == Some(&b'0') {
            rows[y][x] = 0;
            for (across, down) in MOVES {
                flood(rows, (x as i32 + across) as usize, (y as i32 + down) as usize);
            }
        }
    }
    let mut copy: Vec<_> = rows.iter().map(|row| row.to_vec()).collect();
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    thread.spawn(move || flood(&mut copy, 0, 0)).unwrap().join().unwrap();
    let mut deque";

const PROGRAMS: &[(&str, &str, Edits)] = &[
    ("algospot", "right", &[]),
    ("algospot", "no line end", &[("println!", "print!")]),
    ("algospot", "first in first out", FIRST_IN_FIRST_OUT),
    ("algospot", "right and down", RIGHT_AND_DOWN),
    ("algospot", "sides swapped", SIDES_SWAPPED),
    ("algospot", "infinity 100", &[("u32::MAX", "100")]),
    ("algospot", "short array", &[("width]; height]", "width]; 99]")]),
    ("algospot", "deep recursion", &[("let mut deque", RECURSION)]),
    ("algospot", "reads a file", &[("io::stdin()", r#"fs::File::open("input.txt").unwrap()"#)]),
    ("algospot", "stray output", &[(FIRST, r#"print!("1");"#)]),
    ("algospot", "byte-order mark", &[(FIRST, r#"print!("\u{feff}");"#)]),
    ("algospot", "200 MB", &[(FIRST, "std::hint::black_box(vec![1_u8; 200 << 20]);")]),
    (
        "algospot",
        "long crash",
        &[(
            FIRST,
            r#"eprintln!("first words\n{}\n\x1b[2J last words", "x\n".repeat(1 << 21)); std::process::exit(7);"#,
        )],
    ),
    ("algospot", "314 MB", &[(FIRST, "std::hint::black_box(vec![1_u8; 314 << 20]);")]),
    (
        "algospot",
        "hoards",
        &[(
            FIRST,
            "let _all = std::hint::black_box(vec![1_u8; 80 << 20]); loop { std::thread::park(); }",
        )],
    ),
    (
        "algospot",
        "40 MB of stack",
        &[(
            FIRST,
            "fn down(depth: u32) { let page = [0_u8; 4096]; if depth > 0 { down(depth - 1); } std::hint::black_box(&page); } down(10_000);",
        )],
    ),
    (
        "algospot",
        "sleeps",
        &[(FIRST, "std::thread::sleep(std::time::Duration::from_millis(400));")],
    ),
    ("algospot", "spins", &[(FIRST, "loop { std::hint::spin_loop(); }")]),
    ("algospot", "hang", &[(FIRST, "loop { std::thread::park(); }")]),
    ("algospot", "flood", &[(FIRST, r#"loop { print!("{:9999}", 0); }"#)]),
    ("algospot", "children", &[(FIRST, CHILDREN)]),
    // It says that it runs, and goes on once it is told to.
    (
        "algospot",
        "waits",
        &[(
            FIRST,
            r#"std::fs::write("id", format!("{}\n", std::process::id())).unwrap();
        while std::fs::metadata("go").is_err() { std::thread::sleep(std::time::Duration::from_millis(5)); }"#,
        )],
    ),
    ("jailbreak", "right", &[]),
    ("jailbreak", "blank lines", &[(r#"println!("{}""#, r#"print!("{}\r\n\r\n""#)]),
    ("jailbreak", "line end first", &[(r#"println!("{}""#, r#"print!("\n{}""#)]),
    ("jailbreak", "door paid thrice", &[("{ 2 } else { 0 }", "{ 0 } else { 0 }")]),
    ("jailbreak", "first in first out", FIRST_IN_FIRST_OUT),
    (
        "jailbreak",
        "sum wraps",
        &[("!legs.contains(&INFINITY)", "map[y][x] != b'*'"), ("i32::MAX", "1_000_000_000")],
    ),
    ("jailbreak", "each alone", &[("    best\n", "    first[0][0] + second[0][0]\n")]),
    ("jailbreak", "sides swapped", SIDES_SWAPPED),
    ("jailbreak", "right and down", RIGHT_AND_DOWN),
    (
        "jailbreak",
        "left over",
        &[
            ("for _ in 0..cases {", "let mut best = INFINITY; for _ in 0..cases {"),
            ("answer(&mut tokens));", "{ best = best.min(answer(&mut tokens)); best });"),
        ],
    ),
    ("jailbreak", "infinity 100", &[("i32::MAX", "100")]),
    ("jailbreak", "infinity 1000", &[("i32::MAX", "1_000")]),
    ("jailbreak", "short array", &[("map[0].len()]; map.len()]", "map[0].len()]; 101]")]),
    ("square", "right", &[]),
    ("square", "free start", &[("Reverse(cells[0][0])", "Reverse(0)")]),
    ("square", "right and down", RIGHT_AND_DOWN),
    ("square", "bare answers", &[("Problem {case}: ", "")]),
    (
        "square",
        "left over",
        &[
            ("for case in", "let mut best = INFINITY; for case in"),
            ("solve(&cells));", "{ best = best.min(solve(&cells)); best });"),
        ],
    ),
];

static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let (mut source, mut arms) = (String::new(), String::new());
    for (number, (format, _, edits)) in PROGRAMS.iter().enumerate() {
        let mut text =
            fs::read_to_string(tests().join(format!("../../../samples/{format}.rs"))).unwrap();
        assert!(text.lines().count() < 100);
        for &(old, new) in *edits {
            assert!(text.contains(old), "{old}");
            text = text.replace(old, &format!("{new}{}", if old == FIRST { FIRST } else { "" }));
        }
        source += &format!("mod m{number} {{\n{}}}\n", text.replace("fn main", "pub fn main"));
        arms += &format!("\"{number}\" => m{number}::main(),");
    }
    source += &format!(
        r#"fn main() {{ match &*std::fs::read_to_string(std::path::Path::new(&std::env::args().next().unwrap()).with_file_name("switch")).unwrap() {{ {arms} _ => panic!() }} }}"#
    );
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::write(folder.join("solutions.rs"), source).unwrap();
    let rustc = Command::new("rustc")
        .args(["--edition=2021", "-Copt-level=1", "solutions.rs"])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(rustc.status.success(), "{}", String::from_utf8_lossy(&rustc.stderr));
    folder.join("solutions").with_extension(std::env::consts::EXE_EXTENSION)
});

/// A folder that holds a program called `solution`.
pub(crate) struct Solution {
    pub(crate) folder: TempDir,
    format: &'static str,
}

impl Solution {
    pub(crate) fn new(format: &'static str, name: &str) -> Self {
        let number = PROGRAMS.iter().position(|it| (it.0, it.1) == (format, name)).expect(name);
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let path = folder.path().join("solution").with_extension(std::env::consts::EXE_EXTENSION);
        fs::hard_link(&*BINARY, path).unwrap();
        fs::write(folder.path().join("switch"), number.to_string()).unwrap();
        Self { folder, format }
    }

    pub(crate) fn run(&self, arguments: &str, input: &str) -> Finished {
        run_in(self.folder.path(), arguments, input)
    }

    pub(crate) fn check(&self, flags: &str) -> Finished {
        self.run(&format!("check --format {} {flags} -- ./solution", self.format), "")
    }

    pub(crate) fn format(&self) -> gridbreak::Format {
        self.format.parse().unwrap()
    }
}
