//! Seeded random programs in the subset. Most of their values have the type that fits.

use std::{env, panic, thread};

use fastrand::Rng;

/// In a rule, a capital after `$` stands for any rule of that kind.
const RULES: [(char, &[&str]); 6] = [
    (
        'I',
        &[
            "n",
            "a",
            "b",
            "$D",
            "$D",
            "-$D",
            "($I + $I)",
            "($I - $I)",
            "$I * $I",
            "($I // $P)",
            "($I % $P)",
            "(-$D // $P)",
            "(-$D % $P)",
            "$I // $I",
            "($I) ** $D",
            "2 ** 70",
            "len($L)",
            "len($S)",
            "xs[$D - 5]",
            "$L[0]",
            "$L[-1]",
            "abs($I)",
            "min($I, $I)",
            "max($L + [$I])",
            "sum($L)",
            "sum($L, $I)",
            "int(str($I))",
            "($I if $B else $I)",
            "($I or $I)",
            "($I and $I)",
            "($B)",
            "-($I)",
            "+a",
            "g($I)",
            "g(y=$I, x=$I)",
            "($L + [1]).pop()",
            "ys.pop($D - 5)",
            "int(' -1_0')",
            "0x1F",
            "123456789012345678901234567890",
        ],
    ),
    (
        'S',
        &[
            "s",
            "t",
            "'abc'",
            "''",
            "\"it's\"",
            "'é\\n\\t\\\\'",
            "'a\\x01\"'",
            "($S + $S)",
            "(s * ($D - 2))",
            "$S[$X:$X]",
            "$S[::-1]",
            "($S + 'z')[0]",
            "str($A)",
            "f'{n}-{xs}{{' '!'",
            "f'{s}{a + 1}'",
            "min($S, $S)",
            "max('x' + $S)",
            "($S or $S)",
            "$S[$X:$X:$P]",
        ],
    ),
    (
        'L',
        &[
            "xs",
            "ys",
            "xs",
            "ys",
            "[$I]",
            "[$I, $I, $I]",
            "($L + $L)",
            "($D * [$I])",
            "$L[$X:$X]",
            "$L[$X:$X:$P]",
            "[a * 2 for a in $L]",
            "[x + a for x in range($D) if x != $I]",
            "[i for i in range($D, -$D, $P)]",
            "[x * y for x in $L[:3] for y in (1, n) if $B]",
            "[len(c) for c in $S]",
            "[p - q for p, q in [(1, $I)]]",
        ],
    ),
    (
        'B',
        &[
            "True",
            "False",
            "$I < $I",
            "$I == $I",
            "$I <= $I < $I",
            "$I != $I >= $I > $I",
            "$S < $S",
            "$L >= $L",
            "$A == $A",
            "$I in $L",
            "$S not in $S",
            "(not $A)",
            "($B and $B)",
            "($B or $B)",
            "$A is None",
            "$A is not True",
            "isinstance($A, int)",
            "isinstance($A, (list, str))",
            "($I, $S) < ($I, $S)",
            "$I in range($D)",
            "isinstance($A, tuple)",
        ],
    ),
    (
        'A',
        &[
            "$I",
            "$S",
            "$L",
            "($B)",
            "None",
            "($A,)",
            "($I, $S)",
            "[$A, $L]",
            "()",
            "range($D)",
            "([xs] * 2)",
            "($A, $A)[::-1]",
            "[]",
        ],
    ),
    (
        'T',
        &[
            "a = $I",
            "b = a = $I",
            "a += $I",
            "b -= $I",
            "a, b = b, $I",
            "s = $S",
            "t += $S",
            "xs = $L",
            "ys = xs",
            "xs += $L",
            "ys *= 2",
            "xs.append($I)",
            "ys[0] = $I",
            "xs[-1] += $I",
            "(a, b), t = ($I, $I), $S",
            "print($A)",
            "print($A, $A, sep=$S)",
            "print($A, end='')",
            "print()",
            "pass",
            "return $A",
            "return",
            "f(n - 1, $L)",
            "print(f(n - 2, ys, s=$S))",
            "f(s=$S, xs=xs, n=n - 1)",
            "shared.append(n); print(shared)",
            "a = $I  # a comment",
            "print(h(), h())",
            "if $B: print($A)",
            "if $B: return $A",
            "z = [a]; z.append(z); print(z)",
        ],
    ),
];
/// Each of these raises an error, or may.
const SLIPS: [&str; 16] = [
    "$A + $A",
    "$A * $A",
    "$A < $A",
    "$A[$A]",
    "len($A)",
    "$A in $A",
    "nobody",
    "later",
    "f()",
    "g(1, 2, 3)",
    "g(1, x=2)",
    "int($A)",
    "max($A)",
    "$A($A)",
    "-$A",
    "[u for u, v in $A]",
];
const BLOCKS: [&[&str]; 6] = [
    &["if $B:"],
    &["if $A:", "else:"],
    &["if $B:", "elif $B:", "else:"],
    &["for a in $L[:3]:"],
    &["for t in $S[:3]:"],
    &["while len(fuel) > 0 and fuel.pop():"],
];

/// It is run by the call `main()`.
pub fn program(random: &mut Rng) -> String {
    let mut text = "shared = []
def g(x, y=2):
    return x - y
def h(kept=[]):
    kept.append(len(kept))
    return kept
def main():
    xs = [3, -1, 4, 1, 5]
    return f(2, xs), xs
def f(n, xs, s='hanoi'):
    if n <= 0: return n
    a, b, t, ys, fuel = 7, -3, 'x', [2, 0, -9, 6, 8], [1, 0, 1, 1]
"
    .to_owned();
    for _ in 0..random.usize(1..4) {
        block(1, random, &mut text);
    }
    if random.bool() {
        text += "    later = 0\n";
    }
    text
}

fn block(depth: usize, random: &mut Rng, text: &mut String) {
    let indent = "    ".repeat(depth);
    for _ in 0..random.usize(1..4) {
        if depth < 3 && random.usize(..4) == 0 {
            for head in BLOCKS[random.usize(..BLOCKS.len())] {
                *text += &format!("{indent}{}\n", expand(head, 0, random));
                block(depth + 1, random, text);
            }
        } else {
            *text += &format!("{indent}{}\n", expand("$T", 0, random));
        }
    }
}

fn expand(rule: &str, depth: usize, random: &mut Rng) -> String {
    let mut parts = rule.split('$');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let kind = part.chars().next().unwrap();
        text += &match kind {
            'D' => random.u8(..10).to_string(),
            'P' => random
                .choice(["1", "2", "3", "-1", "-2", "-7"])
                .unwrap()
                .to_owned(),
            'X' if random.bool() => String::new(),
            'X' => random.i8(-7..8).to_string(),
            'I' | 'A' if random.usize(..40) == 0 => {
                format!(
                    "({})",
                    expand(random.choice(SLIPS).unwrap(), depth + 1, random)
                )
            }
            _ => {
                let rules = RULES.iter().find(|it| it.0 == kind).unwrap().1;
                // The first rules of each kind are its simplest.
                let count = if depth > 2 { 3 } else { rules.len() };
                expand(rules[random.usize(..count)], depth + 1, random)
            }
        };
        text += &part[1..];
    }
    text
}

/// The program with a few pieces cut, repeated, or replaced by something awkward.
pub fn mutated(program: &str, random: &mut Rng) -> String {
    const PIECES: [&str; 40] = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ":",
        ",",
        "\n",
        "    ",
        "\t",
        "'",
        "\"\"\"",
        "f'{",
        "\\",
        "é",
        "\0",
        "\r",
        "*",
        "**",
        "-",
        "=",
        "9999",
        "9**9",
        "10**18",
        "-2**63",
        "2**63-1",
        "xs",
        "f",
        "print",
        "range",
        "not ",
        "with ",
        "match ",
        "lambda ",
        " for x in ",
        "while 1: ",
        "def ",
        "carry",
        "#",
    ];
    let mut chars: Vec<char> = program.chars().collect();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=chars.len());
        let end = chars.len().min(start + random.usize(..6));
        let piece = match random.usize(..4) {
            0 => String::new(),
            1 => String::from_iter(&chars[start..end]).repeat(random.usize(2..100)),
            _ => random.choice(PIECES).unwrap().to_owned(),
        };
        chars.splice(start..end, piece.chars());
    }
    let mut text = String::from_iter(chars);
    // Numbers at the limits get further than broken syntax does.
    if random.bool() {
        let limit = random.choice(&PIECES[22..27]).unwrap();
        text = program.replace(&format!("{}", random.u8(..10)), &format!("({limit})"));
    }
    text
}

/// With the stack that one of the server's threads has.
pub fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = thread::Builder::new().stack_size(2 << 20).spawn(test);
    thread.unwrap().join().unwrap();
}

/// Tries so many seeds, or those of `FUZZ_SEEDS=0..1000000`. `attempt` says whether its code ran.
pub fn fuzz(count: u64, attempt: impl Fn(&mut Rng) -> bool + Send + 'static) {
    let seeds = env::var("FUZZ_SEEDS").unwrap_or(format!("0..{count}"));
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse().unwrap()..end.parse().unwrap();
    on_a_small_stack(move || {
        let mut runs = 0;
        for seed in seeds.clone() {
            let ran = panic::AssertUnwindSafe(|| attempt(&mut Rng::with_seed(seed)));
            runs += u64::from(panic::catch_unwind(ran).unwrap_or_else(|_| panic!("seed {seed}")));
        }
        assert!(5 * runs > seeds.end - seeds.start, "only {runs} ran");
    });
}
