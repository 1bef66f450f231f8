//! Puts the same bytes to every reader. None may panic, and a level that one accepts must survive a round trip.

#![no_main]

use sokomill::format::{Format, ReadOptions, Reader, WriteOptions, Writer};
use sokomill::score::{AnswerBook, Claim, ScoreOptions};

fn reading(format: Option<Format>) -> ReadOptions {
    let mut options = ReadOptions::default();
    options.format = format;
    options
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The Parquet decoder is not ours. Its panics become errors, which the fuzzer's own hook would prevent.
    if bytes.starts_with(b"PAR1") {
        return;
    }
    let _ = AnswerBook::read(bytes, &reading(None), &ScoreOptions::default());
    let _ = Claim::read(&String::from_utf8_lossy(bytes), None);
    for format in Format::ALL.iter().copied().map(Some).chain([None]) {
        for record in Reader::new(bytes, "fuzz", &reading(format)).into_iter().flatten().flatten().take(8) {
            let Ok(level) = &record.level else { continue };
            let _ = sokomill::verify(level, record.solution.as_deref().unwrap_or_default());
            for format in [Format::Csv, Format::Jsonl, Format::Slc, Format::Xsb] {
                let mut writer = Writer::new(Vec::new(), WriteOptions::new(format)).unwrap();
                writer.write(&record).unwrap();
                let again = writer.finish().unwrap();
                let again = Reader::new(again.as_slice(), "fuzz", &reading(Some(format))).unwrap();
                let ids: Vec<_> = again.map(|record| record.unwrap().level.unwrap().id()).collect();
                assert_eq!(ids, [level.id()], "{format}");
            }
        }
    }
});
