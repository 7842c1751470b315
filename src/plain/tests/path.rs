//! A student takes the whole path of lessons, and knows only what is said.

use super::Listener;
use crate::app::tests::app;

/// Words of a question, and its answer.
const ANSWERS: &[(&str, &str)] = &[
    ("Which of these moves is allowed", "3"),
    ("Which move clears peg C", "c to b"),
    ("should your friend first move", "b"),
    ("must the two smaller disks wait", "c"),
    ("get to its base case?", "2"),
    ("Which move does it make now", "a b"),
    ("How many calls are on the stack", "3"),
    ("move(n-1, spare, dst, src), make?", "move(2, B, C, A)"),
    ("would ten disks take", "1023"),
    ("must the block go first", "a"),
    ("What does total(5) return", "15"),
    ("what is items[1:]", "2"),
    ("How do you make \"pots\"", "2"),
    ("How many times has fib(2)", "5"),
    ("Which two calls do that", "3"),
    ("Which item does it take next", "4"),
    ("must be base cases", "2"),
];

/// Words of a page that asks for code, and the lines to type. The first that fits is taken.
const CODE: &[(&str, &str)] = &[
    ("a call like line 4", "move(n-1, spare, dst, src)"),
    (
        "Write the two calls",
        "move(n-1, src, spare, dst)|move(n-1, spare, dst, src)",
    ),
    ("if there are no disks to move", "if n == 0:|    return"),
    (
        "Write the five lines",
        "move(n-1, src, dst, spare)|carry(n, src, spare)|move(n-1, dst, src, spare)|\
         carry(n, spare, dst)|move(n-1, src, dst, spare)",
    ),
    (
        "def move(",
        "def move(n, a, c, b):|\tif n > 0:|\t\tmove(n-1, a, b, c)|\t\tcarry(n, a, c)|\t\tmove(n-1, b, c, a)",
    ),
    (
        "def count(",
        "if n == 0: return 0|return 2 * count(n-1) + 1",
    ),
    (
        "def add_up(",
        "return 0|return items[0] + add_up(items[1:])",
    ),
    (
        "def reverse(",
        "if word == '':|    return ''|return reverse(word[1:]) + word[0]",
    ),
    (
        "def fib(",
        "if n < 2:|  return n|return fib(n-1) + fib(n-2)",
    ),
    (
        "def binary(",
        "if n == 0:|    print(start)|else:|    binary(n-1, start + '0')|    binary(n-1, start + '1')",
    ),
    (
        "def sort(",
        "if len(items) < 2: return items|half = len(items) // 2|\
         return merge(sort(items[:half]), sort(items[half:]))",
    ),
];

fn look_up(table: &[(&str, &'static str)], said: &str) -> Option<&'static str> {
    let entry = table.iter().find(|(words, _)| said.contains(words));
    entry.map(|&(_, lines)| lines)
}

/// What lies between the last `start` and the next `end`.
fn between<'a>(said: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(said.rsplit_once(start)?.1.split_once(end)?.0)
}

/// The questions that are drawn afresh, or asked a part at a time.
fn work_out(question: &str) -> Option<String> {
    if let Some(call) = between(question, "call that move(", ")") {
        let [n, src, dst, spare] = call.split(", ").collect::<Vec<_>>()[..] else {
            return None;
        };
        let n = n.parse::<u32>().ok()? - 1;
        return Some(match question.contains("the first call that") {
            true => format!("move({n}, {src}, {spare}, {dst})"),
            false => format!("move({n}, {spare}, {dst}, {src})"),
        });
    }
    let disks = question.rsplit_once(" disk")?.0.rsplit(' ').next()?;
    Some((2u32.pow(disks.parse().ok()?) - 1).to_string())
}

/// The next lines to type, from all that has been said on the page, and the last of it.
fn reply(page: &str, last: &str) -> String {
    if last.contains("Press Enter to save") {
        "skip".into()
    } else if last.contains("Press Enter to go on") {
        String::new()
    } else if let Some(hint) = between(last, "Hint: move disk ", ".") {
        between(&format!("{hint}."), "from ", ".").unwrap().into()
    } else if page.contains("Type a move as two pegs") {
        "hint".into()
    } else if page.contains("An empty line runs it") {
        format!("{}|", look_up(CODE, page).expect(page))
    } else if let Some((question, _)) = last.split_once("\nYour answer") {
        let known = look_up(ANSWERS, question).map(str::to_owned);
        known.or_else(|| work_out(question)).expect(page)
    } else {
        "next".into()
    }
}

#[test]
fn the_whole_path_can_be_taken_without_a_miss() {
    let mut student = Listener::new(app(3));
    student.types("lessons");
    for _ in ["rules", "recursion", "write", "values"] {
        let mut page = student.types("").hears("page 1 of").heard.clone();
        for turn in 0.. {
            let lines = reply(&page, &student.heard).replace('\t', "    ");
            let heard = &student.types(&lines).heard;
            if heard.contains("You have finished") {
                break;
            } else if heard.contains(", page ") {
                page.clear();
            }
            page += &format!("\n> {lines}\n{heard}");
            let has_missed = ["Not yet", "Wrong.", ": wasted."]
                .iter()
                .any(|it| heard.contains(it));
            assert!(!has_missed && turn < 200, "{page}");
        }
    }
    assert_eq!(student.heard.matches("the path; done").count(), 4);
}
