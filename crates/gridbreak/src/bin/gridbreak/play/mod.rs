//! `play`: a page on which the variants search side by side.
//!
//! The page, in `page/src`, only draws. It sends its grid here as a `board`, and `api.rs` answers with what the real
//! solvers did. `server.rs` is the HTTP around that.

mod api;
mod board;
mod server;
mod trace;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use gridbreak::{ReadOptions, SimdLevel};

use crate::input::InputFile;
use crate::output::{self, CommandResult, tell};
use api::Api;
use board::Board;

/// Watch the variants search, side by side, in a browser
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridbreak play samples/prison.txt")]
pub(crate) struct Args {
    /// The input to open, of up to 128x128; - means standard input [default: a generated grid]
    file: Option<PathBuf>,
    /// Which case of the file to open, from 1
    #[arg(long, value_name = "K", default_value = "1", requires = "file")]
    case: NonZeroUsize,
    /// The port on the loopback address; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the page's URL, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> CommandResult {
        let api = Api { given: self.given_board()?, simd };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            anyhow!(
                "cannot serve on port {}: {error}; choose another with --port, or leave that out",
                self.port
            )
        })?;
        let url = format!("http://{}/", listener.local_addr()?);
        output::print(|out| writeln!(out, "Serving {url}\nPress Ctrl-C to stop."))?;
        if cfg!(debug_assertions) {
            tell(
                "warning: this build is unoptimised, so its times say little; build with --release",
            );
        }
        if !self.no_open && open::that_detached(&url).is_err() {
            tell("note: no browser could be opened, so open that URL yourself");
        }
        server::serve(listener, api).context("the server failed")?;
        Ok(output::status(true))
    }

    fn given_board(&self) -> Result<Option<Board>> {
        let Some(path) = &self.file else { return Ok(None) };
        let input = InputFile::new(Some(path));
        let cases =
            input.open(ReadOptions::new())?.map(|case| case.map_err(|error| input.locate(error)));
        let (case, _) = board::pick(cases, self.case)?;
        Board::of(&case).with_context(|| input.to_string()).map(Some)
    }
}
