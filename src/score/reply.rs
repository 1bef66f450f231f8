//! Finds the answer in a model's reply. It is only ever taken from a place that is marked as holding it.

use serde_json::Value;

use super::claim::Claim;
use super::markup;
use super::move_list::{self, is_known_word, is_part_of_list, unreadable};
use crate::format::{Client, plan};

/// The keys of a JSON object that may hold the answer.
const KEYS: [&str; 9] =
    ["answer", "final_answer", "solution", "moves", "actions", "move", "action", "direction", "plan"];

/// Words that announce moves before a colon, if only [`PLAIN_WORDS`] go with them. `Legal moves:` is no answer.
const LABELS: [&str; 8] = ["moves", "move", "actions", "action", "steps", "plan", "path", "sequence"];
const PLAIN_WORDS: [&str; 14] =
    ["the", "my", "final", "full", "complete", "optimal", "shortest", "solution", "here", "is", "are", "of", "so", "s"];

/// Words that make what they introduce no answer. `t` is the end of `don't` or `can't`.
const DOUBTS: [&str; 15] = [
    "not",
    "t",
    "cannot",
    "never",
    "avoid",
    "if",
    "or",
    "option",
    "example",
    "alternatively",
    "possible",
    "available",
    "legal",
    "illegal",
    "previous",
];

/// Words that take back the moves before them, or those that they introduce.
const RETRACTIONS: [&str; 10] =
    ["wait", "wrong", "incorrect", "mistake", "fail", "fails", "failed", "alternatively", "however", "but"];

/// So many labels are tried, from the last. This bounds the work on a reply that repeats one without end.
const MOST_LABELS: usize = 16;

impl Claim {
    /// Reads `RURD`, `R,U,R,D`, `right x2, up`, `["RIGHT", "UP"]`, `eeN` and the like, or a word that the level is
    /// unsolvable. With a `client`, numbers are its actions, also as one run of digits; without, one number is a count.
    ///
    /// Reasoning in `<think>` tags is never read. In other text, the answer is what stands in the last `<answer>` tags.
    /// Failing that it is in a JSON object, in the last `\boxed{}`, after the last label such as `Answer:`, in the last
    /// code block, or in a list on lines of its own.
    pub fn read(text: &str, client: Option<Client>) -> Self {
        let whole = move_list::read(text, client);
        if is_readable(&whole) || plan::starts(text) {
            return whole;
        }
        let chat = last_assistant_message(text);
        let text = markup::without_end_tokens(&markup::without_reasoning(chat.as_deref().unwrap_or(text)));
        if text.trim().is_empty() {
            return Self::no_answer("the reply has nothing but reasoning");
        }
        Reply { client }.answer(&text)
    }
}

#[derive(Clone, Copy)]
struct Reply {
    client: Option<Client>,
}

impl Reply {
    fn list(self, text: &str) -> Claim {
        move_list::read(&markup::without_latex(text), self.client)
    }

    fn answer(self, text: &str) -> Claim {
        let lower = text.to_ascii_lowercase();
        // A tag that is named in the reasoning of a JSON object marks nothing.
        let (object, after_object) = self.last_object(text).map_or((None, 0), |(claim, end)| (Some(claim), end));
        let tagged = || self.tagged(text, &lower);
        match object {
            Some(claim) if !lower[after_object..].contains("answer>") => {
                let rest = &text[after_object..];
                self.marked(rest).filter(Claim::has_moves).unwrap_or(claim)
            }
            _ => tagged().unwrap_or_else(|| self.untagged(text)),
        }
    }

    fn untagged(self, text: &str) -> Claim {
        let whole = self.list(text);
        if is_readable(&whole) {
            return whole;
        }
        self.marked(text).or_else(|| self.unmarked(text)).unwrap_or(whole)
    }

    /// The last `<answer>` tags. Either may be missing, since prompts open them and stop sequences cut them off.
    fn tagged(self, text: &str, lower: &str) -> Option<Claim> {
        const OPEN: &str = "<answer>";
        const CLOSE: &str = "</answer>";
        let inside = |from: usize, to: usize| {
            let content = &text[from..to];
            self.last_object(content).map_or_else(|| self.untagged(content), |(claim, _)| claim)
        };
        let close = lower.rfind(CLOSE);
        let unclosed =
            lower.rfind(OPEN).filter(|&open| Some(open) > close).map(|open| inside(open + OPEN.len(), text.len()));
        let Some(close) = close.filter(|_| !unclosed.as_ref().is_some_and(Claim::has_moves)) else { return unclosed };
        let open = lower[..close].rfind(OPEN);
        let earlier = open.and_then(|open| Some(&text[lower[..open].rfind(CLOSE)? + CLOSE.len()..open]));
        Some(if earlier.is_some_and(offers_a_choice) {
            two_answers()
        } else {
            inside(open.map_or(0, |open| open + OPEN.len()), close)
        })
    }

    /// The answer in the last JSON object that has one and stands on lines of its own, with where that ends.
    fn last_object(self, text: &str) -> Option<(Claim, usize)> {
        let (mut found, mut from) = (None, 0);
        while let Some(start) = text[from..].find('{').map(|at| from + at) {
            from = start + 1;
            let before = text[..start].trim_end_matches([' ', '\t', '`', '*']);
            if !(before.is_empty() || before.ends_with(['\n', ':']) || before.ends_with("```json")) {
                continue;
            }
            let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
            let Some(Ok(object)) = values.next() else { continue };
            from = start + values.byte_offset();
            let rest_of_line = text[from..].trim_start_matches([' ', '\t', '\r', '`', '*', '.']);
            if (rest_of_line.is_empty() || rest_of_line.starts_with('\n')) && !is_doubted(before) {
                found = self.in_object(&object).map(|claim| (claim, from)).or(found);
            }
        }
        found
    }

    fn in_object(self, object: &Value) -> Option<Claim> {
        let claims: Vec<_> = answers_in(object).map(|value| self.list(&spelt(value))).collect();
        // `moves` may be a count beside the solution, and `plan` may be prose.
        let mut lists = claims.iter().filter(|claim| claim.has_moves());
        let is_same = |one: &Claim, other: &Claim| match (one, other) {
            (Claim::Moves(one), Claim::Moves(other)) => crate::verify::letters(one) == crate::verify::letters(other),
            _ => true,
        };
        match lists.next() {
            Some(first) if lists.all(|other| is_same(first, other)) => Some(first.clone()),
            Some(_) => Some(two_answers()),
            None => claims.into_iter().next(),
        }
    }

    /// The last `\boxed{}`, unless a label follows it; or else the last label.
    fn marked(self, text: &str) -> Option<Claim> {
        let Some((before, content, after)) = markup::last_boxed(text) else { return self.labelled(text) };
        let boxed = match markup::last_boxed(before) {
            Some((_, _, between)) if offers_a_choice(between) => two_answers(),
            _ => self.list(content),
        };
        let later = self.labelled(after).filter(Claim::has_moves);
        later.or_else(|| if is_readable(&boxed) { None } else { self.unmarked(after) }).or(Some(boxed))
    }

    /// What follows the last label that has an answer. One before the last `answer:` is a draft.
    fn labelled(self, text: &str) -> Option<Claim> {
        let labels = text.rmatch_indices(':').filter_map(|(at, _)| Some((at, label(&text[..at])?)));
        for (at, label) in labels.take(MOST_LABELS) {
            let (list, after) = leading_list(&text[at + 1..]);
            let claim =
                if continues_list(after) { unreadable("the moves run on into other text") } else { self.list(list) };
            match label {
                Label::Answer if is_readable(&claim) => return Some(claim),
                Label::Answer => return self.unmarked(&text[at + 1..]).or(Some(claim)),
                // The list began further up.
                Label::Other
                    if text[..at].rsplit('\n').nth(1).is_some_and(is_part_of_list)
                        && is_part_of_list(line_at(text, at)) =>
                {
                    return None;
                }
                Label::Other if claim.has_moves() || claim == Claim::Unsolvable || list.contains("[]") => {
                    return Some(if has_any(after, &RETRACTIONS) {
                        self.unmarked(after).unwrap_or_else(taken_back)
                    } else {
                        claim
                    });
                }
                Label::Other => {}
            }
        }
        None
    }

    fn unmarked(self, text: &str) -> Option<Claim> {
        self.code_block(text).or_else(|| self.last_list(text))
    }

    fn code_block(self, text: &str) -> Option<Claim> {
        let mut parts = text.rsplitn(3, "```");
        let (after, block, before) = (parts.next()?, parts.next()?, parts.next()?);
        // The first line may name a language.
        let claim = self.list(block.split_once('\n').map_or(block, |(_, code)| code));
        (says_something(&claim) && !is_doubted(before) && !has_any(after, &RETRACTIONS)).then_some(claim)
    }

    /// The lines of moves that end the text, or else the only such lines, if a colon or a heading introduces them.
    fn last_list(self, text: &str) -> Option<Claim> {
        let (mut lists, mut rest) = (Vec::new(), text);
        while !rest.is_empty() {
            let (list, after) = leading_list(rest);
            if is_part_of_list(list) || says_something(&self.list(list)) {
                let start = text.len() - after.len() - list.len();
                lists.push((&text[..start], list, after));
            }
            rest = after;
        }
        let (before, list, after) = *lists.last()?;
        let above = before.lines().rfind(|line| !is_blank(line)).unwrap_or_default().trim();
        let is_introduced = above.trim_end_matches('*').ends_with(':') || label(above).is_some();
        let is_only = lists.len() == 1 && is_introduced && !continues_list(after) && !has_any(after, &RETRACTIONS);
        let is_continued = is_list_item(above) && is_list_item(list) || above.ends_with(',');
        let is_whole = !is_continued && !is_doubted(before);
        let claim = self.list(list);
        (is_whole && (is_only || after.lines().all(is_blank)) && says_something(&claim)).then_some(claim)
    }
}

#[derive(Clone, Copy)]
enum Label {
    Answer,
    Other,
}

/// The label that `text` ends with, if any.
fn label(text: &str) -> Option<Label> {
    let clause = last_clause(text).to_ascii_lowercase();
    let mut words: Vec<_> = words(&clause).collect();
    words.pop_if(|last| ["is", "are"].contains(last));
    let label = match words.pop()? {
        "answer" => Label::Answer,
        "solution" => Label::Other,
        last if LABELS.contains(&last) && words.iter().all(|it| PLAIN_WORDS.contains(it) || LABELS.contains(it)) => {
            Label::Other
        }
        _ => return None,
    };
    (!is_doubted(&clause)).then_some(label)
}

/// The first line that is not blank, with the lines that carry its list on; and the text after those.
fn leading_list(text: &str) -> (&str, &str) {
    let start: usize = text.split_inclusive('\n').take_while(|line| is_blank(line)).map(str::len).sum();
    let mut lines = text[start..].split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let (mut end, mut gap) = (start + first.len(), 0);
    for line in lines.take(if is_part_of_list(first) || first.trim() == "[" { usize::MAX } else { 0 }) {
        if is_blank(line) {
            gap += line.len();
        } else if is_part_of_list(line) && (gap == 0 || is_list_item(line) && is_list_item(first)) || line.trim() == "]"
        {
            end += std::mem::take(&mut gap) + line.len();
        } else {
            break;
        }
    }
    (&text[start..end], &text[end..])
}

/// Whether `after`, which follows a list, starts with more of it that cannot be read.
fn continues_list(after: &str) -> bool {
    let next = after.lines().next().unwrap_or_default();
    let goes_on = |word: &str| word.len() > 1 && (is_known_word(word) || word.eq_ignore_ascii_case("or"));
    is_list_item(next) || words(next).next().is_some_and(goes_on)
}

/// Whether a line is empty, or only marks a code block, a formula or a rule.
fn is_blank(line: &str) -> bool {
    let line = line.trim();
    line.strip_prefix("```").is_some_and(|language| !language.contains('`'))
        || line.chars().all(|symbol| "*-_$".contains(symbol))
        || ["\\[", "\\]"].contains(&line)
}

fn is_list_item(line: &str) -> bool {
    let line = line.trim_start();
    let is_step = |word: &str| ["step", "move", "action"].iter().any(|step| word.eq_ignore_ascii_case(step));
    ["- ", "* ", "• "].iter().any(|bullet| line.starts_with(bullet))
        || line.starts_with(|first: char| first.is_ascii_digit())
        || words(line).next().is_some_and(is_step)
}

fn line_at(text: &str, at: usize) -> &str {
    text[text[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn has_any(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

fn last_clause(text: &str) -> &str {
    text.rsplit(['.', '!', '?', ',', ';', ':', '\n', '{']).next().unwrap_or_default()
}

/// Whether the unfinished clause at the end of `before` says that what comes next is no answer.
fn is_doubted(before: &str) -> bool {
    let before = before
        .trim_end_matches("```json")
        .trim_end_matches(|symbol: char| symbol.is_whitespace() || "*`".contains(symbol));
    let clause = last_clause(before.strip_suffix(':').unwrap_or(before));
    has_any(clause, &DOUBTS) || has_any(clause, &["wrong", "incorrect", "fail", "fails", "failed"])
}

/// Whether the text `between` two answers offers both, where a longer one would be a correction.
fn offers_a_choice(between: &str) -> bool {
    words(between).count() <= 6 && has_any(between, &["or", "alternatively", "otherwise"])
}

fn two_answers() -> Claim {
    unreadable("the reply gives two answers")
}

fn taken_back() -> Claim {
    unreadable("the reply takes its moves back")
}

fn is_readable(claim: &Claim) -> bool {
    !matches!(claim, Claim::Unreadable(_))
}

fn says_something(claim: &Claim) -> bool {
    is_readable(claim) && *claim != Claim::Moves(String::new())
}

fn answers_in(object: &Value) -> impl Iterator<Item = &Value> {
    let member = |key: &str| object.as_object()?.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
    KEYS.into_iter().filter_map(member).map(|(_, value)| value)
}

/// A JSON value as the text of a list. An item may be an object such as `{"move": "up"}`.
fn spelt(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(spelt).collect::<Vec<_>>().join(",")),
        Value::Object(members) if members.len() == 1 => {
            answers_in(value).next().map_or_else(|| value.to_string(), spelt)
        }
        _ => value.to_string(),
    }
}

/// The reply itself, if `text` is a list of chat messages.
fn last_assistant_message(text: &str) -> Option<String> {
    let messages: Vec<Value> = serde_json::from_str(text).ok()?;
    let message = messages.iter().rfind(|message| message["role"] == "assistant")?;
    Some(message["content"].as_str()?.to_owned())
}
