//! Every command reads a pipe as it does a file, and a blueprint as people paste it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const SORTER: &str = include_str!("../../../scenarios/files/sorter.toml");
const SPIRAL: &str = include_str!("../../../scenarios/files/spiral.toml");
const CIRCUITS: &str = include_str!("../../../scenarios/blueprints/circuits.json");

/// Two belts in a row, as a string.
const BELTS: &str = "0eNqNjEEKwjAURO8y6ygmtLbmKiLS6F8E2p/wkxZLyd2t1p0IwsDwGOYtcP1IUTxn2AXE2WdPCfb8gfnK4+BIYLUCdwPBIkvHKQbJO0d9hkIMab0FfikesId9rTC/uyjcvdBtW01RX1rzt1b/1l4UJpK0Uaur5mSa+rimakt5AsePSrw=";

/// The file that a command writes to `out`, given some bytes on a pipe and in the file `in`.
fn written(folder: &Path, arguments: &str, out: &str, input: &[u8]) -> Vec<u8> {
    fs::write(folder.join("in"), input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_beltwork"));
    command.current_dir(folder).args(arguments.split(' ')).arg(out);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // One that reads the file may have ended already.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    fs::read(folder.join(out)).unwrap()
}

#[test]
fn a_pipe_gives_what_a_file_does() {
    let folder = tempfile::tempdir().unwrap();
    let save = written(folder.path(), "run in --ticks 90 --save", "a.save", SPIRAL.as_bytes());
    let names = if cfg!(unix) { &["-", "/dev/stdin"][..] } else { &["-"] };
    for input in
        [SORTER.as_bytes(), SPIRAL.as_bytes(), &save, CIRCUITS.as_bytes(), BELTS.as_bytes()]
    {
        let picture = |name| {
            written(
                folder.path(),
                &format!("render {name} --ticks 90 --size 200 -o"),
                "a.png",
                input,
            )
        };
        let expected = picture("in");
        assert!(names.iter().all(|name| picture(name) == expected));
    }
    let [piped, read] = ["-", "in"].map(|name| {
        written(folder.path(), &format!("run {name} --ticks 9 --save"), "b.save", &save)
    });
    assert!(piped == read);
}

#[test]
fn a_title_or_a_mail_s_quotation_marks_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (start, end) = BELTS.split_at(40);
    let pastes = [
        format!("My two belts\n{BELTS}\n"),
        format!("# 1 belt = 15/s\r\n\r\n```\r\n{BELTS}\r\n```\r\n"),
        format!("> {start}\n> {end}\n"),
        format!("You wrote:\n> > Try this.\n> >\n> > {start}\n> > {end}\n"),
    ];
    for (command, out) in [("import in -o", "a.toml"), ("render in --size 64 -o", "a.png")] {
        let expected = written(folder.path(), command, out, BELTS.as_bytes());
        for paste in &pastes {
            assert!(written(folder.path(), command, out, paste.as_bytes()) == expected, "{paste}");
        }
    }
    let map = "map = '''\n0eN\n'''\n[legend]\n0.part = 'sink'\ne.part = 'sink'\nN.part = 'sink'";
    assert!(!written(folder.path(), "run in --save", "a.save", map.as_bytes()).is_empty());
}
