//! Puts the same bytes to every reader. None may panic, and a level that one accepts must survive a round trip.

#![no_main]

use sokomill::format::{Answers, Format, Reader, WriteOptions, Writer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Answers::new(bytes).into_iter().flatten().map_while(Result::ok).for_each(drop);
    for format in Format::ALL.iter().copied().map(Some).chain([None]) {
        for record in Reader::new(bytes, "fuzz", format).into_iter().flatten().flatten().take(8) {
            let Ok(level) = &record.level else { continue };
            let _ = sokomill::verify(level, record.solution.as_deref().unwrap_or_default());
            for format in [Format::Csv, Format::Jsonl, Format::Slc] {
                let mut writer = Writer::new(Vec::new(), WriteOptions::new(format)).unwrap();
                writer.write(&record).unwrap();
                let again = writer.finish().unwrap();
                let again = Reader::new(again.as_slice(), "fuzz", Some(format)).unwrap().next().unwrap().unwrap();
                assert_eq!(again.level.as_ref(), Ok(level));
            }
        }
    }
});
