//! Readers and writers: round trips, every way of saving a file, and bytes that mean nothing.

use std::io::{Read, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sokomill::format::{Format, ReadError, ReadOptions, Reader, Record, Status, WriteError, WriteOptions, Writer};
use sokomill::{Level, Outcome, solve};

use crate::{level, sample};

const READABLE: [Format; 9] = [
    Format::Csv,
    Format::Jsonl,
    Format::Xsb,
    Format::Slc,
    Format::Hdu,
    Format::Leetcode,
    Format::Boxoban,
    Format::Ragen,
    Format::ReasoningGym,
];

fn read(input: impl Read + Send) -> Result<Vec<Record>, ReadError> {
    Reader::new(input, "test", &ReadOptions::default())?.collect()
}

fn levels(input: impl Read + Send) -> Vec<Level> {
    read(input).unwrap().into_iter().map(|record| record.level.unwrap()).collect()
}

/// The file, and the records that the format took.
fn written(records: &[Record], format: Format) -> (String, Vec<Record>) {
    let mut writer = Writer::new(Vec::new(), WriteOptions::new(format)).unwrap();
    let taken =
        records.iter().filter(|record| !matches!(writer.write(record), Err(WriteError::Refused(_)))).cloned().collect();
    (String::from_utf8(writer.finish().unwrap()).unwrap(), taken)
}

fn records() -> Vec<Record> {
    let odd =
        ["__###|__#.###|###$__#|#@_*$.#|#######", "***|___|#####|#+$_#|#####|_|#_#", "######|#@$.*#|######"].map(level);
    let record = |(index, level): (u64, Level)| {
        let mut record = Record::new(index, "test".into(), level.clone());
        if let Outcome::Solved(solution) = solve(&level).unwrap() {
            (record.status, record.solution) = (Some(Status::Solved), Some(solution.into()));
        }
        record.title = format!("Étage {index}");
        record
    };
    (0..)
        .zip([sample(10, 10, 1, 2), sample(7, 9, 3, 1), sample(70, 4, 1, 1), odd.into()].concat())
        .map(record)
        .collect()
}

/// Gives a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let most = out.len().min(1 + self.0.len() % 3);
        self.0.read(&mut out[..most])
    }
}

#[test]
fn every_format_reads_back_however_it_is_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    for format in READABLE {
        let (text, taken) = written(&records(), format);
        let expected: Vec<_> = taken.iter().map(|record| record.level.clone().unwrap()).collect();
        assert!(expected.len() >= 10, "{format}");
        for text in [
            text.clone(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r").replace(' ', if format.holds_tables() { " " } else { "\u{A0}" }),
            text.trim_end().into(),
        ] {
            let forms = [
                format!("\u{FEFF}{text}").into_bytes(),
                utf16(&text, u16::to_le_bytes),
                gzip(&utf16(&text, u16::to_be_bytes)),
            ];
            for bytes in forms {
                assert_eq!(levels(Trickle(&bytes)), expected, "{format}");
                let first = &read(bytes.as_slice()).unwrap()[0];
                if matches!(format, Format::Csv | Format::Jsonl | Format::Xsb) {
                    assert_eq!((&first.title, &first.solution), (&taken[0].title, &taken[0].solution));
                }
            }
        }
    }
}

#[test]
fn formats_refuse_what_they_cannot_express() {
    let refusal = |board: &str, format| {
        let mut writer = Writer::new(Vec::new(), WriteOptions::new(format)).unwrap();
        writer.write(&Record::new(0, "".into(), level(board))).unwrap_err().to_string()
    };
    assert_eq!(refusal("######|#@$.*#|######", Format::Hdu), "hdu cannot express a level with 2 boxes: it has one");
    assert_eq!(refusal("#####|#+$_#|#####", Format::Leetcode), "leetcode cannot express a box or the player on a goal");
    assert_eq!(
        refusal("#####|#@$.#|#####", Format::Boxoban),
        "boxoban cannot express a 5x3 level: its levels are 10x10"
    );
    assert!(refusal("#####|#@$.#|#####", Format::Judge).contains("not known"));
}

#[test]
fn odd_but_ordinary_files() {
    const ROOM: &str = "#####|#@$.#|#####";
    for text in [
        "Board\n#####\n#@$.#\n#####",
        "### Easy ###\n#####\n#@$.#\n#####\n\n########\n",
        "[Easy]\n1\n#####\n#@$.#\n#####\n",
        "Comment: one line, with no end\n#####\n#@$.#\n#####\n",
        "sep=;\n\"Board\";n\n;\n\"#####\n#@$.#\n#####\";1,5\n",
        "n, board\n1, #####|#@$.#|#####\nn, board\n",
        "[{\"board\": [\"#####\", \"#@$.#\", \"#####\"],\n \"more\": {\"a\": \"}\"}}]",
        "Input: grid = [['S','B','T']]\nOutput: 1",
        "[\"SBT\"]",
        "1 1 3 4 2 3",
    ] {
        assert_eq!(levels(text.as_bytes()), [level(ROOM)], "{text}");
    }
}

#[test]
fn a_bad_level_names_its_line_and_the_rest_are_read() {
    for (text, detail) in [
        ("\n\n#####\n#@x.#\n#####\n\n#####\n#@$.#\n#####", "line 3: row 2, column 3 holds 'x'"),
        ("{\"board\": \"###\n{\"board\": \"#####|#@$.#|#####\"}", "line 1: the JSON is broken"),
        ("title,board\na,b,#####|#@$.#|#####\nc,#####|#@$.#|#####", "line 2: the row has 3 cells under 2 columns"),
        ("2\n1 3\n4 7 3\n1 3\n4 2 3\n        ", "line 2: row 1, column 2 is not a digit"),
        ("[[\"S\",\"B\"],[\"T\"]]\n[[\"S\",\"B\",\"T\"]]", "line 1: row 2 has 1 cells"),
    ] {
        let records = read(text.as_bytes()).unwrap();
        assert!(records[0].detail.starts_with(detail), "{}", records[0].detail);
        assert_eq!(records.iter().map(|record| record.level.is_ok()).collect::<Vec<_>>(), [false, true]);
    }
}

#[test]
fn a_quotation_mark_left_open_is_an_error() {
    let table =
        |title: &str| read(format!("board,title\n#####|#@$.#|#####,{title}").as_bytes()).map(|records| records.len());
    assert_eq!(table("\"a\n#####|#@$.#|#####,b\n").unwrap_err().to_string(), "line 2: a quotation mark is not closed");
    assert_eq!([table("\"a\nb\"\n").unwrap(), table("\"a\nb\"\n#####|#@$.#|#####,c").unwrap()], [1, 2]);
}

#[test]
fn text_in_place_of_a_solution_stays_text_in_xsb() {
    for text in ["11######$ #", "#####|#@$.#|#####", "Title: another", "I give up"] {
        let mut record = Record::new(0, "test".into(), level("######|#@$_.#|######"));
        (record.title, record.solution) = ("mine".into(), Some(text.into()));
        let again = read(written(&[record.clone(), record.clone()], Format::Xsb).0.as_bytes()).unwrap();
        assert_eq!(again.len(), 2, "{text}");
        for again in again {
            assert_eq!((&again.level, &*again.title), (&record.level, "mine"), "{text}");
            assert!(again.notes.contains(text), "{text}: {:?}", again.notes);
        }
    }
}

#[test]
fn oversized_input_is_refused() {
    let endless = |byte: u8| read(b"#####\n".chain(std::io::repeat(byte))).unwrap_err().to_string();
    assert!(endless(b'#').contains("too large"));
    for text in
        ["9999#|#@$.#|5#".into(), format!("{}#{}|#@$.#", "9(".repeat(30), ")".repeat(30)), "#@$.#\n".repeat(2049)]
    {
        assert!(read(text.as_bytes()).unwrap()[0].detail.contains("too large"));
    }
    assert!(read("1\n2000000000 2000000000\n2 3 4".as_bytes()).unwrap_err().to_string().contains("too large"));
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_title_survives_a_table(title in "['=+@\\-]{0,2}[ -~\t\n\x00é√]{0,12}(\x00{3})?") {
        let mut record = Record::new(0, "test".into(), level("#####|#@$.#|#####"));
        record.title.clone_from(&title);
        for format in [Format::Csv, Format::Jsonl] {
            prop_assert_eq!(&read(written(std::slice::from_ref(&record), format).0.as_bytes()).unwrap()[0].title, &title);
        }
    }

    /// Whatever a reader makes of damaged bytes, it does not panic, and the levels that it accepts write and read back.
    #[test]
    fn damaged_files_are_read_or_refused(file in 0..READABLE.len(), edits in prop::collection::vec((0..700usize, any::<u8>(), 0..4u8), 1..6)) {
        static FILES: std::sync::LazyLock<[String; 9]> = std::sync::LazyLock::new(|| READABLE.map(|format| written(&records()[..2], format).0));
        let mut bytes = FILES[file].clone().into_bytes();
        for (at, byte, kind) in edits {
            let at = at % (bytes.len() + 1);
            match kind {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, byte),
                2 => bytes.insert(at, b"#|\n\"([{<&9 ,"[usize::from(byte) % 12]),
                _ => drop(bytes.drain(at..bytes.len().min(at + usize::from(byte % 8)))),
            }
        }
        if let Ok(book) = sokomill::score::AnswerBook::read(bytes.as_slice(), &Default::default(), &Default::default()) {
            prop_assert!(book.unmatched().unwrap().is_some_and(|(answers, _)| answers <= bytes.len() as u64));
        }
        for record in read(bytes.as_slice()).into_iter().flatten().filter(|record| record.level.is_ok()) {
            prop_assert_eq!(levels(written(std::slice::from_ref(&record), Format::Xsb).0.as_bytes()), [record.level.unwrap()]);
        }
    }
}
