//! The command of `--program`, which no shell sees.

use std::path::Path;

/// The words of a command.
#[derive(Clone, Debug)]
pub(super) struct CommandWords(pub(super) Vec<String>);

/// Splits `command` by the rules of this system.
pub(super) fn split(command: &str) -> Result<CommandWords, &'static str> {
    split_for(command, cfg!(windows))
}

/// On Windows only `"` quotes, and a backslash is plain unless it stands before one. Elsewhere `'`
/// quotes too, and a backslash escapes.
fn split_for(command: &str, is_windows: bool) -> Result<CommandWords, &'static str> {
    let (mut quote, mut symbols) = (None, command.chars().peekable());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\\' if quote != Some('\'') => {
                _ = symbols.next_if(|&it| !is_windows || it == '"' || it == '\\')
            }
            _ if quote == Some(symbol) => quote = None,
            '"' | '\'' if quote.is_none() && (symbol == '"' || !is_windows) => quote = Some(symbol),
            '<' | '>' | '|' if quote.is_none() => {
                return Err(
                    "there is no shell, so <, > and | do not work: gridbreak gives the program its input, and reads its output",
                );
            }
            _ => {}
        }
    }
    let words = if is_windows { Some(winsplit::split(command)) } else { shlex::split(command) };
    let words = words.filter(|_| quote.is_none()).ok_or("a quote is not closed")?;
    if words.is_empty() { Err("the command is empty") } else { Ok(CommandWords(words)) }
}

impl CommandWords {
    /// A record may be shared, so an absolute path is cut down to its file's name.
    pub(super) fn name(&self) -> String {
        self.0.iter().map(|word| without_folders(word)).collect::<Vec<_>>().join(" ")
    }
}

/// A path may be a whole word, or follow a sign or a short flag, as in `--in=/a/b`, `x:/a/b` and `-I/a/b`.
fn without_folders(word: &str) -> String {
    let starts_a_path = |&(at, _): &(usize, char)| {
        let before = &word[..at];
        let is_short_flag = before.len() == 2 && before.starts_with('-');
        let may_start = at == 0
            || is_short_flag
            || before.ends_with(['=', ':', ',', ';', '@', '(', ' ', '"', '\'']);
        may_start && Path::new(&word[at..]).is_absolute()
    };
    let Some((start, _)) = word.char_indices().find(starts_a_path) else { return word.into() };
    // The search for its end starts after a drive's letter.
    let end = word
        .char_indices()
        .find(|&(at, it)| at > start + 1 && ":,;\"'".contains(it))
        .map_or(word.len(), |(at, _)| at);
    let name = Path::new(&word[start..end]).file_name().unwrap_or_default().to_string_lossy();
    format!("{}{name}{}", &word[..start], without_folders(&word[end..]))
}

#[cfg(test)]
mod tests {
    use super::split_for;

    #[cfg(unix)]
    #[test]
    fn a_name_keeps_no_absolute_path() {
        for (word, name) in [
            ("/home/my files/sol", "sol"),
            ("--in=/a/b", "--in=b"),
            ("-I/a/b", "-Ib"),
            ("/a/b.jar:/c/d.jar", "b.jar:d.jar"),
            ("open('/a/b')", "open('b')"),
            ("./sol", "./sol"),
            ("src/a/b", "src/a/b"),
        ] {
            assert_eq!(super::without_folders(word), name);
        }
    }

    #[test]
    fn each_system_has_its_own_rules_and_neither_a_shell() {
        let words = |command, is_windows| split_for(command, is_windows).unwrap().0;
        assert_eq!(
            words(r#".\sol.exe "C:\my files\a" it's"#, true),
            [r".\sol.exe", r"C:\my files\a", "it's"]
        );
        assert_eq!(words(r"my\ sol -c 'a | b'", false), ["my sol", "-c", "a | b"]);
        for command in ["sol <in", "sol > out", "sol|head"] {
            for is_windows in [false, true] {
                assert!(split_for(command, is_windows).unwrap_err().contains("no shell"));
            }
        }
    }
}
