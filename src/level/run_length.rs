//! Run lengths and groups, as boards and solutions use them: `4#`, `2(ul)`.

const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RunLengthError {
    #[error("the run lengths expand to more than {0} symbols, which is too large")]
    TooLong(usize),
    #[error("groups are nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("the brackets do not match")]
    Unmatched,
    #[error("a count has nothing after it to repeat")]
    Dangling,
    #[error("a count is 0")]
    Zero,
}

pub(crate) const fn is_syntax(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'(' | b')')
}

/// Writes `text` out in full, unless that takes more than `limit` bytes.
pub(crate) fn expand(text: &[u8], limit: usize) -> Result<Vec<u8>, RunLengthError> {
    let (mut out, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
    for &byte in text {
        let (start, times) = match byte {
            b'0'..=b'9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(usize::from(byte - b'0')));
                continue;
            }
            b'(' if groups.len() == MAX_DEPTH => return Err(RunLengthError::TooDeep),
            b'(' => {
                groups.push((out.len(), count.take().unwrap_or(1)));
                continue;
            }
            b')' if count.is_some() => return Err(RunLengthError::Dangling),
            b')' => groups.pop().ok_or(RunLengthError::Unmatched)?,
            _ => {
                out.push(byte);
                (out.len() - 1, count.take().unwrap_or(1))
            }
        };
        let length = (out.len() - start).saturating_mul(times);
        if times == 0 {
            return Err(RunLengthError::Zero);
        }
        if length > limit - start {
            return Err(RunLengthError::TooLong(limit));
        }
        while out.len() < start + length {
            out.extend_from_within(start..out.len().min(2 * start + length - out.len()));
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(RunLengthError::Dangling),
        (None, false) => Err(RunLengthError::Unmatched),
        (None, true) => Ok(out),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_counts_and_nested_groups() {
        assert_eq!(expand(b"12#-2(a3(bc))()9()", 99).unwrap(), b"############-abcbcbcabcbcbc");
    }

    #[test]
    fn names_each_mistake() {
        let error = |text: &str| expand(text.as_bytes(), 99).unwrap_err();
        assert_eq!(error("99999999999999999999999#"), RunLengthError::TooLong(99));
        assert_eq!(error("99##"), RunLengthError::TooLong(99));
        assert_eq!(error(&"(".repeat(65)), RunLengthError::TooDeep);
        assert_eq!([error("(#"), error("#)")], [RunLengthError::Unmatched; 2]);
        assert_eq!([error("#2"), error("(#2)")], [RunLengthError::Dangling; 2]);
        assert_eq!(error("0#"), RunLengthError::Zero);
    }
}
