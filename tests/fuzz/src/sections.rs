//! Saves and logs without their lengths and checksums, which no mutation would get right.
//!
//! An input is a byte that chooses the format's version, and sections with a [`MARK`] between them:
//!
//! | Sections | Make |
//! |---|---|
//! | body, machines | a log |
//! | body, machines, extra bytes | a save |
//! | those, and then body, machines | a save whose extra bytes end with a log, as a scenario's do |

/// What parts two sections.
pub const MARK: &[u8; 4] = b"\xfe||\xfe";

/// The first bytes of a save and of a log: on a grid, and in a free-form world.
const MAGICS: [[&[u8; 8]; 2]; 2] =
    [[b"\x89BWSAV\r\n", b"\x89BWLOG\r\n"], [b"\x89BWFSV\r\n", b"\x89BWFLG\r\n"]];
const HEADER: usize = 28;

/// The newest version of the format.
const VERSIONS: u8 = 2;

/// The files that an input stands for: on a grid, and in a free-form world. One with another number
/// of sections stands for itself.
pub fn seal(input: &[u8]) -> [Vec<u8>; 2] {
    let (&choice, sections) = input.split_first().unwrap_or((&0, input));
    let version = u32::from(choice % VERSIONS + 1).to_le_bytes();
    MAGICS.map(|magics| seal_as(magics.map(|it| [&it[..], &version].concat()), sections))
}

/// `starts` has the magic and the version of a save, and of a log.
fn seal_as(starts: [Vec<u8>; 2], input: &[u8]) -> Vec<u8> {
    let [save, log] = &starts;
    match split(input)[..] {
        [body, machines] => file(log, body, machines, &[]),
        [body, machines, extra] => file(save, body, machines, extra),
        [body, machines, extra, log_body, log_machines] => {
            let log = file(log, log_body, log_machines, &[]);
            file(save, body, machines, &[extra, &blob(&log)].concat())
        }
        _ => input.to_vec(),
    }
}

/// The input that stands for a sound file.
pub fn unseal(file: &[u8]) -> Vec<u8> {
    [vec![file[8] - 1], sections_of(file)].concat()
}

fn sections_of(file: &[u8]) -> Vec<u8> {
    let length = u64::from_le_bytes(*file[HEADER - 8..].first_chunk().expect("a header"));
    let (body, tail) = file[HEADER..file.len() - 4].split_at(length as usize);
    let mut rest = tail;
    for _ in 0..uint(&mut rest) {
        take_blob(&mut rest);
        uint(&mut rest);
        take_blob(&mut rest);
    }
    let machines = &tail[..tail.len() - rest.len()];
    if is_log(&file[..8]) {
        return [body, machines].join(&MARK[..]);
    }
    let extra = take_blob(&mut rest);
    let Some(at) = extra.windows(8).position(is_log) else {
        return [body, machines, extra].join(&MARK[..]);
    };
    let before = extra.strip_suffix(&blob(&extra[at..])[..]).expect("the log comes last");
    [body, machines, before, &sections_of(&extra[at..])].join(&MARK[..])
}

fn is_log(magic: &[u8]) -> bool {
    MAGICS.iter().any(|[_, log]| magic == *log)
}

fn split(mut input: &[u8]) -> Vec<&[u8]> {
    let mut sections = Vec::new();

    while let Some(at) = input.windows(MARK.len()).position(|it| it == MARK) {
        sections.push(&input[..at]);
        input = &input[at + MARK.len()..];
    }
    sections.push(input);
    sections
}

fn file(start: &[u8], body: &[u8], machines: &[u8], extra: &[u8]) -> Vec<u8> {
    let contents = [body, machines, &blob(extra)].concat();
    let [whole, body] =
        [HEADER + contents.len() + 4, body.len()].map(|it| (it as u64).to_le_bytes());
    let mut file = [start, &whole, &body, &contents].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

fn blob(bytes: &[u8]) -> Vec<u8> {
    let (mut blob, mut length) = (Vec::new(), bytes.len());
    while length >= 0x80 {
        blob.push(length as u8 | 0x80);
        length >>= 7;
    }
    blob.push(length as u8);
    blob.extend(bytes);
    blob
}

fn uint(bytes: &mut &[u8]) -> usize {
    let last = bytes.iter().position(|&it| it < 0x80).expect("a number");
    let digits = bytes.split_off(..=last).expect("it was found there");
    digits.iter().rfold(0, |number, &digit| number << 7 | usize::from(digit & 0x7f))
}

fn take_blob<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = uint(bytes);
    bytes.split_off(..length).expect("a whole blob")
}
