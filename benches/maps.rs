//! Our generated maps beside real ones, against each rival on its own. Nothing is recorded. Opt-in:
//! `cargo bench --bench maps -- FILE...`, with the absolute paths of Moving AI maps.

fn main() -> anyhow::Result<()> {
    let files = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    print!("{}", gridbreak_benches::maps::table(&Vec::from_iter(files.map(Into::into)))?);
    Ok(())
}
