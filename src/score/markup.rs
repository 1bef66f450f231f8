//! The tags, tokens and LaTeX in a model's reply.

use std::borrow::Cow;

/// What opens and closes a model's reasoning, in small letters.
const REASONING: [(&str, &str); 8] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[think]", "[/think]"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", "<|channel|>final"),
];

/// The tokens that end a turn or pad it, besides those of the form `<|name|>`.
const END_TOKENS: [&str; 5] = ["</s>", "<eos>", "<pad>", "<end_of_turn>", "<｜end▁of▁sentence｜>"];

/// LaTeX's commands, with what each means in a list of moves. Its `\left` and `\right` only size brackets.
const COMMANDS: [(&[&str], &str); 7] = [
    (
        &[
            "text", "texttt", "textbf", "textit", "textrm", "mathrm", "mathbf", "mathtt", "mathsf", "left", "right",
            "quad", "",
        ],
        " ",
    ),
    (&["to"], ","),
    (&["times"], " x"),
    (&["uparrow"], "↑"),
    (&["rightarrow"], "→"),
    (&["downarrow"], "↓"),
    (&["leftarrow"], "←"),
];

/// The reply without its reasoning. That may be cut off, or have been opened by the prompt.
pub(super) fn without_reasoning(reply: &str) -> String {
    let mut text = reply.to_owned();
    for (open, close) in REASONING {
        let lower = text.to_ascii_lowercase();
        let (mut kept, mut from) = (String::new(), 0);
        let ends = lower.match_indices(close).map(|(at, _)| Some(at)).chain([None]);
        for end in ends {
            let to = end.unwrap_or(text.len());
            match lower[from..to].find(open) {
                Some(start) => kept.extend([&text[from..from + start], "\n"]),
                None if end.is_some() => kept.clear(),
                None => kept.push_str(&text[from..]),
            }
            from = to + close.len();
        }
        text = kept;
    }
    text
}

/// The reply with a line break in the place of each special token.
pub(super) fn without_end_tokens(reply: &str) -> String {
    let mut parts = reply.split("<|");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let token = part.split_once("|>").filter(|(name, _)| !name.contains(char::is_whitespace));
        text.extend(token.map_or(["<|", part], |(_, after)| ["\n", after]));
    }
    END_TOKENS.iter().fold(text, |text, token| text.replace(token, "\n"))
}

/// `text` with the commands that may dress a list of moves replaced by what they mean.
pub(super) fn without_latex(text: &str) -> Cow<'_, str> {
    let Some((start, commands)) = text.split_once('\\') else { return text.into() };
    let mut plain = start.to_owned();
    for part in commands.split('\\') {
        let after = part.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let known = COMMANDS.iter().find(|(names, _)| names.contains(&&part[..part.len() - after.len()]));
        plain.extend(known.map_or(["\\", part], |&(_, meaning)| [meaning, after]));
    }
    plain.replace(['{', '}'], " ").into()
}

/// What stands before the last `\boxed{}`, in it, and after it. One that is cut off is none.
pub(super) fn last_boxed(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.rsplit_once("\\boxed{")?;
    let mut depth = 1;
    let end = rest.bytes().position(|byte| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    })?;
    Some((before, &rest[..end], &rest[end + 1..]))
}
